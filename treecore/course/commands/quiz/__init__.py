"""`treecore quiz`: tests that only a secret can make again, or a notebook of practice."""

from itertools import islice
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from treecore.course import CourseError
from treecore.course.commands.quiz import platforms, printed
from treecore.course.commands.quiz.exam import Exam
from treecore.course.quiz import bank
from treecore.course.quiz.dice import key_from
from treecore.course.source import KERNEL
from treecore.support.writing import write_keeping

MOST_VERSIONS = 200
SHORT_SECRET = 12
PUBLIC_SECRET = "four words of yours"  # It stands in the manual's examples.
NEXT_STEPS = {
    "pdf": "Print the test on both sides of the paper, and keep the key to yourself.",
    "moodle": "Import it into Moodle's question bank as Moodle XML. Then add to your quiz one random "
    "question from each of its categories. It holds the answers, so keep the file to yourself.",
    "qti": "Import it into Canvas as a QTI .zip file. Each student gets one version of each question. "
    "It holds the answers, so keep the file to yourself.",
}


def write(
    out: Path,
    lessons: str,
    only: str,
    versions: int | None,
    secret: str | None,
    format: str | None,
    paper: str,
) -> None:
    kinds = bank.kinds(_split(lessons))
    numbers = list(dict.fromkeys(kind.lesson for kind in kinds))
    if secret is not None:
        format = format or "pdf"
        if versions is None:
            versions = 2 if format == "pdf" else 30
        _write_test(out, set_exam(_chosen(kinds, _split(only)), numbers, versions, secret), format, paper)
        if len(secret.strip()) < SHORT_SECRET:
            print("A secret as short as this could be guessed. Four unrelated words are much safer.")
    elif format or only or versions is not None:
        raise CourseError(
            "A test needs --secret, with a few words that only you know. For a notebook of practice, "
            "give just the folder and --lessons."
        )
    else:
        print(write_keeping(out / f"practice_{'_'.join(numbers)}.ipynb", practice_notebook(numbers)))
        print("It asks fresh questions whenever it is run. For a test, add --secret.")


def _write_test(out: Path, exam: Exam, format: str, paper: str) -> None:
    for place, name in enumerate(exam.questions, 1):
        print(f"{place:3}. {name}", flush=True)
    if format == "pdf":
        made = {".pdf": printed.test(exam, paper), "_key.pdf": printed.key(exam, paper)}
    elif format == "moodle":
        made = {"_moodle.xml": platforms.moodle(exam)}
    else:
        made = {"_qti.zip": platforms.qti(exam)}
    for ending, contents in made.items():
        print(write_keeping(out / f"test_{exam.code}{ending}", contents))
    print(NEXT_STEPS[format])


def set_exam(kinds: list[bank.Kind], lessons: list[str], versions: int, secret: str) -> Exam:
    if not 1 <= versions <= MOST_VERSIONS:
        raise CourseError(f"Ask for 1 to {MOST_VERSIONS} versions, not {versions}.")
    if not secret.strip():
        raise CourseError("The secret is empty. Give a few words that only you know.")
    if secret.strip() == PUBLIC_SECRET:
        raise CourseError(
            "That secret is the manual's example, so anyone could print the key. Choose your own."
        )
    key, about = key_from(secret), ", ".join(lessons)
    return Exam(about, {kind.name: list(islice(kind.versions(key, about), versions)) for kind in kinds})


def practice_notebook(lessons: list[str]) -> bytes:
    words = (
        "# Practice\n\nRun the cell below. Work each question out on paper, with a calculator if you like, "
        "and then choose an answer to see the working. The numbers are new every time, and nothing is marked."
    )
    quoted = ", ".join(f'"{number}"' for number in lessons)
    code = f"from treecore.course import practise\n\npractise({quoted})"
    cells = [new_markdown_cell(words, id="about"), new_code_cell(code, id="practise")]
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL})).encode()


def _split(names: str) -> list[str]:
    return names.replace(",", " ").split()


def _chosen(kinds: list[bank.Kind], names: list[str]) -> list[bank.Kind]:
    known = [kind.name for kind in kinds]
    for name in names:
        if name not in known:
            raise CourseError("\n  ".join([f"These lessons have no question {name!r}. They have:", *known]))
    return [kind for kind in kinds if kind.name in (names or known)]
