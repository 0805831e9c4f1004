"""From the bytes of a CSV or TSV file to rows of text."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from charset_normalizer import from_bytes

from treecore.tables.files import SAVE_AGAIN, Sheet, check_cells, normalised
from treecore.tables.reading import Reading, TableError, quoted

SEPARATORS = "\t", ";", "|", ","  # The comma loses a tie, as it is the likeliest to be inside a value.
NOT_A_TABLE = f"This file is not a table in CSV, TSV or Excel form, or is damaged. {SAVE_AGAIN}"
OTHER_FORMAT = re.compile(r'\s*(%PDF|<!doctype|<html|<table|<\?xml|\{\\rtf|\[?\s*\{\s*"|\[\s*\[)', re.I)
ARFF = re.compile(r"^\s*@(relation|attribute)\s", re.I | re.M)
EXCEL_HINT = re.compile(r'"?sep=(.)"?(?=[\r\n])')
SPACED_NUMBERS = re.compile(r" *([-+.\d]+ +){2}[-+.\d]+\s")
WESTERN = "cp1252"  # Excel's plain "CSV", on Windows in Western Europe and the Americas
NAME_IT = (
    f'{SAVE_AGAIN} Or give read_table its encoding, such as encoding="cp1252" (Western European), '
    '"cp1250" (Central European), "cp1251" (Cyrillic), "cp1254" (Turkish) or "mac_roman" (older Macs).'
)


def read_delimited(content: bytes, encoding: str | None, separator: str | None, reading: Reading) -> Sheet:
    text, read_as = _decoded(content, encoding, reading)
    if "\0" in text:
        raise TableError(f'{NOT_A_TABLE} If it is UTF-16 text, give read_table encoding="utf-16-le".')
    if OTHER_FORMAT.match(text):
        raise TableError(NOT_A_TABLE)
    text = normalised(text)
    if ARFF.search(text[:50_000]):
        raise TableError(
            "This is an ARFF file, from Weka or OpenML. Download the table as CSV. Or, in a text editor, "
            "replace everything down to @data with one row of column names, parted by commas."
        )
    if hint := EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], separator or hint[1]
    separator = separator or _separator(text, reading)
    if len(separator) != 1 or separator in '"\r\n':
        raise TableError(f'separator must be one character, such as ";" or " ", not {separator!r}.')
    if separator == " ":
        text = re.sub(r"[ \t]+", " ", text)
    check_cells(text.count(separator) + max(text.count("\n"), text.count("\r")))
    reading.remember(encoding=encoding, separator=separator)
    rows = _rows(text, separator)
    if read_as == WESTERN and "encoding" not in reading.options:
        _note_western(rows, reading)
    return Sheet(rows, separator)


def _decoded(content: bytes, encoding: str | None, reading: Reading) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if encoding:
        try:
            return content.decode(encoding), encoding
        except (UnicodeError, LookupError) as error:
            raise TableError(f"This file cannot be read as {encoding!r} ({error}). {SAVE_AGAIN}") from None
    # Offered more encodings, every detector takes some short Western files for Eastern ones. At the usual
    # threshold of 0.2, a table full of prices is too odd to pass for text.
    offered = ["ascii", "utf_8", "utf_16", "utf_32", reading.options.get("encoding", WESTERN)]
    matches = from_bytes(content, cp_isolation=offered, threshold=0.5, preemptive_behaviour=False)
    if not matches:
        raise TableError(f"This file is not a table, or does not say how its letters are stored. {NAME_IT}")
    match = max(matches, key=lambda match: match.multi_byte_usage)  # `best()` can prefer "Â£" to "£".
    return str(match), match.encoding


def _note_western(rows: list[list[str]], reading: Reading) -> None:
    """Nothing in a file tells Windows-1252 from its Central European or Turkish cousins, but a reader can."""
    if cells := dict.fromkeys(cell for row in rows for cell in row if not cell.isascii()):
        message = f"Read the letters as Western European, as in {quoted(cells)}."
        reading.note("encoding", f"{message} If they look wrong: {NAME_IT}")


def _separator(text: str, reading: Reading) -> str:
    """The one that parts the most of the first rows, and parts them evenly."""
    lines = [line for line in islice(io.StringIO(text[:100_000], newline=None), 200) if line.strip()]
    separator = max(SEPARATORS, key=lambda separator: _evenness(lines, separator))
    parted = sum(separator in line for line in lines) > len(lines) / 2
    spaced = _evenness([" ".join(line.split()) for line in lines], " ") > 1.6 * len(lines)
    if not parted and (earlier := reading.options.get("separator")):
        return earlier
    if spaced and (not parted or (separator == "\t" and all(map(SPACED_NUMBERS.match, lines[-3:])))):
        if reading.options.get("separator") == " ":
            return " "
        raise TableError(
            "This file has only one column, unless its columns are parted by spaces. If they are, give "
            'read_table separator=" ".'
        )
    return separator


def _evenness(lines: list[str], separator: str) -> int:
    """A point for each row that is parted, with no quoted value cut open, and one for the usual width."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):  # `_rows` explains it.
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if len(row) > 1 and not any(re.search('[,;|\t]"', cell) for cell in row):
                widths[len(row)] += 1
    return widths.total() + max(widths.values(), default=0)


def _rows(text: str, separator: str) -> list[list[str]]:
    # Strict reading catches a quote that is never closed, but would also refuse a space after a closing one.
    text = re.sub(rf'"(?<!"") +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    file = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # a quarter of the memory of a StringIO
    rows: list[list[str]] = []
    try:
        for row in csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True):
            rows.append(list(map(str.strip, row)))
    except csv.Error as error:
        raise TableError(
            f'Row {len(rows) + 1} has a quotation mark (") that is not closed at the end of its cell, '
            f"or a cell that is far too long ({error}). Correct that row in a text editor."
        ) from None
    return rows
