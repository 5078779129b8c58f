"""Two weights: the contours of the error, and the constraint that they touch."""

from dataclasses import replace

import numpy as np

from algorithms.regression.constraint import constraint_outline, constraint_size
from algorithms.regression.cost_surface import cost_surface
from algorithms.types import Floats
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.figures.charts import axis_from_zero, now_mark, round_up
from explorer.figures.figure import Axis, Columns, Figure
from explorer.figures.marks import area, as_fit, as_guide, dots, joined, keyed, line, segments, xy
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, TRAIN, pale
from explorer.figures.text import tex
from explorer.topics.regularization.setup import (
    LN_LAMBDA,
    Problem,
    fitted,
    fitted_scene,
    lambda_axis,
    ln_lambdas,
    problem_of,
    swept,
)
from explorer.wording import shorten_all

RINGS = (0.15, 0.35, 0.55, 0.75, 0.95, 1.15)  # as fractions of the way from the best fit to 0


def _plane(problem: Problem, w: Floats, tau: float) -> Figure:
    surface = cost_surface(problem.X, problem.sample.y, free_intercept=True)
    free = surface.minimum
    path = np.vstack([free, swept(problem).weights])
    rings = joined(surface.contour((1 - fraction) * free)[::3] for fraction in RINGS)
    # The origin, the free fit and most of the largest constraint, on a 4:3 plot with one scale.
    half = np.abs(free).max() * np.array([1.3, 0.975])
    (left, bottom), (right, top) = 0.25 * free - half, 0.25 * free + half
    edge, contour = constraint_outline(tau, problem.share), surface.contour(w)
    traces = [
        as_guide(segments([left, 0], [0, bottom], [right, 0], [0, top], MUTED, width=1)),
        line(*rings, pale(MUTED, 0.4), width=1.2, name="Cost contours"),
        area(*xy(edge), pale(FIT, 0.25)),
        as_fit(line(*xy(edge), FIT, name="Constraint")),
        line(*xy(contour), TRAIN, name="The fit's contour"),
        keyed("path", line(*xy(path), INK, width=1.5, dash="dot", name="Path")),
        dots(free[0], free[1], INK, size=12, symbol="cross", name="Least squares"),
        dots(w[0], w[1], ACCENT, size=16, name="Fit"),
    ]
    first, second = shorten_all(tuple(problem.names), 24)
    x_title, y_title = f"w₁, the weight of {first}", f"w₂, the weight of {second}"
    return Figure(Axis(x_title, left, right), Axis(y_title, bottom, top), traces, ratio=1)


def _against_lambda(problem: Problem, ln_lambda: float, tau: float) -> Figure:
    sizes = [constraint_size(w, problem.share) for w in swept(problem).weights]
    top = round_up(1.05 * max(sizes))
    y = axis_from_zero("Constraint τ", top)
    traces = [
        now_mark(ln_lambda, y, LN_LAMBDA),
        line(ln_lambdas(problem), sizes, FIT, name="τ"),
        dots(ln_lambda, tau, ACCENT, size=13),
    ]
    w1, w2 = swept(problem).weights.T
    numbers: Columns = {LN_LAMBDA.label: ln_lambdas(problem), y.title: sizes, "w₁": w1, "w₂": w2}
    return Figure(lambda_axis(problem), y, traces, numbers=numbers)


def _size_tex(share: float) -> str:
    sizes, squares = r"\text{|}w_1\text{|} + \text{|}w_2\text{|}", r"\frac{1}{2}(w_1^2 + w_2^2)"
    if share in (0, 1):
        return sizes if share else squares
    return rf"{share:g}\,({sizes}) + {1 - share:g} \times {squares}"


def _caption(share: float, w: Floats) -> str:
    if not w.any():
        return "λ is so large that the constraint has shrunk to a point: both weights are 0."
    if share == 0:
        return "A disc has no corners, so nothing holds the fit at a weight of 0."
    if not w.all():
        return "The contour touches the constraint at a corner, where one weight is exactly 0."
    return "The contour touches the constraint on a side. Raise λ, and the fit slides along it."


def corners(settings: Settings) -> Scene:
    problem, ln_lambda = problem_of(settings, width=2), settings[LN_LAMBDA]
    scene, w = fitted_scene(problem, ln_lambda), fitted(problem, ln_lambda).weights
    tau, share = constraint_size(w, problem.share), problem.share
    size = f"{share!r} * np.abs(model.weights).sum() + {1 - share!r} * np.sum(model.weights**2) / 2"
    return replace(
        scene,
        main=_plane(problem, w, tau),
        side=_against_lambda(problem, ln_lambda, tau),
        numbers=[
            *(
                Stat(f"w{j + 1}", name, w[j], code=f"model.weights[{j}]")
                for j, name in enumerate(["w₁", "w₂"])
            ),
            Stat("constraint_size", "Constraint τ", tau, code=size, color=FIT),
        ],
        formula=(
            rf"\text{{minimise }} J \text{{ subject to }} {_size_tex(share)} \le τ = {tex(tau)}"
            rf"\qquad λ = {tex(np.exp(ln_lambda))}"
        ),
        caption=_caption(share, w),
        basis="This view fits the first two columns alone.",
    )
