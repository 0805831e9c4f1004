"""What marking produces: a table of marks, and a summary of the class."""

import csv
import io
from collections import Counter

from treecore.course.commands.marking.likeness import likeness
from treecore.course.commands.marking.scheme import Scheme
from treecore.course.commands.marking.submission import Submission
from treecore.course.exercise import Exercise
from treecore.course.lesson import Lesson
from treecore.course.verdict import Verdict
from treecore.support.spreadsheet import as_text, printable

NO_SHARED_CAUSE = ("", "other", "error", "earlier-exercise")  # Nothing for a class to go over together.
MISTAKES_LISTED = 5


def result(verdict: Verdict | None) -> str:
    if verdict is None:
        return "not reached"
    if verdict.status == "wrong":
        return f"wrong: {verdict.mistake}"
    return "right" if verdict.status == "right" else "not tried"


def progress(submission: Submission, scheme: Scheme) -> str:
    score = scheme.in_words(submission) if submission.lesson else ""
    return printable(" ".join(filter(None, [f"{submission.file}:", score, submission.note])))


def _exercises(submissions: list[Submission]) -> dict[str, Exercise]:
    marked = [each for lesson in _lessons(submissions) for each in submissions if each.lesson is lesson]
    return {id: exercise for each in marked for id, exercise in each.exercises.items()}


def _lessons(submissions: list[Submission]) -> list[Lesson]:
    by_number = {each.lesson.number: each.lesson for each in submissions if each.lesson}
    return [by_number[number] for number in sorted(by_number)]


def table(submissions: list[Submission], scheme: Scheme) -> bytes:
    """CSV with a byte-order mark, without which Excel garbles accents."""
    totals = dict.fromkeys(
        ["right", "out of", *(name for each in submissions for name in scheme.totals(each))]
    )
    text = io.StringIO()
    headings = ["name", "file", "lesson", *totals, *_exercises(submissions), "note", "feedback", "id"]
    writer = csv.DictWriter(text, headings)
    writer.writeheader()
    for each in submissions:
        row = {"name": each.name, "file": each.file, "note": _note(each, submissions)}
        row |= {"feedback": each.page, "id": each.sender.id}
        if each.lesson:
            row |= {id: result(each.verdicts.get(id)) for id in each.exercises}
            row |= {heading: f"{number:g}" for heading, number in scheme.totals(each).items()}
            row["lesson"] = each.lesson.number
        writer.writerow({heading: as_text(value) for heading, value in row.items()})
    return text.getvalue().encode("utf-8-sig")


def _note(submission: Submission, everyone: list[Submission]) -> str:
    notes = [submission.note, "Handed in late." if submission.sender.late else ""]
    if submission.lesson and not submission.name:
        notes.append("No name was filled in.")
    elif submission.name:
        alike = [each for each in everyone if each.name.casefold() == submission.name.casefold()]
        if sum(each.lesson is submission.lesson for each in alike) > 1:
            notes.append("Another file for this lesson has the same name in it.")
    if submission.problems:
        notes.append("Some code did not run: see the feedback.")
    return " ".join(filter(None, [*notes, likeness(submission)]))


def summary(submissions: list[Submission], scheme: Scheme) -> str:
    parts = [
        _lesson_summary(lesson, [each for each in submissions if each.lesson is lesson])
        for lesson in _lessons(submissions)
    ]
    if alike := [printable(f"  {each.file}: {remark}") for each in submissions if (remark := likeness(each))]:
        parts.append("\n".join(["Like the public solution, which a lesson shows after its hints:", *alike]))
    if unmarked := [f"  {progress(each, scheme)}" for each in submissions if not each.lesson]:
        parts.append("\n".join(["Files that need your eye:", *unmarked]))
    return "\n\n".join(parts)


def _lesson_summary(lesson: Lesson, submissions: list[Submission]) -> str:
    exercises = _exercises(submissions)
    verdicts = {id: [each.verdict(id) for each in submissions if id in each.exercises] for id in exercises}
    counts = {id: Counter(verdict.status for verdict in verdicts[id]) for id in verdicts}
    width = max(map(len, counts), default=0)
    lines = [
        f"{lesson.title}, {len(submissions)} handed in. Hardest exercise first:",
        f"  {'':{width}}  right  wrong  not tried",
    ]
    for id in sorted(counts, key=lambda id: counts[id]["right"]):
        tally = counts[id]
        lines.append(f"  {id:{width}}  {tally['right']:5}  {tally['wrong']:5}  {tally['unattempted']:9}")
    mistakes = Counter(
        (id, verdict.mistake)
        for id in verdicts
        for verdict in verdicts[id]
        if verdict.mistake not in NO_SHARED_CAUSE
    )
    if mistakes:
        lines.append("Commonest mistakes:")
    for (id, name), times in mistakes.most_common(MISTAKES_LISTED):
        meaning = exercises[id].meanings.get(name)
        lines.append(printable(f"  {times} x {name} in {id}" + (f": {meaning}" if meaning else "")))
    return "\n".join(lines)
