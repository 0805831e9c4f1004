"""`treecore assignment`: a teacher's own homework, in the form of a lesson. See docs/assignments.md."""

import re
import traceback
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from treecore.course import CourseError, files, source, stamp
from treecore.course.commands import audit, build
from treecore.course.commands import key as keys
from treecore.course.commands.cli import PROGRAM
from treecore.course.lesson import Lesson, find
from treecore.support.writing import write_keeping, write_whole
from treecore.tables import TableError, read_table

EXAMPLE = files.NOTEBOOKS / "source" / "assignment"
TRIAL = "from treecore.course.commands.assignments import trial as _trial"
SET_UP = """# Run this cell first. It sets up the feedback.
from treecore.course import assignment

assignment({!r})"""


def new(folder: Path, data: Path | None = None, target: str | None = None) -> None:
    """Start from the example, on its wines or on the teacher's own table."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"There is something in {folder} already. Name a new folder.")
    name, contents = (data.name, data.read_bytes()) if data else ("wine.csv", _wines())
    target = _checked_target(data or contents, target)
    own = {'"wine.csv"': name, '"cultivar"': target}
    for file in ("lesson.md", "checks.py"):
        text = (EXAMPLE / file).read_text(encoding="utf-8")
        write_whole(folder / file, re.sub("|".join(own), lambda found: repr(own[found[0]]), text))
    write_whole(folder / keys.GIVEN / name, contents)
    print(f"The example predicts the column {target!r} of {name}.")
    print(f'Edit lesson.md and checks.py in {folder}. Then: {PROGRAM} assignment build "{folder}"')


def _wines() -> bytes:
    from sklearn.datasets import load_wine

    wines = load_wine(as_frame=True)
    return wines.data.assign(cultivar=wines.target.map("ABC".__getitem__)).to_csv(index=False).encode()


def _checked_target(data: Path | bytes, target: str | None) -> str:
    try:
        table = read_table(data, quiet=True)
    except TableError as error:
        raise CourseError(str(error)) from None
    columns = ", ".join(map(repr, table))
    if target is None:
        target = str(table.columns[-1])
        if (
            target in table.select_dtypes("number") and table[target].nunique() > 2
        ):  # It may be a measurement.
            raise CourseError(f"Say which column holds the classes, with --target. The table has {columns}.")
    if target not in table:
        raise CourseError(f"The table has no column {target!r}. It has {columns}.")
    if not 2 <= table[target].nunique() <= 20 or table.drop(columns=target).select_dtypes("number").empty:
        raise CourseError(
            f"The example classifies from columns of numbers, and so does not suit {target!r}. Name a column "
            "with 2 to 20 classes as --target. Or leave out --data, and put your file in the folder yourself."
        )
    return target


def make(folder: Path) -> None:
    """Write, beside the folder, what to hand out and the key."""
    packed = keys.pack(folder)
    with keys.opened(packed) as key:
        lesson, written = _declared(key), source.read(key.folder)
        if problems := audit.mismatches(written, lesson):
            raise CourseError("\n  - ".join([f"{folder / 'lesson.md'}:", *problems]))
        print("Running your solutions, and then the learner's notebook.", flush=True)
        solved = [cell for cell in written.notebook("solution").cells if cell.cell_type == "code"]
        begin = new_code_cell(f"{TRIAL}\n_trial.begin({str(key.folder)!r})")
        finish = new_code_cell(f"_trial.finish({key.number!r}, globals())")
        description = _run([begin, *solved, finish], "With your solutions")[-1].outputs[0].text.strip()
        notebook = _for_learners(written, lesson, description)
        notebook.metadata.treecore.assignment = key.name
        _run([begin, *notebook.cells], "In the learner's notebook")

        handout = folder.with_name(f"{folder.name}-handout")
        if (copy := handout / f"{folder.name}.ipynb").exists() and stamp.worked_in(copy):
            raise CourseError(f"Someone has worked in {copy}. Move it somewhere else, then build again.")
        write_whole(copy, build.as_text(notebook))
        for name, file in key.given.items():
            write_whole(handout / name, file.read_bytes())
    saved = write_keeping(folder.with_name(f"{folder.name}.key"), packed)
    print(f"Give learners the files in {handout}\nKeep {saved} to yourself, and mark with:")
    print(f'  {PROGRAM} grade HANDED-IN --key "{saved}"')


def _declared(key: keys.Key) -> Lesson:
    try:
        lesson = find(key.number)
    except Exception as error:
        ours = [
            step for step in traceback.extract_tb(error.__traceback__) if str(key.folder) in step.filename
        ]
        where = f", at line {ours[-1].lineno}" if ours else ""
        raise CourseError(f"checks.py stopped{where}: {type(error).__name__}: {error}") from None
    if lesson.number != key.number:
        raise CourseError(f'lesson.md is number {key.number}, so checks.py needs Lesson("{key.number}").')
    return lesson


def _run(cells: list[NotebookNode], how: str) -> list[NotebookNode]:
    ran = build.execute(new_notebook(cells=deepcopy(cells))).cells
    for cell in ran:
        for error in build.errors(cell):
            if cell.source.startswith("_trial.finish"):
                raise CourseError(f"{error.ename}: {error.evalue}".removeprefix("ValueError: "))
            raise CourseError(f"{how}, this cell raised {error.ename}: {error.evalue}\n{cell.source}")
    return ran


def _for_learners(written: source.Source, lesson: Lesson, description: str) -> NotebookNode:
    """Without the prose that answers an exercise or a request to explain, which a fold would not hide."""
    private = {*lesson.exercises, *written.prompts()}
    cells = [cell for cell in written.cells if not (cell.is_prose and cell.after in private)]
    set_up = source.Cell("code", SET_UP.format(description), metadata={"jupyter": {"source_hidden": True}})
    first_code = next(place for place, cell in enumerate(cells) if not cell.is_prose)
    cells.insert(first_code, set_up)
    return replace(written, cells=cells).notebook("starter")
