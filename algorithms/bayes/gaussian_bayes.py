"""Gaussian discriminant analysis: each class is N(μₖ, Σₖ), fitted by maximum likelihood.

    ln p(x given k) = −½ (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ) − ½ ln |Σₖ| − (D/2) ln 2π

Boundaries are quadratic (QDA), or linear if the classes share one Σ (LDA). A direction in which
the whole data set has zero variance, as with a constant or repeated column, says nothing about the
class and is left out. A singular class covariance gets a small variance, and `.caveat` says so.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.bayes.classifier import BayesClassifier
from algorithms.bayes.probability import as_distribution
from algorithms.checks import (
    CannotFit,
    as_classes,
    as_inputs,
    as_numbers,
    require_choice,
    require_non_negative,
)
from algorithms.discriminative.softmax import safe_log
from algorithms.solvers.whitening import (
    FALLBACK_SD,
    ZERO_SD,
    Whitening,
    as_columns,
    centred,
    feature_sds,
    principal_axes,
    require_safe_range,
    rescaling,
    whitening,
)
from algorithms.types import Bools, Floats, Ints

COVARIANCES = ("full", "diagonal", "spherical")


@dataclass(frozen=True, eq=False)
class Gaussians:
    """A Gaussian for each class. Σₖ is kept as the class's whitening transform."""

    means: Floats  # (K, D)
    shapes: tuple[Whitening, ...]
    covariance: str
    shared: bool
    flat: Bools

    @property
    def dimension(self) -> int:
        return int(self.means.shape[1])

    @property
    def covariances(self) -> Floats:
        """(K, D, D)."""
        return np.array([shape.back @ shape.back.T for shape in self.shapes])

    @property
    def parameter_count(self) -> int:
        K, D = len(self.means), self.dimension
        each = {"full": D * (D + 1) // 2, "diagonal": D, "spherical": 1}[self.covariance]
        return K * D + (1 if self.shared else K) * each

    def log_density(self, columns: Floats) -> Floats:
        rows = []
        for mean, shape in zip(self.means, self.shapes, strict=True):
            z = np.dot(shape.forward, columns - mean[:, None])
            log_normaliser = shape.log_volume + len(z) / 2 * np.log(2 * np.pi)
            rows.append(-0.5 * np.einsum("dn,dn->n", z, z) - log_normaliser)
        return np.array(rows)

    def scores(self, columns: Floats, priors: Floats) -> Floats:
        if not self.shared:
            return safe_log(priors)[:, None] + self.log_density(columns)
        # The quadratic term is the same for all classes. Omit it: far away it costs precision.
        centre, theta, theta_0 = self.linear_form(priors)
        return theta @ (columns - centre[:, None]) + theta_0[:, None]

    def linear_form(self, priors: Floats) -> tuple[Floats, Floats, Floats]:
        """c, θ and θ₀ such that, with one shared Σ, class k scores θₖᵀ(x − c) + θ₀ₖ."""
        centre = self.means.mean(axis=0)
        forward = self.shapes[0].forward
        mu = (self.means - centre) @ forward.T
        return centre, mu @ forward, safe_log(priors) - 0.5 * (mu**2).sum(axis=1)

    def draw(self, k: int, count: int, rng: np.random.RandomState) -> Floats:
        back = self.shapes[k].back
        return np.asarray(self.means[k, :, None] + back @ rng.randn(back.shape[1], count))


def ellipse(mean: Floats, covariance: Floats, radius: float = 1) -> Floats:
    """(M, 2): the closed curve `radius` standard deviations out, for a Gaussian in a plane."""
    require_non_negative(radius=radius)
    angle, sd = np.linspace(0, 2 * np.pi, 97), np.sqrt(covariance.diagonal().clip(0))
    correlation = covariance[0, 1] / sd.prod() if sd.all() else 0.0
    phase = np.arccos(np.clip(correlation, -1, 1))
    return np.asarray(mean + radius * sd * np.column_stack([np.cos(angle), np.cos(angle - phase)]))


def fit_gaussian_bayes(
    X: ArrayLike, y: ArrayLike, *, covariance: str = "full", shared: bool = False
) -> BayesClassifier[Gaussians]:
    """Priors from the class counts, and a full, diagonal or spherical Gaussian for each class."""
    require_choice("covariance", covariance, COVARIANCES)
    columns = as_columns(as_inputs(X))
    require_safe_range(columns)
    classes, index = as_classes(y, columns.shape[1])
    priors = np.bincount(index) / len(index)
    return BayesClassifier(classes, priors, _fit_gaussians(columns, index, covariance, shared))


def _fit_gaussians(columns: Floats, index: Ints, covariance: str, shared: bool) -> Gaussians:
    K = int(index.max()) + 1
    means, offsets = zip(
        *(centred(columns.compress(index == k, axis=1)) for k in range(K)), strict=True
    )
    units = unit_coordinates(centred(columns)[1], covariance)
    if shared:
        fits = [_fit_covariance(np.hstack(offsets), covariance, units)] * K
    else:
        fits = [_fit_covariance(own, covariance, units) for own in offsets]
    shapes, singular = zip(*fits, strict=True)
    return Gaussians(np.array(means), shapes, covariance, shared, np.array(singular))


def unit_coordinates(offsets: Floats, covariance: str) -> Whitening:
    """Coordinates in which the whole data has variance 1, and Σ keeps its form."""
    if covariance == "full":
        return whitening(offsets)
    sd = feature_sds(offsets)
    return rescaling(sd if covariance == "diagonal" else np.full_like(sd, sd.max()))


def _fit_covariance(offsets: Floats, covariance: str, units: Whitening) -> tuple[Whitening, bool]:
    """The most likely Σ for these offsets from their means, and whether it was singular."""
    z = np.dot(units.forward, offsets)
    axes, sd = principal_axes(z) if covariance == "full" else (np.eye(len(z)), feature_sds(z))
    if covariance == "spherical" and len(sd):
        sd = np.full_like(sd, np.sqrt(np.mean(sd**2)))
    singular = sd < ZERO_SD
    sd = np.where(singular, FALLBACK_SD, sd)
    forward, back = (axes / sd).T @ units.forward, units.back @ (axes * sd)
    return Whitening(forward, back, units.log_volume + np.log(sd).sum()), bool(singular.any())


def known_gaussians(
    means: ArrayLike, covariances: ArrayLike, priors: ArrayLike
) -> BayesClassifier[Gaussians]:
    """The best possible classifier for classes 0…K − 1 that truly are these Gaussians."""
    mu, Sigma = as_numbers(means, "means"), as_numbers(covariances, "covariances")
    if mu.ndim != 2 or not mu.size or Sigma.shape != (*mu.shape, mu.shape[1]):
        raise CannotFit("means must have shape (K, D), and covariances (K, D, D).")
    try:
        if not np.allclose(Sigma, Sigma.mT, atol=0):
            raise np.linalg.LinAlgError
        roots = np.linalg.cholesky(Sigma)
    except np.linalg.LinAlgError:
        raise CannotFit(
            "A covariance must be symmetric, with a positive variance in every direction."
        ) from None
    shapes = tuple(Whitening(np.linalg.inv(L), L, np.log(L.diagonal()).sum()) for L in roots)
    K, shared = len(mu), bool((Sigma[0] == Sigma).all())
    gaussians = Gaussians(mu, shapes, "full", shared, np.zeros(K, dtype=bool))
    return BayesClassifier(np.arange(K), as_distribution(priors, "priors", (K,)), gaussians)


def log_odds_form(model: BayesClassifier[Gaussians]) -> tuple[Floats, Floats, float]:
    """A, b and c in the second class's log-odds against the first: xᵀAx + bᵀx + c."""
    gaussians = model.likelihood
    first, second = (shape.forward.T @ shape.forward for shape in gaussians.shapes[:2])  # Σ⁻¹
    b = second @ gaussians.means[1] - first @ gaussians.means[0]
    at_origin = gaussians.scores(np.zeros((gaussians.dimension, 1)), model.priors)[:, 0]
    return (first - second) / 2, b, float(at_origin[1]) - float(at_origin[0])
