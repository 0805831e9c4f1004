"""What the box of a question, a leaf or a fold says, and how much room that takes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from treecore.draw.svg import SMALLEST_TEXT, shorten, shorten_all, text_width
from treecore.nodes import Node
from treecore.nodes.splits import MOST_LEVELS
from treecore.support.wording import counted, label, number, percent

SMALL = SMALLEST_TEXT  # the size of details and branch labels
SMALL_LINE = 13
BOLD = 1.06  # how much wider bold text is
MARKER_ROOM = 13
HISTOGRAM_HEIGHT = 44
LEAST_WIDTH = 30
MOST_LINES = 4
WORD = re.compile(r"≤ \S+(?: \S{1,6}\?$)?|\S+")  # a threshold stays with its sign and a short unit


class Size(NamedTuple):
    """One way to set a tree. The roomiest that shows the whole tree is used."""

    font: int
    wrap: int  # the widest line of text
    pad: int
    drop: int  # the least distance between levels
    bar: int  # the height of the largest leaf's bar
    terse: bool = False  # "47/48 right", and no count of rows under a question
    one_line: int = 0  # a leaf's details share a line if they fit in this width


SIZES = (
    Size(font=14, wrap=190, pad=9, drop=34, bar=24),
    Size(font=13, wrap=112, pad=7, drop=30, bar=18),
    Size(font=12, wrap=104, pad=5, drop=24, bar=12, terse=True, one_line=130),
    Size(font=11, wrap=110, pad=4, drop=21, bar=10, terse=True, one_line=140),
    Size(font=11, wrap=80, pad=4, drop=21, bar=10, terse=True),
)


@dataclass
class Box:
    """One node's words, and their size in pixels."""

    node: Node
    kind: str  # "question", "leaf" or "fold"
    title: tuple[str, ...]
    details: list[str]
    width: float
    height: float
    bar: float  # the height of the class mix along its foot
    histogram: bool
    answer: str  # on the branch that leads to it
    start: int = 0  # a fold of a node's later branches starts at this one

    def __post_init__(self) -> None:
        self.answer_width = text_width(self.answer, SMALL) + 8 if self.answer else 0
        self.room = max(self.width, self.answer_width)


class Boxes:
    """Makes the boxes of one picture, at one size.

    Parameters
    ----------
    top : Node
    size : Size
    all_rows : int or None
        The rows in the whole tree.
    impurity, histograms : bool
        As for `draw.tree`.
    """

    def __init__(self, top: Node, size: Size, all_rows: int | None, impurity: bool, histograms: bool) -> None:
        self.top, self.size, self.all_rows = top, size, all_rows
        self.impurity, self.histograms = impurity, histograms
        self.marked = top.counts is not None
        self.closed, self.question = cache(self._closed), cache(self._question)  # A second layout asks again.

    def _closed(self, node: Node) -> Box:
        """A leaf, or a fold that stands for everything below a question."""
        if node.is_leaf:
            room = MARKER_ROOM if self.marked else 0
            title = _outcome_lines(node, self.size.wrap / BOLD - room, self.size.font)
            return self._box(node, "leaf", title, self._leaf_details(node), self._bar(node), room)
        title = ("+ " + counted(node.n_leaves, "leaf", "leaves"),)
        details = [] if node.n_rows is None else [counted(node.n_rows, "row")]
        return self._box(node, "fold", title, details, self._bar(node) if self.marked else 0)

    def rest(self, node: Node, start: int) -> Box:
        """A fold that stands for a node's branches from `start` on."""
        hidden = node.children[start:]
        title = ("+ " + counted(sum(child.n_leaves for child in hidden), "leaf", "leaves"),)
        box = self._box(hidden[0], "fold", title, [], 0, answer=f"{len(hidden):,} more")
        box.start = start
        return box

    def _question(self, node: Node) -> Box:
        """An open question."""
        title = question_lines(node, self.size.wrap, self.size.font)
        details = [] if node.n_rows is None or self.size.terse else [counted(node.n_rows, "row")]
        if node.n_stranded:
            details += wrap(f"no branch for {counted(node.n_stranded, 'row')}", self.size.wrap, SMALL)
        return self._box(node, "question", title, details + self._impurity(node), 5 if self.marked else 0)

    def _leaf_details(self, leaf: Node) -> list[str]:
        if leaf.n_rows is None:
            return []
        if not leaf.n_rows:
            return ["no rows"]
        share = percent(leaf.n_rows / (self.all_rows or 1))
        if leaf.counts is None:
            said = [counted(leaf.n_rows, "row")]
        elif leaf.weighted:
            said = [f"{percent(leaf.share_right)} right", "by weight", counted(leaf.n_rows, "row")]
        else:
            of = "/" if self.size.terse else " of "
            said = [f"{leaf.counts[leaf.prediction]:,}{of}{leaf.n_rows:,} right"]
        if text_width(f"{said[-1]} · {share}", SMALL) <= self.size.one_line:
            said[-1] += f" · {share}"
        else:
            said.append(f"{share} of all")
        return said + self._impurity(leaf)

    def _impurity(self, node: Node) -> list[str]:
        if not self.impurity or not node.n_rows:
            return []
        name, value = node.impurity()
        shown = number(value, 3) if node.view.classes is None else f"{abs(value):.3f}"
        return list(wrap(f"{name} {shown}", self.size.wrap, SMALL))

    def _bar(self, node: Node) -> float:
        """A leaf grows with its rows, and is full grown with half of those in the picture."""
        rows, shown = node.n_rows, self.top.n_rows
        return round(3 + (self.size.bar - 3) * min(1, 2 * rows / shown)) if rows and shown else 0

    def _box(
        self, node: Node, kind: str, title: tuple[str, ...], details: list[str], bar: float,
        marker: float = 0, answer: str | None = None,
    ) -> Box:  # fmt: skip
        size = self.size
        histogram = self.histograms and kind == "question" and _can_plot(node)
        weight = BOLD if kind == "leaf" else 1
        widths = [text_width(line, size.font) * weight + marker for line in title]
        widths += [text_width(line, SMALL) for line in details]
        width = round(max(min(size.wrap, 130) if histogram else LEAST_WIDTH, *widths) + 2 * size.pad)
        height: float = len(title) * (size.font + 2) + len(details) * SMALL_LINE + 2 * size.pad - 2
        if answer is None:
            answer = "" if node is self.top else _short_answer(node, max(size.wrap, 100))
        bar = 0 if histogram else bar
        height += bar + HISTOGRAM_HEIGHT * histogram
        return Box(node, kind, title, details, width, height, bar, histogram, answer)


