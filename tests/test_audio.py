"""Between the devices and the hearing: alignment, downmixing, quality and the queue."""

import numpy as np
import pytest
from speech import VOICES, in_a_room, said

from benchmarks import room
from benchmarks.microphones import MICROPHONES
from ghost_voice.audio.alignment import Aligner
from ghost_voice.audio.chunks import CHUNK, RATE, Chunk
from ghost_voice.audio.downmix import Downmix
from ghost_voice.audio.drift import Drift
from ghost_voice.audio.quality import Fault, advice, measured
from ghost_voice.cli.inputs import Inbox, Signal
from ghost_voice.game_loop import Typed


@pytest.mark.parametrize("late", [0, 8, 100])
@pytest.mark.parametrize("drift", [0, 2e-4, -2e-4, 2e-3])
def test_what_was_played_never_trails_what_is_heard(late, drift):
    """For ten minutes. Each chunk played holds the moment of its playing, or is silent between readbacks."""
    aligner, played, lags = Aligner(), 0.0, []
    for now in range(30_000):
        while played <= now:
            aligner.play(np.full(1, (now + 1) * (now % 300 < 150), np.float32))
            played += 1 / (1 + drift)
        if now >= late and (moment := aligner.pair(np.zeros(1)).played[0]):
            lags.append(now + 1 - moment)
    assert len(lags) > 14_000 and max(lags) <= 2


@pytest.mark.parametrize("apart", [0, 0.001, -0.002, 0.03])
@pytest.mark.parametrize("drift", [0, 3e-5])
def test_bursts_of_three_that_nearly_coincide_do_not_slip_the_reference(apart, drift):
    """As CoreAudio calls back, for five minutes. A slip changes how far the reference is behind."""
    rng, aligner, lags = np.random.default_rng(0), Aligner(), []
    calls = [(0.06 * n + rng.exponential(0.001), n, True) for n in range(5000)]
    calls += [(0.06 * n * (1 + drift) + apart + rng.exponential(0.001), n, False) for n in range(5000)]
    for _, number, heard in sorted(calls):
        for block in range(3 * number + 1, 3 * number + 4):
            if not heard:
                aligner.play(np.full(1, block * (block % 600 < 300), np.float32))
            elif moment := aligner.pair(np.zeros(1)).played[0]:
                lags.append(block - moment)
    assert len(lags) > 7000 and max(lags) <= 3 and np.count_nonzero(np.diff(lags[10:])) <= 1


def timed(fast, seconds):
    """Blocks come a few milliseconds late, the microphone loses some, and the computer's clock is off too."""
    drift, rng = Drift(), np.random.default_rng(0)
    for due in np.arange(0, seconds, 0.02) * 1.00005:
        drift.speaker.tick(0.02, due / (1 + fast) + rng.exponential(0.003))
        drift.microphone.tick(0.02, due + rng.exponential(0.003) + 0.06 * (due // 25))
    return drift


@pytest.mark.parametrize("fast", [2e-4, -2e-4, 3e-5])
def test_drift_is_measured_through_jitter_and_lost_sound(fast):
    assert timed(fast, 90).share == pytest.approx(fast, abs=3e-6)


@pytest.mark.parametrize("seconds", [3, 8, 20, 400])
def test_devices_on_one_clock_are_left_alone(seconds):
    drift, played = timed(0, seconds), np.arange(2 * CHUNK, dtype=np.float32)
    _, second = drift.retimed(played)
    assert drift.share == 0 and np.array_equal(second, played[CHUNK:] - 12)


@pytest.mark.parametrize("fast", [2e-4, -2e-4])
def test_what_a_drifting_speaker_played_is_retimed_to_the_microphone(fast):
    drift, turns = timed(fast, 90), 2 * np.pi * 3000 / RATE * np.arange(RATE)
    played = np.sin(turns / (1 + drift.share)).astype(np.float32).reshape(-1, CHUNK)
    retimed = np.concatenate([each for piece in played for each in drift.retimed(piece)])
    assert np.allclose(retimed[CHUNK:], np.sin(turns - turns[12])[CHUNK : len(retimed)], atol=0.01)


def test_a_speaker_that_stalls_and_catches_up_is_soon_in_step():
    aligner, chunk = Aligner(), np.zeros(1)
    for now in range(100):
        for moment in [] if 20 <= now < 40 else range(20, 41) if now == 40 else [now]:
            aligner.play(np.full(1, moment + 1, np.float32))
        paired = aligner.pair(chunk)
        assert now < 55 or paired.played[0] == now + 1


@pytest.mark.parametrize(
    ("signs", "offset"), [((1, 1), 0), ((1, -1), 0), ((1,), 0.4), ((1, -1, -1, 1), -0.2)]
)
def test_a_live_microphone_is_heard_whatever_its_wiring(signs, offset):
    voice, downmix = 0.01 * np.sin(np.arange(RATE) * 2 * np.pi * 200 / RATE), Downmix(RATE)
    blocks = (np.outer(voice, signs) + offset).astype(np.float32).reshape(-1, CHUNK, len(signs))
    assert np.allclose(np.concatenate([downmix.mono(each) for each in blocks]), voice, atol=1e-4)
    assert not downmix.mono(0 * blocks[0]).any()


@pytest.mark.parametrize("voice", VOICES[::2])
@pytest.mark.parametrize("name", MICROPHONES)
def test_each_fault_of_a_microphone_is_named_and_no_other(name, voice):
    microphone, fault = MICROPHONES[name]
    sound = microphone(in_a_room(said("B", voice), after=0.5))
    assert measured(room.pieces(sound)).faults == ((fault,) if fault else ())


@pytest.mark.parametrize("fault", Fault)
def test_each_system_is_told_its_own_setting(fault):
    assert len({advice(fault, system) for system in ("linux", "darwin", "win32")}) == 3


def test_the_queue_holds_only_a_few_seconds_of_sound_and_every_line():
    inbox = Inbox()
    for event in (*[Chunk(np.zeros(CHUNK))] * 5000, Typed("c"), Signal.LEAVE):
        inbox.put(event)
    events = list(inbox.events(listening=True))
    assert len(events) < 600 and events[-1] == Typed("c")
