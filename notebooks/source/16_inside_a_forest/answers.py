"""Lesson 16: the ids that learners hold, and sample answers that its checks must judge rightly."""

RELEASED = [
    "16-average average_prediction",
    "16-ice hour_plot",
    "16-divider divider",
    "16-path path_contributions",
    "16-shapley shapley",
    "16-all-orders shapley_values",
    "16-most-important",
    "16-one-shape",
    "16-order",
    "16-twin",
]

SETUP = """
from matplotlib.figure import Figure
from treecore.course import catalogue

def plotted(features, kind="both", rows=200, **more):
    X, y = (part[::50][:rows] for part in catalogue.checks("16").table())
    model = RandomForestRegressor(2, random_state=0).fit(X, y)
    return PartialDependenceDisplay.from_estimator(
        model, X, features, kind=kind, subsample=5, grid_resolution=5, ax=Figure().gca(), **more
    )

def added(features, changes):
    return pd.Series(list(changes)).groupby(features).sum().to_dict()

def in_order(predict, row, reference, order):
    rows = [{**reference, **{name: row[name] for name in order[:n]}} for n in range(len(order) + 1)]
    return {name: predict(rows[n + 1]) - predict(rows[n]) for n, name in enumerate(order)}
"""

AVERAGE = "def average_prediction(model, table, feature, value):\n    "
PATH = "def path_contributions(features, means):\n    return "
ORDERS = "def shapley_values(predict, row, start):\n    return "

ANSWERS = {
    "16-average": {
        "right": AVERAGE + "return sum(model.predict(table.assign(**{feature: value}))) / len(table)",
        "filtered": AVERAGE + "return model.predict(table[table[feature] == value]).mean()",
        "unchanged": AVERAGE + "return model.predict(table).mean()",
        "not-averaged": AVERAGE + "return model.predict(table.assign(**{feature: value}))",
        "changes-input": AVERAGE + "table[feature] = value\n    return model.predict(table).mean()",
    },
    "16-ice": {
        "right": ["hour_plot = plotted([4])", "hour_plot = plotted(['hour'], ['both'], percentiles=(0, 1))"],
        "wrong-feature": "hour_plot = plotted(['temperature (C)'])",
        "one-kind": ["hour_plot = plotted(['hour'], 'average')", "hour_plot = plotted([4], 'individual')"],
        "other-rows": "hour_plot = plotted(['hour'], rows=300)",
    },
    "16-divider": {
        "right": "divider = catalogue.checks('16').table()[0].columns[-1]",
        "height-only": "divider = 'year'",
        "hour-itself": "divider = 'hour'",
        "other": "divider = 'weekend'",
    },
    "16-path": {
        "right": PATH + "added(features, pd.Series(means).diff()[1:])",
        "overwritten": PATH + "{name: means[n + 1] - means[n] for n, name in enumerate(features)}",
        "no-total-yet": PATH
        + "{name: {}[name] + means[n + 1] - means[n] for n, name in enumerate(features)}",
        "backwards": PATH + "added(features, -pd.Series(means).diff()[1:])",
        "from-the-root": PATH + "added(features, [mean - means[0] for mean in means[1:]])",
    },
    "16-shapley": {
        "right": "shapley = {'warm': 80, 'rush': 160}",
        "one-order": ["shapley = {'rush': 140, 'warm': 100}", "shapley = {'rush': 180, 'warm': 60}"],
        "swapped": ["shapley = {'rush': 80, 'warm': 160}", "shapley = {'rush': 100, 'warm': 140}"],
        "equal-shares": "shapley = {'rush': 120, 'warm': 120}",
        "wrong-total": "shapley = {'rush': 320, 'warm': 160}",
    },
    "16-all-orders": {
        "right": ORDERS
        + "dict(pd.DataFrame(in_order(predict, row, start, o) for o in permutations(row)).mean())",
        "one-order": ORDERS + "in_order(predict, row, start, list(row))",
        "each-alone": ORDERS + "{name: in_order(predict, row, start, [name])[name] for name in row}",
    },
}
