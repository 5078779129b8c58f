"""The regularization page's settings, its columns and its fit."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from algorithms.checks import CannotFit
from algorithms.regression.constraint import split_penalty
from algorithms.regression.linear import LinearFit, fit_linear
from algorithms.regression.partly_linear import require_distinct_powers, with_powers
from algorithms.regression.sweep import Sweep, max_strength, sweep
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core import penalties
from explorer.core.data_settings import DATA, FEATURES, is_generated, is_table
from explorer.core.incremental import LARGE, cached_chunk, sliced
from explorer.core.measures import error_stats, errors
from explorer.core.penalties import (
    Penalties,
    lasso_share,
    peer_code,
    penalty_arguments,
    powers_code,
)
from explorer.core.scene import DetailTable, Scene
from explorer.core.settings import Number, Settings, evenly
from explorer.core.source import DataSource
from explorer.core.topic import VIEW
from explorer.data.generated import CURVE_SETS
from explorer.data.sample import Sample
from explorer.data.sparse import SparseSet
from explorer.figures.figure import Axis
from explorer.figures.text import raised
from explorer.topics.regression import setup
from explorer.wording import shorten

MAX_COLUMNS = 100
STEP = 0.25  # of ln λ

SOURCE = DataSource(
    "curves",
    "sparse",
    25,
    0.6,
    seed=312,
    standardizes=True,
    all_features=True,
    own_sets={"sparse": SparseSet()},
)


def _takes_powers(settings: Settings) -> bool:
    one_column = settings[DATA] in CURVE_SETS or (is_table(settings) and not settings[FEATURES])
    return one_column or settings[VIEW] == "variance"


PENALTY = replace(penalties.PENALTY, default="lasso")
DEGREE = replace(setup.DEGREE, default=9, stops=range(2, 16), when=_takes_powers)


@dataclass(frozen=True)
class Problem:
    """A sample's columns as the model takes them. A lone column gives its powers."""

    sample: Sample
    degree: int  # 1 where there are several columns
    share: float  # ρ
    width: int | None = None  # to use only the first few

    def penalties(self, ln_lambda: float) -> Penalties:
        return split_penalty(math.exp(ln_lambda), self.share)

    def columns(self, inputs: Floats) -> Floats:
        return with_powers(inputs, self.degree)[:, : self.width]

    @property
    def X(self) -> Floats:
        return self.columns(self.sample.X)

    @property
    def names(self) -> list[str]:
        first, *rest = self.sample.input_names
        powers = [shorten(first, 10) + raised(j) for j in range(2, self.degree + 1)]
        return [first, *powers, *rest][: self.width]


def _sample(settings: Settings) -> Sample:
    sample = SOURCE.sample(settings)
    if len(sample.y) < 2:
        raise CannotFit("A weight needs two points or more. Raise N, or add points under The data.")
    return sample


def problem_of(settings: Settings, width: int | None = None) -> Problem:
    sample = _sample(settings)
    degree = 1 if sample.X.shape[1] > 1 else width or settings[DEGREE]
    if not width and sample.X.shape[1] > MAX_COLUMNS:
        raise CannotFit(
            f"With one for each category's values there are {sample.X.shape[1]} columns, and "
            f"this page follows {MAX_COLUMNS} at most. Take some out of More features."
        )
    require_distinct_powers(sample.X[:, 0], degree)
    return Problem(sample, degree, lasso_share(settings), width)


@cached
def ln_lambdas(problem: Problem) -> tuple[float, ...]:
    """The stretch of ln λ over which these weights go from nearly free to nearly or wholly 0."""
    highest = max_strength(problem.X, problem.sample.y, problem.share)
    if highest == 0:
        raise CannotFit("No column varies with the target, so every weight is 0 at any λ.")
    top = math.ceil(math.log(highest) + STEP)
    span = 10 if problem.degree > 2 or problem.share == 0 else 8
    if top - span < LN_LAMBDA.stops[0] or top > LN_LAMBDA.stops[-1]:
        raise CannotFit("On this scale λ would leave its range. Standardise the features.")
    return evenly(top - span, top, STEP)


def _first_ln_lambda(settings: Settings) -> float:
    """λ has units, so a table starts from where its own weights are shrinking."""
    if is_generated(settings):
        return -3.0 if settings[DATA] in CURVE_SETS else 2.5
    try:
        top = ln_lambdas(Problem(_sample(settings), 1, lasso_share(settings)))[-1]
    except CannotFit:
        return 0.0
    return top - (4 if lasso_share(settings) else 6)


LN_LAMBDA = Number(
    "lnlambda",
    "ln λ",
    "The strength of the penalty on large weights.",
    _first_ln_lambda,
    evenly(-60, 60, STEP),
)


def lambda_axis(problem: Problem) -> Axis:
    along = ln_lambdas(problem)
    return Axis(LN_LAMBDA.label, along[0], along[-1])


def sweep_in_chunks(
    X: Floats, t: Floats, along: Sequence[float], share: float, *key: Hashable
) -> Sweep:
    """The elastic net needs a fit for each λ, so on many columns a few of them make a chunk."""
    if share in (0, 1) or X.size <= LARGE:
        return sweep(X, t, np.exp(along), share)
    parts = [
        cached_chunk((sweep, *key, *some), partial(sweep, X, t, np.exp(some), share))
        for some in (along[k : k + 4] for k in range(0, len(along), 4))
    ]
    weights = np.vstack([part.weights for part in parts])
    return replace(parts[0], strengths=np.exp(along), weights=weights)


@sliced
def swept(problem: Problem) -> Sweep:
    return sweep_in_chunks(problem.X, problem.sample.y, ln_lambdas(problem), problem.share, problem)


@sliced
def fitted(problem: Problem, ln_lambda: float) -> LinearFit:
    l1, l2 = problem.penalties(ln_lambda)
    return fit_linear(problem.X, problem.sample.y, l1=l1, l2=l2)


def fitted_scene(problem: Problem, ln_lambda: float) -> Scene:
    """What the views of one fit have in common. Each adds its plots and its text."""
    model = fitted(problem, ln_lambda)

    def predictor(split: Sample) -> Callable[[Floats], Floats]:
        fit = fitted(replace(problem, sample=split), ln_lambda)
        return lambda inputs: fit.predict(problem.columns(inputs))

    strengths = problem.penalties(ln_lambda)
    prepare = powers_code(problem.degree) if problem.degree > 1 else ""
    if problem.width:
        prepare += f"X, X_test = X[:, :{problem.width}], X_test[:, :{problem.width}]\n"
    imports, estimator = peer_code(strengths)
    weights = {"Column": ["Intercept", *problem.names], "Weight": [model.intercept, *model.weights]}
    return Scene(
        None,
        numbers=error_stats(problem.sample, *errors(problem.sample, predictor))[:2],
        stops=sorted({*ln_lambdas(problem), ln_lambda}),
        details=lambda: [DetailTable("The weights", weights)],
        predict=predictor(problem.sample),
        script=(
            f"from algorithms import fit_linear\n\n{prepare}"
            f"model = fit_linear(X, y{penalty_arguments(strengths)})"
        ),
        peer=f"{imports}\npeer = {estimator}.fit(X, y)" if problem.degree <= 2 else "",
    )
