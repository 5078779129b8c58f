"""Cross-validation for every page: the splits, the work on each in turn, and the pooled result."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit
from algorithms.types import Floats, Ints
from explorer.cache import cached
from explorer.core.incremental import incremental_map
from explorer.data.sample import Sample

T = TypeVar("T")


def pool_errors(sample: Sample, errors: ArrayLike, sizes: Sequence[int] | None = None) -> Floats:
    """Along the first axis: the mean of error rates, or the root mean square of RMS errors."""
    power = 1 if sample.classes else 2
    return np.asarray(np.average(np.power(errors, power), axis=0, weights=sizes) ** (1 / power))


_assignment = cached(Sample.folds)


@cached
def _split(sample: Sample, count: int, k: int) -> Sample:
    return sample.holding_out(_assignment(sample, count) == k)


@dataclass(frozen=True)
class Folds:
    """A sample's splits. Each is a sample, to fit on X and y and to score on X_test and y_test.

    With a `count` they are that many folds of the training rows. Without one they are what the
    test error is measured on: the sample's own test rows or, if it has none, its default folds.
    """

    sample: Sample
    count: int | None = None

    def __len__(self) -> int:
        return self.count or len(self.sample.test_splits)

    def __getitem__(self, k: int) -> Sample:
        if k >= len(self):
            raise IndexError(k)
        return _split(self.sample, self.count, k) if self.count else self.sample.test_splits[k]

    @property
    def assignment(self) -> Ints:
        """Each training row's fold."""
        return _assignment(self.sample, self.count) if self.count else self.sample.test_folds

    def map(
        self, measure: Callable[..., T], *arguments: Hashable, at_least: int = 0
    ) -> "FoldResults[T]":
        """`measure(split, *arguments)` on as many splits as time allows, as `incremental_map`."""
        cases = range(len(self))
        values = incremental_map(_measure, cases, self, measure, arguments, at_least=at_least)
        return FoldResults(self, values)

    def pooled_error(self, measure: Callable[[Sample], Any]) -> Floats | None:
        """`measure` on every split at once, pooled. None if there are too few points to fit."""
        try:
            return FoldResults(self, [measure(self[k]) for k in range(len(self))]).pooled
        except CannotFit:
            return None


def _measure(folds: Folds, measure: Callable[..., T], arguments: tuple[Hashable, ...], k: int) -> T:
    return measure(folds[k], *arguments)


@dataclass(frozen=True, eq=False)
class FoldResults(Generic[T]):
    """A result for each split that is done. The summaries are None until all are."""

    folds: Folds
    values: list[T]

    @property
    def complete(self) -> bool:
        return 0 < len(self.values) == len(self.folds)

    @property
    def mean(self) -> Floats | None:
        """With every fold weighted alike."""
        return np.asarray(self.values).mean(axis=0) if self.complete else None

    @property
    def pooled(self) -> Floats | None:
        """Of errors, or arrays of them: the error over all the held-out rows."""
        if not self.complete:
            return None
        if len(self.values) == 1:
            return np.asarray(self.values[0])
        sizes = [len(self.folds[k].y_test) for k in range(len(self.folds))]
        return pool_errors(self.folds.sample, np.asarray(self.values), sizes)

    @property
    def rows(self) -> Ints:
        """The training rows that have been held out so far, fold by fold."""
        fold = self.folds.assignment
        return np.argsort(fold, kind="stable")[: np.count_nonzero(fold < len(self.values))]


def added_rows_code(sample: Sample, extend: Callable[[Sample], Sample]) -> str:
    """A script's expression for the rows that `extend` appends. Each fold places its own."""
    folds = () if len(sample.y_test) else sample.test_splits
    parts = [part if np.ptp(part.y) else sample for part in (*folds, sample)]
    each = [extend(part).X[len(part.y) :].tolist() for part in parts]
    return f"np.reshape({f'{each}[fold]' if folds else each[0]}, (-1, X.shape[1]))"
