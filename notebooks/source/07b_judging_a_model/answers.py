"""Lesson 07b: the ids that learners hold, and sample answers that its checks must judge rightly."""

RELEASED = [
    "07b-gaps gaps",
    "07b-fair-auc fair_auc",
    "07b-slider survivors_found",
    "07b-range likely",
    "07-auc pair_score",
    "07b-three-points",
    "07-who-gains",
    "07-lower-threshold",
]

SETUP = """
import numpy as np
from sklearn.metrics import precision_score
titanic = datasets.load_titanic()
train, test = train_test_split(titanic, test_size=0.2, random_state=0, stratify=titanic["survived"])
X, y = train[["pclass", "sex", "age", "sibsp", "parch", "fare", "embarked"]], train["survived"]
folds = StratifiedKFold(10, shuffle=True, random_state=0)
line = prepared(LogisticRegression())

def weighted(survived=1, died=1):
    return prepared(DecisionTreeClassifier(max_depth=3, class_weight={"died": died, "survived": survived}))

def scored(model, cv=folds, **how):
    return cross_val_score(model, X, y, cv=cv, **how)

def held(model, cv=folds, **how):
    return cross_val_predict(model, X, y, cv=cv, **how)

def around(table=test, errors=2, n=len(test)):
    a = weighted().fit(X, y).score(table[X.columns], table["survived"])
    return a + np.array([-errors, errors]) * (a * (1 - a) / n) ** 0.5
"""
GAPS = "gaps = scored(weighted()) - scored(line)"
FOUND = "def survivors_found(weight): return {}\n"
RIGHT = FOUND.format("(held(weighted(weight))[y == 'survived'] == 'survived').mean()")
PAIRS = "def pair_score(a, b): gaps = np.subtract.outer(a, b); return {}"

ANSWERS = {
    "07b-gaps": {
        "right": f"{GAPS}; gaps = list(gaps)",
        "backwards": f"{GAPS}; gaps = -gaps",
        "no-sign": f"{GAPS}; gaps = abs(gaps)",
        "in-points": f"{GAPS}; gaps = 100 * gaps",
        "one-number": f"{GAPS}; gaps = gaps.mean()",
        "scores": "gaps = scored(line)",
        "the-stump": "gaps = scored(weighted()) - scored(prepared(DecisionTreeClassifier(max_depth=1)))",
        "other-folds": "gaps = scored(weighted()) - scored(line, 10)",
    },
    "07b-fair-auc": {
        "right": ["fair_auc = 0.836", "fair_auc = scored(line, scoring='roc_auc').mean()"],
        "predictions": "fair_auc = roc_auc_score(y, held(line) == 'survived')",
        "other-class": "fair_auc = roc_auc_score(y, held(line, method='predict_proba')[:, 0])",
        "training-rows": "fair_auc = roc_auc_score(y, line.fit(X, y).predict_proba(X)[:, 1])",
        "other-rows": "fair_auc = 0.852",
    },
    "07b-slider": {
        "right": [
            RIGHT + "interact(survivors_found, weight=(1, 10, 0.5))",
            "@interact(weight=(1, 10))\n" + RIGHT,
        ],
        "no-slider": RIGHT,
        "slider-ends": [RIGHT + f"interact(survivors_found, weight={ends})" for ends in ([1, 10], (1, 5))],
        "no-weight": FOUND.format("recall_score(y, held(weighted()), pos_label='survived')"),
        "other-measure": FOUND.format("precision_score(y, held(weighted(weight)), pos_label='survived')"),
        "accuracy": FOUND.format("(y == held(weighted(weight))).mean()"),
        "other-class": FOUND.format("recall_score(y, held(weighted(weight)), pos_label='died')"),
        "wrong-way": FOUND.format("recall_score(y, held(weighted(died=weight)), pos_label='survived')"),
        "training-rows": FOUND.format(
            "recall_score(y, weighted(weight).fit(X, y).predict(X), pos_label='survived')"
        ),
    },
    "07b-range": {
        "right": ["likely = around()", "likely = tuple(around(errors=1.96))"],
        "half-as-wide": ["likely = around(errors=1)", "likely = around(n=len(X))"],
        "backwards": "likely = around(errors=-2)",
        "training-score": "likely = around(train)",
        "one-number": "likely = around().mean()",
    },
    "07-auc": {
        "right": PAIRS.format("(np.sign(gaps).mean() + 1) / 2"),
        "ties": [PAIRS.format("(gaps > 0).mean()"), PAIRS.format("(gaps >= 0).mean()")],
        "backwards": PAIRS.format("(1 - np.sign(gaps).mean()) / 2"),
        "not-a-share": PAIRS.format("(gaps > 0).sum() + (gaps == 0).sum() / 2"),
        "counts-people": PAIRS.format("(np.sign(gaps) + 1).sum() / 2 / sum(gaps.shape)"),
        "zipped": "def pair_score(a, b): return sum(x > z for x, z in zip(a, b)) / len(a)",
    },
}
