"""Shows what was heard, in a word or two."""

from ghost_voice.language import Language
from ghost_voice.referee.intents import (
    Choice,
    Command,
    Defining,
    Doubt,
    Intent,
    Letter,
    Naming,
    Rearranging,
    Spelling,
    Unclear,
)
from ghost_voice.rules import End


def caption(intent: Intent, language: Language | None = None) -> str:
    language = language or Language.load()
    match intent:
        case Letter(letter, end, mend):
            return f"{'no, ' if mend else ''}{letter}{' in front' if end is End.FRONT else ''}"
        case Spelling(letters):
            return " ".join(letters)
        case Naming(word):
            return word.lower()
        case Defining(word):
            return f"define {word.lower()}"
        case Rearranging(change):
            return " ".join(filter(None, (change, intent.player, intent.other, intent.value)))
        case Unclear():
            return "something unclear"
        case Command():
            return language.usual_wording(intent)
        case Doubt(options):
            return " or ".join(caption(each, language) for each in options) + "?"
        case Choice(value):
            return value.strip("<>")
    return ""
