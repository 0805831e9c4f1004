"""Lesson 07b: judging a model."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import mul
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from treecore.course.figures.titanic import SEVEN, folds, split
from treecore.course.lesson import Lesson, Mistake, Wrong, same

lesson = Lesson("07b")
Numbers = Sequence[float]

lesson.question(
    "07b-three-points",
    "On the same 100 new passengers, model A scores 83% and model B scores 80%. What can you conclude?",
    {
        "A is the better model": "It may be. But the whole gap is three people, and another hundred could "
        "reverse it.",
        "Not much, yet": "Two equally good models often differ by three people. You need to know how far "
        "luck moves the gap.",
        "They are equally good": "Failing to show a difference does not show that there is none.",
    },
    answer="Not much, yet",
)

lesson.question(
    "07-who-gains",
    "Each passenger's title joins the features. Which model gains more?",
    {
        "Logistic regression": "It cannot combine two columns by itself, so a ready-made combination helps "
        "it.",
        "The tree": "It could already find the boys, by asking one question after another.",
        "They gain the same": "A feature helps most where a model finds it hard to work out for itself.",
    },
    answer="Logistic regression",
)

lesson.question(
    "07-lower-threshold",
    "You lower the decision threshold, so that the model says survived more readily. What happens?",
    {
        "Fewer false negatives, and fewer false positives": "That would take a better model.",
        "Fewer false negatives, and more false positives": "More are called survivors, rightly or not.",
        "More false negatives, and fewer false positives": "That is what raising the threshold does.",
    },
    answer="Fewer false negatives, and more false positives",
)


def rows(part: int = 0) -> tuple[pd.DataFrame, pd.Series]:
    """The training set, or with 1 the test set."""
    table = split()[part]
    return table[SEVEN], table["survived"]


def prepared(model: Any) -> Pipeline:
    words = ["sex", "embarked"]
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    parts = (numbers, [c for c in SEVEN if c not in words]), (OneHotEncoder(handle_unknown="ignore"), words)
    return make_pipeline(make_column_transformer(*parts), model)


def tree(weight: float = 1) -> Pipeline:
    weights = {"died": 1, "survived": weight}
    return prepared(DecisionTreeClassifier(max_depth=3, class_weight=weights, random_state=0))


@cache
def scores(logistic: bool, shuffled: bool = True) -> np.ndarray:
    model = prepared(LogisticRegression()) if logistic else tree()
    return cross_val_score(model, *rows(), cv=folds() if shuffled else 10)


def gaps() -> np.ndarray:
    return scores(False) - scores(True)


@cache
def stump_scores() -> np.ndarray:
    return cross_val_score(prepared(DecisionTreeClassifier(max_depth=1)), *rows(), cv=folds())


lesson.value(
    "07b-gaps",
    "gaps",
    expected=gaps,
    tolerance=0.001,
    hints=[
        "Score `rival` with `cross_val_score`, on the very folds that the tree was scored on.",
        "`tree_scores` holds the tree's ten scores. One array minus another subtracts them place by place.",
    ],
    mistakes=[
        Mistake("backwards", "Those are positive where the tree loses.", like=lambda: -gaps()),
        Mistake("no-sign", "Keep the signs: they say which model won each fold.", like=lambda: abs(gaps())),
        Mistake("scores", "Those are one model's scores. Subtract.", when=lambda got: 0.5 < min(got) <= 1),
        Mistake("in-points", "Leave them as shares: `report` multiplies by 100.", like=lambda: 100 * gaps()),
        Mistake(
            "the-stump",
            "Those compare the tree with the stump. Cross-validate `rival`.",
            like=lambda: scores(False) - stump_scores(),
        ),
        Mistake(
            "one-number",
            "One number cannot show how much the gap varies. Keep all ten.",
            when=lambda got: isinstance(got, float),
        ),
        Mistake(
            "other-folds",
            "Both models must meet the same passengers in each fold. Pass `cv=folds`.",
            when=lambda got: len(got) == 5 or same(got, scores(False) - scores(True, False), 0.001),
        ),
    ],
)


@cache
def mean_of_folds() -> float:
    """Another fair way to find it."""
    return cross_val_score(prepared(LogisticRegression()), *rows(), cv=folds(), scoring="roc_auc").mean()


@cache
def logistic_auc(held_out: bool = True, rounded: bool = False) -> float:
    model, (X, y) = prepared(LogisticRegression()), rows()
    if held_out:
        chances = cross_val_predict(model, X, y, cv=folds(), method="predict_proba")[:, 1]
    else:
        chances = model.fit(X, y).predict_proba(X)[:, 1]
    return roc_auc_score(y, chances.round() if rounded else chances)


lesson.value(
    "07b-fair-auc",
    "fair_auc",
    expected=logistic_auc,
    tolerance=0.0006,
    same=lambda got, expected: same(got, expected, 0.0006) or same(got, mean_of_folds(), 1e-6),
    hints=[
        "Each corner of an ROC curve is one threshold. How many thresholds can you try on True and False?",
        "Look at how `by_rival` was made, and which of its columns went into `chances`. Use `X`, as Sam did.",
    ],
    mistakes=[
        Mistake(
            "predictions",
            "That is Sam's figure. What does a threshold need to work on?",
            like=lambda: logistic_auc(rounded=True),
        ),
        Mistake(
            "other-class",
            "That is worse than guessing. The first column is the probability of dying.",
            like=lambda: 1 - logistic_auc(),
        ),
        Mistake(
            "training-rows",
            "That model has seen the rows that it is judged on. Use `cross_val_predict`.",
            like=lambda: logistic_auc(held_out=False),
        ),
        Mistake(
            "other-rows",
            "That is near. Use `X` and `cv=folds`, as Sam did: `by_rival` had the titles too. Do not round.",
            when=lambda got: 0.82 < got < 0.87,
        ),
    ],
)


@cache
def predicted(weight: float, held_out: bool = True) -> np.ndarray:
    X, y = rows()
    return (
        cross_val_predict(tree(weight), X, y, cv=folds()) if held_out else tree(weight).fit(X, y).predict(X)
    )


def slip_in(got: Any, weight: float) -> str:
    y = rows()[1]
    slips = {
        "no-weight": recall_score(y, predicted(1), pos_label="survived"),
        "other-measure": precision_score(y, predicted(weight), pos_label="survived"),
        "accuracy": (y == predicted(weight)).mean(),
        "other-class": recall_score(y, predicted(weight), pos_label="died"),
        "wrong-way": recall_score(y, predicted(1 / weight), pos_label="survived"),
        "training-rows": recall_score(y, predicted(weight, held_out=False), pos_label="survived"),
    }
    return next((name for name, value in slips.items() if same(got, value, 1e-6)), "other")


@lesson.custom(
    "07b-slider",
    "survivors_found",
    function=True,
    hints=[
        "Inside the function: make the tree with `class_weight`, wrap it in `prepared`, get predictions from "
        "`cross_val_predict`, and return their `recall_score`.",
        "Below the function, call `interact` as for `chance_at`. The name before `=` is your parameter's.",
    ],
    mistakes=[
        Mistake("no-weight", "That is the recall with no weights. Does `weight` reach `class_weight`?"),
        Mistake("other-measure", "That is the precision. Use `recall_score`."),
        Mistake("accuracy", "That is the accuracy. Use `recall_score`."),
        Mistake("other-class", "That is the recall of those who died. Look at `pos_label`."),
        Mistake("wrong-way", "That gives the weight to those who died."),
        Mistake("training-rows", "That tree has seen the rows that it predicts. Use `cross_val_predict`."),
        Mistake("no-slider", "Now pass it to `interact`, by name and with no brackets after it."),
        Mistake("slider-ends", "Give both ends, in round brackets: `weight=(lowest, highest)`."),
    ],
)
def check_slider(survivors_found: Any) -> None:
    for weight in 3, 10, 1:
        got, expected = (
            survivors_found(weight),
            recall_score(rows()[1], predicted(weight), pos_label="survived"),
        )
        if not same(got, expected, 0.0006) and not same(got, round(expected, 2), 1e-9):
            seen = f"For a weight of {weight}, that is not the recall."
            raise Wrong(seen, slip_in(got, weight), given=f"weight {weight}", got=got, expected=expected)
    # ipywidgets 7 and 8 both leave the controls on the function, as `widget`.
    controls = getattr(getattr(survivors_found.answer, "widget", None), "children", ())
    if not controls:
        raise Wrong("Your function is right, but it has no slider yet.", "no-slider")
    if (getattr(controls[0], "min", None), getattr(controls[0], "max", None)) != (1, 10):
        raise Wrong("Your function is right, but its control is not a slider from 1 to 10.", "slider-ends")


@cache
def final_score(part: int = 1) -> float:
    return tree().fit(*rows()).score(*rows(part))


def likely(errors: float = 2) -> list[float]:
    score = final_score()
    margin = errors * (score * (1 - score) / len(split()[1])) ** 0.5
    return [score - margin, score + margin]


lesson.value(
    "07b-range",
    "likely",
    expected=likely,
    tolerance=0.0015,
    hints=[
        'The score is `tree.score(test[X.columns], test["survived"])`, once `tree` has been fitted.',
        "Put that score and `len(test)` into the formula. Then go two standard errors each way.",
    ],
    mistakes=[
        Mistake(
            "half-as-wide",
            "That is half as wide as it should be. Did you go two standard errors each way, "
            "with the number of test rows as n?",
            like=lambda: likely(errors=1),
        ),
        Mistake("backwards", "Put the lower one first.", like=lambda: likely()[::-1]),
        Mistake(
            "training-score",
            "That range is around the training score.",
            when=lambda got: abs(sum(got) / 2 - final_score(0)) < 1e-4 < abs(final_score(0) - final_score()),
        ),
        Mistake(
            "one-number",
            "Give two numbers in square brackets, one on each side of the score.",
            when=lambda got: isinstance(got, float),
        ),
    ],
)


def pairs(survivors: Numbers, others: Numbers, tie: float) -> float:
    wins = sum(tie if a == b else a > b for a in survivors for b in others)
    return wins / (len(survivors) * len(others))


def zipped(survivors: Numbers, others: Numbers, tie: float, total: Callable[[int, int], int]) -> float:
    wins = sum(tie if a == b else a > b for a, b in zip(survivors, others, strict=False))
    return wins / total(len(survivors), len(others))


def area(survivors: Numbers, others: Numbers) -> float:
    return roc_auc_score([1] * len(survivors) + [0] * len(others), [*survivors, *others])


TOTALS: list[Callable[[int, int], int]] = [min, mul, lambda a, b: a, lambda a, b: b]
lesson.function(
    "07-auc",
    "pair_score",
    optional=True,
    reference=area,
    inputs=[
        ([0.9, 0.4], [0.6, 0.3, 0.1]),
        ([0.2, 0.8], [0.7, 0.1]),
        ([0.9, 0.5, 0.5], [0.5, 0.1]),
        ([0.3], [0.3]),
        ([0.9, 0.8, 0.2], [0.7, 0.4, 0.3]),
    ],
    without=["roc_auc_score"],
    hints=[
        "Put one loop inside another, so that every survivor meets every one of the others.",
        "Add 1 for a win and 0.5 for a tie. Divide by the number of pairs: one length times the other.",
    ],
    mistakes=[
        Mistake(
            "ties",
            "Some pairs there have equal probabilities. Each of those counts as a half.",
            like=[lambda a, b: pairs(a, b, 0), lambda a, b: pairs(a, b, 1)],
        ),
        Mistake(
            "backwards", "A pair is a win when the survivor's is the higher.", like=lambda a, b: area(b, a)
        ),
        Mistake(
            "not-a-share",
            "A share cannot be more than 1. How many pairs are there?",
            when=lambda got, *_: got > 1,
        ),
        Mistake(
            "zipped",
            "`zip` pairs each person with only one other. Every survivor should meet all of the others.",
            like=[partial(zipped, tie=tie, total=total) for tie in (0, 0.5) for total in TOTALS],
        ),
        Mistake(
            "counts-people",
            "That divides by the number of people. How many pairs are there?",
            like=lambda a, b: area(a, b) * len(a) * len(b) / (len(a) + len(b)),
        ),
    ],
    praise="That is scikit-learn's `roc_auc_score`.",
)
