"""One run of boosting, taken only as far as the picture needs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from algorithms.boosting.adaboost import Round, RunningVote, boost
from algorithms.boosting.stumps import Patch
from algorithms.checks import CannotFit
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.incremental import incremental_map
from explorer.core.lazy_steps import LazySteps
from explorer.core.measures import require_two_classes
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.topics.adaboost.setup import SLIDER_ROUNDS

CHUNK_ROUNDS = 25


class History(NamedTuple):
    """A value for each round. The lists are shared by a run's states, and only grow."""

    errors: list[float]
    bounds: list[float]
    train: list[float]
    test: list[float]
    min_margins: list[float]


@dataclass(frozen=True, eq=False)
class RoundState:
    """The state of a run after one of its rounds."""

    latest: Round
    margins: Floats
    history: History
    all_patches: list[Patch]
    own_patches: slice

    @property
    def m(self) -> int:
        return self.latest.model.rounds

    @property
    def train(self) -> float:
        return self.history.train[self.m - 1]

    @property
    def learner_patches(self) -> list[Patch]:
        return self.all_patches[self.own_patches]

    @property
    def vote_patches(self) -> list[Patch]:
        return self.all_patches[: self.own_patches.stop]


def _states(sample: Sample, rounds: Iterator[Round]) -> Iterator[RoundState]:
    train, test = (
        RunningVote(
            np.asfortranarray(X), np.where(y == sample.y.max(), 1.0, -1.0), np.zeros(len(y))
        )
        for X, y in ((sample.X, sample.y), (sample.X_test, sample.y_test))
    )
    history = History([], [], [], [], [])
    patches: list[Patch] = []
    for latest in rounds:
        train, test = train.after(latest), test.after(latest)
        margins, test_error = train.margins, test.error if len(test.t) else math.nan
        values = latest.error, latest.bound, train.error, test_error, margins.min()
        for column, value in zip(history, values, strict=True):
            column.append(value)
        start = len(patches)
        patches += [] if sample.plane else latest.rule.patches(latest.alpha)
        yield RoundState(latest, margins, history, patches, slice(start, len(patches)))


@cached
def _lazy_steps(sample: Sample, depth: int, max_rounds: int) -> LazySteps[RoundState]:
    """Past the slider's rounds only the latest is kept, so each `max_rounds` has its own run."""
    require_two_classes(sample)
    states = _states(sample, boost(sample.X, sample.y, depth=depth))
    each = 17 * len(sample.y) + 1000 * 2**depth  # a round's weights and margins, and its learner
    return LazySteps(
        states, SLIDER_ROUNDS, SLIDER_ROUNDS * each + 5 * sample.X.nbytes + sample.X_test.nbytes
    )


@dataclass(frozen=True)
class Run:
    sample: Sample
    depth: int
    max_rounds: int = SLIDER_ROUNDS

    @property
    def length(self) -> int | None:
        """The number of rounds, if they are known to end."""
        run = _lazy_steps(self.sample, self.depth, self.max_rounds)
        return run.count if run.ended else None

    def after(self, m: int) -> RoundState:
        """After round m, or after the last if they end sooner."""
        states = _lazy_steps(self.sample, self.depth, self.max_rounds).first(m)
        if not states:
            raise CannotFit(
                "No weak learner is better than chance: the best has ε = ½, so its α is 0 and "
                "boosting cannot start. Add or move a point, or try a deeper tree."
            )
        return states[-1]

    def test_errors(self, rounds: int) -> Floats:
        """After each round; NaN if there is nothing to test on."""

        def measure(split: Sample) -> Floats:
            states = _lazy_steps(split, self.depth, self.max_rounds).first(rounds)
            # With no weak learner the vote is tied, and goes to the first class.
            known = (
                states[-1].history.test[:rounds]
                if states
                else [np.mean(split.y_test > split.y.min())]
            )
            return np.array(known + known[-1:] * (rounds - len(known)))

        errors = Folds(self.sample).pooled_error(measure)
        return np.full(rounds, np.nan) if errors is None else np.asarray(errors)

    def towards(self, m: int) -> RoundState:
        """Round m. One beyond the slider is reached a chunk at a time, and drawn on the way."""
        if m > SLIDER_ROUNDS:
            ends = [*range(SLIDER_ROUNDS, m, CHUNK_ROUNDS), m]
            m = incremental_map(_run_to, ends, self, at_least=1)[-1]
        return self.after(m)

    def furthest(self, shown: RoundState) -> RoundState:
        """As far as the curves beside the plot have come."""
        if self.max_rounds > SLIDER_ROUNDS:
            return shown
        ends = range(CHUNK_ROUNDS, SLIDER_ROUNDS + 1, CHUNK_ROUNDS)
        return self.after(max([shown.m, *incremental_map(_run_to, ends, self)]))


def _run_to(run: Run, m: int) -> int:
    run.after(m)
    run.test_errors(m)
    return m
