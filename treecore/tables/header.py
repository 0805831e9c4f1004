"""Find the row of column names, and refuse a file in which it is absent or there are several."""

import re
from collections import Counter
from itertools import islice, takewhile, zip_longest

import numpy as np

from treecore.tables.columns import MISSING
from treecore.tables.dates import is_date
from treecore.tables.files import SAVE_AGAIN, Rows, filled_places, shown
from treecore.tables.numbers import is_number, is_quantity, unit_of
from treecore.tables.reading import Reading, TableError, plain, quoted

YEAR = re.compile(r"(19|20)\d\d")


def find_header(rows: Rows, reading: Reading) -> int:
    top = dict(islice(rows.items(), 100))
    if not (header_row := _known_header(top, reading)):
        header_row = _first_full_row(top)
        _check_holds_names(header_row, rows)
    if "header_row" not in reading.options:
        _check_next_rows(header_row, rows, reading)
    if above := [shown(top[number]) for number in top if number < header_row]:
        reading.note("rows", f"Took the column names from row {header_row}, and skipped {quoted(above)}.")
    return header_row


def _known_header(top: Rows, reading: Reading) -> int | None:
    """The row with the most of the first table's names, if it has two, or the only one."""
    names = set(map(plain, reading.like))
    known = {number: len(names.intersection(map(plain, row))) for number, row in top.items() if names}
    best = max(known, key=known.__getitem__, default=None)
    return best if best and known[best] >= min(2, len(names)) else None


def _first_full_row(top: Rows) -> int:
    times = Counter(place for row in top.values() for place in filled_places(row))
    used = {place for place in times if times[place] > 1} or set(times)  # the columns of the table
    header_row = next((number for number in top if not _is_title(number, top, used)), min(top))
    unparted = [len(row) == 1 for number, row in top.items() if number > header_row]
    if len(filled_places(top[header_row]) | used) < 2 or sum(unparted) > len(unparted) / 2:
        raise TableError(
            "This is not a table: its rows have only one column, and a tree needs a feature and a target. "
            "If the columns are parted by spaces, or by anything but commas, semicolons or tabs, say so, "
            f'as in separator=" ". Otherwise: {SAVE_AGAIN}'
        )
    return header_row


def _is_title(number: int, rows: Rows, used: set[int]) -> bool:
    """Is this row a title, or a line such as "Exported, Monday", and not the header?"""
    filled = filled_places(rows[number])
    if used - filled <= {min(used)} and len(used) > 1:  # the first column may lack a name
        return False
    if len(filled) == 1 or len(filled) <= len(used) / 2:
        return True
    # It may be a header with a name left out, unless a gap follows, or the next row is plainly the header.
    has_numbers = [any(map(is_number, row)) for later, row in rows.items() if later > number]
    return len(filled) == 2 and (number + 1 not in rows or (any(has_numbers) and not has_numbers[0]))


def _values_below(number: int, rows: Rows, header: list[str]) -> list[Counter[str]]:
    """How often each value fills each column, further down."""
    below = islice((row for later, row in rows.items() if later > number and row != header), 2_000)
    return [Counter(filter(None, cells)) for cells in zip_longest(*below)]


def _check_holds_names(number: int, rows: Rows) -> None:
    """The row is data if it holds numbers, unless they count up or are years, or is like the rows below."""
    row = rows[number]
    numbers = [cell for cell in row if is_number(cell)]
    whole = [int(cell) for cell in numbers if cell.isdecimal() and len(cell) < 10]
    counting = 2 < len(whole) == len(numbers) and all(np.diff(whole) == 1)
    if counting and len(whole) > 4:
        return
    years = len(numbers) > 1 and all(map(YEAR.fullmatch, numbers))
    if sum(other == row for other in rows.values()) > max(3, len(rows) / 3):  # too many for page headings
        data = row
    elif numbers and not (counting or years):
        data = numbers
    else:
        data = _like_data(row, _values_below(number, rows, row))
    if data:
        raise TableError(
            f"Row {number} should hold the column names, but has {quoted(data)}, like the rows below. If the "
            "file has no names, add a row of them or give read_table header_row=0. "
            f"If these are the names, give header_row={number}."
        )


def _like_data(row: list[str], below: list[Counter[str]]) -> list[str]:
    """The cells that could be values of their columns, if there are too many for a row of names."""
    columns = [(cell, values) for cell, values in zip(row, below, strict=False) if cell and values]
    if any(not _is_value(cell) and all(map(is_number, values)) for cell, values in columns):
        return []  # A word heads a column of numbers.
    alike = [cell for cell, values in columns if _form(cell) and {_form(cell)} == set(map(_form, values))]
    if alike:
        return alike
    # One may recur by chance, as "play" does over "play" and "stay in". A tick box holds only its own name.
    most = max((values.total() for _, values in columns), default=0)
    again = [
        cell for cell, values in columns if cell in values and (len(values) > 1 or values[cell] == most > 5)
    ]
    expected = sum(_repeats(values) and len(values) > 1 for _, values in columns)
    return again if len(again) > min(1, expected / 2) else []


def _is_value(cell: str) -> bool:
    return is_quantity(cell) or is_date(cell) or cell in MISSING


def _form(cell: str) -> str:
    return "date" if is_date(cell) else "year" if YEAR.fullmatch(cell) else unit_of(cell)


def _repeats(values: Counter[str]) -> bool:
    """Is this a column of a few words, each used many times?"""
    once = sum(times == 1 for times in values.values())
    return 0 < len(values) <= values.total() / 3 and once <= values.total() / 50


def _check_next_rows(header_row: int, rows: Rows, reading: Reading) -> None:
    """Surveys put their questions under the names, and a wide title passes for the header."""
    below = list(islice((number for number in rows if number > header_row), 7))
    if len(below) < 7:
        return
    # Up to three rows may be headings, so those further down show what the columns hold.
    closed = list(map(_is_closed, _values_below(below[2], rows, rows[header_row])))

    def is_heading(number: int) -> bool:
        """None of its cells comes again, even in columns of numbers, dates or a few words."""
        places = zip(rows[number], _values_below(number, rows, rows[header_row]), closed, strict=False)
        columns = [place for place in places if place[0] not in {""} | MISSING | reading.missing]
        if any(_is_value(cell) or plain(cell) in map(plain, values) for cell, values, _ in columns):
            return False
        twice = len({cell for cell, _, _ in columns}) < len(columns)
        return sum(is_closed for _, _, is_closed in columns) >= (1 if twice or len(columns) < 3 else 2)

    if extra := list(takewhile(is_heading, (n for n in below[:3] if n not in reading.keep_rows))):
        raise TableError(
            f"Row {header_row} has names ({quoted(filter(None, rows[header_row]))}), but row {extra[0]} "
            f"looks like a header too ({quoted(filter(None, rows[extra[0]]))}). To leave it out, give "
            f"read_table skip_rows={sorted({*reading.skip_rows, *extra})}. To take the names from one, and "
            f"examples from all the rows under it, give header_row={header_row} or header_row={extra[-1]}."
        )


def _is_closed(values: Counter[str]) -> bool:
    """Would a new word stand out here?"""
    words = sum(times for value, times in values.items() if not _is_value(value))
    return _repeats(values) or words < values.total() / 5
