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
    fit_logistic,
    fit_naive_bayes,
    fit_network,
    fit_one_vs_rest,
    fit_svm,
    fit_tree,
)
from algorithms.preparation import Preparation, fit_preparation
from algorithms.tree.questions import Threshold
from algorithms.types import Floats, Labels
from explorer.cache import cached
from explorer.data.sample import Sample
from explorer.scenes.compare.setup import Contender

L2 = 1.0  # keeps logistic regression finite where a line parts the classes
STEPS = 250
LOWEST = -1e30  # the score of a class that a fit never saw


@dataclass(frozen=True, eq=False)
class Entry:
    contender: Contender
    model: Any  # one of seven kinds, told apart by the contender's key
    prepare: Preparation
    classes: int

    def predict(self, X: Floats) -> Labels:
        return np.asarray(self.model.predict(self.prepare(X)))

    def scores(self, X: Floats) -> Floats:
        """(N, classes), the highest winning: log posteriors, a leaf's shares or decision values."""
        inputs, scores = self.prepare(X), np.full((len(X), self.classes), LOWEST)
        own = getattr(self.model, SCORES[self.contender.key])(inputs)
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


def recipe(
    contender: Contender, coded: tuple[int, ...]
) -> tuple[Callable[[Floats, Labels], Any], str]:
    """The fit as a function of X and y, and as the line of Python that does the same."""
    size = contender.size
    match contender.key:
        case "bayes":
            return fit_gaussian_bayes, "fit_gaussian_bayes(X, y)"
        case "naive-bayes":
            return (
                partial(fit_naive_bayes, categorical=coded),
                f"fit_naive_bayes(X, y, categorical={coded})",
            )
        case "logistic":
            return partial(fit_logistic, l2=L2), f"fit_logistic(X, y, l2={L2})"
        case "network":
            return (
                partial(fit_network, rng=np.random.RandomState(0), units=size, steps=STEPS),
                f"fit_network(X, y, np.random.RandomState(0), units={size}, steps={STEPS})",
            )
        case "tree":
            return (
                partial(fit_tree, max_depth=size, categorical=coded),
                f"fit_tree(X, y, max_depth={size}, categorical={coded})",
            )
        case "svm":
            options = f"C={contender.C!r}, kernel=RBF({contender.gamma!r})"
            return (
                partial(
                    fit_one_vs_rest, partial(fit_svm, C=contender.C, kernel=RBF(contender.gamma))
                ),
                f"fit_one_vs_rest(lambda X, t: fit_svm(X, t, {options}), X, y)",
            )
    return (
        partial(fit_one_vs_rest, partial(fit_adaboost, rounds=size)),
        f"fit_one_vs_rest(lambda X, t: fit_adaboost(X, t, {size}), X, y)",
    )


def levels_of(sample: Sample, contender: Contender) -> dict[int, int]:
    coded = () if contender.takes_codes else sample.categorical
    return {j: len(sample.features[j].levels) for j in coded}


def fit_entry(sample: Sample, contender: Contender) -> Entry:
    levels = levels_of(sample, contender)
    prepare = fit_preparation(sample.X, levels, standardize=contender.standardize)
    model = recipe(contender, sample.categorical)[0](prepare(sample.X), sample.y)
    return Entry(contender, model, prepare, len(sample.classes))


@cached
def entry_of(sample: Sample, contender: Contender) -> Entry:
    """The fit to all the training points."""
    return fit_entry(sample, contender)
