"""Lesson 04: overfitting, on the dinosaurs and the census."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import pandas as pd
import sklearn.tree
from matplotlib.text import Annotation
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import train_test_split

from treecore.course.lesson import Lesson, Mistake, Wrong, show
from treecore.datasets import load_census, load_dinosaurs
from treecore.estimators.trees import DecisionTreeClassifier

lesson = Lesson("04")
MEAT, PLANTS = "eats meat", "eats plants"
FEATURES = ["walks on two legs", "length (m)", "weight (kg)", "period number"]
COLUMNS = ["age", "education level", "hours per week", "capital gain", "married"]
Words = Sequence[str]


def dinosaurs() -> pd.DataFrame:
    """The table as the lesson prepares it, without the final set."""
    table = load_dinosaurs().set_index("name")
    table = table[table["set"] != "final"].copy()
    table["label"] = table["diet"].map({"carnivore": MEAT, "omnivore": MEAT, "herbivore": PLANTS})
    table["walks on two legs"] = table["gait"] == "biped"
    table["period number"] = table["period"].map({"Triassic": 1, "Jurassic": 2, "Cretaceous": 3})
    return table


lesson.question(
    "04-which-card",
    'A tree gets all 22 right. A lazier card, "every biped bites" (run from anything on two legs), gets one '
    "wrong. Which do you take?",
    {
        "The tree: it has never been wrong": "It has never been asked about an animal that it had not "
        "already studied. Below, see how few species its last questions rest on.",
        "The lazy card": "Its one question is backed by nearly every species. The tree's extra questions "
        "are there for the sake of just one.",
        "It cannot matter, as they differ on only one species": "They differ on one famous species, and on "
        "every unknown biped of about its length.",
    },
    answer="The lazy card",
)

lesson.question(
    "04-shuffled",
    "The 22 labels are shuffled, and a fully grown tree is fitted to them. What is its training score?",
    {
        "About 50%": "That is what it can expect on new animals. But it is being marked on the very "
        "examples that it studied.",
        "About 75%": "A shallow tree might stop there. This one goes on while any leaf is mixed.",
        "100%": "It needs no pattern. It only needs to tell the 22 animals apart.",
    },
    answer="100%",
)

lesson.question(
    "04-deeper",
    "As the depth limit rises from 0 to 10, what happens to the average test score?",
    {
        "It rises, then slips back and levels off": "The first question finds something real. Later ones "
        "mostly fit accidents, until the leaves are pure and there is nothing left to ask.",
        "It rises all the way": "That is the training score. New animals do not share the accidents that "
        "the deeper questions fit.",
        "It rises, then falls to no better than guessing": "A deep tree still asks its good question first. "
        "Overfitting spoils some of its answers, not all of them.",
    },
    answer="It rises, then slips back and levels off",
    retired=True,
)

lesson.question(
    "04-census-curve",
    "A tree learns from 2,000 of these people. As its depth limit rises from 0 to 20, what does its test "
    "score do?",
    {
        "It climbs all the way": "That is the training score. New people do not share the accidents that "
        "the deeper questions fit.",
        "It climbs, then stays level": "That would need the later questions to be harmless. But each one "
        "changes the prediction for somebody.",
        "It climbs, then loses much of its gain": "The first few questions rest on hundreds of people, and "
        "the last on two or three.",
        "It climbs, then sinks far below the baseline": "A deep tree still asks its good questions first. "
        "Overfitting spoils some of its answers, not all of them.",
    },
    answer="It climbs, then loses much of its gain",
)


def encode(words: Words, one: str) -> list[int]:
    return [int(word == one) for word in words]


lesson.function(
    "04-encode",
    "encode",
    retired="def encode(words, one):\n    return [int(word == one) for word in words]",
    reference=encode,
    inputs=[
        (["biped", "quadruped", "biped"], "biped"),
        (["biped", "quadruped", "quadruped"], "quadruped"),
        (["Triassic", "Jurassic", "Cretaceous", "Jurassic"], "Jurassic"),
    ],
    hints=[
        "Start with an empty list, and loop over the words.",
        "Append 1 if `word == one`, and 0 if not. Return the list after the loop.",
    ],
    mistakes=[
        Mistake(
            "backwards",
            "The 1s and 0s are the wrong way round.",
            like=lambda words, one: [1 - code for code in encode(words, one)],
        ),
        Mistake(
            "always-biped",
            'The word that becomes 1 is not always "biped". Compare with the argument `one`.',
            like=lambda words, one: encode(words, "biped"),
        ),
        Mistake(
            "still-words",
            "Quotes make those text, and a threshold needs numbers.",
            like=lambda words, one: list(map(str, encode(words, one))),
        ),
        Mistake(
            "returns-early",
            "Only the first word was encoded. Is your `return` inside the loop?",
            like=[lambda words, one: encode(words, one)[:1], lambda words, one: encode(words, one)[0]],
        ),
    ],
)


def baseline(train_labels: Words, test_labels: Words) -> float:
    [(majority, _)] = Counter(train_labels).most_common(1)
    return test_labels.count(majority) / len(test_labels)


lesson.function(
    "04-baseline",
    "baseline",
    retired="def baseline(train_labels, test_labels):\n"
    "    majority = max(train_labels, key=train_labels.count)\n"
    "    return test_labels.count(majority) / len(test_labels)",
    reference=baseline,
    inputs=[
        ([MEAT, PLANTS, PLANTS], [MEAT, MEAT, PLANTS, MEAT]),
        ([MEAT, MEAT, MEAT, PLANTS], [MEAT, PLANTS, MEAT, MEAT, MEAT]),
        ([PLANTS, MEAT, MEAT], [PLANTS, PLANTS]),
    ],
    hints=[
        "First find the majority: the label with the largest `train_labels.count(label)`.",
        "Always predicting it is right once for each time that it is in `test_labels`. Turn that into a "
        "share.",
    ],
    mistakes=[
        Mistake(
            "peeks",
            "That takes the majority from the test labels. A baseline is a model too, and may not see them.",
            like=lambda train, test: baseline(test, test),
        ),
        Mistake(
            "training-score",
            "That is the majority's share of the training list. Mark it on the test list.",
            like=lambda train, test: baseline(train, train),
        ),
        Mistake(
            "count",
            "That is how many it gets right. An accuracy is a share, from 0 to 1.",
            like=lambda train, test: baseline(train, test) * len(test),
        ),
        Mistake(
            "label",
            "That is a label. Now work out how often it is right on the test list, as a share.",
            when=lambda got, *given: got in (MEAT, PLANTS),
        ),
        Mistake(
            "fixed-label",
            "That predicts the same label whatever the training list holds. Which label is commonest there?",
            like=[lambda train, test: baseline([MEAT], test), lambda train, test: baseline([PLANTS], test)],
        ),
    ],
)


def treats_lists_as_columns(got: Any, *given: Any) -> bool:
    """Whether this error comes from `sum(a_list == word)`, or from `&` between words."""
    return isinstance(got, TypeError) and any(sign in str(got) for sign in ("'bool' object", "for &"))


LISTS_AS_COLUMNS = Mistake(
    "lists-as-columns",
    "These are plain lists, so `==` and `&` do not work row by row. Loop over the two lists with `zip`, and "
    "join comparisons with `and`.",
    when=treats_lists_as_columns,
)


def cost(predicted: Words, actual: Words, miss: int = 100, false_alarm: int = 1) -> int:
    pairs = Counter(zip(predicted, actual, strict=True))
    return miss * pairs[PLANTS, MEAT] + false_alarm * pairs[MEAT, PLANTS]


lesson.function(
    "04-cost",
    "cost",
    reference=cost,
    inputs=[
        ([PLANTS, MEAT, MEAT, MEAT, PLANTS], [MEAT, PLANTS, PLANTS, MEAT, PLANTS]),
        ([PLANTS, PLANTS, MEAT], [MEAT, MEAT, MEAT]),
        ([MEAT, PLANTS], [MEAT, PLANTS]),
    ],
    describe=lambda predicted, actual: (
        f"{len(actual)} predictions (false negatives: {cost(predicted, actual, 1, 0)}, "
        f"false positives: {cost(predicted, actual, 0, 1)})"
    ),
    hints=[
        "Step through both lists with `for guess, truth in zip(predicted, actual):`.",
        'A false negative, or miss, is a guess of "eats plants" when the truth is "eats meat". A false '
        "positive is the reverse.",
    ],
    mistakes=[
        Mistake(
            "swapped",
            "The prices are the wrong way round. The dear mistake is to be told that it eats plants, when "
            "it does not.",
            like=partial(cost, miss=1, false_alarm=100),
        ),
        Mistake(
            "same-price",
            "That charges the same for both kinds of mistake.",
            like=[partial(cost, miss=1), partial(cost, false_alarm=100)],
        ),
        LISTS_AS_COLUMNS,
        Mistake(
            "returns-early",
            "That is the cost of the first prediction alone. Is your `return` inside the loop?",
            like=lambda said, actual: cost(said[:1], actual[:1]),
        ),
        Mistake(
            "only-misses", "Running for nothing is cheap, but not free.", like=partial(cost, false_alarm=0)
        ),
        Mistake(
            "charges-when-right",
            "Every one of those predictions that is right should cost nothing.",
            like=[
                lambda said, actual: cost(said, actual, 99, 0) + len(actual),
                lambda said, actual: 100 * said.count(PLANTS) + said.count(MEAT),
                lambda said, actual: 100 * actual.count(MEAT) + actual.count(PLANTS),
            ],
        ),
    ],
)


NOT_FITTED = Mistake(
    "not-fitted",
    "A model has to learn before it can be scored. Call its `fit` on the training rows first.",
    when=lambda got, *given: isinstance(got, NotFittedError),
)


def both_scores(depth: int | None, X: Any, y: Any, X_test: Any, y_test: Any) -> tuple[float, float]:
    model = DecisionTreeClassifier(max_depth=depth).fit(X, y)
    return model.score(X, y), model.score(X_test, y_test)


def famous_trees_scores(depth: int, X: Any, y: Any, X_test: Any, y_test: Any) -> tuple[float, float]:
    famous = dinosaurs().query("set == 'famous'")
    model = DecisionTreeClassifier().fit(famous[FEATURES], famous["label"])
    return model.score(X, y), model.score(X_test, y_test)


def trials() -> list[tuple[Any, ...]]:
    table = dinosaurs()
    cases = []
    for seed, depth in enumerate([3, 1, 6]):
        train = table.sample(40, random_state=seed)
        test = table.drop(train.index)
        cases.append((depth, train[FEATURES], train["label"], test[FEATURES], test["label"]))
    return cases


lesson.function(
    "04-both-scores",
    "both_scores",
    retired="def both_scores(depth, X_train, y_train, X_test, y_test):\n"
    "    model = treecore.DecisionTreeClassifier(max_depth=depth).fit(X_train, y_train)\n"
    "    return model.score(X_train, y_train), model.score(X_test, y_test)",
    reference=both_scores,
    inputs=trials,
    describe=lambda depth, X, *rest: f"depth {depth} and {len(X)} random training species",
    hints=[
        "Make `treecore.DecisionTreeClassifier(max_depth=depth)`, and fit it once, on the training set.",
        "Call that one model's `score` twice: with the training set, and with the test set.",
    ],
    mistakes=[
        Mistake(
            "fits-on-test",
            "The tree that takes the test was fitted on the test set. Fit once, on the training set only.",
            like=[
                lambda d, X, y, Xt, yt: (both_scores(d, X, y, X, y)[0], both_scores(d, Xt, yt, Xt, yt)[0]),
                lambda d, X, y, Xt, yt: both_scores(d, Xt, yt, X, y)[::-1],
            ],
        ),
        Mistake(
            "scores-training-twice",
            "Both of those are training scores. The second needs `X_test` and `y_test`.",
            like=lambda depth, X, y, *test: both_scores(depth, X, y, X, y),
        ),
        Mistake(
            "no-limit",
            "That tree has no depth limit. Pass `depth` on to it.",
            like=lambda depth, *sets: both_scores(None, *sets),
        ),
        Mistake(
            "old-tree",
            "Those are the scores of the old `tree`, which knows only the famous species. Make a new tree "
            "inside your function, and fit it.",
            like=famous_trees_scores,
        ),
        NOT_FITTED,
        Mistake("swapped", "Put the training score first.", like=lambda *given: both_scores(*given)[::-1]),
    ],
)


@cache
def census() -> tuple[pd.DataFrame, pd.Series]:
    table = load_census()
    table["married"] = table["marital status"].str.startswith("Married")
    return table[COLUMNS], table["income"]


def census_split() -> Any:
    return train_test_split(*census(), train_size=2000, random_state=0)


lesson.model(
    "04-census-tree",
    "census_tree",
    expected=lambda: sklearn.tree.DecisionTreeClassifier(max_depth=2),
    data=census_split,
    hints=[
        "Follow the dinosaurs' cell: `train_test_split` takes `X`, `y`, `train_size` and `random_state`.",
        "Name its four results `X_train, X_test, y_train, y_test`. Make a `DecisionTreeClassifier` with a "
        "`max_depth`, and give its `fit` the two that end in `_train`.",
    ],
    mistakes=[
        Mistake("wrong-class", "Use the `DecisionTreeClassifier` that was imported from `sklearn.tree`."),
        Mistake("wrong-setting", "The depth limit is `max_depth`, and the exercise asks for 2."),
        Mistake("wrong-columns", "Until you split the census, `X_train` still holds dinosaurs."),
        Mistake("wrong-rows", "The 2,000 is the `train_size`, and `fit` should get only the training rows."),
        Mistake("wrong-labels", "Split `X` and `y` in one call, with `random_state=0`."),
    ],
)


@lesson.custom(
    "04-plot-tree",
    "boxes",
    builds_on=["04-census-tree"],
    hints=[
        "`plot_tree` takes the fitted tree, then `feature_names=` and `class_names=`.",
        "The features' names are in `columns`. The tree keeps its classes' names, in order, in `classes_`.",
    ],
    mistakes=[
        Mistake("not-boxes", "Keep what the call returns: `boxes = plot_tree(...)`."),
        Mistake("no-feature-names", "Give `plot_tree` the columns' names, as `feature_names`."),
        Mistake(
            "other-questions", "Draw all of `census_tree`, with the names in the order of `X`'s columns."
        ),
        Mistake("no-class-names", "Give `plot_tree` the classes' names, as `class_names`."),
        Mistake("wrong-class-names", "`class_names` must be those of the tree's `classes_`, in that order."),
    ],
)
def check_boxes(boxes: Any) -> None:
    if not isinstance(boxes, list) or not boxes or not all(isinstance(box, Annotation) for box in boxes):
        raise Wrong(f"Your `boxes` is `{show(boxes)}`.", "not-boxes")
    drawn = "\n".join(box.get_text() for box in boxes)
    X, _, y, _ = census_split()
    tree = sklearn.tree.DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)
    asked = re.findall(r"(.+) <= ", drawn)
    if asked and re.fullmatch(r"x\[\d+\]", asked[0]):
        raise Wrong(f"Your root asks about `{asked[0]}`, which tells a reader nothing.", "no-feature-names")
    if asked != [COLUMNS[column] for column in tree.tree_.feature if column >= 0]:
        raise Wrong(f"Your picture asks about `{show(asked)}`.", "other-questions")
    named = re.findall(r"class = (.+)", drawn)
    if not named or named[0].startswith("y["):
        raise Wrong("Your boxes do not name the class that they predict.", "no-class-names")
    majorities = tree.classes_[tree.tree_.value[:, 0].argmax(axis=1)]
    if not all(majority in name.lower() for majority, name in zip(majorities, named, strict=False)):
        seen = f"Most of these people have a low income, but your root says `{named[0]}`."
        raise Wrong(seen, "wrong-class-names")


def one_draw(
    X: Any, y: Any, depth: int | None, seed: int, rows: int | None = 2000, *, fit_on: str = "training"
) -> tuple[float, float]:
    X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=rows, random_state=seed)
    seen = {"training": (X_train, y_train), "test": (X_test, y_test), "all": (X, y)}[fit_on]
    model = sklearn.tree.DecisionTreeClassifier(max_depth=depth, random_state=0).fit(*seen)
    return model.score(X_train, y_train), model.score(X_test, y_test)


def draws() -> list[tuple[Any, ...]]:
    """Shallow trees, so that no score hangs on how the tree's own seed breaks a tie."""
    X, y = census()
    return [(X[:5000], y[:5000], 3, 1), (X[5000:9000], y[5000:9000], 2, 2), (X[:3000], y[:3000], 3, 3)]


