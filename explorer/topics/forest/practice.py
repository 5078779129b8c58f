"""Ensembles by hand: a forest's out-of-bag error, and a round of gradient boosting."""

from random import Random

import numpy as np

from algorithms.boosting.gradient import gradient_boosting_steps
from algorithms.tree.forest import NO_VOTE, fit_forest, tally
from algorithms.types import Bools, Floats
from explorer.figures.marks import line
from explorer.figures.palette import FIT
from explorer.practice.links import live_link
from explorer.practice.plots import integer_axis, lettered_points, squared_paper
from explorer.practice.points import (
    curve_table,
    integer_grid,
)
from explorer.practice.problem import Blank, Choose, Kind, Option, Problem, Step, require
from explorer.practice.text import LETTERS, factor, listing, num, squares, total

GRID = integer_grid(-3, 3)
AXES = integer_axis("x", 0, 7), integer_axis("t", 0, 9)


def _numbers(chosen: Bools) -> list[str]:
    return [str(n + 1) for n in np.flatnonzero(chosen)]


def out_of_bag(random: Random) -> Problem:
    N, B = random.randint(6, 8), random.randint(3, 4)
    X = np.array(sorted(random.sample(GRID, N)), dtype=np.float64)
    y = np.array([int(x1 + x2 + random.gauss(0, 1.5) > 0) for x1, x2 in X])
    require(2 <= y.sum() <= N - 2)
    forest = fit_forest(X, y, B, np.random.RandomState(0), features=None)  # as the page's
    votes, out = forest.votes(X), forest.drawn == 0
    counts = tally(np.where(out, votes, NO_VOTE), 2)
    judged = out.any(axis=0)
    wrong = judged & (counts.argmax(axis=1) != y)
    require((counts[:, 0] != counts[:, 1])[judged].all() and 0 < wrong.sum() < judged.sum())

    tree = random.choice([b for b in range(B) if out[b].any()])
    names = _numbers(np.full(N, True))
    options, missed = [Option(name) for name in names], (1 - 1 / N) ** N
    of_all = "Divide by the number of points that have an out-of-bag vote."
    steps = [
        Step(
            "Find the probability that a bootstrap sample misses a given point.",
            [
                Blank(
                    "missed",
                    "Probability",
                    missed,
                    mistakes={f"That is for one draw. A sample makes {N}.": 1 - 1 / N},
                )
            ],
            "Each of the $N$ draws misses it with probability $1 - 1/N$, whatever the others do.",
            [f"$(1 - 1/{N})^{N} = {num(missed)}$, which nears $1/e = 0.368$ as $N$ grows."],
        ),
        Step(
            f"Mark the points that are out of bag for tree {tree + 1}.",
            Choose(
                "out",
                options,
                _numbers(out[tree]),
                mistakes={"Those are in its sample. Mark the others.": _numbers(~out[tree])},
            ),
            "They are the points that its sample does not hold.",
            [f"Its sample lacks {listing(_numbers(out[tree]))}."],
        ),
        Step(
            "Mark the points that their out-of-bag vote gets wrong.",
            Choose("wrong", options, _numbers(wrong)),
            "For each point, count only the trees whose samples lack it.",
            [
                f"Point {n + 1}, of class {'AB'[y[n]]}: "
                + listing(f"tree {b + 1} says {'AB'[votes[b, n]]}" for b in range(B) if out[b, n])
                + f". The vote is {'wrong' if wrong[n] else 'right'}."
                for n in np.flatnonzero(judged)
            ],
        ),
        Step(
            "Find the out-of-bag error.",
            [
                Blank(
                    "error",
                    "Error",
                    forest.oob_error,
                    mistakes={} if judged.all() else {of_all: wrong.mean()},
                )
            ],
            "A point that is in every sample has no out-of-bag vote, and is left out.",
            [
                f"{judged.sum()} points have a vote, so the error is "
                f"${wrong.sum()}/{judged.sum()} = {num(forest.oob_error)}$."
            ],
        ),
    ]
    samples = " ".join(
        f"Tree {b} drew {', '.join(np.repeat(names, drawn))}."
        for b, drawn in enumerate(forest.drawn, 1)
    )
    says = {f"Tree {b} says": ["AB"[k] for k in own] for b, own in enumerate(votes, 1)}
    return Problem(
        f"Bagging grew {B} trees, each on a bootstrap sample of these {N} points. {samples}",
        {"Point": names, "Class": ["AB"[k] for k in y], **says},
        steps,
        live_link("forest", X, y, view="bagging", trees=B),
    )


def _split_errors(r: Floats) -> Floats:
    """The squared error about the two leaves' means, for a split after each point but the last."""
    return np.array([k * r[:k].var() + (len(r) - k) * r[k:].var() for k in range(1, len(r))])


