"""`treecore export`: the course as plain web pages, for computers on which nothing can be installed."""

from collections.abc import Iterator
from pathlib import Path

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode

from treecore.course import CourseError, files, source, stamp
from treecore.course.commands import pages, previews
from treecore.course.commands.handouts import write_all
from treecore.course.feedback import inline
from treecore.course.folds import fold, invitation
from treecore.course.lesson import CALL, FOR_LEARNERS, find
from treecore.draw.svg import el, join

READ_ONLY = "This is a read-only copy: the code has been run for you, and widgets are still pictures."


def export(out: Path) -> None:
    lessons = {f"{path.stem}.html": path for path in files.lessons()}
    titles = {name: _title(path) for name, path in lessons.items()}
    written = {"index.html": _contents(titles)}
    for name, path in lessons.items():
        links = _links(name, titles)
        body = el("main", el("p", READ_ONLY, class_="aside"), *parts(source.find(path.stem)))
        written[name] = pages.page(titles[name], links + body + links)
    write_all(out, written, pages.is_ours)
    print(f"Wrote {len(lessons)} lessons. Copy the whole folder, and open {out / 'index.html'}")


def _read(path: Path) -> list[NotebookNode]:
    return nbformat.read(path, as_version=4).cells


def _title(path: Path) -> str:
    return pages.prose(_read(path)[0].source.partition("\n")[0]).striptags()


def _contents(titles: dict[str, str]) -> str:
    rows = [el("li", el("a", title, href=name)) for name, title in titles.items()]
    heading = "treecore: a course on decision trees"
    return pages.page(heading, el("main", el("h1", heading), el("p", READ_ONLY), el("ul", *rows)))


def _links(name: str, titles: dict[str, str]) -> Markup:
    onward = [el("a", f"Next: {title}", href=later) for later, title in titles.items() if later > name]
    return el("nav", el("a", "All lessons", href="index.html"), *onward[:1])


def parts(lesson: source.Source) -> Iterator[Markup]:
    """The solved lesson, with each answer folded away under the learner's blank exercise or question."""
    written = lesson.cells
    starters = {cell.exercise: cell.text for cell in written if cell.kind == "starter"}
    solved = _read(lesson.solution_path)
    if stamp.version(lesson.solution_path) != lesson.notebook("solution").metadata.treecore.version:
        raise CourseError(
            f"{lesson.name} has changed since it was built. Run: treecore build {lesson.number}"
        )
    for cell, built in zip([cell for cell in written if cell.is_in("solution")], solved, strict=True):
        outputs = join(map(pages.output, previews.live(built.get("outputs", ()))))
        if cell.is_prose:
            yield pages.prose(built.source)
        elif cell.kind == "solution":
            yield pages.code(starters[cell.exercise]) + fold(
                "Show a solution", pages.code(cell.text) + outputs
            )
        elif FOR_LEARNERS.fullmatch(cell.text):
            yield from (_question(id) for function, id in CALL.findall(cell.text) if function == "ask")
        else:
            guard = CALL.search(cell.text) if cell.text.startswith("if solved(") else None
            condition = guard[2] if guard else cell.after
            yield pages.code(cell.text) + (
                fold(invitation(condition), outputs) if condition and outputs else outputs
            )


def _question(id: str) -> Markup:
    question = find(id).questions[id]
    options = [
        fold(inline(option), el("p", "✓ " if option == question.answer else "✗ ", inline(why)), "option")
        for option, why in question.options.items()
    ]
    return el("section", el("p", el("strong", question.lead, " "), inline(question.text)), *options)
