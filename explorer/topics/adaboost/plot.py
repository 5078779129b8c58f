"""What AdaBoost's views draw: weighted points and exact regions."""

from collections.abc import Callable, Sequence

import numpy as np

from algorithms.boosting.adaboost import Ensemble
from algorithms.boosting.patchwork import patchwork
from algorithms.boosting.stumps import Patch
from algorithms.types import Bools, Floats, Labels
from explorer.cache import cached
from explorer.core.adapter import Adapter
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import line, rings
from explorer.figures.palette import ACCENT, pale
from explorer.figures.plane import block_regions, point_size, sample_points, traced_regions, truth
from explorer.topics.adaboost.run import RoundState

MIN_SIZE = 3.5  # pixels: a point with next to no weight can still be seen, and dragged

cached_truth = cached(truth)


def vote_regions(sample: Sample, state: RoundState) -> list[Trace]:
    model = state.latest.model
    if sample.plane:
        return Adapter(model, sample).regions()
    return _exact_regions(sample, model, state.vote_patches)


def learner_predictor(state: RoundState) -> Callable[[Floats], Labels]:
    latest = state.latest
    return lambda X: latest.model.classes[(latest.rule.sign(X) > 0).astype(np.intp)]


def learner_regions(sample: Sample, state: RoundState) -> list[Trace]:
    if sample.plane:
        return traced_regions(sample, learner_predictor(state))
    return _exact_regions(sample, state.latest.model, state.learner_patches)


def _exact_regions(sample: Sample, model: Ensemble, patches: Sequence[Patch]) -> list[Trace]:
    plane = patchwork(patches)
    return block_regions(
        sample,
        plane.x_cuts,
        plane.y_cuts,
        lambda X: model.classes[plane.favours_second(X).astype(np.intp)],
    )


def learner_line(regions: Sequence[Trace]) -> Trace:
    """The border of one weak learner's regions, as a pale band that lets the vote's border show."""
    return line(
        regions[-1]["x"], regions[-1]["y"], pale(ACCENT, 0.45), width=9, name="Weak learner"
    )


def weighted_points(sample: Sample, weights: Floats, ringed: Bools, name: str) -> list[Trace]:
    """Each marker's area is its point's weight."""
    sizes = np.maximum(point_size(sample) * np.sqrt(len(weights) * weights), MIN_SIZE)
    width = 1.5 if len(weights) <= 400 else 0.7
    around = 1.25 * sizes[ringed] + 3 * width
    x, y = sample.points[ringed].T
    marks = rings(x, y, ACCENT, size=around, width=width, name=name)
    return [*sample_points(sample, sizes), marks]
