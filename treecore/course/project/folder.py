"""The folder that a learner takes away. Nothing is ever overwritten."""

import os
from pathlib import Path

import pandas as pd
from markupsafe import Markup

from treecore import draw
from treecore.course.project.card import ModelCard
from treecore.course.project.predictor import Predictor
from treecore.course.project.script import Script
from treecore.draw.svg import el
from treecore.estimators.problem import Problem
from treecore.support.writing import kept, save_folder
from treecore.tables.reading import TableError, quoted


def save_project(
    name: str | Path, card: ModelCard, script: Script | None = None, *, as_read: pd.DataFrame | None = None
) -> Path:
    """Save the chosen model, its card, the tree's picture and rules, and a scikit-learn script.

    Parameters
    ----------
    name : str or Path
        The folder to make. If a different one has that name, a number is added. The folder is returned.
    card : ModelCard
        It says which model was chosen.
    script : Script, optional
        By default, that of the card's scores.
    as_read : DataFrame, optional
        The table as `read_table` gave it. If a feature has been changed since, nothing is saved.
    """
    if as_read is not None and (changed := _changed_features(card.scores.problem, as_read)):
        raise TableError(
            f"Nothing was saved, because you changed {quoted(changed)} in Python. A new file would not get "
            "that change, so its predictions would be wrong. Make the change in the spreadsheet, or put the "
            "result in a column with a new name. Then run the cells again."
        )
    tree = card.scores.models["tree"]
    head = Markup('<!doctype html><html lang="en"><meta charset="utf-8">') + el("title", card.title)
    page = head + el("body", card._repr_html_(), style="font-family:sans-serif;max-width:55em")
    texts = {
        "tree.svg": draw.tree(tree, width=2400, height=1600).svg,
        "rules.txt": tree.rules(),
        "model_card.html": page,
    }
    files = {file: text.encode() for file, text in texts.items()} | (script or Script(card.scores)).files
    files |= Predictor.of(card.scores.models[card.model], card.scores.problem).files()
    wanted = Path(name).expanduser()
    folder = save_folder(wanted, files)
    print(f"Saved in the folder {folder}: {', '.join(files)}.{kept(wanted, folder)}")
    program = os.environ.get("TREECORE_PROGRAM", "treecore")  # run.py sets it.
    print(f'To predict a new file: {program} predict "{folder.absolute()}" FILE')
    return folder


def _changed_features(problem: Problem, as_read: pd.DataFrame) -> list[str]:
    """The features that hold some value more often than the file did. Dropping or sorting rows is fine."""
    used, as_read = pd.concat([problem.X_train, problem.X_test]), as_read.rename(columns=str)
    if len(used) > len(as_read):  # Rows were added, and they may hold anything.
        return []
    counts = {name: used[name].value_counts() for name in used.columns if name in as_read}
    return [
        name
        for name, now in counts.items()
        if (now > as_read[name].value_counts().reindex(now.index, fill_value=0)).any()
    ]
