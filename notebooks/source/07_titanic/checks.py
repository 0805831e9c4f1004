"""Lesson 07: the Titanic."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import ge, gt
from typing import Any

import joblib
import pandas as pd
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import treecore
from treecore.course.calls import python_says
from treecore.course.figures.titanic import SEVEN, folds, split
from treecore.course.lesson import Lesson, Mistake, Wrong, same, show
from treecore.course.models import check_model
from treecore.datasets import load_penguins, load_titanic
from treecore.estimators.tuning import TuningCurve

lesson = Lesson("07")
Labels = Sequence[str]
Numbers = Sequence[float]
DIED, SURVIVED = "died", "survived"

lesson.question(
    "07-best-column",
    "A tree may ask just one question, about any one column. Which column gives the best score on the "
    "training rows?",
    {
        "sex": "It is the most useful column, but the question was about the training score.",
        "name": "Nearly everyone has a name of their own, so one question can simply list the survivors.",
        "pclass": "Class mattered, but every class has many survivors and many who died.",
        "age": "Children fared better, but there were few of them.",
    },
    answer="name",
)

lesson.question(
    "07-full-tree",
    "A fully grown tree can use all seven columns. Under cross-validation, how will it compare "
    'with the rule "women survive"?',
    {
        "Far better": "It is far better on the rows that it trained on. Many of its leaves describe one "
        "person.",
        "A little better": "It finds the rule's question, and some other good ones. Then it keeps going.",
        "No better": "What it gains from its good questions, it loses by memorising accidents.",
    },
    answer="No better",
)

lesson.question(
    "07-new-port",
    "A new row gives Belfast as its port. No training row did. What does scikit-learn's encoder do?",
    {
        "Puts 0 in every port's column": "Your `one_hot` does that. scikit-learn does it only if you ask.",
        "Adds a column for Belfast": "The columns were fixed by `fit`. A model could not use an extra one.",
        "Uses the commonest port": "That would be a guess, and the encoder makes none.",
        "Stops with an error": "Unless you say otherwise, it refuses any category that it was not fitted on.",
    },
    answer="Stops with an error",
)


def rule_score(table: pd.DataFrame) -> float:
    return float(((table["sex"] == "female") == (table["survived"] == SURVIVED)).mean())


def share_of_women_right() -> float:
    table = split()[0]
    return rule_score(table[table["sex"] == "female"])


lesson.value(
    "07-rule",
    "rule_score",
    retired='rule_score = ((train["sex"] == "female") == (train["survived"] == "survived")).mean()',
    expected=lambda: rule_score(split()[0]),
    tolerance=0.0006,
    hints=[
        "The rule is right about two groups of people: the women who survived, and the men who died.",
        "Add those two cells of the table, and divide by `len(train)`.",
    ],
    mistakes=[
        Mistake(
            "women-only",
            "That counts only the women. The rule makes a prediction about every man too.",
            when=lambda got: any(
                abs(got - share_of_women_right() * part) < 0.005
                for part in (1, (split()[0]["sex"] == "female").mean())
            ),
        ),
        Mistake(
            "backwards",
            "That is the share that the rule gets wrong.",
            like=lambda: 1 - rule_score(split()[0]),
        ),
        Mistake(
            "whole-table",
            "That includes the test set. Use `train`.",
            # To two places the right answer is the same, and that is a mistake of rounding.
            when=lambda got: got != round(got, 2) and abs(got - rule_score(load_titanic())) < 0.0006,
        ),
        Mistake(
            "survivors",
            "That is how many survived, or died. The rule is right about some of each: which ones?",
            when=lambda got: abs(min(got, 1 - got) - (split()[0]["survived"] == SURVIVED).mean()) < 0.005,
        ),
        Mistake("not-a-share", "Give a share, from 0 to 1.", when=lambda got: got > 1),
    ],
)


@lesson.custom(
    "07-leaks",
    "leaks",
    hints=[
        "Read the table of columns again. For each, ask whether anyone knew it on the day that the ship "
        "sailed.",
        "There are two. A column can be a leak and still score badly on its own.",
    ],
    mistakes=[
        Mistake("not-columns", 'Give a list of column names in quotes, such as `["age", "fare"]`.'),
        Mistake("label", "That is the label itself. Which features give it away?"),
        Mistake("known-before", "It may or may not be useful, but it was known before the ship sailed."),
        Mistake("no-boat", "One column scores almost perfectly even on new rows. When was it written down?"),
        Mistake("only-boat", "There is another. It scores badly, but who could have a value in it?"),
    ],
)
def check_leaks(answer: Any) -> str:
    names = {answer} if isinstance(answer, str) else set(answer)
    if unknown := names - set(load_titanic()):
        raise Wrong(f"There is no column `{show(min(unknown, key=str))}`.", "not-columns")
    if "survived" in names:
        raise Wrong("You listed `survived`.", "label")
    if innocent := names - {"boat", "body", "cabin"}:
        raise Wrong(f"You listed `{min(innocent)}`.", "known-before")
    if not {"boat", "body"} <= names:
        raise Wrong("Your list is not complete.", "only-boat" if "boat" in names else "no-boat")
    return "You are right to suspect `cabin` too." if "cabin" in names else ""


@cache
def leaf_curve() -> TuningCurve:
    table = split()[0]
    tree, sizes = treecore.DecisionTreeClassifier(), [2, 4, 8, 16, 32, 64, 128]
    return treecore.tuning_curve(tree, table[SEVEN], table["survived"], "max_leaf_nodes", sizes, folds())


lesson.value(
    "07-tune",
    "leaves_score",
    retired='by_leaves = treecore.tuning_curve(full, X, y, "max_leaf_nodes", leaf_limits, cv=folds)\n'
    'leaves_score = by_leaves.summary["validation"].max()',
    expected=lambda: leaf_curve().summary["validation"].max(),
    tolerance=0.0006,
    hints=[
        'Call `treecore.tuning_curve` as above, with `"max_leaf_nodes"` and `leaf_limits`. Keep `cv=folds`.',
        'Its `.summary` is a table. You want the largest number in the column `"validation"`.',
    ],
    mistakes=[
        Mistake(
            "training-score",
            "That is a training score, which always favours the biggest tree.",
            like=lambda: leaf_curve().summary["training"].max(),
        ),
        Mistake(
            "the-setting",
            "That is the best number of leaves. What does it score?",
            like=lambda: leaf_curve().best,
        ),
        Mistake(
            "mean-of-all",
            "That averages over all seven limits. Each score is a mean already, so take the largest.",
            like=lambda: leaf_curve().summary["validation"].mean(),
        ),
        Mistake(
            "whole-curve",
            'That holds a score for every limit. Find the largest in `.summary["validation"]`.',
            when=lambda got: isinstance(got, TuningCurve | pd.DataFrame | pd.Series),
        ),
        Mistake(
            "other-folds",
            "That is near. Check that you tuned `max_leaf_nodes` with `cv=folds`, and give three decimal "
            "places.",
            when=lambda got: 0.79 < got < 0.84,
        ),
    ],
)


def one_hot(value: str, levels: Labels) -> list[int]:
    return [int(value == level) for level in levels]


PORTS = ["Cherbourg", "Queenstown", "Southampton"]
lesson.function(
    "07-one-hot",
    "one_hot",
    optional=True,
    reference=one_hot,
    inputs=[
        ("Queenstown", PORTS),
        ("Cherbourg", PORTS),
        ("male", ["female", "male"]),
        ("female", ["male", "female"]),
        ("Belfast", PORTS),
    ],
    hints=[
        "Build a list with one entry for each of the `levels`, in their order.",
        "An entry is 1 if that level equals `value`, and otherwise 0.",
    ],
    mistakes=[
        Mistake(
            "one-number",
            "One number would put the levels in an order. Return a list, with an entry for each level.",
            when=lambda got, value, levels: isinstance(got, int),
        ),
        Mistake(
            "unseen",
            "That value is not among the levels, so it matches none of them. What should each entry be?",
            when=lambda got, value, levels: value not in levels,
        ),
        Mistake(
            "part-of-a-word",
            'Compare with `==`. The word "male" is `in` the word "female".',
            like=[lambda v, levels: [v in a for a in levels], lambda v, levels: [a in v for a in levels]],
        ),
        Mistake(
            "backwards",
            "The 1 marks the level that matches.",
            like=lambda value, levels: [value != level for level in levels],
        ),
    ],
)


def only_right(actual: Labels, first: Labels, second: Labels) -> int:
    return sum(a == truth != b for truth, a, b in zip(actual, first, second, strict=True))


def alike(one: Labels, other: Labels) -> int:
    return sum(a == b for a, b in zip(one, other, strict=True))


def fates(letters: str) -> list[str]:
    return [SURVIVED if letter == "s" else DIED for letter in letters]


lesson.function(
    "07-only-right",
    "only_right",
    retired="def only_right(actual, first, second):\n"
    "    return sum(a == truth and b != truth for truth, a, b in zip(actual, first, second))",
    reference=only_right,
    inputs=[
        (fates("sddsd"), fates("sdddd"), fates("dsdsd")),
        (fates("sdd"), fates("sds"), fates("sds")),
        (fates("ssdd"), fates("dsss"), fates("sddd")),
    ],
    hints=[
        "`zip` takes three lists as happily as two: `for truth, a, b in zip(actual, first, second):`.",
        "Count a row when two things are both true: `a` matches the truth, and `b` does not.",
    ],
    mistakes=[
        Mistake(
            "whole-lists",
            "These are plain lists, so `==` gives one answer for the whole list. Loop over them with `zip`.",
            when=lambda got, *_: isinstance(got, bool) or "'bool' object" in str(got),
        ),
        Mistake(
            "both-right",
            "That includes the rows that both models get right.",
            like=lambda actual, first, second: alike(actual, first),
        ),
        Mistake(
            "every-disagreement",
            "That counts every disagreement. Keep only those that the first model wins.",
            like=lambda actual, first, second: len(actual) - alike(first, second),
        ),
        Mistake(
            "difference",
            "That is the first model's wins less its losses. Count only its wins.",
            like=lambda actual, first, second: alike(actual, first) - alike(actual, second),
        ),
        Mistake(
            "swapped",
            "Those are the rows that only the second model gets right.",
            like=lambda actual, first, second: only_right(actual, second, first),
        ),
    ],
)


def called(actual: Labels, chances: Numbers, threshold: float, above: Callable[..., bool] = gt) -> list[str]:
    """The true labels of those who are predicted to survive."""
    return [truth for truth, chance in zip(actual, chances, strict=True) if above(chance, threshold)]


def rate(actual: Labels, chances: Numbers, threshold: float, label: str = DIED, **how: Any) -> float:
    return called(actual, chances, threshold, **how).count(label) / actual.count(label)


lesson.function(
    "07-false-alarms",
    "false_alarm_rate",
    retired="def false_alarm_rate(actual, probabilities, threshold):\n"
    '    alarms = [p > threshold for truth, p in zip(actual, probabilities) if truth == "died"]\n'
    "    return sum(alarms) / len(alarms)",
    reference=rate,
    inputs=[
        (fates("ddddsss"), [0.1, 0.2, 0.3, 0.8, 0.4, 0.7, 0.9], 0.5),
        (fates("sdsdd"), [0.9, 0.6, 0.7, 0.3, 0.1], 0.2),
        (fates("dsdd"), [0.25, 0.8, 0.5, 0.1], 0.25),
    ],
    hints=[
        'Loop over `zip(actual, probabilities)`, and look only at the people whose label is "died".',
        "Count those whose probability is above the threshold, and divide by the number who died.",
    ],
    mistakes=[
        Mistake(
            "nobody-died",
            'It found nobody who died. The labels are the words `"died"` and `"survived"`.',
            when=lambda got, *_: isinstance(got, ZeroDivisionError),
        ),
        Mistake(
            "a-count",
            "That is the number of false alarms. A rate divides it by the number who died.",
            like=lambda *given: called(*given).count(DIED),
        ),
        Mistake(
            "out-of-all",
            "That is out of everyone. This rate is out of those who died.",
            like=lambda actual, *rest: called(actual, *rest).count(DIED) / len(actual),
        ),
        Mistake(
            "out-of-alarms",
            "That is out of those predicted to survive, which makes it 1 minus the precision.",
            like=lambda *given: called(*given).count(DIED) / len(called(*given)),
        ),
        Mistake("recall", "That is the recall. Look at those who died.", like=partial(rate, label=SURVIVED)),
        Mistake(
            "backwards",
            "That is the share who are rightly predicted to have died.",
            like=lambda *given: 1 - rate(*given),
        ),
        Mistake(
            "on-the-threshold",
            "One probability there is exactly on the threshold, and so is not above it.",
            like=lambda *given: rate(*given, above=ge),
        ),
    ],
)


def training_rows() -> tuple[pd.DataFrame, pd.Series]:
    train = split()[0]
    return train[SEVEN], train["survived"]


def preprocessing(X: pd.DataFrame) -> ColumnTransformer:
    numbers = list(X.select_dtypes("number"))
    words = [column for column in X if column not in numbers]
    encoder = OneHotEncoder(handle_unknown="ignore")
    return ColumnTransformer(
        [("fill", SimpleImputer(strategy="median"), numbers), ("encode", encoder, words)]
    )


def insist_on_coping(use: Callable[[pd.DataFrame], Any], X: pd.DataFrame, column: str) -> None:
    """`use` must take rows with a category that it has never seen."""
    try:
        use(X.head().assign(**{column: "somewhere new"}))
    except ValueError:
        raise Wrong(f"A row with a new category in `{column}` causes an error.", "unseen-category") from None


UNSEEN = Mistake("unseen-category", "Which setting of `OneHotEncoder` says what to do with one?")


@lesson.custom(
    "07-preprocess",
    "preprocess",
    hints=[
        "Start from `example`. It needs the same two parts, with other columns and other settings.",
        "`numbers` and `words` are lists already, so they go in with no quotes or extra brackets.",
        "The imputer's `strategy` changes, and the encoder needs `handle_unknown`.",
    ],
    mistakes=[
        UNSEEN,
        Mistake(
            "cannot-fit",
            "Each part is `(name, transformer, list of columns)`, with the numbers going to the imputer and "
            "the words to the encoder.",
        ),
    ],
)
def check_preprocess(answer: Any) -> None:
    X, y = training_rows()
    free = ["handle_unknown"]
    if isinstance(answer, ColumnTransformer) and any(len(part) != 3 for part in answer.transformers):
        raise Wrong("One of your parts does not hold three things.", "cannot-fit")
    try:
        check_model(answer, preprocessing(X), free=free)
        fitted = clone(answer).fit(X)
    except (ValueError, TypeError, IndexError, KeyError) as error:
        raise Wrong(f"It cannot be fitted to `X`. {python_says(error)}", "cannot-fit") from None
    check_model(fitted, preprocessing(X), (X, y), free)
    insist_on_coping(fitted.transform, X, "embarked")


@lesson.custom(
    "07-repair",
    "repaired",
    hints=[
        'Compare `sams.select_dtypes("number")` with your `numbers`, and `sams.isna().sum()` with `missing`.',
        "How does this file write a missing value? One option of `read_csv` takes that text.",
    ],
    mistakes=[
        Mistake("not-the-table", "Give the whole table, with all of its rows and its seven columns."),
        Mistake("still-text", "Which of its values is not a number?"),
        Mistake("mended-late", "pandas chose its type on reading the file. Tell `read_csv` what `?` means."),
        Mistake("filled", "Leave missing values as NaN. Filling them is the imputer's job, in a pipeline."),
    ],
)
def check_repair(answer: Any) -> None:
    X = training_rows()[0]
    if not isinstance(answer, pd.DataFrame):
        raise Wrong("That is not a table.", "not-the-table")
    if answer.shape != X.shape or set(answer) != set(X):
        sizes = f"The shape of Sam's table, rows by columns, is {X.shape}. Yours is {answer.shape}."
        raise Wrong("A column's name has changed." if answer.shape == X.shape else sizes, "not-the-table")
    for column in X.select_dtypes("number"):
        if not pd.api.types.is_numeric_dtype(answer[column]):
            slip = "still-text" if answer[column].isin(["?"]).any() else "mended-late"
            raise Wrong(f"Your `{column}` column is still text.", slip)
    for column in X:
        if answer[column].isna().sum() < X[column].isna().sum():
            raise Wrong(f"Your `{column}` column has values that Sam's file does not.", "filled")
        if not same(answer[column].dropna().tolist(), X[column].dropna().tolist()):
            raise Wrong(f"Your `{column}` column no longer holds the values in Sam's file.")


def depth_search() -> GridSearchCV:
    pipeline = make_pipeline(preprocessing(training_rows()[0]), DecisionTreeClassifier(random_state=0))
    return GridSearchCV(pipeline, {"decisiontreeclassifier__max_depth": [1, 3, 8, None]}, cv=folds())


lesson.model(
    "07-search",
    "search",
    expected=depth_search,
    data=training_rows,
    free=["handle_unknown"],
    builds_on=["07-preprocess"],
    hints=[
        "Follow `chain` and `trial`: a pipeline, then a grid, then the search, then `fit`.",
        "The grid's one key is the tree's step name, two underscores and `max_depth`. Its value is `depths`.",
    ],
    mistakes=[
        Mistake(
            "no-step-name",
            "A pipeline has several steps, so the grid must say whose setting it is: `step__setting`.",
            when=lambda search: (
                hasattr(search.estimator, "steps") and any("__" not in key for key in search.param_grid)
            ),
        ),
        Mistake(
            "tree-alone",
            "That searches a tree alone. Search the whole pipeline, so that each fold gets its own imputer.",
            when=lambda search: isinstance(search.estimator, DecisionTreeClassifier),
        ),
        Mistake(
            "the-example",
            "Your pipeline keeps only `age` and `embarked`, as `example` and `chain` do. Begin it with your "
            "own `preprocess`.",
            when=lambda search: (
                [part[2] for part in search.estimator[0].transformers] == [["age"], ["embarked"]]
            ),
        ),
    ],
)


@lesson.custom(
    "07-penguins",
    "penguin_model",
    hints=[
        'Begin with `pd.read_csv(datasets.csv_file("penguins"))`. Set `species` apart, and split.',
        "`preprocess` lists the Titanic's columns, so make a new `ColumnTransformer` from the penguins' own.",
        "Join it to a tree with `make_pipeline`, and fit that on the training rows.",
    ],
    mistakes=[
        UNSEEN,
        Mistake("column-dropped", "A `ColumnTransformer` drops any column that it is not given."),
    ],
)
def check_penguins(answer: Any) -> str:
    penguins = load_penguins()
    X, y = penguins.drop(columns="species"), penguins["species"]
    data = X_train, X_test, _, _ = train_test_split(X, y, test_size=0.2, random_state=0)
    tree = DecisionTreeClassifier()
    check_model(answer, make_pipeline(preprocessing(X), tree), data, ["steps", *tree.get_params()])
    order = list(answer.feature_names_in_)
    X_train, X_test = X_train[order], X_test[order]
    insist_on_coping(answer.predict, X_test, "island")
    made = joblib.hash(answer[:-1].transform(X_train))
    for column in X:
        reversed_column = X_train.assign(**{str(column): X_train[column].to_numpy()[::-1]})
        if joblib.hash(answer[:-1].transform(reversed_column)) == made:
            raise Wrong(f"Nothing from `{column}` reaches your tree.", "column-dropped")
    return "It takes raw rows, with missing values or new islands. Now try its `score` on the test penguins."


def title_of(name: str) -> str:
    title = name.split(", ")[1].split(".")[0]
    return title if title in ("Mr", "Mrs", "Miss", "Master") else "other"


lesson.function(
    "07-title",
    "title_of",
    optional=True,
    reference=title_of,
    same=lambda got, expected: isinstance(got, str) and got == expected,
    inputs=lambda: list(dict.fromkeys(["Allen, Miss. Elisabeth Walton", *split()[0]["name"][:250]])),
    hints=[
        "The title lies between the comma and the first full stop after it.",
        'Split at `", "` and keep the second piece. Split that at `"."`, and keep the first.',
    ],
    mistakes=[
        Mistake(
            "untrimmed",
            "Leave out the space before the title, and the full stop after it.",
            when=lambda got, name: isinstance(got, str) and got != got.strip(" ."),
        ),
        Mistake(
            "part-of-a-word",
            '"Mr" is also `in` "Mrs". Cut the title out, and compare all of it.',
            when=lambda got, name: got == "Mr" and title_of(name) == "Mrs",
        ),
        Mistake(
            "rare-title",
            'Too few people have that title for a model to learn from. Call it `"other"`.',
            when=lambda got, name: title_of(name) == "other" and f", {got}." in name,
        ),
        Mistake(
            "never-matched",
            "Print the piece that you cut out. With a space before it or a full stop after, it is no match.",
            like=lambda name: "other",
        ),
    ],
)
