"""What the Lessons page asks of the server. Lessons of a visitor's own come with each request."""

import base64
import time
from collections.abc import Iterator
from dataclasses import dataclass

from explorer import links
from explorer.figures.figure import Json
from explorer.lessons.handout import Handout
from explorer.lessons.lesson import Lesson
from explorer.lessons.library import find_lesson, lessons
from explorer.lessons.reader import MOST_BYTES, lesson_from, read_lesson
from explorer.lessons.writer import lesson_data, lesson_toml
from explorer.links import Texts
from explorer.scenes.catalog import PAGES
from explorer.visit.state import Visit

SLICE = 0.4  # seconds of work on a handout in one reply


def lessons_json() -> Json:
    return {
        "pages": {page: entry.title for page, entry in PAGES.items()},
        "mostBytes": MOST_BYTES,
        "lessons": [
            {
                "name": name,
                "title": lesson.title,
                "step": [{"title": step.title, "page": step.page} for step in lesson.steps],
                "files": lesson.files,
            }
            for name, lesson in lessons().items()
        ],
    }


@dataclass
class LessonRequests:
    visit: Visit
    bound_for: tuple[str, Texts] | None = None  # a page and its link
    _making: tuple[Handout, Iterator[None]] | None = None

    def answer(self, request: Json) -> Json:
        try:
            return {"id": request["id"], **self._answer(request)}
        except ValueError as fault:
            return {"id": request["id"], "fault": str(fault)}

    def _answer(self, request: Json) -> Json:
        kind = request["kind"]
        if kind == "read":
            return {"lesson": lesson_data(read_lesson(base64.b64decode(request["content"])))}
        if kind == "picture" and request["page"] in PAGES:
            self.bound_for = request["page"], links.parse(request["query"])
            return {}
        if kind == "more":
            return self._more_of_handout()
        lesson = self._lesson(request)
        if kind == "save":
            return {"text": lesson_toml(lesson)}
        if kind == "handout":
            handout = Handout(lesson, self.visit.tables)
            self._making = handout, handout.work()
            return {"progress": 0}
        if kind in ("open", "present"):
            if request.get("lesson"):
                self.visit.lessons[request["name"]] = lesson
            index = min(request.get("step", 0), len(lesson.steps) - 1)
            link = {"lesson": request["name"], "step": str(index + 1)}
            present = {"present": "true"} if kind == "present" else {}
            self.bound_for = lesson.steps[index].page, link | present
        return {"lesson": lesson_data(lesson)}

    def _lesson(self, request: Json) -> Lesson:
        if request.get("lesson"):
            return lesson_from(request["lesson"])
        if lesson := find_lesson(request.get("name", "")):
            return lesson
        raise ValueError("That lesson is no longer here.")

    def _more_of_handout(self) -> Json:
        if not self._making:
            raise ValueError("The handout was interrupted. Ask for it again.")
        (handout, work), self._making = self._making, None
        deadline = time.perf_counter() + SLICE
        for _ in work:
            if time.perf_counter() > deadline:
                self._making = handout, work
                return {"progress": handout.done / handout.total}
        return {"text": handout.html}
