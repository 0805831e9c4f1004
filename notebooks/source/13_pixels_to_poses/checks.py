"""Lesson 13: pixels to poses."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

from treecore.course.lesson import Lesson, Mistake, Wrong, show
from treecore.widgets import puppet
from treecore.widgets.puppet import FOCAL, MIDDLE, WALL, camera
from treecore.widgets.puppet.tracking import climb, near

lesson = Lesson("13")
Offset = tuple[int, int]

lesson.question(
    "13-depth-camera",
    "Which of these can a depth camera not tell apart?",
    {
        "A white shirt, and the white wall behind it": "Hard in a photo, but the wall is further away.",
        "A striped jumper, and a plain one": "They have the same shape, so every distance is the same. That "
        "is a gift: the model need not learn to ignore colours.",
        "An outstretched hand, and the face behind it": "Their colour may match, but the hand is an arm's "
        "length nearer.",
    },
    answer="A striped jumper, and a plain one",
)

lesson.question(
    "13-step-back",
    "A probe 10 pixels above the chest lands on the head. The puppet steps back until it is twice as far "
    "away. Where does a probe 10 pixels above the chest land now?",
    {
        "Still on the head": "That is what we want, but the puppet has shrunk in the picture.",
        "On the neck": "That would happen if the puppet came nearer, and grew.",
        "On the wall": "The puppet looks half as tall, so the head is just 5 pixels up. Offsets must shrink "
        "with distance.",
    },
    answer="On the wall",
)

lesson.question(
    "13-hands-up",
    "No training photo has a hand much above its shoulder. The puppet puts both hands together overhead. "
    "What will the tracker do?",
    {
        "Find them: a hand is a hand": "To you it is. The forest knows a hand only by what lies round it.",
        "Put joints in the wrong places": "Every pixel reaches some leaf and gets some label, however "
        "strange the pose.",
        "Say that it does not know this pose": "A forest has no such answer. It can only share its vote "
        "among the parts.",
    },
    answer="Put joints in the wrong places",
)

lesson.question(
    "13-cure",
    "Which will help more with raised arms: twice as many trees, or the same number of photos with "
    "the arms at every height?",
    {
        "More varied photos": "The trees lack examples, and only the training set can give them those.",
        "More trees": "Voting cancels the mistakes that trees make separately. This one they share.",
        "Both about the same": "Would any of the new trees have seen a raised arm?",
    },
    answer="More varied photos",
)


def _slope(corner: int) -> np.ndarray:
    """A depth image of 9 rows and 10 columns, in which no two pixels are alike."""
    return corner + np.arange(90).reshape(9, 10)


def _pixels(length: float, away: float) -> int:
    return round(length * FOCAL / away)


def probe(
    depth: np.ndarray, row: int, column: int, offset: Offset, steps: Callable[[float, float], int] = _pixels
) -> int:
    down, right = (steps(length, depth[row, column]) for length in offset)
    inside = 0 <= row + down < depth.shape[0] and 0 <= column + right < depth.shape[1]
    return int(depth[row + down, column + right]) if inside else WALL


def _wrapping(depth: np.ndarray, row: int, column: int, offset: Offset) -> int:
    down, right = (_pixels(length, depth[row, column]) for length in offset)
    inside = row + down < depth.shape[0] and column + right < depth.shape[1]
    return int(depth[row + down, column + right]) if inside else WALL


def _from_the_corner(depth: np.ndarray, row: int, column: int, offset: Offset) -> int:
    return probe(depth, 0, 0, offset, lambda length, _: _pixels(length, depth[row, column]))


def _pixel(depth: np.ndarray, row: int, column: int) -> str:
    return f"row {row}, column {column} of a 9 by 10 picture, where the depth is {depth[row, column]} cm"


lesson.function(
    "13-probe",
    "probe",
    reference=probe,
    inputs=[
        (_slope(356), 4, 4, (-10, 5)),
        (_slope(156), 4, 4, (5, -10)),
        (_slope(116), 4, 4, (-2, 4)),
        (_slope(356), 4, 4, (14, -9)),
        (_slope(356), 4, 4, (0, 0)),
        (_slope(356), 4, 4, (-20, -20)),
        (_slope(356), 4, 4, (20, 25)),
        (_slope(356), 4, 4, (-25, 0)),
        (_slope(356), 4, 4, (0, -30)),
        (_slope(356), 4, 4, (25, 0)),
        (_slope(356), 4, 4, (0, 30)),
        (_slope(273), 2, 7, (15, -11)),
        (_slope(356), 4, 4, (-9, 14)),
    ],
    describe=lambda depth, row, column, offset: f"an offset of {offset} from {_pixel(depth, row, column)}",
    hints=[
        "The probe moves down by `round(down * FOCAL / away)` rows. Add that to `row`.",
        "It is inside the picture if `0 <= new_row < height`, and likewise for the column. Test that before "
        "you read the depth.",
    ],
    mistakes=[
        Mistake(
            "not-scaled",
            "The offset is in centimetres, and you used it as pixels. How many pixels is it at this depth?",
            like=partial(probe, steps=lambda length, away: round(length)),
        ),
        Mistake(
            "upside-down-scale",
            "Your probes reach further as the depth grows. Does a far puppet cover more pixels, or fewer?",
            like=partial(probe, steps=lambda length, away: round(length * away / FOCAL)),
        ),
        Mistake(
            "chopped",
            "`int` and `//` drop the fraction. Go to the nearest pixel.",
            like=[
                partial(probe, steps=lambda length, away: int(length * FOCAL / away)),
                partial(probe, steps=lambda length, away: int(length * FOCAL // away)),
            ],
        ),
        Mistake(
            "swapped",
            "Down changes the row, and right changes the column.",
            like=lambda depth, row, column, offset: probe(depth, row, column, offset[::-1]),
        ),
        Mistake(
            "whole-grid",
            "`depth` is the whole grid. The formula needs just one number, `depth[row, column]`.",
            when=lambda got, *given: isinstance(got, TypeError) and "__round__" in str(got),
        ),
        Mistake(
            "from-the-corner",
            "Your probe sets out from the corner of the picture. Add its steps to `row` and `column`.",
            like=[
                _from_the_corner,
                lambda depth, row, column, offset: depth[
                    tuple(_pixels(n, depth[row, column]) for n in offset)
                ],
            ],
        ),
        Mistake(
            "position",
            "That is where the probe lands. Return the depth that it finds there.",
            when=lambda got, *given: isinstance(got, tuple | list),
        ),
        Mistake(
            "wall-in-quotes",
            "`WALL` is a variable, so it takes no quotes.",
            when=lambda got, *given: isinstance(got, str) and got.upper() == "WALL",
        ),
        Mistake(
            "wraps-round",
            "That probe lands outside the picture. A negative position is no error in Python: it counts "
            "from the far end.",
            when=lambda got, *given: probe(*given) == WALL and got == _wrapping(*given),
        ),
        Mistake(
            "bad-position",
            "A position must be a whole number, so `round` it. It must also be less than the height or "
            "width: 9 rows are numbered 0 to 8.",
            when=lambda got, *given: isinstance(got, IndexError),
        ),
    ],
)


def depth_difference(depth: np.ndarray, row: int, column: int, first: Offset, second: Offset) -> int:
    return probe(depth, row, column, first) - probe(depth, row, column, second)


lesson.function(
    "13-depth-difference",
    "depth_difference",
    retired="def depth_difference(depth, row, column, first, second):\n"
    "    return probe(depth, row, column, first) - probe(depth, row, column, second)",
    reference=depth_difference,
    inputs=[
        (_slope(356), 4, 4, (-10, 5), (5, 0)),
        (_slope(156), 4, 4, (5, -10), (0, 0)),
        (_slope(356), 4, 4, (-40, 0), (0, 10)),
        (_slope(273), 2, 7, (0, 40), (-40, 0)),
    ],
    describe=lambda depth, row, column, a, b: f"offsets of {a} and {b} from {_pixel(depth, row, column)}",
    builds_on=["13-probe"],
    hints=[
        "Call your `probe` twice, from the same pixel.",
        "The first probe sees `probe(depth, row, column, first)`. Take away what the second sees.",
    ],
    mistakes=[
        Mistake(
            "no-sign",
            "Keep the sign. It tells the tree which of the probes saw further.",
            like=lambda *given: abs(depth_difference(*given)),
        ),
        Mistake(
            "backwards",
            "Take the second from the first.",
            like=lambda *given: -depth_difference(*given),
        ),
        Mistake(
            "one-probe",
            "You compared the first probe with the pixel itself. Where does `second` come in?",
            like=lambda depth, row, column, first, _: depth_difference(depth, row, column, first, (0, 0)),
        ),
    ],
)


def pixels() -> list[tuple[np.ndarray, pd.Series, np.ndarray, str]]:
    """Small tables, in which the parts first appear out of alphabetical order."""
    photos = [puppet.photograph(pose) for pose in puppet.random_poses(4, seed=0)]
    probes = puppet.random_probes(12, seed=0)
    X, y = puppet.pixel_table(photos[:3], probes)
    X_new, _ = puppet.pixel_table(photos[3:], probes)
    return [(X, y, X_new, "chest"), (X[:60], y[:60], X_new[:20], "head")]


def forest_of(X: np.ndarray, y: pd.Series) -> Any:
    return RandomForestClassifier(n_estimators=10, random_state=0).fit(X, y)


def part_chances(X: np.ndarray, y: pd.Series, X_new: np.ndarray, part: str) -> Any:
    forest = forest_of(X, y)
    return forest.predict_proba(X_new)[:, list(forest.classes_).index(part)]


def is_another_column(got: Any, X: np.ndarray, y: pd.Series, X_new: np.ndarray, part: str) -> bool:
    return any(np.array_equal(got, column) for column in forest_of(X, y).predict_proba(X_new).T)


lesson.function(
    "13-part-chances",
    "part_chances",
    reference=part_chances,
    inputs=pixels,
    describe=lambda X, y, X_new, part: f"{len(X)} training pixels, {len(X_new)} new ones and `{part!r}`",
    hints=[
        "Make and fit the forest as we did treecore's, but with `RandomForestClassifier`, on `X` and `y`.",
        "`predict_proba(X_new)` has a row for each pixel. You want one of its columns.",
        "`list(model.classes_).index(part)` is the number of that column.",
    ],
    mistakes=[
        Mistake(
            "hard-labels",
            "`predict` gives only the winning part. Which method gives every part's share of the vote?",
            like=[
                lambda X, y, X_new, part: forest_of(X, y).predict(X_new),
                lambda X, y, X_new, part: forest_of(X, y).predict(X_new) == part,
            ],
        ),
        Mistake(
            "every-part",
            "That has a column for every part. Pick out the one for `part`.",
            like=lambda X, y, X_new, part: forest_of(X, y).predict_proba(X_new),
        ),
        Mistake(
            "row-for-column",
            "That is one pixel's row, with a probability for each part. For a column, write `[:, number]`.",
            when=lambda got, X, y, X_new, part: np.shape(got) == (len(set(y)),),
        ),
        Mistake(
            "training-rows",
            "Those are the probabilities for the training pixels. Ask about `X_new`.",
            like=lambda X, y, X_new, part: part_chances(X, y, X, part),
        ),
        Mistake(
            "name-for-number",
            "A column is picked by its number, and `list(model.classes_).index(part)` finds that.",
            when=lambda got, *given: (
                "no attribute 'index'" in str(got) or "only integers, slices" in str(got)
            ),
        ),
        Mistake(
            "wrong-column",
            "That is another part's column. Only the forest's `classes_` gives their order.",
            when=is_another_column,
        ),
        Mistake(
            "other-forest",
            "Those may be another forest's. Is yours scikit-learn's, with `n_estimators=10` and "
            "`random_state=0`, and no other setting?",
            when=lambda got, X, y, X_new, part: np.shape(got) == (len(X_new),) and 0 < np.max(got) <= 1,
        ),
    ],
)


lesson.function(
    "13-to-3d",
    "to_3d",
    optional=True,
    reference=lambda row, column, away: camera.to_3d(row, column, away).tolist(),
    inputs=[(30, 60, 400), (40, 40, 300), (70, 25, 240), (3, 11, 275)],
    describe=lambda row, column, away: f"row {row}, column {column} and a depth of {away} cm",
    hints=[
        "The pixel is `column - MIDDLE` pixels to the right. Multiply by `away`, and divide by `FOCAL`.",
        "Rows count downwards, so a small row is high up: `MIDDLE - row`.",
    ],
    mistakes=[
        Mistake(
            "upside-down",
            "Your puppet is standing on its head. Which way do rows count?",
            like=lambda row, column, away: camera.to_3d(2 * MIDDLE - row, column, away).tolist(),
        ),
        Mistake(
            "swapped",
            "The column says how far right a pixel is, and the row says how far up.",
            when=lambda got, row, column, away: abs(got[0]) == abs(row - MIDDLE) * away / FOCAL != 0,
        ),
        Mistake(
            "still-pixels",
            "Right and up are still in pixels. How many centimetres is a pixel at this depth?",
            like=lambda row, column, away: [column - MIDDLE, MIDDLE - row, away],
        ),
        Mistake(
            "from-the-corner",
            "You measured from the corner of the picture. Count from `MIDDLE`.",
            when=lambda got, row, column, away: got[0] == column * away / FOCAL,
        ),
    ],
)

# A crowd of four, then three strays. The heaviest point is a stray.
POINTS = np.array(
    [[0, 0, 300], [12, 4, 300], [24, 0, 306], [30, 6, 300], [90, 50, 280], [-80, 0, 300], [-84, 3, 300]],
    float,
)
WEIGHTS = np.array([1, 2, 4, 5, 8, 1, 2], float)
BALLS = [(POINTS, WEIGHTS, POINTS[at], radius) for at, radius in [(0, 20), (5, 20), (1, 40), (4, 10)]]


def _ball(points: np.ndarray, weights: np.ndarray, place: np.ndarray, radius: float) -> str:
    return f"{len(points)} points and a ball of radius {radius} at {place.astype(int).tolist()}"


def shift(points: np.ndarray, weights: np.ndarray, place: np.ndarray, radius: float) -> np.ndarray:
    return climb(points, weights, place[None], radius)[1, 0]


def find_mode(points: np.ndarray, weights: np.ndarray, start: np.ndarray, radius: float) -> np.ndarray:
    return climb(points, weights, start[None], radius)[-1, 0]


lesson.function(
    "13-shift",
    "shift",
    reference=shift,
    inputs=BALLS,
    describe=_ball,
    hints=[
        "`distances <= radius` is a mask: True for each point in the ball.",
        "Use the same mask on both: `points[inside]` and `weights[inside]`.",
    ],
    mistakes=[
        Mistake(
            "no-axis",
            "Give `np.average` the points in the ball, with `axis=0`.",
            when=lambda got, *given: "Axis must be specified" in str(got),
        ),
        Mistake(
            "every-point",
            "That is the mean of all the points, strays included. Use only those in the ball.",
            like=lambda points, weights, place, radius: shift(points, weights, place, np.inf),
        ),
        Mistake(
            "unweighted",
            "Every point in your ball counts the same. The heavy ones should pull harder.",
            like=lambda points, weights, place, radius: shift(points, np.ones(len(points)), place, radius),
        ),
        Mistake(
            "all-the-weights",
            "There must be one weight for each point. Use the mask on `weights` too, and give `axis=0`.",
            when=lambda got, *given: isinstance(got, ValueError | TypeError) and "weights" in str(got),
        ),
        Mistake(
            "one-number",
            "A place is three numbers. Average `points[inside]`, with `axis=0`, and not the mask itself.",
            when=lambda got, *given: isinstance(got, float),
        ),
    ],
)

lesson.function(
    "13-find-mode",
    "find_mode",
    reference=find_mode,
    inputs=BALLS,
    describe=_ball,
    builds_on=["13-shift"],
    hints=[
        "Keep the ball's position in a variable, which begins as `start`.",
        "In a loop, replace that position with what `shift` returns for it.",
    ],
    mistakes=[
        Mistake(
            "one-move",
            "The ball moved only once. Does each shift begin where the last one ended, and is `return` "
            "after the loop?",
            like=shift,
        ),
        Mistake(
            "never-moves",
            "The ball is still at the start. `shift` returns the new place, and you have to keep it.",
            like=lambda points, weights, start, radius: start,
        ),
    ],
)


CHANGES = {"distance", "across", "size", "lean"}


@lesson.custom(
    "13-diagnose",
    "to_blame",
    hints=[
        "With four changes at once, you cannot tell which did the harm. Make one at a time.",
        "`score_with()` makes no change. Compare `score_with(distance=400)` with it, and so on.",
    ],
    mistakes=[
        Mistake("not-names", 'Give a list of the settings\' names, each in quotes, such as `["across"]`.'),
        Mistake("harmless", "Try that change by itself, and compare it with `score_with()`."),
        Mistake("too-few", "Try each of the four by itself, with the nursery's value."),
    ],
)
def check_to_blame(names: Any) -> None:
    listed = names if isinstance(names, list | tuple | set) else [names]
    blamed = {str(name).strip().lower() for name in listed}
    if not blamed <= CHANGES:
        raise Wrong(f"You gave `{show(names)}`.", "not-names")
    if harmless := blamed - {"size", "lean"}:
        raise Wrong(f"You blamed `{min(harmless)}`.", "harmless")
    if len(blamed) < 2:
        raise Wrong("A change that you left out does real harm.", "too-few")


def _mode_from(points: np.ndarray, weights: np.ndarray, radius: float, starts: Any) -> tuple[Any, float]:
    modes = climb(points, weights, points[starts], radius)[-1]
    confidence = near(points, modes, radius) @ weights
    return modes[confidence.argmax()], float(confidence.max())


def best_mode(points: np.ndarray, weights: np.ndarray, radius: float) -> tuple[Any, float]:
    return _mode_from(points, weights, radius, slice(None))


lesson.function(
    "13-best-mode",
    "best_mode",
    optional=True,
    reference=best_mode,
    inputs=[
        (POINTS, WEIGHTS, 20),
        (POINTS, WEIGHTS, 6),
        (POINTS, WEIGHTS[::-1] ** 0.5, 6),
        (POINTS, WEIGHTS, 40),
        (POINTS[::-1], WEIGHTS[::-1] / 100, 20),
    ],
    describe=lambda points, weights, radius: f"{len(points)} points and a radius of {radius}",
    builds_on=["13-find-mode"],
    hints=[
        "Loop over the points, and call `find_mode` with each as the start.",
        "For each mode, mask the points within `radius` of it and add up their weights. Remember the best so "
        "far.",
    ],
    mistakes=[
        Mistake(
            "heaviest-start",
            "You climbed only from the heaviest point. A crowd of lighter ones can outweigh it.",
            like=lambda points, weights, radius: _mode_from(points, weights, radius, [weights.argmax()]),
        ),
        Mistake(
            "no-pair",
            "Return two things, as in `return mode, confidence`.",
            when=lambda got, *given: np.shape(got) in ((3,), ()) and not isinstance(got, Exception | None),
        ),
        Mistake(
            "counts-points",
            "Your confidence is the number of points in the ball. Add up their weights.",
            when=lambda got, points, weights, radius: (
                isinstance(got[1], int | np.integer)
                and got[1] == near(points, np.array([got[0]]), radius).sum()
            ),
        ),
    ],
)
