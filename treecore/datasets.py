"""The course's tables. Each loader returns a fresh DataFrame; data/README.md describes the columns."""

from pathlib import Path

import pandas as pd

from treecore.support.anage import load_anage as load_anage

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the tables inside the package. A checkout keeps them beside it.
FOLDER = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"

# The mammals' source gives maturity in months for these groups, and in days for the other two.
MATURITY_IN_MONTHS = ("bat", "marsupial")
DAYS_PER_MONTH = 30.5


def csv_file(name: str) -> Path:
    """Where a table's file is, for reading it yourself: `pd.read_csv(csv_file("bikes"))`.

    Parameters
    ----------
    name : str
        What follows `load_` in the name of the table's loader.
    """
    files = {file.stem: file for file in sorted(FOLDER.glob("*.csv")) if f"load_{file.stem}" in globals()}
    if name not in files:
        raise ValueError(f"There is no table called {name!r}. The tables are {', '.join(files)}.")
    return files[name]


def load_iris() -> pd.DataFrame:
    """150 iris flowers: four measurements and the `species`."""
    return pd.read_csv(csv_file("iris"))


def load_primates() -> pd.DataFrame:
    """20 primates: four yes-or-no features and the `group` (monkey, ape or human). Model-compiled."""
    return pd.read_csv(csv_file("primates"))


def load_dinosaurs() -> pd.DataFrame:
    """Dinosaurs and their `diet`. Model-compiled and approximate.

    `set` is "famous" (22 species), "less known" (7), "final" (kept for a last test) or "other".
    """
    return pd.read_csv(csv_file("dinosaurs"))


def load_not_dinosaurs() -> pd.DataFrame:
    """Four animals that are often taken for dinosaurs, with the same columns. Model-compiled."""
    return pd.read_csv(csv_file("not_dinosaurs"))


def load_field_notes() -> pd.DataFrame:
    """A few words on how each dinosaur, and each of the four other animals, looked. Model-compiled."""
    return pd.read_csv(csv_file("field_notes"))


def load_mammals(as_published: bool = False) -> pd.DataFrame:
    """445 mammals: life history and the `group` (bat, carnivore, marsupial or primate).

    Parameters
    ----------
    as_published : bool
        Put back a fault of the source. Its "maturity (months)" really is in months for bats and
        marsupials, but is in days for carnivores and primates, and so gives the group away.
    """
    table = pd.read_csv(csv_file("mammals"))
    if as_published:
        in_months = table["group"].isin(MATURITY_IN_MONTHS)
        table.loc[in_months, "maturity (days)"] = (table["maturity (days)"] / DAYS_PER_MONTH).round(2)
        table = table.rename(columns={"maturity (days)": "maturity (months)"})
    return table


def load_titanic() -> pd.DataFrame:
    """1,309 passengers, sorted by class. `survived` is "died" or "survived"; `boat` and `body` leak it."""
    return pd.read_csv(csv_file("titanic"))


def load_penguins() -> pd.DataFrame:
    """344 penguins: four measurements, island, sex, year and `species`. Two have no measurements."""
    return pd.read_csv(csv_file("penguins"))


def load_tumours() -> pd.DataFrame:
    """569 breast tumours: 30 measurements of cell nuclei and the `diagnosis` (benign or malignant)."""
    return pd.read_csv(csv_file("tumours"))


def load_census() -> pd.DataFrame:
    """32,561 working adults in a 1994 US survey. `income` is "high" above $50,000 a year, or else "low"."""
    return pd.read_csv(csv_file("census"))


def load_bikes() -> pd.DataFrame:
    """17,379 hours of a bike-hire scheme, in order: the `time`, the weather and the number of `rentals`."""
    return pd.read_csv(csv_file("bikes"), parse_dates=["time"])


def load_weather() -> pd.DataFrame:
    """Quinlan's 14 days: four features of the weather and the `decision` (play or stay in)."""
    return pd.read_csv(csv_file("weather"))
