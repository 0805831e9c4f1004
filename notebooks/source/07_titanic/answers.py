"""Lesson 07: the ids that learners hold, and sample answers that its checks must judge rightly."""

RELEASED = [
    "07-rule rule_score",
    "07-leaks leaks",
    "07-tune leaves_score",
    "07-one-hot one_hot",
    "07-only-right only_right",
    "07-false-alarms false_alarm_rate",
    "07-preprocess preprocess",
    "07-repair repaired",
    "07-search search",
    "07-penguins penguin_model",
    "07-title title_of",
    "07-new-port",
    "07-best-column",
    "07-full-tree",
]

SETUP = """
import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder
titanic = treecore.datasets.load_titanic()

train, _ = train_test_split(titanic, test_size=0.2, random_state=0, stratify=titanic["survived"])
X, y = train[["pclass", "sex", "age", "sibsp", "parch", "fare", "embarked"]], train["survived"]
folds = StratifiedKFold(10, shuffle=True, random_state=0)
full, leaf_limits = treecore.DecisionTreeClassifier(), 2 ** np.arange(1, 8)
numbers, words = ["pclass", "age", "sibsp", "parch", "fare"], ["sex", "embarked"]

def tuned(cv=folds):
    return treecore.tuning_curve(full, X, y, "max_leaf_nodes", leaf_limits, cv)

def columns(numbers=numbers, words=words, strategy="median", unknown="ignore"):
    from sklearn.compose import make_column_transformer
    encoder = OneHotEncoder(handle_unknown=unknown, sparse_output=False)
    return make_column_transformer((encoder, words), (SimpleImputer(strategy=strategy), numbers))

preprocess = columns()

def searching(key="tree__max_depth", cv=folds):
    from sklearn.pipeline import Pipeline
    steps = Pipeline([("columns", columns()), ("tree", DecisionTreeClassifier(random_state=0))])
    return GridSearchCV(steps, {key: [None, 8, 3, 1]}, cv=cv)

def for_penguins(words=["island", "sex"], test_size=0.2, **how):
    birds = train_test_split(datasets.load_penguins(), test_size=test_size, random_state=0)[0]
    steps = columns(list(birds.select_dtypes("number")), words, **how)
    tree = DecisionTreeClassifier(max_depth=4, random_state=1)
    return make_pipeline(steps, tree).fit(birds.drop(columns="species"), birds["species"])
"""
ONLY = "def only_right(t, a, b): t, a, b = map(np.array, (t, a, b)); return {}"
ALARMS = "def false_alarm_rate(a, p, t): died, p = np.array(a) == 'died', np.array(p); return {}"

