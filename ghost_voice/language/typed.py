"""Reads a typed line. Typing may also run letters together: "car" for "c a r"."""

import re

from ghost_voice.language.parse import parse, spelled, without_end
from ghost_voice.language.phrases import Words, phrases
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Choice, Command, Intent, Letter, Silence, Spelling


def read_line(line: str, expectation: Expectation) -> Intent | None:
    """None for a blank line."""
    if not line.strip():
        return None
    plain = line.casefold().replace("’", "'").replace("xray", "x ray")
    words = tuple(re.findall(r"\w+(?:'\w+)?", plain))
    if expectation.stage.setting_up:
        return _choice(line.strip(), words, expectation.stage)
    if expectation.stage is Stage.DEFENCE:
        return _defence(words, expectation)
    letters = tuple(words[0]) if len(words) == 1 and words not in phrases().commands else ()
    # On HOTE, "hotel" is the whole fragment and not the NATO word for H.
    if "".join(letters).upper() in expectation.variant.extensions(expectation.fragment):
        words = letters
    reading = parse(words, expectation) or parse(letters, expectation)
    return reading.intent if reading and reading.intent else Silence.UNKNOWN


def _defence(words: Words, expectation: Expectation) -> Intent:
    known = phrases()
    reading = parse(words, expectation)
    intent = reading.intent if reading else None
    if isinstance(intent, Command) or (isinstance(intent, Letter) and intent.mend):
        # DONE or EXIT may be the defence itself. Whoever means to give up still can.
        word = "".join(words).upper()
        defends = len(words) == 1 and expectation.variant.fits(word, expectation.fragment)
        always = (
            Command.CONCEDE,
            Command.SURRENDER,
            Command.UNDO,
            Command.REPEAT,
            Command.DISCARD,
            Command.QUIT,
        )
        if not defends or intent in always:
            return intent
    if len(words) > 1:
        words = without_end(words, (tuple(each.split()) for each in known.wordings[Command.DONE])) or words
    whole, rest = spelled(words), spelled(words[1:])
    # The word may be named before it is spelled, and HOTEL is then not an extra H.
    if rest and len(words[0]) > 1 and (whole is None or rest[0].lower() == words[0]):
        return Spelling(rest[0])
    if len(words) == 1 and words[0].isascii() and words[0].isalpha():
        return Spelling(words[0].upper())
    return Spelling(whole[0]) if whole else Silence.UNKNOWN


def _choice(line: str, words: Words, stage: Stage) -> Intent:
    known = phrases()
    if words in known.choices[stage]:
        return Choice(known.choices[stage][words])
    if stage is Stage.OFFER and words in (("y",), ("n",)):
        return Command.YES if words == ("y",) else Command.NO
    if words in known.commands:
        return known.commands[words]
    return Choice(line if stage is Stage.NAME else line.casefold())
