import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, precision_score, recall_score

from tests.widgets.driving import HOSTILE, point, send, shown, through_its_extremes
from treecore.datasets import load_census
from treecore.widgets import DecisionThreshold, GroupErrors

CENSUS = load_census().head(3000)
Y, SEX = CENSUS["income"], CENSUS["sex"]
CHANCES = Y.eq("high").groupby(CENSUS["occupation"], dropna=False).transform("mean").round(2)
MODELS = {"occupation": CHANCES, "age": CENSUS["age"] / 100}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("threshold", [0.1, CHANCES[0], 0.4])
def test_each_groups_rates_are_scikit_learns(model, threshold):
    widget = GroupErrors(Y, MODELS, "high", SEX).set(model=model)
    words = point(widget, "drag", "threshold", "curves", threshold, 0)
    for group, rates in widget.rates.items():
        rows = SEX.eq(group)
        high, said = Y[rows].eq("high"), MODELS[model][rows].gt(threshold)
        assert rates == pytest.approx(
            {
                "selection rate": said.mean(),
                "recall": recall_score(high, said),
                "precision": precision_score(high, said),
                "false positive rate": 1 - recall_score(~high, ~said),
                "accuracy": accuracy_score(high, said),
            }
        )
        assert f"{recall_score(high, said):.0%} for {group}" in words
        assert f"{group}: {(high & said).sum():,} of {high.sum():,}" in words
        assert f"{group}: {(~high & said).sum():,} of {(~high).sum():,}" in words


def test_the_groups_add_up_to_everyone():
    apart = GroupErrors(Y, MODELS, "high", SEX).set(threshold=0.3).counts
    assert np.sum(apart, axis=0).tolist() == DecisionThreshold(Y, MODELS, "high").set(threshold=0.3).counts


def test_the_menu_changes_the_curves():
    widget = GroupErrors(Y, MODELS, "high", SEX)
    before = widget.draw()["curves"].body
    assert "The accuracy is" in send(widget, "input", "@measure", value=-1)
    assert widget.draw()["curves"].body != before


def test_a_group_with_no_positives_has_no_recall():
    widget = GroupErrors([0, 1, 0, 0], {"tree": [0.1, 0.9, 0.2, 0.7]}, 1, list("aabb"))
    assert "100% for a and undefined for b" in shown(widget)
    through_its_extremes(widget)


def test_extremes():
    through_its_extremes(GroupErrors(Y, MODELS, "high", CENSUS["age"] > 40))
    through_its_extremes(GroupErrors(HOSTILE[:2], dict.fromkeys(HOSTILE, (0, 1)), HOSTILE[0], HOSTILE[:2]))


@pytest.mark.parametrize(
    ("groups", "words"),
    [
        (CENSUS["race"], "two groups, and it has 5"),
        (["all"] * len(Y), "it has 1"),
        (SEX[:10], "groups"),
        (SEX[::-1], "different orders"),
        (pd.Series([None, *SEX[1:]]), "missing"),
    ],
)
def test_refusals(groups, words):
    with pytest.raises(ValueError, match=words):
        GroupErrors(Y, MODELS, "high", groups)
