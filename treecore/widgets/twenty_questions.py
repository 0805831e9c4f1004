"""Answer a tree's questions about a row, and see whether it guesses right."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from treecore import nodes
from treecore.draw.svg import el
from treecore.support.wording import label
from treecore.widgets.base import Panels, Widget
from treecore.widgets.controls import Button, Control, Menu


class TwentyQuestions(Widget):
    """Answer a tree's questions about a row, and see whether it guesses right.

    `card` is the name of the one on show.

    Parameters
    ----------
    model : tree
        Fitted or written.
    cards : DataFrame
        A row for each thing to think of.
    name, target : str
        The column that names a row, and the one to guess.
    """

    def __init__(self, model: Any, cards: pd.DataFrame, name: str, target: str) -> None:
        self.model, self.target = model, target
        self.cards = {str(row[name]): row.drop(name) for _, row in cards.iterrows()}
        self.card = next(iter(self.cards))

    @property
    def card(self) -> str:
        return self._card

    @card.setter
    def card(self, name: str) -> None:
        self._card, self.node = name, nodes.root(self.model)

    def controls(self) -> list[Control]:
        return [
            Menu("card", "Think of", list(self.cards)),
            Button("back", "Take back an answer", self.node.parent is not None),
        ]

    def back(self) -> None:
        self.node = self.node.parent or self.node

    def next_card(self) -> None:
        names = list(self.cards)
        self.card = names[(names.index(self.card) + 1) % len(names)]

    def click(self, name: str) -> None:
        if name == "next":
            self.next_card()
        self.node = {f"answer:{child.id}": child for child in self.node.children}.get(name, self.node)
        self.focus = "next" if self.node.is_leaf else f"answer:{self.node.children[0].id}"

    def _verdict(self) -> str:
        row = self.cards[self.card]
        guess, truth = self.node.outcome, label(row[self.target])
        if nodes.path(self.model, row)[-1].id != self.node.id:
            return f"The tree says {guess}, but one of your answers does not match the row. Take it back."
        if guess == truth:
            return f"✓ The tree says {guess}, and it is right."
        return (
            f"✗ The tree says {guess}, and it is wrong! You answered truly, but the right answer is {truth}."
        )

    def _card_html(self) -> Markup:
        facts = self.cards[self.card].drop(self.target)
        words = {
            name: ("no", "yes")[int(v)] if pd.api.types.is_bool(v) else label(v) for name, v in facts.items()
        }
        names = el("tr", *(el("th", name) for name in ["name", *words]))
        return el(
            "table",
            names,
            el("tr", el("td", el("b", self.card)), *(el("td", word) for word in words.values())),
        )

    def draw(self) -> Panels:
        buttons = [
            el("button", child.answer, data_click=f"answer:{child.id}") for child in self.node.children
        ]
        steps = self.node.id.split("-")
        path = ["-".join(steps[: length + 1]) for length in range(len(steps))]
        return {
            "card": self._card_html(),
            "question": self._verdict() if self.node.is_leaf else f"The tree asks: {self.node.question}",
            "answers": el(
                "div", *buttons or [el("button", "Try the next", data_click="next")], class_="tc-controls"
            ),
            "tree": self.tree_panel(self.model, width=640, height=320, lit=path),
        }

    def still(self) -> Panels:
        return {name: panel for name, panel in self.draw().items() if name != "answers"}
