"""`treecore hosted`. test_environments.py runs the cell that installs."""

import re
from threading import Event

import nbformat
import pytest

from treecore.course import CourseError, files, stamp
from treecore.course.commands.hosted import hosted
from treecore.course.commands.marking import submission, supervisor
from treecore.course.lesson import find

FIRST, SECOND = files.lessons()[:2]
GITHUB = "https://github.com/school/trees"
COLAB = "https://colab.research.google.com/github/school/trees/blob"


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course") / "hosted"
    hosted(GITHUB, folder)
    return folder


@pytest.mark.parametrize(
    ("address", "package", "links"),
    [
        (
            f" {GITHUB}.git/",
            f"{GITHUB}/archive/main.zip",
            [f"{COLAB}/main/year%209/", "gh/school/trees/main?"],
        ),
        (f"{GITHUB}/tree/a/b", f"{GITHUB}/archive/a/b.zip", [f"{COLAB}/a/b/year%209/", "trees/a%2Fb?"]),
        ("https://git.example/t", "git+https://git.example/t", ["git/https%3A%2F%2Fgit.example%2Ft/HEAD?"]),
        ("https://school.example/t.zip", "https://school.example/t.zip", [f"[Download]({FIRST.name})"]),
    ],
)
def test_each_kind_of_address(tmp_path, address, package, links):
    hosted(address, tmp_path / "year 9")
    assert stamp.cells(tmp_path / "year 9" / FIRST.name)[0]["source"].endswith(f"install --quiet {package}")
    page = (tmp_path / "year 9" / "README.md").read_text(encoding="utf-8")
    assert all(link in page for link in links)
    assert ("Binder" in page) != address.endswith(".zip")


@pytest.mark.parametrize(
    "address",
    [
        "treecore",
        "git@github.com:school/trees.git",
        "http://school.example/t.zip",
        "https://me:secret@git.example/t",
        "https://school.example/t.zip?a=1&b=2",
        "https://school.example/my course.zip",
        f"{GITHUB}/blob/main/README.md",
    ],
)
def test_an_address_that_would_not_install_is_refused(tmp_path, address):
    with pytest.raises(CourseError, match="address"):
        hosted(address, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_every_link_to_a_lesson_opens_its_copy_in_colab(copies):
    text = "".join(
        path.read_text(encoding="utf-8") for path in [*files.lessons(copies), copies / "README.md"]
    )
    targets = {link for link in re.findall(r"\]\(([^)\s]+\.ipynb)", text) if "mybinder" not in link}
    assert targets == {f"{COLAB}/main/hosted/{lesson.name}" for lesson in files.lessons()}


@pytest.mark.parametrize("stamped", [True, False])
def test_a_copy_is_marked_as_the_same_lesson_and_edition(copies, tmp_path, stamped):
    for lesson in files.lessons():
        notebook = nbformat.read(copies / lesson.name, 4)
        if not stamped:  # Not every editor keeps it.
            del notebook.metadata["treecore"]
        nbformat.write(notebook, tmp_path / "mine.ipynb")
        handed_in = submission.read(tmp_path / "mine.ipynb", tmp_path)
        assert handed_in.exercises == find(files.number_of(lesson)).current


def test_the_first_cell_costs_no_marks(copies, tmp_path):
    solved = nbformat.read(FIRST.parent / "solutions" / FIRST.name, 4)
    solved.cells.insert(0, nbformat.read(copies / FIRST.name, 4).cells[0])
    nbformat.write(solved, tmp_path / "mine.ipynb")
    handed_in = submission.read(tmp_path / "mine.ipynb", tmp_path)
    supervisor.mark(handed_in, 600, Event())
    assert (handed_in.solved, handed_in.problems) == (set(find("00").current), [])


@pytest.mark.parametrize("name", [SECOND.name, "README.md", "index.html"])
def test_it_renews_its_own_files_and_replaces_no_other(tmp_path, name):
    hosted("https://git.example/t", tmp_path)
    hosted(GITHUB, tmp_path)
    assert GITHUB in stamp.cells(tmp_path / FIRST.name)[0]["source"]
    edited = (tmp_path / SECOND.name).read_bytes().replace(b"my_name = ", b"my_name = 'Zoe' + ")
    (tmp_path / name).write_bytes(edited)
    with pytest.raises(CourseError, match="Name another folder"):
        hosted("https://git.example/t", tmp_path)
    assert (tmp_path / name).read_bytes() == edited
    assert GITHUB in stamp.cells(tmp_path / FIRST.name)[0]["source"]
