"""Lesson 03: build a tree."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from traceback import extract_tb
from typing import Any

import pandas as pd

import treecore
from treecore.course.lesson import Lesson, Mistake, Wrong, same, show
from treecore.impurity import gini

lesson = Lesson("03")
Function = Callable[..., Any]

lesson.question(
    "03-order",
    "`countdown(3)` prints its number, calls `countdown(2)`, and then prints “3 is done”. Which call is "
    "done first?",
    {
        "countdown(3)": "It starts first. But it cannot go on to its last line until the call that it made "
        "has finished.",
        "countdown(1)": "Nearly. It has a call of its own to wait for.",
        "countdown(0)": "It starts last, makes no call, and so finishes first. Then the others wake up, in "
        "reverse order.",
    },
    answer="countdown(0)",
)

lesson.question(
    "03-all-pure",
    "We keep splitting on the petals, with no limit on the depth. Will every leaf end up pure?",
    {
        "Yes: at worst, each flower gets a leaf of its own": "That needs a question that can part any two "
        "flowers. What if two have the same petals?",
        "No: some flowers cannot be parted": "Flowers with the same measurements give the same answer to "
        "every question, whatever their species.",
        "No: there are too many thresholds to try": "There are only a few dozen, and fewer at every step "
        "down.",
    },
    answer="No: some flowers cannot be parted",
)

lesson.question(
    "03-same-tree",
    "scikit-learn has been worked on for many years. On the same flowers, how will its splits compare with "
    "yours?",
    {
        "Some will have a higher gain": "Your code tries every split, so at a node there is no higher gain "
        "to find.",
        "They will be exactly the same": "Often, but not always. Remember the two petal questions that tied.",
        "They will be the same, or tie with yours": "It follows the same algorithm. It can differ only where "
        "two splits are equally good.",
    },
    answer="They will be the same, or tie with yours",
)


def ask(feature: str, threshold: float, yes: Any, no: Any) -> dict[str, Any]:
    return {"feature": feature, "threshold": threshold, "yes": yes, "no": no}


STUMP = ask("width", 1, "a", "b")
RIGHT_HEAVY = ask("width", 1, "a", ask("length", 5, "b", "c"))
LEFT_HEAVY = ask("length", 5, ask("width", 2, STUMP, "c"), "d")
BUSHY = ask("length", 5, STUMP, RIGHT_HEAVY)


def measured(leaf: int, combine: Callable[[int, int], int]) -> Callable[[Any], int]:
    def measure(tree: Any) -> int:
        return combine(measure(tree["yes"]), measure(tree["no"])) if isinstance(tree, dict) else leaf

    return measure


depth = measured(0, lambda yes, no: 1 + max(yes, no))
leaves = measured(1, lambda yes, no: yes + no)

lesson.function(
    "03-depth",
    "depth",
    optional=True,
    reference=depth,
    inputs=[STUMP, RIGHT_HEAVY, LEFT_HEAVY, BUSHY, "a"],
    describe=lambda tree: f"the tree `{tree!r}`",
    hints=[
        "A leaf asks no questions, so what is its depth?",
        'Trust `depth(tree["yes"])` and `depth(tree["no"])` to be right. Which of the two matters?',
        "Take the larger with `max`, and add 1 for this node's own question.",
    ],
    mistakes=[
        Mistake("counts-leaf", "Depth counts questions, and a leaf asks none.",
                like=measured(1, lambda yes, no: 1 + max(yes, no))),
        Mistake("no-plus-one", "This node asks a question too. Where is that counted?",
                like=[measured(0, max), measured(1, max)]),
        Mistake("adds-sides", "That adds the two sides, but a flower goes down only one. Which is the "
        "longer way?",
                like=[measured(0, lambda yes, no: 1 + yes + no), leaves]),
        Mistake("one-side", "The deeper side may be yes or no. Measure both, and keep the larger.",
                like=[measured(0, lambda yes, no: 1 + yes), measured(0, lambda yes, no: 1 + no),
                      measured(0, lambda yes, no: 1 + min(yes, no))]),
        Mistake("no-call", '`tree["yes"]` is a tree, not a number. Which function turns a tree into its '
                "depth?",
                when=lambda got, tree: "'str'" in str(got) and "indices" not in str(got)),
        Mistake("no-base-case", "That looks inside a leaf, which is only a label. Deal with a leaf first.",
                when=lambda got, tree: isinstance(got, TypeError) and "string indices" in str(got)),
    ],
)  # fmt: skip


def follower(says_yes: Callable[[float, float], bool]) -> Function:
    def follow(tree: Any, row: Mapping[str, float]) -> Any:
        while isinstance(tree, dict):
            tree = tree["yes" if says_yes(row[tree["feature"]], tree["threshold"]) else "no"]
        return tree

    return follow


def in_an_inner_call(error: Exception) -> bool:
    return [frame.name for frame in extract_tb(error.__traceback__)].count("predict") > 1


lesson.function(
    "03-predict",
    "predict",
    reference=follower(lambda value, threshold: value <= threshold),
    inputs=[
        (STUMP, {"width": 0.5, "length": 3}),
        (RIGHT_HEAVY, {"width": 2, "length": 3}),
        (RIGHT_HEAVY, {"width": 2, "length": 6}),
        (LEFT_HEAVY, {"width": 1.5, "length": 3}),
        (STUMP, {"width": 1, "length": 3}),
        ("a", {"width": 2, "length": 3}),
    ],
    describe=lambda tree, row: f"the row `{row}` and the tree `{tree!r}`",
    hints=[
        'The name of the feature is `tree["feature"]`, so the row\'s measurement is `row[tree["feature"]]`.',
        'If that is at most `tree["threshold"]`, the answer is whatever the tree under `"yes"` predicts.',
        "Call `predict` on that smaller tree with the same row, and `return` what it gives.",
    ],
    mistakes=[
        Mistake("less-than", "That measurement is exactly on the threshold. Which way should it go?",
                like=follower(lambda value, threshold: value < threshold)),
        Mistake("swapped", "Yes means at most the threshold.",
                like=[follower(lambda value, threshold: value > threshold),
                      follower(lambda value, threshold: value >= threshold)]),
        Mistake("one-step", "That is a smaller tree, and not yet a label. Ask it to predict.",
                when=lambda got, tree, row: isinstance(got, dict)),
        Mistake("drops-answer", "The inner call finds the label, but it is lost unless you `return` that "
        "call.",
                when=lambda got, tree, row: got is None),
        Mistake("inputs-swapped", "The inner call needs a subtree first, and then the row.",
                when=lambda got, tree, row: repr(got) == "KeyError('feature')" and in_an_inner_call(got)),
        Mistake("name-not-value", 'It takes two look-ups. `tree["feature"]` gives a name, such as '
                '`"width"`, and `row` holds the measurement under that name.',
                when=lambda got, tree, row: isinstance(got, KeyError) or "not supported between" in str(got)),
    ],
)  # fmt: skip


def midpoints(values: Sequence[float]) -> list[float]:
    return [(low + high) / 2 for low, high in pairwise(values)]


lesson.function(
    "03-thresholds",
    "thresholds",
    reference=lambda values: midpoints(sorted(set(values))),
    inputs=[[1, 2, 4], [4, 1, 2], [1, 2, 2, 4], [40, 8.5, 17, 8.5, 1], [3, 3], [5]],
    without=['split_gains'],
    also=["columns"],
    hints=[
        "`sorted(set(values))` gives each value once, in order. Name that list.",
        "Zip that list with itself from place 1 on, as in the cell above, to get each `low` and `high`.",
        "The number midway between them is `(low + high) / 2`.",
    ],
    mistakes=[
        Mistake("unsorted", "Neighbours are values that are next to each other in size. Sort first.",
                like=[midpoints, lambda values: midpoints(list(set(values))),
                      lambda values: midpoints(list(dict.fromkeys(values)))]),
        Mistake("repeats", "No cut fits between two equal values. Keep each value only once.",
                like=lambda values: midpoints(sorted(values))),
        Mistake("brackets", "Add the two values before you halve. Check your brackets.",
                like=lambda values: [a + b / 2 for a, b in pairwise(sorted(set(values)))]),
        Mistake("gaps", "That measures the gaps. Where is the middle of each?",
                like=[lambda values: [(b - a) / 2 for a, b in pairwise(sorted(set(values)))],
                      lambda values: [b - a for a, b in pairwise(sorted(set(values)))]]),
        Mistake("set-last", "A set has no order, so it has no places. Make the set first, and then sort it.",
                when=lambda got, values: isinstance(got, TypeError) and "'set'" in str(got)),
    ],
)  # fmt: skip


def table(labels: str, **columns: Sequence[float]) -> tuple[pd.DataFrame, pd.Series]:
    """Its index has gaps, as a table's does further down a tree."""
    X = pd.DataFrame(columns, index=range(3, 3 + 2 * len(labels), 2))
    return X, pd.Series(list(labels), X.index)


