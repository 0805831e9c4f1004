import nbformat
import pytest

from tests.lessons import test_all_lessons as generic
from treecore.course import CourseError, catalogue, helping, stamp
from treecore.course import source as sources
from treecore.course.commands import cli
from treecore.course.commands.build import WIDGET_VIEW, as_text, build, execute
from treecore.course.lesson import find


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_a_build_is_clean_repeatable_and_passes_nbval(sample, tmp_path):
    assert cli.main(["build", "99"]) == 0
    source = sources.read(sample)
    learner, solution = source.learner_path.read_text("utf-8"), source.solution_path.read_text("utf-8")
    assert "log2" not in learner and "output_type" not in learner and "shares = ..." in learner
    assert "4 of 4 exercises right" in solution and "tc-still" in solution and "shares = ..." not in solution
    for unwanted in ("says(", "slide", "_audit", WIDGET_VIEW, "widget-state", str(tmp_path), "iopub"):
        assert unwanted not in learner + solution
    code = [cell for cell in nbformat.reads(solution, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    leak = next(cell for cell in code if "in dir()" in cell.source)
    assert leak.outputs[0].data["text/plain"] == "False"

    build(["99_sample"])
    assert source.solution_path.read_text("utf-8") == solution
    generic.test_the_notebooks_are_up_to_date(source)
    for copy in ("starter", "solution"):
        generic.test_nbval(source, copy, tmp_path)

    edit(source.solution_path, '"0.81\\n"', '"0.82\\n"')
    with pytest.raises(pytest.fail.Exception, match="outputs differ"):
        generic.test_nbval(source, "solution", tmp_path)
    edit(sample / "lesson.md", "share = 1 / 3", "share = 2 / 6")
    with pytest.raises(AssertionError, match="treecore build 99"):
        generic.test_the_notebooks_are_up_to_date(sources.read(sample))


def test_every_problem_is_reported_at_once(sample):
    edit(sample / "lesson.md", "**0.81", "**0.85")
    edit(sample / "lesson.md", "share = 1 / 3", "share = 0.5\nprint(object())")
    with pytest.raises(CourseError) as caught:
        build()
    for problem in ("It says 'make 0.85 bits'", "No claim covers 0.85", "99-share is wrong", "an address"):
        assert problem in str(caught.value)


def test_a_cell_that_raises_builds_nothing(sample):
    edit(sample / "lesson.md", "import math", "import math\n1 / 0")
    with pytest.raises(CourseError, match="ZeroDivisionError"):
        build()
    assert not list(sample.parents[1].rglob("*.ipynb"))


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('starter="99-share"', "", "99-share needs one cell with starter"),
        ('starter="99-share"', 'stater="99-share"', "is marked {'stater'"),
        ('solved("99-entropy")', 'solved("99-entropi")', "'99-entropi' is used"),
        ('ask("99-jar")', "pass", "No cell has ask"),
        ('after="99-jar"', 'after="99-share"', "names no question, exercise or explanation above it"),
        ('after="99-why"', "seen", "needs a model answer next"),
        ('explain="99-why"', 'explain="99-share"', "needs an id of its own"),
        ('after="99-why"', 'after="99-why" aside="Why"', "one other of these marks"),
        ("show_after, ", "", "Import show_after"),
    ],
)
def test_slips_in_the_source_are_named(sample, old, new, problem):
    edit(sample / "lesson.md", old, new)
    with pytest.raises(CourseError, match=problem):
        build()


def test_work_in_a_learners_copy_is_never_overwritten(sample):
    source = sources.read(sample)
    path, notebook = source.learner_path, source.notebook("starter")
    notebook.cells[1].execution_count = 7
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    path.write_text(as_text(notebook), "utf-8")
    assert not stamp.worked_in(path)
    edit(path, "share = ...", "share = 0.3")
    assert stamp.version(path) == notebook.metadata.treecore.version
    for text in (path.read_text("utf-8"), "not a notebook"):
        path.write_text(text, "utf-8")
        with pytest.raises(CourseError, match="Someone has worked in"):
            build()
        assert path.read_text("utf-8") == text


def test_slides_and_cell_ids(sample):
    before = sources.read(sample)
    assert [(cell.kind, cell.slide) for cell in before.cells if cell.slide] == [
        ("code", "Guess"),
        ("markdown", "Bits"),
        ("slide", "Shares"),
    ]
    edit(sample / "lesson.md", "# A sample", "# Another title")
    old, new = before.notebook("starter"), sources.read(sample).notebook("starter")
    assert [cell.id for cell in old.cells[1:]] == [cell.id for cell in new.cells[1:]]
    assert old.metadata.treecore.version != new.metadata.treecore.version


def test_two_dollar_signs_do_not_make_a_formula():
    rest = r" Code such as `a\$`, and $x = \$2$, stay."
    written = sources.Cell("markdown", r"From \$5 to \$10." + rest).written("starter")
    assert written == r"From <span>\$</span>5 to <span>\$</span>10." + rest


def test_a_running_lesson_shows_the_solutions_that_the_build_reads():
    for lesson in map(sources.read, catalogue.folders()):
        for id, exercise in find(lesson.number).current.items():
            assert helping.solution_code(exercise) == lesson.solution(id)


def test_an_output_widget_takes_its_text_and_nothing_is_sent_back_to_the_kernel():
    codes = ["from ipywidgets import Output\nbox = Output()\nwith box: print('inside')", "box.outputs"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in codes])
    printing, asking = execute(notebook).cells
    assert printing.outputs == []
    assert asking.outputs[0].data["text/plain"] == "()"
