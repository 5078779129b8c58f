"""Linear classifiers by hand: a logistic model's cost and slope, and the perceptron's updates."""

from collections.abc import Sequence
from itertools import islice
from random import Random

import numpy as np

from algorithms.discriminative.logistic_descent import sigmoid
from algorithms.discriminative.perceptron import perceptron
from algorithms.types import Floats
from explorer.practice.links import live_link
from explorer.practice.plots import level_line, plane_axes, target_figure
from explorer.practice.points import integer_grid, point_options, target_table
from explorer.practice.problem import Blank, Choose, Kind, Problem, Step, require
from explorer.practice.text import factor, num, products, total, vector

LETTERS = "PQRS"
GRID = integer_grid(-3, 3)
AXES = plane_axes(-3, 3)
W, POINT = r"\mathbf{w}", r"\mathbf{x}"


def _draw(random: Random, count: int) -> tuple[Floats, Floats]:
    X, t = random.sample(GRID, count), random.sample([-1, -1, 1, 1], count)
    return np.array(X, dtype=np.float64), np.array(t, dtype=np.float64)


def cross_entropy(random: Random) -> Problem:
    (X, t), names = _draw(random, 3), LETTERS[:3]
    w, b = np.array(random.choices((-1, -0.5, 0.5, 1), k=2)), random.choice((-1, -0.5, 0.5, 1))
    y = X @ w + b
    require(np.all((y != 0) & (np.abs(y) <= 2.5)) and np.all(X[:, 0] != 0))
    p, own, positive = sigmoid(y), sigmoid(t * y), (t > 0).astype(int)
    slope, cost = float((p - positive) @ X[:, 0]), float(-np.log(own).sum())
    owns = [f"p{name}" if k else f"(1 - p{name})" for name, k in zip(names, positive, strict=True)]
    cost_formula = "-(" + " + ".join(f"ln({each})" for each in owns) + ")"
    terms = zip(names, positive, X[:, 0].tolist(), strict=True)
    slope_formula = " + ".join(f"(p{name} - {k}) * {x}" for name, k, x in terms)
    steps = [
        Step(
            rf"Find the score $y({POINT})$ of each point.",
            [Blank(f"y{name}", name, value) for name, value in zip(names, y, strict=True)],
            "Work out $w_1 x_1 + w_2 x_2 + b$.",
            [
                f"{name}: ${total([*w * x, b])} = {num(value)}$"
                for name, x, value in zip(names, X, y, strict=True)
            ],
        ),
        Step(
            rf"Find $p = P(t = +1 \mid {POINT})$ for each point.",
            [
                Blank(
                    f"p{name}",
                    name,
                    value,
                    f"1 / (1 + exp(-y{name}))",
                    {"That is the probability of $t = -1$.": f"1 / (1 + exp(y{name}))"},
                )
                for name, value in zip(names, p, strict=True)
            ],
            "It is the sigmoid of the score, $1/(1 + e^{-y})$, whatever the point's own class.",
            [
                f"{name}: $1/(1 + e^{{{num(-score)}}}) = {num(value)}$"
                for name, score, value in zip(names, y, p, strict=True)
            ],
        ),
        Step(
            "Find the cross-entropy $E$, summed over the points, with natural logarithms.",
            [
                Blank(
                    "E",
                    "$E$",
                    cost,
                    cost_formula,
                    {
                        "A point with $t = -1$ has the probability $1 - p$.": "-ln(pP * pQ * pR)",
                        "The logarithms are negative, and $E$ is minus their sum.": -cost,
                        "Take the sum, not the mean.": cost / 3,
                    },
                )
            ],
            r"Each point adds $-\ln p$ if its $t$ is $+1$, and $-\ln(1 - p)$ if it is $-1$.",
            ["$E = " + " ".join(rf"-\ln {num(value)}" for value in own) + f" = {num(cost)}$"],
        ),
        Step(
            "Find the slope of $E$ with respect to $w_1$.",
            [
                Blank(
                    "slope",
                    "$∂E/∂w_1$",
                    slope,
                    slope_formula,
                    {"That is the direction of descent, which is minus the slope.": -slope},
                )
            ],
            "Each point adds $(p - 1)\\,x_1$ if its $t$ is $+1$, and $p\\,x_1$ if it is $-1$.",
            [f"${products(p - positive, X[:, 0])} = {num(slope)}$"],
        ),
    ]
    return Problem(
        rf"A logistic regression has the score $y({POINT}) = {W} \cdot {POINT} + b$. Part of the"
        f" way through its training on these points, ${W} = {vector(w)}$ and $b = {num(b)}$.",
        target_table(X, t, LETTERS),
        steps,
        live_link("logistic", X, t > 0, l2=1),
        target_figure(AXES, X, t, LETTERS, level_line(w, -b, name="Decision boundary")),
        live_note="These are the same points, but the weights are the page's own fit, with λ = 1.",
    )


