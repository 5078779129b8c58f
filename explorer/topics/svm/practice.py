"""The SVM by hand: the hard margin of three points, and the slack of a soft margin."""

from random import Random

import numpy as np

from algorithms.svm import SVM, fit_svm
from algorithms.types import Floats
from explorer.figures.figure import Figure, Trace
from explorer.figures.marks import rings, xy
from explorer.figures.palette import MUTED
from explorer.practice.links import live_link
from explorer.practice.plots import (
    lettered_points,
    level_line,
    plane_axes,
    squared_paper,
)
from explorer.practice.points import (
    integer_grid,
    letters_of,
    plane_table,
    point_options,
)
from explorer.practice.problem import Blank, Choose, Kind, Problem, Step, require
from explorer.practice.text import cleaned, factor, listing, num, products, signs, total, vector

LETTERS = "PQRSUV"  # C is taken
GRID = integer_grid(-3, 3)
AXES = plane_axes(-3, 3)
W, X = r"\mathbf{w}", r"\mathbf{x}"


def _columns(rows: list[tuple[tuple[int, int], int]]) -> tuple[list[tuple[int, int]], list[int]]:
    return [x for x, _ in rows], [t for _, t in rows]


def _figure(model: SVM, *under: Trace) -> Figure:
    points = lettered_points(model.X, model.t > 0, letters=LETTERS)
    return squared_paper(*AXES, [*under, *points], one_scale=True)


def _boundary(model: SVM) -> Trace:
    return level_line(model.weights, -model.bias, name="Decision boundary")


def _margins(model: SVM) -> list[Trace]:
    return [
        level_line(model.weights, 1 - model.bias, MUTED, width=1.5, name="Margin boundaries"),
        level_line(model.weights, -1 - model.bias, MUTED, width=1.5),
        rings(*xy(model.X[model.support]), size=23, name="Support vectors"),
    ]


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
    model = fit_svm(*_columns(rows), C=10)  # no α exceeds 1, so the margin is hard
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
                rf"$2/‖{W}‖ = 2/\sqrt{{{factor(w[0])}^2 + {factor(w[1])}^2}}"
                f" = {num(2 * model.margin)}$"
            ],
        ),
        _multipliers_step(model),
    ]
    return Problem(
        rf"A hard-margin linear SVM, $y({X}) = {W} \cdot {X} + b$, is fitted to these three points."
        " It is scaled as usual, so that $y = ±1$ on the margin boundaries.",
        plane_table(model.X, LETTERS) | {"$t$": signs(model.t)},
        steps,
        live_link("svm", model.X, t > 0, C="inf"),
        _figure(model),
        [_boundary(model), *_margins(model)],
    )


def _draw_soft(random: Random) -> tuple[list[tuple[tuple[int, int], int]], float]:
    """Six points and C. Of each class, one lies on the margin, one violates it, one is beyond."""
    u, v = random.choice([(1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)])
    side, shift = random.choice((-1, 1)), random.randint(-1, 1)
    u, v = side * u, side * v  # 2w
    level = {(x1, x2): u * x1 + v * x2 + shift for x1, x2 in GRID}  # 2y
    on, inside, beyond = (
        [[x for x in GRID if low <= t * level[x] <= high] for t in (1, -1)]
        for low, high in ((2, 2), (-1, 1), (3, 6))
    )
    for _ in range(60):
        p, q, r, s = (random.choice(points) for points in (*on, *inside))
        # The optimum has w = α(p − q) + C(r − s), with 0 < α < C.
        a, b, c, d = p[0] - q[0], p[1] - q[1], r[0] - s[0], r[1] - s[1]
        if determinant := 2 * (a * d - b * c):
            alpha, cost = (u * d - v * c) / determinant, (a * v - b * u) / determinant
            if cost in (0.25, 0.5, 1.5, 2) and 0 < alpha < cost and level[r] and level[s]:
                points = [p, q, r, s, *map(random.choice, beyond)]
                return sorted(zip(points, (1, -1) * 3, strict=True)), cost
    return _draw_soft(random)


