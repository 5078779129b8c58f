"""The stage in a cell. Requests and replies are the widget's own messages.

A cell has two outputs: the widget, and a snapshot that the live stage hides. Where there is no
kernel, as in a saved or exported notebook, the snapshot is what shows.
"""

import asyncio
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display, update_display
from traitlets import Unicode

from explorer.cache import CACHE
from explorer.core.links import QueryParams
from explorer.figures.figure import Json
from explorer.frontend import asset_bytes, compact_json
from explorer.hosts.notebook import assets
from explorer.hosts.notebook.cells import cells_of
from explorer.hosts.notebook.picture import Picture
from explorer.hosts.notebook.snapshot import snapshot_html
from explorer.topics import WITHOUT_STAGE

SNAPSHOT_SECONDS = 1.5  # of slow work for a snapshot that no browser has drawn


@contextmanager
def _interruptible() -> Iterator[None]:
    """Between cells, a kernel ignores interrupts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


class Widget(Picture, AnyWidget):
    _esm = asset_bytes("hosts/notebook/loader.js").decode()
    version = Unicode().tag(sync=True)
    snapshot_id = Unicode().tag(sync=True)

    def __init__(self, picture: Picture) -> None:
        super().__init__(version=assets.version())
        self.session, self.own_data = picture.session, picture.own_data
        self.model_topic = picture.model_topic
        self.snapshot_id = f"ml-explorer-{self.model_id}"
        self._view = ""  # the one that has the session's last picture
        self._last: Json = {}  # the last status and picture, for the snapshot
        self._has_snapshot = False
        self._loop: asyncio.AbstractEventLoop | None = None
        with suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()
        self._thread = threading.current_thread()
        self.on_msg(self._receive)
        if shell := get_ipython():
            cells_of(shell).running.append(self)

    def __repr__(self) -> str:
        return f"<ML Explorer: {self.session.state.pages[self.session.state.page].title}>"

    def open_page(self, page: str, query: QueryParams) -> None:
        super().open_page(page, query)
        self._view = ""
        if self._has_snapshot:
            self._draw()
            self._update_snapshot()
        self.send({"kind": "link", "changed": True})

    def close(self) -> None:
        """What Python can read stays readable."""
        super().close()
        self._last, self._has_snapshot = {}, False
        for page in self.session.state.pages.values():
            for user in page.models:
                CACHE.forget(user.owner)

    def _ipython_display_(self) -> None:
        if self._has_snapshot and self in cells_of(get_ipython()).running:
            return  # `show` has displayed it, and it is now the cell's value
        self.open()
        self._has_snapshot, interrupted = True, self._draw()
        data, metadata = AnyWidget._repr_mimebundle_(self) or ({}, {})  # `close` removes its own
        display(data, metadata=metadata, raw=True)
        display(self._snapshot(), raw=True, display_id=self.snapshot_id)
        if interrupted:
            raise KeyboardInterrupt

    def _draw(self) -> bool:
        """Draws with no browser. Returns whether that was interrupted."""
        deadline = time.perf_counter() + SNAPSHOT_SECONDS
        reply = self._answer("", {"first": True})
        while reply.get("progress", 1) < 1 and time.perf_counter() < deadline:
            reply = self._answer("", {"idle": True})
        return bool(reply.get("interrupted"))

    def _answer(self, view: str, request: Json) -> Json:
        reply = self.session.answer(request | ({} if view == self._view else {"first": True}))
        if (state := self.session.state).away:  # a card or the search led there
            state.notices = [f"{WITHOUT_STAGE[state.away].title} is in the app, not in a notebook."]
            state.away = ""
            reply |= self.session.answer({"first": True}) | {"results": reply["results"]}
        self._view = view
        self._last |= {
            part: reply[part] for part in ("status", "picture", "slider") if part in reply
        }
        return reply

    def _snapshot(self) -> dict[str, str]:
        return {"text/html": snapshot_html(self._last, self.snapshot_id), "text/plain": ""}

    def _update_snapshot(self) -> None:
        if self._has_snapshot:
            update_display(self._snapshot(), raw=True, display_id=self.snapshot_id)

    def _receive(self, _: object, message: Json, __: object) -> None:
        # Jupyter may deliver on another thread, which an interrupt would not reach.
        if self._loop and threading.current_thread() is not self._thread:
            self._loop.call_soon_threadsafe(self._handle_interruptibly, message)
        else:
            self._handle(message)

    def _handle_interruptibly(self, message: Json) -> None:
        with _interruptible(), suppress(KeyboardInterrupt):
            self._handle(message)

    def _handle(self, message: dict[str, Any]) -> None:
        if message["kind"] == "assets":
            files = assets.packed()
            self.send({"kind": "assets", "names": list(files)}, list(files.values()))
        elif message["kind"] == "rest":
            self._update_snapshot()
        else:
            view, request = message["view"], message["request"]
            text = compact_json(self._answer(view, request))
            changed = any(action["kind"] != "pane" for action in request.get("actions", ()))
            self.send({"kind": "reply", "view": view, "changed": changed}, [text.encode()])
