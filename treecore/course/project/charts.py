"""Charts that suit any target. They are SVG, which draws any alphabet and never reads a `$` as maths."""

import numpy as np

from treecore.course.project.scores import Scores, require_choice
from treecore.draw.bars import bars
from treecore.draw.chart import Chart, line_key
from treecore.draw.palette import COLOURS, MUTED, styles
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture, shorten
from treecore.estimators.problem import CLASSES, Problem
from treecore.estimators.tuning import TuningCurve

MOST_BARS, MOST_POINTS, WIDTH = 12, 500, 640


def draw_target(problem: Problem) -> Picture:
    """How the training rows are spread over the classes, or over ten equal ranges."""
    y, title = problem.y_train, f"Training rows by {shorten(problem.target, 250)}"
    if problem.kind != CLASSES:
        counts, edges = np.histogram(y, 10)
        digits = next((n for n in range(3, 17) if len({f"{edge:.{n}g}" for edge in edges}) == 11), 17)
        names = [f"{float(f'{edge:.{digits}g}'):,.{digits + 6}g}" for edge in edges]
        ranges = {f"{low} to {high}": int(n) for low, high, n in zip(names, names[1:], counts, strict=False)}
        return bars(ranges, title, show="{:,}".format, width=WIDTH)
    sizes = y.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    shown = dict(sizes.head(MOST_BARS).items())
    return bars(
        shown, title + _commonest(len(sizes)), show="{:,}".format, colours=_colours(problem), width=WIDTH
    )


def draw_curve(curve: TuningCurve, problem: Problem, depth: int) -> Picture:
    """Training and validation scores against depth, with a line at the chosen depth."""
    training, validation = curve.summary["training"].abs(), curve.summary["validation"].abs()
    low, high = min(*training, *validation), max(*training, *validation)
    room = (high - low) / 10 or high / 10 or 1
    classes = problem.kind == CLASSES
    label = "accuracy (higher is better)" if classes else "average error (lower is better)"
    up = Scale(max(0, low - room), min(high + room, 1.01 if classes else np.inf), label, percent=classes)
    keys = [line_key("training", COLOURS[0], dashed=True), line_key("validation", COLOURS[1])]
    across = Scale(min(curve.values) - 0.3, max(curve.values) + 0.3, "depth limit", whole=True)
    chart = Chart(across, up, WIDTH, 320, keys=[*keys, line_key("chosen depth", MUTED, dashed=True)])
    chart.rule("x", depth, colour=MUTED, dashed=True)
    chart.line(curve.values, training.to_numpy(), COLOURS[0], True, width=3)
    chart.line(curve.values, validation.to_numpy(), COLOURS[1], width=3)
    return chart.picture(f"Training and validation {label} against depth. The chosen depth is {depth}.")


def draw_mistakes(scores: Scores, model: str = "tree") -> Picture:
    """The share of each class that the model finds, or its predictions against the true numbers."""
    require_choice(model)
    if not scores.classes:
        return _predicted_against_true(scores, model)
    table, colours = scores.by_class(model), _colours(scores.problem)
    shown = table.head(MOST_BARS)
    names = {label: f"{found} of {rows}: {label}" for label, rows, found in shown.itertuples()}
    shares = {names[label]: found / rows for label, rows, found in shown.itertuples()}
    title = f"The {model}'s recall on the test set{_commonest(len(table))}"
    by_name = {name: colours[label] for label, name in names.items()}
    return bars(shares, title, most=1, show="{:.0%}".format, colours=by_name, width=WIDTH)


def _predicted_against_true(scores: Scores, model: str) -> Picture:
    true, predicted = scores.problem.y_test.to_numpy(), scores.predicted[model]
    low, high = min(true.min(), predicted.min()), max(true.max(), predicted.max())
    name = shorten(scores.problem.target, 200)
    log = bool(low > 0 and high > 10 * np.median(true))  # Or else a few giants squash all the rest.
    note = " (log axis)" if log else ""
    rows = np.random.RandomState(0).permutation(len(true))[:MOST_POINTS]
    which = f"{len(true):,} test rows"
    which = f"a sample of {MOST_POINTS} of the {which}" if len(true) > MOST_POINTS else which
    # The room on the right is for the last tick's label.
    across = Scale.around([low, high * 1.3 if log else high], f"true {name}{note}: {which}", log)
    up = Scale.around([low, high], f"the {model}'s prediction{note}", log)
    chart = Chart(across, up, WIDTH, 380, keys=[line_key("exactly right", MUTED, dashed=True)])
    chart.line([low, high], [low, high], MUTED, True)
    chart.points(true[rows], predicted[rows])
    return chart.picture(f"The {model}'s predictions against the true values, for {which}.")


def _commonest(classes: int) -> str:
    return f" (the {MOST_BARS} commonest of {classes} classes)" if classes > MOST_BARS else ""


def _colours(problem: Problem) -> dict[object, str]:
    known = styles(problem.y_train.unique().tolist())
    unseen = dict.fromkeys(problem.y_test.unique().tolist(), MUTED)
    return unseen | {label: style.colour for label, style in known.items()}
