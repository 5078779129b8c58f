"""Labels that no model sees. A page may show them afterwards, for comparison."""

from dataclasses import dataclass

import numpy as np

from algorithms.types import Ints

UNKNOWN = -1  # a gap in the label's column, or a drawn point


@dataclass(frozen=True, eq=False)
class Labelling:
    name: str
    classes: tuple[str, ...]
    codes: Ints  # by a point's id: its position in `classes`, or UNKNOWN

    def of(self, ids: Ints) -> Ints:
        labels = np.full(len(ids), UNKNOWN, dtype=np.intp)
        known = (ids >= 0) & (ids < len(self.codes))
        labels[known] = self.codes[ids[known]]
        return labels

    def names_of(self, ids: Ints) -> list[str]:
        return ["" if k == UNKNOWN else self.classes[k] for k in self.of(ids)]
