"""The steps of one fit, computed only as far as they are requested."""

import sys
from collections import deque
from collections.abc import Hashable, Iterator
from itertools import islice
from threading import Lock
from typing import Generic, TypeVar

import numpy as np

from algorithms.checks import CannotFit
from algorithms.discriminative.logistic import Logistic, logistic_steps
from algorithms.svm import SVM, Kernel
from algorithms.svm.fit import svm_solver_steps
from algorithms.tree import Problem, Tree, grow
from algorithms.tree.forest import Features, Forest, forest_steps
from algorithms.types import Floats, Ints, Labels
from explorer.cache import MISSING, lookup, store
from explorer.core.incremental import Unfinished, check_budget, extend_budget, mark_progress

T = TypeVar("T")

# Hashes of the keys of fits that began and were paused: one for each time that they began.
_begun: deque[int] = deque(maxlen=1000)


class LazySteps(Generic[T]):
    """Keeps the first `kept` steps and, beyond them, only the latest. Visitors may share one."""

    def __init__(self, steps: Iterator[T], kept: int, nbytes: int) -> None:
        self.nbytes = nbytes  # what it will hold at most, for the cache
        self._steps, self._kept, self._lock = steps, kept, Lock()
        self._known: list[T] = []
        self.count = 0
        self.ended = False
        self._failure = ""

    def first(self, count: int) -> list[T]:
        """Fewer, if the fit ends sooner."""
        with self._lock:
            while self.count < count and not self.ended:
                check_budget()
                if (step := self._next()) is MISSING:
                    self.ended = True
                else:
                    self._known[self._kept :] = [step]
                    self.count += 1
                    mark_progress()
            return self._known[:count]

    def _next(self) -> T:
        """A generator that has raised looks exhausted afterwards, so its error is stored."""
        if not self._failure:
            try:
                step: T = next(self._steps, MISSING)
            except CannotFit as reason:
                self._failure = str(reason)
            else:
                return step
        raise CannotFit(self._failure)


def all_steps(key: tuple[Hashable, ...], fresh: Iterator[T], nbytes: int) -> list[T]:
    """A fit's steps to their end. If the request's time runs out, the next one goes on."""
    kept = lookup(key)
    if isinstance(kept, str):
        raise CannotFit(kept)
    steps = LazySteps(fresh, sys.maxsize, nbytes) if kept is MISSING else kept
    if kept is MISSING:
        # A full cache may have dropped it. Each new start gets longer, so that one of them ends.
        extend_budget(_begun.count(hash(key)))
    try:
        done: list[T] = steps.first(sys.maxsize)
    except Unfinished:
        if kept is MISSING and steps.count:
            _begun.append(hash(key))
        store(key, steps)
        raise
    except CannotFit as reason:  # it may have taken several requests to find that out
        store(key, str(reason))
        raise
    if kept is not MISSING:
        store(key, MISSING)  # frees the solver's memory
    return done


def logistic_in_chunks(X: Floats, y: Labels, l2: float, *key: Hashable) -> Logistic:
    """As `fit_logistic`. A step's Hessian has a row for each weight."""
    hessian = 8 * ((len(np.unique(y)) - 1) * (X.shape[1] + 1)) ** 2
    steps = logistic_steps(X, y, l2=l2)
    return all_steps((logistic_steps, l2, *key), steps, hessian + 4 * X.nbytes)[-1]


def tree_in_chunks(problem: Problem, depth: int | None, *key: Hashable) -> Tree:
    """As `grow_tree`."""
    nodes = (step.node for step in grow(problem, depth))
    steps = all_steps((tree_in_chunks, *key), nodes, 6 * problem.X.nbytes)
    return Tree(
        problem.classes, problem.X.shape[1], problem.criterion, {n.number: n for n in steps}
    )


def forest_in_chunks(
    X: Floats, y: Labels, groups: Ints | None, trees: int, features: Features, *key: Hashable
) -> Forest:
    """As `fit_forest` with the seed 0. On noise, a tree has about a node for each row."""
    rng = np.random.RandomState(0)
    steps = islice(forest_steps(X, y, rng, features=features, groups=groups), trees)
    nbytes = 30 * trees * len(y) + 3 * X.nbytes
    return all_steps((forest_steps, trees, features, *key), steps, nbytes)[-1]


def svm_in_chunks(X: Floats, y: Labels, C: float, kernel: Kernel, *key: Hashable) -> SVM:
    """As `fit_svm`. The solver holds the kernel matrix and a factor of it."""
    steps = svm_solver_steps(X, y, C, kernel)
    model = all_steps((svm_solver_steps, C, kernel, *key), steps, 16 * len(y) ** 2)[-1]
    assert model is not None
    return model
