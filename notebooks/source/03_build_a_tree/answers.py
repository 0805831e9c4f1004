"""Lesson 03: the ids that learners hold, and sample answers that its checks must judge rightly."""

from treecore.course import source

RELEASED = [
    "03-depth depth", "03-predict predict", "03-thresholds thresholds", "03-best-split best_split",
    "03-grow grow", "03-grow-to grow_to", "03-order", "03-all-pure", "03-same-tree", "03-diagnose slips",
]  # fmt: skip


def edited(id, *changes):
    """The solution, with each old text replaced by the new one after it."""
    code = source.find("03").solution(id)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


NO_SPLIT = "    if split is None:\n        return majority(y)\n"

ANSWERS = {
    "03-depth": {
        "no-base-case": "def depth(t): return 1 + max(depth(t['yes']), depth(t['no']))",
        "right": "def depth(t): return max(depth(t[s]) + 1 for s in ('yes', 'no')) if type(t) is dict else 0",
        "counts-leaf": edited("03-depth", "return 0", "return 1"),
        "no-call": "def depth(t): return 1 + max(t['yes'], t['no'])",
        "no-plus-one": edited("03-depth", "1 + ", ""),
        "adds-sides": edited("03-depth", "max(", "(", "), depth", ") + depth"),
        "one-side": [edited("03-depth", '"no"', '"yes"'), edited("03-depth", "max", "min")],
        "endless-recursion": edited("03-depth", 'tree["yes"]', "tree"),
    },
    "03-predict": {
        "right": """
                def predict(tree, row):
                    while isinstance(tree, dict):
                        tree = tree["no"] if row[tree["feature"]] > tree["threshold"] else tree["yes"]
                    return tree
            """,
        "inputs-swapped": edited("03-predict", 'tree["yes"], row', 'row, tree["yes"]'),
        "name-not-value": [
            edited("03-predict", 'row[tree["feature"]]', new) for new in ('row["feature"]', 'tree["feature"]')
        ],
        "less-than": edited("03-predict", "<=", "<"),
        "swapped": edited("03-predict", "<=", ">"),
        "one-step": edited("03-predict", "predict(tree[", "(tree[", "], row)", "])"),
        "drops-answer": edited("03-predict", "return predict", "predict"),
    },
    "03-thresholds": {
        "only-lists": edited(
            "03-thresholds", "steps = sorted(set(", "v = values.copy(); v.sort(); steps = sorted(set("
        ),
        "right": "import numpy as np\ndef thresholds(v): u = np.unique(v); return u[:-1] + np.diff(u) / 2",
        "unsorted": [
            edited("03-thresholds", "sorted(set(values))", new) for new in ("values", "list(set(values))")
        ],
        "set-last": edited("03-thresholds", "sorted(set(", "set(sorted("),
        "repeats": edited("03-thresholds", "set(values)", "values"),
        "brackets": edited("03-thresholds", "(low + high)", "low + high"),
        "gaps": edited("03-thresholds", "low + high", "high - low"),
    },
    "03-best-split": {
        "never-kept": [
            edited("03-best-split", ">", "<"),
            edited("03-best-split", "best, best_gain = (feature, threshold), score", "best_gain = score"),
        ],
        "right": edited("03-best-split", ">", ">="),
        "not-a-pair": [
            edited("03-best-split", "(feature, threshold)", new) for new in ("(threshold, feature)", "score")
        ],
        "name-not-column": [
            edited("03-best-split", "thresholds(X[feature])", "thresholds(feature)"),
            edited("03-best-split", "gain(X[feature]", "gain(X"),
        ],
        "name-reused": edited("03-best-split", "score", "threshold_gain"),
        "first-feature": edited("03-best-split", "    return best", "        return best"),
        "keeps-last": edited(
            "03-best-split", "best, best_gain = (feature, threshold), score", "best = feature, threshold"
        ),
        "needs-gain": edited("03-best-split", "-1", "0"),
        "not-none": edited("03-best-split", "None", "(None, None)"),
    },
    "03-grow": {
        "right": edited("03-grow", "len(set(y)) == 1", "y.nunique() < 2", "<=", "<"),
        "not-a-tree": [
            edited("03-grow", "majority(y)", "set(y)"),
            edited("03-grow", "grow(X[yes], y[yes])", "X[yes]"),
        ],
        "name-not-column": edited("03-grow", "X[feature]", "feature"),
        "not-a-mask": edited("03-grow", "~yes", "not yes"),
        "labels-not-counts": edited("03-grow", "len(set(y)) == 1", "gini(y) == 0"),
        "same-labels": [edited("03-grow", "y[yes]", "y", "y[~yes]", "y"), edited("03-grow", "~", "")],
        "unmatched-rows": edited("03-grow", "y[yes]", "y"),
        "splits-pure": edited("03-grow", "len(set(y))", "len(y)"),
        "swapped": edited("03-grow", "<=", ">"),
        "no-split-left": edited("03-grow", NO_SPLIT, ""),
        "not-majority": edited("03-grow", "majority(y)", "list(y)[0]"),
        "one-level": edited("03-grow", "grow(X[yes], ", "majority(", "grow(X[~yes], ", "majority("),
        "endless-recursion": edited("03-grow", "X[yes], y[yes]", "X, y"),
    },
    "03-diagnose": {
        "right": "slips = dict(C=1, A=2, B=5)",
        "not-numbers": ["slips = [2, 5, 1]", "slips = dict(A='2', B='5', C='1')"],
        "tree-a": "slips = dict(A=3, B=5, C=1)",
        "tree-b": "slips = dict(A=2, B=4, C=1)",
        "tree-c": "slips = dict(A=2, B=5, C=2)",
    },
    "03-grow-to": {
        "right": edited("03-grow-to", "max_depth == 0", "max_depth < 1"),
        "not-a-tree": edited("03-grow-to", "majority(y)", "[majority(y)]"),
        "off-by-one": edited("03-grow-to", "max_depth == 0", "max_depth < 0"),
        "never-counts-down": edited("03-grow-to", " - 1", ""),
    },
}