def written(X: pd.DataFrame, y: pd.Series) -> str:
    if len(X) > 8:
        return f"{len(X)} irises"
    return f"the columns `{X.to_dict('list')}` with the labels `{y.tolist()}`"


def gain_of(yes: pd.Series, y: pd.Series) -> float:
    sides = [y[yes], y[~yes]]
    return gini(y.value_counts()) - sum(len(side) / len(y) * gini(side.value_counts()) for side in sides)


def crossed() -> tuple[pd.DataFrame, pd.Series]:
    """No first split gains anything, and two levels of splits sort it perfectly."""
    return table("abba", length=[1, 1, 2, 2], width=[1, 2, 1, 2])


def stuck() -> tuple[pd.DataFrame, pd.Series]:
    return table("abb", length=[2, 2, 2], width=[1, 1, 1])


def irises() -> tuple[pd.DataFrame, pd.Series]:
    iris = treecore.datasets.load_iris()[::5]
    return iris[["sepal length (cm)", "sepal width (cm)"]], iris["species"]


@contextmanager
def recognising(mistakes: Mapping[str, str]) -> Iterator[None]:
    """Name the mistake behind a crash. `mistakes` maps some words of Python's message to that name."""
    try:
        yield
    except Wrong as wrong:
        for words, mistake in mistakes.items():
            if wrong.mistake == "error" and words in wrong.seen:
                raise Wrong(f"{wrong.seen}.", mistake) from wrong
        raise