lesson.function(
    "04-one-draw",
    "one_draw",
    reference=one_draw,
    inputs=draws,
    describe=lambda X, y, depth, seed: f"{len(X):,} people, depth {depth} and seed {seed}",
    hints=[
        "Start from your answer to exercise 2, with `seed` and `depth` in place of the fixed numbers.",
        "Fit once. Then call that model's `score` twice: on the training set, and on the test set.",
    ],
    mistakes=[
        Mistake("swapped", "Put the training score first.", like=lambda *given: one_draw(*given)[::-1]),
        Mistake(
            "one-set-twice",
            "Both scores come from the same rows. One needs the training set, and one the test set.",
            like=[lambda *given: one_draw(*given)[:1] * 2, lambda *given: one_draw(*given)[1:] * 2],
        ),
        Mistake(
            "sees-test",
            "That tree has seen the test rows. Fit once, on the training set only.",
            like=[
                partial(one_draw, fit_on="all"),
                partial(one_draw, fit_on="test"),
                lambda *given: (one_draw(*given)[0], one_draw(*given, fit_on="test")[1]),
            ],
        ),
        Mistake(
            "no-limit",
            "That tree has no depth limit. Pass `depth` on as `max_depth`.",
            like=lambda X, y, depth, seed: one_draw(X, y, None, seed),
        ),
        Mistake(
            "same-draw",
            "That is the same draw whatever the seed. Give `train_test_split` `random_state=seed`.",
            like=lambda X, y, depth, seed: one_draw(X, y, depth, 0),
        ),
        Mistake(
            "wrong-size",
            "That does not train on 2,000 rows. Set `train_size`.",
            like=[
                partial(one_draw, rows=None),
                lambda X, y, depth, seed: one_draw(X, y, depth, seed, len(X) - 2000),
            ],
        ),
        Mistake(
            "wrong-order",
            "`train_test_split` returns `X_train, X_test, y_train, y_test`, in that order. `fit` and `score` "
            "each take an `X` and its own `y`.",
            when=lambda got, *given: (
                isinstance(got, ValueError)
                and bool(re.search("could not convert string|number of samples|numbers of samples", str(got)))
            ),
        ),
        NOT_FITTED,
    ],
)

