"""Slow work, spread over requests so that it delays neither the picture nor other visitors.

A scene calls `incremental_map` and draws the results that it gets. While some are missing, the
stage shows the progress and asks again. Outside a `time_budget`, as in tests and handouts, every
result is computed at once.

Work that is long even for one case is divided into cached chunks: see `sliced`, `in_blocks` and
`LazySteps`. Between two chunks, a request that is out of time raises `Unfinished`, and the next
request finds the finished chunks in the cache.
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

PAUSE_AFTER = 0.2  # seconds of processor time in a request, after which no chunk is started
BLOCK = 1000  # rows
LARGE = 20_000  # points × columns, from which a sample's work is divided into more chunks
UNFINISHED = "This fit takes a while. The picture follows when it is done."

# WebAssembly has no clock for a thread, and there the engine has its thread to itself.
_processor_time: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)


class Unfinished(Exception):
    """The request is out of time."""


@dataclass
class TimeBudget:
    seconds: float
    deadline: float | None = None
    done: int = 0
    total: int = 0
    side_waits: bool = False  # only the side plot is unfinished, so the previous one stays
    started: float = field(default_factory=_processor_time)
    advanced: bool = False  # a chunk has been computed and cached
    depth: int = 0  # of nested chunks

    def has_time(self) -> bool:
        """The clock starts with the slow work. On a busy server the picture alone may take longer
        than the budget, and the work would otherwise never begin."""
        now = time.perf_counter()
        if self.deadline is None:
            self.deadline = now + self.seconds
        return now < self.deadline

    @property
    def progress(self) -> float:
        return self.done / self.total if self.total else 1.0


_budget: ContextVar[TimeBudget | None] = ContextVar("time_budget", default=None)


@contextmanager
def time_budget(seconds: float) -> Iterator[TimeBudget]:
    budget = TimeBudget(seconds)
    token = _budget.set(budget)
    try:
        yield budget
    finally:
        _budget.reset(token)


def check_budget() -> None:
    """Call before each chunk. A request computes at least one, so that the work always ends."""
    budget = _budget.get()
    if budget and budget.advanced and _processor_time() - budget.started > PAUSE_AFTER:
        budget.total += 1
        budget.side_waits = False
        raise Unfinished(UNFINISHED)


def extend_budget(times: int) -> None:
    """Give this request that many times `PAUSE_AFTER` more."""
    if budget := _budget.get():
        budget.started += times * PAUSE_AFTER


@contextmanager
def count_as_work() -> Iterator[None]:
    """For a user's code, which may wait or use other threads: all its time counts as ours."""
    idle = time.perf_counter() - _processor_time()
    yield
    if budget := _budget.get():
        budget.started -= time.perf_counter() - _processor_time() - idle


def mark_progress() -> None:
    if budget := _budget.get():
        budget.advanced = True


def cached_chunk(key: tuple[Hashable, ...], compute: Callable[[], T]) -> T:
    """One chunk of work. Its key must be the same in the next request."""
    value: T = lookup(key)
    if value is MISSING:
        check_budget()
        budget = _budget.get() or TimeBudget(math.inf)
        budget.depth += 1
        try:
            store(key, value := compute())
        finally:
            budget.depth -= 1
        mark_progress()
    return value


def sliced(function: Callable[P, T]) -> Callable[P, T]:
    """As `cached`, for work that can be slow: each call is a chunk."""
    return cached(function, cached_chunk)


def in_blocks(
    function: Callable[[Floats], Labels], X: Floats, sample: Sample, *key: Hashable
) -> Labels:
    """`function(X)`, with a chunk for each block of rows if the sample is large."""
    if sample.X.size <= LARGE:
        return function(X)
    return np.concatenate(
        [
            cached_chunk((sample, *key, hash(rows.tobytes())), partial(function, rows))
            for rows in np.split(X, range(BLOCK, len(X), BLOCK))
        ]
    )


def within_budget(compute: Callable[[], T]) -> T | None:
    """An optional result, or None if out of time. Inside a chunk, which is cached, it raises."""
    try:
        return compute()
    except Unfinished:
        if (budget := _budget.get()) and budget.depth:
            raise
        return None


def incremental_map(
    work: Callable[..., T], cases: Sequence[Hashable], *arguments: Hashable, at_least: int = 0
) -> list[T]:
    """`work(*arguments, case)` for the first cases: as many as time allows. Results are cached.

    `work` is a module-level function with a small result. A slow one must be made of chunks.
    The first `at_least` cases ignore the deadline: use it for what the main plot needs.
    """
    budget = _budget.get() or TimeBudget(math.inf)
    results: list[T] = []
    for case in cases:
        key, needed = (work, *arguments, case), len(results) < at_least
        if (result := lookup(key)) is MISSING and (needed or budget.has_time()):
            with suppress(*([] if needed else [Unfinished])):
                result = cached_chunk(key, partial(work, *arguments, case))
        if result is MISSING:
            budget.side_waits = not at_least
            break
        results.append(result)
    budget.done += len(results)
    budget.total += len(cases)
    return results


def when_ready(work: Callable[..., T], *arguments: Hashable, at_once: bool = False) -> T | None:
    """A single case: `work(*arguments)`, or None until there has been time for it."""
    return next(iter(incremental_map(_called, [()], work, arguments, at_least=at_once)), None)


def _called(work: Callable[..., T], arguments: tuple[Hashable, ...], _: Hashable) -> T:
    return work(*arguments)
