"""Glicko-2, by the steps of Mark Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Iterable
from math import exp, log, pi, sqrt
from typing import NamedTuple

_SCALE = 400 / log(10)
_TAU = 0.75  # how fast volatility can change
_TOLERANCE = 1e-6
# Limits like Lichess's: a rating never stops moving, and never runs away.
_LOWEST, _HIGHEST = 400.0, 4000.0
_LEAST_DEVIATION, _MOST_DEVIATION = 45.0, 500.0
_MOST_VOLATILITY = 0.1


class Rating(NamedTuple):
    value: float = 1500.0
    deviation: float = _MOST_DEVIATION
    volatility: float = 0.09


def after(own: Rating, opponent: Rating, won: bool) -> Rating:
    """Return a rating after one game, which is a rating period of its own."""
    value, deviation, volatility = after_period(own, [(opponent, won)])
    return Rating(
        min(max(value, _LOWEST), _HIGHEST),
        min(max(deviation, _LEAST_DEVIATION), _MOST_DEVIATION),
        min(volatility, _MOST_VOLATILITY),
    )


def after_period(own: Rating, games: Iterable[tuple[Rating, bool]], tau: float = _TAU) -> Rating:
    """Rate one game or more, by the system as published."""
    information = surprise = 0.0
    for opponent, won in games:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(weight * (opponent.value - own.value) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (won - expected)
    variance = (own.deviation / _SCALE) ** 2
    volatility = _volatility(own.volatility, variance + 1 / information, surprise / information, tau)
    variance = 1 / (1 / (variance + volatility**2) + information)
    return Rating(own.value + _SCALE * variance * surprise, _SCALE * sqrt(variance), volatility)


def _volatility(before: float, spread: float, improvement: float, tau: float) -> float:
    """Find the root of `slope` by the Illinois method (step 5).

    x is the logarithm of the volatility squared.
    """
    start, excess = log(before**2), improvement**2 - spread

    def slope(x: float) -> float:
        return exp(x) * (excess - exp(x)) / (2 * (spread + exp(x)) ** 2) - (x - start) / tau**2

    older, newer = start, log(excess) if excess > 0 else start - tau
    while excess <= 0 and slope(newer) < 0:
        newer -= tau
    at_older, at_newer = slope(older), slope(newer)
    while abs(newer - older) > _TOLERANCE:
        guess = older + (older - newer) * at_older / (at_newer - at_older)
        if slope(guess) * at_newer <= 0:
            older, at_older = newer, at_newer
        else:
            at_older /= 2
        newer, at_newer = guess, slope(guess)
    return exp(older / 2)
