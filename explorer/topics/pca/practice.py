"""PCA by hand: from four points to their first component, and a point's projection on it."""

import math
from random import Random

import numpy as np

from algorithms.projection.pca import PCA, fit_pca
from explorer.figures.figure import Trace
from explorer.figures.marks import dots, segments, xy
from explorer.figures.palette import ACCENT, FIT, MUTED
from explorer.practice.links import live_link
from explorer.practice.plots import lettered_points, level_line, plane_axes, squared_paper
from explorer.practice.points import plane_table
from explorer.practice.problem import Blank, Kind, Problem, Step, require
from explorer.practice.text import cleaned, factor, listing, num, products, squares, total, vector

U, X_, MEAN, REBUILT = r"\mathbf{u}", r"\mathbf{x}", r"\bar{\mathbf{x}}", r"\tilde{\mathbf{x}}"


def _first_line(model: PCA) -> Trace:
    across = model.components[1]
    return level_line(across, across @ model.mean, FIT, name="First component")


def _angle(model: PCA) -> float:
    return round(math.degrees(math.atan2(*model.components[0, ::-1])) % 180, 4)


def _draw_offsets(random: Random) -> list[tuple[int, int]]:
    """Four different points with mean 0, whose covariance has round eigenvalues."""
    while True:
        points = [(random.randint(-3, 3), random.randint(-3, 3)) for _ in range(3)]
        points.append((-sum(x for x, _ in points), -sum(y for _, y in points)))
        a, b, c = (sum(p[i] * p[j] for p in points) for i, j in ((0, 0), (0, 1), (1, 1)))
        square = (a - c) ** 2 + 4 * b * b
        is_round = b and a * c != b * b and math.isqrt(square) ** 2 == square
        if is_round and len(set(points)) == 4 and max(map(abs, points[3])) <= 3:
            return sorted(points)


def first_component(random: Random) -> Problem:
    offsets = np.array(_draw_offsets(random), dtype=np.float64)
    X = offsets + np.array([random.randint(-1, 1), random.randint(-1, 1)])
    model, S = fit_pca(X), offsets.T @ offsets / 4
    (first, second), u = model.variances, model.components[0]
    (a, b), (_, c) = S
    root = "sqrt((s11 - s22)**2 + 4 * s12**2)"
    entries = ((0, 0), (0, 1), (1, 1))
    divisor = "Here $S$ divides by $N$, and not by $N - 1$."
    steps = [
        Step(
            "Find the covariance matrix $S$.",
            [
                Blank(
                    f"s{i + 1}{j + 1}",
                    f"$S_{{{i + 1}{j + 1}}}$",
                    S[i, j],
                    "",
                    {divisor: S[i, j] * 4 / 3},
                )
                for i, j in entries
            ],
            "Subtract the mean from each point. Then average the products of the coordinates.",
            [
                f"The mean is ${vector(model.mean)}$, and the centred points are "
                f"{listing(f'${vector(own)}$' for own in offsets)}.",
                *(
                    f"$S_{{{i + 1}{j + 1}}} = ({total(offsets[:, i] * offsets[:, j])})/4"
                    f" = {num(S[i, j])}$"
                    for i, j in entries
                ),
            ],
        ),
        Step(
            "Find its eigenvalues, the larger first.",
            [
                Blank("first", "$λ_1$", first, f"(s11 + s22 + {root}) / 2"),
                Blank("second", "$λ_2$", second, f"(s11 + s22 - {root}) / 2"),
            ],
            "They are the roots of $(S_{11} - λ)(S_{22} - λ) - S_{12}^2 = 0$.",
            [
                f"$λ^2 - {num(a + c)}λ + {num(a * c - b * b)} = 0$",
                f"$λ = ({num(a + c)} ± {num(first - second)})/2$, so $λ_1 = {num(first)}$ and "
                f"$λ_2 = {num(second)}$.",
            ],
        ),
        Step(
            "Find the slope $u_2/u_1$ of the first component.",
            [
                Blank(
                    "slope",
                    "$u_2/u_1$",
                    u[1] / u[0],
                    "(first - s11) / s12",
                    {"That is the second component. Use $λ_1$.": "(second - s11) / s12"},
                )
            ],
            f"The first row of $S{U} = λ_1{U}$ is $S_{{11}}u_1 + S_{{12}}u_2 = λ_1 u_1$.",
            [f"$u_2/u_1 = ({num(first)} - {num(a)})/{factor(b)} = {num(u[1] / u[0])}$"],
        ),
        Step(
            "What share of the variance does it keep?",
            [Blank("share", "Share", first / (first + second), "first / (first + second)")],
            "Each eigenvalue is the variance along its component.",
            [f"$λ_1/(λ_1 + λ_2) = {num(first)}/{num(a + c)} = {num(first / (a + c))}$"],
        ),
    ]
    axes = plane_axes(-4, 4)
    return Problem(
        "Find the first principal component of these four points. The covariance divides by $N$.",
        plane_table(X),
        steps,
        live_link("pca", X, data="ellipse", angle=_angle(model)),
        squared_paper(*axes, lettered_points(X), one_scale=True),
        [_first_line(model)],
    )


