"""The assignment's checks. Learners get the hints, and what your solution gives for each `visible` case."""

from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import treecore
from treecore.course.lesson import Lesson, Mistake

lesson = Lesson("50")


def split() -> list[Any]:
    """The same rows as in lesson.md: X_train, X_test, y_train and y_test."""
    target = "cultivar"
    table = treecore.read_table(Path(__file__).parent / "given" / "wine.csv", quiet=True).dropna(
        subset=target
    )
    X, y = table.drop(columns=target).select_dtypes("number"), table[target]
    return train_test_split(X, y, random_state=0)


def baseline(train_labels: Any, test_labels: Any) -> float:
    return (pd.Series(test_labels) == pd.Series(train_labels).mode()[0]).mean()


lesson.function(
    "50-baseline",
    "baseline",
    visible=["baseline(['a', 'a', 'b'], ['a', 'b', 'a', 'a'])"],
    reference=baseline,
    inputs=[(list("xxy"), list("xyyyy")), (list("pqqqr"), list("qqr")), ([1, 1, 0], [0, 0])],
    hints=["First find the commonest training label.", "What share of the test labels equal it?"],
    mistakes=[
        Mistake(
            "peeks", "Choose the label from the training rows.", like=lambda _, test: baseline(test, test)
        )
    ],
)

lesson.model(
    "50-fit",
    "model",
    visible=["model.max_depth", "model.n_features_in_"],
    expected=lambda: DecisionTreeClassifier(max_depth=3, random_state=0),
    data=split,
    hints=["Make a `DecisionTreeClassifier` with the two settings.", "Then call its `fit`."],
)


def gap(model: Any, X_train: Any, y_train: Any, X_test: Any, y_test: Any) -> float:
    return model.score(X_train, y_train) - model.score(X_test, y_test)


def fitted_trees() -> list[tuple[Any, ...]]:
    X_train, X_test, y_train, y_test = split()
    trees = [DecisionTreeClassifier(max_depth=depth, random_state=0) for depth in (None, 1, 2)]
    usual = [(tree.fit(X_train, y_train), X_train, y_train, X_test, y_test) for tree in trees]
    return [*usual, (trees[2], X_test, y_test, X_train, y_train)]  # Here the gap has the other sign.


lesson.function(
    "50-gap",
    "gap",
    visible=["gap(DecisionTreeClassifier().fit([[0], [1]], [0, 1]), [[0]], [0], [[0], [1]], [0, 0])"],
    reference=gap,
    inputs=fitted_trees,
    hints=["A model's `score` gives its accuracy.", "Take the test score from the training score."],
    mistakes=[
        Mistake("backwards", "Which score is usually the higher?", like=lambda *inputs: -gap(*inputs)),
        Mistake(
            "no-sign", "If the accuracy rises, the fall is negative.", like=lambda *inputs: abs(gap(*inputs))
        ),
    ],
)
