"""The conversation with the stage: a request in, a reply out.

The stage has one request in flight, and repeats it until a reply acknowledges it. Actions are
numbered, so that one which arrives twice is applied once.
"""

import time
from dataclasses import dataclass, field
from itertools import count

from explorer import links
from explorer.data.drawing import Drawing
from explorer.figures.figure import Json
from explorer.figures.palette import class_color, class_symbol
from explorer.lessons.library import experiments_of
from explorer.lessons.prose import prose_html
from explorer.scenes.catalog import PAGES
from explorer.scenes.panel import POINTS
from explorer.scenes.picture import (
    difference,
    picture_json,
    sample_of,
    scene_of,
    slider_json,
    slider_stops,
)
from explorer.scenes.scene import Scene
from explorer.scenes.study import patience
from explorer.scenes.topic import PIN, VIEW
from explorer.settings import Settings
from explorer.visit.place import Place
from explorer.visit.state import Visit

SLICE = 0.12  # seconds of slow work in one reply
_turns = count(time.time_ns() // 1000)  # still rising after a restart


def place_json(place: Place, on_path: bool) -> Json:
    experiment = place.experiment
    return {
        "name": experiment.name if not place.name else "",
        "title": experiment.title,
        "lesson": place.lesson.title,
        "step": place.step + 1,
        "steps": len(place.lesson.steps),
        "beat": place.beat,
        "beats": len(experiment.beats),
        "question": prose_html(experiment.question),
        "answer": prose_html(experiment.answer) if place.revealed else "",
        "onPath": on_path,
    }


def _frame_json(visit: Visit) -> Json:
    """All that stands around the picture."""
    topic, settings = visit.topic, visit.settings
    sample = sample_of(topic, settings)
    default = topic.views[0].name
    return {
        "page": visit.page,
        "title": PAGES[visit.page].title,
        "link": links.query(visit.link()),
        "pictureLink": links.query(visit.picture_link()),
        "view": settings[VIEW],
        "question": topic.view(settings).question,
        "views": [{"name": view.name, "label": view.label} for view in topic.views],
        "tries": [
            {"name": experiment.name, "title": experiment.title}
            for experiment in experiments_of(visit.page)
            if (experiment.view or default) == settings[VIEW]
        ],
        "place": visit.place and place_json(visit.place, visit.on_path),
        "present": visit.present,
        "notices": [notice for notice in (*visit.notices[:5], visit.link_warning()) if notice],
        "pinned": bool(settings[PIN]),
        "editing": sample
        and {
            "classes": [
                {
                    "label": k,
                    "name": sample.classes[k],
                    "color": class_color(k),
                    "symbol": class_symbol(k),
                }
                for k in (sample.offered if sample.classes else ())
            ],
            "undo": bool(visit.history.past),
            "redo": bool(visit.history.future),
            "edited": settings[POINTS] != Drawing(),
        },
    }


@dataclass
class Conversation:
    visit: Visit = field(default_factory=Visit)
    client: str = ""
    applied: int = 0  # the number of the last action applied
    acknowledged: int = 0  # and of the last request
    request: Json = field(default_factory=dict)  # the one that the next reply answers

    def receive(self, request: Json) -> None:
        if request["client"] != self.client:
            self.client, self.applied = request["client"], 0
        for action in request["actions"]:
            if action["number"] > self.applied:
                self.applied = action["number"]
                self.visit.act(action)
        self.acknowledged, self.request = request["number"], request

    def reply(self) -> Json:
        request, self.request = self.request, {}
        visit = self.visit
        settings = visit.preview(request["preview"]) if request.get("preview") else visit.settings
        key = self._key(settings)
        reply = {
            "turn": next(_turns),
            "client": self.client,
            "acknowledged": self.acknowledged,
            "applied": self.applied,
            "frame": _frame_json(visit),
            "key": key,
        }
        wants_steps = request.get("stepsFrom") is not None
        if request.get("has") == key and not wants_steps:
            return reply

        with patience(SLICE if request.get("idle") else 0) as allowed:
            scene = scene_of(visit.topic, settings)
            picture = picture_json(visit.topic, settings, scene)
        slider = slider_json(visit.topic, settings, scene)
        if slider:
            slider["key"] = self._key(settings, without=slider["name"]) + str(len(slider["values"]))
            if wants_steps and slider["played"] and request["stepsOf"] == slider["key"]:
                reply["steps"] = self._steps(settings, scene, request["stepsFrom"])
        waits = {"progress": allowed.progress, "sideWaits": allowed.side_waits}
        return reply | {"picture": picture, "slider": slider, **waits}

    def _key(self, settings: Settings, without: str = "") -> str:
        values = tuple((name, value) for name, value in settings.values.items() if name != without)
        return f"{hash((self.visit.page, repr(values), *settings.tables.values())):x}:"

    def _steps(self, settings: Settings, scene: Scene, start: int) -> Json:
        """The next run of a played slider's pictures, each as its difference from the last."""
        topic = self.visit.topic
        slider = topic.view(settings).slider(settings)
        assert slider is not None
        deadline = time.perf_counter() + SLICE
        differences, last = [], None
        for stop in slider_stops(topic, settings, scene)[start:]:
            at = settings.but(slider, stop)
            picture = picture_json(topic, at, scene_of(topic, at))
            differences.append(difference(last, picture))
            last = picture
            if time.perf_counter() > deadline:
                break
        return {"start": start, "differences": differences}
