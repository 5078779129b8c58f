"""A vote of stumps or trees on a plane: exact rectangles, at a cost that rounds hardly add to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from algorithms.adaboost import favours_second
from algorithms.stumps import Patch
from algorithms.types import Bools, Floats


@dataclass(frozen=True, eq=False)
class Patchwork:
    """The winner in each cell between the cuts. A place on a cut belongs to the cell below it."""

    x_cuts: Floats
    y_cuts: Floats
    second: Bools

    def favours_second(self, X: Floats) -> Bools:
        return self.second[self.x_cuts.searchsorted(X[:, 0]), self.y_cuts.searchsorted(X[:, 1])]


def patchwork(patches: Sequence[Patch]) -> Patchwork:
    """The sum of the patches' votes, with only those cuts at which the winner changes."""
    vote, left, right, bottom, top = np.fromiter(chain(*patches), float).reshape(-1, 5).T
    xs = np.unique(np.concatenate([left, right, [-np.inf, np.inf]]))
    ys = np.unique(np.concatenate([bottom, top, [-np.inf, np.inf]]))
    # Each vote is entered at its four corners, and running sums spread it over its rectangle.
    sums = np.zeros((len(xs), len(ys)))
    for x, y, sign in ((left, bottom, 1), (right, bottom, -1), (left, top, -1), (right, top, 1)):
        np.add.at(sums, (xs.searchsorted(x), ys.searchsorted(y)), sign * vote)
    second = favours_second(sums.cumsum(axis=0, out=sums).cumsum(axis=1, out=sums)[:-1, :-1])
    across = (second[1:] != second[:-1]).any(axis=1)
    up = (second[:, 1:] != second[:, :-1]).any(axis=0)
    cells = second[np.append(True, across)][:, np.append(True, up)]
    return Patchwork(xs[1:-1][across], ys[1:-1][up], cells)
