"""`ghost-voice voices`: what can speak."""

import argparse

from ghost_voice.speaking.voices import system_voices


def run(_: argparse.Namespace) -> int:
    print("Choose with --voice and part of a name. It is remembered.")
    print("  default", "  piper (a neural voice; needs the piper extra)", sep="\n")
    for name in system_voices().values():
        print(f"  {name}")
    return 0
