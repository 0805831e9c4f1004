"""The functions that a learner calls in a lesson. Each shows its reply, and none raises."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from difflib import get_close_matches
from numbers import Number
from pathlib import Path
from typing import TypeVar

from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionResult
from IPython.display import display

from treecore.course import (
    CourseError,
    editions,
    explanations,
    files,
    helping,
    holding,
    memory,
    stamp,
    visible,
)
from treecore.course.calls import Namespace
from treecore.course.error_hints import open_notebook, watcher
from treecore.course.exercise import Exercise
from treecore.course.feedback import HEADINGS, MARKS, Note, note_on
from treecore.course.lesson import CALL, find, handed_out
from treecore.course.patterns import ValueTest
from treecore.course.question import Guess
from treecore.course.values import show
from treecore.course.verdict import Verdict
from treecore.draw.pyplot import show_in
from treecore.widgets.base import Widget
from treecore.widgets.cut_editor import CutEditor

Item = TypeVar("Item")
TASK_NAME = re.compile(r"^(?:\*\*|#+ )(Exercise \d+|Exercise|Challenge|Warm-up)", re.MULTILINE)
STALE = "The last cell that you ran ended in an error. If that was your answer, this is about an older one."
STOPPED = "Python stopped before it reached the check. Read the error's last line, and mend this cell."
UNSIGNED = "Type your name in the `my_name` cell at the top, and run it."
HAND_IN = "To hand in, save this notebook, download it as an .ipynb file, and give your teacher that file."


def check(id: str) -> None:
    """Say whether your answer to an exercise is right, as in `check("02-gini")`, and offer hints if not."""
    with show_course_errors():
        exercise, variables = _exercise(id), _callers_variables()
        verdict, running = _judged(exercise, variables), watcher.running
        quoted_code = " ".join(verdict.message.split("`")[1::2])
        more = watcher.clashes(quoted_code) if verdict.status == "wrong" else []
        if CALL.match(running) and not watcher.shell.last_execution_succeeded:  # The answer is elsewhere.
            more.append(STALE)
        if verdict.status != "right":
            return display(helping.Help(exercise, note_on(verdict, *more)))
        if find(id).private:
            return display(Note("right", "✓ So far, so good.", [verdict.message]))
        answer = variables[exercise.variable]
        if isinstance(answer, Number) or isinstance(exercise.test, ValueTest):
            said = f"`{exercise.variable}` is `{show(answer)}`. {verdict.message}"
            verdict = replace(verdict, message=said.strip())
        ours = helping.solution_code(exercise) if callable(answer) else ""
        code = "" if ours in running else ours
        display(replace(note_on(verdict, *more), code=code, fold="Compare yours with ours"))


def hint(id: str) -> None:
    """Show one more hint for an exercise each time that it is run."""
    with show_course_errors():
        exercise = _exercise(id)
        helping.open_hint(exercise)
        hints, total = helping.hints_open(exercise), len(exercise.hints)
        lines = [f"{step}. {words}" for step, words in enumerate(hints, 1)]
        more = "Run this cell again for the next hint."
        way_out = "ask your teacher" if find(id).private else f'`solution("{id}")` shows an answer'
        last = f"If you are still stuck, {way_out}."
        display(
            Note("help", f"Hint {len(hints)} of {total}.", ["", *lines, more if len(hints) < total else last])
        )


def solution(id: str) -> None:
    """Show a worked answer to an exercise, once you have seen all its hints."""
    with show_course_errors():
        exercise = _exercise(id)
        shown, total = len(helping.hints_open(exercise)), len(exercise.hints)
        if find(id).private:
            display(Note("help", "This is homework.", ["Only your teacher has its solutions."]))
        elif shown < total:
            seen = f'You have seen {shown} of {total}. Run `hint("{id}")` for the next.'
            display(Note("help", "Try the hints first.", [seen]))
        else:
            helping.open_solution(exercise)
            display(Note("help", "One solution.", [helping.WITHOUT_LOOKING], helping.solution_code(exercise)))


def solved(*ids: str) -> bool:
    """Whether these exercises are right. It guards a cell that uses your answers, and says what it needs."""
    with show_course_errors():
        variables = _callers_variables()
        waiting = [id for id in ids if _judged(_exercise(id), variables).status != "right"]
        if not waiting:
            return True
        names = " and ".join(f"`{_exercise(id).variable}`" for id in waiting)
        advice = f"This cell uses your {names}. Run it again once the check says that you have it right."
        display(Note("unattempted", HEADINGS["unattempted"], [advice]))
    return False


def ask(id: str) -> None:
    """Show a question. Make your guess, and it explains every option."""
    with show_course_errors():
        display(Guess(_pick(id, find(id).questions, "question")))


def show_after(condition: str) -> None:
    """Hold back this cell's output until you have made that guess or solved that exercise, or you look.

    `condition` is the id of the question or exercise, or words such as "you have found the card".
    """
    with show_course_errors():
        if (shell := get_ipython()) and not holding.is_met(str(condition)):
            holding.hold(shell, str(condition))


def explain(id: str, text: str = "") -> None:
    """Keep an explanation in your own words. It stays in the notebook, where a teacher can read it."""
    if isinstance(text, str) and explanations.own_words(text):
        memory.opened[str(id)] = True
        holding.release(str(id))
        compare = "No check can judge this, so open our answer, and see what each of you left out."
        display(Note("right", "✓ Written.", ["Your teacher will read it." if handed_out else compare]))
    else:
        how = "Replace the `...` with a few sentences, on as many lines as you like, and run this cell."
        display(Note("unattempted", HEADINGS["unattempted"], [how]))


def tally(number: str) -> None:
    """Check every exercise of a lesson, and say how to hand it in."""
    with show_course_errors():
        variables, copy, lesson = _callers_variables(), open_notebook(get_ipython()), find(number)
        if lesson.private:
            exercises, fared = lesson.current, "pass their visible cases"
        else:
            version = stamp.version(copy) if copy else None
            exercises, fared = editions.held(lesson.number, watcher.history, version), "right"
        statuses = {id: _judged(exercise, variables).status for id, exercise in exercises.items()}

        name = memory.learners_name(variables)
        lines = [f"Signed: {name}." if name else UNSIGNED]
        names = _exercise_names(copy) if copy else {}
        for id in dict.fromkeys([*(id for id in names if id in statuses), *statuses]):
            optional = " (optional)" if exercises[id].optional else ""
            lines.append(f"{names.get(id, '')} `{id}` {MARKS[statuses[id]]}{optional}".lstrip())
        for id, text in explanations.gather(watcher.history).items():
            lines.append(f"`{id}` {'✓ written' if text else '○ not written'}")

        counted = [status == "right" for id, status in statuses.items() if not exercises[id].optional]
        heading = f"{sum(counted)} of {len(counted)} exercises {fared}."
        display(Note("right" if all(counted) else "help", heading, [*lines, HAND_IN]))


def assignment(description: str) -> None:
    """Set up the feedback for a teacher's own assignment. `treecore assignment build` writes this call."""
    with show_course_errors():
        visible.take_up(description)


