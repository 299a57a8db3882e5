"""The set-up form, and the word list that is dropped on it."""

import re
from typing import Any

from ghost_voice import lexicon
from ghost_voice.lexicon.manners import is_unfit
from ghost_voice.referee.form import Form
from ghost_voice.rules import Finish, Level, Variant
from ghost_voice.web.fields import Fields

_MOST_SHOWN = 300


def form_of(fields: Fields) -> Form:
    return Form(
        seats=tuple(
            tuple(name.text("seats") for name in seat.each("seats")) for seat in fields.each("seats")
        ),
        computers=tuple(each.one_of("computers", Level) for each in fields.each("computers")),
        variant=fields.one_of("variant", Variant),
        finish=fields.one_of("finish", Finish),
        children=fields.flag("children"),
        dictionary=fields.one_of("dictionary", ("", *lexicon.SIZES)),
    )


def read_list(data: bytes, about: Fields) -> lexicon.OwnList:
    return lexicon.read_bytes(data, about.text("name") or "pasted list", column=about.text("column") or None)


def report_on(own: lexicon.OwnList) -> dict[str, Any]:
    return {
        "name": own.file,
        "kept_count": len(own.words),
        "kept": [_masked(word) for word in own.words[:_MOST_SHOWN]],
        "left_out_count": len(own.left_out),
        "left_out": [each._replace(text=_masked(each.text))._asdict() for each in own.left_out[:_MOST_SHOWN]],
        "definitions": len(own.definitions),
        "columns": [_masked(each) for each in own.columns],
        "notes": [_masked(each) for each in own.notes],
        "too_few": own.too_few,
    }


def _masked(text: str) -> str:
    return re.sub(r"[^\W\d_]+", lambda word: "•••" if is_unfit(word[0].upper()) else word[0], text)
