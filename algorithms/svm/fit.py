"""The support vector machine: minimise ½‖w‖² + CΣξₙ, with tₙy(xₙ) ≥ 1 − ξₙ and ξₙ ≥ 0.

We solve its dual in two stages. SMO or an interior-point method finds roughly which α are 0 and
which are C, and an active-set method then makes the answer exact.
"""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit
from algorithms.svm.active_set import active_set
from algorithms.svm.dual import Dual, pose
from algorithms.svm.gram import Features
from algorithms.svm.interior_point import interior_point
from algorithms.svm.kernels import Kernel, Linear
from algorithms.svm.model import SVM
from algorithms.svm.smo import climb
from algorithms.types import Floats

LINEAR = Linear()


def fit_svm(X: ArrayLike, y: ArrayLike, *, C: float = 1, kernel: Kernel = LINEAR) -> SVM:
    """The widest street between two classes. `C=math.inf` allows no point inside it."""
    dual = pose(X, y, C, kernel)
    if math.inf > C:
        return _solve(dual)
    # The hard margin is the soft one with a C that no α reaches.
    model = _solve(replace(dual, C=1e10 / (np.median(dual.gram.diagonal) or 1.0)))
    if model.at_bound.any() or model.slack.max() > 1e-3:
        raise CannotFit(
            "No hard margin exists: with this kernel no street parts the classes, or only one too "
            "thin to compute. A finite C lets points into the street, at a price."
        )
    return replace(model, C=math.inf)


def _solve(dual: Dual) -> SVM:
    return dual.model(*active_set(dual, _estimate(dual)))


def _estimate(dual: Dual) -> Floats:
    """β near the optimum, by whichever method is quickest for this problem."""
    gram, t, C, N = dual.gram, dual.t, dual.C, len(dual.t)
    if isinstance(gram, Features) or N <= 250:
        return interior_point(gram, t, C)
    tolerance = float(np.clip(1e-7 / C, 1e-14, 1e-8)) * gram.diagonal.max()
    features = gram.as_features(64, tolerance)
    if features is None:
        beta = np.zeros(N)
        for steps, (_, beta) in enumerate(climb(dual, np.zeros(N), 1e-3)):
            if steps > 3 * N:
                break
        else:
            return beta
        features = gram.as_features(N * 2 // 5, tolerance)
    return interior_point(features or gram, t, C)
