"""The likelihood as a product: each feature's density along its axis, and the map they make."""

from dataclasses import replace

import numpy as np

from algorithms.bayes.densities import Categorical, Histogram, KernelDensity, Normal
from algorithms.types import Floats
from explorer.core.incremental import LARGE
from explorer.core.measures import parameters
from explorer.core.posterior import posterior_map, verdict, worked_place
from explorer.core.scene import Answer, DetailTable, Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Cell, Figure, Trace
from explorer.figures.marks import area, as_guide, joined, line, text_labels
from explorer.figures.palette import ACCENT, MUTED, class_color, pale
from explorer.figures.plane import sample_figure, sample_points, truth
from explorer.figures.text import (
    class_name,
    class_tex,
    feature_name,
    place_texts,
    tex,
    tex_name,
    value_text,
)
from explorer.topics.naive_bayes.setup import (
    SOURCE,
    Form,
    Model,
    adapted,
    fitted,
    fitted_scene,
    form_of,
)
from explorer.topics.naive_bayes.shares import decide

MARGINS = np.array([0.17, 0.22])  # the room for the densities, as shares of the width and height
MAX_ROWS = 6
MAX_NAMED_LEVELS = 5
DASHES = ("solid", "dot", "dashdot")


def _places(sample: Sample, model: Model, j: int, low: float, high: float, count: int) -> Floats:
    """Where to evaluate a factor: all along a smooth one, and on both sides of each step."""
    factor = model.likelihood.factors[j]
    if isinstance(factor, Normal | KernelDensity):
        return np.linspace(low, high, count)
    levels = len(sample.features[j].levels)
    steps = factor.edges[1:-1] if isinstance(factor, Histogram) else np.arange(1, levels) - 0.5
    epsilon = 1e-6 * (high - low)
    return np.unique(np.r_[low, steps - epsilon, steps + epsilon, high].clip(low, high))


def _profiles(sample: Sample, model: Model, j: int, low: float, high: float) -> list[Floats]:
    """Each class's factor as an outline (M, 2): the feature's value, and a height up to 1."""
    factor, K = model.likelihood.factors[j], len(model.classes)
    if isinstance(factor, Categorical):
        heights = factor.counts.probabilities / factor.counts.probabilities.max()
        room = min(factor.values[0] - low, high - factor.values[-1])
        width = np.clip(1.9 * room, 0.2, 0.8) / K
        corners = factor.values[:, None] + width * (np.array([0, 0, 1, 1]) - K / 2)
        return [
            np.column_stack([corners.ravel() + k * width, np.outer(own, [0, 1, 1, 0]).ravel()])
            for k, own in enumerate(heights)
        ]
    x = _places(sample, model, j, low, high, 80)
    log_p = model.likelihood.log_factor(j, x)
    heights = np.exp(log_p - log_p.max()).T
    return [np.column_stack([np.r_[low, x, high], np.r_[0, own, 0]]) for own in heights]


def _by_class(model: Model, outlines: list[list[Floats]]) -> list[Trace]:
    """A trace a class, from an outline for each feature and class."""
    traces = []
    for k, own in zip(model.classes, zip(*outlines, strict=True), strict=True):
        trace = area(*joined(own), pale(class_color(k), 0.2), edge=class_color(k))
        trace["line"] |= {"width": 2, "dash": DASHES[k % len(DASHES)]}
        traces.append(trace)
    return traces


def _map(sample: Sample, form: Form, place: tuple[float, float] | None) -> Figure:
    model = fitted(sample, form)
    adapter = adapted(sample, form)
    left, right, bottom, top = sample.frame
    if sample.projection:  # no axis is a feature, so none has a density of its own
        shades = posterior_map(adapter)
        return sample_figure(sample, [*shades, *sample_points(sample)])
    room = MARGINS * sample.frame.size
    on_x, on_y = _profiles(sample, model, 0, left, right), _profiles(sample, model, 1, bottom, top)
    margins = [
        [own * (1, 0.9 * room[1]) + (0, bottom - room[1]) for own in on_x],
        [own[:, ::-1] * (0.9 * room[0], 1) + (left - room[0], 0) for own in on_y],
    ]
    grid = _places(sample, model, 0, left, right, 72), _places(sample, model, 1, bottom, top, 54)
    if sample.plane:  # the other features change between the steps
        xs, ys = sample.frame.grid(
            *((192, 144) if sample.plane.has_jumps and sample.X.size <= LARGE else (96, 72))
        )
        grid = np.union1d(grid[0], xs), np.union1d(grid[1], ys)
    edge = sample.frame.corner - room
    guides = [np.array([(edge[0], place[1]), place, (place[0], edge[1])])] if place else []
    traces = [
        *posterior_map(adapter, grid),
        *_by_class(model, margins),
        as_guide(line(*joined(guides), ACCENT, width=2, dash="dot")),
        *truth(sample),
        *sample_points(sample),
    ]
    figure = sample_figure(sample, traces)
    return replace(figure, x=replace(figure.x, low=edge[0]), y=replace(figure.y, low=edge[1]))


