"""What a check accepts must do the solution's work on the lesson's own data. `-k 09` picks one lesson."""

import ast
import difflib
import inspect
import time
from dataclasses import replace

import joblib
import numpy as np
import pandas as pd
import pytest

from tests.lessons.answers import cases, sample_variables, samples
from tests.lessons.mutants import mutants
from tests.lessons.running import Run, quietly
from treecore.course import catalogue
from treecore.course import source as sources
from treecore.course.attempt import Attempt
from treecore.course.calls import Call, call
from treecore.course.patterns import FunctionTest
from treecore.course.values import same, show
from treecore.course.verdict import Mistake


@pytest.fixture(scope="module", params=catalogue.folders(), ids=lambda path: path.stem)
def lesson(request, tmp_path_factory):
    """The solved lesson, with the right samples of each exercise."""
    source = sources.read(request.param)
    right = [(id, code) for id, outcome, code in cases(source.number) if outcome == "right"]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("lesson"))
        solved = Run(source)
        solved.number = source.number
        solved.right = {id: [code for each, code in right if each == id] for id in solved.exercises}
        yield solved


def sample_answer(lesson, id, code):
    """A sample runs among its own helpers, as in test_sample_answers.py."""
    return sample_variables(id, code)[lesson.exercises[id].variable]


def test_an_accepted_answer_runs_through_the_rest_of_its_lesson(lesson):
    problems = []
    for id, codes in lesson.right.items():
        for code in codes:
            try:
                with quietly():
                    lesson.carry_on(id, {lesson.exercises[id].variable: sample_answer(lesson, id, code)})
            except Exception as error:
                problems.append(f"{id} accepts this, and a later cell raises {error!r}:\n{code.strip()}")
    assert not problems, "\n\n".join(problems)


def form(value):
    if isinstance(value, list) and value and isinstance(value[0], np.ndarray):
        return "arrays"
    return {pd.Series: "columns", np.ndarray: "arrays"}.get(type(value))


def test_a_check_tries_the_forms_that_its_lesson_passes(lesson):
    """An answer that works on a list can crash on a column."""
    untried = set()
    for id, exercise in lesson.exercises.items():
        lesson.go_to(lesson.end)
        attempt = Attempt(exercise, lesson.variables[exercise.variable], lesson.variables)
        verdict = attempt.verdict()
        assert verdict.status == "right", verdict.message
        tried, passed = (
            {
                (place, form(value))
                for arguments in calls
                for place, value in enumerate(arguments)
                if form(value)
            }
            for calls in ([made.arguments for made in attempt.calls], [each[0] for each in lesson.calls[id]])
        )
        untried |= {f'{id} needs also=["{name}"], or such inputs' for _, name in passed - tried}
    assert not untried, "\n".join(sorted(untried))


def learned(value):
    """A model stands for what it has learned, so that two results can be compared."""
    if hasattr(value, "get_params") and not isinstance(value, type):
        value = getattr(value, "best_estimator_", value)
        parts = [step[1] for step in getattr(value, "steps", ())] or getattr(value, "estimators_", ())
        fitted = {name: each for name, each in vars(value).items() if name.endswith("_")}
        return learned(list(np.ravel(parts) if isinstance(parts, np.ndarray) else parts)) or (
            joblib.hash(fitted) if fitted else repr(value)
        )
    return [learned(item) for item in value] if isinstance(value, list | tuple) else value


def results(lesson, id, answer, seconds):
    """What the answer is or, if it is a function, what it gives wherever the lesson calls it."""
    if not inspect.isfunction(answer):
        return [Call((), got=learned(answer))]
    made = []
    for arguments, keywords in lesson.calls[id]:
        np.random.seed(0)
        made.append(call(answer, arguments, keywords, seconds))
        made[-1].got = learned(made[-1].got)
    return made


def agree(one, other):
    try:
        return (
            one.failed == other.failed and same(one.got, other.got, 1e-9) or repr(one.got) == repr(other.got)
        )
    except Exception:
        return False


