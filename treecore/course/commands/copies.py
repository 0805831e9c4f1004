"""A learner's own copies of the lessons. Files are only ever added here, never changed or removed."""

import os
from pathlib import Path

from treecore.course import CourseError, files, records, stamp
from treecore.course.commands.cli import LESSON_FOLDER, PROGRAM, path
from treecore.support.writing import free_name, write_whole


def copy_missing(folder: Path) -> list[Path]:
    """Give the folder each lesson that it lacks, and return the new files."""
    if not files.lessons():
        raise CourseError(f"There are no lessons in {files.NOTEBOOKS}. Install the course again.")
    missing = [lesson for lesson in files.lessons() if not os.path.lexists(folder / lesson.name)]
    return [_copy(lesson, folder / lesson.name) for lesson in missing]


def outdated(folder: Path) -> list[Path]:
    return [lesson for lesson in files.lessons() if stamp.is_outdated(lesson, folder)]


def fresh(lesson: str, folder: Path) -> None:
    """`treecore fresh`."""
    print(f"Your fresh copy is {fresh_copy(lesson, folder)}")
    print("Your other files are as you left them.")


def fresh_copy(lesson: str, folder: Path) -> Path:
    """The old copy keeps its name, as JupyterLab may have it open with unsaved work."""
    original = files.find_lesson(lesson)
    copy = folder / original.name
    if os.path.lexists(copy):
        copy = free_name(copy.with_stem(f"{copy.stem}_fresh"), "_")
    return _copy(original, copy)


def fresh_command(lesson: Path, folder: Path) -> str:
    """What to type for a fresh copy of this lesson in this folder."""
    where = "" if folder == path(LESSON_FOLDER) else f' "{folder}"'
    return f"{PROGRAM} fresh {files.number_of(lesson)}{where}"


def _copy(lesson: Path, copy: Path) -> Path:
    try:
        records.begin_afresh(copy)
        return write_whole(copy, lesson.read_bytes())
    except OSError as error:
        raise CourseError(
            f"The lessons cannot be saved in {copy.parent} ({error.strerror}).\n"
            f"Name a folder that you can write to: {PROGRAM} start FOLDER"
        ) from error
