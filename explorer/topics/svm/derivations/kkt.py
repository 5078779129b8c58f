"""The end of the dual's derivation: the KKT conditions, and the b that they give."""

import math
from collections.abc import Iterator

import numpy as np

from algorithms.svm import SVM
from algorithms.types import Bools
from explorer.core.derivation import Step
from explorer.core.equation import at_most, equal, factor, products
from explorer.core.scene import Scene
from explorer.data.sample import Sample
from explorer.figures.highlights import highlighted, numbered_point
from explorer.figures.text import tex
from explorer.topics.svm.derivations.common import TY, W, labelled, point


def kkt_steps(sample: Sample, model: SVM, scene: Scene) -> Iterator[Step]:
    alpha, xi, soft = model.alpha, model.slack, math.isfinite(model.C)
    ty, size = model.t * model.decision(model.X), max(1, model.primal_objective)
    free, capped, inactive = model.support & ~model.at_bound, model.at_bound, ~model.support
    surplus = f"{TY} - 1{' + ξ_n' * soft}"
    zeros = [equal((f"α_n ({surplus})", alpha * (ty - 1 + xi)), ("0", 0), scale=size)]
    if soft:
        zeros.append(equal(("(C - α_n) ξ_n", (model.C - alpha) * xi), ("0", 0), scale=size))
    yield Step(
        "The KKT conditions",
        "At the solution $L$ equals the primal, so the terms that step 2 subtracted add up to 0. "
        "None is negative, so each is 0: a multiplier is 0, or its constraint is **tight**, an "
        "equality. This is **complementary slackness**. With the constraints and steps 3 to 5, it "
        "makes up the Karush–Kuhn–Tucker or **KKT conditions**.",
        zeros,
        labelled(sample, model.support, "ty", ty),
    )

    def case(alphas: str, among: Bools) -> str:
        return rf"{alphas}\ \text{{({among.sum():,} here):}} \quad"

    at_zero = case(r"α_n \text{ is } 0", inactive)
    cases = [
        at_most((f"{at_zero} 1", 1), (TY, ty[inactive]), value=False),
        equal((f"{case('0 < α_n' + ' < C' * soft, free)} {TY}", ty[free]), ("1", 1), scale=10),
    ]
    if soft:
        at_limit = case(r"α_n \text{ is } C", capped)
        cases.append(at_most((f"{at_limit} {TY}", ty[capped]), ("1", 1), value=False))
    yield Step(
        "Three kinds of point" if soft else "Two kinds of point",
        "If $α_n > 0$, its constraint is tight"
        + (
            ", so $t y$ is $1 - ξ_n$. If $α_n < C$, then $μ_n > 0$, so there is no slack. A point "
            "is thus beyond the margin, on it, or inside it, as its α is 0, in between, or $C$."
            if soft
            else ", so the point is on the margin. A point beyond the margin has no α."
        ),
        cases,
        figure=scene.side,
    )


def bias_step(sample: Sample, model: SVM) -> Step:
    X, t, w = model.X, model.t, model.weights
    free = np.flatnonzero(model.support & ~model.at_bound)
    if len(free):
        n = int(free[0])
        x, target = point(n), f"t_{{{n + 1}}}"
        working = products(w, X[n]) or tex(w @ X[n])
        return Step(
            "Find b",
            f"The dual gave α, and step 3 gave ${W}$. For $b$, take any support vector on the "
            "margin. Its $t y$ is 1 and its $t$ is ±1, so its score equals its target. With few "
            "points you can work by hand: write that equation for each support vector, and solve. "
            f"If there are only two, steps 3 and 4 add that ${W}$ is α times their difference.",
            [
                equal((rf"{W} \cdot {x} + b", w @ X[n] + model.bias), (target, t[n]), scale=10),
                equal(
                    ("b", model.bias),
                    (rf"{target} - {W} \cdot {x}", t[n] - w @ X[n]),
                    f"{t[n]:.0f} - ({working})",
                    scale=10,
                ),
            ],
            numbered_point(sample, n),
        )
    on_margin, raises = t - X @ w, (t > 0) != model.at_bound
    low, high = on_margin[raises].max(), on_margin[~raises].min()
    return Step(
        "Find b",
        "A support vector with $0 < α < C$ would fix $b$, since its score equals its target. Here "
        "there is none. The last step's inequalities then leave a range of $b$, all equally good, "
        "and we take its middle.",
        [
            equal(
                ("b", model.bias),
                ("", (low + high) / 2),
                rf"({tex(low)} + {factor(high)})/2",
                scale=10,
            )
        ],
        highlighted(sample.points[model.support]),
    )
