"""How the time to read a word file grows with its size, for shapes that could make it grow too fast."""

import argparse
import contextlib
import io
import json
import time
from collections.abc import Callable
from itertools import islice, product
from string import ascii_lowercase

import openpyxl

from ghost_voice import lexicon
from ghost_voice.problem import Problem


def styled_sheet(words: list[str]) -> bytes:
    """Each row has a word, and a styled cell in the last column."""
    book, file, bold = openpyxl.Workbook(), io.BytesIO(), openpyxl.styles.Font(bold=True)
    for row, word in enumerate(words[: len(words) // 10], 1):
        book.active.cell(row, 1, word)
        book.active.cell(row, 16_384).font = bold
    book.save(file)
    return file.getvalue()


SHAPES: dict[str, Callable[[list[str]], str | bytes]] = {
    "a word on each line": "\n".join,
    "one line, with spaces": " ".join,
    "one line, with commas": ", ".join,
    "one line, with tabs": "\t".join,
    "one line, with slashes": "/".join,
    "two long rows": lambda words: "\n".join(",".join(words[start::2]) for start in (0, 1)),
    "words and meanings": lambda words: "\n".join(f"{word} - a kind of thing" for word in words),
    "a table": lambda words: "Word,Meaning\n" + "\n".join(f"{word},a kind of thing" for word in words),
    "JSON records": lambda words: json.dumps([{"word": word, "meaning": "a thing"} for word in words]),
    "JSON records, each with its own key": lambda words: json.dumps(
        [{"word": word, word: 1} for word in words]
    ),
    "JSON groups": lambda words: json.dumps([{"week": 1, "words": [word]} for word in words]),
    "a styled sheet (a tenth of the words)": styled_sheet,
    "square brackets": lambda words: "[" * 10 * len(words),
    "round brackets": lambda words: "(a" * 5 * len(words),
    "spaces and dashes": lambda words: "word" + " " * 5 * len(words) + "-" * 5 * len(words) + "x",
    "one long word": lambda words: "".join(words) + "!?x",
    "quotation marks": lambda words: '["word' + '\\"' * 5 * len(words),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=20_000)
    counts = (count := parser.parse_args().words, 4 * count)
    print(f"CPU seconds for {counts[0]:,} words, and for {counts[1]:,}")
    for name, shape in SHAPES.items():
        seconds, kept = [], 0
        for count in counts:
            content = shape(list(map("".join, islice(product(ascii_lowercase, repeat=8), count))))
            data, start = content if isinstance(content, bytes) else content.encode(), time.process_time()
            with contextlib.suppress(Problem):
                kept = len(lexicon.read_bytes(data, name).words)
            seconds.append(time.process_time() - start)
        print(f"{name:<40}{seconds[0]:6.2f}{seconds[1]:6.2f}  kept {kept:,}", flush=True)


if __name__ == "__main__":
    main()
