"""What a check says of an answer, and the mistakes that it can name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

Status = Literal["right", "wrong", "unattempted"]
UNSET: Any = object()

# Mistakes that any exercise can diagnose, each with what it means to a teacher.
GENERAL = {
    "other": "The answer is wrong, for no known cause.",
    "error": "Python could not run it.",
    "endless-recursion": "The function calls itself without end.",
    "too-slow": "It ran until it was stopped.",
    "prints": "The function prints its result, and returns nothing.",
    "no-return": "The function returns nothing.",
    "changes-input": "The function changes the data that it is given.",
    "not-a-function": "The function's name holds something else.",
    "wrong-arguments": "The function takes other inputs than the exercise gave.",
    "wrong-kind": "The answer is the wrong kind of thing, such as a list for a number.",
    "in-quotes": "The number is given as text.",
    "rounded": "The number is right, but rounded.",
    "earlier-exercise": "It builds on an exercise that is not solved.",
    "misnamed": "The answer's name has the wrong capitals.",
    "borrowed": "A library's function does the work.",
    "reads-global": "The function reads the notebook's data, and not what it is given.",
    "unused-input": "The function ignores one of its inputs.",
    "return-in-loop": "A `return` ends a loop in its first round.",
    "only-lists": "The function works on lists, but not on columns or arrays.",
    "row-labels": "The function mixes up the rows' labels and their positions.",
}
# Those that `check_model` diagnoses. An exercise may declare one too, to add advice of its own.
OF_MODELS = {
    "wrong-class": "It is another kind of model than was asked for.",
    "wrong-setting": "A hyperparameter is not as was asked.",
    "missing-step": "The pipeline lacks a step.",
    "not-fitted": "The model was never fitted.",
    "wrong-columns": "The model learned from the wrong columns.",
    "wrong-rows": "The model learned from other rows than the training set's.",
    "wrong-labels": "The model learned from the wrong labels.",
}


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
