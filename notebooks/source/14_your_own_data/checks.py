"""Lesson 14: your own data. No check depends on the table that the learner loads."""

from collections.abc import Sequence
from functools import cache
from math import sqrt
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier

from treecore.course.lesson import Lesson, Mistake, Wrong

lesson = Lesson("14")
Numbers = Sequence[float]
FAIR = {"pages", "borrower's age", "earlier late returns", "month borrowed"}
LEAKS = {"reminders sent", "fine paid"}
ID = "loan number"

lesson.question(
    "14-too-good",
    "Your first tree predicts which customers will leave a gym. It scores 100% on the test set. What next?",
    {
        "Hand it over: the test set proves that it works": "A test set has the same columns as the training "
        "set. If one of them holds the answer, it holds it in both.",
        "Prune it, because it must be overfitting": "An overfitted tree does well on its training rows and "
        "worse on the test set. This one did not do worse.",
        "Look at what the root asks about": "People are never that predictable. Expect a column such as "
        "'leaving date', which nobody has until it is too late.",
    },
    answer="Look at what the root asks about",
)

lesson.question(
    "14-coin-toss",
    "Each of 100 patients is weighed three times. A coin toss says who is 'ill'. What accuracy will "
    "cross-validation on shuffled rows give a tree?",
    {
        "About half": "That is all that any model could get on a new patient. But are the held-out rows new?",
        "Far more than half": "Nothing can predict a coin, so this score must be measuring something else.",
        "Far less than half": "To be wrong that often, a tree would need to know something about the coin.",
    },
    answer="Far more than half",
)

lesson.question(
    "14-two-points",
    "On 50 test rows, a tree scores 82% and a forest scores 84%. What have you learned?",
    {
        "The forest is the better model": "It may be, but it got 42 rows right and the tree got 41. Another "
        "50 rows could easily turn that round.",
        "Hardly anything about which is better": "The gap is one row. It would take a far larger test set "
        "to tell a gap of that size from luck.",
        "The two are equally good": "A test this small could miss a real gap of several points. Failing to "
        "find a difference does not show that there is none.",
    },
    answer="Hardly anything about which is better",
)


@lesson.custom(
    "14-leave-out",
    "must_go",
    hints=[
        "Stand at the desk as the book goes out. Which of these could you not fill in yet?",
        "One more is known in time, but is different for every loan.",
    ],
    mistakes=[
        Mistake("not-a-column", "Copy the names from the list, each in its own quotes."),
        Mistake("kept-the-fair-ones", "List the columns to leave out, not the ones to use."),
        Mistake("missed-a-leak", "Which of the others is filled in only after the book has gone out?"),
        Mistake(
            "missed-the-id", "One of the others only tells the rows apart. What could a tree do with it?"
        ),
        Mistake("dropped-a-fair-one", "It is known when the book is borrowed, so it is fair to use."),
    ],
)
def check_must_go(answer: Sequence[str]) -> str:
    names = {name.strip().lower() for name in ([answer] if isinstance(answer, str) else answer)}
    if unknown := names - FAIR - LEAKS - {ID}:
        raise Wrong(f"The library has no column called `{min(unknown)}`.", "not-a-column")
    if names == FAIR:
        raise Wrong("Those are the four fair features.", "kept-the-fair-ones")
    if LEAKS - names:
        raise Wrong("Your model would still have a leak.", "missed-a-leak")
    if ID not in names:
        raise Wrong("You found both leaks.", "missed-the-id")
    if names & FAIR:
        raise Wrong(f"You left out `{min(names & FAIR)}`.", "dropped-a-fair-one")
    return "Earlier late returns may be a strong feature, but it is no leak: it is known in time."


