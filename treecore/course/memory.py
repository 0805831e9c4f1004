"""What the course remembers of the work in the open notebook. records.py has the form of its file.

Where there is no learner's notebook (a build, marking, slides, a solved copy), everything lasts only as long
as Python does.
"""

import os
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Any

from IPython.display import display

from treecore.course import CourseError, editions, migration, records, stamp
from treecore.course.error_hints import open_notebook
from treecore.course.feedback import Note
from treecore.course.records import FOLDER, SECTIONS, Record


class Memory:
    """One notebook's record. The file is read again before each use, and changes are laid over it."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file
        self.cell = ""  # the id of the cell that is running
        self._cells: dict[str, str] = {}  # by key: the cell that first asked about it
        self.trouble = ""  # the first thing to go wrong
        self._unsaved = records.blank()  # None marks a deletion.
        self._turn = RLock()  # A widget's events may arrive on a thread of their own.

    def record(self) -> Record:
        with self._turn:
            return self._with_changes(self._saved() or records.blank())

    def get(self, section: str, key: str) -> Any:
        if self.cell:
            self._cells.setdefault(key, self.cell)
        return self.record()[section].get(key)

    def put(self, section: str, key: str, value: Any, place: bool = False) -> None:
        with self._turn:
            if self.get(section, key) == value:
                return
            self._unsaved[section][key] = value
            if place:
                where = {"place": key, "cell": self._cells.get(key, "")}
                self._unsaved["learner"] |= where
            if (saved := self._saved()) and self.file:
                try:
                    records.write(self.file, self._with_changes(saved))
                    self._unsaved = records.blank()
                except OSError as error:
                    self._cannot_save(f"cannot be written ({error.strerror})")

    def _with_changes(self, saved: Record) -> Record:
        merged = {name: saved[name] | self._unsaved[name] for name in SECTIONS}
        return {name: {k: v for k, v in section.items() if v is not None} for name, section in merged.items()}

    def _saved(self) -> Record | None:
        """What the file holds, or None if it must be left alone."""
        if self.file is None:
            return None
        try:
            try:
                return records.read(self.file)
            except ValueError:
                kept = records.set_aside(self.file, "damaged")
                self.trouble = self.trouble or (
                    "The record of your guesses, hints and drawings was damaged, so a new one begins here. "
                    f"All that you typed is safe. The old record is now `{FOLDER}/{kept.name}`."
                )
                return records.blank()
        except records.Newer:
            self._cannot_save("comes from a newer version of treecore, and is left as it is")
        except OSError as error:
            self._cannot_save(f"cannot be read ({error.strerror})")
        return None

    def _cannot_save(self, why: str) -> None:
        assert self.file
        self.trouble = self.trouble or (
            f"`{FOLDER}/{self.file.name}` {why}. The lesson still works, but until that is mended, "
            "new guesses, hints and drawings will be forgotten when Python restarts."
        )


current = Memory()


class Section(MutableMapping[str, Any]):
    """One section of the open notebook's record, as a dictionary that saves itself."""

    def __init__(self, name: str, marks_place: bool = False) -> None:
        self.name, self.marks_place = name, marks_place

    def __getitem__(self, key: str) -> Any:
        if (value := current.get(self.name, key)) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: Any) -> None:
        current.put(self.name, key, SECTIONS[self.name](value), self.marks_place)

    def __delitem__(self, key: str) -> None:
        current.put(self.name, key, None)

    def __iter__(self) -> Iterator[str]:
        return iter(current.record()[self.name])

    def __len__(self) -> int:
        return len(current.record()[self.name])


learner, opened, mistakes = Section("learner"), Section("opened"), Section("mistakes")
guesses, hints, verdicts, widgets = (
    Section(name, marks_place=True) for name in ("guesses", "hints", "verdicts", "widgets")
)


def keep_verdict(id: str, status: str, mistake: str = "") -> None:
    """An answer whose cell has not been run since a restart is "unattempted", and that undoes nothing."""
    if status != "unattempted" and mistake != "earlier-exercise":
        verdicts[id] = status
        if mistake:
            mistakes[id] = mistake


def learners_name(variables: dict[str, Any]) -> str:
    name = variables.get("my_name")
    return " ".join(name.split())[:100] if isinstance(name, str) else ""


def earlier_drawing() -> Any:
    """What the running cell's widget showed when an earlier release saved it, if anything."""
    cells = stamp.cells(records.notebook_of(current.file)) if current.file else []
    return next((migration.drawing(cell) for cell in cells if cell.get("id") == current.cell), None)


def watch(shell: Any) -> None:
    """Start remembering for the notebook that an IPython shell belongs to, if it is a learner's."""
    global current
    if notebook := _learners_notebook(shell):
        file = records.file_of(notebook)
        with suppress(OSError):
            if (earlier := records.file_for(notebook)) != file:
                earlier.rename(file)
        about = {"lesson": stamp.lesson_of(notebook), "exercises": " ".join(_exercises_of(notebook))}
    elif _is_colab(shell):
        # The notebook is not on Colab's computer, which is lent to one learner. No two lessons share an id.
        file, about = Path(shell.starting_dir, FOLDER, "colab.json"), {}
    else:
        return
    if current.file != file:
        current = Memory(file)
        _follow_cells(shell, about)


def _follow_cells(shell: Any, about: dict[str, str]) -> None:
    mentioned = False

    def before_cell(info: Any) -> None:
        current.cell = info.cell_id or ""

    def after_cell(_result: object) -> None:
        nonlocal mentioned
        current.cell = ""
        learner.update(about)
        if name := learners_name(shell.user_ns):
            learner["name"] = name
        if current.trouble and not mentioned:
            mentioned = True
            display(Note("help", "About your progress.", [current.trouble]))

    shell.events.register("pre_run_cell", before_cell)
    shell.events.register("post_run_cell", after_cell)


def _is_colab(shell: Any) -> bool:
    return type(shell).__module__.startswith("google.colab")


def _learners_notebook(shell: Any) -> Path | None:
    if not hasattr(shell, "kernel"):
        return None
    if "JPY_SESSION_NAME" not in os.environ and not _is_colab(shell):
        from treecore.course import classic

        if name := classic.notebook():
            os.environ["JPY_SESSION_NAME"] = name  # as newer servers do
    with suppress(OSError):
        if (notebook := open_notebook(shell)) and stamp.is_learners(notebook):
            # A kernel that was started from inside a notebook inherits Jupyter's word, but not its folder.
            ours = "__vsc_ipynb_file__" in shell.user_ns or notebook.parent.samefile(shell.starting_dir)
            return notebook.absolute() if ours else None
    return None


def _exercises_of(notebook: Path) -> list[str]:
    """The ids that count. The record holds them so that the course map need load no lesson's libraries."""
    code = [cell["source"] for cell in stamp.cells(notebook) if cell["cell_type"] == "code"]
    with suppress(CourseError):
        held = editions.held(stamp.lesson_of(notebook), code, stamp.version(notebook))
        return [id for id, exercise in held.items() if not exercise.optional]
    return []
