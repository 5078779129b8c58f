"""One cache of samples and fits, which visitors share. It is bounded in bytes.

Whatever is computed from a table names that table's `Owner`, and is dropped when the table goes.
"""

import sys
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import is_dataclass
from functools import wraps
from itertools import islice
from typing import Any, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

MAX_BYTES = 320_000_000  # 300 visitors with samples of their own need about 220 MB at once
LARGE = 1 / 16  # of the cache
ENTRY_BYTES = 600  # the key and the bookkeeping
MISSING: Any = object()


class Owner:
    """Identifies a table in the cache, without keeping the table alive."""


class Shared:
    """A large value that many entries refer to, such as a sample. It is counted once."""

    owner: Owner | None

    @property
    def nbytes(self) -> int:
        raise NotImplementedError


def _measure(value: object, shared: set[Shared], depth: int = 7) -> int:
    """About how many bytes a value holds. A long list is judged by its first few items."""
    if isinstance(value, Shared):
        shared.add(value)
        return 0
    if isinstance(size := getattr(value, "nbytes", None), int):
        return size + 100
    parts: Any = ()
    if isinstance(value, Mapping):
        parts = value.values()
    elif isinstance(value, tuple | list):
        parts = value
    elif is_dataclass(value) and not isinstance(value, type):
        parts = vars(value).values()
    if not (depth and len(parts)):
        return sys.getsizeof(value)
    sizes = [_measure(part, shared, depth - 1) for part in islice(parts, 16)]
    return 100 + sum(sizes) * len(parts) // len(sizes)


class _Entry(NamedTuple):
    value: Any
    size: int
    shared: set[Shared]
    owners: set[Owner | None]


class Cache:
    """The entries that were used least recently go first.

    A large one, such as a paused solver, displaces other large ones before any small one. A few
    of them would otherwise drive out the finished points of a curve, which would then never end.
    """

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes, self.size = max_bytes, 0
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._users: dict[Shared, int] = {}
        self._lock = threading.Lock()
        self._gone: deque[Owner] = deque()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return MISSING
            self._entries.move_to_end(key)
            return entry.value

    def put(self, key: tuple[Hashable, ...], value: object) -> None:
        shared: set[Shared] = set()
        size = ENTRY_BYTES + _measure((key, value), shared)
        owners = {part.owner for part in shared} | {part for part in key if isinstance(part, Owner)}
        with self._lock:
            self._remove(key)
            self._entries[key] = _Entry(value, size, shared, owners)
            self.size += size + sum(part.nbytes for part in shared if part not in self._users)
            for part in shared:
                self._users[part] = self._users.get(part, 0) + 1
            if size > self.max_bytes * LARGE:
                self._make_room(
                    [k for k, e in self._entries.items() if e.size > self.max_bytes * LARGE][:-1]
                )
        self.trim(self.max_bytes)
        self._drop_gone()

    def trim(self, max_bytes: int) -> None:
        with self._lock:
            while self.size > max_bytes and len(self._entries) > 1:
                self._remove(next(iter(self._entries)))

    def _make_room(self, keys: list[Hashable]) -> None:
        for key in keys:
            if self.size > self.max_bytes:
                self._remove(key)

    def forget(self, owner: Owner) -> None:
        self._gone.append(owner)
        self._drop_gone()

    def _drop_gone(self) -> None:
        # The garbage collector can call `forget` while this thread holds the lock. The next
        # `put` then does the work.
        while self._gone and self._lock.acquire(timeout=0.05):
            try:
                owner = self._gone.popleft() if self._gone else Owner()
                for key in [key for key, entry in self._entries.items() if owner in entry.owners]:
                    self._remove(key)
            finally:
                self._lock.release()

    def _remove(self, key: Hashable) -> None:
        if (entry := self._entries.pop(key, None)) is None:
            return
        self.size -= entry.size
        for part in entry.shared:
            self._users[part] -= 1
            if not self._users[part]:
                del self._users[part]
                self.size -= part.nbytes


CACHE = Cache(MAX_BYTES)
_temporary: ContextVar[dict[Hashable, Any] | None] = ContextVar("temporary", default=None)


@contextmanager
def temporary_results() -> Iterator[None]:
    """What is computed inside is dropped at the end, as for one frame of a drag."""
    token = _temporary.set({})
    try:
        yield
    finally:
        _temporary.reset(token)


def lookup(key: tuple[Hashable, ...]) -> Any:
    """The value, or MISSING."""
    temporary = _temporary.get()
    return temporary[key] if temporary and key in temporary else CACHE.get(key)


def store(key: tuple[Hashable, ...], value: object) -> None:
    if (temporary := _temporary.get()) is None:
        CACHE.put(key, value)
    else:
        temporary[key] = value


def get_or_compute(key: tuple[Hashable, ...], compute: Callable[[], T]) -> T:
    value: T = lookup(key)
    if value is MISSING:
        store(key, value := compute())
    return value


def cached(function: Callable[P, T], fetch: Callable[..., T] = get_or_compute) -> Callable[P, T]:
    """An argument with a `cache_key`, such as a table, is keyed by that and is not kept alive."""

    @wraps(function)
    def wrapper(*arguments: P.args, **keywords: P.kwargs) -> T:
        keys = (getattr(argument, "cache_key", argument) for argument in arguments)
        return fetch((function, *keys, *keywords.items()), lambda: function(*arguments, **keywords))

    return wrapper
