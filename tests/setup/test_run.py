"""When run.py installs, and how. The installers are stood in for; test_environments.py uses real ones."""

import os
import runpy
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXTENSION = "treecore/course/jupyter/labextensions/treecore/static"


class Clone:
    """A copy of run.py that notes each command in place of running it."""

    def __init__(self, folder):
        self.folder = folder
        self.failing = set()

    def call(self, function, *arguments):
        script = runpy.run_path(str(self.folder / "run.py"))[function].__globals__
        self.commands, self.compiled_after = [], None
        script["module"] = self._note
        self.site_packages = script["site_packages"]
        self.result = script[function](*arguments)
        return self.commands

    def _note(self, *words):
        if words == ("treecore.support.warming",):
            self.compiled_after = self.commands[-1]
            return 0
        self.commands.append(" ".join(words))
        (self.site_packages() / "treecore").mkdir(exist_ok=True)
        return int(words[0] in self.failing or (words[-1][0] == "." and "install" in self.failing))


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "cours d'été"
    folder.mkdir()
    for name in ["run.py", "constraints.txt", "pyproject.toml"]:
        shutil.copy(ROOT / name, folder)
    return Clone(folder)


def test_it_installs_the_pinned_versions_once(clone):
    install = clone.call("set_up", ".")[-1]
    assert install.startswith("uv pip install")
    assert install.endswith("-c constraints.txt .")
    assert clone.compiled_after == install
    assert clone.call("set_up", ".") == []


def test_python_finds_the_course_as_it_is_now_with_no_pth_file(clone, tmp_path):
    clone.call("set_up", ".")
    (clone.site_packages() / "_treecore.pth").write_text("as release 0.2.0 left it")
    (clone.folder / "pyproject.toml").write_text("# changed")
    clone.call("set_up", ".")
    assert list(clone.site_packages().glob("*.pth")) == []
    (clone.folder / "treecore").mkdir()
    (clone.folder / "treecore" / "__init__.py").write_text("news = 'pulled'")
    (clone.folder / "treecore" / "__main__.py").write_text("from treecore import news; print(news)")
    python = clone.folder / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    assert subprocess.check_output([python, "-Im", "treecore"], text=True) == "pulled\n"


@pytest.mark.parametrize(
    ("system", "minor", "advice"),
    [
        ("macosx-x86_64", 14, "python3.13 run.py"),
        ("win-arm64", 11, "py -3.14 run.py"),
        ("win32", 13, "64-bit Python 3.13"),
    ],
)
def test_where_numba_has_no_wheel_it_names_a_python_that_has(clone, system, minor, advice):
    with pytest.raises(SystemExit, match=advice):
        clone.call("require_wheels", system, minor)


def test_what_another_python_left_unfinished_is_replaced(clone):
    clone.failing = {"install"}
    with pytest.raises(SystemExit):
        clone.call("set_up", ".")
    settings = clone.folder / ".venv" / "pyvenv.cfg"
    settings.write_text("version = 3.99.0")
    clone.failing = set()
    clone.call("set_up", ".")
    assert b"3.99" not in settings.read_bytes()


def test_the_development_tools_are_added_once_and_serve_a_learner_too(clone):
    clone.call("set_up", ".")
    assert clone.call("set_up", ".[dev]")[-1].endswith(" .[dev]")
    assert clone.call("set_up", ".") == clone.call("set_up", ".[dev]") == []


@pytest.mark.parametrize("name", ["constraints.txt", "pyproject.toml", f"{EXTENSION}/lesson.css"])
def test_it_installs_again_after_an_update(clone, name):
    clone.call("set_up", ".")
    (clone.folder / EXTENSION).mkdir(parents=True)
    (clone.folder / name).write_text("# changed")
    assert clone.call("set_up", ".")[-1].endswith("-c constraints.txt .")


def test_an_install_that_was_cut_short_is_done_again_in_full(clone):
    clone.failing = {"install"}
    with pytest.raises(SystemExit, match="Run this command again"):
        clone.call("set_up", ".")
    clone.failing = set()
    assert "--force-reinstall" in clone.call("set_up", ".")[-1]
    assert clone.call("set_up", ".") == []


def test_a_second_command_waits_for_the_first_and_installs_nothing(clone, capsys):
    second, note = Clone(clone.folder), clone._note
    with ThreadPoolExecutor() as pool:
        started = []

        def slowly(*words):
            if not started:
                started.append(pool.submit(second.call, "set_up", "."))
                while not started[0].done() and "Waiting" not in capsys.readouterr().out:
                    time.sleep(0.1)
            return note(*words)

        clone._note = slowly
        assert clone.call("set_up", ".")
        assert started[0].result() == []


def test_a_moved_folder_is_installed_again_in_full(clone):
    clone.call("set_up", ".")
    clone.folder = clone.folder.rename(clone.folder.with_name("elsewhere"))
    assert "--force-reinstall" in clone.call("set_up", ".")[-1]


def test_pip_takes_over_when_uv_fails(clone):
    clone.failing = {"uv"}
    assert clone.call("set_up", ".")[-1] == (
        "pip install --only-binary=numba --only-binary=llvmlite -c constraints.txt ."
    )


def test_with_a_folder_of_wheels_no_installer_uses_the_network(clone):
    (clone.folder / "wheels").mkdir()
    clone.failing = {"uv"}
    installs = [command for command in clone.call("set_up", ".") if " install " in command]
    assert len(installs) == 3
    assert all("--no-index --find-links wheels" in command for command in installs)


@pytest.mark.parametrize("tool", ["ruff", "mypy", "pytest", None])
def test_any_failing_tool_fails_the_test_command_and_the_rest_still_run(clone, tool):
    clone.failing = {tool}
    assert (
        clone.call("test", ["-k", "iris"])[-1]
        == "pytest -n 2 --dist loadscope --no-loadscope-reorder -k iris"
    )
    assert bool(clone.result) == (tool is not None)
