from playwright.sync_api import expect

from tests.browser.widgets import legible, widget_in

CODE = """from treecore import DecisionTreeClassifier, datasets
from treecore.widgets import FallingRows
X = datasets.load_iris()
y = X.pop("species")
model = DecisionTreeClassifier().fit(X[::2], y[::2])
FallingRows(model, X[::2], y[::2], test=(X[1::2], y[1::2]), depths=[2, 5])"""
CLOCK = "widget => widget.querySelector('svg').getCurrentTime()"
STOPS = "caption => JSON.parse(caption.dataset.stops).map(([time]) => Math.fround(time))"
HEIGHT_OF_A_DOT = "widget => widget.querySelector('animateMotion').parentNode.getBoundingClientRect().y"


def test_it_plays_pauses_and_steps_with_no_kernel(lab):
    notebook = lab.cells(CODE).run_all()
    page, widget = notebook.page, widget_in(notebook, "FallingRows(")
    caption = widget.get_by_role("status")

    def press(name):
        widget.get_by_role("button", name=name, exact=True).click()

    press("Skip to the end")
    expect(caption).to_contain_text("73 of 75 training rows")
    widget.get_by_role("slider").press("ArrowRight")
    expect(caption).to_contain_text("75 of 75 training rows")
    legible(widget)

    notebook.settle().restart()
    press("Replay")
    press("Pause")
    paused = widget.evaluate(CLOCK)
    page.wait_for_timeout(200)
    assert widget.evaluate(CLOCK) == paused
    expect(widget.get_by_text("100%", exact=True)).to_be_hidden()
    high = widget.evaluate(HEIGHT_OF_A_DOT)
    press("Step")
    expect(widget.get_by_role("button", name="Play")).to_be_visible()
    assert widget.evaluate(HEIGHT_OF_A_DOT) > high + 20

    page.emulate_media(reduced_motion="reduce")
    press("Back")
    stop = widget.evaluate(CLOCK)
    press("Play")
    press("Pause")
    assert widget.evaluate(CLOCK) in caption.evaluate(STOPS)
    press("Step")
    assert widget.evaluate(CLOCK) > stop
    assert notebook.errors() == []


def test_scrolling_under_a_resting_mouse_leaves_the_keyboard_its_box(lab):
    notebook = lab.cells(CODE, "print('\\n' * 60)").run_all()
    tree = widget_in(notebook, "FallingRows(").locator("[data-panel]:has([data-node] > title)")
    tree.hover(position={"x": 5, "y": 150})
    tree.press("ArrowRight")
    for pixels in 100, -100, 2000:  # To other parts of the widget, and then off it.
        tree.evaluate("(tree, by) => tree.closest('.jp-WindowedPanel-outer').scrollBy(0, by)", pixels)
        notebook.page.wait_for_timeout(300)  # Chromium looks under the mouse once the scrolling ends.
        assert tree.locator(".tc-lit").evaluate_all("lit => lit.map(box => box.dataset.node)") == ["n"]
