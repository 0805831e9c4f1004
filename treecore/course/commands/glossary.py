"""The glossary: every lesson's "New word" table, in one alphabet."""

import re
from dataclasses import dataclass

from treecore.course import CourseError, catalogue, files
from treecore.support.writing import write_whole

TABLE = re.compile(r"^\| New word \|.*\n\|[-| ]+\n((?:\|.*\n?)+)", re.MULTILINE)
INTRODUCTION = "Each word is explained, with examples, in the lesson whose number stands beside it."


@dataclass(frozen=True)
class Entry:
    words: str  # one word, or several that are explained together: "root, branch, leaf"
    meaning: str
    lesson: str  # its file name, without the ending


def entries() -> list[Entry]:
    """In alphabetical order. Of words that share a row, the later ones point to the first."""
    found: dict[str, Entry] = {}
    for row in _rows():
        first, *others = row.words.split(", ")
        pointers = {word: Entry(word, f"see {first}", row.lesson) for word in others}
        for word, entry in {first: row, **pointers}.items():
            key = word.strip("`").casefold()
            if key in found:
                raise CourseError(f"{word!r} is a new word in both {found[key].lesson} and {row.lesson}.")
            found[key] = entry
    return [found[key] for key in sorted(found)]


def _rows() -> list[Entry]:
    rows = []
    for path in catalogue.folders():
        for line in "".join(TABLE.findall((path / "lesson.md").read_text(encoding="utf-8"))).splitlines():
            words, _, meaning = line.strip("| ").partition("|")
            rows.append(Entry(words.strip(), meaning.strip(), path.stem))
    return rows


def markdown() -> str:
    note = '<!-- Written by `treecore build` from the lessons\' "New word" tables. Edit those. -->'
    return "\n".join(["# Glossary", "", note, "", INTRODUCTION, "", *map(_line, entries()), ""])


def _line(entry: Entry) -> str:
    """Words that share a row each stand beside their own part of its meaning, if it has one for each."""
    words, meanings = entry.words.split(", "), entry.meaning.split("; ")
    pairs = (
        zip(words, meanings, strict=True) if len(words) == len(meanings) else [(entry.words, entry.meaning)]
    )
    defined = "; ".join(f"**{word}**: {meaning}" for word, meaning in pairs)
    return f"- {defined} ([{entry.lesson.partition('_')[0]}](../notebooks/{entry.lesson}.ipynb))"


def write() -> None:
    """Renew docs/glossary.md. An installed course has no docs."""
    docs = files.NOTEBOOKS.parent / "docs"
    if docs.is_dir():
        write_whole(docs / "glossary.md", markdown())
