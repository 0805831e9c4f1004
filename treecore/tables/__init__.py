"""A learner's own table. docs/your-own-data.md is the manual.

`read_table` takes it through files, then delimited or workbooks, then header, layout, columns and totals.
"""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from treecore.tables.columns import read_columns
from treecore.tables.decisions import decisions_of, earlier_decisions
from treecore.tables.delimited import read_delimited
from treecore.tables.files import read_bytes
from treecore.tables.layout import find_columns
from treecore.tables.reading import Reading, TableError
from treecore.tables.totals import refuse_totals
from treecore.tables.workbooks import is_workbook, read_workbook

__all__ = ["TableError", "decisions_of", "read_table"]

SLOW_BYTES = 3_000_000  # Past this, say what is happening.


def read_table(
    path: Any,
    *,
    like: pd.DataFrame | dict[str, Any] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    skip_rows: int | Iterable[int] = (),
    keep_rows: int | Iterable[int] = (),
    text: str | Iterable[str] = (),
    missing: str | float | Iterable[str | float] = (),
    decimal: str | None = None,
    dayfirst: bool | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file as a DataFrame of numbers, dates, booleans and text.

    Whatever was tidied is printed, and listed in `table.attrs["notes"]`. A file that could be misread
    raises a TableError, which names the cause and the option that settles it.

    Parameters
    ----------
    path : str, Path, bytes, open file or FileUpload
        The file.
    like : DataFrame or dict, optional
        A table read earlier, or its `decisions_of`. This file is read as that one was.
    sheet : str, optional
        The name of the worksheet.
    encoding : str, optional
        How a text file stores its letters, such as "cp1251".
    separator : str, optional
        The character between columns. " " stands for any run of spaces.
    header_row : int, optional
        The row of column names, counted from 1, or 0 if there is none.
    skip_rows, keep_rows : list of int
        Rows to leave out, and rows that are examples although they look like totals or notes.
    text : list of str
        Columns to keep as text, exactly as written.
    missing : list
        More values that mean "missing", such as "unknown" or -999.
    decimal : "." or ",", optional
        The decimal mark of numbers such as 1,234, which could have either.
    dayfirst : bool, optional
        True if 01/02/2024 is 1 February, False if it is 2 January.
    quiet : bool
        Print nothing.
    """
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')
    earlier = earlier_decisions(like)
    reading = Reading(
        text=_as_set(text),
        missing=_as_set(missing) | set(earlier["options"].get("missing", ())),
        decimal=decimal,
        dayfirst=dayfirst,
        skip_rows=_as_rows(skip_rows),
        keep_rows=_as_rows(keep_rows),
        like=earlier["columns"],
        options=dict(earlier["options"]),
    )
    content = read_bytes(path)
    if slow := len(content) > SLOW_BYTES and not quiet:
        print(f"Reading {len(content) / 1e6:.0f} MB...", flush=True)
    if is_workbook(content):
        rows = read_workbook(content, sheet, reading)
    else:
        rows = read_delimited(content, encoding, separator, reading)
    if slow:
        print(f"Tidying {len(rows):,} lines...", flush=True)
    table = pd.DataFrame(read_columns(find_columns(rows, header_row, reading), reading))
    del rows  # They take several times the table's memory.
    refuse_totals(table, reading)
    table = table.reset_index(drop=True)
    reading.remember(text=sorted(reading.text), missing=sorted(reading.missing))
    reading.remember(decimal=decimal, dayfirst=dayfirst)
    table.attrs["decisions"] = {"options": reading.options, "columns": reading.columns}
    table.attrs["notes"] = reading.notes
    if not quiet:
        for note in reading.notes:
            print("Note:", note["message"])
    return table


def _as_set(values: Any) -> set[str]:
    """Accept one value or several."""
    return {str(value) for value in (values if pd.api.types.is_list_like(values) else [values])}


def _as_rows(values: Any) -> set[int]:
    if not all(map(str.isdecimal, numbers := _as_set(values))):
        raise TableError("skip_rows and keep_rows need the numbers of rows, as in skip_rows=[2, 3].")
    return set(map(int, numbers))
