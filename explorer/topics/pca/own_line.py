"""A line turned by hand: the most variance along it is the least error across it."""

import math
from dataclasses import replace

import numpy as np

from algorithms.projection.pca import PCA
from algorithms.types import Floats
from explorer.core.labels import label_points, shown_labels
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Number, Settings, evenly
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import axis_from_zero, now_mark, round_up
from explorer.figures.figure import Axis, Figure, Handle, Turn
from explorer.figures.marks import as_fit, as_guide, dots, keyed, line, segments, xy
from explorer.figures.palette import FIT, INK, TEST, pale
from explorer.figures.plane import point_size, sample_figure, scale_note
from explorer.figures.text import tex, without_round_off
from explorer.topics.pca.parts import (
    asked_projection,
    direction_ends,
    projected,
    score_answer,
    with_components,
)
from explorer.topics.pca.setup import SCRIPT, SOURCE, fitted, tie_warning

ANGLE = Number(
    "angle",
    "Angle",
    "The line's angle from the x axis. It always passes through the mean.",
    10.0,
    evenly(0, 180, 1),
    show=lambda angle: f"{angle:g}°",
)
BEST = "best_angle"


def _unit(degrees: float | Floats) -> Floats:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def _variance(model: PCA, degrees: float | Floats) -> Floats:
    """uᵀSu."""
    along = (_unit(degrees) @ model.components.T) ** 2 @ model.variances
    return without_round_off(np.asarray(along), 1e-12 * model.variances[0])


def _curves(model: PCA, angle: float, best: float) -> Figure:
    angles = np.array(ANGLE.stops)
    variances, errors = _variance(model, angles), _variance(model, angles + 90)
    x = Axis("Angle", 0, 180, ticks={float(a): f"{a}°" for a in range(0, 181, 45)})
    y = axis_from_zero("Mean squared distance", round_up(1.05 * model.variances.sum()))
    traces = [
        now_mark(angle, y, ANGLE),
        keyed(BEST, as_guide(segments(best, y.low, best, y.high, INK, width=2, dash="dashdot"))),
        line(angles, variances, FIT, name="Variance"),
        line(angles, errors, TEST, dash="dot", name="Reconstruction error"),
    ]
    numbers = {"Angle (degrees)": angles, "Variance": variances, "Reconstruction error": errors}
    return Figure(x, y, traces, numbers=numbers)


def _handle(sample: Sample, model: PCA, u: Floats) -> Handle:
    centre = sample.inputs_to_plot(model.mean[None])[0]
    units = sample.scaling[1] if sample.scaling else np.ones(2)
    shares = (centre - sample.frame.corner) / sample.frame.size
    room = np.minimum(shares, 1 - shares) * sample.frame.size
    x, y = centre + 0.9 * u * units / np.hypot(*(u * units / room))
    return Handle("Your line", x, y, turns=Turn(ANGLE, tuple(centre), tuple(units)))


def _note(whole: Sample) -> str:
    if whole.projection:
        return "These axes are principal components already. Set Axes to Two columns."
    only = f"This view uses only these two of the {len(whole.features)} features."
    return only if whole.is_wide else ""


def own_line(settings: Settings) -> Scene:
    whole, angle = SOURCE.sample(settings), settings[ANGLE]
    sample = whole.flattened
    model, u = fitted(sample), _unit(angle)
    first = model.components[0]
    best = round(math.degrees(math.atan2(first[1], first[0])), 9) % 180
    variance, error = float(_variance(model, angle)), float(_variance(model, angle + 90))
    total = model.variances.sum()

    feet = projected(sample, model, u, sample.X)
    ends = direction_ends(sample, model, first)
    traces = [
        segments(*xy(sample.points), *xy(feet), pale(TEST, 0.45), width=1.2, name="Errors"),
        *label_points(sample, shown_labels(sample, settings), sample.points),
        keyed(BEST, line(*ends, INK, width=2.5, dash="dashdot", name="First component")),
        as_fit(line(*direction_ends(sample, model, u), FIT, width=3, name="Your line")),
        dots(*xy(feet), FIT, size=0.8 * point_size(sample), name="Projections"),
        *asked_projection(sample, model, u, settings[ASK]),
    ]
    main = sample_figure(sample, traces, one_scale=True, handles=[_handle(sample, model, u)])
    scene = Scene(
        replace(main, note=_note(whole)),
        _curves(model, angle, best),
        [
            Stat("variance", "Variance", variance, code="np.mean(z**2)", color=FIT),
            Stat(
                "error",
                "Reconstruction error",
                error,
                code="np.sum((X - model.mean - np.outer(z, u)) ** 2) / len(X)",
                color=TEST,
            ),
            Stat(
                BEST,
                "Best angle",
                best,
                lambda degrees: f"{degrees:.1f}°",
                code="np.degrees(np.arctan2(*model.components[0, ::-1])).round(9) % 180",
            ),
            Stat("eigenvalue", "λ₁", model.variances[0], code="model.variances[0]"),
        ],
        rf"\text{{variance}} + \text{{error}} = {tex(variance)} + {tex(error)} = {tex(total)}"
        r" = λ_1 + λ_2",
        "Variance and error have a fixed sum, so the line with most variance has least error.",
        hint="Drag the ring to turn the line.",
        warning=tie_warning(model, 0),
        basis=scale_note(sample),
        answer=score_answer(sample, model, u, settings[ASK]),
        script=(
            f"{SCRIPT}\nu = np.array([np.cos(np.radians({angle})), np.sin(np.radians({angle}))])\n"
            "z = (X - model.mean) @ u"
        ),
        sample=sample,
    )
    return with_components(scene, sample, model)
