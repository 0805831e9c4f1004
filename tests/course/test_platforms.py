"""Marking a learning platform's zip into its gradebook. The files imitate the platforms' own."""

import csv
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.course import submissions
from tests.course.submissions import as_file, rows
from treecore.course import CourseError, files, source
from treecore.course.commands import uploads
from treecore.course.commands.marking import grade, platforms

RIGHT, WRONG = (as_file([f"depth = {depth}", 'check("00-depth")']) for depth in (3, 1))
ONLY = "00-depth:3,00-mend"
PLATFORMS = {
    "Canvas": (
        {"liada_11_901_00_start_here-1.ipynb": RIGHT, "ngbo_LATE_12_902_mine.ipynb": WRONG},
        'Student,ID,SIS User ID,Trees (77),Total\r\n    Points Possible,,,20.00,(read only)\r\n'
        '"Li, Ada",11,007,{},\r\n"Ng, Bo",12,008,{},\r\n"Oz, Cy",13,009,,\r\n',
        "utf-8", "trees", ("15", "0"),
    ),
    "Moodle": (
        {"Ada Li_11_assignsubmission_file_/a.ipynb": RIGHT, "Bö Ng_12_assignsubmission_file/a.ipynb": WRONG},
        'Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\r\n'
        'Participant 11,Ada Li,{},"10,00",-\r\nParticipant 12,Bö Ng,{},"10,00",-\r\n',
        "utf-8-sig", "", ('"7,5"', "0"),
    ),
    "Blackboard": (
        {
            "Trees_a_li_attempt_2026-10-01-09-00-00_a.ipynb": WRONG,
            "Trees_a_li_attempt_2026-10-01-09-00-00.txt": b"Name: Ada Li (a_li)\r\n",
            "Trees_a_li_attempt_2026-10-02-09-00-00_a.ipynb": RIGHT,
            "Trees_a_li_attempt_2026-10-02-09-00-00.txt": b"Name: Ada Li (a_li)\r\n",
            "Trees_bng_attempt_2026-10-01-09-00-00_a.ipynb": WRONG,
        },
        "Last Name\tFirst Name\tUsername\tTrees [Total Pts: 100 Score] |5\r\n"
        "Li\tAda\ta_li\t{}\r\nNg\tBo\tbng\t{}\r\n",
        "utf-16", "Trees", ("75", "0"),
    ),
    "Classroom": (
        {"Trees/Ada Li - 00_start_here.ipynb": RIGHT, "Trees/00_start_here - Bo\u0308 Ng.ipynb": WRONG},
        "Last Name,First Name,Email Address,Trees\r\nDate,,,1 Oct\r\nPoints,,,8\r\n"
        "Li,Ada,,{}\r\nNg,Bö,,{}\r\n",
        "utf-8", "Trees", ("6", "0"),
    ),
}  # fmt: skip


def zipped(folder, members):
    with zipfile.ZipFile(folder / "work.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return folder / "work.zip"


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_zip_is_marked_into_a_copy_of_the_gradebook(platform, tmp_path):
    members, form, encoding, column, marks = PLATFORMS[platform]
    book = tmp_path / "book.csv"
    book.write_bytes(blank := form.format("", "").encode(encoding))
    grade(zipped(tmp_path, members), tmp_path / "marks.csv", only=ONLY, gradebook=book, column=column)
    assert (tmp_path / "marks-gradebook.csv").read_bytes() == form.format(*marks).encode(encoding)
    assert book.read_bytes() == blank
    marked = rows(tmp_path / "marks.csv")
    assert set(marked) == {name for name in members if name.endswith(".ipynb")}
    for name, row in marked.items():
        assert row["id"] and "00-everyday" not in row
        assert ("Handed in late." in row["note"]) == ("_LATE_" in name)
        points = "3" if members[name] is RIGHT else "0"
        assert (row["out of"], row["points"], row["points possible"]) == ("2", points, "4")


def test_a_doubtful_mark_is_left_for_the_teacher(tmp_path, capsys):
    members = {
        "twice_1_1_a.ipynb": RIGHT,
        "twice_1_2_a.ipynb": WRONG,
        "typed_2_3_a.ipynb": RIGHT,
        "essay_3_4_a.pdf": b"%PDF",
        "stranger_9_5_a.ipynb": RIGHT,
        "nobody.ipynb": RIGHT,
    }
    (book := tmp_path / "book.csv").write_bytes(b"Student,ID,Trees (7)\r\nA,1,\r\nB,2,0.5\r\nC,3,\r\n")
    grade(zipped(tmp_path, members), tmp_path / "marks.csv", only="00-depth", gradebook=book, column="Trees")
    assert (tmp_path / "marks-gradebook.csv").read_bytes() == book.read_bytes()
    printed = capsys.readouterr().out.partition("Gradebook:")[2]
    for reason in ("more than once", "0.5 already", "not a notebook", "not in the gradebook", "whose it is"):
        assert reason in printed


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"only": "00-dept"}, "It has 00-depth"),
        ({"only": "00-depth:much"}, "number above 0"),
        ({"gradebook": "Student,ID,A (1),B (2)\nAda,1,,"}, "--column"),
        ({"gradebook": "x,y\n1,2"}, "no learners"),
        ({"gradebook": ""}, "cannot be read"),
        ({"gradebook": "ID,Grade\n1,"}, "lessons 00, 02"),
    ],
)
def test_bad_options_are_refused_before_marking(options, words, tmp_path):
    if "gradebook" in options:
        (tmp_path / "book.csv").write_text(options["gradebook"])
        options = {"gradebook": tmp_path / "book.csv"}
    work = zipped(tmp_path, {"a.ipynb": RIGHT, "b.ipynb": as_file(['check("02-gini")'])})
    with pytest.raises(CourseError, match=words):
        grade(work, tmp_path / "marks.csv", **options)
    assert not list(tmp_path.glob("marks*"))


