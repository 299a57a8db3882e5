"""Finds or fetches WordNet, which has the meanings."""

import os
from functools import partial
from pathlib import Path

from ghost_voice.download.install import installed, untar
from ghost_voice.download.pins import pinned
from ghost_voice.lexicon.wordnet import DEBIAN, FILES, WordNet
from ghost_voice.problem import DamagedModel, Problem
from ghost_voice.storage.home import data_folder


def at_hand() -> WordNet | None:
    return next((WordNet(folder) for folder in _folders() if _whole(folder)), None)


def fetched(hurry: float | None = None) -> WordNet:
    *others, ours = _folders()
    if found := next(filter(_whole, others), None):
        return WordNet(found)
    try:
        return installed(pinned("wordnet"), ours.parent, partial(untar, FILES), _loaded, hurry)
    except Problem as problem:
        raise Problem(f"{problem} Meanwhile I can give no meanings.") from None


def _folders() -> list[Path]:
    named = os.environ.get("GHOST_VOICE_WORDNET")
    return [Path(named).expanduser() if named else DEBIAN, data_folder() / "models" / pinned("wordnet").name]


def _whole(folder: Path) -> bool:
    return all(os.access(folder / name, os.R_OK) for name in FILES)


def _loaded(folder: Path) -> WordNet:
    if not _whole(folder):
        raise DamagedModel(f"{folder} has lost a file. Delete it and try again.")
    return WordNet(folder)
