"""A network's training, taken only as far as the picture needs."""

import math
from typing import NamedTuple

import numpy as np

from algorithms.discriminative.network import Network, TrainingStep, train_network
from explorer.cache import cached
from explorer.core.incremental import incremental_map
from explorer.core.lazy_steps import LazySteps
from explorer.core.measures import error_of, errors, require_two_classes
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.topics.network.setup import LAST_STEP

CHUNK_STEPS = 50


class NetworkParams(NamedTuple):
    form: str
    units: int
    rate: float
    start: int


@cached
def _training(sample: Sample, params: NetworkParams) -> LazySteps[TrainingStep]:
    require_two_classes(sample)
    rng = np.random.RandomState(params.start)
    steps = train_network(
        sample.X,
        sample.y,
        rng,
        form=params.form,
        units=params.units,
        steps=LAST_STEP,
        rate=params.rate,
    )
    weights = (sample.X.shape[1] + len(sample.classes) + 2) * (params.units + len(sample.classes))
    return LazySteps(steps, LAST_STEP + 1, LAST_STEP * (8 * weights + 1000) + 2 * sample.X.nbytes)


def trained(sample: Sample, params: NetworkParams, steps: int) -> TrainingStep:
    return _training(sample, params).first(steps + 1)[-1]


def _train_to(sample: Sample, params: NetworkParams, steps: int) -> int:
    trained(sample, params, steps)
    return steps


def costs(sample: Sample, params: NetworkParams, shown: int) -> list[float]:
    """From the start to as far as time allows, and at least to the current step."""
    ends = range(CHUNK_STEPS, LAST_STEP + 1, CHUNK_STEPS)
    reached = max([shown, *incremental_map(_train_to, ends, sample, params)])
    return [step.cost for step in _training(sample, params).first(reached + 1)]


def _train_fully(split: Sample, params: NetworkParams) -> None:
    if len(set(split.y)) > 1:
        trained(split, params, LAST_STEP)


def train_and_test(
    sample: Sample, params: NetworkParams, steps: int, model: Network
) -> tuple[float, float]:
    """Cross-validation trains five more networks, so the picture does not wait for it."""
    folds = Folds(sample)
    if len(folds) > 1 and not folds.map(_train_fully, params).complete:
        return error_of(sample, model.predict(sample.X), sample.y), math.nan
    return errors(sample, lambda split: trained(split, params, steps).model.predict)


def script(params: NetworkParams, steps: int) -> str:
    units = f", units={params.units}" if params.form == "hidden" else ""
    return (
        "from algorithms import fit_network\n\n"
        f"rng = np.random.RandomState({params.start})\n"
        f'model = fit_network(X, y, rng, form="{params.form}"{units}, '
        f"steps={steps}, rate={params.rate!r})"
    )