def visits(people: int, seed: int) -> tuple[Any, pd.DataFrame, pd.Series, pd.Series]:
    """A model, and some rows for each person, in no order and with a gappy index."""
    rng = np.random.default_rng(seed)
    who = pd.Series(rng.integers(0, people, 4 * people), rng.permutation(4 * people) * 3)
    X = pd.DataFrame({"height": rng.normal(170, 9, people)[who]}, who.index)
    y = pd.Series(rng.choice(["ill", "well"], people)[who], who.index)
    return DecisionTreeClassifier(max_depth=seed + 4, random_state=0), X, y, who


def by_subject(model: Any, X: Any, y: Any, groups: Any, folds: int = 5) -> np.ndarray:
    return cross_val_score(model, X, y, groups=groups, cv=GroupKFold(folds))


def raised(words: str) -> Any:
    return lambda got, *_: isinstance(got, Exception) and words in str(got)


lesson.function(
    "14-grouped",
    "grouped_score",
    reference=lambda *arguments: by_subject(*arguments).mean(),
    inputs=lambda: [visits(41, 5), visits(23, 0)],
    describe=lambda model, X, y, groups: f"{len(y)} visits by {groups.nunique()} other patients",
    hints=[
        "Start from the `cross_val_score` line above. Which argument chooses the folds?",
        "`cv=GroupKFold(5)` says how to make the folds, and `groups=groups` says whose each row is.",
    ],
    mistakes=[
        Mistake(
            "no-groups",
            "`GroupKFold` has to be told whose each row is. `cross_val_score` has an argument for that.",
            when=raised("'groups' parameter should not be None"),
        ),
        Mistake(
            "groups-by-place",
            "`cross_val_score` takes only the model, `X` and `y` by their places. Name the rest: `groups=`.",
            when=raised("too many positional arguments"),
        ),
        Mistake(
            "ordinary-folds",
            "Those folds put one patient on both sides. `groups=` works only with `cv=GroupKFold(5)`.",
            like=[
                lambda model, X, y, _, cv=cv: cross_val_score(model, X, y, cv=cv).mean()
                for cv in (5, KFold(5), KFold(5, shuffle=True, random_state=0))
            ],
        ),
        Mistake("five-scores", "That is a score for each fold. Return their mean.", like=by_subject),
        Mistake(
            "training-rows",
            "That is the score on the rows that the model was fitted on.",
            like=lambda model, X, y, _: model.fit(X, y).score(X, y),
        ),
    ],
    praise="Every score now comes from patients whom the model has never met.",
)

SPLITS = {"mushrooms": "random", "coughs": "grouped", "sandwiches": "time"}


@lesson.custom(
    "14-which-split",
    "splits",
    hints=[
        "For each study, picture the first row that the model will meet in real use. What is new about it?",
        "Is it a new person, a later day, or just one more separate case?",
    ],
    mistakes=[
        Mistake("not-a-split", 'Give each of the three studies "random", "grouped" or "time".'),
        Mistake("coughs", "Whose coughs will the app hear? Has it heard them before?"),
        Mistake("sandwiches", "When the canteen orders for tomorrow, which days can it have learned from?"),
        Mistake("mushrooms", "Does any mushroom have two rows, or depend on the one before?"),
    ],
)
def check_splits(answer: dict[str, str]) -> str:
    given = {study: str(answer.get(study)).strip().lower() for study in SPLITS}
    if set(given.values()) - set(SPLITS.values()):
        raise Wrong("At least one study has no split.", "not-a-split")
    for study in "coughs", "sandwiches", "mushrooms":
        if given[study] != SPLITS[study]:
            raise Wrong(f"Look again at the {study}.", study)
    return "Only the mushrooms' score can be believed as it stands. The other two are likely to fall."


def gaps(actual: Numbers, predicted: Numbers) -> list[float]:
    return [truth - guess for truth, guess in zip(actual, predicted, strict=True)]


def average_error(actual: Numbers, predicted: Numbers) -> float:
    return sum(map(abs, gaps(actual, predicted))) / len(actual)


