"""The log-odds of two Gaussians, multiplied out: a conic, or with one covariance a line."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.bayes.gaussian_bayes import log_odds_form
from explorer.core.derivation import Step
from explorer.core.equation import added, equal, factor, products, score_working
from explorer.core.log_odds_steps import Odds
from explorer.core.posterior import worked_place
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.frame import Frame
from explorer.figures.plane import sample_figure, sample_points
from explorer.figures.text import tex
from explorer.topics.bayes.derivations.common import (
    DISTANCE,
    MU,
    X,
    contours_through,
    gaussian_at,
    regular_fit,
)
from explorer.topics.bayes.setup import SOURCE, Model, form_of

B, M = r"\mathbf{b}", r"\mathbf{M}"
ZOOM = 1.5  # frames added on each side, to show more of a conic


def _conic(odds: Odds, model: Model) -> Step:
    sample, square = odds.sample, log_odds_form(model)[0]
    edges = np.array(sample.frame) + ZOOM * np.repeat(sample.frame.size, 2) * [-1, 1, -1, 1]
    far = replace(sample, frame=Frame(*edges.tolist()))
    points = sample_points(far, np.full(len(far.y), 6.0))
    conic = replace(odds, sample=far, model=model).level(0, "a = 0, with a Σ for each class")
    figure = replace(sample_figure(far, [*points, conic]), editable=False)
    text = "The boundary is where $a$ is 0. With a $Σ$ for each class, that equation has degree 2"
    if len(square) > 2:
        text += ". Its solutions are a curved surface, which the plot's plane cuts in a **conic**."
        return Step("Own Σ: a conic", text, [equal((M, square))], figure=figure)
    (p, q), (_, r) = square
    determinant = np.linalg.det(square)
    return Step(
        "Own Σ: a conic",
        f"{text}, so it is a **conic**: an ellipse if the determinant of ${M}$ is positive, and a "
        "hyperbola if it is negative. This is **quadratic discriminant analysis** (QDA). The plot "
        "shows it from further away.",
        [
            equal(
                (rf"\det {M}", determinant),
                ("M_{11} M_{22} - M_{12}^2", p * r - q * q),
                f"{products([p], [r])} - {factor(q)}^2",
            )
        ],
        figure=figure,
    )


def _line(odds: Odds, model: Model) -> Step:
    odds = replace(odds, model=model)
    first, second = (gaussian_at(model, k, odds.x) for k in (0, 1))
    square, b, c = log_odds_form(model)
    lower, upper = (f"{{{name}}}" for name in odds.names[:2])
    return Step(
        "Shared Σ: a line",
        f"If the classes share one $Σ$, the two halves of ${M}$ cancel. No squares are left, so "
        "the boundary is straight: **linear discriminant analysis** (LDA). The priors are only in "
        "$c$, so they shift the line and do not turn it.",
        [
            equal((M, square), ("0", 0), scale=float(np.abs(first.precision).max())),
            equal(
                (B, b),
                (
                    f"Σ^{{-1}}({MU}_{upper} - {MU}_{lower})",
                    first.precision @ (second.mean - first.mean),
                ),
            ),
            equal(
                ("a", odds.value),
                (rf"{B} \cdot {X} + c", b @ odds.x + c),
                score_working(b, odds.x, c),
                scale=1e-3 * (1 + abs(c)),
            ),
        ],
        [odds.level(0, "a = 0, with a shared Σ"), *odds.ring()],
    )


def boundary_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    sample = SOURCE.sample(settings)
    form = form_of(settings, sample)
    model = regular_fit(sample, form)
    odds = Odds(sample, model, settings[ASK] or worked_place(sample), (1, 0))
    x, (lower, upper) = odds.x, (f"{{{name}}}" for name in odds.names[:2])
    first, second = gaussians = [gaussian_at(model, k, x) for k in (0, 1)]
    logs = model.log_likelihood(x[None])[0]
    yield Step(
        "The log of a Gaussian",
        rf"The logarithm of a Gaussian is $-Δ^2/2 - \ln Z$. Here $Δ^2$ is ${DISTANCE}$, the "
        rf"squared **Mahalanobis distance**, and $Z$ is $\sqrt{{\det 2πΣ}}$.",
        [
            equal(
                (rf"\ln p({X} \mid {odds.names[k]})", logs[k]),
                ("", -gaussians[k].squared_distance / 2 - gaussians[k].log_normaliser),
                rf"-\frac{{{tex(gaussians[k].squared_distance)}}}{{2}}"
                f" - {factor(gaussians[k].log_normaliser)}",
                scale=1e-3,
            )
            for k in odds.pair
        ],
        contours_through(odds, model),
    )
    written, prior = odds.prior_term
    terms = [
        prior,
        first.log_normaliser - second.log_normaliser,
        (first.squared_distance - second.squared_distance) / 2,
    ]
    yield Step(
        "Subtract",
        f"Put these into the **log-odds** $a$ of ${upper}$ against ${lower}$. A class gains by "
        f"being common, by being narrow, and by being near. Only the last depends on ${X}$.",
        [
            equal(
                ("a", odds.value),
                (
                    rf"{written} + \ln \frac{{Z_{lower}}}{{Z_{upper}}} \allowbreak"
                    rf" + \frac{{Δ_{lower}^2 - Δ_{upper}^2}}{{2}}",
                    sum(terms),
                ),
                added(map(tex, terms)),
                scale=1e-3,
            )
        ],
        odds.level_marks(),
    )
    square, b, c = log_odds_form(model)
    terms = [float(x @ square @ x), float(b @ x), c]
    yield Step(
        "Multiply out",
        f"Multiply out each $Δ^2$, and sort the terms by their power of ${X}$. All that has no "
        f"${X}$ in it goes into $c$.",
        [
            equal(
                ("a", odds.value),
                (rf"{X}^\mathsf{{T}}{M}{X} + {B} \cdot {X} + c", sum(terms)),
                added(map(tex, terms)),
                scale=1e-3 * (1 + abs(c)),
            ),
            equal(
                (M, square),
                (
                    rf"\frac{{1}}{{2}}(Σ_{lower}^{{-1}} - Σ_{upper}^{{-1}})",
                    (first.precision - second.precision) / 2,
                ),
                scale=float(np.abs(first.precision).max()),
                value=False,
            ),
            equal(
                (B, b),
                (
                    f"Σ_{upper}^{{-1}}{MU}_{upper} - Σ_{lower}^{{-1}}{MU}_{lower}",
                    second.precision @ second.mean - first.precision @ first.mean,
                ),
            ),
        ],
        [odds.level(0, "a = 0"), *odds.ring()],
    )
    yield _conic(odds, regular_fit(sample, form._replace(shared=False)))
    yield _line(odds, regular_fit(sample, form._replace(shared=True)))
