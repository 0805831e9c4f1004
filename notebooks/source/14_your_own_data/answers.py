"""Lesson 14: the ids that learners hold, and sample answers that its checks must judge rightly."""

RELEASED = [
    "14-leave-out must_go",
    "14-average-error average_error",
    "14-margin margin",
    "14-report score_to_report",
    "14-rows-needed rows_needed",
    "14-too-good",
    "14-two-points",
    "14-coin-toss",
    "14-grouped grouped_score",
    "14-which-split splits",
    "14-pipeline fit_forest",
]
SETUP = "from sklearn.compose import make_column_transformer"
ERROR = "def average_error(a, p): return "
MARGIN = "def margin(a, n): return "
REPORT = "def score_to_report(v, t): return "
GROUPED = "def grouped_score(m, X, y, g): return "
SPLITS = "splits = dict(zip(['mushrooms', 'coughs', 'sandwiches'], {!r}.split()))"


def pipeline(
    encoder="handle_unknown='ignore'",
    columns="c",
    remainder="'passthrough'",
    model="RandomForestClassifier(20, random_state=1)",
    end=".fit(X, y)",
):
    prepare = f"make_column_transformer((OneHotEncoder({encoder}), {columns}), remainder={remainder})"
    return f"def fit_forest(X, y, c): return make_pipeline({prepare}, {model}){end}"


ANSWERS = {
    "14-grouped": {
        "right": GROUPED + "sum(cross_val_score(m, X, y, cv=GroupKFold().split(X, y, g))) / 5",
        "no-groups": GROUPED + "cross_val_score(m, X, y, cv=GroupKFold(5)).mean()",
        "groups-by-place": GROUPED + "cross_val_score(m, X, y, g, cv=GroupKFold(5)).mean()",
        "ordinary-folds": GROUPED + "cross_val_score(m, X, y, groups=g).mean()",
        "five-scores": GROUPED + "cross_val_score(m, X, y, groups=g, cv=GroupKFold(5))",
        "training-rows": GROUPED + "m.fit(X, y).score(X, y)",
    },
    "14-which-split": {
        "right": SPLITS.format("Random grouped time"),
        "not-a-split": SPLITS.format("random grouped"),
        "coughs": SPLITS.format("random random time"),
        "sandwiches": SPLITS.format("random grouped random"),
        "mushrooms": SPLITS.format("grouped grouped time"),
    },
    "14-pipeline": {
        "right": pipeline(),
        "no-pipeline": pipeline(end=".fit(X, y)[-1]"),
        "not-a-forest": pipeline(model="DecisionTreeClassifier()"),
        "not-fitted": pipeline(end=""),
        "new-category": pipeline(encoder=""),
        "numbers-dropped": pipeline(remainder="'drop'"),
        "numbers-encoded": pipeline(columns="list(X)"),
        "no-seed": pipeline(model="RandomForestClassifier(20)"),
    },
    "14-leave-out": {
        "right": "must_go = {'Fine paid', 'loan number', 'reminders sent'}",
        "not-a-column": "must_go = 'loan number, fine paid'",
        "kept-the-fair-ones": "must_go = ['pages', \"borrower's age\", 'earlier late returns', "
        "'month borrowed']",
        "missed-a-leak": "must_go = ['loan number', 'fine paid']",
        "missed-the-id": "must_go = ['reminders sent', 'fine paid']",
        "dropped-a-fair-one": "must_go = ['loan number', 'reminders sent', 'fine paid', 'pages']",
    },
    "14-average-error": {
        "right": "import numpy as np\n" + ERROR + "np.abs(np.array(a) - p).mean()",
        "cancelled": [ERROR + "(sum(a) - sum(p)) / len(a)", ERROR + "abs(sum(a) - sum(p)) / len(a)"],
        "whole-lists": ERROR + "abs(a - p)",
        "total": ERROR + "sum(abs(x - y) for x, y in zip(a, p))",
        "squared": ERROR + "sum((x - y) ** 2 for x, y in zip(a, p)) / len(a)",
    },
    "14-margin": {
        "right": MARGIN + "(4 * (a - a * a) / n) ** 0.5",
        "one-standard-error": MARGIN + "sqrt(a * (1 - a) / n)",
        "no-times": MARGIN + "2 * sqrt(a(1 - a) / n)",
        "no-root": MARGIN + "2 * a * (1 - a) / n",
        "rows-outside-root": MARGIN + "2 * sqrt(a * (1 - a)) / n",
    },
    "14-report": {
        "right": REPORT + "max(zip(v, t))[1]",
        "best-test": REPORT + "max(t)",
        "best-validation": REPORT + "max(v)",
        "position": REPORT + "v.index(max(v))",
    },
    "14-rows-needed": {
        "right": ["rows_needed = 1280", "rows_needed = 257 * 5"],
        "test-rows-only": "rows_needed = 256",
        "one-standard-error": "rows_needed = 320",
        "both": "rows_needed = 64",
        "near": "rows_needed = 1250",
    },
}
