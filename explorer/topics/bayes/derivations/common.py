"""The fit that the Bayes page's derivations use, and its Gaussians at one place."""

from typing import NamedTuple

import numpy as np

from algorithms.bayes.gaussian_bayes import ellipse
from algorithms.checks import CannotFit
from algorithms.types import Floats
from explorer.core.derivation import NotApplicable
from explorer.core.log_odds_steps import Odds
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import dots, line, xy
from explorer.figures.palette import INK, class_color
from explorer.figures.text import class_name
from explorer.topics.bayes.setup import Form, Model, fitted

X, MU = r"\mathbf{x}", r"\boldsymbol{μ}"
DISTANCE = rf"({X} - {MU})^\mathsf{{T}} Σ^{{-1}} ({X} - {MU})"


class Gaussian(NamedTuple):
    """One class's, at one point."""

    mean: Floats
    precision: Floats  # Σ⁻¹
    squared_distance: float  # Δ²
    log_normaliser: float  # ln Z


def regular_fit(sample: Sample, form: Form) -> Model:
    model = fitted(sample, form)
    if not model.priors.all():
        raise NotApplicable(
            "A prior of 0 rules a class out, so the odds are 0 or infinite.",
            "Use a prior of 0.5",
            prior="0.5",
        )
    rows, columns = model.likelihood.shapes[0].forward.shape
    if model.caveat or rows < columns:
        raise CannotFit("These steps invert each covariance, and one of them is singular.")
    return model


def gaussian_at(model: Model, k: int, x: Floats) -> Gaussian:
    mean, covariance = model.likelihood.means[k], model.likelihood.covariances[k]
    precision, log_det = np.linalg.inv(covariance), np.linalg.slogdet(2 * np.pi * covariance)[1]
    return Gaussian(mean, precision, float((x - mean) @ precision @ (x - mean)), log_det / 2)


def contours_through(odds: Odds, model: Model) -> list[Trace]:
    """The two classes' means and, where the plot is the whole space, their ellipses through x."""
    sample, traces = odds.sample, []
    for k in () if sample.is_wide else odds.pair:
        own, label = gaussian_at(model, k, odds.x), int(model.classes[k])
        outline = ellipse(own.mean, model.likelihood.covariances[k], own.squared_distance**0.5)
        name = f"As likely as x, for {class_name(sample, label)}"
        traces.append(line(*xy(outline), class_color(label), width=4, name=name))
    means = sample.inputs_to_plot(model.likelihood.means[list(odds.pair)])
    return [*traces, dots(*xy(means), INK, size=16, symbol="cross", name="Means"), *odds.ring()]
