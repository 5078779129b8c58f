"""The SVM page's settings and its fit."""

import math
from collections.abc import Callable

from algorithms.svm import RBF, SVM, Kernel, Linear, Polynomial
from algorithms.types import Floats, Labels
from explorer.core.adapter import Adapter
from explorer.core.incremental import sliced
from explorer.core.lazy_steps import svm_in_chunks
from explorer.core.many_features import starting_gamma
from explorer.core.measures import require_two_classes
from explorer.core.settings import Choice, Integer, Number, Settings, decades
from explorer.core.source import DataSource
from explorer.core.topic import VIEW
from explorer.data.sample import Sample

SOURCE = DataSource("classes", "blobs", 60, two_classes=True, standardizes=True, one_scale=True)
NOT_CONVERGED = "The solver stopped short of the optimum. Standardise the features, or lower C."

KERNEL = Choice(
    "kernel",
    "Kernel",
    "The kernel sets which shapes the boundary can take.",
    lambda settings: "rbf" if settings[VIEW] == "kernels" else "linear",
    {"linear": "Linear", "poly": "Polynomial", "rbf": "RBF"},
)
C = Number(
    "C",
    "C",
    "The penalty on each unit of slack; ∞ allows none, for a hard margin.",
    1.0,
    (*decades(-2, 3, (1, 1.5, 2, 3, 5, 7)), math.inf),
)
GAMMA = Number(
    "gamma",
    "γ",
    "The larger γ is, the narrower the RBF kernel. It starts at 2 over the number of columns.",
    lambda settings: starting_gamma(SOURCE, settings),
    decades(-2, 2, (1, 1.5, 2, 3, 5, 7)),
    when=lambda settings: settings[KERNEL] == "rbf",
)
DEGREE = Integer(
    "degree",
    "Degree",
    "The highest power in the polynomial kernel.",
    3,
    range(1, 6),
    when=lambda settings: settings[KERNEL] == "poly",
)


def kernel_of(settings: Settings) -> Kernel:
    if settings[KERNEL] == "rbf":
        return RBF(settings[GAMMA])
    return Polynomial(settings[DEGREE]) if settings[KERNEL] == "poly" else Linear()


@sliced
def fitted(sample: Sample, kernel: Kernel, cost: float) -> SVM:
    require_two_classes(sample)
    return svm_in_chunks(sample.X, sample.y, cost, kernel, sample)


def fit_of(settings: Settings) -> tuple[Sample, SVM]:
    sample = SOURCE.sample(settings)
    return sample, fitted(sample, kernel_of(settings), settings[C])


def predictor(sample: Sample, kernel: Kernel, cost: float) -> Callable[[Floats], Labels]:
    return Adapter(fitted(sample, kernel, cost), sample, key=(kernel, cost)).predict


def arguments(model: SVM) -> str:
    """The model's C and kernel, as a script would pass them."""
    cost = "np.inf" if math.isinf(model.C) else repr(model.C)
    return f"C={cost}, kernel={model.kernel!r}"


def scripts(model: SVM) -> tuple[str, str]:
    """The fit as our own code, and as scikit-learn's."""
    kernel, theirs = model.kernel, '"linear"'
    if isinstance(kernel, RBF):
        theirs = f'"rbf", gamma={kernel.gamma}'
    elif isinstance(kernel, Polynomial):
        theirs = f'"poly", degree={kernel.degree}, gamma=1, coef0=1'
    return (
        f"from algorithms import {type(kernel).__name__}, fit_svm\n\n"
        f"model = fit_svm(X, y, {arguments(model)})",
        "from sklearn.svm import SVC\n\n"
        "most = 2 * 10**8 // (len(y) + 100)\n"
        f"peer = SVC(C={min(model.C, 1e10)!r}, kernel={theirs}, tol=1e-6, max_iter=most).fit(X, y)",
    )
