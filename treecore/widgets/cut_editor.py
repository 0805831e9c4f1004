"""Adding, moving, deleting and undoing cuts, for the widgets in which a tree is drawn by hand."""

import hashlib
import json
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any

from markupsafe import Markup

from treecore.draw.chart import EVERYWHERE, Chart, Span
from treecore.draw.palette import ACCENT, INK
from treecore.draw.scale import Scale
from treecore.draw.svg import el
from treecore.support.wording import counted
from treecore.widgets.base import Widget
from treecore.widgets.controls import Button, Control
from treecore.widgets.sketch import Cut, Sketch

MOST_CUTS = 60
HOW = (
    "Click or tap in the plot to make a cut, and drag a cut to move it. Keys: Tab, Enter, the arrows, Delete."
)


class CutEditor(Widget):
    """Keeps a `sketch` and its history. A subclass draws it, and says where clicks land.

    `scales` has an axis for each feature. One drawing is remembered for each `identity` and first sketch.
    """

    no_room = "That region is too narrow for another cut."
    earlier_drawing: Callable[[], Any] = staticmethod(lambda: None)  # A lesson looks in its saved outputs.

    def __init__(self, sketch: Sketch, scales: Mapping[Hashable, Scale], identity: bytes) -> None:
        self.sketch, self._scales = sketch, scales
        self.selected: str | None = None
        self._touched = False  # whether it has been drawn on since it was made, or last kept
        self._note = ""  # about the last edit
        self._history: list[Sketch] = []
        self._moving: str | None = None  # One drag, or one run of arrow keys, is one step to undo.
        self.memo_key = f"drawing-{hashlib.sha256(identity + repr(sketch).encode()).hexdigest()[:12]}"
        self._first = self._state()
        self.restore()
        if not sketch.cuts and self.memo_key not in self.store and (earlier := self.earlier_drawing()):
            with suppress(ValueError, TypeError):  # The cell may have been given other data since.
                self.sketch = self._sketch_of(earlier)
                self._remember()

    def _sketch_of(self, drawing: Any) -> Sketch:
        """The cuts of a drawing, given in the form that `start` takes."""
        raise NotImplementedError

    @property
    def across(self) -> Hashable:
        """The feature on the plot's x axis."""
        raise NotImplementedError

    def controls(self) -> list[Control]:
        return [
            Button("delete", "Delete cut", self.selected in self.sketch.cuts),
            Button("undo", "Undo", bool(self._history)),
            Button("clear", "Start again", bool(self.sketch.cuts)),
        ]

    def _edit(self, sketch: Sketch, selected: str | None = None, moving: str | None = None) -> None:
        if sketch != self.sketch:
            if moving is None or moving != self._moving:
                self._history.append(self.sketch)
            self.sketch, self._moving, self._touched = sketch, moving, True
        self.selected, self._note = selected, ""

    def delete(self) -> None:
        if self.selected and self.selected in self.sketch.cuts:
            before = len(self.sketch.cuts)
            self._edit(self.sketch.without(self.selected))
            if others := before - 1 - len(self.sketch.cuts):
                gone = counted(others, "other cut")
                self._note = f" {gone} rested on that one, and went with it. Undo brings them all back."

    def clear(self) -> None:
        self._edit(Sketch())

    def undo(self) -> None:
        if self._history:
            self.sketch, self.selected, self._moving = self._history.pop(), None, None
            self._touched, self._note = True, ""

    def memo(self) -> str:
        changed = self._state() != self._first or self.memo_key in self.store
        return json.dumps(self._state()) if changed else ""

    def recall(self, memo: str) -> None:
        self._resume(json.loads(memo))

    def _state(self) -> dict[str, Any]:
        return {"cuts": self.sketch.listed(list(self._scales))}

    def _resume(self, state: dict[str, Any]) -> None:
        self.sketch = Sketch.from_list(state["cuts"], list(self._scales))

    @property
    def _undo_note(self) -> str:
        return self._note

    def _add(self, leaf: str, feature: Hashable, at: float) -> None:
        if len(self.sketch.cuts) >= MOST_CUTS:
            raise ValueError(f"The plot takes up to {MOST_CUTS} cuts. Delete one first.")
        cut = self._fitted_in(leaf, feature, at)
        if cut is None:
            raise ValueError(self.no_room)
        self._edit(self.sketch.put(leaf, cut), selected=leaf)
        self.focus = leaf

    def _fitted_in(self, node: str, feature: Hashable, at: float) -> Cut | None:
        """The cut at a round number near `at` that stays on the plot and crosses no parallel cut."""
        scale, (low, high) = self._scales[feature], self.sketch.room(node, feature)
        first, last = scale.snap(scale.clip(low), +1), scale.snap(scale.clip(high), -1)
        return Cut(feature, min(max(scale.snap(at), first), last)) if first <= last else None

    def _move(self, node: str, at: float) -> None:
        cut = self._fitted_in(node, self.sketch.cuts[node].feature, at)
        self._edit(self.sketch.put(node, cut) if cut else self.sketch, selected=node, moving=node)

    def grab(self, name: str) -> None:
        self.selected, self._moving = name, None

    def drag(self, name: str, x: float, y: float) -> None:
        if cut := self.sketch.cuts.get(name):
            self._move(name, x if cut.feature == self.across else y)

    def nudge(self, name: str, right: int, up: int) -> None:
        if cut := self.sketch.cuts.get(name):
            self._move(name, self._scales[cut.feature].snap(cut.threshold, right + up))

    def key(self, name: str, key: str) -> None:
        if key == "Undo":
            self.undo()
        elif key in ("Delete", "Backspace"):
            self.selected = name
            self.delete()
        else:
            super().key(name, key)

    def _code_panel(self, code: str) -> Markup:
        return el("code", code, tabindex=0) if self.sketch.cuts else el("p", HOW)

    def _draw_cut(self, chart: Chart, node: str, axis: str, span: Span = EVERYWHERE) -> None:
        cut, colour = self.sketch.cuts[node], ACCENT if node == self.selected else INK
        room = self.sketch.room(node, cut.feature)
        chart.cut(node, axis, cut.threshold, span, room, colour, data_node=node)
