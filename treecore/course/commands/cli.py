"""The `treecore` command. Each subcommand calls one function of this package with its arguments."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from treecore.course import CourseError

PROGRAM = os.environ.get("TREECORE_PROGRAM", "treecore")  # How the user calls us: run.py sets it.
LESSON_FOLDER = "~/treecore-lessons"
SLIDE_FOLDER = "~/treecore-slides"
Adder = Callable[[str, str, str], argparse.ArgumentParser]  # It takes a name, a function and a summary.


def path(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=PROGRAM, description="An interactive course on decision trees.")
    command = _subcommands(parser)
    _for_learning(command)
    _for_teaching(command)
    _for_homework(command)
    build = command("build", "build.build", "for authors: make the notebooks from their source")
    build.add_argument("names", nargs="*", metavar="LESSON", help="such as 04 (default: all)")
    return parser


def _for_learning(command: Adder) -> None:
    start = command("start", "start.start", "copy the lessons to your own folder and open them")
    _add_lesson_folder(start)
    _add_server(start)
    start.add_argument("--copy-only", action="store_true", help="copy the lessons, and start nothing")

    fresh = command("fresh", "copies.fresh", "put a fresh copy of one lesson beside your own")
    fresh.add_argument("lesson", help="its number, such as 04")
    _add_lesson_folder(fresh)

    progress = command("progress", "progress.show", "show how far you have got, or how far a class has")
    _add_lesson_folder(progress, "your lessons, or a folder of learners' folders")
    progress.add_argument("--once", action="store_true", help="for a class: print it, and serve no page")
    progress.add_argument("--no-browser", action="store_true", help="print the address, and open no browser")
    progress.add_argument("--port", type=int, default=0, help="default: any free one")

    _add_lesson_folder(command("doctor", "doctor.doctor", "find what is wrong with this set-up"))

    predict = command("predict", "predict.predict", "predict a file's rows with a project saved in lesson 14")
    predict.add_argument("project", type=path, help="the folder that lesson 14 saved")
    predict.add_argument("file", type=path, help="a table with the same features")
    predict.add_argument("--out", type=path, default="predictions.csv", help="default: %(default)s")
    predict.add_argument("--sheet", help="the worksheet to read")
    predict.add_argument("--header-row", type=int, help="the row of column names; 0 if there is none")
    predict.add_argument("--encoding", help="such as cp1250")
    predict.add_argument("--decimal", choices=[".", ","], help="the decimal mark")
    predict.add_argument("--dayfirst", action=argparse.BooleanOptionalAction, help="01/02 is 1 February")
    predict.add_argument("--missing", action="append", help="one more value that means missing")
    predict.add_argument("--separator", help="what parts the columns")
    predict.add_argument("--skip-rows", type=int, nargs="+", help="rows to leave out")
    predict.add_argument("--keep-rows", type=int, nargs="+", help="rows that only look like totals")


def _for_teaching(command: Adder) -> None:
    export = command("export", "export.export", "write the course as web pages that need no network")
    export.add_argument("out", nargs="?", type=path, default="treecore-pages", help="default: %(default)s")

    hosted = command("hosted", "hosted.hosted", "for teachers: write lessons for Colab, and a page of links")
    hosted.add_argument("address", help="where you have put the course: https://github.com/YOU/treecore")
    hosted.add_argument("out", nargs="?", type=path, default="hosted", help="default: %(default)s")

    slides = command("slides", "slides.present", "for teachers: show a lesson's slides")
    slides.add_argument("lesson", help="its number, such as 04")
    slides.add_argument("folder", nargs="?", type=path, default=SLIDE_FOLDER, help="default: %(default)s")
    _add_server(slides)

    paper = command("activities", "activities.write", "for teachers: write worksheets and answers as PDFs")
    paper.add_argument(
        "out", nargs="?", type=path, default="treecore-activities", help="default: %(default)s"
    )
    _add_paper(paper)
    paper.add_argument("--learners", type=int, default=30, help="the size of the class (default: 30)")

    quiz = command("quiz", "quiz.write", "write a test with private answers, or a notebook of practice")
    quiz.add_argument("out", nargs="?", type=path, default="treecore-quiz", help="default: %(default)s")
    quiz.add_argument("--lessons", default="", metavar="02,06", help="default: all that have a quiz")
    quiz.add_argument("--secret", metavar="WORDS", help="the same secret gives the same test")
    quiz.add_argument("--versions", type=int, help="of each question (default: 2 on paper, otherwise 30)")
    quiz.add_argument("--format", type=str.lower, choices=["pdf", "moodle", "qti"], help="default: pdf")
    quiz.add_argument("--only", default="", metavar="NAME,NAME", help="the kinds to ask, such as 02-gain")
    _add_paper(quiz)


def _for_homework(command: Adder) -> None:
    grade = command("grade", "marking.grade", "for teachers: mark handed-in notebooks")
    grade.add_argument("folder", type=path, help="a folder of notebooks, or a learning platform's zip")
    grade.add_argument("--key", type=path, metavar="FILE", help="the key of your own assignment")
    grade.add_argument("--only", default="", metavar="ID,ID:2", help="the exercises that count, and weights")
    grade.add_argument("--gradebook", type=path, metavar="FILE", help="the platform's; a copy is filled in")
    grade.add_argument("--column", default="", metavar="NAME", help="the gradebook's column for this work")
    grade.add_argument("--out", type=path, default="marks.csv", help="default: %(default)s")
    grade.add_argument("--seconds", type=float, default=argparse.SUPPRESS, help="time limit for a notebook")
    grade.add_argument("--jobs", type=int, help="how many notebooks to run at once")

    step = _subcommands(command("assignment", "", "for teachers: set homework with private answers"))
    new = step("new", "assignments.new", "start one from a working example")
    new.add_argument("folder", type=path, help="a new folder for its source")
    new.add_argument("--data", type=path, metavar="FILE", help="your own table (default: 178 wines)")
    new.add_argument("--target", metavar="COLUMN", help="the column of classes, if not the last")
    make = step("build", "assignments.make", "write the learner's notebook and the private key")
    make.add_argument("folder", type=path, help="its source")


def _subcommands(parser: argparse.ArgumentParser) -> Adder:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, function: str, summary: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(function=function)
        return command

    return add


def _add_lesson_folder(command: argparse.ArgumentParser, about: str = "where your lessons are kept") -> None:
    about += " (default: %(default)s)"
    command.add_argument("folder", nargs="?", type=path, default=LESSON_FOLDER, help=about)


def _add_server(command: argparse.ArgumentParser) -> None:
    command.add_argument("--no-browser", action="store_true", help="print the address, and open no browser")
    command.add_argument("--ip", default="127.0.0.1", help="where to listen (default: this computer only)")
    command.add_argument("--port", type=int, default=8888, help="default: %(default)s, or the next free one")


def _add_paper(command: argparse.ArgumentParser) -> None:
    sizes = ["a4", "letter"]
    command.add_argument("--paper", type=str.lower, choices=sizes, default="a4", help="default: a4")


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    arguments = vars(make_parser().parse_args(words or ["--help"]))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal may have no letters for a name or a folder.
    # Jupyter's libraries would spend a second on loading this optional checker, which none of them uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # Only the chosen module is imported, so that no command waits for another's libraries.
    module, function = arguments.pop("function").split(".")
    try:
        getattr(import_module(f"treecore.course.commands.{module}"), function)(**arguments)
    except (CourseError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
