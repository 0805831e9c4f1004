"""A learner works in two lessons, stops the server, and comes back in a new browser."""

import json
import os
import shutil
import sys
from contextlib import contextmanager
from threading import Event

from playwright.sync_api import expect

from tests.browser.lab import PANEL, PATIENCE, private_jupyter, running, wait_for
from treecore.course import catalogue, files, records
from treecore.course.commands.marking import submission, supervisor

LESSON = files.find_lesson("01").name
GINI_HINT = catalogue.checks("02").lesson.exercises["02-gini"].hints[0].replace("`", "")
RUN = f"""async ([words, source]) => {{
    const panel = {PANEL}, notebook = panel.content;
    await panel.sessionContext.ready;
    const place = notebook.widgets.findIndex(
        cell => cell.model.type === 'code' && cell.model.sharedModel.getSource().includes(words));
    notebook.deselectAll();
    notebook.activeCellIndex = place;
    if (source) notebook.activeCell.model.sharedModel.setSource(source);
    await jupyterapp.commands.execute('notebook:run-cell');
}}"""


@contextmanager
def sitting(browser, home):
    """`treecore start`, and a small screen that knows nothing of any earlier sitting."""
    environment = os.environ | private_jupyter(home)
    settings = home / "jupyter_config_dir" / "jupyter_lab_config.json"
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(json.dumps({"LabApp": {"expose_app_in_browser": True}}))
    command = [sys.executable, "-m", "treecore", "start", home / "lessons", "--no-browser", "--port", "0"]
    with (
        running(command, environment, home / "log") as server,
        browser.new_page(viewport={"width": 1024, "height": 768}) as page,
    ):
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{server.url}?token={server.token}")
        yield page


def open_from_map(page, number):
    page.get_by_role("tab", name="Course map").click()
    page.locator(f"#tcp-open-{number}").click()
    page.wait_for_function(f"{PANEL}.context?.path.startsWith('{number}') && {PANEL}.context.isReady")
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()


def in_front(page):
    id = page.evaluate(f"{PANEL}.id")
    return page.locator(f".jp-NotebookPanel[id='{id}']")


def cell(page, words):
    return in_front(page).locator(".jp-CodeCell", has_text=words).first


def run(page, words, answer=None):
    """Run the cell with these words. With an answer, they are the id of its exercise."""
    source = answer and f'{answer}\n\ncheck("{words}")'
    words = f'check("{words}")' if answer else words
    page.evaluate(RUN, [words, source])
    return cell(page, words)


def test_everything_is_where_it_was(browser, tmp_path):
    notebook = tmp_path / "lessons" / LESSON
    with sitting(browser, tmp_path) as page:
        open_from_map(page, "02")
        run(page, "from treecore.course import")
        run(page, 'ask("02-').locator(".tc-live button").first.click()
        expect(cell(page, 'ask("02-')).to_contain_text("(your guess)")
        run(page, "02-gini", "def gini(counts):\n    return 7").get_by_role("button", name="hint").click()
        expect(cell(page, '"02-gini"')).to_contain_text(GINI_HINT)
        page.evaluate(f"{PANEL}.context.save()")

        open_from_map(page, "01")
        run(page, "import treecore")
        board = run(page, "board = Boundaries").locator(".tc-live")
        plot, score = board.locator("[data-panel=plot] svg"), board.get_by_role("status")
        plot.wait_for()
        top = in_front(page).locator(".jp-Cell").first.bounding_box()["y"]
        assert plot.bounding_box()["y"] - top < 2 * 640  # JupyterLab keeps the rest of each screen.
        assert board.bounding_box()["height"] < 600
        board.get_by_role("button", name="horizontal").click()
        box = plot.bounding_box()
        for cuts, down in enumerate([0.64, 0.35], 1):
            plot.dblclick(position={"x": 0.3 * box["width"], "y": down * box["height"]})
            expect(score).to_contain_text(f"with {cuts} cut")
        drawn = score.text_content()
        expect(run(page, "01-my-tree", "my_tree = board.keep()")).to_contain_text("Right.")

        run(page, 'ask("01-strange').get_by_role("button", name="does not know").click()
        widest = run(page, "01-widest", 'widest = train.groupby("species").mean()["petal width (cm)"]')
        expect(widest).to_contain_text("Those are the averages")
        widest.get_by_role("button", name="hint").click()
        expect(widest).to_contain_text("a table of the largest values")
        run(page, 'ask("01-fences")').get_by_role("button", name="equally well").click()
        wait_for(lambda: len(records.read(records.file_of(notebook))["guesses"]) == 2, "the guesses")
        page.evaluate(f"{PANEL}.context.save()")
        page.get_by_role("tab", name="Course map").click()
        expect(page.locator("#tcp-lesson-01")).to_contain_text("1 of 6 exercises")

    with sitting(browser, tmp_path) as page:
        page.locator("#tcp-next").click()
        page.get_by_text("Running the cells above").wait_for()
        page.get_by_text("Running the cells above").wait_for(state="detached")
        guess = cell(page, 'ask("01-fences")').locator(".tc-live")
        expect(guess).to_contain_text("They do equally well (your guess)")
        expect(guess).to_be_in_viewport()
        expect(cell(page, "board = Boundaries").locator(".tc-live").get_by_role("status")).to_have_text(drawn)
        expect(cell(page, "01-my-tree")).to_contain_text("Right.")
        widest = cell(page, "01-widest").locator(".tc-live")
        expect(widest).to_contain_text("Those are the averages")
        expect(widest).to_contain_text("a table of the largest values")

        open_from_map(page, "02")
        expect(cell(page, '"02-gini"').locator(".tc-live")).to_contain_text(GINI_HINT)
        expect(cell(page, 'ask("02-').locator(".tc-live")).to_contain_text("(your guess)")

        page.get_by_role("tab", name="Course map").click()
        page.get_by_role("button", name="Start afresh: Draw").click()
        expect(page.get_by_role("tab", name="_fresh.ipynb")).to_be_visible()

    (inbox := tmp_path / "handed in").mkdir()
    handed_in = submission.read(shutil.copy(notebook, inbox / LESSON), inbox)
    supervisor.mark(handed_in, 600, Event())
    assert handed_in.verdicts["01-my-tree"].status == "right"
