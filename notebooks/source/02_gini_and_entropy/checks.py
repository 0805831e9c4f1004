"""Lesson 02: Gini and entropy."""

import math
from collections.abc import Callable, Sequence
from operator import le, lt

from treecore.course.lesson import Lesson, Mistake, same
from treecore.course.values import is_nan
from treecore.impurity import entropy, gini

lesson = Lesson("02")
Counts = Sequence[int]
Impurity = Callable[[Counts], float]
JARS = [[3, 1], [5, 5], [2, 3, 5], [50, 50, 50], [1, 2, 3, 4], [10, 0], [50, 0, 25], [7]]

lesson.question(
    "02-which-jar",
    "Each jar holds ten flowers. Which is the most mixed?",
    {
        "5 setosa and 5 versicolor": "This is as mixed as two species can be. A third species can make it "
        "harder still to guess what you will draw.",
        "4 setosa, 3 versicolor and 3 virginica": "Whatever species you guess, you will usually be wrong.",
        "8 setosa, 1 versicolor and 1 virginica": "It has three species, but you will nearly always draw a "
        "setosa. The shares matter, not just the number of species.",
    },
    answer="4 setosa, 3 versicolor and 3 virginica",
)

lesson.question(
    "02-how-many-questions",
    "Two jars each hold eight flowers of four species. Which takes fewer questions, on average?",
    {
        "The jar of 2, 2, 2 and 2": "Every flower takes two questions. Equal shares are always the hardest.",
        "They take the same": "They would if you ignored the shares. But you can ask about the commonest "
        "species first.",
        "The jar of 4, 2, 1 and 1": "Half of its flowers take one question, a quarter take two, and the rest "
        "take three. That comes to 1.75 bits.",
    },
    answer="The jar of 4, 2, 1 and 1",
)

lesson.question(
    "02-lone-flower",
    "A jar holds 50 versicolor and 50 virginica. Which split has done more to sort it?",
    {
        "1 virginica on one side, and the other 99 flowers on the other": "One child is perfectly pure, and "
        "a plain average of the two Ginis would prefer this split. But 99 flowers are as mixed as ever.",
        "40 and 10 on one side, and 10 and 40 on the other": "Neither child is pure, but all 100 flowers are "
        "now in a less mixed jar.",
    },
    answer="40 and 10 on one side, and 10 and 40 on the other",
)


def complains_of(got: object, words: str) -> bool:
    return isinstance(got, TypeError) and words in str(got)


def shares(counts: Counts) -> list[float]:
    return [count / sum(counts) for count in counts]


lesson.function(
    "02-gini",
    "gini",
    reference=gini,
    inputs=JARS,
    without=["gini"],
    hints=[
        "Loop over the counts. A class's share is its count divided by `total`.",
        "Square each share, and add the squares up. That is the chance that two draws match.",
        "The draws either match or differ, so the two chances add up to 1.",
    ],
    mistakes=[
        Mistake(
            "caret",
            "In Python, a square is `** 2`. `^` means something else.",
            when=lambda got, _: complains_of(got, "^"),
        ),
        Mistake(
            "whole-list",
            "Python cannot do sums on a whole list. Loop over it, a count at a time.",
            when=lambda got, _: complains_of(got, "'list'"),
        ),
        Mistake(
            "brackets",
            "Only the total is being squared. Put brackets round the share.",
            like=lambda c: 1 - 1 / sum(c),
        ),
        Mistake(
            "last-only",
            "Only the last class was counted. Add each square to a running total with `+=`.",
            like=lambda counts: 1 - shares(counts)[-1] ** 2,
        ),
        Mistake(
            "backwards",
            "That is the chance that two draws match. Gini is the chance that they differ.",
            like=lambda counts: 1 - gini(counts),
        ),
        Mistake(
            "counts-not-shares",
            "A chance lies between 0 and 1. Turn each count into a share before you square it.",
            like=[lambda c: 1 - sum(n**2 for n in c), lambda c: 1 - sum(n**2 for n in c) / sum(c)],
        ),
        Mistake(
            "not-squared",
            "The shares always add up to 1. What is the chance of drawing the same class twice?",
            like=[lambda c: 0, lambda c: -1],
        ),
        Mistake(
            "two-classes",
            "That works for two classes. Loop over the counts, so that it works for any number.",
            when=lambda got, counts: len(counts) != 2 and not same(got, gini(counts), tolerance=0.01),
        ),
        Mistake(
            "returns-early",
            "Only the first class was counted. Is your `return` inside the loop?",
            like=lambda counts: 1 - shares(counts)[0] ** 2,
        ),
        Mistake(
            "not-put-back",
            "In this game the first flower goes back in the jar before the second draw.",
            like=lambda c: 1 - sum(n * (n - 1) for n in c) / (sum(c) * (sum(c) - 1)),
        ),
    ],
)


def bits(counts: Counts) -> list[float]:
    """What each class that is not empty adds to the entropy."""
    return [-share * math.log2(share) for share in shares(counts) if share]


