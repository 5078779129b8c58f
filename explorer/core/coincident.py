"""Counts for the points that hide one another, as the rows of a table of categories do."""

from dataclasses import replace

import numpy as np

from algorithms.types import Labels
from explorer.core.scene import Scene
from explorer.data.sample import Sample
from explorer.figures.marks import text_labels
from explorer.figures.text import class_name

MAX_PLACES = 20
MAX_LINES = 3


def _counts(sample: Sample, labels: Labels) -> str:
    classes, counts = np.unique(labels, return_counts=True)
    if len(classes) > MAX_LINES or not sample.classes:
        return f"{len(labels):,} rows"
    names = (class_name(sample, k, 8) for k in classes)
    return "\n".join(f"{name} × {count:,}" for name, count in zip(names, counts, strict=True))


def with_counts(scene: Scene, sample: Sample | None) -> Scene:
    """Where a table's points fall on a few places, each place says how many of each class."""
    main = scene.main
    if not (sample and not sample.is_curve and sample.counts and main and main.editable):
        return scene
    places, at = np.unique(sample.points @ [1, 1j], return_inverse=True)
    if len(places) > MAX_PLACES or len(places) == len(at):
        return scene
    texts = [_counts(sample, sample.y[at == k]) for k in range(len(places))]
    # Towards the middle of the plot, so that the words stay inside it.
    _, _, bottom, top = sample.frame
    traces = []
    for high in (False, True):
        own = np.flatnonzero((places.imag > (bottom + top) / 2) == high)
        y = places.imag[own] + (-0.025 if high else 0.025) * (top - bottom)
        position = "bottom center" if high else "top center"
        traces.append(text_labels(places.real[own], y, [texts[k] for k in own], position=position))
    return replace(scene, main=replace(main, traces=[*main.traces, *traces]))
