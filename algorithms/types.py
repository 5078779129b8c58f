"""The kinds of array and of model that the algorithms share."""

from collections.abc import Generator
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Labels = NDArray[Any]


T = TypeVar("T")
Resumable = Generator[None, None, T]  # yields where it can be paused, and returns its result


class Regressor(Protocol):
    def predict(self, X: ArrayLike, /) -> Floats: ...


class Classifier(Protocol):
    @property
    def classes(self) -> Labels: ...

    def predict(self, X: ArrayLike, /) -> Labels: ...
