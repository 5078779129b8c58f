"""The slack and the objective of a soft margin that is given."""

from random import Random

import numpy as np

from explorer.practice.links import live_link
from explorer.practice.plots import target_figure
from explorer.practice.points import letters_of, point_options, target_table
from explorer.practice.problem import Blank, Choose, Problem, Step, require
from explorer.practice.text import cleaned, factor, listing, num, squares, total, vector
from explorer.topics.svm.practice.common import (
    AXES,
    GRID,
    LETTERS,
    Row,
    W,
    X,
    boundary_line,
    fit_rows,
    margin_marks,
)


def _draw_soft(random: Random) -> tuple[list[Row], float]:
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
    model = fit_rows(rows, cost)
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
                rf"$\frac12 ({squares(w)})"
                f" + {num(cost)} × {num(slack.sum())} = {num(model.primal_objective)}$"
            ],
        ),
    ]
    return Problem(
        rf"A soft-margin linear SVM, $y({X}) = {W} \cdot {X} + b$, is fitted to these points with"
        f" $C = {num(cost)}$. It has ${W} = {vector(w)}$ and $b = {num(b)}$.",
        target_table(model.X, model.t, LETTERS),
        steps,
        live_link("svm", model.X, t > 0, C=cost),
        target_figure(AXES, model.X, t, LETTERS, boundary_line(model)),
        margin_marks(model),
    )
