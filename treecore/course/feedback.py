"""How feedback looks. It uses only the styles that JupyterLab keeps in a notebook it does not trust.

Text takes the theme's own colour on a see-through tint, so one form suits light and dark.
"""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from treecore.course.folds import fold
from treecore.course.verdict import Verdict
from treecore.draw.svg import el, join

TINTS = {
    "right": "0, 158, 115",
    "wrong": "213, 94, 0",
    "unattempted": "140, 140, 140",
    "help": "15, 134, 207",
}
HEADINGS = {"right": "✓ Right.", "wrong": "✗ Not yet.", "unattempted": "○ Waiting for you."}
MARKS = {"right": "✓ right", "wrong": "✗ not yet", "unattempted": "○ not tried"}
TINT = "background-color: rgba(140, 140, 140, 0.16)"
CODE = f"display: inline; padding: 1px 4px; font-size: 0.9em; {TINT}; color: inherit; white-space: pre-wrap"
SHORT_INPUT = 60  # Letters. A longer one is not shown again beside the results.


def inline(words: str) -> Markup:
    """Text as HTML, in which `backticks` mark code and nothing else is special."""
    parts = re.split("`([^`]+)`", words)
    return join(el("code", part, style=CODE) if place % 2 else part for place, part in enumerate(parts))


def code_block(code: str) -> Markup:
    """In type small enough for a line of 90 letters. A longer one scrolls."""
    style = (
        f"margin: 8px 0 0 0; padding: 8px 12px; {TINT}; color: inherit; white-space: pre; overflow-x: auto"
    )
    return el("pre", code, style=f"{style}; font-size: 13px; line-height: 1.45")


def button(label: str, name: str) -> Markup:
    return el("button", label, data_click=name)


def box(tone: str, *children: object) -> Markup:
    tint = TINTS[tone]
    style = (
        f"border-left: 4px solid rgb({tint}); background-color: rgba({tint}, 0.1); padding: 12px 16px; "
        "margin: 2px 0; max-width: 760px; font-size: 16px; line-height: 1.5"
    )
    return el("div", *children, class_="treecore-feedback mathjax_ignore tex2jax_ignore", style=style)


def output_html(data: Mapping[str, Any], metadata: Mapping[str, Any]) -> Markup:
    """One output of a cell, in the richest form that it has."""
    if "text/html" in data:
        return Markup(data["text/html"])
    if "image/png" in data:
        png, about = data["image/png"], metadata.get("image/png", {})
        source = f"data:image/png;base64,{png if isinstance(png, str) else b64encode(png).decode()}"
        alt = about.get("alt", "The chart that the code above draws")
        return el("img", src=source, width=about.get("width"), alt=alt)
    return el("pre", data.get("text/plain", ""))


@dataclass(frozen=True, repr=False)
class Note:
    """A boxed message: a heading that runs into its first line, further lines, and perhaps some code."""

    tone: str
    heading: str
    lines: Sequence[str]
    code: str = ""
    fold: str = ""  # the title of a fold for the code to lie in
    side_by_side: Mapping[str, str] = field(default_factory=dict)  # values, by the heading of their column

    @property
    def body(self) -> Markup:
        first, *rest = self.lines
        code = fold(self.fold, code_block(self.code), "code") if self.fold else code_block(self.code)
        return join(
            [
                el("div", el("strong", self.heading), " ", inline(first), " "),
                self._columns() if self.side_by_side else None,
                *(el("div", inline(line), " ", style="margin-top: 4px") for line in rest),
                code if self.code else None,
            ]
        )

    def _columns(self) -> Markup:
        column = f"display: inline-block; vertical-align: top; margin: 8px 8px 0 0; padding: 6px 12px; {TINT}"
        width = f"max-width: {100 // len(self.side_by_side) - 6}%"
        parts = [
            el("div", el("div", name, " ", style="font-size: 13px"), el("b", inline(value), " "),
               style=f"{column}; {width}", class_="tc-column")
            for name, value in self.side_by_side.items()
        ]  # fmt: skip
        return el("div", *parts)

    def _repr_html_(self) -> str:
        return str(box(self.tone, self.body))

    def __repr__(self) -> str:
        code = "" if self.fold else self.code
        return "\n".join([f"{self.heading} {self.lines[0]}", *self.lines[1:], code]).strip()


def note_on(verdict: Verdict, *more: str) -> Note:
    repeats = len(verdict.given) > SHORT_INPUT and verdict.given in verdict.message.replace("`", "")
    values = {
        "Input": "" if repeats else verdict.given,
        "Your result": verdict.got,
        "Right result": verdict.expected,
    }
    shown = {name: value for name, value in values.items() if value}
    lines = [verdict.message, *more]
    return Note(verdict.status, HEADINGS[verdict.status], lines, side_by_side=shown if len(shown) > 1 else {})
