"""How each classifier is fitted."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from algorithms import (
    RBF,
    fit_adaboost,
    fit_gaussian_bayes,
    fit_naive_bayes,
    fit_one_vs_rest,
)
from algorithms.boosting.adaboost import Ensemble
from algorithms.discriminative.network import Network, train_network
from algorithms.evaluation.preparation import fit_preparation
from algorithms.svm import SVM
from algorithms.tree import make_problem
from algorithms.types import Floats, Labels
from explorer.core.adapter import Adapter
from explorer.core.incremental import remembered, sliced
from explorer.core.lazy_steps import every_step, logistic_in_parts, svm_in_parts
from explorer.data.sample import Sample
from explorer.topics.compare.setup import Contender
from explorer.topics.trees.setup import grown

L2 = 1.0  # keeps logistic regression finite where a line parts the classes
STEPS = 250


def fit_warning(model: Any) -> str:
    if getattr(model, "caveat", ""):
        return "a class has no spread in some direction"
    if all(getattr(own, "converged", True) for own in getattr(model, "models", [model])):
        return ""
    return "the solver stopped short, so standardise the features"


def _network(sample: Sample, units: int, X: Floats, y: Labels) -> Network:
    steps = train_network(X, y, np.random.RandomState(0), units=units, steps=STEPS)
    return every_step((_network, sample, units), steps, 4 * X.nbytes)[-1].model


def _one_vs_rest(sample: Sample, contender: Contender, X: Floats, y: Labels) -> Any:
    """Each class's fit is a part of its own."""

    def one(X: Floats, t: Labels) -> SVM | Ensemble:
        key = (_one_vs_rest, sample, contender, t.tobytes())
        if contender.key == "svm":
            return remembered(
                key, lambda: svm_in_parts(X, t, contender.C, RBF(contender.gamma), *key)
            )
        return remembered(key, lambda: fit_adaboost(X, t, contender.size))

    return fit_one_vs_rest(one, X, y)


def recipe(contender: Contender, sample: Sample) -> tuple[Callable[[Floats, Labels], Any], str]:
    """The fit to this sample's X and y as a function, and as the line of Python that does it."""
    size, coded = contender.size, sample.categorical
    each_class = partial(_one_vs_rest, sample, contender)
    match contender.key:
        case "bayes":
            return fit_gaussian_bayes, "fit_gaussian_bayes(X, y)"
        case "naive-bayes":
            return (
                partial(fit_naive_bayes, categorical=coded),
                f"fit_naive_bayes(X, y, categorical={coded})",
            )
        case "logistic":
            return lambda X, y: logistic_in_parts(
                X, y, L2, sample, contender
            ), f"fit_logistic(X, y, l2={L2})"
        case "network":
            return (
                partial(_network, sample, size),
                f"fit_network(X, y, np.random.RandomState(0), units={size}, steps={STEPS})",
            )
        case "tree":
            return (
                lambda X, y: grown(make_problem(X, y, categorical=coded), size, sample, contender),
                f"fit_tree(X, y, max_depth={size}, categorical={coded})",
            )
        case "svm":
            options = f"C={contender.C!r}, kernel=RBF({contender.gamma!r})"
            return (
                each_class,
                f"fit_one_vs_rest(lambda X, t: fit_svm(X, t, {options}), X, y)",
            )
    return (
        each_class,
        f"fit_one_vs_rest(lambda X, t: fit_adaboost(X, t, {size}), X, y)",
    )


def levels_of(sample: Sample, contender: Contender) -> dict[int, int]:
    coded = () if contender.takes_codes else sample.categorical
    return {j: len(sample.features[j].levels) for j in coded}


@sliced
def entry_of(sample: Sample, contender: Contender) -> Adapter:
    levels = levels_of(sample, contender)
    prepare = fit_preparation(sample.X, levels, standardize=contender.standardize)
    model = recipe(contender, sample)[0](prepare(sample.X), sample.y)
    transform = prepare if levels or contender.standardize else None
    return Adapter(model, sample, transform=transform, key=contender)
