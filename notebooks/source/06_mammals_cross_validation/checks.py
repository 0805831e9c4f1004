"""Lesson 06: mammals and cross-validation."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import pandas as pd
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score, train_test_split
from sklearn.tree import DecisionTreeClassifier

import treecore
from treecore.course.lesson import Lesson, Mistake, Wrong, show
from treecore.datasets import load_mammals

lesson = Lesson("06")
Labels = Sequence[str]
Folds = Sequence[tuple[Sequence[int], Sequence[int]]]

lesson.question(
    "06-shortest",
    "Which of the four groups do you expect to have the shortest pregnancies?",
    {
        "Bats": "They are the smallest by far, but a typical bat here is pregnant for over three months.",
        "Carnivores": "A typical one takes about two months. One group is much quicker.",
        "Marsupials": "They are born tiny after a few weeks, and finish growing on a teat, often in a pouch.",
        "Primates": "They are the slowest of the four.",
    },
    answer="Marsupials",
)

lesson.question(
    "06-trust",
    "A model calls an animal a marsupial only when it is very sure, and so misses most marsupials. How does "
    "it do on that class?",
    {
        "High precision, low recall": "When it says marsupial it is right, but it finds few of them.",
        "Low precision, high recall": "That is the opposite habit: calling nearly everything a marsupial.",
        "Both are low": "Its false negatives hurt recall. Precision counts only when it says marsupial.",
    },
    answer="High precision, low recall",
)

lesson.question(
    "06-another-seed",
    "Change nothing but the seed of the split, and try 50 seeds. How far apart will the best and worst test "
    "scores be?",
    {
        "Not at all": "The settings are fixed, but each seed gives other species to learn from and to name.",
        "2 or 3 points": "With 89 test species, that is only two or three animals. Luck does more than that.",
        "More than 10 points": "Each test species is worth over a point, and the tree changes as well.",
    },
    answer="More than 10 points",
)

lesson.question(
    "06-why-better",
    "The same species and the same features score much better in the original file. What should you do?",
    {
        "Use it: cross-validation has shown that it is better": "Cross-validation holds out rows of the same "
        "file. A fault that runs through the whole file is in every fold.",
        "Use more folds, to be sure": "More folds would measure the same thing again.",
        "Look at the values, to find out why": "A surprising score is a reason to read the data.",
    },
    answer="Look at the values, to find out why",
)


def table() -> tuple[pd.DataFrame, pd.Series]:
    mammals = load_mammals()
    return mammals.drop(columns=["name", "group"]), mammals["group"]


def split() -> list[Any]:
    """X_train, X_test, y_train and y_test, as in the lesson."""
    return train_test_split(*table(), test_size=0.2, random_state=0)


lesson.value(
    "06-lost",
    "lost",
    expected=lambda: split()[0].isna().any(axis=1).sum(),
    hints=[
        "`X_train.dropna()` is the table without those rows, and `len` counts a table's rows.",
        "Take the number of rows that are left from the number that there were.",
    ],
    mistakes=[
        Mistake("kept", "That many are kept. How many are lost?", like=lambda: len(split()[0].dropna())),
        Mistake(
            "counted-gaps",
            "That counts the missing values. A species with two is still only one row.",
            like=lambda: split()[0].isna().sum().sum(),
        ),
        Mistake(
            "whole-table",
            "That includes the test set. Use `X_train`.",
            like=lambda: load_mammals().isna().any(axis=1).sum(),
        ),
    ],
    praise="That is about a third of the training set.",
    retired="lost = len(X_train) - len(X_train.dropna())",
)

lesson.value(
    "06-baseline",
    "baseline",
    expected=lambda: (split()[3] == split()[2].mode()[0]).mean(),
    tolerance=0.0025,
    retired='baseline = (y_test == "carnivore").mean()',
    hints=[
        "`y_train.value_counts()` shows which group is the commonest in the training set.",
        "Compare `y_test` with that group's name, using `==`. The `.mean()` of the Trues and Falses is the "
        "share of Trues.",
    ],
    mistakes=[
        Mistake(
            "test-majority",
            "That guesses the commonest group of the test set, which no model gets to see. Which is the "
            "commonest in the training set?",
            when=lambda got: abs(got - split()[3].value_counts(normalize=True).max()) < 0.005,
        ),
        Mistake(
            "training-score",
            "That is the right guess, but scored on training rows. Score it on `y_test`.",
            when=lambda got: abs(got - split()[2].value_counts(normalize=True).max()) < 0.0025,
        ),
        Mistake(
            "one-in-four", "That is a random guess. Always guessing the majority does better.", like=0.25
        ),
        Mistake("not-a-share", "Give a share, from 0 to 1.", when=lambda got: got > 1),
    ],
)


def agreed(actual: Labels, predicted: Labels) -> int:
    return sum(truth == guess for truth, guess in zip(actual, predicted, strict=True))


def found(actual: Labels, predicted: Labels, group: str) -> int:
    return sum(truth == guess == group for truth, guess in zip(actual, predicted, strict=True))


def precision(actual: Labels, predicted: Labels, group: str) -> float:
    return found(actual, predicted, group) / predicted.count(group)


def recall(actual: Labels, predicted: Labels, group: str) -> float:
    return found(actual, predicted, group) / actual.count(group)


GUESSES = [
    (["bat", "bat", "bat", "primate", "primate"], ["bat", "primate", "primate", "bat", "primate"], "bat"),
    (["bat", "carnivore", "primate", "bat"], ["bat", "bat", "bat", "bat"], "bat"),
    (["primate", "primate", "bat", "marsupial"], ["primate", "bat", "bat", "marsupial"], "primate"),
    (["bat", "carnivore", "carnivore"], ["carnivore", "bat", "bat"], "carnivore"),
]
SHARE = """def {name}(actual, predicted, group):
    right = 0
    for truth, guess in zip(actual, predicted):
        if truth == group and guess == group:
            right += 1
    return right / list({among}).count(group)"""
WRONG_ROWS = [
    Mistake(
        "accuracy",
        "That is the accuracy over every group. Count only what concerns `group`.",
        like=lambda actual, predicted, group: agreed(actual, predicted) / len(actual),
    ),
    Mistake(
        "lists-as-columns",
        "These are plain lists, so `==` and `&` do not work row by row. Loop over the two lists with `zip`, "
        "and join comparisons with `and`.",
        when=lambda got, *_: isinstance(got, TypeError) and ("'bool' obj" in str(got) or "for &" in str(got)),
    ),
    Mistake(
        "other-groups",
        "The top of your fraction counts right answers in every group. Count only those in `group`.",
        like=[
            lambda actual, predicted, group: agreed(actual, predicted) / predicted.count(group),
            lambda actual, predicted, group: agreed(actual, predicted) / actual.count(group),
        ],
    ),
    Mistake(
        "unpaired",
        "That counts each list on its own. An animal is found only if its truth and its guess are both "
        "`group`.",
        like=[
            lambda actual, predicted, group: predicted.count(group) / actual.count(group),
            lambda actual, predicted, group: actual.count(group) / predicted.count(group),
        ],
    ),
    Mistake(
        "out-of-all",
        "That divides by all the animals. Which animals is this share out of?",
        like=lambda actual, predicted, group: found(actual, predicted, group) / len(actual),
    ),
]

lesson.function(
    "06-precision",
    "precision",
    reference=precision,
    inputs=GUESSES,
    without=["precision_score"],
    retired=SHARE.format(name="precision", among="predicted"),
    hints=[
        "Loop over `zip(actual, predicted)`, and look only at the animals whose guess is `group`.",
        "Keep two counts: how many such guesses there are, and how many of them are right.",
    ],
    mistakes=[
        Mistake("recall", "That is the recall. Precision is out of the animals called `group`.", like=recall),
        *WRONG_ROWS,
    ],
)

lesson.function(
    "06-recall",
    "recall",
    reference=recall,
    inputs=GUESSES,
    without=["recall_score"],
    retired=SHARE.format(name="recall", among="actual"),
    hints=[
        "This time look only at the animals that really are in `group`.",
        "The top of the fraction is the same as for precision. Only the bottom changes.",
    ],
    mistakes=[
        Mistake("precision", "That is the precision. Recall is out of the true members.", like=precision),
        *WRONG_ROWS,
    ],
)


@cache
def shares(group: str) -> dict[str, float]:
    """The precision and recall of the lesson's first tree."""
    X, X_test, y, y_test = split()
    predicted = treecore.DecisionTreeClassifier(max_depth=2).fit(X, y).predict(X_test)
    return {score.__name__: score(list(y_test), list(predicted), group) for score in (precision, recall)}


