"""Generalised iterative scaling (Darroch and Ratcliff, 1972).

A maximum-entropy model is right when every feature is expected as often as it was observed.
GIS moves all weights towards that at once, by steps small enough never to overshoot.
It needs no slack feature to converge (Curran and Clark, 2003).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from lmedu.results import frozen

Floats = NDArray[np.float64]
TINY = np.finfo(np.float64).tiny


class Measurement(NamedTuple):
    """What one pass over the data says about a set of weights."""

    expected: Floats
    log_likelihood: float
    accuracy: float


class Problem(Protocol):
    """Features with targets: counts taken from events, or constraints typed by hand."""

    @property
    def observed(self) -> Floats:
        """The target of each feature."""

    @property
    def c(self) -> float:
        """The largest sum of feature values in any one event."""

    def measure(self, weights: Floats) -> Measurement: ...


@dataclass(frozen=True, eq=False)
class Iteration:
    """Weights, how well they fit, and the step that improves them. Arrays are (features,)."""

    weights: Floats
    observed: Floats
    expected: Floats
    step: Floats
    log_likelihood: float
    objective: float  # what must rise: the log-likelihood, less the prior's penalty
    accuracy: float

    @property
    def next_weights(self) -> Floats:
        return self.weights + self.step


def gis(
    problem: Problem, variance: float | None = None, start: Floats | None = None
) -> Iterator[Iteration]:
    """Yield each set of weights with its log-likelihood, uniform model first.

    weight += ln(observed / expected) / C
    """
    observed, c = problem.observed, problem.c
    weights = np.zeros_like(observed) if start is None else start
    while True:
        expected, log_likelihood, accuracy = problem.measure(weights)
        if variance is None:
            step = np.log(observed / expected) / c
        else:
            step = step_with_prior(observed - weights / variance, expected, c, variance)
        objective = log_likelihood - penalty(weights, variance)
        arrays = frozen(weights), observed, frozen(expected), frozen(step)
        yield Iteration(*arrays, log_likelihood, objective, accuracy)
        weights = weights + step  # a new array: the yielded ones stay valid


def penalty(weights: Floats, variance: float | None) -> float:
    """What a Gaussian prior charges for the weights: sum(weight^2) / (2 variance)."""
    return 0.0 if variance is None else float(np.square(weights).sum()) / (2 * variance)


def step_with_prior(target: Floats, expected: Floats, c: float, variance: float) -> Floats:
    """Solve expected * exp(C step) + step / variance = target, by Newton's method.

    The left side is convex and rising, so from a start at or above the root Newton's method
    comes straight down to it and `exp` cannot overflow.
    """
    step = np.log(np.maximum(target / np.maximum(expected, TINY), 1.0)) / c
    for _ in range(100):
        scaled = expected * np.exp(c * step)
        change = (scaled + step / variance - target) / (c * scaled + 1 / variance)
        step -= change
        if c * np.abs(change).max() < 1e-7:  # the error left is about the square of this
            break
    return step
