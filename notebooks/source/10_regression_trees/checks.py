"""Lesson 10: regression trees."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.tree import DecisionTreeRegressor

import treecore
from treecore.course.figures.penguins import FLIPPER, MASS
from treecore.course.lesson import Lesson, Mistake, Wrong
from treecore.datasets import load_bikes, load_penguins
from treecore.widgets.steps import Steps
from treecore.widgets.table import NumberTable

lesson = Lesson("10")
MOST_CUTS, AIM = 3, 400

lesson.question(
    "10-best-guess",
    "Five penguins reach a leaf. They weigh 3, 3, 3, 5 and 6 kg. Which single guess has the lowest mean "
    "squared error?",
    {
        "3 kg": "The commonest mass is exactly right three times, but squaring punishes its two big misses. "
        "It has an error of 2.6.",
        "4 kg": "It is right for none of them, and yet it has an error of 1.6, which no other guess can "
        "beat.",
        "4.5 kg": "Halfway between the extremes forgets that most of the birds are light. It has an error "
        "of 1.85.",
    },
    answer="4 kg",
)

lesson.question(
    "10-giant",
    "A tree has learned from flippers of up to 210 mm, and seen that longer ones go with heavier birds. What "
    "does it predict for a flipper of 230 mm?",
    {
        "More than for 210 mm": "You would carry the trend on. The tree has no trend, only thresholds and "
        "means.",
        "Nothing: it stops with an error": "It can answer every question on the way down, so it reaches a "
        "leaf, and gives no warning.",
        "The same as for 210 mm": "Both flippers are past every threshold, so they reach the same leaf.",
    },
    answer="The same as for 210 mm",
)

lesson.question(
    "10-root",
    "A tree of depth 2 has room for three questions. With all five features on offer, how many will be "
    "about the flipper?",
    {
        "None": "The flipper was partly standing in for two other features, and now the tree can ask about "
        "those.",
        "One": "It is a good feature, but at each node another is better still.",
        "All three": "That is what it did when it had no choice.",
    },
    answer="None",
    retired=True,
)


def training_penguins() -> pd.DataFrame:
    return train_test_split(load_penguins().dropna(), test_size=0.3, random_state=0)[0]


def mse(actual: np.ndarray, predicted: Any) -> float:
    return float(np.mean((actual - predicted) ** 2))


def arrays(*pairs: tuple[list[int], list[int]]) -> list[tuple[np.ndarray, ...]]:
    return [tuple(map(np.array, pair)) for pair in pairs]


lesson.function(
    "10-rmse",
    "rmse",
    optional=True,
    reference=lambda actual, predicted: mse(actual, predicted) ** 0.5,
    inputs=arrays(([4100, 3300], [4000, 4000]), ([3, 5, 10], [4, 5, 6]), ([2, 7], [2, 7]), ([1], [4])),
    without=["root_mean_squared_error"],
    hints=[
        "Read the name backwards: error, squared, mean, root.",
        "Square the residuals with `** 2`. Take `np.mean` of that, and last of all `np.sqrt`.",
    ],
    mistakes=[
        Mistake(
            "no-root", "That is the mean squared error. One more step turns it back into grams.", like=mse
        ),
        Mistake(
            "no-mean",
            "That adds the squares up, so it would grow with every extra penguin. Take their mean.",
            like=lambda a, p: (len(a) * mse(a, p)) ** 0.5,
        ),
        Mistake(
            "absolute",
            "That is the plain average size of the misses. Take the mean of the squares first, and the root "
            "last.",
            like=lambda a, p: np.mean(abs(a - p)),
        ),
        Mistake(
            "cancelling",
            "Misses above and below are cancelling out. Square each residual before you take the mean.",
            like=[lambda a, p: abs(np.mean(a - p)), lambda a, p: np.mean(a - p)],
        ),
        Mistake(
            "negative-root",
            "`nan` comes from the square root of a negative number. Square with `** 2`, not `^ 2`, and put "
            "brackets round the whole residual.",
            when=lambda got, a, p: np.isnan(got),
        ),
    ],
)


@lesson.custom(
    "10-my-cuts",
    "my_cuts",
    hints=[
        "Start with one cut, and drag it until your bar is as short as the greedy one.",
        "Add the next cut inside the step whose residuals still slope the most. The masses climb fastest "
        "among the long flippers.",
        "Click the code under the charts to select it, copy it, and paste it over `my_cuts = ...`.",
    ],
    mistakes=[
        Mistake("not-a-list", "Paste the code from under the charts. It looks like `my_cuts = [180, 190]`."),
        Mistake("off-the-chart", "A cut is a flipper length in millimetres, with some birds on each side."),
        Mistake("too-many-cuts", "Delete the cut that helps least, and move the others."),
        Mistake("too-far-out", "Which step's residuals still slope? Put a cut there, then adjust each cut."),
    ],
)
def check_my_cuts(cuts: Any) -> str:
    if (
        not isinstance(cuts, list | tuple | np.ndarray)
        or np.ndim(cuts) != 1
        or np.array(cuts).dtype.kind not in "iuf"
    ):
        raise Wrong("That is not a list of numbers.", "not-a-list")
    train = training_penguins()
    table = NumberTable(train, train[MASS], FLIPPER)
    for cut in cuts:
        if not table.x.min() <= cut < table.x.max():
            raise Wrong(f"A cut at {cut:g} divides nothing.", "off-the-chart")
    if len(cuts) > MOST_CUTS:
        raise Wrong(f"You have {len(cuts)} cuts, and the limit is {MOST_CUTS}.", "too-many-cuts")
    error = Steps.of_means(table, list(cuts)).rmse(table)
    if round(error) > AIM:  # Rounded, as the widget shows it.
        raise Wrong(f"Your RMSE is {error:.0f} g, and the aim is {AIM} g.", "too-far-out")
    return f"Your RMSE is {error:.0f} g."


def gain(left: np.ndarray, right: np.ndarray, impurity: Callable[[np.ndarray], Any] = np.var) -> float:
    parent = np.concatenate([left, right])
    return impurity(parent) - (len(left) * impurity(left) + len(right) * impurity(right)) / len(parent)


lesson.function(
    "10-variance-gain",
    "variance_gain",
    reference=gain,
    inputs=arrays(([3, 3, 3], [5, 6]), ([1, 5], [2, 8, 9, 13]), ([2, 4], [4, 2]), ([7], [1, 2, 6])),
    hints=[
        "The left child's weight is `len(left) / len(parent)`.",
        "Multiply each child's `np.var` by its weight, and take both away from `np.var(parent)`.",
    ],
    mistakes=[
        Mistake(
            "unweighted",
            "The children are not weighted by their sizes. Should a child with more penguins count the same?",
            like=[
                lambda a, b: np.var(np.r_[a, b]) - (np.var(a) + np.var(b)) / 2,
                lambda a, b: np.var(np.r_[a, b]) - np.var(a) - np.var(b),
            ],
        ),
        Mistake(
            "fixed-shares",
            "3/5 and 2/5 were the shares in one example. Work them out with `len`.",
            like=lambda a, b: np.var(np.r_[a, b]) - 3 / 5 * np.var(a) - 2 / 5 * np.var(b),
        ),
        Mistake(
            "no-brackets",
            "The right child is being added. Put brackets round both children, so that both are taken away.",
            like=lambda a, b: gain(a, b) + 2 * np.var(b) * len(b) / (len(a) + len(b)),
        ),
        Mistake(
            "children-only",
            "That is the impurity left after the split. The gain is how far it fell from the parent's.",
            like=lambda a, b: np.var(np.r_[a, b]) - gain(a, b),
        ),
        Mistake(
            "backwards",
            "A good split should have a positive gain. Subtract the other way round.",
            like=lambda a, b: -gain(a, b),
        ),
        Mistake(
            "standard-deviation",
            "That uses the standard deviation. The impurity is its square, the variance.",
            like=lambda a, b: gain(a, b, np.std),
        ),
    ],
)

lesson.function(
    "10-r-squared",
    "r_squared",
    retired="def r_squared(actual, predicted):\n"
    "    return 1 - np.mean((actual - predicted) ** 2) / np.var(actual)",
    reference=lambda actual, predicted: 1 - mse(actual, predicted) / np.var(actual),
    inputs=arrays(
        ([2, 4, 9], [3, 4, 7]), ([1, 5, 6, 8], [2, 2, 7, 7]), ([1, 2, 3], [3, 2, 1]), ([3, 5], [3, 5])
    ),
    without=["r2_score"],
    hints=[
        "The top of the fraction is your `rmse` without its square root.",
        "The bottom is `np.var(actual)`. Take the fraction away from 1.",
    ],
    mistakes=[
        Mistake(
            "share-left",
            "That is the share of the error that remains. R² is the share that has gone.",
            like=lambda a, p: mse(a, p) / np.var(a),
        ),
        Mistake(
            "roots",
            "R² compares squared errors. If you use `rmse`, square it first.",
            like=[
                lambda a, p: 1 - mse(a, p) ** 0.5 / np.std(a),
                lambda a, p: 1 - mse(a, p) ** 0.5 / np.var(a),
            ],
        ),
        Mistake(
            "squared-variance",
            "The variance is a mean of squares already, so do not square it again.",
            like=lambda a, p: 1 - mse(a, p) / np.var(a) ** 2,
        ),
        Mistake(
            "variance-of-predictions",
            "The baseline's error is the variance of the actual values, not of the predictions.",
            like=lambda a, p: 1 - mse(a, p) / np.var(p),
        ),
        Mistake(
            "sum-over-mean",
            "The variance is a mean, so the top of the fraction must be a mean too, and not a sum.",
            like=lambda a, p: 1 - len(a) * mse(a, p) / np.var(a),
        ),
    ],
)


lesson.question(
    "10-bike-race",
    "The line is out by 79 rentals an hour, on average. A single tree gets the same five features, with no "
    "encoding. How far out will it be?",
    {
        "Under 50": "It gets rid of nearly half of the line's error.",
        "About 60": "It does better still. With thousands of rows, a tree can afford hundreds of steps.",
        "About 75": "It gains far more than that, because it can draw a shape that the line cannot.",
    },
    answer="Under 50",
)


def bike_days() -> list[Any]:
    """The lesson's four parts: every fourth day is a test day."""
    bikes = load_bikes()
    when = bikes["time"].dt
    X = bikes[["temperature (C)", "humidity (%)"]].assign(hour=when.hour, year=when.year)
    X["working day"] = (when.day_of_week < 5) & ~bikes["holiday"]
    lost = when.day_of_year % 4 == 0
    return [X[~lost], X[lost], bikes["rentals"][~lost], bikes["rentals"][lost]]


