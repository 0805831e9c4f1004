"""Lesson 08: the ids that learners hold, and sample answers that its checks must judge rightly."""

RELEASED = [
    "08-importances importances",
    "08-shuffle fall_when_shuffled",
    "08-retrain retrained",
    "08-honest honest_score",
    "08-best-to-add best_to_add",
    "08-clearly-used clearly_used",
    "08-diagnose verdicts",
    "08-asked-once",
    "08-noise-rank",
    "08-no-perimeter",
    "08-select-first",
]

SETUP = """
import sklearn.tree
tumours = treecore.datasets.load_tumours()
cells, diagnosis = tumours.iloc[:, :10], tumours["diagnosis"]
a, b, ya, yb = train_test_split(cells, diagnosis, test_size=0.3, random_state=0)
Tree, P = treecore.DecisionTreeClassifier, "mean perimeter"
"""
CREDIT = """
def importances(splits):
    c = {{}}
    for f, rows, gain in splits:
        {}
    return {}
"""
ADD, SHARES = "c[f] = c.get(f, 0) + ", "pd.Series(c) / sum(c.values())"
FALL = """
def fall_when_shuffled(model, X, y, column):
    spoilt = X.copy()
    spoilt[column] = X[column].sample(frac=1, random_state=5){}
    before, after = model.score(X, y), model.score(spoilt, y)
    return {}
"""
HONEST = """
def honest_score(model, X, y, folds):
    both = make_pipeline(SelectKBest({}), model)
    return {}
"""
BEST = """
def best_to_add(model, X, y, chosen, folds):
    return max((cross_val_score(model, X[{}], y, cv=folds).mean(), c) for c in X if {})[{}]
"""
USED = """
def clearly_used(model, X, y):
    r = permutation_importance({}, X, y, n_repeats=10, random_state=0)
    return [{} for c, m, s in zip(X, r.importances_mean, r.importances_std) if {}]
"""
VERDICTS = "verdicts = dict(zip('ABCD', '{}'.split()))"

