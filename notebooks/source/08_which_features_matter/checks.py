"""Lesson 08: which features matter?"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.inspection import permutation_importance
from sklearn.model_selection import PredefinedSplit, StratifiedKFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import treecore
from treecore.course.lesson import Lesson, Mistake, Wrong
from treecore.datasets import load_tumours

lesson = Lesson("08")
Splits = Sequence[tuple[str, int, float]]
FOLDS = StratifiedKFold(3, shuffle=True, random_state=0)

lesson.question(
    "08-asked-once",
    "Fully grown, this tree asks about age 102 times, about fare 66 "
    "times, and about sex just once. Which "
    "will it rank as the most important?",
    {
        "Age": "Most of those questions are deep in the tree, where each reaches only a few passengers.",
        "Fare": "It collects many small credits, but they do not add up to the largest share.",
        "Sex": "Importance is no count of uses. That one question has a large gain, and everyone is asked "
        "it.",
    },
    answer="Sex",
)

lesson.question(
    "08-noise-rank",
    "A fully grown tree predicts who survived the Titanic. Every passenger is also given a raffle number, at "
    "random. How important will the tree "
    "say that it is?",
    {
        "Not at all: the tree will never ask about it": "A tree cannot tell luck from a pattern. It takes "
        "whichever split has the highest gain.",
        "More important than travelling first or third class": "It earns a little credit in each of dozens "
        "of small nodes.",
        "A little, but last of all": "That is what we would hope for. Even real features end up below it.",
    },
    answer="More important than travelling first or third class",
)

lesson.question(
    "08-no-perimeter",
    "This tree has an accuracy of 93%, and shuffling the perimeter costs about 12 points. The laboratory "
    "stops measuring the perimeter, and fits a new tree. What will that score?",
    {
        "About 93%": "Shuffling surprises a finished tree. A new tree can look for the same facts elsewhere.",
        "About 81%": "That is the old tree with false perimeters. The new tree never counts on having them.",
        "No better than guessing": "It still has nine measurements, including the one at the top of the "
        "chart.",
    },
    answer="About 93%",
)

lesson.question(
    "08-select-first",
    "`hasty_score` picks the best five columns, and then cross-validates a tree on them. Half of the "
    "patients are ill, and every column is noise. What will it report?",
    {
        "About 50%": "That is all that any model can get on new patients. Were the folds really held out?",
        "About 70%": "The columns were chosen with the help of the very labels that the folds then test on.",
        "About 100%": "The trees never see the held-out rows, and five lucky columns match only roughly.",
    },
    answer="About 70%",
)


def credits(splits: Splits, worth: Callable[[int, float], float]) -> dict[str, float]:
    return {name: sum(worth(rows, gain) for f, rows, gain in splits if f == name) for name, _, _ in splits}


def shares(credit: dict[str, Any]) -> dict[str, float]:
    return {name: value / sum(credit.values()) for name, value in credit.items()}


def importances(splits: Splits) -> dict[str, float]:
    return shares(credits(splits, lambda rows, gain: rows * gain))


def last_only(splits: Splits, total: float = 0) -> dict[str, float]:
    credit = {name: rows * gain for name, rows, gain in splits}
    return {name: value / (total or sum(credit.values())) for name, value in credit.items()}


def moving_total(splits: Splits) -> dict[str, float]:
    credit = credits(splits, lambda rows, gain: rows * gain)
    for name in credit:
        credit[name] /= sum(credit.values())
    return credit


lesson.function(
    "08-importances",
    "importances",
    optional=True,
    reference=importances,
    inputs=[
        [("sex", 100, 0.3), ("age", 50, 0.2)],
        [("sex", 100, 0.2), ("age", 60, 0.1), ("age", 40, 0.35)],
        [("fare", 80, 0.1), ("age", 30, 0.2), ("fare", 50, 0.05), ("pclass", 10, 0.5)],
        [("sex", 10, 0.5)],
    ],
    hints=[
        "In the loop, add `rows * gain` to that feature's credit. `credit.get(feature, 0)` gives the credit "
        "so far, or 0 if there is none.",
        "After the loop, store `sum(credit.values())` in a variable. Then `for feature in credit:` visits "
        "each key, so that you can divide its value.",
    ],
    mistakes=[
        Mistake(
            "counts-uses",
            "That counts how often each feature is asked about. Use each split's rows and gain.",
            like=[lambda s: Counter(f for f, _, _ in s), lambda s: shares(Counter(f for f, _, _ in s))],
        ),
        Mistake(
            "unweighted",
            "Should a gain that reaches 50 passengers count as much as one that reaches 100?",
            like=[lambda s: shares(credits(s, lambda _, g: g)), lambda s: credits(s, lambda _, g: g)],
        ),
        Mistake(
            "not-shares",
            "Those are the credits. Turn them into shares that add up to 1.",
            like=[lambda s: credits(s, lambda n, g: n * g), lambda s: last_only(s, 1)],
        ),
        Mistake(
            "overwrites",
            "One feature is asked about twice there. Does its second credit add to the first, or replace it?",
            like=[last_only, lambda s: last_only(s, sum(n * g for _, n, g in s))],
        ),
        Mistake(
            "percentages",
            "Give each share from 0 to 1.",
            like=lambda s: {name: 100 * share for name, share in importances(s).items()},
        ),
        Mistake(
            "moving-total",
            "The total changes as you divide the credits. Work it out once, before you divide any.",
            like=moving_total,
        ),
        Mistake(
            "divides-dictionary",
            "Python cannot divide a whole dictionary. Loop over its keys, and divide one value at a time.",
            when=lambda got, splits: isinstance(got, TypeError) and "/: 'dict'" in str(got),
        ),
        Mistake(
            "no-first-credit",
            "A feature is not in `credit` until you put it there. `credit.get(feature, 0)` starts it at 0.",
            when=lambda got, splits: isinstance(got, KeyError),
        ),
    ],
)


def shuffling_cases() -> list[tuple[Any, ...]]:
    """So many rows that any fair shuffle gives nearly the same fall."""
    chance = np.random.default_rng(1)
    X = pd.DataFrame(chance.random((8000, 3)), columns=["strong", "weak", "noise"])
    y = pd.Series(np.where(3 * X["strong"] + 1.7 * X["weak"] + chance.normal(0, 0.4, len(X)) > 2.3, "a", "b"))
    model = treecore.DecisionTreeClassifier(max_depth=4).fit(X[:1000], y[:1000])
    swapped = y.map({"a": "b", "b": "a"})  # The model is now mostly wrong, and shuffling helps it.
    return [*((model, X, y, column) for column in X), (model, X, swapped, "strong")]


def spoilt_score(model: Any, X: pd.DataFrame, y: pd.Series, columns: Sequence[str]) -> float:
    chance = np.random.default_rng(0)
    return model.score(X.assign(**{name: chance.permutation(X[name]) for name in columns}), y)


def fall(model: Any, X: pd.DataFrame, y: pd.Series, column: str) -> float:
    return model.score(X, y) - spoilt_score(model, X, y, [column])


def refitting(model: Any, X: pd.DataFrame, y: pd.Series, column: str) -> float:
    spoilt = X.assign(**{column: np.random.default_rng(0).permutation(X[column])})
    return model.score(X, y) - model.fit(spoilt, y).score(spoilt, y)


lesson.function(
    "08-shuffle",
    "fall_when_shuffled",
    reference=fall,
    inputs=shuffling_cases,
    tolerance=0.03,
    describe=lambda model, X, y, column: f"a made-up table and its `{column}` column",
    without=["permutation_importance"],
    hints=[
        "Put the shuffled values into the copy: `spoilt[column] = mixed_up`.",
        "Call `model.score` twice, once with `X` and once with `spoilt`. The labels stay as they are.",
    ],
    mistakes=[
        Mistake(
            "one-column",
            "`score` takes a whole table, then the labels. `mixed_up` is one column: put it into `spoilt`.",
            when=lambda got, *given: isinstance(got, ValueError) and "must be a table" in str(got),
        ),
        Mistake(
            "nothing-shuffled",
            "The score hardly moved. Put `mixed_up` into `spoilt[column]`, and score both tables with the "
            "model as it is, without fitting it again.",
            like=lambda model, X, y, column: 0,
        ),
        Mistake(
            "backwards",
            "A useful column should have a positive fall. Did `mixed_up` go into `spoilt`, and not into `X`? "
            "If so, which score comes first?",
            like=lambda *given: -fall(*given),
        ),
        Mistake(
            "never-negative",
            "Shuffling can raise a score. Then the fall is below 0, so keep its sign.",
            like=[lambda *given: abs(fall(*given)), lambda *given: max(0, fall(*given))],
        ),
        Mistake(
            "in-points",
            "That is in points. Return the plain difference between the two scores.",
            when=lambda got, *given: got > 1 and abs(got / 100 - fall(*given)) < 0.03,
        ),
        Mistake(
            "score-not-fall",
            "That is the score after shuffling. How far has it fallen?",
            like=lambda model, X, y, column: spoilt_score(model, X, y, [column]),
        ),
        Mistake(
            "from-perfect",
            "The model was not perfect to begin with. Measure the fall from its own score.",
            like=lambda model, X, y, column: 1 - spoilt_score(model, X, y, [column]),
        ),
        Mistake(
            "everything-shuffled",
            "That spoils every column at once. Shuffle only `column`, and leave the labels alone.",
            like=lambda model, X, y, column: model.score(X, y) - spoilt_score(model, X, y, list(X)),
        ),
        Mistake(
            "refits",
            "That fits the model again, so it learns to do without the column. Only call `score`.",
            like=[
                refitting,
                lambda model, X, y, column: refitting(model.fit(X, y), X, y, column),
                lambda model, X, y, column: fall(model.fit(X, y), X, y, column),
            ],
        ),
    ],
)


def graded_cases() -> list[tuple[Any, ...]]:
    """Columns that range from strong to useless, so that some fall on each side of any bar."""
    chance = np.random.default_rng(0)
    X = pd.DataFrame(chance.normal(size=(500, 6)), columns=list("abcdef"))
    y = pd.Series(np.where(X @ [0.3, 2, 0, 0.7, 1, 0.5] > 0, "yes", "no"))
    model = treecore.DecisionTreeClassifier().fit(X[:300], y[:300])
    stump = treecore.DecisionTreeClassifier(max_depth=1).fit(X[:300], y[:300])  # It ignores five columns.
    cases = [(model, X[rows], y[rows]) for rows in (slice(300, 360), slice(360, 400), slice(400, 500))]
    return [*cases, (stump, X[300:], y[300:])]


def mean_and_spread(model: Any, X: pd.DataFrame, y: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    result = permutation_importance(model, X, y, n_repeats=10, random_state=0)
    return result.importances_mean, result.importances_std


def above(model: Any, X: pd.DataFrame, y: pd.Series, *, deviations: float = 2) -> set[str]:
    mean, spread = mean_and_spread(model, X, y)
    return set(X.columns[mean > deviations * spread])


lesson.function(
    "08-clearly-used",
    "clearly_used",
    reference=above,
    inputs=graded_cases,
    describe=lambda model, X, y: f"a fitted tree and {len(X)} held-out rows",
    hints=[
        "Start as `falls` does. You need both `result.importances_mean` and `result.importances_std`.",
        "Loop over `zip(X.columns, result.importances_mean, result.importances_std)`, and keep the names "
        "that pass.",
    ],
    mistakes=[
        Mistake(
            "any-fall",
            "A small fall can be luck. Compare each mean with twice its own standard deviation.",
            like=[lambda *given: above(*given, deviations=0), lambda *given: above(*given, deviations=1)],
        ),
        Mistake(
            "never-used",
            "A column that the model never asks about has a mean fall of 0, and a standard deviation of 0. "
            "Is its mean *more* than twice that?",
            like=lambda model, X, y: above(model, X, y) | set(X.columns[model.feature_importances_ == 0]),
        ),
        Mistake(
            "not-names",
            "Return the columns' names, which are in `X.columns`.",
            when=lambda got, *given: np.ndim(got) == 1 and len(got) and np.asarray(got).dtype.kind in "bif",
        ),
        Mistake(
            "refits",
            "Fitted again on these rows, the model has memorised them. Use it as it is.",
            like=lambda model, X, y: above(clone(model).fit(X, y), X, y),
        ),
    ],
)


def cells_without_perimeter() -> list[Any]:
    tumours = load_tumours()
    cells = tumours.iloc[:, :10].drop(columns="mean perimeter")
    return train_test_split(cells, tumours["diagnosis"], test_size=0.3, random_state=0)


lesson.model(
    "08-retrain",
    "retrained",
    expected=lambda: [treecore.DecisionTreeClassifier(max_depth=3), DecisionTreeClassifier(max_depth=3)],
    data=cells_without_perimeter,
    hints=[
        '`cells_train.drop(columns="mean perimeter")` gives the table without that column.',
        "Copy the line that made `first`, and fit it on that smaller table.",
    ],
    mistakes=[
        Mistake("wrong-columns", 'It should have every column of `cells_train` but `"mean perimeter"`.'),
        Mistake("wrong-rows", "The held-out rows must stay held out."),
        Mistake(
            "wrong-depth",
            "Keep `max_depth=3`, so that only one thing changes.",
            when=lambda tree: tree.max_depth != 3,
        ),
    ],
)


VERDICTS = {"A": "memorised", "B": "replaceable", "C": "needed", "D": "ignored"}


@lesson.custom(
    "08-diagnose",
    "verdicts",
    hints=[
        "Impurity importance says what the tree used on its training rows. Shuffling says what helps it on "
        "new ones.",
        "The last column says whether a new tree can manage without it. A loss below 0 is a gain.",
    ],
    mistakes=[
        Mistake("not-a-verdict", 'Give each `"needed"`, `"memorised"`, `"replaceable"` or `"ignored"`.'),
        Mistake("misread-use", "Did the tree ask about it? And if so, does that help on held-out rows?"),
        Mistake("misread-refit", "Shuffling it hurts this tree. What happens to a tree that never had it?"),
    ],
)
def check_verdicts(verdicts: Any) -> None:
    if not isinstance(verdicts, dict) or set(verdicts) != set(VERDICTS):
        raise Wrong("`verdicts` should be a dictionary of A, B, C and D.", "not-a-verdict")
    said = {name: str(word).strip().lower().replace("ized", "ised") for name, word in verdicts.items()}
    if not set(said.values()) <= set(VERDICTS.values()):
        raise Wrong("One of your verdicts is not on the list.", "not-a-verdict")
    for name, word in VERDICTS.items():
        if said[name] != word:
            raise Wrong(f"Look again at {name}.", "misread-refit" if name in "BC" else "misread-use")


BAD_STEPS = [
    "should be transformers",
    "should implement fit",
    "'score' method",
    "no attribute 'score'",
    "truth value",
]


def noise_cases() -> list[tuple[Any, ...]]:
    tree, labels = treecore.DecisionTreeClassifier(max_depth=2), ["ill", "well"] * 20
    return [(tree, np.random.default_rng(seed).random((40, 200)), labels, FOLDS) for seed in range(3)]


def selecting(model: Any, k: int = 5) -> Any:
    return make_pipeline(SelectKBest(k=k), clone(model))


def mean_score(model: Any, X: Any, y: Any, folds: Any) -> float:
    return cross_val_score(model, X, y, cv=folds).mean()


lesson.function(
    "08-honest",
    "honest_score",
    reference=lambda model, X, y, folds: mean_score(selecting(model), X, y, folds),
    inputs=noise_cases,
    describe=lambda model, X, y, folds: "a table of noise",
    hints=[
        "The pipeline's steps are `SelectKBest(k=5)` and `model`. Do not fit either of them yourself.",
        "Give `cross_val_score` the pipeline and the whole of `X`. It refits both steps in every fold.",
    ],
    mistakes=[
        Mistake(
            "unnamed-k",
            "`SelectKBest` takes a scoring function first, so give the number by name: `k=5`.",
            when=lambda got, *given: "score_func" in str(got) and "must be a callable" in str(got),
        ),
        Mistake(
            "bad-pipeline",
            "Give `make_pipeline` the selector and then the model, and call `fit` or `fit_transform` on "
            "neither.",
            when=lambda got, *given: any(sign in str(got) for sign in BAD_STEPS),
        ),
        Mistake(
            "unnamed-folds",
            "`cross_val_score` needs the folds by name: `cv=folds`.",
            when=lambda got, *given: isinstance(got, TypeError) and "too many positional" in str(got),
        ),
        Mistake(
            "still-leaks",
            "The columns are still chosen from all the rows. Hand `cross_val_score` the whole of `X`.",
            like=lambda model, X, y, folds: mean_score(model, SelectKBest(k=5).fit_transform(X, y), y, folds),
        ),
        Mistake("no-selection", "That scores the model alone. Score the pipeline.", like=mean_score),
        Mistake(
            "training-score",
            "That is the score on the training rows. Use `cross_val_score`.",
            like=lambda model, X, y, folds: selecting(model).fit(X, y).score(X, y),
        ),
        Mistake(
            "every-fold",
            "That is one score for each fold. Return their mean.",
            when=lambda got, *given: np.ndim(got) == 1,
        ),
        Mistake(
            "other-folds",
            "Use the folds that you were given: `cv=folds`.",
            like=lambda model, X, y, folds: mean_score(selecting(model), X, y, 5),
        ),
        Mistake(
            "ten-columns",
            "Left to itself, `SelectKBest` keeps ten columns. Ask for five.",
            like=lambda model, X, y, folds: mean_score(selecting(model, 10), X, y, folds),
        ),
    ],
)


def twin_cases() -> list[tuple[Any, ...]]:
    chance = np.random.default_rng(0)
    X = pd.DataFrame(chance.random((300, 4)), columns=["noise", "size", "texture", "twin"])
    X["twin"] = X["size"] + 0.3 * X["twin"]
    y = pd.Series(np.where((X["size"] > 0.5) & (X["texture"] > 0.25), "ill", "well"))
    tree = treecore.DecisionTreeClassifier(max_depth=2)
    usual = [(tree, X, y, chosen, FOLDS) for chosen in (["size"], [], ["size", "texture", "twin"])]
    # A full tree learns any noise by heart. "patchy" wins only on the rows that these folds hold out.
    ill, early = (y == "ill").to_numpy(), np.arange(len(y)) < 100
    traps = pd.DataFrame({"noise": X["noise"], "steady": ill ^ (chance.random(len(y)) < 0.15)})
    traps["patchy"] = ill ^ (~early & (chance.random(len(y)) < 0.4))
    folds = PredefinedSplit(np.where(early, np.arange(len(y)) % 2, -1))
    return [*usual, (treecore.DecisionTreeClassifier(), traps, y, [], folds)]


def trials(model: Any, X: pd.DataFrame, y: pd.Series, chosen: list[str], folds: Any) -> pd.Series:
    return pd.Series(
        {name: mean_score(model, X[[*chosen, name]], y, folds) for name in X.drop(columns=chosen)}
    )


lesson.function(
    "08-best-to-add",
    "best_to_add",
    optional=True,
    reference=lambda *given: trials(*given).idxmax(),
    inputs=twin_cases,
    describe=lambda model, X, y, chosen, folds: f"the columns {list(X)}, with {chosen} chosen",
    hints=[
        "Loop over `X.columns`, and skip any that is in `chosen`. `X[chosen + [column]]` is the table to "
        "try.",
        "Keep the best mean score so far and its column's name. Return the name after the loop.",
    ],
    mistakes=[
        Mistake(
            "joining-lists",
            "`chosen + [column]` makes a longer list. `append` changes the old one, and gives back `None`.",
            when=lambda got, *given: "concatenate list" in str(got) or repr(got) == "KeyError(None)",
        ),
        Mistake(
            "already-chosen",
            "That column has been chosen already. Skip those.",
            when=lambda got, model, X, y, chosen, folds: got in chosen,
        ),
        Mistake(
            "each-alone",
            "That is the best column by itself. Try each together with `chosen`.",
            like=lambda model, X, y, chosen, folds: trials(
                model, X.drop(columns=chosen), y, [], folds
            ).idxmax(),
        ),
        Mistake(
            "score-not-name",
            "That is a score. Return the name of the column that earned it.",
            when=lambda got, *given: isinstance(got, float),
        ),
        Mistake(
            "training-score",
            "That column does best on the rows that the model trained on. Use `cross_val_score`.",
            like=lambda model, X, y, chosen, folds: trials(
                model, X, y, chosen, [(np.arange(len(X)),) * 2]
            ).idxmax(),
        ),
        Mistake(
            "other-folds",
            "That column wins on other folds. Use the ones that you were given: `cv=folds`.",
            like=lambda model, X, y, chosen, folds: trials(model, X, y, chosen, 5).idxmax(),
        ),
    ],
)
