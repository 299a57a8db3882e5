"""Opens a word file: as sheets if it is a spreadsheet or JSON, and otherwise as text."""

import io
import warnings
import zipfile
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from ghost_voice.lexicon.reading.findings import Findings
from ghost_voice.lexicon.reading.json_lists import sheets_in_json
from ghost_voice.lexicon.reading.tables import Row, Sheet
from ghost_voice.problem import Problem

MAX_BYTES = 256 * 2**20
MAX_LINES = 10_000_000
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_ZIP, _OTHER_FORMATS = b"PK\x03\x04", (b"%PDF-", b"\x1f\x8b", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_MARKUP = ("<!doctype", "<html", "<?xml")
_CURE = "Save it as a .txt, .csv, .xlsx or .docx file."
_WORD_BODY, _W = "word/document.xml", "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def open_document(data: bytes, file: str, findings: Findings) -> str | list[Sheet]:
    if len(data) > MAX_BYTES:
        raise too_large(file)
    if data.startswith(_ZIP):
        return _office_file(data, file)
    from charset_normalizer import from_bytes  # most games use no file

    # A list is no prose, so no encoding is ruled out for looking unlike it. UTF-8 is likeliest.
    readings = from_bytes(data or b"\n", cp_isolation=_ENCODINGS, threshold=10)
    found = min(
        readings,
        key=lambda each: ("\0" in str(each)[:99], min(_ENCODINGS.index(each.encoding), 2)),
        default=None,
    )
    text = str(found).rstrip("\0\x1a").lstrip("\ufeff")
    other = data.startswith(_OTHER_FORMATS) or text[:99].lstrip().lower().startswith(_MARKUP)
    if found is None or other or "\0" in text[:4096]:
        raise Problem(f"{file} is not plain text. {_CURE}")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise _too_long(file)
    return sheets_in_json(text, file, findings) or text


def too_large(file: str, how: str = "") -> Problem:
    return Problem(f"{file} is larger than {MAX_BYTES // 2**20} MB{how}. Use a shorter word list.")


def _too_long(file: str) -> Problem:
    return Problem(f"{file} has more than {MAX_LINES:,} lines. Use a shorter word list.")


def _office_file(data: bytes, file: str) -> str | list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(each.file_size for each in packed.infolist()) > MAX_BYTES:
                raise too_large(file, " unpacked")
            if _WORD_BODY in packed.namelist():
                return _word_document(packed.read(_WORD_BODY))
        return _spreadsheet(data, file)
    except Problem:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise Problem(f"{file} is not plain text, nor a sound .xlsx or .docx file. {_CURE}") from None


def _spreadsheet(data: bytes, file: str) -> list[Sheet]:
    import openpyxl

    sheets, room = [], MAX_LINES
    with warnings.catch_warnings(action="ignore"):  # about styles and the like
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = []
            for number, values in enumerate(sheet.values, 1):
                if (room := room - 1) < 0:
                    raise _too_long(file)
                if cells := _cells(values):
                    rows.append(Row(number, cells))
            sheets.append(Sheet(rows, sheet.title))
    return [sheet for sheet in sheets if sheet.rows]


def _cells(values: tuple[Any, ...]) -> dict[int, str]:
    """A styled row may run to 16,384 empty cells, so this stops at the last that is filled."""
    filled = ((place, value) for place, value in enumerate(values) if value is not None)
    # A spreadsheet makes truth values of those two words as they are typed.
    texts = (
        (place, str(value).lower() if isinstance(value, bool) else str(value).strip())
        for place, value in islice(filled, len(values) - values.count(None))
    )
    return {place: text for place, text in texts if text}


def _word_document(xml: bytes) -> str:
    """As text: a line for each paragraph, and tabs between a table's cells."""

    def text(paragraph: ElementTree.Element, line_end: str) -> str:
        marks = {f"{_W}tab": "\t", f"{_W}br": line_end}
        runs = (each for run in paragraph.iter(f"{_W}r") for each in run)
        return "".join(each.text or "" if each.tag == f"{_W}t" else marks.get(each.tag, "") for each in runs)

    lines = []
    for block in ElementTree.fromstring(xml).iterfind(f"{_W}body/*"):
        for row in block.iterfind(f"{_W}tr"):
            cells = ([text(each, ", ") for each in cell.iter(f"{_W}p")] for cell in row.iterfind(f"{_W}tc"))
            lines.append("\t".join(", ".join(filter(None, cell)).replace("\t", " ") for cell in cells))
        for paragraph in block.iter(f"{_W}p") if block.tag != f"{_W}tbl" else ():
            style = paragraph.find(f"{_W}pPr/{_W}pStyle")
            heading = style is not None and style.get(f"{_W}val", "").startswith(("Heading", "Title"))
            lines.append(("## " if heading else "") + text(paragraph, "\n"))
    return "\n".join(lines)
