"""A note under a cell's error, when the cause is a skipped cell, a reused name or a well-known slip.

This is an IPython extension. It only watches, and it loads no library until it has something to say.
"""

import builtins
import os
import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path
from symtable import symtable
from types import FunctionType
from typing import Any

from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult, InteractiveShell
from IPython.display import display

from treecore.course import files, slips, stamp

# These name no menu, as each program that opens notebooks has its own.
RUN_ABOVE = "Run all the cells above this one, and then run this one again."
RESTART = "restart the kernel and run the cells again from the top"
UNTOUCHED = (
    "You have not changed this cell, so the cause is probably in one that ran before it. "
    f"To start afresh, {RESTART}. All that you have typed is kept."
)


@dataclass(frozen=True)
class Cell:
    id: str  # Some programs send none, and VS Code sends one of its own.
    code: str

    @cached_property
    def untouched(self) -> bool:
        """Whether it is one of a lesson's own, as it was built. Only an id can tell, for an older copy."""
        known = any(cell.code == self.code for cells in _lessons() for cell in cells if cell._as_built)
        return known or self._as_built

    @property
    def _as_built(self) -> bool:
        return self.id.startswith(f"{stamp.cell_stem(self.code)}-")

    def is_version_of(self, other: "Cell") -> bool:
        """Whether the two are one cell, perhaps edited. Without a shared id, most of the text must agree."""
        if self.id and self.id == other.id:
            return True
        return self.code == other.code or (
            not self.id and SequenceMatcher(None, self.code, other.code).ratio() > 0.8
        )

    def makes(self, name: str) -> bool:
        try:
            symbol = symtable(self.code, "cell", "exec").lookup(name)
        except (SyntaxError, KeyError):
            return False
        return symbol.is_assigned() or symbol.is_imported()

    def __str__(self) -> str:
        first_line = self.code.strip().partition("\n")[0].replace("`", "'")
        return f"the cell that starts `{first_line[:60]}`"


class Watcher:
    """Remembers which cell gave each name its value."""

    def __init__(self) -> None:
        self.variables: dict[str, Any] = {}  # as they were after the last cell
        self.running = ""  # the code of the cell that is running
        self.history: list[str] = []  # and of those that have run
        self.made: dict[str, tuple[Cell, type]] = {}  # by the lesson
        self.reused: dict[str, Cell] = {}  # by the learner, though the lesson or Python had the name first

    def watch(self, shell: InteractiveShell) -> None:
        self.shell = shell
        shell.events.register("pre_run_cell", self.before_cell)
        shell.events.register("post_run_cell", self.after_cell)

    def before_cell(self, info: ExecutionInfo) -> None:
        self.running = (info.raw_cell or "").strip()

    def after_cell(self, result: ExecutionResult | None) -> None:
        if result is None or result.info is None:  # The cell was cancelled.
            return
        cell = Cell(result.info.cell_id or "", result.info.raw_cell or "")
        self.history.append(cell.code)
        self._note_changes(cell)
        error = result.error_before_exec or result.error_in_exec
        if isinstance(error, Exception) and (lines := self._advice(cell, error)):
            from treecore.course.feedback import Note

            display(Note("help", "What to do.", lines))

    def _note_changes(self, cell: Cell) -> None:
        before, self.variables = self.variables, dict(self.shell.user_ns)
        self.reused = {name: culprit for name, culprit in self.reused.items() if name in self.variables}
        for name, value in self.variables.items():
            ipythons_own = name.startswith("_") or value is self.shell.user_ns_hidden.get(name, self)
            if ipythons_own or value is before.get(name, self):
                continue
            if cell.untouched or (name in self.made and cell.is_version_of(self.made[name][0])):
                self.made[name] = cell, type(value)
                self.reused.pop(name, None)
            elif name in self.made or hasattr(builtins, name):
                self.reused[name] = cell

    def _advice(self, cell: Cell, error: Exception) -> list[str]:
        from treecore.course.calls import learners_frames

        if isinstance(error, SyntaxError):  # No earlier cell can cause it.
            return slips.advice(error, cell.code)
        if type(error) is NameError and error.name:
            return [_missing(error.name, cell, self.history)]
        lines = [frame.line or "" for frame in learners_frames(error, self.shell.user_ns)]
        clashes = self.clashes("\n".join([cell.code, *lines]), even_alike=cell.untouched)
        return clashes or ([UNTOUCHED] if cell.untouched else slips.advice(error, cell.code))

    def clashes(self, code: str, even_alike: bool = False) -> list[str]:
        """Advice on each reused name in `code`. A new value of the same type is seldom an accident."""
        advice = []
        for name, culprit in self.reused.items():
            if not re.search(rf"(?<![\w.]){name}\b", code):
                continue
            said = f"was given a new value by {culprit}. Choose another name there, and then"
            if name not in self.made:
                advice.append(f"Python's own `{name}` {said} {RESTART}.")
            elif culprit.code.strip() == self.running and not issubclass(self.made[name][1], FunctionType):
                continue  # An exercise may ask for that very name.
            elif even_alike or type(self.variables[name]) is not self.made[name][1]:
                advice.append(f"The lesson's `{name}` {said} rerun {self.made[name][0]}.")
        return advice


def _missing(name: str, failed: Cell, history: list[str]) -> str:
    for cell in takewhile(lambda cell: not failed.is_version_of(cell), _cells_of_this_notebook(history)):
        if cell.makes(name):
            cause = "That cell was skipped, or it failed, or Python has restarted since it ran."
            return f"`{name}` comes from {cell}. {cause} {RUN_ABOVE}"
    return (
        f"Python does not know `{name}`. Check its spelling, and put it in quotes if you mean it as text. "
        f"If it comes from another cell: {RUN_ABOVE}"
    )


def open_notebook(shell: InteractiveShell | None) -> Path | None:
    """This kernel's notebook, if Jupyter or VS Code has said which it is, and it is still there."""
    variables = shell.user_ns if shell else {}
    path = variables.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
    return Path(path) if os.path.isfile(path) else None


def _cells_of_this_notebook(history: list[str]) -> list[Cell]:
    """As last saved or, where the file is out of reach, those of the lesson that best fits what has run."""
    if path := open_notebook(get_ipython()):
        return _code_cells(path)
    shared = [len({cell.code for cell in cells} & set(history)) for cells in _lessons()]
    best = max(shared, default=0)
    return _lessons()[shared.index(best)] if best and shared.count(best) == 1 else []


@cache
def _lessons() -> list[list[Cell]]:
    return [_code_cells(lesson) for lesson in files.lessons()]


def _code_cells(path: Path) -> list[Cell]:
    cells = [cell for cell in stamp.cells(path) if cell["cell_type"] == "code"]
    return [Cell(cell.get("id", ""), cell["source"]) for cell in cells]


watcher = Watcher()
load_ipython_extension = watcher.watch
