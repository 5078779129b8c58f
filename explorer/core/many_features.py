"""What a picture must say when its model has more features than its axes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Bools, Floats, Labels
from explorer.core.scene import DetailTable, Scene
from explorer.core.settings import Settings
from explorer.core.source import DataSource
from explorer.data.plane import PCA
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import dots, xy
from explorer.figures.palette import INK
from explorer.figures.plane import point_size
from explorer.figures.text import feature_name, value_text
from explorer.wording import counted, listed

NEAR = 0.05  # of the plot's height: a prediction this close to the curve counts as on it
FAIR_AGREEMENT = 0.8


class PlaneAgreement(NamedTuple):
    wrong: Bools  # the training points that the full model gets wrong
    agreeing: int  # how many lie in the region of the class that it predicts


def plane_agreement(sample: Sample, predict: Callable[[Floats], Labels]) -> PlaneAgreement:
    full, shaded = predict(sample.X), predict(sample.inputs_at(sample.points))
    return PlaneAgreement(full != sample.y, int(np.sum(full == shaded)))


def mistake_marks(points: Floats, size: float) -> Trace:
    return dots(*xy(points), INK, size=size, symbol="x", name="Full model is wrong")


def plane_name(sample: Sample) -> str:
    """A sentence that says which plane, or which line, is drawn."""
    assert sample.plane is not None
    held, count = sample.plane.held, len(sample.features)
    values = (f"{feature_name(sample, j)} = {value_text(sample, j, v)}" for j, v in held.items())
    holding = f", at {listed(values, len(held), 2)}" if held else ""
    if sample.projection:
        kind = (
            "two principal components" if sample.projection.kind == PCA else "Fisher's directions"
        )
        return f"The plane of {kind}, among {count} features{holding}."
    shape, axes = ("line", "this one") if sample.is_curve else ("plane", "these two")
    if not (others := count - sample.plotted - len(held)):
        return f"The {shape}{holding[1:]}."
    follow = f"{counted(others, 'more feature')} follow{'s' * (others == 1)} {axes}"
    return f"A {shape} through the data: {follow}{holding}."


def with_plane_note(scene: Scene, sample: Sample | None) -> Scene:
    """The main plot, with the full model's mistakes and a note on what is drawn."""
    main = scene.main
    if not (sample and sample.is_wide and sample.plane and main and main.editable) or main.note:
        return scene
    note, marks, N = plane_name(sample), [], len(sample.y)
    if scene.predict and N and sample.classes:
        wrong, agreeing = plane_agreement(sample, scene.predict)
        note += f" {agreeing:,} of {N:,} points lie in the colour that the full model gives them."
        if agreeing < FAIR_AGREEMENT * N:
            note += " Other axes may show the model better."
        marks.append(mistake_marks(sample.points[wrong], 0.85 * point_size(sample)))
    elif scene.predict and N:
        full, drawn = scene.predict(sample.X), scene.predict(sample.inputs_at(sample.rows[:, 0]))
        near = np.count_nonzero(np.abs(full - drawn) <= NEAR * sample.frame.size[1])
        note += f" {near:,} of the full model's {N:,} predictions lie close to this line."
        size = 0.6 * point_size(sample)
        marks.append(dots(sample.rows[:, 0], full, INK, size=size, symbol="x", name="Full model"))
    return replace(scene, main=replace(main, traces=[*main.traces, *marks], note=note))


def plane_table(sample: Sample) -> DetailTable:
    """Each feature's value at the middle of the plot, and at the far end of each axis."""
    middle = (sample.frame.corner + sample.frame.size / 2)[: sample.plotted]
    ends = middle + np.diag(sample.frame.size[: sample.plotted] / 2)
    rows = sample.rows_at(np.vstack([middle, ends]))
    columns = {
        place: [value_text(sample, j, value, 60) for j, value in enumerate(row)]
        for place, row in zip(("At the middle", "At the right", "At the top"), rows, strict=False)
    }
    names = [feature.name for feature in sample.features]
    return DetailTable("What the plot takes each feature to be", {"Feature": names, **columns})


def starting_gamma(source: DataSource, settings: Settings) -> float:
    """Squared distances grow with the number of columns, so the RBF kernel's γ must shrink."""
    columns = 2
    with suppress(CannotFit):
        features = source.sample(settings).features
        columns += sum(feature.inputs for feature in features[2:])
    return float(f"{2 / columns:.1g}")
