"""From the sum of squares to the normal equations, with and without a ridge penalty."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.regression.cost import cost, penalty
from algorithms.regression.descent import with_ones
from algorithms.regression.partly_linear import with_powers
from algorithms.types import Floats
from explorer.core.derivation import NotApplicable, Step
from explorer.core.equation import derivative, equal, factor, products
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.highlights import graph, highlighted, tangent
from explorer.figures.marks import bars, dots, line, segments
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, TEST, pale
from explorer.figures.plane import curve_xs
from explorer.figures.text import lowered, tex
from explorer.topics.regression.setup import DEGREE, SOURCE, Model, fitted, penalties_of

W, T = r"\mathbf{w}", r"\mathbf{t}"
PHI_T = r"Φ^\mathsf{T}"
MAX_CONDITION = 1e9  # beyond this, solving as written loses the digits that are checked


class Fit(NamedTuple):
    sample: Sample
    model: Model
    Phi: Floats
    errors: Floats  # y − t

    @property
    def round_off(self) -> float:
        """The scale of Φw: large weights cancel, and leave their rounding errors."""
        return 1e-6 * float((np.abs(self.Phi) @ np.abs(self.model.weights)).max())

    def residual_marks(self) -> list[Trace]:
        (x, t), above = self.sample.points.T, self.errors > 0
        width = 5 if len(t) <= 60 else 1.5
        return [
            segments(x[own], t[own], x[own], (t + self.errors)[own], color, width=width, name=name)
            for own, color, name in ((above, ACCENT, "y > t"), (~above, TEST, "y < t"))
        ]

    def curve(self, color: str, name: str, *, width: float = 10, dash: str = "solid") -> Trace:
        x = curve_xs(self.sample)
        y = self.model.predict(self.sample.inputs_at(x))
        return line(x, y, color, width=width, dash=dash, name=name)


def _fit(settings: Settings, l2: float) -> Fit:
    sample, degree = SOURCE.sample(settings), settings[DEGREE]
    model = fitted(sample, degree, (0.0, l2))
    Phi = with_ones(with_powers(sample.X, degree))
    return Fit(sample, model, Phi, model.predict(sample.X) - sample.y)


def _solve(fit: Fit, matrix: Floats, written: str) -> Step:
    w, marks = fit.model.weights, [fit.curve(pale(ACCENT, 0.35), "These weights")]
    if np.linalg.cond(matrix) > MAX_CONDITION:
        return Step(
            "Solve",
            f"One would now multiply by the inverse of ${written}$. Here that matrix is singular, "
            "or so nearly that the inverse loses its digits. The page factorises $Φ$ instead, and "
            "of several best fits takes the one with the smallest weights.",
            [equal((W, w))],
            marks,
        )
    solved = np.linalg.solve(matrix, fit.Phi.T @ fit.sample.y)
    return Step(
        "Solve",
        f"These are {len(w)} linear equations in as many weights, so one solve gives the fit, with "
        "no search. The cost is a bowl, so its only flat point is its minimum.",
        [equal((W, w), (f"({written})^{{-1}} {PHI_T}{T}", solved))],
        marks,
    )


def _gradient(fit: Fit) -> Step:
    j = min(1, fit.Phi.shape[1] - 1) if fit.Phi[:, :2].any(axis=0).all() else 0
    column, errors = fit.Phi[:, j], fit.errors
    shift = np.linalg.norm(errors) + 0.2 * np.linalg.norm(fit.sample.y)
    reach = float((shift or 1) / np.linalg.norm(column))
    moved, changes = errors + reach * column, reach * np.linspace(-1.6, 1.6, 81)
    costs = [cost(errors + change * column, 0 * errors) for change in changes]
    slope = derivative(lambda change: np.sum((errors + change * column) ** 2) / 2, reach)
    moved_cost = float(moved @ moved / 2)
    traces = [
        line(changes, costs, FIT, name="Cost J"),
        tangent(reach, moved_cost, slope, 0.5 * reach),
        dots(0, errors @ errors / 2, INK, size=14, name="The fit"),
        *highlighted([reach, moved_cost]),
    ]
    return Step(
        "The gradient",
        "By the chain rule, a point adds its error times $φ_{nj}$ to the slope along $w_j$. Here "
        f"$w_{j}$ is moved by ${tex(reach)}$, to the ring. All the slopes together are the "
        rf"**gradient**, ${PHI_T}(Φ{W} - {T})$.",
        [
            equal(
                (rf"\frac{{∂J}}{{∂w_{j}}}", slope),
                (rf"\sum_n (y(x_n) - t_n)\,φ_{{n{j}}}", moved @ column),
            )
        ],
        figure=graph(f"Change in w{lowered(j)}", "Cost J", traces),
    )


def normal_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    if any(penalties_of(settings)):
        raise NotApplicable(
            "These steps are for the fit with no penalty.", "Use λ = 0", lnlambda="-inf"
        )
    sample, model, Phi, errors = fit = _fit(settings, 0.0)
    t, w, n = sample.y, model.weights, int(np.abs(errors).argmax())
    row, size = f"φ_{{{n + 1}}}", fit.round_off + 1e-3 * float(np.abs(t).max())
    yield Step(
        "The design matrix",
        "Write the powers $1, x, x^2, …$ of point $n$"
        + ", and its other features," * sample.is_wide
        + " as a row $φ_n$. The rows make the **design matrix** $Φ$. The curve bends in $x$, but "
        f"it is linear in the weights: its values are $Φ{W}$.",
        [
            equal((row, Phi[n])),
            equal((W, w)),
            equal(
                (f"y(x_{{{n + 1}}})", t[n] + errors[n]),
                (rf"{row} \cdot {W}", Phi[n] @ w),
                scale=size,
            ),
        ],
        highlighted([sample.points[n, 0], t[n] + errors[n]], [f"y(x{lowered(n + 1)})"]),
    )
    yield Step(
        "The cost",
        "Each **residual** is the curve's value less the target. Square them, so that those above "
        "and below do not cancel, and add. The ½ only tidies the derivative.",
        [
            equal(
                ("J", cost(t + errors, t)),
                (r"\frac{1}{2} \sum_n (y(x_n) - t_n)^2", errors @ errors / 2),
                (rf"\frac{{1}}{{2}} ‖Φ{W} - {T}‖^2", np.sum((Phi @ w - t) ** 2) / 2),
                scale=size * float(np.abs(t).sum()),
            )
        ],
        fit.residual_marks(),
    )
    yield _gradient(fit)
    size *= float(np.abs(Phi).sum(axis=0).max())
    up, down = errors[errors > 0].sum(), -errors[errors < 0].sum()
    yield Step(
        "The normal equations",
        "At the minimum every slope is 0. That gives the **normal equations**: the residuals are "
        "orthogonal, or normal, to each column of $Φ$. The first column is all 1, so the residuals "
        "above and below balance.",
        [
            equal((f"{PHI_T}(Φ{W} - {T})", Phi.T @ errors), ("0", 0), scale=size),
            equal((f"{PHI_T}Φ{W}", Phi.T @ Phi @ w), (PHI_T + T, Phi.T @ t), scale=size),
            equal(
                (r"\sum_n (y(x_n) - t_n)", errors.sum()),
                f"{tex(up)} - {tex(down)}" if up > 1e-6 * size else "",
                ("0", 0),
                scale=size,
            ),
        ],
        fit.residual_marks(),
    )
    yield _solve(fit, Phi.T @ Phi, f"{PHI_T}Φ")


def _balance(fit: Fit, l2: float, size: float) -> Step:
    j = 1 + int(np.abs(fit.model.weights[1:]).argmax())
    column, w = fit.Phi[:, j], fit.model.weights[j]
    pull, curvature = -l2 * w, column @ column
    change = (abs(pull) / (curvature + l2) or 1) * np.linspace(-2.5, 2.5, 81)
    J, price = pull * change + curvature * change**2 / 2, l2 * (w * change + change**2 / 2)
    traces = [
        line(change, J, FIT, dash="dot", name="Cost J"),
        line(change, price, TEST, dash="dashdot", name="Penalty"),
        line(change, J + price, INK, name="Their sum, E"),
        *highlighted([0, 0]),
    ]
    slope = derivative(lambda d: (np.sum((fit.errors + d * column) ** 2) + l2 * (w + d) ** 2) / 2)
    return Step(
        "Two slopes cancel",
        "The penalty adds $λ w_j$ to the slope along $w_j$. At the minimum of $E$ the two slopes "
        "cancel: $J$ would have the weight larger, and the penalty pulls it towards 0. Here is the "
        "largest weight.",
        [
            equal(
                (rf"\frac{{∂E}}{{∂w_{{{j}}}}}", slope),
                (
                    rf"\sum_n (y(x_n) - t_n)\,φ_{{n{j}}} + λ w_{{{j}}}",
                    fit.errors @ column + l2 * w,
                ),
                f"{tex(pull)} + {products([l2], [w])}",
                ("0", 0),
                scale=size,
            )
        ],
        figure=graph(f"Change in w{lowered(j)}", "Change in each term", traces),
    )


def _shrinkage(fit: Fit, l2: float) -> Step:
    columns, t = fit.Phi[:, 1:], fit.sample.y
    U, d, _ = np.linalg.svd(columns - columns.mean(axis=0), full_matrices=False)
    kept, positions = d**2 / (d**2 + l2), np.arange(1, len(d) + 1)
    ticks = {float(k): str(k) for k in positions[:: 1 + len(d) // 16]}
    return Step(
        "What ridge shrinks",
        r"Split the centred columns into principal directions $\mathbf{u}_i$, with singular values "
        "$d_i$. Least squares keeps all of the targets' part along each. Ridge keeps a share "
        "$s_i$, which is small where the columns hardly vary.",
        [
            equal(
                (rf"Φ{W} - \bar{{t}}", t + fit.errors - t.mean()),
                (
                    rf"\sum_i s_i\,(\mathbf{{u}}_i \cdot {T})\,\mathbf{{u}}_i",
                    U @ (kept * (U.T @ (t - t.mean()))),
                ),
                scale=fit.round_off + float(np.abs(t).max()),
                value=False,
            ),
            equal((r"s_i", kept), (r"\frac{d_i^2}{d_i^2 + λ}", d**2 / (d**2 + l2))),
        ],
        figure=Figure(
            Axis("Principal direction i", 0.4, len(d) + 0.6, ticks=ticks),
            Axis("Share that is kept", 0, 1.08),
            [
                bars(positions, kept, FIT, name="Ridge"),
                line([0, len(d) + 1], [1, 1], MUTED, width=2, dash="dot", name="Least squares"),
            ],
        ),
    )


def ridge_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    l1, l2 = penalties_of(settings)
    if l1 or not l2:
        strength = {} if l1 else {"lnlambda": "-5"}
        raise NotApplicable(
            "These steps need a ridge penalty, with λ above 0.",
            "Use a ridge penalty",
            penalty="ridge",
            **strength,
        )
    sample, model, Phi, errors = fit = _fit(settings, l2)
    t, w = sample.y, model.weights
    if len(w) == 1:
        raise NotApplicable("A constant has no weight to penalise.", "Use degree 3", degree="3")
    J, squared = float(errors @ errors / 2), float(w[1:] @ w[1:])
    yield Step(
        "Add a penalty",
        "**Ridge regression** adds $λ/2$ times the sum of the squared weights to the cost. It "
        "leaves out $w_0$, so that shifting all the targets only shifts the curve.",
        [
            equal(
                ("E", cost(t + errors, t) + penalty(w[1:], l2=l2)),
                (rf"J + \frac{{λ}}{{2}} ‖{W}‖^2", J + l2 / 2 * squared),
                rf"{tex(J)} + \frac{{{tex(l2)}}}{{2}} \times {factor(squared)}",
                scale=1e-6 * float(t @ t),
            )
        ],
        [_fit(settings, 0.0).curve(ACCENT, "With λ = 0", width=2.5, dash="dot")],
    )
    size = (fit.round_off + 1e-3 * float(np.abs(t).max())) * float(np.abs(Phi).sum(axis=0).max())
    yield _balance(fit, l2, size)
    matrix = Phi.T @ Phi + l2 * np.diag(np.arange(len(w)) > 0)
    yield Step(
        "The normal equations",
        "Do so for every weight, and collect the terms. The only change from least squares is "
        "$λ$ on the diagonal. Here $I$ is the identity matrix, but with 0 in the place of $w_0$.",
        [equal((f"({PHI_T}Φ + λI){W}", matrix @ w), (PHI_T + T, Phi.T @ t), scale=size)],
        fit.residual_marks(),
    )
    yield _solve(fit, matrix, f"{PHI_T}Φ + λI")
    yield _shrinkage(fit, l2)
