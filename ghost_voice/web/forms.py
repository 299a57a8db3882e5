"""The set-up form, and the word list that is dropped on it."""

import re
from typing import Any

from ghost_voice import lexicon
from ghost_voice.lexicon.manners import is_unfit
from ghost_voice.problem import Problem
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
    name, column = about.text("name") or "pasted list", about.text("column") or None
    try:
        return lexicon.read_bytes(data, name, column=column)
    except Problem as problem:
        raise Problem(_for_the_form(str(problem))) from None


def report_on(own: lexicon.OwnList) -> dict[str, Any]:
    return {
        "name": own.file,
        "kept_count": len(own.words),
        "kept": [_masked(word) for word in own.words[:_MOST_SHOWN]],
        "left_out_count": len(own.left_out),
        "left_out": [each._replace(text=_masked(each.text))._asdict() for each in own.left_out[:_MOST_SHOWN]],
        "definitions": len(own.definitions),
        "columns": [_masked(each) for each in own.columns],
        "notes": [_for_the_form(each) for each in own.notes],
        "too_few": own.too_few,
    }


def _for_the_form(message: str) -> str:
    """Where the command line has a flag, the form has a box."""
    boxed = message.replace("add --column", "fill in --column").replace("--column all", "all")
    return _masked(boxed.replace("--column", "the Column box"))


def _masked(text: str) -> str:
    return re.sub(r"[^\W\d_]+", lambda word: "•••" if is_unfit(word[0].upper()) else word[0], text)
