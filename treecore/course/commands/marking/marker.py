"""Runs one submission's code, a statement at a time, and judges its answers.

An answer counts as it stands at its last check or, if no check found an attempt, at the end.
"""

import ast
import importlib
import linecache
from collections.abc import Callable
from dataclasses import astuple, dataclass, field
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from treecore.course.calls import learners_line, python_says
from treecore.course.commands.marking.submission import defines
from treecore.course.exercise import Exercise
from treecore.course.memory import learners_name
from treecore.course.reading import blank_lines
from treecore.course.values import has_blank
from treecore.course.verdict import Verdict

FATAL = {
    "too-slow": "ran for too long, and was stopped. Is there a loop that never ends?",
    "too-much-memory": "used too much memory, and was stopped. Does something grow without end?",
    "crash": "made Python itself stop.",
}
ABSENT = object()


@dataclass
class Answer:
    exercise: Exercise
    latest: Any = ABSENT  # the last value that was an attempt
    judged: Any = ABSENT  # the value that the verdict is about
    verdict: Verdict | None = None
    failure: Verdict | None = None  # why code that was to make the answer did not

    @property
    def right(self) -> bool:
        return self.verdict is not None and self.verdict.status == "right"

    @property
    def fatal(self) -> bool:
        """Whether it is a function that must not be called again."""
        stopped = self.verdict is not None and self.verdict.mistake in FATAL
        return stopped and callable(self.judged) and self.judged is self.latest


