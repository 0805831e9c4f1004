"""The course on libraries other than the pinned ones: Colab's, and the oldest that pyproject.toml allows."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import nbformat
import pytest
from jupyter_client import BlockingKernelClient

from tests.browser.lab import PATIENCE, private_jupyter, running, stop, wait_for
from treecore.course import catalogue, files, records, source
from treecore.course.commands import audit, build, hosted

ROOT = Path(__file__).resolve().parents[2]
UV = [sys.executable, "-m", "uv", "--system-certs"]
# What Colab has of the libraries that bear on the course. Google lists them in googlecolab/backend-info.
COLAB = {
    "numpy": "2.1.3", "scipy": "1.16.3", "pandas": "2.2.3", "scikit-learn": "1.6.1", "numba": "0.61.2",
    "matplotlib": "3.10.0", "pillow": "11.3.0", "chardet": "5.2.0", "pooch": "1.9.0", "psutil": "5.9.5",
    "ipython": "7.34.0", "ipykernel": "6.17.1", "traitlets": "5.7.1", "pyzmq": "26.2.1", "tornado": "6.5.7",
    "ipywidgets": "7.7.1", "anywidget": "0.9.21", "jupyterlab-widgets": "3.0.16", "notebook": "6.5.7",
    "jupyter-client": "7.4.9", "jupyter-core": "5.9.1", "jupyter-server": "2.20.0", "jupytext": "1.19.5",
    "nbclient": "0.10.4", "nbformat": "5.11.1", "markdown-it-py": "4.2.0", "mdit-py-plugins": "0.6.1",
    "markupsafe": "3.0.3", "packaging": "26.3", "pygments": "2.21.0",
}  # fmt: skip
# Not `jupyter execute`, which now and then hangs at a cell that calls `interact`. See build.SilentOutput.
EXECUTE = """
import sys, nbformat
from treecore.course.commands.build import execute
nbformat.write(execute(nbformat.read(sys.argv[1], 4)), sys.argv[1])
"""


class Environment:
    def __init__(self, folder):
        self.folder = folder
        self.python = folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.variables = os.environ | private_jupyter(folder)
        self.variables["PATH"] = os.pathsep.join([str(self.python.parent), *os.get_exec_path()])
        self.variables["NUMBA_CACHE_DIR"] = str(folder / "numba")
        for name in ["PYTHONPATH", "JUPYTER_PATH", "PYTHONDONTWRITEBYTECODE", "PYTEST_ADDOPTS"]:
            self.variables.pop(name, None)
        self.run(*UV, "venv", "--python", sys.executable, "venv")
        self.run(*UV, "build", "--wheel", "--out-dir", ".", ROOT)
        [self.wheel] = folder.glob("*.whl")

    def run(self, *command, status=0):
        done = subprocess.run(
            command, cwd=self.folder, env=self.variables, capture_output=True, text=True, errors="replace"
        )
        assert done.returncode == status, done.stdout[-5000:] + done.stderr[-5000:]
        return done.stdout + done.stderr

    def module(self, *words, status=0):
        return self.run(self.python, "-m", *words, status=status)

    def install(self, *words):
        self.run(*UV, "pip", "install", "--python", self.python, *words)

    def versions(self):
        return set(self.run(*UV, "pip", "freeze", "-q", "--python", self.python).splitlines())

    def run_lesson(self, path):
        """No error and no warning; every check passes, and every number in the prose holds."""
        lesson, file = source.read(path), self.folder / "lesson.ipynb"
        nbformat.write(audit.audited(lesson.notebook("solution"), lesson, "solution"), file)
        self.run(self.python, "-c", EXECUTE, file)
        cells = [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
        assert all(cell.execution_count for cell in cells)
        assert [f"{error.ename}: {error.evalue}" for cell in cells for error in build.errors(cell)] == []
        assert [each.text for cell in cells for each in cell.outputs if each.get("name") == "stderr"] == []


@pytest.fixture(scope="module")
def colab(online, tmp_path_factory):
    """With the course installed by the first cell of a hosted copy."""
    colab = Environment(tmp_path_factory.mktemp("colab"))
    colab.install("pip", "pytest", "openpyxl", *map("==".join, COLAB.items()))
    colab.before = colab.versions()
    first_cell = nbformat.v4.new_code_cell(hosted.INSTALL.format(colab.wheel.name))
    nbformat.write(nbformat.v4.new_notebook(cells=[first_cell]), colab.folder / "install.ipynb")
    colab.module("jupyter", "execute", "install.ipynb")
    colab.module("treecore.support.warming")
    return colab


@pytest.fixture(scope="module")
def oldest(online, tmp_path_factory):
    oldest = Environment(tmp_path_factory.mktemp("oldest"))
    lowest = ["--resolution=lowest-direct", "--only-binary=:all:"]
    oldest.install(*lowest, "-r", ROOT / "pyproject.toml", "--extra=lab")
    oldest.install("--no-deps", oldest.wheel)
    oldest.module("treecore.support.warming")
    return oldest


def test_installing_on_colab_changes_nothing_that_is_there(colab):
    assert colab.before < colab.versions()


@pytest.mark.parametrize("path", catalogue.folders(), ids=lambda path: path.stem)
def test_a_lesson_on_colab(colab, path):
    colab.run_lesson(path)


def test_the_widgets_on_colab(colab):
    colab.module("pytest", "-q", "-p", "no:cacheprovider", ROOT / "tests" / "widgets")


def test_start_will_not_serve_with_colabs_parts_of_jupyter(colab):
    assert "jupyter-client>=" in colab.module("treecore", "start", "mine", "--no-browser", status=1)


def test_classic_notebook_remembers(colab, tmp_path):
    lesson = Path(shutil.copy(files.find_lesson("01"), tmp_path / "leçon 1.ipynb"))
    runtime = Path(colab.variables["JUPYTER_RUNTIME_DIR"])
    command = [colab.python, "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    server = subprocess.Popen([*command, "--port=18888"], cwd=tmp_path, env=colab.variables)
    client = BlockingKernelClient()
    try:
        [file] = wait_for(lambda: [*filter(os.path.getsize, runtime.glob("nbserver-*.json"))], "Notebook")
        about = json.loads(file.read_bytes())
        session = json.dumps({"path": lesson.name, "type": "notebook"}).encode()
        with urlopen(f"{about['url']}api/sessions?token={about['token']}", session, PATIENCE) as reply:
            client.load_connection_file(str(runtime / f"kernel-{json.load(reply)['kernel']['id']}.json"))
        client.start_channels()
        client.execute('from treecore.course import hint; hint("01-widest")', reply=True, timeout=PATIENCE)
    finally:
        client.stop_channels()
        stop(server)
    assert records.read(records.file_of(lesson))["hints"] == {"01-widest": 1}


@pytest.mark.parametrize("number", ["01", "07", "14"])
def test_a_lesson_at_the_lower_bounds(oldest, number):
    oldest.run_lesson(source.find(number).path)


def test_the_commands_at_the_lower_bounds(oldest):
    assert "All is well" in oldest.module("treecore", "doctor", "mine")
    oldest.module("treecore", "export")
    oldest.module("treecore", "activities")
    (oldest.folder / "in").mkdir()
    shutil.copy(source.find("00").solution_path, oldest.folder / "in")
    oldest.module("treecore", "grade", "in")
    assert "Not marked" not in (oldest.folder / "marks.csv").read_text(encoding="utf-8")


def test_start_encrypts_its_kernels_at_the_lower_bounds(oldest):
    command = [oldest.python, "-Pm", "treecore", "start", oldest.folder / "mine", "--no-browser", "--port=0"]
    with running(command, oldest.variables, oldest.folder / "log") as server:
        with urlopen(f"{server.url}treecore?token={server.token}", timeout=PATIENCE) as course_map:
            assert b"Start here" in course_map.read()
        with urlopen(f"{server.url}api/kernels?token={server.token}", b"", PATIENCE) as reply:
            connection = Path(
                oldest.variables["JUPYTER_RUNTIME_DIR"], f"kernel-{json.load(reply)['id']}.json"
            )
        assert "curve_secretkey" in connection.read_text()
