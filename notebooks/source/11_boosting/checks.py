"""Lesson 11: boosting."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.ensemble import AdaBoostClassifier, HistGradientBoostingClassifier
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import treecore
from treecore.course.catalogue import checks
from treecore.course.figures.penguins import FLIPPER, MASS
from treecore.course.lesson import Lesson, Mistake, Wrong
from treecore.course.models import check_model
from treecore.datasets import load_census

lesson = Lesson("11")
arrays, training_penguins = checks("10").arrays, checks("10").training_penguins

lesson.question(
    "11-second-stump",
    "The first stump cuts at 202.5 mm. Add its corrections, and fit a second stump to the new residuals. "
    "Where will that one cut?",
    {
        "In the same place": "The residuals on each side of that cut now average 0, so it would gain "
        "nothing.",
        "Somewhere else": "The first cut has been used up. The best cut is now wherever the most error is "
        "left.",
        "Nowhere: there is nothing left to learn": "Two flat steps cannot follow a slope, so there is still "
        "a pattern inside each.",
    },
    answer="Somewhere else",
)

lesson.question(
    "11-small-steps",
    "You lower the learning rate from 1 to a tenth. What happens to the lowest point of the validation "
    "error?",
    {
        "It comes later, and is higher": "It does come later. But what one tree leaves undone stays in the "
        "residuals, for the next tree to pick up.",
        "It comes later, and is just the same": "That would be so if the same stumps were repeated. Each "
        "new stump is free to cut somewhere else.",
        "It comes later, and is lower": "It does here, and it usually does. The price is more rounds.",
    },
    answer="It comes later, and is lower",
)

lesson.question(
    "11-race",
    "A straight line, one tree, a forest and two boosters all predict a penguin's mass from five features. "
    "How will the boosters do?",
    {
        "No better than the line": "A clever model can find only the pattern that is there, and this one is "
        "nearly straight.",
        "A little better than everything else": "That is common on large tables. This one is small and "
        "simple.",
        "They will halve the error": "Most of the error that is left is scatter, which these features "
        "cannot explain.",
    },
    answer="No better than the line",
    retired=True,
)

lesson.value(
    "11-by-hand",
    "my_prediction",
    optional=True,
    expected=4200 + 0.5 * 900,
    hints=[
        "Each tree gives a correction, and only half of each is used.",
        "Add the three halves to the mean.",
    ],
    mistakes=[
        Mistake("no-rate", "That takes each correction in full. Use the learning rate.", like=4200 + 900),
        Mistake("no-start", "That is the total correction. What is it a correction to?", like=0.5 * 900),
        Mistake(
            "shrunk-start", "The learning rate shrinks the trees, but not the mean.", like=0.5 * (4200 + 900)
        ),
        Mistake(
            "averaged",
            "A forest averages its trees. Boosting adds them up.",
            when=lambda got: got in (4350, 4500),
        ),
        Mistake("lost-sign", "The third tree says to take some off.", like=4200 + 0.5 * 1100),
    ],
)


def stump_for(X: pd.DataFrame, target: Any) -> Any:
    return treecore.DecisionTreeRegressor(max_depth=1).fit(X, target)


def boost(X: pd.DataFrame, y: pd.Series, rounds: int, rate: float) -> list[Any]:
    model = treecore.GradientBoostingRegressor(n_estimators=rounds, learning_rate=rate, max_depth=1)
    return list(model.fit(X, y).estimators_.flat)


def flippers_and_masses() -> tuple[pd.DataFrame, pd.Series]:
    train = training_penguins()
    return train[[FLIPPER]], train[MASS]


@lesson.custom(
    "11-boost",
    "boost",
    function=True,
    without=["GradientBoostingRegressor"],
    hints=[
        "In each round, fit a new `treecore.DecisionTreeRegressor(max_depth=1)` to `X` and `y - predicted`.",
        "Then add `rate * stump.predict(X)` to `predicted`.",
    ],
    mistakes=[
        Mistake("wrong-count", "Append one stump in each round, and return the list after the loop."),
        Mistake("not-fitted", "Append the fitted stump itself, and not its predictions."),
        Mistake("one-stump", "Fitting again wipes out the last fit. Make a new stump inside the loop."),
        Mistake("ignores-inputs", "Use the function's own `X` and `y`, in place of `X_train` and `y_train`."),
        Mistake("too-deep", "A stump has `max_depth=1`."),
        Mistake("fitted-to-labels", "Fit it to what is left over, `y - predicted`."),
        Mistake("backwards", "A residual is actual minus predicted."),
        Mistake("never-updated", "Update `predicted` in each round, and work out the residuals afresh."),
        Mistake("no-rate", "Multiply each stump's predictions by `rate` before you add them."),
        Mistake(
            "wrong-update",
            "Start at the mean. In each round, add `rate` times the stump's predictions to it.",
        ),
    ],
)
def check_boost(their_boost: Callable[..., Any]) -> None:
    X, y = flippers_and_masses()

    def alike(these: Sequence[Any], those: Sequence[Any]) -> bool:
        return all(
            np.allclose(a.predict(X), b.predict(X), atol=1e-3) for a, b in zip(these, those, strict=False)
        )

    for rounds, rate in (4, 0.5), (6, 0.2):
        stumps, expected = their_boost(X, y, rounds, rate), boost(X, y, rounds, rate)
        if not isinstance(stumps, list | tuple) or len(stumps) != rounds:
            raise Wrong(
                f"Asked for {rounds} rounds, your function did not give a list of {rounds}.", "wrong-count"
            )
        if not all(hasattr(stump, "tree_") for stump in stumps):
            raise Wrong("Something in your list is not a fitted tree.", "not-fitted")
        if len(set(map(id, stumps))) == 1:
            raise Wrong(f"Your list holds the same stump {rounds} times.", "one-stump")
        if any(stump.get_depth() > 1 for stump in stumps):
            raise Wrong("Your trees ask more than one question.", "too-deep")
        if alike(stumps, [stump_for(X, y)]):
            raise Wrong("Your first stump predicts whole masses.", "fitted-to-labels")
        if alike(stumps, [stump_for(X, y.mean() - y)]):
            raise Wrong("Your first stump makes the heavy birds lighter.", "backwards")
        if alike(stumps, [expected[0]] * rounds):
            raise Wrong("All your stumps make the same correction.", "never-updated")
        if alike(stumps, boost(X, y, rounds, 1)):
            raise Wrong(f"With a rate of {rate}, you got the stumps that a rate of 1 gives.", "no-rate")
        if not alike(stumps, expected):
            raise Wrong("Your stumps were not all fitted to the right residuals.", "wrong-update")
    for other_X, other_y in (X, y / 2), (X + 10, y):
        if not alike(their_boost(other_X, other_y, 3, 0.5), boost(other_X, other_y, 3, 0.5)):
            raise Wrong("It works for the training set, but not for other birds.", "ignores-inputs")


def add_up(start: float, stumps: Sequence[Any], rate: float, X: pd.DataFrame) -> np.ndarray:
    return start + rate * np.sum([stump.predict(X) for stump in stumps], axis=0)


def boosted_models() -> list[tuple[Any, ...]]:
    X, y = flippers_and_masses()
    new = pd.DataFrame({FLIPPER: [180.0, 205.0, 225.0]})
    return [(y.mean(), boost(X, y, rounds, rate), rate, new) for rounds, rate in [(3, 0.5), (5, 0.2)]]


lesson.function(
    "11-add-up",
    "add_up",
    reference=add_up,
    inputs=boosted_models,
    describe=lambda start, stumps, rate, X: f"{len(stumps)} stumps, a rate of {rate} and {len(X)} penguins",
    hints=[
        "Begin with `np.full(len(X), start)`, and loop over the stumps.",
        "For each, add `rate * stump.predict(X)`. Return the total after the loop.",
    ],
    mistakes=[
        Mistake(
            "no-rate",
            "The stumps hold their corrections in full. Multiply each by `rate`.",
            like=lambda start, stumps, rate, X: add_up(start, stumps, 1, X),
        ),
        Mistake(
            "one-number",
            "That is one number, and each penguin needs its own. Add the stumps' arrays together with `+`.",
            when=lambda got, *given: isinstance(got, float),
        ),
        Mistake(
            "row-by-row",
            "`predict` takes the whole table, so loop over the stumps, and not over `X`.",
            when=lambda got, *given: isinstance(got, ValueError) and "must be a table" in str(got),
        ),
        Mistake(
            "no-start",
            "Those are only the corrections. Add them to `start`.",
            like=lambda start, stumps, rate, X: add_up(0, stumps, rate, X),
        ),
        Mistake(
            "averaged",
            "A forest averages its trees. Boosting adds them up.",
            like=lambda start, stumps, rate, X: add_up(start, stumps, rate / len(stumps), X),
        ),
        Mistake(
            "one-stump",
            "Only one stump was counted. Keep a running total, and return it after the loop.",
            like=[
                lambda start, stumps, rate, X: add_up(start, stumps[:1], rate, X),
                lambda start, stumps, rate, X: add_up(start, stumps[-1:], rate, X),
            ],
        ),
    ],
)


def best_and_last(errors: Sequence[float], patience: int) -> tuple[int, int]:
    """The best round, and the round at which the search ends."""
    for last in range(1, len(errors) + 1):
        best = int(np.argmin(errors[:last])) + 1
        if last - best >= patience:
            break
    return best, last


def best_round(errors: Sequence[float], patience: int) -> int:
    return best_and_last(errors, patience)[0]


def best_round_with_draws(errors: Sequence[float], patience: int) -> int:
    """Each round gets a tiny head start on the one before, so that it wins a draw."""
    return best_round([error - place * 1e-9 for place, error in enumerate(errors)], patience)


lesson.function(
    "11-best-round",
    "best_round",
    retired="""\
