"""The order in which visitors' requests are worked on.

Python's threads share one core, and much of it is lost when many take turns by themselves. So
requests go one at a time, and only one that takes long goes on beside the next.
"""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.concurrency import run_in_threadpool

TURN = 0.05  # seconds
SLOW_TURN = 0.3


class Turns:
    def __init__(self) -> None:
        self._queue, self._slow_queue = asyncio.Lock(), asyncio.Lock()

    async def run(self, work: Callable[[], str], *, can_wait: bool) -> str:
        """Work that can wait has a queue of its own, so a picture waits for one piece at most."""

        def queued() -> Awaitable[str]:
            return _in_turn(self._queue, TURN, lambda: run_in_threadpool(work))

        return await (_in_turn(self._slow_queue, SLOW_TURN, queued) if can_wait else queued())


async def _in_turn(queue: asyncio.Lock, seconds: float, start: Callable[[], Awaitable[str]]) -> str:
    async with queue:
        task = asyncio.ensure_future(start())
        await asyncio.wait([task], timeout=seconds)
    return await task
