"""`ghost-voice devices`: the microphones and speakers."""

import argparse

from ghost_voice.audio.devices import NOUNS, devices


def run(_: argparse.Namespace) -> int:
    for direction, noun in NOUNS.items():
        found = devices(direction)
        print(f"{noun.capitalize()}s (choose with --{direction} and part of a name):")
        for device in found:
            print(f"  {device.name}{' (default)' * device.default}")
        if not found:
            print("  none")
    return 0
