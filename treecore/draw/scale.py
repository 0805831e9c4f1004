"""An axis: its range, its round tick values, and the way between values and pixels."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike


def round_step(at_least: float, leads: tuple[int, ...] = (1, 2, 5, 10)) -> float:
    """The smallest round number, such as 0.05 or 200, that is `at_least` this big."""
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(lead * power for lead in leads if lead * power >= at_least * (1 - 1e-9))


def number(value: float) -> str:
    """A number as people write it, without the noise of floating point."""
    short = f"{value + 0.0:.12g}"
    return f"{Decimal(short):f}" if 1e-6 <= abs(value) < 1e-4 else short  # Python would write 1e-05.


@dataclass(frozen=True)
class Scale:
    """One axis. Call it with a value to get a pixel.

    Parameters
    ----------
    low, high : float
    label : str
    log : bool
        Space the powers of ten evenly.
    percent : bool
        Show 0.5 as 50%.
    whole : bool
        Tick only at whole numbers.
    ticked : bool
        Have ticks at all.
    pixels : (float, float)
        Where `low` and `high` are drawn. A chart sets this.
    """

    low: float
    high: float
    label: str = ""
    log: bool = False
    percent: bool = False
    whole: bool = False
    ticked: bool = True
    pixels: tuple[float, float] = (0, 1)

    @classmethod
    def around(cls, values: ArrayLike, label: object = "", log: bool = False, **options: Any) -> Self:
        """An axis with room for all of `values`.

        Parameters
        ----------
        values : array
        label : str
        log : bool
        **options
            The other parameters of `Scale`.
        """
        known = np.asarray(values, dtype=float)
        known = known[np.isfinite(known) & ((known > 0) | (not log))]
        known = np.log10(known) if log else known
        low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 1.0)
        margin = 0.06 * (high - low) or max(0.5, abs(low) * 0.01)
        low, high = low - margin, high + margin
        return cls(10**low if log else low, 10**high if log else high, str(label), log, **options)

    def between(self, start: float, end: float) -> Self:
        """The same axis, drawn from the pixel `start` to the pixel `end`."""
        return replace(self, pixels=(start, end))

    def _even(self, value: Any) -> Any:
        return np.log10(np.maximum(value, 1e-300)) if self.log else value

    def __call__(self, value: Any) -> Any:
        """The pixel of a value, or of each value in an array."""
        low, high, (start, end) = self._even(self.low), self._even(self.high), self.pixels
        return start + (self._even(value) - low) / (high - low) * (end - start)

    def within(self, value: float) -> float:
        """The pixel of a `value`, or of the axis's end if it lies beyond that."""
        return self(self.clip(value))

    def value_at(self, pixel: float) -> float:
        """The value at a `pixel`."""
        low, high, (start, end) = self._even(self.low), self._even(self.high), self.pixels
        even = low + (pixel - start) / (end - start) * (high - low)
        return self.clip(10**even if self.log else even)

    def clip(self, value: float) -> float:
        """The nearest value that is on the axis."""
        return float(min(max(value, self.low), self.high))

    def snap(self, value: float, steps: int = 0) -> float:
        """The round value nearest to `value`, moved by `steps`. A step is a few pixels."""
        rough = value / 40 if self.log else (self.high - self.low) / 200
        step = round_step(rough, (1, 5, 10))
        return float(number((round(value / step) + steps) * step))

    def ticks(self, most: int) -> list[float]:
        """Round values along the axis, about `most` of them or fewer."""
        if not self.ticked:
            return []
        if self.log and self.high / self.low > 30:
            powers = range(math.ceil(math.log10(self.low)), math.floor(math.log10(self.high)) + 1)
            leads = (1, 3) if 2 * len(powers) <= most else (1,)
            every = math.ceil(len(powers) / most)
            values = [lead * 10.0**power for power in powers[::every] for lead in leads]
            return [value for value in values if value <= self.high]
        step = round_step(max((self.high - self.low) / most, self.whole))
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [count * step for count in range(first, last + 1)]

    def show(self, value: float) -> str:
        """A tick's label."""
        if self.percent:
            return f"{number(100 * value)}%"
        return f"{value:,.12g}" if abs(value) >= 10_000 else number(value)
