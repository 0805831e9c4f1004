"""Measure the sheets of a workbook without loading them.

Loading takes memory for every cell up to the last filled one, so one stray cell can take gigabytes.
"""

import io
import re
import struct
import zipfile
from dataclasses import dataclass
from xml.etree import ElementTree

from treecore.tables.files import MAX_CELLS

FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>\s*<(?!/)')
HIDDEN_ROW = re.compile(rb'row [^<>]*hidden="(?:1|true)"')
CHUNK = 4_000_000
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# Kinds of record in an .xls file. Each that holds a value starts with its row and column.
XLS_SHEET, XLS_START, XLS_ROW, XLS_RUN_OF_NUMBERS, XLS_PASSWORD = 0x85, 0x809, 0x208, 0xBD, 0x2F
XLS_VALUES = {0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, XLS_RUN_OF_NUMBERS}


@dataclass
class Extent:
    height: int = 0
    width: int = 0
    hides_rows: bool = False
    merges_rows: bool = False  # known only for .ods

    @property
    def cells(self) -> int:
        return self.height * self.width

    def reach(self, height: int, width: int) -> None:
        self.height, self.width = max(self.height, height), max(self.width, width)


def of_ods(archive: zipfile.ZipFile) -> list[Extent]:
    """Every sheet, in order. A row or cell that repeats is stored once, with a count."""
    sheets, height = [Extent()], 0
    with archive.open("content.xml") as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag == f"{ODS}table":
                sheets, height = [*sheets, Extent()], 0
            elif element.tag == f"{ODS}table-row":
                height, width = height + int(element.get(f"{ODS}number-rows-repeated", 1)), 0
                sheets[-1].hides_rows |= element.get(f"{ODS}visibility", "visible") != "visible"
                for cell in element:
                    width += int(cell.get(f"{ODS}number-columns-repeated", 1))
                    sheets[-1].merges_rows |= cell.get(f"{ODS}number-rows-spanned", "1") != "1"
                    if len(cell) or any("value" in name or "formula" in name for name in cell.attrib):
                        sheets[-1].reach(height, width)
                element.clear()
    return sheets[:-1]


def of_xls(content: bytes) -> list[Extent]:
    """Every sheet, in order. The file is a run of records, each a kind, a length and its data."""
    import olefile  # needed only here

    file = olefile.OleFileIO(io.BytesIO(content))
    records = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    sheets: dict[int, Extent] = {}  # by where their records start
    sheet, at = Extent(), 0
    while at + 4 <= len(records):
        kind, length = struct.unpack_from("<HH", records, at)
        if kind == XLS_PASSWORD:
            raise ValueError("it needs a password")
        if kind == XLS_SHEET:
            sheets[struct.unpack_from("<I", records, at + 4)[0]] = Extent()
        elif kind == XLS_START:
            sheet = sheets.get(at, sheet)
        elif kind == XLS_ROW:
            sheet.hides_rows |= bool(struct.unpack_from("<H", records, at + 16)[0] & 0x20)
        elif kind in XLS_VALUES:
            row, column = struct.unpack_from("<HH", records, at + 4)
            sheet.reach(row + 1, column + (length // 6 - 1 if kind == XLS_RUN_OF_NUMBERS else 1))
        at += 4 + length
    return list(sheets.values())


def of_xlsx(archive: zipfile.ZipFile, name: str) -> Extent:
    """One sheet. Measuring stops once it is past the limit."""
    sheet = Extent()
    if part := _part(archive, name):
        with archive.open(part) as file:
            chunk = b""
            while sheet.cells <= MAX_CELLS and (more := file.read(CHUNK)):
                chunk = chunk[-500:] + more  # A cell may lie across two chunks.
                sheet.hides_rows |= bool(HIDDEN_ROW.search(chunk))
                if cells := FILLED_CELL.findall(chunk):
                    columns = {letters for letters, _ in cells}
                    sheet.reach(int(cells[-1][1]), max(map(_column_number, columns)))
    return sheet


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _part(archive: zipfile.ZipFile, sheet: str) -> str | None:
    """Where in the zip a sheet is kept. None for another kind of workbook."""
    try:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    except (KeyError, ElementTree.ParseError):
        return None
    entries = [entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet]
    ids = {value for entry in entries for key, value in entry.items() if key.endswith("}id")}
    targets = [link.get("Target", "") for link in links if link.get("Id") in ids]
    parts = [target[1:] if target.startswith("/") else f"xl/{target}" for target in targets]
    return next((part for part in parts if part in archive.namelist()), None)
