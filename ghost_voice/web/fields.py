"""Reads the JSON that a page sends, trusting none of it."""

import json
import unicodedata
from collections.abc import Iterable
from typing import Any, TypeVar

from ghost_voice.web.limits import TEXT_LENGTH, Refused

Word = TypeVar("Word", bound=str)


class Fields:
    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            raise Refused(400, "Send one JSON object.")
        self._values: dict[str, Any] = values

    @classmethod
    def parse(cls, body: bytes) -> "Fields":
        try:
            return cls(json.loads(body))
        except (ValueError, RecursionError):
            return cls(None)

    def has(self, key: str) -> bool:
        return self._values.get(key) is not None

    def number(self, key: str) -> int:
        value = self._values.get(key)
        if type(value) is not int:
            raise Refused(400, f"Give {key} as a whole number.")
        return value

    def flag(self, key: str) -> bool:
        value = self._values.get(key, False)
        if not isinstance(value, bool):
            raise Refused(400, f"Give {key} as true or false.")
        return value

    def text(self, key: str) -> str:
        value = self._values.get(key, "")
        if not isinstance(value, str) or any(unicodedata.category(each) in ("Cc", "Cs") for each in value):
            raise Refused(400, f"Give {key} as one line of plain text.")
        if len(value) > TEXT_LENGTH:
            raise Refused(413, f"That is too long. Keep it to {TEXT_LENGTH} characters.")
        return value

    def one_of(self, key: str, allowed: Iterable[Word]) -> Word:
        """The first, if none was sent."""
        choices = list(allowed)
        value = self._values.get(key, choices[0])
        if value not in choices:
            raise Refused(400, f"Give {key} as one of: {', '.join(filter(None, choices))}.")
        return choices[choices.index(value)]

    def each(self, key: str) -> list["Fields"]:
        """A list's items, each under the list's own key."""
        items = self._values.get(key, [])
        if not isinstance(items, list):
            raise Refused(400, f"Give {key} as a list.")
        return [Fields({key: item}) for item in items]
