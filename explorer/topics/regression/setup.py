"""The curve-fitting page's settings, its fit, and that fit as a script."""

import math
from collections.abc import Sequence

from algorithms.regression.constraint import split_penalty
from algorithms.regression.partly_linear import PartlyLinearFit, partly_linear_fits
from algorithms.regression.polynomial import PolynomialFit, polynomial_fits
from explorer.core.incremental import sliced
from explorer.core.measures import require_points
from explorer.core.penalties import (
    MIX,
    PENALTY,
    Penalties,
    lasso_share,
    peer_code,
    penalty_arguments,
    powers_code,
)
from explorer.core.settings import Integer, Number, Settings, evenly
from explorer.core.source import DataSource
from explorer.data.sample import Sample

Model = PolynomialFit | PartlyLinearFit

SOURCE = DataSource("curves", "sine", 10, 0.25, seed=1, standardizes=True)
SOUND_PEER_DEGREE = 5  # above this, scikit-learn's solvers lose their digits on powers of x

DEGREE = Integer("degree", "Degree", "The highest power of x in the polynomial.", 3, range(16))
LN_LAMBDA = Number(
    "lnlambda",
    "ln λ",
    "The strength of the penalty on large weights; at −∞ there is none.",
    -math.inf,
    (-math.inf, *evenly(-30, 15, 0.5)),
)
CONTROLS = (DEGREE, PENALTY, MIX, LN_LAMBDA)


def penalties_of(settings: Settings) -> Penalties:
    return split_penalty(math.exp(settings[LN_LAMBDA]), lasso_share(settings))


def fits(sample: Sample, degree: int, penalties: Sequence[Penalties]) -> Sequence[Model]:
    require_points(sample)
    fit = partly_linear_fits if sample.X.shape[1] > 1 else polynomial_fits
    return fit(sample.X, sample.y, degree, penalties)


@sliced
def fitted(sample: Sample, degree: int, penalties: Penalties) -> Model:
    return fits(sample, degree, [penalties])[0]


def scripts(sample: Sample, degree: int, penalties: Penalties) -> tuple[str, str]:
    given, (imports, estimator) = penalty_arguments(penalties), peer_code(penalties)
    if sample.X.shape[1] > 1:
        script = (
            f"from algorithms import fit_linear\n\n\n{powers_code(degree)}"
            f"model = fit_linear(X, y{given})\nw = np.append(model.intercept, model.weights)"
        )
    else:
        script = (
            "from algorithms import fit_polynomial\n\n"
            f"model = fit_polynomial(X, y, {degree}{given})\nw = model.weights"
        )
        imports += (
            "from sklearn.pipeline import make_pipeline\n"
            "from sklearn.preprocessing import PolynomialFeatures\n"
        )
        estimator = f"make_pipeline(PolynomialFeatures({degree}, include_bias=False), {estimator})"
    sound = 0 < degree <= SOUND_PEER_DEGREE
    return script, f"{imports}\npeer = {estimator}.fit(X, y)" if sound else ""
