"""An exercise, and the verdict on an answer to it. What can go wrong in any exercise is handled here."""

import inspect
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from treecore.course import reading
from treecore.course.calls import (
    FAILURES,
    SECONDS,
    Call,
    Printed,
    TooSlow,
    call,
    learners_line,
    python_says,
    stopped,
    time_limit,
)
from treecore.course.values import has_blank, show

Status = Literal["right", "wrong", "unattempted"]
Namespace = dict[str, Any]
UNSET: Any = object()

# Mistakes that any exercise can diagnose. "other" is a wrong answer with no known cause.
GENERAL = (
    "other", "error", "endless-recursion", "too-slow", "prints", "no-return", "changes-input",
    "not-a-function", "wrong-arguments", "wrong-kind", "in-quotes", "rounded", "earlier-exercise",
    "misnamed", "borrowed", "reads-global", "unused-input", "return-in-loop", "only-lists", "row-labels",
)  # fmt: skip
# Those that `check_model` diagnoses. An exercise may declare one too, to add advice of its own.
OF_MODELS = (
    "wrong-class", "wrong-setting", "missing-step", "not-fitted", "wrong-columns", "wrong-rows",
    "wrong-labels",
)  # fmt: skip


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong: a name that never changes, advice, and how to recognise it.

    `like` is the wrong value, or the wrong function. `when(got, *arguments)` is any other test.
    """

    name: str
    advice: str
    like: Any = UNSET
    when: Callable[..., Any] | None = None


class Wrong(Exception):
    """Raised by a check: what it saw, and the name of the mistake if it knows it.

    `given` is the input, in words. `got` is the learner's result and `expected` the right one, as values.
    Leave `expected` out where it would give the answer away.
    """

    def __init__(
        self,
        seen: str = "",
        mistake: str = "other",
        *,
        given: str = "",
        got: Any = UNSET,
        expected: Any = UNSET,
    ) -> None:
        super().__init__(seen)
        self.seen, self.mistake = seen, mistake
        self.given, self.got, self.expected = given, got, expected


@dataclass(frozen=True)
class Verdict:
    """What a check says. The last three fields are plain text to show side by side, and any may be empty."""

    status: Status
    message: str
    mistake: str = ""
    given: str = ""  # the input on which the answer went wrong
    got: str = ""  # the learner's result
    expected: str = ""  # the right result, unless that would give the answer away


@dataclass(frozen=True)
class Exercise:
    id: str
    variable: str
    test: Callable[["Attempt"], str | None]
    hints: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    builds_on: Sequence["Exercise"] = ()
    praise: str = ""
    seconds: float = SECONDS
    optional: bool = False  # a warm-up or a challenge, which is counted apart
    retired: str = ""  # if only older copies hold this exercise, the code of its solution
    without: Sequence[str] = ()  # the library functions that would do the whole exercise
    visible: Sequence[str] = ()  # in an assignment, the expressions that a learner's notebook tries

    def judge(self, namespace: Namespace, solved: Callable[[str], bool] | None = None) -> Verdict:
        """The verdict on the answer in `namespace`. `solved(id)` saves judging earlier exercises again."""
        verdict = self._judge(namespace, solved)
        return (verdict.status == "unattempted" and self._misnamed(namespace)) or verdict

    def _misnamed(self, namespace: Namespace) -> Verdict | None:
        for name, value in namespace.items():
            if name != self.variable and name.lower() == self.variable.lower():
                the_lessons = name.isupper() or (callable(value) and reading.is_from_a_library(value))
                if not (the_lessons or has_blank(value) or reading.blank_lines(value)):
                    advice = f"You have `{name}`, and the check looks for `{self.variable}`. Capitals matter."
                    return Verdict("wrong", advice, "misnamed")
        return None

    def _judge(self, namespace: Namespace, solved: Callable[[str], bool] | None) -> Verdict:
        if self.variable not in namespace:
            return Verdict("unattempted", f"There is no `{self.variable}` yet. Run the cell that makes it.")
        answer = namespace[self.variable]
        if has_blank(answer):
            return Verdict(
                "unattempted",
                f"Replace each `...` in `{self.variable}` with your answer, and run that cell "
                "until it shows no error.",
            )
        verdict = Attempt(self, answer, namespace).verdict()
        if verdict.status == "right":
            return verdict
        return self._unfinished(answer, verdict) or self._waiting(namespace, solved) or verdict

    def _unfinished(self, answer: Any, verdict: Verdict) -> Verdict | None:
        blanks = reading.blank_lines(answer)
        left_over = all(blanks.values()) and verdict.mistake in ("prints", *self.mistake_names)
        if not blanks or left_over:
            return None
        return Verdict(
            "unattempted",
            f"`{self.variable}` still has `...` on line {min(blanks)}. "
            "Put your own code in its place, and run that cell.",
        )

    def _waiting(self, namespace: Namespace, solved: Callable[[str], bool] | None) -> Verdict | None:
        for earlier in self.builds_on:
            if not (solved(earlier.id) if solved else earlier.judge(namespace).status == "right"):
                advice = f'This builds on `{earlier.variable}`. Get `check("{earlier.id}")` to pass first.'
                return Verdict("wrong", advice, "earlier-exercise")
        return None

    @property
    def mistake_names(self) -> list[str]:
        return [mistake.name for mistake in self.mistakes]


@dataclass
class Attempt:
    """One run of an exercise's test on one answer. Calling it calls the learner's function."""

    exercise: Exercise
    answer: Any
    namespace: Namespace
    calls: list[Call] = field(default_factory=list)

    def verdict(self) -> Verdict:
        try:
            with redirect_stdout(Printed()), warnings.catch_warnings(action="ignore"):  # type: ignore[type-var]
                praise = self._test()
        except Wrong as wrong:
            return self._explained(wrong)
        except FAILURES as error:
            return self._explained(self._unusable(error))
        return Verdict("right", praise or self.exercise.praise)

    def _test(self) -> str | None:
        # Each call has a limit of its own. This longer one is for the methods of a learner's object.
        with time_limit(6 * self.exercise.seconds):
            praise = self.exercise.test(self)
        if habit := self._reads_global():  # It may pass here, and then go wrong on any other table.
            raise Wrong(habit, "reads-global")
        return praise

    def run(self, *arguments: Any, **keywords: Any) -> Call:
        """Call the learner's function, and say what happened."""
        name = self.exercise.variable
        if not callable(self.answer):
            raise Wrong(
                f"`{name}` should be a function, and is not one now. Run the cell with `def {name}` again, "
                "and give that name to nothing else.",
                "not-a-function",
            )
        if not self.calls:
            self._insist_on_own_work()
        self.calls.append(call(self.answer, arguments, keywords, self.exercise.seconds))
        return self.calls[-1]

    def _insist_on_own_work(self) -> None:
        name, why = self.exercise.variable, "Write the steps yourself, to see how it works."
        if reading.is_from_a_library(self.answer):
            raise Wrong(f"`{name}` is a library's function now, and not yours. {why}", "borrowed")
        if other := reading.borrowed(self.answer, self.exercise.without):
            raise Wrong(f"Your `{name}` leaves the work to a library's `{other}`. {why}", "borrowed")

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        made = self.run(*arguments, **keywords)
        self.insist_on_good_conduct(made)
        return made.got

    def insist_on_good_conduct(self, made: Call) -> None:
        written = made.written(self.exercise.variable)
        if made.failed:
            raise self._failure(made.got, written) if self.fits(made) else self._misfit(made)
        if made.changed_input:
            raise Wrong(
                f"{written} changed the data that it was given. Whoever called it still needs that data, "
                "so build something new, or work on a copy.",
                "changes-input",
            )
        if made.lazy:
            raise Wrong(
                f"{written} gave a generator, which can be read only once. Put `list(...)` round it.",
                "wrong-kind",
            )

    def fits(self, made: Call) -> bool:
        try:
            inspect.signature(self.answer).bind(*made.arguments, **made.keywords)
        except (TypeError, ValueError):
            return False
        return True

    def _misfit(self, made: Call) -> Wrong:
        return Wrong(
            f"The check calls {made.written(self.exercise.variable)}, and your function does not take those "
            "inputs. Keep the `def` line as the exercise gave it.",
            "wrong-arguments",
        )

    def _failure(self, error: BaseException, subject: str) -> Wrong:
        if isinstance(error, RecursionError):
            return Wrong(
                f"{subject} went on calling itself without end. Is there a case that returns without "
                "another call, and does every call get closer to it?",
                "endless-recursion",
            )
        if isinstance(error, TooSlow):
            return Wrong(
                f"{subject} was still running after {self.exercise.seconds:g} seconds, so it was stopped. "
                "Is there a loop that never ends?",
                "too-slow",
            )
        return Wrong(f"{subject} {stopped(error, self.namespace)}", "error")

    def _unusable(self, error: BaseException) -> Wrong:
        name = self.exercise.variable
        if isinstance(error, TooSlow) or learners_line(error, self.namespace):
            return self._failure(error, f"`{name}`")
        what = f"what `{name}` returned" if self.calls else f"`{name}`"
        return Wrong(
            f"The check could not use {what}. Is it the kind of thing that the exercise asks for? "
            + python_says(error),
            "wrong-kind",
        )

    def _explained(self, wrong: Wrong) -> Verdict:
        silent = self.calls and all(made.got is None for made in self.calls)
        unwritten = silent and (reading.blank_lines(self.answer) or not reading.always_returns(self.answer))
        if unwritten and wrong.mistake != "changes-input":
            cause = self.nothing_returned(self.calls[0])
            wrong.seen, wrong.mistake = cause.seen, cause.mistake
        elif self.calls and wrong.mistake in ("other", "error"):
            self._add_what_the_code_shows(wrong)
        advice = {mistake.name: mistake.advice for mistake in self.exercise.mistakes}
        if wrong.mistake not in (*advice, *GENERAL, *OF_MODELS):
            raise LookupError(f"{self.exercise.id} does not declare a mistake named {wrong.mistake!r}")
        message = f"{wrong.seen} {advice.get(wrong.mistake, '')}".strip()
        got, expected = ("" if value is UNSET else show(value) for value in (wrong.got, wrong.expected))
        return Verdict("wrong", message, wrong.mistake, wrong.given, got, expected)

    def _add_what_the_code_shows(self, wrong: Wrong) -> None:
        line, unused = reading.return_in_loop(self.answer), reading.unused_inputs(self.answer)
        facts = {
            "reads-global": self._reads_global(),
            "return-in-loop": line
            and f"The `return` on line {line} is inside a loop, and ends it in its first round.",
            "unused-input": unused and f"Your function never uses its input `{unused[0]}`.",
        }
        for mistake, fact in facts.items():
            if fact:
                wrong.seen = f"{wrong.seen.removesuffix('.')}. {fact}"
                wrong.mistake = mistake if wrong.mistake == "other" else wrong.mistake
                return

    def _reads_global(self) -> str:
        """What to say if the function is given a table, column or model, and reads one of the notebook's."""
        given = {_kind(value) for made in self.calls for value in (*made.arguments, *made.keywords.values())}
        for name, value in reading.outside_variables(self.answer).items():
            if (kind := _kind(value)) and kind in given:
                return (
                    f"Your function reads the notebook's `{name}`. Use the {kind} that it is given, "
                    "so that it works on any other."
                )
        return ""

    def nothing_returned(self, made: Call) -> Wrong:
        written = made.written(self.exercise.variable)
        if reading.always_returns(self.answer):
            return Wrong(
                f"{written} gave `None`. It does reach a `return`, so look at the value after that word."
            )
        if made.printed:
            return Wrong(
                f"{written} printed something, but returned nothing. `print` only shows a value: "
                "`return` hands it to the code that asked.",
                "prints",
            )
        return Wrong(f"{written} returned nothing. Does every way through it end in `return`?", "no-return")


def _kind(value: Any) -> str:
    if isinstance(value, pd.DataFrame | pd.Series):
        return "table" if value.ndim == 2 else "column"
    return "model" if hasattr(type(value), "fit") else ""
