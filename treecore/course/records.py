"""The files that hold a learner's progress: one for each notebook, in a folder beside it.

A file of its own means that two open lessons never write over each other.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from treecore.course import stamp
from treecore.support.writing import free_name, write_whole

FOLDER = ".treecore-progress"
FORMAT = 1
LARGEST = 1_000_000  # bytes
SECTIONS = {
    # "name"; the "lesson" and the "exercises" that count in it; the "place" and "cell" last worked on
    "learner": str,
    "guesses": str,  # by question: the option chosen
    "hints": int,  # by exercise: how many are open
    "opened": bool,  # by id: a solution, or an answer that the learner chose to look at
    "verdicts": str,  # by exercise: "right" or "wrong", at the last try
    "mistakes": str,  # by exercise: the name of the last mistake, which stays once it is mended
    "widgets": str,  # by the widget's key: its state
}
Record = dict[str, dict[str, Any]]


class Newer(Exception):
    """The file comes from a later version of the course."""


def file_of(notebook: Path) -> Path:
    return notebook.parent / FOLDER / f"{notebook.stem}.json"


def notebook_of(file: Path) -> Path:
    return file.parent.parent / f"{file.stem}.ipynb"


def blank() -> Record:
    return {section: {} for section in SECTIONS}


def read(file: Path) -> Record:
    """A file's sections, which are empty if there is no file. A damaged file raises ValueError."""
    if not file.exists():
        return blank()
    if not file.is_file() or file.stat().st_size > LARGEST:
        raise ValueError("not a small file")
    try:
        saved = json.loads(file.read_bytes())
        if saved["format"] > FORMAT:
            raise Newer
        record = {section: saved.get(section, {}) for section in SECTIONS}
        if all(type(value) is kind for name, kind in SECTIONS.items() for value in record[name].values()):
            return record
    except (KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise ValueError("not a record of progress")


def write(file: Path, record: Record) -> None:
    write_whole(file, json.dumps({"format": FORMAT, **record}, indent=1))


def set_aside(file: Path, why: str) -> Path:
    """Move a file out of use, without destroying it."""
    return file.rename(free_name(file.with_suffix(f".{why}")))


def file_for(notebook: Path) -> Path:
    """The file that holds a notebook's record. A renamed notebook's is still under its old name."""
    own = file_of(notebook)
    if own.exists() or not _has_been_used(notebook):
        return own
    left = [file for file in own.parent.glob("*.json") if _was_renamed(file, stamp.lesson_of(notebook))]
    return max(left, key=os.path.getmtime, default=own)


def _has_been_used(notebook: Path) -> bool:
    return any(cell.get("execution_count") for cell in stamp.cells(notebook))


def _was_renamed(file: Path, lesson: str) -> bool:
    with suppress(OSError, ValueError, Newer):
        return not notebook_of(file).exists() and read(file)["learner"].get("lesson") == lesson
    return False


def begin_afresh(new_copy: Path) -> None:
    """Move aside the record of an earlier notebook of this name, which may live on under another."""
    if (file := file_of(new_copy)).exists():
        file.rename(free_name(file.with_stem(f"{file.stem}.earlier")))
