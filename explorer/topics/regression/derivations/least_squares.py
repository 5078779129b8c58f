"""From the sum of squares to the normal equations."""

from collections.abc import Iterator

import numpy as np

from algorithms.regression.cost import cost
from explorer.core.derivation import NotApplicable, Step
from explorer.core.equation import derivative, equal
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.figures.highlights import graph, highlighted, tangent
from explorer.figures.marks import dots, line
from explorer.figures.palette import FIT, INK
from explorer.figures.text import lowered, tex
from explorer.topics.regression.derivations.common import PHI_T, Fit, T, W, ridge_fit, solve_step
from explorer.topics.regression.setup import penalties_of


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
    sample, model, Phi, errors = fit = ridge_fit(settings, 0.0)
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
    yield solve_step(fit, Phi.T @ Phi, f"{PHI_T}Φ")
