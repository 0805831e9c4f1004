from pathlib import Path

import pytest

from treecore.course import CourseError, catalogue
from treecore.course.commands import glossary
from treecore.course.commands.build import build

TABLE = "\n\n| New word | Meaning |\n|---|---|\n"


def add_words(path, *rows):
    path.write_text(path.read_text("utf-8") + TABLE + "\n".join(rows), "utf-8")


def test_the_page_is_up_to_date_and_defines_no_word_twice():
    page = Path(__file__).parents[2] / "docs" / "glossary.md"
    assert page.read_text("utf-8") == glossary.markdown(), "Run `treecore build`."


def test_every_lesson_gives_some_words():
    assert {entry.lesson for entry in glossary.entries()} == {path.stem for path in catalogue.folders()}


def test_the_build_writes_it_in_alphabetical_order(sample):
    add_words(sample / "lesson.md", "| root, leaf | the start; an end |", "| Gini | a chance |")
    (sample.parents[2] / "docs").mkdir()
    build()
    rows = (sample.parents[2] / "docs" / "glossary.md").read_text("utf-8").splitlines()[-3:]
    assert [row.partition(" ([99]")[0] for row in rows] == [
        "- **Gini**: a chance",
        "- **leaf**: see root",
        "- **root**: the start; **leaf**: an end",
    ]


def test_a_word_defined_twice_is_named(sample):
    add_words(sample / "lesson.md", "| root, leaf | the start; an end |", "| Leaf | a prediction |")
    with pytest.raises(CourseError, match="'Leaf' is a new word in both"):
        glossary.entries()
