"""Find the table among a sheet's rows: its header, its body, and what lies around them."""

import re
from collections import Counter
from itertools import chain

import numpy as np
import pandas as pd

from treecore.support.wording import counted
from treecore.tables.files import Rows, Sheet, check_cells, filled_places, shown
from treecore.tables.header import find_header
from treecore.tables.numbers import is_quantity
from treecore.tables.reading import Reading, TableError, plain, quoted

MAX_COLUMNS = 2_000
TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.I)
AVERAGE = re.compile(r"(average|mean|median):?", re.I)
DASHES = re.compile(r":?[-=–—]*:?")


def find_columns(sheet: Sheet, header_row: int | None, reading: Reading) -> list[pd.Series]:
    """Each column's cells as text, named by its header and indexed by row number."""
    rows = {number: row for number, row in enumerate(sheet, start=1) if any(row)}
    _skip_rows(rows, reading)
    if not rows:
        raise TableError("The file is empty. Check that it is the right one, and that it was saved.")
    if header_row is not None and header_row != 0 and header_row not in rows:
        raise TableError(f"Row {header_row!r} is empty. header_row counts from 1, as a spreadsheet does.")
    if header_row is not None:
        reading.remember(header_row=int(header_row))
    elif reading.options.get("header_row") == 0:
        header_row = 0
        _check_width(rows, reading)
    else:
        header_row = find_header(rows, reading)
    header = rows.get(header_row) or [f"column {n + 1}" for n in range(_width(rows))]
    reading.remember(width=None if header_row else len(header))
    body = {number: row for number, row in rows.items() if number > header_row}
    _drop_other_rows(body, header, reading)
    if not body:
        raise TableError("The file has column names but no rows. Add one row for each example under them.")
    _note_short_rows(body, header, reading)
    return _named_columns(header, body, reading)


def _skip_rows(rows: Rows, reading: Reading) -> None:
    """Headings that were skipped in the first file are known again by their words."""
    top = list(rows)[:10]
    headings = reading.options.get("skipped", [])
    again = [n for n in top if n not in reading.keep_rows and shown(rows[n]) in headings]
    skipped = [shown(rows[n]) for n in top if n in reading.skip_rows and not any(map(is_quantity, rows[n]))]
    reading.remember(skipped=headings + skipped)
    for number in reading.skip_rows.union(again):
        rows.pop(number, None)


def _width(rows: Rows) -> int:
    return max(map(len, rows.values()))


def _check_width(rows: Rows, reading: Reading) -> None:
    if _width(rows) != reading.options["width"]:
        raise TableError(
            f"The first file had {reading.options['width']} columns with no names, and this one has "
            f"{_width(rows)}, so they cannot be matched. Give it the same columns, even if one is empty. "
            "If they differ only at the right-hand end, give read_table header_row=0."
        )


def _drop_other_rows(body: Rows, header: list[str], reading: Reading) -> None:
    """Remove copies of the header, lines of dashes, and totals and footnotes under the table."""
    other = [n for n, row in body.items() if row == header or all(map(DASHES.fullmatch, row))]
    dropped = {number: body.pop(number) for number in other if number not in reading.keep_rows}
    dropped |= {number: body.pop(number) for number in _footnotes(body) if number not in reading.keep_rows}
    while body and next(reversed(body)) not in reading.keep_rows and _ends_in_summary(body, reading):
        dropped.update([body.popitem()])
    if dropped:
        which = quoted(f"row {number}: {shown(dropped[number])}" for number in sorted(dropped))
        reading.note("rows", f"Skipped {counted(len(dropped), 'row')} of headings, totals or notes: {which}.")


def _footnotes(body: Rows) -> list[int]:
    """The last rows, if each has only one cell, and they stand apart or lack the separators."""
    lone: list[int] = []
    for number in reversed(body):
        if len(filled_places(body[number])) > 1:
            after_gap = [n for n in lone if n - 1 not in body or len(body[n]) == 1]
            return [n for n in lone if after_gap and n >= min(after_gap)]
        lone.append(number)
    return []


def _ends_in_summary(body: Rows, reading: Reading) -> bool:
    """Does the last row start with "Total", or hold just "Average" and numbers? Not if the word is a value
    that also starts another row, or that an earlier table has."""
    *others, last = body.values()
    label, *rest = filter(None, last)
    if not (TOTAL.fullmatch(label) or (AVERAGE.fullmatch(label) and rest and all(map(is_quantity, rest)))):
        return False
    starts = (next(filter(None, row)) for row in others)
    return label not in chain(starts, *(column.get("levels", ()) for column in reading.like.values()))


def _note_short_rows(body: Rows, header: list[str], reading: Reading) -> None:
    width = max(filled_places(header)) + 1
    if short := [number for number, row in body.items() if len(row) < width]:
        reading.note(
            "rows",
            f"{counted(len(short), 'row')} ended early, starting with row {short[0]}. The last cells count "
            "as missing. Check that the file is whole, and that no cell was left out in the middle.",
        )


def _named_columns(header: list[str], body: Rows, reading: Reading) -> list[pd.Series]:
    width = max(len(header), _width(body))
    check_cells(width * len(body))
    names = _padded([" ".join(name.split()) for name in header], width)
    spelling = {plain(name): name for name in reading.like if name not in names}
    names = [name if name in reading.like else spelling.get(plain(name), name) for name in names]
    _check_names([name for name in names if name])
    grid = np.array([_padded(row, width) for row in body.values()], dtype=object)
    numbers = pd.Index(list(body))
    columns = []
    for place, name in enumerate(names):
        cells = pd.Series(grid[:, place], index=numbers, dtype=object, name=name)
        if name:
            columns.append(cells)
        elif any(grid[:, place]):
            columns += _unnamed(cells, place, reading)
    _check_names([str(cells.name) for cells in columns])
    return columns


def _padded(row: list[str], width: int) -> list[str]:
    return row if len(row) == width else row + [""] * (width - len(row))


def _unnamed(cells: pd.Series, place: int, reading: Reading) -> list[pd.Series]:
    """pandas and R save their row labels in a first column with no name. Any other is a fault."""
    filled = cells[cells != ""]
    if place > 0:
        raise TableError(
            f"Row {filled.index[0]} has {quoted([filled.iloc[0]])} in column {place + 1}, which has no name. "
            "Name the column or empty it. If a value in that row holds a comma, put the value in quotes. "
            "If the names are further down, give read_table their row, as in header_row=3."
        )
    if cells.is_unique and all(map(str.isdecimal, cells)):
        reading.note("columns", "Left out the first column, which has no name and holds row numbers.")
        return []
    reading.note("columns", "The first column has no name, so it is called 'column 1'.", "column 1")
    return [cells.rename("column 1")]


def _check_names(names: list[str]) -> None:
    if len(names) > MAX_COLUMNS:
        raise TableError(f"The table has {len(names):,} columns. Save a copy with {MAX_COLUMNS:,} or fewer.")
    if twice := [name for name, times in Counter(names).items() if times > 1]:
        raise TableError(
            f"More than one column is called {quoted(twice)}. Give each its own name in the file. "
            "If the file has no row of names, give read_table header_row=0."
        )