lesson.value(
    "06-read-matrix",
    "marsupials",
    expected=lambda: shares("marsupial"),
    tolerance=0.005,
    hints=[
        "Both shares have the same top: the square where the marsupial row meets the marsupial column.",
        "Add up the column for the times that the tree said marsupial, and the row for the real marsupials.",
    ],
    mistakes=[
        Mistake(
            "swapped",
            "Those are the wrong way round. Which of the two is out of the animals called marsupials?",
            like=lambda: dict(zip(["recall", "precision"], shares("marsupial").values(), strict=True)),
        ),
        Mistake("not-a-share", "Give shares, from 0 to 1.", when=lambda got: max(got.values()) > 1),
        Mistake(
            "wrong-recall",
            "The precision is right. For recall, divide the marsupials that were found by their whole row.",
            when=lambda got: got["precision"] == shares("marsupial")["precision"] and "recall" in got,
        ),
        Mistake(
            "wrong-precision",
            "For precision, read down the marsupial column. How many of those animals really are marsupials?",
            when=lambda got: got["precision"] != shares("marsupial")["precision"],
        ),
    ],
)

FOLD_MISTAKES = [
    Mistake("not-pairs", "Each round should be a pair of lists: `(training, validation)`."),
    Mistake("not-places", "The lists should hold the places of rows: 0, 1, 2 and so on."),
    Mistake("how-many", "There should be one round for each fold."),
    Mistake("swapped", "The training rows come first in each pair, and the one fold held out comes second."),
    Mistake("overlap", "A model must never be scored on a row that it trained on."),
    Mistake("left-out", "In each round, every row that is not held out is a training row."),
    Mistake(
        "not-once", "Every row should be held out exactly once, even when the rows do not divide evenly."
    ),
]


