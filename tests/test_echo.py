"""The real voice, looped back through a simulated room into the real canceller and model."""

import numpy as np
import pytest
from speech import said

from benchmarks import room
from benchmarks.loopback import OPENING, Loop
from ghost_voice.hearing.echo import Echo, EchoGuard
from ghost_voice.referee.intents import Letter


def opened(listen_with, **conditions):
    rng = np.random.default_rng(0)
    loop = Loop(listen_with(), room.made_up_response(0.4, rng), rng.normal(size=80_000), rng, **conditions)
    assert loop.turn(OPENING, "") == []
    return loop


def romeo():
    speech = said("Romeo")
    return speech[room.loud_frames(speech)[0] * room.FRAME :]


@pytest.mark.parametrize("readbacks", [10, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("conditions", "echo"),
    [
        ({}, Echo.CANCELLED),
        ({"echo_decibels": -60}, Echo.ABSENT),
        ({"unsteady": True, "noise_decibels": 30}, Echo.LEAKING),
    ],
)
def test_it_makes_no_move_of_its_own_and_hears_a_player_right_after(listen_with, conditions, echo, readbacks):
    loop = opened(listen_with, **conditions)
    for fragment in [loop.fragment() for _ in range(readbacks)]:
        assert loop.turn(loop.readback(fragment), fragment) == []
    assert loop.listener.guard.echo is echo
    assert loop.turn(loop.readback("CA"), "CA", romeo(), before_end=-0.1) == [Letter("R")]


def test_a_player_may_talk_over_the_readback(listen_with):
    loop = opened(listen_with, echo_decibels=0)
    loop.turn(loop.readback("C"), "C")
    assert loop.turn(loop.readback("CA"), "CA", romeo(), before_end=0.8) == [Letter("R")]


def test_unguarded_it_would_hear_itself(listen_with, monkeypatch):
    """So the tests above can fail."""
    loop = opened(listen_with)
    monkeypatch.setattr(loop.listener.guard, "clean", lambda chunk: chunk.heard)
    assert loop.turn(("Bravo.",), "CA")


@pytest.mark.parametrize("readbacks", [9, pytest.param(50, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("late", "drift"), [(0, 2e-4), (0.16, -2e-4), (0.5, 2e-4), (2, -2e-4)])
def test_devices_out_of_step_make_no_move_of_its_own(listen_with, late, drift, readbacks):
    loop = opened(listen_with, delay=0.1, late=late, drift=drift)
    for fragment in [loop.fragment() for _ in range(readbacks)]:
        assert loop.turn(loop.readback(fragment), fragment) == []
    assert loop.listener.guard.echo is Echo.CANCELLED
    assert loop.turn(loop.readback("CA"), "CA", romeo(), before_end=-0.1) == [Letter("R")]


def test_an_echo_that_skips_is_seldom_taken_for_a_player(listen_with, monkeypatch):
    def sounds_that_got_through():
        loop, hearings = opened(listen_with, echo_decibels=12, noise_decibels=30), []
        loop.skipping, loop.listener.explain = True, hearings.append
        for fragment in [loop.fragment() for _ in range(12)]:
            loop.turn(loop.readback(fragment), fragment)
        return len({each.utterance.start for each in hearings})

    guarded = sounds_that_got_through()
    monkeypatch.setattr(EchoGuard, "slipped", lambda *_: False)
    assert guarded < sounds_that_got_through() / 2
