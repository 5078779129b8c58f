"""One feature's density in each class: a Gaussian, kernels, a histogram or categories.

Values come in as one column, (1, N), and log-densities go out as (K, N).
"""

from dataclasses import dataclass

import numpy as np

from algorithms.discriminative.softmax import safe_log
from algorithms.solvers.bell_sums import log_kde
from algorithms.solvers.whitening import FALLBACK_SD, ZERO_SD
from algorithms.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Normal:
    """p(x given k) = N(x; μₖ, σₖ²)."""

    means: Floats
    sds: Floats
    flat: Bools  # the classes with zero variance, whose σ is a small fallback value

    @property
    def parameter_count(self) -> int:
        return 2 * len(self.means)

    def log_density(self, column: Floats) -> Floats:
        z = (column - self.means[:, None]) / self.sds[:, None]
        return np.asarray(-0.5 * z**2 - np.log(self.sds * np.sqrt(2 * np.pi))[:, None])

    def draw(self, k: int, count: int, rng: np.random.RandomState) -> Floats:
        return rng.normal(self.means[k], self.sds[k], size=(1, count))


def fit_normal(x: Floats, index: Ints) -> Normal:
    sizes = np.bincount(index)
    shifted = x - x[0]  # avoids cancellation in a column that lies far from zero
    means = np.bincount(index, shifted) / sizes
    sds = np.sqrt(np.bincount(index, (shifted - means[index]) ** 2) / sizes)
    overall_sd = shifted.std()
    singular = sds < ZERO_SD * overall_sd
    return Normal(x[0] + means, np.where(singular, FALLBACK_SD * overall_sd, sds), singular)


@dataclass(frozen=True, eq=False)
class KernelDensity:
    """p(x given k) = (1/Nₖ) Σₙ N(x; xₙ, hₖ²): a Gaussian kernel on each point of the class."""

    centres: tuple[Floats, ...]  # sorted
    bandwidths: Floats

    @property
    def parameter_count(self) -> int:
        """It keeps every point."""
        return sum(map(len, self.centres))

    def log_density(self, column: Floats) -> Floats:
        # A grid repeats each value many times.
        x, position = np.unique(column[0], return_inverse=True)
        pairs = zip(self.centres, self.bandwidths, strict=True)
        return np.array([log_kde(x, *pair) for pair in pairs]).take(position, axis=1)

    def draw(self, k: int, count: int, rng: np.random.RandomState) -> Floats:
        return rng.normal(rng.choice(self.centres[k], size=(1, count)), self.bandwidths[k])


def fit_kernel_density(x: Floats, index: Ints) -> KernelDensity:
    """Scott's rule, h = σ N^(−1/5). A class with zero variance uses the whole column's σ."""
    centres = tuple(np.sort(x[index == k]) for k in range(index.max() + 1))
    sigma = [own.std(ddof=1) if own[-1] - own[0] > 1e-100 else x.std() for own in centres]
    return KernelDensity(centres, np.array(sigma) * np.bincount(index) ** -0.2)


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each class fell in each cell, be that a bin or a category."""

    table: Floats  # (K, cells)
    smoothing: float

    @property
    def probabilities(self) -> Floats:
        """(count + smoothing) / (Nₖ + smoothing × cells)."""
        smoothed = (self.table + self.smoothing) / (1 + self.smoothing)  # no sum can overflow
        return np.asarray(smoothed / smoothed.sum(axis=1, keepdims=True))

    @property
    def parameter_count(self) -> int:
        return self.table.size - len(self.table)

    def draw(self, k: int, count: int, rng: np.random.RandomState) -> Ints:
        return rng.choice(self.table.shape[1], size=(1, count), p=self.probabilities[k])


def _count(cell: Ints, cells: int, index: Ints, smoothing: float) -> Counts:
    table = np.bincount(index * cells + cell, minlength=(index.max() + 1) * cells)
    return Counts(table.reshape(-1, cells).astype(float), smoothing)


@dataclass(frozen=True, eq=False)
class Histogram:
    """Bins of equal width, the same for all classes. Beyond the ends, the end bins apply."""

    edges: Floats
    counts: Counts

    @property
    def width(self) -> float:
        return float(self.edges[-1] - self.edges[0]) / (len(self.edges) - 1)

    @property
    def parameter_count(self) -> int:
        return self.counts.parameter_count

    def log_density(self, column: Floats) -> Floats:
        heights = self.counts.probabilities / self.width
        return safe_log(heights).take(_bin_of(column[0], self.edges), axis=1)

    def draw(self, k: int, count: int, rng: np.random.RandomState) -> Floats:
        return self.edges[self.counts.draw(k, count, rng)] + self.width * rng.rand(1, count)


def fit_histogram(x: Floats, index: Ints, smoothing: float) -> Histogram:
    """Sturges' rule: 1 + log₂ N bins."""
    bins = 1 + int(np.ceil(np.log2(len(x))))
    edges = np.linspace(x.min(), x.max(), bins + 1)
    return Histogram(edges, _count(_bin_of(x, edges), bins, index, smoothing))


def _bin_of(x: Floats, edges: Floats) -> Ints:
    return np.searchsorted(edges[1:-1], x, side="right")


@dataclass(frozen=True, eq=False)
class Categorical:
    """A probability for each category. An unseen category contributes a factor of 1."""

    values: Floats  # the sorted category codes
    counts: Counts

    @property
    def parameter_count(self) -> int:
        return self.counts.parameter_count

    def log_density(self, column: Floats) -> Floats:
        cell = np.searchsorted(self.values[:-1], column[0])
        seen = self.values[cell] == column[0]
        return np.where(seen, safe_log(self.counts.probabilities).take(cell, axis=1), 0.0)

    def draw(self, k: int, count: int, rng: np.random.RandomState) -> Floats:
        return self.values[self.counts.draw(k, count, rng)]


def fit_categorical(x: Floats, index: Ints, smoothing: float) -> Categorical:
    values, cell = np.unique(x, return_inverse=True)
    return Categorical(values, _count(cell, len(values), index, smoothing))
