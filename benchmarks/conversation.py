"""Hearing beyond a Ghost move, at the table: answers to questions, spelled defences and Superghost."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import room
from benchmarks.corpus import MICROPHONE_DECIBELS, Corpus, corpus_parser, load, new_listener
from benchmarks.room import Sound
from ghost_voice import lexicon
from ghost_voice.cli.hear import listen
from ghost_voice.hearing.listener import Listener
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Spelling
from ghost_voice.rules import ALPHABET, End, Variant

Tally = Iterator[tuple[str, str]]  # a row, and what came of one case
_YES_OR_NO = (Command.YES, Command.NO, Command.NEITHER)


class Bench:
    """One table. Its speakers first make a few ordinary moves, as they would have in a game."""

    def __init__(self, corpus: Corpus, listener: Listener, table: int, seed: int) -> None:
        self.corpus, self.table, self.rng = corpus, table, np.random.default_rng([seed, table])
        self.listener, self.words, self.common = listener, *map(lexicon.shipped, ("standard", "common"))
        self.speakers = corpus.speakers[table :: len(MICROPHONE_DECIBELS)]
        for speaker in self.speakers:
            for letter in self.rng.choice(list(ALPHABET.lower()), 5):
                self.hear(corpus.alphabet[speaker, letter], Expectation(Stage.MOVE, player=speaker))

    def hear(self, speech: Sound, expectation: Expectation) -> list[Intent]:
        rng = np.random.default_rng(len(speech))  # the same speech gets the same noise, for fair comparisons
        sound = self.corpus.recorded(speech, expectation.player, "table", self.table, rng)
        return [intent for _, intent in listen(self.listener, room.chunks(sound), expectation)]

    def word(self, length: int) -> str:
        return str(self.rng.choice([word for word in self.common.words if len(word) == length]))


def _verdict(heard: list[Intent], wanted: Intent) -> str:
    acts = [each for each in heard if isinstance(each, Letter | Command) and getattr(each, "end", True)]
    if acts:
        return "right" if acts == [wanted] else "wrong"
    offered = [option for each in heard if isinstance(each, Doubt) for option in each.options]
    return "asked" if wanted in offered else "missed"


def answers(bench: Bench) -> Tally:
    clips = [
        clip for clip in bench.corpus.clips["command"] if clip.text in ("yes", "no")
    ] + bench.corpus.clips["nato"]
    for clip in clips[bench.table :: len(MICROPHONE_DECIBELS)]:
        other = Letter(str(bench.rng.choice(list(ALPHABET))))
        wanted = Command(clip.text) if clip.text in ("yes", "no") else Letter(clip.text[0].upper())
        options = (other,) if isinstance(wanted, Command) else (wanted, other)
        asked = Expectation(
            Stage.MOVE, "CA", player=clip.speaker, words=bench.words, answers=(*options, *_YES_OR_NO)
        )
        row = "answer: NATO word" if isinstance(wanted, Letter) else "answer: yes or no"
        yield row, _verdict(bench.hear(clip.sound, asked), wanted)


def defences(bench: Bench) -> Tally:
    for speaker, length in product(bench.speakers, (4, 5, 7, 9, 12, 15)):
        word = non_word = bench.word(length)
        known = int(bench.rng.integers(2, 4))
        while non_word in bench.words:  # one letter away from a word: the most tempting kind
            place = int(bench.rng.integers(known, length))
            non_word = word[:place] + str(bench.rng.choice(list(ALPHABET))) + word[place + 1 :]
        size = "4 to 9" if length < 10 else "12 or 15"
        for row, letters, words in (
            (f"defence: word of {size}", word, bench.words),
            (f"defence: word of {size}, with no word list", word, None),
            ("defence: non-word", non_word, bench.words),
            ("defence: non-word, with no word list", non_word, None),
        ):
            speech = bench.corpus.spliced(speaker, letters, 0.4, np.random.default_rng(length))
            heard = bench.hear(speech, Expectation(Stage.DEFENCE, word[:known], player=speaker, words=words))
            spelled = [each.letters for each in heard if isinstance(each, Spelling)]
            a_word = any(each in bench.words for each in spelled)
            mistake = "another word" if a_word else "other" if spelled else "missed"
            yield row, "right" if spelled == [letters] else mistake


def superghost(bench: Bench) -> Tally:
    for speaker, end, _ in product(bench.speakers, End, range(13)):
        word, length = bench.word(7), int(bench.rng.integers(2, 6))
        start = int(bench.rng.integers(len(word) - length + 1))
        made = word[start : start + length]
        letter, fragment = (made[0], made[1:]) if end is End.FRONT else (made[-1], made[:-1])
        if letter + fragment != fragment + letter:
            expectation = Expectation(Stage.MOVE, fragment, Variant.SUPERGHOST, speaker, words=bench.words)
            heard = bench.hear(bench.corpus.spliced(speaker, made, 0.6, bench.rng), expectation)
            yield f"superghost: {end}", _verdict(heard, Letter(letter, end))


PARTS: dict[str, Callable[[Bench], Tally]] = {
    "answers": answers,
    "defences": defences,
    "superghost": superghost,
}


def _at_table(
    folder: Path, recognizer: str, parts: list[str], seed: int, table: int
) -> list[tuple[str, str]]:
    benches = (Bench(load(folder), new_listener(recognizer), table, seed) for _ in parts)
    return [each for part, bench in zip(parts, benches, strict=True) for each in PARTS[part](bench)]


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        tables = pool.map(
            partial(_at_table, args.corpus, args.recognizer, args.parts, args.seed),
            range(len(MICROPHONE_DECIBELS)),
        )
        tally = [each for table in tables for each in table]
    for row in sorted({row for row, _ in tally}):
        counts = Counter(outcome for each, outcome in tally if each == row)
        figures = (f"{outcome} {100 * count / counts.total():.1f}" for outcome, count in counts.most_common())
        print(f"{row:<46} n={counts.total():<4}", *figures, sep="  ")


if __name__ == "__main__":
    main()
