"""Kernels: k(x, z) = φ(x)·φ(z), an inner product in a space of features."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from algorithms.checks import CannotFit, require_integer, require_non_negative
from algorithms.solvers.distances import squared_distances_to
from algorithms.types import Floats

# exp(−200) is 0 for every purpose, and numbers that underflow are slow to compute.
MAX_EXPONENT = 200.0

# X → k(X, Z) for a fixed Z, with the work on Z alone done once.
BoundKernel = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Linear:
    """k(x, z) = x·z"""

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return X @ Z.T

    def against(self, Z: Floats) -> BoundKernel:
        return lambda X: self(X, Z)

    def diagonal(self, X: Floats) -> Floats:
        return np.asarray(np.sum(X**2, axis=1))

    def dimension(self, columns: int) -> int:
        return columns

    def features(self, X: Floats) -> Floats:
        return X


@dataclass(frozen=True)
class Polynomial:
    """k(x, z) = (γ x·z + offset)^degree"""

    degree: int
    gamma: float = 1
    offset: float = 1

    def __post_init__(self) -> None:
        require_integer("degree", self.degree, 1)
        require_non_negative(offset=self.offset)
        _require_gamma(self.gamma)

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return (self.gamma * (X @ Z.T) + self.offset) ** self.degree

    def against(self, Z: Floats) -> BoundKernel:
        return lambda X: self(X, Z)

    def diagonal(self, X: Floats) -> Floats:
        return np.asarray((self.gamma * np.sum(X**2, axis=1) + self.offset) ** self.degree)

    def dimension(self, columns: int) -> int:
        return math.comb(columns + self.degree, self.degree)

    def features(self, X: Floats) -> Floats:
        """φ(x): the monomials of the expanded power, each times the root of its coefficient."""
        factors = [np.full(len(X), math.sqrt(self.offset)), *(math.sqrt(self.gamma) * X.T)]
        monomials = []
        for chosen in combinations_with_replacement(range(len(factors)), self.degree):
            repeats = math.prod(map(math.factorial, Counter(chosen).values()))
            root = math.sqrt(math.factorial(self.degree) // repeats)
            monomials.append(math.prod((factors[i] for i in chosen), start=root))
        return np.array(monomials).T


@dataclass(frozen=True)
class RBF:
    """k(x, z) = exp(−γ‖x − z‖²), which has infinitely many features."""

    gamma: float

    def __post_init__(self) -> None:
        _require_gamma(self.gamma)

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return self.against(Z)(X)

    def against(self, Z: Floats) -> BoundKernel:
        squared_distances = squared_distances_to(Z)

        def values(X: Floats) -> Floats:
            exponent = squared_distances(X)
            np.minimum(exponent, MAX_EXPONENT / self.gamma, out=exponent)
            exponent *= -self.gamma
            return np.exp(exponent, out=exponent)

        return values

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))


Kernel = Linear | Polynomial | RBF


def _require_gamma(gamma: float) -> None:
    require_non_negative(gamma=gamma)
    if gamma == 0:
        raise CannotFit("gamma must be more than 0: at 0 every point looks like every other.")
