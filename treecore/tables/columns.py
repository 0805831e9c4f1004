"""Decide what each column holds (numbers, dates, booleans or text), and convert it."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from treecore.support.wording import counted
from treecore.tables import numbers
from treecore.tables.dates import as_dates, is_date, is_time
from treecore.tables.reading import Reading, TableError, first_of, keep_as_text, plain, quoted

MISSING = {"?", "NA", "N/A", "n/a", "N.A.", "n.a.", "NaN", "NULL", "null", "<NA>"}
MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
# These can be real answers in a column of words, but not among numbers or dates.
MISSING_UNLESS_TEXT = {"None", "none", "na", "Na", "nan", "NAN", "N/a", "Null", "NaT"}
MISSING_UNLESS_TEXT |= {"-", "--", "–", "—", "."}
BOOLEANS = {"true": True, "false": False}
EMPTY = {"dates": "datetime64[us]", "booleans": "boolean"}
# Full-width and Arabic digits, and the narrow spaces that phones put before "PM".
TO_ASCII = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
TO_ASCII |= {zero + digit: str(digit) for zero in (0x660, 0x6F0) for digit in range(10)}
TO_ASCII |= dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), " ")
GENOTYPE = re.compile(r"(([a-z])\2)+", re.I)  # AA, Aa and aa differ only in their capitals.
MOST_LISTED = 10  # columns in one refusal, and stray words from each


class StrayWords(TableError):
    """A column of numbers or dates holds a few cells that are neither. `read_columns` adds the advice."""

    def __init__(self, message: str, strays: pd.Series) -> None:
        super().__init__(message)
        self.strays = strays


@dataclass
class Written:
    """One column, before it is converted."""

    cells: pd.Series
    filled: pd.Series  # the cells that are not missing, without a unit that they all share
    marks: list[str]  # the decimal marks with which all of those are numbers
    doubtful: bool  # whether its 1,3 could be two ticked options


def read_columns(columns: list[pd.Series], reading: Reading) -> dict[str, pd.Series]:
    names = [str(cells.name) for cells in columns]
    if unknown := reading.text - set(names):
        raise TableError(f"text= names {quoted(unknown)}, but the columns are {quoted(names, most=30)}.")
    reading.text |= set(reading.options.get("text", ())) & set(names)
    written = [_written(cells, reading) for cells in columns]
    # The decimal marks that the file surely uses, and those that it seems to.
    seen = {each.marks[0] for each in written if len(each.marks) == 1 and not each.doubtful}
    likely = seen or {"," for each in written if each.doubtful}
    table, refusals = {}, []
    for name, each in zip(names, written, strict=True):
        try:
            column = _converted(each, seen, likely, reading)
        except StrayWords as refusal:
            refusals.append(refusal)
            continue
        _note_missing(each.cells, column, reading)
        table[name] = _without_missing_numbers(column, reading).reindex(each.cells.index)
    if refusals:
        raise TableError(_all_at_once(refusals[:MOST_LISTED], reading))
    if len(used := {column["decimal"] for column in reading.columns.values() if "decimal" in column}) == 1:
        reading.remember(decimal=used.pop())  # for a column that has only whole numbers in this file
    return table


def _written(cells: pd.Series, reading: Reading) -> Written:
    filled = _filled(cells, reading)
    marks = numbers.marks_that_fit(filled) if _may_be_numbers(cells, reading) else []
    return Written(cells, filled, marks, numbers.could_be_options(filled, marks))


def _converted(written: Written, seen: set[str], likely: set[str], reading: Reading) -> pd.Series:
    """The column's values, without the missing ones."""
    cells, filled, marks = written.cells, written.filled, written.marks
    if cells.name in reading.text:
        return filled.astype("str")
    if (
        reading.earlier(cells.name, "kind") == "text"
        or _holds_codes(filled, marks, reading)
        or (written.doubtful and numbers.holds_options(filled, seen, reading))
    ):
        return _as_text(cells, reading)
    if not marks or filled.empty:
        return _as_other_kind(cells, filled, reading)
    mark = numbers.choose_mark(filled, marks, likely, reading)
    reading.remember(cells.name, decimal=mark)
    column = numbers.as_numbers(filled, mark or ".")
    _note_day_numbers(column, reading)
    return column


