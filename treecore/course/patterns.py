"""The usual tests: of a value, of a function against a reference, and of a fitted model."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from operator import is_not
from typing import Any

import numpy as np

from treecore.course.attempt import Attempt
from treecore.course.calls import Call, call, python_says, stopped
from treecore.course.slips import given_labels_first
from treecore.course.time_limit import TooSlow
from treecore.course.untidy import FORMS, relabelled
from treecore.course.values import first_difference, is_nan, show
from treecore.course.verdict import UNSET, Mistake, Wrong

OUR_SECONDS = 60
Same = Callable[[Any, Any], Any]
ADVICE = {
    "columns": "That was a column of a table, which is what the lesson will give it, and it works only on "
    "lists. `list(...)` turns a column into one.",
    "arrays": "That was a NumPy array, which is what the lesson will give it, and it works only on lists. "
    "`list(...)` turns an array into one.",
    "row labels": "It works until the rows' labels change, as they do in a split. `.iloc` picks rows by "
    "position, while `.loc` and `column[0]` go by label.",
}


def _now(value: Any) -> Any:
    """Anything that needs data is declared as a function, so that importing a lesson loads none."""
    return value() if callable(value) else value


def _holds(test: Callable[..., Any] | None, *arguments: Any) -> bool:
    """A test that cannot cope with a strange answer has not recognised it."""
    with suppress(Exception):
        return test is not None and bool(test(*arguments))
    return False


def _is_rounded(got: Any, expected: Any) -> bool:
    numbers = isinstance(got, float) and isinstance(expected, Real)
    return numbers and got != 0 and any(got == round(expected, places) for places in range(2, 7))


def _is_truth(value: Any) -> bool:
    return isinstance(value, bool | np.bool_)


def _is_quoted(got: Any, expected: Any) -> bool:
    return isinstance(got, str) and isinstance(expected, Real) and _holds(lambda: float(got) is not None)


@dataclass(frozen=True)
class ValueTest:
    expected: Any
    same: Same

    def __call__(self, attempt: Attempt) -> None:
        got, expected = attempt.answer, _now(self.expected)
        if _is_truth(got) and isinstance(expected, Real) and not _is_truth(expected):
            seen = f"Your `{attempt.exercise.variable}` is `{got}`."
            raise Wrong(f"{seen} The answer is a number, and not True or False.", "wrong-kind", got=got)
        if not _holds(self.same, got, expected):
            raise Wrong(*self._diagnosis(attempt, got, expected), got=got)

    def _diagnosis(self, attempt: Attempt, got: Any, expected: Any) -> tuple[str, str]:
        seen = f"Your `{attempt.exercise.variable}` is `{show(got)}`."
        for mistake in attempt.exercise.mistakes:
            alike = mistake.like is not UNSET and _holds(self.same, got, _now(mistake.like))
            if alike or _holds(mistake.when, got):
                return seen, mistake.name
        if _is_quoted(got, expected):
            return f"{seen} Quotes make it text. Leave them off, so that it is a number.", "in-quotes"
        if _is_rounded(got, expected):
            return f"{seen} That is close. Give it without rounding.", "rounded"
        if isinstance(expected, Real) and not isinstance(expected, bool) and not isinstance(got, Real):
            return f"{seen} The answer is a single number.", "wrong-kind"
        return f"{seen} That is not the answer.", "other"


@dataclass(frozen=True)
class FunctionTest:
    reference: Callable[..., Any]
    inputs: Sequence[Any] | Callable[[], Sequence[Any]]
    same: Same
    describe: Callable[..., str] | None
    also: Sequence[str] = ()  # the other forms in which the lesson passes a list

    @cached_property
    def _cases(self) -> list[Call]:
        """Each input, with the right result."""
        inputs = [given if isinstance(given, tuple) else (given,) for given in _now(self.inputs)]
        cases = [call(self.reference, arguments, seconds=OUR_SECONDS) for arguments in inputs]
        for case in cases:
            if case.failed:
                raise case.got
        return cases

    @cached_property
    def _untidy_cases(self) -> list[tuple[Call, str, str]]:
        """The same inputs in other forms, each with the mistake that it shows, and advice."""
        cases = [
            (Call(FORMS[form](case.arguments), got=case.got), "only-lists", ADVICE[form])
            for form in self.also
            for case in self._cases
        ]
        first = self._cases[0].arguments
        if any(map(is_not, first, changed := relabelled(*first))):
            case = call(self.reference, changed, seconds=OUR_SECONDS)
            cases += [] if case.failed else [(case, "row-labels", ADVICE["row labels"])]
        return cases

    def __call__(self, attempt: Attempt) -> None:
        first_wrong = None
        for case in self._cases:
            made = attempt.run(*case.arguments)
            if not first_wrong and not self._agree(made, case):
                first_wrong = made, case.got
            if isinstance(made.got, TooSlow | RecursionError):
                break
        if first_wrong:
            with self._side_by_side(attempt, *first_wrong):
                raise self._diagnosis(attempt, *first_wrong)
        for made in attempt.calls:
            attempt.insist_on_good_conduct(made)
        for case, mistake, advice in self._untidy_cases:
            if not self._agree(made := attempt.run(*case.arguments), case):
                with self._side_by_side(attempt, made, case.got):
                    raise Wrong(f"{self._seen(attempt, made)}. {advice}", mistake)

    @contextmanager
    def _side_by_side(self, attempt: Attempt, made: Call, expected: Any) -> Iterator[None]:
        try:
            yield
        except Wrong as wrong:
            given = self.describe(*made.arguments) if self.describe else made.code(attempt.exercise.variable)
            wrong.given, wrong.got, wrong.expected = given.replace("`", ""), made.got, expected
            raise

    def _agree(self, one: Call, other: Call) -> bool:
        if one.failed or other.failed:  # Many different slips raise a `TypeError`, so its words must match.
            return one.failed and other.failed and python_says(one.got) == python_says(other.got)
        return _holds(self.same, one.got, other.got)

    def _diagnosis(self, attempt: Attempt, made: Call, expected: Any) -> Wrong:
        certain = made.failed and (isinstance(made.got, TooSlow) or given_labels_first(made.got))
        if certain or not attempt.fits(made):  # A known cause outranks a lesson's guess at one.
            attempt.insist_on_good_conduct(made)
        seen = self._seen(attempt, made)
        for mistake in attempt.exercise.mistakes:
            if self._is_like(mistake, made, attempt.calls) or _holds(mistake.when, made.got, *made.arguments):
                return Wrong(f"{seen}.", mistake.name)
        attempt.insist_on_good_conduct(made)
        if made.got is None:
            return attempt.nothing_returned(made)
        if _is_quoted(made.got, expected):
            return Wrong(f"{seen}, which is text. Return the number itself.", "in-quotes")
        if _is_rounded(made.got, expected):
            return Wrong(f"{seen}, which is close. Return it without rounding.", "rounded")
        if show(made.got) == show(expected):
            return Wrong(f"{seen}. {first_difference(made.got, expected)}")
        return Wrong(f"{seen}, but the right result is `{show(expected)}`.")

    def _is_like(self, mistake: Mistake, wrong: Call, calls: list[Call]) -> bool:
        """Whether a known wrong function does the same here, and wherever else the learner got a result."""
        if mistake.like is UNSET:
            return False
        telling = [wrong, *(made for made in calls if not made.failed and not is_nan(made.got))]
        versions = mistake.like if isinstance(mistake.like, list | tuple) else [mistake.like]
        return any(
            all(self._agree(made, call(version, made.arguments)) for made in telling) for version in versions
        )

    def _seen(self, attempt: Attempt, made: Call) -> str:
        outcome = stopped(made.got, attempt.namespace) if made.failed else f"gave `{show(made.got)}`"
        if self.describe:
            return f"For {self.describe(*made.arguments)}, your function {outcome}"
        return f"{made.written(attempt.exercise.variable)} {outcome}"


@dataclass(frozen=True)
class ModelTest:
    expected: Callable[[], Any]
    data: Callable[[], Sequence[Any]]
    free: Sequence[str]

    @cached_property
    def _data(self) -> Sequence[Any]:
        return self.data()

    def __call__(self, attempt: Attempt) -> None:
        from treecore.course.models import check_model  # scikit-learn is slow to load.

        for mistake in attempt.exercise.mistakes:
            if _holds(mistake.when, attempt.answer):
                raise Wrong("", mistake.name)
        check_model(attempt.answer, self.expected(), self._data, self.free)
