"""Learners keep their copies when the course updates, so a released lesson must still run and be marked.

released/VERSION.json holds the code cells of that release's solutions, by lesson. Never edit one.
"""

import json
import re
from pathlib import Path

import nbformat
import pytest

from treecore.course import catalogue, source
from treecore.course.commands import build
from treecore.course.commands.marking import submission


def changed_lessons(n_releases):
    """Each different set of cells in the latest releases, once. Today's are run by tests/lessons."""
    seen = [
        [cell.source for cell in lesson.notebook("solution").cells if cell.cell_type == "code"]
        for lesson in map(source.read, catalogue.folders())
    ]
    for release in sorted(Path(__file__).with_name("released").glob("*.json"), reverse=True)[:n_releases]:
        for number, cells in json.loads(release.read_bytes()).items():
            if cells not in seen:
                seen.append(cells)
                yield pytest.param(number, cells, id=f"{release.stem}-{number}")


def pytest_generate_tests(metafunc):
    n_releases = None if metafunc.config.getoption("--every-release") else 1
    metafunc.parametrize(("number", "cells"), list(changed_lessons(n_releases)))


def test_a_released_solution_runs_and_gets_every_mark(number, cells, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in cells])
    nbformat.write(notebook, tmp_path / "handed in.ipynb")
    assert submission.read(tmp_path / "handed in.ipynb", tmp_path).lesson.number == number

    outputs = [output for cell in build.execute(notebook).cells for output in cell.outputs]
    assert [f"{output.ename}: {output.evalue}" for output in outputs if "ename" in output] == []
    shown = [output.get("data", {}).get("text/plain", "") for output in outputs]
    assert [text for text in shown if text.startswith(("Not found.", "✗", "○"))] == []
    assert re.match(r"(\d+) of \1 exercises right", shown[-1])
