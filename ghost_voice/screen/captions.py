"""Short texts for the screens: what was heard, and what can be said now."""

from ghost_voice.language.phrases import phrases
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Choice, Command, Doubt, Intent, Letter, Naming, Spelling, Unclear
from ghost_voice.rules import MIN_LENGTH, End, Variant

_HINTS = {
    Stage.OFFER: ["yes", "no"],
    Stage.COUNT: ["a number", "same as last time", "fixed rounds", "quit"],
    Stage.NAME: ["a name", "seat numbers", "computer", "no (go back)"],
    Stage.LEVEL: ["easy", "medium", "hard", "no (go back)"],
    Stage.VARIANT: ["ghost", "superghost", "fixed rounds", "no (go back)"],
    Stage.DEFENCE: ["spell a word", "done", "concede", "repeat", "help"],
    Stage.PAUSED: ["resume"],
    Stage.OVER: ["play again", "what could I have said?", "quit"],
}


def caption(intent: Intent) -> str:
    match intent:
        case Letter(letter, end, mend):
            return f"{'no, ' * mend}{letter}{' in front' * (end is End.FRONT)}"
        case Spelling(letters):
            return " ".join(letters)
        case Naming(word):
            return word.lower()
        case Unclear():
            return "something unclear"
        case Command():
            return phrases().usual_wording(intent)
        case Doubt(options):
            return " or ".join(map(caption, options)) + "?"
        case Choice(value):
            return value.strip("<>")
    return ""


def hints(expectation: Expectation) -> list[str]:
    stage, answers = expectation.stage, expectation.answers
    if answers and not stage.setting_up:
        if Command.FRONT in answers:
            return ["in front", "at the end", "no"]
        words = [phrases().nato[each.letter] for each in answers if isinstance(each, Letter)]
        return [*words, "another letter", "neither"] if len(words) > 1 else ["yes", "no"]
    if stage is not Stage.MOVE:
        return _HINTS[stage]
    if not expectation.fragment:
        return ["a letter", *["what could I have said?", "undo"] * expectation.after_loss, "score", "help"]
    move = "S in front · S at the end" if expectation.variant is Variant.SUPERGHOST else "a letter"
    word = ["word"] * (expectation.table_calls and len(expectation.fragment) >= MIN_LENGTH)
    return [move, *word, "challenge", "no, B", "repeat", "undo", "help"]
