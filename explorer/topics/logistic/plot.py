"""What the views share: a line's regions, its formula, its worked answer and its weights."""

import numpy as np

from algorithms.discriminative.line import LinearClassifier
from algorithms.discriminative.logistic import Logistic
from algorithms.types import Floats
from explorer.core.adapter import Adapter
from explorer.core.scene import Answer, DetailTable, Part
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.palette import class_color
from explorer.figures.plane import Grid
from explorer.figures.text import (
    class_name,
    input_name,
    input_number,
    linear_tex,
    number,
    without_round_off,
)

Line = Logistic | LinearClassifier


def grid_of(sample: Sample) -> Grid:
    """A straight line is traced exactly on any grid."""
    return sample.frame.grid(4, 3)


def line_regions(sample: Sample, model: Line) -> list[Trace]:
    return Adapter(model, sample).regions(grid_of(sample))


def boundary(sample: Sample, model: Line) -> Grid:
    return Adapter(model, sample).boundary(grid_of(sample))


def signs(sample: Sample) -> Floats:
    return np.where(sample.y == sample.y.max(), 1.0, -1.0)


def shown_weights(sample: Sample, model: Line) -> Floats:
    """b and then w, with 0 for any that adds only round-off to y(x)."""
    sizes = np.append(1, np.abs(sample.X).max(axis=0))
    theta = np.append(model.intercept, model.weights)
    return np.where(without_round_off(theta * sizes, 1) == 0, 0.0, theta)


def score_tex(sample: Sample, model: Line) -> str:
    b, *w = shown_weights(sample, model)
    if len(w) > 2 or sample.projection:
        return r"\mathbf{w}^T\mathbf{x} + b"
    return linear_tex(w, b)


def basis(sample: Sample) -> str:
    second = class_name(sample, sample.y.max())
    scaled = " The weights apply to standardised features." * (sample.scaling is not None)
    return f"{sample.basis} t = +1 is {second}.{scaled}"


def score_answer(sample: Sample, model: Line, place: tuple[float, float] | None) -> Answer | None:
    """Each term of y(x) = wᵀx + b."""
    if place is None:
        return None
    x, (b, *weights) = sample.inputs_at(place), shown_weights(sample, model)
    parts = [
        Part(
            input_name(sample, j),
            w * value,
            f"{number(w)} × {input_number(sample, j, value)}",
            class_color(int(model.classes[int(w * value > 0)])),
        )
        for j, (w, value) in enumerate(zip(weights, x[0], strict=True))
    ]
    return Answer(
        [*parts, Part("Intercept b", b, constant=True)],
        f"So the class is {class_name(sample, model.predict(x)[0])}.",
        float(b + x[0] @ weights),
        total_label="y(x)",
        rest_label="other terms",
    )


def weight_table(sample: Sample, models: dict[str, Line]) -> DetailTable:
    weights = {name: shown_weights(sample, model) for name, model in models.items()}
    return DetailTable(
        "The weights", {"Multiplies": ["1 (intercept)", *sample.input_names], **weights}
    )