def _exercise_names(copy: Path) -> dict[str, str]:
    """What the learner's own copy calls each exercise, such as "Exercise 3", by id and in its order."""
    names: dict[str, str] = {}
    name = ""
    for cell in stamp.cells(copy):
        if cell["cell_type"] == "markdown":
            name = [name, *TASK_NAME.findall(cell["source"])][-1]
            continue
        for function, id in CALL.findall(cell["source"]):
            if function == "check":
                names.setdefault(id, name)
    return names


def _judged(exercise: Exercise, variables: Namespace) -> Verdict:
    verdict = exercise.judge(variables)
    memory.keep_verdict(exercise.id, verdict.status, verdict.mistake)
    holding.release(exercise.id)
    return verdict


def _help_after_error(result: ExecutionResult | None) -> None:
    """An answer that ends in an error never reaches its check, and is the one that most needs a hint."""
    if result and isinstance(result.error_before_exec or result.error_in_exec, Exception):
        answer, _, last_line = watcher.running.rpartition("\n")
        if answer and (call := CALL.match(last_line)) and call[1] == "check":
            with suppress(CourseError):
                display(helping.Help(_exercise(call[2]), Note("wrong", HEADINGS["wrong"], [STOPPED])))


def _callers_variables() -> Namespace:
    return sys._getframe(2).f_globals


def _exercise(id: str) -> Exercise:
    if not isinstance(id, str) or not id[:1].isdigit():
        raise CourseError('Give the whole id of the exercise, in quotes, as in `check("02-gini")`.')
    return _pick(id, find(id).exercises, "exercise")


def _pick(id: str, items: Mapping[str, Item], kind: str) -> Item:
    if id not in items:
        nearest = get_close_matches(id, items, n=1, cutoff=0)
        raise CourseError(
            f'There is no {kind} `"{id}"`.' + "".join(f' Did you mean `"{n}"`?' for n in nearest)
        )
    return items[id]


@contextmanager
def show_course_errors() -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        display(Note("wrong", "Not found.", [str(error)]))


def _offer_newer_version(copy: Path) -> None:
    """`treecore start` says this too, but in a window that the browser hides, and that a hub lacks."""
    for lesson in files.lessons():
        if copy.name.startswith(lesson.stem) and stamp.is_outdated(lesson, copy.parent):
            command = f"%run -m treecore fresh {files.number_of(lesson)} ./"
            how = f"To get it beside this one, run `{command}` in a new cell, then delete that cell."
            display(Note("help", "This lesson has a newer version.", [f"Your copy still works. {how}"]))


if shell := get_ipython():  # This runs once, under the lesson's cell of imports.
    watcher.watch(shell)  # in case the lesson was opened without `treecore start`
    memory.watch(shell)
    show_in(shell)
    Widget.store = memory.widgets  # type: ignore[has-type]
    CutEditor.earlier_drawing = staticmethod(memory.earlier_drawing)
    shell.events.register("post_run_cell", _help_after_error)
    if copy := open_notebook(shell):
        _offer_newer_version(copy)
