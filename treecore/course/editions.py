"""Which exercises a copy of a lesson holds. An older copy is marked out of those that it was released with.

released.json records each release of each lesson: its exercises, its stamps, and the marks of its code.
If any exercises were optional in that release, "optional" lists them.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from treecore.course import catalogue, files
from treecore.course.exercise import Exercise
from treecore.course.lesson import CALL, find
from treecore.course.stamp import cell_stem

RECORD = Path(__file__).with_name("released.json")
EXERCISE_CELL = re.compile(r'(?:starter|solution)="([^"]+)"')


@dataclass(frozen=True)
class Edition:
    """A lesson as it was released, or as it is today."""

    number: str
    marks: frozenset[str]
    released: tuple[str, ...] = ()  # the ids of its exercises, unless it is today's
    stamps: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()  # those that were optional then, whatever they are now

    @property
    def exercises(self) -> dict[str, Exercise]:
        then = {id: replace(find(id).exercises[id], optional=id in self.optional) for id in self.released}
        return then or find(self.number).current


def marks(cells: Iterable[str]) -> frozenset[str]:
    """What tells editions apart: the ids that code uses, and a digest of each cell that is more than that."""
    texts = [text.strip() for text in cells]
    ids = {id for text in texts for _, id in CALL.findall(text)}
    return frozenset(ids | {cell_stem(text) for text in texts if not CALL.fullmatch(text.removesuffix(")"))})


def held(number: str, cells: Iterable[str], stamp: str | None = None) -> dict[str, Exercise]:
    """The exercises that a copy of lesson `number` was given, whatever has been deleted from it since.

    `cells` is the code of its code cells, and `stamp` the version in its metadata, if that is known.
    """
    today, older = _today(catalogue.folder(number)), [each for each in _released() if each.number == number]
    if stamp:
        return next((each for each in older if stamp in each.stamps), today).exercises
    return _nearest([today, *older], marks(cells)).exercises


def lesson_of(cells: Iterable[str]) -> str | None:
    """The number of the lesson that these code cells come from, if they use any of the course's ids."""
    found = marks(cells)
    today = [_today(folder) for folder in catalogue.folders()]
    installed = {each.number for each in today}
    ids = {mark for mark in found if "-" in mark}
    possible = [each for each in (*today, *_released()) if each.number in installed and each.marks & ids]
    return _nearest(possible, found).number if possible else None


def _nearest(editions: list[Edition], found: frozenset[str]) -> Edition:
    """The one with most ids in common, and then most code.

    Of equals, it is an older one only if the copy has all of its exercises.
    """

    def likeness(each: Edition) -> tuple[int, int, bool]:
        shared, complete = each.marks & found, bool(each.released) and found >= {*each.released}
        return sum("-" in mark for mark in shared), len(shared), complete

    return max(editions, key=likeness)


def _today(folder: Path) -> Edition:
    cells = catalogue.code_cells(folder)
    ids = {id for heading, _ in cells for id in EXERCISE_CELL.findall(heading)}
    given = [code for heading, code in cells if not EXERCISE_CELL.search(heading)]  # An answer is no clue.
    return Edition(files.number_of(folder), marks(given) | ids)


@cache
def _released() -> list[Edition]:
    """Newest first."""
    return [
        Edition(
            number,
            frozenset(each["marks"].split()),
            tuple(each["exercises"].split()),
            tuple(each["stamps"].split()),
            tuple(each.get("optional", "").split()),
        )
        for lessons in json.loads(RECORD.read_bytes())["releases"].values()
        for number, each in lessons.items()
    ]
