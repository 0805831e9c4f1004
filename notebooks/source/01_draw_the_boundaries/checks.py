"""Lesson 01: draw the boundaries."""

from collections.abc import Callable, Sequence
from operator import le, lt
from typing import Any

import pandas as pd

from treecore import nodes
from treecore.course.lesson import Lesson, Mistake, Wrong, same
from treecore.datasets import load_iris
from treecore.estimators.trees import DecisionTreeClassifier
from treecore.widgets.boundaries import Boundaries, DrawnTree
from treecore.written import WrittenTree

lesson = Lesson("01")
S, C, V = "setosa", "versicolor", "virginica"
WIDTH = "petal width (cm)"
SEPALS = ["sepal length (cm)", "sepal width (cm)"]


def train() -> pd.DataFrame:
    iris = load_iris()
    return iris.drop(iris.sample(20, random_state=0).index)


lesson.question(
    "01-which-pair",
    "A picker has time for two measurements. Which pair will tell the species apart best?",
    {
        "Sepal length and sepal width": "Sepals are the largest part, but their sizes overlap a good "
        "deal. What helps is a part that differs between the species, however small it is.",
        "Petal length and petal width": "From one species to the next, the petals change far more than the "
        "sepals do. The plots below show it.",
        "It makes no difference": "Compare the three rows of averages. One part changes much more than the "
        "other.",
    },
    answer="Petal length and petal width",
    retired=True,
)

lesson.question(
    "01-strange-flower",
    "A picker finds a flower with a very long, very thin petal, unlike any in the table. What does a tree "
    "do with it?",
    {
        "It names a species, as firmly as ever": "Every flower can answer the questions, so every flower "
        "reaches a leaf. The leaf does not know how far it is from the flowers that made it.",
        "It says that it does not know": "That would be useful, but no leaf says so. The regions cover the "
        "whole plot, empty corners included.",
        "It names the species of the nearest flower": "Some models work like that. A tree keeps no flowers, "
        "only its questions.",
    },
    answer="It names a species, as firmly as ever",
)

lesson.question(
    "01-fences",
    "One tree makes three cuts on the sepal plot. Another fences off every stray. Which does better on new "
    "flowers?",
    {
        "The one with the fences": "It does better on the training flowers. But each fence is built for one "
        "odd flower, and new flowers are odd in other places.",
        "They do equally well": "That would be so if the fences were harmless. But each takes a little "
        "of the plot from the species that is usual there.",
        "The one with three cuts": "It catches the broad pattern, which new flowers share, and ignores the "
        "accidents, which they do not.",
    },
    answer="The one with three cuts",
)

DRAWING_MISTAKES = [
    Mistake(
        "not-pasted",
        "Write `.keep()` after the board's name, or paste the plot's grey line if it has one.",
    ),
    Mistake(
        "too-many-cuts", "The sheet has to be short. Delete the cut that helps least, and keep the new tree."
    ),
    Mistake(
        "too-few-right", "Look for a cluster of rings, and move or add a cut there. Then keep the new tree."
    ),
]


def features_of(tree: Any) -> set[Any]:
    """The features that a drawn tree asks about."""
    if not isinstance(tree, WrittenTree | dict):
        return set()
    return {node.feature for node in nodes.root(tree).walk() if not node.is_leaf}


def judge_drawing(tree: Any, most_cuts: int, least_right: int) -> str:
    if isinstance(tree, Boundaries | DrawnTree):
        raise Wrong(
            "That comes straight from the widget, so your notebook would not hold it.",
            "not-pasted",
        )
    if not isinstance(tree, WrittenTree | dict):
        raise Wrong("That is not a tree from the plot.", "not-pasted")
    tree, flowers = WrittenTree(tree), train()
    right = int((tree.predict(flowers.drop(columns="species")) == flowers["species"]).sum())
    cuts = tree.get_n_leaves() - 1
    seen = f"Your tree gets {right} of {len(flowers)} right with {cuts} cut{'s' * (cuts != 1)}."
    if cuts > most_cuts:
        raise Wrong(f"{seen} The limit is {most_cuts}.", "too-many-cuts")
    if right < least_right:
        raise Wrong(f"{seen} The aim is {least_right}.", "too-few-right")
    return seen


@lesson.custom(
    "01-my-tree",
    "my_tree",
    hints=[
        "Make one cut that leaves all the orange circles on their own.",
        "Choose a horizontal cut, and click where the blue squares meet the pink triangles. Drag it to the "
        "best score.",
        "When the score is high enough, run `my_tree = board.keep()`.",
    ],
    mistakes=[
        *DRAWING_MISTAKES,
        Mistake(
            "sepals-only",
            "This exercise needs petals. Choose them in the Across and Up menus, and start again.",
        ),
    ],
)
def check_my_tree(tree: Any) -> str:
    if features_of(tree) and features_of(tree) <= set(SEPALS):
        raise Wrong("`my_tree` asks only about sepals.", "sepals-only")
    return judge_drawing(tree, most_cuts=4, least_right=125)


