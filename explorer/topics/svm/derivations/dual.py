"""From the primal, through its Lagrangian, to the dual. Its last steps are in kkt.py."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algorithms.svm import SVM
from explorer.core.derivation import NotApplicable, Step
from explorer.core.equation import MAX_TERMS, added, at_most, derivative, equal, vector
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.highlights import highlighted
from explorer.figures.text import class_tex, lowered, number, tex
from explorer.topics.svm.derivations.common import (
    HALF_SQUARE,
    NORM,
    TY,
    X_N,
    W,
    labelled,
    linear_optimum,
)
from explorer.topics.svm.derivations.kkt import bias_step, kkt_steps
from explorer.topics.svm.dual import DROP

WEIGHTED = rf"\sum α_n t_n {X_N}"
DOUBLE_SUM = rf"\sum_n \sum_m α_n α_m t_n t_m\,{X_N} \cdot \mathbf{{x}}_m"


def _lagrangian(model: SVM, dw: Any = 0, db: Any = 0) -> Any:
    """At the solution, or with these changes to its w and b."""
    w, b = model.weights + dw, model.bias + db
    L = w @ w / 2 - model.alpha @ (model.t * (model.X @ w + b) - 1 + model.slack)
    if math.isfinite(model.C):
        L += model.C * model.slack.sum() - (model.C - model.alpha) @ model.slack
    return L


def _slope(model: SVM, dw: ArrayLike = 0, db: float = 0) -> float:
    return derivative(lambda step: _lagrangian(model, step * np.asarray(dw), step * db))


def _problem(sample: Sample, model: SVM) -> Iterator[Step]:
    soft, short = math.isfinite(model.C), model.slack > 0
    negative, positive = (class_tex(sample, int(k)) for k in model.classes)
    objective = HALF_SQUARE + r" + C \sum ξ_n" * soft
    half, slack = tex(model.squared_norm / 2), tex(model.slack.sum())
    yield Step(
        "The primal problem",
        f"Point $n$ has target $t_n$: $+1$ for ${positive}$, $-1$ for ${negative}$. Its score is "
        rf"$y({X_N}) = {W} \cdot {X_N} + b$. The margin is $1/{NORM}$, so we want a small ${W}$. "
        "Each point should be on or beyond its margin boundary, the thin line where $t y$ is 1."
        + " A point may fall short by a **slack** $ξ_n$, at a price $C$."
        * soft,
        [
            rf"\text{{minimise }} {objective}",
            rf"\text{{with }} {TY} ≥ 1" + r" - ξ_n \allowbreak \text{ and } ξ_n ≥ 0" * soft,
            equal(
                (r"\text{least value}", model.primal_objective),
                rf"{half} + {tex(model.C)} \times {slack}" if soft else "",
            ),
        ],
        labelled(sample, short, "ξ", model.slack),
    )
    terms = rf"- \sum α_n ({TY} - 1 + ξ_n) \allowbreak - \sum μ_n ξ_n"
    terms = terms if soft else rf"- \sum α_n ({TY} - 1)"
    yield Step(
        "The Lagrangian",
        "Write each constraint as something that must be at least 0, and subtract it times a "
        "**Lagrange multiplier**: $α_n ≥ 0$ for the margin"
        + ", $μ_n ≥ 0$ for the slack"
        * soft
        + ". If a constraint were broken, a large multiplier could raise $L$ without limit. So we "
        f"minimise $L$ over ${W}$, $b${' and $ξ$' * soft}, and maximise it over the multipliers. "
        "The numbers are those of the solution.",
        [
            equal(
                ("L", model.primal_objective),
                (rf"{objective} \allowbreak {terms}", _lagrangian(model)),
                scale=model.alpha.sum(),
            )
        ],
        labelled(sample, model.support, "α", model.alpha),
    )


def _stationarity(sample: Sample, model: SVM) -> Iterator[Step]:
    X, t, alpha, w, kept = model.X, model.t, model.alpha, model.weights, model.support
    beta, size = alpha * t, float(np.abs(alpha @ np.abs(X)).max())
    terms = [
        rf"\allowbreak {tex(beta[n], signed=True)}\,{vector(X[n])}" for n in np.flatnonzero(kept)
    ]
    written = "".join(terms).removeprefix(r"\allowbreak ").removeprefix("+")
    yield Step(
        "Minimise over w",
        f"At a minimum each derivative is 0. That of ${HALF_SQUARE}$ is ${W}$, and that of "
        f"$y({X_N})$ is ${X_N}$. So ${W}$ is a weighted sum of the points. Only the "
        f"{kept.sum():,} with $α_n > 0$ count: the **support vectors**. Each gives its $α t$ times "
        "its coordinates.",
        [
            equal(
                (f"∂L/∂{W}", [_slope(model, dw=unit) for unit in np.eye(len(w))]),
                (f"{W} - {WEIGHTED}", w - beta @ X),
                ("0", 0),
                scale=size,
            ),
            equal(
                (W, w),
                (WEIGHTED, beta @ X),
                (
                    written if len(terms) <= MAX_TERMS and X.shape[1] < 3 else "",
                    beta[kept] @ X[kept],
                ),
                scale=size,
            ),
        ],
        labelled(sample, kept, "αt", beta),
    )
    up, down = alpha[t > 0].sum(), alpha[t < 0].sum()
    yield Step(
        "Minimise over b",
        f"$b$ enters $L$ only through each $y({X_N})$, so as $-b \\sum α_n t_n$. Setting that "
        "derivative to 0 says that the α of one class add up to the α of the other: the two "
        "classes push on the boundary equally hard.",
        [
            equal(
                ("∂L/∂b", _slope(model, db=1)), (r"-\sum α_n t_n", -beta.sum()), ("0", 0), scale=up
            ),
            equal(
                (r"\sum α_n t_n", model.balance),
                added(map(tex, beta[kept])) or f"{tex(up)} - {tex(down)}",
                ("0", 0),
                scale=up,
            ),
            equal((r"\sum_{t_n > 0} α_n", up), (r"\sum_{t_n < 0} α_n", down)),
        ],
        labelled(sample, kept, "αt", beta),
    )
    if math.isinf(model.C):
        yield Step(
            "No limit on α",
            "A hard margin has no slack to minimise over, so nothing limits α from above. Lower "
            "$C$ with the slider, and this step gives $α_n ≤ C$.",
            [equal((r"\max_n α_n", alpha.max()))],
            labelled(sample, kept, "α", alpha),
        )
        return
    n, mu = int(np.argmin(np.where(kept, alpha, np.inf))), model.C - alpha
    yield Step(
        "Minimise over ξ",
        "$ξ_n$ enters $L$ times $C - α_n - μ_n$, so that must be 0. Since $μ_n ≥ 0$, no α can "
        "exceed $C$: no point can push harder than the price of its slack. This limit holds back "
        f"{model.at_bound.sum():,} of the points.",
        [
            equal(("α_n + μ_n", alpha + mu), ("C", model.C), value=False),
            at_most(("0", 0), ("α_n", alpha), ("C", model.C), value=False),
            equal((f"μ_{{{n + 1}}}", mu[n]), f"{tex(model.C)} - {tex(alpha[n])}", scale=model.C),
        ],
        highlighted(
            sample.points[chosen := model.at_bound | (np.arange(len(t)) == n)],
            [
                f"α{lowered(n + 1) * int(m == n)} = {number(alpha[m])}"
                for m in np.flatnonzero(chosen)
            ],
        ),
    )


def _dual(sample: Sample, model: SVM) -> Iterator[Step]:
    X, alpha, w, kept = model.X, model.alpha, model.weights, model.support
    beta, total, soft = alpha * model.t, float(alpha.sum()), math.isfinite(model.C)
    vectors = labelled(sample, kept, "α", alpha)
    yield Step(
        "Substitute",
        f"Multiply $L$ out. The term in $b$ is 0 by step 4{', and those in $ξ$ by step 5' * soft}. "
        f"By step 3 the sum beside ${W}$ is ${W}$ itself, so the first two terms are "
        f"${HALF_SQUARE} - {NORM}^2$.",
        [
            equal(
                ("L", _lagrangian(model)),
                (
                    rf"{HALF_SQUARE} - {W} \cdot {WEIGHTED} \allowbreak - b \sum α_n t_n"
                    + r" \allowbreak + \sum (C - α_n - μ_n) ξ_n" * soft
                    + r" \allowbreak + \sum α_n",
                    w @ w / 2 - w @ (beta @ X) - model.bias * beta.sum() + total,
                ),
                (rf"\sum α_n - {HALF_SQUARE}", total - w @ w / 2),
                scale=total,
            )
        ],
        vectors,
    )
    double_sum = float(beta[kept] @ (X[kept] @ X[kept].T) @ beta[kept])
    yield Step(
        "The dual problem",
        f"Write both ${W}$ in ${NORM}^2$ as sums, and only α is left. We maximise over it: this is "
        "the **dual problem**, which a solver such as SMO solves. The primal is convex, so its "
        "minimum, from step 1, equals the dual's maximum.",
        [
            rf"\text{{maximise }} \sum α_n \allowbreak - \frac{{1}}{{2}} {DOUBLE_SUM}",
            equal(
                (rf"\text{{with }} 0 ≤ α_n {'≤ C' * soft} \text{{ and }} \sum α_n t_n", beta.sum()),
                ("0", 0),
                scale=total,
            ),
            equal(
                (r"\text{dual}", total - double_sum / 2),
                f"{tex(total)} - {tex(double_sum / 2)}",
                (r"\,\text{primal}", model.primal_objective),
                scale=total,
            ),
        ],
        vectors,
    )


def dual_steps(settings: Settings, scene: Scene) -> Iterator[Step]:
    if settings[DROP]:
        raise NotApplicable("These steps speak of all the points.", "Bring them back", drop="false")
    sample, model = linear_optimum(settings)
    yield from _problem(sample, model)
    yield from _stationarity(sample, model)
    yield from _dual(sample, model)
    yield from kkt_steps(sample, model, scene)
    yield bias_step(sample, model)
