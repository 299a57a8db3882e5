"""The rest of a first run, in the new environment: the models, through the product's own downloader."""

from functools import partial

from ghost_voice.cli import meanings, recognizers
from ghost_voice.download.install import download_ahead
from ghost_voice.download.pins import pinned
from ghost_voice.hearing.recognize import VOSK, WHISPER
from ghost_voice.problem import Problem
from ghost_voice.storage.home import data_folder
from installer import Failure
from installer.progress import BEFORE_MODELS, TOTAL, Bar

WORDNET = "wordnet"
DOING = {
    VOSK: "Fetching the ear for letters",
    WHISPER: "Fetching the ear for sentences",
    WORDNET: "Fetching the meanings",
}


def fetch_models(bar: Bar) -> list[str]:
    """Gives a note on each that could not be had. One recognizer is enough to play with."""
    models, done, failed = data_folder() / "models", float(BEFORE_MODELS), {}
    elsewhere = {
        VOSK: recognizers.named_vosk(None),
        WHISPER: recognizers.named_whisper(),
        WORDNET: meanings.at_hand(),
    }
    for key, doing in DOING.items():
        pin = pinned(key)
        if not (elsewhere[key] or (models / pin.name).exists()):
            bar.show(done, doing)
            try:
                download_ahead(pin, models, partial(_show, bar, done, doing))
            except Problem as problem:
                failed[key] = str(problem)
        done += pin.bytes / 1e6
    bar.show(TOTAL, "Getting ready")
    notes = [f"{why} Ghost Voice plays without it meanwhile." for why in failed.values()]
    ears = [name for name in (VOSK, WHISPER) if name not in failed]
    if not ears:
        raise Failure(f"{failed[VOSK]}\n{failed[WHISPER]}")
    try:
        recognizers.new_listener(ears[0] if len(ears) == 1 else "both", tell=notes.append)
        if WORDNET not in failed:
            meanings.fetched()
    except Problem as problem:
        raise Failure("\n".join([*failed.values(), str(problem)])) from None
    return notes


def _show(bar: Bar, before: float, doing: str, so_far: int) -> None:
    bar.show(before + so_far / 1e6, doing)