lesson.function(
    "02-entropy",
    "entropy",
    reference=entropy,
    inputs=JARS,
    without=["entropy"],
    hints=[
        "Loop over the counts, and turn each into a share, as you did for Gini.",
        "Each class adds its share times `log2(1 / share)` to a running total.",
        "Put that step under `if count > 0:`, so that an empty class is skipped.",
    ],
    mistakes=[
        Mistake(
            "zero-count",
            "One class is empty there, and its share has no logarithm. What should such a class add?",
            when=lambda got, counts: 0 in counts and (isinstance(got, Exception) or is_nan(got)),
        ),
        Mistake(
            "stops-at-zero",
            "An empty class adds nothing, but the classes after it still count. Skip it and carry on.",
            when=lambda got, counts: 0 in counts and got == 0,
        ),
        Mistake(
            "natural-log",
            "That uses another kind of logarithm. Questions halve things, so bits need base 2.",
            like=[lambda c: entropy(c) * math.log(2), lambda c: entropy(c) * math.log10(2)],
        ),
        Mistake(
            "negative",
            "A number of questions cannot be negative. Compare `log2(share)` with `log2(1 / share)`.",
            like=lambda counts: -entropy(counts),
        ),
        Mistake(
            "unweighted",
            "Every class counts the same there. Should a rare class count as much as a common one?",
            like=[
                lambda c: sum(-math.log2(p) for p in shares(c) if p),
                lambda c: sum(-math.log2(p) for p in shares(c) if p) / len(c),
            ],
        ),
        Mistake(
            "capped",
            "Entropy is not a chance, and need not stay under 1. Four equal classes take two questions.",
            like=[lambda c: min(1, entropy(c)), lambda c: entropy(c) / math.log2(max(2, len(c)))],
        ),
        Mistake(
            "returns-early",
            "Only the first class was counted. Is your `return` inside the loop?",
            like=lambda counts: bits(counts)[0],
        ),
        Mistake(
            "last-only",
            "Only the last class was counted. Add each one to a running total with `+=`.",
            like=lambda counts: bits(counts)[-1],
        ),
        Mistake(
            "counts-not-shares",
            "That uses a count where the formula has a share. Divide each count by the total first.",
            like=[
                lambda c: sum(-n * math.log2(n) for n in c if n),
                lambda c: sum(n * math.log2(n) for n in c if n),
                lambda c: sum(c) * entropy(c),
                lambda c: sum(-n / sum(c) * math.log2(n) for n in c if n),
            ],
        ),
    ],
)


def before(left: Counts, right: Counts, impurity: Impurity) -> float:
    return impurity([a + b for a, b in zip(left, right, strict=True)])


def after(left: Counts, right: Counts, impurity: Impurity) -> float:
    return (sum(left) * impurity(left) + sum(right) * impurity(right)) / (sum(left) + sum(right))


def gain(left: Counts, right: Counts, impurity: Impurity) -> float:
    return before(left, right, impurity) - after(left, right, impurity)


lesson.function(
    "02-gain",
    "gain",
    reference=gain,
    inputs=[
        ([50, 0, 0], [0, 50, 50], gini),
        ([8, 2], [1, 19], gini),
        ([50, 0, 0], [0, 50, 50], entropy),
        ([3, 1], [6, 2], entropy),
        ([1, 5, 2], [4, 0, 1], entropy),
    ],
    describe=lambda left, right, impurity: f"children of {left} and {right}, with `{impurity.__name__}`",
    hints=[
        "The left child's share of the flowers is `sum(left) / sum(parent)`.",
        "Multiply each child's impurity by its share, and add the two. Then take that from the parent's "
        "impurity.",
    ],
    mistakes=[
        Mistake(
            "plain-average",
            "That uses the plain average of their impurities. Should a child with twice the flowers count "
            "the same?",
            like=lambda left, right, f: before(left, right, f) - (f(left) + f(right)) / 2,
        ),
        Mistake(
            "no-weights",
            "That takes away both children's impurities in full. Each should count only for its share of "
            "the flowers. `sum(left)` counts flowers, while `len(left)` counts classes.",
            like=lambda left, right, f: before(left, right, f) - f(left) - f(right),
        ),
        Mistake(
            "whole-list",
            "`left` is a list. The number of flowers in it is `sum(left)`.",
            when=lambda got, *_: complains_of(got, "'list'"),
        ),
        Mistake("no-parent", "That is the impurity left after the split. How far has it fallen?", like=after),
        Mistake(
            "backwards",
            "A good split should have a positive gain. Which comes first in the subtraction?",
            like=lambda left, right, f: -gain(left, right, f),
        ),
        Mistake(
            "brackets",
            "The right child is being added, not taken away. Check your brackets.",
            like=lambda left, right, f: (
                gain(left, right, f) + 2 * f(right) * sum(right) / (sum(left) + sum(right))
            ),
        ),
        Mistake(
            "fixed-impurity",
            "Call the `impurity` that your function was given, and not always the same one.",
            like=[lambda a, b, f: gain(a, b, gini), lambda a, b, f: gain(a, b, entropy)],
        ),
        Mistake(
            "not-divided",
            "That weights each child by its number of flowers. Divide by the parent's, to get a share.",
            like=lambda left, right, f: before(left, right, f) - sum(left) * f(left) - sum(right) * f(right),
        ),
    ],
)

