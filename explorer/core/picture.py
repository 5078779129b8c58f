"""From settings to the JSON that the stage draws: the scene, a pinned fit and alt text."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from algorithms.checks import CannotFit
from explorer.core import links
from explorer.core.coincident import with_counts
from explorer.core.data_settings import DATA, is_table
from explorer.core.derivation_json import offered_json, with_derivation
from explorer.core.incremental import Unfinished
from explorer.core.many_features import with_plane_note
from explorer.core.practice_scene import PracticeScene
from explorer.core.scene import Answer, Part, Scene
from explorer.core.settings import Settings
from explorer.core.slide import Slide, asked_number, concealed
from explorer.core.topic import ASK, PIN, Topic
from explorer.data.sample import Sample
from explorer.data.tables import FILE_PREFIX
from explorer.figures.charts import largest
from explorer.figures.figure import Axis, Figure, Json, figure_json
from explorer.figures.marks import asked_mark, line, meta
from explorer.figures.mathml import mathml
from explorer.figures.palette import ACCENT, pale
from explorer.figures.plane import sample_figure, sample_points, truth
from explorer.figures.text import number
from explorer.wording import shorten

MAX_PARTS = 10


def sample_of(topic: Topic, settings: Settings) -> Sample | None:
    source = topic.source_of(settings)
    with suppress(CannotFit):
        return source.sample(settings) if source else None
    return None


def scene_of(topic: Topic, settings: Settings) -> Scene:
    """The view's scene or, where nothing can be fitted, the points and the reason."""
    view = topic.view(settings)
    try:
        sample = sample_of(topic, settings)
        return with_counts(with_plane_note(view.draw(settings), sample), sample)
    except (CannotFit, Unfinished) as reason:
        # With no fit there are no steps to play. Any other slider may be the way out.
        stops = () if view.played else None
        return Scene(_bare_points(topic, settings), warning=str(reason), stops=stops)


def _bare_points(topic: Topic, settings: Settings) -> Figure:
    sample = sample_of(topic, settings)
    if sample is None or topic.source is None:
        return Figure(Axis("", 0, 1), Axis("", 0, 1), [])
    traces = [*truth(sample), *sample_points(sample)]
    return sample_figure(sample, traces, one_scale=topic.source.one_scale)


def _pinned(topic: Topic, settings: Settings) -> Scene | None:
    if not settings[PIN]:
        return None
    then, _ = links.read(topic.settings, links.parse(settings[PIN]), settings.tables)
    return scene_of(topic, then)


def _pinned_on(topic: Topic, settings: Settings) -> str:
    """The pinned fit's data set, where a link or Undo has put another beside it."""
    source = topic.source_of(settings) or topic.source
    if not (settings[PIN] and source):
        return ""
    then = links.parse(settings[PIN]).get(DATA.name, source.data)
    return "" if then == settings[DATA] else shorten(then.removeprefix(FILE_PREFIX), 12)


def _main_json(main: Figure, pinned: Scene | None, settings: Settings) -> Json:
    traces = list(main.traces)
    then = pinned.main if pinned else None
    if then and (then.x.title, then.y.title) == (main.x.title, main.y.title):
        fits = [trace for trace in then.traces if meta(trace).get("role") == "fit"]
        traces += [
            line(fit["x"], fit["y"], pale(ACCENT, 0.8), dash="dot", name="" if k else "Pinned")
            for k, fit in enumerate(fits)
        ]
    if main.editable:
        traces.append(asked_mark(settings[ASK]))
    return figure_json(replace(main, traces=traces))


def _merged_parts(answer: Answer) -> Sequence[Part]:
    """The constant and the largest parts, in their order, and the rest as one."""
    parts = answer.parts
    if len(parts) <= MAX_PARTS or answer.total is None:
        return parts
    sizes = [math.inf if part.constant else part.value for part in parts]
    large = largest(sizes, MAX_PARTS - 1).tolist()
    small = [part.value for k, part in enumerate(parts) if k not in large]
    return [*(parts[k] for k in large), Part(f"{len(small)} {answer.rest_label}", math.fsum(small))]


