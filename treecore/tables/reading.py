"""What the steps of reading a file share: the learner's choices, and how to speak to them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd


class TableError(ValueError):
    """The file cannot be read safely. The message says why, and what to do."""

    def _render_traceback_(self) -> list[str]:
        """Make Jupyter show the message alone: the fault is in the file, not in any line of code."""
        return [f"TableError: {self}"]


@dataclass
class Reading:
    """The options of one call of read_table, and the decisions and notes made along the way."""

    text: set[str]
    missing: set[str]
    decimal: str | None
    dayfirst: bool | None
    skip_rows: set[int]
    keep_rows: set[int]
    like: dict[str, dict[str, Any]]  # what was decided for each column of the first table
    options: dict[str, Any]  # what was decided for the whole of the first table, and then of this one
    separator: str | None = None  # of this file, and None for a workbook
    columns: dict[str, dict[str, Any]] = field(default_factory=dict)
    notes: list[dict[str, str | None]] = field(default_factory=list)

    def earlier(self, column: object, decision: str) -> Any:
        """What the first table decided for this column, or else for all of them."""
        return self.like.get(str(column), {}).get(decision, self.options.get(decision))

    def remember(self, column: object = None, **decisions: Any) -> None:
        if made := {name: value for name, value in decisions.items() if value not in (None, "", [])}:
            (self.options if column is None else self.columns.setdefault(str(column), {})).update(made)

    def note(self, kind: str, message: str, column: object = None) -> None:
        self.notes.append(
            {"kind": kind, "column": None if column is None else str(column), "message": message}
        )


def plain(value: str) -> str:
    """Without capitals, extra spaces, a phone's curly apostrophes, or a full stop after the last word."""
    words = " ".join(unicodedata.normalize("NFKC", value).casefold().split()).replace("\u2019", "'")
    return words.removesuffix(".") if words[-2:-1].isalpha() else words


def quoted(values: Iterable[object], most: int = 4) -> str:
    """List the first few values for a message, each in quotes and cut short if long."""
    texts = [str(value) for value in values]
    shown = ", ".join(repr(text if len(text) <= 60 else text[:57] + "...") for text in texts[:most])
    return shown if len(texts) <= most else f"{shown} and {len(texts) - most:,} more"


def first_of(cells: pd.Series) -> str:
    """Point to the first of some cells. Cells are always named by column and indexed by row number."""
    return f"Column {cells.name!r} has {quoted([cells.iloc[0]])} in row {cells.index[0]}"


def keep_as_text(cells: pd.Series) -> str:
    return f"To keep the column as it is written, give read_table text=[{cells.name!r}]."
