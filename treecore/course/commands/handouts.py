"""Writing a folder of files to hand out, without losing anything that is there."""

from collections.abc import Callable, Mapping
from pathlib import Path

from treecore.course import CourseError
from treecore.support.writing import write_whole


def write_all(out: Path, contents: Mapping[str, bytes | str], replaceable: Callable[[Path], bool]) -> None:
    """Write each file by its name, or none of them if one would replace a file that is not `replaceable`."""
    for path in (out / name for name in contents):
        if path.exists() and not replaceable(path):
            raise CourseError(f"{path} may hold someone's work, so nothing was written. Name another folder.")
    for name, content in contents.items():
        write_whole(out / name, content)
