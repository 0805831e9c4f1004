"""Holding back a cell's output until the learner has guessed, has solved an exercise, or chooses to look.

The kernel does the holding, so it works in any front end. Each output waits behind a blank display, which
is filled in later.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from io import StringIO
from typing import Any
from uuid import uuid4

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import HTML, display

from treecore.course import folds, memory
from treecore.course.feedback import box, button, output_html
from treecore.draw.svg import join
from treecore.widgets.base import Panels, Widget

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


@dataclass
class Output:
    data: dict[str, Any]
    metadata: dict[str, Any] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid4().hex)

    def blank(self) -> "Output":
        """It has the metadata already. Given new metadata, VS Code may undo the cell's other updates."""
        return Output({"text/html": "<span></span>", "text/plain": ""}, self.metadata, self.id)

    def show(self, update: bool = False) -> None:
        display(self.data, metadata=self.metadata, raw=True, display_id=self.id, update=update)


waiting: defaultdict[str, list[Output]] = defaultdict(list)  # by condition: the updates that it will bring


def is_met(condition: str) -> bool:
    chosen = condition in memory.opened or f"after {condition}" in memory.opened
    return chosen or condition in memory.guesses or memory.verdicts.get(condition) == "right"


def release(condition: str) -> None:
    """Show all that was waiting for this, if it has now happened."""
    if is_met(condition):
        for output in waiting.pop(condition, []):
            output.show(update=True)


def hold(shell: InteractiveShell, condition: str) -> None:
    """Collect all that the running cell shows from now on, and put a curtain in its place."""
    invitation = folds.invitation(condition, "See the result")  # A fold that explains it often follows.
    stack = ExitStack()
    outputs = stack.enter_context(_collected(shell))
    # This shows the value of the last line. IPython puts its own back when the cell ends.
    sys.displayhook = lambda value: None if value is None or shell.displayhook.quiet() else display(value)

    def after_cell(_result: object) -> None:
        shell.events.unregister("post_run_cell", after_cell)
        stack.close()
        with _collected(shell) as curtain:
            if any(WIDGET_VIEW in output.data for output in outputs):  # A fold can hold only plain HTML.
                display(Curtain(condition, invitation))
            elif outputs:
                inside = join(output_html(output.data, output.metadata) for output in outputs)
                display(HTML(folds.fold(invitation, inside)))
        for output in [*curtain, *map(Output.blank, outputs)]:
            output.show()
        waiting[condition] += [*map(Output.blank, curtain), *outputs]

    shell.events.register("post_run_cell", after_cell)


@contextmanager
def _collected(shell: InteractiveShell) -> Iterator[list[Output]]:
    """What is printed and displayed meanwhile, in order. Errors and warnings are let through."""
    outputs: list[Output] = []
    printed, publish = StringIO(), shell.display_pub.publish

    def take_printed() -> None:
        if printed.getvalue():
            outputs.append(Output({"text/plain": printed.getvalue().removesuffix("\n")}))
            printed.seek(0)
            printed.truncate()

    def collect(data: dict[str, Any], metadata: dict[str, Any] | None = None, **options: Any) -> None:
        output = Output(data, metadata or {})
        output.id = (options.get("transient") or {}).get("display_id", output.id)
        if not options.get("update"):
            take_printed()
            outputs.append(output)
        elif any(each.id == output.id for each in outputs):
            outputs[:] = [output if each.id == output.id else each for each in outputs]
        else:
            publish(data, metadata, **options)

    vars(shell.display_pub)["publish"] = collect
    try:
        with redirect_stdout(printed):
            yield outputs
    finally:
        vars(shell.display_pub)["publish"] = publish
        take_printed()


class Curtain(Widget):
    """Stands in for a widget that would give an answer away."""

    still_note = ""

    def __init__(self, condition: str, invitation: str) -> None:
        self.condition, self.invitation = condition, invitation

    def click(self, name: str) -> None:
        memory.opened[f"after {self.condition}"] = True
        release(self.condition)

    def draw(self) -> Panels:
        if is_met(self.condition):  # Where displays can be updated, this has gone by now.
            return {"curtain": box("unattempted", "Run this cell again to see it.")}
        return {"curtain": box("unattempted", f"{self.invitation}. ", button("Show it now", "look"))}

    def still(self) -> Panels:
        words = f"{self.invitation}. Run the cell again for a way to look now."
        return {} if is_met(self.condition) else {"curtain": box("unattempted", words)}
