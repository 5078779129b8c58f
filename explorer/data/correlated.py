"""Two Gaussian classes, at ±mean, whose features are correlated within each class."""

import inspect

import numpy as np

from algorithms.bayes.thresholds import normal_cdf
from algorithms.types import Floats
from explorer.data.frame import Frame
from explorer.data.generated import TEST_POINTS, generated_sample
from explorer.data.sample import Sample
from explorer.data.truth import Mixture

FRAME = Frame(-4.8, 4.8, -3.6, 3.6)


# Exported scripts hold this function's source, so it names nothing but NumPy.
def correlated(n: int, mean: list[float], rho: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """X and y. Each feature has variance 1, and correlation rho with the one before it."""
    noise = np.random.RandomState(seed).normal(size=(len(mean), n))
    for j in range(1, len(mean)):
        noise[j] = rho * noise[j - 1] + np.sqrt(1 - rho**2) * noise[j]
    y = np.arange(n) % 2
    return noise.T + np.outer(2 * y - 1, mean), y


SOURCE = inspect.getsource(correlated)


def covariance_of(dimension: int, rho: float) -> Floats:
    order = np.arange(dimension)
    return np.asarray(rho ** np.abs(order - order[:, None]), dtype=np.float64)


def bayes_error(mean: list[float], rho: float) -> float:
    """Φ(−d), where d is either mean's Mahalanobis distance from the boundary."""
    return float(normal_cdf(-np.sqrt(mean @ np.linalg.solve(covariance_of(len(mean), rho), mean))))


def correlated_sample(n: int, mean: list[float], rho: float) -> Sample:
    """In two dimensions: training points from seed 0, and test points from seed 1."""
    centre, shape = np.array([mean]), np.array([[1, 0], [rho, np.sqrt(1 - rho**2)]])
    truth = Mixture((-centre, centre), (shape, shape), np.array([0.5, 0.5]))
    train, test = correlated(n, mean, rho, 0), correlated(TEST_POINTS, mean, rho, 1)
    return generated_sample(train, test, ("x₁", "x₂"), FRAME, truth)
