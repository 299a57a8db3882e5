"""The recognizers' models, loaded once in each process."""

from functools import cache

from benchmarks.corpus import vosk
from ghost_voice.cli.recognizers import named_whisper, whisper_model

__all__ = ["vosk", "whisper"]

whisper = cache(lambda: whisper_model(named_whisper()))
