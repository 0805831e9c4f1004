"""Whether a notebook's answers are those of the public solution."""

import ast
from contextlib import suppress
from functools import cache

from treecore.course import catalogue, files, source, stamp
from treecore.course.commands.marking.submission import Submission

FREE_NODES = 25  # An answer that adds less than this to its starter could hardly be written another way.


def _statements(cells: list[str]) -> list[ast.stmt]:
    found = []
    for cell in cells:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            found += ast.parse(cell).body
    return found


def likeness(submission: Submission) -> str:
    """A remark for the teacher, if this looks like the public solution. It changes no mark."""
    if not submission.lesson or catalogue.is_assignment(submission.lesson.number):
        return ""
    solved_stamp, answers = _public(submission.lesson.number)
    if submission.stamp and submission.stamp == solved_stamp:
        return "This is a copy of the public solution."
    theirs = {_shape(statement) for statement in _statements(submission.cells)}
    same = [shapes <= theirs for id, shapes in answers.items() if id in submission.exercises]
    if sum(same) >= 2 and sum(same) > len(same) / 2:
        return f"{sum(same)} of its {len(same)} longer answers match the public solution, names aside."
    return ""


@cache
def _public(number: str) -> tuple[str | None, dict[str, set[str]]]:
    """The solved notebook's stamp, and the statements of each of the longer solutions."""
    lesson, answers = source.find(number), {}
    for cell in lesson.cells:
        if cell.kind == "starter":
            solution = _statements([lesson.solution(cell.exercise)])
            if _size(solution) - _size(_statements([cell.text])) >= FREE_NODES:
                answers[cell.exercise] = {_shape(each) for each in solution if not isinstance(each, ast.Expr)}
    return stamp.version(files.NOTEBOOKS / "solutions" / lesson.solution_path.name), answers


def _size(body: list[ast.stmt]) -> int:
    return sum(1 for statement in body for _ in ast.walk(statement))


def _shape(statement: ast.stmt) -> str:
    """The statement without its variables' names, comments and layout."""
    details: dict[type, str] = {ast.Attribute: "attr", ast.Constant: "value"}
    nodes = ast.walk(statement)
    return repr([(type(node), getattr(node, details.get(type(node), ""), None)) for node in nodes])
