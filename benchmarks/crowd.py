"""A class on one server, on loopback: visitors who speak Streamlit's protocol with no browser."""

import asyncio
import json
import random
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.common import CORE_PAGES, NOISES, Row, megabytes, usual_server
from tests.browser.server import serve

VISITORS = 300
PAUSE = 5
ARRIVAL = 60  # seconds over which they open their pages
SECONDS = 90


class Tab:
    """Streamlit's side of a browser tab."""

    def __init__(self, socket: Any, page: str, query: str) -> None:
        self.socket, self.page, self.query = socket, page, query
        self.widget = ""
        self.errors, self.has_tabs = 0, False

    async def run(self, **state: Any) -> float:
        """One rerun, with a new value for the page's one widget. Gives the ms that it took."""
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, self.query
        if state:
            message.rerun_script.widget_states.widgets.add(id=self.widget, **state)
        start = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 60))
            element = answer.delta.new_element
            self.errors += element.HasField("exception")
            if element.HasField("bidi_component"):
                self.widget = element.bidi_component.id
            elif element.HasField("slider") and not self.page:
                self.widget = element.slider.id
            elif element.HasField("markdown"):
                self.has_tabs = True
            elif answer.HasField("script_finished"):
                return 1000 * (time.perf_counter() - start)


class Stage:
    """The stage's side."""

    def __init__(self, socket: Any, tab: Tab) -> None:
        self.socket, self.tab = socket, tab
        self.shown: dict[str, Any] = {}

    async def ask(self, **request: Any) -> float:
        start = time.perf_counter()
        await self.socket.send(json.dumps(request))
        self.shown |= json.loads(await asyncio.wait_for(self.socket.recv(), 60))
        self.tab.errors += self.shown.pop("failed", False)
        return 1000 * (time.perf_counter() - start)

    async def finish(self) -> None:
        """All that follows a change: the slow curve."""
        while self.shown["progress"] < 1:
            await self.ask(idle=True)


def _connect(url: str, path: str = "/_stcore/stream") -> Any:
    return connect(url.replace("http", "ws") + path, max_size=None, proxy=None, open_timeout=60)


async def _visit(url: str, number: int, seconds: float, times: list[float]) -> int:
    """Each visitor has a sample of their own, so nobody is served from another's cache."""
    chance = random.Random(number)
    await asyncio.sleep(ARRIVAL * chance.random())
    async with _connect(url) as socket, _connect(url, "/_stage/socket") as own:
        tab = Tab(socket, CORE_PAGES[number % len(CORE_PAGES)], f"n=200&seed={number}")
        await tab.run()
        await own.send(f"tab-{number} load")
        stage = Stage(own, tab)
        await stage.ask(first=True, actions=[{"kind": "open", "page": tab.page, "link": tab.query}])
        await tab.run(json_value=json.dumps({"report": {"tab": f"tab-{number}"}}))
        tab.errors += not tab.has_tabs
        await stage.finish()
        start = time.perf_counter()
        for turn in range(1, int(seconds / PAUSE) + 1):
            await asyncio.sleep(start + turn * PAUSE - time.perf_counter())
            slider = stage.shown["slider"]
            others = [value for k, value in enumerate(slider["values"]) if k != slider["index"]]
            changes = {slider["name"]: chance.choice(others or slider["values"])}
            times.append(await stage.ask(actions=[{"kind": "set", "changes": changes}]))
            await stage.finish()
        return tab.errors


async def _usual_reply(url: str) -> float:
    async with _connect(url) as socket:
        tab = Tab(socket, "", "")
        await tab.run()
        times = []
        for noise in NOISES:
            await asyncio.sleep(0.5)
            times.append(await tab.run(double_array_value={"data": [noise]}))
        return median(times)


async def _crowd(server: Any, seconds: float, times: list[float], memory: list[float]) -> int:
    visits = asyncio.gather(*(_visit(server.url, k, seconds, times) for k in range(VISITORS)))
    while not visits.done():
        memory.append(megabytes(server))
        await asyncio.wait([visits], timeout=1)
    return sum(visits.result())


def measure(seconds: float = SECONDS) -> Iterator[Row]:
    with usual_server() as server:
        peer = asyncio.run(_usual_reply(server.url))
    times: list[float] = []
    memory: list[float] = []
    with serve() as server:
        errors = asyncio.run(_crowd(server, seconds, times, memory))
    yield f"{VISITORS} visitors, {len(times):,} changes: errors", errors, None, ""
    yield "Median reply", median(times), peer, "ms"
    yield "95% of replies within", float(np.quantile(times, 0.95)), peer, "ms"
    yield "Server's memory halfway", memory[len(memory) // 2], None, "MB"
    yield "Server's memory at its highest", max(memory), None, "MB"
