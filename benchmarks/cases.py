"""The rows of the hearing benchmark: what is said, on which fragment, and what should come of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from benchmarks import room
from benchmarks.corpus import MICROPHONE_DECIBELS, Clip, Corpus
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE
from ghost_voice.referee.commands import EVERYDAY

MOVE_ROWS = ("letter", "bluff", "paused", "spelled", "amid", "nato", "child", "command", "phrase", "defence")
SILENT_ROWS = ("musing", "misquote", "word", "chatter", "aside")


@dataclass
class Case:
    row: str
    clip: Clip
    fragment: str
    expected: str
    speech: Sound
    move_ends: float | None = None  # where talk follows the move
    table: int = 0
    player: str = ""


def every_case(corpus: Corpus, seed: int) -> list[Case]:
    rng = np.random.default_rng(seed)
    cases = [*_plain(corpus, rng), *_awkward(corpus, np.random.default_rng(seed + 2))]
    cases += _sentences(corpus, np.random.default_rng(seed + 3))
    # Each speaker keeps one seat at one table. Talk falls in some player's turn.
    movers = list(dict.fromkeys(case.clip.speaker for case in cases if case.row in MOVE_ROWS))
    for case in cases:
        seated = case.clip.speaker in corpus.speakers or case.row in MOVE_ROWS
        number = movers.index(case.clip.speaker if seated else rng.choice(corpus.speakers))
        case.table, case.player = number % len(MICROPHONE_DECIBELS), f"player{number}"
    return cases


def _plain(corpus: Corpus, rng: np.random.Generator) -> Iterator[Case]:
    clips, fragments = corpus.clips, corpus.fragments
    honest = [fragment for (kind, _), pool in fragments.items() if kind == "honest" for fragment in pool]
    for clip in clips["letter"]:
        letter = clip.text
        yield Case("letter", clip, rng.choice(fragments["honest", letter]), letter, clip.sound)
        yield Case("bluff", clip, rng.choice(fragments["bluff", letter]), letter, clip.sound)
        fragment = rng.choice([each for each in fragments["honest", letter] if each])
        yield Case(
            "paused", clip, fragment, letter, corpus.spliced(clip.speaker, fragment + letter, 0.6, rng)
        )
    for clip in clips["spelled"]:
        letters = clip.text.replace(" ", "")
        if 2 <= len(letters) <= 10:
            yield Case("spelled", clip, letters[:-1], letters[-1], clip.sound)
    for kind in ("nato", "child"):
        for clip in clips[kind]:
            yield Case(kind, clip, rng.choice(fragments["honest", clip.text[0]]), clip.text[0], clip.sound)
    for clip in clips["command"]:
        if clip.text in EVERYDAY:
            yield Case("command", clip, rng.choice([each for each in honest if each]), clip.text, clip.sound)
    for kind in ("word", "chatter"):
        for clip in clips[kind]:
            yield Case(kind, clip, rng.choice(honest), "", clip.sound)


def _awkward(corpus: Corpus, rng: np.random.Generator) -> Iterator[Case]:
    """Moves with talk close around them, and letters that are not a move."""
    talk = [room.trimmed(clip.sound) for clip in corpus.clips["chatter"] if not clip.text]
    for number, clip in enumerate(corpus.clips["letter"]):
        letter, fragment = clip.text, str(rng.choice(corpus.fragments["honest", clip.text]))
        if number % 2:
            move = room.trimmed(clip.sound)
            others = (talk[index] for index in rng.integers(len(talk), size=2))
            before, after = (each * room.loudness(move) / room.loudness(each) / 2 for each in others)
            start = np.r_[before[-2 * RATE :], room.quiet(rng.uniform(0.3, 0.7)), move]
            speech = np.r_[start, room.quiet(rng.uniform(0.5, 0.9)), after[: 2 * RATE]]
            yield Case("amid", clip, fragment, letter, speech, len(start) / RATE - 0.08)
        elif len(fragment) >= 2:
            yield Case("musing", clip, fragment, "", corpus.spliced(clip.speaker, fragment, 0.3, rng))
            wrong = fragment[:-1] + ("x" if fragment[-1] in "wqu" else "w") + letter
            yield Case("misquote", clip, fragment, "", corpus.spliced(clip.speaker, wrong, 0.3, rng))


def _sentences(corpus: Corpus, rng: np.random.Generator) -> Iterator[Case]:
    """A clip's text is its meaning, a colon and its words."""
    honest = {letter: pool for (kind, letter), pool in corpus.fragments.items() if kind == "honest"}
    for kind in ("phrase", "defence", "aside"):
        for clip in corpus.clips[kind]:
            meaning = "" if kind == "aside" else clip.text.partition(":")[0]
            pools = [honest[meaning]] if meaning in honest else list(honest.values())
            fragments = [each for pool in pools for each in pool if each]
            fragment = meaning[:3] if kind == "defence" else str(rng.choice(fragments))
            yield Case(kind, clip, fragment, meaning, clip.sound)
