"""An ensemble's exact decision regions in two dimensions, as a grid of rectangles."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from algorithms.boosting.adaboost import favours_second
from algorithms.boosting.stumps import Patch
from algorithms.types import Bools, Floats


@dataclass(frozen=True, eq=False)
class DecisionGrid:
    """The winner in each cell between the cuts. A point on a cut belongs to the cell below it."""

    x_cuts: Floats
    y_cuts: Floats
    second: Bools

    def favours_second(self, X: Floats) -> Bools:
        return self.second[self.x_cuts.searchsorted(X[:, 0]), self.y_cuts.searchsorted(X[:, 1])]


def patchwork(patches: Sequence[Patch]) -> DecisionGrid:
    """The sum of the patches' votes, with only those cuts at which the winner changes."""
    vote, left, right, bottom, top = np.fromiter(chain(*patches), float).reshape(-1, 5).T
    xs = np.unique(np.concatenate([left, right, [-np.inf, np.inf]]))
    ys = np.unique(np.concatenate([bottom, top, [-np.inf, np.inf]]))
    # Each vote is entered at its four corners, and running sums spread it over its rectangle.
    sums = np.zeros((len(xs), len(ys)))
    for x, y, sign in ((left, bottom, 1), (right, bottom, -1), (left, top, -1), (right, top, 1)):
        np.add.at(sums, (xs.searchsorted(x), ys.searchsorted(y)), sign * vote)
    second = favours_second(sums.cumsum(axis=0, out=sums).cumsum(axis=1, out=sums)[:-1, :-1])
    x_changes = (second[1:] != second[:-1]).any(axis=1)
    y_changes = (second[:, 1:] != second[:, :-1]).any(axis=0)
    cells = second[np.append(True, x_changes)][:, np.append(True, y_changes)]
    return DecisionGrid(xs[1:-1][x_changes], ys[1:-1][y_changes], cells)