def held_out(folds: Any, n: int, k: int, case: str) -> list[list[int]]:
    """The validation rows of each round, if `folds` is a k-fold division of n rows."""
    try:
        rounds = [(sorted(training), sorted(validation)) for training, validation in folds]
    except (TypeError, ValueError):
        raise Wrong(f"For {case}, you gave `{show(folds)}`.", "not-pairs") from None
    if any(isinstance(row, str | bool) for pair in rounds for rows in pair for row in rows):
        raise Wrong(f"For {case}, one round holds out `{show(rounds[0][1])}`.", "not-places")
    if len(rounds) != k:
        raise Wrong(f"For {case}, the length of your list is {len(rounds)}.", "how-many")
    firsts, seconds = (sorted(row for pair in rounds for row in pair[side]) for side in (0, 1))
    if seconds != list(range(n)):
        seen = f"For {case}, the rows held out are `{show([pair[1] for pair in rounds])}`."
        raise Wrong(seen, "swapped" if firsts == list(range(n)) else "not-once")
    for training, validation in rounds:
        seen = f"For {case}, one round trains on `{show(training)}` and holds out `{show(validation)}`."
        if set(training) & set(validation):
            raise Wrong(seen, "overlap")
        if sorted(training + validation) != list(range(n)):
            raise Wrong(seen, "left-out")
    return [validation for _, validation in rounds]


@lesson.custom(
    "06-make-folds",
    "make_folds",
    function=True,
    optional=True,
    without=["KFold"],
    hints=[
        "Deal the rows like cards: row 0 to fold 0, row 1 to fold 1, and round again. Row `row` lands in "
        "fold `row % k`.",
        "`[row for row in range(n) if row % k == fold]` is one of the two lists. The other needs `!=`.",
    ],
    mistakes=[*FOLD_MISTAKES, Mistake("uneven", "The folds should differ in size by one row at most.")],
)
def check_make_folds(make_folds: Callable[..., Any]) -> None:
    for n, k in (6, 3), (7, 3), (8, 5), (4, 4), (356, 5):
        case = f"{n} rows and {k} folds"
        sizes = [len(rows) for rows in held_out(make_folds(n, k), n, k, case)]
        if max(sizes) - min(sizes) > 1:
            raise Wrong(f"For {case}, your folds have {show(sizes)} rows.", "uneven")


