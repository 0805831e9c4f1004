"""A button that copies a table from the learner's computer to the notebook's folder."""

import re
from collections.abc import Mapping
from pathlib import Path

import anywidget
import traitlets
from IPython.display import display

from treecore.draw.svg import el
from treecore.support.writing import kept, save_file
from treecore.widgets.canvas import Canvas, display_view

MOST_MEGABYTES = 50
ENDINGS = [".csv", ".tsv", ".txt", ".data", ".xlsx", ".xls", ".ods"]
OTHER_WAY = (
    "drag it into the list of files that your notebook program shows. "
    "Then type the file's name, or its whole path, in the next cell."
)
NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^[.~ ]')


class Upload(anywidget.AnyWidget):
    """Copy a table to the notebook's folder, where it outlasts the kernel. `path` is where it went.

    Parameters
    ----------
    variable : str
        The name to use in the line that is offered for pasting.
    folder : str or Path
        Where to save.
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = (
        Canvas._css
        + """
        .tc-upload { font: 14px/1.45 var(--jp-ui-font-family, sans-serif); color: var(--jp-ui-font-color1); }
        .tc-upload p { margin: 6px 0 0; }
        .tc-upload input { font: inherit; margin-left: 6px; color: transparent; }
        @media (pointer: coarse) { .tc-upload input::file-selector-button { min-height: 44px; } }
        .tc-upload code:empty { display: none; }
        .tc-upload code { display: block; padding: 4px 8px; user-select: all;
            font-family: var(--jp-code-font-family); background: var(--jp-layout-color2); }
    """
    )
    endings = traitlets.List(ENDINGS).tag(sync=True)
    most_bytes = traitlets.Int(MOST_MEGABYTES * 1_000_000).tag(sync=True)
    too_large = traitlets.Unicode(
        f"is over this button's limit of {MOST_MEGABYTES} MB, and was not sent. Instead, {OTHER_WAY}"
    ).tag(sync=True)

    def __init__(self, variable: str = "file", folder: str | Path = ".") -> None:
        super().__init__()
        self.variable, self.folder = variable, Path(folder)
        self.path: Path | None = None
        self._ticket, self._content = "", bytearray()
        self.on_msg(
            lambda _widget, piece, buffers: self.layout.send(
                {"ticket": piece["ticket"], **self._add(b"".join(buffers), **piece)}
            )
        )

    def _add(self, piece: bytes, name: str, ticket: str, start: int, size: int) -> Mapping[str, object]:
        """Ask for the next piece, or save the file once it is whole. `ticket` tells uploads apart."""
        if start == 0:
            self._ticket, self._content = ticket, bytearray()
        if (ticket, start) != (self._ticket, len(self._content)):
            return {"message": f"{name} was interrupted, and was not saved. Choose it again."}
        self._content += piece
        if len(self._content) < size:
            return {"next": len(self._content)}
        content, self._content = bytes(self._content), bytearray()
        return self.receive(name, content)

    def receive(self, name: str, content: bytes) -> dict[str, str]:
        """Save a file, and return what to tell the learner."""
        wanted = self.folder / NOT_IN_NAMES.sub("_", name)
        if wanted.suffix.lower() not in ENDINGS:
            return {"message": f"{name} was not saved. A table's name ends in one of {', '.join(ENDINGS)}."}
        try:
            self.path = save_file(wanted, content)
        except OSError as error:
            return {"message": f"{name} could not be saved ({error.strerror}). Instead, {OTHER_WAY}"}
        saved = f"Saved as {self.path.name}.{kept(wanted, self.path)}"
        return {
            "message": f"{saved} Paste this over the next cell's first line:",
            "code": f"{self.variable} = {str(self.path)!r}",
        }

    def _ipython_display_(self) -> None:
        display_view(self)
        note = f"No button? Run this cell. For a file over {MOST_MEGABYTES} MB, {OTHER_WAY}"
        display({"text/html": str(el("p", el("em", note))), "text/plain": note}, raw=True)