def boosting_round(random: Random) -> Problem:
    x = np.array(sorted(random.sample(range(8), 4)), dtype=np.float64)
    t = np.array([random.randint(0, 9) for _ in x], dtype=np.float64)
    rate, errors = random.choice((0.2, 0.5)), _split_errors(t)
    require(t.sum() % 4 == 0 and np.diff(np.sort(errors))[0] > 0.4)
    first = next(gradient_boosting_steps(x[:, None], t, rate=rate, depth=1))
    mean, r, F = first.model.mean, first.residuals, first.model.predict(x[:, None])
    (left, right), names = first.tree.leaves, LETTERS[:4]
    require(all(leaf.mean * 2 % 1 == 0 for leaf in (left, right)) and r.any())

    before = float(r @ r) / 2
    thresholds, k = (x[:-1] + x[1:]) / 2, left.size
    options = [Option(f"x ≤ {num(at)}", (at, -1, at, 10)) for at in thresholds.tolist()]
    leaves = {"left": (left, slice(k)), "right": (right, slice(k, None))}
    remaining = " + ".join(
        f"({own} - {'low' if n < k else 'high'})**2" for n, own in enumerate(t.tolist())
    )
    steps = [
        Step(
            "Start from the constant with the least cost.",
            [Blank("mean", "$F_0$", mean)],
            "It is the mean of the targets.",
            [f"$F_0 = ({total(t)})/4 = {num(mean)}$"],
        ),
        Step(
            "Find the residuals.",
            [
                Blank(
                    name,
                    name,
                    residual,
                    f"{own} - mean",
                    {"A residual is $t - F_0$, in that order.": -residual} if residual else {},
                )
                for name, own, residual in zip(names, t.tolist(), r, strict=True)
            ],
            "Each is the target, less the prediction so far.",
            [f"$r = t - {num(mean)}$, which gives {listing(f'${num(own)}$' for own in r)}."],
        ),
        Step(
            "Fit a stump $h_1$ to the residuals. Which split has the least squared error?",
            Choose("split", options, options[k - 1].label),
            "Each leaf predicts the mean of its residuals. Add the squared errors of both leaves.",
            [
                f"$x ≤ {num(at)}$ leaves a squared error of ${num(error)}$."
                for at, error in zip(thresholds, errors, strict=True)
            ],
        ),
        Step(
            "Find what the stump predicts in each leaf.",
            [
                Blank(
                    side,
                    f"$h_1$, {side}",
                    leaf.mean,
                    f"({' + '.join(names[own])}) / {leaf.size}",
                    {"The stump is fitted to the residuals, not to $t$.": t[own].mean()},
                )
                for side, (leaf, own) in leaves.items()
            ],
            "It is the mean of the leaf's residuals.",
            [
                f"On the {side}, $({total(r[own])})/{leaf.size} = {num(leaf.mean)}$"
                for side, (leaf, own) in leaves.items()
            ],
        ),
        Step(
            "Find the new prediction on each side.",
            [
                Blank(
                    key,
                    f"$F_1$, {side}",
                    value,
                    f"mean + {rate} * {side}",
                    {"Multiply the stump by the learning rate.": f"mean + {side}"},
                )
                for key, side, value in (("low", "left", F[0]), ("high", "right", F[-1]))
            ],
            r"$F_1 = F_0 + ν\, h_1$",
            [
                f"On the {side}, ${num(mean)} + {rate} × {factor(leaf.mean)} = {num(F[own][0])}$"
                for side, (leaf, own) in leaves.items()
            ],
        ),
        Step(
            "Find the cost after this round.",
            [
                Blank(
                    "cost",
                    "$J$",
                    first.cost,
                    f"({remaining}) / 2",
                    {"$J$ is half the sum.": remaining},
                )
            ],
            "Find the new residuals, $t - F_1$.",
            [f"$J = ({squares(t - F)})/2 = {num(first.cost)}$, down from ${num(before)}$."],
        ),
    ]
    points, at = np.column_stack([x, t]), thresholds[k - 1]
    return Problem(
        f"Make the first round of gradient boosting, with stumps and learning rate $ν = {rate}$."
        r" The cost is $J = \frac{1}{2} \sum (t - F(x))^2$.",
        curve_table(x, t),
        steps,
        live_link("forest", points, view="boosting", rounds=1, rate=rate),
        squared_paper(*AXES, lettered_points(points)),
        [line([-1, at, at, 8], [F[0], F[0], F[-1], F[-1]], FIT, name="F₁")],
    )


KINDS = [
    Kind("forest-out-of-bag", "The out-of-bag error", out_of_bag),
    Kind("gradient-boosting-round", "A round of gradient boosting", boosting_round),
]
