"""Imports point one way: commands -> course -> widgets -> estimators -> draw -> nodes -> algorithm."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1] / "treecore"
# Lowest first. A module imports only from its own layer and those before it.
LAYERS = {
    "algorithm": [
        "bins", "column", "compiling", "growing", "impurity", "orders", "pruning", "sorting", "splits",
        "targets", "tree", "walking",
    ],
    "support": ["support"],
    "data": ["datasets", "tables"],
    "nodes": ["nodes"],
    "draw": ["draw"],
    "estimators": ["estimators", "written"],
    "package": ["__init__"],  # which hands out the public names of all the above
    "widgets": ["widgets"],
    "course": ["course"],
    "commands": ["commands", "__main__"],
}  # fmt: skip
HEIGHT = {part: height for height, parts in enumerate(LAYERS.values()) for part in parts}
FILES = sorted(PACKAGE.rglob("*.py"))


def part_named(name):
    return "commands" if name.startswith("treecore.course.commands") else f"{name}.".split(".")[1]


def part_of(file):
    return part_named(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts))


def imports(file):
    """Every dotted name that a file imports, inside functions too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file}: write this import in full, starting at treecore"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def height_of(name):
    return HEIGHT.get(part_named(name), HEIGHT["__init__"])


def test_every_module_has_a_layer():
    assert {part_of(file) for file in FILES} == set(HEIGHT)


def test_no_module_imports_from_a_layer_above_it():
    upward = [
        f"{file.relative_to(PACKAGE)} imports {name}"
        for file in FILES
        for name in imports(file)
        if name.split(".")[0] == "treecore" and height_of(name) > HEIGHT[part_of(file)]
    ]
    assert upward == []


@pytest.mark.parametrize("module", LAYERS["algorithm"])
def test_the_algorithm_needs_only_numpy_and_numba(module):
    libraries = {name.split(".")[0] for name in imports(PACKAGE / f"{module}.py")}
    assert libraries - sys.stdlib_module_names <= {"numba", "numpy", "treecore"}


def loaded_by(code):
    script = f"{code}\nimport sys\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_the_public_names_load_neither_matplotlib_nor_widgets():
    loaded = loaded_by("from treecore import *")
    assert "treecore.growing" in loaded
    assert not loaded & {"matplotlib", "ipywidgets", "anywidget"}


def test_start_and_doctor_load_no_library_that_could_be_slow_or_broken():
    loaded = loaded_by("from treecore.course.commands import cli, doctor, start")
    assert not loaded & {"numba", "numpy", "pandas", "sklearn", "IPython", "jupyterlab", "nbformat"}


def test_a_running_lesson_loads_nothing_that_only_builds_notebooks():
    loaded = loaded_by(
        "from treecore.course import check, solution, tally\n"
        "def gini(counts): return 1 - sum((n / sum(counts)) ** 2 for n in counts)\n"
        "check('02-gini'); tally('02')"
    )
    assert "treecore.course.helping" in loaded
    assert not loaded & {"jupytext", "nbformat", "jsonschema", "jupyter_server"}
