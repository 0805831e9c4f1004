"""A lesson's functions, called from cells that a real IPython shell runs."""

import builtins
import re

import pytest
from IPython.core.interactiveshell import InteractiveShell
from markupsafe import Markup
from traitlets.config import Config

from tests.course.submissions import as_file
from treecore.course import error_hints, explanations, holding, memory, notebook
from treecore.course.calls import python_says
from treecore.course.feedback import note_on
from treecore.course.helping import Help
from treecore.course.question import Guess
from treecore.course.verdict import Verdict
from treecore.widgets.base import Widget

SHUT = re.compile(r"</summary>.*?</details>", re.DOTALL)


class Page:
    """The outputs of every cell so far, as a front end keeps them."""

    def __init__(self, shell):
        self.shell, self.outputs, self.widgets = shell, [], []

    def publish(self, data, metadata=None, transient=None, update=False):
        output = {"id": (transient or {}).get("display_id"), "data": data}
        if update:
            for each in self.outputs:
                each.update(output if each["id"] == output["id"] else {})
        else:
            self.outputs.append(output)

    def __call__(self, code):
        """Run a cell, and return the text that can be read under it."""
        start = len(self.outputs)
        self.shell.run_cell(code, store_history=True)
        return self.seen(start)

    def html(self, start=0):
        shown = [each["data"] for each in self.outputs[start:]]
        return " ".join(data.get("text/html") or data.get("text/plain", "") for data in shown)

    def seen(self, start=0):
        return Markup(SHUT.sub("", self.html(start))).striptags()

    def last(self, kind):
        return [widget for widget in self.widgets if isinstance(widget, kind)][-1]


@pytest.fixture
def cell(sample, monkeypatch, tmp_path):
    for name in ("__IPYTHON__", "display"):  # The shell adds these, and other tests must not meet them.
        monkeypatch.setattr(builtins, name, None, raising=False)
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path))
    monkeypatch.setattr(InteractiveShell, "_instance", shell)
    page, watcher, show = Page(shell), error_hints.Watcher(), Widget._ipython_display_
    shell.display_pub.publish = page.publish
    watcher.watch(shell)
    shell.events.register("post_run_cell", notebook._help_after_error)
    monkeypatch.setattr(notebook, "watcher", watcher)
    monkeypatch.setattr(Widget, "_ipython_display_", lambda self: (page.widgets.append(self), show(self))[1])
    page("from treecore.course import *")
    yield page
    holding.waiting.clear()
    shell.cleanup()


def test_check_reads_the_notebooks_variable(cell):
    assert "○ Waiting for you. There is no share yet." in cell("check('99-share')")
    assert "✗ Not yet." in cell("share = 5\ncheck('99-share')")
    assert cell("share = 1 / 3\ncheck('99-share')") == "✓ Right. share is 0.3333. One in three."
    assert memory.verdicts["99-share"] == "right"


def test_a_wrong_function_is_shown_beside_the_right_result(cell):
    seen = cell("def entropy(counts): return 7\ncheck('99-entropy')")
    assert re.search(r"Input .*\[3, 1\].* Your result 7 Right result 0.8113", seen)


def test_a_right_function_can_be_compared_with_ours(cell):
    code = "import math\ndef entropy(c): return sum(n / sum(c) * math.log2(sum(c) / n) for n in c if n)"
    seen = cell(f"{code}\ncheck('99-entropy')")
    assert "Compare yours" in seen and "shares" not in seen and "shares" in cell.html()


def test_only_a_check_in_a_cell_of_its_own_can_be_about_an_older_answer(cell):
    cell("share = 1 / 3")
    cell("share = 1 / 0")
    assert "an older one" in cell("check('99-share')")
    assert "an older one" not in cell("check('99-share')")
    cell("share = 1 / 0")
    assert "an older one" not in cell("share = 1 / 3\ncheck('99-share')")


@pytest.mark.parametrize("answer", ["share = 1 / 0", "share = (1"])
def test_an_answer_that_never_reaches_its_check_still_gets_hints(cell, answer):
    assert "stopped before it reached the check" in cell(f"{answer}\n\ncheck('99-share')")
    assert "Hint 1 of 2" in cell.last(Help).page()


def test_a_learners_text_stays_text(cell):
    cell("share = '<img src=x>'; check('99-share')")
    assert "&lt;img src=x&gt;" in cell.html() and "<img" not in cell.html()


def test_buttons_open_each_hint_and_then_the_solution_and_these_stay_open(cell):
    cell("share = 5\ncheck('99-share')")
    verdict = cell.last(Help)
    assert "First step" not in verdict.page()
    verdict.click("solution")  # as from a second view that is out of date
    assert "First step" in verdict.page() and "Second" not in verdict.page()
    verdict.click("hint")
    verdict.click("hint")  # a double click
    assert "Show a solution" in verdict.page() and "1 / 3" not in verdict.page()
    verdict.click("solution")
    assert "share = 1 / 3" in verdict.page()
    again = cell("check('99-share')")
    assert "First step" in again and "share = 1 / 3" in again


def test_the_solution_comes_after_the_last_hint(cell):
    assert "1 / 3" not in cell("solution('99-share')")
    first = cell("hint('99-share')")
    assert "First step" in first and "Second" not in first and "solution(" not in first
    assert "1 / 3" not in cell("solution('99-share')")
    last = cell("hint('99-share'); hint('99-share')")
    assert "Hint 2 of 2" in last and 'solution("99-share")' in last and "1 / 3" not in last
    assert "share = 1 / 3" in cell("solution('99-share')")
    assert "log2" not in cell("solution('99-entropy')")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("check('99-shares')", 'Did you mean "99-share"?'),
        ("hint(len)", "in quotes"),
        ("check('share')", "in quotes"),
        ("ask('99-jars')", "no question"),
        ("tally('77')", "no lesson 77"),
        ("show_after('77-jar')", "no lesson 77"),
    ],
)
def test_a_mistyped_id_gets_a_message(cell, code, words):
    assert words in cell(code)


