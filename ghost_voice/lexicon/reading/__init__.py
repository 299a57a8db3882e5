"""Reads a table's own word list, in the shapes that people save one.

Every plausible word is kept, unless the file's structure says that it is a heading or a note. Whatever is not
kept goes into the findings with its line and the reason, so that no word is lost in silence.

`documents` opens the file. A table goes to `sheets`, which asks `heading_row` and `columns` for its words.
Each line or cell goes to `lines`, which takes it apart with `parts` and `entries`, as `layout` says to.
"""

from ghost_voice.lexicon.reading import columns, sheets, tables
from ghost_voice.lexicon.reading.documents import open_document
from ghost_voice.lexicon.reading.findings import Findings
from ghost_voice.lexicon.reading.lines import read_text


def read(data: bytes, file: str, column: str | None) -> Findings:
    """`file` names it in messages."""
    findings = Findings()
    document = open_document(data, file, findings)
    if not isinstance(document, str):
        sheets.read_sheets(document, column, findings)
    elif table := tables.table_in(document, wanted=column is not None):
        sheets.read_sheets([table], column, findings)
    else:
        read_text(document, findings)
        if column not in (None, "1", columns.ALL):
            findings.note(f"{file} has no columns, so --column was not used.")
    return findings
