"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, $12, $(12) and 45%."""

import re

import numpy as np
import pandas as pd

from treecore.tables.reading import Reading, TableError, first_of, keep_as_text

GROUPERS = " '\u2019\u00a0\u202f"  # may part thousands, whatever the decimal mark
OTHER_MARK = {".": ",", ",": "."}
SIGN = "[-+\u2212\u2013]"  # with the printer's minus, and the dash that a word processor makes of one


def _pattern(mark: str) -> re.Pattern[str]:
    thousands = f"[{OTHER_MARK[mark]}{GROUPERS}]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{thousands}\d{{3}})+|[1-9]\d?(?:{thousands}\d\d)+{thousands}\d{{3}}"
    unsigned = rf"(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"{SIGN}?{unsigned}|\({unsigned}\)", re.ASCII)  # accountants write -5 as (5)


NUMBER = {mark: _pattern(mark) for mark in OTHER_MARK}
TO_PYTHON = {
    mark: str.maketrans(f"{mark}\u2212\u2013(", ".---", f"{other}{GROUPERS})")
    for mark, other in OTHER_MARK.items()
}
WITH_UNIT = re.compile(
    rf"({SIGN}|\()?([A-Z]{{0,2}}[$€£¥₹])?\s*((?:{SIGN}|\()?[\d.,\s']*\d)\s*"
    r"([%$€£¥₹]|[a-zA-Zµ°/²³]{1,8})?(\))?"
)
ACCOUNTANTS_ZERO = re.compile(r"[$€£¥₹]\s*-|-\s*[$€£¥₹]")
COMMA_GROUPS = {"£", "$", "US$", "¥", "₹"}  # £1,037 is over a thousand, but petrol may cost €1,459.
OPTIONS = re.compile(r"[1-9]?\d(,[1-9]?\d)?")  # the boxes that someone ticked: 2, or 1,3
CODE = re.compile(r"^(?:0\d{2,}|\d{16,})$", re.M)  # 007, or more digits than a number keeps


def is_number(cell: str) -> bool:
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def is_quantity(cell: str) -> bool:
    """Is this a number, with or without a unit?"""
    return bool(is_number(cell) or WITH_UNIT.fullmatch(cell))


def unit_of(cell: str) -> str:
    """The unit or currency that a number is written with, if any."""
    match = WITH_UNIT.fullmatch(cell)
    return (match[2] or "") + (match[4] or "") if match else ""


def marks_that_fit(values: pd.Series | list[str]) -> list[str]:
    """The decimal marks with which every value is a number."""
    distinct = set(np.asarray(values, object))
    return [mark for mark, pattern in NUMBER.items() if all(map(pattern.fullmatch, distinct))]


def has_codes(values: pd.Series) -> bool:
    return bool(CODE.search("\n".join(values.tolist())))


def without_unit(cells: pd.Series) -> tuple[pd.Series, str]:
    """Take off a unit or currency that every cell has. Return the cells as they are if there is none."""
    units, bare = set(), []
    for cell in cells:
        match = WITH_UNIT.fullmatch(cell.replace("-", "0") if ACCOUNTANTS_ZERO.fullmatch(cell) else cell)
        if not match:
            return cells, ""
        sign, before, digits, after, bracket = match.groups("")
        units.add(before + after)
        bare.append(sign + digits + bracket)
        if len(units) > 1 or "" in units:
            return cells, ""
    if not marks_that_fit(bare):
        return cells, ""
    return pd.Series(bare, index=cells.index, name=cells.name, dtype=object), "".join(units)


def could_be_options(cells: pd.Series, fit: list[str]) -> bool:
    """Ticked options are few, or else are listed in order."""
    if fit != [","] or not all(map(OPTIONS.fullmatch, cells.unique())):
        return False
    return all(first < last or 0 < last < first < 20 for first, last in _pairs(cells))


def _pairs(cells: pd.Series) -> list[list[int]]:
    return [list(map(int, cell.split(","))) for cell in cells.unique() if "," in cell]


def holds_options(cells: pd.Series, seen: set[str], reading: Reading) -> bool:
    """Is "1,3" two ticked boxes, and not 1.3? `seen` holds the marks that other columns surely use."""
    if reading.decimal == "," or "," in seen or reading.earlier(cells.name, "kind"):
        return False
    advice = 'If 1,3 means 1.3 there, give read_table decimal=",".'
    if "." in seen or reading.decimal:
        message = f"Column {cells.name!r} was read as text: it seems to list options. {advice}"
        reading.note("text", message, cells.name)
        return True
    alone = {int(cell) for cell in cells.unique() if "," not in cell}
    if alone and all(
        first < last and (reading.separator != ";" or last in alone) for first, last in _pairs(cells)
    ):
        raise TableError(
            f"{first_of(cells[cells.str.contains(',')])}, which could be a number or a list of options. "
            f"{advice} {keep_as_text(cells)}"
        )
    return False


def choose_mark(cells: pd.Series, fit: list[str], seen: set[str], reading: Reading) -> str:
    """The column's decimal mark, from those that `fit` it, or "" if its numbers leave nothing to decide."""
    written, unit = "".join(cells.tolist()), reading.columns.get(str(cells.name), {}).get("unit")
    has_comma, separator = "," in written, reading.separator
    if not has_comma and ("." not in written or (separator is None and not unit and "." in fit)):
        return ""  # A workbook stores numbers, which reach here with points.
    if reading.decimal:
        return reading.decimal if reading.decimal in fit else fit[0]
    if earlier := reading.earlier(cells.name, "decimal"):
        if earlier not in fit:
            raise TableError(
                f"{first_of(cells[[not NUMBER[earlier].fullmatch(cell) for cell in cells]])}, but the first "
                f'file\'s decimal mark was "{earlier}". If this file differs, give decimal="{fit[0]}".'
            )
        return earlier
    if len(fit) == 1:
        return fit[0]
    if seen == {"."} or (seen == {","} and separator not in (",", None)):
        return next(iter(seen))
    usually_point = unit in COMMA_GROUPS if has_comma else separator != ";" and unit not in ("€", "R$")
    if usually_point and seen != {","}:
        return "."
    marked = cells[cells.str.contains("[.,]")]
    example = marked.iloc[0]
    raise TableError(
        f"{first_of(marked)}, which could mean {example.translate(TO_PYTHON['.'])} or "
        f'{example.translate(TO_PYTHON[","])}. Give read_table decimal="." for the first, or decimal="," for '
        "the second."
    )


def refuse_mixed_marks(cells: pd.Series) -> None:
    """Explain a column in which some numbers need a decimal point and others a decimal comma."""
    needs_comma, needs_point = (cells[[not NUMBER[mark].fullmatch(cell) for cell in cells]] for mark in ".,")
    raise TableError(
        f"{first_of(needs_comma)}, but {needs_point.iloc[0]!r} in row {needs_point.index[0]}. "
        f"Use one decimal mark, point or comma, for the whole column. {keep_as_text(cells)}"
    )


def as_numbers(cells: pd.Series, mark: str) -> pd.Series:
    plain = "\n".join(cells.tolist()).translate(TO_PYTHON[mark])
    numbers = pd.Series(np.array(plain.split("\n"), dtype=float), index=cells.index, name=cells.name)
    whole = (numbers % 1 == 0).all() and numbers.abs().max() < 2**53
    return numbers.astype("int64") if whole else numbers
