"""Pick a target, and look over the other columns before any model is fitted."""

import json
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd
from markupsafe import Markup

from treecore.draw.svg import el, shorten
from treecore.estimators.problem import Problem, clues, kind_of, kinds_for, labels, pose, require_column
from treecore.estimators.problem.suspects import SAMPLE, Answers, ColumnWarning, warning_for
from treecore.estimators.progress import Progress
from treecore.support.wording import counted
from treecore.tables import TableError, decisions_of
from treecore.widgets.base import Panels, Widget
from treecore.widgets.canvas import Event
from treecore.widgets.controls import Choice, Control, Menu, flag
from treecore.widgets.own_cell import write_argument

USUAL_TARGETS = "target", "label", "survived", "outcome", "diagnosis", "class", "y"
HEADINGS = "Use", "Column", "Kind", "Missing", "Different", "Warning"
ROWS_IN_VIEW = 12
PLAIN = "mathjax_ignore"  # Or else whatever lies between two dollar signs is typeset.
TABLES_REMEMBERED = 5
ANSWERS = "kind", "group", "forecast"
SUBJECT = ColumnWarning("Names the groups, so its values in the test set are all new.", is_id=True)
Survey = tuple[Problem, dict[str, ColumnWarning]]


class ColumnCheck(Widget):
    """Choose a target, its features and an honest split. `problem()` gives the training and test sets.

    Whatever is not given starts as a guess. Choices made in the widget are remembered until the call is
    edited. `code` is a call that holds them all.

    Parameters
    ----------
    table : DataFrame
        One row for each example.
    target : str, optional
        The column to predict.
    kind : {"classes", "a number"}, optional
        What to predict it as.
    group : str or False, optional
        The column that says whose each row is. One subject's rows stay on one side of every split.
    forecast : str or bool, optional
        The column of times, or True for the order of the rows. The last rows are then the test set.
    keep, leave_out : list of str
        Columns to use in spite of a warning, and columns not to use.
    """

    target: str
    kind: str
    group: Any
    forecast: Any

    def __init__(
        self,
        table: pd.DataFrame,
        target: str | None = None,
        *,
        kind: str | None = None,
        group: str | bool | None = None,
        forecast: str | bool | None = None,
        keep: Iterable[str] = (),
        leave_out: Iterable[str] = (),
    ) -> None:
        if not isinstance(table, pd.DataFrame):
            raise TableError('ColumnCheck needs a table, as in ColumnCheck(treecore.read_table("mine.csv")).')
        self.table = table.rename(columns=str).reset_index(drop=True)
        if not self.table.columns.is_unique or self.table.shape[1] < 2:
            raise TableError("The table needs two or more columns, each with a name of its own.")
        self._facts = {name: _facts(self.table[name]) for name in self.table}
        self._surveyed: dict[tuple[Any, ...], Survey] = {}
        self._other_tables: list[dict[str, Any]] = []
        ticks = dict.fromkeys(_several(keep), True) | dict.fromkeys(_several(leave_out), False)
        self._choose(target or _likely_target(self.table), ticks, kind, group, forecast)
        given = dict(zip(("target", *ANSWERS), (target, kind, group, forecast), strict=True))
        self._given = {name: value for name, value in given.items() if value is not None}
        self._given_ticks, self._at_first = dict(ticks), self._choices()
        self.memo_key = f"columns {self._given, ticks}"
        self.restore()

    def _choose(
        self, target: str, ticks: dict[str, bool], kind: Any = None, group: Any = None, forecast: Any = None
    ) -> None:
        for name in target, *ticks, *filter(None, [n for n in (group, forecast) if n is not True]):
            require_column(self.table, name)
        if group is True:
            raise TableError('group is the name of a column, as in group="patient", or else False.')
        if target in (group, forecast):
            raise TableError(f"{target!r} is the target, so it cannot also say how to split the rows.")
        if kind not in (None, *(kinds := kinds_for(self.table[target]))):
            raise TableError(f"For {target!r}, kind can be {' or '.join(map(repr, kinds))}.")
        X = self.table[self.table[target].notna()]
        X, y = X.drop(columns=target), X[target]
        self.target, self._asked_about, self._ticks, self.kind = target, target, ticks, kind or kinds[0]
        self._guessed: dict[str, Any] = {}
        if forecast is None:
            forecast = self._guessed["forecast"] = clues.time_column(X) or False
        if group is None:
            group = self._guessed["group"] = clues.subject_column(X, y) or False
        self.group, self.forecast = group, forecast
        self._subjects = list(dict.fromkeys([False, self.group, *clues.repeating(X)]))
        self._times = list(dict.fromkeys([False, self.forecast, *clues.time_columns(X), True]))

    def _choices(self) -> dict[str, Any]:
        """A table is known by most of its first columns, so that adding a feature undoes no choice."""
        self._follow_target()
        answers = {name: getattr(self, name) for name in ("target", *ANSWERS)}
        return answers | {"ticks": dict(self._ticks), "table": list(self.table)[:5]}

    def _take(self, choices: dict[str, Any]) -> bool:
        """Make these choices again, if they were for this table."""
        here, known_by = set(self.table), set(choices["table"])
        if choices["target"] not in here or len(known_by & here) <= len(known_by) / 2:
            return False
        ticks = {name: ticked for name, ticked in choices["ticks"].items() if name in here}
        possible = {True, False, *here, *kinds_for(self.table[choices["target"]])}
        self._choose(choices["target"], ticks, **{k: choices[k] for k in ANSWERS if choices[k] in possible})
        return True

    def memo(self) -> str:
        return json.dumps([self._choices(), *self._other_tables][:TABLES_REMEMBERED])

    def recall(self, memo: str) -> None:
        self._other_tables = json.loads(memo)
        if mine := next(filter(self._take, self._other_tables), None):
            self._other_tables.remove(mine)
            self._at_first = {}

    def _survey(self) -> Survey:
        self._follow_target()
        key = self.target, self.kind, self.group, self.forecast
        if key not in self._surveyed:
            problem, warnings = pose(self.table, *key), {}
            answers = Answers(problem)
            with Progress() as progress:
                for place, name in enumerate(problem.X_train.columns, start=1):
                    progress.show(f"Checking column {place:,} of {problem.X_train.shape[1]:,}")
                    if found := warning_for(problem.X_train[name], answers):
                        warnings[name] = found
            if self.group and not self.forecast and clues.is_label(self.table[self.group]):
                warnings[self.group] = SUBJECT
            self._surveyed = {key: (problem, warnings)}
        return self._surveyed[key]

    def _follow_target(self) -> None:
        """A column that was safe for one target may give away the next, so the ticks start again."""
        if self.target != self._asked_about:
            answers = {"group": self.group, "forecast": self.forecast}
            given = {k: v for k, v in answers.items() if v not in (self.target, self._guessed.get(k))}
            self._choose(self.target, {}, **given)

    @property
    def features(self) -> list[str]:
        problem, warnings = self._survey()
        unwanted = {name for name in warnings if warnings[name].leave_out}
        return [name for name in problem.X_train.columns if self._ticks.get(name, name not in unwanted)]

    def problem(self, choices: dict[str, Any] | None = None) -> Problem:
        """Split the rows. The widget's choices are written between this call's brackets, to travel with it.

        Parameters
        ----------
        choices : dict, optional
            What an earlier run wrote. It stands where the widget is untouched, as on another computer.
        """
        if self._choices() != self._at_first:
            self._at_first = {}
            if not write_argument("problem", self._choices(), sys._getframe(1)) and self._canvas:
                print(f"To save these choices, put this between the brackets:\n{self._choices()}")
        elif choices and self._given.get("target") in (None, choices["target"]):
            self._take(choices | self._given | {"ticks": choices["ticks"] | self._given_ticks})
            if self._choices() != self._at_first:
                self.set()
        (whole, warnings), features = self._survey(), self.features
        if not features:
            raise TableError("No column is ticked, so there is nothing to learn from. Tick at least one.")
        reasons = {name: found.words for name, found in warnings.items()}
        return replace(
            whole,
            X_train=whole.X_train[features],
            X_test=whole.X_test[features],
            cautions=whole.cautions + [f"{n!r} is in use. {reasons[n]}" for n in features if n in reasons],
            left_out={n: reasons.get(n, "By choice.") for n in whole.X_train.columns if n not in features},
            ids=sorted((n for n in warnings if warnings[n].is_id), key=lambda n: not self.table[n].is_unique),
            reading=decisions_of(self.table[features]),
        )

    @property
    def code(self) -> str:
        ticks = {name: ticked for name, ticked in self._ticks.items() if name != self.target}
        lists = {"keep": [n for n in ticks if ticks[n]], "leave_out": [n for n in ticks if not ticks[n]]}
        more = "".join(f", {option}={names!r}" for option, names in lists.items() if names)
        answers = ", ".join(f"{name}={getattr(self, name)!r}" for name in ("target", *ANSWERS))
        return f"columns = ColumnCheck(table, {answers}{more})"

    def controls(self) -> list[Control]:
        self._follow_target()
        kinds = sorted(kinds_for(self.table[self.target]), reverse=True)
        return [
            Menu("target", "Predict", list(self.table)),
            *([Choice("kind", "as", kinds)] if len(kinds) > 1 else []),
            Menu("group", "Does one person or thing have several rows?", self._subjects, _answer("the same")),
            Menu("forecast", "Is this a forecast of later rows?", self._times, _answer("in order of")),
        ]

    def handle(self, event: Event) -> None:
        if event.get("name", "").startswith("use:"):
            self._ticks[self.table.columns[int(event["name"].removeprefix("use:"))]] = bool(event["value"])
        else:
            super().handle(event)
        if event["type"] in ("input", "click"):
            self._at_first = {}  # Even a return to the first guess is a choice.

    def _row(self, name: str, used: bool, found: ColumnWarning | None, live: bool) -> Markup:
        place = self.table.columns.get_loc(name)
        box = el("input", type="checkbox", data_input=f"use:{place}", checked=flag(used), aria_label=name)
        tick = Markup(box.removesuffix("</input>")) if live else "yes " if used else "no "
        cells = [shorten(name, 190), *self._facts[name], el("b", found.words) if found else ""]
        return el(
            "tr",
            el("td", tick, style="line-height:0" if live else None),
            *(el("td", cell, " ", style="text-align:left") for cell in cells),
        )

    def draw(self, live: bool = True) -> Panels:
        try:
            (problem, warnings), features = self._survey(), set(self.features)
        except TableError as error:
            return {"status": str(error)}
        names = [*warnings, *(name for name in problem.X_train.columns if name not in warnings)]
        rows = [self._row(name, name in features, warnings.get(name), live) for name in names]
        head = el("tr", *(el("th", heading, " ", style="text-align:left") for heading in HEADINGS))
        table = el("table", el("thead", head), el("tbody", *rows), style="width:100%")
        status = (
            f"Predicting {self.target!r} as {self.kind} for {len(problem.y_train) + len(problem.y_test):,} "
            f"of {len(self.table):,} rows, from {len(features)} of {counted(len(names), 'column')}. "
            + problem.split.words
        )
        if live and len(names) > ROWS_IN_VIEW:
            status += " Scroll the list to see them all."
        if len(problem.y_train) > SAMPLE:
            status += f" Each column was tried alone on a sample of {SAMPLE:,} training rows."
        return {
            "cautions": el("div", *(el("p", el("b", line)) for line in problem.cautions), class_=PLAIN),
            "columns": el("div", table, style="max-height:400px;overflow:auto", class_=PLAIN),
            "status": status,
            "code": el("code", self.code, tabindex=0),
        }

    def still(self) -> Panels:
        return self.draw(live=False)


def _likely_target(table: pd.DataFrame) -> str:
    """A column with a name such as "label", or else the last that could be learned."""
    names = {name.lower(): name for name in table.columns}
    if usual := [names[name] for name in USUAL_TARGETS if name in names]:
        return usual[0]
    for name in reversed(table.columns):
        if not clues.ID_NAME.search(name) and not re.search("comment|note|remark", name, re.I):
            with suppress(TableError):
                labels(table[name].dropna(), kinds_for(table[name])[0])
                return name
    return table.columns[-1]


def _answer(how: str) -> Callable[[str | bool], str]:
    plain: dict[str | bool, str] = {False: "No", True: "Yes: in the order of the file"}
    return lambda option: plain.get(option) or f"Yes: {how} {shorten(str(option), 190)}"


def _several(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names


def _facts(column: pd.Series) -> tuple[str, str, str]:
    return kind_of(column), f"{column.isna().sum():,}", f"{column.nunique():,}"
