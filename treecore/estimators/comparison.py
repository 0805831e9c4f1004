"""Compare two trees node by node. Two right programs seldom grow the same tree, because splits tie."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from treecore import nodes
from treecore.estimators.referee import Referee
from treecore.estimators.trees import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor
from treecore.estimators.verdict import Comparison, Finding, Verdict
from treecore.nodes.scikit import ScikitSource
from treecore.nodes.table import as_table

MAX_ROWS = 100_000


@dataclass
class Step:
    """What one tree does at one node."""

    words: str
    feature: str
    prediction: Any
    parts: list[np.ndarray]  # the rows in each child; none at a leaf
    scikit_split: bool = False

    def divides_like(self, other: "Step") -> bool:
        return {part.tobytes() for part in self.parts} == {part.tobytes() for part in other.parts}


def compare(ours: Any, theirs: Any, X: Any, y: Any, sample_weight: Any = None) -> Comparison:
    """Call each node of two trees the same, a tie or different, on the rows that both were fitted to.

    A node is the *same* if one column divides its rows alike in both, or both leaves predict alike. It is a
    *tie* if different questions have equal gain, or two classes are equally common in a leaf. It is
    *different* if the gains differ, only one tree stops, or the leaves disagree.

    Where a tie sends the trees different ways, each node below is checked against what treecore would do
    with its rows. The criterion and stopping rules are the treecore tree's, or else scikit-learn's, or
    else the defaults. Nothing is checked below a different node.

    Parameters
    ----------
    ours, theirs : tree
        A treecore tree, a scikit-learn tree (alone or ending a Pipeline), a `WrittenTree` or a nested dict.
    X, y : table and column
        The rows that both were fitted to: at most 100,000.
    sample_weight : column, default=None
        The weights that both were fitted with.

    Returns
    -------
    agree : bool
        On the result: is no node different?
    same, tie, different : int
        How many nodes. The plain text leaves out `tie`, which changes with scikit-learn's seed.
    nodes : list
        Every verdict.
    """
    if len(as_table(X)) > MAX_ROWS:
        raise ValueError(f"compare takes at most {MAX_ROWS:,} rows. Fit both trees on a sample.")
    whole = [getattr(model, "best_estimator_", model) for model in (ours, theirs)]
    models = [model[-1] if hasattr(model, "steps") else model for model in whole]
    fitted = sorted((m for m in models if hasattr(m, "tree_")), key=lambda m: not isinstance(m, DecisionTree))
    if len({hasattr(model, "classes_") for model in fitted}) > 1:
        raise ValueError("One tree predicts classes and the other numbers, so they cannot be compared.")
    roots = [nodes.root(model, X, y) for model in whole]
    usual = DecisionTreeRegressor if roots[0].view.classes is None else DecisionTreeClassifier
    referee = Referee(fitted[0] if fitted else usual(), X, y, sample_weight)

    names = [_name(model) for model in models]
    followed = 0 if names[0] != "treecore" and names[1] == "treecore" else 1
    findings = list(Audit(referee, followed).both(*roots))
    hints = list(_hints(fitted, referee)) if any(found.verdict == "different" for found in findings) else []
    return Comparison(
        ("the first", "the second") if names[0] == names[1] else (names[0], names[1]), findings, hints
    )


def _name(model: Any) -> str:
    if isinstance(model, DecisionTree):
        return "treecore"
    return "scikit-learn" if hasattr(model, "tree_") else "your tree"


def _hints(fitted: list[Any], referee: Referee) -> Iterator[str]:
    """Causes of a difference that are no mistake in either program."""
    if len(fitted) == 2:
        first, second = (model.get_params() for model in fitted)
        for name in sorted(first.keys() & second.keys() - {"random_state"}):
            if first[name] != second[name]:
                shown = [getattr(value, "__name__", repr(value)) for value in (first[name], second[name])]
                yield f"The trees have different settings of {name}: {shown[0]} and {shown[1]}."
    if any(model.max_features is not None for model in fitted):
        yield "With max_features, a tree tries only some columns, drawn at random."
    if referee.prunes:
        yield "A tie can change which splits are pruned. Try comparing the trees unpruned."
    if not all(isinstance(model, DecisionTree) for model in fitted):
        if any(column.splits_into_sets for column in referee.model.columns_):
            yield "treecore can ask about several levels of a category at once; one-hot columns cannot."
        if referee.loses_to_float32():
            yield "scikit-learn rounds X to about 7 digits, which makes some different values here equal."


@dataclass
class Audit:
    referee: Referee
    followed: int  # below a tie, every node of this side is listed, and only the other's faults

    def both(self, ours: nodes.Node, theirs: nodes.Node) -> Iterator[Finding]:
        """Walk down together for as long as the two trees divide the rows alike."""
        waiting = [(ours, theirs)]
        while waiting:
            pair = waiting.pop()
            if not len(self.rows(pair[0])):
                continue
            first, second = map(self.step, pair)
            yield (found := self.judge(first, second, pair[self.followed]))
            if first.divides_like(second):
                partner = {self.rows(child).tobytes(): child for child in pair[1].children}
                waiting += [(child, partner[self.rows(child).tobytes()]) for child in pair[0].children[::-1]]
            elif found.verdict == "tie":
                yield from self.alone(pair[self.followed], self.followed)
                others = self.alone(pair[1 - self.followed], 1 - self.followed)
                yield from (other for other in others if other.verdict == "different")

    def alone(self, top: nodes.Node, side: int) -> Iterator[Finding]:
        """Check each node below `top` against what treecore would do with the same rows."""
        for node in top.walk():
            if node is not top and len(rows := self.rows(node)):
                steps = self.best_step(node, rows), self.step(node)
                yield self.judge(steps[1 - side], steps[side], node, below_tie=True)

    def rows(self, node: nodes.Node) -> np.ndarray:
        assert node.rows is not None
        return self.referee.counted(node.rows)

    def step(self, node: nodes.Node) -> Step:
        if node.is_leaf:
            return Step(f"predicts {node.outcome}", "", node.prediction, [])
        node.refuse_stranded_rows()
        parts = [self.rows(child) for child in node.children]
        scikit = isinstance(node.view.source, ScikitSource)
        return Step(str(node.question), self.feature(node), None, parts, scikit)

    def feature(self, node: nodes.Node) -> str:
        """Arrays have no column names: scikit-learn's column 2 is treecore's x2."""
        by_place = isinstance(node.feature, int) and not self.referee.model._labels
        return f"x{node.feature}" if by_place else str(node.feature)

    def best_step(self, node: nodes.Node, rows: np.ndarray) -> Step:
        stops = node.is_leaf and self.referee.prunes  # pruning depends on the whole tree, so allow any leaf
        stump = self.referee.next_step(rows, np.inf if stops else node.depth)
        best = nodes.root(stump)
        if best.is_leaf:
            return Step(f"predicts {best.outcome}", "", best.prediction, [])
        leaves = stump.tree_.apply(self.referee.X[rows])
        return Step(str(best.question), str(best.feature), None, [rows[leaves == 1], rows[leaves == 2]])

    def judge(self, first: Step, second: Step, node: nodes.Node, below_tie: bool = False) -> Finding:
        rows = self.rows(node)
        gains = [self.referee.gain(step.parts) if step.parts else None for step in (first, second)]
        if gains[0] is not None and gains[1] is not None:
            verdict, why = _two_questions(first, second, self.referee.equal(gains[0], gains[1], rows))
        elif (first.scikit_split or second.scikit_split) and self.leaf_is_exact(first, second, rows):
            verdict = "tie"
            why = "The rows all have one label, but rounding leads scikit-learn to split them."
        elif first.parts or second.parts:
            verdict, why = "different", "One stops here, and the other splits."
        else:
            verdict, why = self.two_leaves(first, second, rows)
        sides = first.words, second.words, gains[0], gains[1]
        return Finding(verdict, node.id, _place(node), len(rows), *sides, why, below_tie)

    def leaf_is_exact(self, first: Step, second: Step, rows: np.ndarray) -> bool:
        """Does the tree that stops here predict every one of these rows?"""
        leaf = second if first.parts else first
        return not self.referee.is_mixed(rows) and self.referee.is_best_prediction(leaf.prediction, rows)

    def two_leaves(self, first: Step, second: Step, rows: np.ndarray) -> tuple[Verdict, str]:
        if first.prediction == second.prediction:
            return "same", ""
        if not all(self.referee.is_best_prediction(step.prediction, rows) for step in (first, second)):
            return "different", "The leaves predict different things."
        if hasattr(self.referee.model, "classes_"):
            return "tie", "The two classes are equally common here."
        return "same", ""


def _place(node: nodes.Node) -> str:
    answers = []
    while node.parent:
        answers.append(str(node.answer))
        node = node.parent
    return " → ".join(["root", *answers[::-1]])


def _two_questions(first: Step, second: Step, equal_gains: bool) -> tuple[Verdict, str]:
    if first.divides_like(second):
        if first.feature == second.feature:
            return "same", ""
        return "tie", "Different questions that divide the rows in the same way."
    if equal_gains:
        return "tie", "Different divisions of the rows, with the same gain."
    return "different", "One question gains more than the other."
