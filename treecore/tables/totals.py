"""Notice rows that add up or average other rows, by their numbers."""

import re

import numpy as np
import pandas as pd

from treecore.tables.reading import Reading, TableError

CALLED_TOTAL = re.compile(r"\b(sub)?totals?\b", re.I)
CALLED_AVERAGE = re.compile(r"\b(averages?|avg|means?|medians?)\b", re.I)
LONGEST_GROUP = 1_000  # rows under a subtotal, but for the first
MOST_COLUMNS = 30
MOST_AVERAGES = 2  # a mean and a median
FEW_VALUES = 5  # On a scale of 1 to 5, a 3 is the rounded mean by chance.
MOST_NAMED = 200  # rows called "total" that are looked under


def refuse_totals(table: pd.DataFrame, reading: Reading) -> None:
    """`table` is indexed by the numbers of its rows in the file."""
    numbers = table.select_dtypes("number").iloc[:, :MOST_COLUMNS]
    called = _called(table, CALLED_TOTAL)
    totals: set[int] = set()
    for step in 1, 1, -1:  # subtotals, the total of what they leave, and totals that stand above their rows
        rest = numbers.drop(index=list(totals)).iloc[::step]
        totals.update(rest.index[_totals(rest.to_numpy(float), called[rest.index].to_numpy())].tolist())
    averages = _averages(numbers.drop(index=list(totals)), _called(table, CALLED_AVERAGE))
    if totals := (totals | averages) - reading.keep_rows:
        what = "average" if min(totals) in averages else "total"
        raise TableError(
            f"Row {min(totals)} holds the {what} of the rows next to it, so it may not be an example. To "
            f"leave out every such row, give read_table skip_rows={sorted(totals | reading.skip_rows)}. "
            f"If they are examples, give keep_rows={sorted(totals | reading.keep_rows)}."
        )


def _called(table: pd.DataFrame, word: re.Pattern[str]) -> pd.Series:
    """Whether each row has the word in any of its cells."""
    called = pd.Series(False, table.index)
    for _, column in table.items():
        if column.dtype.kind == "O":
            called |= column.isin(list(filter(word.search, column.dropna().unique())))
    return called


def _averages(numbers: pd.DataFrame, called: pd.Series) -> set[int]:
    """The few rows called "average" in which most numbers are the mean or median of the others, rounded."""
    if not 0 < called.sum() <= min(MOST_AVERAGES, len(numbers) / 4):  # or else it is an answer, like "good"
        return set()
    numbers = numbers.loc[:, numbers.nunique() > 1]
    named, others = (numbers[rows[numbers.index]] for rows in (called, ~called))
    middles = [middle.round(digits) for middle in (others.mean(), others.median()) for digits in range(7)]
    agrees = np.any([np.isclose(named, middle, rtol=1e-6) for middle in middles], axis=0)
    agrees &= (others.nunique().to_numpy() > FEW_VALUES) | (named.to_numpy(float) % 1 > 0)
    return set(named.index[2 * agrees.sum(axis=1) > named.count(axis=1)].tolist())


def _totals(numbers: np.ndarray, called: np.ndarray) -> list[int]:
    """The places of rows that total a group, which begins at the top or under another total.

    Small numbers add up by chance (1, 2, 3). So a total must also be called one, or add up many numbers,
    or be one of a chain of totals that ends with the table.
    """
    named = np.flatnonzero(called)[:MOST_NAMED].tolist()
    starts, sure = {0, *(place + 1 for place in named)}, set()
    start_of: dict[int, int] = {}  # where the group of each possible total starts
    waiting = sorted(starts)
    for start in waiting:
        group = slice(start, start + LONGEST_GROUP if start else None)
        for place, terms in _sums(numbers[group], called[group]).items():
            start_of.setdefault(start + place, start)
            if np.sum(terms[terms > 2] - 1) >= 4:
                sure.add(start + place)
            if start + place + 1 not in starts:
                starts.add(start + place + 1)
                waiting.append(start + place + 1)
    if 2 * len(matched := start_of.keys() & named) >= len(named):  # or else "total" is just a word here
        sure |= matched
    for place, fewest in (len(numbers) - 1, 1), (len(numbers) - 2, 2):  # A grand total may follow the chain.
        chain = []
        while place in start_of:
            chain.append(place)
            place = start_of[place] - 1
        if place < 0 and len(chain) >= fewest and len(numbers) > 3:
            sure.update(chain)
    return sorted(sure)


def _sums(numbers: np.ndarray, called: np.ndarray) -> dict[int, np.ndarray]:
    """For each row that is the sum of all those above, how many numbers it adds up in each column."""
    values = np.nan_to_num(numbers, posinf=0, neginf=0)
    above = values.cumsum(axis=0) - values
    terms = (values != 0).cumsum(axis=0) - (values != 0)
    sizes = abs(values)
    largest = np.roll(np.maximum.accumulate(sizes, axis=0), 1, axis=0)
    close = (sizes > 0) & (abs(values - above) <= sizes * np.minimum(terms, 50) * 1e-4)  # They were rounded.
    # Chance sums are common among small numbers of either sign, and among counts that are mostly 0.
    dense = (terms > 1) & (2 * terms >= np.arange(len(values)).clip(max=24)[:, None])
    adds_up = close & (called[:, None] | (dense & ((sizes > largest) | (sizes > 100))))
    # The other half may be averages, or the year.
    filled = (~np.isnan(numbers) & ((sizes > 0) | (terms > 0))).sum(axis=1)
    enough = (2 * adds_up.sum(axis=1) >= filled) | called
    enough[-1:] |= (adds_up[-1:] & (terms[-1:] >= 5)).any(axis=1)
    return {int(row): terms[row][adds_up[row]] for row in np.flatnonzero(enough & adds_up.any(axis=1))}
