"""The Bayesian page's settings, its fit, and what its views have in common."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.checks import CannotFit
from algorithms.regression.bayesian_regression import BayesianFit, fit_bayesian_polynomial
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.data_settings import POINTS, is_generated, is_upload
from explorer.core.measures import error_of, error_stats, errors
from explorer.core.scene import DetailTable, Scene
from explorer.core.settings import Integer, Number, Settings, decades
from explorer.core.source import DataSource
from explorer.core.terms import answer_marks, terms_answer
from explorer.core.topic import ASK
from explorer.data.drawing import Drawing
from explorer.data.sample import Sample
from explorer.figures import marks
from explorer.figures.charts import round_up
from explorer.figures.figure import Columns, Trace
from explorer.figures.palette import FIT
from explorer.figures.plane import curve_xs, point_size, sample_figure, sample_points, truth
from explorer.figures.text import lowered, number

SOURCE = DataSource("curves", "sine", 8, 0.25, 9, standardizes=True, one_feature=True)

USUAL_DEGREE, USUAL_SIGMA, TABLE_PRIOR_SD = 9, 0.25, 0.5
DEGREE = Integer(
    "degree", "Degree", "The highest power of x in the polynomial.", USUAL_DEGREE, range(16)
)
PRIOR_SD = Number(
    "spread",
    "Prior SD s",
    "How large we expect each weight to be.",
    lambda settings: 20.0 if is_generated(settings) else TABLE_PRIOR_SD,
    decades(-2, 5),
    unit=lambda settings: _units(settings)[1],
)
SIGMA = Number(
    "sigma",
    "Assumed noise σ",
    "How far we expect points to scatter. On your own table it starts at the highest evidence.",
    lambda settings: _starting_sigma(settings) if is_upload(settings) else USUAL_SIGMA,
    (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2),
    unit=lambda settings: _units(settings)[0],
)
SEEN = Integer("seen", "Points seen", "How many of the points have arrived.", 4000, range(4001))
DEVIATIONS = 2  # the band's half-width


class Hyperparameters(NamedTuple):
    """What is assumed before any point is seen, in the target's own units."""

    degree: int
    sigma: float
    prior_sd: float

    @property
    def l2(self) -> float:
        return self.sigma**2 / self.prior_sd**2


def _unedited(settings: Settings) -> Sample:
    """Assumptions are made before any edit, so that dragging a point leaves them alone."""
    return SOURCE.sample(settings.replace(POINTS, Drawing()))


def _table_units(sample: Sample) -> tuple[float, float]:
    """A link gives σ relative to the target's range, and s to its size, so they suit any table."""
    frame = sample.frame
    return round_up(frame.size[1] / 4), round_up(max(abs(frame.bottom), abs(frame.top)) / 2)


def _units(settings: Settings) -> tuple[float, float]:
    try:
        return (1.0, 1.0) if is_generated(settings) else _table_units(_unedited(settings))
    except CannotFit:
        return 1.0, 1.0


def hyperparameters_of(settings: Settings) -> Hyperparameters:
    noise_unit, weight_unit = _units(settings)
    return Hyperparameters(
        settings[DEGREE], settings[SIGMA] * noise_unit, settings[PRIOR_SD] * weight_unit
    )


def _starting_sigma(settings: Settings) -> float:
    try:
        return _most_probable_sigma(_unedited(settings))
    except CannotFit:
        return USUAL_SIGMA


@cached
def _most_probable_sigma(sample: Sample) -> float:
    """No one value suits every table, so this is the round one that has the highest evidence."""
    noise_unit, weight_unit = _table_units(sample)

    def evidence(sigma: float) -> float:
        hyper = Hyperparameters(USUAL_DEGREE, sigma * noise_unit, TABLE_PRIOR_SD * weight_unit)
        return fitted(sample, hyper).log_evidence

    return max((*decades(-2, 0, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)), 1.5, 2.0), key=evidence)


@cached
def fitted(sample: Sample, hyper: Hyperparameters) -> BayesianFit:
    return fit_bayesian_polynomial(
        sample.X,
        sample.y,
        hyper.degree,
        noise_variance=hyper.sigma**2,
        prior_variance=hyper.prior_sd**2,
    )


