import io
import re
import zipfile
from base64 import b64decode
from html import unescape
from itertools import islice
from xml.etree import ElementTree

import nbformat
import pytest
from pypdf import PdfReader

from treecore.course import practise
from treecore.course.commands import quiz
from treecore.course.commands.cli import main
from treecore.course.quiz import bank
from treecore.course.quiz.dice import Dice, key_from

SECRET = "plum otter violin cloud"
NAMES = ["02-gain", "06b-grid-search", "06b-one-standard-error"]  # a tree, code, and a table with α
COMMAND = ["--lessons", "6b,02", "--only", ",".join(NAMES), "--versions", "3", "--secret", SECRET]


@pytest.fixture(scope="module")
def exam():
    kinds = [kind for kind in bank.kinds() if kind.name in NAMES]
    return quiz.set_exam(kinds, ["02", "06b"], 3, SECRET)


def written(folder, format):
    assert main(["quiz", str(folder), *COMMAND, "--format", format]) == 0
    return sorted(folder.iterdir())


def plain(html):
    return unescape(re.sub("<[^>]+>", "", html)).strip()


def test_a_secret_gives_the_same_draws_everywhere():
    dice = Dice(key_from("café au lait"), "a name")
    assert dice.integers(0, 99, 5) + dice.shuffled("abc") == [94, 87, 81, 36, 16, "c", "b", "a"]
    assert key_from(" cafe\u0301 au lait ") == key_from("café au lait")


def test_another_secret_or_other_lessons_give_other_questions():
    [kind] = [kind for kind in bank.kinds(["09"]) if kind.name == "09-out-of-bag"]
    tests = [(b"one", "09"), (b"two", "09"), (b"one", "02, 09")]
    assert len({repr(item) for test in tests for item in islice(kind.versions(*test), 5)}) == 15


def test_the_paper_has_no_working_and_its_key_has_every_letter(tmp_path, exam):
    files = written(tmp_path, "pdf")
    test, key = ([" ".join(page.extract_text().split()) for page in PdfReader(file).pages] for file in files)
    assert all(exam.code in page for page in test + key)
    for version, items in enumerate(exam.papers, 1):
        own = [page for page in test if f"version {version}." in page]
        assert len(own) % 2 == 0
        assert f"Version {version} {' '.join(item.letter for item in items)}" in key[0]
        for item in items:
            assert f"({item.letter}) {item.answer}" in " ".join(own)
            assert item.working in key[version] and item.working not in " ".join(test)
    assert written(tmp_path, "pdf") == files


def test_moodle_gets_a_category_for_each_kind(tmp_path, exam):
    [file] = written(tmp_path, "moodle")
    questions = iter(ElementTree.parse(file).getroot())
    for name, items in exam.questions.items():
        assert next(questions).findtext("category/text") == f"$course$/top/{exam.title}/{name}"
        for item, question in zip(items, questions, strict=False):
            marks = {plain(each.findtext("text")): each.get("fraction") for each in question.iter("answer")}
            assert marks == {option: "100" if option == item.answer else "0" for option in item.options}
            files = {each.get("name"): b64decode(each.text) for each in question.findall("questiontext/file")}
            assert re.findall('@@PLUGINFILE@@/([^"]+)', question.findtext("questiontext/text")) == list(files)
            assert [png[1:4] for png in files.values()] == [b"PNG"] * (name == "02-gain")
    assert next(questions, None) is None


def test_qti_picks_one_version_of_each_kind(tmp_path, exam):
    [file] = written(tmp_path, "qti")
    package = zipfile.ZipFile(io.BytesIO(file.read_bytes()))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = [each.get("href") for each in manifest.findall(".//{*}file")]
    assert set(listed) <= set(package.namelist())
    test = ElementTree.fromstring(package.read(listed[0]))
    for group, items in zip(test.findall(".//{*}section/{*}section"), exam.questions.values(), strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        for element, item in zip(group.findall("{*}item"), items, strict=True):
            [scoring] = [each for each in element.findall(".//{*}respcondition") if each.findall("{*}setvar")]
            label = element.find(f".//{{*}}response_label[@ident='{scoring.findtext('.//{*}varequal')}']")
            assert plain(label.findtext(".//{*}mattext")) == item.answer
            stem = element.findtext("{*}presentation/{*}material/{*}mattext")
            assert item.parts[0] in plain(stem)
            assert set(re.findall('FILEBASE%24/([^"]+)', stem)) <= set(listed)
    assert sum(name.endswith(".png") for name in listed) == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--format", "qti"], "needs --secret"),
        (["--secret", "four words of yours"], "anyone could print"),
        (["--secret", " "], "secret is empty"),
        (["--secret", "x", "--versions", "0"], "1 to 200"),
        (["--secret", "x", "--versions", "201"], "1 to 200"),
        (["--lessons", "00"], "has no quiz"),
        (["--lessons", "99"], "no lesson '99'"),
        (["--secret", "x", "--lessons", "02", "--only", "gain"], "02-gain"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(tmp_path, capsys, words, message):
    assert main(["quiz", str(tmp_path), *words]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_with_no_secret_there_is_a_notebook_of_practice(tmp_path):
    assert main(["quiz", str(tmp_path), "--lessons", "9,2"]) == 0
    [file] = tmp_path.iterdir()
    assert nbformat.read(file, 4).cells[1].source.endswith('practise("02", "09")')


def test_practice_shows_the_working_only_after_an_answer_which_counts_once():
    widget = practise(9)
    widget.click("next")
    question = widget.question
    assert question.options[question.answer] not in plain(widget.page())
    widget.click(str(list(question.options).index(question.answer)))
    widget.click("0")
    assert question.options[question.answer] in plain(widget.page())
    assert "1 of 1" in plain(widget.page())
    answered = widget.page()
    widget.click("again")
    assert widget.question.id == question.id and widget.guess is None and widget.page() != answered
