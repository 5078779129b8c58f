"""What a node can ask about a point. The answer is the number of a branch."""

from dataclasses import dataclass

import numpy as np

from algorithms.types import Floats, Ints

NO_BRANCH = -1


@dataclass(frozen=True)
class Threshold:
    """Is x ≤ θ? Yes is branch 0, the left."""

    column: int
    threshold: float

    @property
    def branches(self) -> int:
        return 2

    def answer(self, x: Floats) -> Ints:
        return (x > self.threshold).astype(np.intp)


@dataclass(frozen=True)
class Groups:
    """Which group holds the category x? CART makes two groups, and C4.5 one for each value."""

    column: int
    groups: tuple[tuple[float, ...], ...]

    @property
    def branches(self) -> int:
        return len(self.groups)

    def answer(self, x: Floats) -> Ints:
        branch_of = {code: b for b, group in enumerate(self.groups) for code in group}
        return np.array([branch_of.get(code, NO_BRANCH) for code in x.tolist()], dtype=np.intp)


Question = Threshold | Groups


def midpoints(low: Floats, high: Floats) -> Floats:
    """Thresholds with low ≤ θ < high, even for values that are huge or one float apart."""
    middle = low / 2 + high / 2
    return np.where((low <= middle) & (middle < high), middle, low)
