"""The order in which the server works on requests."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from explorer.hosts.streamlit import turns


def run(coroutine):
    """On a thread of its own, since the browser tests leave a loop running on this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


def test_a_picture_waits_behind_one_piece_of_slow_work_at_most(monkeypatch):
    monkeypatch.setattr(turns, "TURN", 60)
    monkeypatch.setattr(turns, "SLOW_TURN", 60)
    order, queue = [], turns.Turns()

    async def ask(name):
        return await queue.run(lambda: order.append(name) or name, can_wait="curve" in name)

    async def crowd():
        return await asyncio.gather(*map(ask, names))

    names = ["curve 1", "curve 2", "curve 3", "picture"]
    assert run(crowd()) == names
    assert order.index("picture") <= 1


def test_a_request_that_takes_long_holds_up_no_other():
    answered, queue = threading.Event(), turns.Turns()

    async def both(can_wait):
        answered.clear()
        stuck = queue.run(lambda: answered.wait(20), can_wait=can_wait)
        return await asyncio.gather(stuck, queue.run(answered.set, can_wait=can_wait))

    async def each_kind():
        return [await both(False), await both(True)]

    assert run(each_kind()) == [[True, None]] * 2
