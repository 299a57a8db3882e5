"""Plays scripts through the segmenter and both recognizers, and keeps what they made of them."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from benchmarks import room
from benchmarks.corpus import vosk, whisper
from ghost_voice.audio.chunks import RATE
from ghost_voice.hearing.ear import observe, with_glance, worth_recognizing
from ghost_voice.hearing.interpret.candidates import Observation
from ghost_voice.hearing.listener import longest
from ghost_voice.hearing.pitch import pitch_of
from ghost_voice.hearing.recognize import VOSK, WHISPER
from ghost_voice.hearing.recognize.vosk_recognizer import VoskRecognizer
from ghost_voice.hearing.recognize.whisper_recognizer import WhisperRecognizer
from ghost_voice.hearing.segment import Segmenter, Utterance
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Intent, Letter
from training import acoustics
from training.acoustics import Place, Throat
from training.adapter import ADAPTERS
from training.cache import Cached
from training.head import HEADS
from training.lone_word import LONE_WORDS
from training.material import Material, Speech, excerpt, load
from training.plan import FOLDS, Plan
from training.positions import any_letter, fragment_before, on, word_list
from training.scripts import Script, Writer
from training.voice_prints import NETWORKS

_HIGH_VOICE_HZ = 165  # a man's, raised, is nothing like a child's
_CHILDRENS_TABLES, _WHISPERS = 0.12, 0.03
_LEAD, _LEAD_WITH_TELEVISION, _TAIL = 0.9, 2.0, 0.7
_SHORT_KINDS = ("letter", "cut letter", "nato", "word", "cut word", "command")
_SENTENCES_A_TABLE = 25
Moves = list[Observation]  # one person's earlier ones, from which their voice would be known


@dataclass(frozen=True)
class Recording:
    kind: str
    speaker: str
    expectation: Expectation
    meant: Intent | None
    start: float  # of what was meant
    end: float
    observations: list[Observation]
    own: Moves
    others: list[Moves]  # at the same table
    fold: int
    for_development: bool


class Table:
    """Two players who share a room and a microphone. Its networks never heard anyone of their fold."""

    def __init__(self, plan: Plan, fold: int, rng: Generator, small_children: bool = False) -> None:
        self._material, self._fold, self._rng = load(plan), fold, rng
        self._place, self._network = Place.drawn(self._material, rng, noisiest=10), NETWORKS.get(plan, fold)
        self._vosk = VoskRecognizer(vosk(), word_list("common"), Language.load())
        networks = HEADS.get(plan, fold) | LONE_WORDS.get(plan, fold) | ADAPTERS.get(plan, fold)
        self._whisper = WhisperRecognizer(whisper(), networks, Language.load())
        self.throats = dict(_players(self._material, fold, rng, small_children))
        self._moves = {speaker: self._earlier(speaker, throat, 8) for speaker, throat in self.throats.items()}

    def hear(self, script: Script, player: str) -> Recording:
        """Whoever is not at the table is a guest, and a move of theirs is their first."""
        rng, seated = self._rng, script.speaker in self.throats
        throat = self.throats.get(script.speaker) or Throat.drawn(rng, children=0.1)
        sound = script.sound if script.kind == "read talk" else throat.voiced(script.sound)
        sound = acoustics.whispered(sound, rng) if rng.random() < _WHISPERS else sound
        further_off = rng.uniform(-10, 0) if script.meant is None and rng.random() < 0.25 else 0.0
        expectation = replace(script.expectation, player=player if seated or not script.meant else "")
        utterances, lead = self._segmented(sound, expectation, further_off)
        start, end = (lead + len(sound) / RATE * share for share in (script.before, 1 - script.after))
        observations = [self._observed(each, expectation) for each in utterances]
        if script.speaker == player and isinstance(script.meant, Letter):
            for each in utterances:
                if each.start < end and each.end > start:
                    self._vosk.learn(player, each)
        if script.kind == "read talk":
            throat = Throat(1, 1)
        return Recording(
            script.kind,
            script.speaker,
            expectation,
            script.meant,
            start,
            end,
            observations,
            self._moves[script.speaker] if seated else self._earlier(script.speaker, throat, 4),
            [moves for speaker, moves in self._moves.items() if speaker != script.speaker],
            self._fold,
            self._material.for_development(script.speaker or player, script.text),
        )

    def adapt_to(self, player: str) -> None:
        """As a few moves would."""
        for speech in _short_speech(self._material)[player][:4]:
            for each in self._segmented(self.throats[player].voiced(speech.sound), Expectation(Stage.MOVE))[
                0
            ]:
                self._vosk.learn(player, each)

    def _segmented(
        self, sound: room.Sound, expected: Expectation, decibels: float = 0
    ) -> tuple[list[Utterance], float]:
        lead, segmenter = _LEAD if self._place.television is None else _LEAD_WITH_TELEVISION, Segmenter()
        place = self._place.from_another_chair(self._rng)
        recorded = place.recorded(np.r_[room.quiet(lead), sound, room.quiet(_TAIL)], self._rng, decibels)
        found = [segmenter.feed(piece, longest(expected)) for piece in room.pieces(recorded)]
        return [each for each in (*found, segmenter.finish()) if each], lead

    def _observed(self, utterance: Utterance, expected: Expectation) -> Observation:
        observation = observe(utterance, self._network)
        if not worth_recognizing(utterance):
            return observation
        first, second = (each.recognize(utterance, expected) for each in (self._vosk, self._whisper))
        observation = with_glance(observation, first, self._whisper.glance(utterance))
        return replace(observation, evidence={VOSK: first, WHISPER: second})

    def _earlier(self, speaker: str, throat: Throat, count: int) -> Moves:
        pool, rng = _short_speech(self._material).get(speaker, []), self._rng
        if len(pool) < 2 * count:  # or it would too often be the very clip that is being heard
            return []
        clips = [pool[place] for place in rng.permutation(len(pool))[:count]]
        words = [
            excerpt(each.sound, 0.8, rng) if each.line.kind == "chatter" else each.sound for each in clips
        ]
        sound = throat.voiced(np.concatenate([np.r_[room.at_level(each), room.quiet(0.8)] for each in words]))
        utterances = sorted(
            self._segmented(sound, Expectation(Stage.MOVE))[0], key=lambda each: -each.decibels
        )
        return [observe(each, self._network) for each in utterances[:count] if len(each.samples)]


@cache
def _short_speech(material: Material) -> dict[str, list[Speech]]:
    by_speaker: dict[str, list[Speech]] = {}
    for each in (speech for kind in (*_SHORT_KINDS, "chatter") for speech in material.speech[kind]):
        by_speaker.setdefault(each.speaker, []).append(each)
    return by_speaker


def _players(material: Material, fold: int, rng: Generator, small_children: bool) -> list[tuple[str, Throat]]:
    """Whole alphabets by real people are few, and are the nearest thing to a game.

    The second player is of the first's corpus where that can be, so that no microphone tells them apart.
    """
    real = {each.speaker for each in material.speech["letter"] if each.real}
    likes = {
        name: 9.0
        if name in real
        else 0.6
        if name.startswith("espeak")
        else 2.0
        if len(letters) == 26
        else 1.0
        for name, letters in material.letters.items()
        if len(letters) >= 12 and material.folds[name] == fold
    }
    samples = {
        name: np.concatenate([each[0].sound for each in material.letters[name].values()]) for name in likes
    }
    if small_children:
        high = {
            name: like
            for name, like in likes.items()
            if pitch_of(samples[name].astype("f4")) > _HIGH_VOICE_HZ
        }
        likes = high or likes

    def drawn(names: list[str]) -> str:
        chances = np.array([likes[name] for name in names])
        return str(rng.choice(names, p=chances / chances.sum()))

    first = drawn(list(likes))
    rest = [name for name in likes if name != first]
    fellows = [name for name in rest if material.sources[name] == material.sources[first]]
    return [
        (
            name,
            Throat.of_a_small_child(samples[name], rng)
            if small_children
            else Throat.drawn(rng, children=0.15),
        )
        for name in (first, drawn(fellows or rest or [first]))
    ]


def play_shards(plan: Plan) -> range:
    return range(plan.size(448, 2))


def talk_shards(plan: Plan) -> range:
    return range(
        FOLDS * -(-max(len(_read_talk(load(plan), fold)) for fold in range(FOLDS)) // _SENTENCES_A_TABLE)
    )


def _play(plan: Plan, shard: int) -> list[Recording]:
    rng = np.random.default_rng([2, shard])
    small_children = not plan.tiny and rng.random() < _CHILDRENS_TABLES
    table, made = Table(plan, shard % FOLDS, rng, small_children), []
    writers = {player: Writer(load(plan), player, rng) for player in table.throats}
    for player in writers:
        if rng.random() < 0.6:
            table.adapt_to(player)
    for _ in range(plan.size(20, 8)):
        for player, writer in writers.items():
            made.append(table.hear(writer.draw_childs() if small_children else writer.draw(), player))
    return made


def _read_talk(material: Material, fold: int) -> list[Speech]:
    return [each for each in material.speech["chatter"] if material.folds[each.speaker] == fold]


def _talk(plan: Plan, shard: int) -> list[Recording]:
    """Every sentence of talk once, whole and in its own voice."""
    rng, fold = np.random.default_rng([5, shard]), shard % FOLDS
    table, tables = Table(plan, fold, rng), len(talk_shards(plan)) // FOLDS
    table.adapt_to(player := next(iter(table.throats)))
    return [
        table.hear(
            Script("read talk", each.speaker, each.sound, on(fragment_before(any_letter(rng), rng), rng)),
            player,
        )
        for each in _read_talk(load(plan), fold)[shard // FOLDS :: tables]
    ]


_SOURCES = (
    "training/recordings.py", "training/scripts.py", "training/positions.py", "grammars/*",
    "ghost_voice/hearing/ear.py", "ghost_voice/hearing/listener.py", "ghost_voice/hearing/pitch.py",
    "ghost_voice/hearing/segment.py", "ghost_voice/hearing/recognize/*.py", "ghost_voice/language/*.py",
    "ghost_voice/referee/commands/*.py", "ghost_voice/referee/expectation.py", "ghost_voice/lexicon/scowl/*",
)  # fmt: skip
PLAY, TALK = (
    Cached(name, make, _SOURCES, (HEADS, LONE_WORDS, ADAPTERS, NETWORKS))
    for name, make in (("play", _play), ("talk", _talk))
)
