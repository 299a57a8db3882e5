"""What to do with the model's chances for a typed line: act, ask, say what fits, or change nothing."""

from ghost_voice.language.model import Chances
from ghost_voice.referee.commands import COMMANDS, Care, risks_a_loss
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import (
    Choice,
    Command,
    Defining,
    Doubt,
    Intent,
    Letter,
    Silence,
    TooLate,
    Unclear,
)

# What each mistake costs, where a question costs one. It acts when that is cheaper than asking.
_WRONG_CHANGE, _WRONG_ANSWER = 5.0, 1.6
_WORTH_ASKING = 0.2  # a typed line gets a reply in any case


def decided(chances: Chances, expectation: Expectation) -> Intent:
    meant = [(each, chance) for each, chance in chances.items() if each not in (None, Unclear())]
    best, chance = meant[0] if meant else (None, 0.0)
    if best is None or chance < _WORTH_ASKING:
        return Unclear() if chances.get(None, 0.0) < 0.5 else Silence.UNKNOWN
    sure = (1 - chance) * (_WRONG_ANSWER if is_harmless(best) else _WRONG_CHANGE) <= 1
    if sure and not _too_costly_to_guess(best, expectation):
        return best
    if isinstance(best, Command) and COMMANDS[best].is_answer:  # "Did you mean: yes?" would drop the question
        return Unclear()
    if isinstance(best, Letter):
        rivals = [each for each, other in meant[1:2] if isinstance(each, Letter) and other >= chance / 2]
        return Doubt((best, *(each for each in rivals if each.mend == best.mend)))
    return Doubt((best,))


def is_harmless(intent: Intent) -> bool:
    if isinstance(intent, Command):
        return COMMANDS[intent].care is Care.HARMLESS and not COMMANDS[intent].is_answer
    # A count is read back, and seats nobody.
    return isinstance(intent, Defining | TooLate) or (isinstance(intent, Choice) and intent.value.isdecimal())


def _too_costly_to_guess(intent: Intent, expectation: Expectation) -> bool:
    abandons = intent is Command.PLAY_AGAIN and not (
        expectation.stage is Stage.OVER or expectation.stage.setting_up
    )
    return risks_a_loss(intent, expectation) or abandons or intent is Command.FORGET_RULINGS
