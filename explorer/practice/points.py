"""A problem's points: where they may lie, their table, and their names."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from algorithms.types import Floats, Ints
from explorer.practice.problem import Option
from explorer.practice.text import LETTERS, signs

PointTable = dict[str, list[str] | list[float]]


def integer_grid(low: int, high: int) -> list[tuple[int, int]]:
    return list(product(range(low, high + 1), range(low, high + 1)))


def plane_table(points: Floats, letters: str = LETTERS) -> PointTable:
    x1, x2 = points.T.tolist()
    return {"Point": list(letters[: len(x1)]), "$x_1$": x1, "$x_2$": x2}


def target_table(points: Floats, t: Floats, letters: str) -> PointTable:
    """With targets t of ±1."""
    return plane_table(points, letters) | {"$t$": signs(t)}


def curve_table(x: Floats, t: Floats) -> PointTable:
    return {"Point": list(LETTERS[: len(x)]), "$x$": x.tolist(), "$t$": t.tolist()}


def class_table(points: Floats, y: Ints) -> PointTable:
    x1, x2 = points.T.tolist()
    return {"Class": ["AB"[k] for k in y], "$x_1$": x1, "$x_2$": x2}


def point_options(points: Floats, letters: str = LETTERS) -> list[Option]:
    return [Option(name, place) for name, place in zip(letters, points.tolist(), strict=False)]


def letters_of(chosen: ArrayLike, letters: str = LETTERS) -> list[str]:
    return [letters[n] for n in np.flatnonzero(chosen)]