def test_solved_guards_a_cell(cell):
    assert "uses your model." in cell("share = 1 / 3; assert not solved('99-share', '99-model')")
    assert cell("assert solved('99-share')") == ""


def test_tally(cell):
    assert "my_name" in cell("tally(99)")
    cell('explain("99-why", """\nBecause.\n""")')
    text = cell("my_name = ' Zoë '; share = 1 / 3; model = 0; tally('99')")
    for words in (
        "1 of 4",
        "Zoë.",
        "99-share ✓ right",
        "99-model ✗ not yet",
        "99-drop ○",
        "99-why ✓",
        "hand in",
    ):
        assert words in text


def test_a_question_explains_every_option_only_after_a_guess_and_remembers_it(cell):
    assert "pure" not in cell("ask('99-jar')")
    question = cell.last(Guess)
    assert "&lt;b&gt;" in question.page() and "5 and 5" in question.page()
    assert "pure" not in question.page() and "✓" not in question.page()
    question.click("0")
    question.click("1")
    for words in ("Nearly pure", "Draws differ", "9 and 1 (your guess)", "The answer: 5 and 5"):
        assert words in question.page()
    assert "9 and 1 (your guess)" in cell("ask('99-jar')")


HELD = "show_after({!r})\nprint('<first>')\ndisplay('second')\n'third'"


def test_output_waits_in_a_fold_until_the_guess(cell, capsys):
    cell("ask('99-jar')")
    assert cell(HELD.format("99-jar")) == "See the result after your guess"
    assert re.search("&lt;first&gt;.*second.*third", cell.html()) and capsys.readouterr().out == ""
    assert "next" in cell("display('next')")
    cell.last(Guess).click("0")
    assert re.search("<first>.*second.*third", cell.html()) and "Open this" not in cell.html()
    assert "second" in cell(HELD.format("99-jar"))


@pytest.mark.parametrize("way", ["share = 1 / 3; check(ID)", "hint(ID); hint(ID); solution(ID)"])
def test_output_waits_for_a_right_answer_or_the_solution(cell, way):
    cell(HELD.format("99-share"))
    cell("ID = '99-share'; share = 2; check(ID)")
    assert "third" not in cell.seen()
    cell(way)
    assert "third" in cell.seen()


def test_a_held_cell_obeys_a_semicolon_and_survives_an_error(cell):
    assert cell("show_after('you look')\n'quiet';") == ""
    assert cell("show_after('you look')\nprint('secret')\n1 / 0") == "See the result after you look"
    assert "next" in cell("display('next')")


def test_a_held_widget_waits_behind_a_button(cell):
    cell("show_after('you have thought')\nask('99-jar')")
    assert "Which jar" not in cell.html()
    cell.last(holding.Curtain).click("look")
    assert "Which jar" in cell.seen() and "Open this" not in cell.seen()


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ('explain("99-why", """\n...\n""")', ""),
        ('explain("99-why", """\n...\nTwo\nlines (at least)\n""")\n', "Two\nlines (at least)"),
        ('explain("99-why", """\nC:\\Users, and """ too\n""")', 'C:\\Users, and """ too'),
        ("# mine\nexplain('99-why', 'Short.')", "Short."),
        ('explain("99-why", """\nI lost the end', "I lost the end"),
    ],
)
def test_own_words_are_gathered_whether_or_not_the_cell_runs(code, text):
    assert explanations.gather(["x = 1", code]) == {"99-why": text}


def test_explain_says_whether_anything_is_written(cell):
    assert "Waiting" in cell('explain("99-why", """\n...\n""")')
    assert "Written" in cell('explain("99-why", """\nBecause.\n""")')


def test_the_tally_names_and_orders_exercises_as_the_learners_copy_does(cell, tmp_path, monkeypatch):
    def prose(text):
        return {"cell_type": "markdown", "source": text}

    cells = [prose("**Exercise 1.** Fit."), "check('99-model')", prose("## Challenge"), "check('99-share')"]
    (tmp_path / "mine.ipynb").write_bytes(as_file(cells))
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "mine.ipynb"))
    text = cell("share = 1 / 3; tally('99')")
    assert "Exercise 1 99-model ○ not tried Challenge 99-share ✓ right 99-entropy" in text


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("t[t.a == 'x' & t.n > 1]", "does the & or | first"),
        ("t[t.n > 1 | t.n < 0]", "does the & or | first"),
        ("t[t.n > 1 and t.n < 5]", "one for each row"),
        ("t.groupby('a').max['n']", "Is a () missing"),
        ("t[(t.a > 1) & (t.n > 1)]", ""),
    ],
)
def test_a_well_known_slip_of_pandas_is_named(cell, code, words):
    cell("import pandas; t = pandas.DataFrame({'a': ['x', 'y'], 'n': [1, 2]})")
    said = cell(code)
    assert words in said and ("What to do" in said) == bool(words)


def test_a_long_input_is_shown_once_and_pythons_full_stop_is_not_doubled():
    given = f"f({list(range(30))})"
    verdict = Verdict("wrong", f"`{given}` gave `1`.", given=given, got="1", expected="2")
    assert note_on(verdict).body.count(given) == 1
    assert python_says(ValueError("They differ.")) == "Python says: `ValueError: They differ`"
