"""From a path, an open file or an upload to its bytes, what a sheet of rows is, and its limits."""

import errno
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from treecore.tables.reading import TableError

MAX_MEGABYTES = 100
MAX_CELLS = 5_000_000
SAVE_AGAIN = 'Open it in a spreadsheet program, and save it as "CSV UTF-8" or as .xlsx.'
MAKE_SMALLER = "Save a copy with fewer rows or columns, and read that."
INVISIBLE = re.compile("[\u200b\u200e\u200f\ufeff]")

Sheet = list[list[str]]
Rows = dict[int, list[str]]  # those that are not empty, by their numbers in a spreadsheet


def normalised(text: str) -> str:
    """Text that looks the same is made the same."""
    return text if text.isascii() else unicodedata.normalize("NFC", INVISIBLE.sub("", text))


def filled_places(row: list[str]) -> set[int]:
    return {place for place, cell in enumerate(row) if cell}


def shown(row: list[str]) -> str:
    return ", ".join(filter(None, row))


def read_bytes(source: Any) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = _existing(source)
        check_size(path.stat().st_size, MAX_MEGABYTES)
        try:
            with path.open("rb") as file:
                return read_bytes(file)
        except OSError as error:
            raise TableError(
                f"{path.name} could not be opened ({error.strerror}). "
                "Close it in other programs, or read a copy."
            ) from None
    if hasattr(source, "read"):
        if source.seekable():
            source.seek(0)  # so that a cell can be run twice
        content = source.read(MAX_MEGABYTES * 1_000_000 + 1)
        return read_bytes(content.encode() if isinstance(content, str) else content)
    if isinstance(source, bytes | bytearray | memoryview):
        check_size(len(source), MAX_MEGABYTES)
        return bytes(source)
    return read_bytes(_uploaded(source))


def _existing(name: str | os.PathLike[str]) -> Path:
    path = Path(os.path.expanduser(name))
    if not os.path.isfile(path):
        cause = FileNotFoundError(errno.ENOENT, "No such file", str(name))  # Marking looks for this.
        for ending in ".csv", ".xlsx", ".tsv":  # Windows hides these.
            if os.path.isfile(f"{path}{ending}"):
                raise TableError(
                    f"There is no file called {str(name)!r}. Did you mean {f'{name}{ending}'!r}?"
                ) from cause
        raise TableError(
            f"There is no file called {str(name)!r}. Check the spelling and the ending, and put the file in "
            f"{Path.cwd().as_posix()} or give its full path. Write a path with forward slashes, even on "
            'Windows: "C:/Users/me/table.csv". A file on the web must be downloaded first.'
        ) from cause
    return path


def _uploaded(source: Any) -> Any:
    """The content of a FileUpload widget, of its value, or of one file in that value."""
    files = getattr(source, "value", source)
    if isinstance(files, Mapping) and "content" not in files:  # ipywidgets 7 keeps them by name.
        files = list(files.values())
    if isinstance(files, tuple | list) and len(files) != 1:
        raise TableError(
            f"read_table needs one file, and was given {len(files)}. Upload one, then try again."
        )
    file = files[0] if isinstance(files, tuple | list) else files
    if not isinstance(file, Mapping) or "content" not in file:
        raise TableError(
            f'read_table needs a file, not a {type(source).__name__}. Try read_table("my_table.csv").'
        )
    return file["content"]


def check_size(size: int, megabytes: int, what: str = "The file") -> None:
    if size > megabytes * 1_000_000:
        raise TableError(f"{what} is over the limit of {megabytes} MB. {MAKE_SMALLER}")


def check_cells(cells: int, what: str = "The table") -> None:
    if cells > MAX_CELLS:
        raise TableError(
            f"{what} has at least {cells:,} cells (rows times columns), and the limit is {MAX_CELLS:,}. "
            f"A stray value far from the rest can cause this. {MAKE_SMALLER}"
        )
