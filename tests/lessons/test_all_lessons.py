"""What holds for every lesson. `-k 02` picks one. Each runs whole twice: solved and marked."""

import ast
import re
import subprocess
import sys
from threading import Event

import nbformat
import pytest

from tests.lessons.answers import cases, samples
from tests.lessons.running import Run
from treecore.course import catalogue, files
from treecore.course import source as sources
from treecore.course.commands import audit, build, previews
from treecore.course.commands.marking import submission, supervisor
from treecore.course.lesson import find, numbers

every_lesson = pytest.mark.parametrize(
    "source", catalogue.folders(), ids=lambda path: path.stem, indirect=True
)


@pytest.fixture
def source(request):
    return sources.read(request.param)


@pytest.fixture
def lesson(source):
    return find(source.number)


@pytest.fixture
def answers(source):
    return samples(source.number)


def tool(*arguments, cwd=None):
    result = subprocess.run(
        [sys.executable, "-m", *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8"
    )
    if result.returncode:
        pytest.fail(result.stdout[-8000:] + result.stderr[-2000:], pytrace=False)


def test_sources_modules_and_notebooks_correspond():
    names = [path.stem for path in catalogue.folders()]
    assert [name.partition("_")[0] for name in names] == numbers()
    assert [path.stem for path in files.lessons()] == names
    assert [path.stem for path in files.lessons(files.NOTEBOOKS / "solutions")] == names


@every_lesson
def test_the_notebooks_are_up_to_date(source):
    stale = f"Run: treecore build {source.number}"
    assert source.learner_path.read_text("utf-8") == build.as_text(source.notebook("starter")), stale
    solution = nbformat.read(source.solution_path, 4)
    for cell in solution.cells:
        if cell.cell_type == "code":
            assert cell.execution_count, stale  # nbval compares no output of a cell that was never run
            assert not any(build.WIDGET_VIEW in output.get("data", {}) for output in cell.outputs), stale
            cell.update(outputs=[], execution_count=None)
    assert solution == source.notebook("solution"), stale


@pytest.mark.parametrize(
    ("source", "copy"),
    [(path, "solution") for path in catalogue.folders()] + [(catalogue.folders()[0], "starter")],
    ids=lambda value: getattr(value, "stem", value),
    indirect=["source"],
)
def test_nbval(source, copy, tmp_path):
    """Solved: outputs match, claims hold, checks pass. Untouched: no error, and nothing is attempted."""
    built = nbformat.read(source.solution_path if copy == "solution" else source.learner_path, 4)
    wanted = source.notebook(copy).metadata.treecore
    assert built.metadata.treecore == wanted, f"Run: treecore build {source.number}"
    for cell in built.cells:
        if cell.cell_type == "code":
            cell.outputs = previews.live(cell.outputs)
    nbformat.write(audit.audited(built, source, copy), tmp_path / "lesson.ipynb")
    tool("pytest", "--nbval", "--nbval-current-env", "-qx", "--color=no", "lesson.ipynb", cwd=tmp_path)


@every_lesson
def test_the_untouched_copy_runs_and_attempts_nothing(source, tmp_path, monkeypatch):
    """This runs each statement that an answer could affect. The others are the same as in the solution."""
    monkeypatch.chdir(tmp_path)
    untouched = Run(source, "starter")
    verdicts = {id: untouched.judge(id) for id in untouched.exercises}
    assert {id: verdict for id, verdict in verdicts.items() if verdict.status != "unattempted"} == {}


@every_lesson
def test_the_solution_gets_full_marks(source, lesson):
    handed_in = submission.read(source.solution_path, files.NOTEBOOKS)
    supervisor.mark(handed_in, 600, Event())
    assert handed_in.lesson is lesson
    assert (handed_in.solved, handed_in.problems) == (set(lesson.current), []), handed_in.verdicts


@every_lesson
def test_the_source_and_its_module_agree(source, lesson):
    assert audit.mismatches(source, lesson) == []


@every_lesson
def test_the_lesson_has_every_part(source, lesson):
    exercises, questions = (2, 1) if source.number == "00" else (4, 2)
    assert len(lesson.current) >= exercises
    assert sum(not question.retired for question in lesson.questions.values()) >= questions
    assert source.cells[0].text.startswith("# "), "A lesson starts with its title."
    code = source.texts("code")
    assert any(text.startswith('my_name = ""') for text in code[:3]), "It needs a my_name cell at the top."
    assert code[-1].endswith(f'tally("{source.number}")'), "Its last code cell is the tally."
    imported = {
        name.asname or name.name
        for text in code
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.ImportFrom) and node.module == "treecore.course"
        for name in node.names
    }
    assert {"check", "hint", "solution"} <= imported, "Feedback tells the learner to call these."
    stills = [
        cell
        for cell in nbformat.read(source.solution_path, 4).cells
        if "tc-still" in str(cell.get("outputs")) and not re.search(r"\bask\(", cell.source)
    ]
    assert stills, "It needs a widget besides its questions."