def _every_factor(sample: Sample, model: Model) -> Figure:
    """A row for each feature, on its own scale."""
    features = sample.features[:MAX_ROWS]
    rows, outlines = -np.arange(len(features), dtype=np.float64), []
    marks: list[tuple[float, float, str]] = []
    for j, feature in enumerate(features):
        ends = np.array([sample.X[:, j].min(), sample.X[:, j].max()])
        pad = 0.5 if feature.levels else 0.12 * np.ptp(ends) or 0.5 + 0.1 * abs(ends[0])
        low, high = ends[0] - pad, ends[1] + pad
        profiles = _profiles(sample, model, j, low, high)
        outlines.append([(own - (low, 0)) * (1 / (high - low), 0.55) - (0, j) for own in profiles])
        levels = np.unique(sample.X[:, j])
        named = levels if feature.levels and len(levels) <= MAX_NAMED_LEVELS else np.unique(ends)
        marks += [
            ((value - low) / (high - low), -j, value_text(sample, j, value, 30 // len(named)))
            for value in named
        ]
    x, y, texts = zip(*marks, strict=True)
    below = np.array(y) - 0.012 * len(rows)
    traces = [
        *_by_class(model, outlines),
        text_labels(x, below, texts, MUTED, size=13, position="bottom center"),
    ]
    names = {-float(j): feature_name(sample, j) for j in range(len(features))}
    D = len(sample.features)
    return Figure(
        Axis("", -0.02, 1.02, hidden=True),
        Axis("", rows[-1] - 0.4, 0.65, ticks=names),
        traces,
        title="Each feature's density in each class"
        if D <= MAX_ROWS
        else f"The first {MAX_ROWS} of {D} features' densities",
    )


def _density_table(sample: Sample, model: Model) -> DetailTable:
    rows: list[tuple[Cell, ...]] = []
    for j, (feature, x) in enumerate(zip(sample.features, sample.X.T, strict=True)):
        x = np.unique(x if feature.levels else np.linspace(x.min(), x.max(), 80))
        values = [feature.levels[round(code)] for code in x] if feature.levels else x.tolist()
        densities = np.exp(model.likelihood.log_factor(j, x))
        rows += [(feature.name, value, *own) for value, own in zip(values, densities, strict=True)]
    header = ["Feature", "Value", *(f"p(value | {sample.classes[k]})" for k in model.classes)]
    return DetailTable.of_rows("The densities", header, rows)


def _product_tex(sample: Sample, model: Model, place: tuple[float, float] | None) -> str:
    """With the winning class's numbers, at the place asked about or else between two classes."""
    point = place or worked_place(sample)
    x = sample.inputs_at(point)
    k = int(model.posterior(x)[0].argmax())
    name, values = class_tex(sample, model.classes[k]), model.likelihood.log_factors(x)[0]
    terms = [rf"p(x_{{{j + 1}}} \mid {name})" for j in range(len(values))]
    numbers = [tex(value) for value in np.exp(values[:, k])]
    if len(values) > 2:
        terms = [terms[0], r"\cdots", terms[-1]]
    if len(values) > 4:
        numbers = [*numbers[:2], r"\cdots", numbers[-1]]
    at = r",\ ".join(map(tex_name, place_texts(sample, point)))
    symbols, product = r"\,".join(terms), r" \times ".join(numbers)
    return (
        rf"p(\mathbf{{x}} \mid {name}) = {symbols} = {product}"
        rf" = {tex(np.exp(values[:, k].sum()))} \quad \text{{at }} ({at})"
    )


def _answer(sample: Sample, model: Model, place: tuple[float, float] | None) -> Answer | None:
    if place is None:
        return None
    decision = decide(sample, model, sample.inputs_at(place)[0])
    winner, alternative = (class_name(sample, k) for k in (decision.winner, decision.alternative))
    return Answer(
        decision.parts,
        f"These weigh {winner} against {alternative}. "
        + verdict(sample, decision.winner, decision.posterior),
        decision.log_odds,
        total_label="Log-odds",
        rest_label="other features",
    )


def factors(settings: Settings) -> Scene:
    sample, form = SOURCE.sample(settings), form_of(settings)
    model, scene = fitted(sample, form), fitted_scene(sample, form)
    return replace(
        scene,
        main=_map(sample, form, settings[ASK]),
        side=_every_factor(sample, model),
        curve=lambda: _density_table(sample, model),
        numbers=[*scene.numbers, parameters(model)],
        formula=_product_tex(sample, model, settings[ASK]),
        caption="Each feature's density is learned alone. Prior × their product decides the class.",
        answer=_answer(sample, model, settings[ASK]),
    )
