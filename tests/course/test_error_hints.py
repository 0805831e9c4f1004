"""Cells run as each front end runs them, and what is said under an error."""

import builtins

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from treecore.course import error_hints, notebook
from treecore.course.stamp import cell_stem

IMPORTS = "from treecore.course import ask, check, hint"
DATA = "import math\nX, y = {'a': [1, 2]}, [0, 1]"
USE = "sum(X['a'])"
CHECK = "check('02-gini')"
LESSON = {code: f"{cell_stem(code)}-1" for code in [IMPORTS, DATA, USE, CHECK, "later = 1"]}


IDS = {"JupyterLab": "{}", "VS Code": "vscode-notebook-cell:/lesson.ipynb#{}", "Colab or classic": ""}


@pytest.fixture(params=IDS)
def run(request, tmp_path, monkeypatch):
    """Runs cells, and returns what is shown under the last. One that is not the lesson's is the learner's."""
    cells = [nbformat.v4.new_code_cell(code, id=id) for code, id in LESSON.items()]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "leçon.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "leçon.ipynb") * (request.param == "JupyterLab"))
    installed = [error_hints._code_cells(tmp_path / "leçon.ipynb")]
    monkeypatch.setattr(error_hints, "_lessons", lambda: installed)
    for name in ("__IPYTHON__", "display"):  # The shell adds these, and other tests must not meet them.
        monkeypatch.setattr(builtins, name, None, raising=False)
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path))
    shown, watcher = [], error_hints.Watcher()
    watcher.watch(shell)
    monkeypatch.setattr(notebook, "watcher", watcher)
    for module in (error_hints, notebook):
        monkeypatch.setattr(module, "display", shown.append)

    def run(*cells, id="mine"):
        for code in cells:
            shown.clear()
            shell.run_cell(
                code, store_history=True, cell_id=IDS[request.param].format(LESSON.get(code, id)) or None
            )
        return "\n".join(repr(getattr(each, "note", each)) for each in shown)

    yield run
    shell.cleanup()


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([CHECK], f"`check` comes from the cell that starts `{IMPORTS}`"),
        ([IMPORTS, USE], "`X` comes from the cell that starts `import math`"),
        (["math.pi"], "Run all the cells above"),
        ([DATA, "print(x)"], "Check its spelling"),
        ([IMPORTS, "check = 3", CHECK], "a new value by the cell that starts `check = 3`"),
        ([IMPORTS, "ask = 3", "ask('02-jar')"], f"rerun the cell that starts `{IMPORTS}`"),
        ([IMPORTS, "def check(): pass", CHECK], "The lesson's `check`"),
        ([IMPORTS, "hint = 'x'", "hint('02-gini')"], "The lesson's `hint`"),
        ([DATA, "X = {}", USE], "The lesson's `X`"),
        ([DATA, "sum = 0", USE], "Python's own `sum`"),
        (["def f(): return list('ab')", "list = [1]", "f()"], "Python's own `list`"),
        ([DATA, "X.clear()", USE], "To start afresh"),
        ([DATA, "X.keys['a']"], "Is a `()` missing"),
        ([DATA, "sum = 0", "sum = [long words]"], "If that is text, put quotes round it"),
        ([IMPORTS, "sum = 0\ndef gini(counts):\n    return sum(counts)", CHECK], "Python's own `sum`"),
    ],
)  # fmt: skip
def test_the_note_names_the_cause(run, cells, words):
    assert words in run(*cells)


@pytest.mark.parametrize(
    "cells",
    [
        [DATA, USE],
        [DATA, "1 / 0"],
        [DATA, "def broken(:"],
        [DATA, "X = {'b': 1}", "X['c']"],
        [DATA, "sum = 0", "X.sum()"],
        [DATA, "sum = 0", "del sum", "sum(1)"],
        [DATA, "X = 5", DATA, "X + 1"],
        ["mine = 1", "mine = 'a'", "mine + 1"],
        ["open('no such file')"],
    ],
)
def test_an_error_of_the_cells_own_gets_no_note(run, cells):
    assert run(*cells) == ""


def test_editing_a_lessons_cell_is_not_reusing_its_names(run):
    run(DATA)
    run(DATA.replace("'a'", "'b'"), id=LESSON[DATA])
    assert "another name" not in run(USE)


def test_a_renamed_notebook_still_gets_advice(run, tmp_path):
    (tmp_path / "leçon.ipynb").unlink()
    assert "Run all the cells above" in run(CHECK)


def test_a_cell_is_not_told_to_give_up_a_name_that_it_has_just_set(run):
    assert not run(DATA, "y, X = X, y\nX['a']")
    assert "was given a new value" in run(USE)
