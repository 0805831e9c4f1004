"""Lesson 05: the ids that learners hold, and sample answers that its checks must judge rightly."""

RELEASED = [
    "05-big-biped big_biped",
    "05-invent my_feature",
    "05-leaks leaks",
    "05-my-card my_card",
    "05-biting-share biting_share",
    "05-score-abroad score_abroad",
    "05-which-idea",
    "05-why-feathers",
    "05-abroad",
    "05-false-positives false_positives",
    "05-clue clue",
    "05-rules rules",
    "05-bikes bike_score",
]

SETUP = """
import numpy as np
import sklearn.tree
from treecore.course.catalogue import checks
l05 = checks("05")

whole, clue = l05.dinosaurs(), "beak"

LEGS, LENGTH, WEIGHT = "walks on two legs", "length (m)", "weight (kg)"

def text(clue="beak", depth=2, columns=[*l05.FEATURES, l05.CLUE], named=True, **options):
    t = l05.with_clue(clue)
    tree = sklearn.tree.DecisionTreeClassifier(max_depth=depth).fit(t[columns], t.label)
    return sklearn.tree.export_text(tree, feature_names=columns if named else None, **options)

def marked(train, test, names, depth=3):
    tree = treecore.DecisionTreeClassifier(max_depth=depth).fit(train[names], train.label)
    return np.mean(tree.predict(test[names]) == test.label)
"""
BIG = "def big_biped(t): return {}".format
MINE = "def my_feature(t): return {}".format
SHARE = "def biting_share(t): return {}".format
ABROAD = "def score_abroad(t, names, region): there = t.region == region; return marked({})".format

