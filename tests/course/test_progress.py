"""The course map, `treecore progress`, and the class page."""

import os
import re
import subprocess
import sys
from threading import Thread
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from markupsafe import Markup

from treecore.course import catalogue, files, records
from treecore.course.commands import copies
from treecore.course.commands.cli import main
from treecore.course.commands.progress import classroom, home

LESSON = files.find_lesson("01").name
IDS = list(catalogue.checks("01").lesson.current)
FENCES = "The one with the fences"


def learner(folder, name="", place="01-widest", notebook=LESSON, **sections):
    about = {"name": name, "lesson": notebook[:2], "place": place, "exercises": " ".join(IDS)}
    records.write(records.file_of(folder / notebook), {"learner": about, **sections})


def printed(capsys, *words):
    assert main(["progress", *map(str, words)]) == 0
    return capsys.readouterr().out


def test_the_map_and_the_command_agree(tmp_path, capsys):
    copies.copy_missing(tmp_path)
    assert "Next: 00_start_here.ipynb." in printed(capsys, tmp_path)
    learner(tmp_path, verdicts={"01-my-tree": "right", "01-widest": "wrong", "01-gone": "right"})
    page = home.page(tmp_path).decode()
    for words in printed(capsys, tmp_path), Markup(page).striptags():
        assert "1 of 7 exercises" in words and "The flowers" in words
        assert all(entry.question in words for entry in catalogue.entries())
    assert re.search(r'id="tcp-next"[^>]*data-cell="01-widest-1"', page)

    learner(tmp_path, verdicts=dict.fromkeys(IDS, "right"))
    assert "Next: 02_" in printed(capsys, tmp_path)


def test_the_map_loads_no_lessons_libraries(tmp_path):
    copies.copy_missing(tmp_path)
    learner(tmp_path)
    code = f"import sys, {home.__name__} as h; h.page(h.Path(sys.argv[1])); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)


@pytest.mark.parametrize("entry", catalogue.entries(), ids=lambda entry: entry.number)
def test_every_lesson_has_its_picture(entry):
    assert entry.picture in (entry.folder / "lesson.md").read_text("utf-8"), "Mend `picture` in about.toml."
    assert home.picture(entry.notebook, entry.picture).startswith("data:image/")


def test_the_copy_last_worked_in_counts_and_damage_stops_nothing(tmp_path, capsys):
    copies.copy_missing(tmp_path)
    learner(tmp_path, verdicts={"01-my-tree": "right"})
    os.utime(records.file_of(tmp_path / LESSON), (1, 1))
    learner(tmp_path, notebook=copies.fresh_copy("01", tmp_path).name)
    records.file_of(tmp_path / files.find_lesson("02").name).write_text("{")
    (tmp_path / files.find_lesson("03").name).write_text("{")
    os.utime(tmp_path / files.find_lesson("03").name, (1, 1))
    said = printed(capsys, tmp_path)
    assert "0 of 7" in said and "_fresh.ipynb" in said and "cannot be read" in said


def test_a_folder_with_no_lessons_gets_advice(tmp_path, capsys):
    assert main(["progress", str(tmp_path / "absent")]) == 1
    assert "treecore start" in capsys.readouterr().err


@pytest.fixture
def room(tmp_path):
    wrong = {"verdicts": {"01-widest": "wrong"}, "guesses": {"01-fences": FENCES}}
    learner(tmp_path / "ada" / "treecore-lessons", "Ada", mistakes={"01-widest": "mean"}, **wrong)
    learner(tmp_path / "ben", "<b>Ben\x1b[2J\ud800", mistakes={"01-widest": "mean"}, **wrong)
    learner(tmp_path / "cyd", "Cyd", "Cyd", mistakes={"01-accuracy": "Cyd"}, guesses={"01-fences": "Cyd"})
    (tmp_path / "dee" / records.FOLDER).mkdir(parents=True)
    (tmp_path / "dee" / records.FOLDER / "01.json").write_text("[")
    return tmp_path


def test_a_class_is_printed(room, capsys):
    said = printed(capsys, room, "--once")
    assert re.search(r"ada +Ada +01, The flowers: 0 of 7 exercises, just now", said)
    assert re.search(r"dee +Not started \(some progress cannot be read\)", said)
    assert "\x1b" not in said
    assert (room / "dee" / records.FOLDER / "01.json").read_text() == "["


def test_an_older_copy_is_counted_out_of_its_own_exercises_and_a_models_mistake_is_named(tmp_path, capsys):
    older = {"lesson": "01", "exercises": " ".join(IDS[:2])}
    work = {"verdicts": dict.fromkeys(IDS[:2], "right"), "mistakes": {IDS[0]: "not-fitted"}}
    records.write(records.file_of(tmp_path / "ada" / LESSON), {"learner": older, **work})
    assert "2 of 2 exercises" in printed(capsys, tmp_path, "--once")
    assert b"never fitted" in classroom.page(tmp_path, names=False)


def test_the_class_page_counts_escapes_and_keeps_up(room):
    server, address = classroom.make_server(room, 0)
    Thread(target=server.serve_forever, args=[0.01]).start()

    def get(url):
        with build_opener(ProxyHandler({})).open(url) as reply:
            return reply.read().decode()

    try:
        assert server.server_address[0] == "127.0.0.1"
        assert "&lt;b&gt;Ben" in get(address)
        projected = get(f"{address}projector")
        assert not re.search(r"\b(ada|ben|cyd|dee)\b", projected, re.IGNORECASE)
        assert "<b>mean</b> (2) Those are the averages." in projected
        assert f'{FENCES}<td class="count">2<' in projected
        learner(room / "eve", guesses={"01-fences": FENCES})
        assert f'{FENCES}<td class="count">3<' in get(address)
        with pytest.raises(HTTPError, match="404"):
            get(f"http://127.0.0.1:{server.server_port}/")
    finally:
        server.shutdown()
        server.server_close()
