"""What is remembered, for which notebooks, and what happens when its file is not as it should be."""

import json
import shutil
from types import SimpleNamespace

import pytest
from IPython.core.events import EventManager, available_events

from treecore.course import files, memory, records
from treecore.course.commands import copies

LESSON = files.find_lesson("01")


@pytest.fixture
def notebook(tmp_path):
    return shutil.copy(LESSON, tmp_path / LESSON.name)


@pytest.fixture
def said(monkeypatch):
    notes = []
    monkeypatch.setattr(memory, "display", lambda note: notes.append(repr(note)))
    return notes


@pytest.fixture
def kernel(monkeypatch, said):
    """Starts an imitation of a kernel on a notebook, and returns a function that runs a cell in it."""

    def start(notebook, folder=None, **variables):
        monkeypatch.setattr(memory, "current", memory.Memory())
        monkeypatch.setenv("JPY_SESSION_NAME", str(notebook))
        shell = SimpleNamespace(user_ns=variables, starting_dir=folder or notebook.parent, kernel=None)
        shell.events = EventManager(shell, available_events)
        memory.watch(shell)

        def run(cell="", code=lambda: None):
            shell.events.trigger("pre_run_cell", SimpleNamespace(cell_id=cell))
            code()
            shell.events.trigger("post_run_cell", None)

        run()
        return run

    return start


def mark_as_run(notebook):
    saved = json.loads(notebook.read_bytes())
    saved["cells"][1]["execution_count"] = 1
    notebook.write_text(json.dumps(saved))


def test_everything_is_there_after_a_restart(kernel, notebook, said):
    run = kernel(notebook, my_name=" Zoë  K ")
    memory.hints["01-widest"] = 2
    memory.keep_verdict("01-widest", "wrong", "mean")
    memory.keep_verdict("01-widest", "right")
    run("the-cell", lambda: memory.guesses.get("01-fences"))
    memory.guesses["01-fences"] = "They do equally well"  # as a click does, with no cell running

    kernel(notebook, my_name="")
    memory.keep_verdict("01-widest", "unattempted")
    memory.hints["01-widest"] = 2
    assert memory.learner.pop("exercises").startswith("01-my-tree 01-widest ")
    assert memory.learner == {"lesson": "01", "name": "Zoë K", "place": "01-fences", "cell": "the-cell"}
    assert [section["01-widest"] for section in (memory.verdicts, memory.mistakes)] == ["right", "mean"]
    assert memory.guesses == {"01-fences": "They do equally well"}
    assert said == []


def test_two_kernels_keep_each_others_updates(notebook):
    one, other = (memory.Memory(records.file_of(notebook)) for _ in range(2))
    for turn in range(4):
        (one, other)[turn % 2].put("hints", str(turn), turn)
    assert records.read(records.file_of(notebook))["hints"] == {"0": 0, "1": 1, "2": 2, "3": 3}


@pytest.mark.parametrize(
    "junk",
    [b"", b"[]", b"\xff\xfe\x00", b'{"format": 1, "hints": {"a": "2"}}', b'{"format": 1, "hints": 3}'],
)
def test_a_damaged_record_is_kept_aside_and_mentioned_once(kernel, notebook, said, junk):
    file = records.file_of(notebook)
    file.parent.mkdir()
    file.write_bytes(junk)
    for _ in range(2):
        kernel(notebook)(code=lambda: memory.hints.update(a=1))
    assert file.with_suffix(".damaged").read_bytes() == junk
    assert records.read(file)["hints"] == {"a": 1}
    assert len(said) == 1 and "damaged" in said[0]


def test_a_newer_record_is_left_alone(kernel, notebook, said):
    file = records.file_of(notebook)
    file.parent.mkdir()
    file.write_text('{"format": 2, "hints": []}')
    kernel(notebook)(code=lambda: memory.hints.update(a=1))
    assert (memory.hints["a"], file.read_text()) == (1, '{"format": 2, "hints": []}')
    assert len(said) == 1 and "newer version" in said[0]


def test_what_could_not_be_written_is_written_later(kernel, notebook, said):
    (obstacle := notebook.with_name(records.FOLDER)).touch()
    run = kernel(notebook)
    run(code=lambda: memory.hints.update(a=1))
    assert len(said) == 1 and "cannot be written" in said[0]
    obstacle.unlink()
    memory.hints["b"] = 2
    assert records.read(records.file_of(notebook))["hints"] == {"a": 1, "b": 2}


@pytest.mark.parametrize("stranger", ["solved", "slides", "started from the notebook"])
def test_only_a_learners_notebook_reads_or_writes_progress(kernel, notebook, stranger, tmp_path_factory):
    if stranger == "slides":
        notebook = notebook.rename(notebook.with_stem(f"{notebook.stem}_slides"))
    if stranger == "solved":
        shutil.copy(files.NOTEBOOKS / "solutions" / LESSON.name, notebook)
    memory.Memory(file := records.file_of(notebook)).put("hints", "a", 1)
    before = file.read_bytes()
    kernel(notebook, tmp_path_factory.mktemp("build") if stranger.startswith("started") else None)
    memory.hints["b"] = 2
    assert (memory.hints, file.read_bytes()) == ({"b": 2}, before)


def test_a_renamed_notebook_keeps_its_record_and_new_copies_start_afresh(kernel, notebook):
    kernel(notebook)
    memory.hints["a"] = 1
    mark_as_run(notebook)
    renamed = notebook.rename(notebook.with_name("Zoë's homework.ipynb"))
    for copy in [copies.fresh_copy("01", notebook.parent) for _ in range(2)]:
        kernel(copy)
        assert memory.hints == {}
    kernel(renamed)
    assert memory.hints == {"a": 1}


def test_colab_names_no_notebook_and_remembers_across_a_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "fileId=1a2b")
    colabs = type("Shell", (SimpleNamespace,), {"__module__": "google.colab._shell"})
    for hints in (1, 2):
        monkeypatch.setattr(memory, "current", memory.Memory())
        shell = colabs(user_ns={}, starting_dir=tmp_path, kernel=None)
        shell.events = EventManager(shell, available_events)
        memory.watch(shell)
        memory.hints["01-widest"] = memory.hints.get("01-widest", 0) + 1
        assert memory.hints["01-widest"] == hints
