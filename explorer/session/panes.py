"""What stands below the stage: the explanation, tables of details, the points and the code.

A pane is a list of blocks. Streamlit draws them with its own elements, and other hosts from JSON.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import ModuleType

from explorer.core.data_settings import POINTS
from explorer.core.incremental import time_budget
from explorer.core.many_features import plane_table
from explorer.core.page import Page
from explorer.core.picture import sample_of, scene_of
from explorer.core.scene import DetailTable
from explorer.core.settings import Settings
from explorer.core.slide import Slide
from explorer.data.drawing import Drawing
from explorer.data.sample import Sample
from explorer.figures.figure import Cell, Json
from explorer.lessons.prose import document_html
from explorer.session.exports import snippet
from explorer.session.glossary import with_term_links
from explorer.session.idea import idea_of
from explorer.session.listings import definitions_listing, module_listing

IDEA = "The idea"
OWN_NUMBERS = (
    "**This picture's numbers** come from the lines below. They need its points, so **Share** "
    "saves both together, as a script."
)


@dataclass(frozen=True)
class Prose:
    markdown: str  # ours, never a user's


@dataclass(frozen=True)
class Code:
    source: str


@dataclass(frozen=True)
class Points:
    """The training points, as a table that can be edited."""

    sample: Sample
    drawing: Drawing
    origin: object  # all else that the points depend on


Block = Prose | Code | DetailTable | Points
Pane = Callable[[Page, Settings], Iterator[Block]]


def _idea(page: Page, settings: Settings) -> Iterator[Block]:
    if idea := idea_of(page, page.topic.view(settings)):
        yield Prose(with_term_links(idea, page))


def _details(page: Page, settings: Settings) -> Iterator[Block]:
    with time_budget(0.5):
        tables = list(scene_of(page.topic, settings).details())
    if (sample := sample_of(page.topic, settings)) and sample.plane:
        tables.append(plane_table(sample))
    yield from tables
    if not tables:
        yield Prose("This picture has no further numbers.")


def _withheld(page: Page, settings: Settings) -> Iterator[Block]:
    yield Prose("These numbers would give the answer away. They come with **Reveal**.")


def _points(page: Page, settings: Settings) -> Iterator[Block]:
    if (source := page.topic.source) and (sample := sample_of(page.topic, settings)):
        origin = page.title, [settings[s] for s in source.settings if s is not POINTS]
        yield Points(sample, settings[POINTS], origin)


def _code(page: Page, settings: Settings) -> Iterator[Block]:
    code = page.topic.view(settings).code
    for module in (each for each in code if isinstance(each, ModuleType)):
        about, source = module_listing(module)
        yield Prose(about)
        yield Code(source)
    if definitions := [each for each in code if not isinstance(each, ModuleType)]:
        yield Prose("The page itself runs these lines, from the package `algorithms`.")
        yield Code(definitions_listing(definitions))
    with time_budget(0):
        scene = scene_of(page.topic, settings)
    if scene.script:
        yield Prose(OWN_NUMBERS)
        yield Code(snippet(scene, sample_of(page.topic, settings)))


def panes_of(page: Page, settings: Settings, slide: Slide | None = None) -> dict[str, Pane]:
    """By title. Nothing is computed until a pane's function is called."""
    panes: dict[str, Pane] = {
        IDEA: _idea,
        "Details": _withheld if slide and slide.hides else _details,
    }
    if sample_of(page.topic, settings):
        panes["The data"] = _points
    if page.topic.view(settings).code:
        panes["The code"] = _code
    return panes


def _cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return "" if cell is None or math.isnan(cell) else f"{cell:.9g}"


def _block_json(block: Block) -> Json:
    match block:
        case Prose(markdown):
            return {"kind": "prose", "html": document_html(markdown)}
        case Code(source):
            return {"kind": "code", "source": source}
        case DetailTable(title, columns):
            cells = [[name, list(map(_cell_text, column))] for name, column in columns.items()]
            return {"kind": "table", "title": title, "columns": cells}
        case Points(sample):
            return {
                "kind": "points",
                "axes": [axis.name for axis in sample.axes],
                "target": sample.target,
                "classes": [[k, sample.classes[k]] for k in sample.offered if sample.classes],
                "points": sample.points.tolist(),
                "labels": sample.y.tolist() if sample.classes else [],
                "ids": sample.ids.tolist(),
            }


def pane_json(page: Page, settings: Settings, title: str, slide: Slide | None = None) -> Json:
    """The pane of that title, or the first if this view has none."""
    panes = panes_of(page, settings, slide)
    title = title if title in panes else IDEA
    blocks = [_block_json(block) for block in panes[title](page, settings)]
    return {"titles": list(panes), "title": title, "blocks": blocks}
