"""How well it knows who spoke, among left-out people who shared one microphone (AN4)."""

from collections import defaultdict
from itertools import permutations

import numpy as np

from benchmarks import room
from benchmarks.corpus import Corpus, corpus_parser, load, new_listener
from benchmarks.hearing import Acts, shares, verdict
from benchmarks.lone_words import cut, word_times
from benchmarks.room import Sound
from ghost_voice import lexicon
from ghost_voice.cli.hear import Row, as_act, listen
from ghost_voice.hearing import weights
from ghost_voice.hearing.ear import observe
from ghost_voice.hearing.listener import Listener
from ghost_voice.hearing.recognize import voice_print
from ghost_voice.hearing.segment import Segmenter
from ghost_voice.rules import Variant

_SEATS, _LEARNED = 4, 5
_TRIED = 4  # letters each. After many more, the seat's voice would be the other person's.
Letters = dict[str, list[tuple[str, Sound]]]  # by speaker


def letters_by_speaker(corpus: Corpus) -> Letters:
    found = defaultdict(list)
    for clip in corpus.clips["spelled"]:
        for word, start, end in word_times(clip.sound, clip.text):
            found[clip.speaker].append((word, room.at_level(cut(clip.sound, start, end))))
    return {speaker: letters for speaker, letters in found.items() if len(letters) > _LEARNED + 1}


def prints(corpus: Corpus, letters: Letters, rng: np.random.Generator) -> None:
    network = weights.network(voice_print.FILE)

    def print_of(sound: Sound) -> list[Sound]:
        segmenter = Segmenter()
        heard = (segmenter.feed(each, 5) for each in room.pieces(corpus.recorded(sound, "", "table", 0, rng)))
        loudest = sorted(filter(None, heard), key=lambda each: each.decibels)[-1:]
        return [np.asarray(observe(each, network).voice_print) for each in loudest]

    made = {
        name: np.array([each for _, sound in said for each in print_of(sound)])
        for name, said in letters.items()
    }
    seats = {
        name: (total := each[:_LEARNED].sum(axis=0)) / np.linalg.norm(total) for name, each in made.items()
    }
    own = np.concatenate([made[name][_LEARNED:] @ seats[name] for name in made])
    others = np.concatenate([made[other][_LEARNED:] @ seats[name] for name, other in permutations(made, 2)])
    for doubted in (1, 3):
        rejected = (others < np.percentile(own, doubted)).mean()
        print(
            f"Doubting {doubted}% of {len(own)} own letters, "
            f"it rejects {rejected:.0%} of {len(others)} others'"
        )


def moves(corpus: Corpus, letters: Letters, rng: np.random.Generator) -> None:
    """Through the whole hearing, with everyone in one room."""
    words, verdicts = lexicon.shipped(lexicon.DEFAULT), defaultdict(list)

    def hear(listener: Listener, player: str, letter: str, sound: Sound) -> Acts:
        fragment = str(rng.choice(corpus.fragments["honest", letter])).upper()
        expected = Row("", fragment, player).expectation(Variant.GHOST, words)
        heard = listen(listener, room.chunks(corpus.recorded(sound, "", "table", 0, rng)), expected)
        return [as_act(intent, expected) for _, intent in heard]

    for table in np.array_split(list(letters), len(letters) // _SEATS):
        for row, shift in (("their own turn", 0), ("another's turn", 1)):
            listener = new_listener()
            for player in table:
                for letter, sound in letters[player][:_LEARNED]:
                    hear(listener, player, letter, sound)
            for place, player in enumerate(table):
                for letter, sound in letters[player][_LEARNED:][:_TRIED]:
                    verdicts[row].append(verdict(letter, hear(listener, table[place - shift], letter, sound)))
    for row, found in verdicts.items():
        print(f"A letter on {row}: n={len(found)}  {shares(found)}")


def main() -> None:
    corpus, rng = load(corpus_parser(__doc__).parse_args().corpus), np.random.default_rng(0)
    letters = letters_by_speaker(corpus)
    print(f"{len(letters)} speakers, each known from {_LEARNED} letters cut from their spelling")
    prints(corpus, letters, rng)
    moves(corpus, letters, rng)


if __name__ == "__main__":
    main()
