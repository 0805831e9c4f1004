"""The mammals of AnAge, the one table that the course does not carry with it."""

import zipfile
from pathlib import Path
from typing import IO

import pandas as pd

ADDRESS = "https://genomics.senescence.info/species/dataset.zip"
FILE_IN_ZIP = "anage_data.txt"
FEATURES = {
    "Maximum longevity (yrs)": "longevity (years)",
    "Adult weight (g)": "weight (kg)",
    "Gestation/Incubation (days)": "gestation (days)",
    "Female maturity (days)": "female maturity (days)",
    "Male maturity (days)": "male maturity (days)",
}
COLUMNS = {"Common name": "name", **FEATURES, "Order": "order"}


def load_anage(path: str | Path | None = None, *, url: str = ADDRESS) -> pd.DataFrame:
    """The mammals of the AnAge database (HAGR, CC BY 3.0): five features, with gaps, and the `order`.

    `path` is AnAge's dataset.zip, or the anage_data.txt inside it. With no path, the zip is downloaded
    once and kept in your cache folder.
    """
    return _read(_download(url) if path is None else Path(path).expanduser())


def _read(path: Path) -> pd.DataFrame:
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}. Check its name and its folder.")
    try:
        if not zipfile.is_zipfile(path):
            return _mammals(path)
        with zipfile.ZipFile(path) as archive, archive.open(FILE_IN_ZIP) as file:
            return _mammals(file)
    except (KeyError, ValueError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"{path.name} is not the AnAge table, or is damaged ({error}). "
            f"Download {ADDRESS} again, and give load_anage that zip or the {FILE_IN_ZIP} inside it."
        ) from None


def _mammals(file: Path | IO[bytes]) -> pd.DataFrame:
    numbers = dict.fromkeys(FEATURES, float)
    animals = pd.read_csv(
        file, sep="\t", usecols=["Class", *COLUMNS], dtype=numbers, encoding_errors="replace"
    )
    table = animals.loc[animals["Class"] == "Mammalia", list(COLUMNS)].rename(columns=COLUMNS)
    table["weight (kg)"] /= 1000
    return table.reset_index(drop=True)


def _download(url: str) -> Path:
    import pooch  # slow to import, and needed only here

    def fetch_and_check(url: str, temporary: str, _: object) -> None:
        # Builds of AnAge differ, so no hash can vouch for one. Reading it keeps a bad copy out of the cache.
        pooch.HTTPDownloader(timeout=20)(url, temporary, None)
        _read(Path(temporary))

    advice = f'Try again, or save {url} with a browser and call load_anage("dataset.zip") with its path.'
    try:
        return Path(pooch.retrieve(url, None, path=pooch.os_cache("treecore"), downloader=fetch_and_check))
    except OSError as error:
        raise ConnectionError(
            f"AnAge could not be downloaded: there is no network, the site refused, or the download was "
            f"cut short ({type(error).__name__}). {advice}"
        ) from None
    except ValueError:
        raise ConnectionError(
            f"What arrived is not the whole AnAge table: the download was cut short, the network wants you "
            f"to sign in, or AnAge has changed its columns. {advice}"
        ) from None