def k_fold(model: Any, X: pd.DataFrame, y: pd.Series, folds: Folds) -> list[float]:
    return cross_val_score(model, X, y, cv=folds).tolist()


def k_fold_inputs() -> list[tuple[Any, ...]]:
    X, _, y, _ = split()
    return [
        (treecore.DecisionTreeClassifier(max_depth=depth), X, y, [
            (training.tolist(), validation.tolist())
            for training, validation in KFold(k, shuffle=True, random_state=0).split(X)
        ])
        for depth, k in [(3, 3), (2, 4)]
    ]  # fmt: skip


def scored_with(choose: Callable[..., tuple[Any, Any]]) -> Callable[..., list[float]]:
    """A k-fold that fits and scores on the rows that `choose(training, validation)` gives."""
    return lambda model, X, y, folds: k_fold(model, X, y, [choose(*pair) for pair in folds])


lesson.function(
    "06-k-fold",
    "k_fold",
    reference=k_fold,
    inputs=k_fold_inputs,
    describe=lambda model, X, y, folds: f"a tree of depth {model.max_depth} and {len(folds)} folds",
    without=["cross_val_score", "cross_validate"],
    hints=[
        "In each round, fit on `X.iloc[training]` and `y.iloc[training]`. Fitting forgets any earlier fit.",
        "Then call `model.score` on the validation rows, and append the result to `scores`.",
    ],
    mistakes=[
        Mistake(
            "labels-not-places",
            "The folds hold places, and the index holds other numbers. Pick rows of both `X` and `y` with "
            "`.iloc`.",
            when=lambda got, *_: isinstance(got, KeyError),
        ),
        Mistake(
            "extra-brackets",
            "`training` is a list already, so one pair of brackets is enough: `X.iloc[training]`.",
            when=lambda got, *_: isinstance(got, ValueError) and "dimensions" in str(got),
        ),
        Mistake(
            "all-labels",
            "Pick the same rows from `y` as from `X`, so that each row keeps its label.",
            when=lambda got, *_: isinstance(got, ValueError) and "one label" in str(got),
        ),
        Mistake(
            "not-fitted",
            "A model has to learn before it can be scored. Call its `fit` on the training rows first.",
            when=lambda got, *_: isinstance(got, NotFittedError),
        ),
        Mistake(
            "one-number",
            "Return the whole list, with a score for each round.",
            when=lambda got, *_: isinstance(got, float),
        ),
        Mistake(
            "returns-early",
            "That is only one round. Is your `return` inside the loop, or your `append` outside it?",
            when=lambda got, *_: len(got) == 1,
        ),
        Mistake(
            "training-score",
            "Those are scores on the rows that the model trained on.",
            like=scored_with(lambda training, validation: (training, training)),
        ),
        Mistake(
            "fitted-on-all",
            "The model was fitted on every row, so it had already seen the ones held out.",
            like=scored_with(lambda training, validation: (training + validation, validation)),
        ),
        Mistake(
            "swapped",
            "That trains on the one fold, and scores on all the others.",
            like=scored_with(lambda training, validation: (validation, training)),
        ),
    ],
    praise="Those are scikit-learn's scores on the same folds.",
)


@cache
def depth_2_scores(splitter: Any = StratifiedKFold, shuffle: bool = True) -> list[float]:
    folds = splitter(10, shuffle=shuffle, random_state=0 if shuffle else None)
    return cross_val_score(DecisionTreeClassifier(max_depth=2, random_state=0), *table(), cv=folds).tolist()


