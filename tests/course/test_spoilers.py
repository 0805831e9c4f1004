"""With every fold shut, no lesson shows its answers: not in the notebook, the exported page or the deck."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from treecore.course import catalogue, folds
from treecore.course import source as sources
from treecore.course.commands import export, pages
from treecore.course.commands.slides.deck import deck
from treecore.course.feedback import inline
from treecore.course.lesson import find
from treecore.course.question import Guess

every_lesson = pytest.mark.parametrize("path", catalogue.folders(), ids=lambda path: path.stem)


class Reader(HTMLParser):
    """Reads a page without opening anything."""

    def __init__(self):
        super().__init__()
        self.text, self.shut = "", []

    def handle_starttag(self, tag, attributes):
        if tag in ("details", "summary"):
            self.shut.append(-1 if tag == "summary" else int("open" not in dict(attributes)))

    def handle_endtag(self, tag):
        if tag in ("details", "summary"):
            self.shut.pop()

    def handle_data(self, data):
        self.text += data if sum(self.shut) <= 0 else ""


def visible(html):
    reader = Reader()
    reader.feed(html)
    return " ".join(reader.text.split())


def answers(source):
    """Each sentence that is marked or that explains an option, and each solution that is not a few words."""
    answers = [cell for cell in source.cells if cell.is_prose and (cell.after or cell.aside == folds.SEEN)]
    passages = [visible(pages.prose(cell.text)) for cell in answers]
    for question in find(source.number).questions.values():
        passages += [visible(inline(why)) for why in question.options.values() if not question.retired]
    found = [sentence for passage in passages for sentence in re.split(r"(?<=[.?!]) ", passage)]
    found += [" ".join(code.split()) for code in source.texts("solution")]
    return [answer for answer in found if len(answer.split()) >= 7]


def leaks(source, shown):
    return [answer for answer in answers(source) if answer in shown]


def notebook_page(cells):
    return visible(
        "".join((pages.prose if c.cell_type == "markdown" else pages.code)(c.source) for c in cells)
    )


@every_lesson
def test_the_learners_notebook_and_the_deck(path):
    source = sources.read(path)
    cells = source.notebook("starter").cells
    slides = [cell for cell in deck(source).cells if cell.metadata.slideshow.slide_type == "slide"]
    questions = [Guess(question).page() for question in find(source.number).questions.values()]
    assert leaks(source, notebook_page(cells) + visible("".join(questions))) == []
    assert leaks(source, notebook_page(cell for cell in slides if cell.cell_type == "markdown")) == []
    for held in (cell for cell in source.cells if cell.after and not cell.is_prose):
        for shown in [*cells, *slides]:
            if shown.source.endswith(f"\n{held.text}"):
                assert "show_after(" in shown.source


@every_lesson
def test_the_exported_page(path):
    source = sources.read(path)
    shown = visible("".join(export.parts(source)))
    assert leaks(source, shown) == []
    for held in (cell for cell in source.cells if cell.after and not cell.is_prose):
        assert f"{' '.join(held.text.split())} Open this after" in shown


@every_lesson
def test_the_right_option_is_not_repeated_in_the_open_under_its_question(path):
    source = sources.read(path)
    cells = source.notebook("starter").cells
    for id, question in find(source.number).questions.items():
        place = next((place for place, cell in enumerate(cells) if f'ask("{id}")' in cell.source), len(cells))
        below, answer = notebook_page(cells[place + 1 : place + 3]), visible(inline(question.answer))
        assert len(answer.split()) < 3 or answer.lower() not in below.lower(), id


def test_a_leak_is_noticed():
    source = sources.find("02")
    marked = next(cell for cell in source.cells if cell.after == "02-error-gain")
    repeated = sources.Source(source.path, [*source.cells, replace(marked, after="")])
    assert leaks(source, notebook_page(repeated.notebook("starter").cells))
    opened = pages.prose(marked.written("starter").replace("<details", "<details open"))
    assert leaks(source, visible(opened))
