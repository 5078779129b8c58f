"""The Bayes page's settings and its fit."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from algorithms.bayes.classifier import BayesClassifier
from algorithms.bayes.gaussian_bayes import Gaussians, fit_gaussian_bayes
from algorithms.checks import CannotFit
from explorer.core.incremental import sliced
from explorer.core.measures import errors, require_two_classes
from explorer.core.settings import Choice, Number, Settings, Switch, evenly
from explorer.core.source import DataSource
from explorer.core.topic import VIEW
from explorer.data.sample import Sample

Model = BayesClassifier[Gaussians]

SOURCE = DataSource("classes", "unequal", 100, 0.4)


def _counted_prior(settings: Settings) -> float:
    """The second class's share of the points. The views on a line have none, and start even."""
    if settings[VIEW] not in ("densities", "threshold"):
        with suppress(CannotFit):
            sizes = np.unique(SOURCE.sample(settings).y, return_counts=True)[1]
            if len(sizes) > 1:
                return float(sizes[1] / sizes.sum())
    return 0.5


PRIOR = Number(
    "prior",
    "Prior",
    "How common the second class is taken to be. It starts at that class's share of the points.",
    _counted_prior,
    (0, 0.01, 0.02, *evenly(0.05, 0.95, 0.05), 0.98, 0.99, 1),
    show=lambda prior: f"{prior:.3g}",
)
COVARIANCE = Choice(
    "covariance",
    "Covariance",
    "A class's ellipse may tilt, must lie along the axes, or must be a circle.",
    "full",
    {"full": "Full", "diagonal": "Diagonal (naive)", "spherical": "Spherical"},
)
SHARED = Switch("shared", "Shared covariance", "All classes have one covariance.", False)


class Form(NamedTuple):
    """What is assumed, before any fit."""

    covariance: str
    shared: bool
    prior: tuple[int, float] | None = None  # a class and its prior, unless all are counted

    def fit(self, sample: Sample) -> Model:
        """With the counted priors, and not cached."""
        X, y = sample.X, sample.y
        return fit_gaussian_bayes(X, y, covariance=self.covariance, shared=self.shared)

    def call(self, data: str = "X, y") -> str:
        """`fit`, as a script has it."""
        return f'fit_gaussian_bayes({data}, covariance="{self.covariance}", shared={self.shared})'


def form_of(settings: Settings, sample: Sample) -> Form:
    require_two_classes(sample)
    form = Form(settings[COVARIANCE], settings[SHARED])
    if settings[PRIOR] == _counted_prior(settings):
        return form
    return form._replace(prior=(int(np.unique(sample.y)[1]), settings[PRIOR]))


@sliced
def _with_counted_priors(sample: Sample, form: Form) -> Model:
    require_two_classes(sample)
    return form.fit(sample)


def fitted(sample: Sample, form: Form) -> Model:
    model = _with_counted_priors(sample, form._replace(prior=None))
    return model.with_prior(*form.prior) if form.prior else model


def errors_of(sample: Sample, form: Form) -> tuple[float, float]:
    return errors(sample, lambda split: fitted(split, form).predict)


def script(form: Form) -> str:
    prior = "\nmodel = model.with_prior({}, {!r})".format(*form.prior) if form.prior else ""
    return f"from algorithms import fit_gaussian_bayes\n\nmodel = {form.call()}{prior}"


def peer(form: Form, model: Model) -> str:
    """The same fit in scikit-learn, which has three of the six forms and no singular ones."""
    priors = f", priors={model.priors.tolist()}" if form.prior else ""
    shape = model.likelihood.shapes[0].forward.shape
    if model.caveat or shape[0] < shape[1]:
        return ""
    match form:
        case Form("full", False):
            module, name = "discriminant_analysis", "QuadraticDiscriminantAnalysis"
            arguments = f"tol=0{priors}"
        case Form("full", True, None):  # given priors, its pooled covariance would change too
            module, name = "discriminant_analysis", "LinearDiscriminantAnalysis"
            arguments = 'solver="lsqr"'
        case Form("diagonal", False):
            module, name, arguments = "naive_bayes", "GaussianNB", f"var_smoothing=0{priors}"
        case _:
            return ""
    return f"from sklearn.{module} import {name}\n\npeer = {name}({arguments}).fit(X, y)"
