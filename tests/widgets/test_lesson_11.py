import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import root_mean_squared_error

from tests.widgets.driving import HOSTILE, send, shown, through_its_extremes
from treecore.course.figures.penguins import FLIPPER, MASS
from treecore.datasets import load_penguins
from treecore.widgets import BoostingRounds

birds = load_penguins().dropna()
train, valid = ((part[[FLIPPER]], part[MASS]) for part in (birds[::2], birds[1::2]))


@pytest.mark.parametrize(("rounds", "rate", "depth"), [(1, 1, 1), (100, 0.1, 1), (7, 0.3, 2)])
def test_errors_are_scikit_learns(rounds, rate, depth):
    model = GradientBoostingRegressor(n_estimators=rounds, learning_rate=rate, max_depth=depth).fit(*train)
    expected = [root_mean_squared_error(y, model.predict(X)) for X, y in (train, valid)]
    widget = BoostingRounds(*train, valid).set(rounds=rounds, rate=rate, depth=depth)
    assert widget.errors == pytest.approx(expected)
    assert f"validation RMSE {expected[1]:.0f}." in shown(widget)


def test_it_starts_from_the_mean_and_stops_at_the_last_round():
    widget = BoostingRounds(*train, valid)
    assert widget.errors[0] == pytest.approx(train[1].std(ddof=0))
    assert "plus 1 tree:" in send(widget, "click", "@add")
    assert "plus 100 trees" in send(widget.set(rounds=100), "click", "@add")


@pytest.mark.parametrize(
    ("name", "values", "labels"),
    [
        (HOSTILE[0], [1], [5]),
        (HOSTILE[1], [1, 2], [4, 4]),
        (HOSTILE[2], [3, 3], [1, 2]),
        (HOSTILE[3], [1, 2], [-1e12, 1e12]),
    ],
)
def test_extremes(name, values, labels):
    rows = pd.DataFrame({name: values}), pd.Series(labels, name=name)
    through_its_extremes(BoostingRounds(*rows, rows))


def test_zooming_narrows_the_axis_and_keeps_the_lowest_error_in_view():
    widget = BoostingRounds(*train, valid)
    whole, close = (widget.set(zoom=zoom).draw()["curves"].y for zoom in (False, True))
    assert close.low < widget.run.validation.min() < close.high < (whole.low + whole.high) / 2


def test_a_lower_rate_is_drawn_beside_a_rate_of_one():
    widget = BoostingRounds(*train, valid, rate=0.1)
    assert widget.rate == 0.1
    for words in "validation at a rate of 1", "the part that is added":
        assert words in shown(widget.set(rate=0.1)) and words not in shown(widget.set(rate=1))


def test_refusals():
    with pytest.raises(ValueError, match="rate cannot be 5"):
        BoostingRounds(*train, valid, rate=5)
    with pytest.raises(ValueError, match="feature should be one of"):
        BoostingRounds(*train, (birds[["year"]], birds[MASS]))
    with pytest.raises(ValueError, match="rate cannot be 5"):
        BoostingRounds(*train, valid).set(rate=5)