def lookalikes(lesson, id):
    """For each parameter, the notebook's variables that hold what the lesson passes, or one of its kind."""
    solution, before = lesson.variables[lesson.exercises[id].variable], lesson.step_of(id).before
    if not inspect.isfunction(solution):
        return {}
    attempt = Attempt(lesson.exercises[id], solution, lesson.variables)
    attempt.verdict()
    given = [each[0] for each in lesson.calls[id][:1]] + [made.arguments for made in attempt.calls[:1]]
    parameters = list(inspect.signature(solution).parameters)
    names = [name for name in reversed(before) if name not in parameters and not name.startswith("_")]
    found = {}
    for arguments in given:
        for parameter, value in zip(parameters, arguments, strict=False):
            kin = [name for name in names if type(before[name]) is type(value)]
            alike = [name for name in kin if show(before[name]) == show(value)]
            found.setdefault(parameter, {}).update(dict.fromkeys(alike[:2] or kin[:1]))
    return found


def accepted_mutants(lesson, id, seconds):
    exercise, step = lesson.exercises[id], lesson.step_of(id)
    # Naming the mistake is most of a check's work, and is not wanted here.
    quick = replace(exercise, seconds=seconds, mistakes=[Mistake(name, "") for name in exercise.advice])
    lesson.go_to(lesson.end)
    for code in mutants(step.code, step.before, lookalikes(lesson, id)):
        lesson.go_to(step.before)
        np.random.seed(0)
        runs = not call(lesson.execute, (code,), seconds=10 * seconds).failed
        if runs and quick.judge(lesson.variables, solved=lambda id: True).status == "right":
            yield code, lesson.variables[exercise.variable]


def change(solution, code):
    lines = difflib.ndiff(ast.unparse(ast.parse(solution)).splitlines(), code.splitlines())
    return "\n".join(line for line in lines if line[0] in "+-")


def test_no_small_wrong_change_is_accepted(lesson):
    """TOLERATED, in answers.py, maps an id to pieces of code that give another result, and are right too."""
    problems, tolerated = [], getattr(samples(lesson.number), "TOLERATED", {})
    for id, exercise in lesson.exercises.items():
        with quietly():
            lesson.go_to(lesson.end)
            start = time.perf_counter()
            lesson.judge(id)
            seconds = 0.1 + 3 * (time.perf_counter() - start)  # Many mutants never end.
            right = results(lesson, id, lesson.variables[exercise.variable], 60)
            patience = 3 + 10 * (time.perf_counter() - start)
            # If right answers differ among themselves, a different result is no fault. A crash still is.
            is_open = not isinstance(exercise.test, FunctionTest) and any(
                not all(map(agree, results(lesson, id, sample_answer(lesson, id, code), 60), right))
                for code in lesson.right[id]
            )
            for code, answer in accepted_mutants(lesson, id, seconds):
                if any(
                    text in code and text not in lesson.step_of(id).code for text in tolerated.get(id, ())
                ):
                    continue
                lesson.variables.update({k: v for k, v in lesson.end.items() if k not in lesson.variables})
                for got, wanted in zip(results(lesson, id, answer, patience), right, strict=True):
                    if got.failed or not (is_open or agree(got, wanted)):
                        changed = change(lesson.step_of(id).code, code)
                        gives = f"{show(got.got)}, not {show(wanted.got)}"
                        problems.append(f"{id} accepts this, which gives {gives}:\n{changed}")
                        break
    assert not problems, "\n\n".join(problems)


def test_the_usual_slips_are_among_the_mutants():
    code = """
def f(table, limit):
    for row in table.iloc[:limit]:
        total += g(row < limit, by=2)
    return total
"""
    changes = "\n".join(change(code, each) for each in mutants(code, lookalikes={"table": ["birds"]}))
    for slip in ("row > limit", "table.loc", "g(row < limit)", "birds.iloc", "+         return", "total = g"):
        assert slip in changes