ANSWERS = {
    "07-rule": {
        "right": ["rule_score = (272 + 540) / 1047", "rule_score = 0.776"],
        "women-only": ["rule_score = 272 / (272 + 107)", "rule_score = 272 / 1047"],
        "backwards": "rule_score = (107 + 128) / 1047",
        "whole-table": "rule_score = (titanic.sex.eq('male') == titanic.survived.eq('died')).mean()",
        "not-a-share": "rule_score = 77.6",
        "rounded": "rule_score = 0.78",
        "survivors": ["rule_score = 400 / 1047", "rule_score = 647 / 1047"],
    },
    "07-leaks": {
        "right": ["leaks = {'body', 'boat'}", "leaks = ['cabin', 'boat', 'body']"],
        "not-columns": ["leaks = ['lifeboat']", "leaks = 'boat, body'"],
        "label": "leaks = ['boat', 'body', 'survived']",
        "known-before": "leaks = ['name', 'ticket', 'boat']",
        "no-boat": ["leaks = ['body']", "leaks = []"],
        "only-boat": ["leaks = ['boat']", "leaks = 'boat'"],
    },
    "07-tune": {
        "right": ["leaves_score = tuned().validation.mean(axis=1).max()", "leaves_score = 0.823"],
        "training-score": "leaves_score = tuned().summary['training'].max()",
        "mean-of-all": "leaves_score = tuned().summary['validation'].mean()",
        "whole-curve": ["leaves_score = tuned()", "leaves_score = tuned().summary"],
        "the-setting": "leaves_score = tuned().best",
        "other-folds": "leaves_score = tuned(5).summary['validation'].max()",
    },
    "07-one-hot": {
        "right": "def one_hot(v, levels): return np.array(levels) == v",
        "one-number": "def one_hot(v, levels): return levels.index(v)",
        "unseen": "def one_hot(v, levels): row = [0] * len(levels); row[levels.index(v)] = 1; return row",
        "part-of-a-word": "def one_hot(v, levels): return [int(v in level) for level in levels]",
        "backwards": "def one_hot(v, levels): return [int(v != level) for level in levels]",
    },
    "07-only-right": {
        "right": ONLY.format("((a == t) & (a != b)).sum()"),
        "whole-lists": "def only_right(t, a, b): return ((a == t) & (b != t)).sum()",
        "both-right": ONLY.format("(a == t).sum()"),
        "every-disagreement": ONLY.format("(a != b).sum()"),
        "difference": ONLY.format("(a == t).sum() - (b == t).sum()"),
        "swapped": ONLY.format("((b == t) & (a != t)).sum()"),
    },
    "07-false-alarms": {
        "right": ALARMS.format("(p[died] > t).mean()"),
        "nobody-died": "def false_alarm_rate(a, p, t): return sum(x > t for x in p) / a.count(0)",
        "a-count": ALARMS.format("(p[died] > t).sum()"),
        "out-of-all": ALARMS.format("(died & (p > t)).mean()"),
        "out-of-alarms": ALARMS.format("died[p > t].mean()"),
        "recall": ALARMS.format("(p[~died] > t).mean()"),
        "backwards": ALARMS.format("(p[died] <= t).mean()"),
        "on-the-threshold": ALARMS.format("(p[died] >= t).mean()"),
    },
    "07-preprocess": {
        "right": [
            "preprocess = columns()",
            "preprocess = columns(unknown='infrequent_if_exist').fit(X)",
            "preprocess = ColumnTransformer([('w', OneHotEncoder(handle_unknown='ignore'), words)], "
            "remainder=SimpleImputer(strategy='median'))",
        ],
        "unseen-category": "preprocess = columns(unknown='error')",
        "wrong-setting": "preprocess = columns(strategy='mean')",
        "wrong-columns": ["preprocess = columns(['age', 'fare'])", "preprocess = columns(words=list(X))"],
        "cannot-fit": [
            "preprocess = columns(words, numbers)",
            "preprocess = columns('numbers', 'words')",
            "preprocess = ColumnTransformer([(SimpleImputer(strategy='median'), numbers)])",
        ],
    },
    "07-repair": {
        "right": "repaired = pd.read_csv(sams_file())\n"
        "repaired[numbers] = repaired[numbers].apply(pd.to_numeric, errors='coerce')",
        "still-text": "repaired = pd.read_csv(sams_file(), na_values={'age': '?'})",
        "mended-late": "repaired = pd.read_csv(sams_file()).replace('?', None)",
        "not-the-table": [
            "repaired = pd.read_csv(sams_file(), na_values='?').dropna()",
            "repaired = pd.read_csv(sams_file(), sep=';')",
            "repaired = sams_file()",
        ],
        "filled": "repaired = pd.read_csv(sams_file(), na_values='?').fillna(0)",
    },
    "07-search": {
        "right": "search = searching().fit(X, y)",
        "not-fitted": "search = searching()",
        "wrong-setting": "search = searching(cv=3).fit(X, y)",
        "no-step-name": "search = searching('max_depth')",
        "the-example": "from sklearn.compose import make_column_transformer as joined\n"
        "example = joined((SimpleImputer(), ['age']), (OneHotEncoder(), ['embarked']))\n"
        "search = searching().set_params(estimator__columns=example).fit(X, y)",
        "tree-alone": "search = GridSearchCV(DecisionTreeClassifier(), {'max_depth': [1, 3, 8, None]})",
    },
    "07-penguins": {
        "right": ["penguin_model = for_penguins()", "penguin_model = for_penguins(strategy='mean')"],
        "unseen-category": "penguin_model = for_penguins(unknown='error')",
        "column-dropped": "penguin_model = for_penguins(['island'])",
        "wrong-rows": "penguin_model = for_penguins(test_size=1)",
    },
    "07-title": {
        "right": "def title_of(name):\n"
        "    return next((t for t in ('Mr', 'Mrs', 'Miss', 'Master') if f', {t}.' in name), 'other')",
        "untrimmed": "def title_of(name): return name.split(',')[1].split('.')[0]",
        "part-of-a-word": "def title_of(name):\n"
        "    return next((t for t in ('Mr', 'Mrs', 'Miss', 'Master') if t in name), 'other')",
        "rare-title": "def title_of(name): return name.split(', ')[1].split('.')[0]",
        "never-matched": "def title_of(name):\n"
        "    title = name.split(',')[1].split('.')[0]\n"
        "    return title if title in ('Mr', 'Mrs', 'Miss', 'Master') else 'other'",
    },
}
