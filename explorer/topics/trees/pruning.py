"""The cost-complexity sequence, played back beside its cross-validation."""

import math

import numpy as np

from algorithms.tree import Pruning, Tree, best_subtree, fold_errors, prune
from algorithms.types import Floats
from explorer.core.incremental import sliced
from explorer.core.lazy_steps import tree_in_chunks
from explorer.core.measures import groups_argument
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Choice, Integer, Settings
from explorer.core.topic import ASK
from explorer.core.validation import Folds
from explorer.data.sample import FOLDS, Sample
from explorer.figures.charts import error_axis, error_curve, round_up
from explorer.figures.figure import SHARE, Axis, Figure
from explorer.figures.marks import line, rings
from explorer.figures.palette import ACCENT, FIT, pale
from explorer.figures.plane import sample_figure, sample_points, truth
from explorer.figures.text import count, percent, tex
from explorer.figures.tree_regions import Partition
from explorer.topics.trees.rules import answer_of, leaf_count, rule_table, train_and_test
from explorer.topics.trees.setup import (
    MAX_SPLITS,
    TreeParams,
    checked_sample,
    fit_call,
    fitted,
    params_of,
    peer_of,
    problem_of,
)

METHOD = Choice(
    "pruning",
    "Pruning",
    "CART cross-validates a sequence of subtrees. C4.5 needs only the training rows.",
    "cart",
    {"cart": "Cost-complexity (CART)", "c45": "Pessimistic (C4.5)"},
)
PRUNED = Integer(
    "pruned",
    "Pruned",
    "How many times the weakest link has been pruned.",
    0,
    range(MAX_SPLITS + 1),
    when=lambda settings: settings[METHOD] == "cart",
)


@sliced
def _sequence(sample: Sample, params: TreeParams) -> tuple[Pruning, Floats, Floats | None]:
    """The subtrees, with their training errors and, given test rows, their test errors."""
    pruning = prune(fitted(sample, params))
    test = pruning.errors(sample.X_test, sample.y_test) if len(sample.y_test) else None
    return pruning, pruning.errors(sample.X, sample.y), test


def _fold_errors(split: Sample, sample: Sample, params: TreeParams) -> Floats:
    tree = tree_in_chunks(problem_of(split, params), None, split, params)
    return fold_errors(_sequence(sample, params)[0], tree, split.X_test, split.y_test)


def _validated(sample: Sample, params: TreeParams) -> Floats | None:
    if sample.distinct < FOLDS:
        return None
    return Folds(sample, FOLDS).map(_fold_errors, sample, params).mean


def validated_subtree(sample: Sample, params: TreeParams) -> Tree | None:
    """CART's choice, once its cross-validation is done."""
    if (validated := _validated(sample, params)) is None:
        return None
    pruning = _sequence(sample, params)[0]
    return pruning.at(float(pruning.alphas[best_subtree(validated)]))


def _against_leaves(
    sample: Sample, params: TreeParams, validated: Floats | None, step: int
) -> Figure:
    pruning, train, test = _sequence(sample, params)
    leaves, scores = pruning.leaves, np.empty(0) if validated is None else validated
    pick = [] if validated is None else [best_subtree(validated)]
    extra = [
        line(leaves[: len(scores)], scores, FIT, dash="dashdot", name="CV error"),
        rings(leaves[pick], scores[pick], FIT, name="Lowest"),
    ]
    marks = (1, 2, 5, 10, 20, 50) if leaves[0] < 90 else (1, 3, 10, 30, 100, 300, 1000)
    ticks = {float(mark): str(mark) for mark in marks}
    x = Axis("Leaves", 0.9, 1.12 * max(int(leaves[0]), 2), log=True, ticks=ticks)
    y = error_axis(round_up(1.1 * max(float(train[-1]), 0.1, *scores)))
    now = int(leaves[step])
    return error_curve(
        x,
        y,
        leaves,
        train,
        test,
        best=None,
        now=now,
        of=PRUNED,
        falling=True,
        extra=extra,
        more={f"Cross-validated error ({SHARE})": scores},
    )


