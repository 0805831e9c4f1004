from collections import Counter
from textwrap import dedent

import numpy as np
import pandas as pd
import pytest

from tests.lessons.answers import run
from treecore.course.lesson import Lesson, Mistake, Wrong, find, same, show

RIGHT = "def entropy(c): return -sum(n / sum(c) * math.log2(n / sum(c)) for n in c if n)\n"
OURS = RIGHT.replace("entropy", "h")
HINTS = ["one", "two"]


def judge(id, code):
    return find(id).exercises[id].judge(run(dedent(code), {"math": __import__("math"), "np": np}))


@pytest.mark.parametrize(
    ("code", "outcome", "words"),
    [
        (RIGHT, "right", ""),
        (OURS + "entropy = lambda c: np.float64(h(c))", "right", ""),
        (OURS + "def entropy(c):\n ...\n print('debug')\n return h(np.array(c)[...])", "right", ""),
        ("", "unattempted", "no `entropy` yet"),
        ("def entropy(c): ...", "unattempted", "`...` on line 1"),
        ("\ndef entropy(c):\n    shares = ...\n    return sum(shares)", "unattempted", "`...` on line 3"),
        (RIGHT.replace("log2", "log"), "natural-log", "`entropy([3, 1])` gave `0.5623`. Which logarithm"),
        (RIGHT.replace("log2", "log").replace(" if n", ""), "natural-log", ""),
        (RIGHT.replace(" if n", ""), "log-of-zero", "`entropy([4, 0])` stopped at line 1"),
        (RIGHT.replace(" if n", "").replace("math", "np"), "log-of-zero", "gave `nan`"),
        ("def entropy(c):\n    return total", "error", "line 2, `return total`. Python says: `NameError"),
        (
            "def log(p):\n    return [1 / 0 for _ in 'a']\n\ndef entropy(c):\n    return [log(n) for n in c]",
            "error",
            "line 5, `return [log(n) for n in c]`, inside `log`, at `return [1 / 0 for _ in 'a']`. Python",
        ),
        ("def entropy(c): raise SystemExit", "error", "SystemExit"),
        ("def entropy(c): return entropy(c)", "endless-recursion", "without end"),
        ("def entropy(c):\n while True:\n  try: print(c)\n  except Exception: pass", "too-slow", "1 seconds"),
        (OURS + "def entropy(c): print(h(c))", "prints", "`return`"),
        (OURS + "def entropy(c):\n ...\n print(h(c))", "prints", ""),
        (OURS + "def entropy(c): h(c)", "no-return", "returned nothing"),
        (OURS + "def entropy(c):\n c.sort()\n return h(c)", "changes-input", "`entropy([3, 1])` changed"),
        ("entropy = 0.81", "not-a-function", "def entropy"),
        ("def entropy(a, b): return 1", "wrong-arguments", "`def` line"),
        (OURS + "def entropy(c): return round(h(c), 2)", "rounded", "without rounding"),
        (OURS + "def entropy(c): return str(h(c))", "in-quotes", "text"),
        (OURS + "def entropy(c): return np.array([h(c), 0])", "other", "the right result is `0.8113`"),
        ("def entropy(c): return 0.8112781244591328", "unused-input", "`entropy([5, 5])`"),
        ("def entropy(c):\n for n in c:\n  return n", "return-in-loop", "line 3"),
        ("def entropy(c):\n best = None\n print(c)\n return best", "other", "does reach a `return`"),
        (OURS + "def entropy(c): return print(h(c))", "prints", ""),
        ("from treecore.impurity import entropy", "borrowed", "library"),
        ("from scipy.stats import entropy", "borrowed", "library"),
        (OURS + "import functools\nentropy = functools.partial(h)", "right", ""),
        (RIGHT.replace("entropy", "Entropy"), "misnamed", "`Entropy`"),
        ("def entropy(c): ...\n" + RIGHT.replace("entropy", "Entropy"), "misnamed", "`Entropy`"),
    ],
)
def test_functions(sample, capsys, code, outcome, words):
    verdict = judge("99-entropy", code)
    assert (verdict.mistake or verdict.status) == outcome
    assert words in verdict.message
    assert capsys.readouterr() == ("", "")
    assert judge("99-entropy", RIGHT).status == "right"


