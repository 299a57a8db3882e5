"""Answers from the word lists and the dictionary, and when the rules allow each to be given."""

from dataclasses import replace

from ghost_voice.referee.events import Event, Hinted, InALargerList, Remark, Reviewed
from ghost_voice.referee.experience import Experience
from ghost_voice.referee.knowledge import Knowledge
from ghost_voice.rules import Game, IllegalMove, Reason, Record, Refusal

EVERYDAY_LIST = "common"


def review(game: Game, knowledge: Knowledge) -> Reviewed:
    game = _before_an_opening_by_computer(game)
    if game.moves:
        raise IllegalMove(Refusal.ROUND_IS_LIVE)
    if not game.outcomes:
        raise IllegalMove(Refusal.NOTHING_TO_REVIEW)
    return knowledge.review(game)


def meaning(word: str, game: Game, knowledge: Knowledge) -> Event:
    """Of the last round's word, unless another is named."""
    if word not in ("", game.last_word) and _before_an_opening_by_computer(game).moves:
        raise IllegalMove(Refusal.NO_PEEKING)
    if not (word or game.last_word):
        raise IllegalMove(Refusal.NO_WORD_YET)
    return knowledge.meaning(word or game.last_word) or Remark.NO_MEANINGS


def hint(record: Record, knowledge: Knowledge) -> Hinted:
    left = record.hints_left(record.game.speaker)
    if not left:
        raise IllegalMove(Refusal.NO_HINTS_LEFT)
    return replace(knowledge.hint(record.game), left=left - 1)


def after_a_verdict(game: Game, knowledge: Knowledge, experience: Experience) -> list[Event]:
    """What the table would want to know of the word, without asking."""
    word, reason = game.outcomes[-1].word, game.outcomes[-1].reason
    if reason is Reason.NOT_A_WORD and word not in dict(game.rulings):
        larger = knowledge.smallest_list(word)
        return [InALargerList(larger)] if larger else []
    if reason not in (Reason.COMPLETED, Reason.DEFENDED) or knowledge.smallest_list(word) == EVERYDAY_LIST:
        return []
    found = knowledge.meaning(word) if word not in experience.defined else None
    told: list[Event] = [found] if found and found.sense else []
    if not experience.knows_of_common_words and knowledge.words(game).name in ("standard", "large"):
        told.append(Remark.TRY_COMMON_WORDS)
    return told


def _before_an_opening_by_computer(game: Game) -> Game:
    """It opens a round unprompted, which should not cost the table its questions about the last."""
    return game.before if len(game.moves) == 1 and game.before and game.before.computers_turn else game
