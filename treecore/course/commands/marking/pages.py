"""The web pages that marking writes: feedback for each learner, and the written answers for the teacher."""

import hashlib
import json
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path, PurePosixPath

from markupsafe import Markup

from treecore.course import explanations, source
from treecore.course.commands.marking.scheme import Scheme
from treecore.course.commands.marking.submission import Submission
from treecore.course.commands.pages import prose
from treecore.course.exercise import Exercise
from treecore.course.feedback import box, inline, note_on
from treecore.draw.svg import el
from treecore.support.writing import write_whole

PROBLEMS_LISTED = 10
HEADINGS = {"right": "✓ Right.", "wrong": "✗ Not right.", "unattempted": "○ Not tried."}  # A mark is final.
HEAD = Markup("""<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<style>:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 760px; margin: 2em auto; padding: 0 1em;
overflow-wrap: anywhere } h2 { font-size: 1.05em; margin: 1.3em 0 0.3em }</style>""")


def write_feedback(submission: Submission, scheme: Scheme, folder: Path) -> None:
    name = _page_name(submission)
    write_whole(folder / name, _feedback(submission, scheme))
    submission.page = f"{folder.name}/{name}"


def _page_name(submission: Submission) -> str:
    """It depends on this submission alone, so a link that was given out never opens another's page."""
    whose = [submission.file, submission.name or submission.cells]
    digest = hashlib.sha256(json.dumps(whose).encode()).hexdigest()[:10]
    shown = submission.name or submission.sender.id or PurePosixPath(submission.file).stem
    words = re.sub(r"[\W_]+", "-", shown).strip("-")[:40]
    lesson = submission.lesson.number if submission.lesson else ""
    return "-".join(filter(None, [words, lesson, digest])) + ".html"


def _feedback(submission: Submission, scheme: Scheme) -> bytes:
    lesson, who = submission.lesson, submission.name or submission.file
    body = [el("p", "File: ", el("code", submission.file))]
    if submission.note:
        body.append(el("p", inline(submission.note)))
    if lesson:
        score = el("strong", scheme.in_words(submission))
        body.append(el("p", score, " These marks come from running your notebook afresh, from the top."))
        body += [_exercise(exercise, submission) for exercise in submission.exercises.values()]
    if submission.problems:
        items = [el("li", inline(problem)) for problem in submission.problems[:PROBLEMS_LISTED]]
        body += [el("h2", "Code that did not run"), el("ul", *items)]
    return _page(f"{lesson.title}: feedback for {who}" if lesson else f"Feedback for {who}", body)


def _exercise(exercise: Exercise, submission: Submission) -> Markup:
    verdict = submission.verdict(exercise.id)
    hint = [] if verdict.status == "right" else [f"Hint: {exercise.hints[0]}"]
    note = replace(note_on(verdict, *hint), heading=HEADINGS[verdict.status])
    return el("h2", exercise.id) + box(note.tone, note.body)


def written(submissions: list[Submission]) -> bytes | None:
    """Everyone's answers in their own words, question by question, or None if there are none."""
    answers: dict[tuple[str, str], list[Markup]] = defaultdict(list)  # by lesson and id
    for each in submissions:
        who = el("strong", each.name or each.file, f" ({each.sender.id})" if each.sender.id else None)
        for id, text in explanations.gather(each.cells).items():
            if text and each.lesson:
                answer = el("p", who, "\n", text, style="white-space: pre-line")
                answers[each.lesson.number, id].append(answer)
    body = []
    for (number, id), texts in answers.items():
        body += [el("h2", id), prose(source.find(number).prompts().get(id, "")), *texts]
    return _page("Written answers", body) if body else None


def _page(title: str, body: list[Markup]) -> bytes:
    main = el("main", el("h1", title), *body)
    html = el("html", el("head", HEAD, el("title", title)), el("body", main), lang="en")
    return f"<!doctype html>\n{html}\n".encode(errors="replace")
