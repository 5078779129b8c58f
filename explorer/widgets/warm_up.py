"""Loads the mathematics while the first browser is still loading Streamlit's page."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from threading import Lock, Thread

from threadpoolctl import threadpool_limits

_loading = Lock()


@cache
def _load() -> None:
    import_module("explorer.widgets.stage")
    threadpool_limits(1)  # the matrices are small, and BLAS threads would only contend
    gc.freeze()  # a full collection would otherwise walk the libraries, and hold everyone up


def warm_up() -> None:
    """Returns once all is loaded. Two threads that import the same packages can trip each other."""
    with _loading:
        _load()


@asynccontextmanager
async def warming(_: object) -> AsyncIterator[None]:
    Thread(target=warm_up, daemon=True).start()
    yield