DIAGNOSIS = {"Ada": "overfits", "Ben": "neither", "Cy": "underfits", "Dee": "overfits"}


@lesson.custom(
    "04-diagnose",
    "diagnosis",
    hints=[
        "For each person, make two comparisons: training against test, and training against the baseline.",
        "A wide gap between training and test is one fault. Doing no better than the baseline, even on the "
        "training rows, is the other.",
    ],
    mistakes=[
        Mistake("shape", 'Give each of the four names one of `"underfits"`, `"overfits"` and `"neither"`.'),
        Mistake("gap", "For each person, how far does the score fall from the training rows to new ones?"),
        Mistake("baseline", "A score is high or low only beside its baseline. How much has each tree added?"),
    ],
)
def check_diagnosis(diagnosis: Any) -> None:
    given = diagnosis if isinstance(diagnosis, dict) else {}
    said = {name: str(given.get(name)).strip().lower().replace("fitting", "fits") for name in DIAGNOSIS}
    if not set(said.values()) <= set(DIAGNOSIS.values()):
        raise Wrong(f"Your `diagnosis` is `{show(diagnosis)}`.", "shape")
    if wrong := [name for name in DIAGNOSIS if said[name] != DIAGNOSIS[name]]:
        about_gap = any("overfits" in (said[name], DIAGNOSIS[name]) for name in wrong)
        raise Wrong(f"You have {4 - len(wrong)} of the 4 right.", "gap" if about_gap else "baseline")


