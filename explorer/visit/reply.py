"""The parts of a reply to the stage."""

import time

from algorithms.checks import CannotFit
from explorer import links
from explorer.data.drawing import Drawing
from explorer.data.sample import Sample
from explorer.figures.figure import Json
from explorer.figures.palette import class_color, class_symbol
from explorer.hosting import HOSTING
from explorer.lessons.prose import prose_html
from explorer.scenes.catalog import PAGES
from explorer.scenes.panel import POINTS
from explorer.scenes.picture import picture_json, sample_of, scene_of
from explorer.scenes.playback import difference, slider_json, slider_stops
from explorer.scenes.scene import Scene
from explorer.scenes.study import patience
from explorer.scenes.topic import PIN, VIEW, Topic
from explorer.settings import Settings
from explorer.visit.edits import Action
from explorer.visit.exports import export, exports_of, qr_code
from explorer.visit.place import Place
from explorer.visit.state import Visit

SLICE = 0.12  # seconds of slow work in one reply
LONGEST_EXPORT = 2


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
        "ahead": experiment.ahead[place.beat],
        "onPath": on_path,
    }


def frame_json(visit: Visit) -> Json:
    """All that stands around the picture."""
    topic, settings = visit.topic, visit.settings
    sample = sample_of(topic, settings)
    return {
        "page": visit.page,
        "title": PAGES[visit.page].title,
        "link": links.query(visit.link()),
        "pictureLink": links.query(visit.picture_link()),
        "view": settings[VIEW],
        "question": topic.view(settings).question,
        "views": [{"name": view.name, "label": view.label} for view in topic.views],
        "tries": [
            {"name": experiment.name, "title": experiment.title} for experiment in visit.experiments
        ],
        "place": visit.place and place_json(visit.place, visit.on_path),
        "present": visit.present,
        "carried": visit.carried,
        "address": HOSTING.address,
        "wantedLesson": visit.wanted[1].get("lesson") if visit.wanted and not visit.place else None,
        "notices": [notice for notice in (*visit.notices[:5], visit.link_warning()) if notice],
        "pinned": bool(settings[PIN]),
        "editing": sample and _editing_json(visit, sample),
    }


def _editing_json(visit: Visit, sample: Sample) -> Json:
    return {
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
        "edited": visit.settings[POINTS] != Drawing(),
    }


def picture_key(visit: Visit, settings: Settings, without: str = "") -> str:
    values = [value for name, value in settings.values.items() if name != without]
    return f"{hash((visit.page, repr(values), *settings.tables.values())):x}"


def _steps_json(topic: Topic, settings: Settings, scene: Scene, start: int) -> Json:
    """The next run of a played slider's pictures, each as its difference from the last."""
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


def scene_json(visit: Visit, settings: Settings, request: Json) -> Json:
    """The picture and its slider. Slow work is done only for a stage that is idle."""
    topic, steps = visit.topic, None
    with patience(SLICE if request.get("idle") else 0) as allowed:
        scene = scene_of(topic, settings)
        picture = picture_json(topic, settings, scene)
    if slider := slider_json(topic, settings, scene):
        slider["key"] = f"{picture_key(visit, settings, slider['name'])} {len(slider['values'])}"
        if slider["played"] and request.get("stepsOf") == slider["key"]:
            steps = {
                "key": slider["key"],
                **_steps_json(topic, settings, scene, request["stepsFrom"]),
            }
    return {
        "picture": picture,
        "slider": slider,
        "steps": steps,
        "exports": exports_of(scene, sample_of(topic, settings)),
        "progress": allowed.progress,
        "sideWaits": allowed.side_waits,
    }


def export_json(visit: Visit, action: Action) -> Json:
    what = action["what"]
    if what == "qr":
        return {"what": what, "text": qr_code(action["link"])}
    with patience(LONGEST_EXPORT) as allowed:
        scene = scene_of(visit.topic, visit.settings)
    if allowed.progress < 1 and not (allowed.side_waits and what != "curve"):
        raise CannotFit("The picture is still being worked out. Save it once it is whole.")
    return {"what": what, "text": export(what, scene, sample_of(visit.topic, visit.settings))}
