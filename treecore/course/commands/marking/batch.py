"""Marking a whole class, a few notebooks at a time."""

import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from threading import Event

from treecore.course import source
from treecore.course.commands.key import Key
from treecore.course.commands.marking import report
from treecore.course.commands.marking.journal import Journal
from treecore.course.commands.marking.platforms import Sender
from treecore.course.commands.marking.scheme import Scheme
from treecore.course.commands.marking.submission import Submission
from treecore.course.commands.marking.supervisor import mark
from treecore.course.lesson import find

WORTH_SHARING = 5  # copies of a lesson. With fewer, running its solution first may cost more than it saves.


def mark_all(waiting: list[Submission], scheme: Scheme, journal: Journal, jobs: int) -> None:
    """Each is taken off the list once it is marked."""
    total, more = len(waiting), " more" if journal.results else ""
    print(f"Marking {total}{more} notebooks, {jobs} at a time. This runs the code in them.", flush=True)
    with (
        tempfile.TemporaryDirectory(prefix="treecore-marking-", ignore_cleanup_errors=True) as fits,
        ThreadPoolExecutor(jobs) as pool,
    ):
        stop = Event()
        mark_one = partial(mark, seconds=journal.seconds, stop=stop, fits=Path(fits))
        try:
            for number, copies in Counter(each.lesson.number for each in waiting if each.lesson).items():
                if copies >= WORTH_SHARING:
                    mark_one(_solution(number), keep=True)
            marking = {pool.submit(mark_one, each): each for each in waiting}
            for done, future in enumerate(as_completed(marking), 1):
                future.result()
                journal.record(marking[future])
                waiting.remove(marking[future])
                print(f"[{done}/{total}] {report.progress(marking[future], scheme)}", flush=True)
        finally:
            stop.set()  # After Ctrl+C, no learner's code is left running.


def _solution(number: str) -> Submission:
    """The lesson's own answers, as if handed in. fits.py says what for."""
    lesson, written = find(number), source.find(number)
    cells = [cell.written("solution") for cell in written.cells if cell.kind in ("code", "solution")]
    given = Key(written.name, written.path).given
    return Submission(written.name, Sender("", ""), lesson, lesson.current, cells, attachments=given)
