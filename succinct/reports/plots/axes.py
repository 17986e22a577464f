"""Axes on which a class of growth is a straight line. Sizes may be too large for a float."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from succinct.experiments.growth import Trend
from succinct.numerals import readable

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LARGEST_LINEAR = 10**15


@dataclass(frozen=True)
class Scale:
    """`name` is "linear", "log", "log log", "power" or "factorial"."""

    name: str
    power: float = 1

    def __call__(self, value: int) -> float:
        if self.name == "log":
            return math.log2(max(value, 0.5))
        if self.name == "log log":
            return math.log2(math.log2(max(value, 1.5)))
        if self.name == "factorial":
            return max(value, 1) * math.log(max(value, 1)) + min(value, 1)
        return float(value**self.power)

    def label(self, quantity: str) -> str:
        if self.name == "power":
            return f"{quantity} (spaced as its power {self.power:.2g})"
        if self.name == "factorial":
            return f"{quantity} (spaced as itself times its logarithm)"
        return quantity if self.name == "linear" else f"{quantity} ({self.name} scale)"

    def ticks(self, low: int, high: int, most: int = 7) -> list[tuple[float, str]]:
        """Round values from `low` to `high`, as places and labels."""
        bits = range(max(low, 1).bit_length() - 1, high.bit_length() + 1)
        values: Iterable[int]
        if self.name == "log":
            values = (1 << bit for bit in _round_values(bits[0], bits[-1], most))
        elif self.name == "log log":
            values = (1 << (1 << level) for level in range(bits[-1].bit_length()))
        else:
            values = _round_values(low, high, most)
        shown = [value for value in values if low <= value <= high]
        shown = shown[:: math.ceil(len(shown) / (most + 1))] if len(shown) > 1 else [low, high]
        spell = _as_power if "log" in self.name and high > 5000 else readable
        return [(self(value), spell(value)) for value in dict.fromkeys(shown)]


def straightening(
    trends: Sequence[Trend], xs: Sequence[int], sizes: Sequence[int]
) -> tuple[Scale, Scale]:
    """The scales across and up, for the fastest of `trends`."""
    trend = max((t for t in trends if t.is_known), key=lambda t: t.rank, default=Trend())
    linear, log = Scale("linear"), Scale("log")
    spread = max(sizes) > 20 * max(1, min(sizes))
    if max(xs) > _LARGEST_LINEAR:
        return log, log
    if trend.name == "constant" or trend.degree == 1 or not trend.is_known:
        curved = max(sizes) > _LARGEST_LINEAR or (spread and not all(t.is_known for t in trends))
        return linear, log if curved else linear
    if trend.name == "polynomial":
        return log, log
    if trend.power == 1:
        return Scale("factorial"), log
    if trend.name in ("intermediate", "exponential"):
        power = trend.power or (0.5 if trend.name == "intermediate" else 1)
        return linear if power == 1 else Scale("power", power), log
    return linear, Scale("log log")


def _round_values(low: int, high: int, most: int) -> range:
    steps = (digit * 10**zeros for zeros in range(len(str(high)) + 1) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) <= step * (most + 1))
    return range(-(-low // step) * step, high + 1, step)


def _as_power(value: int) -> str:
    if value <= 2 or value & (value - 1):
        return readable(value)
    return "2" + str(value.bit_length() - 1).translate(_RAISED)
