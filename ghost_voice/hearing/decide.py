"""Act when sure, ask when torn, and stay silent when it was not meant for the referee."""

from ghost_voice.hearing import tuning
from ghost_voice.hearing.phrase import Odds
from ghost_voice.referee.intents import Choice, Command, Doubt, Intent, Letter, Spelling

# These change the game with no "yes" to come. For the rest, a question would be no better than a mistake.
_UNCONFIRMED = (
    Command.CHALLENGE,
    Command.SURRENDER,
    Command.WORD,
    Command.UNDO,
    Command.REDO,
    Command.PAUSE,
)


def decide(odds: Odds, caution: tuning.Caution) -> Intent | None:
    if not odds.chances:
        return None
    ranked = sorted(odds.chances, key=odds.chances.__getitem__, reverse=True)
    best, chance = ranked[0], odds.chances[ranked[0]]
    alike = sum(share for intent, share in odds.chances.items() if type(intent) is type(best))
    match best:
        case Letter():
            return _letter([each for each in ranked if isinstance(each, Letter)], alike, odds, caution)
        case Command() if chance >= tuning.COMMAND_MEANT:
            return Doubt((best,)) if best in _UNCONFIRMED and chance < tuning.SURE[caution] else best
        case Spelling() if alike >= tuning.MISQUOTED:
            return best
        case Choice() if alike >= tuning.MEANT:  # it is read back, and "no" undoes it
            return best
    return None


def _letter(ranked: list[Letter], meant: float, odds: Odds, caution: tuning.Caution) -> Intent | None:
    best = ranked[0]
    shares = [odds.chances[letter] / meant for letter in ranked]
    if meant >= tuning.MEANT and shares[0] >= tuning.SURE[caution] and best not in odds.suspect:
        return best
    if meant < tuning.MAYBE_MEANT:
        return None
    needed = (0.0, tuning.OPTION, tuning.THIRD_OPTION)
    options = [each for each, share, least in zip(ranked, shares, needed, strict=False) if share >= least]
    # In the alphabet's order, so that the question gives nothing away.
    return Doubt(
        tuple(sorted((each for each in options if each.mend == best.mend), key=lambda each: each.letter))
    )
