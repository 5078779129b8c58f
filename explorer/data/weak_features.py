"""Two Gaussian classes in many dimensions, where every feature is weakly informative.

The features share one correlation. The means are set so that the Bayes error is the same whatever
the dimension and the correlation: only the ease of learning it changes.
"""

from dataclasses import dataclass

import numpy as np

from algorithms.bayes.gaussian_bayes import known_gaussians
from algorithms.types import Floats, Ints
from explorer.cache import cached
from explorer.data.generated import PLANE, TEST_POINTS, generated_sample
from explorer.data.sample import Sample

SEPARATION = 2.5  # the Mahalanobis distance between the means


@dataclass(frozen=True, eq=False)
class GaussianTruth:
    means: Floats
    covariance: Floats
    priors: Floats

    def _log_joint(self, rows: Floats) -> Floats:
        return known_gaussians(self.means, [self.covariance] * 2, self.priors).log_joint(rows)

    def log_joint(self, xs: Floats, ys: Floats) -> Floats:
        rows = np.zeros((len(xs) * len(ys), len(self.covariance)))
        rows[:, :2] = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return self._log_joint(rows).T.reshape(2, len(ys), len(xs))

    def predict(self, points: Floats, among: tuple[int, ...]) -> Ints:
        return np.asarray(np.array(among)[self._log_joint(points)[:, among].argmax(axis=1)])


@cached
def weak_features(dimension: int, correlation: float) -> Sample:
    """Test points only. The caller draws its own training sets."""
    covariance = correlation + (1 - correlation) * np.eye(dimension)
    gap = np.arange(1.0, dimension + 1)
    gap *= SEPARATION / np.sqrt(gap @ np.linalg.solve(covariance, gap))
    means = np.outer([-0.5, 0.5], gap)
    y = np.arange(TEST_POINTS) % 2
    normal = np.random.RandomState(0).normal(size=(dimension, TEST_POINTS))
    rows = means[y] + (np.linalg.cholesky(covariance) @ normal).T
    names = [f"x{j + 1}" for j in range(dimension)]
    truth = GaussianTruth(means, covariance, np.full(2, 0.5))
    return generated_sample((rows[:0], y[:0]), (rows, y), names, PLANE, truth)


def weak_features_script(dimension: int, correlation: float) -> str:
    """The same points in plain NumPy, as X_test and y_test."""
    return f"""D, rho, count = {dimension}, {correlation!r}, {TEST_POINTS}
covariance = rho + (1 - rho) * np.eye(D)
gap = np.arange(1.0, D + 1)
gap *= {SEPARATION} / np.sqrt(gap @ np.linalg.solve(covariance, gap))
y_test = np.arange(count) % 2
normal = np.random.RandomState(0).normal(size=(D, count))
X_test = np.outer(y_test - 0.5, gap) + (np.linalg.cholesky(covariance) @ normal).T
"""
