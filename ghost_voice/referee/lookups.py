"""Answers from the word lists and the dictionary, and when the rules allow each to be given.

While a round is live, only the word that ended the last one may be asked about, and not even that if it
would answer the open challenge.
"""

from dataclasses import replace

from ghost_voice.referee.events import (
    Checked,
    ClassWords,
    Event,
    Example,
    Explained,
    Hinted,
    InALargerList,
    NoOtherMeaning,
    Remark,
    Reviewed,
    SatOut,
    SpelledOut,
)
from ghost_voice.referee.experience import Experience, Subject
from ghost_voice.referee.intents import Command, Defining
from ghost_voice.referee.knowledge import Knowledge
from ghost_voice.referee.lineup import EVERYDAY_LIST, LARGER_LISTS
from ghost_voice.rules import Game, IllegalMove, Reason, Record, Refusal

ON_A_REAL_WORD = (Reason.COMPLETED, Reason.DEFENDED)


def round_is_live(game: Game) -> bool:
    return bool(_before_an_opening_by_computer(game).moves)


def review(game: Game, knowledge: Knowledge) -> Reviewed:
    if round_is_live(game):
        raise IllegalMove(Refusal.ROUND_IS_LIVE)
    if not game.outcomes:
        raise IllegalMove(Refusal.NOTHING_TO_REVIEW)
    return knowledge.review(_before_an_opening_by_computer(game))


def why(game: Game) -> Explained:
    ended = next((each for each in reversed(game.sitting()) if each.outcomes), None)
    if ended is None:
        raise IllegalMove(Refusal.NOTHING_TO_REVIEW)
    return Explained(ended, not _would_defend(ended.outcomes[-1].word, game))


def about_a_word(
    asked: Defining, subject: Subject | None, game: Game, knowledge: Knowledge
) -> tuple[Event, Subject]:
    """The answer, and what "that" means from then on."""
    subject = subject or Subject(game.last_word)
    word, nth = subject if asked.word in ("", subject.word) else Subject(asked.word)
    if not word:
        raise IllegalMove(Refusal.NO_WORD_YET)
    if _would_defend(word, game) or (word != game.last_word and round_is_live(game)):
        raise IllegalMove(Refusal.TOO_SHORT_TO_CALL if len(word) < game.min_length else Refusal.NO_PEEKING)
    counts = game.allows(word, knowledge.words(game))
    match asked.wanted:
        case Command.WORD if len(word) < game.min_length:
            raise IllegalMove(Refusal.TOO_SHORT_TO_CALL)
        case Command.WORD:
            return Checked(word, counts), Subject(word, nth)
        case Command.SPELL:
            known = (
                counts
                or word == game.last_word
                or len(word) < game.min_length
                or knowledge.smallest_list(word)
            )
            return SpelledOut(word, bool(known)), Subject(word, nth)
        case Command.SENTENCE:
            sentence = knowledge.sentence(word, nth, game.adults)
            return Remark.NO_MEANINGS if sentence is None else Example(word, sentence), Subject(word, nth)
    nth = nth + 1 if asked.wanted is Command.ANOTHER_MEANING else 0
    found = knowledge.meaning(word, nth, game.adults)
    if found and nth and not found.sense:
        return NoOtherMeaning(word), Subject(word, nth - 1)
    return found or Remark.NO_MEANINGS, Subject(word, nth)


def hint(record: Record, knowledge: Knowledge) -> Hinted:
    left = record.hints_left(record.game.speaker)
    if not left:
        raise IllegalMove(Refusal.NO_HINTS_LEFT)
    return replace(knowledge.hint(record.game), left=left - 1)


def after_a_verdict(game: Game, knowledge: Knowledge, experience: Experience) -> list[Event]:
    """What the table would want to know of the word, without asking."""
    word, reason = game.outcomes[-1].word, game.outcomes[-1].reason
    if knowledge.unfit(word, game.adults):
        return []
    if reason is Reason.NOT_A_WORD and word not in dict(game.rulings):
        larger = knowledge.smallest_list(word)
        return [InALargerList(larger)] if larger else []
    if reason not in ON_A_REAL_WORD:
        return []
    of_the_class = word in knowledge.class_words()
    if not of_the_class and knowledge.smallest_list(word) == EVERYDAY_LIST:
        return []
    found = knowledge.meaning(word, 0, game.adults) if word not in experience.defined else None
    told: list[Event] = [found] if found and found.sense else []
    chosen = of_the_class or word in dict(game.rulings)
    if not (chosen or experience.knows_of_common_words) and knowledge.words(game).name in LARGER_LISTS:
        told.append(Remark.TRY_COMMON_WORDS)
    return told


def at_the_end(game: Game, knowledge: Knowledge) -> list[Event]:
    """Of a game, or of a sitting that stops in the middle of one."""
    told: list[Event] = []
    if game.over and game.rounds:
        best = game.losses[game.result[0]]
        passed_over = [seat for seat in game.active if seat not in game.result and game.losses[seat] <= best]
        told += [SatOut(tuple(map(game.name, passed_over)))] if passed_over else []
    if class_words := set(knowledge.class_words()):
        words = dict.fromkeys(each.word for each in game.outcomes if each.reason in ON_A_REAL_WORD)
        came_up = tuple(word for word in words if word in class_words)
        told += [ClassWords(came_up)] if came_up or game.over else []
    return told


def _would_defend(word: str, game: Game) -> bool:
    return game.challenged and game.house.variant.fits(word, game.fragment)


def _before_an_opening_by_computer(game: Game) -> Game:
    """It opens a round unprompted, which should not cost the table its questions about the last."""
    opened = len(game.moves) == 1 and not game.challenged
    return game.before if opened and game.before and game.before.computers_turn else game
