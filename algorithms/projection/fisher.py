"""Fisher's linear discriminant: the directions that best separate the classes.

They maximise J(w) = wᵀS_B w / wᵀS_W w, the scatter between the classes over the scatter within
them. Once the points are whitened so that S_W = I, they are the principal directions of the class
means. K classes have at most K − 1.
"""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_classes, as_inputs, require_non_negative
from algorithms.projection.pca import flip_signs
from algorithms.types import Floats


def fisher_directions(X: ArrayLike, y: ArrayLike, *, ridge: float = 1e-6) -> Floats:
    """A row each, of length 1, the best first.

    `ridge` times the mean variance is added to the diagonal of S_W, so that it has an inverse.
    """
    inputs = as_inputs(X)
    classes, index = as_classes(y, len(inputs))
    require_non_negative(ridge=ridge)
    N, D = inputs.shape
    means = np.array([inputs[index == k].mean(axis=0) for k in range(len(classes))])
    within = inputs - means[index]
    S_W = within.T @ within / N + ridge * (inputs.var(axis=0).mean() or 1) * np.eye(D)

    variances, axes = np.linalg.eigh(S_W)
    whiten = axes / np.sqrt(variances)
    between = np.sqrt(np.bincount(index) / N)[:, None] * (means - inputs.mean(axis=0))
    _, _, best = np.linalg.svd(between @ whiten, full_matrices=False)
    W = best[: len(classes) - 1] @ whiten.T
    return flip_signs(W / np.linalg.norm(W, axis=1, keepdims=True))


def between_class_share(z: Floats, y: ArrayLike) -> float:
    """The share of the scores' variance that lies between the classes. It is J / (1 + J)."""
    _, index = as_classes(y, len(z))
    offsets = z - z[0]  # so that equal scores have a variance of exactly 0
    means = np.bincount(index, offsets) / np.bincount(index)
    return float(means[index].var() / (offsets.var() or 1))