lesson.model(
    "10-search",
    "search",
    expected=lambda: GridSearchCV(
        DecisionTreeRegressor(), {"min_samples_leaf": [1, 10, 100]}, scoring="neg_mean_absolute_error"
    ),
    data=bike_days,
    free=["cv"],
    hints=[
        "`GridSearchCV` takes a model that is not fitted, then a dictionary from a setting's name to a list "
        "of values, and then `scoring=`.",
        'The setting is `"min_samples_leaf"`. End with `search.fit(X_train, y_train)`.',
    ],
    mistakes=[
        Mistake(
            "scored-by-r2",
            "With no `scoring`, a search judges a regressor by R². Ask for the mean absolute error.",
            when=lambda search: search.scoring is None,
        ),
        Mistake(
            "other-folds",
            "Leave `cv` out, to get five runs of neighbouring hours. Shuffled folds would divide every day.",
            when=lambda search: search.cv not in (None, 5) and repr(search.cv) != repr(KFold(5)),
        ),
        Mistake("wrong-class", "Put a `DecisionTreeRegressor`, not yet fitted, inside a `GridSearchCV`."),
        Mistake("wrong-rows", "The test days must play no part in tuning."),
    ],
)


def three_scores(actual: Any, predicted: Any) -> list[float]:
    return [np.mean(abs(actual - predicted)), mse(actual, predicted) ** 0.5, r2_score(actual, predicted)]


