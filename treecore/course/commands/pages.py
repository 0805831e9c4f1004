"""The parts of a notebook as HTML that needs no script, font or picture from anywhere else."""

import re
from pathlib import Path
from typing import Any

import pygments
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from treecore.course.feedback import output_html
from treecore.draw.svg import el

SIGNATURE = '<meta name="generator" content="treecore">'
STYLE = Path(__file__).with_name("pages.css")
COLOURS = HtmlFormatter(style="xcode")
LESSON_LINK = re.compile(r'(href="\d\d\w+)\.ipynb')
CREDIT = "By the treecore contributors. Lessons: CC BY 4.0. Code: MIT. Each data set keeps its own licence."


def _formula(tex: str, options: dict[str, Any]) -> str:
    """MathML, which browsers draw by themselves."""
    return convert(tex, display="block" if options["display_mode"] else "inline")


MARKDOWN = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, renderer=_formula, double_inline=True)
    .use(anchors_plugin, max_level=4, slug_func=lambda title: title.replace(" ", "-"))  # as JupyterLab does
)


def prose(markdown: str) -> Markup:
    return Markup(LESSON_LINK.sub(r"\1.html", MARKDOWN.render(markdown)))


def code(source: str) -> Markup:
    return Markup(pygments.highlight(source, PythonLexer(), COLOURS))


def output(result: NotebookNode) -> Markup:
    data = result.get("data") or {"text/plain": result.text}
    is_prose = "text/markdown" in data and "text/html" not in data
    shown = prose(data["text/markdown"]) if is_prose else output_html(data, result.get("metadata", {}))
    return el("div", shown, class_="output")


def page(title: str, body: Markup) -> str:
    style = Markup(COLOURS.get_style_defs(".highlight") + STYLE.read_text(encoding="utf-8"))
    head = el(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">' + SIGNATURE),
        el("title", title),
        el("style", style),
    )
    return f"<!doctype html>\n{el('html', head, el('body', body, el('footer', CREDIT)), lang='en-GB')}\n"


def is_ours(path: Path) -> bool:
    """Whether a command wrote this page."""
    return SIGNATURE.encode() in path.read_bytes()
