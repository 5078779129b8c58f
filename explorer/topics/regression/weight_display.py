"""The weights: as bars, as a polynomial and as a table."""

import math

import numpy as np

from algorithms.types import Floats
from explorer.core.scene import DetailTable
from explorer.data.sample import Sample
from explorer.figures.charts import largest, row_axis
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import boxes, rings, text_labels
from explorer.figures.palette import ACCENT, FIT
from explorer.figures.text import lowered, number, raised, target_digits, tex, without_round_off
from explorer.wording import shorten_all

MAX_BARS = 16
MAX_TERMS = 4


def _names(sample: Sample, degree: int) -> list[str]:
    return [*(f"w{lowered(j)}" for j in range(degree + 1)), *sample.input_names[1:]]


def shown_weights(sample: Sample, degree: int, weights: Floats, *, penalised: bool) -> Floats:
    """An exact fit has no use for some terms, whose weights are then round-off."""
    if penalised:
        return weights
    reach = np.abs(sample.X).max(axis=0)
    sizes = np.r_[reach[0] ** np.arange(degree + 1), reach[1:]]
    return np.where(without_round_off(weights * sizes, np.abs(sample.y).max()), weights, 0.0)


def _intercept_digits(sample: Sample, weights: Floats) -> int:
    """With standardised inputs, w₀ is a value of the target."""
    return target_digits(sample, weights[0]) if sample.scaling else 3


def weight_bars(sample: Sample, degree: int, weights: Floats) -> Figure:
    """Sizes on a scale that is logarithmic above 0.1, and still has a place for 0."""
    shown = largest(weights, MAX_BARS)
    w, rows, names = weights[shown], -np.arange(len(shown), dtype=float), _names(sample, degree)
    length = np.log10(0.1 + np.abs(w)) + 1
    top = 8 * max(math.ceil(length.max() / 8), 1)
    ticks = {0.0: "0", math.log10(11): "1"} if top == 8 else {0.0: "0"}
    ticks |= {power + 1.0: f"10{raised(power)}" for power in range(top // 4, top + 1, top // 4)}
    zero = w == 0
    digits = np.where(shown == 0, _intercept_digits(sample, weights), 3).tolist()
    texts = [
        f" {number(v, own)}" if v else "   exactly 0" for v, own in zip(w, digits, strict=True)
    ]
    traces = [
        boxes(0, length, rows - 0.35, rows + 0.35, FIT),
        rings(length[zero], rows[zero], ACCENT, size=9),
        text_labels(length, rows, texts, size=13, position="middle right"),
    ]
    which = "" if len(shown) == len(weights) else f": the largest {len(shown)} of {len(weights)}"
    return Figure(
        Axis(f"Size of weight{which or ', log scale'}", -0.03 * top, 1.3 * top, ticks=ticks),
        row_axis([shorten_all(tuple(names), 16)[j] for j in shown], least=4),
        traces,
        numbers=weight_table(sample, degree, weights).columns,
    )


def polynomial_tex(sample: Sample, degree: int, weights: Floats) -> str:
    """The terms that are not zero. A long polynomial shows its first few and its last."""
    powers = [j for j in range(degree + 1) if weights[j]] or [0]
    digits = _intercept_digits(sample, weights)
    terms = [
        tex(weights[j], 3 if j else digits, signed=j != powers[0])
        + ("", r"\,x", rf"\,x^{{{j}}}")[min(j, 2)]
        for j in powers
    ]
    if len(terms) > MAX_TERMS:
        terms = [*terms[: MAX_TERMS - 1], "+ ⋯", terms[-1]]
    others = r" + \text{other columns}" if len(weights) > degree + 1 else ""
    return "y = " + " ".join(terms) + others


def weight_table(sample: Sample, degree: int, weights: Floats) -> DetailTable:
    title = "The weights" + (", for standardised inputs" if sample.scaling else "")
    return DetailTable(title, {"Weight": _names(sample, degree), "Value": weights})
