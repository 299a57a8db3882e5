"""The words that a table always allows, and never allows."""

import json
import re
from pathlib import Path

from ghost_voice.problem import Problem, cause
from ghost_voice.rules import Rulings
from ghost_voice.storage.home import write_whole

FORMAT = 1
_FILE = "rulings.json"


def load(home: Path) -> Rulings:
    """Oldest first."""
    path = home / _FILE
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] != FORMAT:
            raise Problem(
                f"{path} is from a newer Ghost Voice, so its rulings are not used. Upgrade to use them."
            )
        rulings = {word.upper(): allowed for word, allowed in saved["allowed"].items()}
        if not all(re.fullmatch("[A-Z]+", word) and isinstance(rulings[word], bool) for word in rulings):
            raise ValueError
    except (FileNotFoundError, NotADirectoryError):
        return ()
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Problem(f"{path} cannot be read, so its rulings are not used. Mend it, or delete it.") from None
    return tuple(rulings.items())


def amend(home: Path, before: Rulings, after: Rulings) -> None:
    """Makes only this change, as another game may have made others. An unreadable file is left alone."""
    gone, new = set(before) - set(after), [each for each in after if each not in before]
    rulings = {word: allowed for word, allowed in load(home) if (word, allowed) not in gone} | dict(new)
    try:
        write_whole(home / _FILE, json.dumps({"format": FORMAT, "allowed": rulings}, indent=1).encode())
    except OSError as error:
        raise Problem(f"The table's rulings cannot be saved in {home}: {cause(error)}.") from None
