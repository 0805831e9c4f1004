"""From the bytes of a CSV or TSV file to rows of text."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import filterfalse, islice
from typing import Any

import chardet

from treecore.tables.files import SAVE_AGAIN, Sheet, check_cells, normalised
from treecore.tables.reading import Reading, TableError, quoted

SEPARATORS = "\t", ";", "|", ","  # The comma loses a tie, as it is the likeliest to be inside a value.
NOT_A_TABLE = f"This file is not a table in CSV, TSV or Excel form, or is damaged. {SAVE_AGAIN}"
OTHER_FORMAT = re.compile(r'\s*(%PDF|<!doctype|<html|<table|<\?xml|\{\\rtf|\[?\s*\{\s*"|\[\s*\[)', re.I)
ARFF = re.compile(r"^\s*@(relation|attribute)\s", re.I | re.M)
EXCEL_HINT = re.compile(r'"?sep=(.)"?(?=[\r\n])')
EMOJI = re.compile(rb"\xf0[\x90-\xbf][\x80-\xbf]{2}")
SPACED_NUMBERS = re.compile(r" *([-+.\d]+ +){2}[-+.\d]+\s")
# chardet 5, which Colab has, knows no rare encodings, and has no way to leave them out.
ERAS = getattr(chardet, "EncodingEra", None)
COMMON: dict[str, Any] = {"encoding_era": ERAS.MODERN_WEB} if ERAS else {}


def read_delimited(content: bytes, encoding: str | None, separator: str | None, reading: Reading) -> Sheet:
    try:
        text = content.decode(encoding or _encoding(content, reading))
    except (UnicodeError, LookupError) as error:
        raise TableError(
            f"This file is not a table, or its letters cannot be read ({error}). {SAVE_AGAIN} "
            'Or give read_table its encoding, as in encoding="cp1252".'
        ) from None
    if "\0" in text or OTHER_FORMAT.match(text):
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
    reading.separator = separator
    return _rows(text, separator)


def _encoding(content: bytes, reading: Reading) -> str:
    """chardet's answer. It often mistakes older encodings, so any but Western letters are asked about."""
    lines = content.splitlines(keepends=True)
    # chardet reads only so much, so show it the lines that tell. Version 5 needs to see them several times,
    # and does not know that UTF-8 can hold emoji or escape codes.
    telling = b"".join(lines[:30] + list(islice(filterfalse(bytes.isascii, lines), 50)) * 6)
    telling = EMOJI.sub("é".encode(), telling.replace(b"\x1b", b""))
    sample = content[:10_000] if b"\0" in telling else telling  # UTF-16 cannot be cut into lines as bytes.
    found = chardet.detect(sample, **COMMON)["encoding"] or "utf-8"
    if found.lower().startswith(("utf", "ascii")):
        return found
    if "encoding" in reading.options:
        return reading.options["encoding"]
    for line in filterfalse(bytes.isascii, lines):
        guess, western = (line.decode(name, "replace").strip() for name in (found, "cp1252"))
        if guess != western:
            start = max(0, next(n for n, byte in enumerate(line) if byte > 127) - 20)
            raise TableError(
                "This file does not say how its letters are stored. Give read_table "
                f'encoding="{found}" if it holds {quoted([guess[start:]])}, or encoding="cp1252" if it holds '
                f"{quoted([western[start:]])}. If neither is right: {SAVE_AGAIN}"
            )
    return found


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


def _rows(text: str, separator: str) -> Sheet:
    # Strict reading catches a quote that is never closed, but would also refuse a space after a closing one.
    text = re.sub(rf'"(?<!"") +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    file = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # a quarter of the memory of a StringIO
    rows: Sheet = []
    tidy = lru_cache(maxsize=2**16)(str.strip)  # Equal cells then share one string, which saves memory.
    try:
        for row in csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True):
            rows.append(list(map(tidy, row)))
    except csv.Error as error:
        raise TableError(
            f'Row {len(rows) + 1} has a quotation mark (") that is not closed at the end of its cell, '
            f"or a cell that is far too long ({error}). Correct that row in a text editor."
        ) from None
    return rows
