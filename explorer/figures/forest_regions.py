"""A forest's vote on the plane of a sample, counted on a fine grid."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.tree.forest import Forest, tally
from algorithms.tree.random_trees import RandomTrees
from algorithms.types import Floats
from explorer.cache import cached
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import area, as_fit, joined, line
from explorer.figures.palette import INK, class_color, pale
from explorer.figures.plane import BOUNDARY, Grid, level_areas, level_lines

Counts = NDArray[np.signedinteger[Any]]  # narrow integers, which are quicker


def _axes_are_inputs(sample: Sample) -> bool:
    return not (sample.plane or sample.scaling or sample.categorical)


def _grid(sample: Sample) -> Grid:
    return sample.frame.grid(*((257, 193) if _axes_are_inputs(sample) else (121, 91)))


def _leaf_counts(grid: Grid, batch: RandomTrees, trees: range, K: int) -> Counts:
    """Each leaf is a rectangle. Mark its corners with ±1, and running sums then fill it."""
    nodes, roots = batch.nodes, batch.nodes.roots()
    leaves = nodes.is_leaf & (trees.start <= roots) & (roots < trees.stop)
    boxes, voted = nodes.boxes(2)[leaves], batch.majority[leaves]
    (left, right), (bottom, top) = (grid[j].searchsorted(boxes[..., j].T, "right") for j in (0, 1))
    marks = np.zeros((K, len(grid[1]) + 1, len(grid[0]) + 1), np.int32)
    for row, column, sign in (
        (bottom, left, 1),
        (bottom, right, -1),
        (top, left, -1),
        (top, right, 1),
    ):
        np.add.at(marks, (voted, row, column), sign)
    return marks.cumsum(axis=1, out=marks).cumsum(axis=2, out=marks)[:, :-1, :-1]


@cached
def _grid_votes(sample: Sample, batch: RandomTrees) -> Counts:
    """(trees, rows, columns)"""
    x, y = _grid(sample)
    places = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    return batch.votes(sample.inputs_at(places), len(batch.drawn)).reshape(-1, len(y), len(x))


def vote_counts(sample: Sample, forest: Forest, first: int = 0) -> Counts:
    """(forest.classes, rows, columns): the votes of the trees from `first` on."""
    grid, K = _grid(sample), len(forest.classes)
    counts = np.zeros((K, len(grid[1]), len(grid[0])), np.int32)
    for batch, size in forest.voters():
        if (trees := range(max(first, 0), size)) and _axes_are_inputs(sample):
            counts += _leaf_counts(grid, batch, trees, K)
        elif trees:
            votes = _grid_votes(sample, batch)[trees.start : size].reshape(len(trees), -1)
            counts += tally(votes, K).T.reshape(counts.shape)
        first -= size
    return counts


def _corners(path: Grid) -> Grid:
    """Without the points in the middle of a straight run along an axis, which are most."""
    kept = np.full(len(path[0]), True)
    for values in path:
        kept[1:-1] &= (values[:-2] != values[1:-1]) | (values[1:-1] != values[2:])
    return path[0][kept], path[1][kept]


def _winners(counts: Counts) -> tuple[Counts, Counts]:
    """The first class with the most votes, and its votes. Quicker than an argmax over so few."""
    most, winner = counts.max(axis=0), np.zeros(counts.shape[1:], np.int8)
    for k in reversed(range(len(counts))):
        np.putmask(winner, counts[k] == most, k)
    return winner, most


def vote_boundary(sample: Sample, counts: Counts) -> tuple[Floats, Floats]:
    winner, grid = _winners(counts)[0], _grid(sample)
    lines = (level_lines(grid, (winner == k) - 0.5) for k in range(len(counts) - 1))
    return _corners(joined(map(np.column_stack, lines)))


def vote_regions(sample: Sample, forest: Forest, shares: tuple[float, ...] = ()) -> list[Trace]:
    """A region for each class, a deeper one for each share of the votes, and last the boundary."""
    counts = vote_counts(sample, forest)
    winner, most = _winners(counts)
    label, opacity = forest.classes.take(winner), 0.08 if shares else 0.16
    depth = np.ones(most.shape, np.int8)  # how many regions cover a place
    for share in shares:
        depth += most >= math.ceil(share * forest.trees - 1e-9)
    levels = [0.5 + j for j in range(len(shares) + 1)]
    fills = [
        area(*_corners(outline), pale(class_color(k), opacity))
        for k in sample.offered
        for outline in level_areas(_grid(sample), depth * (label == k), levels)
    ]
    return [*fills, as_fit(line(*vote_boundary(sample, counts), INK, name=BOUNDARY))]
