"""Installed away from the checkout, it still has its grammars and words."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
import soundfile
from speech import recording
from support import ROOT

from ghost_voice.audio.chunks import RATE

# The test environment's own hatchling builds it, and its libraries run it, so no network is needed.
OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir")


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_plays_outside_the_checkout(tmp_path, source):
    copy, site, pip = tmp_path / "copy", tmp_path / "site", (sys.executable, "-m", "pip")
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "*.mdl", "*.fst"))
    if source == "wheel":
        call(*pip, "wheel", *OFFLINE, "--wheel-dir", tmp_path, copy)
        package = next(tmp_path.glob("*.whl"))
    else:
        for step in ("init", "add .", "-c user.name=a -c user.email=a -c commit.gpgsign=false commit -m a"):
            call("git", *step.split(), cwd=copy)
        package = f"git+{copy.as_uri()}"
    call(*pip, "install", *OFFLINE, "--target", site, package)
    shutil.rmtree(copy / "grammars")
    soundfile.write(tmp_path / "game.wav", recording("Charlie;Alpha;Romeo;Delta"), RATE)
    # With -S, Python cannot find the checkout through the editable install.
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    flags = ("--json", "--players", "Ann,Ben", "--audio", "game.wav")
    printed = call(sys.executable, "-S", "-m", "ghost_voice", *flags, cwd=tmp_path, env=env)
    assert json.loads(printed.splitlines()[-1])["losses"] == {"Ann": 0, "Ben": 1}
    assert (site / "ghost_voice/lexicon/scowl/COPYRIGHT").is_file()
    assert (site / "ghost_voice/models/model.toml").is_file()
