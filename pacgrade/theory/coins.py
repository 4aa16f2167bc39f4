"""The heads in m flips of a coin of bias p, and the fewest heads among many such coins."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from pacgrade.theory.arguments import probability, strictly_between_0_and_1, whole_number
from pacgrade.theory.gap import binomial_probabilities


def deviation_probability(m: int, p: float, epsilon: float) -> float:
    """P(|K/m − p| ≥ ε). p and ε are read as the decimals that they print as, so ties count."""
    m = whole_number("m", m)
    centre = Fraction(str(probability("p", p)))
    radius = Fraction(str(strictly_between_0_and_1("epsilon", epsilon)))
    heads = np.arange(m + 1)
    low, high = math.floor(m * (centre - radius)), math.ceil(m * (centre + radius))
    return min(1.0, math.fsum(binomial_probabilities(p, m)[(heads <= low) | (heads >= high)]))


def chebyshev_tail(m: int, p: float, epsilon: float) -> float:
    """Chebyshev's bound on that probability: p(1 − p) / (mε²), or 1 if that is less."""
    m, p = whole_number("m", m), probability("p", p)
    epsilon = strictly_between_0_and_1("epsilon", epsilon)
    return min(1.0, p * (1 - p) / m / epsilon / epsilon)


def hoeffding_tail(m: int, epsilon: float) -> float:
    """Hoeffding's bound on it, for any p: 2 exp(−2mε²), or 1 if that is less."""
    m, epsilon = whole_number("m", m), strictly_between_0_and_1("epsilon", epsilon)
    return min(1.0, 2 * math.exp(-2 * m * epsilon**2))


def fewest_heads_probabilities(n_coins: int, m: int, p: float) -> NDArray[np.float64]:
    """The chances that the fewest heads among `n_coins` independent coins is 0, ..., m."""
    n_coins = whole_number("n_coins", n_coins)
    chances = binomial_probabilities(p, m)
    at_least = np.cumsum(chances[::-1])[::-1]
    # Every coin reaches k, and not every one goes further. As a product, with no difference of
    # nearly equal numbers, this keeps its digits in both tails.
    stops_here = np.divide(chances, at_least, out=np.ones_like(chances), where=at_least > 0)
    with np.errstate(divide="ignore"):
        some_coin_stops = -np.expm1(n_coins * np.log1p(-stops_here))
    fewest: NDArray[np.float64] = (at_least / at_least[0]) ** n_coins * some_coin_stops
    return fewest
