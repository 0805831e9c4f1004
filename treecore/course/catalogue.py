"""The lessons, each of which is one folder. See docs/authoring.md.

This loads no library, and reads no lesson's code until it is asked to.
"""

import re
import sys
import tomllib
from dataclasses import dataclass
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import RLock
from types import ModuleType

from treecore.course import files

CODE_CELL = re.compile(r"^```python(.*)\n((?s:.*?))\n```$", re.MULTILINE)
outside: list[Path] = []  # the folder of a teacher's own assignment, while it is built or marked
_loading = RLock()  # so that no thread is handed a module that another has only half run


@dataclass(frozen=True)
class Entry:
    """What a list of lessons says about one: its title, and its about.toml."""

    folder: Path
    title: str
    question: str
    learners: str  # what they do, for a teacher
    minutes: int
    needs: list[str]  # the lessons that it builds on directly
    further: bool = False  # whether it comes after the course proper
    picture: str = ""  # words from the cell whose picture stands for the lesson; by default, its first

    @property
    def number(self) -> str:
        return files.number_of(self.folder)

    @property
    def notebook(self) -> str:
        return f"{self.folder.name}.ipynb"


def folders() -> list[Path]:
    """Every lesson's folder, in the order of the course."""
    texts = sorted((files.NOTEBOOKS / "source").glob("[0-9]*_*/lesson.md"))
    return [*(text.parent for text in texts), *outside]


def folder(name: str) -> Path:
    return files.choose(name, folders())


def is_assignment(name: str) -> bool:
    return folder(name) in outside


def text(folder: Path) -> str:
    """A lesson's lesson.md, which a teacher's editor may have begun with a byte-order mark."""
    return (folder / "lesson.md").read_text(encoding="utf-8-sig")


def code_cells(folder: Path) -> list[tuple[str, str]]:
    """The marks and code of each, for a running lesson: `source` takes over a second to load."""
    return CODE_CELL.findall(text(folder))


def entry(folder: Path) -> Entry:
    about = tomllib.loads((folder / "about.toml").read_text(encoding="utf-8"))
    del about["format"]
    heading = text(folder).partition("\n")[0]
    return Entry(folder, heading.removeprefix("# ").rpartition(" · ")[2], **about)


def entries() -> list[Entry]:
    return [entry(folder) for folder in folders() if folder not in outside]


def load(file: Path) -> ModuleType:
    """Import a Python file of a lesson's folder, once, wherever that folder is."""
    name = f"treecore_lesson_{file.parent.name}_{file.stem}"
    with _loading:
        if getattr(sys.modules.get(name), "__file__", None) != str(file):
            spec = spec_from_file_location(name, file)
            assert spec and spec.loader
            sys.modules[name] = module = module_from_spec(spec)
            try:
                spec.loader.exec_module(module)
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


def checks(name: str) -> ModuleType:
    """A lesson's checks.py, as in `checks("04").FEATURES`."""
    return load(folder(name) / "checks.py")
