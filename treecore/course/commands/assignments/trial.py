"""Runs in a kernel, round the teacher's solution: does it pass, and what do the visible cases give?"""

import json
import shutil
from pathlib import Path
from typing import Any

from treecore.course import catalogue, visible
from treecore.course.calls import Namespace
from treecore.course.commands.key import Key
from treecore.course.lesson import find
from treecore.course.values import same


def begin(folder: str) -> None:
    catalogue.outside.append(Path(folder))
    for file in Key("", Path(folder)).given.values():
        shutil.copy(file, ".")


def finish(number: str, variables: Namespace) -> None:
    """Print the description that the learner's notebook will hold."""
    lesson, results = find(number), {}
    for id, exercise in lesson.current.items():
        if (verdict := exercise.judge(variables)).status != "right":
            raise ValueError(f"Your solution to {id} does not pass its check. {verdict.message}")
        if exercise.variable in map(str.strip, exercise.visible):
            raise ValueError(
                f"The visible case {exercise.variable!r} of {id} would show learners the answer."
            )
        results[id] = {case: _plain(case, eval(case, variables)) for case in exercise.visible}
    print(visible.describe(lesson, results))


def _plain(case: str, value: Any) -> Any:
    """As it will come back from JSON, which must still equal it."""
    try:
        plain = json.loads(json.dumps(value, default=lambda array: array.tolist()))
    except (AttributeError, TypeError):
        plain = ...
    if plain is ... or not same(value, plain):
        raise ValueError(
            f"The visible case {case!r} must give a number, text, True or False, or a list of them."
        )
    return plain