NAME_NOT_COLUMN = Mistake(
    "name-not-column",
    "Words got in where numbers should be. `feature` is a column's name, `X` is the whole table, and `y` is "
    "the labels. The numbers are `X[feature]`.",
)


@lesson.custom(
    "03-best-split",
    "best_split",
    function=True,
    builds_on=["03-thresholds"],
    without=['DecisionTreeClassifier'],
    hints=[
        "Inside the loop over features, loop over `thresholds(X[feature])`.",
        "Find each one's gain with `threshold_gain(X[feature], y, threshold)`.",
        "When that beats `best_gain`, update both `best_gain` and `best`, which is `(feature, threshold)`.",
    ],
    mistakes=[
        NAME_NOT_COLUMN,
        Mistake("name-reused", "A variable of yours has the name of a function that you call, and hides it. "
                "Give the variable another name."),
        Mistake("not-a-pair", "Return the feature's name and the threshold, in that order: `(feature, "
        "threshold)`."),
        Mistake("first-feature", "It looked at the first feature only. Is `return` inside the loop?"),
        Mistake("keeps-last", "That is the last split that it tried. Do you update `best_gain` as well as "
        "`best`?"),
        Mistake("needs-gain", "A split that gains 0 may open the way to a good one, so it beats having none. "
                "Start `best_gain` below 0."),
        Mistake("never-kept", "`best` is still `None` at the end. Is your test true when a split gains more "
                "than `best_gain`, and do you then set `best`?"),
        Mistake("not-none", "No threshold fits between equal values, so there is no split. Return `None`."),
    ],
)  # fmt: skip
@recognising(
    {
        "'str' and": "name-not-column",
        "local variable 'thresholds'": "name-reused",
        "local variable 'threshold_gain'": "name-reused",
    }
)
def check_best_split(best_split: Function) -> None:
    easy = table("aabbb", length=[1, 4, 2, 3, 5], width=[1, 2, 3, 4, 5], height=[2, 5, 1, 3, 4])
    first_is_best = table("abbb", length=[1, 2, 3, 4], width=[2, 1, 3, 4])
    for X, y in easy, first_is_best, irises(), crossed():
        got = best_split(X, y)
        seen = f"For {written(X, y)}, your function gave `{show(got)}`."
        gains = {name: treecore.split_gains(X[name], y) for name in X}
        most = max(each.max() for _, each in gains.values())
        if got is None:
            raise Wrong(seen, "needs-gain" if most < 1e-9 else "never-kept")
        if not isinstance(got, tuple | list) or len(got) != 2 or not isinstance(got[0], str):
            raise Wrong(seen, "not-a-pair")
        feature, threshold = got
        if feature not in gains or not any(same(threshold, place) for place in gains[feature][0]):
            raise Wrong(f"{seen} That is not a column with one of its own thresholds.")
        gained = gain_of(X[feature] <= threshold, y)
        if not same(gained, most):
            seen += f" That gains {gained:.3f}, and another split gains {most:.3f}."
            if feature == X.columns[-1] and same(threshold, gains[feature][0][-1]):
                raise Wrong(seen, "keeps-last")
            raise Wrong(seen, "first-feature" if X is easy[0] and feature == "length" else "other")
    if (got := best_split(*stuck())) is not None:
        raise Wrong(f"For {written(*stuck())}, your function gave `{show(got)}`.", "not-none")


