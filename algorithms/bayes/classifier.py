"""Bayes' rule as a classifier: posterior = prior × likelihood / evidence.

All of it is done in logarithms, since far from the data every density underflows to 0.
"""

from dataclasses import dataclass, replace
from typing import Generic, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from algorithms.bayes.probability import as_distribution
from algorithms.checks import CannotFit, as_inputs, require_integer
from algorithms.discriminative.softmax import safe_log, softmax, subtract_max
from algorithms.solvers.whitening import as_columns
from algorithms.types import Bools, Floats, Labels


class Likelihood(Protocol):
    """p(x given k) for every class k. Points come in as columns, (D, N)."""

    @property
    def dimension(self) -> int: ...

    @property
    def parameter_count(self) -> int: ...

    @property
    def flat(self) -> Bools:
        """Which classes have zero variance in some direction."""

    def log_density(self, columns: Floats) -> Floats:
        """ln p(x given k), as (K, N)."""

    def scores(self, columns: Floats, priors: Floats) -> Floats:
        """ln [prior × likelihood], as (K, N), less any term that all classes share."""

    def draw(self, k: int, count: int, rng: np.random.RandomState) -> Floats:
        """New points of class k, as (D, count)."""


L = TypeVar("L", bound=Likelihood, covariant=True)


@dataclass(frozen=True, eq=False)
class BayesClassifier(Generic[L]):
    """A generative model, P(x, k) = P(k) p(x given k). Results are (N, K) unless they say so."""

    classes: Labels
    priors: Floats
    likelihood: L

    def log_likelihood(self, X: ArrayLike) -> Floats:
        with np.errstate(over="ignore"):
            return self.likelihood.log_density(self._columns(X)).T

    def log_joint(self, X: ArrayLike) -> Floats:
        """ln [prior × likelihood]."""
        return safe_log(self.priors) + self.log_likelihood(X)

    def log_evidence(self, X: ArrayLike) -> Floats:
        """ln p(x) = ln Σₖ prior × likelihood, as (N,)."""
        return np.asarray(np.logaddexp.reduce(self.log_joint(X).T, axis=0))

    def posterior(self, X: ArrayLike) -> Floats:
        return softmax(self._scores(X)).T

    def log_posterior(self, X: ArrayLike) -> Floats:
        """Stays smooth where the posterior rounds to 0 or 1, which suits contour plots."""
        scores = self._scores(X)
        return np.asarray(scores - np.log(np.exp(scores).sum(axis=0))).T

    def predict(self, X: ArrayLike) -> Labels:
        return np.asarray(self.classes[self._scores(X).argmax(axis=0)])

    def with_priors(self, priors: ArrayLike) -> Self:
        """The same likelihoods with other class priors."""
        return replace(self, priors=as_distribution(priors, "priors", self.priors.shape))

    def with_prior(self, label: object, prior: float) -> Self:
        """Set one class's prior. The others share the rest, in their present proportions."""
        chosen = self.classes == label
        others = np.where(chosen, 0, self.priors)
        if not chosen.any() or not others.any():
            raise CannotFit(
                f"This needs points of class {label}, and another class to weigh it by."
            )
        return self.with_priors(prior * chosen + (1 - prior) * others / others.sum())

    def sample(self, count: int, rng: np.random.RandomState) -> tuple[Floats, Labels]:
        """New X and y: draw a class from the prior, then a point from that class."""
        require_integer("count", count, 0)
        index = rng.choice(len(self.classes), size=count, p=self.priors)
        X = np.empty((count, self.likelihood.dimension))
        for k in range(len(self.classes)):
            X[index == k] = self.likelihood.draw(k, int((index == k).sum()), rng).T
        return X, self.classes[index]

    @property
    def parameter_count(self) -> int:
        """The free parameters of the likelihoods, and K − 1 priors."""
        return self.likelihood.parameter_count + len(self.classes) - 1

    @property
    def caveat(self) -> str:
        """A warning if a covariance is singular, or else an empty string."""
        names = ", ".join(f"“{name}”" for name in self.classes[self.likelihood.flat])
        return names and (
            f"The points of {names} have no variance in some direction, so the covariance is "
            "singular and the most likely Gaussian is infinitely thin. A very thin one stands in "
            "for it. Add points that differ in that direction, or choose a simpler covariance."
        )

    def _columns(self, X: ArrayLike) -> Floats:
        return as_columns(as_inputs(X, self.likelihood.dimension))

    def _scores(self, X: ArrayLike) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return subtract_max(self.likelihood.scores(self._columns(X), self.priors))
