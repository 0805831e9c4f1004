"""The project as a plain pandas and scikit-learn script. Names go in only as string literals, by `repr`."""

import runpy
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from treecore.course.project.scores import Scores
from treecore.course.project.spreadsheet import as_csv, heading
from treecore.estimators.problem import kind_of

TEMPLATE = """\
# The same study in scikit-learn alone. Its models are fitted afresh, and can differ from the saved one.
from pathlib import Path

import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.dummy import Dummy{family}
from sklearn.ensemble import RandomForest{family}
from sklearn.metrics import {metric}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTree{family}

target = {target}
numbers = {numbers}
categories = {categories}


def read(name):
    text = dict.fromkeys({text}, str)
    table = pd.read_csv(Path(__file__).parent / name, dtype=text, keep_default_na=False, na_values=[""])
{dates}    return table[numbers + categories], table[target]


# Both files must be in the same folder as this script.
X_train, y_train = read("training_rows.csv")
X_test, y_test = read("test_rows.csv")

# scikit-learn needs numbers, so each category becomes a column of 0s and 1s.
one_hot = OneHotEncoder(handle_unknown="ignore", max_categories=20, sparse_output=False)
models = {{
    "baseline": {baseline},
    "tree": {tree},
    "forest": {forest},
}}

# Fit each model on the training rows, and score it on the test rows.
scores = {{}}
for name, model in models.items():
    prepare = ColumnTransformer([("words", one_hot, categories)], remainder="passthrough")
    pipeline = make_pipeline(prepare, model).fit(X_train, y_train)
    scores[name] = {metric}(y_test, pipeline.predict(X_test))
    print(f"{{name}}: {measure} {{scores[name]:{digits}}}", flush=True)
"""
DATES = """\
    for column in {names}:  # Dates become days since 1970.
        dates = pd.to_datetime(table[column], format="ISO8601", utc=True)
        table[column] = (dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
"""


class Script:
    """`code` reads the same training and test rows, and fits the same three kinds of model."""

    def __init__(self, scores: Scores) -> None:
        self.problem, classes = scores.problem, scores.classes
        kinds = {heading(name): kind_of(column) for name, column in self.problem.X_train.items()}
        dates = [name for name in kinds if kinds[name] == "date"]
        numbers = [name for name in kinds if kinds[name] in ("number", "date")]
        self.code = TEMPLATE.format(
            family="Classifier" if classes else "Regressor",
            metric="accuracy_score" if classes else "mean_absolute_error",
            measure=scores.measure,
            digits=".1%" if classes else ",.0f" if scores.score("baseline") >= 1000 else ".4g",
            target=repr(heading(self.problem.target)),
            numbers=repr(numbers),
            categories=repr([name for name in kinds if name not in numbers]),
            text="[*categories, target]" if kind_of(self.problem.y_train) == "text" else "categories",
            dates=DATES.format(names=repr(dates)) if dates else "",
            **{name: self._call(model) for name, model in scores.models.items()},
        )

    def _call(self, model: Any) -> str:
        """The call that makes this model, naming only the settings that are not the defaults."""
        usual = type(model)().get_params()
        settings = {name: value for name, value in model.get_params().items() if value != usual[name]}
        settings.pop("oob_score", None)  # It changes no prediction, and may be a function.
        if settings.get("max_depth") == 0:  # scikit-learn's way to ask for no split at all
            settings = {"min_samples_split": len(self.problem.y_train) + 1}
        if callable(settings.get("criterion")):
            raise ValueError('scikit-learn cannot use your own criterion. Choose "gini" or "entropy".')
        if "random_state" in usual:
            settings.setdefault("random_state", 0)
        plain = {name: v.item() if isinstance(v, np.generic) else v for name, v in settings.items()}
        listed = ", ".join(f"{name}={value!r}" for name, value in plain.items())
        return f"{type(model).__name__}({listed})"

    @cached_property
    def files(self) -> dict[str, bytes]:
        problem = self.problem
        return {
            "model.py": self.code.encode(),
            "training_rows.csv": as_csv(_together(problem.X_train, problem.y_train)),
            "test_rows.csv": as_csv(_together(problem.X_test, problem.y_test)),
        }

    def run(self) -> dict[str, float]:
        """Run the script in a temporary folder, and return its scores."""
        print("Running the script...", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            for name, content in self.files.items():
                Path(folder, name).write_bytes(content)
            return runpy.run_path(str(Path(folder, "model.py")))["scores"]

    def __repr__(self) -> str:
        return self.code


def _together(X: pd.DataFrame, y: pd.Series) -> pd.DataFrame:
    table = X.join(y)
    for name in table.select_dtypes("timedelta").columns:
        table[name] = table[name].dt.total_seconds()
    return table