lesson.function(
    "14-average-error",
    "average_error",
    reference=average_error,
    without=["mean_absolute_error"],
    retired="def average_error(actual, predicted):\n"
    "    return sum(abs(truth - guess) for truth, guess in zip(actual, predicted)) / len(actual)",
    inputs=[
        ([100, 150, 200], [110, 120, 220]),
        ([1, 2], [4, 3]),
        ([5, -5, 2.5, 0], [1, 1, 1, 1]),
        ([7], [7]),
    ],
    describe=lambda actual, predicted: f"true values {actual} and predictions {predicted}",
    hints=[
        "`zip(actual, predicted)` pairs each true value with its prediction.",
        "Add up `abs` of each difference, and then divide by how many there are.",
    ],
    mistakes=[
        Mistake(
            "cancelled",
            "Too high and too low have cancelled out. Take `abs` of each difference before you add.",
            like=[
                lambda a, p: sum(gaps(a, p)) / len(a),
                lambda a, p: -sum(gaps(a, p)) / len(a),
                lambda a, p: abs(sum(gaps(a, p))) / len(a),
            ],
        ),
        Mistake(
            "whole-lists",
            "Python cannot take one list from another. Go through them a pair at a time, with `zip`.",
            when=lambda got, *_: isinstance(got, TypeError) and "'list' and 'list'" in str(got),
        ),
        Mistake(
            "total",
            "That is the total error, which grows with every row. What makes it an average?",
            like=lambda a, p: average_error(a, p) * len(a),
        ),
        Mistake(
            "squared",
            "You squared the differences. That is another measure, and it is not in the target's own units.",
            like=lambda a, p: sum(gap**2 for gap in gaps(a, p)) / len(a),
        ),
    ],
)


lesson.function(
    "14-report",
    "score_to_report",
    reference=lambda validation, test: test[validation.index(max(validation))],
    inputs=[
        ([0.78, 0.84, 0.81], [0.77, 0.8, 0.83]),
        ([0.9, 0.6], [0.7, 0.75]),
        ([0.5, 0.6, 0.55, 0.7], [0.52, 0.58, 0.5, 0.72]),
    ],
    describe=lambda validation, test: f"validation scores {validation} and test scores {test}",
    hints=[
        "One list is for choosing, and the other is for reporting. Which is which?",
        "`scores.index(max(scores))` is the position of the highest score in a list.",
    ],
    mistakes=[
        Mistake(
            "best-test",
            "That chooses by the test set. The highest of several test scores is partly the luckiest.",
            like=lambda validation, test: max(test),
        ),
        Mistake(
            "best-validation",
            "That is the right model, but it won on that score, so that score flatters it.",
            like=lambda validation, test: max(validation),
        ),
        Mistake(
            "position",
            "That is the right model's position. Now look up its score.",
            like=lambda validation, test: validation.index(max(validation)),
        ),
    ],
)


def margin(accuracy: float, rows: int) -> float:
    return 2 * sqrt(accuracy * (1 - accuracy) / rows)


lesson.function(
    "14-margin",
    "margin",
    reference=margin,
    optional=True,
    inputs=[(0.8, 100), (0.5, 25), (0.9, 400), (0.3, 7)],
    describe=lambda accuracy, rows: f"an accuracy of {accuracy} on {rows} rows",
    hints=["Find the standard error first, with `sqrt`.", "The margin is two standard errors."],
    mistakes=[
        Mistake(
            "one-standard-error",
            "That is one standard error. How many make the margin?",
            like=lambda a, n: margin(a, n) / 2,
        ),
        Mistake(
            "no-times",
            "Maths can leave out a times sign before a bracket, but Python needs the `*`.",
            when=lambda got, *_: isinstance(got, TypeError) and "not callable" in str(got),
        ),
        Mistake("no-root", "The square root is missing.", like=lambda a, n: 2 * a * (1 - a) / n),
        Mistake(
            "rows-outside-root",
            "Divide by the rows inside the square root, not after it.",
            like=lambda a, n: 2 * sqrt(a * (1 - a)) / n,
        ),
    ],
)


