"""Lesson 06b's claims, on other seeds and folds than its own, and its optional section."""

import ast

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold, RepeatedKFold, cross_val_score, train_test_split
from sklearn.tree import DecisionTreeClassifier

import treecore
from tests.lessons.answers import definitions_before, run
from treecore.course import source
from treecore.course.catalogue import checks

FULL = treecore.DecisionTreeClassifier()
X_TRAIN, X_TEST, Y_TRAIN, Y_TEST = checks("06b").split()


def test_pruning_pays_on_other_splits_of_the_census():
    whole = pd.concat([X_TRAIN, X_TEST]), pd.concat([Y_TRAIN, Y_TEST])
    for seed in range(100, 106):
        X, X_test, y, y_test = train_test_split(*whole, random_state=seed)
        grown = FULL.fit(X, y)
        trees = grown, grown.cut(max_leaf_nodes=5), grown.cut(ccp_alpha=0.0005)
        full, five, pruned = (tree.score(X_test, y_test) for tree in trees)
        noise = (full * (1 - full) / len(X_test)) ** 0.5
        assert pruned > full + 4 * noise and five > full + noise


@pytest.mark.parametrize("seed", [1, 2])
def test_the_printed_results_do_not_hang_on_scikit_learns_ties(seed):
    def tree(alpha):
        return DecisionTreeClassifier(ccp_alpha=alpha, random_state=seed)

    alphas, folds = [0.0001, 0.0002, 0.0005, 0.001], KFold(5, shuffle=True, random_state=0)
    scores = pd.DataFrame({a: cross_val_score(tree(a), X_TRAIN, Y_TRAIN == "high", cv=folds) for a in alphas})
    assert scores.mean().idxmax() == 0.0002
    assert max(checks("06b").clearing(alphas, list(scores.mean()), list(scores.sem()))) == 0.0005
    full, final = (tree(alpha).fit(X_TRAIN, Y_TRAIN) for alpha in (0, 0.0005))
    assert [round(each.score(X_TEST, Y_TEST), 2) for each in (full, final)] == [0.82, 0.85]
    assert final.get_n_leaves() == 25


def leads(X, y):
    """The full tree's mean score less the pruned tree's, in each of 20 dealings."""
    folds = RepeatedKFold(n_splits=5, n_repeats=20, random_state=100)
    big, small = treecore.tuning_curve(FULL, X, y, "ccp_alpha", [0, 0.02], folds).validation.to_numpy()
    return np.reshape(big - small, (20, 5)).mean(axis=1)


def test_pruning_does_not_pay_on_the_mammals():
    X, _, y, _ = checks("06").split()
    on_training_rows = leads(X, y)
    assert on_training_rows.mean() > 4 * on_training_rows.std() / 20**0.5
    assert (on_training_rows > 0).sum() >= 16
    assert abs(leads(*checks("06").table()).mean()) < 0.01


def run_anage_section(**settings):
    """The lesson's own cells, from the switch to the tally, with the settings that a learner would type."""
    cells = source.find("06b").texts("code")
    switch = next(place for place, text in enumerate(cells) if text.startswith("use_anage ="))
    statements = [ast.unparse(node) for text in cells[:switch] for node in ast.parse(text).body]
    earlier = [line for line in statements if line.startswith(("full =", "folds ="))]
    shown = []
    names = run(
        "\n".join([definitions_before("06b-break-even"), *earlier, cells[switch]]), {"display": shown.append}
    )
    names.update(settings)
    for text in cells[switch + 1 : -1]:
        run(text, names)
    return names, shown


@pytest.fixture
def no_download(monkeypatch):
    monkeypatch.setattr(
        "treecore.support.anage._download", lambda url: pytest.fail("The lesson tried to download.")
    )


def test_the_anage_section_is_off_until_it_is_switched_on(no_download, capsys):
    names, shown = run_anage_section()
    assert "anage" not in names and not shown and capsys.readouterr().out == ""


@pytest.mark.filterwarnings("error")
def test_the_anage_section_on_the_reference_file(no_download, reference, capsys):
    names, [pruner] = run_anage_section(use_anage=True, anage_file=str(reference / "anage_data.txt"))
    printed = capsys.readouterr().out
    assert "1329 species in 28 orders" in printed
    assert "Always guessing Rodentia" in printed
    assert "clears the bar" in pruner.page()
    assert 0.55 < pruner.model.score(names["lives_test"], names["orders_test"]) < 0.7
    validation = pruner.curve["validation"]
    assert validation.max() > validation.iloc[0] + 0.02, "The lesson tells the learner to look for a hump."
    sizes = pd.Series(names["orders_train"]).value_counts()
    rare = sizes.index[sizes < 5]
    assert rare.isin(pruner.model.predict(names["lives"])).mean() < 0.25