@pytest.mark.parametrize(
    ("id", "code", "outcome"),
    [
        ("99-share", "share = 2 / 6", "right"),
        ("99-share", "share = ...", "unattempted"),
        ("99-share", "share = {'a': [1, ...]}", "unattempted"),
        ("99-share", "share = 100 / 3", "percent"),
        ("99-share", "share = 0.33", "rounded"),
        ("99-share", "share = '0.33'", "in-quotes"),
        ("99-share", "share = 0,33", "wrong-kind"),
        ("99-share", "share = []; share.append(share)", "wrong-kind"),
        ("99-share", "share = []; share += [share] * 50", "wrong-kind"),
        ("99-share", "share = np.ones((3, 3))", "wrong-kind"),
        ("99-share", "share = float('inf')", "other"),
        ("99-model", "class M:\n def predict(self, x): return 'yes'\nmodel = M()", "right"),
        ("99-model", "class M:\n def predict(self, x): return 'no'\nmodel = M()", "never-yes"),
        ("99-model", "class M:\n def predict(self, x): return x[0]\nmodel = M()", "error"),
        ("99-model", "model = 3", "wrong-kind"),
        ("99-drop", RIGHT + "def drop(a, b): return entropy(b) - entropy(a)", "upside-down"),
        (
            "99-drop",
            "def entropy(c): ...\ndef drop(a, b): return entropy(a) - entropy(b)",
            "earlier-exercise",
        ),
        ("99-drop", OURS + "def drop(a, b): return h(a) - h(b)", "right"),
        ("99-drop", "def drop(a, b): ...", "unattempted"),
    ],
)
def test_values_objects_and_exercises_that_build_on_others(sample, id, code, outcome):
    verdict = judge(id, code)
    assert (verdict.mistake or verdict.status) == outcome


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("def f(t): return t['x'].sum()", "right"),
        ("def f(t): return 0", "low"),
        ("def f(t): print(3)", "prints"),
        ("def f(t): return t['y']", "error"),
        ("def f(t):\n t['y'] = 1\n return 3", "changes-input"),
    ],
)
def test_a_custom_check_gets_a_guarded_function(code, outcome):
    lesson, table = Lesson("98"), pd.DataFrame({"x": [1, 2, None]})

    @lesson.custom("98-f", "f", function=True, hints=HINTS, mistakes=[Mistake("low", "More.")])
    def check(f):
        if f(table) < 3:
            raise Wrong("Too little.", "low")

    verdict = lesson.exercises["98-f"].judge(run(code, {}))
    assert (verdict.mistake or verdict.status) == outcome
    assert list(table) == ["x"]


