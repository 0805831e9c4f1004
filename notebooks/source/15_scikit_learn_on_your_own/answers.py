"""Lesson 15: the ids that learners hold, and sample answers that its checks must judge rightly."""

RELEASED = [
    "15-read bikes",
    "15-calendar add_calendar",
    "15-split parts",
    "15-pipeline tree_model",
    "15-plot boxes",
    "15-backtest backtest",
    "15-search tree_search",
    "15-rivals rivals",
    "15-save saved",
    "15-forecast forecast",
    "15-test test_error",
    "15-diagnose flawed_steps",
    "15-penguins penguin_search",
    "15-shuffled",
    "15-what-varies",
]

SETUP = """
import atexit
import tempfile
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.compose import make_column_transformer
from sklearn.pipeline import Pipeline
from treecore.course import catalogue

ours = catalogue.checks("15")
path = datasets.csv_file("bikes")
X_past, X_future, y_past, y_future = (part.copy() for part in ours.parts())
X, y = pd.concat([X_past, X_future]), pd.concat([y_past, y_future])
FOLDS, MAE = TimeSeriesSplit(4, test_size=2000), "neg_mean_absolute_error"
GRID = {"decisiontreeregressor__min_samples_leaf": (100, 10, 1)}

def piped(model, remainder="passthrough"):
    encode = OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["weather"]
    return make_pipeline(make_column_transformer(encode, remainder=remainder), model)

def tree():
    return piped(DecisionTreeRegressor(min_samples_leaf=10, random_state=0))

def forest():
    return RandomForestRegressor(20, min_samples_leaf=3, random_state=0)

def boosting(**settings):
    return HistGradientBoostingRegressor(early_stopping=False, **settings)

def drawn(names, max_depth=1):
    model = tree().fit(X_past, y_past)
    names = names(model[0].get_feature_names_out())
    axes = FigureCanvasAgg(Figure()).figure.gca()
    return plot_tree(model[1], feature_names=names, max_depth=max_depth, filled=True, ax=axes)

def dumped(model):
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return joblib.dump(model, folder.name + "/model.joblib")

def searched(rows, leaves=(2, 5), target="sex", drop="sex"):
    birds = datasets.load_penguins().dropna()
    birds = birds.sample(rows, random_state=0)
    steps = make_column_transformer((SimpleImputer(), ["body mass (g)", "bill depth (mm)"]))
    model = Pipeline([("prepare", steps), ("forest", RandomForestClassifier(10, random_state=0))])
    search = GridSearchCV(model, {"forest__min_samples_leaf": leaves}, cv=2)
    return search.fit(birds.drop(columns=drop), birds[target])
"""

CALENDAR = """
def add_calendar(table):
    when = table["time"].dt
    return table.assign(year=when.year, month=when.month, hour=when.hour, day_of_week=when.{}){}
"""
BACKTEST = "def backtest(model, X, y): return {}"

