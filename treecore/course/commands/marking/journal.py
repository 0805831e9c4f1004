"""The results so far of a run of marking, so that one that is cut short can carry on."""

import hashlib
import json
from contextlib import suppress
from dataclasses import astuple
from importlib.metadata import version
from pathlib import Path
from typing import Any

from treecore.course import catalogue
from treecore.course.commands.marking.submission import Submission
from treecore.course.verdict import Verdict
from treecore.support.writing import write_whole

FORMAT = 1


class Journal:
    """A result is used again only for the same code, files, checks and time limit."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self.file, self.seconds = folder / ".unfinished.json", seconds
        self.results: dict[str, Any] = {}
        self.table = ""  # the unfinished table of marks that the run wrote
        with suppress(OSError, ValueError, KeyError, TypeError):  # Without it, everything is marked again.
            saved = json.loads(self.file.read_bytes())
            if saved["format"] == FORMAT:
                self.results, self.table = dict(saved["results"]), saved["table"]

    def recall(self, submission: Submission) -> bool:
        match self.results.get(self._key(submission)):
            case [str(name), str(note), list(problems), dict(verdicts)]:
                submission.name, submission.note, submission.problems = name, note, problems
                submission.verdicts = {id: Verdict(*fields) for id, fields in verdicts.items()}
                return True
        return False

    def record(self, submission: Submission) -> None:
        verdicts = {id: astuple(verdict) for id, verdict in submission.verdicts.items()}
        self.results[self._key(submission)] = [
            submission.name,
            submission.note,
            submission.problems,
            verdicts,
        ]
        self.save()

    def save(self) -> None:
        write_whole(self.file, json.dumps({"format": FORMAT, "results": self.results, "table": self.table}))

    def close(self) -> None:
        self.file.unlink(missing_ok=True)

    def _key(self, submission: Submission) -> str:
        assert submission.lesson
        files = [catalogue.folder(submission.lesson.number) / "checks.py", *submission.attachments.values()]
        facts = [version("treecore"), self.seconds, submission.file, submission.cells, *submission.exercises]
        contents = [json.dumps(facts).encode(), *(file.read_bytes() for file in files)]
        return hashlib.sha256(b"".join(contents)).hexdigest()
