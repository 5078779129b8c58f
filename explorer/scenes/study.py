"""Slow work, done a slice at a time, so that a picture never waits and nobody is held up.

A scene calls `study` and draws the results that it gets. While some are missing, the stage
shows the progress and asks again. Outside `patience`, as in tests and handouts, all are there.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from explorer.cache import MISSING, lookup, store

T = TypeVar("T")


@dataclass
class Patience:
    deadline: float
    done: int = 0
    wanted: int = 0
    side_waits: bool = False  # only the side plot is unfinished, so the last one may stay up

    @property
    def progress(self) -> float:
        return self.done / self.wanted if self.wanted else 1.0


_patience: ContextVar[Patience | None] = ContextVar("patience", default=None)


@contextmanager
def patience(seconds: float) -> Iterator[Patience]:
    allowed = Patience(time.perf_counter() + seconds)
    token = _patience.set(allowed)
    try:
        yield allowed
    finally:
        _patience.reset(token)


def study(
    work: Callable[..., T], cases: Sequence[Hashable], *arguments: Hashable, at_least: int = 0
) -> list[T]:
    """`work(*arguments, case)` for the first cases: as many as time allows. Results are kept.

    `work` is a module's own function, takes well under 0.1 s a case, and returns something small.
    A study that the main plot needs asks for `at_least` one case, and is drawn as it grows.
    """
    allowed = _patience.get() or Patience(math.inf)
    results: list[T] = []
    for case in cases:
        key = (work, *arguments, case)
        if (result := lookup(key)) is MISSING:
            if len(results) >= at_least and time.perf_counter() >= allowed.deadline:
                allowed.side_waits = not at_least
                break
            store(key, result := work(*arguments, case))
        results.append(result)
    allowed.done += len(results)
    allowed.wanted += len(cases)
    return results


def when_ready(work: Callable[..., T], *arguments: Hashable, at_once: bool = False) -> T | None:
    """A study of one case: `work(*arguments)`, or None until there has been time for it."""
    return next(iter(study(_called, [()], work, arguments, at_least=at_once)), None)


def _called(work: Callable[..., T], arguments: tuple[Hashable, ...], _: Hashable) -> T:
    return work(*arguments)