def insist_on_tree(tree: Any, seen: str) -> None:
    if isinstance(tree, dict) and tree.keys() == STUMP.keys():
        insist_on_tree(tree["yes"], seen)
        insist_on_tree(tree["no"], seen)
    elif not isinstance(tree, str):
        raise Wrong(f"{seen} `{show(tree)}` is neither a label nor a question.", "not-a-tree")


def labels_in(tree: Any) -> set[str]:
    return labels_in(tree["yes"]) | labels_in(tree["no"]) if isinstance(tree, dict) else {tree}


def mirrored(tree: Any) -> Any:
    return (
        {**tree, "yes": mirrored(tree["no"]), "no": mirrored(tree["yes"])} if isinstance(tree, dict) else tree
    )


def insist_on_agreement(
    tree: Any, X: pd.DataFrame, y: pd.Series, seen: str, max_depth: int | None = None
) -> None:
    ours = treecore.DecisionTreeClassifier(max_depth=max_depth).fit(X, y)
    verdict = treecore.compare(tree, ours, X, y)
    if not verdict.agree:
        raise Wrong(
            f"{seen} {' '.join(repr(verdict).splitlines()[1:2])} Your tree and treecore's differ there."
        )


NOT_A_TREE = Mistake(
    "not-a-tree",
    'A leaf is one label, such as `majority(y)`. A question is a dict with the keys `"feature"`, '
    '`"threshold"`, `"yes"` and `"no"`, and the last two hold trees.',
)


@lesson.custom(
    "03-grow",
    "grow",
    function=True,
    builds_on=["03-best-split"],
    without=['DecisionTreeClassifier'],
    hints=[
        "There are two base cases: `len(set(y)) == 1`, and `split is None`. Both return `majority(y)`.",
        "`yes = X[feature] <= threshold` is the mask. The yes side is `X[yes]` with `y[yes]`; use `~yes` "
        "for the other.",
        'Return a dict whose `"yes"` is `grow(X[yes], y[yes])`. Its `"no"` is much the same.',
    ],
    mistakes=[
        NOT_A_TREE,
        NAME_NOT_COLUMN,
        Mistake("not-a-mask", "`not` and `if` take one True or False, and this has one for every row. `~` "
                "turns a mask over, and `len(set(y))` counts the different labels."),
        Mistake("labels-not-counts", "`gini` takes class counts, and `y` holds labels. To test for a pure "
                "group, count the different labels."),
        Mistake("same-labels", "Every leaf says the same. Each side needs its own rows and its own labels, "
                "so use `yes` on both `X` and `y`, and then `~yes` on both."),
        Mistake("unmatched-rows", "The rows and the labels no longer match. Each call needs the same mask on "
                "both `X` and `y`."),
        Mistake("splits-pure", "That group is pure already, so it should be a leaf."),
        Mistake("swapped", "The two sides are the wrong way round. Yes means at most the threshold."),
        Mistake("no-split-left", "These rows are mixed, but no split is left, so `best_split` gives `None`. "
                "What should `grow` return then?"),
        Mistake("not-majority", "A leaf predicts the commonest label, which need not be the first."),
        Mistake("one-level", "It stopped after one question. Is each side grown by `grow` itself, from its "
                "part of `X` and then its part of `y`?"),
    ],
)  # fmt: skip
@recognising(
    {
        "'str' and": "name-not-column",
        "truth value": "not-a-mask",
        "'int' and 'str'": "labels-not-counts",
        "Unalignable": "unmatched-rows",
    }
)
def check_grow(grow: Function) -> None:
    def grown(X: pd.DataFrame, y: pd.Series) -> tuple[Any, str]:
        tree = grow(X, y)
        seen = f"For {written(X, y)}, your function gave `{show(tree)}`."
        insist_on_tree(tree, seen)
        return tree, seen

    tree, seen = grown(*table("aa", length=[1, 2]))
    if isinstance(tree, dict):
        raise Wrong(seen, "splits-pure")
    tree, seen = grown(*table("aab", length=[1, 2, 3]))
    if mirrored(tree) == ask("length", 2.5, "a", "b"):
        raise Wrong(seen, "swapped")
    if isinstance(tree, dict) and labels_in(tree) == {"a"}:
        raise Wrong(seen, "same-labels")
    for X, y in table("abbc", length=[1, 2, 3, 4]), crossed():
        tree, seen = grown(X, y)
        if depth(tree) == 1:
            raise Wrong(seen, "one-level")
        insist_on_agreement(tree, X, y, seen)
    try:
        tree = grow(*stuck())
    except Wrong as wrong:
        raise Wrong(f"{wrong.seen.removesuffix('.')}.", "no-split-left") from wrong
    if tree == "a":
        raise Wrong(f"For {written(*stuck())}, your function gave `'a'`.", "not-majority")
    if not isinstance(tree, str) or tree != "b":
        raise Wrong(f"For {written(*stuck())}, your function did not give a leaf.", "no-split-left")
    X, y = irises()
    insist_on_agreement(grown(X, y)[0], X, y, f"It was given {written(X, y)}.")


