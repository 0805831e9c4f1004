"""Filling one column of the gradebook that a learning platform exports. Every other cell stays as it was."""

import codecs
import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from treecore.course import CourseError
from treecore.course.commands.marking.scheme import Scheme
from treecore.course.commands.marking.submission import Submission

LARGEST_MB = 10
MOST_IN_HEADING = re.compile(r"\[Total Pts: (?:up to )?([\d.,]+)")  # Blackboard
NUMBER_IN_HEADING = re.compile(r" (\(\d+\)|\[Total Pts:.*)$")
MOST_IN_ROW = ("points possible", "points")  # Canvas, Classroom


class Gradebook:
    def __init__(self, path: Path, column: str) -> None:
        self.path = path
        if path.stat().st_size > LARGEST_MB * 1e6:
            raise CourseError(f"{path} is larger than {LARGEST_MB} MB. Export only the one assignment.")
        content = path.read_bytes()
        # The platform must get back the form that it gave.
        marks = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16"}
        self.encoding = next((name for mark, name in marks.items() if content.startswith(mark)), "utf-8")
        try:
            text = content.decode(self.encoding)
            self.delimiter = max(",;\t", key=lambda sign: len(next(_rows(text, sign), [])))
            self.head, *self.rows = _rows(text, self.delimiter)
        except (ValueError, csv.Error):
            raise CourseError(
                f"{path} cannot be read. Give the CSV file as the platform exported it."
            ) from None
        self.headings = [heading.strip().casefold() for heading in self.head]
        self.rows = [row + [""] * (len(self.head) - len(row)) for row in self.rows if row]
        self.learners: dict[str, list[list[str]]] = defaultdict(list)
        for row in self.rows:
            for key in self._keys(dict(zip(self.headings, row, strict=False))):
                self.learners[key].append(row)
        if not self.learners:
            raise CourseError(
                f"{path} has no learners under the headings ID (Canvas), Identifier (Moodle), Username "
                "(Blackboard), or First Name and Last Name (Classroom). Export it in English."
            )
        self.column = self._find(column or "Grade")

    @staticmethod
    def _keys(row: dict[str, str]) -> set[str]:
        """What the platform calls this learner in its file names."""
        if "identifier" in row:  # "Participant 1234"
            return set(re.findall(r"\d+$", row["identifier"].strip()))
        name = f"{row.get('first name', '')} {row.get('last name', '')}"
        return {_plain(row.get("id") or row.get("username") or name)} - {""}

    def _find(self, column: str) -> int:
        names = [NUMBER_IN_HEADING.sub("", heading) for heading in self.head]
        places = [n for n, name in enumerate(names) if _plain(column) in (_plain(name), self.headings[n])]
        if len(places) != 1:
            listed = "".join(f"\n  {heading}" for heading in self.head)
            raise CourseError(f'Say which one column of the gradebook to fill, with --column "NAME":{listed}')
        return places[0]

    def _most(self, row: list[str]) -> str:
        """What the assignment is out of, as the file writes it, or "" if it does not say."""
        if "maximum grade" in self.headings:  # Moodle
            return row[self.headings.index("maximum grade")].strip()
        if found := MOST_IN_HEADING.search(self.head[self.column]):
            return found[1]
        tops = (top for top in self.rows[:3] if _plain(top[0]) in MOST_IN_ROW)
        return next((top[self.column].strip() for top in tops), "")

    def fill(self, submissions: list[Submission], scheme: Scheme) -> list[str]:
        """Enter each learner's mark where it is certain, and return a line about each of the others."""
        by_learner, left = defaultdict(list), []
        for each in submissions:
            if each.sender.id:
                by_learner[_plain(each.sender.id)].append(each)
            elif each.lesson:
                left.append(f"{each.file}: its name does not say whose it is.")
        for id, files in by_learner.items():
            if trouble := self._enter(self.learners.get(id, []), files, scheme):
                left.append(f"{files[0].sender.id}: {trouble}")
        return left

    def _enter(self, rows: list[list[str]], files: list[Submission], scheme: Scheme) -> str:
        latest = max(each.sender.attempt for each in files)
        marked = [each for each in files if each.lesson and each.sender.attempt == latest]
        ids = [id for each in marked for id in each.exercises]
        if len(rows) != 1:
            return "two learners in the gradebook have this name." if rows else "not in the gradebook."
        if not marked or any(each.note for each in marked):
            return (marked or files)[-1].note or "their work was not marked to the end."
        if len(ids) != len(set(ids)):
            return "they handed in the lesson more than once."
        points = sum(map(scheme.points, marked))
        possible = sum((scheme.chosen or scheme.weights(marked[0])).values())
        if not possible:
            return "this work has no exercise that counts."
        most, there = self._most(rows[0]), rows[0][self.column].strip()
        if most and not _number(most):
            return f"the assignment is out of {most!r}, which is not a number above 0."
        mark = round(points / possible * _number(most) if most else points, 2)
        if there and there != "Needs Grading" and _number(there, -1) != mark:
            return f"it has {there} already, which is kept. This marking gives {mark:g}."
        rows[0][self.column] = f"{mark:g}".replace(".", "," if "," in most else ".")
        return ""

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows([self.head, *self.rows])
        return text.getvalue().encode(self.encoding)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)


def _plain(name: str) -> str:
    """A Mac may store the accent in a file's name apart from its letter."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _number(cell: str, otherwise: float = 0) -> float:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else otherwise