def _answer_json(answer: Answer) -> Json:
    parts = _merged_parts(answer)
    longest = max((abs(part.value) for part in parts if math.isfinite(part.value)), default=0) or 1
    return {
        "parts": [
            {
                "label": part.label,
                "working": part.working,
                "text": "" if math.isnan(part.value) else number(part.value, answer.digits),
                "share": float(abs(part.value) / longest) if math.isfinite(part.value) else 0,
                "color": part.color,
            }
            for part in parts
        ],
        "total": None
        if answer.total is None
        else [answer.total_label, number(answer.total, answer.digits)],
        "verdict": answer.verdict,
        "keepsSide": answer.keeps_side,
    }


def _description(figure: Figure | None) -> str:
    if figure is None:
        return ""
    names = ", ".join(trace["name"] for trace in figure.traces if trace["name"])
    axes = " against ".join(axis.title for axis in (figure.y, figure.x) if axis.title)
    return " ".join(
        f"{part}." for part in (figure.title, axes, names and f"It shows: {names}") if part
    ) + (figure.note and f" {figure.note}")


def _notes(topic: Topic, settings: Settings, scene: Scene, sample: Sample | None) -> str:
    if topic.source and is_table(settings) and not (topic.source_of(settings) or scene.sample):
        return f"This view has made-up data, not your table. {scene.basis}".strip()
    if sample is None:
        return scene.basis
    notes = [scene.basis or (sample.basis if "test_error" in scene else ""), *sample.notes]
    return " ".join(notes).strip()


def credit_of(scene: Scene, sample: Sample | None) -> str:
    return scene.credit or (sample.credit if sample else "")


def _caption(scene: Scene, slide: Slide | None) -> str:
    """On a slide, only what follows the experiment's own words."""
    if slide is None:
        return " ".join(filter(None, (scene.caption, scene.comparison, scene.hint)))
    return (scene.comparison if slide.revealed else scene.hint) if slide.attempt else ""


def _asked_json(scene: Scene, slide: Slide) -> Json | None:
    if not (stat := asked_number(scene, slide)):
        return None
    value = float(stat.value) if math.isfinite(stat.value) else None
    return {"label": stat.label, "text": stat.show(stat.value), "value": value}


def picture_json(
    topic: Topic, settings: Settings, scene: Scene, slide: Slide | None = None
) -> Json:
    """With a slide, the picture is one that an experiment's words are true of."""
    pinned, sample = _pinned(topic, settings), sample_of(topic, settings)
    scene, derivation = with_derivation(topic, settings, scene, slide)
    if slide:
        scene, pinned = concealed(scene, slide), pinned and concealed(pinned, slide)
    before = {stat.key: stat.show(stat.value) for stat in pinned.numbers} if pinned else {}
    numbers = [
        {
            "key": s.key,
            "label": s.label,
            "text": s.show(s.value),
            "color": s.color,
            "pinned": before.get(s.key),
        }
        for s in scene.numbers
    ]
    spoken = " ".join(f"{stat['label']}: {stat['text']}." for stat in numbers)
    return {
        "main": scene.main and _main_json(scene.main, pinned, settings),
        "side": scene.side and figure_json(scene.side),
        "descriptions": [f"{_description(figure)} {spoken}" for figure in (scene.main, scene.side)],
        "numbers": numbers,
        "pinnedOn": _pinned_on(topic, settings),
        "formula": mathml(scene.formula),
        "caption": _caption(scene, slide),
        "onSlide": slide is not None,
        "asked": _asked_json(scene, slide) if slide and slide.number else None,
        "warning": scene.warning,
        "notes": _notes(topic, settings, scene, sample),
        "credit": credit_of(scene, sample),
        "answer": scene.answer and _answer_json(scene.answer),
        "derivation": derivation,
        "derivations": offered_json(topic, settings),
        "practice": scene.practice if isinstance(scene, PracticeScene) else None,
        "cards": [
            {**vars(card), "figure": card.figure and figure_json(card.figure)}
            for card in scene.cards
        ],
    }
