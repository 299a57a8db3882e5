"""Step one of hearing, on made-up sounds and with no model."""

import numpy as np
import pytest
from speech import VOICES, said

from benchmarks import room
from ghost_voice.audio.chunks import CHUNK_SECONDS, RATE
from ghost_voice.hearing.pitch import is_a_tune
from ghost_voice.hearing.segment import LEVEL, Segmenter


def hum(seconds, level=0.05):
    times = np.arange(round(seconds * RATE)) / RATE
    return level * sum(np.sin(2 * np.pi * hz * times) for hz in (220, 440, 660, 880, 1320))


def utterances(*parts, longest=3):
    """A number is that many seconds of quiet."""
    sound = np.concatenate([room.quiet(part) if np.isscalar(part) else part for part in parts])
    sound += np.random.default_rng(0).normal(0, 0.001, len(sound))
    segmenter = Segmenter()
    found = [segmenter.feed(piece, longest) for piece in room.pieces(sound)]
    return [each for each in (*found, segmenter.finish()) if each]


def test_a_pause_parts_utterances_and_a_stop_inside_a_word_does_not():
    first, second = utterances(1, hum(0.2), 0.15, hum(0.2), 0.5, hum(0.3), 1)
    assert (first.start, first.end, second.start) == pytest.approx((1, 1.55, 2.05), abs=0.05)


def test_each_is_scaled_alike_and_knows_its_own_level():
    loud, faint = utterances(1, hum(0.4, 0.1), 1, hum(0.4, 0.01), 1)
    assert loud.decibels - faint.decibels == pytest.approx(20, abs=1)
    assert [room.loudness(each.samples) for each in (loud, faint)] == pytest.approx([LEVEL] * 2, rel=0.2)
    assert faint.noise_decibels == pytest.approx(-60, abs=3)


def test_steady_noise_and_a_click_are_nothing():
    assert utterances(2, hum(0.01), 2) == []


def test_long_talk_keeps_no_sound():
    (talk,) = utterances(1, *[hum(0.3), 0.15] * 10, 1)
    assert talk.seconds > 4 and not len(talk.samples)


@pytest.mark.parametrize("after", [0, 2])
def test_a_voice_from_the_first_moment_is_found(after):
    (only,) = utterances(hum(0.45), after)
    assert (only.start, only.end) == pytest.approx((0, 0.45), abs=0.06)


_SHORT_GAP = pytest.mark.xfail(strict=True, reason="the gap is only 0.12 s past the tail, to answer sooner")


@pytest.mark.parametrize("notice", [0.1, pytest.param(0.16, marks=_SHORT_GAP)])
def test_what_is_ending_is_the_very_utterance_that_ends(notice):
    segmenter, endings = Segmenter(), []
    for piece in room.pieces(np.r_[room.quiet(1), hum(0.3), room.quiet(1)]):
        if utterance := segmenter.feed(piece, 3):
            break
        endings += [segmenter.ending] if segmenter.ending else []
    assert len(endings) * CHUNK_SECONDS >= notice and set(endings) == {utterance}


def test_a_held_note_is_a_tune_and_a_gliding_voice_is_not():
    times = np.arange(RATE // 2) / RATE

    def harmonics(hertz):
        return sum(np.sin(2 * np.pi * each * np.cumsum(hertz) / RATE) / each for each in range(1, 6))

    assert is_a_tune(harmonics(np.full(len(times), 330.0))) and not is_a_tune(harmonics(330 - 120 * times))


def test_a_letter_is_cut_out_from_a_television():
    lines = "and now for the weather, where it is going to be wet and windy all the way through the weekend"
    television, letter = said(lines, VOICES[-1]) / 8, said("R")
    sound = television + np.random.default_rng(0).normal(0, 0.0005, len(television))
    sound[3 * RATE :][: len(letter)] += letter
    segmenter = Segmenter()
    found = [each for piece in room.pieces(sound) if (each := segmenter.feed(piece, 5))]
    loudest = max(found, key=lambda each: each.decibels)
    assert 2.9 < loudest.start < 3.3 and loudest.end < 3.1 + len(letter) / RATE
