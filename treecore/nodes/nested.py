"""Trees written as nested dicts: numbering their nodes, wording them, and sending rows down them."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from treecore.nodes import splits
from treecore.nodes.fitted import Values
from treecore.nodes.names import Name, names_of
from treecore.nodes.notation import (
    answers_of,
    fault_in_leaf,
    fault_in_question,
    feature_of,
    is_date,
    is_yes_no,
    levels_of,
    truth_of,
)
from treecore.nodes.splits import Split
from treecore.nodes.table import column
from treecore.support.wording import is_number, label, listing, number, short_threshold

MAX_DEPTH = 150  # Python itself reads no dict nested much deeper
MAX_NODES = 200_000
LARGEST_CLASS = 9  # whole-number leaves beyond this are taken for quantities
MANY_VALUES = 30  # a numeric target with more distinct values is a quantity, not a set of classes
LONGEST_TYPED = 8  # characters in a threshold
NO_BRANCH = -1
SPELLINGS = {True: (True, "yes", "Yes"), False: (False, "no", "No")}


@dataclass
class Entry:
    """One checked node."""

    written: Any  # its dict, or a leaf's prediction
    answers: list[Any] = field(default_factory=list)  # its keys that label branches, yes first
    children: list[int] = field(default_factory=list)
    n_leaves: int = 1


class NestedSource:
    """A written tree, with its nodes numbered from the root. It has the methods of `FittedSource`.

    Parameters
    ----------
    nested : dict, or a leaf
    predicts : {"classes", "numbers"}, optional
        What the leaves hold, if that is not to be told from the leaves themselves.
    """

    criterion: Any = "gini"

    def __init__(self, nested: Any, predicts: str | None = None) -> None:
        self.entries: list[Entry] = []
        self._add(nested, ())
        self.predictions = [entry.written for entry in self.entries if not entry.children]
        numeric = all(map(is_number, self.predictions))
        if predicts not in (None, "classes", "numbers" if numeric else None):
            raise ValueError(f'predicts is "classes", or "numbers" if every leaf is one, not {predicts!r}.')
        whole = numeric and all(leaf % 1 == 0 for leaf in self.predictions)
        quantities = numeric and (not whole or max(map(abs, self.predictions)) > LARGEST_CLASS)
        self.predicts = predicts or ("numbers" if quantities else "classes")
        self._could_be_either = whole and not predicts

    @cached_property
    def names(self) -> dict[Hashable, Name]:
        return names_of(feature_of(entry.written) for entry in self.entries if entry.children)

    @cached_property
    def own_questions(self) -> list[str]:
        """The questions that its author worded."""
        return [
            each.written["question"] for each in self.entries if each.children and "question" in each.written
        ]

    def _add(self, written: Any, path: tuple[Any, ...]) -> int:
        if len(path) > MAX_DEPTH or len(self.entries) >= MAX_NODES:
            raise ValueError(
                f"A written tree can be {MAX_DEPTH} questions deep and have {MAX_NODES:,} nodes. "
                "This one is bigger. Does one of its dicts contain itself?"
            )
        fault = fault_in_question(written) if isinstance(written, Mapping) else fault_in_leaf(written)
        if fault:
            place = "After " + " → ".join(map(repr, path)) if path else "At the top of the tree"
            raise ValueError(f"{place}: {fault}")
        index, entry = len(self.entries), Entry(written)
        self.entries.append(entry)
        if isinstance(written, Mapping):
            entry.answers = answers_of(written)
            entry.children = [self._add(written[answer], (*path, answer)) for answer in entry.answers]
            entry.n_leaves = sum(self.entries[child].n_leaves for child in entry.children)
        return index

    def is_in_doubt(self, y: Any) -> bool:
        """Whole numbers can be classes or quantities. Does `y` look like the kind not chosen for them?"""
        if not self._could_be_either or y is None:
            return False
        found, leaves = set(pd.unique(np.ravel(y)).tolist()), set(self.predictions)
        if not all(map(is_number, found)):
            return False
        measured = len(found) > MANY_VALUES or any(value % 1 for value in found)
        if self.predicts == "classes":
            return measured
        return found <= leaves or (not measured and leaves <= found and 3 * len(found) <= len(y))

    def classes(self, y: Any) -> list[Hashable] | None:
        """A picture is true either way, so where `y` raises a doubt it follows `y`."""
        numbers = (self.predicts == "numbers") != self.is_in_doubt(y)
        return None if numbers else list(dict.fromkeys(self.predictions))

    def children(self, index: int) -> list[int]:
        return self.entries[index].children

    def n_leaves(self, index: int) -> int:
        return self.entries[index].n_leaves

    def prediction(self, index: int) -> Any:
        return None if self.children(index) else self.entries[index].written

    def prediction_range(self) -> tuple[float, float]:
        return min(self.predictions), max(self.predictions)

    def training(self, index: int) -> None:
        return None

    def split(self, index: int, values: Values | None = None) -> Split:
        written, answers = self.entries[index].written, self.entries[index].answers
        name = self.names[feature_of(written)]
        groups = [[label(level) for level in levels_of(answer)] for answer in answers if answer is not None]
        if "threshold" in written:
            threshold = written["threshold"]
            shown = label(pd.Timestamp(threshold)) if is_date(threshold) else _tidy(threshold, values)
            split = splits.at_most(name, threshold, shown)
        elif "feature" not in written:
            split = splits.in_own_words(name, groups)
        elif is_yes_no(answers):
            split = splits.is_true(name)
        else:
            split = splits.which(name, groups)
        if None in answers:
            split = replace(
                split,
                answers=(*split.answers, "missing" if "threshold" in written else "anything else"),
                conditions=(*split.conditions, _otherwise(name, "threshold" in written, groups)),
            )
        return replace(split, question=written["question"]) if "question" in written else split

    def values(self, index: int, table: pd.DataFrame) -> pd.Series:
        return column(table, feature_of(self.entries[index].written))

    def router(self, table: pd.DataFrame) -> Callable[[int, np.ndarray], np.ndarray]:
        """A function that gives the branch taken at a node by each of some rows, or NO_BRANCH."""
        columns: dict[Hashable, np.ndarray] = {}

        def branches(index: int, rows: np.ndarray) -> np.ndarray:
            entry = self.entries[index]
            feature = feature_of(entry.written)
            if feature not in columns:
                columns[feature] = column(table, feature).to_numpy()
            route = _by_threshold if "threshold" in entry.written else _by_answer
            taken = route(entry, columns[feature][rows])
            if None in entry.answers:
                taken[taken == NO_BRANCH] = entry.answers.index(None)
            return taken

        return branches


def _by_threshold(entry: Entry, values: np.ndarray) -> np.ndarray:
    threshold = entry.written["threshold"]
    known = ~pd.isna(values)
    taken = np.full(len(values), NO_BRANCH)
    try:
        if is_date(threshold):
            taken[known] = pd.Index(values[known]).astype(object) > pd.Timestamp(threshold)
        else:
            taken[known] = values[known] > threshold
    except (TypeError, ValueError):
        odd = next((value for value in values[known] if not is_number(value)), values[known][0])
        raise ValueError(
            f"{entry.written['feature']!r} holds values such as {label(odd)!r}, which cannot be compared "
            f"with the threshold {threshold}. For categories, leave out the threshold and give each "
            "its own branch."
        ) from None
    return taken


def _by_answer(entry: Entry, values: np.ndarray) -> np.ndarray:
    places = {level: place for place, answer in enumerate(entry.answers) for level in levels_of(answer)}
    truths = [truth_of(answer) for answer in entry.answers if answer is not None]
    if None not in truths:
        for place, truth in enumerate(truths):
            places = dict.fromkeys(SPELLINGS[bool(truth)], place) | places
    codes, levels = pd.factorize(values)  # a missing value has the code -1
    return np.array([*(places.get(level, NO_BRANCH) for level in levels), NO_BRANCH])[codes]


def _tidy(threshold: float, values: Values | None) -> str:
    """The threshold as written. A long one that arithmetic made is shortened as far as the rows allow."""
    shown = number(threshold, 12)
    if abs(float(shown) - threshold) > 2 * math.ulp(threshold):
        shown = number(threshold)
    if len(shown) > LONGEST_TYPED and values and (seen := values()).dtype.kind in "iuf":
        left, right = seen[seen <= threshold], seen[seen > threshold]
        if len(left) and len(right):
            return short_threshold(threshold, left.max(), right.min())
    return shown


def _otherwise(name: Name, has_threshold: bool, groups: list[list[str]]) -> splits.Condition:
    """The condition of the branch whose key is None."""
    if has_threshold:
        return splits.Condition(name, present=False, missing=True)
    named = listing([level for group in groups for level in group])
    return splits.Condition(name, phrase=f"{name.whole} is anything but {named}", missing=True)
