"""Lesson 09: forests, and the closing quiz."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold, train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.tree import DecisionTreeClassifier

from treecore.course.lesson import Lesson, Mistake, Wrong, show
from treecore.course.models import check_model
from treecore.course.untidy import relabelled
from treecore.datasets import load_titanic

lesson = Lesson("09")
Lists = Sequence[Sequence[Any]]

lesson.question(
    "09-one-row",
    "Take away one of the 1,257 training digits, and grow the tree again. Try that for 20 different digits. "
    "At worst, how many of its 540 test answers change?",
    {
        "None": "That is true of most rows, but not of all.",
        "Two or three": "That would be so if a row touched only its own leaf. It also counts in every split "
        "above that leaf.",
        "Dozens": "If one row changes a split near the top, a whole branch grows differently.",
    },
    answer="Dozens",
)

lesson.question(
    "09-voters",
    "101 people answer a yes-or-no question without conferring. Each is right 60% of the time, independently "
    "of the others. How often is the majority right?",
    {
        "About 60%": "That is what you get if they all think alike.",
        "About 75%": "A dozen voters or so would get there. With more it keeps rising.",
        "About 98%": "You expect about 61 right answers, and it takes unusual luck to fall to 50.",
    },
    answer="About 98%",
)

lesson.question(
    "09-too-many",
    "Adding depth to a tree made it overfit. What happens to the test score if you keep adding trees to a "
    "forest?",
    {
        "It rises, and then levels off": "Each new tree is one more voter of the same kind. The vote "
        "settles.",
        "It rises, and then falls": "That is what depth does. More trees do not chase the training rows any "
        "harder, because no tree knows about the others.",
        "It rises until it is perfect": "The trees all come from one training set, so they share some "
        "mistakes.",
    },
    answer="It rises, and then levels off",
)

lesson.question(
    "09-quiz-regions",
    "A tree asks about one measurement at a time. On a scatter plot, what shape are its regions?",
    {
        "Any shape with straight sides": "A sloping side would need two measurements in one question.",
        "Rectangles": "Each question is a level or upright cut, and each leaf is a region. See lesson 01.",
        "Rings round each class": "A tree compares with thresholds, and never measures a distance.",
    },
    answer="Rectangles",
    retired=True,
)

lesson.question(
    "09-quiz-gain",
    "A node holds 8 cats and 8 dogs. Which split has the highest gain?",
    {
        "1 cat, and all the rest": "One child is pure, but children count by their size.",
        "4 cats with 4 dogs, twice": "Both children are as mixed as the parent, so the gain is 0.",
        "7 cats with 1 dog, and 1 cat with 7 dogs": "Every animal is now in a far purer group. See lesson "
        "02.",
    },
    answer="7 cats with 1 dog, and 1 cat with 7 dogs",
)

lesson.question(
    "09-quiz-greedy",
    "Does the algorithm that you coded always find the smallest tree that fits the training set?",
    {
        "No": "It is greedy: it takes the best split now, and never looks ahead. See lessons 02 and 03.",
        "Yes, because it tries every threshold": "It tries every split at one node, but not every tree.",
        "Only with entropy": "Entropy looks no further ahead than Gini does.",
    },
    answer="No",
)

lesson.question(
    "09-quiz-perfect",
    "A fully grown tree gets every training example right. What does that tell you about new examples?",
    {
        "It will do well on them": "A tree can be just as perfect on shuffled labels.",
        "It will do badly on them": "It may, but some patterns really are that clean.",
        "Almost nothing": "Test it on hidden examples, beside a baseline. See lesson 04.",
    },
    answer="Almost nothing",
)

lesson.question(
    "09-quiz-peeking",
    "You try 30 sets of features, and keep the one with the best test score. What is that score likely to "
    "be?",
    {
        "Fair, since no tree was fitted on the test set": "The trees did not learn from it, but you did.",
        "Too high": "The winner was partly lucky. Get the final score from fresh examples. See lesson 05.",
        "Too low": "Taking the best of many tries favours good luck, not bad.",
    },
    answer="Too high",
)

lesson.question(
    "09-quiz-precision",
    "A model calls 42 animals bats, and 41 of them are. What is 41 out of 42?",
    {
        "Its precision for bats": "It is the share of its bat predictions that are right. See lesson 06.",
        "Its recall for bats": "Recall is out of all the real bats, and we were not told how many it missed.",
        "Its accuracy": "Accuracy is out of all the animals, of every class.",
    },
    answer="Its precision for bats",
)

lesson.question(
    "09-quiz-leak",
    "One new column takes your cross-validated score from fair to nearly perfect. What do you do first?",
    {
        "Use more folds, to be sure": "A leak is in every fold, so cross-validation cannot catch it.",
        "Drop the other columns": "If the new one is a leak, you will have nothing left.",
        "Ask when that column was filled in": "If it was after the outcome, like a lifeboat number, you will "
        "not have it when you need to predict. See lesson 07.",
    },
    answer="Ask when that column was filled in",
)

lesson.question(
    "09-quiz-importance",
    "Shuffling a column of the test set leaves a model's score as it was. What have you learned?",
    {
        "The column has nothing to do with the label": "It may have a twin that the model uses instead.",
        "This model's score does not depend on it": "That, and no more. See lesson 08.",
        "The column is not a cause of the label": "No importance can settle what causes what.",
    },
    answer="This model's score does not depend on it",
)

lesson.question(
    "09-census",
    "On the digits, a forest was far ahead of any single tree. How will it do on the census, against a "
    "well-pruned tree?",
    {
        "Ten points better, or more": "That needs a pattern that is too rich for one small tree to hold.",
        "About the same": "Pruning has already removed most of the variance, which is all that a vote cures.",
        "Much worse": "A forest is seldom much worse. Each deep tree overfits, but the vote evens that out.",
    },
    answer="About the same",
)

lesson.question(
    "09-quiz-pruning",
    "A tree scores 99% on its training rows and 78% in cross-validation. What do you try with `ccp_alpha`?",
    {
        "Lower it, to keep more leaves": "It already fits its training rows. More leaves widen the gap.",
        "Raise it until the training score is down to 78%": "Equal scores are not the aim. A single leaf "
        "has them, and is no use.",
        "Raise it while the validation score rises": "The tree overfits, so prune it, and let "
        "cross-validation say how far. See lesson 06b.",
    },
    answer="Raise it while the validation score rises",
)

lesson.question(
    "09-quiz-forest",
    "Hiding most of the features from each split makes every tree worse. Why does a forest do it?",
    {
        "So that the trees make different mistakes": "A vote cancels only the mistakes that voters do not "
        "share. See this lesson's copycats.",
        "So that each tree ends up with less bias": "A tree that is denied its best question gets no closer "
        "to the truth.",
        "So that the useless features are left out": "They are picked blindly, and afresh at every split.",
    },
    answer="So that the trees make different mistakes",
)

lesson.question(
    "09-quiz-copies",
    "A table has 20 rows for each patient, all much alike. How will a forest's out-of-bag score compare with "
    "its score on new patients?",
    {
        "About equal": "No tree votes on a row that it drew, but it has drawn that patient's other rows.",
        "It will be too high": "The trees can recognise the patient. Hold out whole patients, as with "
        "`GroupKFold` in lesson 06.",
        "It will be too low": "Fewer trees vote on each row, but that costs little beside the leak.",
    },
    answer="It will be too high",
)


def majority(ballots: Sequence[Any]) -> Any:
    return Counter(ballots).most_common(1)[0][0]


def by_example(predictions: Lists, choose: Callable[[Sequence[Any]], Any] = majority) -> list[Any]:
    return [choose(ballots) for ballots in zip(*predictions, strict=True)]


lesson.function(
    "09-vote",
    "vote",
    reference=by_example,
    inputs=[
        [[3, 7], [3, 1], [8, 1]],
        [["a", "b", "c", "a"], ["b", "b", "a", "c"], ["b", "a", "a", "c"]],
        [[1], [2], [4], [4], [9]],
        [[5, 0, 5]],
    ],
    also=["arrays"],
    hints=[
        "The ballots for one example are `voter[place]`, for each `voter` in `predictions`.",
        "Gather them in a list, and append its `majority` to `winners`.",
    ],
    mistakes=[
        Mistake(
            "no-count",
            "Those are the ballots for each example. `majority` finds the winner among them.",
            like=lambda predictions: by_example(predictions, list),
        ),
        Mistake(
            "whole-voters",
            "The ballots are whole lists. Take just one prediction from each voter: `voter[place]`.",
            when=lambda got, predictions: isinstance(got, TypeError) and "unhashable" in str(got),
        ),
        Mistake(
            "with-counts",
            "Each answer still has its count attached. Take the winner out of the pair.",
            when=lambda got, predictions: np.shape(got)[1:] in ((2,), (1, 2)) or isinstance(got[0][0], tuple),
        ),
        Mistake(
            "counts-not-winners",
            "Those are the numbers of votes. Which prediction got them?",
            like=lambda p: by_example(p, lambda ballots: max(Counter(ballots).values())),
        ),
        Mistake(
            "by-voter",
            "That finds each voter's favourite answer. Gather one ballot from every voter, for each example.",
            like=[lambda p: list(map(majority, p)), lambda p: [majority(p[i]) for i in range(len(p[0]))]],
        ),
        Mistake(
            "largest",
            "That is the largest label, not the commonest.",
            like=lambda predictions: by_example(predictions, max),
        ),
        Mistake(
            "returns-early",
            "Only the first example was voted on. Is your `return` inside the loop?",
            like=lambda predictions: by_example(predictions)[:1],
        ),
    ],
)


@lesson.custom(
    "09-bootstrap",
    "bootstrap",
    function=True,
    hints=[
        "In `rng.integers(6, size=3)`, the 6 is how many values there are to choose from.",
        "There are `n` rows to choose from, and you want `n` draws.",
    ],
    mistakes=[
        Mistake("wrong-size", "A bootstrap sample has as many draws as the table has rows."),
        Mistake(
            "wrong-range", "Positions run from 0 to `n - 1`. `rng.integers(n)` already stops short of `n`."
        ),
        Mistake("no-repeats", "That only shuffles the rows. Each must go back in the bag after it is drawn."),
        Mistake("own-generator", "Draw from the `rng` that you were given, and do not make another."),
    ],
)
def check_bootstrap(bootstrap: Callable[..., Any]) -> None:
    for n in (5, 8):
        samples = [bootstrap(n, np.random.default_rng(seed)) for seed in range(30)]
        if any(np.shape(sample) != (n,) for sample in samples):
            raise Wrong(f"For {n} rows, your function gave `{show(samples[0])}`.", "wrong-size")
        if len(set(map(tuple, samples))) == 1:
            raise Wrong("Your function gave the same sample with 30 different generators.", "own-generator")
        drawn = np.unique(samples)
        if drawn.dtype.kind not in "iu" or drawn.tolist() != list(range(n)):
            raise Wrong(f"Over many samples of {n} rows, your function drew `{show(drawn)}`.", "wrong-range")
        if all(len(set(sample)) == n for sample in samples):
            raise Wrong("No row was ever drawn twice.", "no-repeats")
    if list(bootstrap(50, np.random.default_rng(0))) != list(bootstrap(50, np.random.default_rng(0))):
        raise Wrong("Two generators with the same seed gave different samples.", "own-generator")


TREES = 8


@lesson.custom(
    "09-grow-forest",
    "grow_forest",
    function=True,
    builds_on=["09-bootstrap"],
    without=["RandomForestClassifier", "BaggingClassifier"],
    hints=[
        "Inside the loop, start with `rows = bootstrap(len(X), rng)`.",
        "Make a new `treecore.DecisionTreeClassifier` each time round, with the two settings.",
        "Fit it on `X.iloc[rows]` and `y.iloc[rows]`, and append it to `trees`.",
    ],
    mistakes=[
        Mistake("wrong-count", "Append one tree each time round the loop, and return the list after it."),
        Mistake(
            "not-fitted", "Each item should be a `DecisionTreeClassifier` on which you have called `fit`."
        ),
        Mistake("one-tree", "Fitting again wipes out the last fit. Make a new tree inside the loop."),
        Mistake("every-feature", 'That is plain bagging. A forest needs `max_features="sqrt"`.'),
        Mistake("same-seed", "They will all be offered the same features. Use `random_state=number`."),
        Mistake("held-back", "Let the trees grow in full. The vote will deal with their variance."),
        Mistake("small-sample", "A bootstrap sample is as big as the table: `bootstrap(len(X), rng)`."),
        Mistake("no-bootstrap", "Fit each tree on its own bootstrap sample, not on the whole table."),
        Mistake("labels-out-of-step", "Pick the same `rows` from `X` and from `y`, with `.iloc`."),
        Mistake("same-sample", "Draw a new sample inside the loop, from the `rng` that you were given."),
        Mistake(
            "labels-not-places",
            "A sample holds positions, and after a split the rows' labels are other numbers. Use `.iloc`.",
        ),
    ],
)
def check_grow_forest(grow_forest: Callable[..., Any]) -> None:
    # With random labels, a tree gets right the rows that it drew and few others, which shows what it drew.
    chance = np.random.default_rng(0)
    X = pd.DataFrame(chance.random((300, 9)), chance.permutation(300), list("abcdefghi"))
    y = pd.Series(chance.integers(10, size=300), X.index)
    trees = grow_forest(X, y, TREES, chance)
    if not isinstance(trees, list | tuple) or len(trees) != TREES:
        raise Wrong(f"Asked for {TREES} trees, your function did not give a list of {TREES}.", "wrong-count")
    if not all(hasattr(tree, "tree_") for tree in trees):
        raise Wrong("Something in your list is not a fitted tree.", "not-fitted")
    if len(set(map(id, trees))) == 1:
        raise Wrong(f"Your list holds the same tree {TREES} times.", "one-tree")
    if any(tree.max_features is None for tree in trees):
        raise Wrong("Your trees may choose from every feature.", "every-feature")
    if isinstance(trees[0].random_state, int) and len({tree.random_state for tree in trees}) == 1:
        raise Wrong("Your trees all have the same seed.", "same-seed")
    if any(tree.max_depth or tree.max_leaf_nodes or tree.min_samples_leaf > 1 for tree in trees):
        raise Wrong("Your trees have a limit on their size.", "held-back")
    if (leaves := max(tree.get_n_leaves() for tree in trees)) <= TREES:
        raise Wrong(f"Your trees have at most {leaves} leaves, so they saw very few rows.", "small-sample")
    right = np.array([tree.predict(X) == y.to_numpy() for tree in trees])
    if right.all():
        raise Wrong("Every tree has seen every row.", "no-bootstrap")
    if right.mean() < 0.25:
        raise Wrong("Your trees have learned the wrong labels for their rows.", "labels-out-of-step")
    if right.all(axis=0).mean() > 0.4:
        raise Wrong("Your trees all learned from the same rows.", "same-sample")
    X, y = relabelled(X[:30], y[:30])
    try:
        few = grow_forest(X, y, 2, chance)
    except Wrong as wrong:
        raise Wrong(f"{wrong.seen}.", "labels-not-places") if "KeyError" in wrong.seen else wrong from None
    if len(few) != 2:
        raise Wrong("Asked for 2 trees, your function did not give a list of 2.", "wrong-count")


def out_of_bag(rows: Sequence[int], n: int) -> list[int]:
    return [row for row in range(n) if row not in rows]


lesson.function(
    "09-out-of-bag",
    "out_of_bag",
    reference=out_of_bag,
    retired="def out_of_bag(rows, n):\n    return [row for row in range(n) if row not in rows]",
    inputs=[([2, 0, 2, 0], 4), ([1, 1, 4, 2, 4], 5), ([2, 0, 1], 3), ([3, 3, 3, 3], 4)],
    also=["arrays"],
    hints=[
        "Go through every position in `range(n)`.",
        "Keep a position if it is `not in` the sample. Making `set(rows)` first is much quicker on a big "
        "table.",
    ],
    mistakes=[
        Mistake(
            "in-the-bag",
            "Those are the rows that were drawn. Which were not?",
            like=[lambda rows, n: sorted(set(rows)), lambda rows, n: rows],
        ),
        Mistake(
            "counts-them",
            "That says how many were left out. Return the positions themselves.",
            like=[lambda rows, n: len(out_of_bag(rows, n)), lambda rows, n: len(out_of_bag(rows, n)) / n],
        ),
        Mistake(
            "off-by-one",
            "The positions run from 0 to `n - 1`, which is `range(n)`.",
            like=[
                lambda rows, n: out_of_bag([0, *rows], n + 1),
                lambda rows, n: out_of_bag([0, *rows], n),
                lambda rows, n: out_of_bag(rows, n - 1),
            ],
        ),
        Mistake(
            "a-set",
            "A set has no order. `sorted` turns it into a list.",
            when=lambda got, rows, n: isinstance(got, set),
        ),
    ],
)


CURES = {"Ada": "deeper trees", "Ben": "more randomness", "Cai": "more trees"}


@lesson.custom(
    "09-diagnose",
    "cures",
    hints=[
        "Compare the first and last columns. If voting adds nothing, what must be true of the voters?",
        "Look at the training scores. Which forest cannot fit even the rows that it has seen?",
    ],
    mistakes=[
        Mistake("not-a-cure", 'Give each `"more trees"`, `"deeper trees"` or `"more randomness"`.'),
        Mistake(
            "missed-bias", "Look at her training score. Is that bias or variance, and can a vote cure it?"
        ),
        Mistake("missed-copies", "How much does his vote add to his average tree? When would that happen?"),
        Mistake(
            "missed-few", "Compare his average tree with yours. What did your forest have that his lacks?"
        ),
    ],
)
def check_cures(cures: Any) -> None:
    if not isinstance(cures, dict) or set(cures) != set(CURES):
        raise Wrong("`cures` should be a dictionary of Ada, Ben and Cai.", "not-a-cure")
    said = {who: str(cure).strip().lower() for who, cure in cures.items()}
    if not set(said.values()) <= set(CURES.values()):
        raise Wrong("One of your cures is not on the list.", "not-a-cure")
    for who, mistake in zip(CURES, ["missed-bias", "missed-copies", "missed-few"], strict=True):
        if said[who] != CURES[who]:
            raise Wrong(f"That is not what {who} needs most.", mistake)


def passengers() -> list[Any]:
    titanic = load_titanic()
    ship = titanic[["pclass", "sex", "age", "sibsp", "parch", "fare", "embarked"]]
    return train_test_split(ship, titanic["survived"], stratify=titanic["survived"], random_state=0)


def ship_forest() -> Pipeline:
    return make_pipeline("passthrough", RandomForestClassifier(50, random_state=0))


def prepared(steps: Any, X: pd.DataFrame) -> pd.DataFrame:
    table = steps.transform(X)
    return pd.DataFrame(table.toarray() if hasattr(table, "toarray") else np.asarray(table))


@lesson.custom(
    "09-pipeline",
    "ship_forest",
    hints=[
        "Follow step 2, with a new `ColumnTransformer`. Which of these seven columns hold words?",
        '`"sex"` and `"embarked"` go to a `OneHotEncoder`, and the other five to a `SimpleImputer`.',
        "`make_pipeline` takes the transformer first, and then the forest.",
    ],
    mistakes=[
        Mistake("wrong-class", "Give `make_pipeline` a `ColumnTransformer`, and then the forest."),
        Mistake("wrong-setting", "Use 50 trees and `random_state=0`, and leave the rest to the search."),
        Mistake(
            "other-columns", "Name this table's columns. `prepare`, `words` and `numbers` were the census's."
        ),
        Mistake(
            "words-left", "The forest takes only numbers. Send both columns of words to a `OneHotEncoder`."
        ),
        Mistake("column-dropped", "A `ColumnTransformer` drops any column that goes to none of its steps."),
        Mistake("numbers-encoded", "One-hot encoding throws away a number's order. Keep it for the words."),
        Mistake("new-category", 'Give the encoder `handle_unknown="ignore"`.'),
    ],
)
def check_pipeline(pipeline: Any) -> None:
    check_model(pipeline, ship_forest(), free=["steps"])
    if len(pipeline) == 1:
        raise Wrong("Your pipeline has no step before the forest.", "words-left")
    X, _, y, _ = passengers()
    steps = clone(pipeline[:-1])
    try:
        table = prepared(steps.fit(X, y), X).astype(float)
    except ValueError as error:
        if "of the dataframe" in str(error):
            raise Wrong(
                "Your steps ask for a column that the passengers do not have.", "other-columns"
            ) from None
        if "convert string" in str(error):
            raise Wrong("Some words are treated as numbers.", "words-left") from None
        raise
    for name in X:
        if prepared(steps, X.assign(**{name: X[name].dropna().iloc[0]})).astype(float).equals(table):
            raise Wrong(f"`{name}` never reaches the forest.", "column-dropped")
    if table.shape[1] > 50:
        raise Wrong(f"Your steps turn 7 columns into {table.shape[1]}.", "numbers-encoded")
    try:
        steps.transform(X[:1].assign(embarked="Belfast"))
    except ValueError:
        raise Wrong("A passenger who embarked at Belfast stops your pipeline.", "new-category") from None


@lesson.custom(
    "09-tune",
    "ship_search",
    builds_on=["09-pipeline"],
    hints=[
        "Follow step 3. The grid is one dictionary with two keys, each with a list of values.",
        'The keys are `"randomforestclassifier__min_samples_leaf"` and the same for `max_features`.',
        "Give `GridSearchCV` your pipeline, the grid and `cv=folds`. Fit it on the training passengers.",
    ],
    mistakes=[
        Mistake("wrong-class", "The answer is the search itself, with `ship_forest` inside it."),
        Mistake("wrong-setting", "Search both hyperparameters, over the values given, with `cv=folds`."),
        Mistake("not-fitted", "It is `fit` that runs the search."),
        Mistake(
            "wrong-rows", "A search is part of training, so it may see only `ship_train` and `fate_train`."
        ),
    ],
)
def check_search(search: Any) -> None:
    grid = {"min_samples_leaf": [1, 5, 25], "max_features": ["sqrt", None]}
    expected = GridSearchCV(ship_forest(), grid, cv=StratifiedKFold(3, shuffle=True, random_state=0))
    by_accuracy = getattr(search, "scoring", None) == "accuracy"
    check_model(search, expected, passengers(), ["steps", "scoring"] if by_accuracy else ["steps"])


def searches() -> list[tuple[Any, ...]]:
    chance = np.random.default_rng(0)
    X = pd.DataFrame(chance.random((200, 2)), columns=["a", "b"])
    y = pd.Series(np.where(X["a"] + chance.normal(0, 0.25, len(X)) > 0.5, "yes", "no"))
    search = GridSearchCV(DecisionTreeClassifier(random_state=0), {"max_depth": [1, 2]}, cv=3)
    search.fit(X[:90], y[:90])
    return [(search, X[90:130], y[90:130]), (search, X[130:], y[130:])]


def with_error(accuracy: float, rows: int) -> tuple[float, float]:
    return accuracy, (accuracy * (1 - accuracy) / rows) ** 0.5


def final_score(search: Any, X: pd.DataFrame, y: pd.Series) -> tuple[float, float]:
    return with_error(search.score(X, y), len(y))


lesson.function(
    "09-final-score",
    "final_score",
    reference=final_score,
    inputs=searches,
    describe=lambda search, X, y: f"a fitted search and {len(y)} test rows",
    hints=[
        "A fitted search has `score`, like any model. It uses the winner of the search.",
        "In the formula, n is `len(y)`. A square root is `** 0.5`.",
    ],
    mistakes=[
        Mistake(
            "best-score",
            "`best_score_` comes from the folds that chose the winner. Score the test rows.",
            like=lambda search, X, y: with_error(search.best_score_, len(y)),
        ),
        Mistake(
            "fits-on-test",
            "That fits the model to the test rows, and then tests it on them. Only call `score`.",
            like=[
                lambda search, X, y: final_score(clone(search).fit(X, y), X, y),
                lambda search, X, y: final_score(clone(search.best_estimator_).fit(X, y), X, y),
            ],
        ),
        Mistake(
            "no-root",
            "The accuracy is right. The standard error needs a square root.",
            like=lambda *given: np.power(final_score(*given), [1, 2]),
        ),
        Mistake(
            "swapped",
            "Return the accuracy first, and then its standard error.",
            like=lambda *given: final_score(*given)[::-1],
        ),
    ],
)


def ballots_by_row(predictions: Lists, samples: Lists) -> list[list[Any]]:
    trees = list(zip(predictions, samples, strict=True))
    return [[said[row] for said, drawn in trees if row not in drawn] for row in range(len(predictions[0]))]


def marks(predictions: Lists, samples: Lists, labels: Sequence[Any]) -> list[bool]:
    rows = zip(ballots_by_row(predictions, samples), labels, strict=True)
    return [majority(ballots) == label for ballots, label in rows if ballots]


lesson.function(
    "09-oob-score",
    "oob_score",
    optional=True,
    reference=lambda *given: np.mean(marks(*given)),
    inputs=[
        (
            [list("abbba"), list("abbba"), list("aaaab")],
            [[0, 1, 1, 3, 3], [0, 0, 1, 3, 3], [0, 2, 2, 2, 0]],
            list("ababa"),
        ),
        ([list("abb"), list("aba"), list("bba")], [[0, 1, 1], [0, 2, 2], [1, 2, 1]], list("aba")),
        ([list("aab"), list("abb")], [[0, 0, 0], [1, 1, 2]], list("abb")),
    ],
    hints=[
        "Loop over the rows. For each, collect `predictions[t][row]` from the trees whose sample lacks it.",
        "If there are no ballots, skip the row. Otherwise compare the commonest with `labels[row]`.",
        "Divide the number right by the number of rows that had a vote.",
    ],
    mistakes=[
        Mistake(
            "every-tree",
            "Trees that drew a row are voting on it. They have seen the answer.",
            like=lambda predictions, samples, labels: np.mean(np.array(by_example(predictions)) == labels),
        ),
        Mistake(
            "in-the-bag",
            "The wrong trees are voting. Ask those that did not draw the row.",
            like=lambda predictions, samples, labels: np.mean(
                marks(predictions, [out_of_bag(rows, len(labels)) for rows in samples], labels)
            ),
        ),
        Mistake(
            "no-voters",
            "Every tree drew row 0, so nobody can vote on it. Skip such a row.",
            when=lambda got, predictions, samples, labels: (
                isinstance(got, IndexError | ValueError)
                and "unpack" not in str(got)
                and not ballots_by_row(predictions, samples)[0]
            ),
        ),
        Mistake(
            "wrong-total",
            "A row with no voters is neither right nor wrong. Leave it out of the total too.",
            like=lambda predictions, samples, labels: sum(marks(predictions, samples, labels)) / len(labels),
        ),
    ],
)
