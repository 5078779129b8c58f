"""What runs beside the server: loading the engine at the start, and dropping old sessions."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from threading import Lock, Thread

from threadpoolctl import threadpool_limits

from explorer.hosts.streamlit.sessions import SESSIONS

EXPIRY_PERIOD = 10  # seconds
_loading = Lock()


@cache
def _load() -> None:
    import_module("explorer.session.session")
    import_module("explorer.hosts.handout.page")
    threadpool_limits(1)  # the matrices are small, and BLAS threads would only contend
    gc.freeze()  # a full collection would otherwise walk the libraries, and hold everyone up
    gc.set_threshold(10_000)  # and would often walk the cache, which grows with the class


def load_engine() -> None:
    """Returns once it is loaded. Two threads that import the same packages can deadlock."""
    with _loading:
        _load()


async def _expire_sessions() -> None:
    while True:
        await asyncio.sleep(EXPIRY_PERIOD)
        SESSIONS.expire()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    Thread(target=load_engine, daemon=True).start()
    expiry = asyncio.create_task(_expire_sessions())
    yield
    expiry.cancel()
