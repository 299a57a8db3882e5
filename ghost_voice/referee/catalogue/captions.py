"""An intent in a few words, for "Did you mean" and for showing what was heard."""

from collections.abc import Callable

from ghost_voice.referee.catalogue.sentences import counted, listed
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.intents import (
    COMPUTER,
    ME,
    Choice,
    Command,
    Defining,
    Doubt,
    Intent,
    Letter,
    Naming,
    Rearranging,
    Ruling,
    Spelling,
    Starting,
    Teaming,
    TooLate,
    Unclear,
)
from ghost_voice.referee.lineup import is_rude_name
from ghost_voice.rules import Change, End, Finish, Name

_ABOUT_A_WORD = {
    Command.MEANING: "define {}",
    Command.ANOTHER_MEANING: "another meaning of {}",
    Command.SENTENCE: "use {} in a sentence",
    Command.SPELL: "spell {}",
    Command.WORD: "does {} count",
    Command.ALWAYS_ALLOW: "always allow {}",
    Command.NEVER_ALLOW: "never allow {}",
    Command.FORGET_RULING: "forget {}",
}
_CHANGES = {
    Change.JOIN: "{player} joins",
    Change.LEAVE: "{player} is leaving",
    Change.SKIP: "skip {player}",
    Change.RETURN: "{player} is back",
    Change.SWAP: "swap {player} and {other}",
    Change.RENAME: "rename {player} to {value}",
    Change.SPLIT: "{player} plays alone",
    Change.VARIANT: "switch to {value}",
    Change.DICTIONARY: "use the {value} words",
    Change.LEVEL: "make the computer {value}",
    Change.HANDICAP: "{player} starts with {value} lost",
    Change.MIN_LENGTH: "{value}-letter words count",
    Change.LIMIT: "first to {value}",
}


def caption(intent: Intent, withholds: Callable[[str], bool]) -> str:
    def fit(word: str, shown: str) -> str:
        return "that word" if withholds(word) else shown

    match intent:
        case Letter(letter, end, mend):
            return f"{'no, ' if mend else ''}{letter}{' in front' if end is End.FRONT else ''}"
        case Spelling(letters):
            return fit(letters, " ".join(letters))
        case Naming(word):
            return fit(word, word.lower())
        case Defining(word, wanted) | Ruling(word, wanted):
            return _ABOUT_A_WORD[wanted].format(fit(word, word.lower()))
        case Rearranging() | Teaming() | Choice() if any(
            is_rude_name(each, withholds) for each in _names(intent)
        ):
            return "a name that I would rather not say"
        case Rearranging():
            return _change(intent)
        case Teaming(names):
            return f"{listed([_person(each) for each in names])} are a team"
        case Starting(player):
            return f"{_person(player)} starts"
        case TooLate():
            return "change an earlier letter"
        case Unclear():
            return "something unclear"
        case Command():
            return COMMANDS[intent].usual_wording.replace(" i ", " I ")
        case Doubt(options):
            return " or ".join(caption(each, withholds) for each in options) + "?"
        case Choice(value):
            return Name(value.replace("<", "").replace(">", ""))
    return ""


def _names(intent: Rearranging | Teaming | Choice) -> tuple[str, ...]:
    if isinstance(intent, Rearranging):
        return intent.player, intent.other, intent.value
    return intent.names if isinstance(intent, Teaming) else (intent.value,)


def _change(wanted: Rearranging) -> str:
    player, other, value = _person(wanted.player), _person(wanted.other), Name(wanted.value)
    if wanted.change is Change.HINTS and value.isdecimal():
        return f"{counted(int(value), 'hint')} for {'you' if wanted.player == ME else player}"
    if wanted.change is Change.FINISH:
        return "fixed rounds" if wanted.value == Finish.FIXED else "elimination"
    return _CHANGES.get(wanted.change, "{value}").format(player=player, other=other, value=value)


def _person(said: str) -> str:
    return {"": "someone", ME: "this player", COMPUTER: "the computer"}.get(said) or Name(said)
