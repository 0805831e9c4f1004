"""Lesson 06b: pruning and tuning."""

from collections.abc import Mapping, Sequence
from functools import cache
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.tree import DecisionTreeClassifier

from treecore.course.lesson import Lesson, Mistake, Wrong, same, show
from treecore.course.models import check_model
from treecore.datasets import load_census

lesson = Lesson("06b")
Numbers = Sequence[float]

lesson.question(
    "06b-five-leaves",
    "One tree has 3,000 leaves. Another, grown on the same people, has only five. Which is right more often "
    "about people that neither has seen?",
    {
        "The big one, by a long way": "It is far ahead on its own training rows, but these people are new.",
        "The big one, just": "Its extra leaves hold some real patterns, and many more accidents.",
        "The small one": "Most of the big tree's leaves rest on a handful of people, and mislead it.",
    },
    answer="The small one",
)

lesson.question(
    "06b-is-it-free",
    "Deal the mammals into folds in 20 different ways. How often will the fully grown tree have a higher "
    "mean than the pruned one?",
    {
        "Nearly every time": "A gap can be smaller than either score's standard error, and still be steady.",
        "About half the time": "That would be so if they were equally good. The rule does not promise that.",
        "Hardly ever": "That is what happens on the census. This table has far less noise to cut away.",
    },
    answer="Nearly every time",
)


@cache
def split() -> list[Any]:
    """X_train, X_test, y_train and y_test, as in the lesson."""
    census = load_census()
    X = census.select_dtypes("number").assign(married=census["marital status"].str.startswith("Married"))
    return train_test_split(X, census["income"], random_state=0)


lesson.value(
    "06b-break-even",
    "break_even",
    expected=0.006 / 3,
    hints=[
        "If the branch is cut, one leaf is left in its place. How many leaves does that save?",
        "The two cost the same when alpha times the leaves saved equals the impurity that is lost.",
    ],
    mistakes=[
        Mistake("all-leaves", "Cutting the branch does not save all 4 leaves. What is left?", like=0.006 / 4),
        Mistake("one-price", "Alpha is paid for each extra leaf, and not once for the branch.", like=0.006),
        Mistake(
            "multiplied",
            "The extra leaves have to share that fall in impurity between them.",
            when=lambda got: same(got, 0.006 * 3) or same(got, 0.006 * 4),
        ),
    ],
    praise="That is the fall in impurity for each extra leaf.",
)


@cache
def path_alphas() -> np.ndarray:
    X, _, y, _ = split()
    return DecisionTreeClassifier(random_state=0).cost_complexity_pruning_path(X, y).ccp_alphas


@lesson.custom(
    "06b-path",
    "postcard",
    hints=[
        "Call `cost_complexity_pruning_path` as above, on a tree with no `max_depth`.",
        "The last of its `ccp_alphas`, at `[-1]`, leaves the smallest tree. Count back from there, give that "
        "value to a new tree as `ccp_alpha`, and fit it.",
    ],
    mistakes=[
        Mistake("not-pruned", "Give it a `ccp_alpha` from the end of the path. Those at the start are 0."),
        Mistake("too-big", "The smallest trees are at the end of the path, and the root alone is at `[-1]`."),
        Mistake("too-small", "The root alone is the smallest tree, at `[-1]`. Count back to the fifth."),
    ],
)
def check_postcard(postcard: Any) -> str:
    check_model(postcard, DecisionTreeClassifier(), split(), free=["ccp_alpha"])
    if not postcard.ccp_alpha:
        raise Wrong("Your tree is fully grown.", "not-pruned")
    leaves = postcard.get_n_leaves()
    X, _, y, _ = split()
    wanted = DecisionTreeClassifier(ccp_alpha=path_alphas()[-5], random_state=0).fit(X, y).get_n_leaves()
    if leaves != wanted:
        seen = f"With `ccp_alpha={show(postcard.ccp_alpha)}`, the number of leaves is {leaves}."
        raise Wrong(seen, "too-big" if leaves > wanted else "too-small")
    return f"It has {leaves} leaves."