def test_a_zip_writes_only_inside_its_own_folder_and_loses_nothing(tmp_path):
    names = ["../up.ipynb", f"{tmp_path}/absolute.ipynb", "C:\\..\\drive.ipynb", "a?.ipynb", "a*.ipynb"]
    with uploads.unpacked(zipped(tmp_path, {name: name for name in names})) as folder:
        assert sorted(path.read_text() for path in uploads.files_in(folder)) == sorted(names)
    assert not folder.exists() and [path.name for path in tmp_path.iterdir()] == ["work.zip"]


def test_a_zip_that_is_too_large_or_cut_short_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "LARGEST_UNPACKED_MB", 1)
    work = zipped(tmp_path, {"a.ipynb": bytes(1_000_001)})
    with pytest.raises(CourseError, match="more than"):
        grade(work, tmp_path / "marks.csv")
    work.write_bytes(work.read_bytes()[:200])
    with pytest.raises(CourseError, match="whole zip"):
        grade(work, tmp_path / "marks.csv")


@pytest.mark.parametrize("name", ["02_gini_and_entropy.ipynb", "02_1_2_x.ipynb", "final - really - v2.ipynb"])
def test_an_ordinary_name_holds_no_id(name):
    assert platforms.sender(Path("in", name), Path("in")).id == ""


def test_the_public_solution_is_pointed_out_and_written_answers_are_gathered(tmp_path):
    lesson = source.find("02")
    renamed = [cell.replace("counts", "tallies") for cell in submissions.copy_of(lesson, "Renamer")]
    own = submissions.copy_of(lesson, "Ada", {submissions.ENTROPY: submissions.NATURAL_LOG}, untouched=True)
    own.append(f'explain("{next(iter(lesson.prompts()))}", """\nA <b>larger</b> child counts more.\n""")')
    solved = files.choose("02", files.lessons(files.NOTEBOOKS / "solutions")).read_bytes()
    members = {"copy.ipynb": solved, "renamed.ipynb": as_file(renamed), "own.ipynb": as_file(own)}
    grade(zipped(tmp_path, members), tmp_path / "marks.csv")
    marks = rows(tmp_path / "marks.csv")
    pointed_out = {file for file, row in marks.items() if "public solution" in row["note"]}
    assert pointed_out == {"copy.ipynb", "renamed.ipynb"}
    assert "A &lt;b&gt;larger&lt;/b&gt; child" in (tmp_path / "marks-written.html").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_the_marks_and_runs_no_formula(tmp_path):
    names = ["=1+1", "Zoë 李, Jr.", '=HYPERLINK("x")']
    members = {
        f"x_{n}_9_a.ipynb": as_file([f"my_name = {name!r}", "depth = 3", 'check("00-depth")'])
        for n, name in enumerate(names)
    }
    grade(zipped(tmp_path, members), tmp_path / "marks.csv")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    options = ["--infilter=CSV:44,34,76", "--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76"]
    command = ["soffice", profile, "--headless", *options, "--outdir", "shown", "marks.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    shown = list(csv.DictReader((tmp_path / "shown/marks.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"].removeprefix("'"), row["right"]) for row in shown] == [(name, "1") for name in names]
