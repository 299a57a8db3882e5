"""Rebuild the wording model alone, and print how it does on wordings that it was not trained on."""

import argparse

from ghost_voice.language.model import network
from training.wording import measure, rebuild, without_some_families

parser = argparse.ArgumentParser(prog="python -m training.wording", description=__doc__)
parser.add_argument(
    "--families", action="store_true", help="only measure, with a quarter of the families held out"
)
if parser.parse_args().families:
    for split, tried in without_some_families().items():
        print(measure.report(f"Held-out families, {split.value}", tried))
else:
    rebuild(network.FILE.parent)
