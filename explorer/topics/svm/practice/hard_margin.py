"""The hard margin of three points: its support vectors, w, b, width and multipliers."""

from random import Random

import numpy as np

from algorithms.svm import SVM
from algorithms.types import Floats
from explorer.practice.links import live_link
from explorer.practice.plots import target_figure
from explorer.practice.points import letters_of, point_options, target_table
from explorer.practice.problem import Blank, Choose, Problem, Step
from explorer.practice.text import cleaned, listing, num, products, squares, vector
from explorer.topics.svm.practice.common import (
    AXES,
    GRID,
    LETTERS,
    W,
    X,
    boundary_line,
    fit_rows,
    margin_marks,
)


def _times(x: Floats, *names: str) -> str:
    """Such as "2w_1 - w_2", without the terms that are 0."""
    short = {1: "", -1: "-"}
    terms = [f"{short.get(c, num(c))}{name}" for c, name in zip(x, names, strict=True) if c]
    return " + ".join(terms).replace("+ -", "- ")


def _draw_three(random: Random) -> tuple[list[tuple[int, int]], bool]:
    """A lone point and a pair, with round weights. Also whether all three are support vectors."""
    all_three = random.random() < 0.4
    while True:
        (px, py), (ax, ay), (bx, by) = points = random.choices(GRID, k=3)
        # How far along the pair's line the lone point's foot lies, in fifths of their distance.
        along = 5 * ((px - ax) * (bx - ax) + (py - ay) * (by - ay))
        length, gap = (bx - ax) ** 2 + (by - ay) ** 2, (px - ax) ** 2 + (py - ay) ** 2
        area = abs((px - ax) * (by - ay) - (py - ay) * (bx - ax))
        if all_three and length <= along <= 4 * length and area in (4, 8, 10, 20) and length < 21:
            return points, True
        if not all_three and along <= -2 * length and gap in (5, 8, 10, 20) and area:
            return points, False


def _angles_working(model: SVM, lone: str) -> list[str]:
    """The triangle's angle at each point of the pair. The eye cannot tell 80° from 100°."""
    at = dict(zip("PQR", model.X, strict=True))
    first, second = (name for name in at if name != lone)
    lines = []
    for corner, other in ((first, second), (second, first)):
        u, v = at[lone] - at[corner], at[other] - at[corner]
        lines.append(
            f"The angle at {corner} is {'acute' if u @ v > 0 else 'obtuse'}: its sides to {lone}"
            rf" and {other} give ${vector(u)} \cdot {vector(v)} = {num(u @ v)}$"
        )
    return lines


def _weights_working(model: SVM) -> list[str]:
    w, t, on = model.weights, model.t, np.flatnonzero(model.support)
    if len(on) == 3:
        equations = [
            f"{LETTERS[n]}: ${_times(np.append(model.X[n], 1), 'w_1', 'w_2', 'b')} = {t[n]:g}$"
            for n in on
        ]
        differences = [
            f"${_times(model.X[n] - model.X[0], 'w_1', 'w_2')} = {t[n] - t[0]:g}$" for n in (1, 2)
        ]
        return [
            *equations,
            f"Subtract P's equation from the others: {listing(differences)}.",
            f"So ${W} = {vector(w)}$.",
        ]
    minus, plus = sorted(on, key=lambda n: t[n])
    d = model.X[plus] - model.X[minus]
    return [
        rf"${W}$ is parallel to $\mathbf{{d}} = {X}_{LETTERS[plus]} - {X}_{LETTERS[minus]}"
        f" = {vector(d)}$, from the negative support vector to the positive one.",
        rf"Along $\mathbf{{d}}$, $y$ rises from −1 to +1, so ${W} \cdot \mathbf{{d}} = 2$.",
        rf"${W} = 2\mathbf{{d}}/‖\mathbf{{d}}‖^2 = 2 × {vector(d)}/{num(d @ d)} = {vector(w)}$",
    ]


def _multipliers_step(model: SVM) -> Step:
    t, alpha, on = model.t, model.alpha, np.flatnonzero(model.support)
    names = [f"α_{name}" for name in "PQR"]
    # With Σαt = 0, w = Σαₙtₙ(xₙ − lone) over the pair: two equations for their two α.
    lone = int(np.flatnonzero(t != np.sign(t.sum()))[0])
    m, n = (k for k in range(3) if k != lone)
    (a, b), (c, d) = (t[m] * (model.X[[m, n]] - model.X[lone])).tolist()
    if len(on) == 2:
        follows = ["(w1**2 + w2**2) / 2" if k in on else "" for k in range(3)]
    else:
        follows = [""] * 3
        follows[m] = f"({d} * w1 - {c} * w2) / {a * d - b * c}"
        follows[n] = f"({a} * w2 - {b} * w1) / {a * d - b * c}"
        follows[lone] = f"{follows[m]} + {follows[n]}"
    signed = "Every $α$ is at least 0. The sign belongs to $t$."
    blanks = [
        Blank(
            f"alpha{name}",
            f"${names[k]}$",
            alpha[k],
            follows[k],
            {signed: -alpha[k]} if k in on else {},
        )
        for k, name in enumerate("PQR")
    ]
    kept = t * model.support
    equations = [
        f"${_times(kept * model.X[:, j], *names) or 0} = {num(model.weights[j])}$" for j in (0, 1)
    ]
    return Step(
        "Find the Lagrange multiplier of each point.",
        blanks,
        rf"A point that is no support vector has $α = 0$. For the others, write out"
        rf" $\sum α_n t_n = 0$ and each coordinate of ${W} = \sum α_n t_n {X}_n$.",
        [
            *(
                f"{name} is no support vector, so $α_{name} = 0$."
                for name in letters_of(~model.support, LETTERS)
            ),
            rf"$\sum α_n t_n = 0$ gives ${_times(kept, *names)} = 0$.",
            rf"${W} = \sum α_n t_n {X}_n$ gives {listing(equations)}.",
            f"So {listing(f'${name} = {num(v)}$' for name, v in zip(names, alpha, strict=True))}.",
        ],
    )