ANSWERS = {
    "05-false-positives": {
        "right": "false_positives = whole[whole[LEGS] & (whole.diet == 'herbivore')][::-1]",
        "not-rows": ["false_positives = whole[LEGS] & (whole.diet == 'herbivore')", "false_positives = 26"],
        "none": "false_positives = whole[~whole[LEGS] & (whole.label == 'eats meat')]",
        "right-ones": [
            "false_positives = whole[whole[LEGS]]",
            "false_positives = whole[whole.diet == 'herbivore']",
        ],
        "other": "false_positives = whole[whole[LEGS] & (whole.diet == 'herbivore')].head()",
    },
    "05-clue": {
        "right": ["clue = 'snout'", "clue = ', beak'"],
        "not-words": ["clue = ['beak']", "clue = ''"],
        "not-in-notes": ["clue = 'Beak'", "clue = 'teeth ('"],
        "weak": ["clue = 'small head'", "clue = 'narrow snout'", "clue = 'long'"],
    },
    "05-rules": {
        "right": ["rules = text('snout')", "rules = text(show_weights=True, decimals=1)"],
        "not-text": "rules = print(text())",
        "no-names": "rules = text(named=False)",
        "no-clue": ["rules = text(depth=1)", "rules = text(columns=l05.FEATURES)"],
        "other-tree": "rules = text(depth=None)",
    },
    "05-bikes": {
        "right": "bike_score = l05.bike_scores('hour')[1]",
        "not-a-score": "bike_score = 100 * l05.bike_scores('hour')[1]",
        "no-gain": ["bike_score = l05.bike_scores('days')[1]", "bike_score = l05.bike_scores('month')[1]"],
        "training-score": "bike_score = l05.bike_scores('hour')[0]",
        "other-setup": "bike_score = l05.bike_scores('hour', depth=None)[1]",
    },
    "05-big-biped": {
        "right": [
            BIG("(t.gait == 'biped') & (5 < t[LENGTH])"),
            BIG("[legs and size > 5 for legs, size in zip(t[LEGS], t[LENGTH])]"),
        ],
        "and": BIG("t[LEGS] and t[LENGTH] > 5"),
        "brackets": BIG("t[LEGS] & t[LENGTH] > 5"),
        "or": BIG("t[LEGS] | (t[LENGTH] > 5)"),
        "at-least": BIG("t[LEGS] & (t[LENGTH] >= 5)"),
        "ignores-table": BIG("whole[LEGS] & (whole[LENGTH] > 5)"),
        "rows": BIG("t[t[LEGS] & (t[LENGTH] > 5)]"),
    },
    "05-invent": {
        "not-of-the-animal": [MINE("range(len(t))"), MINE("np.random.default_rng(0).random(len(t))")],
        "reads-global": [MINE("whole.label == 'eats meat'"), MINE("whole[WEIGHT] / whole[LENGTH] ** 3")],
        "other": MINE("(t[WEIGHT] * t[LEGS]).reset_index(drop=True)"),
        "right": [
            MINE("t['has known feathers'] & (t[WEIGHT] < 10)"),
            MINE("(t.feathers == 'known') & (t[WEIGHT] < 10)"),
            MINE("t.region == 'Asia'"),
            MINE("[a * b for a, b in zip(t[LEGS], t[LENGTH])]"),
            MINE("t['has armour']"),
        ],
        "not-a-column": [MINE("t[WEIGHT].mean()"), MINE("t[[WEIGHT, LENGTH]]")],
        "words": MINE("t.region"),
        "not-finite": MINE("t[WEIGHT] / t[LEGS]"),
        "constant": MINE("t[WEIGHT] > 0"),
        "unfair": [
            MINE("t.feathers != 'none'"),
            MINE("t.diet == 'carnivore'"),
            MINE("t.index.str.endswith('raptor')"),
            MINE("t[LENGTH] * (t.clade == 'theropod')"),
        ],
        "nothing-new": [
            MINE("t.feathers == 'known'"),
            MINE("t[LENGTH] * 3.28"),
            MINE("t[LENGTH] / t[WEIGHT]"),
            MINE("~t[LEGS]"),
        ],
    },
    "05-leaks": {
        "right": ["leaks = ('d', 'b')", "leaks = 'B, D'"],
        "fair-clue": "leaks = ['A', 'B', 'D']",
        "name": "leaks = ['B']",
        "stomach": "leaks = ['D']",
    },
    "05-my-card": {
        "right": [
            "my_card = {'depth': None, 'features': [LEGS, 'my feature']}",
            "my_card = {'depth': 0, 'features': [LEGS]}",
            "my_card = {'depth': np.int64(2), 'features': l05.VISIBLE}",
        ],
        "shape": [
            "my_card = [LEGS]",
            "my_card = {'features': LEGS, 'depth': 1}",
            "my_card = {'features': [LEGS], 'depth': '1'}",
        ],
        "nested": "my_card = {'features': [[LEGS, LENGTH], 'my feature'], 'depth': 2}",
        "leak": "my_card = {'features': [LEGS, 'has likely feathers'], 'depth': 4}",
        "unknown-feature": "my_card = {'features': ['length'], 'depth': 4}",
    },
    "05-biting-share": {
        "right": SHARE("(t[LEGS] & (t.diet != 'herbivore')).sum() / t[LEGS].sum()"),
        "all-animals": SHARE("(t[LEGS] & (t.label == 'eats meat')).mean()"),
        "backwards": SHARE("t[t.label == 'eats meat'][LEGS].mean()"),
        "no-omnivores": SHARE("(t[t[LEGS]].diet == 'carnivore').mean()"),
        "ignores-table": SHARE("(whole[whole[LEGS]].label == 'eats meat').mean()"),
        "column-count": SHARE("t.label.count('eats meat')"),
        "loops-over-table": SHARE("sum(row[LEGS] for row in t)"),
        "count": SHARE("sum(t[t[LEGS]].label == 'eats meat')"),
    },
    "05-score-abroad": {
        "right": ABROAD("t[~there], t[there], names"),
        "not-hidden": ABROAD("t, t[there], names"),
        "backwards": ABROAD("t[there], t[~there], names"),
        "same-rows": ABROAD("t[there], t[there], names"),
        "no-limit": ABROAD("t[~there], t[there], names, None"),
    },
}