def scores(sample: Sample, hyper: Hyperparameters) -> tuple[float, float]:
    """Training and test error. With no points there is still a fit: the prior."""
    if len(sample.y):
        return errors(sample, lambda split: fitted(split, hyper).predict)
    if not len(sample.y_test):
        return math.nan, math.nan
    return math.nan, error_of(sample, fitted(sample, hyper).predict(sample.X_test), sample.y_test)


def in_view(sample: Sample, y: Floats) -> Floats:
    """A filled shape that reaches far beyond the plot is slow to draw, and is drawn wrongly."""
    room = 5 * sample.frame.size[1]
    return np.clip(y, sample.frame.bottom - room, sample.frame.top + room)


def predictive_band(sample: Sample, model: BayesianFit) -> Trace:
    x = curve_xs(sample, 160)
    inputs = sample.inputs_at(x)
    mean, reach = model.predict(inputs), DEVIATIONS * model.spread(inputs)
    low, high = in_view(sample, mean - reach), in_view(sample, mean + reach)
    return marks.band(x, low, high, FIT, name=f"Predictive band, ± {DEVIATIONS} SD")


def weight_sds(model: BayesianFit) -> Floats:
    return np.sqrt(model.covariance.diagonal())


def weight_table(model: BayesianFit, hyper: Hyperparameters) -> DetailTable:
    columns: Columns = {
        "Weight": [f"w{lowered(j)}" for j in range(hyper.degree + 1)],
        "Posterior mean": model.weights,
        "Posterior SD": weight_sds(model),
        "Prior SD": [hyper.prior_sd] * (hyper.degree + 1),
    }
    return DetailTable("The weights", columns)


def _scripts(seen: Sample, hyper: Hyperparameters) -> tuple[str, str]:
    ours = (
        "from algorithms import fit_bayesian_polynomial\n\n"
        "model = fit_bayesian_polynomial(\n"
        f"    X, y, {hyper.degree}, noise_variance={hyper.sigma!r}**2,"
        f" prior_variance={hyper.prior_sd!r}**2\n)"
    )
    theirs = (
        "from sklearn.linear_model import Ridge\n"
        "from sklearn.pipeline import make_pipeline\n"
        "from sklearn.preprocessing import PolynomialFeatures\n\n"
        f'ridge = Ridge({hyper.l2!r}, fit_intercept=False, solver="svd")\n'
        f"peer = make_pipeline(PolynomialFeatures({hyper.degree}), ridge).fit(X, y)"
    )
    return ours, theirs if len(seen.y) else ""


def fitted_scene(settings: Settings, seen: Sample, traces: Sequence[Trace]) -> Scene:
    """The fit to `seen`, a prefix of the sample. Each view adds its side plot and its text."""
    sample, hyper, place = SOURCE.sample(settings), hyperparameters_of(settings), settings[ASK]
    model, answer, prediction = fitted(seen, hyper), None, 0.0
    if place:
        x = sample.inputs_at(place[0])
        prediction = float(model.predict(x)[0])
        answer = terms_answer(sample, place, model.weights, prediction)
        sd_note = f" A new point there has SD {number(model.spread(x)[0])}."
        answer = replace(answer, verdict=answer.verdict + sd_note)
    arrived = np.arange(len(sample.y)) < len(seen.y)
    points = sample_points(
        sample, None if arrived.all() else point_size(sample) * np.where(arrived, 1, 0.45)
    )
    numbers = error_stats(seen, *scores(seen, hyper))
    script, peer = _scripts(seen, hyper)
    return Scene(
        sample_figure(sample, [*traces, *truth(sample), *points, *answer_marks(place, prediction)]),
        numbers=numbers if len(seen.y) else [replace(numbers[0], code=""), *numbers[1:]],
        basis=seen.basis,
        answer=answer,
        details=lambda: [weight_table(model, hyper)],
        sample=seen,
        predict=model.predict,
        script=script,
        peer=peer,
    )
