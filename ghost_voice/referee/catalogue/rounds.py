"""Words for how a round ended, what its word means, and what else could have been played."""

from ghost_voice.referee.announcements import Line, Spelled
from ghost_voice.referee.catalogue.sentences import counted
from ghost_voice.referee.events import (
    Hinted,
    Meaning,
    Reviewed,
    Suggestion,
)
from ghost_voice.rules import GHOST, End, Outcome, Reason, Variant


def tally(lost: int) -> Line:
    if lost > len(GHOST):
        return (f"{lost} losses",)
    return (Spelled(GHOST[:lost]),) if lost else ("no letters",)


def written(word: str) -> str | Spelled:
    return Spelled(word) if word.isalpha() else word.capitalize()


def reason(outcome: Outcome, loser: str, variant: Variant) -> Line:
    word, fragment = outcome.word, Spelled(outcome.fragment)
    match outcome.reason:
        case Reason.COMPLETED:
            return (fragment, f". {word.capitalize()}.")
        case Reason.DEFENDED:
            return (f"{word.capitalize()} is a word.",)
        case Reason.CONCEDED:
            return (f"{loser} concedes.",)
        case Reason.SURRENDERED:
            return (f"{loser} surrenders.",)
        case _ if not word.isalpha():
            sort = "Hyphenated words" if "-" in word else "Words with an apostrophe"
            return (f"{sort}, like {word.lower()}, do not count.",)
        case Reason.NOT_A_WORD:
            return (Spelled(word), " is not an allowed word.")
        case Reason.LACKS_FRAGMENT:
            lacks = "start with" if variant is Variant.GHOST else "contain"
            return (Spelled(word), f" does not {lacks} ", fragment, ".")
    why = "is no longer than the fragment" if word == outcome.fragment else "has under four letters"
    return (Spelled(word), f" {why}.")


def review(review: Reviewed) -> Line:
    name, before, advice = review.player, Spelled(review.before), review.advice
    if review.defence:
        return (f"{name} could have defended ", Spelled(review.fragment), f" with {review.defence.lower()}.")
    line: Line = ()
    if review.bluff:
        line = (Spelled(review.fragment), " was a bluff: no word in the list would have defended it. ")
    if not review.before:
        return (*line, f"The round ended at its opening, so {name} had no better move to find.")
    line += (f"{name} lost it by ",)
    if review.made:
        line += ("making ", Spelled(review.made), ". ")
    elif review.reason is Reason.DEFENDED:
        line += ("challenging ", before, ". ")
    else:
        line += ("surrendering on ", before, ". ")
    if advice is None:
        return (*line, "Against best play, no letter would have saved the round.")
    if not advice.letter:
        return (*line, "No word fits ", before, ", so a challenge would have won.")
    place = " in front" if advice.end is End.FRONT else ""
    promise = "would have won" if review.players == 2 else "was safe"
    if not advice.wins:
        promise = "would have kept it going"
    towards = f", towards {advice.towards.lower()}" if advice.towards else ""
    played = review.made[-1:] if review.made.startswith(review.before) else review.made[:1]
    if played == advice.letter and advice.end is End.BACK:
        place = " at the end"
    instead: Line = (" instead of ", Spelled(played)) if played else ()
    return (*line, Spelled(advice.letter, 0), place, *instead, f" {promise}{towards}.")


def meaning(found: Meaning) -> Line:
    if not found.sense:
        return (f"I have no meaning to give for {found.word.lower()}.",)
    return (f"{found.word.capitalize()}: {sense(found)}.",)


def sense(found: Meaning) -> str:
    base = f"{found.form} of {found.base.lower()}. {found.base.capitalize()}: " if found.base else ""
    return base + found.sense


def hint(given: Hinted) -> Line:
    word, place = given.word.lower(), " in front" if given.end is End.FRONT else ""
    said: dict[Suggestion, Line] = {
        Suggestion.LETTER: ("Try ", Spelled(given.letter, 0), f"{place}, towards {word}."),
        Suggestion.CHALLENGE: ("I know no word that fits. Try a challenge.",),
        Suggestion.CALL_WORD: ("That is a word already. Say word.",),
        Suggestion.CORNERED: ("Every real word ends on you. Bluff with any other letter, or challenge.",),
        Suggestion.DEFEND: (f"Try {word}: ", Spelled(given.word), "."),
        Suggestion.CONCEDE: ("I know no word that fits. You could concede.",),
    }
    return (*said[given.suggestion], f" {counted(given.left, 'hint').capitalize()} left.")
