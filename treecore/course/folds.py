"""Folds, which keep an answer out of sight. They are plain `<details>`, so they need no kernel or script."""

import re

from markupsafe import Markup

from treecore.course.lesson import find
from treecore.draw.svg import el

ID = re.compile(r"\d\d[a-z]?(-[a-z0-9]+)+")
SEEN = "What you should have seen"


def invitation(condition: str, offer: str = "Open this") -> str:
    """What a fold says while it is shut. `condition` is an id, or words such as "you have found it"."""
    if not ID.fullmatch(condition):
        return f"{offer} after {condition}"
    lesson = find(condition)
    if condition in lesson.questions:
        return f"{offer} after your guess"
    if condition in lesson.exercises:
        return f"{offer} after the exercise"
    return "Write your own, and then open our answer"


def fold(summary: str, content: Markup, kind: str = "after") -> Markup:
    heading = el("summary", el("b", summary), style="display: list-item; cursor: pointer")
    return el("details", heading, content, class_=f"tc-fold tc-{kind}")


def around_markdown(markdown: str) -> Markup:
    """Between blank lines, Markdown inside an HTML element is still read as Markdown."""
    return Markup(f"\n\n{markdown}\n\n")
