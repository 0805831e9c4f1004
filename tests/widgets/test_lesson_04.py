import pandas as pd
import pytest

import treecore
from tests.widgets.driving import HOSTILE, send, shown, through_its_extremes
from treecore.course.catalogue import checks
from treecore.widgets import DepthSlider, LeaveOut

FEATURES, dinosaurs = checks("04").FEATURES, checks("04").dinosaurs

TABLE = dinosaurs()
X, y = TABLE[FEATURES], TABLE["label"]
FAMOUS, LESS_KNOWN = ((X[TABLE["set"] == name], y[TABLE["set"] == name]) for name in ("famous", "less known"))


def awkward():
    """Hostile names everywhere, with a text column and a gap."""
    columns = [[1, 2, None, 4] * 2, list("abababab"), [True, False] * 4, range(8)]
    return pd.DataFrame(dict(zip(HOSTILE, columns, strict=True))).set_axis(HOSTILE * 2), HOSTILE * 2


def test_depth_scores_are_those_of_refitting_on_each_sample():
    widget = DepthSlider(X, y, sizes=[22, 60], draws=4).set(depth=3, size=60)
    scores = []
    for seed in range(4):
        train = X.sample(60, random_state=seed).index
        tree = treecore.DecisionTreeClassifier(max_depth=3).fit(X.loc[train], y[train])
        scores.append([tree.score(X.loc[train], y[train]), tree.score(X.drop(train), y.drop(train))])
    assert widget.scores == pytest.approx(tuple(pd.DataFrame(scores).mean()))


def test_another_draw_changes_the_tree_and_not_the_averages():
    widget = DepthSlider(X, y, draws=3).set(depth=4)
    tree, scores = widget.draw()["tree"].description, widget.scores
    assert "draw 2" in send(widget, "click", "@another")
    assert widget.draw()["tree"].description != tree and widget.scores == scores


def test_depth_tells_the_tree_shown_from_the_mean():
    widget = DepthSlider(X, y, sizes=[22], draws=4).set(depth=3, seed=2)
    train = X.sample(22, random_state=2).index
    tree = treecore.DecisionTreeClassifier(max_depth=3).fit(X.loc[train], y[train])
    pair = "training {:.0%}, test {:.0%}".format
    own = pair(tree.score(X.loc[train], y[train]), tree.score(X.drop(train), y.drop(train)))
    mean = pair(*widget.scores)
    assert own != mean and f"The mean of 4 trees: {mean}. The tree shown: {own}." in shown(widget)


def test_depth_with_a_given_test_set():
    widget = DepthSlider(*FAMOUS, test=(LESS_KNOWN[0][FEATURES[::-1]], LESS_KNOWN[1]))
    assert widget.set(depth=1).scores == (21 / 22, 6 / 7)
    assert "training 100%, test 71% (22 training rows and 7 test rows)" in shown(widget.set(depth=10))


def test_depth_for_numbers():
    model = treecore.DecisionTreeRegressor()
    widget = DepthSlider(X.drop(columns="length (m)"), X["length (m)"], model=model, draws=3)
    assert widget.scores[0] == pytest.approx(0) and widget.set(depth=3).scores[1] > 0.6
    through_its_extremes(widget)


def test_leaving_out_dryosaurus_removes_the_safe_zone():
    widget = LeaveOut(*FAMOUS, test=LESS_KNOWN)
    assert "5 of 7 right. Wrong about Deinonychus, Pachycephalosaurus." in shown(widget)
    card = str(FAMOUS[0].index.get_loc("Dryosaurus"))
    assert "Training rows: 21. Leaves: 2. Test: 6 of 7" in send(widget, "click", card)
    assert "Leaves: 4" in send(widget, "click", card)


def test_leaving_out_a_class_and_then_everything():
    widget = LeaveOut(*FAMOUS, test=LESS_KNOWN)
    widget.set(out=[place for place, label in enumerate(FAMOUS[1]) if label == "eats meat"])
    widget._ipython_display_()  # Showing it keeps what was set.
    assert "Leaves: 1. Test: 2 of 7" in shown(widget)
    assert "nothing left" in shown(widget.set(out=list(range(22))))
    assert "Training rows: 22" in send(widget, "click", "@put_back")


@pytest.mark.parametrize(
    "make",
    [
        lambda: DepthSlider(X, y, sizes=[1, 110], draws=2),
        lambda: DepthSlider(X, ["one class"] * len(X), draws=2),
        lambda: DepthSlider(*awkward(), test=awkward()),
        lambda: LeaveOut(*awkward(), test=awkward()).set(out=[0]),
    ],
)
def test_extremes(make):
    through_its_extremes(make())


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: DepthSlider(X, y, sizes=[111]), "leave some over"),
        (lambda: DepthSlider(X, y[:5]), "111 rows but y has 5"),
        (lambda: DepthSlider(X, y.where(X["length (m)"] > 1)), "is missing"),
        (lambda: DepthSlider(X, y, test=(X.drop(columns="length (m)"), y)), "no column 'length"),
        (lambda: LeaveOut(X, y, test=LESS_KNOWN), "room for 30"),
    ],
)
def test_refusals_name_the_cause(make, words):
    with pytest.raises(ValueError, match=words):
        make()
