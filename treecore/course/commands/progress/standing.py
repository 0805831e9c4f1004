"""Where one learner stands in each lesson, from their notebooks and what the course remembers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from treecore.course import catalogue, migration, records, stamp

HEADING = re.compile(r"^## +(.+)$", re.MULTILINE)
Cells = Sequence[dict[str, Any]]


@dataclass(frozen=True)
class Standing:
    entry: catalogue.Entry
    notebook: Path  # of several copies, the one last worked in
    marks: list[str]  # for each exercise: "right", "wrong" or ""
    started: bool = False
    when: float = 0  # when it was last worked in
    cell: str = ""  # the id of the cell to carry on from
    section: str = ""
    unreadable: bool = False

    @property
    def finished(self) -> bool:
        return set(self.marks) == {"right"}

    @property
    def summary(self) -> str:
        if self.unreadable:
            return "Its progress cannot be read"
        if not self.started:
            return "Not started"
        if not self.marks:
            return "Started"
        return "Finished" if self.finished else f"{self.marks.count('right')} of {len(self.marks)} exercises"


def standings(folder: Path) -> list[Standing]:
    copies = [(stamp.lesson_of(copy), copy) for copy in folder.glob("*.ipynb") if stamp.is_learners(copy)]
    found = []
    for entry in catalogue.entries():
        own = [copy for number, copy in copies if number == entry.number] or [folder / entry.notebook]
        found.append(max((_standing(entry, copy) for copy in sorted(own)), key=lambda each: each.when))
    return found


def latest(lessons: list[Standing]) -> Standing | None:
    """The lesson last worked in or, if that is finished, the next that is not."""
    last = lessons.index(max(lessons, key=lambda lesson: lesson.when))
    return next((lesson for lesson in lessons[last:] + lessons[:last] if not lesson.finished), None)


def _standing(entry: catalogue.Entry, notebook: Path) -> Standing:
    cells, record, when = stamp.cells(notebook), records.blank(), 0.0
    # A copy from before the course remembered has no record, but is started all the same.
    edited = notebook.exists() and stamp.worked_in(notebook)
    try:
        file = records.file_for(notebook)
        record = records.read(file)
        with suppress(FileNotFoundError):
            when = notebook.stat().st_mtime if edited else 0
            when = file.stat().st_mtime
    except (OSError, ValueError, records.Newer):
        return Standing(entry, notebook, [], started=True, unreadable=True)
    shown = migration.verdicts(cells) if edited else {}
    exercises = record["learner"].get("exercises", "").split() or shown
    marks = [record["verdicts"].get(id) or shown.get(id, "") for id in exercises]
    place = place_in(cells, record)
    cell = "" if place is None else cells[place].get("id", "")
    return Standing(entry, notebook, marks, bool(when), when, cell, section_at(cells, place))


def place_in(cells: Cells, record: records.Record) -> int | None:
    """The position of the cell that was last worked on."""
    place, cell_id = (record["learner"].get(name) for name in ("place", "cell"))
    code = {position: cell for position, cell in enumerate(cells) if cell["cell_type"] == "code"}
    by_name = (position for position, cell in code.items() if place and f'"{place}"' in cell["source"])
    by_id = (position for position, cell in code.items() if cell_id and cell.get("id") == cell_id)
    return next(by_id, next(by_name, None))


def section_at(cells: Cells, place: int | None) -> str:
    prose = "\n".join(cell["source"] for cell in cells[: place or 0] if cell["cell_type"] == "markdown")
    return ["", *HEADING.findall(prose)][-1]
