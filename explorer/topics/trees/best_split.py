"""One split being chosen, beside two first splits of the student's own."""

from functools import partial

import numpy as np

from algorithms.checks import CannotFit
from algorithms.tree import Split, Threshold, evaluate_split
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Integer, Number, Settings
from explorer.core.topic import ASK
from explorer.figures.figure import Handle
from explorer.figures.marks import keyed, rings, segments
from explorer.figures.palette import ACCENT, INK, PAPER, pale
from explorer.figures.plane import point_size, sample_figure, sample_points
from explorer.figures.text import count, lowered, percent
from explorer.figures.tree_regions import Partition
from explorer.topics.trees.gains import CandidateSplits, gain_tex
from explorer.topics.trees.rules import answer_of, question_tex, rule_table
from explorer.topics.trees.setup import (
    MAX_SPLITS,
    NO_SPLIT,
    checked_sample,
    fitted,
    params_of,
    problem_code,
    problem_of,
    script_of,
)

SPLIT = Integer(
    "node", "Split", "Which split is being chosen.", 1, range(1, MAX_SPLITS + 1), formerly="split"
)
X_SPLIT = Number("across", "Your split on x₁", "Its place, as a share of the axis.", 0.25, (0, 1))
Y_SPLIT = Number("up", "Your split on x₂", "Its place, as a share of the axis.", 0.75, (0, 1))
SCORE_LABELS = {
    "gini": "Best Gini gain",
    "entropy": "Best information gain",
    "gain_ratio": "Best gain ratio",
}


def _own_splits(
    settings: Settings, candidates: CandidateSplits
) -> tuple[list[Split], list[Handle]]:
    """A split on each axis that holds numbers, and the handle that moves it."""
    sample, frame = candidates.sample, candidates.sample.frame
    x, y = (frame.corner + frame.size * (settings[X_SPLIT], settings[Y_SPLIT])).tolist()
    near_left, near_bottom = (frame.corner + 0.06 * frame.size).tolist()
    handles = {
        Threshold(0, x): Handle(X_SPLIT.label, x, near_bottom, sets_x=X_SPLIT, relative=True),
        Threshold(1, y): Handle(Y_SPLIT.label, near_left, y, sets_y=Y_SPLIT, relative=True),
    }
    cuts = [cut for cut in handles if cut.column not in sample.categorical]
    splits = [evaluate_split(candidates.problem, candidates.rows, cut) for cut in cuts]
    return splits, [handles[cut] for cut in cuts]


def _comparison(own: list[Split], chosen: Split) -> str:
    if not own or chosen.score <= 0:
        return ""
    share = max(split.score for split in own) / chosen.score
    return f"Your best scores {percent(share)} of the tree's."


def best_split(settings: Settings) -> Scene:
    sample, params = checked_sample(settings), params_of(settings)
    whole = fitted(sample, params)
    if not whole.splits:
        raise CannotFit(NO_SPLIT)
    made = min(settings[SPLIT], len(whole.splits))
    tree = whole.after(made)
    node = tree.splits[-1]
    assert node.question is not None
    rows = next(rows for visited, rows in tree.visits(sample.X) if visited is node)
    candidates = CandidateSplits(sample, problem_of(sample, params), rows)
    chosen = candidates.best[node.question.column]
    own, handles = _own_splits(settings, candidates) if made == 1 and sample.on_axes else ([], [])

    partition, (left, right, bottom, top) = Partition(sample, tree), sample.frame
    elsewhere = [leaf.number for leaf in tree.leaves if leaf.number not in node.children]
    lines = [(h.x, bottom, h.x, top) if h.sets_x else (left, h.y, right, h.y) for h in handles]
    x0, y0, x1, y1 = ([ends[k] for ends in lines] for k in range(4))
    sizes = np.full(len(sample.y), point_size(sample) / 2)
    sizes[rows] *= 2
    yours = "Your splits" if own else ""
    # The regions and lines show where the best split is, so they are hidden with its score.
    of_tree = partial(keyed, "best_score")
    traces = [
        *map(of_tree, [*partition.regions(), partition.cuts()]),
        *sample_points(sample, sizes),
        partition.fill(elsewhere, pale(PAPER, 0.72)),
        of_tree(partition.cut(node.number, ACCENT, name="Best split")),
        segments(x0, y0, x1, y1, INK, width=2.5, dash="dashdot", name=yours),
    ]
    marks = rings(*candidates.places([(split.question, split.score) for split in own]), name=yours)
    setup = problem_code(sample, params, "Threshold", "evaluate_split") + (
        "node = model.splits[-1]\n"
        "rows = next(rows for visited, rows in model.visits(X) if visited is node)"
    )
    score = "evaluate_split(problem, rows, {}).score".format
    measure = "ratio" if params.criterion == "gain_ratio" else "gain"
    numbers = [
        Stat("points", "Points", len(rows), count, code="len(rows)", setup=setup),
        Stat(
            "best_score",
            SCORE_LABELS[params.criterion],
            chosen.score,
            code=score("node.question"),
            color=ACCENT,
        ),
        *(
            Stat(
                ("x_split_score", "y_split_score")[split.question.column],
                f"Your {measure} on x{lowered(split.question.column + 1)}",
                split.score,
                code=score(split.question),
            )
            for split in own
        ),
    ]
    return Scene(
        sample_figure(sample, traces, handles=handles),
        candidates.chart(chosen, keyed("x_split_score", marks)),
        numbers,
        rf"{question_tex(sample, node.question)}\qquad {gain_tex(chosen, params)}",
        "The tree tries every threshold on every feature, and takes the best."
        + ("" if made == 1 else " Only the large points reach this node."),
        hint="Drag the handles." if own else "",
        comparison=_comparison(own, chosen),
        answer=answer_of(sample, tree, settings[ASK]),
        stops=range(1, len(whole.splits) + 1),
        details=lambda: [candidates.detail_table(), rule_table(sample, tree)],
        curve=candidates.curves,
        predict=tree.predict,
        script=script_of(sample, params, f".after({made})"),
    )
