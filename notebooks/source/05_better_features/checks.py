"""Lesson 05: better features."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import sklearn.tree
from sklearn.model_selection import train_test_split

from treecore.course.catalogue import checks
from treecore.course.lesson import Lesson, Mistake, Wrong, show
from treecore.datasets import load_bikes, load_field_notes
from treecore.estimators.trees import DecisionTreeClassifier

lesson = Lesson("05")
l04 = checks("04")
FEATURES, MEAT = l04.FEATURES, l04.MEAT
LEGS, LENGTH = FEATURES[:2]
CLUE, OTHER_PARTS = "has the clue", ["year", "month", "day", "day_of_week"]
OFFERED = [*FEATURES, "tonnes per metre", "has armour or display", "has known feathers"]
VISIBLE = [*OFFERED, "has armour", "has display", "region", "gait", "period"]
LEAKS = [
    "label", "diet", "diet is uncertain", "set", "clade", "subgroup", "is theropod", "feathers",
    "has likely feathers",
]  # fmt: skip


def dinosaurs() -> pd.DataFrame:
    """The table with the lesson's new columns, and without the final set."""
    table = l04.dinosaurs()
    table["tonnes per metre"] = table["weight (kg)"] / 1000 / table[LENGTH]
    table["has armour or display"] = table["has armour"] | table["has display"]
    table["has known feathers"] = table["feathers"] == "known"
    table["has likely feathers"] = table["feathers"] != "none"
    table["is theropod"] = table["clade"] == "theropod"
    return table


lesson.question(
    "05-which-idea",
    "Which of the three ideas will raise the tree's accuracy on new animals by five percentage points?",
    {
        "Tonnes per metre": "It sounds as if it measures build. But long animals are also wide and tall.",
        "Armour or display": "It is a good sign of a plant-eater, but mostly of the four-legged ones.",
        "Known feathers": "It picks out Velociraptor, along with several small plant-eaters.",
        "None of them": "Each has a good story behind it, and a good story is not evidence. Try them below.",
    },
    answer="None of them",
)

lesson.question(
    "05-why-feathers",
    "Why do likely feathers help, when known feathers did not?",
    {
        "Meat-eaters needed feathers to keep warm": "Then known feathers would go with meat too, and they "
        "do not.",
        "The column says which family the animal is in": "The feathers were inferred from relatives, and "
        "relatives tend to eat alike.",
        "More rows are True, so the tree has more to learn from": "More rows help only if they lean towards "
        "one class. Why should the inferred ones lean, when the known ones do not?",
    },
    answer="The column says which family the animal is in",
)

lesson.question(
    "05-abroad",
    'In North America, "feathers mean meat" fits nearly every feathered species. How well does it fit the '
    "feathered species of Asia?",
    {
        "No better than tossing a coin": "The rule described the animals that were found in one place.",
        "A little worse": "That is the usual price of meeting new examples from the same source. These come "
        "from a different one.",
        "Just as well": "That would need Asia's feathered dinosaurs to be the same kinds as America's.",
    },
    answer="No better than tossing a coin",
)


@lesson.custom(
    "05-false-positives",
    "false_positives",
    hints=[
        "`card.predict(dinosaurs[basic])` gives a prediction for each row, and `y` has the true labels.",
        'You want the rows where the prediction is `"eats meat"` and the label is `"eats plants"`. Put that '
        "in square brackets after `dinosaurs`.",
    ],
    mistakes=[
        Mistake("not-rows", "Pick the rows out of the table, by putting your test inside `dinosaurs[...]`."),
        Mistake("none", 'In a false positive, the card says `"eats meat"`. Check the spelling too.'),
        Mistake("right-ones", "A false positive needs two things: what the card says, and what is true."),
    ],
)
def check_false_positives(rows: Any) -> None:
    table = dinosaurs()
    if not isinstance(rows, pd.DataFrame) or not rows.index.isin(table.index).all():
        raise Wrong(f"Your `false_positives` is `{show(rows)}`.", "not-rows")
    if rows.index.empty:
        raise Wrong("Your table has no rows.", "none")
    wanted = table.index[table[LEGS] & (table["label"] != MEAT)]
    if extra := list(rows.index.difference(wanted)):
        raise Wrong(f"Your table has {extra[0]}, but the card is right about that one.", "right-ones")
    if missing := list(wanted.difference(rows.index)):
        raise Wrong(f"Your table lacks {missing[0]}, a plant-eater that the card tells you to run from.")