lesson.value(
    "06-cross-validate",
    "ten_scores",
    expected=depth_2_scores,
    hints=[
        "Make the folds as we made `folds`, with the other class and 10 in place of 5. Then make the model.",
        "`cross_val_score` takes the model, `X`, `y`, and your folds as `cv=`. It calls `fit` for you.",
    ],
    mistakes=[
        Mistake(
            "one-number", "Keep all ten scores, and not their mean.", when=lambda got: isinstance(got, float)
        ),
        Mistake(
            "not-scores",
            "That is a model or a splitter. Hand both to `cross_val_score`, and keep what it returns.",
            when=lambda got: hasattr(got, "fit") or hasattr(got, "get_n_splits"),
        ),
        Mistake(
            "five-folds",
            "That is five scores. Make ten folds, and pass them as `cv=`.",
            when=lambda got: len(got) == 5,
        ),
        Mistake(
            "not-shuffled",
            "Those folds are not shuffled. Neither `cv=10` nor a splitter without `shuffle=True` shuffles.",
            like=lambda: depth_2_scores(shuffle=False),
        ),
        Mistake(
            "not-stratified",
            "Those are the folds of `KFold`. Which class keeps the mix of labels the same?",
            like=lambda: depth_2_scores(KFold),
        ),
        Mistake(
            "other-settings",
            "Ten scores, but not the ones asked for. Does the tree have `max_depth=2`, do the folds have "
            "`random_state=0`, and did you pass the whole of `X` and `y`?",
            when=lambda got: len(got) == 10,
        ),
    ],
    praise="The same call will cross-validate any scikit-learn classifier.",
)


@lesson.custom(
    "06-diagnose",
    "fair_rounds",
    hints=[
        'Try `cards["name"].value_counts()`. Is a held-out card really new to the tree?',
        "Copy the line that made `sams_rounds`, with a splitter that keeps related rows together. Its "
        "`groups=` is the column that says which cards belong together.",
    ],
    mistakes=[
        *FOLD_MISTAKES,
        Mistake("not-a-list", "Call the splitter's `split`, and put `list(...)` round the result."),
        Mistake("twins", "Sam's tree will meet species that it has never seen. Do your rounds test that?"),
        Mistake("whole-class", "`groups=` says which rows belong together. It is not the label."),
    ],
    praise="No species is on both sides of any round.",
)
def check_fair_rounds(rounds: Any) -> None:
    if hasattr(rounds, "get_n_splits") or hasattr(rounds, "__next__"):
        raise Wrong("`fair_rounds` is not a list of rounds yet.", "not-a-list")
    cards = load_mammals().sample(1500, replace=True, random_state=0)
    for rows in held_out(rounds, len(cards), 5, f"the {len(cards):,} cards and 5 folds"):
        held, rest = cards.iloc[rows], cards.reset_index().drop(index=rows)
        if both := set(held["name"]) & set(rest["name"]):
            raise Wrong(f"One round trains on {min(both)}, and is scored on it too.", "twins")
        if not rows:
            raise Wrong("One round holds nothing out.")
        if unseen := set(held["group"]) - set(rest["group"]):
            raise Wrong(f"One round has no {min(unseen)} to learn from.", "whole-class")


@lesson.custom(
    "06-genus-folds",
    "genus_folds",
    function=True,
    optional=True,
    without=["GroupKFold"],
    hints=[
        "Deal out the genera in place of the rows. `sorted(set(genera))` lists each genus once.",
        "A row is held out when its genus's place in that list, `% k`, is the number of the fold.",
    ],
    mistakes=[
        *FOLD_MISTAKES,
        Mistake("genus-divided", "A genus must be held out whole, or trained on whole."),
        Mistake("empty-fold", "Every fold needs at least one genus."),
    ],
)
def check_genus_folds(genus_folds: Callable[..., Any]) -> None:
    few = ["Ursus", "Ursus", "Pan", "Myotis", "Ursus", "Myotis", "Vulpes"]
    for genera, k in (few, 3), ([name.split()[0] for name in load_mammals()["name"]], 5):
        case = f"`{show(genera)}` and {k} folds"
        seen: set[str] = set()
        for rows in held_out(genus_folds(genera, k), len(genera), k, case):
            here = {genera[row] for row in rows}
            if not here:
                raise Wrong(f"For {case}, one round holds nothing out.", "empty-fold")
            if here & seen:
                raise Wrong(f"For {case}, {min(here & seen)} is in more than one fold.", "genus-divided")
            seen |= here
