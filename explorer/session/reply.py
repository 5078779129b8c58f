"""The parts of a reply to the stage."""

import time
from contextlib import suppress

from explorer.core import links
from explorer.core.data_settings import POINTS
from explorer.core.incremental import Unfinished, time_budget
from explorer.core.picture import picture_json, sample_of, scene_of
from explorer.core.playback import difference, slider_json, slider_stops
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.slide import names_in, no_such_number
from explorer.core.topic import PIN, VIEW
from explorer.data.drawing import Drawing
from explorer.data.sample import Sample
from explorer.figures.figure import Json
from explorer.figures.palette import class_color, class_symbol
from explorer.lessons.prose import prose_html
from explorer.session.edits import Action
from explorer.session.exports import export, exports_of, qr_code
from explorer.session.notebook_file import can_be_notebook, notebook
from explorer.session.position import LessonPosition
from explorer.session.shared_link import shared_json
from explorer.session.state import State
from explorer.topics import PAGES
from explorer.topics.practice.catalogue import kinds_of
from explorer.wording import quoted

SLICE = 0.12  # seconds of slow work in one reply
TOO_LONG = {
    POINTS.name: "This drawing is too large for a link. It stays here, but the link lacks its "
    "latest part.",
    PIN.name: "The pinned fit is too large for the link.",
}


def _position_json(position: LessonPosition) -> Json:
    experiment, lesson = position.experiment, position.in_lesson
    return {
        "name": "" if position.name else experiment.name,
        "title": experiment.title,
        "lesson": position.lesson.title,
        "step": position.step + 1,
        "steps": len(position.lesson.steps),
        "slide": position.slide,
        "slides": len(experiment.slides),
        "question": prose_html(experiment.question),
        "answer": prose_html(experiment.answer) if position.revealed else "",
        "asks": experiment.asks_json,
        "returnTo": (lesson or position).experiment.title,
        "interrupts": bool(position.interrupted),
    }


def _problems(state: State) -> list[str]:
    """The page's kinds of practice problem, where the host has a page to work them on."""
    offered = "practice" in state.pages and state.page in PAGES
    return [kind.name for kind in kinds_of(state.page)] if offered else []


def status_json(state: State) -> Json:
    """All that stands around the picture, and all that the browser needs to bring it back."""
    topic, settings, unlinked = state.topic, state.settings, state.unlinked()
    sample = sample_of(topic, settings)
    too_long = [TOO_LONG[name] for name in unlinked][:1]
    return {
        "page": state.page,
        "away": state.away,
        "title": state.pages[state.page].title,
        "link": links.query(state.link()),
        "pictureLink": links.query(state.picture_link()),
        "unlinked": unlinked,
        "view": settings[VIEW],
        "question": topic.view(settings).question,
        "views": [{"name": view.name, "label": view.label} for view in topic.views],
        "tries": [{"name": each.name, "title": each.title} for each in state.experiments],
        "problems": _problems(state),
        "position": state.position and _position_json(state.position),
        "present": state.present,
        "shared": shared_json(state),
        "notices": [*state.notices[:5], *too_long],
        "pinned": bool(settings[PIN]),
        "editing": sample and _editing_json(state, sample),
    }


def _editing_json(state: State, sample: Sample) -> Json:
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
        "undo": bool(state.history.past),
        "redo": bool(state.history.future),
        "edited": state.settings[POINTS] != Drawing(),
    }


def picture_key(state: State, settings: Settings, without: str = "") -> str:
    values = [value for name, value in settings.values.items() if name != without]
    slide = state.position and (state.position.experiment, state.position.slide)
    return f"{hash((state.page, slide, repr(values), *settings.tables.values())):x}"


def _steps_json(state: State, settings: Settings, scene: Scene, start: int) -> Json:
    """The next run of a played slider's pictures, each as its difference from the last."""
    topic = state.topic
    slider = topic.view(settings).slider(settings)
    assert slider is not None
    deadline = time.perf_counter() + SLICE
    differences, last = [], None
    for stop in slider_stops(topic, settings, scene)[start:]:
        at = settings.replace(slider, stop)
        with time_budget(SLICE) as allowed:
            picture = picture_json(topic, at, scene_of(topic, at), state.slide_for(at))
        if allowed.progress < 1:
            break
        differences.append(difference(last, picture))
        last = picture
        if time.perf_counter() > deadline:
            break
    return {"start": start, "differences": differences}


def _nothing_to_hide(at: LessonPosition | None, scene: Scene) -> str:
    """A lesson's reader draws no picture, so a misspelt name in `hide` shows only now."""
    names = names_in(scene)
    unknown = (
        [name for name in at.experiment.hide if name not in names] if at and not at.slide else []
    )
    if not unknown:
        return ""
    return (
        f"There is no {quoted(unknown[0])} to hide. This picture has: {', '.join(sorted(names))}."
    )


def scene_json(state: State, settings: Settings, request: Json) -> Json:
    """The picture and its slider. Slow work is done only for a stage that is idle."""
    topic, slide, steps = state.topic, state.slide_for(settings), None
    with time_budget(SLICE if request.get("idle") else 0) as allowed:
        scene = scene_of(topic, settings)
        picture = picture_json(topic, settings, scene, slide)
    if slide and allowed.progress == 1 and not scene.warning:
        picture["warning"] = _nothing_to_hide(state.position, scene) or no_such_number(scene, slide)
    if slider := slider_json(topic, settings, scene):
        slider["key"] = f"{picture_key(state, settings, slider['name'])} {len(slider['values'])}"
        if slider["played"] and request.get("stepsOf") == slider["key"]:
            steps = {
                "key": slider["key"],
                **_steps_json(state, settings, scene, request["stepsFrom"]),
            }
    return {
        "picture": picture,
        "slider": slider,
        "steps": steps,
        "exports": exports_of(scene, sample_of(topic, settings))
        + ["notebook"] * can_be_notebook(state),
        "progress": allowed.progress,
        # The stage would keep its last side plot, from which nothing was hidden.
        "sideWaits": allowed.side_waits and not (slide and slide.hides),
    }


def export_json(state: State, action: Action) -> Json:
    what = action["what"]
    if what == "qr":
        return {"text": qr_code(action["link"])}
    with time_budget(SLICE) as allowed, suppress(Unfinished):
        scene = scene_of(state.topic, state.settings)
        if allowed.progress == 1 or (allowed.side_waits and what != "curve"):
            if what == "notebook":
                return {"text": notebook(state, scene)}
            return {"text": export(what, scene, sample_of(state.topic, state.settings))}
    return {"unfinished": True}  # the stage asks again
