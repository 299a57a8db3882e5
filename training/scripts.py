"""What happens in one training recording: the sound, the position in the game, and what was meant."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from benchmarks import room
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE
from ghost_voice.language.parse import parse
from ghost_voice.language.phrases import phrases
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import (
    ANSWERS,
    Choice,
    Command,
    Intent,
    Letter,
    Naming,
    Rearranging,
    Spelling,
)
from ghost_voice.rules import ALPHABET, End, Variant
from training import acoustics
from training.head_examples import any_of, excerpt, spliced
from training.lines import everyday_words
from training.material import Material, Speech

YES_OR_NO = (Command.YES, Command.NO, Command.NEITHER)


@dataclass(frozen=True)
class Script:
    kind: str
    speaker: str
    sound: Sound
    expectation: Expectation
    meant: Intent | None = None  # None for talk, and for thinking aloud
    before: float = 0.0  # the shares of the sound that are someone else's talk
    after: float = 0.0


@cache
def _fragments() -> dict[str, list[str]]:
    """By the letter that continues them, each as often as everyday words do."""
    fragments = defaultdict(list)
    for word in everyday_words():
        for place, letter in enumerate(word[:6]):
            fragments[letter].append(word[:place])
    return fragments


def fragment_before(letter: str, rng: Generator, shortest: int = 0, bluffs: float = 0.2) -> str:
    pool = _fragments()[any_letter(rng) if rng.random() < bluffs else letter]
    while len(fragment := pool[rng.integers(len(pool))]) < shortest:
        pass
    return fragment


def any_letter(rng: Generator) -> str:
    return ALPHABET[rng.integers(len(ALPHABET))]


def on(fragment: str, rng: Generator) -> Expectation:
    return Expectation(
        Stage.MOVE, fragment, mendable=fragment[:-1] if fragment and rng.random() < 0.9 else None
    )


def challenged(letters: str, rng: Generator) -> Expectation:
    return Expectation(Stage.DEFENCE, letters[: rng.integers(min(2, len(letters) - 1), min(4, len(letters)))])


def anywhere(rng: Generator) -> Expectation:
    """Where talk may fall."""
    fragment, way = fragment_before(any_letter(rng), rng, 1), rng.random()
    if way < 0.08:
        return Expectation(Stage.DEFENCE, fragment)
    if way < 0.12:
        return Expectation(Stage.DEFENCE, fragment, answers=YES_OR_NO, spelled=any_word(rng, fragment))
    if way < 0.18:
        return Expectation(
            [Stage.COUNT, Stage.NAME, Stage.NAME, Stage.LEVEL, Stage.VARIANT][rng.integers(5)],
            answers=(Command.NO,),
        )
    if way < 0.25:
        return replace(
            on(fragment, rng), answers=(Letter(any_letter(rng)), Letter(any_letter(rng)), *YES_OR_NO)
        )
    return replace(on(fragment if way < 0.9 else "", rng), runner_up=way < 0.45)


def any_word(rng: Generator, beginning: str = "") -> str:
    words = (
        [word for word in everyday_words() if word.startswith(beginning)] if beginning else everyday_words()
    )
    return words[rng.integers(len(words))] if words else beginning


class Writer:
    """Draws scripts for one player. Where they never said such a thing, someone else says it."""

    def __init__(self, material: Material, speaker: str, rng: Generator) -> None:
        self._material, self._speaker, self._rng = material, speaker, rng
        self._alphabet = material.letters[speaker]
        # So few that they come round again, as they do in a game.
        self._favourites = list(rng.permutation(list(self._alphabet))[:12])

    def draw(self) -> Script:
        shares: dict[Callable[[], Script], float] = {
            self._letter: 25, self._paused: 4, self._spelled: 7, self._amid: 4, self._nato: 5,
            self._phrase: 14, self._command: 10, self._correction: 3, self._defence: 5, self._slow_defence: 1,
            self._going_on: 1.5, self._named: 1, self._musing: 3, self._misquote: 2.5, self._aside: 14,
            self._remark: 1.5, self._stray_word: 12, self._chatter: 3, self._wordless: 3, self._choice: 3,
            self._superghost: 2.5, self._request: 3,
        }  # fmt: skip
        return self._drawn(shares)

    def draw_talk(self) -> Script:
        """A table talks far more than it plays."""
        return self._drawn(
            {self._conversation: 5, self._stray_word: 8, self._cry: 3, self._aside: 3, self._clatter: 2}
        )

    def draw_childs(self) -> Script:
        return self._drawn({self._letter: 8, self._stray_word: 1, self._aside: 1, self._wordless: 1})

    def _drawn(self, shares: dict[Callable[[], Script], float]) -> Script:
        chances = np.array(list(shares.values()))
        return list(shares)[self._rng.choice(len(shares), p=chances / chances.sum())]()

    def _any(self, *kinds: str) -> Speech:
        pool = [each for kind in kinds for each in self._material.speech[kind]]
        own = [each for each in pool if each.speaker == self._speaker]
        return any_of(own if own and self._rng.random() < 0.6 else pool, self._rng)

    def _own_letter(self) -> Speech:
        return any_of(self._alphabet[self._favourites[self._rng.integers(len(self._favourites))]], self._rng)

    def _spliced(self, letters: str, longest_gap: float = 0.7) -> Sound:
        return spliced(
            [any_of(self._alphabet[each], self._rng).sound for each in letters], longest_gap, self._rng
        )

    def _sayable(self, shortest: int, longest: int) -> str:
        """The beginning of a word, in letters that this player has."""
        for _ in range(2000):
            letters = any_word(self._rng)[: self._rng.integers(shortest, longest + 1)]
            if len(letters) >= shortest and all(each in self._alphabet for each in letters):
                return letters
        return "".join(self._rng.choice(list(self._alphabet), shortest))

    def _move(self, kind: str, speech: Speech) -> Script:
        letter = speech.line.meaning
        return Script(
            kind,
            speech.speaker,
            speech.sound,
            on(fragment_before(letter, self._rng), self._rng),
            Letter(letter),
        )

    def _letter(self) -> Script:
        return self._move("letter", self._own_letter())

    def _nato(self) -> Script:
        return self._move("nato", self._any("nato"))

    def _phrase(self) -> Script:
        return self._move("phrase", self._any("phrase"))

    def _paused(self) -> Script:
        letters = self._sayable(2, 5)
        if self._rng.random() < 0.2:
            letters = letters[:-1] + self._own_letter().line.meaning
        return Script(
            "paused", self._speaker, self._spliced(letters), on(letters[:-1], self._rng), Letter(letters[-1])
        )

    def _spelled(self) -> Script:
        while not 2 <= len(letters := (speech := self._any("spelled")).line.meaning) <= 9:
            pass
        return Script(
            "spelled", speech.speaker, speech.sound, on(letters[:-1], self._rng), Letter(letters[-1])
        )

    def _musing(self) -> Script:
        if self._rng.random() < 0.5:
            letters = self._sayable(2, 4)
            return Script("musing", self._speaker, self._spliced(letters, 0.5), on(letters, self._rng))
        speech = self._any("musing", "spelled" if self._rng.random() < 0.6 else "musing")
        return Script("musing", speech.speaker, speech.sound, on(speech.line.meaning, self._rng))

    def _misquote(self) -> Script:
        speaker, letters = self._speaker, self._sayable(3, 5)
        sound = self._spliced(letters, 0.5)
        if self._rng.random() < 0.3 and len((speech := self._any("spelled")).line.meaning) > 2:
            speaker, letters, sound = speech.speaker, speech.line.meaning, speech.sound
        place = self._rng.integers(1, len(letters) - 1)
        other = self._rng.choice([each for each in "AEIOUSRLN" if each != letters[place]])
        fragment = letters[:place] + other + letters[place + 1 : -1]
        return Script("misquote", speaker, sound, on(fragment, self._rng), Spelling(letters))

    def _talk(self, longest: float) -> Sound:
        if self._rng.random() < 0.25:
            return room.at_level(self._any("aside").sound)
        return room.at_level(excerpt(self._any("chatter").sound, longest, self._rng))

    def _amid(self) -> Script:
        rng, move = self._rng, self._letter() if self._rng.random() < 0.8 else self._phrase()
        gain = 10 ** (rng.uniform(-12, -2) / 20)
        before = np.r_[self._talk(2.5) * gain, room.quiet(rng.uniform(0.35, 1.0))]
        after = np.r_[room.quiet(rng.uniform(0.5, 1.0)), self._talk(2.5) * gain]
        sound = np.r_[before, room.at_level(move.sound), after]
        return replace(
            move, kind="amid", sound=sound, before=len(before) / len(sound), after=len(after) / len(sound)
        )

    def _command(self) -> Script:
        while not (speech := self._any("command")).line.meaning:
            pass
        command, rng = Command(speech.line.meaning), self._rng
        expectation = on(fragment_before(any_letter(rng), rng, 1), rng)
        if command in (Command.FRONT, Command.BACK):
            expectation = replace(
                expectation, variant=Variant.SUPERGHOST, answers=(Command.FRONT, Command.BACK, *YES_OR_NO)
            )
        elif command is Command.NO and rng.random() < 0.4:
            expectation = replace(expectation, runner_up=True)
        elif command in YES_OR_NO and rng.random() < 0.4:
            expectation = Expectation(
                Stage.DEFENCE,
                expectation.fragment,
                answers=YES_OR_NO,
                spelled=any_word(rng, expectation.fragment),
            )
        elif command in ANSWERS:
            expectation = replace(expectation, answers=(Letter(any_letter(rng)), command, *YES_OR_NO))
        elif command is Command.RESUME:
            expectation = Expectation(Stage.PAUSED)
        elif rng.random() < (0.7 if command is Command.CONCEDE else 0.1):
            expectation = Expectation(Stage.DEFENCE, expectation.fragment)
        return Script("command", speech.speaker, speech.sound, expectation, command)

    def _request(self) -> Script:
        speech, rng = self._any("request"), self._rng
        expectation = on(fragment_before(any_letter(rng), rng) if rng.random() < 0.4 else "", rng)
        words, players = phrases().words_of(speech.line.text), tuple(speech.line.meaning.split())
        reading = parse(words, replace(expectation, names=players))
        meant = reading.intent if reading else None
        # The same words about someone who is not playing are more often talk.
        if isinstance(meant, Rearranging) and meant.player in players and rng.random() < 0.25:
            return Script(
                "aside", speech.speaker, speech.sound, expectation, meant if rng.random() < 0.3 else None
            )
        return Script("request", speech.speaker, speech.sound, replace(expectation, names=players), meant)

    def _correction(self) -> Script:
        speech, rng = self._any("correction"), self._rng
        if rng.random() < 0.35:  # a real "no", a pause, and a letter
            no = any_of([each for each in self._material.speech["command"] if each.line.text == "no"], rng)
            letter = self._own_letter()
            speech = replace(letter, sound=spliced([no.sound, letter.sound], 0.4, rng))
        meant = speech.line.meaning
        earlier, misheard = (
            fragment_before(meant, rng),
            str(rng.choice([each for each in ALPHABET if each != meant])),
        )
        mendable = earlier if rng.random() < 0.9 else None
        expectation = Expectation(
            Stage.MOVE, earlier + misheard, mendable=mendable, runner_up=mendable is not None
        )
        return Script("correction", speech.speaker, speech.sound, expectation, Letter(meant, mend=True))

    def _defence(self) -> Script:
        while (
            len(
                letters := (
                    speech := self._any("defence" if self._rng.random() < 0.85 else "spelled")
                ).line.meaning
            )
            < 4
        ):
            pass
        expectation = challenged(letters, self._rng)
        if self._rng.random() < 0.04:  # it need not fit
            expectation = Expectation(Stage.DEFENCE, fragment_before(any_letter(self._rng), self._rng, 2))
        return Script("defence", speech.speaker, speech.sound, expectation, Spelling(letters))

    def _slow_defence(self) -> Script:
        letters = self._sayable(6, 8)
        expectation = challenged(letters, self._rng)
        if self._rng.random() < 0.2:
            expectation = replace(expectation, named=letters)
        return Script("slow defence", self._speaker, self._spliced(letters), expectation, Spelling(letters))

    def _going_on(self) -> Script:
        letters = self._sayable(7, 8)
        place = len(letters) - self._rng.choice([1, 1, 1, 2, 3])
        expectation = Expectation(Stage.DEFENCE, letters[:2], answers=YES_OR_NO, spelled=letters[:place])
        return Script(
            "going on",
            self._speaker,
            self._spliced(letters[place:], 0.3),
            expectation,
            Spelling(letters[place:], True),
        )

    def _named(self) -> Script:
        word = (speech := self._any("named")).line.meaning
        return Script("named", speech.speaker, speech.sound, challenged(word, self._rng), Naming(word))

    def _choice(self) -> Script:
        stage, _, value = (speech := self._any("choice")).line.meaning.partition(" ")
        if self._rng.random() < 0.2:
            stage, value = "NAME", self._sayable(3, 4).capitalize()
            speech = replace(speech, speaker=self._speaker, sound=self._spliced(value.upper(), 0.4))
        return Script(
            "choice",
            speech.speaker,
            speech.sound,
            Expectation(Stage[stage], answers=(Command.NO,)),
            Choice(value),
        )

    def _superghost(self) -> Script:
        if self._rng.random() < 0.4:
            letter, side = (speech := self._any("end")).line.meaning.split()
            expectation = Expectation(Stage.MOVE, fragment_before(letter, self._rng, 1), Variant.SUPERGHOST)
            return Script("end", speech.speaker, speech.sound, expectation, Letter(letter, End(side)))
        letters, front = self._sayable(2, 4), self._rng.random() < 0.6
        meant = Letter(letters[0], End.FRONT) if front and len(set(letters)) > 1 else Letter(letters[-1])
        expectation = Expectation(
            Stage.MOVE, letters[1:] if meant.end is End.FRONT else letters[:-1], Variant.SUPERGHOST
        )
        return Script("paused", self._speaker, self._spliced(letters, 0.5), expectation, meant)

    def _aside(self) -> Script:
        speech = self._any("aside")
        return Script("aside", speech.speaker, speech.sound, anywhere(self._rng))

    def _remark(self) -> Script:
        """ "Oh... that's mean!", and "don't say... S!"."""
        cries = [each for each in "OOOYUC" if each in self._alphabet] or self._favourites
        parts = [
            self._spliced(self._rng.choice(cries), 0),
            room.quiet(self._rng.uniform(0.15, 0.45)),
            self._talk(1.5),
        ]
        if self._rng.random() < 0.4:
            parts = [
                self._talk(1.5),
                room.quiet(self._rng.uniform(0.1, 0.3)),
                room.at_level(self._own_letter().sound),
            ]
        return Script("aside", self._speaker, np.concatenate(parts), anywhere(self._rng))

    def _stray_word(self) -> Script:
        speech = self._any("word" if self._rng.random() < 0.75 else "cut word")
        return Script(
            "word",
            speech.speaker,
            speech.sound,
            on(fragment_before(any_letter(self._rng), self._rng), self._rng),
        )

    def _chatter(self) -> Script:
        pieces = [
            np.r_[self._talk(self._rng.choice([0.6, 3])), room.quiet(self._rng.uniform(0.2, 0.9))]
            for _ in range(3)
        ]
        return Script("chatter", "", np.concatenate(pieces)[: 8 * RATE], anywhere(self._rng))

    def _conversation(self) -> Script:
        """With some people far off or muffled, and some talking at once."""
        rng, turns = self._rng, []
        for _ in range(4):
            turn = self._talk(rng.choice([0.5, 1.5, 4]))
            if rng.random() < 0.3:
                other = self._talk(3)[: len(turn)]
                turn[: len(other)] += other * rng.uniform(0.3, 1)
            if rng.random() < 0.4:
                turn = room.at_level(np.convolve(turn, np.hanning(rng.integers(8, 40)), "same"))
            turns += [turn * 10 ** (rng.uniform(-18, 0) / 20), room.quiet(rng.uniform(0.3, 1.6))]
        return Script("chatter", "", np.concatenate(turns), on(fragment_before(any_letter(rng), rng), rng))

    def _cry(self) -> Script:
        speech = self._any("cry")
        return Script(
            "aside",
            speech.speaker,
            speech.sound,
            on(fragment_before(any_letter(self._rng), self._rng), self._rng),
        )

    def _clatter(self) -> Script:
        """A word, and then a noise, which does not make it a spelling."""
        word, rng = self._stray_word(), self._rng
        noise = acoustics.wordless(rng) * rng.uniform(0.1, 0.7)
        return replace(word, sound=np.r_[room.at_level(word.sound), room.quiet(rng.uniform(0.4, 1.4)), noise])

    def _wordless(self) -> Script:
        return Script("wordless", "", acoustics.wordless(self._rng), anywhere(self._rng))
