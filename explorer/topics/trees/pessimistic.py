"""C4.5's pruning against its confidence factor, beside the subtree that CART chooses."""

import math

import numpy as np

from algorithms.tree import Node, Tree
from algorithms.tree.pessimistic import PessimisticPruning, prune_pessimistically
from explorer.core.incremental import incremental_map, sliced
from explorer.core.measures import error_of, errors
from explorer.core.scene import Answer, DetailTable, Part, Scene, Stat
from explorer.core.settings import Number, Settings, show_percent
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import error_axis, error_curve, round_up
from explorer.figures.figure import SHARE, Axis, Figure
from explorer.figures.marks import line
from explorer.figures.palette import ACCENT, FIT, MUTED, TEST, pale
from explorer.figures.plane import sample_figure, sample_points
from explorer.figures.text import count, number, percent, tex
from explorer.figures.tree_regions import Partition
from explorer.topics.trees.pruning import METHOD, validated_subtree
from explorer.topics.trees.rules import (
    answer_of,
    leaf_count,
    path_to,
    premise,
    rule_table,
    train_and_test,
)
from explorer.topics.trees.setup import TreeParams, checked_sample, fit_call, fitted, params_of

CONFIDENCE = Number(
    "confidence",
    "Confidence factor",
    "The lower it is, the more pessimistic C4.5 is about small leaves. Its own default is 25%.",
    0.25,
    (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.75),
    show=show_percent,
    when=lambda settings: settings[METHOD] == "c45",
)
MAX_NODES = 4  # of an asked path: the last ones


@sliced
def _pruning(sample: Sample, params: TreeParams, confidence: float) -> PessimisticPruning:
    return prune_pessimistically(fitted(sample, params), confidence)


def _errors(sample: Sample, params: TreeParams, confidence: float) -> tuple[float, float, float]:
    """Training, test and pessimistic."""
    train, test = errors(sample, lambda split: _pruning(split, params, confidence).tree.predict)
    return train, test, _pruning(sample, params, confidence).predicted_errors / len(sample.y)


def _against_confidence(
    sample: Sample, params: TreeParams, now: float, cart: Tree | None
) -> Figure:
    stops = CONFIDENCE.stops
    train, test, pessimistic = np.reshape(
        incremental_map(_errors, stops, sample, params), (-1, 3)
    ).T
    ticks = {mark: show_percent(mark) for mark in (0.001, 0.01, 0.05, 0.25, 0.75)}
    x = Axis(CONFIDENCE.label, 0.8 * stops[0], 1.3 * stops[-1], log=True, ticks=ticks)
    y = error_axis(min(round_up(1.05 * pessimistic.max(initial=0.1)), 1.02))
    extra = [
        line(stops[: len(pessimistic)], pessimistic, FIT, dash="dashdot", name="Pessimistic error")
    ]
    if cart and len(sample.y_test):
        theirs = [error_of(sample, cart.predict(sample.X_test), sample.y_test)] * 2
        extra.append(
            line([x.low, x.high], theirs, pale(TEST, 0.5), width=1.5, name="CART's test error")
        )
    more = {f"Pessimistic error ({SHARE})": pessimistic}
    return error_curve(
        x, y, stops, train, test, best=None, now=now, of=CONFIDENCE, extra=extra, more=more
    )


def _rows_and_mistakes(node: Node) -> tuple[int, int]:
    N = round(node.counts.sum())
    return N, N - round(node.counts.max())


def _formula(pruning: PessimisticPruning, node: Node) -> str:
    (N, E), as_leaf = _rows_and_mistakes(node), pruning.as_leaf[node.number]
    own = rf"N \times U(E, N) = {N} \times U({E}, {N}) = {tex(as_leaf)}"
    if node.number not in pruning.as_subtree:
        return rf"\text{{Errors as one leaf: }} {own}"
    outcome = "stays" if node.children else "is pruned"
    return (
        rf"\text{{Errors as one leaf: }} {own} \qquad \text{{if split: }}"
        rf" {tex(pruning.as_subtree[node.number])}\text{{, so the split {outcome}}}"
    )