def soft_margin(random: Random) -> Problem:
    rows, cost = _draw_soft(random)
    model = fit_svm(*_columns(rows), C=cost)
    w, b, t, slack = model.weights, model.bias, model.t, model.slack
    margins, names = list(map(cleaned, model.functional_margins)), LETTERS[:6]
    vectors, violators = letters_of(model.support, LETTERS), letters_of(model.at_bound, LETTERS)
    on_margin = letters_of(model.support & ~model.at_bound, LETTERS)
    require(len(on_margin) == len(violators) == 2)
    square = cleaned(float(w @ w))
    no_t = "That is $y$. Multiply it by the point's $t$."
    steps = [
        Step(
            rf"Find $t\,y({X})$ for each point.",
            [
                Blank(name, name, m, "", {no_t: -m} if target < 0 else {})
                for name, m, target in zip(names, margins, t, strict=True)
            ],
            "Work out $y = w_1 x_1 + w_2 x_2 + b$, and change its sign if $t = -1$.",
            [
                f"{name}: ${factor(target)} × ({total([*w * x, b])}) = {num(m)}$"
                for name, target, x, m in zip(names, t, model.X, margins, strict=True)
            ],
        ),
        Step(
            "Mark the support vectors.",
            Choose(
                "vectors",
                point_options(model.X, LETTERS),
                vectors,
                [f"1 - {name}" for name in names],
                {
                    "A point that violates the margin is a support vector too.": on_margin,
                    "Here the points on the margin boundaries are support vectors too.": violators,
                },
            ),
            r"Only a point with $t\,y > 1$, beyond its margin boundary, has $α = 0$ here.",
            [
                rf"{listing(on_margin)} have $t\,y = 1$: they lie on the margin, with $0 < α < C$.",
                rf"{listing(violators)} have $t\,y < 1$: they violate it, with $α = C$.",
            ],
        ),
        Step(
            "Find the total slack.",
            [
                Blank(
                    "slack",
                    r"$\sum ξ_n$",
                    slack.sum(),
                    " + ".join(f"max(0, 1 - {name})" for name in names),
                    {
                        "Slack is never negative: a point beyond its margin has $ξ = 0$.": 6
                        - sum(margins),
                        "Slack is measured to the margin boundary, not the decision boundary.": sum(
                            max(0, -m) for m in margins
                        ),
                    },
                )
            ],
            r"A point's slack is its hinge loss, $ξ = \max(0,\ 1 - t\,y)$.",
            [
                *(
                    f"$ξ_{names[n]} = 1 - {factor(margins[n])} = {num(slack[n])}$"
                    for n in np.flatnonzero(slack)
                ),
                rf"The others have none, so $\sum ξ_n = {num(slack.sum())}$.",
            ],
        ),
        Step(
            "Find the value of the objective that the SVM minimises.",
            [
                Blank(
                    "objective",
                    "Objective",
                    model.primal_objective,
                    f"{square / 2} + {cost} * slack",
                    {
                        "The slack is multiplied by $C$.": f"{square / 2} + slack",
                        f"The first term is half of $‖{W}‖^2$.": f"{square} + {cost} * slack",
                    },
                )
            ],
            rf"It is $\frac12 ‖{W}‖^2 + C \sum ξ_n$.",
            [
                rf"$\frac12 ({factor(w[0])}^2 + {factor(w[1])}^2)"
                f" + {num(cost)} × {num(slack.sum())} = {num(model.primal_objective)}$"
            ],
        ),
    ]
    return Problem(
        rf"A soft-margin linear SVM, $y({X}) = {W} \cdot {X} + b$, is fitted to these points with"
        f" $C = {num(cost)}$. It has ${W} = {vector(w)}$ and $b = {num(b)}$.",
        plane_table(model.X, LETTERS) | {"$t$": signs(model.t)},
        steps,
        live_link("svm", model.X, t > 0, C=cost),
        _figure(model, _boundary(model)),
        _margins(model),
    )


KINDS = [
    Kind("svm-three-points", "The hard margin of three points", three_points),
    Kind("svm-slack", "Slack and the soft margin", soft_margin),
]
