"""The naive Bayes page's settings, its fit, and what the views of a sample have in common."""

from typing import NamedTuple

import numpy as np

from algorithms.bayes.classifier import BayesClassifier
from algorithms.bayes.densities import Categorical, Histogram, KernelDensity, Normal
from algorithms.bayes.naive_bayes import Product, fit_naive_bayes
from explorer.core.adapter import Adapter
from explorer.core.data_settings import table_of
from explorer.core.incremental import sliced
from explorer.core.measures import error_stats, errors, require_two_classes
from explorer.core.posterior import caveat
from explorer.core.scene import DetailTable, Scene
from explorer.core.settings import Choice, Number, Settings, decades
from explorer.core.source import DataSource
from explorer.data.sample import Sample
from explorer.figures.figure import Cell
from explorer.figures.text import input_digits, number, value_text

Model = BayesClassifier[Product]

SOURCE = DataSource("classes", "three", 150, coded=True, all_features=True)
PEER = "from sklearn.naive_bayes import GaussianNB\n\npeer = GaussianNB(var_smoothing=0).fit(X, y)"


def _categorical(settings: Settings) -> list[bool]:
    """For each feature in use, whether it is a category."""
    if (table := table_of(settings)) is None:
        return [False, False]
    return [bool(table.columns[name].feature.levels) for name in SOURCE.columns(settings) if name]


DENSITY = Choice(
    "density",
    "Density",
    "The form of each numeric feature's factor. A category's is always a table of counts.",
    "gaussian",
    {"gaussian": "Gaussian", "kde": "Kernel", "histogram": "Histogram"},
    when=lambda settings: not all(_categorical(settings)),
)
SMOOTHING = Number(
    "smoothing",
    "Smoothing",
    "Added to the count of every bin and category, so that none is zero; 1 is Laplace smoothing.",
    1.0,
    (0, *decades(-2, 2)),
    when=lambda settings: settings[DENSITY] == "histogram" or any(_categorical(settings)),
)


class Form(NamedTuple):
    density: str
    smoothing: float


def form_of(settings: Settings) -> Form:
    return Form(settings[DENSITY], settings[SMOOTHING])


@sliced
def fitted(sample: Sample, form: Form) -> Model:
    require_two_classes(sample)
    return fit_naive_bayes(
        sample.X,
        sample.y,
        density=form.density,
        categorical=sample.categorical,
        smoothing=form.smoothing,
    )


def adapted(sample: Sample, form: Form) -> Adapter:
    continuous = form.density != "histogram" and not sample.categorical
    return Adapter(fitted(sample, form), sample, key=(fitted, form), continuous=continuous)


@sliced
def _errors(sample: Sample, form: Form) -> tuple[float, float]:
    return errors(sample, lambda split: adapted(split, form).predict)


def _detail_table(sample: Sample, model: Model) -> DetailTable:
    rows: list[tuple[Cell, ...]] = [("", "prior", *model.priors)]
    for j, factor in enumerate(model.likelihood.factors):
        name = sample.features[j].name
        match factor:
            case Normal():
                rows += [(name, "mean", *factor.means), (name, "SD σ", *factor.sds)]
            case KernelDensity():
                rows.append((name, "bandwidth h", *factor.bandwidths))
            case Histogram() | Categorical():
                cells = (
                    [
                        f"from {number(edge, 2 + input_digits(sample, j, edge))}"
                        for edge in factor.edges[:-1]
                    ]
                    if isinstance(factor, Histogram)
                    else [value_text(sample, j, value, 60) for value in factor.values]
                )
                pairs = zip(cells, factor.counts.probabilities.T, strict=True)
                rows += [(name, f"P({cell})", *shares) for cell, shares in pairs]
    header = ["Feature", "Quantity", *(f"Class {sample.classes[k]}" for k in model.classes)]
    return DetailTable.of_rows("What was learned", header, rows)


def script(sample: Sample, form: Form) -> str:
    return (
        "from algorithms import fit_naive_bayes\n\n"
        f'model = fit_naive_bayes(X, y, density="{form.density}", '
        f"categorical={list(sample.categorical)}, smoothing={form.smoothing!r})"
    )


def fitted_scene(sample: Sample, form: Form) -> Scene:
    """All but the plots and the text."""
    model = fitted(sample, form)
    all_gaussian = all(isinstance(factor, Normal) for factor in model.likelihood.factors)
    return Scene(
        None,
        numbers=error_stats(sample, *_errors(sample, form)),
        warning=caveat(sample, model),
        details=lambda: [_detail_table(sample, model)],
        predict=adapted(sample, form).predict,
        script=script(sample, form),
        peer=PEER if all_gaussian and not np.any(model.likelihood.flat) else "",
    )
