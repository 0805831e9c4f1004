"""From the bytes of an .xlsx, .xls or .ods file to the rows of text that a CSV file would hold."""

import io
import struct
import zipfile
import zlib
from collections.abc import Callable
from xml.etree.ElementTree import ParseError

import python_calamine as calamine

from treecore.tables import extents
from treecore.tables.files import SAVE_AGAIN, Sheet, check_cells, check_size, normalised
from treecore.tables.reading import Reading, TableError, quoted

MAX_UNPACKED_MEGABYTES = 300
ZIP_START = b"PK\x03\x04"  # .xlsx and .ods
XLS_START = b"\xd0\xcf\x11\xe0"
DAMAGED = (
    calamine.CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    ParseError,
    OSError,
    ValueError,
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_START, XLS_START))


def read_workbook(content: bytes, name: str | None, reading: Reading) -> Sheet:
    try:
        return _rows(content, name, reading)
    except TableError:
        raise
    except DAMAGED as error:
        raise TableError(
            f"This is not a table, or is a workbook that is damaged, locked or too large ({error}). "
            f"If it is a zip, unpack it first. Otherwise: {SAVE_AGAIN}"
        ) from None


def _rows(content: bytes, name: str | None, reading: Reading) -> Sheet:
    archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(ZIP_START) else None
    if archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        check_size(unpacked, MAX_UNPACKED_MEGABYTES, "Unpacked, the file")
    is_ods = archive is not None and "content.xml" in archive.namelist()
    # Opening an .xls or .ods file loads all of its sheets. Those of an .xlsx file load one at a time.
    measured = extents.of_xls(content) if not archive else extents.of_ods(archive) if is_ods else []
    check_cells(sum(extent.cells for extent in measured), "The workbook")
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    extent_of = dict(zip(book.sheet_names, measured, strict=False))

    def load(name: str) -> calamine.CalamineSheet:
        if archive and not is_ods:
            extent_of[name] = extents.of_xlsx(archive, name)
            check_cells(extent_of[name].cells)
        return book.get_sheet_by_name(name, load_merged_cells=not is_ods)

    if name is None and reading.options.get("sheet") in book.sheet_names:
        name = reading.options["sheet"]
    if name is not None and name not in book.sheet_names:
        raise TableError(f"There is no sheet {name!r}. Choose from {quoted(book.sheet_names, most=20)}.")
    reading.remember(sheet=name)
    sheet = _first_table(book, load, reading) if name is None else load(name)
    _check_rows(extent_of.get(sheet.name, extents.Extent()), reading)
    check_cells((sheet.total_height + 1) * (sheet.total_width + 1))
    rows: list[list] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for row in rows:
        if row.count("") < len(row):
            row[:] = map(_as_text, row)  # in place, so that the sheet is not held twice
    if not is_ods:
        _fill_merged(rows, sheet)
    return rows


def _check_rows(extent: extents.Extent, reading: Reading) -> None:
    if extent.merges_rows:
        raise TableError(
            "This .ods file has cells merged down several rows, and all but the first row would be read as "
            "missing. Save it as .xlsx, and read that."
        )
    if extent.hides_rows:
        reading.note(
            "rows",
            "The sheet has hidden or filtered rows, and they were read too. To leave them out, copy the rows "
            "that you can see to a new sheet, or give read_table their numbers, as in skip_rows=[4, 7].",
        )


def _fill_merged(rows: Sheet, sheet: calamine.CalamineSheet) -> None:
    """A cell merged down several rows stores its value in the first, but means it for all."""
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]


def _first_table(
    book: calamine.CalamineWorkbook, load: Callable[[str], calamine.CalamineSheet], reading: Reading
) -> calamine.CalamineSheet:
    """The first visible sheet with room for a table, which passes over an empty one or a cover note."""
    names = [
        sheet.name for sheet in book.sheets_metadata if sheet.visible == calamine.SheetVisibleEnum.Visible
    ]
    for sheet in map(load, names):
        if sheet.width > 1 and sheet.height > 1:
            if others := [name for name in names if name != sheet.name]:
                reading.note(
                    "sheet",
                    f"Read the sheet {sheet.name!r}, and not {quoted(others)}. "
                    f"To choose another, give read_table sheet={others[0]!r}.",
                )
            return sheet
    return load(book.sheet_names[0]) if book.sheet_names else book.get_sheet_by_index(0)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, calamine.CellError):
        return cell.value
    return normalised(str(cell)).strip()