ANSWERS = {
    "08-clearly-used": {
        "right": USED.format("model", "c", "m - 2 * s > 0"),
        "any-fall": [USED.format("model", "c", test) for test in ("m > 0", "m > s")],
        "never-used": USED.format("model", "c", "m >= 2 * s"),
        "not-names": USED.format("model", "m", "m > 2 * s"),
        "refits": USED.format("model.fit(X, y)", "c", "m > 2 * s"),
    },
    "08-diagnose": {
        "right": VERDICTS.format("Memorized replaceable needed ignored"),
        "not-a-verdict": ["verdicts = 'needed'", VERDICTS.format("noise twin needed ignored")],
        "misread-use": VERDICTS.format("needed replaceable memorised ignored"),
        "misread-refit": VERDICTS.format("memorised needed replaceable ignored"),
    },
    "08-importances": {
        "right": CREDIT.format(ADD + "rows * gain", SHARES),
        "counts-uses": CREDIT.format(ADD + "1", SHARES),
        "unweighted": CREDIT.format(ADD + "gain", SHARES),
        "not-shares": CREDIT.format(ADD + "rows * gain", "c"),
        "percentages": CREDIT.format(ADD + "rows * gain", "100 * " + SHARES),
        "overwrites": CREDIT.format("c[f] = rows * gain", SHARES),
        "moving-total": CREDIT.format(
            ADD + "rows * gain", "[c.update({f: c[f] / sum(c.values())}) for f in list(c)] and c"
        ),
        "divides-dictionary": CREDIT.format(ADD + "rows * gain", "c / sum(c.values())"),
        "no-first-credit": CREDIT.format("c[f] += rows * gain", SHARES),
    },
    "08-shuffle": {
        "refits": FALL.format(".to_numpy()", "before - model.fit(spoilt, y).score(spoilt, y)"),
        "right": FALL.format(".to_numpy()", "before - after"),
        "one-column": FALL.format("", "before - model.score(spoilt[column].to_numpy(), y)"),
        "nothing-shuffled": FALL.format("", "before - after"),
        "backwards": FALL.format(".to_numpy()", "after - before"),
        "never-negative": FALL.format(".to_numpy()", "abs(before - after)"),
        "in-points": FALL.format(".to_numpy()", "100 * (before - after)"),
        "score-not-fall": FALL.format(".to_numpy()", "after"),
        "from-perfect": FALL.format(".to_numpy()", "1 - after"),
        "everything-shuffled": FALL.format(
            "", "before - model.score(X.sample(frac=1, random_state=0), list(y))"
        ),
        "changes-input": FALL.format(".to_numpy()", "before - after").replace(
            "spoilt = X.copy()", "spoilt, X = X, X.copy()"
        ),
    },
    "08-retrain": {
        "right": [
            "retrained = Tree(max_depth=3).fit(a[[c for c in a if c != P]], ya)",
            "retrained = sklearn.tree.DecisionTreeClassifier(max_depth=3).fit(a.drop(columns=P), ya)",
        ],
        "not-fitted": "retrained = Tree(max_depth=3)",
        "wrong-class": "retrained = a.drop(columns=P)",
        "wrong-labels": [
            "retrained = Tree(max_depth=3).fit(a.drop(columns=P), diagnosis.to_numpy()[: len(a)])",
            "retrained = Tree(max_depth=3).fit(a.drop(columns=P), a[P] > 90)",
        ],
        "wrong-columns": "retrained = Tree(max_depth=3).fit(a, ya)",
        "wrong-rows": "retrained = Tree(max_depth=3).fit(cells.drop(columns=P), diagnosis)",
        "wrong-depth": "retrained = Tree().fit(a.drop(columns=P), ya)",
    },
    "08-honest": {
        "unnamed-k": HONEST.format("5", "cross_val_score(both, X, y, cv=folds).mean()"),
        "right": HONEST.format("k=5", "np.mean(list(cross_val_score(both, X, y, cv=folds)))"),
        "bad-pipeline": [
            HONEST.format("k=5", f"cross_val_score(make_pipeline({steps}), X, y, cv=folds).mean()")
            for steps in ("model, SelectKBest(k=5)", "SelectKBest(k=5).fit_transform(X, y), model")
        ],
        "unnamed-folds": HONEST.format("k=5", "cross_val_score(both, X, y, folds).mean()"),
        "still-leaks": HONEST.format("k=5", "hasty_score(both, X, y, folds)"),
        "no-selection": HONEST.format("k=5", "cross_val_score(model, X, y, cv=folds).mean()"),
        "training-score": HONEST.format("k=5", "both.fit(X, y).score(X, y)"),
        "every-fold": HONEST.format("k=5", "cross_val_score(both, X, y, cv=folds)"),
        "other-folds": HONEST.format("k=5", "cross_val_score(both, X, y).mean()"),
        "ten-columns": HONEST.format("", "cross_val_score(both, X, y, cv=folds).mean()"),
    },
    "08-best-to-add": {
        "other-folds": BEST.format("[*chosen, c]", "c not in chosen", 1).replace(", cv=folds", ""),
        "training-score": """
            def best_to_add(model, X, y, chosen, folds):
                score = lambda c: model.fit(X[[*chosen, c]], y).score(X[[*chosen, c]], y)
                return max((c for c in X if c not in chosen), key=score)
        """,
        "right": BEST.format("[c, *chosen]", "c not in chosen", 1),
        "joining-lists": [BEST.format(code, "True", 1) for code in ("chosen + c", "chosen.append(c)")],
        "already-chosen": BEST.format("[c]", "True", 1),
        "each-alone": BEST.format("[c]", "c not in chosen", 1),
        "score-not-name": BEST.format("[c, *chosen]", "c not in chosen", 0),
    },
}