def clearing(alphas: Numbers, means: Numbers, errors: Numbers) -> list[float]:
    bar = max(means) - errors[means.index(max(means))]
    return [alpha for alpha, mean in zip(alphas, means, strict=True) if mean >= bar]


lesson.function(
    "06-one-se",
    "simplest_alpha",
    reference=lambda *curve: max(clearing(*curve)),
    inputs=[
        ([0.001, 0.01, 0.02, 0.1], [0.89, 0.90, 0.88, 0.70], [0.02, 0.03, 0.03, 0.02]),
        ([0.001, 0.01, 0.02, 0.1], [0.85, 0.90, 0.87, 0.80], [0.02, 0.01, 0.05, 0.02]),
        ([0.001, 0.005, 0.01, 0.05, 0.2], [0.90, 0.84, 0.89, 0.88, 0.50], [0.03, 0.03, 0.03, 0.03, 0.1]),
        ([0.01, 0.03, 0.3], [0.75, 0.5, 0.25], [0.25, 0.25, 0.25]),
    ],
    describe=lambda alphas, means, errors: f"alphas {alphas}, means {means} and errors {errors}",
    hints=[
        "`means.index(max(means))` is the place of the best mean. The bar is that mean less its own error.",
        "Collect every alpha whose mean is at least the bar. Which of them gives the smallest tree?",
    ],
    mistakes=[
        Mistake(
            "best",
            "That is the alpha with the best mean. Is there a simpler tree that is nearly as good?",
            like=lambda alphas, means, errors: alphas[means.index(max(means))],
        ),
        Mistake(
            "smallest-alpha",
            "A low alpha keeps many leaves. The simplest tree has the highest alpha.",
            like=lambda *curve: min(clearing(*curve)),
        ),
        Mistake(
            "own-error",
            "There is one bar for all, set by the standard error of the best mean.",
            like=lambda alphas, means, errors: max(
                a for a, mean, error in zip(alphas, means, errors, strict=True) if mean + error >= max(means)
            ),
        ),
        Mistake(
            "on-the-bar",
            "One mean there is exactly on the bar, and that counts as good enough.",
            when=lambda got, alphas, *_: len(alphas) == 3 and got == alphas[0],
        ),
    ],
)


ADVICE = {"Ada": "lower", "Ben": "lower", "Cai": "raise", "Dev": "lower"}


@lesson.custom(
    "06b-diagnose",
    "advice",
    hints=[
        "First compare each person's two scores. Does the tree overfit, or underfit?",
        "Then ask what raising that setting does. A greater depth allows a bigger tree. Do the others?",
    ],
    mistakes=[
        Mistake("not-advice", 'Keep the four names, and give each `"raise"` or `"lower"`, in quotes.'),
        Mistake(
            "wrong-way",
            "For each person, decide whether the tree should be bigger or smaller, and then which way that "
            "setting must move. They do not all work in the same direction.",
        ),
    ],
)
def check_advice(advice: Any) -> None:
    named = isinstance(advice, Mapping) and advice.keys() == ADVICE.keys()
    if not named or not all(same(word, "raise") or same(word, "lower") for word in advice.values()):
        raise Wrong(f"Your `advice` is `{show(advice)}`.", "not-advice")
    if wrong := sum(not same(advice[name], word) for name, word in ADVICE.items()):
        raise Wrong(f"That would make {wrong} of the four trees worse.", "wrong-way")


