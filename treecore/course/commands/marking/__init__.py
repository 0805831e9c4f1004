"""`treecore grade`: rerun every handed-in notebook, and put its answers to the installed checks."""

import glob
import os
import zipfile
from contextlib import nullcontext
from pathlib import Path

from treecore.course import CourseError
from treecore.course.commands.key import Key, opened
from treecore.course.commands.marking import pages, report
from treecore.course.commands.marking.batch import mark_all
from treecore.course.commands.marking.gradebook import Gradebook
from treecore.course.commands.marking.journal import Journal
from treecore.course.commands.marking.scheme import Scheme
from treecore.course.commands.marking.submission import Submission, read_all
from treecore.course.commands.uploads import files_in, unpacked
from treecore.support.spreadsheet import printable
from treecore.support.writing import write_keeping, write_whole

MOST_JOBS = 4  # Each may take supervisor.MEMORY before it is stopped.
FEEDBACK, WRITTEN, GRADEBOOK = "-feedback", "-written.html", "-gradebook"  # beside marks.csv, after its stem
UNFINISHED = "Not marked yet: run the same command again."


def grade(
    folder: Path,
    out: Path,
    *,
    seconds: float = 120,
    jobs: int | None = None,
    only: str = "",
    gradebook: Path | None = None,
    column: str = "",
    key: Path | None = None,
) -> None:
    """Write a row of `out` and a feedback page for each file in a folder or zip, and print a summary."""
    folder, out = Path(folder).resolve(), Path(out).resolve()
    _refuse_bad_arguments(folder, out, seconds, jobs)
    book = Gradebook(Path(gradebook).resolve(), column) if gradebook else None
    with opened(Path(key)) if key else nullcontext() as assignment, unpacked(folder) as handed_in:
        scheme = Scheme.parse(only)
        if not (submissions := _read(handed_in, out, book, assignment)):
            raise CourseError(f"There are no files to mark in {folder}.")
        for each in submissions:
            scheme.narrow(each)
        if book and not scheme.chosen:
            _refuse_several_lessons(submissions)
        _mark(submissions, scheme, out, seconds, jobs or min(os.cpu_count() or 1, MOST_JOBS))
        _report(submissions, scheme, out)
        if book:
            _fill_in(book, submissions, scheme, out)


def _beside(out: Path, ending: str) -> Path:
    return out.with_name(out.stem + ending)


def _refuse_bad_arguments(folder: Path, out: Path, seconds: float, jobs: int | None) -> None:
    if not folder.is_dir() and not zipfile.is_zipfile(folder):
        raise CourseError(f"{folder} is not a folder or a whole zip file. Give one that holds the notebooks.")
    if out.suffix.lower() != ".csv":
        raise CourseError(f"Marks are saved as CSV. Give a name that ends in .csv, not {out.name!r}.")
    if not 1 <= seconds <= 86_400:
        raise CourseError("The time limit must be from 1 to 86400 seconds.")
    if jobs is not None and jobs < 1:
        raise CourseError("The number of jobs must be 1 or more.")


def _refuse_several_lessons(submissions: list[Submission]) -> None:
    """A gradebook's column holds one mark for each learner."""
    lessons = sorted({each.lesson.number for each in submissions if each.lesson})
    if len(lessons) > 1:
        raise CourseError(f"These are lessons {', '.join(lessons)}. Say with --only which exercises count.")


def _read(folder: Path, out: Path, book: Gradebook | None, key: Key | None) -> list[Submission]:
    """All that is in the folder, but for the teacher's gradebook and what an earlier marking wrote."""
    ours = {out, book.path} if book else {out}
    for ending in ("-old-*.csv", WRITTEN, f"{GRADEBOOK}*"):
        ours.update(out.parent.glob(glob.escape(out.stem) + ending))
    feedback = _beside(out, FEEDBACK)
    paths = [path for path in files_in(folder) if path not in ours and feedback not in path.parents]
    return read_all(paths, folder, key)


def _mark(submissions: list[Submission], scheme: Scheme, out: Path, seconds: float, jobs: int) -> None:
    """Mark those that an interrupted run did not, and save the marks however this one ends."""
    _beside(out, FEEDBACK).mkdir(parents=True, exist_ok=True)
    if out.exists():
        out.open("a").close()  # If a spreadsheet program has locked it, say so before the long wait.
    journal = Journal(_beside(out, FEEDBACK), seconds)
    waiting = [each for each in submissions if each.lesson and not journal.recall(each)]
    try:
        mark_all(waiting, scheme, journal, jobs)
    finally:
        _save_marks(submissions, waiting, scheme, journal, out)


def _save_marks(
    submissions: list[Submission], waiting: list[Submission], scheme: Scheme, journal: Journal, out: Path
) -> None:
    for each in submissions:
        if each in waiting:
            each.lesson, each.name, each.note, each.problems = None, "", UNFINISHED, []
        else:
            pages.write_feedback(each, scheme, _beside(out, FEEDBACK))
    table = report.table(submissions, scheme)
    write_keeping(out, table, journal.table.encode())
    if waiting:
        journal.table = table.decode()
        journal.save()
        print(f"\nStopped with {len(waiting)} to go. The rest are in {out}. The same command carries on.")
    else:
        journal.close()


def _report(submissions: list[Submission], scheme: Scheme, out: Path) -> None:
    print(f"\n{report.summary(submissions, scheme)}\n")
    print(f"Marks: {out}\nFeedback pages: {_beside(out, FEEDBACK)}")
    if written := pages.written(submissions):
        print(f"Written answers: {write_whole(_beside(out, WRITTEN), written)}")


def _fill_in(book: Gradebook, submissions: list[Submission], scheme: Scheme, out: Path) -> None:
    left = book.fill(submissions, scheme)
    print(f"Gradebook: {write_keeping(_beside(out, GRADEBOOK + book.path.suffix), book.as_bytes())}")
    for line in left:
        print(printable(f"  Left for you: {line}"))
