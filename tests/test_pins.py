"""The pinned libraries, against the package index."""

import re
import subprocess
import sys
import tomllib

import pytest
from support import ROOT

from benchmarks.laptop import OUTSIDE, UV
from installer import PINS
from installer.libraries import WHEELS_ONLY

pytestmark = pytest.mark.slow
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
CONSTRAINTS = (ROOT / "constraints.txt").read_text("utf-8")


def resolved(system, python, *options):
    """On the oldest macOS that is promised."""
    macos = "13.0" if (system, python) == ("aarch64-apple-darwin", "3.14") else "11.0"
    target = ("--python-platform", system, "--python-version", python, *WHEELS_ONLY)
    command = [UV, "pip", "compile", "-q", "pyproject.toml", "--format", "pylock.toml", *target, *options]
    done = subprocess.run(
        command, cwd=ROOT, env=OUTSIDE | {"MACOSX_DEPLOYMENT_TARGET": macos}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return tomllib.loads(done.stdout)["packages"]


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_library_is_pinned_and_has_a_wheel(system, python):
    names = {
        f"{each['name']}=={each['version']}" for each in resolved(system, python, "-c", "constraints.txt")
    }
    unpinned = names - set(re.findall(r"(?m)^[\w.=-]+", CONSTRAINTS))
    assert not {name for name in unpinned if not name.startswith("pyobjc-framework-")}
    assert any(name.startswith("msvc-runtime") for name in names) == ("windows" in system)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_libraries_are_no_larger_than_is_stated(system):
    packages = resolved(system, PINS["PYTHON_RELEASE"], "-c", "constraints.txt")
    sizes = [max(file["size"] for file in each.get("wheels") or [each["sdist"]]) for each in packages]
    assert 50 < sum(sizes) / 1e6 <= int(PINS["LIBRARIES_MB"])


@pytest.mark.parametrize("pin", re.findall(r"(?m)^av==[\d.]+(?=; sys_platform == 'darwin')", CONSTRAINTS))
def test_a_macs_older_av_reads_every_format(tmp_path, pin):
    """That release's build for this system stands in for the Mac's."""
    install = [
        UV,
        "pip",
        "install",
        "-q",
        "--python",
        sys.executable,
        "--target",
        tmp_path,
        "--no-build",
        pin,
    ]
    subprocess.run(install, env=OUTSIDE, check=True)
    env = OUTSIDE | {"PYTHONPATH": str(tmp_path)}
    found = subprocess.check_output(
        [sys.executable, "-c", "import av; print(av.__version__)"], env=env, text=True
    )
    assert f"av=={found.strip()}" == pin
    tests = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "tests/test_recordings.py",
        "-k",
        "format or file or real_devices",
    ]
    subprocess.run(tests, cwd=ROOT, env=env, check=True)
