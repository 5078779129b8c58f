"""Logistic regression's steps, by either method, and the same as a script."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from algorithms.discriminative.logistic import Logistic, logistic_steps
from algorithms.discriminative.logistic_descent import logistic_descent
from algorithms.discriminative.losses import LOSSES
from algorithms.types import Floats
from explorer.core.incremental import sliced
from explorer.core.lazy_steps import all_steps
from explorer.core.measures import require_two_classes
from explorer.data.sample import Sample
from explorer.topics.logistic.plot import signs

METHODS = {"newton": logistic_steps, "gradient": logistic_descent}


class Params(NamedTuple):
    method: str
    l2: float


@dataclass(frozen=True, eq=False)
class Training:
    """An entry for the start, and one for each step."""

    models: list[Logistic]
    cross_entropies: Floats
    lengths: Floats  # ‖w‖
    costs: Floats  # with the penalty
    reach: float  # no point lies further from the mean along any step's w

    def at(self, step: int) -> Logistic:
        return self.models[min(step, len(self.models) - 1)]


@sliced
def trained(sample: Sample, params: Params) -> Training:
    require_two_classes(sample)
    steps = METHODS[params.method](sample.X, sample.y, l2=params.l2)
    size = 4 * sample.X.nbytes + 8 * (sample.X.shape[1] + 1) ** 2
    models = all_steps((METHODS[params.method], sample, params), steps, size)
    W, b = np.array([m.weights for m in models]), np.array([[m.intercept] for m in models])
    scores, lengths = W @ sample.X.T + b, np.linalg.norm(W, axis=1)
    entropies = LOSSES["logistic"](signs(sample) * scores).sum(axis=1)
    furthest = np.abs(scores - scores.mean(axis=1, keepdims=True)).max(axis=1)
    reach = float((furthest / np.where(lengths > 0, lengths, np.inf)).max()) or 1.0
    return Training(models, entropies, lengths, entropies + params.l2 / 2 * lengths**2, reach)


def script(params: Params, step: int) -> str:
    method = METHODS[params.method]
    return (
        f"from {method.__module__} import {method.__name__}\n\n"
        f"steps = list({method.__name__}(X, y, l2={params.l2!r}))\n"
        f"model = steps[min({step}, len(steps) - 1)]\n"
        "t = np.where(y == y.max(), 1, -1)"
    )
