"""What a ridge penalty changes in the normal equations, and what it shrinks."""

from collections.abc import Iterator

import numpy as np

from algorithms.regression.cost import cost, penalty
from explorer.core.derivation import NotApplicable, Step
from explorer.core.equation import derivative, equal, factor, products
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.figures.figure import Axis, Figure
from explorer.figures.highlights import graph, highlighted
from explorer.figures.marks import bars, line
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, TEST
from explorer.figures.text import lowered, tex
from explorer.topics.regression.derivations.common import PHI_T, Fit, T, W, ridge_fit, solve_step
from explorer.topics.regression.setup import penalties_of


def _slopes_cancel(fit: Fit, l2: float, size: float) -> Step:
    j = 1 + int(np.abs(fit.model.weights[1:]).argmax())
    column, w = fit.Phi[:, j], fit.model.weights[j]
    cost_slope, curvature = -l2 * w, column @ column
    change = (abs(cost_slope) / (curvature + l2) or 1) * np.linspace(-2.5, 2.5, 81)
    J = cost_slope * change + curvature * change**2 / 2
    penalty_term = l2 * (w * change + change**2 / 2)
    traces = [
        line(change, J, FIT, dash="dot", name="Cost J"),
        line(change, penalty_term, TEST, dash="dashdot", name="Penalty"),
        line(change, J + penalty_term, INK, name="Their sum, E"),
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
                f"{tex(cost_slope)} + {products([l2], [w])}",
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
    sample, model, Phi, errors = fit = ridge_fit(settings, l2)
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
        [ridge_fit(settings, 0.0).curve(ACCENT, "With λ = 0", width=2.5, dash="dot")],
    )
    size = (fit.round_off + 1e-3 * float(np.abs(t).max())) * float(np.abs(Phi).sum(axis=0).max())
    yield _slopes_cancel(fit, l2, size)
    matrix = Phi.T @ Phi + l2 * np.diag(np.arange(len(w)) > 0)
    yield Step(
        "The normal equations",
        "Do so for every weight, and collect the terms. The only change from least squares is "
        "$λ$ on the diagonal. Here $I$ is the identity matrix, but with 0 in the place of $w_0$.",
        [equal((f"({PHI_T}Φ + λI){W}", matrix @ w), (PHI_T + T, Phi.T @ t), scale=size)],
        fit.residual_marks(),
    )
    yield solve_step(fit, matrix, f"{PHI_T}Φ + λI")
    yield _shrinkage(fit, l2)
