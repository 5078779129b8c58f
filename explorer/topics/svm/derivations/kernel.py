"""The kernel trick: the dual and the prediction need only dot products."""

from collections.abc import Iterator

import numpy as np

from algorithms.svm import RBF, Kernel, Polynomial
from algorithms.types import Floats
from explorer.core.derivation import NotApplicable, Step
from explorer.core.equation import equal, factor
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.figures.figure import Trace
from explorer.figures.highlights import highlighted
from explorer.figures.marks import segments, xy
from explorer.figures.palette import ACCENT
from explorer.figures.text import tex
from explorer.topics.svm.derivations.common import X_N, W, optimum
from explorer.wording import counted

X, Z = r"\mathbf{x}", r"\mathbf{z}"
K, DOT = f"k({X}, {Z})", rf"{X} \cdot {Z}"
MAX_FEATURES = 500


def _as_features(kernel: Kernel, x: Floats, z: Floats, marks: list[Trace]) -> Step:
    k = float(kernel(x[None], z[None])[0, 0])
    if isinstance(kernel, RBF):
        gamma, squared = kernel.gamma, np.sum((x - z) ** 2)
        return Step(
            "The RBF kernel",
            rf"Multiply out the square. The outer terms only rescale $φ({X})$ and $φ({Z})$. The "
            f"middle one gives a power series in ${DOT}$, with every power: infinitely many "
            "features, for the price of one distance.",
            [
                equal(
                    (K, k),
                    (rf"\exp(-γ‖{X} - {Z}‖^2)", np.exp(-gamma * squared)),
                    (
                        rf"\exp(-γ‖{X}‖^2 + 2γ\,{DOT} - γ‖{Z}‖^2)",
                        np.exp(-gamma * (x @ x) + 2 * gamma * (x @ z) - gamma * (z @ z)),
                    ),
                    rf"\exp(-{tex(gamma)} \times {tex(squared)})",
                    scale=1e-6,
                )
            ],
            marks,
        )
    assert isinstance(kernel, Polynomial)
    features, power = kernel.dimension(len(x)), kernel.degree
    dot = k
    if features <= MAX_FEATURES:
        dot = float(np.prod(kernel.features(np.array([x, z])), axis=0).sum())
    return Step(
        "The polynomial kernel",
        f"Multiply out the power. Each term is a product of up to {counted(power, 'input')} of "
        f"${X}$, times the same product for ${Z}$. So it is a dot product of {features:,} "
        "features, found with one short sum.",
        [
            equal(
                (K, k),
                (rf"φ({X}) \cdot φ({Z})", dot),
                (rf"({DOT} + 1)^{power}", (x @ z + 1) ** power),
                rf"({factor(float(x @ z))} + 1)^{power}",
                scale=1e-6 * float(abs(x) @ abs(z) + 1) ** power,
            )
        ],
        marks,
    )


def kernel_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    sample, model = optimum(settings)
    if not isinstance(kernel := model.kernel, RBF | Polynomial):
        raise NotApplicable(
            "The linear kernel adds no features.", "Use the RBF kernel", kernel="rbf"
        )
    kept = np.flatnonzero(model.support)
    vectors, beta, total = model.X[kept], (model.alpha * model.t)[kept], model.alpha.sum()
    half = float(beta @ kernel(vectors, vectors) @ beta) / 2
    yield Step(
        "Only dot products",
        rf"Replace each point ${X}$ by features $φ({X})$. The dual holds the points only in dot "
        rf"products, so all it needs is the **kernel** ${K}$, which stands for "
        rf"$φ({X}) \cdot φ({Z})$. The problem and its solver stay the same.",
        [
            equal(
                (r"\text{dual}", model.dual_objective),
                (
                    r"\sum α_n \allowbreak - \frac{1}{2} \sum_n \sum_m α_n α_m t_n t_m"
                    rf"\,k({X_N}, {X}_m)",
                    total - half,
                ),
                f"{tex(total)} - {tex(half)}",
                scale=total,
            )
        ],
        highlighted(sample.points[kept]),
    )
    pair = [int(np.argmax(model.alpha * model.t)), int(np.argmin(model.alpha * model.t))]
    x, z = model.X[pair]
    yield _as_features(kernel, x, z, highlighted(sample.points[pair], ["x", "z"]))

    place = settings[ASK] or sample.points[np.argmax(model.functional_margins)]
    x = sample.inputs_at(place)
    shares = beta * kernel(x, vectors)[0]
    largest = kept[np.argsort(-np.abs(shares))[:6]]
    up, down = shares[shares > 0].sum(), -shares[shares < 0].sum()
    yield Step(
        "Predict without w",
        rf"${W}$ is $\sum α_n t_n φ({X_N})$, so the score ${W} \cdot φ({X}) + b$ needs only "
        "kernels too: one for each support vector. Below are its positive terms, its negative "
        "ones, and $b$. Choose Ask to move the point.",
        [
            equal(
                (f"y({X})", model.decision(x)[0]),
                (rf"\sum α_n t_n\,k({X_N}, {X}) + b", shares.sum() + model.bias),
                f"{tex(up)} - {tex(down)} {tex(model.bias, signed=True)}",
                scale=1e-3 * (up + down),
            )
        ],
        [
            segments(*xy(sample.points[largest]), place[0], place[1], ACCENT, name="Largest terms"),
            *highlighted(place, ["x"]),
        ],
    )
