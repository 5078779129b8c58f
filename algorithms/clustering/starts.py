"""Where the centres start: on random points, by k-means++, or where the caller says."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, as_numbers, require_choice, require_integer
from algorithms.solvers.nearest import Points
from algorithms.solvers.whitening import require_safe_range
from algorithms.types import Floats

METHODS = ("k-means++", "random")


def random_points(points: Points, k: int, rng: np.random.RandomState) -> Floats:
    """k of the points, each as likely as any other, and no two alike."""
    chosen: dict[tuple[float, ...], None] = {}
    for n in rng.permutation(len(points.X)):
        chosen[tuple(points.X[n])] = None
        if len(chosen) == k:
            break
    return np.array(list(chosen))


def kmeans_plus_plus(points: Points, k: int, rng: np.random.RandomState) -> Floats:
    """Each centre is a point, drawn in proportion to its squared distance from the nearest so far.

    A few are drawn each time, and the one that lowers the cost most is kept.
    """
    X, draws = points.X, 2 + int(np.log(k))
    chosen = [int(rng.random_sample() * len(X))]
    distances = points.squared_distances(X[chosen])[0]
    while len(chosen) < k:
        total = np.cumsum(distances)
        drawn = np.searchsorted(total[:-1], total[-1] * rng.random_sample(draws), side="right")
        after = np.minimum(distances, points.squared_distances(X[drawn]))
        best = after.sum(axis=1).argmin()
        chosen.append(int(drawn[best]))
        distances = after[best]
    return X[chosen]


def as_points(X: ArrayLike, k: int) -> Points:
    """X, checked to have room for k clusters."""
    inputs = as_inputs(X)
    require_integer("k", k, 1)
    require_safe_range(np.ascontiguousarray(inputs.T))
    if len(set(inputs[: 4 * k, 0].tolist())) < k and (count := len(np.unique(inputs, axis=0))) < k:
        raise CannotFit(f"{k} clusters need {k} different points, and the data has {count}.")
    return Points(inputs)


def starting_centres(
    points: Points, k: int, rng: np.random.RandomState, start: ArrayLike | str | None
) -> Floats:
    """`start` is k rows, or the name of a method. None is k-means++."""
    if start is None or isinstance(start, str):
        require_choice("start", start or METHODS[0], METHODS)
        return (random_points if start == "random" else kmeans_plus_plus)(points, k, rng)
    centres, shape = as_numbers(start, "start"), (k, points.X.shape[1])
    if centres.shape != shape:
        raise CannotFit(f"start needs a row for each centre: shape {shape}, not {centres.shape}.")
    if np.abs(centres).max() > 1e120:
        raise CannotFit("start is too far away for its distances to be squared.")
    return centres
