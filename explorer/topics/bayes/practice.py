"""The Bayes classifier by hand: a posterior on a line, and the linear boundary of six points."""

import math
from random import Random

import numpy as np

from algorithms.bayes.gaussian_bayes import fit_gaussian_bayes, log_odds_form
from algorithms.bayes.thresholds import TwoNormals, two_normals
from algorithms.types import Floats, Ints
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import line, segments
from explorer.figures.palette import ACCENT, class_color
from explorer.practice.links import live_link, page_link
from explorer.practice.plots import class_points, level_line, plane_axes, squared_paper
from explorer.practice.points import class_table
from explorer.practice.problem import Blank, Choose, Kind, Option, Problem, Step, require
from explorer.practice.text import cleaned, factor, num, total, vector

XS = np.linspace(-5, 5, 101)
AXES = plane_axes(-3, 3)
OFFSETS = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 0), (0, 2), (2, 1), (1, -2)]
W, X = r"\mathbf{w}", r"\mathbf{x}"
NO_PRIOR = "You have left out the priors."


def _densities(classes: TwoNormals, x: float) -> Figure:
    curves = [
        line(XS, heights, class_color(k), name=f"p(x | {'AB'[k]})")
        for k, heights in enumerate(classes.likelihood(XS).T)
    ]
    top = 0.44 / classes.sds.min()
    at = segments(x, 0, x, top, ACCENT, width=2, dash="dot", name="The point")
    return Figure(Axis("x", -5, 5), Axis("Density", 0, top), [*curves, at])


def posterior(random: Random) -> Problem:
    half, sd = random.choice((0.5, 1, 1.5, 2)), random.choice((0.5, 1.5, 2, 2.5))
    prior = random.choice((0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9))
    x = random.randint(-8, 8) / 4
    classes = two_normals([-half, half], [1, sd], [1 - prior, prior])
    z = (x - classes.means) / classes.sds
    require(abs(z).max() <= 2.5)
    likelihood, joint, belief = classes.likelihood(x), classes.joint(x), classes.posterior(x)[1]
    require(0.03 < abs(belief - 0.5) < 0.46)
    winner = "AB"[int(belief > 0.5)]
    mistakes = [{}, {r"The factor in front has $σ$: it is $1/(σ\sqrt{2π})$.": sd * likelihood[1]}]
    for k in np.flatnonzero(abs(z) > 0.4):
        mistakes[k]["The exponent is half of $z^2$."] = likelihood[k] * math.exp(-(z[k] ** 2) / 2)
    likelier = "AB"[int(likelihood.argmax())]
    steps = [
        Step(
            "Find the likelihood of each class.",
            [
                Blank(f"p{name}", rf"$p(x \mid {name})$", likelihood[k], "", mistakes[k])
                for k, name in enumerate("AB")
            ],
            r"With $z = (x - μ)/σ$, a Gaussian density is $\exp(-z^2/2)/(σ\sqrt{2π})$.",
            [
                rf"{name}: $z = {num(z[k])}$, so $\exp(-{num(z[k] ** 2 / 2)})/"
                f"({num(classes.sds[k])} × 2.507) = {num(likelihood[k])}$"
                for k, name in enumerate("AB")
            ],
        ),
        Step(
            "Find the evidence.",
            [
                Blank(
                    "evidence",
                    "$p(x)$",
                    joint.sum(),
                    f"{1 - prior} * pA + {prior} * pB",
                    {NO_PRIOR: "pA + pB"},
                )
            ],
            "Multiply each likelihood by its class's prior, and add the two.",
            [
                f"$p(x) = {num(1 - prior)} × {num(likelihood[0])} + {prior} × {num(likelihood[1])}"
                f" = {num(joint.sum())}$"
            ],
        ),
        Step(
            "Find the posterior of B.",
            [
                Blank(
                    "posterior",
                    r"$P(B \mid x)$",
                    belief,
                    f"{prior} * pB / evidence",
                    {
                        NO_PRIOR: "pB / (pA + pB)",
                        "Divide by the evidence.": f"{prior} * pB",
                        "That is the posterior of A.": 1 - belief,
                    },
                )
            ],
            "Bayes' rule: prior times likelihood, over the evidence.",
            [rf"$P(B \mid x) = {prior} × {num(likelihood[1])}/{num(joint.sum())} = {num(belief)}$"],
        ),
        Step(
            "Which class does the Bayes classifier predict?",
            Choose(
                "class",
                [Option("A"), Option("B")],
                winner,
                ["0.5", "posterior"],
                {}
                if likelier == winner
                else {"It goes by the posterior, not the likelihood.": likelier},
            ),
            "It predicts the class with the higher posterior.",
            [f"The posterior of B is {'above' if winner == 'B' else 'below'} 0.5, so {winner}."],
        ),
    ]
    return Problem(
        f"Each of two classes has a Gaussian density. Classify the point $x = {num(x)}$.",
        {
            "Class": ["A", "B"],
            "Prior": classes.priors.tolist(),
            "Mean $μ$": classes.means.tolist(),
            "SD $σ$": classes.sds.tolist(),
        },
        steps,
        page_link("bayes", view="densities", prior=prior, gap=2 * half, spread=sd, at=x),
        _densities(classes, x),
    )


