"""A hint: a safe letter, and a word that a child would know to defend it with."""

from itertools import islice

from ghost_voice.computer.vocabulary import EVERYDAY_TIERS, Vocabulary
from ghost_voice.referee.events import Hinted, Suggestion
from ghost_voice.rules import End, Game

_WORDS_TRIED = 10  # for each letter


def hint(game: Game, vocabulary: Vocabulary) -> Hinted:
    fragment, players = game.fragment, len(game.playing)
    defence = vocabulary.defence(fragment)
    if game.challenged:
        return Hinted(Suggestion.DEFEND, defence) if defence else Hinted(Suggestion.CONCEDE)
    if fragment in vocabulary.words:
        return Hinted(Suggestion.CALL_WORD)
    if not defence:
        return Hinted(Suggestion.CHALLENGE)
    options = []
    for move in game.house.variant.extensions(fragment):
        if move in vocabulary.words or not vocabulary.sayable(move):
            continue
        for rank, word in islice(vocabulary.goals(move), _WORDS_TRIED):
            ends_on_others = (len(word) - len(move)) % players != 0 and vocabulary.reaches(move, word)
            merit = (
                rank >= EVERYDAY_TIERS,
                word not in vocabulary.favourites,
                not ends_on_others,
                rank,
                len(word),
                word.index(move),
            )
            options.append((merit, move, word))
    if not options:
        return Hinted(Suggestion.CORNERED)
    _, move, word = min(options)
    letter, end = (move[-1], End.BACK) if move.startswith(fragment) else (move[0], End.FRONT)
    return Hinted(Suggestion.LETTER, word, letter, end)
