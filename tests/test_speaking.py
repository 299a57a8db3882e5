import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks.readback import Ear
from benchmarks.rig import wait_until
from ghost_voice.audio.chunks import SPEECH_RATE
from ghost_voice.cli import parts
from ghost_voice.problem import Problem
from ghost_voice.referee.announcements import Announcement, Chime, Cue, Spelled, Topic, Verbosity
from ghost_voice.rules import ALPHABET
from ghost_voice.speaking import voices
from ghost_voice.speaking.clips import PEAK, Clips
from ghost_voice.speaking.speaker import Speaker
from ghost_voice.storage.preferences import Preferences


def script(*line, verbosity=Verbosity.NORMAL):
    return [piece.text for piece in parts.delivery(Preferences(verbosity=verbosity)).pieces(line)]


def test_only_a_confusable_new_letter_gets_its_nato_word():
    assert script(Spelled("CAB", 2), ". Ann's turn.") == ["C.", "A.", "B.", "as in bravo.", "Ann's turn."]
    assert script(Spelled("BW", 1)) == ["B.", "W."]
    assert script(Spelled("B", 0), verbosity=Verbosity.BRIEF) == ["B."]
    assert script(Spelled("W", 0), verbosity=Verbosity.FULL) == ["W.", "as in whiskey."]


def test_a_recognizer_understands_every_letter_read_back(vosk):
    ear = Ear(vosk, Preferences())
    assert "".join(map(ear.hears, ALPHABET)) == ALPHABET


@pytest.mark.parametrize("name", ["[[h@loU]]", "<break time='9s'/>", "Zoë 李", "--help", "a\\b & {c}"])
def test_any_name_is_spoken_as_plain_text(name):
    assert not set("[]<>&\\{}") & set("".join(script(f"{name}'s turn.")))
    samples = parts.delivery(Preferences()).render((f"{name}'s turn.",), Clips(voices.SystemVoice()))
    assert 0.4 < len(samples) / SPEECH_RATE < 6


@pytest.mark.parametrize(("name", "spoken"), [("Мария", "Mariya."), ("李雷", "LiLei."), ("Zoë", "Zoë.")])
def test_a_name_in_another_script_is_transliterated_for_the_voice(name, spoken):
    assert script(f"{name}.") == [spoken]


def test_a_name_in_capitals_is_not_spelled_out_unless_it_is_initials():
    assert script("MUM's turn. Then JJ.") == ["Mum's turn.", "Then JJ."]


@pytest.mark.parametrize("which", Chime)
def test_the_sounds_are_short_and_soft_and_can_be_turned_off(which):
    line, clips = (Cue(which),), Clips(voices.SystemVoice())
    sound = parts.delivery(Preferences()).render(line, clips)
    assert 0.03 < len(sound) / SPEECH_RATE < 0.3 and 0.05 < np.abs(sound).max() < PEAK / 2
    assert not len(parts.delivery(Preferences(), sounds=False).render(line, clips))


def test_with_no_sounds_a_sign_is_put_in_words():
    pieces = parts.delivery(Preferences(), sounds=False).pieces((Cue(Chime.UNCLEAR, "Sorry?"),))
    assert [piece.text for piece in pieces] == ["Sorry?"]


def test_rate_and_volume_change_the_sound():
    def spoken(**chosen):
        return parts.delivery(Preferences(**chosen)).render(("Your turn.",), Clips(voices.SystemVoice()))

    assert len(spoken(rate=120)) > 1.2 * len(spoken(rate=220))
    assert np.abs(spoken(volume=0.5)).max() == pytest.approx(np.abs(spoken(volume=1)).max() / 2, 0.01)


@pytest.mark.skipif(sys.platform != "linux", reason="only eSpeak is known to repeat itself exactly")
@pytest.mark.parametrize("count", [16, pytest.param(400, marks=pytest.mark.slow)])
def test_a_busy_machine_speaks_at_the_chosen_speed(count):
    with ThreadPoolExecutor(8) as pool:
        pieces = pool.map(voices.SystemVoice().synthesize, ["Your turn."] * count, [140] * count)
    assert len(set(map(len, pieces))) == 1


def test_stocked_pieces_outlive_the_sitting(tmp_path):
    first, second = (Clips(voices.SystemVoice(), tmp_path) for _ in "ab")
    first.stock("A.", 170)
    assert np.allclose(second.get("A.", 170), first.get("A.", 170), atol=0.001)
    assert (first.made, second.made) == (1, 0)


def test_an_unknown_voice_is_explained():
    with pytest.raises(Problem, match="ghost-voice voices"):
        voices.find_system_voice("no such voice")
    assert voices.find_system_voice(next(iter(voices.system_voices().values())))


class HeldVoice:
    """Stands still until it is let go, so that a test can act in mid-speech."""

    name = "held"

    def __init__(self):
        self.go, self.texts = threading.Event(), []

    def synthesize(self, text, rate):
        self.go.wait()
        self.texts.append(text)
        return np.ones(len(text), np.float32)


class Output:
    speaking = broken = False

    def __init__(self):
        self.kept = []

    def play(self, samples, keep):
        self.kept += [keep] * bool(samples.any())

    def hush(self):
        self.kept = [keep for keep in self.kept if keep]


def test_a_hush_drops_a_readback_and_never_a_verdict():
    voice, output = HeldVoice(), Output()
    speaker = Speaker(Clips(voice), parts.delivery(Preferences()), output, print)
    speaker.say(Announcement(("Ann loses.",), Topic.VERDICT))
    speaker.say(Announcement(("Ben's turn.",), Topic.READBACK))
    speaker.hush()
    voice.go.set()
    wait_until(lambda: not speaker.speaking, "the verdict")
    speaker.close()
    assert (voice.texts, output.kept) == (["Ann loses."], [True])
