"""Regression by hand: the least-squares line, and what each penalty does to one weight."""

import math
from random import Random

import numpy as np

from algorithms.regression.cost import cost
from algorithms.regression.linear import linear_fits
from algorithms.types import Floats
from explorer.figures.figure import Figure
from explorer.figures.palette import FIT, MUTED, TEST
from explorer.practice.links import live_link
from explorer.practice.plots import integer_axis, lettered_points, sloped_line, squared_paper
from explorer.practice.points import curve_table
from explorer.practice.problem import Blank, Kind, Problem, Step, require
from explorer.practice.text import cleaned, factor, num, products, squares, total

AXES = integer_axis("x", -3, 3), integer_axis("t", -4, 4)


def _draw(random: Random, *, centred: bool) -> tuple[Floats, Floats]:
    """Four points, off any line, with whole means and a slope of at most two decimals."""
    while True:
        x, t = sorted(random.sample(range(-3, 4), 4)), [random.randint(-4, 4) for _ in range(4)]
        if sum(x) % 4 or sum(t) % 4 or bool(sum(x)) == centred or (sum(t) == 0 and not centred):
            continue
        xx, xt, tt = (
            sum(a * b for a, b in zip(u, v, strict=True)) - sum(u) * sum(v) // 4
            for u, v in ((x, x), (x, t), (t, t))
        )
        if 0.4 * xx * tt < xt**2 < xx * tt and (100 * xt % xx == 0 or centred):
            return np.array(x, float), np.array(t, float)


def _figure(x: Floats, t: Floats) -> Figure:
    return squared_paper(*AXES, lettered_points(np.column_stack([x, t])))


def least_squares_line(random: Random) -> Problem:
    x, t = _draw(random, centred=False)
    (fit,) = linear_fits(x[:, None], t, [(0, 0)])
    w0, w1, y = fit.intercept, float(fit.weights[0]), fit.predict(x[:, None])
    x_mean, t_mean, J = float(fit.x_mean[0]), fit.t_mean, cost(y, t)
    dx, dt = x - x_mean, t - t_mean
    xx, xt, pairs = float(dx @ dx), float(dx @ dt), list(zip(x, t, strict=True))
    require(cleaned(w0))
    uncentred = "Subtract the means before you multiply."
    squared = " + ".join(f"(w0 + {a} * w1 - {b})**2" for a, b in pairs)
    steps = [
        Step(
            "Find the means.",
            [Blank("mx", r"$\bar{x}$", x_mean), Blank("mt", r"$\bar{t}$", t_mean)],
            "Add each row up, and divide by the number of points.",
            [
                rf"$\bar{{x}} = ({total(x)})/4 = {num(x_mean)}$",
                rf"$\bar{{t}} = ({total(t)})/4 = {num(t_mean)}$",
            ],
        ),
        Step(
            r"Find $S_{xx} = \sum (x - \bar{x})^2$ and"
            r" $S_{xt} = \sum (x - \bar{x})(t - \bar{t})$.",
            [
                Blank(
                    "xx",
                    "$S_{xx}$",
                    xx,
                    " + ".join(f"({a} - mx)**2" for a in x),
                    {uncentred: float(x @ x)},
                ),
                Blank(
                    "xt",
                    "$S_{xt}$",
                    xt,
                    " + ".join(f"({a} - mx) * ({b} - mt)" for a, b in pairs),
                    {uncentred: float(x @ t)},
                ),
            ],
            r"Write a row of $x - \bar{x}$ and a row of $t - \bar{t}$. Each adds up to 0.",
            [
                f"$S_{{xx}} = {squares(dx)} = {num(xx)}$",
                f"$S_{{xt}} = {products(dx, dt)} = {num(xt)}$",
            ],
        ),
        Step(
            "Find the slope $w_1$ and the intercept $w_0$.",
            [
                Blank("w1", "$w_1$", w1, "xt / xx", {"That ratio is upside down.": "xx / xt"}),
                Blank(
                    "w0",
                    "$w_0$",
                    w0,
                    "mt - w1 * mx",
                    {r"Subtract $w_1 \bar{x}$ from $\bar{t}$; do not add it.": "mt + w1 * mx"},
                ),
            ],
            r"The slope is $S_{xt}/S_{xx}$, and the line passes through $(\bar{x},\ \bar{t})$.",
            [
                f"$w_1 = S_{{xt}}/S_{{xx}} = {num(xt)}/{num(xx)} = {num(w1)}$",
                rf"$w_0 = \bar{{t}} - w_1 \bar{{x}}"
                f" = {num(t_mean)} - {factor(w1)} × {factor(x_mean)} = {num(w0)}$",
            ],
        ),
        Step(
            "Find the cost $J$ of this line.",
            [
                Blank(
                    "J",
                    "$J$",
                    J,
                    f"({squared}) / 2",
                    {
                        "$J$ is half of the sum of squares.": squared,
                        "That is the mean square. $J$ is half of the sum.": f"({squared}) / 4",
                    },
                )
            ],
            "Find each residual $y(x) - t$. Square them, add them up, and halve the sum.",
            [
                f"The residuals are ${', '.join(map(num, y - t))}$.",
                rf"$J = \frac12 ({squares(y - t)}) = {num(J)}$",
            ],
        ),
    ]
    return Problem(
        "Fit the line $y(x) = w_0 + w_1 x$ to these points by least squares, which minimises"
        r" $J = \frac12 \sum (y(x_n) - t_n)^2$.",
        curve_table(x, t),
        steps,
        live_link("regression", np.column_stack([x, t]), degree=1),
        _figure(x, t),
        [sloped_line(w0, w1, FIT, "Least squares")],
    )