def question_lines(node: Node, width: float, size: float) -> tuple[str, ...]:
    """A question as a few lines. Long names and levels are shortened so that they still differ.

    Parameters
    ----------
    node : Node
    width : float
        The longest line, in pixels.
    size : float
        The font size.
    """
    split, yes = node.split, node.split.conditions[0]
    question = split.brief or split.question
    if len(lines := _all_lines(question, width, size)) <= MOST_LINES:
        return lines
    if question in (worded := getattr(node.view.source, "own_questions", ())):
        return _all_lines(_apart(question, worded, 3 * width, size), width, size)
    names = [name.short.strip("“”?") for name in node.view.source.names.values()]
    own = split.name.short.strip("“”?")
    if found := re.search(re.escape(own).replace("_", "[_ ]"), question, re.IGNORECASE):
        start, end = question[: found.start()] + _apart(own, names, 2 * width, size), question[found.end() :]
        for level in sorted((yes.levels or ())[:MOST_LEVELS], key=len, reverse=True):
            end = end.replace(level, _apart(level, [*(yes.levels or ()), *yes.other_levels], width, size))
        return _all_lines(start + end, width, size)
    return wrap(question, width, size)


def _outcome_lines(leaf: Node, width: float, size: float) -> tuple[str, ...]:
    if len(lines := _all_lines(leaf.outcome, width, size)) <= MOST_LINES:
        return lines
    return _all_lines(
        _apart(leaf.outcome, map(label, leaf.view.classes or ()), 2.5 * width, size), width, size
    )


def _apart(name: str, others: Iterable[str], width: float, size: float) -> str:
    """`name`, shortened so that it cannot be taken for any of the `others`."""
    names = list(dict.fromkeys([*others, name]))
    return shorten_all(names, width, size)[names.index(name)]


def _short_answer(node: Node, width: float) -> str:
    """In "a, b or 500 others" the names give way, and the count stays whole."""
    assert node.parent is not None
    if text_width(answer := str(node.answer), SMALL) <= width:
        return answer
    names = [re.sub(r" or \d+ others$", "", each) for each in node.parent.split.answers]
    count = answer.removeprefix(names[node.branch])
    return _apart(names[node.branch], names, max(width - text_width(count, SMALL), 45), SMALL) + count


def _can_plot(node: Node) -> bool:
    return isinstance(node.threshold, int | float | np.number) and not node.split.conditions[0].dated


def wrap(words: str, width: float, size: float) -> tuple[str, ...]:
    """`words` as a few lines of at most `width` pixels at font `size`. Of too many, the middle goes."""
    lines = _all_lines(words, width, size)
    if len(lines) <= MOST_LINES:
        return lines
    return (*lines[: MOST_LINES - 2], shorten(lines[MOST_LINES - 2] + " …", width, size), lines[-1])


@lru_cache(maxsize=4096)
def _all_lines(words: str, width: float, size: float) -> tuple[str, ...]:
    """Lines of about equal length."""
    pieces = [piece for word in WORD.findall(words) for piece in _pieces(word, width, size)] or [("", "")]
    lines = _fill(pieces, width, size)
    while len(lines) > 1 and width > 30:
        width -= 6
        evener = _fill(pieces, width, size)
        if len(evener) != len(lines):
            break
        lines = evener
    return tuple(lines)


def _pieces(word: str, width: float, size: float) -> list[tuple[str, str]]:
    """A word with the space before it, broken up if it is much longer than a line. Numbers stay whole."""
    if word.startswith("≤") or text_width(word, size) <= (1.3 if word.isascii() else 1) * width:
        return [(" ", word)]
    return [(" ", word[0]), *(("", letter) for letter in word[1:])]


def _fill(pieces: list[tuple[str, str]], width: float, size: float) -> list[str]:
    lines, used = [pieces[0][1]], text_width(pieces[0][1], size)
    for space, piece in pieces[1:]:
        used += text_width(space + piece, size)
        if used <= width or piece == "?":
            lines[-1] += space + piece
        else:
            lines.append(piece)
            used = text_width(piece, size)
    return lines