SLIPS = {"A": 2, "B": 5, "C": 1}


@lesson.custom(
    "03-diagnose",
    "slips",
    hints=[
        "Put each tree beside your own. Which is the first node that differs, and what is odd about it?",
        "Two of the slips grew none of these. One would find no split at all, and one would put the wrong "
        "species in the leaves.",
        "Look for a split of a group that needed none, a feature that is never asked about, and thresholds "
        "at the very end of the range.",
    ],
    mistakes=[
        Mistake("not-numbers", 'Give each of `"A"`, `"B"` and `"C"` one number from 1 to 5, with no quotes.'),
        Mistake("tree-a", "Its splits gain very little. Where do they come in the order of trying?"),
        Mistake("tree-b", "It has a question that your own tree lacks. What does that gain?"),
        Mistake("tree-c", "Your own tree's second question gains more. Did this program even try it?"),
    ],
)  # fmt: skip
def check_slips(slips: Any) -> None:
    if not isinstance(slips, dict) or slips.keys() != SLIPS.keys():
        raise Wrong(f"You gave `{show(slips)}`.", "not-numbers")
    if any(slip not in range(1, 6) for slip in slips.values()):
        raise Wrong(f"You gave `{show(slips)}`.", "not-numbers")
    for tree, slip in SLIPS.items():
        if slips[tree] != slip:
            raise Wrong(f"Slip {slips[tree]} would not grow tree {tree}.", f"tree-{tree.lower()}")


@lesson.custom(
    "03-grow-to",
    "grow_to",
    function=True,
    optional=True,
    builds_on=["03-best-split"],
    without=["DecisionTreeClassifier"],
    hints=[
        "Copy `grow`, and add a base case: with a `max_depth` of 0, no question is allowed.",
        "This node uses up one question. How many may each side still ask?",
        "Check that both inner calls are to `grow_to`, and not to `grow`.",
    ],
    mistakes=[
        NOT_A_TREE,
        Mistake("off-by-one", "A `max_depth` of 0 allows no question, and 1 allows exactly one."),
        Mistake(
            "never-counts-down", "Does each side get a call to `grow_to`, with one question fewer to spend?"
        ),
    ],
)
def check_grow_to(grow_to: Function) -> None:
    X, y = irises()
    trees = {limit: grow_to(X, y, limit) for limit in (2, 1, 3, 0)}
    for limit, tree in trees.items():
        seen = f"It was given {written(X, y)} and a `max_depth` of {limit}."
        insist_on_tree(tree, seen)
        if depth(tree) != limit:
            excess = [depth(trees[each]) - each for each in (1, 2, 3)]
            unlimited = depth(trees[1]) == depth(trees[3]) > 3
            mistake = (
                "off-by-one"
                if excess in ([1] * 3, [-1] * 3)
                else "never-counts-down"
                if unlimited
                else "other"
            )
            raise Wrong(f"{seen} Its tree has a depth of {depth(tree)}.", mistake)
        insist_on_agreement(tree, X, y, seen, limit)
    for X, y in stuck(), table("aab", length=[1, 2, 3]):
        seen = f"It was given {written(X, y)}, and a `max_depth` of 5."
        insist_on_tree(tree := grow_to(X, y, 5), seen)
        insist_on_agreement(tree, X, y, seen, 5)
