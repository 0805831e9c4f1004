"""Fitting and predicting, against scikit-learn in the same run. Prints Markdown.

    python benchmarks/fitting.py                  everything
    python benchmarks/fitting.py --quick          the headline figures, in under two minutes
    python benchmarks/fitting.py trees predict --tables Titanic census
    python benchmarks/fitting.py trees --more     on seven other real tables

treecore is given each table as it comes, and encoding it counts. Its rivals are given an array of
ready-made codes. In `predict`, "as codes" gives both sides that array, and "both as it comes" gives both
the DataFrame, with scikit-learn behind the encoder that it needs. Times are processor time on one thread:
the best of up to 15 turns, or one turn for a slow job. A ratio above 1 means that treecore is faster.
"""

import argparse
import io
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stderr
from functools import cache, partial
from statistics import geometric_mean
from typing import Any

import numba
import numpy as np
import pandas as pd
import sklearn
from real_tables import MORE_TABLES, TABLES, Job, job, library
from sklearn import ensemble, tree
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_classification
from sklearn.impute import SimpleImputer
from sklearn.model_selection import StratifiedKFold, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OrdinalEncoder
from threadpoolctl import threadpool_limits

import treecore
from treecore.support.warming import warm_up

Rows = Iterator[list[Any]]
Options = argparse.Namespace
FAMILIES = {"tree": "DecisionTree", "forest": "RandomForest", "boosting": "GradientBoosting"}


@cache
def load(name: str) -> Job:
    return (TABLES | MORE_TABLES)[name]()


def real(options: Options) -> Iterator[tuple[str, Job]]:
    for name in options.tables:
        rows, columns = load(name).X.shape
        yield f"{name}, {rows:,} × {columns}", load(name)


def made_up(rows: int) -> Job:
    X, y = make_classification(rows, 20, n_informative=10, random_state=0)
    return Job(X.astype("float32").astype("float64"), y)


def codes(data: Job, filled: bool = False) -> Job:
    """Numbers only. `GradientBoosting*` refuses missing values, so for it they are `filled` with -1."""
    X = treecore.DecisionTreeRegressor(max_depth=0).fit(data.X, np.zeros(len(data.X))).encode(data.X)
    y = np.asarray(data.y, float) if data.regression else pd.factorize(data.y, sort=True)[0]
    return Job(np.nan_to_num(X, nan=-1) if filled else np.array(X), y, data.regression)


def seconds(*jobs: Callable[[], Any], enough: float = 1.0) -> list[float]:
    """The best time of each job. They take turns, so that a busy spell slows them alike."""
    best, began = [np.inf] * len(jobs), time.process_time()
    for _ in range(15):
        for i, work in enumerate(jobs):
            start = time.process_time()
            with redirect_stderr(io.StringIO()):
                work()
            best[i] = min(best[i], time.process_time() - start)
        if time.process_time() - began > enough:
            break
    return best


def fits(family: str, data: Job, **settings: Any) -> tuple[Callable[[], Any], Callable[[], Any]]:
    """Two functions that each return a fitted model: treecore's, and scikit-learn's."""
    name, ready = FAMILIES[family] + kind_of(data), codes(data, filled=family == "boosting")
    ours, theirs = (
        getattr(module, name)(random_state=0, **settings)
        for module in (treecore, tree if family == "tree" else ensemble)
    )
    return partial(ours.fit, data.X, data.y), partial(theirs.fit, ready.X, ready.y)


def kind_of(data: Job) -> str:
    return "Regressor" if data.regression else "Classifier"


def shown(time: float) -> str:
    return f"{time:.3g} s" if time >= 0.9995 else f"{time * 1000:.3g} ms"


