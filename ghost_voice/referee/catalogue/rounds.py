"""Words for how a round ended, what its word means, and what else could have been played."""

from collections.abc import Callable, Sequence

from ghost_voice.referee.announcements import Line, Spelled
from ghost_voice.referee.catalogue.sentences import counted, in_words, listed
from ghost_voice.referee.events import (
    Checked,
    Example,
    Hinted,
    Meaning,
    NoOtherMeaning,
    Remembered,
    Reviewed,
    SpelledOut,
    Suggestion,
)
from ghost_voice.referee.lookups import round_is_live
from ghost_voice.rules import GHOST, End, Game, Outcome, Reason, Variant

Withholds = Callable[[str], bool]
HOW_LOST = {
    Reason.COMPLETED: "completed a word",
    Reason.DEFENDED: "challenged a real word",
    Reason.NOT_A_WORD: "defended with no word",
    Reason.LACKS_FRAGMENT: "defended without the fragment",
    Reason.TOO_SHORT: "defended with too short a word",
    Reason.CONCEDED: "conceded",
    Reason.SURRENDERED: "surrendered",
}
_MOST_LISTED = 12  # words; more would be a speech


def tally(lost: int) -> Line:
    if lost > len(GHOST):
        return (f"{lost} losses",)
    return (Spelled(GHOST[:lost]),) if lost else ("no letters",)


def written(word: str) -> str | Spelled:
    return Spelled(word) if word.isalpha() else word.capitalize()


def reason(outcome: Outcome, game: Game, withholds: Withholds) -> Line:
    word, loser, rude = outcome.word, game.name(outcome.loser), withholds(outcome.word)
    defence = "That" if rude else Spelled(word)
    fragment = "the fragment" if withholds(outcome.fragment) else Spelled(outcome.fragment)
    match outcome.reason:
        case Reason.COMPLETED | Reason.DEFENDED if rude:
            return ("That spells a word.",)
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
            return (f"{sort}{'' if rude else f', like {word.lower()},'} do not count.",)
        case Reason.NOT_A_WORD:
            return (defence, " is not an allowed word.")
        case Reason.LACKS_FRAGMENT:
            lacks = "start with" if game.house.variant is Variant.GHOST else "contain"
            return (defence, f" does not {lacks} ", fragment, ".")
    if word == outcome.fragment:
        return (defence, " is no longer than the fragment.")
    return (defence, f" has under {in_words(game.min_length)} letters.")


def review(review: Reviewed, withholds: Withholds) -> Line:
    towards = review.advice.towards if review.advice else ""
    if any(map(withholds, (review.fragment, review.before, review.made, review.defence, towards))):
        return ("I would rather not go over that round.",)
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


def why(game: Game, withholds: Withholds) -> Line:
    outcome = game.outcomes[-1]
    name, word = game.name(outcome.loser), "" if withholds(outcome.word) else outcome.word.lower()
    match outcome.reason:
        case Reason.COMPLETED:
            return (
                f"{name} added the last letter of {word or 'a word'}, and whoever finishes a word loses.",
            )
        case Reason.DEFENDED:
            return (f"{name} challenged, and {word or 'the defence'} is a word, so the challenge failed.",)
        case Reason.CONCEDED:
            return (f"{name} was challenged, and gave no word.",)
        case Reason.SURRENDERED:
            return (f"{name} gave up the turn, which counts as a loss.",)
    return (f"{name} was challenged, and the defence failed. ", *reason(outcome, game, withholds))


def looked_up(found: Meaning | NoOtherMeaning | Example | SpelledOut | Checked | Hinted) -> Line:
    word = found.word.lower()
    match found:
        case Meaning():
            return meaning(found)
        case Hinted():
            return hint(found)
        case NoOtherMeaning():
            return (f"I have no other meaning for {word}.",)
        case Example(sentence=sentence):
            return (sentence or f"I have no sentence to give for {word}.",)
        case Checked(counts=counts):
            return (f"{word.capitalize()} {'counts as a word' if counts else 'is not an allowed word'}.",)
    return (
        (f"{word.capitalize()}: ", Spelled(found.word), ".") if found.known else ("I do not know that word.",)
    )


def remembered(ruling: Remembered, withholds: Withholds) -> Line:
    word = "that word" if withholds(ruling.word) else ruling.word.lower()
    if ruling.allowed is None:
        return (f"I have forgotten {f'the ruling on {word}' if word else 'every ruling'}.",)
    return (f"I will {'always' if ruling.allowed else 'never'} allow {word}.",)


def some_words(words: Sequence[str], withholds: Withholds) -> str:
    shown = [word.lower() for word in words if not withholds(word)][-_MOST_LISTED:]
    rest = len(words) - len(shown)
    return listed([*shown, *([counted(rest, "other word" if shown else "word")] if rest else [])])


def rulings(game: Game, withholds: Withholds) -> Line:
    live = round_is_live(game)
    for_now = [each for each in game.rulings if each not in game.standing]
    kinds = (
        ("Always allowed", game.standing, True),
        ("Never allowed", game.standing, False),
        ("Allowed in this game", for_now, True),
        ("Not allowed in this game", for_now, False),
    )
    told = [
        f"{heading}: {some_words(words, withholds)}."
        for heading, among, wanted in kinds
        if (words := [word for word, allowed in among if allowed == wanted]) and not (wanted and live)
    ]
    if live and any(allowed for _, allowed in game.rulings):  # one of them may be a defence
        told.append("Ask me for the allowed words when the round is over.")
    return (" ".join(told) or "The table has made no rulings.",)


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