def with_clue(clue: str) -> pd.DataFrame:
    notes = load_field_notes().set_index("name")["notes"]
    return dinosaurs().assign(**{CLUE: notes.str.contains(clue, regex=False)})


@lesson.custom(
    "05-clue",
    "clue",
    hints=[
        "Look for words that are in most lines of one list, and few of the other. No clue is perfect.",
        "An animal meets its food with its mouth. How do the notes describe the front of the face?",
    ],
    mistakes=[
        Mistake("not-words", 'Give one word or phrase in quotes, such as `"long tail"`.'),
        Mistake("not-in-notes", "Copy it just as the notes have it, in small letters."),
        Mistake("weak", "There is a clue that parts them more cleanly. Try another."),
    ],
)
def check_clue(clue: Any) -> str:
    if not isinstance(clue, str) or not clue.strip():
        raise Wrong(f"Your `clue` is `{show(clue)}`.", "not-words")
    bipeds = with_clue(clue).query(f"`{LEGS}`")
    if not bipeds[CLUE].any():
        raise Wrong(f"No biped's notes have `{show(clue)}`.", "not-in-notes")
    meat, plants = (group[CLUE] for _, group in bipeds.groupby("label"))
    counts = (
        f"That is in the notes of {plants.sum()} of the {len(plants)} plant-eating bipeds, and "
        f"{meat.sum()} of the {len(meat)} meat-eating ones."
    )
    if abs(plants.mean() - meat.mean()) < 2 / 3:
        raise Wrong(counts, "weak")
    return counts


def lines_of(rules: str) -> list[str]:
    """The branches and leaves of `export_text`, however its options laid them out."""
    return re.findall(r"[a-z][a-z ()]* (?:<=|>)|class: .+", rules)


@lesson.custom(
    "05-rules",
    "rules",
    builds_on=["05-clue"],
    hints=[
        "Follow the cell that made `card`, with another name, another depth and other columns.",
        "`export_text` takes the fitted tree and `feature_names=better`. It returns the text.",
    ],
    mistakes=[
        Mistake("not-text", "Keep what `export_text` returns, and print it on a line of its own."),
        Mistake("no-names", "Give `export_text` the columns' names, as `feature_names`."),
        Mistake("no-clue", "Fit a new tree of depth 2 on `dinosaurs[better]`, and name the same columns."),
        Mistake("other-tree", "It should have `max_depth=2`, and learn from every row of `dinosaurs`."),
    ],
)
def check_rules(rules: Any) -> None:
    if not isinstance(rules, str) or "class: " not in rules:
        raise Wrong(f"Your `rules` is `{show(rules)}`.", "not-text")
    if "feature_" in rules:
        raise Wrong("Your card calls its features by number, which is no help in the ferns.", "no-names")
    if CLUE not in rules:
        raise Wrong("Your card never asks about the clue.", "no-clue")
    columns, wanted = [*FEATURES, CLUE], []
    for table in map(with_clue, ["beak", "snout"]):
        tree = sklearn.tree.DecisionTreeClassifier(max_depth=2).fit(table[columns], table["label"])
        wanted.append(lines_of(sklearn.tree.export_text(tree, feature_names=columns)))
    if lines_of(rules) not in wanted:
        raise Wrong("That is the text of some other tree.", "other-tree")


@cache
def bikes() -> pd.DataFrame:
    table = load_bikes()
    parts = {part: getattr(table["time"].dt, part) for part in ["hour", *OTHER_PARTS]}
    days = (table["time"] - table["time"].min()) / pd.Timedelta(days=1)
    return table.assign(days=days, busy=table["rentals"] > 150, **parts)


@cache
def bike_scores(part: str, depth: int | None = 4, train_size: float = 0.75) -> tuple[float, float]:
    """The training and test scores with this part of the time as a column. "days" adds nothing."""
    X = bikes()[list(dict.fromkeys(["temperature (C)", "humidity (%)", "days", part]))]
    X_train, X_test, y_train, y_test = train_test_split(
        X, bikes()["busy"], train_size=train_size, shuffle=False
    )
    tree = sklearn.tree.DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test)