def print_table(title: str, names: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(names)} |\n{'|---' * len(names)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def print_race(title: str, rows: Iterable[list[Any]], *rivals: str, mean: bool = True) -> None:
    """Each row is a job's name, treecore's time, and each rival's time."""
    rivals, ratios = rivals or ("scikit-learn",), []

    def cells(name: str, ours: float, *others: float) -> list[str]:
        ratios.append([other / ours for other in others])
        return [name, shown(ours), *(f"{shown(other)} ({ratio(other / ours)})" for other in others)]

    print_table(title, ["Job", "treecore", *rivals], (cells(*row) for row in rows))
    for rival, each in zip(rivals, zip(*ratios, strict=True), strict=True) if mean else ():
        print(f"\nAgainst {rival}: geometric mean {geometric_mean(each):.2f}×, lowest {min(each):.2f}×.")


def ratio(times: float) -> str:
    return f"{times:.2f}×" if times >= 1 else f"**{times:.2f}×**"


def trees(options: Options) -> None:
    rows = ([name, *seconds(*fits("tree", data))] for name, data in real(options))
    print_race("One full tree (goal: a mean of 2.5×, and none under 1.3×)", rows)


def forests(options: Options) -> None:
    rows = ([name, *seconds(*fits("forest", data))] for name, data in real(options))
    print_race("A forest of 100 trees (goal: a mean of 2.5×, and none under 1.3×)", rows)


def boosting(options: Options) -> None:
    lightgbm = library("lightgbm", "lightgbm")

    def times(data: Job) -> list[float]:
        X, y, _ = codes(data)
        binned = getattr(ensemble, f"HistGradientBoosting{kind_of(data)}")(max_depth=3, early_stopping=False)
        light = getattr(lightgbm, f"LGBM{kind_of(data)}")(max_depth=3, num_leaves=8, n_jobs=1, verbose=-1)
        ours, theirs = fits("boosting", data)
        first, *rivals = seconds(ours, partial(binned.fit, X, y), partial(light.fit, X, y))
        return [first, *seconds(theirs), *rivals]

    print_race(
        "Boosting, 100 rounds at depth 3 (goal: 5× the first rival, and 0.5× the second)",
        ([name, *times(data)] for name, data in real(options)),
        *("`GradientBoosting*`", "`HistGradientBoosting*`", "LightGBM"),
    )


def with_encoder(model: Any, data: Job, filled: bool) -> Any:
    """A scikit-learn model fitted to the table as it comes, behind only such steps as the table needs."""
    levels = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=-1)
    numbers = data.X.select_dtypes("number")
    needed = [
        (levels, data.X.select_dtypes(exclude=["number", "datetime"])),
        (FunctionTransformer(lambda dates: dates.astype("int64")), data.X.select_dtypes("datetime")),
        (SimpleImputer(strategy="constant", fill_value=-1), numbers.loc[:, numbers.isna().any() & filled]),
    ]
    if steps := [(step, list(part)) for step, part in needed if part.shape[1]]:
        model = make_pipeline(make_column_transformer(*steps, remainder="passthrough"), model)
    return clone(model).fit(data.X, data.y)


