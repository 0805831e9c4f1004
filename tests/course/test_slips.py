"""A well-known slip is named, in a cell and in a function, and an error that only looks like one is not."""

import warnings

import pytest

from tests.lessons.answers import run, sample_variables
from treecore.course import slips
from treecore.course.lesson import find

SETUP = """
import treecore
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier as Tree
iris = treecore.datasets.load_iris()
X, y = iris.drop(columns="species"), iris["species"]
a, b = X.iloc[:, 0], X.iloc[:, 1]
"""


def advice(code):
    with pytest.raises(Exception) as raised, warnings.catch_warnings(action="ignore"):
        run(code, run(SETUP, {}))
    return " ".join(slips.advice(raised.value, code))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("X[a > 5.0 & b > 3.0]", "Without them, Python does the `&`"),
        ("X[(a > 5) and (b > 3)]", "one for each row"),
        ("X.max['a']", "Is a `()` missing"),
        ("Tree().fit(y, X)", "`fit` was given one column as `X`"),
        ("Tree().fit(y.to_numpy(), X.to_numpy())", "The features go first"),
        ("Tree().fit(X, y).score(y, X)", "`score` was given"),
        ("make_pipeline(StandardScaler(), Tree()).fit(y, X)", "`fit` was given"),
        ("GridSearchCV(Tree(), {'max_depth': [1]}).fit(y, X)", "`fit` was given"),
        ("treecore.DecisionTreeClassifier().fit(y, X)", "`fit` was given"),
        ("Tree().fit(X[:50], y)", "their lengths differ"),
        ("accuracy_score(y[:50], y)", "their lengths differ"),
        ("divider = working day", "cannot read `working day`"),
        ("cures = {\n  'Ada': 'more trees',\n  'Ben': far more trees\n}", "cannot read `far more trees`"),
        ("columns = [\n  # mine\n  fine paid]", "cannot read `fine paid`"),
    ],
)
def test_a_slip_is_named(code, words):
    assert words in advice(code)


@pytest.mark.parametrize(
    "code",
    [
        "Tree().fit(a, y)",
        "Tree().fit(a, iris[['species']])",
        "Tree().fit(iris, y)",
        "Tree(max_depth=-1).fit(X, y)",
        "def f():\n    X, y = a, iris\n    return 1 / 0\nf()",
        "For row in X: pass",
        "my answer = 3",
        "answer = [row for row in X if not row is None",
        "answer = 'never closed, two words",
    ],
)
def test_another_error_gets_no_advice(code):
    assert advice(code) == ""


@pytest.mark.parametrize(
    ("id", "code", "mistake", "words"),
    [
        ("08-shuffle", "def fall_when_shuffled(m, X, y, c): return m.score(y, X)", "error", "labels second."),
        ("09-final-score", "def final_score(s, X, y): return s.score(X, y[:5])", "error", "in that order."),
        ("14-grouped", "def grouped_score(m, X, y, g): return m.fit(X, y, g, 1, 2)", "error", "given`"),
        ("03-grow", "def grow(X, y): return not X['length'] <= 1", "not-a-mask", ""),
    ],
)  # fmt: skip
def test_a_check_ends_on_the_one_cause_that_it_knows(id, code, mistake, words):
    exercise = find(id).exercises[id]
    verdict = exercise.judge(sample_variables(id, code))
    assert verdict.mistake == mistake and verdict.message.endswith(words or exercise.advice[mistake])
    assert "one for each row" not in verdict.message
