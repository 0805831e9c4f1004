"""A fitted model with all that it needs to predict a new file, in the notebook or from its saved folder."""

import io
import json
import pickle
import warnings
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from treecore.course.project.spreadsheet import as_csv
from treecore.estimators.problem import Problem
from treecore.support.wording import counted
from treecore.support.writing import kept, save_file
from treecore.tables import TableError, read_table
from treecore.tables.reading import quoted

FORMAT = 1
ABOUT, MODEL = "project.json", "model.pickle"
OUR_CLASSES = "treecore.estimators.", "treecore.tree", "treecore.column"
THEIR_NAMES = {
    "numpy": {"ndarray", "dtype", "scalar", "_reconstruct"},
    "sklearn": {"accuracy_score", "mean_absolute_error", "r2_score"},  # a forest's `oob_score`
}


@dataclass
class Predictor:
    model: Any
    target: str
    features: list[str]
    ids: list[str]
    ranges: dict[str, list[float]]  # the lowest and highest training value of each number
    reading: dict[str, Any]

    @classmethod
    def of(cls, model: Any, problem: Problem) -> "Predictor":
        numbers = problem.X_train.select_dtypes("number", exclude="timedelta").dropna(axis=1, how="all")
        ranges = {str(name): [float(column.min()), float(column.max())] for name, column in numbers.items()}
        reading = deepcopy(problem.reading)  # IDs, and all else that is no feature, are read as written.
        reading["options"]["text"] = [*reading["options"].get("text", ()), *problem.left_out, problem.target]
        reading["columns"] |= {name: {"kind": None} for name in problem.ids if name in problem.left_out}
        return cls(model, problem.target, list(problem.X_train.columns), problem.ids, ranges, reading)

    def files(self) -> dict[str, bytes]:
        about = {"format": FORMAT} | {name: value for name, value in vars(self).items() if name != "model"}
        return {ABOUT: json.dumps(about, indent=1).encode(), MODEL: pickle.dumps(self.model, protocol=4)}

    @classmethod
    def load(cls, folder: Path) -> "Predictor":
        if not (folder / ABOUT).is_file():
            raise TableError(f"{folder} holds no saved model. Give the folder that lesson 14 saved.")
        try:
            about = json.loads((folder / ABOUT).read_bytes())
            if about.pop("format") <= FORMAT:
                return cls(_ModelsOnly(io.BytesIO((folder / MODEL).read_bytes())).load(), **about)
        except Exception as error:  # A damaged pickle can raise anything.
            raise TableError(f"The model in {folder} cannot be opened ({error}). Save it again.") from None
        raise TableError(f"{folder} was saved by a newer treecore. Upgrade treecore, and try again.")

    def predict_file(self, file: Any, **options: Any) -> pd.DataFrame:
        return self.predict(read_table(file, like=self.reading, **options))

    def predict(self, rows: pd.DataFrame) -> pd.DataFrame:
        if absent := [name for name in self.features if name not in rows]:
            raise TableError(
                f"The model needs columns that the new file lacks: {quoted(absent)}. Add them to the file, "
                "or untick them in the column check. If you made them yourself, make them for the new rows."
            )
        for name, (low, high) in self.ranges.items():
            values = pd.to_numeric(rows[name], errors="coerce").dropna()
            if (~values.between(low, high)).sum() > len(values) / 2:
                print(
                    f"Note: {name!r} is mostly outside {low:,.10g} to {high:,.10g}, its range in training. "
                    "A tree answers as it would at the nearer end. Is the unit the same?"
                )
        ids = [name for name in self.ids if name in rows]
        numbered = {"row number" if self.target == "row" else "row": range(1, len(rows) + 1)}
        predictions = rows[ids[:1]].copy() if ids else pd.DataFrame(numbered)
        with warnings.catch_warnings(record=True) as unseen_levels:
            warnings.simplefilter("always")
            predictions[self.target] = self.model.predict(rows[self.features])
        for warning in unseen_levels:
            print("Note:", warning.message)
        return predictions


class _ModelsOnly(pickle.Unpickler):
    """An ordinary pickle can run any code, and a project may be somebody else's."""

    def find_class(self, module: str, name: str) -> Any:
        if name in THEIR_NAMES.get(module.partition(".")[0], ()) and "__main__" not in module:
            return super().find_class(module, name)
        if module.startswith(OUR_CLASSES):
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__.startswith(OUR_CLASSES):
                return found
        raise pickle.UnpicklingError(f"it asks for {module}.{name}, which is no part of a model")


def predict_file(folder: str | Path, file: Any, **options: Any) -> pd.DataFrame:
    """Predict a file's rows with a saved project, as `treecore predict` does.

    Parameters
    ----------
    folder : str or Path
        What `save_project` returned.
    file : str or Path
        A table with the project's features. It is read as the training file was.
    **options
        For `read_table`, such as `sheet`.
    """
    return Predictor.load(Path(folder).expanduser()).predict_file(file, **options)


def predict_rows(model: Any, rows: pd.DataFrame, problem: Problem) -> pd.DataFrame:
    """Two columns: the rows' ID if they have one, or else their number from 1, and the prediction.

    Parameters
    ----------
    model : estimator
        A model fitted on the problem's training rows.
    rows : DataFrame
        New rows, read with `like=`.
    problem : Problem
        It names the features, the ID and the target.
    """
    return Predictor.of(model, problem).predict(rows)


def save_predictions(predictions: pd.DataFrame, name: str | Path = "predictions.csv") -> Path:
    """Write a CSV file, and return where it is.

    Parameters
    ----------
    predictions : DataFrame
        What `predict_file` or `predict_rows` returned.
    name : str or Path
        If a different file has that name, a number is added.
    """
    wanted = Path(name).expanduser()
    path = save_file(wanted, as_csv(predictions))
    print(f"Saved {counted(len(predictions), 'prediction')} as {path}.{kept(wanted, path)}")
    return path
