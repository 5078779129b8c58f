"""From a point's distance to the primal problem, and that problem as a loss."""

import math
from collections.abc import Iterator

import numpy as np

from algorithms.svm import SVM, project
from algorithms.types import Floats
from explorer.core.derivation import NotApplicable, Step
from explorer.core.equation import added, at_most, equal, factor, score_working
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.charts import round_up
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.highlights import highlighted, loss_graph, numbered_point
from explorer.figures.marks import line, xy
from explorer.figures.palette import ACCENT, FIT
from explorer.figures.text import class_tex, tex
from explorer.topics.svm.derivations.common import (
    HALF_SQUARE,
    NORM,
    TY,
    W,
    labelled,
    linear_optimum,
    optimum,
    point,
)


def _length(sample: Sample, ends: list[Floats], name: str) -> list[Trace]:
    """A distance among the model's inputs, where they are the plot's own plane."""
    if sample.plane:
        return []
    return [line(*xy(sample.inputs_to_plot(np.array(ends))), ACCENT, width=5, name=name)]


def margin_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    sample, model = linear_optimum(settings)
    X, t, w, b = model.X, model.t, model.weights, model.bias
    y, norm = model.decision(X), float(np.linalg.norm(w))
    n = int(np.argmax(t * y))
    x, ringed = point(n), numbered_point(sample, n)
    negative, positive = (class_tex(sample, int(k)) for k in model.classes)
    yield Step(
        "A line as a score",
        f"Give class ${positive}$ the target $t = +1$, and ${negative}$ the target $t = -1$. "
        f"The **decision boundary** is where the score $y$ is 0. The weights ${W}$ point across "
        "it, and a point is on its own side when $t y$ is positive.",
        [
            equal((W, w)),
            equal(("b", b)),
            equal(
                (f"y({x})", y[n]),
                (rf"{W} \cdot {x} + b", w @ X[n] + b),
                score_working(w, X[n], b),
            ),
        ],
        ringed,
    )
    foot = project(X[[n]], w, b)[0]
    yield Step(
        "Distance to the line",
        f"Walk from the boundary straight to the point. That is along ${W}$, so $y$ changes by "
        f"${NORM}$, the length of ${W}$, for each unit walked. Divide by it to get the distance.",
        [
            equal((NORM, norm), rf"\sqrt{{{squares}}}" if (squares := _squares(w)) else ""),
            equal(
                (r"\text{distance}", np.linalg.norm(X[n] - foot)),
                (rf"\frac{{t_{{{n + 1}}}\,y({x})}}{{{NORM}}}", t[n] * y[n] / norm),
                rf"\frac{{{tex(t[n] * y[n])}}}{{{tex(norm)}}}",
            ),
        ],
        [*_length(sample, [X[n], foot], "Distance"), *ringed],
    )
    ends = project(np.array([foot, foot]), w, b, [-1, 1])
    yield Step(
        "The margin",
        f"Doubling ${W}$ and $b$ leaves the boundary where it is, so we may choose their scale. "
        "Choose it so that the **margin boundaries** are $y = ±1$. By the last step, each lies "
        f"$1/{NORM}$ from the decision boundary. That distance is the **margin**.",
        [
            equal((r"\text{margin}", model.margin), (rf"\frac{{1}}{{{NORM}}}", 1 / norm)),
            equal(
                (r"\text{width}", np.linalg.norm(ends[1] - ends[0])),
                (rf"\frac{{2}}{{{NORM}}}", 2 / norm),
                rf"\frac{{2}}{{{tex(norm)}}}",
            ),
        ],
        _length(sample, list(ends), "Width"),
    )
    short = int(np.count_nonzero(model.slack))
    yield Step(
        "The hard margin",
        f"The widest margin has the smallest ${NORM}$. Its square, halved, has the same minimum "
        "and an easier derivative. Every point must be on its margin boundary or beyond it. "
        + (f"The ringed points, {short:,} of them, are not." if short else "Here all are."),
        [
            rf"\text{{minimise }} {HALF_SQUARE} \allowbreak \quad \text{{with every }} {TY} ≥ 1",
            equal((HALF_SQUARE, model.squared_norm / 2), rf"\frac{{{factor(norm)}^2}}{{2}}"),
            equal((rf"\min_n {TY}", np.min(t * y)), scale=1),
        ],
        highlighted(sample.points[model.slack > 0]),
    )
    xi, soft = np.maximum(0, 1 - t * y), math.isfinite(model.C)
    yield Step(
        "The soft margin",
        "Let a point fall short by a **slack** $ξ_n ≥ 0$, at a price $C$ for each unit. This is "
        "the **primal problem**. A small $C$ buys a wide margin with much slack."
        + ("" if soft else " Here $C$ is infinite, which allows none."),
        [
            rf"\text{{minimise }} {HALF_SQUARE} + C \sum ξ_n \allowbreak"
            rf" \quad \text{{with }} {TY} ≥ 1 - ξ_n",
            equal(
                (rf"{HALF_SQUARE} + C \sum ξ_n", model.primal_objective),
                rf"{tex(norm**2 / 2)} + {tex(model.C)} \times {tex(model.slack.sum())}",
            )
            if soft
            else equal((r"\sum ξ_n", xi.sum()), ("0", 0), scale=len(t)),
        ],
        labelled(sample, model.slack > 0, "ξ", model.slack),
    )


