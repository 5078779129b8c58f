"""Clustering by hand: an iteration of k-means, and one of EM."""

from itertools import islice, product
from random import Random

import numpy as np

from algorithms.clustering.kmeans import KMeans, kmeans_steps
from algorithms.clustering.mixture import em_steps
from algorithms.types import Floats
from explorer.core import links
from explorer.figures.marks import dots, rings, text_labels, xy
from explorer.figures.palette import ACCENT, INK
from explorer.practice.links import live_link
from explorer.practice.plots import lettered_points, plane_axes, squared_paper
from explorer.practice.points import (
    integer_grid,
    letters_of,
    plane_table,
    point_options,
)
from explorer.practice.problem import Blank, Choose, Kind, Problem, Step, require
from explorer.practice.text import LETTERS, cleaned, factor, listing, num, total, vector
from explorer.topics.clustering.setup import SOURCE, start_at

GRID = integer_grid(-3, 3)
AXES = plane_axes(-3, 3)
MU = r"\mathbf{μ}"
UNUSED = np.random.RandomState(0)  # the start is given


def _link(X: Floats, centres: Floats, view: str) -> str:
    """The page just after its first move, or M step."""
    drawing = links.parse(live_link("clustering", X).partition("?")[2])
    sample = SOURCE.sample(links.read(SOURCE.settings, drawing, {})[0])
    start = start_at(sample, centres) | {"steps": "1"}
    return live_link("clustering", X, None, view=view, k=2, **start)


def _distances(model: KMeans) -> Floats:
    return np.asarray(np.sum((model.X[:, None] - model.centres) ** 2, axis=2))


def _compared(model: KMeans) -> list[str]:
    return [
        f"{name}: ${num(first)}$ from centre 1, and ${num(second)}$ from centre 2."
        for name, (first, second) in zip(LETTERS, _distances(model), strict=False)
    ]


def _cost_step(question: str, model: KMeans, key: str, follows: str = "") -> Step:
    mistakes = {
        "Add the squared distances, with no square root.": np.sqrt(model.costs).sum(),
        "$J$ is a sum. Do not divide it by $N$.": model.costs.mean(),
    }
    return Step(
        question,
        [Blank(key, "$J$", model.inertia, follows, mistakes)],
        "Add up each point's squared distance from the centre of its own cluster.",
        [f"$J = {total(model.costs)} = {num(model.inertia)}$"],
    )


def kmeans_iteration(random: Random) -> Problem:
    X = np.array(sorted(random.sample(GRID, 6)), dtype=np.float64)
    first = sorted(random.sample(range(6), 2))
    assigned, moved, again = islice(kmeans_steps(X, 2, UNUSED, start=X[first]), 3)
    own, changed = assigned.labels == 0, again.labels != moved.labels
    require(own.sum() in (2, 4) and changed.any())
    require(all(np.abs(np.diff(_distances(model))).min() > 0.4 for model in (assigned, again)))

    options = point_options(X)
    moved_cost = " + ".join(
        f"({x1} - m{k + 1}1)**2 + ({x2} - m{k + 1}2)**2"
        for (x1, x2), k in zip(X.tolist(), moved.labels, strict=True)
    )
    steps = [
        Step(
            "Assign: mark the points that join cluster 1.",
            Choose("first", options, letters_of(own)),
            "Compare each point's squared distances from the two centres.",
            ["The squared distances:", *_compared(assigned)],
        ),
        _cost_step("Find the cost of this assignment.", assigned, "before"),
        Step(
            "Move: find the new centres.",
            [
                Blank(f"m{k + 1}{j + 1}", f"${MU}_{k + 1}$, $x_{j + 1}$", moved.centres[k, j])
                for k, j in product(range(2), repeat=2)
            ],
            "Each is the mean of its cluster's points.",
            [
                f"${MU}_{k + 1} = {vector(X[members].sum(axis=0))}/{members.sum()}"
                f" = {vector(moved.centres[k])}$, the mean of {listing(letters_of(members))}."
                for k, members in enumerate((own, ~own))
            ],
        ),
        _cost_step(
            "Find the cost after the move, with the same clusters.", moved, "after", moved_cost
        ),
        Step(
            "Assign again: mark the points that change cluster.",
            Choose("changed", options, letters_of(changed)),
            "Measure from the new centres.",
            ["The squared distances:", *_compared(again)],
        ),
    ]
    starts = rings(*xy(X[first]), INK, size=18, name="First centres")
    return Problem(
        f"k-means with $k = 2$ starts with centre 1 on {LETTERS[first[0]]} and centre 2 on "
        f"{LETTERS[first[1]]}. Its cost $J$ is the sum of squared distances.",
        plane_table(X),
        steps,
        _link(X, X[first], "kmeans"),
        squared_paper(*AXES, [starts, *lettered_points(X)], one_scale=True),
        [
            dots(*xy(moved.centres), ACCENT, size=16, symbol="star", name="New centres"),
            text_labels(*xy(moved.centres), ["μ₁ ", "μ₂ "], ACCENT, position="bottom left"),
        ],
    )