def best_round(errors, patience):
    best = 1
    for number in range(2, len(errors) + 1):
        if errors[number - 1] < errors[best - 1]:
            best = number
        if number - best >= patience:
            return best
    return best""",
    reference=best_round,
    inputs=[
        ([9, 7, 8, 6, 7, 8, 5], 2),
        ([9, 7, 8, 6, 7, 8, 5], 1),
        ([9, 7, 8, 6, 7, 8, 5], 3),
        ([5, 9, 8, 7, 4], 3),
        ([4, 3, 2, 1], 2),
        ([6, 4, 5, 4, 5, 3], 3),
    ],
    hints=[
        "If this round's error is below `errors[best - 1]`, it becomes the best.",
        "`number - best` is how many rounds have gone by with no new best. Return when it reaches "
        "`patience`.",
    ],
    mistakes=[
        Mistake(
            "never-stops",
            "That is the best of all the rounds. You should have stopped before you saw it.",
            like=lambda errors, patience: best_round(errors, len(errors)),
        ),
        Mistake(
            "from-zero",
            "That is a position in the list. Rounds are counted from 1.",
            like=lambda errors, patience: best_round(errors, patience) - 1,
        ),
        Mistake(
            "last-round",
            "That is the round at which you gave up. Return the best one.",
            like=lambda errors, patience: best_and_last(errors, patience)[1],
        ),
        Mistake(
            "no-patience",
            "That gives up at the first bad round. Wait for `patience` of them in a row.",
            like=lambda errors, patience: best_round(errors, 1),
        ),
        Mistake(
            "too-patient",
            "That waits one round too many. Stop when the wait reaches `patience`.",
            like=lambda errors, patience: best_round(errors, patience + 1),
        ),
        Mistake(
            "draws-win",
            "A round that only equals the best has not beaten it. Use `<`, not `<=`.",
            like=best_round_with_draws,
        ),
    ],
)

lesson.function(
    "11-class-residuals",
    "class_residuals",
    optional=True,
    reference=lambda is_male, scores: is_male - expit(scores),
    inputs=arrays(([1, 1, 0], [2, -2, 0]), ([0, 0, 1, 1], [3, -1, 0, 5])),
    tolerance=1e-3,  # So that 2.718 will do for e.
    hints=[
        "First turn the scores into probabilities: `1 / (1 + np.exp(-scores))`.",
        "A residual is still actual minus predicted.",
    ],
    mistakes=[
        Mistake("raw-scores", "Turn the scores into probabilities first.", like=lambda y, s: y - s),
        Mistake(
            "probabilities",
            "Those are the probabilities. Take them away from the labels.",
            like=lambda y, s: expit(s),
        ),
        Mistake("backwards", "A residual is actual minus predicted.", like=lambda y, s: expit(s) - y),
        Mistake(
            "lost-minus",
            "A high score is getting a low probability. Check the minus sign inside `np.exp`.",
            like=lambda y, s: y - expit(-s),
        ),
        Mistake(
            "no-brackets",
            "Put brackets round the whole bottom of the fraction.",
            like=[lambda y, s: y - (1 + np.exp(-s)), lambda y, s: y - 1 + np.exp(-s)],
        ),
        Mistake(
            "if-on-array",
            "`if` cannot test a whole array. You do not need it: one subtraction does for both sexes.",
            when=lambda got, y, s: isinstance(got, ValueError) and "truth value" in str(got),
        ),
    ],
)


lesson.question(
    "11-census",
    "On the census incomes, a forest of deep trees gets about 85% right. How will up to a hundred small, "
    "boosted trees do?",
    {
        "About 87%": "Two points sounds little, but it is about one in seven of the forest's mistakes.",
        "About 92%": "That would nearly halve the mistakes. Between good models, the gaps are far smaller.",
        "About 98%": "Much of what decides an income is not in the table, so no method can find it.",
    },
    answer="About 87%",
)

ADVICE = {"run for longer": "C", "stop much sooner": "A", "leave it as it is": "B"}


@lesson.custom(
    "11-diagnose",
    "advice",
    hints=[
        "Training loss falls in all three, so it cannot tell you when to stop. Follow the solid lines.",
        "At round 100, is the validation loss falling, level or rising?",
    ],
    mistakes=[
        checks("10").NOT_LETTERS,
        Mistake("trusted-training", "Its training loss is the lowest. What is its validation loss doing?"),
        Mistake(
            "feared-the-gap",
            "A gap between the two lines does no harm by itself. Ask where the validation loss is heading.",
        ),
    ],
)
def check_advice(answer: Any) -> str:
    got = checks("10").letters_of(answer, ADVICE, "ABC")
    if got["stop much sooner"] != "A":
        raise Wrong("Look again at A.", "trusted-training")
    if got != ADVICE:
        raise Wrong("Look again at B and C.", "feared-the-gap")
    return "A has the highest learning rate, and overfits. C has the lowest, and still underfits."


@cache
def census_parts(seed: int = 0) -> list[Any]:
    census = load_census()
    people = pd.get_dummies(census.drop(columns=["income", "education", "native country"]))
    return train_test_split(people, census["income"], test_size=0.3, random_state=seed)


@lesson.custom(
    "11-stop-early",
    "careful",
    seconds=30,
    hints=[
        "Start from the lines that made and fitted `hasty`.",
        "Change `learning_rate` and `early_stopping`, and add `n_iter_no_change`.",
    ],
    mistakes=[
        Mistake("never-stops", "So it runs every round, whatever its patience."),
        Mistake("five-rounds", "That is the most rounds allowed. The patience is `n_iter_no_change`."),
        Mistake("wrong-rows", "It takes its own validation set out of `people_train`."),
    ],
)
def check_careful(model: Any) -> None:
    if isinstance(model, HistGradientBoostingClassifier):
        if not model.early_stopping:  # On a table this big, the default stops early too.
            raise Wrong("Your booster has `early_stopping=False`.", "never-stops")
        if model.max_iter == 5:
            raise Wrong("Your booster has `max_iter=5`.", "five-rounds")
    expected = HistGradientBoostingClassifier(
        learning_rate=0.2, max_iter=300, n_iter_no_change=5, random_state=0
    )
    check_model(model, expected, census_parts(), free=["early_stopping"])


lesson.model(
    "11-adaboost",
    "ada",
    expected=lambda: AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), n_estimators=20),
    data=census_parts,
    seconds=30,
    hints=[
        "Make a `DecisionTreeClassifier` with the right depth, and do not fit it: AdaBoost fits copies.",
        "Pass it as `estimator=`, with `n_estimators` and `random_state`. Then fit on `people_train` and "
        "`income_train`.",
    ],
    mistakes=[
        Mistake(
            "stumps",
            "With no `estimator`, AdaBoost uses stumps. Give it a tree of depth 2.",
            when=lambda model: model.estimator is None,
        ),
        Mistake("not-fitted", "Fit the `AdaBoostClassifier` itself, and not the tree inside it."),
    ],
)


def class_scores(
    X: pd.DataFrame, is_male: np.ndarray, rounds: int, rate: float, squash: Callable[[Any], Any] = expit
) -> np.ndarray:
    scores = np.zeros(len(X))
    for _ in range(rounds):
        scores = scores + rate * stump_for(X, is_male - squash(scores)).predict(X)
    return scores


def birds_to_sex() -> list[tuple[Any, ...]]:
    train = training_penguins()
    X, is_male = train[["bill depth (mm)", MASS]], (train["sex"] == "male").to_numpy(int)
    return [(X, is_male, 4, 0.5), (X, is_male, 6, 2)]


lesson.function(
    "11-boost-classes",
    "boost_classes",
    optional=True,
    reference=lambda *given: expit(class_scores(*given)),
    inputs=birds_to_sex,
    describe=lambda X, is_male, rounds, rate: f"{len(X)} penguins, {rounds} rounds and a rate of {rate}",
    builds_on=["11-class-residuals"],
    tolerance=1e-3,
    hints=[
        "Copy your `boost`, and fit each stump to `class_residuals(is_male, scores)`.",
        "The stumps add to the scores. Use the sigmoid on those once more, at the very end.",
    ],
    mistakes=[
        Mistake("scores", "Those are the scores. Turn them into probabilities.", like=class_scores),
        Mistake(
            "no-rate",
            "Multiply each stump's predictions by `rate` before you add them.",
            like=lambda X, is_male, rounds, rate: expit(class_scores(X, is_male, rounds, 1)),
        ),
        Mistake(
            "plain-residuals",
            "Your residuals are the labels minus the scores. They should be the labels minus the "
            "probabilities.",
            like=[
                lambda X, y, rounds, rate: class_scores(X, y, rounds, rate, np.asarray),
                lambda X, y, rounds, rate: expit(class_scores(X, y, rounds, rate, np.asarray)),
            ],
        ),
    ],
)