def projection(random: Random) -> Problem:
    a, b = random.choice([(3, 4), (4, 3), (-3, 4), (4, -3)])
    mean, x = (np.array([random.randint(-far, far) for _ in range(2)]) for far in (2, 5))
    X = mean + np.array([[a, b], [-a, -b], [-b / 2, a / 2], [b / 2, -a / 2]])
    model = fit_pca(X)
    u, (z, dropped) = model.components[0], model.transform([x])[0]
    rebuilt = model.inverse_transform([[z, 0]])[0]
    require(min(abs(z), abs(dropped), abs(u @ mean)) > 0.5 and cleaned(abs(dropped)) != 1)
    require(np.abs(rebuilt).max() < 6)

    uncentred, no_mean = "Subtract the mean first.", "Add the mean back."
    steps = [
        Step(
            "Find its score.",
            [Blank("z", "$z$", z, "", {uncentred: u @ x})],
            rf"$z = {U} \cdot ({X_} - {MEAN})$.",
            [f"${X_} - {MEAN} = {vector(x - mean)}$", f"$z = {products(u, x - mean)} = {num(z)}$"],
        ),
        Step(
            "Rebuild the point from that score alone.",
            [
                Blank(
                    f"x{j + 1}",
                    rf"$\tilde{{x}}_{j + 1}$",
                    rebuilt[j],
                    f"{mean[j]} + z * {cleaned(u[j])}",
                    {no_mean: f"z * {cleaned(u[j])}"} if mean[j] else {},
                )
                for j in range(2)
            ],
            f"Go from the mean a distance $z$ along ${U}$.",
            [f"${REBUILT} = {vector(mean)} + {factor(z)} × {vector(u)} = {vector(rebuilt)}$"],
        ),
        Step(
            "Find the squared reconstruction error.",
            [
                Blank(
                    "error",
                    f"$‖{X_} - {REBUILT}‖^2$",
                    dropped**2,
                    f"({x[0]} - x1)**2 + ({x[1]} - x2)**2",
                    {"That is the distance. Square it.": abs(dropped)},
                )
            ],
            f"Subtract ${REBUILT}$ from ${X_}$. Or use Pythagoras: $‖{X_} - {MEAN}‖^2 - z^2$.",
            [f"${squares(x - rebuilt)} = {num(dropped**2)}$"],
        ),
    ]
    marks = [
        dots(*xy(X), MUTED, size=9, name="The data"),
        dots(mean[0], mean[1], MUTED, size=14, symbol="cross", name="Mean"),
        dots(x[0], x[1], ACCENT, size=14, symbol="x", name="New point"),
    ]
    axes = plane_axes(-6, 6)
    return Problem(
        f"Some data has the mean ${MEAN}$ and the first principal component ${U}$, of length 1. "
        f"A new point ${X_}$ is reduced to that one component.",
        {
            "Vector": [f"${MEAN}$", f"${U}$", f"${X_}$"],
            **{f"$x_{j + 1}$": [float(mean[j]), cleaned(u[j]), float(x[j])] for j in range(2)},
        },
        steps,
        live_link("pca", X, data="ellipse", angle=_angle(model), ask=f"{x[0]},{x[1]}"),
        squared_paper(*axes, [_first_line(model), *marks], one_scale=True),
        [
            segments(x[0], x[1], rebuilt[0], rebuilt[1], ACCENT, width=2.5, name="Error"),
            dots(rebuilt[0], rebuilt[1], FIT, size=14, name="Reconstruction"),
        ],
    )


KINDS = [
    Kind("pca-first-component", "The first principal component", first_component),
    Kind("pca-projection", "A score and its reconstruction", projection),
]
