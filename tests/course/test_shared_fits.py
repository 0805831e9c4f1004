"""A fit that marking takes from the lesson's solution is one that the learner's code would have made."""

from unittest.mock import create_autospec

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier as Forest
from sklearn.model_selection import GridSearchCV

from tests.course.submissions import as_file, rows
from treecore.course.commands.marking import batch, fits, grade

X, y = np.random.default_rng(0).random((40, 3)), np.arange(40) % 2


@pytest.fixture
def sharing(monkeypatch, tmp_path):
    """Starts sharing as a new worker would, and returns a spy on the forests that are really grown."""
    monkeypatch.setattr(fits, "SLOW", [Forest, GridSearchCV])
    grow, search = Forest.fit, GridSearchCV.fit

    def start(keep):
        monkeypatch.setattr(Forest, "fit", spy := create_autospec(grow, side_effect=grow))
        monkeypatch.setattr(GridSearchCV, "fit", search)
        fits.share(tmp_path, keep)
        return spy

    return start


def test_only_the_same_model_on_the_same_data_is_taken(sharing, tmp_path):
    expected = Forest(3, random_state=0).fit(X, y).predict_proba(X)
    sharing(keep=True)
    Forest(3, random_state=0).fit(X, y)
    grown = sharing(keep=False)
    assert (Forest(3, random_state=0).fit(X, y).predict_proba(X) == expected).all()
    assert grown.call_count == 0
    Forest(3, random_state=1).fit(X, y)
    Forest(3, random_state=0).fit(X, 1 - y)
    Forest(3, random_state=0).fit(X + 1, y)
    Forest(3, random_state=0).fit(X, y, sample_weight=1 + y)
    assert grown.call_count == 4 and len(list(tmp_path.iterdir())) == 1


def test_a_search_that_is_taken_still_holds_the_learners_own_model(sharing):
    sharing(keep=True)
    first = GridSearchCV(Forest(2, random_state=0), {"max_depth": [1, 2]}, cv=2).fit(X, y)
    grown = sharing(keep=False)
    second = GridSearchCV(own := Forest(2, random_state=0), {"max_depth": [1, 2]}, cv=2).fit(X, y)
    assert grown.call_count == 0 and second.estimator is own
    assert (second.best_score_, second.score(X, y)) == (first.best_score_, first.score(X, y))


def own_score(truth, said):
    return 0.5


@pytest.mark.parametrize(
    "settings", [{}, {"random_state": np.random.RandomState(0)}, {"random_state": 0, "oob_score": own_score}]
)
def test_a_fit_that_hangs_on_chance_or_on_a_notebooks_code_is_not_kept(sharing, tmp_path, settings):
    sharing(keep=True)
    assert len(Forest(20, **settings).fit(X, y)) == 20
    assert not list(tmp_path.iterdir())


def test_marking_takes_the_fits_of_the_lessons_solution(sample, tmp_path, monkeypatch):
    load = "from sklearn.ensemble import RandomForestClassifier as Forest"
    fit = "forest = Forest({}, random_state=0).fit([[0], [1]], [0, 1])"
    lesson = sample / "lesson.md"
    lesson.write_text(f"{lesson.read_text('utf-8')}\n```python\n{load}\n{fit.format(3)}\n```\n", "utf-8")
    (tmp_path / "in").mkdir()
    for trees in 3, 4:  # Neither can grow a tree of its own.
        cells = [load, "Forest._make_estimator = None", fit.format(trees), "share = 1 / len(forest)"]
        (tmp_path / "in" / str(trees)).write_bytes(as_file([*cells, "check('99-share')"]))
    monkeypatch.setattr(batch, "WORTH_SHARING", 2)
    grade(tmp_path / "in", tmp_path / "marks.csv")
    assert [row["99-share"] for row in rows(tmp_path / "marks.csv").values()] == ["right", "wrong: error"]
