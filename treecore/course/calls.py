"""Calling a learner's function: on copies of the inputs, with its printing caught and a time limit."""

import copy
import io
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from treecore.course.time_limit import TooSlow, within
from treecore.course.values import show, unchanged

Namespace = dict[str, Any]  # a notebook's variables
SECONDS = 5.0
LONGEST_CALL = 200  # Letters. Longer inputs would bury the message that follows them.
FAILURES = (Exception, SystemExit, TooSlow)


class Printed(io.TextIOBase):
    """Stands in for the screen. It keeps no text, so printing in an endless loop fills no memory."""

    anything = False

    def write(self, text: str) -> int:
        self.anything = True
        return len(text)


@dataclass
class Call:
    """What happened when a function was called. `got` is the result, or the exception if it `failed`."""

    arguments: tuple[Any, ...]
    keywords: dict[str, Any] = field(default_factory=dict)
    got: Any = None
    failed: bool = False
    printed: bool = False
    changed_input: bool = False
    lazy: bool = False  # whether it gave a generator or the like, of which `got` holds the items

    def code(self, name: str) -> str:
        """The call as it would be typed, unless that is too long to show."""
        keywords = [f"{key}={show(value)}" for key, value in self.keywords.items()]
        inputs = ", ".join([*map(show, self.arguments), *keywords])
        return f"{name}({inputs})" if len(inputs) <= LONGEST_CALL else ""

    def written(self, name: str) -> str:
        """As the subject of a sentence."""
        return f"`{code}`" if (code := self.code(name)) else f"Your `{name}`"


def call(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    keywords: dict[str, Any] | None = None,
    seconds: float = SECONDS,
) -> Call:
    made = Call(arguments, keywords or {})
    copies = copy.deepcopy((made.arguments, made.keywords))
    screen = Printed()

    def work() -> None:
        made.got = function(*copies[0], **copies[1])
        if isinstance(made.got, Iterator):
            made.got, made.lazy = list(made.got), True

    try:
        with redirect_stdout(screen), warnings.catch_warnings(action="ignore"):  # type: ignore[type-var]
            within(seconds, work)
    except FAILURES as error:
        made.got, made.failed = error, True
    made.printed = screen.anything
    made.changed_input = not unchanged((made.arguments, made.keywords), copies)
    return made


def learners_frames(error: BaseException, namespace: Namespace) -> traceback.StackSummary:
    """The steps of a traceback that lie in the learner's own code."""
    steps = traceback.walk_tb(error.__traceback__)
    return traceback.StackSummary.extract(step for step in steps if step[0].f_globals is namespace)


def learners_line(error: BaseException, namespace: Namespace) -> str:
    """Where in the learner's own code `error` arose, or "" if it never passed through any.

    The number is of a line in the function that was called. If the error lay in another, that is named.
    """
    if not (frames := learners_frames(error, namespace)):
        return ""
    # A comprehension or a lambda has a name such as "<listcomp>", and belongs to the function around it.
    others = [frame for frame in frames if frame.name != frames[0].name and frame.name.isidentifier()]
    own = frames[frames.index(others[0]) - 1] if others else frames[-1]
    where = f"line {own.lineno}, `{own.line}`" if own.line else f"line {own.lineno}"
    if others:
        where += f", inside `{others[-1].name}`" + (f", at `{frames[-1].line}`" if frames[-1].line else "")
    return where


def python_says(error: BaseException) -> str:
    first_line, *rest = str(error).strip().splitlines() or [""]
    if rest and first_line.endswith("fits failed."):  # scikit-learn puts the cause at the very end.
        return f"Python says: `{rest[-1][:300]}`"
    first_line = first_line[:200].removesuffix(".")  # The sentence around it has its own.
    return f"Python says: `{type(error).__name__}{': ' + first_line if first_line else ''}`"


def stopped(error: BaseException, namespace: Namespace) -> str:
    """The rest of a sentence about the code that raised `error`."""
    line = learners_line(error, namespace)
    return f"stopped{' at ' + line if line else ''}. {python_says(error)}"
