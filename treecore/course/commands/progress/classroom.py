"""The class at a glance. It reads saved progress and nothing else of a learner's, and trusts none of it."""

import os
import secrets
import time
import webbrowser
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from treecore.course import catalogue, files, records, stamp
from treecore.course.commands.progress.standing import place_in, section_at
from treecore.course.commands.progress.templates import render
from treecore.course.records import Record

MOST_FILES = 200  # for one learner
POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src 'self'"


@dataclass
class Learner:
    folder: str
    records: dict[str, Record] = field(default_factory=dict)  # by lesson, of the copy last worked in
    name: str = ""
    lesson: str = ""  # the one last worked in
    when: float = 0
    unreadable: bool = False

    @property
    def ago(self) -> str:
        minutes = max(0, int(time.time() - self.when) // 60)
        if minutes < 120:
            return f"{minutes} min ago" if minutes else "just now"
        return f"{minutes // 60} hours ago" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days ago"


@dataclass
class Group:
    """Those who have started one lesson. Only the lesson's own ids, options and mistakes are counted."""

    entry: catalogue.Entry
    learners: list[Learner]

    def __post_init__(self) -> None:
        self.lesson = catalogue.checks(self.entry.number).lesson
        self.ids = [id for id, exercise in self.lesson.current.items() if not exercise.optional]
        self.here = [learner for learner in self.learners if learner.lesson == self.entry.number]

    @cached_property
    def _cells(self) -> list[dict]:
        return stamp.cells(files.NOTEBOOKS / self.entry.notebook)

    def marks(self, learner: Learner) -> list[str]:
        """For each exercise of the learner's own copy, which may be an older one."""
        record = learner.records[self.entry.number]
        held = record["learner"].get("exercises", "").split() or self.ids
        verdicts = [record["verdicts"].get(id) for id in self.lesson.exercises if id in held]
        return [verdict if verdict in ("right", "wrong") else "" for verdict in verdicts]

    def section(self, learner: Learner) -> str:
        place = place_in(self._cells, learner.records[self.entry.number])
        return section_at(self._cells, place) or "The start"

    def sections(self) -> list[tuple[str, int]]:
        return Counter(map(self.section, self.here)).most_common()

    def count(self, section: str, id: str) -> Counter[str]:
        return Counter(learner.records[self.entry.number][section].get(id, "") for learner in self.learners)

    def commonest_mistake(self, id: str) -> tuple[str, int, str] | None:
        """Its name, how many made it last, and what it means."""
        known = self.lesson.exercises[id].meanings
        made = self.count("mistakes", id).most_common()
        return next(((name, times, known[name]) for name, times in made if name in known), None)


def learners_in(folder: Path) -> list[Path]:
    """The folders, one or two levels down, that hold lessons or progress."""

    def below(parent: Path) -> list[Path]:
        with suppress(OSError):
            return sorted(path for path in parent.iterdir() if os.path.isdir(path) and path.name[0] != ".")
        return []

    def has_lessons(path: Path) -> bool:
        return os.path.isdir(path / records.FOLDER) or os.path.isfile(path / files.lessons()[0].name)

    shipped = files.NOTEBOOKS / "solutions"
    found = [[top] if has_lessons(top) else filter(has_lessons, below(top)) for top in below(folder)]
    return [path for paths in found for path in paths if path != shipped]


def read_class(folder: Path) -> tuple[list[Learner], list[Group]]:
    """Everyone, and a group for each lesson that anyone has started, with the busiest first."""
    entries = {entry.number: entry for entry in catalogue.entries()}
    learners = [_learner(path, folder, set(entries)) for path in learners_in(folder)]
    started = {number: [each for each in learners if number in each.records] for number in entries}
    groups = [Group(entries[number], members) for number, members in started.items() if members]
    return learners, sorted(groups, key=lambda group: -len(group.here))


def _learner(path: Path, top: Path, lessons: set[str]) -> Learner:
    learner, dated = Learner(_plain(path.relative_to(top).parts[0])), []
    try:
        saved = [file for file in (path / records.FOLDER).iterdir() if file.suffix == ".json"]
    except OSError as error:
        saved, learner.unreadable = [], not isinstance(error, FileNotFoundError)
    for file in saved[:MOST_FILES]:
        try:
            dated.append((file.stat().st_mtime, records.read(file)))
        except (OSError, ValueError, records.Newer):
            learner.unreadable = True
    for when, record in sorted(dated, key=lambda pair: pair[0]):
        learner.name = _plain(record["learner"].get("name", "")) or learner.name
        if (lesson := record["learner"].get("lesson")) in lessons:
            learner.records[lesson], learner.lesson, learner.when = record, lesson, when
    return learner


def _plain(text: str) -> str:
    """Short, and with nothing in it that a terminal would obey."""
    return "".join(filter(str.isprintable, text[:60]))


def as_text(folder: Path) -> str:
    learners, groups = read_class(folder)
    by_lesson = {group.entry.number: group for group in groups}
    lines = [f"Learners in {folder}: {len(learners)}"]
    for learner in learners:
        where = "Not started"
        if group := by_lesson.get(learner.lesson):
            marks = group.marks(learner)
            right = f"{marks.count('right')} of {len(marks)} exercises"
            where = f"{learner.lesson}, {group.section(learner)}: {right}, {learner.ago}"
        note = " (some progress cannot be read)" if learner.unreadable else ""
        lines.append(f"{learner.folder:<20} {learner.name:<24} {where}{note}")
    return "\n".join(lines)


def page(folder: Path, names: bool) -> bytes:
    learners, groups = read_class(folder)
    by_lesson = {group.entry.number: group for group in groups}
    return render("class.html", learners=learners, groups=groups, by_lesson=by_lesson, names=names)


def make_server(folder: Path, port: int) -> tuple[ThreadingHTTPServer, str]:
    """A server for this computer only, and its address. The secret in that keeps out other accounts."""
    secret = secrets.token_urlsafe(16)
    views = {f"/{secret}/": True, f"/{secret}/projector": False}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path not in views:
                return self.send_error(404, "Use the whole address that treecore progress printed")
            body = page(folder, names=views[self.path])
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Security-Policy", POLICY)
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            """A line every few seconds would scroll the address away."""

    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    return server, f"http://127.0.0.1:{server.server_port}/{secret}/"


def serve(folder: Path, port: int, no_browser: bool) -> None:
    server, address = make_server(folder, port)
    print(f"\nThe class, kept up to date:  {address}\nWithout names:               {address}projector")
    print("To stop, press Ctrl+C.", flush=True)
    with server:
        if not no_browser:
            webbrowser.open(f"{address}projector")  # The screen may be on show already.
        server.serve_forever()