@lesson.custom(
    "05-bikes",
    "bike_score",
    hints=[
        "How often does the pattern in the chart repeat? What do the rows in its troughs have in common?",
        'Make the column with `bikes["new"] = bikes["time"].dt.` and your choice. Then split, fit and '
        'score, with `bikes[known + ["new"]]` for the features.',
    ],
    mistakes=[
        Mistake("not-a-score", "Keep what `score` returns: a share, from 0 to 1."),
        Mistake("no-gain", "Did the new column get into the split? If it did, try another part of the time."),
        Mistake("training-score", "Score the tree on `X_test` and `y_test`."),
        Mistake("other-setup", "Add just one column, and keep `shuffle=False` and `max_depth=4`."),
    ],
)
def check_bike_score(got: Any) -> None:
    if not isinstance(got, float) or not 0 <= got <= 1:
        raise Wrong(f"Your `bike_score` is `{show(got)}`.", "not-a-score")
    training, test = bike_scores("hour")
    if abs(got - test) < 1e-4 or got in (round(test, 2), round(test, 3)):
        return
    if abs(got - training) < 1e-4:
        raise Wrong("That is the training score.", "training-score")
    if any(abs(got - bike_scores(part)[1]) < 1e-4 for part in ["days", *OTHER_PARTS]):
        raise Wrong(f"Your score is {got:.0%}, much as it was before.", "no-gain")
    raise Wrong(f"Your score is {got:.1%}, which is not what this recipe gives.", "other-setup")


def big_biped(table: pd.DataFrame) -> pd.Series:
    return table[LEGS] & (table[LENGTH] > 5)


def herds() -> list[pd.DataFrame]:
    table = dinosaurs()
    five = table.loc[["Tyrannosaurus", "Velociraptor", "Apatosaurus", "Minmi", "Nothronychus"]].copy()
    five.loc["Nothronychus", LENGTH] = 5  # exactly on the line
    return [five, table]


lesson.function(
    "05-big-biped",
    "big_biped",
    retired='def big_biped(table):\n    return table["walks on two legs"] & (table["length (m)"] > 5)',
    reference=big_biped,
    inputs=herds,
    describe=lambda table: f"a table of {len(table)} animals",
    hints=[
        '`table["walks on two legs"]` is already True or False, and so is `table["length (m)"] > 5`.',
        "Join the two with `&`, and put round brackets round the comparison.",
    ],
    mistakes=[
        Mistake(
            "and",
            "Python's `and` and `if` want a single True or False. For whole columns, use `&`.",
            when=lambda got, table: isinstance(got, ValueError) and "ambiguous" in str(got),
        ),
        Mistake(
            "brackets",
            "Python does `&` before `>`. Put round brackets round the comparison.",
            like=lambda table: (table[LEGS] & table[LENGTH]) > 5,
        ),
        Mistake(
            "or",
            "That is True if either holds. `|` means or.",
            like=lambda table: table[LEGS] | (table[LENGTH] > 5),
        ),
        Mistake(
            "at-least",
            "One biped there is exactly 5 m long, which is not more than 5.",
            like=lambda table: table[LEGS] & (table[LENGTH] >= 5),
        ),
        Mistake(
            "ignores-table",
            "That used all of `dinosaurs`. Use the argument `table`, so that it works on any table.",
            like=lambda table: big_biped(dinosaurs()),
        ),
        Mistake(
            "rows",
            "That picks out the big bipeds. A feature needs a True or False for every row.",
            when=lambda got, table: isinstance(got, pd.DataFrame),
        ),
    ],
)


def column_from(feature: Callable[[pd.DataFrame], Any], table: pd.DataFrame) -> np.ndarray:
    got = feature(table)
    if np.shape(got) != (len(table),):
        raise Wrong(f"For a table of {len(table)} animals, your function gave `{show(got)}`.", "not-a-column")
    if isinstance(got, pd.Series) and not got.index.equals(table.index):
        if set(got.index) != set(table.index):
            raise Wrong("Your column's rows are not labelled like those of `table`, so it would not line up.")
        got = got[table.index]
    try:
        return pd.Series(got).to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError):
        raise Wrong(f"Your column is `{show(got)}`.", "words") from None


def sorts_alike(one: Any, other: Any) -> bool:
    """Whether two columns offer a tree the same splits."""
    first, second = (pd.Series(np.asarray(column, float)).round(12).rank() for column in (one, other))
    return bool(abs(first.corr(second)) > 0.9999)


