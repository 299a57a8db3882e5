"""Rebuild grammars/decoys.txt: the commonest words of the shipped list, and the sounds of table talk."""

import sys
import textwrap
from pathlib import Path

from ghost_voice import bundled
from ghost_voice.hearing.recognize.vosk_model import VoskModel
from ghost_voice.language import Language
from ghost_voice.lexicon.shipped import tier

LONGEST = 5  # longer words are covered well enough by two short ones
# The word list has nothing under three letters, no contractions and few noises.
TALK = """
am an as at by do he if is my of to us i'm i've i'd he's she's we're we'll they're you're you'll there's
don't can't won't didn't isn't ha haha oy shh ugh yo thirty hundred actually anyway exactly because people
little something nothing everyone before another always
""".split()  # noqa: SIM905
HEADER = """\
# Words that are not moves. Talk matches these better than it matches letters, which is how it is ignored.
# Built by scripts/build_decoys.py. None sounds the same as a letter.
"""


def main() -> None:
    model = VoskModel(Path(sys.argv[1]))
    common = [word.lower() for word in tier(10) if len(word) <= LONGEST]
    letters = {word for sounds in Language.load().letters.values() for word in (*sounds.names, *sounds.alike)}
    decoys = sorted(
        word for word in {*common, *TALK, *Language.load().said_alone} - letters if model.knows(word)
    )
    text = HEADER + textwrap.fill(" ".join(decoys), 118) + "\n"
    (bundled.folder("grammars") / "decoys.txt").write_text(text, encoding="ascii", newline="\n")
    print(f"{len(decoys)} decoys")


if __name__ == "__main__":
    main()
