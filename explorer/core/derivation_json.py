"""The open step of a derivation, as the stage draws it."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.checks import CannotFit
from explorer.core.derivation import DERIVE, Derivation, NotApplicable, Step
from explorer.core.equation import Equation
from explorer.core.incremental import Unfinished
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.slide import Slide, hidden_values, masked
from explorer.core.topic import VIEW, Topic
from explorer.figures.figure import Json
from explorer.figures.mathml import mathml

CAPTION = "The numbers are those of the present fit. Move the slider, and they follow."
WITHHELD = "The working would give the answer away. It comes with **Reveal**."
NO_FIT = "There is no fit to take the numbers from."
ROUND_OFF = "At these settings the numbers of this step are lost in round-off, or overflow."


def _text_html(text: str) -> str:
    parts = text.split("$")
    markup = "".join(mathml(part) if k % 2 else html.escape(part) for k, part in enumerate(parts))
    return re.sub(r"\*\*([^*<]+)\*\*", r"<b>\1</b>", markup)


def _line_json(line: Equation | str, hidden: Sequence[float]) -> list[str]:
    """Each side's markup. A side that is too long for a row breaks where it has \\allowbreak."""

    def side(latex: str) -> str:
        first, *rest = masked(latex, hidden).split(r"\allowbreak")
        parts = [first, *(f"{{}} {part}" for part in rest)]
        return "".join(f"<span>{mathml(part)}</span>" for part in parts)

    return [side(latex) for latex in ([line] if isinstance(line, str) else line.pieces())]


def _opening(derivation: Derivation, view: str) -> Json:
    changes = {VIEW.name: view, DERIVE.name: DERIVE.write((derivation.name, 1))}
    return {"title": derivation.title, "changes": changes}


def offered_json(topic: Topic, settings: Settings) -> list[Json]:
    view = topic.view(settings)
    return [_opening(derivation, view.name) for derivation in view.derivations]


def _following(topic: Topic, settings: Settings, name: str) -> Json | None:
    views = (topic.view(settings), *topic.views)
    return next((_opening(d, v.name) for v in views for d in v.derivations if d.name == name), None)


def steps_of(derivation: Derivation, settings: Settings, scene: Scene) -> list[Step]:
    if not scene.numbers:
        raise CannotFit(NO_FIT)
    with np.errstate(all="ignore"):  # an equation that overflows does not hold, and is not shown
        return list(derivation.steps(settings, scene))


def with_derivation(
    topic: Topic, settings: Settings, scene: Scene, slide: Slide | None = None
) -> tuple[Scene, Json | None]:
    """The scene with the open step's marks, and the step. It costs nothing if closed."""
    if not (opened := settings[DERIVE]):
        return scene, None
    name, number = opened
    derivation = next(d for d in topic.view(settings).derivations if d.name == name)
    shown: Json = {"name": name, "title": derivation.title, "step": number, "titles": []}
    try:
        steps = steps_of(derivation, settings, scene)
        number = min(number, len(steps))
        step = steps[number - 1]
        shown |= {"step": number, "titles": [each.title for each in steps]}
        if not all(isinstance(line, str) or line.holds for line in step.lines):
            raise CannotFit(ROUND_OFF)
    except NotApplicable as reason:
        remedy = {"label": reason.remedy, "changes": reason.changes}
        return scene, shown | {"refusal": str(reason), "remedy": remedy}
    except (CannotFit, Unfinished) as reason:
        return scene, shown | {"refusal": str(reason), "remedy": None}
    if slide and "formula" in slide.hide:
        step = Step(step.title, WITHHELD)
    hidden = hidden_values(scene, slide) if slide else []
    main = step.figure or scene.main
    assert main is not None
    main = replace(main, traces=[*main.traces, *step.marks])
    scene = replace(scene, main=main, caption=CAPTION, comparison="", hint="")
    return scene, shown | {
        "text": _text_html(masked(step.text, hidden)),
        "lines": [_line_json(line, hidden) for line in step.lines],
        "then": _following(topic, settings, derivation.then),
    }