def _all_at_once(refusals: list[StrayWords], reading: Reading) -> str:
    """Each way out includes what the learner has already given, so that it can be pasted over that."""
    words = [word for refusal in refusals for word in refusal.strays.unique()[:MOST_LISTED]]
    missing = list(dict.fromkeys([*sorted(reading.missing), *words]))
    text = [*sorted(reading.text), *(refusal.strays.name for refusal in refusals)]
    advice = [
        "It is best to correct the file. Or add one of these inside read_table's brackets, after a comma.",
        f"To count those cells as missing: missing={missing!r}",
        f"To keep each whole column as words: text={text!r}",
    ]
    return "\n".join([*map(str, refusals), *advice])


def _without_missing_numbers(column: pd.Series, reading: Reading) -> pd.Series:
    """missing="-999" covers -999.0 as well."""
    if column.dtype.kind not in "if":
        return column
    return column[~column.isin(pd.to_numeric(list(reading.missing), errors="coerce"))]


def _filled(cells: pd.Series, reading: Reading) -> pd.Series:
    if cells.name in reading.text:
        return cells[~cells.isin({""} | reading.missing)]
    filled = cells[~cells.isin({""} | reading.missing | MISSING | MISSING_UNLESS_TEXT)]
    if not "".join(filled.tolist()).isascii():
        filled = filled.map({cell: cell.translate(TO_ASCII) for cell in filled.unique()}).astype(object)
    if filled.empty or not _may_be_numbers(cells, reading):
        return filled
    bare, unit = numbers.without_unit(filled)
    _check_unit(filled, unit, reading)
    if unit:
        message = f"Every value in {cells.name!r} has {unit!r}, so it was read as numbers without it."
        reading.note("unit", message, cells.name)
        reading.remember(cells.name, unit=unit)
    return bare


def _may_be_numbers(cells: pd.Series, reading: Reading) -> bool:
    return cells.name not in reading.text and reading.earlier(cells.name, "kind") in (None, "numbers")


def _check_unit(filled: pd.Series, unit: str, reading: Reading) -> None:
    """The first file's unit may be left off, except %, as a workbook stores 45% as 0.45."""
    earlier = reading.earlier(filled.name, "unit")
    if earlier is None or unit == earlier:
        return
    if unit or (earlier == "%" and numbers.marks_that_fit(filled)):
        had = repr(earlier) if earlier else "no unit"
        raise TableError(
            f"{first_of(filled)}, but in the first file its numbers had {had}. "
            "Convert them if need be, and write them as that file does."
        )


def _holds_codes(filled: pd.Series, marks: list[str], reading: Reading) -> bool:
    if len(marks) < 2 or reading.earlier(filled.name, "kind") or not numbers.has_codes(filled):
        return False
    message = (
        f"Column {filled.name!r} was read as text: it holds codes, with leading zeros or over 15 digits."
    )
    reading.note("text", message, filled.name)
    return True


def _as_other_kind(cells: pd.Series, filled: pd.Series, reading: Reading) -> pd.Series:
    """Convert a column that is not simply numbers."""
    earlier = reading.earlier(cells.name, "kind")
    if filled.empty:
        return _as_nothing(cells, earlier, reading)
    if earlier:
        kind = "True or False" if earlier == "booleans" else earlier
        if not (fits := _fits(filled, TESTS[kind])).all() or kind == "numbers":
            _refuse_strays(filled, fits, kind)
    distinct = filled.unique()
    if all(map(_is_boolean, distinct)):
        booleans = filled.str.lower().map(BOOLEANS)
        return booleans.astype("bool" if len(filled) == len(cells) else "boolean")
    if all(map(is_date, distinct)):
        return as_dates(filled, reading)
    for kind, resembles in ("numbers", numbers.is_quantity), ("dates", is_date):
        if any(map(resembles, distinct)):
            _check_mixture(filled, kind, reading)
    if all(map(is_time, distinct)):
        advice = "For a tree to put them in order, write them as numbers of minutes or seconds."
        reading.note("text", f"Column {cells.name!r} was read as text: it holds times. {advice}", cells.name)
    return _as_text(cells, reading)


def _as_nothing(cells: pd.Series, earlier: str | None, reading: Reading) -> pd.Series:
    if earlier:
        return pd.Series([], dtype=EMPTY.get(earlier, "float"))
    if cells.isin(MISSING_UNLESS_TEXT).any():
        return _as_text(cells, reading)
    reading.note("missing", f"Column {cells.name!r} has no values.", cells.name)
    return pd.Series([], dtype=float)


def _is_boolean(cell: str) -> bool:
    return cell.lower() in BOOLEANS


TESTS = {"numbers": numbers.is_number, "dates": is_date, "True or False": _is_boolean}


