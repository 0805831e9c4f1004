"""A teacher's own homework: started, built, worked in by a learner, and marked with its key."""

import shutil

import nbformat
import pytest

from tests.course.submissions import rows
from treecore import datasets
from treecore.course import CourseError, catalogue
from treecore.course.commands import assignments, build, cli
from treecore.course.commands.marking import grade

PEEKS = "def baseline(train, test):\n    test = list(test)\n    return max(map(test.count, test)) / len(test)"
ANSWERS = {
    "50-baseline": PEEKS,  # It passes the visible case, and not the hidden ones.
    "50-fit": "model = DecisionTreeClassifier(random_state=0, max_depth=3)\nmodel.fit(X_train, y_train)",
    "50-gap": "def gap(m, a, b, c, d):\n    return m.score(c, d) - m.score(a, b)",
}


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    top = tmp_path_factory.mktemp("teacher")
    datasets.load_penguins().to_csv(data := top / "Pingüinos 2009.csv", sep=";", decimal=",", index=False)
    assert cli.main(["assignment", "new", str(top / "week 3"), "--data", str(data), "--target", "sex"]) == 0
    assert cli.main(["assignment", "build", str(top / "week 3")]) == 0
    assert catalogue.outside == []
    return top


@pytest.fixture
def worked(homework):
    notebook = nbformat.read(homework / "week 3-handout/week 3.ipynb", 4)
    for cell in notebook.cells:
        if (id := cell.id.rpartition("-")[0]) in ANSWERS:
            cell.source = f'{ANSWERS[id]}\n\ncheck("{id}")'
        cell.source = cell.source.replace('"""\n...\n"""', '"""\nIt beats the baseline.\n"""')
    return notebook


def test_the_handout_holds_no_solution_hidden_case_or_model_answer(homework):
    handout = homework / "week 3-handout"
    assert sorted(file.name for file in handout.iterdir()) == ["Pingüinos 2009.csv", "week 3.ipynb"]
    text = (handout / "week 3.ipynb").read_text("utf-8")
    source = "".join(file.read_text("utf-8") for file in (homework / "week 3").glob("*.*"))
    for private in ("key=train_labels.count", "model.score(", "pqqqr", "A good answer", "usually the higher"):
        assert private in source and private not in text


def test_a_learner_gets_feedback_on_the_visible_cases_alone(homework, worked):
    fetch = f"import shutil; shutil.copy({str(homework / 'week 3-handout/Pingüinos 2009.csv')!r}, '.');"
    peek = 'from treecore.course import solution\nhint("50-gap"); hint("50-gap"); solution("50-gap")'
    worked.cells = [nbformat.v4.new_code_cell(fetch), *worked.cells, nbformat.v4.new_code_cell(peek)]
    outputs = [output for cell in build.execute(worked).cells for output in cell.get("outputs", ())]
    assert [output for output in outputs if "ename" in output] == []
    shown = str(outputs)
    assert "2 of 3 exercises pass their visible cases" in shown and "-0.5" in shown
    assert "Only your teacher has" in shown and "model.score(" not in shown


def test_the_key_marks_it_on_the_hidden_cases(homework, worked, tmp_path):
    (tmp_path / "in").mkdir()
    nbformat.write(worked, tmp_path / "in/a.ipynb")
    grade(tmp_path / "in", tmp_path / "marks.csv", key=homework / "week 3.key")
    row = rows(tmp_path / "marks.csv")["a.ipynb"]
    assert [row[id] for id in ANSWERS] == ["wrong: peeks", "right", "wrong: backwards"]
    page = (tmp_path / row["feedback"]).read_text("utf-8")
    assert "Assignment 50: feedback" in page and "Not right." in page and "Not yet" not in page
    written = (tmp_path / "marks-written.html").read_text("utf-8")
    assert "worth using" in written and "It beats the baseline." in written

    grade(tmp_path / "in", tmp_path / "keyless.csv")
    assert "--key" in rows(tmp_path / "keyless.csv")["a.ipynb"]["note"]
    with pytest.raises(CourseError, match="not a key"):
        grade(tmp_path / "in", tmp_path / "marks.csv", key=tmp_path / "in/a.ipynb")


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("lesson.md", "# 50", "# 04", "number from 50"),
        ("checks.py", "reference=gap", "reference=gasp", r"line \d+: NameError"),
        ("lesson.md", 'starter="50-fit"', "", "50-fit needs one cell"),
        ("lesson.md", "max_depth=3", "max_depth=2", "solution to 50-fit does not pass"),
        ("checks.py", '"model.max_depth"', '"model"', "would show learners the answer"),
    ],
)
def test_a_teachers_slip_is_named_and_nothing_is_written(homework, tmp_path, file, old, new, words):
    folder = shutil.copytree(homework / "week 3", tmp_path / "edited")
    (folder / file).write_text((folder / file).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(CourseError, match=words):
        assignments.make(folder)
    assert [path.name for path in tmp_path.iterdir()] == ["edited"]


def test_a_new_assignment_never_overwrites_and_checks_its_target(homework, tmp_path):
    with pytest.raises(CourseError, match="already"):
        assignments.new(homework / "week 3")
    with pytest.raises(CourseError, match="2 to 20 classes"):
        assignments.new(tmp_path / "a", datasets.csv_file("penguins"), "body mass (g)")
    (tmp_path / "spines.csv").write_text("state,age,start\nwell,3,5\nill,4,14\nwell,9,1\n")
    with pytest.raises(CourseError, match=r"--target.*'state'"):
        assignments.new(tmp_path / "a", tmp_path / "spines.csv")
    assignments.new(tmp_path / "a")
    assert (tmp_path / "a/given/wine.csv").read_text().count("\n") == 179


def test_homework_of_written_answers_alone_from_an_editor_that_adds_a_byte_order_mark(tmp_path):
    (essay := tmp_path / "essay").mkdir()
    (essay / "checks.py").write_text('from treecore.course.lesson import Lesson\nlesson = Lesson("51")')
    text = (assignments.EXAMPLE / "lesson.md").read_text("utf-8")
    question = text[text.index("<!-- #region explain") : text.rindex("```python")].replace("50-", "51-")
    start = "# 51 · Why\n\n```python\nfrom treecore.course import explain\n```\n\n"
    (essay / "lesson.md").write_text(start + question, "utf-8-sig")
    assignments.make(essay)
    handout = tmp_path / "essay-handout/essay.ipynb"
    notebook = nbformat.read(handout, 4)
    assert notebook.cells[0].source == "# 51 · Why"
    notebook.cells[-1].source = notebook.cells[-1].source.replace("...", "It is.")
    nbformat.write(notebook, handout)
    grade(handout.parent, tmp_path / "marks.csv", key=tmp_path / "essay.key")
    assert "It is." in (tmp_path / "marks-written.html").read_text("utf-8")