def em_iteration(random: Random) -> Problem:
    x = np.array(sorted(random.sample(range(-5, 6), 4)), dtype=np.float64)
    low = random.randint(-3, 1)
    mu = np.array([low, low + random.randint(2, 4)], dtype=np.float64)
    X, means = (np.column_stack([values, np.zeros(len(values))]) for values in (x, mu))
    start, after = islice(em_steps(X, 2, UNUSED, start=means), 2)
    variance, gamma = cleaned(start.covariances[0, 0, 0]), start.posterior(X)[:, 0]
    require(gamma.min() > 0.002 and gamma.max() < 0.998 and np.abs(gamma - 0.5).min() > 0.05)

    names, size = LETTERS[:4], gamma.sum()
    gaps = (x - mu[0]) ** 2 - (x - mu[1]) ** 2
    halved = "The exponent is $-(x - μ)^2/2σ^2$. Keep its 2."
    weighted = " + ".join(f"{name} * {own}" for name, own in zip(names, x, strict=True))
    products = " + ".join(f"{num(g)} × {factor(own)}" for g, own in zip(gamma, x, strict=True))
    steps = [
        Step(
            "E step: find component 1's responsibility $γ$ for each point.",
            [
                Blank(
                    name,
                    name,
                    g,
                    "",
                    {halved: 1 / (1 + np.exp(gap / variance))} if 0.1 < g < 0.9 else {},
                )
                for name, g, gap in zip(names, gamma, gaps, strict=True)
            ],
            "The weights and the constants cancel, so $γ = 1/(1 + e^a)$, with "
            "$a = ((x - μ_1)^2 - (x - μ_2)^2)/2σ^2$.",
            [
                rf"{name}: $a = {num(gap)}/{num(2 * variance)}$, so $γ = 1/(1 + e^a) = {num(g)}$"
                for name, g, gap in zip(names, gamma, gaps, strict=True)
            ],
        ),
        Step(
            "M step: find component 1's new weight.",
            [
                Blank(
                    "weight",
                    "$π_1$",
                    after.weights[0],
                    f"({' + '.join(names)}) / 4",
                    {"That is $N_1$. Divide it by $N$.": " + ".join(names)},
                )
            ],
            r"$N_1 = \sum γ_n$ is the number of points that it accounts for.",
            [f"$N_1 = {total(gamma)} = {num(size)}$", f"$π_1 = N_1/4 = {num(after.weights[0])}$"],
        ),
        Step(
            "Find its new mean.",
            [
                Blank(
                    "mean",
                    "$μ_1$",
                    after.means[0, 0],
                    f"({weighted}) / (4 * weight)",
                    {"Divide by $N_1$, the sum of the responsibilities.": f"({weighted}) / 4"},
                )
            ],
            "It is the mean of all the points, each weighted by its $γ$.",
            [f"$μ_1 = ({products})/{num(size)} = {num(after.means[0, 0])}$"],
        ),
    ]
    return Problem(
        f"A mixture of two Gaussians on a line has equal weights, the means $μ_1 = {num(mu[0])}$ "
        f"and $μ_2 = {num(mu[1])}$, and for both the variance $σ^2 = {num(variance)}$. "
        "Make one iteration of EM.",
        {"Point": list(names), "$x$": x.tolist()},
        steps,
        _link(X, means, "em"),
    )


KINDS = [
    Kind("kmeans-iteration", "An iteration of k-means", kmeans_iteration),
    Kind("em-iteration", "An iteration of EM", em_iteration),
]