@cache
def bicycles() -> tuple[pd.DataFrame, pd.Series]:
    """A bicycle sells if it is red or cheap, so a model needs the text and the number."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"price": rng.choice([40, 60, 200, 300], 80), "colour": rng.choice(["red", "grey"], 80)})
    X.index = pd.Index(rng.permutation(80) * 2)
    return X, ((X["colour"] == "red") | (X["price"] < 100)).map({True: "sold", False: "unsold"})


@lesson.custom(
    "14-pipeline",
    "fit_forest",
    function=True,
    seconds=20,
    hints=[
        "`prepare` needs a `OneHotEncoder(...)` for the columns in `categories`. "
        "`make_pipeline(prepare, forest)` joins that to a model.",
        'The encoder needs `handle_unknown="ignore"`, and the transformer `remainder="passthrough"`. '
        "Then call `.fit(X, y)` on the pipeline, and return it.",
    ],
    mistakes=[
        Mistake("no-pipeline", "Return the whole pipeline, so that new rows are encoded as these were."),
        Mistake("not-a-forest", "Its last step should be scikit-learn's `RandomForestClassifier`."),
        Mistake("not-fitted", "Call `.fit(X, y)` on the pipeline before you return it."),
        Mistake("new-category", "New files bring new categories. See the encoder's `handle_unknown`."),
        Mistake("numbers-dropped", "Columns that a transformer does not list are dropped. See `remainder`."),
        Mistake("numbers-encoded", "Encode only `categories`. An encoded number has lost its order."),
        Mistake("no-seed", "Give the forest a `random_state`, so that each run makes the same model."),
    ],
)
def check_pipeline(fit_forest: Any) -> str:
    X, y = bicycles()
    model = fit_forest(X, y, ["colour"])
    if not isinstance(model, Pipeline):
        raise Wrong(f"You returned a `{type(model).__name__}`.", "no-pipeline")
    if not isinstance(model[-1], RandomForestClassifier):
        raise Wrong(f"Your pipeline ends in a `{type(model[-1]).__name__}`.", "not-a-forest")
    if not hasattr(model[-1], "classes_"):
        raise Wrong("Your pipeline has learned nothing yet.", "not-fitted")
    prices = pd.DataFrame({"price": [40, 300, 45, 290], "colour": "grey"})
    if len(set(model.predict(prices[:2]))) == 1:
        raise Wrong("On a table of bicycles, your model takes no notice of the price.", "numbers-dropped")
    if any("price_" in name for name in model[:-1].get_feature_names_out()):
        raise Wrong("On a table of bicycles, each price became a category.", "numbers-encoded")
    if model.score(X, y) < 1:
        raise Wrong("On a table of bicycles, your model misses a simple rule about colour and price.")
    try:
        model.predict(prices.assign(colour="green"))
    except ValueError:
        raise Wrong("Fitted on red and grey bicycles, it stops at a green one.", "new-category") from None
    if model[-1].random_state is None:
        raise Wrong("Your forest has no seed.", "no-seed")
    return "It takes rows as they come, even with a category that it has never seen."


lesson.value(
    "14-rows-needed",
    "rows_needed",
    expected=1280,
    retired="test_rows = 0.8 * 0.2 * (2 / 0.05) ** 2\nrows_needed = round(5 * test_rows)",
    tolerance=5,
    hints=[
        "Try some numbers in `margin(0.8, rows)`, until it gives 0.05.",
        "Those are the test rows. They are a fifth of the table.",
    ],
    mistakes=[
        Mistake("test-rows-only", "That is the test set alone. The model needs training rows too.", like=256),
        Mistake("one-standard-error", "That makes one standard error 0.05. The margin is two.", like=320),
        Mistake("both", "The margin is two standard errors, and the model needs training rows too.", like=64),
        Mistake(
            "near",
            "That is close. Find the number of test rows for which the margin is exactly 0.05.",
            when=lambda got: 1000 <= got <= 1600,
        ),
    ],
    praise="That is a lot of collecting. With fewer rows, report a wider margin.",
)