def _update_step(k: int, before: Floats, x: Floats, t: float, name: str) -> Step:
    """`x` begins with 1."""
    after, blanks = before + t * x, []
    for j in range(3):
        earlier = f"w{k - 1}{j} + {t * x[j]}" if k > 1 else ""
        wrong = {"With $t = -1$ the point is subtracted.": before[j] + x[j]} if t < 0 else {}
        if j == 0:
            wrong["$w_0$ changes too, since $x_0 = 1$."] = before[0]
        mistakes = wrong if x[j] else {}
        blanks.append(Blank(f"w{k}{j}", f"$w_{j}$", after[j], earlier, mistakes, exact=True))
    start = f"With ${W} = 0$ every point is on the boundary, so P is a mistake. " * (k == 1)
    return Step(
        f"Find ${W}$ after the {('first', 'second', 'third')[k - 1]} update.",
        blanks,
        rf"{start}Add $t\,{POINT}$ of the point that is wrong, with $x_0 = 1$.",
        [f"{name}: ${vector(before)} {'+' if t > 0 else '-'} {vector(x)} = {vector(after)}$"],
    )


def _mistake_step(k: int, w: Floats, Phi: Floats, t: Floats, tried: Sequence[int]) -> Step:
    options = point_options(Phi[:, 1:], LETTERS)
    return Step(
        f"Which point causes the {('second', 'third')[k - 2]} update?",
        Choose(f"mistake{k}", options, LETTERS[tried[-1]]),
        rf"Go on from the point after the last update, until $t\,{W} \cdot {POINT} ≤ 0$.",
        [
            rf"{LETTERS[n]}: $t\,{W} \cdot {POINT} = {factor(t[n])} × ({total(w * Phi[n])})"
            rf" = {num(t[n] * w @ Phi[n])}$, so it is {'wrong' if n == tried[-1] else 'right'}."
            for n in tried
        ],
    )


def updates(random: Random) -> Problem:
    X, t = _draw(random, 4)
    made, Phi = list(islice(perceptron(X, t), 3)), np.column_stack([np.ones(4), X])
    require(len(made) == 3 and made[2].weights.any())
    rows = [update.row for update in made]
    require(rows != [0, 1, 2])  # some point must be passed over
    ws = [np.zeros(3), *(np.append(update.intercept, update.weights) for update in made)]
    steps = [_update_step(1, ws[0], Phi[0], t[0], LETTERS[0])]
    for k, last, n in ((2, *rows[:2]), (3, *rows[1:])):
        tried = [(last + 1 + step) % 4 for step in range((n - last - 1) % 4 + 1)]
        steps.append(_mistake_step(k, ws[k - 1], Phi, t, tried))
        steps.append(_update_step(k, ws[k - 1], Phi[n], t[n], LETTERS[n]))
    return Problem(
        f"A perceptron starts at ${W} = (w_0, w_1, w_2) = (0, 0, 0)$, with $x_0 = 1$. It goes"
        " through these points in order, again and again. A point on the boundary counts as wrong.",
        target_table(X, t, LETTERS),
        steps,
        live_link("logistic", X, t > 0, view="perceptron", update=3),
        target_figure(AXES, X, t, LETTERS),
        [level_line(ws[3][1:], -ws[3][0], name="After three updates")],
    )


KINDS = [
    Kind("logistic-cross-entropy", "Probabilities, cross-entropy and its slope", cross_entropy),
    Kind("perceptron-updates", "Three updates of the perceptron", updates),
]
