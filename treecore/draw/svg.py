"""SVG and HTML from plain Python. Whatever is not already `Markup` is escaped, so text stays text."""

import base64
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from os.path import commonprefix
from pathlib import Path

from markupsafe import Markup, escape

from treecore.draw.palette import IN_THE_DARK, INK, PAPER
from treecore.support.wording import told_apart
from treecore.support.writing import write_whole

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
THEME_COLOUR = re.compile(r"var\(--jp-[\w-]+, (#\w+)\)")
SMALLEST_TEXT = 11  # pixels
FONT_SIZE = re.compile(r' font-size="([\d.]+)"')
DARK_STYLE = Markup("<style>@media (prefers-color-scheme:dark){svg{%s}}</style>") % ";".join(
    f"{name}:{colour}" for name, colour in IN_THE_DARK.items()
)
# JupyterLab, VS Code and Colab each mark a dark page. Elsewhere a picture is light.
PAGE_STYLE = Markup(
    "<style>:where(.tc-picture){color-scheme:light}"
    ":where([data-jp-theme-light=false],.vscode-dark,[theme=dark]) .tc-picture{color-scheme:dark}</style>"
)
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def el(tag: str, /, *children: object, **attributes: object) -> Markup:
    """One element: `el("line", x1=0, stroke_width=2, class_="cut")`. A `None` is left out.

    Parameters
    ----------
    tag : str
    *children
        Elements, or text.
    **attributes
        An underscore becomes a hyphen, or is dropped at the end.
    """
    written = "".join([_attribute(name, value) for name, value in attributes.items() if value is not None])
    return Markup(f"<{tag}{written}>{join(children) if children else ''}</{tag}>")


@lru_cache(maxsize=1024, typed=True)  # Most attributes are the same from one repaint to the next.
def _attribute(name: str, value: object) -> str:
    shown = f"{round(value, 2) + 0.0:g}" if isinstance(value, float) else escape(value)
    return f' {name.rstrip("_").replace("_", "-")}="{shown}"'


def join(parts: Iterable[object]) -> Markup:
    """Elements and text, one after another.

    Parameters
    ----------
    parts : iterable
    """
    return Markup("".join([escape(part) for part in parts if part is not None]))


def text(
    words: object, x: float, y: float, size: float = 13, anchor: str = "middle", **attributes: object
) -> Markup:
    """A line of text whose baseline passes through (x, y).

    Parameters
    ----------
    words : str
    x, y, size : float
        In pixels.
    anchor : {"start", "middle", "end"}
    **attributes
        More SVG attributes.
    """
    return el("text", words, x=x, y=y, font_size=size, text_anchor=anchor, **attributes)


@lru_cache(maxsize=4096)
def text_width(words: str, size: float = 13) -> float:
    """About how many pixels a line of text takes, erring on the wide side.

    Parameters
    ----------
    words : str
    size : float
    """
    return size * math.fsum(map(_letter_width, words))  # Unlike sum, the same in every Python.


def _letter_width(letter: str) -> float:
    if letter in "mwMW%@…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter in " .,:;!|'()/fijlrtI":
        return 0.33
    return 0.74 if letter.isupper() or letter == "&" else 0.58


def shorten(words: str, width: float, size: float = 13) -> str:
    """`words`, cut short with an ellipsis if they would not fit in `width` pixels.

    Parameters
    ----------
    words : str
    width, size : float
    """
    if text_width(words, size) <= width:
        return words
    words = words[: int(width / size / 0.33)]
    while words and text_width(words + "…", size) > width:
        words = words[:-1]
    return words.rstrip() + "…"


@lru_cache(maxsize=256)
def _shorten_all(names: tuple[str, ...], width: float, size: float) -> tuple[str, ...]:
    short = [shorten(name, width, size) for name in names]
    alike: dict[str, list[int]] = {}
    for place, words in enumerate(short):
        alike.setdefault(words, []).append(place)
    for places in alike.values():
        group = [names[place] for place in places]
        if len(set(group)) == 1:
            continue
        shared = commonprefix(group)
        word = shared.rfind(" ") + 1  # Start at the word in which they part, unless it is long.
        start = word if text_width(shared[word:], size) < width / 4 else len(shared)
        if not start:
            continue
        ends = _shorten_all(tuple(name[start:] for name in group), 0.6 * width, size)
        head = shorten(shared + "…", width - max(text_width(end, size) for end in ends), size)
        for place, end in zip(places, ends, strict=True):
            short[place] = head + end
    return tuple(short)


