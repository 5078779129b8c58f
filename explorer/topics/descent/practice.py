"""Gradient descent by hand: one batch step, and two updates of LMS."""

from random import Random

import numpy as np

from algorithms.regression.descent import batch_descent, lms, lms_limit, step_limit, with_ones
from algorithms.types import Floats
from explorer.figures.figure import Figure
from explorer.figures.palette import FIT, MUTED
from explorer.practice.links import live_frame, live_link
from explorer.practice.plots import integer_axis, lettered_points, sloped_line, squared_paper
from explorer.practice.points import curve_table
from explorer.practice.problem import Blank, Kind, Problem, Step, require
from explorer.practice.text import LETTERS, cleaned, factor, num, products, squares, total, vector
from explorer.topics.descent.setup import HANDLE_PLACES, SOURCE

AXES = integer_axis("x", -2, 3), integer_axis("t", -4, 4)
MODEL = "The line $y = θ_0 + θ_1 x$"
BACKWARDS = "That step goes the wrong way, and raises the error."


def _draw(random: Random, count: int) -> tuple[Floats, Floats]:
    """Points (x, t), none of them on the first line, and that line's θ."""
    theta = np.array([random.randint(-2, 2), random.choice((-1, -0.5, 0.5, 1))])
    points = np.array([(x, random.randint(-4, 4)) for x in random.sample((-2, -1, 1, 2, 3), count)])
    require((theta[0] + theta[1] * points[:, 0] != points[:, 1]).all())
    return points.astype(float), theta


def _link(points: Floats, theta: Floats, share: float, **settings: object) -> str:
    """The page sets the first line by its height at two places, and α as a share of its limit."""
    frame = live_frame(SOURCE, points)
    heights = theta[0] + theta[1] * (frame.left + frame.size[0] * HANDLE_PLACES)
    left, right = (heights - frame.bottom) / frame.size[1]
    require(0 < min(left, right) < max(left, right) < 1 and share < 0.99)
    start = {"left": cleaned(left), "right": cleaned(right)}
    return live_link("descent", points, None, rate=cleaned(share), **start, **settings)


def _figure(points: Floats, theta: Floats) -> Figure:
    start = sloped_line(theta[0], theta[1], MUTED, "At the start")
    return squared_paper(*AXES, [start, *lettered_points(points)])


def batch_step(random: Random) -> Problem:
    points, theta = _draw(random, 3)
    points, rate = points[points[:, 0].argsort()], random.choice((0.05, 0.1))
    (x, t), X = points.T, with_ones(points[:, :1])
    link = _link(points, theta, rate / step_limit(X), steps=1)
    path = list(batch_descent(X, t, rate, steps=1, start=theta))
    before, after = path[0], path[-1]
    errors, gradient, names = before.predict(X) - t, before.gradient, LETTERS[:3]
    require(abs(gradient).min() > 0.1)
    squared, summed = " + ".join(f"{name}**2" for name in names), " + ".join(names)
    weighted = " + ".join(f"{at} * {name}" for at, name in zip(x, names, strict=True))
    steps = [
        Step(
            "Find the residual $y - t$ of each point.",
            [
                Blank(name, name, error, "", {"That is $t - y$. Change its sign.": -error})
                for name, error in zip(names, errors, strict=True)
            ],
            "Put the point's $x$ into the line, and subtract its $t$.",
            [
                f"{name}: ${num(theta[0])} + {factor(theta[1])} × {factor(at)} - {factor(target)}"
                f" = {num(error)}$"
                for name, at, target, error in zip(names, x, t, errors, strict=True)
            ],
        ),
        Step(
            "Find the cost $J$.",
            [Blank("J", "$J$", before.cost, f"({squared}) / 2", {"Halve the sum.": squared})],
            "Square the residuals, add them up, and halve the sum.",
            [rf"$J = \frac12 ({squares(errors)}) = {num(before.cost)}$"],
        ),
        Step(
            "Find the gradient of $J$.",
            [
                Blank(
                    f"g{j}",
                    f"$∂J/∂θ_{j}$",
                    gradient[j],
                    formula,
                    {
                        "That is the negative gradient.": f"-({formula})",
                        "$J$ is a sum, not a mean, so do not divide by 3.": f"({formula}) / 3",
                    },
                )
                for j, formula in enumerate((summed, weighted))
            ],
            r"$∂J/∂θ_0 = \sum (y - t)$, and $∂J/∂θ_1 = \sum (y - t)\,x$.",
            [
                f"$∂J/∂θ_0 = {total(errors)} = {num(gradient[0])}$",
                f"$∂J/∂θ_1 = {products(errors, x)} = {num(gradient[1])}$",
            ],
        ),
        Step(
            "Find the weights after one step.",
            [
                Blank(
                    f"theta{j}",
                    f"$θ_{j}$",
                    after.theta[j],
                    f"{theta[j]} - {rate} * g{j}",
                    {BACKWARDS: f"{theta[j]} + {rate} * g{j}"},
                )
                for j in (0, 1)
            ],
            "Step against the gradient: $θ ← θ - α ∇J$.",
            [
                f"$θ_{j} = {num(theta[j])} - {rate} × {factor(gradient[j])}"
                f" = {num(after.theta[j])}$"
                for j in (0, 1)
            ],
        ),
    ]
    return Problem(
        rf"{MODEL} has the cost $J = \frac12 \sum (y_n - t_n)^2$. Batch gradient descent starts"
        f" from $(θ_0, θ_1) = {vector(theta)}$, with the learning rate $α = {rate}$.",
        curve_table(*points.T),
        steps,
        link,
        _figure(points, theta),
        [sloped_line(after.theta[0], after.theta[1], FIT, "After one step")],
    )


