"""One handed-in file: its code, which lesson it is, and then its marks."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from treecore.course import editions
from treecore.course.commands.key import Key
from treecore.course.commands.marking.platforms import Sender, sender
from treecore.course.exercise import Exercise
from treecore.course.lesson import Lesson, find, numbers
from treecore.course.verdict import Verdict

LARGEST_MB = 50
NOT_REACHED = Verdict("unattempted", "Marking stopped before it reached this exercise.")


@dataclass(eq=False)
class Submission:
    file: str
    sender: Sender
    lesson: Lesson | None = None
    exercises: dict[str, Exercise] = field(default_factory=dict)  # those that it is marked on
    cells: list[str] = field(default_factory=list)  # the code, and nothing else of the notebook
    stamp: str | None = None  # the version of the lesson that it was copied from, if it says
    attachments: dict[str, Path] = field(default_factory=dict)  # by the name that its code uses
    note: str = ""
    name: str = ""
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by id; an exercise never reached has none
    problems: list[str] = field(default_factory=list)
    page: str = ""

    def verdict(self, id: str) -> Verdict:
        return self.verdicts.get(id, NOT_REACHED)

    @property
    def solved(self) -> set[str]:
        return {id for id, verdict in self.verdicts.items() if verdict.status == "right"} & {*self.exercises}


def read_all(paths: list[Path], folder: Path, key: Key | None = None) -> list[Submission]:
    """One for each file, except a platform's receipts, and data or modules that a notebook beside it uses."""
    everything = {path: read(path, folder, key) for path in paths}
    others = {path: each for path, each in everything.items() if not each.lesson and path.is_file()}
    for path, notebook in everything.items():
        code = "\n".join(notebook.cells) if notebook.lesson else ""
        notebook.attachments |= {
            each.sender.file_name: other
            for other, each in others.items()
            if (other.parent, each.sender.id) == (path.parent, notebook.sender.id)
            and other.stat().st_size <= LARGEST_MB * 1e6
            and each.sender.file_name not in notebook.attachments
            and _uses(code, each.sender.file_name)
        }
    attached = {path for each in everything.values() for path in each.attachments.values()}
    return [each for path, each in everything.items() if each.sender.file_name and path not in attached]


def _uses(code: str, file_name: str) -> bool:
    module = re.escape(file_name.removesuffix(".py"))
    use = rf"\b(from|import) {module}\b" if file_name.endswith(".py") else rf"""["']{module}["']"""
    return bool(file_name.strip(".")) and re.search(use, code) is not None


def read(path: Path, folder: Path, key: Key | None = None) -> Submission:
    """Whatever the file is called, it is a notebook if it reads as one."""
    found = Submission(path.relative_to(folder).as_posix(), sender(path, folder))
    if trouble := _read_into(found, path, key):
        found.note = f"Not marked: {trouble}"
    return found


def _read_into(found: Submission, path: Path, key: Key | None) -> str:
    try:
        if not path.is_file():
            return "it is a link, or a folder that cannot be opened."
        if path.stat().st_size > LARGEST_MB * 1e6:
            return f"it is larger than {LARGEST_MB} MB."
        notebook = json.loads(path.read_bytes())
        cells = ["".join(cell.get("source", "")) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    except OSError as error:
        return f"it cannot be read ({error.strerror})."
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return _why_unreadable(path)
    match notebook:
        case {"metadata": {"treecore": {"assignment": str(name)}}} if not key or name != key.name:
            return f"it is the assignment {name!r}. Give that one's key with --key."
    if not (lesson := _lesson_of(cells, notebook)):
        return "it is not a lesson of this course."
    match notebook:
        case {"metadata": {"treecore": {"version": str(stamp), "lesson": lesson.number}}}:
            found.stamp = stamp
    found.lesson, found.cells = lesson, cells
    if key and lesson.number == key.number:
        found.attachments = key.given
    found.exercises = editions.held(lesson.number, cells, found.stamp)
    return ""


def _why_unreadable(path: Path) -> str:
    if path.suffix.lower() == ".ipynb":
        return "the notebook is damaged or empty. Ask for it again."
    if path.suffix.lower() == ".zip":
        return "it is a zip file. Unpack it, then mark again."
    return "it is not a notebook. Ask for the .ipynb file."


def _lesson_of(cells: list[str], notebook: dict[str, Any]) -> Lesson | None:
    """Go by the ids that the code uses, or else the build's stamp, or else the answers' names."""
    if number := editions.lesson_of(cells):
        return find(number)
    installed, code = numbers(), "\n".join(cells)
    match notebook:
        case {"metadata": {"treecore": {"lesson": str(number)}}} if number in installed:
            return find(number)
    best = max(map(find, installed), key=lambda lesson: _share_answered(lesson, code), default=None)
    return best if best and _share_answered(best, code) > 0.5 else None


def _share_answered(lesson: Lesson, code: str) -> float:
    answered = [defines(code, exercise.variable) for exercise in lesson.current.values()]
    return sum(answered) / max(len(answered), 1)


def defines(code: str, variable: str) -> bool:
    """Whether code seems to give `variable` a value. The code need not be valid Python."""
    definition = rf"^[ \t]*(?:(?:def|class) +{variable}\b|{variable} *=(?!=))"
    return re.search(definition, code, re.MULTILINE) is not None