def report(model: Any, X: pd.DataFrame, y: pd.Series) -> list[float]:
    return three_scores(y, model.predict(X))


def models_and_birds() -> list[tuple[Any, ...]]:
    train = training_penguins()
    X, y = train[[FLIPPER]], train[MASS]
    models = DecisionTreeRegressor(max_depth=1), LinearRegression()
    return [(model.fit(X[:100], y[:100]), X[100:], y[100:]) for model in models]


lesson.function(
    "10-report",
    "report",
    reference=report,
    inputs=models_and_birds,
    describe=lambda model, X, y: f"a fitted `{type(model).__name__}` and {len(X)} penguins",
    hints=[
        "Get the predictions once, with `model.predict(X)`.",
        "Give the actual values, and then the predictions, to `mean_absolute_error`, "
        "`root_mean_squared_error` and `r2_score`.",
    ],
    mistakes=[
        Mistake(
            "swapped",
            "The two errors are right, but R² cares which is which. The actual values go first.",
            like=lambda model, X, y: three_scores(model.predict(X), y),
        ),
        Mistake(
            "no-root",
            "The second number is the mean squared error. The RMSE is its square root.",
            like=lambda model, X, y: np.power(report(model, X, y), [1, 2, 1]).tolist(),
        ),
        Mistake(
            "refitted",
            "The model is fitted already. Fitting it to these rows turns a test score into a training score.",
            like=lambda model, X, y: report(clone(model).fit(X, y), X, y),
        ),
        Mistake(
            "wrong-order",
            "Those are the right numbers. Put them in the order MAE, RMSE, R².",
            when=lambda got, *given: np.allclose(sorted(got), sorted(report(*given))),
        ),
    ],
)


