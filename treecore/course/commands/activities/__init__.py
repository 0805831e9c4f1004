"""`treecore activities`: worksheets and their answers, as black-and-white PDFs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from treecore.course import CourseError
from treecore.course.commands.activities import boundaries, dinosaurs, forest, gini, words
from treecore.course.commands.handouts import write_all
from treecore.course.commands.paper import Paper

CLASS_SIZES = range(3, 121)


def booklets(learners: int) -> dict[str, Callable[[Paper], None]]:
    """What fills each file."""
    return {
        "01_draw_the_boundaries": boundaries.worksheet,
        "01_draw_the_boundaries_answers": boundaries.answers,
        "02_gini_by_hand": gini.worksheet,
        "02_gini_by_hand_answers": gini.answers,
        "04_dinosaur_cards": dinosaurs.worksheet,
        "04_dinosaur_cards_answers": dinosaurs.answers,
        f"09_be_a_forest_of_{learners}": partial(forest.worksheets, learners=learners),
        f"09_be_a_forest_of_{learners}_answers": partial(forest.answers, learners=learners),
        "glossary": words.pages,
    }


def write(out: Path, paper: str, learners: int) -> None:
    if learners not in CLASS_SIZES:
        raise CourseError(f"Give a class size from {CLASS_SIZES[0]} to {CLASS_SIZES[-1]}, not {learners}.")
    pdfs = {}
    for name, fill in booklets(learners).items():
        print(file := f"{name}_{paper}.pdf", flush=True)
        pdfs[file] = as_pdf(fill, paper)
    write_all(out, pdfs, lambda path: path.read_bytes() == pdfs[path.name])
    print(f"They are in {out}\nPrint them on one side of the paper.")


def as_pdf(fill: Callable[[Paper], None], size: str) -> bytes:
    paper = Paper(size)
    fill(paper)
    return bytes(paper.output())
