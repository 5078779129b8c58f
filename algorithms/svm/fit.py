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
from algorithms.svm.dual import NO_HARD_MARGIN, Dual, pose
from algorithms.svm.gram import Features, Gram, Rows
from algorithms.svm.interior_point import interior_point
from algorithms.svm.kernels import Kernel, Linear
from algorithms.svm.model import SVM
from algorithms.svm.smo import climb
from algorithms.types import Floats

LINEAR = Linear()
FEW_POINTS = 250
LOW_RANK = 64
# In multiplications, so that a problem beyond the arithmetic's reach still ends, and always alike.
BUDGET = 1.2e10


def fit_svm(X: ArrayLike, y: ArrayLike, *, C: float = 1, kernel: Kernel = LINEAR) -> SVM:
    """The widest street between two classes. `C=math.inf` allows no point inside it."""
    dual = pose(X, y, C, kernel)
    if math.inf > C:
        return _solve(dual)
    # The hard margin is the soft one with a C that no α reaches. Its dual's top is ½‖w‖² = ½Σα,
    # and past this ceiling rounding would blur the street.
    ceiling = (1e14 if isinstance(dual.gram, Features) else 1e9) / dual.scale
    model = _solve(replace(dual, C=2 * ceiling, ceiling=ceiling))
    if model.dual_objective > ceiling or model.functional_margins.min() <= 0:
        raise CannotFit(NO_HARD_MARGIN)
    return replace(model, C=math.inf)


def _solve(dual: Dual) -> SVM:
    """An interior-point step is cheap if K has low rank; SMO needs few steps if C is small."""
    gram: Gram = dual.gram
    N = len(dual.t)
    if isinstance(gram, Rows) and N > FEW_POINTS:
        tolerance = float(np.clip(1e-7 / dual.C, 1e-14, 1e-8))
        features = gram.as_features(LOW_RANK, tolerance)
        if features is None:
            model, finished = active_set(dual, _rough_climb(dual), 1500 * N**2)
            if finished:
                return model
            features = gram.as_features(N // 3, tolerance)
        gram = features or gram
    return active_set(dual, interior_point(dual, gram), BUDGET)[0]


def _rough_climb(dual: Dual) -> Floats:
    """SMO goes on longer where many α are free, as that makes an active-set step dear."""
    N = len(dual.t)
    beta = np.zeros(N)
    for steps, (_, beta) in enumerate(climb(dual, np.zeros(N), tolerance=1e-3)):
        if steps % 100 == 0 and steps > N + 8 * dual.free(beta).sum():
            break
    return beta
