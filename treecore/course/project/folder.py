"""The folder that a learner takes away. Nothing is ever overwritten."""

import os
from pathlib import Path

from markupsafe import Markup

from treecore import draw
from treecore.course.project.card import ModelCard
from treecore.course.project.predictor import Predictor
from treecore.course.project.script import Script
from treecore.draw.svg import el
from treecore.support.writing import kept, save_folder


def save_project(name: str | Path, card: ModelCard, script: Script | None = None) -> Path:
    """Save the chosen model, its card, the tree's picture and rules, and a scikit-learn script.

    Parameters
    ----------
    name : str or Path
        The folder to make. If a different one has that name, a number is added. The folder is returned.
    card : ModelCard
        It says which model was chosen.
    script : Script, optional
        By default, that of the card's scores.
    """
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
