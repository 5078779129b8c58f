"""Multiclass from a binary method: fit each class against the rest, and take the top score."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_indicators, as_inputs
from algorithms.types import Bools, Floats, Labels


class BinaryScorer(Protocol):
    def decision(self, X: ArrayLike, /) -> Floats:
        """Positive for the second of two classes."""


Model = TypeVar("Model", bound=BinaryScorer)


@dataclass(frozen=True, eq=False)
class OneVsRest(Generic[Model]):
    classes: Labels
    models: tuple[Model, ...]  # one for each class; two classes need only the second's

    def scores(self, X: ArrayLike) -> Floats:
        """Each class's decision value against the rest, (N, K)."""
        rows = [model.decision(X) for model in self.models]
        return np.array([-rows[0], rows[0]] if len(rows) == 1 else rows).T

    def predict(self, X: ArrayLike) -> Labels:
        return np.asarray(self.classes[self.scores(X).argmax(axis=1)])


def fit_one_vs_rest(
    fit: Callable[[Floats, Bools], Model], X: ArrayLike, y: ArrayLike
) -> OneVsRest[Model]:
    inputs = as_inputs(X)
    classes, T = as_indicators(y, len(inputs))
    targets = T[1:] if len(classes) == 2 else T
    return OneVsRest(classes, tuple(fit(inputs, t == 1) for t in targets))