@dataclass
class Marker:
    answers: dict[str, Answer]
    cells: list[str]
    left_out: dict[str, str]
    shell: InteractiveShell
    tell: Callable[..., None]
    step: str = ""
    named: bool = False
    waiting: dict[int, set[str]] = field(default_factory=dict)  # the names that each cell lacked
    unmade: set[str] = field(default_factory=set)  # names whose statements failed

    def mark(self) -> None:
        last_check = max((number for number, code in enumerate(self.cells) if "check(" in code), default=0)
        for number in range(len(self.cells)):
            self.run_cell(number)
            if number >= last_check and self.named and self.solved(*self.answers):
                return
        # A cell that has been moved may need one below it, so go round again while that helps.
        for _ in self.cells:
            for number in [n for n, names in self.waiting.items() if names & self.shell.user_ns.keys()]:
                self.run_cell(number)
        for answer in self.answers.values():
            # What a checked function calls may have been defined since.
            same_function = callable(answer.judged) and answer.judged is answer.latest
            if answer.verdict is None or (same_function and not answer.right and not answer.fatal):
                self.judge(answer)

    def solved(self, *ids: str) -> bool:
        return all(id in self.answers and self.answers[id].right for id in ids)

    def check(self, id: str) -> None:
        """Stands in for the notebook's `check`."""
        if isinstance(id, str) and id in self.answers:
            self._keep_attempts()
            if not self.answers[id].fatal:
                self.judge(self.answers[id])

    def judge(self, answer: Answer) -> None:
        exercise, around = answer.exercise, self.step
        if fate := self._begin(f"judge {exercise.id} after {around}"):
            verdict = Verdict("wrong", f"`{exercise.variable}` {FATAL[fate]}", fate)
        else:
            verdict = exercise.judge(self.shell.user_ns, self.solved)
        self._begin(around)
        if verdict.status != "unattempted":
            answer.verdict, answer.judged = verdict, self.shell.user_ns.get(exercise.variable, ABSENT)
        self.tell("verdict", exercise.id, *astuple(answer.verdict or answer.failure or verdict))

    def run_cell(self, number: int) -> None:
        file, code = f"<cell {number}>", self.cells[number]
        self.waiting.pop(number, None)
        if fate := self._begin(f"read {number}"):
            return self._problem(f"{_cell(code)} {FATAL[fate]}", fate, code)
        try:
            code = self.shell.transform_cell(code)
            tree = ast.parse(code)
        except Exception as error:
            line = (getattr(error, "text", None) or "").strip()
            where = f"The line {_quoted(line)}" if line else _cell(code)
            return self._problem(f"{where} is not valid Python. {python_says(error)}", "error", code)
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        importlib.invalidate_caches()  # The last cell may have written a module.
        unfinished = any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(tree))
        for place, statement in enumerate(tree.body):
            text = ast.get_source_segment(code, statement) or ""
            message, mistake = self._run_statement(statement, text, number, f"run {number}.{place}")
            if mistake:
                self.unmade |= _names_made(statement)
            self._problem(message, mistake, "" if unfinished else text)
        self._keep_attempts()
        if name := learners_name(self.shell.user_ns):
            self.named = True
            self.tell("name", name)

    def _run_statement(self, statement: ast.stmt, text: str, number: int, step: str) -> tuple[str, str]:
        """What went wrong, and its name as a mistake; or two empty strings."""
        where = f"The line {_quoted(text)}"
        if fate := self._begin(step):
            return f"{where} {FATAL[fate]}", fate
        for answer in self.answers.values():
            if answer.fatal and _calls(statement, answer.exercise.variable):
                return f"{where} was left out, as it calls `{answer.exercise.variable}`.", "earlier-exercise"
        try:
            exec(compile(ast.Module([statement], []), f"<cell {number}>", "exec"), self.shell.user_ns)
        except BaseException as error:
            if isinstance(error, NameError) and error.name:
                self.waiting.setdefault(number, set()).add(error.name)
            return self._explained(error, where), "error"
        return "", ""

    def _explained(self, error: BaseException, where: str) -> str:
        if isinstance(error, NameError) and error.name in self.unmade:
            return ""  # Only the first of a chain of failures is worth reading.
        if isinstance(error, EOFError):
            return f"{where} waits for typing, and nobody types during marking."
        for cause in error, error.__cause__:
            if isinstance(cause, FileNotFoundError) and cause.filename:
                return f"The file {_quoted(str(cause.filename))} was not handed in."
        line = learners_line(error, self.shell.user_ns)
        return f"{f'The code at {line},' if line else where} stopped. {python_says(error)}"

    def _begin(self, step: str) -> str | None:
        """Announce a step. If it was the end of an earlier worker, say how instead."""
        self.step = step
        if step not in self.left_out:
            self.tell("step", step)
        return self.left_out.get(step)

    def _problem(self, message: str, mistake: str, code: str) -> None:
        """Report or withdraw this step's problem. An answer that `code` was to make is then wrong."""
        self.tell("problem", self.step, message)
        for answer in self.answers.values():
            if mistake and defines(code, answer.exercise.variable):
                answer.failure = Verdict(
                    "wrong", message or "This needs code above it that did not run.", mistake
                )

    def _keep_attempts(self) -> None:
        """A blank copy of a cell, or a function's name used for something else, must not spoil the rest."""
        variables = self.shell.user_ns
        for answer in self.answers.values():
            name = answer.exercise.variable
            if (value := variables.get(name, ABSENT)) is answer.latest:
                continue
            blank = value is ABSENT or has_blank(value) or bool(blank_lines(value))
            if answer.latest is not ABSENT and (blank or (callable(answer.latest) and not callable(value))):
                variables[name] = answer.latest
            elif not blank:
                answer.latest = value


def _quoted(code: str) -> str:
    first_line = code.strip().partition("\n")[0].replace("`", "'")
    return f"`{first_line[:100]}`"


def _cell(code: str) -> str:
    return f"The cell that starts {_quoted(code)}"


def _names_made(statement: ast.stmt) -> set[str]:
    nodes = ast.walk(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def _calls(statement: ast.stmt, function: str) -> bool:
    return not isinstance(statement, ast.FunctionDef | ast.ClassDef) and any(
        isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == function
        for node in ast.walk(statement)
    )
