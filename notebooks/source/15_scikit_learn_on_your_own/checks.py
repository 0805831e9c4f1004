"""Lesson 15: scikit-learn on your own."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, KFold, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeRegressor

from treecore import datasets
from treecore.course.lesson import Lesson, Mistake, Wrong, same, show
from treecore.course.models import check_model

lesson = Lesson("15")
CALENDAR = ["hour", "day_of_week", "month", "year"]
FOLDS = TimeSeriesSplit(n_splits=4, test_size=2000)
SCORING = "neg_mean_absolute_error"
bikes = cache(datasets.load_bikes)


def add_calendar(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns="time").assign(**{part: getattr(table["time"].dt, part) for part in CALENDAR})


@cache
def parts() -> tuple[Any, ...]:
    X, y = add_calendar(bikes()).drop(columns="rentals"), bikes()["rentals"]
    past = bikes()["time"] < "2012-10-01"
    return X[past], X[~past], y[past], y[~past]


def pipeline(model: Any) -> Pipeline:
    encode = ("text", OneHotEncoder(handle_unknown="ignore"), ["weather"])
    return make_pipeline(ColumnTransformer([encode], remainder="passthrough"), model)


def tree_model() -> Pipeline:
    return pipeline(DecisionTreeRegressor(min_samples_leaf=10, random_state=0))


def rivals() -> dict[str, Pipeline]:
    return {
        "forest": pipeline(RandomForestRegressor(n_estimators=20, min_samples_leaf=3, random_state=0)),
        "boosting": pipeline(HistGradientBoostingRegressor(early_stopping=False)),
    }


def backtest(model: Any, X: Any, y: Any, cv: Any = FOLDS, scoring: str | None = SCORING) -> np.ndarray:
    return -cross_val_score(model, X, y, cv=cv, scoring=scoring)


lesson.question(
    "15-shuffled",
    "A colleague has tried a tree. Cross-validated on shuffled hours from the past, it is out by about 35 "
    "bikes an hour. How far out will it be on months that are still to come?",
    {
        "Less than 35": "It will have a few more rows to learn from, but its job will be harder.",
        "About 35 again": "That holds when new rows are like a random draw from the old ones. Are these?",
        "Between 50 and 70": "You will measure this yourself, and see where the shuffled folds went wrong.",
        "Over 150": "That is as bad as always guessing the mean. The rush hours will still come.",
    },
    answer="Between 50 and 70",
)

lesson.question(
    "15-what-varies",
    "Which will change the error more?",
    {
        "Swapping the forest for boosting, on the same months": "On average that moves it by a few bikes.",
        "Keeping the model, and scoring it on other months": "Some months are much harder than others. So "
        "never compare two models that were scored on different rows.",
    },
    answer="Keeping the model, and scoring it on other months",
)


@lesson.custom(
    "15-read",
    "bikes",
    hints=["`path` is a variable, so it needs no quotes.", "`parse_dates` takes a list of columns' names."],
    mistakes=[
        Mistake("dates-as-text", "Name it in `parse_dates`."),
        Mistake("time-as-index", "Leave out `index_col`: the next steps need `time` as a column."),
    ],
)
def check_read(table: Any) -> str:
    if not isinstance(table, pd.DataFrame):
        raise Wrong(f"`bikes` is `{show(table)}`, and should be a DataFrame.", "wrong-kind")
    if "time" not in table and table.index.name == "time":
        raise Wrong("`time` has become the rows' labels.", "time-as-index")
    if list(table) != list(bikes()) or len(table) != len(bikes()):
        raise Wrong("`bikes` should have the file's rows and columns, with none added or taken away.")
    if table["time"].dtype.kind != "M":
        raise Wrong("Your `time` column is still text.", "dates-as-text")
    if not (table == bikes()).all(axis=None):
        raise Wrong("Some values of `bikes` are not those in the file. Read it again.")
    return f"That is {len(table):,} hours."


@lesson.custom(
    "15-calendar",
    "add_calendar",
    function=True,
    hints=[
        'Begin with `result = table.drop(columns="time")`. The dates are still in `table["time"]`.',
        'One of the four is `result["hour"] = table["time"].dt.hour`. End with `return result`.',
    ],
    mistakes=[
        Mistake("time-kept", "Drop it once you have taken out its parts."),
        Mistake("day-of-month", "`.dt.day` is the day of the month. Which part tells Monday from Sunday?"),
    ],
)
def check_calendar(function: Any) -> None:
    for table in bikes()[::997], bikes()[5::1499].drop(columns="rentals"):
        got, wanted = function(table), add_calendar(table)
        if not isinstance(got, pd.DataFrame):
            raise Wrong(f"Your function gave `{show(got)}`, and should give a table.", "wrong-kind")
        if "time" in got:
            raise Wrong("Your table still has `time`.", "time-kept")
        if lacking := [name for name in wanted if name not in got]:
            raise Wrong(f"Your table lacks `{show(lacking)}`.")
        if extra := [name for name in got if name not in wanted]:
            raise Wrong(f"Your table has `{show(extra)}`, which the exercise does not ask for.")
        for name in wanted:
            if not same(got[name].tolist(), wanted[name].tolist()):
                of_month = name == "day_of_week" and same(got[name], table["time"].dt.day)
                mistake = "day-of-month" if of_month else "other"
                raise Wrong(f"Your `{name}` is not right.", mistake, got=got[name], expected=wanted[name])


@lesson.custom(
    "15-split",
    "parts",
    hints=[
        'The features are `add_calendar(bikes)` without `rentals`. Make `is_past` from `bikes["time"]`.',
        "`features[is_past]` keeps the past, and `features[~is_past]` the rest. Do the same to the labels.",
    ],
    mistakes=[
        Mistake("wrong-order", "The order is: two tables of features, then two columns of labels."),
        Mistake("label-in-features", "A model that is given the answer learns nothing else. Drop it."),
        Mistake("shuffled", "Split at the date, and keep the rows in time order."),
        Mistake("wrong-date", "The test set starts with the very first hour of 1 October 2012."),
    ],
)
def check_split(answer: Any) -> None:
    if not isinstance(answer, list | tuple) or len(answer) != 4:
        raise Wrong("`parts` should be a list of four things.", "wrong-kind")
    kinds = [pd.DataFrame, pd.DataFrame, pd.Series, pd.Series]
    names = ["training features", "test features", "training labels", "test labels"]
    for name, got, kind in zip(names, answer, kinds, strict=True):
        if not isinstance(got, kind):
            swapped = sum(isinstance(part, pd.Series) for part in answer) == 2
            raise Wrong(
                f"Your {name} should be a {kind.__name__}.", "wrong-order" if swapped else "wrong-kind"
            )
    for name, got, wanted in zip(names, answer, parts(), strict=True):
        if got.ndim == 2 and "rentals" in got:
            raise Wrong(f"Your {name} include `rentals`.", "label-in-features")
        if got.ndim == 2 and set(got) != set(wanted):
            raise Wrong(f"Your {name} should have the columns that `add_calendar` gives, but for `rentals`.")
        if not got.index.is_monotonic_increasing:
            raise Wrong(f"Your {name} are shuffled.", "shuffled")
        if len(got) != len(wanted):
            raise Wrong(f"Your {name} have {len(got):,} rows, and should have {len(wanted):,}.", "wrong-date")
        if not np.array_equal(got[list(wanted)] if got.ndim == 2 else got, wanted):
            raise Wrong(f"Your {name} are of the right size, but hold other values.")


lesson.model(
    "15-pipeline",
    "tree_model",
    expected=tree_model,
    data=parts,
    hints=[
        "Follow the houses. The column is `weather`, and the last step is a `DecisionTreeRegressor`.",
        "The tree's setting is `min_samples_leaf`. Then call the pipeline's `fit` with `X_past, y_past`.",
    ],
    mistakes=[Mistake("not-fitted", "Give it `X_past` and `y_past`.")],
)


@lesson.custom(
    "15-plot",
    "boxes",
    hints=[
        "`plot_tree` takes the tree alone, and not the whole pipeline.",
        "Its names must be those of the encoded columns: `feature_names=tree_model[:-1]` and so on.",
    ],
    mistakes=[
        Mistake("no-names", "Give `plot_tree` the `feature_names`."),
        Mistake("wrong-names", "Encoding adds columns and moves them. Ask the preparation for its names."),
        Mistake("wrong-depth", "Give `plot_tree` the `max_depth` that the exercise asks for."),
    ],
)
def check_plot(boxes: Any) -> None:
    if not isinstance(boxes, list) or not boxes or not all(hasattr(box, "get_text") for box in boxes):
        raise Wrong("`boxes` should be what `plot_tree` returns.", "wrong-kind")
    asked = [found[1] for box in boxes if (found := re.search("(.*) <= ", box.get_text()))]
    if len(asked) != 3:
        raise Wrong(f"Your picture should show 3 questions, and shows {len(asked)}.", "wrong-depth")
    if re.fullmatch(r"x\[\d+\]", asked[0], re.IGNORECASE):
        raise Wrong(f"Your root asks about `{asked[0]}`, which tells a reader nothing.", "no-names")
    if not asked[0].endswith("hour"):
        raise Wrong(f"Your root is labelled `{asked[0]}`, which is not what it asks about.", "wrong-names")


def backtests() -> list[tuple[Any, ...]]:
    X, _, y, _ = parts()
    X = X[["hour", "temperature (C)"]]
    return [(LinearRegression(), X, y), (DummyRegressor(), X[:9000], y[:9000])]


lesson.function(
    "15-backtest",
    "backtest",
    reference=backtest,
    inputs=backtests,
    describe=lambda model, X, y: f"a `{type(model).__name__}` on {len(X):,} hours",
    hints=[
        "Make a `TimeSeriesSplit` with the right `n_splits` and `test_size`, and pass it as `cv`.",
        "Pass `scoring` too, and put a minus sign before what `cross_val_score` returns.",
    ],
    mistakes=[
        Mistake("negative", "Those are the scores. Turn them into errors.", like=lambda *a: -backtest(*a)),
        Mistake(
            "r-squared",
            "Without `scoring`, a regressor is scored by R².",
            like=[lambda *a: backtest(*a, scoring=None), lambda *a: -backtest(*a, scoring=None)],  # type: ignore[misc]
        ),
        Mistake(
            "plain-folds",
            "Those folds train on later rows as well as earlier ones. Pass a `TimeSeriesSplit` as `cv`.",
            like=[lambda *a, k=k: backtest(*a, cv=KFold(k)) for k in (4, 5)],  # type: ignore[misc]
        ),
        Mistake(
            "fold-size",
            "Set the size of each fold with `test_size`.",
            like=lambda model, X, y: backtest(model, X, y, TimeSeriesSplit(4)),
        ),
        Mistake("averaged", "Return all four errors, not their mean.", like=lambda *a: backtest(*a).mean()),
    ],
)

lesson.model(
    "15-search",
    "tree_search",
    expected=lambda: GridSearchCV(
        tree_model(), {"decisiontreeregressor__min_samples_leaf": [1, 10, 100]}, cv=FOLDS, scoring=SCORING
    ),
    data=parts,
    hints=[
        "The grid has one key, which starts `decisiontreeregressor__`. Its value is a list.",
        "Give `GridSearchCV` the pipeline, the grid, `cv` and `scoring`. Then call its `fit`.",
    ],
    mistakes=[
        Mistake(
            "not-in-time-order",
            "Your search's folds train on later rows as well as earlier ones. Pass a `TimeSeriesSplit`.",
            when=lambda search: isinstance(search.cv, int | KFold | None),
        ),
        Mistake(
            "r-squared",
            "Without `scoring`, your search goes by R², and not by the mean absolute error.",
            when=lambda search: search.scoring is None,
        ),
    ],
)


@lesson.custom(
    "15-rivals",
    "rivals",
    hints=[
        "The classes are `RandomForestRegressor` and `HistGradientBoostingRegressor`.",
        "`make_pipeline(tree_model[:-1], another_model)` uses the same preparation again.",
    ],
    mistakes=[Mistake("no-preparation", "Put it in a pipeline, after the step that encodes `weather`.")],
)
def check_rivals(answer: Any) -> None:
    if not isinstance(answer, dict) or set(answer) != set(rivals()):
        raise Wrong('`rivals` should be a dictionary with the keys "forest" and "boosting".', "wrong-kind")
    X = parts()[0][::20]
    for name, wanted in rivals().items():
        got = answer[name]
        if isinstance(got, type(wanted[-1])):
            raise Wrong(f"Your {name} is a model on its own.", "no-preparation")
        check_model(got, wanted)
        if clone(got[:-1]).fit_transform(X).shape != wanted[:-1].fit_transform(X).shape:
            seen = f"The preparation of your {name} makes the wrong number of columns."
            raise Wrong(f"{seen} Does it pass the other columns through?", "wrong-columns")


@lesson.custom(
    "15-save",
    "saved",
    hints=[
        "Read the row of means in the table of errors. Cross-validation fitted only copies, so call `fit`.",
        "`joblib.dump` takes the fitted pipeline first, and then the file's name.",
    ],
    mistakes=[
        Mistake("no-preparation", "New rows will need encoding too, so save the whole pipeline."),
        Mistake("not-the-lowest", "Look at the row of means again: a lower error is better."),
    ],
)
def check_saved(files: Any) -> None:
    if not isinstance(files, list) or len(files) != 1 or not Path(files[0]).is_file():
        raise Wrong(
            "`saved` should be what `joblib.dump` returns, and its file should be there.", "wrong-kind"
        )
    model = joblib.load(files[0])
    if isinstance(model, HistGradientBoostingRegressor | RandomForestRegressor):
        raise Wrong("Your file holds only the last step.", "no-preparation")
    if isinstance(model, Pipeline) and isinstance(model[-1], RandomForestRegressor | DecisionTreeRegressor):
        raise Wrong(f"Your file holds a `{type(model[-1]).__name__}`.", "not-the-lowest")
    check_model(model, rivals()["boosting"], parts())


@cache
def winner() -> Pipeline:
    return rivals()["boosting"].fit(parts()[0], parts()[2])


@lesson.custom(
    "15-forecast",
    "forecast",
    hints=[
        "`joblib.load` takes the file's name, and returns the pipeline, already fitted.",
        "Give its `predict` the features of the future hours.",
    ],
    mistakes=[Mistake("other-hours", "Predict the rows of `X_future`.")],
)
def check_forecast(answer: Any) -> None:
    if np.ndim(answer) != 1 or isinstance(answer, Pipeline):
        raise Wrong("`forecast` should hold one number for each hour, as `predict` gives.", "wrong-kind")
    wanted = winner().predict(parts()[1])
    if len(answer) != len(wanted):
        raise Wrong(f"You have {len(answer):,} predictions for {len(wanted):,} hours.", "other-hours")
    if not np.abs(np.asarray(answer) - wanted).mean() < 5:  # A tie may have been broken another way.
        raise Wrong("Those are not the predictions of the model that exercise 9 asks you to save.")


@cache
def final_errors() -> dict[str, float]:
    X_past, X_future, y_past, y_future = parts()
    model = winner()
    misses = model.predict(X_future) - y_future
    return {
        "test": misses.abs().mean(),
        "signed": misses.mean(),
        "squared": (misses**2).mean(),
        "training": (model.predict(X_past) - y_past).abs().mean(),
        "r-squared": model.score(X_future, y_future),
        "tree": (tree_model().fit(X_past, y_past).predict(X_future) - y_future).abs().mean(),
    }


lesson.value(
    "15-test",
    "test_error",
    expected=lambda: final_errors()["test"],
    tolerance=0.6,  # Columns in another order may break a tie another way.
    hints=[
        "The true rentals of those hours are in `y_future`.",
        "`mean_absolute_error` takes the true labels, and then the predictions for the same rows.",
    ],
    mistakes=[
        Mistake("training-rows", "That is its error on the past.", like=lambda: final_errors()["training"]),
        Mistake("r-squared", "A regressor's `score` is R².", like=lambda: final_errors()["r-squared"]),
        Mistake(
            "signed",
            "Forecasts that are too high have cancelled those that are too low. Drop each error's sign "
            "before you take the mean.",
            when=lambda got: abs(abs(got) - abs(final_errors()["signed"])) < 0.6,
        ),
        Mistake(
            "squared",
            "That comes from squaring the errors. The exercise asks for the mean *absolute* error.",
            when=lambda got: any(
                abs(got / final_errors()["squared"] ** power - 1) < 0.02 for power in (1, 0.5)
            ),
        ),
        Mistake(
            "the-tree", "That is the tree's error. Mark `forecast`.", like=lambda: final_errors()["tree"]
        ),
    ],
)

lesson.value(
    "15-diagnose",
    "flawed_steps",
    expected={2, 5},
    praise="Weeks ahead, nobody knows the hour before. And a test set that picks the setting is no longer a "
    "test: Sam needed a backtest for that.",
    hints=[
        "For each feature, ask whether Sam will know it on the day when the forecast is made.",
        "For each choice, ask which rows it was made with.",
    ],
    mistakes=[
        Mistake(
            "calendar",
            "Step 1 looks at each row alone, and a calendar is known in advance. It leaks nothing.",
            when=lambda steps: 1 in steps,
        ),
        Mistake(
            "sound-step",
            "Steps that learn only from the training set, or that set the test set aside, are sound.",
            when=lambda steps: {3, 4, 6} & set(steps),
        ),
    ],
)


@lesson.custom(
    "15-penguins",
    "penguin_search",
    optional=True,
    hints=[
        "Some penguins have no recorded `sex`. Leave those rows out before you split.",
        "The recipe works as it stands, with another file, another `target`, and `unfair = []`.",
    ],
    mistakes=[
        Mistake("no-test-set", "Put a test set aside first, and search on the rest."),
        Mistake("one-setting", "Give the grid two or more to choose from."),
    ],
)
def check_penguins(search: Any) -> None:
    if not hasattr(search, "refit"):
        raise Wrong("`penguin_search` should be a search, such as a `GridSearchCV`.", "wrong-class")
    if not hasattr(search, "best_estimator_"):
        raise Wrong("Your search has no best model yet. Call its `fit`.", "not-fitted")
    model, birds = search.best_estimator_, datasets.load_penguins()
    if not isinstance(model, Pipeline) or not isinstance(model[-1], RandomForestClassifier):
        raise Wrong("Search over a pipeline that ends in a `RandomForestClassifier`.", "wrong-class")
    if set(model.classes_) != {"female", "male"}:
        raise Wrong(f"Your classes are `{show(model.classes_)}`, and not the two sexes.", "wrong-labels")
    if "sex" in model.feature_names_in_:
        raise Wrong("`sex` is among your features. Drop it from them.", "wrong-columns")
    if len(search.cv_results_["params"]) < 2:
        raise Wrong("Your search tried only one setting.", "one-setting")
    if len(model[-1].estimators_samples_[0]) >= birds["sex"].count():
        raise Wrong("Your forest learned from every penguin whose sex is known.", "no-test-set")
    predicted = model.predict(birds[model.feature_names_in_])  # Some of these rows have gaps.
    if (accuracy := (predicted == birds["sex"]).sum() / birds["sex"].count()) < 0.75:
        raise Wrong(f"Your forest gets only {accuracy:.0%} right. Do the measurements reach it?")
