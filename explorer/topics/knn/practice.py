"""Nearest neighbours by hand: the vote of k points, and what a change of unit does to it."""

from random import Random

import numpy as np

from algorithms.neighbours.knn import fit_knn
from algorithms.types import Floats, Ints
from explorer.figures.figure import Figure, Trace
from explorer.figures.marks import dots, rings, xy
from explorer.figures.palette import ACCENT
from explorer.practice.links import live_link
from explorer.practice.plots import lettered_points, plane_axes, squared_paper
from explorer.practice.points import PointTable, integer_grid, plane_table, point_options
from explorer.practice.problem import Blank, Choose, Kind, Option, Problem, Step, require
from explorer.practice.text import factor, listing, num, vector

LETTERS = "PQRSUV"
CLASSES = ("A", "B")
GRID = integer_grid(-3, 3)
AXES = plane_axes(-3, 3)


def _draw(random: Random, count: int) -> tuple[Floats, Ints, Floats]:
    """Points, their classes, and a query that is none of them."""
    query = random.randint(-1, 1), random.randint(-1, 1)
    points = sorted(random.sample([x for x in GRID if x != query], count))
    y = random.sample([0, 1] * (count // 2), count)
    return np.array(points, dtype=np.float64), np.array(y), np.array(query, dtype=np.float64)


def _table(X: Floats, y: Ints) -> PointTable:
    return plane_table(X, LETTERS) | {"Class": [CLASSES[k] for k in y]}


def _figure(X: Floats, y: Ints, query: Floats) -> Figure:
    cross = dots(*xy(query[None]), ACCENT, size=17, symbol="x", name="Query")
    return squared_paper(*AXES, [*lettered_points(X, y, CLASSES, LETTERS), cross], one_scale=True)


def _ringed(points: Floats, name: str) -> list[Trace]:
    return [rings(*xy(points), ACCENT, size=23, name=name)]


def _ask(query: Floats) -> str:
    return f"{query[0]:g},{query[1]:g}"


def vote(random: Random) -> Problem:
    X, y, query = _draw(random, 6)
    squares = ((X - query) ** 2).sum(axis=1)
    ordered = np.sort(squares)
    require(ordered[0] < ordered[1] and ordered[2] < ordered[3])
    model = fit_knn(X, y, 3)
    rows, share = model.neighbours([query])[0], float(model.posterior([query])[0, 1])
    require(0 < share < 1)
    near = [LETTERS[n] for n in rows]
    one, three = CLASSES[y[rows[0]]], CLASSES[model.predict([query])[0]]
    require(one != three or random.random() < 0.4)

    def distance(n: int) -> Blank:
        wrong = {
            "That is the distance. Its square is asked for.": float(np.sqrt(squares[n])),
            "Square each difference before adding.": float(np.abs(X[n] - query).sum()),
        }
        mistakes = {why: value for why, value in wrong.items() if value != squares[n]}
        return Blank(LETTERS[n], LETTERS[n], squares[n], "", mistakes)

    classes = [Option(name) for name in CLASSES]
    steps = [
        Step(
            "Find the squared distance from the query to each point.",
            [distance(n) for n in range(len(X))],
            "Square the difference in each feature, and add. Roots would not change the order.",
            [
                f"{name}: ${factor(a)}^2 + {factor(b)}^2 = {num(square)}$"
                for name, (a, b), square in zip(LETTERS, X - query, squares, strict=True)
            ],
        ),
        Step(
            "Which class does $k = 1$ predict?",
            Choose("one", classes, one),
            "Take the class of the point with the smallest distance.",
            [f"The nearest point is {near[0]}, of class {one}."],
        ),
        Step(
            "Mark the three nearest neighbours.",
            Choose("neighbours", point_options(X, LETTERS), near),
            "Take the three smallest distances, whatever the points' classes.",
            [f"The smallest are {listing(map(num, ordered[:3]))}: those of {listing(near)}."],
        ),
        Step(
            "With $k = 3$, what is the estimated probability of class B?",
            [
                Blank(
                    "share",
                    r"$P(\text{B} \mid \mathbf{x})$",
                    share,
                    "",
                    {
                        "That is the share of class A.": 1 - share,
                        "Divide by $k$, not by the number of points.": share / 2,
                    },
                )
            ],
            "It is the share of the neighbours that are of class B.",
            [
                f"Their classes are {listing(CLASSES[k] for k in y[rows])}.",
                f"So it is ${round(3 * share)}/3 = {num(share)}$.",
            ],
        ),
        Step(
            "Which class does $k = 3$ predict?",
            Choose("three", classes, three, ["1 - share", "share"]),
            "The class with most votes wins.",
            [f"Class {three} has two of the three votes."],
        ),
    ]
    return Problem(
        rf"Classify the query $\mathbf{{x}} = {vector(query)}$ by its nearest neighbours among"
        " these points, with Euclidean distance.",
        _table(X, y),
        steps,
        live_link("knn", X, y, k=3, ask=_ask(query)),
        _figure(X, y, query),
        _ringed(X[rows], "Neighbours"),
    )


def _manhattan_steps(X: Floats, query: Floats, scale: float, tag: str, question: str) -> list[Step]:
    gaps, names = np.abs(X - query), LETTERS[: len(X)]
    lengths = gaps @ [1, scale]
    least, second = np.sort(lengths)[:2]
    require(least < second)

    def distance(n: int) -> Blank:
        wrong = {"Take each difference without its sign.": float(abs((X[n] - query) @ [1, scale]))}
        if scale != 1:
            wrong = {
                "The query's $x_2$ changes its unit too.": float(
                    gaps[n, 0] + abs(scale * X[n, 1] - query[1])
                )
            }
        mistakes = {why: value for why, value in wrong.items() if value != lengths[n]}
        return Blank(names[n] + tag, names[n], lengths[n], "", mistakes, exact=True)

    times, nearest = f"{num(scale)} × " * (scale != 1), names[lengths.argmin()]
    return [
        Step(
            question,
            [distance(n) for n in range(len(X))],
            f"It is $|Δx_1| + {times}|Δx_2|$, with each difference taken from the table.",
            [
                f"{name}: ${num(a)} + {times}{num(b)} = {num(length)}$"
                for name, (a, b), length in zip(names, gaps, lengths, strict=True)
            ],
        ),
        Step(
            "Which point is nearest" + ("?" if scale == 1 else " now?"),
            Choose(
                "nearest" + tag,
                point_options(X, LETTERS),
                nearest,
                [f"-{name}{tag}" for name in names],
            ),
            "Take the smallest of those distances.",
            [f"The smallest is {num(least)}, that of {nearest}."],
        ),
    ]


def units(random: Random) -> Problem:
    (X, y, query), scale = _draw(random, 4), random.choice((5, 10))
    before, after = (
        int(fit_knn(X * by, y, 1, metric="manhattan").neighbours([query * by])[0, 0])
        for by in ([1, 1], [1, scale])
    )
    require(y[before] != y[after])
    again = (
        f"A new unit multiplies every $x_2$ by {scale}, the query's too. Find the distances again."
    )
    return Problem(
        rf"The query $\mathbf{{x}} = {vector(query)}$ takes the class of its one nearest neighbour"
        " among these points, by Manhattan distance.",
        _table(X, y),
        [
            *_manhattan_steps(X, query, 1, "1", "Find the distance from the query to each point."),
            *_manhattan_steps(X, query, scale, "2", again),
        ],
        live_link("knn", X, y, view="units", k=1, metric="manhattan", scale=scale, ask=_ask(query)),
        _figure(X, y, query),
        _ringed(X[[after]], "Nearest in the new unit"),
    )


KINDS = [
    Kind("knn-vote", "The vote of the nearest neighbours", vote),
    Kind("knn-units", "Nearest in another unit", units),
]
