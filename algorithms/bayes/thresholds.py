"""Two Gaussian classes on a line, where the error of any threshold is known exactly."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.bayes.probability import as_distribution
from algorithms.checks import CannotFit, as_numbers
from algorithms.discriminative.softmax import safe_log, softmax
from algorithms.types import Floats


def normal_cdf(z: ArrayLike) -> Floats:
    """Φ(z): the chance that a standard Gaussian falls below z."""
    erfc = np.vectorize(math.erfc, otypes=[float])
    return np.asarray(erfc(np.negative(z) / math.sqrt(2)) / 2)


@dataclass(frozen=True, eq=False)
class TwoNormals:
    means: Floats
    sds: Floats
    priors: Floats

    def likelihood(self, x: ArrayLike) -> Floats:
        """p(x given k), with k on the last axis."""
        return np.exp(self._log_likelihood(x))

    def joint(self, x: ArrayLike) -> Floats:
        """Prior × likelihood. Its sum over the classes is the evidence, p(x)."""
        return self.priors * self.likelihood(x)

    def posterior(self, x: ArrayLike) -> Floats:
        """Joint / evidence, by way of logarithms, since both may underflow."""
        return softmax((safe_log(self.priors) + self._log_likelihood(x)).T).T

    def _log_likelihood(self, x: ArrayLike) -> Floats:
        z = (as_numbers(x, "x")[..., None] - self.means) / self.sds
        return np.asarray(-0.5 * z**2 - np.log(self.sds * np.sqrt(2 * np.pi)))

    def mistakes(self, threshold: ArrayLike) -> Floats:
        """P(class k, and on the wrong side), with k on the last axis.

        The class with the higher mean is predicted above the threshold; on a tie, the second.
        """
        z = (as_numbers(threshold, "threshold")[..., None] - self.means) / self.sds
        wrong_side = [-1, 1] if self.means[0] <= self.means[1] else [1, -1]
        return np.asarray(self.priors * normal_cdf(z * wrong_side))

    def error(self, threshold: ArrayLike) -> Floats:
        return np.asarray(self.mistakes(threshold).sum(axis=-1))

    @property
    def bayes_thresholds(self) -> Floats:
        """Where the two joint densities cross: nowhere, once, or twice if the σ differ."""
        if not self.priors.all():
            return np.array([])
        # The log-odds are az² + bz + c, where z = (x − μ₀)/σ₀.
        r = self.sds[0] / self.sds[1]
        d = (self.means[1] - self.means[0]) / self.sds[1]
        log_prior_odds = math.log(self.priors[1]) - math.log(self.priors[0])
        a, b, c = (1 - r**2) / 2, r * d, log_prior_odds + math.log(r) - d**2 / 2
        discriminant = d**2 - 4 * a * (log_prior_odds + math.log(r))  # b² − 4ac, simplified
        if discriminant <= 0:
            return np.array([])
        q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2  # the form with no cancellation
        roots = [c / q, q / a] if a else [c / q]
        return np.asarray(self.means[0] + self.sds[0] * np.sort(roots))

    @property
    def best_single_error(self) -> float:
        """The error's slope is 0 only where the joints cross; at ±∞ the prediction is constant."""
        return float(min([*self.error(self.bayes_thresholds), *self.priors]))

    @property
    def bayes_error(self) -> float:
        """Between thresholds the prediction is constant, and the smaller mass is the error."""
        edges = np.array([-np.inf, *self.bayes_thresholds, np.inf])
        z = (edges[:, None] - self.means) / self.sds
        low, high = z[:-1], z[1:]
        mass = np.where(
            low > 0, normal_cdf(-low) - normal_cdf(-high), normal_cdf(high) - normal_cdf(low)
        )
        return float((self.priors * mass).min(axis=1).sum())


def two_normals(means: ArrayLike, sds: ArrayLike, priors: ArrayLike = (0.5, 0.5)) -> TwoNormals:
    mu, sigma = as_numbers(means, "means"), as_numbers(sds, "sds")
    if mu.shape != (2,) or sigma.shape != (2,):
        raise CannotFit("Two classes need two means and two standard deviations.")
    if (sigma <= 0).any():
        raise CannotFit("A Gaussian needs a standard deviation above 0.")
    return TwoNormals(mu, sigma, as_distribution(priors, "priors", (2,)))
