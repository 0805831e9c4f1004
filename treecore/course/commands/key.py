"""The private marking key: a zip of the assignment's folder, as it was when the notebook was built."""

import io
import json
import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from treecore.course import CourseError, catalogue, files
from treecore.course.commands.uploads import files_in, unpacked
from treecore.course.lesson import FIRST_ASSIGNMENT

FORMAT = 1
ABOUT = "key.json"
GIVEN = "given"  # The files in this folder are handed out, and lie beside the notebook when it runs.
NUMBER = re.compile(r"# (\d\d) ")


@dataclass(frozen=True)
class Key:
    name: str  # of the teacher's folder, and so of the notebook
    folder: Path  # a copy, named as a lesson's is

    @property
    def number(self) -> str:
        return files.number_of(self.folder)

    @property
    def given(self) -> dict[str, Path]:
        return {file.name: file for file in sorted((self.folder / GIVEN).glob("[!.]*")) if file.is_file()}


def pack(folder: Path) -> bytes:
    for needed in ("lesson.md", "checks.py"):
        if not (folder / needed).is_file():
            raise CourseError(
                f"{folder} has no {needed}. `treecore assignment new FOLDER` makes one that has."
            )
    number = NUMBER.match(catalogue.text(folder))
    if not number or number[1] < FIRST_ASSIGNMENT:
        raise CourseError(
            f'lesson.md must start like "# 50 · Title", with a number from {FIRST_ASSIGNMENT} to 99.'
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        # No dates go in, so the same folder gives the same key.
        archive.writestr(zipfile.ZipInfo(ABOUT), json.dumps({"format": FORMAT, "name": folder.name}))
        for file in files_in(folder):
            inside = zipfile.ZipInfo(f"{number[1]}_assignment/{file.relative_to(folder).as_posix()}")
            archive.writestr(inside, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


@contextmanager
def opened(key: Path | bytes) -> Iterator[Key]:
    """While this lasts, the assignment is found as the course's own lessons are."""
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch, "key.zip")).write_bytes(key if isinstance(key, bytes) else key.read_bytes())
        not_a_key = CourseError(
            f"{key!s:.200} is not a key. Give the .key file that `treecore assignment build` wrote."
        )
        if not zipfile.is_zipfile(file):
            raise not_a_key
        with unpacked(file) as top:
            folders = list(top.glob("[0-9][0-9]_assignment"))
            if len(folders) != 1 or not (top / ABOUT).is_file():
                raise not_a_key
            about = json.loads((top / ABOUT).read_bytes())
            if about["format"] > FORMAT:
                raise CourseError("This key was made with a newer treecore. Update yours.")
            catalogue.outside.append(folders[0])
            try:
                yield Key(about["name"], folders[0])
            finally:
                catalogue.outside.remove(folders[0])
