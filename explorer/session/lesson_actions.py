"""What the Lessons page asks of a session. Lessons of a visitor's own come with each action."""

import base64
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from explorer.core import links
from explorer.core.incremental import time_budget
from explorer.core.picture import scene_of
from explorer.data.file_keys import name_in
from explorer.data.tables import Table
from explorer.figures.figure import Json
from explorer.lessons.lesson import Lesson
from explorer.lessons.library import find_lesson, lessons
from explorer.lessons.reader import MAX_BYTES, lesson_from, read_lesson
from explorer.lessons.writer import lesson_data, lesson_toml
from explorer.session.state import State
from explorer.topics import topic_of
from explorer.wording import quoted

SLICE = 0.4  # seconds of slow work in one reply


class Handout(Protocol):
    """Go through `work()`, and `html` is there."""

    done: int
    total: int
    html: str

    def work(self) -> Iterator[None]: ...


MakeHandout = Callable[[Lesson, Mapping[str, Table]], Handout]


@dataclass
class LessonActions:
    state: State
    make_handout: MakeHandout | None
    _making: tuple[Handout, Iterator[None]] | None = None

    def answer(self, action: Json) -> Json:
        try:
            return self._answer(action)
        except ValueError as error:
            return {"error": str(error)}

    def _answer(self, action: Json) -> Json:
        task = action["task"]
        if task == "list":
            return self._list()
        if task == "read":
            return {"lesson": lesson_data(read_lesson(base64.b64decode(action["content"])))}
        if task == "numbers":
            return self._numbers(action["page"], action["link"])
        if task == "more":
            return self._more_of_handout()
        lesson = lesson_from(action["lesson"]) if action["lesson"] else find_lesson(action["name"])
        if not lesson:
            raise ValueError("That lesson is no longer here.")
        if task == "save":
            return {"text": lesson_toml(lesson)}
        if task == "handout":
            if not self.make_handout:
                raise ValueError("A handout needs the installed app.")
            handout = self.make_handout(lesson, self.state.tables)
            self._making = handout, handout.work()
            return {"progress": 0}
        return {"lesson": lesson_data(lesson)}

    def _list(self) -> Json:
        at_hand = set(map(name_in, self.state.tables))
        return {
            "pages": {path: page.title for path, page in self.state.pages.items()},
            "maxBytes": MAX_BYTES,
            "lessons": [
                {
                    "name": name,
                    "title": lesson.title,
                    "step": [{"title": step.title, "page": step.page} for step in lesson.steps],
                    "files": [file for file in lesson.files if file not in at_hand],
                }
                for name, lesson in lessons().items()
            ],
        }

    def _numbers(self, page: str, link: str) -> Json:
        """Those that a step could ask for. Until slow work is done there are none: ask again."""
        if page not in self.state.pages:
            raise ValueError(f"There is no page {quoted(page)}.")
        topic = topic_of(page)
        settings, errors = links.read(topic.settings, links.parse(link), self.state.tables)
        for name, reason in errors.items():
            raise ValueError(f"The step's numbers cannot be listed. {name}: {reason}.")
        with time_budget(SLICE) as allowed:
            numbers = [[stat.key, stat.label] for stat in scene_of(topic, settings).numbers]
        if allowed.progress < 1:
            return {"numbers": None}
        if not numbers:
            raise ValueError("The last picture of this step has no numbers to ask for.")
        return {"numbers": numbers}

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
