"""k-means: minimise J = Σₙ ‖xₙ − μ_c(n)‖² over the centres μ and the assignments c.

Lloyd's algorithm alternates two steps, and neither can raise J: assign each point to its nearest
centre, then move each centre to the mean of its points. It stops at a local minimum, so it is run
from several starts, and the lowest J is kept.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_inputs, raise_on_overflow, require_integer
from algorithms.clustering.starts import as_points, starting_centres
from algorithms.solvers.nearest import Points
from algorithms.types import Floats, Ints

MAX_ITERATIONS = 1000


@dataclass(frozen=True, eq=False)
class KMeans:
    X: Floats = field(repr=False)
    centres: Floats  # μ, a row each
    labels: Ints = field(repr=False)  # c: each point's cluster
    converged: bool = False  # the assignments did not change

    @property
    def costs(self) -> Floats:
        """Each point's squared distance from its centre."""
        offsets = self.X - self.centres.take(self.labels, axis=0)
        return np.asarray(np.einsum("nd,nd->n", offsets, offsets))

    @cached_property
    def inertia(self) -> float:
        """J."""
        return float(self.costs.sum())

    def predict(self, X: ArrayLike) -> Ints:
        """The nearest centre."""
        inputs = as_inputs(X, self.centres.shape[1])
        with raise_on_overflow():
            distances = [np.sum((inputs - mu) ** 2, axis=1) for mu in self.centres]
        return np.asarray(np.argmin(distances, axis=0))


def lloyd(points: Points, centres: Floats) -> Iterator[KMeans]:
    """The first assignment, and then each move and each assignment in turn."""
    labels = points.nearest(centres)
    yield KMeans(points.X, centres, labels)
    for _ in range(MAX_ITERATIONS):
        centres, sizes = points.means(labels, len(centres))
        if not sizes.all():
            centres = _refilled(KMeans(points.X, centres, labels), np.flatnonzero(sizes == 0))
        yield KMeans(points.X, centres, labels)

        before, labels = labels, points.nearest(centres)
        converged = bool((labels == before).all())
        yield KMeans(points.X, centres, labels, converged)
        if converged:
            return


def _refilled(model: KMeans, empty: Ints) -> Floats:
    """An empty cluster has no mean. Its centre moves to the point that costs most."""
    centres, costs = model.centres.copy(), model.costs
    for k in empty:
        centres[k] = model.X[costs.argmax()]
        costs = np.minimum(costs, np.sum((model.X - centres[k]) ** 2, axis=1))
    return centres


def kmeans_steps(
    X: ArrayLike, k: int, rng: np.random.RandomState, *, start: ArrayLike | str | None = None
) -> Iterator[KMeans]:
    """One run. `start` is k rows, "random" for k of the points, or None for k-means++."""
    points = as_points(X, k)
    return lloyd(points, starting_centres(points, k, rng, start))


def kmeans_runs(
    X: ArrayLike,
    k: int,
    rng: np.random.RandomState,
    *,
    start: ArrayLike | str | None = None,
    restarts: int = 10,
) -> Iterator[KMeans]:
    """The end of each run. Given centres need only one."""
    require_integer("restarts", restarts, 1)
    points = as_points(X, k)
    for _ in range(restarts if start is None or isinstance(start, str) else 1):
        yield deque(lloyd(points, starting_centres(points, k, rng, start)), maxlen=1)[0]


def fit_kmeans(
    X: ArrayLike,
    k: int,
    rng: np.random.RandomState,
    *,
    start: ArrayLike | str | None = None,
    restarts: int = 10,
) -> KMeans:
    """The run that ends with the lowest J."""
    return min(kmeans_runs(X, k, rng, start=start, restarts=restarts), key=lambda run: run.inertia)
