"""A session takes a request and returns a reply, both JSON. See docs/architecture.md."""

import json
import logging
import threading
from collections.abc import Mapping
from contextlib import nullcontext, suppress

from algorithms.checks import CannotFit
from explorer.cache import temporary_results
from explorer.core.page import Page
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.core.user_errors import INTERRUPTED, without_user_code
from explorer.figures.figure import Json
from explorer.frontend import compact_json
from explorer.session.contents import contents_json
from explorer.session.controls import controls_json
from explorer.session.edits import Action
from explorer.session.glossary import glossary_json
from explorer.session.lesson_actions import LessonActions, MakeHandout
from explorer.session.panes import pane_json
from explorer.session.reply import export_json, picture_key, scene_json, status_json
from explorer.session.state import State
from explorer.topics import PAGES

INTERNAL_ERROR = (
    "This picture could not be drawn, through a fault of ours. Undo, or change a setting."
)


class Session:
    def __init__(
        self,
        pages: Mapping[str, Page] = PAGES,
        make_handout: MakeHandout | None = None,
        *,
        sends_glossary: bool = True,  # the site has it once, for all its pictures
    ) -> None:
        self._sends_glossary = sends_glossary
        self.state = State(pages)
        self.lock = threading.RLock()  # a host may read the state from another thread
        self._lessons = LessonActions(self.state, make_handout)
        self._finished = ""  # the key of the finished picture that the stage has
        self._controls: Json | None = None  # as the stage has them
        self._interrupted = ""  # the key of the last picture, if it was interrupted

    def answer(self, request: Json) -> Json:
        with self.lock:
            if request.get("first"):
                self._finished, self._controls = "", None
            results: list[Json | None] = []
            try:
                mistakes = (
                    self.state.take_lesson(**request["lesson"]) if request.get("lesson") else []
                )
                for action in request.get("actions", ()):
                    results.append(self._act(action))
                self.state.notices = mistakes or self.state.notices
                reply = {} if self.state.away else self._picture(request)
            except KeyboardInterrupt:  # in a notebook
                self._controls = None
                self.state.notices, reply = [INTERRUPTED], {"failed": True, "interrupted": True}
            except Exception:  # the stage must get its reply, or it would wait for ever
                logging.getLogger(__name__).exception("No picture for %s", self.state.page)
                self.state.notices, reply = [INTERNAL_ERROR], {"failed": True}
            if request.get("first") and self._sends_glossary:
                reply["glossary"] = glossary_json(self.state.pages)
            return {"status": status_json(self.state), "results": results, **reply}

    def answer_text(self, request: str) -> str:
        return compact_json(self.answer(json.loads(request)))

    def _act(self, action: Action) -> Json | None:
        if action["kind"] == "lesson":
            return self._lessons.answer(action)
        if action["kind"] == "contents":
            return contents_json(self.state.pages)
        if action["kind"] == "pane":
            state = self.state
            return pane_json(state.pages[state.page], state.settings, action["title"], state.slide)
        if action["kind"] != "export":
            lesson = self.state.position and self.state.position.in_lesson
            self.state.act(action)
            if action.get("keepsLesson"):  # a term's picture is a detour
                self.state.position = lesson
            return None
        try:
            return export_json(self.state, action)
        except CannotFit as reason:
            return {"error": str(reason)}

    def _picture(self, request: Json) -> Json:
        state, preview, reply = self.state, request.get("preview"), {}
        asks = preview and ASK.name in preview.get("changes", ())
        if preview and not asks and request.get("held") and state.topic.is_slow():
            preview = None  # it is fitted on release
        if request.get("actions") or self._controls is None:
            controls = controls_json(state.page, state.topic, state.settings)
            if controls != self._controls:
                reply["controls"] = self._controls = controls
        with temporary_results() if preview and preview["kind"] == "move" else nullcontext():
            settings = state.preview(preview) if preview else state.settings
            key = picture_key(state, settings)
            if key == self._finished and "stepsFrom" not in request:
                return reply
            scene = self._scene(settings, key, request)
        self._finished = key if scene["progress"] == 1 else ""
        return {**reply, "key": key, **scene}

    def _scene(self, settings: Settings, key: str, request: Json) -> Json:
        """After an interrupt, the picture is drawn without the user's model until it changes."""
        if key != self._interrupted and not request.get("interrupted"):
            self._interrupted = ""
            with suppress(KeyboardInterrupt):
                return scene_json(self.state, settings, request)
        self._interrupted, self.state.notices = key, [INTERRUPTED]
        with without_user_code(), temporary_results():
            scene = scene_json(self.state, settings, request)
        if INTERRUPTED in scene["picture"]["warning"]:
            self.state.notices = []
        return scene | {"progress": 1, "sideWaits": False, "interrupted": True}