def penalties(random: Random) -> Problem:
    x, t = _draw(random, centred=True)
    xx, xt, strength = float(x @ x), float(x @ t), random.randint(2, 12)
    require(abs(xt) != strength)
    fits = linear_fits(x[:, None], t, [(0, 0), (0, strength), (strength, 0)])
    plain, ridge, lasso = (cleaned(fit.weights[0]) for fit in fits)
    sign = int(np.sign(xt))
    shrunk = f"(xt - {sign * strength}) / xx"
    steps = [
        Step(
            r"Find $S_{xx} = \sum x^2$, $S_{xt} = \sum x\,t$, and the slope with no penalty.",
            [
                Blank("xx", "$S_{xx}$", xx),
                Blank("xt", "$S_{xt}$", xt),
                Blank("plain", "$w_1$", plain, "xt / xx"),
            ],
            "The derivative of $J$ in $w_1$ is $S_{xx} w_1 - S_{xt}$. Set it to 0.",
            [
                f"$S_{{xx}} = {squares(x)} = {num(xx)}$",
                f"$S_{{xt}} = {products(x, t)} = {num(xt)}$",
                f"$w_1 = {num(xt)}/{num(xx)} = {num(plain)}$",
            ],
        ),
        Step(
            r"Find the slope of ridge regression, which minimises $J + \frac{λ}{2} w_1^2$.",
            [
                Blank(
                    "ridge",
                    "$w_1$",
                    ridge,
                    f"xt / (xx + {strength})",
                    {
                        "The half cancels the 2 of the derivative.": f"xt / (xx + {2 * strength})",
                        "The derivative of the penalty is $λ w_1$.": f"xt / (xx + {strength / 2})",
                    },
                )
            ],
            "The penalty adds $λ w_1$ to the derivative, so $(S_{xx} + λ) w_1 = S_{xt}$.",
            [f"$w_1 = {num(xt)}/({num(xx)} + {strength}) = {num(ridge)}$"],
        ),
        Step(
            "Find the slope of the lasso, which minimises $J + λ |w_1|$.",
            [
                Blank(
                    "lasso",
                    "$w_1$",
                    lasso,
                    f"(max(0, xt - {strength}) + min(0, xt + {strength})) / xx",
                    {"The lasso moves $S_{xt}$ towards 0.": f"(xt + {sign * strength}) / xx"}
                    if lasso
                    else {"The lasso stops at 0. It never changes a weight's sign.": shrunk},
                )
            ],
            "Move $S_{xt}$ towards 0 by $λ$, but not past 0. Then divide by $S_{xx}$.",
            [
                f"$w_1 = ({total([xt, -sign * strength])})/{num(xx)} = {num(lasso)}$"
                if lasso
                else f"$|S_{{xt}}| = {num(abs(xt))}$ is less than $λ$, so $w_1 = 0$."
            ],
        ),
        Step(
            "Find the least $λ$ at which the lasso's slope is 0.",
            [Blank("least", "$λ$", abs(xt), "abs(xt)")],
            "The slope is 0 as soon as $λ$ takes all of $S_{xt}$ away.",
            [f"$λ = |S_{{xt}}| = {num(abs(xt))}$"],
        ),
    ]
    names = (MUTED, "Least squares"), (FIT, "Ridge"), (TEST, "Lasso")
    return Problem(
        r"The line $y(x) = w_0 + w_1 x$ has the cost $J = \frac12 \sum (y(x_n) - t_n)^2$. Here the"
        f" mean of $x$ is 0, so $w_0$ does not affect the slope. Take $λ = {strength}$.",
        curve_table(x, t),
        steps,
        live_link(
            "regression",
            np.column_stack([x, t]),
            view="shrinkage",
            degree=1,
            lnlambda=cleaned(math.log(strength)),
        ),
        _figure(x, t),
        [
            sloped_line(fit.intercept, fit.weights[0], *name)
            for fit, name in zip(fits, names, strict=True)
        ],
        "This is ridge. Choose Lasso under Settings, Penalty, for the other.",
    )


KINDS = [
    Kind("regression-line", "The least-squares line", least_squares_line),
    Kind("regression-penalties", "Ridge and the lasso on one weight", penalties),
]