def spoilt(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """The table without what this column gives away. Known feathers are fair, so they stay."""
    if name == "feathers":
        return table.assign(feathers=table[name].replace("inferred", "none"))
    return table.assign(**{name: table[name].sample(frac=1, random_state=0).to_numpy()})


@lesson.custom(
    "05-invent",
    "my_feature",
    retired='def my_feature(table):\n    return table["weight (kg)"] / table["length (m)"] ** 3',
    function=True,
    hints=[
        "Combine two columns: divide or multiply numbers, or join True-or-False columns with `&` or `|`.",
        "Doubling an animal's length, width and height multiplies its weight by 2 × 2 × 2. What could you "
        "divide weight by, so that size cancels out and only build is left?",
    ],
    mistakes=[
        Mistake("not-a-column", "A feature has one value for each row of `table`."),
        Mistake("words", "Encode it as numbers, or as True and False."),
        Mistake("not-finite", "Is something being divided by 0?"),
        Mistake(
            "constant",
            "A tree cannot split on that. If you compare with a word, check its spelling and capitals.",
        ),
        Mistake("unfair", "A traveller could not see that. Keep to the columns that the exercise lists."),
        Mistake(
            "nothing-new", "A tree cares only about order, so it would make the same splits. Combine two."
        ),
        Mistake("not-of-the-animal", "A row number or a random number says nothing about the animal."),
    ],
)
def check_my_feature(feature: Callable[[pd.DataFrame], Any]) -> str:
    table = dinosaurs()
    column = column_from(feature, table)
    if not np.isfinite(column).all():
        raise Wrong(f"Your feature is not a number for {table.index[~np.isfinite(column)][0]}.", "not-finite")
    if len(set(column)) == 1:
        raise Wrong("Your feature is the same for every animal.", "constant")
    for name in LEAKS:
        if not np.allclose(column, column_from(feature, spoilt(table, name))):
            raise Wrong(f"Your feature depends on `{name}`.", "unfair")
    nameless = table.set_axis([f"Animal {number}" for number in range(len(table))])
    if not np.allclose(column, column_from(feature, nameless)):
        raise Wrong("Your feature depends on the animals' names.", "unfair")
    column_from(feature, table[::3])  # The final set is a table of another size.
    if not np.allclose(column[::-1], column_from(feature, table[::-1])):
        raise Wrong("An animal's value changes when the rows are put in another order.", "not-of-the-animal")
    for name in OFFERED:
        if sorts_alike(column, table[name]):
            raise Wrong(
                f"Your feature puts the animals in the order of `{name}`, or its reverse.", "nothing-new"
            )
    return "It is fair, and it is new. Now see whether it helps."


def letters(got: Any) -> set[str]:
    return {letter.strip().upper() for letter in got} - {",", ""}


lesson.value(
    "05-leaks",
    "leaks",
    expected={"B", "D"},
    same=lambda got, expected: letters(got) == expected,
    hints=[
        "Picture the animal in front of you, alive. Which of the five could you fill in?",
        "A name is given by someone who has already studied the animal.",
    ],
    mistakes=[
        Mistake(
            "fair-clue",
            "One of those can be seen on the living animal. A strong clue is no leak if you will really "
            "have it.",
            when=lambda got: bool(letters(got) & {"A", "C", "E"}) and letters(got) <= set("ABCDE"),
        ),
        Mistake(
            "name",
            "That is one. Is there another that somebody chose after studying the fossil?",
            when=lambda got: letters(got) == {"B"},
        ),
        Mistake(
            "stomach",
            "That is one. Is there another that you could learn only once the animal was dead?",
            when=lambda got: letters(got) == {"D"},
        ),
    ],
)


@lesson.custom(
    "05-my-card",
    "my_card",
    retired='my_card = {"features": ["walks on two legs"], "depth": 1}',
    hints=[
        'It has this shape: `{"features": ["length (m)", "weight (kg)"], "depth": 3}`.',
        "In the widget under exercise 2, find the highest point of the blue curve. Which features does the "
        "tree use there?",
    ],
    mistakes=[
        Mistake("shape", 'Write it as `{"features": ["length (m)"], "depth": 3}`, with your own choices.'),
        Mistake("nested", 'Join lists with `+`, as in `basic + ["my feature"]`.'),
        Mistake("leak", "You will not know that when you meet the animal."),
        Mistake("unknown-feature", "Use the names on the widget's switches."),
    ],
)
def check_my_card(card: Any) -> str:
    if not isinstance(card, dict) or not {"features", "depth"} <= set(card):
        raise Wrong(f"Your `my_card` is `{show(card)}`.", "shape")
    features, depth = card["features"], card["depth"]
    if isinstance(features, list) and any(isinstance(name, list) for name in features):
        raise Wrong("Your features have a list inside a list.", "nested")
    if not isinstance(features, list) or not features or len(set(features)) < len(features):
        raise Wrong("The features should be a list of one or more different names.", "shape")
    if depth is not None and (
        isinstance(depth, bool) or not isinstance(depth, int | np.integer) or depth < 0
    ):
        raise Wrong("The depth should be a whole number, or `None` for no limit.", "shape")
    for name in features:
        if name in LEAKS:
            raise Wrong(f"Your card asks about `{name}`.", "leak")
        if name not in [*VISIBLE, "my feature"]:
            raise Wrong(f"There is no feature called `{name}`.", "unknown-feature")
    return "Your entry is in. No changing it after the next cells."


def biting_share(table: pd.DataFrame) -> float:
    return float((table[table[LEGS]]["label"] == MEAT).mean())


lesson.function(
    "05-biting-share",
    "biting_share",
    retired="def biting_share(table):\n"
    '    return (table[table["walks on two legs"]]["label"] == "eats meat").mean()',
    reference=biting_share,
    inputs=lambda: [dinosaurs(), dinosaurs().head(20), dinosaurs().tail(30)],
    describe=lambda table: f"a table of {len(table)} animals, {table[LEGS].sum()} of them bipeds",
    hints=[
        'First keep only the bipeds: `table[table["walks on two legs"]]`.',
        'Compare their `"label"` column with `"eats meat"`. `sum` counts the Trues, and `len` counts rows.',
    ],
    mistakes=[
        Mistake(
            "all-animals",
            "That is a share of all the animals. Divide by the number of bipeds.",
            like=lambda table: (table["label"] == MEAT).mean(),
        ),
        Mistake(
            "backwards",
            "That is the share of meat-eaters that are bipeds, which is a different question.",
            like=lambda table: table[table["label"] == MEAT][LEGS].mean(),
        ),
        Mistake(
            "no-omnivores",
            'That leaves out the omnivores. Use the column `"label"`.',
            like=lambda table: (table[table[LEGS]]["diet"] == "carnivore").mean(),
        ),
        Mistake(
            "ignores-table",
            "That is the share for all the dinosaurs. Pick the bipeds out of the argument `table`.",
            like=lambda table: biting_share(dinosaurs()),
        ),
        Mistake(
            "column-count",
            'A column does not count as a list does. Use `sum(column == "eats meat")`.',
            when=lambda got, table: isinstance(got, TypeError) and "count()" in str(got),
        ),
        Mistake(
            "loops-over-table",
            "A `for` over a table gives its column names, not its rows. Work with whole columns.",
            when=lambda got, table: isinstance(got, TypeError) and "string indices" in str(got),
        ),
        Mistake(
            "count",
            "A share lies between 0 and 1.",
            when=lambda got, table: got > 1,
        ),
    ],
)


def score(train: pd.DataFrame, test: pd.DataFrame, features: list[str], depth: int | None = 3) -> float:
    tree = DecisionTreeClassifier(max_depth=depth).fit(train[features], train["label"])
    return tree.score(test[features], test["label"])


def sides(table: pd.DataFrame, region: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    return table[table["region"] != region], table[table["region"] == region]


lesson.function(
    "05-score-abroad",
    "score_abroad",
    optional=True,
    reference=lambda table, features, region: score(*sides(table, region), features),
    inputs=lambda: [
        (dinosaurs(), FEATURES, "Asia"),
        (dinosaurs(), FEATURES, "North America"),
        (dinosaurs(), [LENGTH, "is theropod"], "Europe"),
        (dinosaurs()[::2], FEATURES, "Asia"),
    ],
    describe=lambda table, features, region: f"{region}, with {len(features)} features",
    hints=[
        '`table[table["region"] != region]` is the training set. What is the test set?',
        'Fit on `train[features]` and `train["label"]`, and score on the same columns of the test set.',
    ],
    mistakes=[
        Mistake(
            "not-hidden",
            "That tree was fitted on the whole table, so it has seen the region that it is tested on.",
            like=lambda table, features, region: score(table, sides(table, region)[1], features),
        ),
        Mistake(
            "backwards",
            "That trains on the region and tests on the rest. Swap them.",
            like=lambda table, features, region: score(
                sides(table, region)[1], sides(table, region)[0], features
            ),
        ),
        Mistake(
            "same-rows",
            "That tree was fitted on the very rows that it is tested on. Fit it to all the other regions.",
            like=lambda table, features, region: score(
                sides(table, region)[1], sides(table, region)[1], features
            ),
        ),
        Mistake(
            "no-limit",
            "That tree has no depth limit. Give it `max_depth=3`.",
            like=lambda table, features, region: score(*sides(table, region), features, None),
        ),
    ],
)