def test_a_slow_import_is_not_an_endless_loop(sample, tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time; time.sleep(1.3)")
    monkeypatch.syspath_prepend(tmp_path)
    code = OURS + "def entropy(c):\n import slow_to_import\n return h(c)"
    assert judge("99-entropy", code).status == "right"


@pytest.mark.parametrize(
    ("got", "expected", "alike"),
    [
        (np.array([1, 2]), [1.0, 2.0], True),
        (pd.Series(["a", "b"]).unique(), ("a", "b"), True),
        (pd.Series({"b": 2, "a": 1}), {"a": 1, "b": 2}, True),
        (Counter("aab"), pd.Series({"b": 1, "a": 2}), True),
        (pd.Series({"b": 2, "a": 1}), pd.Series({"a": 1, "b": 2}), True),
        (pd.Series({"b": 1, "a": 2}), pd.Series({"a": 1, "b": 2}), False),
        (pd.Series([1, 2]), pd.Series({"a": 1, "b": 2}), True),
        (["b", "a"], {"a", "b"}, True),
        (" Setosa", "setosa", True),
        (np.True_, True, True),
        (np.float32(0.1), 0.1, True),
        (float("nan"), np.nan, True),
        (pd.DataFrame({"a": [1]}, index=[5]), pd.DataFrame({"a": [1.0]}), True),
        (["a", "a"], {"a", "b"}, False),
        ([2, 1], [1, 2], False),
        ([1], [1, 2], False),
        ([1], 1, False),
        ("ab", ["a", "b"], False),
        (pd.NA, 1, False),
        (None, 0, False),
        (1_700_000_001, 1_700_000_000, False),
        ({"a": 1, "b": 2}, {"a": 1}, False),
    ],
)
def test_same(got, expected, alike):
    assert same(got, expected) is alike


def test_values_are_shown_briefly():
    assert show((np.float64(1 / 3), np.str_("a"), -0.0, {"k": np.int64(2)})) == "(0.3333, 'a', 0.0, {'k': 2})"
    assert show(np.arange(1000)).endswith("7, … 1000 in all]")
    assert show([object(), len]) == "[<object>, len]"


@pytest.mark.parametrize(
    ("id", "variable", "options", "complaint"),
    [
        ("97-b", "b", {}, "should look like"),
        ("98-a", "b", {}, "declared twice"),
        ("98-b", "a", {}, "name of its own"),
        ("98-b", "b", {"hints": "one long hint"}, "two or more hints"),
        ("98-b", "b", {"builds_on": ["98-c"]}, "declared above"),
        ("98-b", "b", {"mistakes": [Mistake("x", "")]}, "`like` or `when`"),
        ("98-b", "b", {"mistakes": [Mistake("prints", "", like=1)]}, "cannot use"),
        ("98-b", "b", {"mistake": []}, "has no option"),
    ],
)
def test_an_authors_slip_is_refused(id, variable, options, complaint):
    lesson = Lesson("98")
    lesson.value("98-a", "a", expected=1, hints=HINTS)
    with pytest.raises(ValueError, match=complaint):
        lesson.value(id, variable, expected=1, **{"hints": HINTS, **options})


def first_of(code, **options):
    lesson, table = Lesson("98"), pd.DataFrame({"x": [5, 6, 7]})
    inputs = [(table, [2, 1]), (table[:2], [0])]
    lesson.function(
        "98-f", "f", reference=lambda t, p: t["x"].iloc[list(p)[0]], inputs=inputs, hints=HINTS, **options
    )
    return lesson.exercises["98-f"].judge(run(code, {"lessons": table}))


@pytest.mark.parametrize(
    ("code", "outcome", "words"),
    [
        ("def f(t, p): return t.x.iloc[list(p)[0]]", "right", ""),
        ("def f(t, p): return t.x.loc[list(p)[0]]", "row-labels", "KeyError"),
        ("def f(t, p): return t.x.iloc[p[0]]", "only-lists", "KeyError"),
        ("def f(t, p): return lessons.x.iloc[list(p)[0]]", "reads-global", "`lessons`"),
        ("def f(t, p): return t.x.take(list(p)).iloc[0]", "borrowed", "`take`"),
    ],
)
def test_tidy_inputs_hide_no_mistake(code, outcome, words):
    verdict = first_of(code, also=["columns"], without=["take"])
    assert (verdict.mistake or verdict.status) == outcome
    assert words in verdict.message


def test_a_module_of_the_learners_own_is_no_library(sample, tmp_path, monkeypatch):
    (tmp_path / "my_answers.py").write_text("import math\n" + RIGHT)
    monkeypatch.syspath_prepend(tmp_path)
    assert judge("99-entropy", "from my_answers import entropy").status == "right"


def test_a_wrong_verdict_holds_the_input_and_both_results(sample):
    verdict = judge("99-entropy", RIGHT.replace("log2", "log"))
    assert (verdict.given, verdict.got, verdict.expected) == ("entropy([3, 1])", "0.5623", "0.8113")
    verdict = judge("99-share", "share = 0.5")
    assert (verdict.given, verdict.got, verdict.expected) == ("", "0.5", "")


def test_a_column_is_shown_with_its_labels_only_if_they_are_names():
    assert show(pd.Series({"Female": 0.25, "Male": 0.75})) == "{'Female': 0.25, 'Male': 0.75}"
    assert show(pd.Series([0.25, 0.75], [7, 3])) == "[0.25, 0.75]"
