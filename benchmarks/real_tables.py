"""The real tables that fitting.py measures. Any that the course lacks is fetched to a temporary folder."""

import importlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import pandas as pd
from sklearn.datasets import load_digits

from treecore import datasets

FETCHED = Path(tempfile.gettempdir()) / "treecore-benchmark-downloads"


class Job(NamedTuple):
    X: Any
    y: Any
    regression: bool = False


def fetch(requirement: str) -> Path:
    """Unpack one package from the package index, without installing it or what it needs."""
    folder = FETCHED / requirement
    if not folder.exists():
        pip = [sys.executable, "-m", "pip"] if find_spec("pip") else ["uv", "pip"]
        subprocess.run([*pip, "install", "-q", "--no-deps", "--target", str(folder), requirement], check=True)
    return folder


def library(name: str, *requirements: str) -> ModuleType:
    sys.path += [str(fetch(requirement)) for requirement in requirements]
    return importlib.import_module(name)


def job(table: pd.DataFrame, target: str, regression: bool = False) -> Job:
    return Job(table.drop(columns=target), table[target], regression)


def titanic() -> Job:
    columns = ["pclass", "sex", "age", "sibsp", "parch", "fare", "embarked", "survived"]
    return job(datasets.load_titanic()[columns], "survived")


def from_r(package: str, name: str, target: str) -> Job:
    """A table from Debian's build of an R package."""
    folder = FETCHED / package
    if not list(folder.rglob(f"{name}.rda")):
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", f"r-cran-{package}"], cwd=folder, check=True)
        subprocess.run(["dpkg-deb", "-x", next(folder.glob("*.deb")), folder], check=True)
    tables = library("pyreadr", "pyreadr").read_r(str(next(folder.rglob(f"{name}.rda"))))
    return job(tables[name], target)


def spam() -> Job:
    """Spambase (Hopkins, Reeber, Forman and Suermondt)."""
    return from_r("kernlab", "spam", "type")


def caravan() -> Job:
    """Who buys caravan insurance (the CoIL 2000 challenge), from the ISLP textbook's package."""
    return job(pd.read_csv(fetch("islp") / "ISLP/data/Caravan.csv"), "Purchase")


def wages() -> Job:
    """Wages of men in the Mid-Atlantic states, from the same package."""
    table = pd.read_csv(fetch("islp") / "ISLP/data/Wage.csv")
    return job(table.drop(columns="logwage"), "wage", regression=True)


def colleges() -> Job:
    """Applications to US colleges, from the same package."""
    return job(pd.read_csv(fetch("islp") / "ISLP/data/College.csv"), "Apps", regression=True)


TABLES: dict[str, Callable[[], Job]] = {
    "Titanic": titanic,
    "digits": lambda: Job(*load_digits(return_X_y=True, as_frame=True)),
    **({"spam": spam} if shutil.which("apt-get") else {}),
    "bikes": lambda: job(datasets.load_bikes(), "rentals", regression=True),
    "census": lambda: job(datasets.load_census(), "income"),
    "wages": wages,
    "caravan": caravan,
}
# Only DNA and the survey, which are all categories, have been used in tuning. Needs Debian.
MORE_TABLES: dict[str, Callable[[], Job]] = {
    "musk": lambda: from_r("kernlab", "musk", "Class"),
    "colleges": colleges,
    "DNA": lambda: from_r("mlbench", "DNA", "Class"),
    "satellite": lambda: from_r("mlbench", "Satellite", "classes"),
    "survey": lambda: from_r("kernlab", "income", "INCOME"),
    "letters": lambda: from_r("mlbench", "LetterRecognition", "lettr"),
    "shuttle": lambda: from_r("mlbench", "Shuttle", "Class"),
}
