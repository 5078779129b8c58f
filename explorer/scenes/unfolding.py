"""The steps of one fit, worked out only as far as someone has looked."""

from collections.abc import Iterator
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class Unfolding(Generic[T]):
    """Keeps the first `kept` steps and, beyond them, only the latest. Visitors may share one."""

    def __init__(self, steps: Iterator[T], kept: int, nbytes: int) -> None:
        self.nbytes = nbytes  # what it will hold at most, for the cache
        self._steps, self._kept, self._lock = steps, kept, Lock()
        self._known: list[T] = []
        self.count = 0
        self.ended = False

    def first(self, count: int) -> list[T]:
        """Fewer, if the fit ends sooner."""
        with self._lock:
            while self.count < count and not self.ended:
                if (step := next(self._steps, None)) is None:
                    self.ended = True
                else:
                    self._known[self._kept :] = [step]
                    self.count += 1
            return self._known[:count]
