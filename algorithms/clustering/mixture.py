"""A Gaussian mixture, p(x) = Σₖ πₖ N(x | μₖ, Σₖ), fitted by expectation–maximisation (EM).

The E step gives each point a responsibility γₖ = πₖ N(x | μₖ, Σₖ) / p(x) for each component. The M
step refits π, μ and Σ with the points weighted by γ. Neither can lower Σₙ ln p(xₙ).

That log-likelihood has no maximum: a component can shrink onto one point. Variances therefore have
a floor, and `.collapsed` marks a component that reaches it. A direction in which the whole data has
zero variance is left out.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise

import numpy as np
from numpy.typing import ArrayLike

from algorithms.bayes.gaussian_bayes import COVARIANCES, unit_coordinates
from algorithms.checks import as_inputs, require_choice, require_integer
from algorithms.clustering.kmeans import lloyd
from algorithms.clustering.starts import as_points, kmeans_plus_plus, starting_centres
from algorithms.discriminative.softmax import softmax
from algorithms.solvers.gaussians import Shapes, fit_shapes, normalised
from algorithms.solvers.nearest import Points
from algorithms.solvers.whitening import Whitening, centred
from algorithms.types import Bools, Floats, Ints

MAX_ITERATIONS = 500
# Gains in log-likelihood a point. Restarts are compared at the first, and the best one goes on.
ROUGH, TOLERANCE = 3e-4, 1e-6


@dataclass(frozen=True, eq=False)
class Units:
    """EM works on z = forward (x − origin), in which Σ keeps its form whatever the units of x."""

    covariance: str
    origin: Floats
    whitening: Whitening

    def __call__(self, X: Floats) -> Floats:
        """A column a point."""
        return self.whitening.forward @ (X - self.origin).T


@dataclass(frozen=True, eq=False)
class Mixture:
    weights: Floats  # π
    mu: Floats = field(repr=False)  # in `units`, as are the shapes
    shapes: Shapes = field(repr=False)
    units: Units = field(repr=False)
    rows: int
    log_likelihood: float  # summed over the rows
    converged: bool

    @property
    def means(self) -> Floats:
        return self.units.origin + self.mu @ self.units.whitening.back.T

    @property
    def covariances(self) -> Floats:
        """(K, D, D), whatever their form."""
        roots = self.units.whitening.back @ self.shapes.roots
        return roots @ roots.mT

    @property
    def collapsed(self) -> Bools:
        return self.shapes.collapsed

    @property
    def parameter_count(self) -> int:
        K, D = self.mu.shape
        each = {"full": D * (D + 1) // 2, "diagonal": D, "spherical": 1}[self.units.covariance]
        return int(K - 1 + K * (D + each))

    @property
    def bic(self) -> float:
        """The Bayesian information criterion. Lower is better."""
        return float(-2 * self.log_likelihood + self.parameter_count * np.log(self.rows))

    @np.errstate(over="ignore", invalid="ignore")
    def log_densities(self, X: ArrayLike) -> Floats:
        """ln N(x | μₖ, Σₖ), (N, K)."""
        offsets = self.units(as_inputs(X, len(self.units.origin))) - self.mu[:, :, None]
        return self.shapes.log_density(offsets).T - self.units.whitening.log_volume

    def posterior(self, X: ArrayLike) -> Floats:
        """The responsibilities γ, (N, K)."""
        return softmax((np.log(self.weights) + self.log_densities(X)).T).T

    def predict(self, X: ArrayLike) -> Ints:
        return np.asarray(self.posterior(X).argmax(axis=1))


def em(Z: Floats, mu: Floats, shapes: Shapes, units: Units) -> Iterator[Mixture]:
    """The start, and then the model after each M step. Z has a column a point."""
    K, N = len(mu), Z.shape[1]
    pi, before = np.full(K, 1 / K), -np.inf
    offsets = Z - mu[:, :, None]
    for iteration in count():
        # E step
        gamma, log_likelihood = normalised(np.log(pi)[:, None] + shapes.log_density(offsets))
        log_likelihood -= N * units.whitening.log_volume
        converged = bool(log_likelihood - before < TOLERANCE * N)
        yield Mixture(pi, mu, shapes, units, N, float(log_likelihood), converged)
        if converged or iteration == MAX_ITERATIONS:
            return
        # M step
        N_k = gamma.sum(axis=1)
        shares = gamma / N_k[:, None]
        pi, mu = N_k / N, shares @ Z.T
        offsets = Z - mu[:, :, None]
        shapes, before = fit_shapes(offsets, shares, units.covariance), log_likelihood


def _units(points: Points, covariance: str) -> Units:
    require_choice("covariance", covariance, COVARIANCES)
    origin, offsets = centred(points.columns)
    return Units(covariance, origin, unit_coordinates(offsets, covariance))


def _from_centres(points: Points, Z: Floats, units: Units, centres: Floats) -> Iterator[Mixture]:
    """All components start with one Σ: the scatter of the points about their nearest centres."""
    mu, N = units(centres).T, len(points.X)
    offsets = Z - mu.T.take(points.nearest(centres), axis=1)
    shared = fit_shapes(offsets[None], np.full((1, N), 1 / N), units.covariance)
    return em(Z, mu, shared.repeated(len(mu)), units)


def em_steps(
    X: ArrayLike,
    k: int,
    rng: np.random.RandomState,
    *,
    covariance: str = "full",
    start: ArrayLike | str | None = None,
) -> Iterator[Mixture]:
    """One run. `start` is k means, "random" for k of the points, or None for k-means++."""
    points = as_points(X, k)
    units = _units(points, covariance)
    return _from_centres(points, units(points.X), units, starting_centres(points, k, rng, start))


def mixture_search(
    X: ArrayLike, k: int, rng: np.random.RandomState, covariance: str, restarts: int
) -> Iterator[Mixture | None]:
    """None after each iteration, where a caller may pause, and at last the best model.

    A run starts from k-means' centres or, one time in three, from k-means++ alone, in case k-means
    misleads. A collapsed run would win by its likelihood, so it is taken only if all collapse.
    """
    require_integer("restarts", restarts, 1)
    points = as_points(X, k)
    units = _units(points, covariance)
    Z, runs, tried = units(points.X), [], set()
    for restart in range(restarts if k > 1 else 1):
        centres = kmeans_plus_plus(points, k, rng)
        if restart % 3 != 1:
            centres = deque(lloyd(points, centres), maxlen=1)[0].centres
        if (key := tuple(np.sort(centres, axis=None))) in tried:
            continue
        tried.add(key)
        run = _from_centres(points, Z, units, centres)
        for before, model in pairwise(run):
            yield None
            if model.log_likelihood - before.log_likelihood < ROUGH * model.rows:
                break
        runs.append((model, run))

    finished = []
    runs.sort(key=lambda run: (run[0].collapsed.any(), -run[0].log_likelihood))
    for model, run in runs:
        for step in run:
            model = step
            yield None
        finished.append(model)
        if not model.collapsed.any():
            break
    yield max(finished, key=lambda model: (not model.collapsed.any(), model.log_likelihood))


def fit_mixture(
    X: ArrayLike,
    k: int,
    rng: np.random.RandomState,
    *,
    covariance: str = "full",
    restarts: int = 10,
) -> Mixture:
    """The most likely of several runs, with a full, diagonal or spherical Σ for each component."""
    return next(filter(None, mixture_search(X, k, rng, covariance, restarts)))
