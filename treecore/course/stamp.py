"""What a saved notebook says of itself: which lesson and version it is, and whether anyone has changed it."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from treecore.course import files


def fingerprint(cells: Iterable[Mapping[str, Any]]) -> str:
    """A digest of what the cells say. Running them, or adding an empty one, does not change it."""
    texts = [(cell["cell_type"], "".join(cell["source"]).strip()) for cell in cells]
    return hashlib.sha256(json.dumps([pair for pair in texts if pair[1]]).encode()).hexdigest()[:16]


def cell_stem(text: str) -> str:
    """How a built cell's id starts. It comes from its own text, so an edit elsewhere leaves it alone."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def read(path: Path) -> dict[str, Any]:
    """What was put in the notebook's metadata when it was built, if it still says."""
    try:
        return dict(json.loads(path.read_bytes())["metadata"]["treecore"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def version(path: Path) -> str | None:
    """The fingerprint that the notebook had when it was built."""
    return read(path).get("version")


def lesson_of(path: Path) -> str:
    """The number of the lesson that the notebook is a copy of."""
    return str(read(path).get("lesson", files.number_of(path)))


def is_learners(path: Path) -> bool:
    """Whether the notebook is neither a solved copy nor a deck of slides."""
    shipped = path.parent.resolve() == files.NOTEBOOKS / "solutions"
    return not shipped and "_slides" not in path.stem and not read(path).get("solved")


def cells(path: Path) -> list[dict[str, Any]]:
    """A saved notebook's cells, each with its source as one string. A damaged notebook has none."""
    try:
        saved = json.loads(path.read_bytes())["cells"]
        return [{**cell, "cell_type": cell["cell_type"], "source": "".join(cell["source"])} for cell in saved]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def worked_in(path: Path) -> bool:
    """Whether the notebook has been edited since it was built. If that cannot be told, it has."""
    built = version(path)
    return built is None or built != fingerprint(cells(path))


def is_outdated(lesson: Path, folder: Path) -> bool:
    """Whether the folder has only an earlier version of the lesson. Solutions and slides do not count."""
    named = filter(Path.is_file, folder.glob(f"{lesson.stem}*.ipynb"))
    versions = {version(copy) for copy in named if "_slides" not in copy.stem} - {None}
    solved = lesson.parent / "solutions" / lesson.name
    return bool(versions) and version(lesson) not in versions and versions != {version(solved)}
