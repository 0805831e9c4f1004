"""Lesson 06b: the ids that learners hold, and sample answers that its checks must judge rightly."""

RELEASED = [
    "06-one-se simplest_alpha",
    "06b-break-even break_even",
    "06b-path postcard",
    "06b-diagnose advice",
    "06b-grid my_search",
    "06b-refit simplest_place",
    "06b-five-leaves",
    "06b-is-it-free",
]

SETUP = """
import numpy as np
from treecore.course.catalogue import checks
X_train, X_test, y_train, y_test = checks("06b").split()
folds = KFold(5, shuffle=True, random_state=0)
limits = {"min_samples_leaf": (50, 1), "max_depth": [4, 8, 16]}
"""
RULE = """
def simplest_alpha(alphas, means, errors):
    bar = max(means) - errors[np.argmax(means)]
    return {}(a for a, mean, error in zip(alphas, means, errors) if {})
"""
TREE = "postcard = DecisionTreeClassifier({}).fit(X_train, y_train)"
SEARCH = "my_search = GridSearchCV(DecisionTreeClassifier(), {})"
PLACE = """
def simplest_place(results):
    means, alphas = results["mean_test_score"], results["param_ccp_alpha"]
    bar = means.max() - results["std_test_score"][means.argmax()] / {}
    return np.where(means >= bar, alphas, -1).{}()
"""

ANSWERS = {
    "06b-break-even": {
        "right": "break_even = 0.002",
        "all-leaves": "break_even = 0.0015",
        "one-price": "break_even = 0.006",
        "multiplied": "break_even = 0.018",
    },
    "06b-path": {
        "right": TREE.format("ccp_alpha=0.008"),
        "not-pruned": TREE.format(""),
        "too-big": TREE.format("ccp_alpha=0.001"),
        "too-small": TREE.format("ccp_alpha=0.02"),
        "wrong-setting": TREE.format("max_leaf_nodes=5"),
        "not-fitted": "postcard = DecisionTreeClassifier(ccp_alpha=0.008)",
    },
    "06-one-se": {
        "right": RULE.format("max", "not mean < bar"),
        "best": RULE.format("max", "mean == max(means)"),
        "smallest-alpha": RULE.format("min", "mean >= bar"),
        "own-error": RULE.format("max", "mean >= max(means) - error"),
        "on-the-bar": RULE.format("max", "mean > bar"),
    },
    "06b-diagnose": {
        "right": 'advice = dict(Dev="Lower", Cai="Raise", Ben="Lower", Ada="Lower")',
        "not-advice": 'advice = dict(Ada="bigger", Ben="smaller", Cai="smaller", Dev="bigger")',
        "wrong-way": 'advice = dict(Ada="raise", Ben="lower", Cai="lower", Dev="raise")',
    },
    "06b-grid": {
        "right": SEARCH.format("limits, cv=folds, scoring='accuracy'") + ".fit(X_train, y_train)",
        "only-the-winner": "my_search = DecisionTreeClassifier(max_depth=8)",
        "own-folds": [SEARCH.format("limits"), SEARCH.format("limits, cv=5")],
        "two-grids": SEARCH.format("[{name: limits[name]} for name in limits], cv=folds"),
        "other-score": SEARCH.format("limits, cv=folds, scoring='roc_auc'"),
        "wrong-setting": SEARCH.format("{'max_depth': [4, 8, 16]}, cv=folds"),
        "not-fitted": SEARCH.format("limits, cv=folds"),
        "wrong-rows": SEARCH.format("limits, cv=folds") + ".fit(X_test, y_test)",
    },
    "06b-refit": {
        "right": PLACE.format(2, "argmax"),
        "the-value": PLACE.format(2, "max"),
        "our-column": "def simplest_place(cv_results): return cv_results['error'].argmin()",
        "deviation": PLACE.format(1, "argmax"),
        "root-of-five": PLACE.format("5**0.5", "argmax"),
    },
}
