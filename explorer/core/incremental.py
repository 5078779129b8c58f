"""Slow work, done a slice at a time, so that a picture never waits and nobody is held up.

A scene calls `study` and draws the results that it gets. While some are missing, the stage
shows the progress and asks again. Outside `patience`, as in tests and handouts, all are there.

Work that is long even for one case is made of parts that are kept: see `sliced`, `in_blocks` and
`Unfolding`. Between two parts a request that has had its time raises `Unfinished`, and the next
request finds the parts done so far.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import ParamSpec, TypeVar

import numpy as np

from algorithms.types import Floats, Labels
from explorer.cache import MISSING, cached, lookup, store
from explorer.data.sample import Sample

P = ParamSpec("P")
T = TypeVar("T")

PAUSE_AFTER = 0.2  # seconds of processor time in a request, after which no new part is begun
BLOCK = 1000  # rows
LARGE = 20_000  # points × columns, from which a sample's work is cut into more parts
UNFINISHED = "This fit takes a while. The picture follows when it is done."


class Unfinished(Exception):
    """This request has had its time."""


@dataclass
class TimeBudget:
    deadline: float
    done: int = 0
    wanted: int = 0
    side_waits: bool = False  # only the side plot is unfinished, so the last one may stay up
    began: float = field(default_factory=time.thread_time)
    advanced: bool = False  # a part has been done and kept
    depth: int = 0  # of parts within parts

    @property
    def progress(self) -> float:
        return self.done / self.wanted if self.wanted else 1.0


_budget: ContextVar[TimeBudget | None] = ContextVar("patience", default=None)


@contextmanager
def time_budget(seconds: float) -> Iterator[TimeBudget]:
    allowed = TimeBudget(time.perf_counter() + seconds)
    token = _budget.set(allowed)
    try:
        yield allowed
    finally:
        _budget.reset(token)


def pause() -> None:
    """Comes before each part. A request does one at least, so that the work is sure to end."""
    allowed = _budget.get()
    if allowed and allowed.advanced and time.thread_time() - allowed.began > PAUSE_AFTER:
        allowed.wanted += 1
        allowed.side_waits = False
        raise Unfinished(UNFINISHED)


def mark_progress() -> None:
    if allowed := _budget.get():
        allowed.advanced = True


def remembered(key: tuple[Hashable, ...], compute: Callable[[], T]) -> T:
    """One part of the work. Its key must be the same in the next request."""
    value: T = lookup(key)
    if value is MISSING:
        pause()
        allowed = _budget.get() or TimeBudget(math.inf)
        allowed.depth += 1
        try:
            store(key, value := compute())
        finally:
            allowed.depth -= 1
        mark_progress()
    return value


def sliced(function: Callable[P, T]) -> Callable[P, T]:
    """As `cached`, for work that can be slow: each call is a chunk."""
    return cached(function, remembered)


def in_blocks(
    function: Callable[[Floats], Labels], X: Floats, sample: Sample, *key: Hashable
) -> Labels:
    """`function(X)`, with a chunk for each block of rows if the sample is large."""
    if sample.X.size <= LARGE:
        return function(X)
    return np.concatenate(
        [
            remembered((sample, *key, hash(rows.tobytes())), partial(function, rows))
            for rows in np.split(X, range(BLOCK, len(X), BLOCK))
        ]
    )


def if_there_is_time(compute: Callable[[], T]) -> T | None:
    """For a number that the picture can do without. Within a part, which is kept, it cannot."""
    try:
        return compute()
    except Unfinished:
        if (allowed := _budget.get()) and allowed.depth:
            raise
        return None


def incremental_map(
    work: Callable[..., T], cases: Sequence[Hashable], *arguments: Hashable, at_least: int = 0
) -> list[T]:
    """`work(*arguments, case)` for the first cases: as many as time allows. Results are kept.

    `work` is a module's own function, with a small result. A slow one must be made of parts.
    A study that the main plot needs asks for `at_least` one case, and is drawn as it grows.
    """
    allowed = _budget.get() or TimeBudget(math.inf)
    results: list[T] = []
    for case in cases:
        key, needed = (work, *arguments, case), len(results) < at_least
        if (result := lookup(key)) is MISSING and (
            needed or time.perf_counter() < allowed.deadline
        ):
            with suppress(*([] if needed else [Unfinished])):
                result = remembered(key, partial(work, *arguments, case))
        if result is MISSING:
            allowed.side_waits = not at_least
            break
        results.append(result)
    allowed.done += len(results)
    allowed.wanted += len(cases)
    return results


def when_ready(work: Callable[..., T], *arguments: Hashable, at_once: bool = False) -> T | None:
    """A study of one case: `work(*arguments)`, or None until there has been time for it."""
    return next(iter(incremental_map(_called, [()], work, arguments, at_least=at_once)), None)


def _called(work: Callable[..., T], arguments: tuple[Hashable, ...], _: Hashable) -> T:
    return work(*arguments)