def predict(options: Options) -> None:
    def ratios(family: str, data: Job) -> Iterator[str]:
        ready, sample = codes(data, filled=family == "boosting"), slice(None, None, 1 + len(data.X) // 3000)
        small = Job(data.X[sample], data.y[sample], data.regression)
        ours, theirs = (fit() for fit in fits(family, small))
        on_codes = fits(family, Job(ready.X[sample], ready.y[sample], data.regression))[0]()
        encoding = with_encoder(theirs, small, filled=family == "boosting")
        found = []
        for n in 1, len(data.X), 100_000:
            rows = np.random.default_rng(0).permutation(max(n, len(data.X)))[:n] % len(data.X)
            table, array = data.X.iloc[rows], ready.X[rows]
            jobs = (ours, table), (on_codes, array), (theirs, array), (encoding, table)
            our_table, our_array, their_array, their_table = seconds(
                *(partial(model.predict, X) for model, X in jobs), enough=0.4
            )
            found.append([their_array / our_table, their_array / our_array, their_table / our_table])
        return map(ratio, np.ravel(found, order="F"))

    races, sizes = ["As it comes", "As codes", "Both as it comes"], ["1 row", "all rows", "100,000 rows"]
    print_table(
        "Predicting, by models fitted to at most 3,000 rows (goal: 1× or more)",
        ["Job", *(f"{race}: {size}" for race in races for size in sizes)],
        ([f"{each}, {name}", *ratios(each, load(name))] for each in FAMILIES for name in options.tables),
    )


def others(_: Options) -> None:
    def rows() -> Rows:
        iris, plain = job(treecore.datasets.load_iris(), "species"), made_up(20_000)
        yield ["one tree on iris, as it comes", *seconds(*fits("tree", iris))]
        yield ["one tree on iris, as codes", *seconds(*fits("tree", codes(iris)))]
        rng = np.random.default_rng(0)
        y = np.arange(5000) % 1000
        many = Job(rng.normal(size=(1000, 10))[y] + rng.normal(size=(5000, 10)) / 3, y)
        yield ["1,000 classes, 5,000 × 10, made up", *seconds(*fits("tree", many))]
        yield ["20,000 × 20, made up", *seconds(*fits("tree", plain))]
        yield ["the same, `criterion='entropy'`", *seconds(*fits("tree", plain, criterion="entropy"))]
        yield ["the same, `max_leaf_nodes=32`", *seconds(*fits("tree", plain, max_leaf_nodes=32))]
        yield ["census, `max_leaf_nodes=32`", *seconds(*fits("tree", load("census"), max_leaf_nodes=32))]
        yield ["census, `max_depth=3`", *seconds(*fits("tree", load("census"), max_depth=3))]
        yield ["`tuning_curve`: Titanic, 20 depths, 5 folds", *tuning_times()]

    print_race("Other fits (goal: 1× or more)", rows(), mean=False)


def tuning_times() -> list[float]:
    data, depths, folds = load("Titanic"), range(1, 21), StratifiedKFold(5, shuffle=True, random_state=0)
    (X, y, _), ours, theirs = codes(data), treecore.DecisionTreeClassifier(), tree.DecisionTreeClassifier()
    return seconds(
        partial(treecore.tuning_curve, ours, data.X, data.y, "max_depth", depths, cv=folds),
        partial(validation_curve, theirs, X, y, param_name="max_depth", param_range=depths, cv=folds),
    )


def scale(_: Options) -> None:
    data = made_up(10**6)
    ours, theirs = fits("tree", data)
    print_race("One full tree at scale (goal: 2×)", [["1,000,000 × 20", *seconds(ours, theirs)]], mean=False)
    tracemalloc.start()
    seconds(ours)
    peak = 1 + tracemalloc.get_traced_memory()[1] / data.X.nbytes
    tracemalloc.stop()
    print(f"\nPeak memory by `tracemalloc`, the table included: {peak:.1f} times the table (goal: under 5).")


def compiling(_: Options) -> None:
    code = "import time; start = time.process_time()\n"
    code += "from treecore.support.warming import warm_up; warm_up(); print(time.process_time() - start)"
    with tempfile.TemporaryDirectory() as empty:
        run = partial(subprocess.run, env=os.environ | {"NUMBA_CACHE_DIR": empty}, capture_output=True)
        first, later = (float(run([sys.executable, "-c", code], check=True).stdout) for _ in range(2))
    print(f"\n### Compiling\n\nThe first time: {shown(first)} (goal: 8 s). Later, from disk: {shown(later)}.")
    print("Both include importing NumPy and Numba.")


PARTS = {part.__name__: part for part in (trees, forests, boosting, predict, others, scale, compiling)}
QUICK = ["trees", "forests", "boosting", "others", "compiling"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--quick", action="store_true", help=f"only {', '.join(QUICK)}")
    parser.add_argument("--tables", nargs="+", choices=TABLES | MORE_TABLES, default=list(TABLES))
    parser.add_argument("--more", dest="tables", action="store_const", const=list(MORE_TABLES))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {', '.join(sorted(unknown))}")
    print(", ".join(f"{each.__name__} {each.__version__}" for each in (np, numba, pd, sklearn)))
    warnings.simplefilter("ignore", UserWarning)  # a sample lacks some levels
    warm_up()
    with threadpool_limits(1):
        for name in options.parts or (QUICK if options.quick else PARTS):
            PARTS[name](options)


if __name__ == "__main__":
    main()
