"""Naive Bayes: given the class, the features are taken to be independent.

    p(x given k) = ∏ⱼ p(xⱼ given k)

Each factor is a Gaussian, a kernel density, a histogram or a table of categories.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.bayes.classifier import BayesClassifier
from algorithms.bayes.densities import (
    Categorical,
    Histogram,
    KernelDensity,
    Normal,
    fit_categorical,
    fit_histogram,
    fit_kernel_density,
    fit_normal,
)
from algorithms.checks import (
    as_categorical,
    as_classes,
    as_inputs,
    as_numbers,
    require_choice,
    require_non_negative,
)
from algorithms.discriminative.softmax import safe_log, subtract_max
from algorithms.solvers.whitening import as_columns, require_safe_range
from algorithms.types import Bools, Floats

DENSITIES = ("gaussian", "kde", "histogram")
Factor = Normal | KernelDensity | Histogram | Categorical


@dataclass(frozen=True, eq=False)
class Product:
    """A likelihood with one factor for each feature."""

    factors: tuple[Factor, ...]
    class_sizes: Floats

    @property
    def dimension(self) -> int:
        return len(self.factors)

    @property
    def parameter_count(self) -> int:
        return sum(factor.parameter_count for factor in self.factors)

    @property
    def flat(self) -> Bools:
        singular = np.zeros(len(self.class_sizes), dtype=bool)
        for factor in self.factors:
            if isinstance(factor, Normal):
                singular |= factor.flat
        return singular

    def log_factor(self, feature: int, x: ArrayLike) -> Floats:
        """ln p(xⱼ given k) at each value of one feature, as (N, K)."""
        return self.factors[feature].log_density(as_numbers(x, "x").reshape(1, -1)).T

    def log_factors(self, X: ArrayLike) -> Floats:
        """ln p(xⱼ given k), as (N, D, K). Their sum over j is the log-likelihood."""
        columns = as_inputs(X, self.dimension).T
        return np.stack([self.log_factor(j, x) for j, x in enumerate(columns)], axis=1)

    def log_density(self, columns: Floats) -> Floats:
        pairs = zip(self.factors, columns, strict=True)
        return np.asarray(sum(factor.log_density(x[None]) for factor, x in pairs))

    def scores(self, columns: Floats, priors: Floats) -> Floats:
        """With no smoothing, one zero count rules a class out, and it may happen to them all.

        The answer is then the limit as smoothing s → 0. A zero count is a factor s/Nₖ, so the
        classes with the fewest of them remain.
        """
        scores = np.repeat(safe_log(priors)[:, None], columns.shape[1], axis=1)
        zeros = np.zeros(scores.shape)
        zeros[priors == 0] = np.inf
        for log_p, zero_count in self.terms(columns):
            scores += subtract_max(log_p)  # so that a huge term does not round the others away
            zeros += zero_count
        return np.where(zeros > zeros.min(axis=0), -np.inf, scores)

    def terms(self, columns: Floats) -> Iterator[tuple[Floats, Bools]]:
        """Per feature: ln p(xⱼ given k), (K, N), without ln s; and a mask of the zero counts."""
        for factor, x in zip(self.factors, columns, strict=True):
            log_p = factor.log_density(x[None])
            zero_count = np.zeros(log_p.shape, dtype=bool)
            if isinstance(factor, Histogram | Categorical):
                zero_count = np.isneginf(log_p)
                width = factor.width if isinstance(factor, Histogram) else 1
                log_p = np.where(zero_count, -np.log(self.class_sizes * width)[:, None], log_p)
            yield log_p, zero_count

    def draw(self, k: int, count: int, rng: np.random.RandomState) -> Floats:
        return np.vstack([factor.draw(k, count, rng) for factor in self.factors])


def fit_naive_bayes(
    X: ArrayLike,
    y: ArrayLike,
    *,
    density: str = "gaussian",
    categorical: Iterable[int] = (),
    smoothing: float = 1,
) -> BayesClassifier[Product]:
    """`categorical` lists the columns of category codes; the others get the chosen `density`.

    `smoothing` is added to the count of each bin and category, never to the priors'.
    """
    require_choice("density", density, DENSITIES)
    require_non_negative(smoothing=smoothing)
    columns = as_columns(as_inputs(X))
    require_safe_range(columns)
    classes, index = as_classes(y, columns.shape[1])
    coded = as_categorical(categorical, len(columns))

    factors: list[Factor] = []
    for j, x in enumerate(columns):
        if j in coded or x.min() == x.max():  # a constant is one category, and no evidence
            factors.append(fit_categorical(x, index, smoothing))
        elif density == "gaussian":
            factors.append(fit_normal(x, index))
        elif density == "kde":
            factors.append(fit_kernel_density(x, index))
        else:
            factors.append(fit_histogram(x, index, smoothing))
    sizes = np.bincount(index).astype(float)
    return BayesClassifier(classes, sizes / len(index), Product(tuple(factors), sizes))


def log_odds_shares(model: BayesClassifier[Product], x: Floats, k: int, other: int) -> Floats:
    """The parts of ln [P(k given x) / P(other given x)]: the prior's, then each feature's.

    k and other are positions in `model.classes`. A zero count is an infinite share, unless the
    second class has as many of them, when they cancel as in `Product.scores`.
    """
    terms = model.likelihood.terms(as_columns(as_inputs([x], model.likelihood.dimension)))
    log_p, zero_count = (np.hstack(part) for part in zip(*terms, strict=True))
    shares = log_p[k] - log_p[other]
    extra_zeros = zero_count[other].astype(int) - zero_count[k]
    if direction := np.sign(extra_zeros.sum()):
        shares[extra_zeros == direction] = direction * np.inf
    return np.append(safe_log(model.priors[k] / model.priors[other]), shares)