@every_lesson
def test_no_cell_hides_the_course_functions(source):
    for text in source.texts("code", "starter", "solution"):
        for statement in ast.parse(text).body:
            nodes = [] if isinstance(statement, ast.FunctionDef) else ast.walk(statement)
            names = {
                node.id
                for node in nodes
                if isinstance(getattr(node, "ctx", None), ast.Store) and hasattr(node, "id")
            }
            names.add(getattr(statement, "name", ""))
            assert not names & {"ask", "check", "hint", "solution", "solved", "tally"}, text


@every_lesson
def test_links_lead_to_lessons(source):
    lessons = {f"{path.stem}.ipynb" for path in catalogue.folders()}
    prose = re.sub(r"`[^`]*`", "", "\n".join(source.texts("markdown")))
    targets = {target.partition("#")[0] for target in re.findall(r"\]\(([^)\s]*)", prose)}
    assert {target for target in targets if target and not re.match("https?:|data:", target)} <= lessons


@every_lesson
def test_the_code_passes_ruff(source):
    # Imports come where they are taught, a last line is there to be shown, and a semicolon hides one.
    allowed = "E402,I001,B018,B015,E703,B905,F401"
    tool("ruff", "check", "--no-cache", "--ignore", allowed, source.solution_path)
    tool("ruff", "check", "--no-cache", "--ignore", f"{allowed},F841,B007", source.learner_path)


@every_lesson
def test_every_diagnosis_has_a_sample_answer(source, lesson):
    tried = {(id, outcome) for id, outcome, _ in cases(source.number)}
    declared = {(id, name) for id, exercise in lesson.exercises.items() for name in exercise.advice}
    assert declared <= tried
    diagnosed = {id for id, outcome in tried if outcome not in ("right", "other")}
    assert diagnosed == set(lesson.exercises), "Every exercise names at least one mistake."
    written_differently = {
        id
        for id, outcome, code in cases(source.number)
        if outcome == "right"
        and ast.dump(ast.parse(code))
        != ast.dump(ast.parse(lesson.exercises[id].retired or source.solution(id)))
    }
    assert written_differently == set(lesson.exercises)


@every_lesson
def test_released_ids_are_kept(lesson, answers):
    """Learners' notebooks hold these ids and variable names, so RELEASED only ever grows."""
    exercises = [f"{id} {exercise.variable}" for id, exercise in lesson.exercises.items()]
    assert sorted(answers.RELEASED) == sorted([*exercises, *lesson.questions])


@every_lesson
def test_nonsense_is_never_right_and_never_raises(lesson):
    for exercise in lesson.exercises.values():
        for nonsense in (None, "banana", [], lambda *arguments, **keywords: float("nan")):
            verdict = exercise.judge({exercise.variable: nonsense}, solved=lambda id: True)
            assert verdict.status == "wrong", (exercise.id, nonsense)
