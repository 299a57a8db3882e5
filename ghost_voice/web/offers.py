"""The view's offers as a page knows them: each by a name, and with at most one blank to fill."""

import re
from dataclasses import replace
from enum import StrEnum

from ghost_voice.referee.intents import Choice, Command, Intent, Letter, Spelling
from ghost_voice.referee.view import Offer
from ghost_voice.rules import End
from ghost_voice.web.limits import Refused
from ghost_voice.web.showing import Showing


class Blank(StrEnum):
    LETTER = "letter"
    WORD = "word"
    TEXT = "text"


def open_to(showing: Showing, laptop: bool) -> dict[str, Offer]:
    named: dict[str, Offer] = {}
    for offer in showing.picture.view.offers:
        name = f"{offer.use.name.lower()}.{_name(offer)}"
        if laptop or not (offer.laptop_only or showing.private):
            named[f"{name}.{len(named)}" if name in named else name] = offer
    return named


def blank_in(intent: Intent) -> Blank | None:
    match intent:
        case Letter(""):
            return Blank.LETTER
        case Spelling(""):
            return Blank.WORD
        case Choice(""):
            return Blank.TEXT
    return None


def filled(intent: Intent, text: str) -> Intent:
    match intent:
        case Letter(""):
            if not re.fullmatch("[A-Za-z]", text):
                raise Refused(400, "Give one letter, from A to Z.")
            return replace(intent, letter=text.upper())
        case Spelling(""):
            letters = re.sub(r"[\s,.]", "", text)  # as a phone's keyboard adds them
            if not re.fullmatch("[A-Za-z]+", letters):
                raise Refused(400, "Give one word, in the letters A to Z.")
            return replace(intent, letters=letters.upper())
        case Choice(""):
            if not text.strip():
                raise Refused(400, "Type something in the box first.")
            return Choice(" ".join(text.split()))
    return intent


def _name(offer: Offer) -> str:
    match offer.intent:
        case Command() as command:
            return command.value
        case Letter(letter, end):
            return f"{letter or Blank.LETTER}{'-front' if end is End.FRONT else ''}"
    return blank_in(offer.intent) or "-".join(re.findall(r"\w+", offer.label.lower()))
