"""An exercise, which judges whatever answer a notebook holds for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from treecore.course import reading
from treecore.course.attempt import Attempt
from treecore.course.calls import SECONDS, Namespace
from treecore.course.values import has_blank
from treecore.course.verdict import GENERAL, OF_MODELS, Mistake, Verdict


@dataclass(frozen=True)
class Exercise:
    id: str
    variable: str
    test: Callable[[Attempt], str | None]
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
                f"`{self.variable}` is not finished. Replace each `...` in its cell with your answer, "
                "and run that cell until it shows no error.",
            )
        verdict = Attempt(self, answer, namespace).verdict()
        if verdict.status == "right":
            return verdict
        return self._unfinished(answer, verdict) or self._waiting(namespace, solved) or verdict

    def _unfinished(self, answer: Any, verdict: Verdict) -> Verdict | None:
        blanks = reading.blank_lines(answer)
        left_over = all(blanks.values()) and verdict.mistake in ("prints", *self.advice)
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
    def advice(self) -> dict[str, str]:
        """What to tell a learner about each of its own mistakes, by name."""
        return {mistake.name: mistake.advice for mistake in self.mistakes}

    @property
    def meanings(self) -> dict[str, str]:
        """What to tell a teacher about every mistake that it can name."""
        return GENERAL | OF_MODELS | self.advice