lesson.value(
    "01-widest",
    "widest",
    expected=lambda: train().groupby("species")[WIDTH].max(),
    same=lambda got, expected: same(got.squeeze() if isinstance(got, pd.DataFrame) else got, expected),
    hints=[
        '`train.groupby("species").max()` gives a table of the largest values. Try it in a new cell.',
        'Square brackets after a table pick out one column, as in `iris["species"]`.',
    ],
    mistakes=[
        Mistake(
            "mean",
            "Those are the averages. Which method gives the largest?",
            like=lambda: train().groupby("species")[WIDTH].mean(),
        ),
        Mistake(
            "no-groups",
            "That is the widest petal of all. Make a pile for each species first.",
            like=lambda: train()[WIDTH].max(),
        ),
        Mistake("not-called", "Put `()` after `max`, to call it.", when=callable),
        Mistake(
            "wrong-groups",
            'There should be three piles. Group by `"species"`.',
            when=lambda got: isinstance(got, pd.DataFrame | pd.Series) and len(got) != 3,
        ),
        Mistake(
            "whole-table",
            "That is a whole table. Now pick out the one column.",
            when=lambda got: isinstance(got, pd.DataFrame) and got.shape[1] > 1,
        ),
        Mistake("other-column", "That is another column.", when=lambda got: got.name != WIDTH),
    ],
)


def sort_flower(
    length: float, width: float, below: Callable[[float, float], bool] = le, long: float = 4.9
) -> str:
    if below(width, 0.8):
        return "setosa"
    return "versicolor" if below(width, 1.65) and below(length, long) else "virginica"


lesson.function(
    "01-sort-flower",
    "sort_flower",
    reference=sort_flower,
    inputs=[
        (1.4, 0.2),
        (4.2, 1.3),
        (5.8, 2.2),
        (5.6, 1.4),
        (4.5, 1.7),
        (6.0, 0.5),
        (2.0, 1.0),
        (5.0, 1.6),
        (3.0, 0.9),
        (4.9, 1.5),
        (3.0, 0.8),
        (4.5, 1.65),
    ],
    describe=lambda length, width: f"a petal {length} cm long and {width} cm wide",
    hints=[
        'Start at the root: `if petal_width <= 0.8:` and under it `return "setosa"`.',
        "A `return` ends the function, so the lines after it deal only with the no branch. Ask its question "
        "next.",
        "Only one leaf says versicolor. Which two answers lead there?",
    ],
    mistakes=[
        Mistake(
            "no-quotes",
            "A species' name is text, so it needs quotes.",
            when=lambda got, *_: isinstance(got, NameError) and got.name in (S, C, V),
        ),
        Mistake(
            "misspelt",
            "Check the spelling: setosa, versicolor, virginica.",
            when=lambda got, *_: isinstance(got, str) and got.strip().lower() not in (S, C, V),
        ),
        Mistake(
            "less-than",
            "That petal is exactly on a threshold. Which branch should it take?",
            when=lambda got, length, width: got == sort_flower(length, width, lt),
        ),
        Mistake(
            "swapped",
            "Have length and width changed places?",
            like=lambda length, width: sort_flower(width, length),
        ),
        Mistake(
            "two-questions",
            "Follow that flower down the tree. Is there a third question?",
            like=lambda length, width: sort_flower(length, width, long=100),
        ),
        Mistake(
            "other-root",
            "Is that your own tree? Look at which measurement the classic tree asks about first.",
            when=lambda got, length, width: (length, width, got) in [(6.0, 0.5, V), (2.0, 1.0, S)],
        ),
    ],
)


def accuracy(predicted: Sequence[str], actual: Sequence[str]) -> float:
    return sum(guess == truth for guess, truth in zip(predicted, actual, strict=True)) / len(actual)


lesson.function(
    "01-accuracy",
    "accuracy",
    reference=accuracy,
    without=["accuracy_score"],
    inputs=[([S, C, C, V], [S, C, V, V]), ([S, C, V], [C, S, V]), ([V, V], [V, V]), ([S], [C])],
    describe=lambda guesses, truth: (
        f"{len(truth)} predictions with {accuracy(guesses, truth) * len(truth):.0f} right"
    ),
    hints=[
        "Start a counter at 0, and add 1 whenever a guess equals the truth.",
        "After the loop, divide the counter by the number of flowers, and return that.",
    ],
    mistakes=[
        Mistake(
            "no-start",
            "Set your counter to 0 before the loop.",
            when=lambda got, *_: isinstance(got, UnboundLocalError),
        ),
        Mistake(
            "count",
            "That is how many are right. What share is that?",
            like=lambda p, a: accuracy(p, a) * len(a),
        ),
        Mistake(
            "percent", "Give a share from 0 to 1, not a percentage.", like=lambda p, a: 100 * accuracy(p, a)
        ),
        Mistake("error-rate", "That is the share that are wrong.", like=lambda p, a: 1 - accuracy(p, a)),
        Mistake(
            "returns-early",
            "Only the first flower was counted. Is your `return` inside the loop?",
            like=[lambda p, a: (p[0] == a[0]) / len(a), lambda p, a: 1 / len(a) if accuracy(p, a) else None],
        ),
        Mistake(
            "last-only",
            "Only the last flower was counted. Is your counter set to 0 inside the loop?",
            like=lambda p, a: (p[-1] == a[-1]) / len(a),
        ),
        Mistake(
            "whole-lists",
            "`==` on two lists gives one answer for the whole list. Compare them a pair at a time.",
            like=[lambda p, a: p == a, lambda p, a: (p == a) / len(a)],
        ),
    ],
)


