"""Lesson 16: inside a forest."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd
from sklearn.inspection import PartialDependenceDisplay
from sklearn.tree import DecisionTreeRegressor

from treecore import datasets
from treecore.course.lesson import Lesson, Mistake, Wrong, same, show

lesson = Lesson("16")
Row = dict[str, float]
SAMPLE = 200  # rows


@cache
def table() -> tuple[pd.DataFrame, pd.Series]:
    bikes = datasets.load_bikes()
    when = bikes["time"].dt
    more = {
        "rain": bikes["weather"].str.contains("rain"),
        "hour": when.hour,
        "year": when.year,
        "working day": (when.day_of_week < 5) & ~bikes["holiday"],
    }
    X = bikes[["temperature (C)", "humidity (%)", "wind speed"]].assign(**more)
    return X.astype(float), bikes["rentals"]


lesson.question(
    "16-most-important",
    "A forest predicts bike rentals from the weather and the calendar. Which would it miss most, if it "
    "were scrambled?",
    {
        "Whether it is raining": "Rain puts riders off, but most hours are dry, so it seldom helps.",
        "The temperature": "It matters, but a warm night is still far quieter than a cold morning.",
        "The time of day": "Hardly anyone rides at four in the morning, whatever the weather.",
    },
    answer="The time of day",
)

lesson.question(
    "16-one-shape",
    "Each row gets its own curve, as its hour is moved through the day. What will they look like?",
    {
        "One shape, shifted up or down": "That is all that a model which only adds effects up could draw.",
        "Two quite different shapes": "Draw them, and look at 8 in the morning and at midday.",
        "A tangle with no pattern": "Rows that are alike pass through much the same leaves.",
    },
    answer="Two quite different shapes",
)

lesson.question(
    "16-order",
    "Will the second tree give each feature the same contribution as the first did?",
    {
        "Yes, since their predictions are equal": "The total must be the same. Its parts need not be.",
        "No, `warm` will get less": "Warmth matters most in the rush. Asked first, it is judged on the quiet "
        "hours too.",
        "No, `warm` will get more": "Being asked first is no advantage here. Compare the table's two rows.",
    },
    answer="No, `warm` will get less",
)

lesson.question(
    "16-twin",
    "What will happen to the partial dependence on temperature?",
    {
        "It will be flatter": "The trees can now ask either column, and the curve moves only one.",
        "It will stay as it was": "It would, if it measured what warmth does to riders.",
        "It will be steeper": "The forest has no more warmth to explain, and two columns to do it with.",
    },
    answer="It will be flatter",
)


def average_prediction(model: Any, rows: pd.DataFrame, feature: str, value: float) -> float:
    return float(model.predict(rows.assign(**{feature: value})).mean())


def settings() -> list[tuple[Any, ...]]:
    X, y = (part[::41] for part in table())
    tree = DecisionTreeRegressor(max_depth=6, random_state=0).fit(X, y)
    return [(tree, X, "hour", 17.0), (tree, X[:90], "temperature (C)", 21.5), (tree, X[200:], "year", 2011.0)]


lesson.function(
    "16-average",
    "average_prediction",
    reference=average_prediction,
    inputs=settings,
    describe=lambda model, rows, feature, value: f"{len(rows)} rows with `{feature}` set to {value:g}",
    without=["partial_dependence"],
    hints=[
        "Assigning one number to a column of your copy gives it to every row.",
        "Predict all the changed rows at once, and return the `.mean()` of the predictions.",
    ],
    mistakes=[
        Mistake(
            "filtered",
            "That keeps only the rows which already have the value. Keep every row, and give it the value.",
            like=lambda model, rows, feature, value: model.predict(rows[rows[feature] == value]).mean(),
        ),
        Mistake(
            "unchanged",
            "That is the average for the rows as they were. Predict the changed ones.",
            like=lambda model, rows, feature, value: model.predict(rows).mean(),
        ),
        Mistake(
            "not-averaged",
            "That is a prediction for each row. Return their mean.",
            like=lambda model, rows, feature, value: model.predict(rows.assign(**{feature: value})),
        ),
    ],
)


@lesson.custom(
    "16-ice",
    "hour_plot",
    hints=[
        "Start from the call that drew temperature. The features go in a list, even when there is only one.",
        "Change the feature, and add the `kind` that draws the rows and their average.",
    ],
    mistakes=[
        Mistake("wrong-feature", "Ask for `hour` alone."),
        Mistake("one-kind", "Choose the `kind` that draws both."),
        Mistake("other-rows", "Give it `sample`."),
    ],
)
def check_ice(plot: Any) -> None:
    if not isinstance(plot, PartialDependenceDisplay):
        raise Wrong("`hour_plot` should be what `from_estimator` returns.", "wrong-kind")
    names = [plot.feature_names[place] for panel in plot.features for place in panel]
    if names != ["hour"]:
        raise Wrong(f"Your plot is of `{show(names)}`.", "wrong-feature")
    if (kind := np.ravel(plot.kind)[0]) != "both":
        raise Wrong(f"Your plot has no {'ICE curves' if kind == 'average' else 'average'}.", "one-kind")
    if (rows := plot.pd_results[0]["individual"].shape[1]) != SAMPLE:
        raise Wrong(f"Your plot was made from {rows:,} rows.", "other-rows")


@lesson.custom(
    "16-divider",
    "divider",
    hints=[
        "Some curves have a sharp peak at 8, and others have none. Who rides at 8?",
        "With the right feature held at one value, all the curves that are left have one shape.",
    ],
    mistakes=[
        Mistake(
            "height-only", "Hold it still, and curves of both shapes remain: it mostly moves their height."
        ),
        Mistake(
            "hour-itself", "That is along the bottom of the plot. Which other feature changes its effect?"
        ),
    ],
)
def check_divider(name: Any) -> None:
    columns = list(table()[0])
    if not isinstance(name, str) or name not in columns:
        raise Wrong(f"Give one column's name, in quotes, spelled just as in `{show(columns)}`.")
    if name != "working day":
        raise Wrong(f"You chose `{name}`.", "hour-itself" if name == "hour" else "height-only")


def totals(features: Sequence[str], changes: Any) -> Row:
    return {name: sum(c for f, c in zip(features, changes, strict=True) if f == name) for name in features}


lesson.function(
    "16-path",
    "path_contributions",
    reference=lambda features, means: totals(features, np.diff(means).tolist()),
    inputs=[
        (["hour", "temperature", "hour"], [190, 260, 170, 300]),
        (["rain"], [200, 120]),
        (["year", "hour", "hour", "wind", "year"], [50, 80.5, 20, 35, 35, 41]),
    ],
    hints=[
        "There is one more mean than there are questions. Question 0 leads from `means[0]` to `means[1]`.",
        "A feature can be asked about twice. `totals.get(feature, 0)` is its total so far, or 0.",
    ],
    mistakes=[
        Mistake(
            "overwritten",
            "A feature that is asked about twice has kept only its last change. Add them up.",
            like=lambda features, means: dict(zip(features, np.diff(means), strict=True)),
        ),
        Mistake(
            "no-total-yet",
            "A feature has no total until it is first met. `.get(feature, 0)` gives 0 in that case.",
            when=lambda got, features, _: isinstance(got, KeyError) and got.args == (features[0],),
        ),
        Mistake(
            "backwards",
            "The signs are the wrong way round. A change is the mean after, less the mean before.",
            like=lambda features, means: totals(features, -np.diff(means)),
        ),
        Mistake(
            "from-the-root",
            "Measure each change from the node just above, and not from the root.",
            like=lambda features, means: totals(features, np.subtract(means[1:], means[0])),
        ),
    ],
)

lesson.value(
    "16-shapley",
    "shapley",
    expected={"rush": 160, "warm": 80},
    hints=[
        "The second tree goes from 260 to the mean of the two warm hours, and from there to 500.",
        "Each feature now has two contributions, one from each tree. Average them.",
    ],
    mistakes=[
        Mistake(
            "one-order",
            "Those are one tree's contributions. Average them with the other's.",
            when=lambda got: any(same(got, {"rush": r, "warm": 240 - r}) for r in (140, 180)),
        ),
        Mistake(
            "swapped",
            "The names are the wrong way round. Each change goes to the feature that was just asked about.",
            when=lambda got: any(same(got, {"rush": 240 - r, "warm": r}) for r in (140, 160, 180)),
        ),
        Mistake(
            "equal-shares",
            "The features need not get equal shares. Average each one's own two contributions.",
            like={"rush": 120, "warm": 120},
        ),
        Mistake(
            "wrong-total",
            "Together they must carry the prediction from the mean of 260 to 500.",
            when=lambda got: not same(sum(got.values()), 240),
        ),
    ],
)


def credits(predict: Callable[[Row], float], row: Row, reference: Row, orders: Any = None) -> Row:
    orders = orders or list(permutations(row))

    def knowing(names: Sequence[str]) -> float:
        return predict(reference | {name: row[name] for name in names})

    def credit(name: str, order: Sequence[str]) -> float:
        before = order[: order.index(name)]
        return knowing([*before, name]) - knowing(before)

    return {name: sum(credit(name, order) for order in orders) / len(orders) for name in row}


def toy_town(row: Row) -> float:
    return 100 + 200 * row["rush"] + 40 * row["warm"] + 160 * row["rush"] * row["warm"]


def product(row: Row) -> float:
    return row["a"] * row["b"] * row["c"] + row["a"]


lesson.function(
    "16-all-orders",
    "shapley_values",
    reference=credits,
    inputs=[
        (toy_town, {"rush": 1, "warm": 1}, {"rush": 0, "warm": 0}),
        (product, {"a": 2, "b": 3, "c": 5}, {"a": 1, "b": -1, "c": 2}),
    ],
    optional=True,
    hints=[
        "For each order, start again from a copy: `current = dict(reference)`.",
        "For each feature in the order, predict, set `current[feature]`, and predict again.",
    ],
    mistakes=[
        Mistake(
            "one-order",
            "That is the credit in one order. Average over all of them.",
            like=lambda predict, row, reference: credits(predict, row, reference, [list(row)]),
        ),
        Mistake(
            "each-alone",
            "That changes each feature alone. Keep the earlier changes as you go through an order.",
            like=lambda predict, row, start: {n: predict(start | {n: row[n]}) - predict(start) for n in row},
        ),
    ],
)
