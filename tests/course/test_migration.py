"""A copy that 0.1.0 or 0.2.0 saved keeps its verdicts and its drawings, though it has no record."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import treecore
from treecore.course import files, memory, records
from treecore.course.commands.progress.standing import standings
from treecore.widgets import Boundaries, Staircase
from treecore.widgets.cut_editor import CutEditor

IRIS = treecore.datasets.load_iris()
X, SPECIES, WIDTH = IRIS.iloc[:, :3], IRIS["species"], IRIS["petal width (cm)"]
TREE = {"feature": "petal length (cm)", "threshold": 2.5, "yes": "setosa", "no": "versicolor"}
OLD_NOTE = "This is a still picture. To make it live, choose Run ▸ Run All Cells."


def cell(source, text, html="", id="widget"):
    shown = new_output("display_data", {"text/plain": text, "text/html": html})
    return new_code_cell(source, outputs=[shown], id=id)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Saves these cells as lesson 01, and goes on as its kernel would while the widget's cell runs."""

    def save(*cells):
        notebook = tmp_path / files.find_lesson("01").name
        nbformat.write(new_notebook(cells=list(cells)), notebook)
        monkeypatch.setattr(memory, "current", memory.Memory(records.file_of(notebook)))
        memory.current.cell = "widget"

    monkeypatch.setattr(CutEditor, "store", memory.widgets)
    monkeypatch.setattr(CutEditor, "earlier_drawing", staticmethod(memory.earlier_drawing))
    return save


def test_the_map_counts_saved_verdicts_until_there_are_newer_ones(saved, tmp_path):
    said = {"01-widest": "✓ Right.", "01-my-tree": "✗ Not yet.", "01-accuracy": "○ Waiting for you."}
    saved(*(cell(f'check("{id}")', text, id=id) for id, text in said.items()))
    assert standings(tmp_path)[1].marks == ["right", "wrong", ""]
    memory.keep_verdict("01-my-tree", "right")
    assert standings(tmp_path)[1].summary == "2 of 3 exercises"


def test_a_drawn_tree_outlasts_the_output_that_held_it(saved):
    saved(cell("board", f"100 of 150 right.\nmy_tree = treecore.WrittenTree({TREE})", OLD_NOTE))
    assert Boundaries(X, SPECIES).model.nested == TREE
    saved(cell("board", ""))
    assert Boundaries(X, SPECIES).model.nested == TREE


def test_cuts_come_back_once_and_can_then_be_cleared(saved):
    saved(cell("stairs", "With 2 cuts.\nmy_cuts = [5.5, 6]", OLD_NOTE))
    stairs = Staircase(X, WIDTH)
    assert stairs.cuts == [5.5, 6]
    stairs.set(cuts=[])
    assert Staircase(X, WIDTH).cuts == []


@pytest.mark.parametrize(
    "old",
    [
        cell("board", f"my_tree = treecore.WrittenTree({TREE})", "A picture of the widget as it was left."),
        cell("board", f"my_tree = treecore.WrittenTree({TREE})", OLD_NOTE, id="another"),
        cell("board", f"my_tree = treecore.WrittenTree({TREE | {'feature': 'mass'}})", OLD_NOTE),
        cell("board", "my_tree = treecore.WrittenTree(print(1))", OLD_NOTE),
        cell("board", "my_cuts = [5.5, 6]", OLD_NOTE),
    ],
    ids=["a newer release", "another cell", "other data", "code", "another widget"],
)
def test_no_other_output_is_taken_for_the_drawing(saved, old):
    saved(old)
    assert Boundaries(X, SPECIES).sketch.cuts == {}
