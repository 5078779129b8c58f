"""The lasso on one weight, with the others held: a parabola with a kink at 0."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from algorithms.checks import CannotFit
from algorithms.regression.partly_linear import with_powers
from algorithms.types import Floats
from explorer.core.derivation import NotApplicable, Step
from explorer.core.equation import derivative, equal, factor
from explorer.core.penalties import Penalties
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.figures.figure import Trace
from explorer.figures.highlights import graph, highlighted
from explorer.figures.marks import as_guide, dots, line, segments
from explorer.figures.palette import FIT, INK, MUTED, TEST, class_color
from explorer.figures.text import number, raised, tex, tex_name
from explorer.topics.regression.setup import DEGREE, SOURCE, fitted, penalties_of

NO_LASSO = "These steps need a lasso penalty, with λ above 0."


def _zero_line(x: Floats) -> Trace:
    return as_guide(segments(x[0], 0, x[-1], 0, MUTED, width=1))


def soft_threshold_steps(
    X: Floats, t: Floats, y: Floats, weights: Floats, penalties: Penalties, names: Sequence[str]
) -> Iterator[Step]:
    """For a fit with predictions y, whose `weights` leave out the intercept."""
    X, (l1, l2) = X - X.mean(axis=0), penalties
    if not (varying := np.flatnonzero(np.ptp(X, axis=0))).size:
        raise CannotFit("No column varies, so there is no weight to penalise.")
    # The runner-up is not the last to be dropped, and is the same column at every λ.
    ranking = np.argsort(-np.abs(t @ X[:, varying]) / np.linalg.norm(X[:, varying], axis=0))
    j = int(varying[ranking[:2][-1]])
    x, w = X[:, j], float(weights[j])
    r = t - y + w * x
    a, c, lam = float(x @ x + l2), float(x @ r), "λ_1" if l2 else "λ"
    size = 1e-3 * float(np.abs(x) @ (np.abs(t) + np.abs(X) @ np.abs(weights) / 1e3))

    def objective(v: Any, sign: float) -> Any:
        """On the side of 0 that has this sign."""
        return np.sum((r - v * x) ** 2) / 2 + l2 * v**2 / 2 + l1 * sign * v

    ends = np.array([x.min(), x.max()])
    traces = [
        dots(x, r, class_color(0), size=10 if len(x) <= 400 else 5, name="Training points"),
        line(ends, c / a * ends, MUTED, width=2, dash="dot", name="Slope c/a"),
        line(ends, w * ends, FIT, name="The lasso's slope w"),
    ]
    yield Step(
        "One weight",
        f"Take the weight $w$ of ${tex_name(names[j])}$, and hold the others. Let $x_n$ be that "
        "column less its mean, and $r_n$ what the other columns leave of the target. Two sums are "
        f"all that we need. Without ${lam}$, the best $w$ would be $c/a$.",
        [
            equal(("a", a), (r"\sum x_n^2" + " + λ_2" * bool(l2), np.sum(x**2) + l2)),
            equal(("c", c), (r"\sum x_n r_n", np.sum(x * r)), scale=size),
        ],
        figure=graph("The column x, centred", "What is left to explain, r", traces),
    )
    v = (1.7 * abs(c) + 0.5 * l1) / a * np.linspace(-1, 1, 121)
    v = v[v * (np.sign(c) or 1) >= -0.55 * v[-1]]
    parabola, fall = a * v**2 / 2 - c * v, a * w**2 / 2 - c * w + l1 * abs(w)
    traces = [
        _zero_line(v),
        line(v, parabola, FIT, dash="dot", name="Parabola"),
        line(v, l1 * np.abs(v), TEST, dash="dashdot", name="Lasso penalty"),
        line(v, parabola + l1 * np.abs(v), INK, name="Their sum"),
        *highlighted([w, fall], [f"w = {number(w)}"]),
    ]
    yield Step(
        "A parabola with a kink",
        r"Multiply out $\frac{1}{2}\sum (r_n - w x_n)^2$, and it is a parabola in $w$. The "
        f"**lasso** adds ${lam}{{|w|}}$, a V with its point at 0. "
        "So their sum has a kink at 0.",
        [
            equal(
                ("E(w) - E(0)", objective(w, np.sign(w)) - objective(0, 1)),
                (rf"\frac{{1}}{{2}} a w^2 - c w + {lam}{{|w|}}", fall),
                scale=1e-6 * float(r @ r),
            )
        ],
        figure=graph("Weight w", "E(w) − E(0)", traces),
    )
    left, right = derivative(lambda v: objective(v, -1)), derivative(lambda v: objective(v, 1))
    traces = [
        _zero_line(v),
        line([v[0], 0], [a * v[0] + left, left], INK, name="Slope of E"),
        as_guide(line([0, v[-1]], [right, a * v[-1] + right], INK)),
        segments(0, left, 0, right, TEST, width=3, dash="dot", name="The jump at 0"),
        *highlighted([w, 0]),
    ]
    yield Step(
        "The slope jumps",
        f"The slope is $a w - c$, less ${lam}$ on the left of 0 and plus ${lam}$ on the right. The "
        "minimum is where it changes sign. "
        + (
            "Here that happens within the jump, so $w$ is exactly 0."
            if w == 0
            else "Here it does so beside the jump. Raise λ until the jump spans 0."
        ),
        [
            equal(
                (rf"\text{{just {side} of 0}}", slope),
                (f"-c {sign} {lam}", -c + float(f"{sign}1") * l1),
                f"{tex(-c)} {sign} {tex(l1)}",
                scale=size,
            )
            for side, sign, slope in (("left", "-", left), ("right", "+", right))
        ],
        figure=graph("Weight w", "Slope of E", traces),
    )
    cs = 1.4 * max(abs(c), 1.5 * l1) * np.array([-1, 0, 0, 1]) + [0, -l1, l1, 0]
    traces = [
        _zero_line(cs),
        line(cs, cs / a, MUTED, width=2, dash="dot", name="Without the lasso"),
        line(cs, np.sign(cs) * np.maximum(np.abs(cs) - l1, 0) / a, FIT, name="Soft threshold"),
        *highlighted([c, w], [f"w = {number(w)}"]),
    ]
    yield Step(
        "The soft threshold",
        f"Set the slope to 0 on the side of $c$. That moves $c$ towards 0 by ${lam}$, and stops "
        "there: the **soft threshold**. Ridge would only enlarge $a$, which shrinks $w$ but never "
        "makes it 0.",
        [
            equal(
                ("w", w),
                (
                    rf"\operatorname{{sign}}(c)\,\frac{{\max({{|c|}} - {lam},\ 0)}}{{a}}",
                    np.sign(c) * max(abs(c) - l1, 0) / a,
                ),
                "-" * (c < 0) + rf"\frac{{\max({tex(abs(c))} - {factor(l1)},\ 0)}}{{{tex(a)}}}",
                scale=size / a,
            )
        ],
        figure=graph("c = Σ x r", "Weight w", traces),
    )


def lasso_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    sample, degree, penalties = SOURCE.sample(settings), settings[DEGREE], penalties_of(settings)
    if not penalties[0]:
        # A much weaker penalty has a kink too slight to see.
        raise NotApplicable(
            NO_LASSO, "Use the lasso, with ln λ = −1", penalty="lasso", lnlambda="-1"
        )
    if not (degree or sample.is_wide):
        raise NotApplicable("A constant has no weight to penalise.", "Use degree 3", degree="3")
    model = fitted(sample, degree, penalties)
    names = ["x" + raised(j) * (j > 1) for j in range(1, degree + 1)]
    return soft_threshold_steps(
        with_powers(sample.X, degree),
        sample.y,
        model.predict(sample.X),
        model.weights[1:],
        penalties,
        [*names, *sample.input_names[1:]],
    )