def _fits(filled: pd.Series, test: Callable[[str], bool]) -> pd.Series:
    return filled.isin(list(filter(test, filled.unique())))


def _check_mixture(filled: pd.Series, kind: str, reading: Reading) -> None:
    """A few words among numbers are mistakes. Many different ones, as in ticket codes, make it text."""
    fits = _fits(filled, TESTS[kind])
    strays = filled[~fits]
    few_words = strays.nunique() <= 3 or (fits.mean() >= 0.9 and _different_words(strays) <= 5)
    if fits.mean() >= 0.5 and few_words:
        _refuse_strays(filled, fits, kind)
    if kind == "numbers":
        _check_units(filled)
        fits = _fits(filled, numbers.is_quantity)
        strays = strays if fits.all() else filled[~fits]
    if fits.mean() >= 0.5 or filled[fits].nunique() > filled[~fits].nunique():
        reading.note(
            "text",
            f"Column {filled.name!r} was read as text: it mixes {kind} with values such as "
            f"{quoted([strays.iloc[0]])} in row {strays.index[0]}.",
            filled.name,
        )


def _check_units(filled: pd.Series) -> None:
    """Where nearly every cell is a number with one unit, the few others are mistakes."""
    units = filled.map({cell: numbers.unit_of(cell) for cell in filled.unique()})
    usual = units.mode()[0]
    fits = units == usual
    if usual and 0.9 <= fits.mean() < 1 and _different_words(filled[~fits]) <= 5:
        _refuse_strays(filled, fits, f"numbers with {usual!r}")


def _different_words(strays: pd.Series) -> int:
    """Count "12 kg" and "15 kg" as one."""
    return strays.str.replace(r"[\d\W]", "", regex=True).nunique()


def _refuse_strays(filled: pd.Series, fits: pd.Series, kind: str) -> None:
    strays = filled[~fits]
    if strays.empty:
        numbers.refuse_mixed_marks(filled)
    others = f" ({counted(len(strays) - 1, 'more cell')} like it)" if len(strays) > 1 else ""
    heading = ""
    if list(strays.index) == [filled.index[0]]:
        row = strays.index[0]
        heading = f" If row {row} holds units, give skip_rows=[{row}], or if names, header_row={row}."
    raise StrayWords(f"{first_of(strays)}{others}, but should hold {kind}.{heading}", strays)


def _as_text(cells: pd.Series, reading: Reading) -> pd.Series:
    """Give values that are one word, written differently, one spelling: `like`'s, or else the commonest."""
    earlier = reading.earlier(cells.name, "levels") or []
    known = set(earlier)
    filled = cells[~cells.isin({""} | reading.missing | (MISSING - known))]
    written = [value for value, _ in Counter(filled.tolist()).most_common()]
    spelling: dict[str, str] = {}
    key = str if all(map(GENOTYPE.fullmatch, [*earlier, *written])) else plain
    usual = {value: spelling.setdefault(key(value), value) for value in [*earlier, *written]}
    if changes := {old: usual[old] for old in written if old not in known and usual[old] != old}:
        (old, new), *others = changes.items()
        more = f", and did the same for {counted(len(others), 'other spelling')}" if others else ""
        message = f"In {cells.name!r}, read {quoted([old])} as {quoted([new])}{more}. {keep_as_text(cells)}"
        reading.note("spelling", message, cells.name)
        filled = filled.map(lambda value: changes.get(value, value))
    return filled.astype("str")


def _note_day_numbers(column: pd.Series, reading: Reading) -> None:
    """Spreadsheets count days from 1900, and these are the years 2000 to 2034. Salaries are rounder."""
    if column.dtype.kind == "i" and column.between(36_526, 49_309).all() and (column % 10).nunique() > 2:
        message = f"Column {column.name!r} was read as numbers. If they are dates, format them as dates."
        reading.note("dates", message, column.name)


def _note_missing(cells: pd.Series, column: pd.Series, reading: Reading) -> None:
    """Tell of words that were read as missing. Among text, "NA" might have meant North America."""
    if len(column) == len(cells):
        return
    words = cells[~cells.index.isin(column.index) & ~cells.isin({""} | reading.missing)]
    if not words.empty:
        advice = f" {keep_as_text(cells)}" if column.dtype.kind == "O" else ""
        message = (
            f"In {cells.name!r}, read {quoted(words.unique())} as missing ({counted(len(words), 'cell')})."
        )
        reading.note("missing", message + advice, cells.name)
