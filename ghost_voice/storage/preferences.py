"""How the table likes to be spoken to."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from ghost_voice.problem import Problem, cause
from ghost_voice.referee.announcements import Verbosity
from ghost_voice.referee.intents import Command
from ghost_voice.storage.home import write_whole

FORMAT = 1
RATES = range(80, 321)  # words a minute
_RATE_STEP, _VOLUME_STEP = 20, 1.4
_QUIETEST, _LOUDEST = 0.1, 2.0


@dataclass(frozen=True)
class Preferences:
    voice: str = ""  # a system voice's identifier, "piper", or a Piper file; empty for the default
    rate: int = 170
    volume: float = 1.0
    verbosity: Verbosity = Verbosity.NORMAL

    def adjusted(self, command: Command) -> "Preferences":
        rate = self.rate + _RATE_STEP * {Command.FASTER: 1, Command.SLOWER: -1}.get(command, 0)
        volume = self.volume * _VOLUME_STEP ** {Command.LOUDER: 1, Command.QUIETER: -1}.get(command, 0)
        return replace(self, rate=rate, volume=volume).in_range()

    def in_range(self) -> "Preferences":
        rate = min(max(self.rate, RATES[0]), RATES[-1])
        return replace(self, rate=rate, volume=round(min(_LOUDEST, max(_QUIETEST, self.volume)), 3))


def load(home: Path) -> Preferences:
    path = home / "settings.json"
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] != FORMAT:
            raise Problem(
                f"{path} is from a newer Ghost Voice, so the default voice is used. Upgrade to use it."
            )
        voice, verbosity = str(saved["voice"]), Verbosity(saved["verbosity"])
        return Preferences(voice, int(saved["rate"]), float(saved["volume"]), verbosity).in_range()
    except (FileNotFoundError, NotADirectoryError):
        return Preferences()
    except (OSError, ValueError, KeyError, TypeError, OverflowError):
        raise Problem(
            f"{path} cannot be read, so the default voice is used. Delete it to start afresh."
        ) from None


def save(home: Path, preferences: Preferences) -> None:
    load(home)  # never write over a file that this version cannot read
    try:
        write_whole(
            home / "settings.json", json.dumps({"format": FORMAT, **asdict(preferences)}, indent=1).encode()
        )
    except OSError as error:
        raise Problem(f"The voice settings cannot be saved in {home}: {cause(error)}.") from None
