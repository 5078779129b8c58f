"""A tree beside its regions, split by split; and its errors, level by level."""

import numpy as np

from algorithms.tree import Tree, errors_by_depth
from algorithms.types import Floats
from explorer.core.incremental import when_ready
from explorer.core.measures import error_stats, errors
from explorer.core.scene import Scene
from explorer.core.settings import Integer, Settings
from explorer.core.topic import ASK
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.figures.charts import error_axis, error_curve, round_up
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import rings
from explorer.figures.palette import ACCENT
from explorer.figures.plane import point_size, sample_figure, sample_points, truth
from explorer.figures.text import count, tex
from explorer.figures.tree_diagram import tree_diagram
from explorer.figures.tree_regions import Partition
from explorer.topics.trees.rules import answer_of, leaf_count, path_to, rule_table, rule_tex
from explorer.topics.trees.setup import (
    DEPTH,
    MAX_SPLITS,
    TreeParams,
    checked_sample,
    errors_of,
    fitted,
    params_of,
    peer_of,
    script_of,
)

SPLITS = Integer(
    "splits", "Splits", "How many splits have been made.", MAX_SPLITS, range(MAX_SPLITS + 1)
)


def _caption(sample: Sample, tree: Tree) -> str:
    if sample.is_wide:
        return "Each split divides a region. A leaf has a region if this plane passes through it."
    in_two = " in two" * all(len(node.children) == 2 for node in tree.splits)
    return f"Each split divides a region{in_two}. Point at a leaf to find its region."


def growing(settings: Settings) -> Scene:
    sample, params, made = checked_sample(settings), params_of(settings), settings[SPLITS]
    whole = fitted(sample, params)
    unfinished = made < len(whole.splits)
    tree = whole.after(made)
    partition, path = Partition(sample, tree), path_to(sample, tree, settings[ASK])
    newest = tree.splits[-1] if tree.splits else tree.root
    described = path[-1] if path else tree.nodes[newest.children[0]] if newest.children else newest
    traces = [
        *partition.regions(),
        partition.cuts(),
        partition.cut(newest.number, ACCENT, name="Newest split"),
        *sample_points(sample),
        *partition.letters(),
    ]
    limit = made if unfinished else MAX_SPLITS  # a fold's tree may have more splits than ours
    train, test = errors(sample, lambda split: fitted(split, params).after(limit).predict)
    return Scene(
        sample_figure(sample, traces, spots=partition.spots),
        tree_diagram(sample, tree, highlighted=path, height=280 if path else 330),
        [*error_stats(sample, train, test), leaf_count(tree)],
        rule_tex(sample, tree, described),
        _caption(sample, tree),
        answer=answer_of(sample, tree, settings[ASK], with_diagram=True),
        stops=range(len(whole.splits) + 1),
        details=lambda: [rule_table(sample, tree)],
        predict=tree.predict,
        script=script_of(sample, params, f".after({made})" if unfinished else ""),
        peer="" if unfinished else peer_of(sample, params),
    )


def single_point_leaves(sample: Sample, tree: Tree) -> Trace:
    """Rings around the training points that have a leaf to themselves."""
    alone = [leaf.number for leaf in tree.leaves if leaf.counts.sum() == 1]
    x, y = sample.points[np.isin(tree.destinations(sample.X), alone)].T
    return rings(x, y, ACCENT, size=point_size(sample) + 8, name="Alone in its leaf")


def _depth_errors(sample: Sample, params: TreeParams) -> tuple[Floats, Floats | None]:
    """Training and test error at each of the slider's depths."""

    def measure(split: Sample, X: Floats, y: Floats) -> Floats:
        tree = fitted(split, params)
        return errors_by_depth(tree, X, y)[np.minimum(DEPTH.stops, tree.depth)]

    test = Folds(sample).pooled_error(lambda split: measure(split, split.X_test, split.y_test))
    return measure(sample, sample.X, sample.y), test


def _against_depth(sample: Sample, params: TreeParams, now: int) -> Figure:
    deepest = DEPTH.stops[-1]
    done = when_ready(_depth_errors, sample, params._replace(depth=deepest))
    train, test = done or (np.empty(0), np.empty(0))
    highest = max([0.1, *train, *(() if test is None else test)])
    x = Axis(DEPTH.label, 0.5, deepest + 0.5, ticks={d: str(d) for d in (1, 5, 10, 15, 20)})
    y = error_axis(round_up(1.05 * highest))
    return error_curve(x, y, DEPTH.stops, train, test, best=sample.best_error, now=now, of=DEPTH)


def deepening(settings: Settings) -> Scene:
    sample, params = checked_sample(settings), params_of(settings)
    tree = fitted(sample, params)
    partition = Partition(sample, tree)
    traces = [
        *partition.regions(),
        *truth(sample),
        single_point_leaves(sample, tree),
        *sample_points(sample),
    ]
    train, test = errors_of(sample, params)
    N, leaves = len(sample.y), len(tree.leaves)
    return Scene(
        sample_figure(sample, traces),
        _against_depth(sample, params, settings[DEPTH]),
        [*error_stats(sample, train, test), leaf_count(tree)],
        rf"\text{{training error}} = \text{{{count(train * N)}}} / \text{{{count(N)}}}"
        rf"\qquad \text{{points per leaf}} = \text{{{count(N)}}} / {leaves} = {tex(N / leaves)}",
        "Going deeper never raises the training error. The test error makes no such promise.",
        answer=answer_of(sample, tree, settings[ASK]),
        details=lambda: [rule_table(sample, tree)],
        predict=tree.predict,
        script=script_of(sample, params),
        peer=peer_of(sample, params),
    )