def _draw_points(random: Random) -> tuple[Floats, Ints]:
    """Four of one class and two of the other, in pairs about whole means."""
    while True:
        offsets, larger = [random.choice(OFFSETS) for _ in range(3)], random.randrange(2)
        means = [(random.randint(-2, 2), random.randint(-2, 2)) for _ in range(2)]
        if sum(u * u + v * v for u, v in offsets) not in (3, 9, 12) or math.dist(*means) < 2:
            continue
        rows = sorted(
            (k, means[k][0] + sign * u, means[k][1] + sign * v)
            for k, (u, v) in zip((larger, larger, 1 - larger), offsets, strict=True)
            for sign in (-1, 1)
        )
        if len({row[1:] for row in rows if max(map(abs, row)) <= 3}) == 6:
            return np.array(rows, float)[:, 1:], np.array(rows)[:, 0]


def linear_boundary(random: Random) -> Problem:
    points, y = _draw_points(random)
    model = fit_gaussian_bayes(points, y, covariance="spherical", shared=True)
    means, variance = model.likelihood.means.round(9), model.likelihood.covariances[0, 0, 0]
    (_, w, w0), prior = log_odds_form(model), model.priors[1]
    distances, lengths = ((points - means[y]) ** 2).sum(axis=1), (means**2).sum(axis=1)
    scatter = " + ".join(
        f"({x} - m{'AB'[k]}{j})**2"
        for k, row in zip(y, points, strict=True)
        for j, x in enumerate(row, 1)
    )
    centre = "(mA1**2 + mA2**2 - mB1**2 - mB2**2) / (2 * variance)"
    odds = "prior / (1 - prior)"
    steps = [
        Step(
            "Estimate the prior of B, and the mean of each class.",
            [
                Blank("prior", "$P(B)$", prior, "", {"Use B's share of the points.": 0.5}),
                *(
                    Blank(f"m{name}{j}", f"$μ_{{{name}{j}}}$", value)
                    for name, mean in zip("AB", means, strict=True)
                    for j, value in enumerate(mean, 1)
                ),
            ],
            "The prior is the class's share of the points. $μ_{A1}$ is the mean $x_1$ of class A.",
            [
                f"$P(B) = {y.sum()}/6 = {num(prior)}$",
                f"$μ_A = {vector(means[0])}$ and $μ_B = {vector(means[1])}$.",
            ],
        ),
        Step(
            "Estimate the shared variance, by maximum likelihood.",
            [
                Blank(
                    "variance",
                    "$σ^2$",
                    variance,
                    f"({scatter}) / 12",
                    {
                        "Each point has two coordinates, so divide by 12.": f"({scatter}) / 6",
                        "That is $σ$. Square it.": math.sqrt(variance),
                    },
                )
            ],
            "Add up each point's squared distance from its own class's mean. Divide by the number"
            " of points, and by the 2 dimensions.",
            [f"$σ^2 = ({total(distances)})/(6 × 2) = {num(variance)}$"],
        ),
        Step(
            rf"The log-odds of B against A are ${W} \cdot {X} + w_0$. Find ${W}$.",
            [
                Blank(
                    f"w{j}",
                    f"$w_{j}$",
                    value,
                    f"(mB{j} - mA{j}) / variance",
                    {f"${W}$ points from A to B.": -value, "Divide by $σ^2$.": f"mB{j} - mA{j}"}
                    if value
                    else {},
                )
                for j, value in enumerate(map(cleaned, w), 1)
            ],
            f"The squares of ${X}$ cancel, which leaves ${W} = (μ_B - μ_A)/σ^2$.",
            [f"${W} = {vector(means[1] - means[0])}/{num(variance)} = {vector(w)}$"],
        ),
        Step(
            "Find $w_0$.",
            [
                Blank(
                    "w0",
                    "$w_0$",
                    w0,
                    f"{centre} + ln({odds})",
                    {NO_PRIOR: centre, "Use the natural logarithm.": f"{centre} + log2({odds})"},
                )
            ],
            r"$w_0 = (‖μ_A‖^2 - ‖μ_B‖^2)/(2σ^2) + \ln(P(B)/P(A))$",
            [
                f"$w_0 = ({num(lengths[0])} - {factor(lengths[1])})/(2 × {num(variance)})"
                rf" + \ln({y.sum()}/{6 - y.sum()}) = {num(w0)}$"
            ],
        ),
    ]
    return Problem(
        r"Fit a Gaussian to each class. Both share the covariance $σ^2 \mathbf{I}$, so the decision"
        " boundary is a line.",
        class_table(points, y),
        steps,
        live_link("bayes", points, y, view="shapes", covariance="spherical", shared="true"),
        squared_paper(*AXES, class_points(points, y), one_scale=True),
        [level_line(w, -w0, name="Decision boundary")],
    )


KINDS = [
    Kind("bayes-posterior", "The posterior of two Gaussians", posterior),
    Kind("bayes-boundary", "A linear boundary from six points", linear_boundary),
]
