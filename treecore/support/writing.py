"""The one way in which a file is written: whole, or not at all, and with no earlier one lost.

Where a different file has the name, `write_keeping` renames the old one, and `save_file` the new one.
"""

import os
import secrets
import tempfile
from glob import escape
from itertools import count
from pathlib import Path


def write_whole(path: Path, contents: bytes | str) -> Path:
    """Write a file, and its folder if need be. If the disk fills, what was there before is still there."""
    data = contents.encode() if isinstance(contents, str) else contents
    target = Path(os.path.realpath(path))  # A link stays a link.
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with partial.open("xb") as file:
            if target.exists():
                partial.chmod(target.stat().st_mode)  # A private file stays private.
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)
    return path


def free_name(path: Path, joiner: str = "-", numbered: bool = False) -> Path:
    """The first of name, name-2, name-3... that nothing has yet. If `numbered`, the first is name-1."""
    names = (path.with_stem(f"{path.stem}{joiner}{n}") if numbered or n > 1 else path for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_keeping(path: Path, contents: bytes, unedited: bytes = b"") -> Path:
    """Write a file, but first keep under another name any different one, unless it holds only `unedited`."""
    if path.exists() and (earlier := path.read_bytes()) not in (contents, unedited):
        kept = write_whole(free_name(path.with_stem(f"{path.stem}-old"), numbered=True), earlier)
        print(f"The earlier {path.name} is now {kept.name}.")
    return write_whole(path, contents)


def save_file(path: Path, content: bytes) -> Path:
    """Write a file under a free name, unless it was saved before. Return where the content is."""
    same = (copy for copy in _copies(path) if _holds(copy, content))
    return next(same, None) or write_whole(free_name(path), content)


def save_folder(path: Path, files: dict[str, bytes]) -> Path:
    """The same for a folder, which appears only once all its files are written."""
    for copy in _copies(path):
        if all(_holds(copy / name, content) for name, content in files.items()):
            return copy
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
        for name, content in files.items():
            write_whole(Path(scratch, "whole", name), content)
        return Path(scratch, "whole").rename(free_name(path))


def kept(wanted: Path, saved: Path) -> str:
    """A sentence to follow "Saved as...", if the name had to change."""
    return "" if saved == wanted else f" You already had a different {wanted.name}, which is kept."


def _copies(path: Path) -> list[Path]:
    return [path, *sorted(path.parent.glob(f"{escape(path.stem)}-[0-9]*{escape(path.suffix)}"))]


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
