"""Gradient boosting for regression: a sum of small trees, each fitted to what is still left.

The cost is J = ½ Σ (tₙ − F(xₙ))², whose negative gradient in F(xₙ) is the residual. So from
F₀ = the mean of t, each round fits a regression tree hₘ to the residuals, and steps along it:

    rₙ = tₙ − Fₘ₋₁(xₙ)        Fₘ(x) = Fₘ₋₁(x) + ν hₘ(x)

With a learning rate ν between 0 and 2 the cost never rises.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import (
    CannotFit,
    as_inputs,
    as_targets,
    raise_on_overflow,
    require_integer,
    require_non_negative,
)
from algorithms.tree.problem import Columns
from algorithms.tree.regression import RegressionTree, grow_regression_tree
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    """F(x) = mean + ν Σ hₘ(x), over the first `rounds` trees."""

    mean: float
    rate: float  # ν
    # Append-only, and shared by one run's models: a copy per round would take quadratic time.
    _history: list[tuple[RegressionTree, float]] = field(repr=False)
    rounds: int

    @property
    def trees(self) -> tuple[RegressionTree, ...]:
        return tuple(tree for tree, _ in self._history[: self.rounds])

    @property
    def costs(self) -> Floats:
        """J after each round."""
        return np.array([cost for _, cost in self._history[: self.rounds]])

    def terms(self, X: ArrayLike) -> Iterator[Floats]:
        """Each round's ν hₘ(x)."""
        inputs = np.asfortranarray(as_inputs(X, self._history[0][0].columns))
        return (self.rate * h.means.take(h.nodes.destinations(inputs)[0]) for h in self.trees)

    def predict(self, X: ArrayLike) -> Floats:
        return np.asarray(sum(self.terms(X), start=self.mean))


@dataclass(frozen=True, eq=False)
class GradientRound:
    residuals: Floats  # what this round's tree was fitted to
    tree: RegressionTree  # hₘ
    cost: float  # J after the round
    model: BoostedTrees  # Fₘ


def gradient_boosting_steps(
    X: ArrayLike, t: ArrayLike, *, rate: float = 0.1, depth: int = 3
) -> Iterator[GradientRound]:
    """The rounds, without end."""
    inputs = as_inputs(X)
    targets = as_targets(t, len(inputs))
    require_integer("depth", depth, 1)
    require_non_negative(rate=rate)
    if not 0 < rate < 2:
        raise CannotFit(f"The cost falls only if rate is above 0 and below 2, and it is {rate!r}.")
    with raise_on_overflow():
        np.sum((targets - targets.mean()) ** 2)  # no later cost is larger
    return fit_residuals(Columns(inputs), targets, rate, depth)


def fit_residuals(data: Columns, t: Floats, rate: float, depth: int) -> Iterator[GradientRound]:
    mean = float(t.mean())
    residuals = t - mean
    history: list[tuple[RegressionTree, float]] = []
    while True:
        h = grow_regression_tree(data, residuals, depth)
        remaining = residuals - rate * h.predict(data.X)
        cost = float(remaining @ remaining) / 2
        history.append((h, cost))
        yield GradientRound(residuals, h, cost, BoostedTrees(mean, rate, history, len(history)))
        residuals = remaining


def fit_gradient_boosting(
    X: ArrayLike, t: ArrayLike, rounds: int, *, rate: float = 0.1, depth: int = 3
) -> BoostedTrees:
    require_integer("rounds", rounds, 1)
    steps = gradient_boosting_steps(X, t, rate=rate, depth=depth)
    return next(islice(steps, rounds - 1, None)).model
