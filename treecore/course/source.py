"""A lesson's source, the lesson.md in its folder, read into cells and laid out as its two notebooks."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import jupytext
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from treecore.course import CourseError, catalogue, files, folds
from treecore.course.stamp import cell_stem, fingerprint
from treecore.draw.svg import el

Kind = Literal["markdown", "code", "starter", "solution", "claims", "explain", "slide"]
Copy = Literal["starter", "solution"]
LESSON_MAP = re.compile(r"^<!-- lessons from (\w+) -->$", re.MULTILINE)
TASK = re.compile(r"^(?=\*\*(?:Exercise|Challenge|Warm-up)\b)", re.MULTILINE)
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
MARKS = {
    "code": ("starter", "solution", "after", "slide"),
    "markdown": ("after", "seen", "aside", "explain", "slide", "slide_only"),
}
# Code and formulas, which are left as they are, or else a dollar sign.
DOLLAR = re.compile(r"(`+).*?\1|(\$\$?)(?:\\.|[^\\$])+?\2|(?P<sign>\\\$)", re.DOTALL)
WRITE_HERE = 'explain("{}", """\n...\n""")'


@dataclass(frozen=True)
class Cell:
    """A cell as its author wrote it. `written` gives what a notebook holds."""

    kind: Kind  # "explain" is the place for the learner's own words, and "slide" is prose for the deck alone
    text: str
    exercise: str = ""  # the id, on a starter, a solution, or either cell of a request to explain
    slide: str = ""  # the title of the slide that shows this cell
    metadata: dict[str, Any] = field(default_factory=dict)  # what the notebooks keep
    after: str = ""  # what it gives away: an id, or words such as "you have found the card"
    aside: str = ""  # the title of a fold that waits for nothing

    @property
    def is_prose(self) -> bool:
        return self.kind in ("markdown", "slide")

    @property
    def is_task(self) -> bool:
        return self.is_prose and bool(self.exercise or TASK.match(self.text))

    def is_in(self, copy: Copy) -> bool:
        return self.kind in ("markdown", "code", copy) or (self.kind, copy) == ("explain", "starter")

    def written(self, copy: Copy) -> str:
        """With its fold, its box or its check. The solved copy holds no output back."""
        if not self.is_prose:
            held = f"show_after({json.dumps(self.after, ensure_ascii=False)})\n"
            check = f'\n\ncheck("{self.exercise}")' if self.kind in ("starter", "solution") else ""
            return (held if self.after and copy == "starter" else "") + self.text + check
        # Markdown drops the backslashes before MathJax looks, but MathJax pairs no signs across an element.
        text = DOLLAR.sub(lambda found: "<span>\\$</span>" if found["sign"] else found[0], self.text)
        inside = folds.around_markdown(text)
        if self.after:
            return str(folds.fold(folds.invitation(self.after), inside))
        if self.aside:
            return str(folds.fold(self.aside, inside, "seen" if self.aside == folds.SEEN else "aside"))
        return str(el("blockquote", inside, class_="tc-task")) if self.is_task else text


@dataclass(frozen=True)
class Source:
    path: Path  # the lesson's folder
    cells: list[Cell]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def number(self) -> str:
        return files.number_of(self.path)

    @property
    def learner_path(self) -> Path:
        return self.path.parents[1] / f"{self.name}.ipynb"

    @property
    def solution_path(self) -> Path:
        return self.path.parents[1] / "solutions" / f"{self.name}.ipynb"

    def texts(self, *kinds: Kind) -> list[str]:
        return [cell.text for cell in self.cells if cell.kind in kinds]

    def solution(self, id: str) -> str:
        return next(cell.text for cell in self.cells if cell.kind == "solution" and cell.exercise == id)

    def prompts(self) -> dict[str, str]:
        """Each request to explain something, in Markdown, by its id."""
        return {cell.exercise: cell.text for cell in self.cells if cell.kind == "markdown" and cell.exercise}

    def notebook(self, copy: Copy) -> NotebookNode:
        """The notebook with its starters or with its solutions, not yet run."""
        seen: Counter[str] = Counter()
        cells = []
        for cell in self.cells:
            if cell.is_in(copy):
                text = cell.written(copy)
                stem = cell_stem(text) if cell.is_prose or not cell.exercise else cell.exercise
                seen[stem] += 1
                new = new_markdown_cell if cell.is_prose else new_code_cell
                cells.append(new(text, id=f"{stem}-{seen[stem]}", metadata=from_dict(cell.metadata)))
        stamp = {"lesson": self.number, "version": fingerprint(cells)}
        metadata = {
            "kernelspec": KERNEL,
            "language_info": {"name": "python"},
            "treecore": stamp | ({"solved": True} if copy == "solution" else {}),
        }
        return new_notebook(cells=cells, metadata=from_dict(metadata))


def read(path: Path) -> Source:
    text = LESSON_MAP.sub(_map, catalogue.text(path))
    nodes = [node for node in jupytext.reads(text, fmt="md").cells if node.source.strip()]
    return Source(path, [part for node in nodes for part in _parts(_cell(node, path))])


def _map(mark: re.Match[str]) -> str:
    later = [each for each in catalogue.entries() if each.number >= mark[1]]
    rows = [f"| [{each.number} {each.title}]({each.notebook}) | {each.question} |" for each in later]
    return "\n".join(["| Lesson | The question |", "|---|---|", *rows])


def _cell(node: NotebookNode, path: Path) -> Cell:
    metadata = dict(node.metadata)
    metadata.pop("lines_to_next_cell", None)
    if "claims" in metadata or "claims" in metadata.get("tags", ()):
        return Cell("claims", node.source)
    if metadata.get("title") == "seen":  # as jupytext reads a bare first word
        metadata[metadata.pop("title")] = None
    allowed = MARKS.get(node.cell_type, ())
    marks = {name: metadata.pop(name) or "" for name in allowed if name in metadata}
    unsaid = [name for name, value in marks.items() if name != "seen" and not value]
    if not allowed or unsaid or len(set(marks) - {"slide"}) > 1 or not set(metadata) <= {"tags", "jupyter"}:
        raise CourseError(
            f"{path.name}: the cell that starts {node.source[:40]!r} is marked {dict(node.metadata)}. "
            f'It can have slide="Title" and one other of these marks: {", ".join(allowed)}.'
        )
    kind = next((role for role in ("starter", "solution") if role in marks), node.cell_type)
    return Cell(
        "slide" if "slide_only" in marks else kind,
        node.source,
        exercise=marks.get(kind) or marks.get("explain", ""),
        slide=marks.get("slide") or marks.get("slide_only", ""),
        metadata=metadata,
        after=marks.get("after", ""),
        aside=folds.SEEN if "seen" in marks else marks.get("aside", ""),
    )


def _parts(cell: Cell) -> list[Cell]:
    """A task gets a cell of its own, and a request to explain gets a place for the answer."""
    if cell.kind != "markdown" or cell.after or cell.aside:
        return [cell]
    if cell.exercise:
        asked = replace(cell, text=f"**In your own words.** {cell.text}")
        return [asked, Cell("explain", WRITE_HERE.format(cell.exercise), cell.exercise)]
    if cell.slide:
        return [cell]
    return [replace(cell, text=text.strip("\n")) for text in TASK.split(cell.text) if text.strip()]


def find(name: str) -> Source:
    return read(catalogue.folder(name))
