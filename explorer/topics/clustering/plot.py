"""The main plot: clusters with their regions, or a mixture with its responsibilities."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.clustering.kmeans import KMeans
from algorithms.clustering.mixture import Mixture
from algorithms.types import Floats, Ints
from explorer.core.labels import label_points
from explorer.core.many_features import FAIR_AGREEMENT, plane_name
from explorer.core.posterior import plotted_ellipses
from explorer.data.labelling import Labelling
from explorer.data.sample import Sample
from explorer.figures.figure import Figure, Handle, Trace
from explorer.figures.marks import (
    area,
    as_fit,
    as_guide,
    as_points,
    class_dots,
    dots,
    joined,
    line,
    rings,
    segments,
    text_labels,
    xy,
)
from explorer.figures.palette import INK, MUTED, PAPER, class_color, pale
from explorer.figures.plane import point_size, sample_figure
from explorer.topics.clustering.cells import voronoi_cells

MAX_SPOKES = 300
MIX_STEP = 0.1  # a mixed colour's proportions are rounded to this


def _colors(k: int, labelling: Labelling | None) -> list[str]:
    """While the labels are shown, the colours are theirs."""
    return [INK if labelling else class_color(j) for j in range(k)]


def _centre_marks(sample: Sample, centres: Floats, colors: Sequence[str]) -> list[Trace]:
    places, numerals = sample.inputs_to_plot(centres), [str(k + 1) for k in range(len(centres))]
    discs = [
        rings(x, y, color, size=26, width=3.5, fill=pale(PAPER, 0.85))
        for (x, y), color in zip(places, colors, strict=True)
    ]
    return [*discs, text_labels(*xy(places), numerals, size=16)]


def centre_paths(sample: Sample, history: Sequence[Floats]) -> list[Trace]:
    """From the centres at each step so far."""
    places = sample.inputs_to_plot(np.vstack(history)).reshape(len(history), -1, 2)
    return [
        line(*joined(places.swapaxes(0, 1)), INK, width=2, dash="dot", name="Centre's path"),
        dots(*xy(places[0]), INK, size=13, symbol="star", name="Start"),
    ]


def _cluster_points(sample: Sample, clusters: Ints, k: int) -> list[Trace]:
    size = point_size(sample)
    return [as_points(class_dots(sample.points[clusters == j], j, size=size), j) for j in range(k)]


def kmeans_figure(
    sample: Sample,
    model: KMeans,
    labelling: Labelling | None,
    more: Sequence[Trace] = (),
    handles: Sequence[Handle] = (),
) -> Figure:
    k, places = len(model.centres), sample.inputs_to_plot(model.centres)
    outlines, borders = voronoi_cells(sample, model.centres)
    traces = [as_fit(line(*joined(borders), MUTED, width=2, name="Cluster boundary"))]
    if labelling:
        traces += label_points(sample, labelling, sample.points)
    else:
        traces[:0] = [area(*xy(own), pale(class_color(j), 0.1)) for j, own in enumerate(outlines)]
        if len(sample.y) <= MAX_SPOKES:
            ends = *xy(sample.points), *xy(places[model.labels])
            traces.append(segments(*ends, pale(MUTED, 0.3), width=1, name="To its centre"))
        traces += _cluster_points(sample, model.labels, k)
    traces += [*more, *_centre_marks(sample, model.centres, _colors(k, labelling))]
    figure = sample_figure(sample, traces, one_scale=True, handles=handles)
    if not (sample.is_wide and sample.plane):
        return figure
    agreeing = np.sum(model.predict(sample.inputs_at(sample.points)) == model.predict(sample.X))
    note = f" {agreeing:,} of {len(sample.y):,} points lie in the region of their nearest centre."
    if agreeing < FAIR_AGREEMENT * len(sample.y):
        note += " Other axes may show the clusters better."
    return replace(figure, note=plane_name(sample) + note)


def _mixed_points(sample: Sample, gamma: Floats) -> list[Trace]:
    """Each point in its likeliest component's colour, under a see-through dot in the next one's."""
    size, order = point_size(sample) + 1, np.argsort(-gamma, axis=1, kind="stable")
    traces = [
        as_points(dots(*xy(sample.points[order[:, 0] == k]), class_color(k), size=size), k)
        for k in range(gamma.shape[1])
    ]
    if gamma.shape[1] == 1:
        return traces
    first, second = np.take_along_axis(gamma, order[:, :2], axis=1).T
    levels = np.round(second / (first + second) / MIX_STEP).astype(np.intp)
    for k, level in np.unique(np.column_stack([order[:, 1], levels])[levels > 0], axis=0).tolist():
        own = sample.points[(order[:, 1] == k) & (levels == level)]
        traces.append(dots(*xy(own), pale(class_color(k), level * MIX_STEP), size=size))
    return traces


def mixture_figure(
    sample: Sample,
    model: Mixture,
    gamma: Floats,
    labelling: Labelling | None,
    handles: Sequence[Handle] = (),
) -> Figure:
    colors = _colors(len(model.weights), labelling)
    outlines = plotted_ellipses(sample, model.means, model.covariances, (1, 2))
    first, *others = (
        as_fit(line(*own, color, width=2.5)) for own, color in zip(outlines, colors, strict=True)
    )
    traces = [
        *(
            label_points(sample, labelling, sample.points)
            if labelling
            else _mixed_points(sample, gamma)
        ),
        first | {"name": "Components, at 1 and 2 SD"},
        *map(as_guide, others),
        *_centre_marks(sample, model.means, colors),
    ]
    figure = sample_figure(sample, traces, one_scale=True, handles=handles)
    note = f"The components have {len(sample.features)} features, and are projected on these axes."
    return replace(figure, note=note) if sample.is_wide else figure
