"""One run of a check on one answer. What can go wrong in any exercise is diagnosed here."""

import inspect
import warnings
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from treecore.course import reading, slips
from treecore.course.calls import (
    FAILURES,
    Call,
    Namespace,
    Printed,
    call,
    learners_line,
    python_says,
    stopped,
)
from treecore.course.time_limit import TooSlow, within
from treecore.course.values import show
from treecore.course.verdict import UNSET, Verdict, Wrong

if TYPE_CHECKING:
    from treecore.course.exercise import Exercise


@dataclass
class Attempt:
    """One run of an exercise's test on one answer. Calling it calls the learner's function."""

    exercise: "Exercise"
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
        praise = within(6 * self.exercise.seconds, lambda: self.exercise.test(self))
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
        if wrong.mistake not in self.exercise.meanings:
            raise LookupError(f"{self.exercise.id} does not declare a mistake named {wrong.mistake!r}")
        message = f"{wrong.seen} {self.exercise.advice.get(wrong.mistake, '')}".strip()
        got, expected = ("" if value is UNSET else show(value) for value in (wrong.got, wrong.expected))
        return Verdict("wrong", message, wrong.mistake, wrong.given, got, expected)

    def _add_what_the_code_shows(self, wrong: Wrong) -> None:
        line, unused = reading.return_in_loop(self.answer), reading.unused_inputs(self.answer)
        errors = [made.got for made in self.calls if made.failed and python_says(made.got) in wrong.seen]
        facts = {
            "error": errors and " ".join(slips.advice(errors[0])),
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
