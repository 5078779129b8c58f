"""A picture and a question for each page."""

import numpy as np

from explorer.core.incremental import incremental_map, time_budget
from explorer.core.picture import scene_of
from explorer.core.scene import Card, Scene
from explorer.core.settings import Settings
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import boxes, dots, line
from explorer.figures.palette import FAINT, FIT, MUTED, class_color, pale
from explorer.topics import HOME, PAGES, WITHOUT_STAGE, topic_of

UNIT = Axis("", 0, 1)
_COLUMN, _ROW = np.mgrid[0.12:0.8:0.195, 0.14:0.7:0.15].reshape(2, -1)
_TABLE = [
    boxes(_COLUMN, _COLUMN + 0.175, _ROW, _ROW + 0.12, FAINT),
    boxes(_COLUMN, _COLUMN + 0.175, 0.74, 0.86, class_color(0)),
]
_SLIDE = [
    boxes(0.18, 0.82, 0.15, 0.85, pale(class_color(0)), edge=MUTED),
    line([0.26, 0.42, 0.58, 0.74], [0.3, 0.6, 0.45, 0.72], FIT, width=5),
    dots([0.26, 0.42, 0.58, 0.74], [0.3, 0.6, 0.45, 0.72], class_color(0), size=18),
]
_SKETCHES = {"data": _TABLE, "lessons": _SLIDE}


def _card(page: str) -> Card:
    topic, entry = topic_of(page), PAGES[page]
    with time_budget(0):  # the main plot alone is wanted
        figure = scene_of(topic, topic.read("")).main
    return Card(page, entry.title, entry.menu, topic.views[0].question, figure)


def cards(_: Settings) -> Scene:
    pages = [page for page in PAGES if page != HOME]
    ready = incremental_map(_card, pages)
    waiting = [
        Card(page, PAGES[page].title, PAGES[page].menu, "", None) for page in pages[len(ready) :]
    ]
    others = [
        Card(page, title, menu, question, Figure(UNIT, UNIT, _SKETCHES[page]))
        for page, (title, menu, question) in WITHOUT_STAGE.items()
    ]
    return Scene(
        None,
        caption="Pick a question. Drag the points, sweep the slider, and share the link.",
        cards=[*ready, *waiting, *others],
    )
