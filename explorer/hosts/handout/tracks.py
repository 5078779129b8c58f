"""A handout's pictures. A track is one main slider's positions, with all else held still."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from explorer.core import links
from explorer.core.incremental import time_budget
from explorer.core.links import QueryParams
from explorer.core.picture import picture_json, scene_of
from explorer.core.playback import difference, slider_json, slider_stops
from explorer.core.scene import Scene
from explorer.core.settings import Range, Settings
from explorer.core.slide import Slide, no_such_number
from explorer.core.topic import Topic
from explorer.data.tables import Table
from explorer.figures.figure import Json
from explorer.lessons.lesson import Lesson
from explorer.lessons.reader import step_name
from explorer.topics import topic_of

SLICE = 0.1  # seconds of slow work between two yields


def thinned(stops: Sequence[Any], most: int) -> list[Any]:
    """Evenly spread, with both ends."""
    if len(stops) <= most:
        return list(stops)
    return [stops[round(k * (len(stops) - 1) / (most - 1))] for k in range(most)]


def _finished(topic: Topic, settings: Settings) -> Generator[None, None, Scene]:
    while True:
        with time_budget(SLICE) as allowed:
            scene = scene_of(topic, settings)
        yield
        if allowed.progress == 1:
            return replace(scene, hint="")  # nothing can be dragged here


@dataclass(eq=False)
class TrackSlide:
    step: str  # as a message names it
    settings: Settings
    slide_for: Callable[[Settings], Slide | None]
    # What the slide changes in the picture, at each position where its words stand.
    changes: dict[Any, Json] = field(default_factory=dict)


@dataclass(eq=False)
class Track:
    topic: Topic
    slider: Range[Any] | None
    others: QueryParams  # every setting but the slider
    slides: list[TrackSlide] = field(default_factory=list)
    _positions: list[Any] = field(default_factory=list)  # of each slide
    _pictures: dict[Any, Json] = field(default_factory=dict)  # by position
    _spec: Json | None = None

    def draw(self, most: int) -> Generator[None, None, None]:
        """Draws the slides and at most `most` further positions, yielding after each slice."""
        topic, slider = self.topic, self.slider
        stops: list[Any] = []
        for each in self.slides:
            settings = each.settings
            scene = yield from _finished(topic, settings)
            if error := no_such_number(scene, each.slide_for(settings) or Slide()):
                raise ValueError(f"{each.step}: {error}")
            stops = slider_stops(topic, settings, scene)
            self._spec = slider_json(topic, settings, scene)
            self._positions.append(stops[self._spec["index"]] if self._spec else 0)
            self._keep(self._positions[-1], settings, scene)
        for stop in thinned(stops, most):
            if slider and stop not in self._pictures:
                # Read as a link is, since other settings' defaults may follow the slider.
                texts = self.others | {slider.name: slider.write(stop)}
                settings, _ = links.read(topic.settings, texts, settings.tables)
                scene = yield from _finished(topic, settings)
                self._keep(stop, settings, scene)

    def _keep(self, stop: Any, settings: Settings, scene: Scene) -> None:
        whole = self._pictures[stop] = picture_json(self.topic, settings, scene)
        for each in self.slides:
            if slide := each.slide_for(settings):
                picture = picture_json(self.topic, settings, scene, slide)
                each.changes[stop] = difference(whole, picture)

    def as_json(self, most: int) -> Json:
        """The slides, and at most `most` of the other positions that were drawn."""
        spread = thinned(sorted(self._pictures), most) if most > 1 else []
        stops = sorted({*self._positions, *spread})
        pictures = [self._pictures[stop] for stop in stops]
        slider = self.slider
        return {
            "differences": list(map(difference, [None, *pictures], pictures)),
            "slides": [stops.index(position) for position in self._positions],
            "changes": [
                {k: slide.changes[stop] for k, stop in enumerate(stops) if stop in slide.changes}
                for slide in self.slides
            ],
            "slider": slider
            and self._spec
            and {
                **self._spec,
                "values": [slider.write(stop) for stop in stops],
                "texts": slider.show_all(stops, self.slides[0].settings),
            },
        }


def plan(lesson: Lesson, tables: Mapping[str, Table]) -> tuple[list[Track], list[list[Json]]]:
    """The tracks and, for each slide of each step, where on them it lies."""
    tracks: dict[tuple[str, str], Track] = {}
    positions: list[list[Json]] = []
    for number, step in enumerate(lesson.steps, 1):
        topic = topic_of(step.page)
        positions.append([])
        for slide, texts in enumerate(step.slides):
            settings, errors = links.read(topic.settings, texts, tables)
            for name, reason in errors.items():
                raise ValueError(f"{step_name(number, step.title)}: {name}: {reason}.")
            view = topic.view(settings)
            slider = view.slider(settings)
            others = links.write(topic.settings, settings)
            others.pop(slider.name if slider else "", None)
            key = step.page, links.query(others)
            track = tracks.setdefault(key, Track(topic, slider, others))
            where = {"track": list(tracks).index(key), "slide": len(track.slides)}
            positions[-1].append(where | {"view": view.name, "question": view.question})
            named = step_name(number, step.title)
            track.slides.append(TrackSlide(named, settings, partial(step.slide_for, slide)))
    return list(tracks.values()), positions