ANSWERS = {
    "15-read": {
        "right": "bikes = pd.read_csv(path)\nbikes['time'] = pd.to_datetime(bikes['time'])",
        "dates-as-text": "bikes = pd.read_csv(path)",
        "time-as-index": "bikes = pd.read_csv(path, index_col='time', parse_dates=True)",
        "other": "bikes = pd.read_csv(path, parse_dates=['time']).head()",
    },
    "15-calendar": {
        "right": CALENDAR.format("day_of_week", ".drop(columns='time')"),
        "time-kept": CALENDAR.format("day_of_week", ""),
        "day-of-month": CALENDAR.format("day", ".drop(columns='time')"),
        "changes-input": "def add_calendar(t):\n    t['hour'] = t['time'].dt.hour\n    return t",
    },
    "15-split": {
        "right": "parts = (X[:15211], X[15211:], y[:15211], y[15211:])",
        "wrong-order": "parts = [X_past, y_past, X_future, y_future]",
        "label-in-features": "parts = [X_past.assign(rentals=y_past), X_future, y_past, y_future]",
        "shuffled": "from sklearn.model_selection import train_test_split\nparts = train_test_split(X, y)",
        "wrong-date": "parts = [X[:15212], X[15212:], y[:15212], y[15212:]]",
    },
    "15-pipeline": {
        "right": "tree_model = tree().fit(X_past, y_past)",
        "not-fitted": "tree_model = tree()",
        "wrong-rows": "tree_model = tree().fit(X, y)",
        "wrong-columns": "tree_model = piped(tree()[-1], 'drop').fit(X_past, y_past)",
    },
    "15-plot": {
        "right": "boxes = drawn(lambda names: [name.partition('__')[2] for name in names])",
        "no-names": "boxes = drawn(lambda names: None)",
        "wrong-names": "boxes = drawn(sorted)",
        "wrong-depth": "boxes = drawn(list, 2)",
    },
    "15-backtest": {
        "right": BACKTEST.format("[abs(s) for s in cross_val_score(model, X, y, cv=FOLDS, scoring=MAE)]"),
        "negative": BACKTEST.format("cross_val_score(model, X, y, cv=FOLDS, scoring=MAE)"),
        "r-squared": BACKTEST.format("-cross_val_score(model, X, y, cv=FOLDS)"),
        "plain-folds": BACKTEST.format("-cross_val_score(model, X, y, cv=4, scoring=MAE)"),
        "fold-size": BACKTEST.format("-cross_val_score(model, X, y, cv=TimeSeriesSplit(4), scoring=MAE)"),
        "averaged": BACKTEST.format("-cross_val_score(model, X, y, cv=FOLDS, scoring=MAE).mean()"),
    },
    "15-search": {
        "right": "tree_search = GridSearchCV(tree(), GRID, cv=FOLDS, scoring=MAE).fit(X_past, y_past)",
        "not-in-time-order": "tree_search = GridSearchCV(tree(), GRID, cv=4, scoring=MAE)",
        "r-squared": "tree_search = GridSearchCV(tree(), GRID, cv=FOLDS)",
        "not-fitted": "tree_search = GridSearchCV(tree(), GRID, cv=FOLDS, scoring=MAE)",
    },
    "15-rivals": {
        "right": "rivals = {'boosting': piped(boosting(random_state=0)), 'forest': piped(forest())}",
        "no-preparation": "rivals = {'forest': forest(), 'boosting': boosting()}",
        "wrong-columns": "rivals = {'forest': piped(forest(), 'drop'), 'boosting': piped(boosting())}",
        "wrong-setting": "rivals = {'forest': piped(forest()), 'boosting': piped(boosting(max_iter=5))}",
    },
    "15-save": {
        "right": "saved = dumped(piped(boosting()).fit(X_past, y_past))",
        "no-preparation": "saved = dumped(boosting())",
        "not-the-lowest": "saved = dumped(piped(forest()))",
        "not-fitted": "saved = dumped(piped(boosting()))",
        "wrong-rows": "saved = dumped(piped(boosting()).fit(X, y))",
    },
    "15-forecast": {
        "right": "forecast = pd.Series(ours.winner().predict(X_future), X_future.index).round()",
        "other-hours": "forecast = ours.winner().predict(X_past)",
        "other": "forecast = y_future",
    },
    "15-test": {
        "right": "test_error = round(ours.final_errors()['test'])",
        "training-rows": "test_error = ours.final_errors()['training']",
        "r-squared": "test_error = ours.final_errors()['r-squared']",
        "signed": [
            "test_error = (y_future - ours.winner().predict(X_future)).mean()",
            "test_error = (ours.winner().predict(X_future) - y_future).mean()",
        ],
        "squared": [
            "test_error = ((y_future - ours.winner().predict(X_future)) ** 2).mean()",
            "test_error = ((y_future - ours.winner().predict(X_future)) ** 2).mean() ** 0.5",
        ],
        "the-tree": "test_error = abs(y_future - tree().fit(X_past, y_past).predict(X_future)).mean()",
    },
    "15-diagnose": {
        "right": "flawed_steps = (5, 2)",
        "calendar": "flawed_steps = [1, 5]",
        "sound-step": "flawed_steps = [2, 6]",
    },
    "15-penguins": {
        "right": "penguin_search = searched(250)",
        "no-test-set": "penguin_search = searched(333)",
        "one-setting": "penguin_search = searched(250, leaves=[1])",
        "wrong-labels": "penguin_search = searched(250, target='species')",
        "wrong-columns": "penguin_search = searched(250, drop='year')",
    },
}
