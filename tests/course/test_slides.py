import nbformat
import pytest

from treecore.course import catalogue, source
from treecore.course.commands.cli import main
from treecore.course.commands.slides.deck import deck, save


@pytest.mark.parametrize("path", catalogue.folders(), ids=lambda path: path.stem)
def test_a_deck_has_each_marked_cell_after_the_solutions_that_it_needs(path):
    lesson = source.read(path)
    marked = [cell for cell in lesson.cells if cell.slide]
    cells = deck(lesson).cells
    _, *slides = [cell for cell in cells if cell.metadata.slideshow.slide_type == "slide"]
    assert marked and all(cell.kind in ("markdown", "code", "solution", "slide") for cell in marked)
    for cell, slide in zip(marked, slides, strict=True):
        assert cell.slide in slide.source and cell.text.splitlines()[-1] in slide.source
    code = "\n".join(cell.source for cell in cells)
    before = lesson.cells[: lesson.cells.index(marked[-1])]
    assert all(cell.text in code for cell in before if cell.kind == "solution")


@pytest.mark.parametrize("path", catalogue.folders(), ids=lambda path: path.stem)
def test_a_code_slide_shows_something_and_prints_no_more_than_fits(path):
    lesson = source.read(path)
    solved = {cell.source: cell for cell in nbformat.read(lesson.solution_path, as_version=4).cells}
    for cell in lesson.cells:
        if cell.slide and not cell.is_prose:
            outputs = solved[cell.written("solution")].outputs
            assert outputs, f"{cell.slide!r} would be blank, since slides hide code"
            assert sum(output.get("text", "").count("\n") for output in outputs) <= 15, cell.slide


def test_a_teachers_deck_is_kept_and_a_newer_one_is_announced(tmp_path, capsys):
    lesson = source.find("00")
    path = save(lesson, tmp_path)
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("Homework"))
    nbformat.write(notebook, path)
    edited = path.read_bytes()
    save(lesson, tmp_path)
    assert capsys.readouterr().out == ""
    save(source.Source(lesson.path, [*lesson.cells, source.Cell("code", "1", slide="New")]), tmp_path)
    assert "newer slides" in capsys.readouterr().out
    assert path.read_bytes() == edited


def test_an_unknown_lesson_lists_the_real_ones(tmp_path, capsys):
    assert main(["slides", "77", str(tmp_path)]) == 1
    assert "04_overfitting_dinosaurs" in capsys.readouterr().err
