"""What happens in one training recording: the sound, the position in the game, and what was meant."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from benchmarks import room
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE
from ghost_voice.language import Language
from ghost_voice.referee.commands import ANSWERS
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Choice, Command, Intent, Letter, Naming, Rearranging, Spelling
from ghost_voice.rules import ALPHABET, End, Variant
from training import acoustics
from training.material import Material, Speech, any_of, excerpt, spliced
from training.positions import YES_OR_NO, any_letter, any_word, anywhere, challenged, fragment_before, on
from training.synthesis import Line


@dataclass(frozen=True)
class Script:
    kind: str
    speaker: str
    sound: Sound
    expectation: Expectation
    meant: Intent | None = None  # None for talk, and for thinking aloud
    before: float = 0.0  # the shares of the sound that are someone else's talk
    after: float = 0.0
    text: str = ""


class Writer:
    """Draws scripts for one player. Where they never said such a thing, someone else says it."""

    def __init__(self, material: Material, speaker: str, rng: Generator) -> None:
        self._material, self._speaker, self._rng = material, speaker, rng
        self._alphabet = material.letters[speaker]
        # So few that they come round again, as they do in a game.
        self._favourites = list(rng.permutation(list(self._alphabet))[:14])

    def draw(self) -> Script:
        shares: dict[Callable[[], Script], float] = {
            self._letter: 27, self._paused: 7, self._spelled: 6, self._amid: 5, self._nato: 6,
            self._phrase: 13, self._command: 14, self._correction: 5, self._defence: 4,
            self._slow_defence: 1.5, self._after_a_thought: 3,
            self._going_on: 1.2, self._named: 1, self._musing: 3, self._misquote: 5, self._aside: 14,
            self._remark: 1.5, self._stray_word: 15, self._chatter: 2, self._wordless: 3, self._choice: 11,
            self._superghost: 2.5, self._request: 2, self._stammer: 2.5, self._twice: 2.5, self._block: 2.5,
            self._rethink: 3.5, self._sound: 2.5, self._cry: 4, self._clatter: 1, self._conversation: 1.5,
        }  # fmt: skip
        return self._drawn(shares)

    def draw_childs(self) -> Script:
        return self._drawn({self._letter: 8, self._stray_word: 1, self._aside: 1, self._wordless: 0.5})

    def _drawn(self, shares: dict[Callable[[], Script], float]) -> Script:
        chances, self._text = np.array(list(shares.values())), ""
        return replace(
            list(shares)[self._rng.choice(len(shares), p=chances / chances.sum())](), text=self._text
        )

    def _any(self, *kinds: str, suits: Callable[[Line], object] = bool) -> Speech:
        """By this player if it can be, and always by someone of their fold."""
        folds = self._material.folds
        every = [each for kind in kinds for each in self._material.speech[kind] if suits(each.line)]
        pool = [each for each in every if folds[each.speaker] == folds[self._speaker]]
        own = [each for each in pool if each.speaker == self._speaker]
        speech = any_of(own if own and self._rng.random() < 0.4 else pool or every, self._rng)
        self._text = self._text or speech.line.text
        return speech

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

    def _rethink(self) -> Script:
        return self._move("rethink", self._any("rethink"))

    def _sound(self) -> Script:
        return self._move("sound", self._any("sound"))

    def _stammer(self) -> Script:
        move = self._letter()
        return replace(move, kind="stammer", sound=acoustics.stammered(move.sound, self._rng))

    def _twice(self) -> Script:
        again = any_of(self._alphabet[(first := self._own_letter()).line.meaning], self._rng)
        return self._move("twice", replace(first, sound=spliced([first.sound, again.sound], 0.08, self._rng)))

    def _block(self) -> Script:
        """A false start, a long silence, and then the letter."""
        move, rng = self._letter(), self._rng
        sound = np.r_[acoustics.false_start(move.sound, rng), room.quiet(rng.uniform(0.4, 0.85)), move.sound]
        return replace(move, kind="block", sound=sound)

    def _paused(self) -> Script:
        letters = self._sayable(2, 5)
        if self._rng.random() < 0.2:
            letters = letters[:-1] + self._own_letter().line.meaning
        return Script(
            "paused", self._speaker, self._spliced(letters), on(letters[:-1], self._rng), Letter(letters[-1])
        )

    def _spelled(self) -> Script:
        letters = (
            speech := self._any("spelled", suits=lambda line: 2 <= len(line.meaning) <= 9)
        ).line.meaning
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
        other = self._rng.choice([each for each in ALPHABET + "AEIOUSRLN" * 2 if each != letters[place]])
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

    def _after_a_thought(self) -> Script:
        """The talk before this move is the player's own, and as loud."""
        rng, thought = self._rng, self._any("thought")
        alphabet = self._material.letters[thought.speaker]
        move = self._move("pondered", any_of(alphabet[rng.choice(list(alphabet))], rng))
        before = np.r_[room.at_level(thought.sound), room.quiet(rng.uniform(0.5, 1.8))]
        sound = np.r_[before, room.at_level(move.sound)]
        return replace(move, sound=sound, before=len(before) / len(sound))

    def _command(self) -> Script:
        speech = self._any("command", suits=lambda line: line.meaning)
        command, rng = Command(speech.line.meaning), self._rng
        expectation = on(fragment_before(any_letter(rng), rng, 1), rng)
        if command in (Command.FRONT, Command.BACK):
            expectation = replace(
                expectation, variant=Variant.SUPERGHOST, answers=(Command.FRONT, Command.BACK, *YES_OR_NO)
            )
        elif command is Command.NO and rng.random() < 0.4:
            expectation = replace(expectation, just_heard=True)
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
        elif rng.random() < (0.85 if command is Command.CONCEDE else 0.1):
            expectation = Expectation(Stage.DEFENCE, expectation.fragment)
        return Script("command", speech.speaker, speech.sound, expectation, command)

    def _request(self) -> Script:
        speech, rng = self._any("request"), self._rng
        expectation = on(fragment_before(any_letter(rng), rng) if rng.random() < 0.4 else "", rng)
        language, players = Language.load(), tuple(speech.line.meaning.split())
        reading = language.parse(language.words_of(speech.line.text), replace(expectation, names=players))
        meant = reading.intent if reading else None
        # The same words about someone who is not playing are more often talk.
        if isinstance(meant, Rearranging) and meant.player in players and rng.random() < 0.25:
            return Script(
                "aside", speech.speaker, speech.sound, expectation, meant if rng.random() < 0.3 else None
            )
        return Script("request", speech.speaker, speech.sound, replace(expectation, names=players), meant)

    def _correction(self) -> Script:
        speech, rng = self._any("correction"), self._rng
        if rng.random() < 0.25:  # a "no", a pause, and a letter
            no, letter = self._any("command", suits=lambda line: line.meaning == "no"), self._own_letter()
            speech = replace(letter, sound=spliced([no.sound, letter.sound], 0.4, rng))
        meant = speech.line.meaning
        earlier, misheard = (
            fragment_before(meant, rng),
            str(rng.choice([each for each in ALPHABET if each != meant])),
        )
        mendable = earlier if rng.random() < 0.9 or not speech.line.text.startswith("no,") else None
        expectation = Expectation(
            Stage.MOVE, earlier + misheard, mendable=mendable, just_heard=mendable is not None
        )
        return Script("correction", speech.speaker, speech.sound, expectation, Letter(meant, mend=True))

    def _defence(self) -> Script:
        kinds = ("defence",) if self._rng.random() < 0.85 else ("defence", "spelled")
        letters = (speech := self._any(*kinds, suits=lambda line: len(line.meaning) >= 4)).line.meaning
        expectation = challenged(letters, self._rng)
        if self._rng.random() < 0.04:  # it need not fit
            expectation = Expectation(Stage.DEFENCE, fragment_before(any_letter(self._rng), self._rng, 2))
        return Script("defence", speech.speaker, speech.sound, expectation, Spelling(letters))

    def _slow_defence(self) -> Script:
        letters = self._sayable(6, 8)
        expectation = challenged(letters, self._rng)
        if self._rng.random() < 0.4:
            expectation = replace(
                expectation, named=letters if self._rng.random() < 0.8 else any_word(self._rng, letters[:4])
            )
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
        if self._rng.random() < 0.12:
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
        speech = self._any("aside", "thought")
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
        speech = self._any("word") if self._rng.random() < 0.6 else self._any("word", "cut word")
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
            "cry",
            speech.speaker,
            speech.sound,
            on(fragment_before(any_letter(self._rng), self._rng, 1), self._rng),
        )

    def _clatter(self) -> Script:
        """A word, and then a noise, which does not make it a spelling."""
        word, rng = self._stray_word(), self._rng
        noise = acoustics.wordless(rng) * rng.uniform(0.1, 0.7)
        return replace(word, sound=np.r_[room.at_level(word.sound), room.quiet(rng.uniform(0.4, 1.4)), noise])

    def _wordless(self) -> Script:
        return Script("wordless", "", acoustics.wordless(self._rng), anywhere(self._rng))