lesson.model(
    "06b-grid",
    "my_search",
    expected=lambda: GridSearchCV(
        DecisionTreeClassifier(random_state=0),
        {"max_depth": [4, 8, 16], "min_samples_leaf": [1, 50]},
        cv=KFold(5, shuffle=True, random_state=0),
    ),
    data=split,
    free=["random_state", "scoring"],
    hints=[
        "The grid is one dictionary with two keys. Each key is a name in quotes, and each value is a list.",
        "Make the search as `search` was made, with your grid. Then fit it on the training set.",
    ],
    mistakes=[
        Mistake(
            "only-the-winner",
            "That is one tree. Keep the whole search in `my_search`.",
            when=lambda got: isinstance(got, DecisionTreeClassifier),
        ),
        Mistake(
            "own-folds",
            "Pass `cv=folds`, so that both searches are scored on the same folds.",
            when=lambda got: got.cv is None or isinstance(got.cv, int),
        ),
        Mistake(
            "two-grids",
            "A list of dictionaries is searched one dictionary at a time. Put both names in a single one.",
            when=lambda got: isinstance(got.param_grid, list),
        ),
        Mistake(
            "other-score",
            "Leave `scoring` out, so that both searches measure accuracy.",
            when=lambda got: got.scoring not in (None, "accuracy"),
        ),
        Mistake("wrong-rows", "A search makes a choice, so it may see only the training set."),
    ],
    praise="That was six combinations, on five folds each.",
)


def chosen(results: Mapping[str, Any], divisor: float = 2) -> float:
    errors = list(results["std_test_score"] / divisor)
    return max(clearing(list(results["param_ccp_alpha"]), list(results["mean_test_score"]), errors))


def place(results: Mapping[str, Any], divisor: float = 2) -> int:
    return list(results["param_ccp_alpha"]).index(chosen(results, divisor))


def cv_results(alphas: Numbers, means: Numbers, deviations: Numbers) -> dict[str, Any]:
    """The parts of a search's results that an answer might use."""
    spread = np.array([-1, -1, 0, 1, 1]) / np.std([-1, -1, 0, 1, 1])
    return {
        "param_ccp_alpha": np.array(alphas),
        "mean_test_score": np.array(means),
        "std_test_score": np.array(deviations),
        "params": [{"ccp_alpha": alpha} for alpha in alphas],
        "rank_test_score": np.argsort(np.argsort(means)[::-1]) + 1,
        **{f"split{k}_test_score": means + away * np.array(deviations) for k, away in enumerate(spread)},
    }


lesson.function(
    "06b-refit",
    "simplest_place",
    reference=place,
    inputs=[
        cv_results([0.001, 0.01, 0.02, 0.1], [0.89, 0.9, 0.885, 0.87], [0.04, 0.04, 0.04, 0.04]),
        cv_results([0.1, 0.001, 0.02, 0.01], [0.7, 0.9, 0.881, 0.89], [0.02, 0.04, 0.02, 0.02]),
        cv_results([0.05, 0.02, 0.01], [0.8, 0.88, 0.9], [0.1, 0.1, 0.02]),
    ],
    describe=lambda results: ", ".join(f"{key} {results[key].tolist()}" for key in list(results)[:3]),
    same=lambda got, expected: (
        isinstance(got, Integral) == isinstance(expected, Integral) and got == expected
    ),
    optional=True,
    builds_on=["06-one-se"],
    hints=[
        'Make lists of `"param_ccp_alpha"`, `"mean_test_score"` and the standard errors, which we worked out '
        'above from `"std_test_score"`.',
        "Your `simplest_alpha` chooses the value, and a list's `index` finds its place.",
    ],
    mistakes=[
        Mistake("the-value", "That is the chosen alpha. Return its place in the list.", like=chosen),
        Mistake(
            "our-column",
            'We added `"error"` to `results` ourselves. Work it out from `"std_test_score"`, as we did.',
            when=lambda got, results: isinstance(got, KeyError) and got.args == ("error",),
        ),
        Mistake(
            "deviation",
            "That bar is a whole standard deviation below the best. Turn it into a standard error first.",
            like=lambda results: place(results, 1),
        ),
        Mistake(
            "root-of-five",
            "scikit-learn's standard deviation is divided by the square root of one less than the folds.",
            like=lambda results: place(results, 5**0.5),
        ),
    ],
)