lesson.function(
    "02-diagnose",
    "sams_gain",
    reference=lambda left, right: before(left, right, gini) - (gini(left) + gini(right)) / 2,
    inputs=[
        ([2, 0], [48, 50]),
        ([50, 0], [0, 50]),
        ([25, 25], [25, 25]),
        ([40, 10], [10, 40]),
        ([9, 3], [1, 1]),
        ([5, 0, 1], [0, 7, 8]),
    ],
    describe=lambda left, right: f"children of {left} and {right}",
    builds_on=["02-gini"],
    hints=[
        "Work out the true gain of each row. What do the rows that Sam gets right have in common?",
        "In the last row, one child has 2 flowers and the other has 98. How much does each count for, in "
        "Sam's result?",
    ],
    mistakes=[
        Mistake(
            "true-gain",
            "That is the true gain. This time, make the same slip as Sam.",
            like=lambda left, right: gain(left, right, gini),
        ),
        Mistake(
            "added",
            "That slip would spoil the second and third rows too, and Sam gets those right.",
            like=lambda left, right: before(left, right, gini) - gini(left) - gini(right),
        ),
    ],
    praise="You have found Sam's bug without seeing the code.",
)

lesson.value(
    "02-error-gain",
    "error_gain",
    expected=0,
    tolerance=1e-3,
    hints=[
        "The error rate of `[80, 20]` is the share outside the majority: 20 of 100. Do the same for each "
        "child.",
        "Each child has half of the flowers, so each counts for half.",
    ],
    mistakes=[
        Mistake(
            "gini", "That is the gain with Gini. Use the error rate.", like=gain([50, 0], [30, 20], gini)
        ),
        Mistake("no-parent", "That is the error rate, before or after. How far does it fall?", like=0.2),
        Mistake(
            "count", "That is a number of flowers. Work with shares, before and after the split.", like=20
        ),
        Mistake(
            "one-child",
            "That is the right child's error rate. Weight it, then compare with the parent.",
            like=0.4,
        ),
        Mistake("no-weights", "Weight each child by its share of the flowers.", like=-0.2),
        Mistake("wrong-total", "A child's error rate is out of its own flowers, not all 100.", like=0.1),
    ],
    praise="No gain at all.",
)


def threshold_gain(
    values: Sequence[float], labels: Sequence[str], threshold: float,
    goes_left: Callable[[float, float], bool] = le, impurity: Impurity = gini,
) -> float:  # fmt: skip
    sides = [(goes_left(value, threshold), label) for value, label in zip(values, labels, strict=True)]
    left, right = ([sides.count((side, name)) for name in set(labels)] for side in (True, False))
    return gain(left, right, impurity)


lesson.function(
    "02-threshold-gain",
    "threshold_gain",
    optional=True,
    reference=threshold_gain,
    inputs=[
        ([1, 2, 3, 4], ["a", "a", "b", "b"], 2.5),
        ([5, 1, 4, 2, 3], ["b", "a", "b", "b", "a"], 3.5),
        ([1, 2, 3, 4, 5, 6], ["c", "a", "a", "b", "b", "c"], 3.5),
        ([1, 2, 2, 3, 4], ["a", "a", "b", "b", "b"], 2),
    ],
    builds_on=["02-gini", "02-gain"],
    without=["split_gains"],
    hints=[
        "Make two empty Counters. Loop over `zip(values, labels)`, and add 1 to that label in one of them.",
        "`gain` needs two lists with the classes in the same order. Loop over `set(labels)` to build both.",
    ],
    mistakes=[
        Mistake(
            "not-counts",
            "`gain` needs two lists of numbers, such as `[2, 0]` and `[0, 2]`, not labels or Counters.",
            when=lambda got, *_: complains_of(got, "'str'") and not complains_of(got, "between instances"),
        ),
        Mistake(
            "no-flowers",
            "A child's counts add up to 0. Are you counting the names that are in `labels`?",
            when=lambda got, *_: isinstance(got, ZeroDivisionError),
        ),
        Mistake(
            "less-than",
            "A measurement there is exactly on the threshold. Which side should it go to?",
            like=lambda values, labels, threshold: threshold_gain(values, labels, threshold, lt),
        ),
        Mistake(
            "entropy",
            "That is the information gain. Use Gini.",
            like=lambda values, labels, threshold: threshold_gain(values, labels, threshold, le, entropy),
        ),
        Mistake(
            "lists-out-of-step",
            "Do your two lists of counts have every class, in the same order, with 0 for one that a child "
            "lacks?",
            when=lambda got, values, labels, threshold: len(values) == 4 and got == 0,
        ),
    ],
)
