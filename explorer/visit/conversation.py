"""The conversation with the stage: a request in, a reply out.

The stage has one request in flight, and repeats it if the line drops. Actions are numbered, so
that one which arrives twice is applied once.
"""

import json
import logging
import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field

from algorithms.checks import CannotFit
from explorer.cache import temporary_results
from explorer.figures.figure import Json
from explorer.visit.edits import Action
from explorer.visit.reply import export_json, frame_json, picture_key, scene_json
from explorer.visit.state import Visit

FAULT = "This picture could not be drawn, through a fault of ours. Undo, or change a setting."


@dataclass(eq=False)
class Conversation:
    visit: Visit = field(default_factory=Visit)
    send: Callable[[str], None] = lambda _: None
    # The stage's requests and Streamlit's runs come on different threads.
    lock: threading.RLock = field(default_factory=threading.RLock)
    mirrored: object = None  # the state that the link, the sidebar and the tabs last showed
    _client: str = ""
    _applied: int = 0  # the number of the last action applied
    _acknowledged: int = 0  # and of the last request
    _whole: str = ""  # the key of the finished picture that the stage has

    @property
    def state(self) -> object:
        visit = self.visit
        return picture_key(visit, visit.settings), visit.link(), visit.bound_for

    def answer(self, request: Json) -> None:
        with self.lock:
            if request["client"] != self._client:
                self._client, self._applied = request["client"], 0
            if request.get("first"):
                self._whole = ""
            self._acknowledged = request["number"]
            self._reply(request)

    def act(self, action: Action) -> None:
        """An action that comes from one of Streamlit's controls."""
        with self.lock:
            self.visit.act(action)
            self.tell()

    def tell(self) -> None:
        with self.lock:
            self._reply({})

    def _reply(self, request: Json) -> None:
        dragging = (request.get("preview") or {}).get("kind") == "move"
        try:
            applied = self._apply(request)
            with temporary_results() if dragging else nullcontext():
                picture = self._picture(request)
            text = self._text(applied | picture)
        except Exception:  # the stage must get its reply, or it would wait for ever
            logging.getLogger(__name__).exception("No picture for %s", self.visit.page)
            self.visit.notices = [FAULT]
            text = self._text({"failed": True})
        self.send(text)

    def _apply(self, request: Json) -> Json:
        exported = None
        for action in request.get("actions", ()):
            if action["number"] > self._applied:
                self._applied = action["number"]
                self.visit.act(action)
                if action["kind"] == "export":
                    try:
                        exported = export_json(self.visit, action)
                    except CannotFit as reason:
                        self.visit.notices = [str(reason)]
        return {"export": exported}

    def _picture(self, request: Json) -> Json:
        visit = self.visit
        settings = visit.preview(request["preview"]) if request.get("preview") else visit.settings
        key = picture_key(visit, settings)
        if key == self._whole and "stepsFrom" not in request:
            return {}
        scene = scene_json(visit, settings, request)
        self._whole = key if scene["progress"] == 1 else ""
        return {"key": key, **scene}

    def _text(self, body: Json) -> str:
        reply = {
            "client": self._client,
            "acknowledged": self._acknowledged,
            "applied": self._applied,
            "mirrored": self.mirrored == self.state,
            "frame": frame_json(self.visit),
        }
        return json.dumps(reply | body, allow_nan=False, separators=(",", ":"))
