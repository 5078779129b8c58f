"""How each classifier is fitted."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from algorithms import RBF, fit_adaboost, fit_gaussian_bayes, fit_naive_bayes, fit_one_vs_rest
from algorithms.boosting.adaboost import Ensemble
from algorithms.discriminative.network import Network, train_network
from algorithms.evaluation.preparation import fit_preparation
from algorithms.neighbours.knn import fit_knn
from algorithms.svm import SVM
from algorithms.tree import make_problem
from algorithms.types import Floats, Labels
from explorer.core.adapter import Adapter
from explorer.core.checked_model import CheckedModel, user_adapter
from explorer.core.incremental import cached_chunk, sliced
from explorer.core.lazy_steps import (
    all_steps,
    forest_in_chunks,
    logistic_in_chunks,
    svm_in_chunks,
    tree_in_chunks,
)
from explorer.data.sample import Sample
from explorer.topics.compare.setup import ClassifierSpec

L2 = 1.0  # keeps logistic regression finite where the classes are separable
STEPS = 250
NEIGHBOURS = 5
TREES = 50


def fit_warning(model: Any) -> str:
    if isinstance(model, CheckedModel):
        return model.warning.removesuffix(".")
    if getattr(model, "caveat", ""):
        return "a class has no variance in some direction"
    if all(getattr(own, "converged", True) for own in getattr(model, "models", [model])):
        return ""
    return "the solver did not converge, so standardise the features"


def _network(sample: Sample, units: int, X: Floats, y: Labels) -> Network:
    steps = train_network(X, y, np.random.RandomState(0), units=units, steps=STEPS)
    return all_steps((_network, sample, units), steps, 4 * X.nbytes)[-1].model


def _one_vs_rest(sample: Sample, spec: ClassifierSpec, X: Floats, y: Labels) -> Any:
    """Each class's fit is a chunk of its own."""

    def one(X: Floats, t: Labels) -> SVM | Ensemble:
        key = (_one_vs_rest, sample, spec, t.tobytes())
        if spec.key == "svm":
            return cached_chunk(key, lambda: svm_in_chunks(X, t, spec.C, RBF(spec.gamma), *key))
        return cached_chunk(key, lambda: fit_adaboost(X, t, spec.size))

    return fit_one_vs_rest(one, X, y)


def fit_and_code(
    spec: ClassifierSpec, sample: Sample
) -> tuple[Callable[[Floats, Labels], Any], str]:
    """The fit to this sample's X and y as a function, and as the line of Python that does it."""
    size, coded = spec.size, sample.categorical
    each_class = partial(_one_vs_rest, sample, spec)
    match spec.key:
        case "bayes":
            return fit_gaussian_bayes, "fit_gaussian_bayes(X, y)"
        case "naive-bayes":
            return (
                partial(fit_naive_bayes, categorical=coded),
                f"fit_naive_bayes(X, y, categorical={coded})",
            )
        case "logistic":
            return (
                lambda X, y: logistic_in_chunks(X, y, L2, sample, spec),
                f"fit_logistic(X, y, l2={L2})",
            )
        case "network":
            return (
                partial(_network, sample, size),
                f"fit_network(X, y, np.random.RandomState(0), units={size}, steps={STEPS})",
            )
        case "tree":
            problem = partial(make_problem, categorical=coded)
            return (
                lambda X, y: tree_in_chunks(problem(X, y), size, sample, spec),
                f"fit_tree(X, y, max_depth={size}, categorical={coded})",
            )
        case "knn":
            return (
                lambda X, y: fit_knn(X, y, min(NEIGHBOURS, len(y))),
                f"fit_knn(X, y, min({NEIGHBOURS}, len(y)))",
            )
        case "forest":
            return (
                lambda X, y: forest_in_chunks(X, y, None, TREES, "sqrt", sample, spec),
                f"fit_forest(X, y, {TREES}, np.random.RandomState(0))",
            )
        case "svm":
            options = f"C={spec.C!r}, kernel=RBF({spec.gamma!r})"
            return (each_class, f"fit_one_vs_rest(lambda X, t: fit_svm(X, t, {options}), X, y)")
    return (each_class, f"fit_one_vs_rest(lambda X, t: fit_adaboost(X, t, {size}), X, y)")


def levels_of(sample: Sample, spec: ClassifierSpec) -> dict[int, int]:
    coded = () if spec.takes_codes else sample.categorical
    return {j: len(sample.features[j].levels) for j in coded}


@sliced
def fitted(sample: Sample, spec: ClassifierSpec) -> Adapter:
    if spec.user:
        return user_adapter(sample, spec.user)
    levels = levels_of(sample, spec)
    prepare = fit_preparation(sample.X, levels, standardize=spec.standardize)
    model = fit_and_code(spec, sample)[0](prepare(sample.X), sample.y)
    transform = prepare if levels or spec.standardize else None
    return Adapter(model, sample, transform=transform, key=spec)