def letters_of(answer: Any, names: Iterable[str], letters: str) -> dict[str, str]:
    """A matching exercise's answer, if it gives each name a letter of its own."""
    if not isinstance(answer, dict) or set(answer) != set(names):
        raise Wrong("That is not the dictionary that you were given.", "not-letters")
    tidy = {name: str(letter).strip().upper() for name, letter in answer.items()}
    if sorted(tidy.values()) != list(letters):
        raise Wrong(f"Use each of {', '.join(letters)} once.", "not-letters")
    return tidy


NOT_LETTERS = Mistake("not-letters", 'Keep the words as they are, and give each a letter in quotes: `"A"`.')
CHARTS = {"stump": "D", "saw every bird": "B", "saw only short flippers": "C", "saw only long flippers": "A"}


@lesson.custom(
    "10-diagnose",
    "charts",
    hints=[
        "A tree's residuals sit around zero wherever it had birds to learn from, and steps to spare.",
        "Within one flat step, longer flippers leave higher residuals. At a cut, they drop back.",
    ],
    mistakes=[
        NOT_LETTERS,
        Mistake("wrong-end", "Would a tree do badly among birds like those it saw, or among the others?"),
        Mistake("missed-the-drift", "Which two charts drift far from zero at one end, and why?"),
        Mistake("missed-the-cut", "A stump has two wide steps. What would a slope leave over within each?"),
    ],
)
def check_charts(answer: Any) -> str:
    got = letters_of(answer, CHARTS, "ABCD")
    if {got["stump"], got["saw every bird"]} != {"B", "D"}:
        raise Wrong("Look again at the trees that saw only some of the birds.", "missed-the-drift")
    if got["saw only short flippers"] != "C":
        raise Wrong("Look again at short and long.", "wrong-end")
    if got != CHARTS:
        raise Wrong("You have placed the two trees that had to extrapolate.", "missed-the-cut")
    return "Only B has no pattern left. The stump underfits, and A and C had to extrapolate."


def line(X: pd.DataFrame, y: pd.Series, X_new: pd.DataFrame) -> np.ndarray:
    return LinearRegression().fit(X, y).predict(X_new)


def mending(X: pd.DataFrame, y: pd.Series, X_new: pd.DataFrame, depth: int | None = 2) -> np.ndarray:
    return treecore.DecisionTreeRegressor(max_depth=depth).fit(X, y - line(X, y, X)).predict(X_new)


def old_and_new_flippers() -> list[tuple[Any, ...]]:
    train, new = training_penguins(), pd.DataFrame({FLIPPER: [175.2, 200.2, 215.2, 260.2]})
    return [(birds[[FLIPPER]], birds[MASS], new) for birds in (train, train[:80])]


lesson.function(
    "10-line-then-tree",
    "line_then_tree",
    optional=True,
    reference=lambda *given: line(*given) + mending(*given),
    inputs=old_and_new_flippers,
    describe=lambda X, y, X_new: f"{len(X)} penguins and {len(X_new)} new flippers",
    tolerance=1e-3,
    hints=[
        "The line's residuals are `y` minus its predictions for `X`.",
        "Fit the tree with those residuals in place of `y`. Then ask both models about `X_new`, and add.",
    ],
    mistakes=[
        Mistake("tree-only", "Those are only the corrections. Add the line's predictions.", like=mending),
        Mistake(
            "old-rows",
            "Those are predictions for the rows of `X`. Once both models are fitted, ask them about `X_new`.",
            when=lambda got, X, y, X_new: len(got) == len(X),
        ),
        Mistake("line-only", "That is the line alone. Add the tree's corrections.", like=line),
        Mistake(
            "fitted-to-labels",
            "Both models are predicting the whole mass. Fit the tree to what the line leaves over.",
            like=lambda X, y, new: (
                line(X, y, new) + treecore.DecisionTreeRegressor(max_depth=2).fit(X, y).predict(new)
            ),
        ),
        Mistake(
            "backwards",
            "The corrections push the wrong way. A residual is actual minus predicted.",
            like=lambda *given: line(*given) - mending(*given),
        ),
        Mistake(
            "too-deep",
            "Your tree is fully grown. Give it `max_depth=2`.",
            like=lambda X, y, new: line(X, y, new) + mending(X, y, new, None),
        ),
    ],
)