def _squares(values: Floats) -> str:
    return added(f"{factor(value)}^2" for value in values)


def _losses(sample: Sample, model: SVM) -> Figure:
    ty = model.functional_margins
    x = Axis("t·y(x)", -round_up(max(1, -1.05 * ty.min())), round_up(1.05 * max(1.9, ty.max())))
    hinge = line([x.low, 1, x.high], [1 - x.low, 0, 0], FIT, name="Hinge loss")
    return loss_graph(sample, x, hinge, np.column_stack([ty, model.slack]))


def hinge_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    sample, model = optimum(settings)
    if math.isinf(model.C):
        raise NotApplicable(
            "With C = ∞ no slack is allowed, so there is no loss.", "Use C = 1", C="1"
        )
    ty, C = model.t * model.decision(model.X), model.C
    hinge, n = np.maximum(0, 1 - ty), int(ty.argmin())
    loss, figure = rf"\max(0,\ 1 - {TY})", _losses(sample, model)
    yield Step(
        "The least slack",
        f"A point's slack must be at least 0, and at least $1 - {TY}$. Slack costs, so it is the "
        "larger of the two and no more. The ringed point has the most.",
        [
            equal(("ξ_n", model.slack), (loss, hinge), scale=1, value=False),
            equal((f"ξ_{{{n + 1}}}", model.slack[n]), rf"\max(0,\ 1 - {factor(ty[n])})", scale=1),
        ],
        numbered_point(sample, n),
    )
    yield Step(
        "The hinge loss",
        "Put that into the primal and divide by $C$. No constraint is left: the SVM minimises the "
        "**hinge loss** plus a ridge penalty of weight $1/C$. Points beyond the margin cost "
        "nothing, so they have no say.",
        [
            equal(
                (rf"\frac{{1}}{{C}}({HALF_SQUARE} + C \sum ξ_n)", model.primal_objective / C),
                (
                    rf"\sum {loss} \allowbreak + \frac{{1}}{{2C}}{NORM}^2",
                    hinge.sum() + model.squared_norm / (2 * C),
                ),
                f"{tex(model.slack.sum())} + {tex(model.squared_norm / (2 * C))}",
                scale=1,
            )
        ],
        figure=figure,
    )
    wrong = model.predict(model.X) != sample.y
    yield Step(
        "It bounds the mistakes",
        f"A mistake has ${TY} ≤ 0$, so its hinge loss is at least 1. The hinge therefore lies on "
        "or above the **0–1 loss**, which counts mistakes. Unlike the count it is convex, so its "
        "minimum can be found.",
        [at_most((r"\text{mistakes}", wrong.sum()), (r"\sum ξ_n", model.slack.sum()), scale=1)],
        highlighted(np.column_stack([ty, hinge])[wrong], name="Mistakes"),
        figure=figure,
    )
