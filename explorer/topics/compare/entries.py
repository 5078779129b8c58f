"""Each classifier's fit behind one face."""

from collections.abc import Callable
from dataclasses import dataclass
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
from algorithms.evaluation.preparation import Preparation, fit_preparation
from algorithms.svm import SVM
from algorithms.tree import make_problem
from algorithms.tree.questions import Threshold
from algorithms.types import Floats, Labels
from explorer.core.incremental import in_blocks, remembered, sliced
from explorer.core.lazy_steps import every_step, logistic_in_parts, svm_in_parts
from explorer.data.sample import Sample
from explorer.topics.compare.setup import Contender
from explorer.topics.trees.setup import grown

L2 = 1.0  # keeps logistic regression finite where a line parts the classes
STEPS = 250
LOWEST = -1e30  # the score of a class that a fit never saw


@dataclass(frozen=True, eq=False)
class Entry:
    contender: Contender
    model: Any  # one of seven kinds, told apart by the contender's key
    prepare: Preparation
    sample: Sample

    def predict(self, X: Floats) -> Labels:
        return self._in_blocks("predict", X)

    def _in_blocks(self, method: str, X: Floats) -> Labels:
        answers = getattr(self.model, method)
        return in_blocks(lambda X: answers(self.prepare(X)), self.sample, self.contender, method)(X)

    def scores(self, X: Floats) -> Floats:
        """(N, classes), the highest winning: log posteriors, a leaf's shares or decision values."""
        scores = np.full((len(X), len(self.sample.classes)), LOWEST)
        own = self._in_blocks(SCORES[self.contender.key], X)
        if own.ndim == 1:
            own = np.column_stack([-own, own]) / 2
        scores[:, self.model.classes] = np.maximum(own, LOWEST)
        return scores

    def cuts(self, sample: Sample, column: int) -> Floats | None:
        """Where along a column a tree or a vote of stumps can change its answer."""
        if self.contender.key not in ("tree", "adaboost"):
            return None
        if column in sample.categorical:
            return np.arange(0.5, len(sample.features[column].levels), dtype=np.float64)
        if self.contender.key == "adaboost":
            place = column - sum(j < column for j in sample.categorical)
            return np.concatenate([vote.cuts(place) for vote in self.model.models])
        asked = [node.question for node in self.model.splits]
        return np.array(
            [q.threshold for q in asked if isinstance(q, Threshold) and q.column == column]
        )

    @property
    def trouble(self) -> str:
        if self.contender.key in ("bayes", "naive-bayes") and self.model.caveat:
            return "a class has no spread in some direction"
        solved = {"logistic": [self.model], "svm": getattr(self.model, "models", ())}
        finished = all(model.converged for model in solved.get(self.contender.key, ()))
        return "" if finished else "the solver stopped short, so standardise the features"


SCORES = {
    "bayes": "log_posterior",
    "naive-bayes": "log_posterior",
    "logistic": "decision",
    "network": "scores",
    "tree": "posterior",
    "svm": "scores",
    "adaboost": "scores",
}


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
def entry_of(sample: Sample, contender: Contender) -> Entry:
    levels = levels_of(sample, contender)
    prepare = fit_preparation(sample.X, levels, standardize=contender.standardize)
    model = recipe(contender, sample)[0](prepare(sample.X), sample.y)
    return Entry(contender, model, prepare, sample)