def _sequence_table(pruning: Pruning, errors: dict[str, Floats | None]) -> DetailTable:
    return DetailTable(
        "The pruning sequence",
        {
            "Pruned": np.arange(len(pruning.alphas)),
            "From α": pruning.alphas,
            "Leaves": pruning.leaves,
            "R(T)": pruning.costs,
            **{name: values for name, values in errors.items() if values is not None},
        },
    )


def _validation_code(sample: Sample, params: TreeParams) -> str:
    return (
        "from algorithms import stratified_folds\n"
        "from algorithms.tree.pruning import fold_errors\n\n\n"
        f"def grown(X, y):\n    return {fit_call(sample, params)}\n\n\n"
        f"folds = stratified_folds(y, {FOLDS}, np.random.RandomState(0){groups_argument(sample)})\n"
        "by_fold = [\n"
        "    fold_errors(pruning, grown(X[~out], y[~out]), X[out], y[out])\n"
        f"    for out in folds == np.arange({FOLDS})[:, None]\n]"
    )


def pruned(settings: Settings) -> Scene:
    sample, params = checked_sample(settings), params_of(settings, in_full=True)
    pruning, train, test = _sequence(sample, params)
    last = len(pruning.alphas) - 1
    step = min(settings[PRUNED], last)
    alpha, cost = float(pruning.alphas[step]), float(pruning.costs[step])
    tree, validated = pruning.at(alpha), _validated(sample, params)
    partition = Partition(sample, tree)
    coming = pruning.at(float(pruning.alphas[min(step + 1, last)]))
    weakest = [leaf.number for leaf in coming.leaves if tree.nodes[leaf.number].children]
    tint = 0.2 if len(tree.leaves) > 8 else 0.05  # large regions must keep their classes' colours
    traces = [
        *partition.regions(),
        partition.cuts(),
        partition.fill(weakest, pale(ACCENT, tint)),
        partition.outline(weakest, ACCENT, "Weakest link"),
        *truth(sample),
        *sample_points(sample),
    ]
    measured = train_and_test(sample, train[step], math.nan if test is None else test[step])
    estimate = math.nan if validated is None else validated[step]
    leaves = len(tree.leaves)
    caption = "Each step undoes the splits that do least for the leaves they add."
    if validated is not None:
        best = pruning.leaves[best_subtree(validated)]
        caption += f" Cross-validation keeps {count(best)} of {count(pruning.leaves[0])}."
    setup, code = _validation_code(sample, params), f"np.mean(by_fold, axis=0)[{step}]"
    if sample.distinct < FOLDS:
        setup = code = ""
    basis = sample.basis
    if test is None:
        basis = f"No rows are held out: the error is cross-validated, in {FOLDS} folds."
    columns = {"Training error": train, "Test error": test, "CV error": validated}
    return Scene(
        sample_figure(sample, traces),
        _against_leaves(sample, params, validated, step),
        [
            *measured[: 1 if test is None else 2],
            Stat("cv_error", "CV error", estimate, percent, code=code, setup=setup, color=FIT),
            leaf_count(tree),
        ],
        rf"R(T) + α \times \text{{leaves}} = {tex(cost)} + {tex(alpha)} \times {leaves}"
        f" = {tex(cost + alpha * leaves)}",
        caption,
        basis=f"{basis} R(T) is the leaves' mean impurity.",
        answer=answer_of(sample, tree, settings[ASK]),
        stops=range(last + 1),
        details=lambda: [_sequence_table(pruning, columns), rule_table(sample, tree)],
        predict=tree.predict,
        script=(
            "from algorithms import fit_tree, prune\n\n"
            f"pruning = prune({fit_call(sample, params)})\nmodel = pruning.at({alpha!r})"
        ),
        peer=peer_of(sample, params, min(float(pruning.geometric_means[step]), 2 * alpha)),
    )