def _update_steps(
    name: str, point: Floats, rate: float, old: Floats, new: Floats, keys: tuple[str, str]
) -> list[Step]:
    """`keys` stand for the old weights in a formula: numbers, or earlier blanks."""
    (x, t), key, later = point, f"error{name}", name != LETTERS[0]
    y = old[0] + old[1] * x
    require(abs(t - y) > 0.2)
    formula = f"{t} - {keys[0]} - {x} * {keys[1]}"
    mistakes: dict[str, float | str] = {"That is $y - t$. Change its sign.": y - t}
    moves = [f"{rate} * {key}", f"{rate} * {key} * {x}"]
    no_x = {"The change of $θ_1$ has the factor $x$.": f"{keys[1]} + {moves[0]}"} if x != 1 else {}
    return [
        Step(
            f"Find the error $t - y$ at {name}" + (", with the new weights." if later else "."),
            [Blank(key, "$t - y$", t - y, formula if later else "", mistakes)],
            f"Put the $x$ of {name} into the line as it is now.",
            [
                f"$y = {num(old[0])} + {factor(old[1])} × {factor(x)} = {num(y)}$",
                f"$t - y = {num(t)} - {factor(y)} = {num(t - y)}$",
            ],
        ),
        Step(
            f"Find the weights after the update on {name}.",
            [
                Blank(
                    f"theta{j}{name}",
                    f"$θ_{j}$",
                    new[j],
                    f"{keys[j]} + {moves[j]}",
                    (no_x if j and x != -1 else {}) | {BACKWARDS: f"{keys[j]} - {moves[j]}"},
                )
                for j in (0, 1)
            ],
            r"$θ_0 ← θ_0 + α\,(t - y)$, and $θ_1 ← θ_1 + α\,(t - y)\,x$.",
            [
                f"$θ_{j} = {num(old[j])} + {rate} × {factor(t - y)}{times} = {num(new[j])}$"
                for j, times in enumerate(("", f" × {factor(x)}"))
            ],
        ),
    ]


def lms_updates(random: Random) -> Problem:
    (points, theta), rate = _draw(random, 2), random.choice((0.1, 0.2))
    X = with_ones(points[:, :1])
    # The page shuffles its points, and so takes the second of two first.
    link = _link(points[::-1], theta, rate / lms_limit(X), view="lms", updates=2)
    path = [step.theta for step in lms(X, points[:, 1], rate, steps=2, start=theta)]
    require(len(path) == 3)
    return Problem(
        f"{MODEL} starts from $(θ_0, θ_1) = {vector(theta)}$. The LMS rule, with the learning rate"
        f" $α = {rate}$, updates it on point A and then on point B.",
        curve_table(*points.T),
        [
            *_update_steps("A", points[0], rate, theta, path[1], (str(theta[0]), str(theta[1]))),
            *_update_steps("B", points[1], rate, path[1], path[2], ("theta0A", "theta1A")),
        ],
        link,
        _figure(points, theta),
        [sloped_line(path[2][0], path[2][1], FIT, "After both updates")],
    )


KINDS = [
    Kind("descent-batch", "One step of batch descent", batch_step),
    Kind("descent-lms", "Two updates of LMS", lms_updates),
]
