"""`treecore build`: each lesson's source becomes a learner's copy and an executed solution."""

import os
import re
import sys
import tempfile
from collections.abc import Sequence

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode

from treecore.course import CourseError, catalogue, files, stamp
from treecore.course import source as sources
from treecore.course.commands import audit, glossary, lists, previews
from treecore.course.holding import WIDGET_VIEW
from treecore.course.lesson import find
from treecore.course.source import Source
from treecore.support.warming import warm_up
from treecore.support.writing import write_whole

CELL_SECONDS = 300
NO_STILL = "(When you run this cell, its controls and their result appear here.)"


def build(names: Sequence[str] = ()) -> None:
    """Build the named lessons, or all. One lesson's problems do not hold up the others."""
    reports = []
    for source in [sources.find(name) for name in names or map(str, catalogue.folders())]:
        print(f"Building {source.name}", flush=True)
        if problems := build_lesson(source):
            reports.append("\n  - ".join([f"{source.path.name}:", *problems]))
    try:
        glossary.write()
        lists.write()
    except CourseError as error:
        reports.append(str(error))
    if reports:
        raise CourseError("\n".join(reports))


def build_lesson(source: Source) -> list[str]:
    """Write both notebooks, and return what is wrong. A false claim still leaves outputs to look at."""
    if source.learner_path.exists() and stamp.worked_in(source.learner_path):
        return [f"Someone has worked in {source.learner_path}. Move it somewhere else, then build again."]
    if problems := audit.mismatches(source, find(source.number)):
        return problems
    notebook = source.notebook("solution")
    try:
        cells = execute(audit.audited(notebook, source, "solution")).cells
    except (CellTimeoutError, DeadKernelError) as error:
        return [str(error)]
    notebook.cells = [cell for cell in cells if audit.TAG not in cell.metadata.get("tags", ())]
    for cell in notebook.cells:
        for error_output in errors(cell):
            return [f"This cell raised {error_output.ename}: {error_output.evalue}\n{cell.source}"]
    _tidy(notebook)
    write_whole(source.learner_path, as_text(source.notebook("starter")))
    write_whole(source.solution_path, as_text(notebook))
    found = [line for cell in cells for output in errors(cell) for line in output.evalue.splitlines()]
    return found + _unrepeatable(notebook)


class SilentOutput(OutputWidget):
    """Takes what `interact` shows, as nbclient's own stand-in does, but does not report it to the kernel.

    A report sent while a cell runs can leave the client and the kernel waiting for each other for ever.
    """

    def sync_state(self) -> None:
        pass


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run a notebook with this Python, in an empty folder, carrying on past errors."""
    environment = os.environ | warm_up()  # A fit that had to compile first would say so in its output.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            NotebookNode({**notebook, "metadata": NotebookNode()}), kernel,
            timeout=CELL_SECONDS, allow_errors=True, record_timing=False,
            coalesce_streams=True, extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
        )  # fmt: skip
        client.widget_registry = {"@jupyter-widgets/output": {"OutputModel": SilentOutput}}
        return client.execute(cwd=folder, env=environment, cleanup_kc=True)


def errors(cell: NotebookNode) -> list[NotebookNode]:
    return [output for output in cell.get("outputs", ()) if output.output_type == "error"]


def _tidy(notebook: NotebookNode) -> None:
    """Drop the live widgets, which leaves their stills, and number the cells as if no claim had run."""
    for count, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), 1):
        cell.execution_count = count
        for output in cell.outputs:
            if output.get("data", {}).pop(WIDGET_VIEW, None) and output.data:
                output.data = NotebookNode({"text/plain": NO_STILL})  # in place of ipywidgets' own repr
            if "execution_count" in output:
                output.execution_count = count
        cell.outputs = [output for output in cell.outputs if output.get("data") or output.get("text")]
        cell.outputs = previews.stored(cell.outputs)


def _unrepeatable(notebook: NotebookNode) -> list[str]:
    """Outputs that would differ on another run or another machine."""
    folders = [sys.prefix, tempfile.gettempdir(), str(files.PACKAGE.parent)]
    telltale = re.compile("|".join([" at 0x[0-9a-fA-F]+", "Wall time", *map(re.escape, folders)]))
    problems = []
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            text = output.get("text") or output.data.get("text/plain", "")
            if telltale.search(text):
                problems.append(
                    f"The cell that starts {cell.source[:40]!r} shows a path, an address or a time: "
                    f"{text[:200]!r}. Mend the warning, or end the last line with a semicolon."
                )
    return problems


def as_text(notebook: NotebookNode) -> str:
    return nbformat.writes(notebook) + "\n"