def three_points(random: Random) -> Problem:
    points, all_three = _draw_three(random)
    side = random.choice((-1, 1))
    rows = sorted(zip(points, (side, -side, -side), strict=True))
    model = fit_rows(rows, cost=10)  # no α exceeds 1, so the margin is hard
    w, b, t, vectors = model.weights, model.bias, model.t, letters_of(model.support, LETTERS)
    lone = LETTERS[int(np.flatnonzero(t == side)[0])]
    pair = listing(letters_of(t != side, LETTERS))
    near = next(name for name in vectors if name != lone)
    plus = int(np.flatnonzero(model.support & (t > 0))[0])
    x1, x2 = model.X[plus].tolist()
    backwards = f"The sign is the wrong way round: ${W}$ points towards the class $t = +1$."
    halved = "From one margin boundary to the other, $y$ rises by 2, not by 1."
    steps = [
        Step(
            "Mark the support vectors.",
            Choose(
                "vectors",
                point_options(model.X, LETTERS),
                vectors,
                mistakes={
                    "The nearest pair is not enough: its margin would hold the third point.": [
                        lone,
                        near,
                    ]
                }
                if all_three
                else {"One of these lies beyond the margin that the other two set.": list("PQR")},
            ),
            f"{lone} is alone in its class, so it is a support vector. If the triangle is obtuse"
            f" at one of {pair}, that point is the only other. If not, all three are. An angle is"
            " obtuse where the dot product of its two sides is negative.",
            [
                f"{lone} is alone in its class, so it is a support vector.",
                *_angles_working(model, lone),
                f"So the nearest place to {lone} on the segment that joins {pair} "
                + ("lies between the ends." if all_three else f"is the end {near}."),
                f"The support vectors are {listing(vectors)}.",
            ],
        ),
        Step(
            f"Find the weights ${W} = (w_1, w_2)$.",
            [
                Blank(f"w{j}", f"$w_{j}$", v, "", {backwards: -v, halved: v / 2} if v else {})
                for j, v in enumerate(map(cleaned, w), 1)
            ],
            f"Each support vector has $w_1 x_1 + w_2 x_2 + b = t$. Subtract one such equation from"
            f" another to remove $b$. With only two support vectors, ${W}$ is also parallel to the"
            " line that joins them: write it as a multiple of their difference.",
            _weights_working(model),
        ),
        Step(
            "Find the bias $b$.",
            [
                Blank(
                    "b",
                    "$b$",
                    b,
                    f"1 - {x1} * w1 - {x2} * w2",
                    {"A support vector has $y = t$, not $y = 0$.": b - 1},
                )
            ],
            rf"Put any support vector into ${W} \cdot {X} + b = t$.",
            [
                rf"At {LETTERS[plus]}, $b = t - {W} \cdot {X} = 1 - ({products(w, model.X[plus])})"
                f" = {num(b)}$."
            ],
        ),
        Step(
            "How wide is the margin, from one margin boundary to the other?",
            [
                Blank(
                    "width",
                    "Width",
                    2 * model.margin,
                    "2 / sqrt(w1**2 + w2**2)",
                    {
                        f"$1/‖{W}‖$ reaches one margin boundary only.": "1 / sqrt(w1**2 + w2**2)",
                        f"Did you divide by $‖{W}‖^2$? Take its root.": "2 / (w1**2 + w2**2)",
                    },
                )
            ],
            f"Each margin boundary lies $1/‖{W}‖$ from the decision boundary.",
            [
                rf"$2/‖{W}‖ = 2/\sqrt{{{squares(w)}}}"
                f" = {num(2 * model.margin)}$"
            ],
        ),
        _multipliers_step(model),
    ]
    return Problem(
        rf"A hard-margin linear SVM, $y({X}) = {W} \cdot {X} + b$, is fitted to these three points."
        " It is scaled as usual, so that $y = ±1$ on the margin boundaries.",
        target_table(model.X, model.t, LETTERS),
        steps,
        live_link("svm", model.X, t > 0, C="inf"),
        target_figure(AXES, model.X, t, LETTERS),
        [boundary_line(model), *margin_marks(model)],
    )
