"""A regression's prediction at one place, worked out term by term."""

import math

from algorithms.regression.polynomial import terms
from algorithms.solvers.least_squares import ROUND_OFF
from algorithms.types import Floats
from explorer.core.scene import Answer, Part
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import as_guide, dots, segments
from explorer.figures.palette import ACCENT, FIT, MUTED
from explorer.figures.text import (
    bracketed,
    input_name,
    input_number,
    lowered,
    number,
    place_texts,
    raised,
    target_digits,
)

SHOWN_PRECISION = 5e-4  # three digits


def terms_answer(
    sample: Sample, place: tuple[float, float], weights: Floats, prediction: float
) -> Answer:
    """`weights` are w₀…w_M in powers of the model's first input, then one for each other input."""
    inputs = sample.inputs_at(place[0])[0]
    x, values = float(inputs[0]), terms(weights, inputs)
    numeral = input_number(sample, 0, x)
    base = f"({numeral})" if x < 0 else bracketed(numeral)
    digits = target_digits(sample, prediction)
    rows = [("w₀", "")]
    for j in range(1, len(weights) - len(inputs) + 1):
        power = raised(j) if j > 1 else ""
        rows.append((f"w{lowered(j)}x{power}", f"{number(weights[j])} × {base}{power}"))
    for column, (w, value) in enumerate(zip(weights[len(rows) :], inputs[1:], strict=True), 1):
        working = f"{number(w)} × {input_number(sample, column, value)}"
        rows.append((input_name(sample, column), working))
    parts = [
        Part(label, float(value), working, FIT if value >= 0 else MUTED, constant=not working)
        for (label, working), value in zip(rows, values, strict=True)
    ]

    verdict = f"At {place_texts(sample, place)[0]} the fit is {number(prediction, digits)}."
    if sample.features[0].levels:
        verdict = f"Near{verdict[2:]} The values are numbered from 0, and x is {number(place[0])}."
    round_off = max(ROUND_OFF * float(abs(values).max()), abs(math.fsum(values) - prediction))
    if round_off > SHOWN_PRECISION * max(abs(prediction), 1e-3 * sample.frame.size[1]):
        lost = "The terms cancel to less than their rounding, so adding them would not give it."
        return Answer(parts, f"{verdict} {lost}")
    if sample.scaling:
        verdict += f" Standardised, x is {number(x)}."
    return Answer(
        parts, verdict, prediction, total_label="y(x)", rest_label="other terms", digits=digits
    )


def answer_marks(place: tuple[float, float] | None, prediction: float) -> list[Trace]:
    """A line from the asked place to the curve, and a dot where it lands."""
    x, y, on_curve = ([place[0]], [place[1]], [prediction]) if place else ([], [], [])
    return [
        as_guide(segments(x, y, x, on_curve, ACCENT, dash="dot")),
        dots(x, on_curve, ACCENT, size=13, name="Prediction" if place else ""),
    ]
