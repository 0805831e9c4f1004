"""Whose file this is, from the name that Canvas, Moodle, Blackboard or Google Classroom gave it."""

import re
from dataclasses import dataclass
from pathlib import Path

MOODLE = re.compile(r"(?:^|/)[^/]*?_(?P<id>\d+)_assignsubmission_[a-z]+_?(?:.*/)?(?P<name>[^/]+)$")
BLACKBOARD = re.compile(
    r"(?P<who>.+?_(?P<id>[^_]+))_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<name>.+)|\.txt)"
)
CANVAS = re.compile(r"[^_\d][^_]*_(?P<late>late_)?(?P<id>\d+)_\d+_(?P<name>.+)", re.IGNORECASE)
USER_ON_RECEIPT = re.compile(r"\(([^()\s]+)\)\s*$")
LESSON_NAME = re.compile(r"(copy of )?\d\d\w?[_ ]", re.IGNORECASE)


@dataclass(frozen=True)
class Sender:
    id: str  # the platform's number or user name for the learner. Classroom gives only their name
    file_name: str  # what the learner called the file. A receipt, which Blackboard writes itself, has none
    attempt: str = ""  # when, if the platform keeps every attempt
    late: bool = False  # Only Canvas says.


def sender(path: Path, folder: Path) -> Sender:
    if found := MOODLE.search(path.relative_to(folder).as_posix()):
        return Sender(found["id"], found["name"])
    if found := BLACKBOARD.fullmatch(path.name):
        receipt = path.with_name(f"{found['who']}_attempt_{found['when']}.txt")
        return Sender(_user_on(receipt, found["who"]) or found["id"], found["name"] or "", found["when"])
    if found := CANVAS.fullmatch(path.name):
        return Sender(found["id"], found["name"], late=bool(found["late"]))
    # Classroom puts the learner's name before or after the lesson's.
    parts = re.sub(r"\(\d+\)$", "", path.stem).split(" - ")
    names = [part.strip() for part in parts if not LESSON_NAME.match(part)]
    return Sender(names[0] if (len(parts), len(names)) == (2, 1) else "", path.name)


def _user_on(receipt: Path, who: str) -> str:
    """Only the receipt can tell a user name that has an underscore in it from the assignment's title."""
    if not receipt.is_file():
        return ""
    with receipt.open(encoding="utf-8", errors="replace") as lines:
        found = USER_ON_RECEIPT.search(lines.readline(500))
    return found[1] if found and who.endswith(f"_{found[1]}") else ""