def _answer(sample: Sample, pruning: PessimisticPruning, place: tuple[float, float]) -> Answer:
    """What each of the last splits on the way to the place saves in predicted errors."""
    path = [n for n in path_to(sample, pruning.tree, place) if n.number in pruning.as_subtree]
    parts = [
        Part(
            f"{'Kept' if node.children else 'Pruned'}, depth {node.depth}",
            leaf - split,
            f"{number(leaf)} as a leaf − {number(split)} if split",
            FIT if node.children else MUTED,
        )
        for node in path[-MAX_NODES:]
        for leaf, split in [(pruning.as_leaf[node.number], pruning.as_subtree[node.number])]
    ]
    plain = answer_of(sample, pruning.tree, place)
    assert plain is not None
    verdict = f"A split stays only if it saves predicted errors. {plain.verdict}"
    return Answer(parts, verdict) if parts else plain


def _node_table(sample: Sample, grown: Tree, pruning: PessimisticPruning) -> DetailTable:
    nodes, kept = list(grown.nodes.values()), pruning.tree.nodes

    def outcome(node: Node) -> str:
        if node.number not in kept:
            return "removed"
        return "split" if kept[node.number].children else "made a leaf" if node.children else "leaf"

    N, E = np.transpose([_rows_and_mistakes(node) for node in nodes])
    as_leaf = np.array([pruning.as_leaf[node.number] for node in nodes])
    return DetailTable(
        "The pessimistic error at each node of the full tree",
        {
            "If": [premise(sample, grown, node) for node in nodes],
            "Rows N": N,
            "Mistakes E": E,
            "U(E, N)": as_leaf / N,
            "Errors as one leaf": as_leaf,
            "Errors if split": [pruning.as_subtree.get(node.number, math.nan) for node in nodes],
            "Outcome": [outcome(node) for node in nodes],
        },
    )


def pessimistically_pruned(settings: Settings) -> Scene:
    sample, params = checked_sample(settings), params_of(settings, in_full=True)
    confidence, place, grown = settings[CONFIDENCE], settings[ASK], fitted(sample, params)
    pruning, cart = _pruning(sample, params, confidence), validated_subtree(sample, params)
    tree, partition = pruning.tree, Partition(sample, pruning.tree)
    closest = min(
        tree.splits,
        key=lambda node: pruning.as_leaf[node.number] - pruning.as_subtree[node.number],
        default=tree.root,
    )
    theirs = Partition(sample, cart).regions()[-1] if cart else {"x": [], "y": []}
    traces = [
        *partition.regions(),
        partition.cuts(),
        partition.fill([closest.number], pale(ACCENT, 0.08)),
        partition.outline([closest.number], ACCENT, "Node in the formula"),
        line(theirs["x"], theirs["y"], FIT, width=3, dash="dot", name="CART's choice"),
        *sample_points(sample),
    ]
    train, test, pessimistic = _errors(sample, params, confidence)
    kept = f"{count(len(tree.leaves))} of the {count(len(grown.leaves))}"
    caption = f"From the training rows alone, C4.5 keeps {kept} leaves."
    if cart:
        caption += f" CART, by cross-validation, keeps {count(len(cart.leaves))}."
    code = "pruning.predicted_errors / len(y)"
    return Scene(
        sample_figure(sample, traces),
        _against_confidence(sample, params, confidence, cart),
        [
            *train_and_test(sample, train, test),
            Stat(
                "pessimistic_error", "Pessimistic error", pessimistic, percent, code=code, color=FIT
            ),
            leaf_count(tree),
        ],
        _formula(pruning, closest),
        caption,
        basis=f"{sample.basis} U is an upper limit for the error rate, from E mistakes in N rows.",
        answer=place and _answer(sample, pruning, place),
        details=lambda: [_node_table(sample, grown, pruning), rule_table(sample, tree)],
        predict=tree.predict,
        script=(
            "from algorithms import fit_tree, prune_pessimistically\n\n"
            f"grown = {fit_call(sample, params)}\n"
            f"pruning = prune_pessimistically(grown, {confidence!r})\nmodel = pruning.tree"
        ),
    )
