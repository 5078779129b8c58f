"""The main slider as the stage gets it, and the differences from which its steps are played."""

from typing import Any

from explorer.core.scene import Scene
from explorer.core.settings import Settings, resolve
from explorer.core.topic import Topic
from explorer.figures.figure import Json


def slider_stops(topic: Topic, settings: Settings, scene: Scene) -> list[Any]:
    """The main slider's stops, with the present value among them if a link put it between two."""
    slider = topic.view(settings).slider(settings)
    if slider is None or scene.stops == ():
        return []
    if scene.stops is not None:
        stops = list(scene.stops)
        return sorted({*stops, min(settings[slider], stops[-1])})
    return sorted({*slider.stops, settings[slider]})


def slider_json(topic: Topic, settings: Settings, scene: Scene) -> Json | None:
    view = topic.view(settings)
    slider, stops = view.slider(settings), slider_stops(topic, settings, scene)
    if slider is None or not stops:
        return None
    values, default = list(map(slider.write, stops)), resolve(slider.default, settings)
    if scene.stops and default == slider.stops[-1]:
        values[-1] = slider.write(default)  # "to the end", which moves when the fit grows
    return {
        "name": slider.name,
        "label": slider.label,
        "help": slider.help,
        "values": values,
        "texts": slider.show_all(stops, settings),
        "index": stops.index(min(settings[slider], stops[-1])),
        "played": view.played,
    }


def difference(old: Any, new: Any) -> Any:
    """What turns one picture into the next: {key: difference} for a part, [value] for a whole."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: difference(old[key], new[key]) for key in new if old[key] != new[key]}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return difference(dict(enumerate(old)), dict(enumerate(new)))
    return [new]