def shorten_all(names: Sequence[str], width: float, size: float = 13) -> list[str]:
    """Shorten names so that they still differ: each keeps the part that sets it apart.

    Parameters
    ----------
    names : sequence of str
    width : float
        The room for each, in pixels.
    size : float
        The font size.
    """
    short = _shorten_all(tuple(names), width, size)
    if len(set(short)) == len(short):
        return list(short)
    return told_apart(_shorten_all(tuple(names), width - text_width(f" #{len(names)}", size), size))


def image(svg: str, description: str, least_width: float = 0) -> Markup:
    """An SVG document as an <img>, the one form that JupyterLab shows in a notebook it does not trust.

    Parameters
    ----------
    svg : str
        Its colours from `palette` follow the page's theme.
    description : str
        What a screen reader says.
    least_width : float
        In less room than this, the picture scrolls and does not shrink.
    """
    start, end, _ = NOT_XML.sub(" ", svg).rpartition("</svg>")
    source = base64.b64encode(f"{start}{DARK_STYLE}{end}".encode()).decode()
    tag = Markup('<img class="tc-picture" src="data:image/svg+xml;base64,{}" alt="{}" style="{}">')
    return PAGE_STYLE + tag.format(
        source, description, f"max-width:100%;min-width:{math.ceil(least_width)}px"
    )


def on_white(svg: str) -> str:
    """`svg` with the light theme's colours written out, for programs that have no CSS variables."""
    return THEME_COLOUR.sub(r"\1", svg)


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing that shows itself in a notebook, in the light theme or the dark.

    Parameters
    ----------
    body : Markup
        SVG elements.
    width, height : float
        In pixels.
    description : str
        What a screen reader says.
    """

    body: Markup
    width: float
    height: float
    description: str

    def _framed(self, role: str, *backdrop: Markup) -> Markup:
        return el(
            "svg", *backdrop, self.body,
            xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {self.width:g} {self.height:g}",
            width=self.width, height=self.height, role=role, aria_label=self.description,
            font_family=FONT, fill=INK,
        )  # fmt: skip

    @property
    def inline(self) -> Markup:
        """For a live page: it follows the page's theme, and its parts can take the keyboard."""
        return self._framed("group")

    @property
    def least_width(self) -> float:
        """The width at which its smallest text is 11 pixels high."""
        smallest = min(map(float, set(FONT_SIZE.findall(self.body))), default=math.inf)
        return self.width * min(1, SMALLEST_TEXT / smallest)

    def _on_paper(self) -> str:
        return str(self._framed("img", el("rect", width="100%", height="100%", fill=PAPER)))

    @property
    def svg(self) -> str:
        """A complete SVG file, dark on white."""
        return NOT_XML.sub(" ", on_white(self._on_paper()))

    def save(self, path: str | Path) -> None:
        """Write the picture to a file that browsers, word processors and drawing programs open.

        Parameters
        ----------
        path : str or Path
            It ends in .svg.
        """
        path = Path(path)
        if path.suffix.lower() != ".svg":
            raise ValueError(f"Pictures are saved as SVG. Give a name that ends in .svg, not {path.name!r}.")
        write_whole(path, self.svg)

    def _repr_html_(self) -> str:
        return str(image(self._on_paper(), self.description, self.least_width))

    def __repr__(self) -> str:
        return f"<Picture: {self.description}>"


def pressable(name: str, label: str) -> dict[str, object]:
    """The attributes that make an element a button, for pointer and keyboard, once it is in a widget.

    Parameters
    ----------
    name : str
        What the widget is told was pressed.
    label : str
        What a screen reader says.
    """
    return {"data_click": name, "role": "button", "tabindex": 0, "aria_label": label}