def nearest(length: float, lengths: Sequence[float], labels: Words) -> str:
    distances = [abs(length - other) for other in lengths]
    return labels[distances.index(min(distances))]


lesson.function(
    "04-nearest",
    "nearest",
    optional=True,
    reference=nearest,
    inputs=[
        (3.5, [2, 3, 12], [MEAT, PLANTS, MEAT]),
        (7, [9, 1, 6, 20], [PLANTS, PLANTS, MEAT, PLANTS]),
        (5, [1, 6, 12], [PLANTS, MEAT, PLANTS]),
        (5, [4, 6], [PLANTS, MEAT]),
        (3, [2, 5, 9], [MEAT, MEAT, PLANTS]),
    ],
    hints=[
        "Make a list of the distances from `length` to each training length. `abs` drops a minus sign.",
        "`distances.index(min(distances))` is the place of the smallest. Which label is at that place?",
    ],
    mistakes=[
        Mistake(
            "furthest",
            "That is the label of the furthest example. Which distance do you want?",
            like=lambda length, known, labels: labels[known.index(max(known, key=lambda k: abs(k - length)))],
        ),
        Mistake(
            "no-abs",
            "A difference can be negative, and then the furthest looks nearest. Use `abs`.",
            like=[
                lambda _, known, labels: nearest(max(known), known, labels),
                lambda _, known, labels: nearest(min(known), known, labels),
            ],
        ),
        Mistake(
            "last-of-a-tie",
            "Those two are equally near. Keep the first.",
            like=lambda length, known, labels: nearest(length, known[::-1], labels[::-1]),
        ),
        Mistake(
            "not-a-label",
            "That is a number. Return the label of the nearest example.",
            when=lambda got, *given: isinstance(got, int | float),
        ),
    ],
)
