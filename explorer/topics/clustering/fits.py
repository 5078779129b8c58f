"""The page's fits, cached. Each can pause between two iterations."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.clustering.kmeans import KMeans, kmeans_runs, kmeans_steps
from algorithms.clustering.mixture import Mixture, em_steps, mixture_search
from explorer.core.incremental import sliced
from explorer.core.lazy_steps import all_steps
from explorer.core.measures import require_points
from explorer.data.sample import Sample
from explorer.topics.clustering.setup import Start

RESTARTS = 10


@dataclass(frozen=True, eq=False)
class KMeansRun:
    steps: Sequence[KMeans]

    @property
    def nbytes(self) -> int:
        """The steps share one X, and a move shares its labels with the step before."""
        return len(self.steps) * (4 * len(self.steps[0].X) + self.steps[0].centres.nbytes + 300)


def _working_bytes(sample: Sample, k: int) -> int:
    return 4 * k * sample.X.nbytes


@sliced
def kmeans_run(sample: Sample, start: Start) -> KMeansRun:
    require_points(sample)
    steps = kmeans_steps(sample.X, start.k, start.rng(), start=start.argument(sample))
    return KMeansRun(all_steps((kmeans_steps, sample, start), steps, _working_bytes(sample, 1)))


@sliced
def em_run(sample: Sample, start: Start, covariance: str) -> list[Mixture]:
    require_points(sample)
    means = start.argument(sample)
    steps = em_steps(sample.X, start.k, start.rng(), covariance=covariance, start=means)
    key = em_steps, sample, start, covariance
    return all_steps(key, steps, _working_bytes(sample, start.k))


@sliced
def best_kmeans(sample: Sample, k: int) -> KMeans:
    """As `fit_kmeans`."""
    require_points(sample)
    runs = kmeans_runs(sample.X, k, np.random.RandomState(0), restarts=RESTARTS)
    ends = all_steps((kmeans_runs, sample, k), runs, _working_bytes(sample, 1))
    return min(ends, key=lambda run: run.inertia)


@sliced
def best_mixture(sample: Sample, covariance: str, k: int) -> Mixture:
    """As `fit_mixture`."""
    require_points(sample)
    search = mixture_search(sample.X, k, np.random.RandomState(0), covariance, RESTARTS)
    key = mixture_search, sample, covariance, k
    model = all_steps(key, search, _working_bytes(sample, RESTARTS * k))[-1]
    assert model is not None
    return model
