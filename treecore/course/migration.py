"""Copies from before 0.3.0 have no record of progress. What their saved outputs show stands in for one."""

import ast
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

CHECK = re.compile(r"""^check\(["']([^"']+)["']\)""", re.MULTILINE)
VERDICTS = {"✓": "right", "✗": "wrong"}
OLD_STILL = "This is a still picture."  # Only those releases wrote this under a widget.
DRAWING = re.compile(r"^\w+ = (?:treecore\.WrittenTree)?([(\[].*)$", re.MULTILINE)
Cell = Mapping[str, Any]


def verdicts(cells: Iterable[Cell]) -> dict[str, str]:
    """By exercise: "right", "wrong" or "", as its check last said."""
    return {
        id: VERDICTS.get(_shown(cell, "text/plain")[:1], "")
        for cell in cells
        if cell["cell_type"] == "code"
        for id in CHECK.findall(cell["source"])
    }


def drawing(cell: Cell) -> Any:
    """The tree, or the list of cuts, that is written under the cell's picture of a widget."""
    if OLD_STILL in _shown(cell, "text/html") and (line := DRAWING.search(_shown(cell, "text/plain"))):
        with suppress(ValueError, SyntaxError):
            return ast.literal_eval(line[1])
    return None


def _shown(cell: Cell, kind: str) -> str:
    try:
        return "\n".join("".join(output.get("data", {}).get(kind, "")) for output in cell["outputs"])
    except (KeyError, TypeError, AttributeError):  # The file may hold anything.
        return ""
