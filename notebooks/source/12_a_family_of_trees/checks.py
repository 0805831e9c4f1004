"""Lesson 12: a family of trees."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial, wraps
from itertools import count
from typing import Any

import pandas as pd
from scipy.stats import chi2_contingency
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from treecore import impurity
from treecore.course.lesson import Lesson, Mistake, Wrong, same, show
from treecore.course.untidy import relabelled
from treecore.datasets import load_titanic, load_weather

lesson = Lesson("12")
Mark = Callable[[pd.Series, pd.Series], float]

lesson.question(
    "12-two-programs",
    "Stop both Titanic programs after their first question. Which gets more of the listed passengers right?",
    {
        "The one that asks about sex": "Most women lived and most men died, but it misses all the others.",
        "The one that asks for the ticket": "Most tickets belong to one passenger, so it all but looks the "
        "answer up. Later you will try it on passengers who were not on the list.",
        "They are about level": "Think how few passengers there are in each of 929 branches.",
    },
    answer="The one that asks for the ticket",
)

lesson.question(
    "12-day-number",
    "We add a column that numbers the days from 1 to 14. What information gain will ID3 give it?",
    {
        "None: it has nothing to do with the weather": "It deserves none. But gain sees only how pure the "
        "branches are, and each has one day.",
        "A little, by luck": "That would be so with two or three branches. This column gets fourteen.",
        "The most that any column could get": "Each branch holds one day, so each is pure, and no entropy "
        "is left.",
    },
    answer="The most that any column could get",
)

lesson.question(
    "12-who-is-fooled",
    "ID3 will fall for the ticket number, as it did for the day's number. CART may make only two branches. "
    "Will it fall too?",
    {
        "Yes": "It may sort the tickets into two sets in any way that it likes, so it puts the survivors' "
        "tickets in one.",
        "No: two branches cannot memorise so many tickets": "The question can. It is one long list: is the "
        "ticket any of these?",
        "No: Gini is harder to fool than entropy": "The two measures behave much alike. The trouble is the "
        "number of splits to choose from.",
    },
    answer="Yes",
)

lesson.question(
    "12-how-many-trees",
    "With 145 questions to choose from, about how many different trees of depth 3 are there?",
    {
        "A thousand": "That is 145 times 7, for the seven nodes. But the choices multiply.",
        "Three million": "That is the count for depth 2, which has three questions.",
        "A million billion": "There are seven nodes, and every choice at one goes with every choice at the "
        "others.",
    },
    answer="A million billion",
)


def entropy(labels: pd.Series) -> float:
    return impurity.entropy(labels.value_counts())


def left_over(values: pd.Series, labels: pd.Series) -> float:
    return sum(len(branch) / len(labels) * entropy(branch) for _, branch in labels.groupby(values))


def unweighted(values: pd.Series, labels: pd.Series) -> float:
    return sum(entropy(branch) for _, branch in labels.groupby(values))


def gain(values: pd.Series, labels: pd.Series) -> float:
    return entropy(labels) - left_over(values, labels)


def ratio(values: pd.Series, labels: pd.Series) -> float:
    return gain(values, labels) / entropy(values)


def columns() -> list[tuple[pd.Series, pd.Series]]:
    weather = load_weather()
    small = pd.Series(list("pppqrr"), name="p, p, p, q, r, r"), pd.Series(list("aabcbc"))
    return [*((weather[name], weather["decision"]) for name in weather.columns[:-1]), small]


def named(values: pd.Series, labels: pd.Series) -> str:
    return f"the column `{values.name}`"


lesson.function(
    "12-information-gain",
    "information_gain",
    reference=gain,
    inputs=columns,
    describe=named,
    hints=[
        "A branch's share of the rows is `len(branch) / len(labels)`.",
        "Add that share times `entropy(branch)` to `after`. The gain is how far that is below "
        "`entropy(labels)`.",
    ],
    mistakes=[
        Mistake(
            "no-weights",
            "Each branch should count for its share of the rows.",
            like=[
                lambda v, y: entropy(y) - unweighted(v, y),
                lambda v, y: entropy(y) - unweighted(v, y) / v.nunique(),
                lambda v, y: entropy(y) - left_over(v, y) * len(y),
            ],
        ),
        Mistake(
            "no-parent", "That is the entropy left after the split. How far has it fallen?", like=left_over
        ),
        Mistake("backwards", "A gain is never negative. Which comes first?", like=lambda v, y: -gain(v, y)),
        Mistake(
            "wrong-parent",
            "The parent's entropy is that of the labels, and not of the feature's values.",
            like=lambda v, y: entropy(v) - left_over(v, y),
        ),
        Mistake(
            "typed-in",
            "0.940 and 14 suit only the weather. Work them out from `labels`.",
            like=[
                lambda v, y: 0.94 - left_over(v, y),
                lambda v, y: 0.94 - left_over(v, y) * len(y) / 14,
                lambda v, y: entropy(y) - left_over(v, y) * len(y) / 14,
            ],
        ),
    ],
)


def audit(tree: Any, X: pd.DataFrame, y: pd.Series, mark: Mark, place: str = "At the root") -> None:
    """Any choice among tied features, or tied majorities, is right."""
    marks: dict[Hashable, float] = {name: mark(X[name], y) for name in X if X[name].nunique() > 1}
    seen = f"{place}, with {len(y)} rows, your tree has `{show(tree)}`."
    if y.nunique() == 1 or not marks:
        if not isinstance(tree, str) or tree not in y.mode().tolist():
            raise Wrong(f"{seen} It should be a leaf that predicts the majority.", "no-leaf")
        return
    if not isinstance(tree, dict):
        raise Wrong(seen, "one-level" if isinstance(tree, str) else "other")
    feature: str = tree["feature"]
    if feature not in marks or not same(marks[feature], max(marks.values())):
        raise Wrong(f"{seen} That is not the best feature by the score that it was given.", "fixed-mark")
    if set(tree) != {"feature", *X[feature]}:
        raise Wrong(seen, "wrong-keys")
    for value in sorted(set(X[feature])):
        rows = X[feature] == value
        audit(tree[value], X[rows], y[rows], mark, f"Where {feature} is {value}")


def limited(mark: Mark, all_rows: int, asked: Counter[Any]) -> Mark:
    """Marking is slow, so an endless `id3` would run out of time before Python noticed the recursion."""
    calls = count()

    @wraps(mark)
    def counted(values: pd.Series, labels: pd.Series) -> float:
        if len(values) == all_rows and next(calls) > 40:
            raise RecursionError
        asked[values.name, *values.index] += 1
        return mark(values, labels)

    return counted


@lesson.custom(
    "12-id3",
    "id3",
    function=True,
    hints=[
        "`X[feature] == value` is the mask of the rows in this branch. Use it on both `X` and `y`.",
        "Call `id3` on those rows, with the same scoring function, and store the result in `tree[value]`.",
    ],
    mistakes=[
        Mistake("one-level", "Those rows are mixed, and can be split again. Let `id3` grow each branch."),
        Mistake(
            "wrong-keys",
            "A question needs a key for each value: `tree[value]`, with no quotes. Is `return` inside the "
            "loop?",
        ),
        Mistake("no-leaf", "Does each call get just the rows with that value, from both `X` and `y`?"),
        Mistake("fixed-mark", "Pass the scoring function on to every inner call."),
        Mistake("repeats-work", "On a big table it would never finish. Loop over each different value once."),
    ],
)
def check_id3(id3: Callable[..., Any]) -> None:
    weather = load_weather()
    X, y = relabelled(weather.drop(columns="decision"), weather["decision"])
    for features, mark in (X, gain), (X[["outlook", "temperature"]], ratio), (X, left_over):
        asked: Counter[Any] = Counter()
        audit(id3(features, y, limited(mark, len(y), asked)), features, y, mark)
        if max(asked.values(), default=0) > 3 * min(asked.values(), default=0):
            raise Wrong("Your tree is right, but some branches were grown again and again.", "repeats-work")


lesson.function(
    "12-gain-ratio",
    "gain_ratio",
    reference=ratio,
    inputs=columns,
    describe=named,
    builds_on=["12-information-gain"],
    hints=[
        "You have a function for the gain already.",
        "`entropy` works on any column, and not only on labels. Which column decides the branches?",
    ],
    mistakes=[
        Mistake(
            "labels",
            "That divides by the entropy of the labels, which is the same for every feature.",
            like=lambda v, y: gain(v, y) / entropy(y),
        ),
        Mistake(
            "counts-values",
            "That divides by the number of branches. The charge is their entropy.",
            like=lambda v, y: gain(v, y) / v.nunique(),
        ),
        Mistake(
            "typed-in",
            "3.807 is the charge for fourteen branches. Work out this column's own charge.",
            like=lambda v, y: gain(v, y) / 3.807,
        ),
        Mistake(
            "upside-down",
            "A larger charge should make the score smaller.",
            like=[lambda v, y: 1 / ratio(v, y), lambda v, y: gain(v, y) * entropy(v)],
        ),
    ],
)

lesson.value(
    "12-expected",
    "expected",
    optional=True,
    expected=4 * 9 / 14,
    tolerance=0.03,
    hints=[
        "What share of all the days are play days?",
        "With no link, the overcast days would have that same share.",
    ],
    mistakes=[
        Mistake("half", "Play is commoner than staying in, so it is not half of them.", like=2),
        Mistake("share", "That is the share of play days. How many is that, out of 4?", like=9 / 14),
        Mistake("observed", "That is what really happened. What would happen with no link?", like=4),
        Mistake("stay-in", "That is the number of days to stay in.", like=4 * 5 / 14),
    ],
)


@lesson.custom(
    "12-diagnose",
    "real_links",
    hints=[
        "Shuffled labels have no link with any column. So the last column of the table is what luck can do.",
        "Read along each row, and not down the gains. Is the real gain beyond anything that luck managed?",
    ],
    mistakes=[
        Mistake("not-letters", 'Give a list of the columns\' letters, such as `["A", "C"]`.'),
        Mistake("within-luck", "Does it gain any more than it does when the labels mean nothing?"),
        Mistake("too-few", "A gain can be small, or partly luck, and still be more than luck ever gives."),
    ],
)
def check_real_links(letters: Any) -> None:
    if not isinstance(letters, list | tuple | set | str):
        raise Wrong(f"You gave `{show(letters)}`.", "not-letters")
    chosen = {str(letter).strip().upper() for letter in letters}
    if not chosen <= set("ABCD"):
        raise Wrong(f"You gave `{show(letters)}`.", "not-letters")
    if lucky := chosen - {"B", "D"}:
        raise Wrong(f"You kept column {min(lucky)}.", "within-luck")
    if len(chosen) < 2:
        raise Wrong("You left out a column that has a real link.", "too-few")


def passengers() -> list[Any]:
    titanic = load_titanic()
    titanic["title"] = titanic["name"].map(lambda name: name.split(", ")[1].split(".")[0])
    titanic["embarked"] = titanic["embarked"].fillna("unknown")
    X = titanic[["sex", "pclass", "embarked", "title", "ticket"]]
    return list(train_test_split(X, titanic["survived"], test_size=0.3, random_state=0))


def one_hot_tree() -> Pipeline:
    tree = DecisionTreeClassifier(criterion="entropy", max_depth=3)
    return make_pipeline(OneHotEncoder(handle_unknown="ignore"), tree)


lesson.model(
    "12-one-hot-tree",
    "one_hot_tree",
    expected=one_hot_tree,
    data=passengers,
    hints=[
        "Copy the line that made `weather_model`. The encoder needs one setting, and the tree two more.",
        "Information gain is the gain in entropy, so set the tree's `criterion`, and its `max_depth`.",
        "End with `.fit(X_train, y_train)`. The pipeline does the encoding itself.",
    ],
    mistakes=[
        Mistake(
            "gini",
            "Gini is the default. Which impurity does information gain use?",
            when=lambda model: model[-1].criterion == "gini",
        ),
        Mistake(
            "new-tickets",
            "As it is, the encoder would stop at the first ticket that it has not seen.",
            when=lambda model: model[0].handle_unknown == "error",
        ),
        Mistake("wrong-rows", "The test passengers must stay unseen."),
    ],
)

lesson.function(
    "12-count-trees",
    "count_trees",
    retired="def count_trees(n_questions, depth):\n"
    "    if depth == 0:\n"
    "        return 1\n"
    "    return n_questions * count_trees(n_questions, depth - 1) ** 2",
    reference=lambda n, depth: n ** (2**depth - 1),
    inputs=[(3, 2), (3, 1), (3, 0), (2, 3), (10, 3), (5, 4)],
    hints=[
        "A tree is a root question, a yes subtree and a no subtree. Each subtree is one level shallower.",
        "Any root goes with any yes subtree and any no subtree, so multiply the three counts.",
    ],
    mistakes=[
        Mistake(
            "one-path",
            "That counts the questions along one path. A root has two subtrees, and they can differ.",
            like=lambda n, depth: n**depth,
        ),
        Mistake(
            "adds-sides",
            "Every yes subtree can go with every no subtree. Do their counts add, or multiply?",
            like=[lambda n, depth: (2 * n) ** depth, lambda n, depth: n * (2**depth - 1)],
        ),
        Mistake(
            "counts-leaves",
            "That has a choice for each leaf. How many questions does a tree of depth 2 hold?",
            like=lambda n, depth: n ** (2**depth),
        ),
        Mistake(
            "caret",
            "In Python a power is written `**`. The sign `^` means something else.",
            like=[lambda n, depth: n ^ (2 ^ depth - 1), lambda n, depth: n ^ ((2 ^ depth) - 1)],
        ),
        Mistake("zero", "A depth of 0 leaves one tree, the lone leaf.", like=lambda n, depth: 0),
    ],
)


def tested(
    X: pd.DataFrame, y: pd.Series, correct: bool = True, under: float = 0.05, first: bool = False
) -> Hashable:
    p = {name: chi2_contingency(pd.crosstab(X[name], y), correction=False).pvalue for name in X}
    passed = [name for name in p if p[name] * (len(p) if correct else 1) < under]
    return min(passed[:1] if first else passed, key=p.__getitem__, default=None)


def repeated(times: int, names: Sequence[str]) -> tuple[pd.DataFrame, pd.Series]:
    weather = pd.concat([load_weather()] * times, ignore_index=True)
    return weather[list(names)], weather["decision"]


def tables() -> list[tuple[pd.DataFrame, pd.Series]]:
    names = ["windy", "outlook", "humidity", "temperature"]
    return [*(repeated(times, names) for times in (10, 1, 2, 100)), repeated(2, ["windy", "humidity"])]


lesson.function(
    "12-tested-feature",
    "tested_feature",
    optional=True,
    reference=tested,
    inputs=tables,
    describe=lambda X, y: f"{len(X)} days and {X.shape[1]} columns",
    hints=[
        "It has the shape of `best_feature`, but here smaller is better.",
        "Start with `best, smallest = None, 0.05`, so that only a result under 0.05 can win.",
    ],
    mistakes=[
        Mistake(
            "no-correction",
            "Luck had a chance with every column. Multiply by their number.",
            like=partial(tested, correct=False),
        ),
        Mistake(
            "never-stops",
            "Nothing there beats luck, so the answer is `None`.",
            like=partial(tested, under=float("inf")),
        ),
        Mistake(
            "first-to-pass",
            "That column passes the test, but another has a smaller p-value.",
            like=partial(tested, first=True),
        ),
        Mistake(
            "finds-nothing",
            "One column there does beat luck. Do you multiply by `len(X.columns)`, keep the smallest result, "
            "and `return` its column's name?",
            when=lambda got, X, y: got is None,
        ),
    ],
)