def rival_score(fitted_to: str, tested_on: str = "spare") -> float:
    iris = load_iris()
    spare = iris.sample(30, random_state=1)
    tables = {"iris": iris, "spare": spare, "others": iris.drop(spare.index), "train": train()}
    tables["test"] = iris.drop(tables["train"].index)
    fit, test = tables[fitted_to], tables[tested_on]
    return float(
        DecisionTreeClassifier().fit(fit[SEPALS], fit["species"]).score(test[SEPALS], test["species"])
    )


lesson.value(
    "01-fair-score",
    "fair_score",
    expected=lambda: rival_score("others"),
    tolerance=0.005,
    hints=[
        "Which table was the rival's tree fitted to? Are the 30 flowers of `spare` in it?",
        "`iris.drop(spare.index)` is the table without them. Fit a tree to that, and score it on `spare`.",
    ],
    mistakes=[
        Mistake(
            "seen-before",
            "That tree had already seen the 30 flowers. What was it fitted to?",
            like=lambda: rival_score("iris"),
        ),
        Mistake(
            "seen-test-set",
            "The rival's tree has seen your 20 test flowers too. Fit a new tree that has not seen `spare`.",
            like=lambda: rival_score("iris", "test"),
        ),
        Mistake(
            "other-training-set",
            "`train` leaves out your 20 flowers, but most of the rival's 30 are still in it.",
            like=lambda: rival_score("train"),
        ),
        Mistake(
            "training-score",
            "That is the score on the flowers that made the tree. Score it on `spare`.",
            like=lambda: rival_score("others", "others"),
        ),
        Mistake(
            "percent",
            "Give a share from 0 to 1, as `score` does.",
            when=lambda got: abs(got - 100 * rival_score("others")) <= 0.5,
        ),
    ],
)

lesson.function(
    "01-should-stop",
    "should_stop",
    reference=lambda labels: len(set(labels)) == 1 or len(labels) <= 5,
    inputs=[
        [S] * 9,
        [C, V, C],
        [C] * 6 + [V] * 2,
        [C, V, V, C, V],
        [S, S, S, C, S, S],
        [V] * 2,
        [S, C, V] * 3,
    ],
    describe=lambda labels: f"{len(labels)} flowers of {len(set(labels))} species",
    hints=[
        "The flowers are pure when `set(labels)` has just one name in it. `len` counts them.",
        "There are two reasons to stop, and either is enough. Join the two tests with `or`.",
    ],
    mistakes=[
        Mistake(
            "and", "Either reason is enough to stop.", like=lambda ls: len(set(ls)) == 1 and len(ls) <= 5
        ),
        Mistake("under-five", '"5 or fewer" includes 5.', like=lambda ls: len(set(ls)) == 1 or len(ls) < 5),
        Mistake(
            "text", "Write `True` and `False` without quotes.", when=lambda got, _: got in ("True", "False")
        ),
        Mistake("only-pure", "What is the second reason to stop?", like=lambda ls: len(set(ls)) == 1),
        Mistake(
            "only-small",
            "Those flowers are pure. What is `len(set(labels))` for them?",
            like=lambda ls: len(ls) <= 5,
        ),
        Mistake("counts-species", "The 5 counts flowers, not species.", like=lambda ls: len(set(ls)) <= 5),
    ],
)


@lesson.custom(
    "01-beat-the-machine",
    "sepal_tree",
    optional=True,
    hints=[
        "Look at the machine's three cuts, in the first picture of sepal regions. It misses the setosa at "
        "the top of the middle strip.",
        "Two vertical cuts can fence in the strip where setosa and versicolor overlap. Then cut across it.",
    ],
    mistakes=[*DRAWING_MISTAKES, Mistake("uses-petals", "Draw this one on the sepal plot just above.")],
)
def check_sepal_tree(tree: Any) -> str:
    if features_of(tree) - set(SEPALS):
        raise Wrong("Your tree asks about petals.", "uses-petals")
    X, y = train()[SEPALS], train()["species"]
    machine = int((DecisionTreeClassifier(max_leaf_nodes=4).fit(X, y).predict(X) == y).sum())
    return f"{judge_drawing(tree, most_cuts=3, least_right=machine + 1)} The machine got {machine}."
