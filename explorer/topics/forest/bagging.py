"""A forest's vote, tree by tree, with each tree's bootstrap sample."""

import math

import numpy as np

from algorithms.tree.forest import Forest, tally
from algorithms.types import Floats, Ints
from explorer.core.incremental import incremental_map, within_budget
from explorer.core.measures import best_possible, error_code
from explorer.core.scene import Answer, DetailTable, Part, Scene, Stat
from explorer.core.settings import Choice, Integer, Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import best_possible_line, error_axis, now_mark, round_up
from explorer.figures.figure import SHARE, Axis, Figure, Trace
from explorer.figures.forest_regions import vote_boundary, vote_counts, vote_regions
from explorer.figures.marks import line, rings, xy
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, PAPER, TEST, class_color
from explorer.figures.plane import (
    curves_and_points,
    point_size,
    sample_figure,
    sample_points,
    truth,
)
from explorer.figures.text import class_name, count, percent
from explorer.topics.forest.setup import (
    ONE_TREE,
    ONE_TREE_CODE,
    class_sample,
    forest_peer,
    forest_script,
)
from explorer.topics.forest.votes import (
    MAX_TREES,
    ForestParams,
    VoteState,
    held_out_errors,
    vote_states,
)
from explorer.wording import counted

TREES = Integer("trees", "Trees", "How many trees vote.", 15, range(1, MAX_TREES + 1))
METHOD = Choice(
    "method",
    "Method",
    "In bagging a split may use any of the D features. A random forest draws √D for each split.",
    "bagging",
    {"bagging": "Bagging", "forest": "Random forest"},
)
MAX_DEPTH = Choice(
    "limit",
    "Depth",
    "The most splits on the way from a tree's root to a leaf.",
    "none",
    {"1": "1 (stumps)", "2": "2", "3": "3", "5": "5", "8": "8", "none": "No limit"},
)
SHARES = (0.7, 0.9)  # of the votes, at which the colour deepens
OOB = "Out-of-bag error"


def params_of(settings: Settings) -> ForestParams:
    depth = None if settings[MAX_DEPTH] == "none" else int(settings[MAX_DEPTH])
    return ForestParams("sqrt" if settings[METHOD] == "forest" else None, depth)


def _errors(sample: Sample, params: ForestParams, trees: int) -> Floats:
    """(3, trees): out of bag, on test rows, and of one tree."""
    oob = [state.oob_error for state in vote_states(sample, params, trees)]
    return np.vstack([oob, held_out_errors(sample, params, trees)])


def _against_trees(sample: Sample, params: ForestParams, so_far: Floats) -> Figure:
    further = incremental_map(_errors, range(25, MAX_TREES + 1, 25), sample, params)
    oob, test, alone = errors = max([*further[-1:], so_far], key=lambda known: known.shape[1])
    trees = np.arange(1, len(oob) + 1)
    x = Axis(TREES.label, 0.9, 1.1 * MAX_TREES, log=True)
    least = 0.05 if sample.counts else 0.28  # for a generated set, it holds still as noise is added
    y = error_axis(min(round_up(1.05 * np.nanmax(np.append(errors, least))), 1.02))
    traces = [
        now_mark(so_far.shape[1], y, TREES),
        line(trees, alone, MUTED, width=2, dash="dot", name=ONE_TREE),
        line(trees, test, TEST, name="Test error"),
        line(trees, oob, FIT, dash="dashdot", name=OOB),
        *best_possible_line(x, sample.best_error),
    ]
    curves = {OOB: oob, "Test error": test, ONE_TREE: alone}
    numbers = {f"{name} ({SHARE})": values for name, values in curves.items()}
    return Figure(x, y, traces, numbers={TREES.label: trees, **numbers})


def _bootstrap_points(sample: Sample, drawn: Ints) -> list[Trace]:
    """A point's area is the number of times that it was drawn. One that was not is hollow."""
    size = 0.9 * point_size(sample)
    unseen = xy(sample.points[drawn == 0])
    return [
        *sample_points(sample, size * np.sqrt(np.maximum(drawn, 1), dtype=np.float64)),
        rings(*unseen, INK, size=0.5 * size, width=0.5, fill=PAPER, name="Not in its sample"),
    ]


def _answer(sample: Sample, forest: Forest, place: tuple[float, float] | None) -> Answer | None:
    if place is None:
        return None
    (votes,) = tally(forest.votes(sample.inputs_at(place)), len(forest.classes))
    trees = counted(forest.trees, "tree")
    parts = [
        Part(class_name(sample, k), own / forest.trees, f"{own} of {trees}", class_color(k))
        for k, own in zip(forest.classes.tolist(), votes.tolist(), strict=True)
    ]
    winner = class_name(sample, int(forest.classes[votes.argmax()]), 40)
    tied = np.count_nonzero(votes == votes.max()) > 1
    verdict = "The vote is tied, and goes to the first class:" if tied else "The majority says"
    return Answer(parts, f"{verdict} {winner}.", 1.0, total_label="All votes", rest_label="classes")


def _formula(sample: Sample, state: VoteState, drawn: Ints) -> str:
    N, G, unseen = len(drawn), sample.distinct, state.unseen_by_some
    draws = "N" if G == N else str(G)  # copies of a row are drawn as one
    missed = rf"\text{{tree {state.forest.trees} never saw {count(np.sum(drawn == 0))};"
    missed += rf" expected }} N(1 - 1/{draws})^{{{draws}}}"
    missed += rf" = \text{{{N * (1 - 1 / G) ** G:,.1f}}}"
    if not unseen:
        return missed
    wrong = count(state.oob_error * unseen)
    return rf"\text{{out-of-bag error}} = \text{{{wrong}/{count(unseen)}}} \qquad {missed}"


def _point_table(sample: Sample, forest: Forest) -> DetailTable:
    drawn = forest.drawn
    right = forest.classes[forest.votes(sample.X)] == sample.y
    return DetailTable(
        "Each training point's out-of-bag vote",
        {
            "Point": np.arange(1, len(sample.y) + 1),
            "Class": [sample.classes[k] for k in sample.y],
            f"Times in tree {forest.trees}'s sample": drawn[-1],
            "Trees that never saw it": np.sum(drawn == 0, axis=0),
            "Of those, right": np.sum(right & (drawn == 0), axis=0),
        },
    )


def bagging(settings: Settings) -> Scene:
    sample, params, trees = class_sample(settings), params_of(settings), settings[TREES]
    state = vote_states(sample, params, trees)[-1]
    forest, drawn = state.forest, state.forest.drawn[-1]
    newest = vote_boundary(sample, vote_counts(sample, forest, trees - 1))
    *fills, boundary = vote_regions(sample, forest, SHARES)
    lines = [line(*newest, ACCENT, width=1.8, name="Newest tree"), boundary]
    layers = curves_and_points(sample, *lines, points=_bootstrap_points(sample, drawn))
    traces = [*fills, *truth(sample), *layers]
    errors = within_budget(lambda: _errors(sample, params, trees))
    errors = np.full((3, trees), math.nan) if errors is None else errors
    _, test, alone = errors[:, -1]
    test_code = error_code(sample, "model.predict(X_test)", "y_test")
    shading = "Colours deepen at {:.0%} and {:.0%} of the votes.".format(*SHARES)
    return Scene(
        sample_figure(
            sample, traces, title=f"{shading} The newest tree drew larger points more often."
        ),
        _against_trees(sample, params, errors),
        [
            Stat("oob_error", OOB, state.oob_error, percent, code="model.oob_error", color=FIT),
            Stat("test_error", "Test error", test, percent, code=test_code, color=TEST),
            Stat("tree_error", ONE_TREE, alone, percent, code=ONE_TREE_CODE, color=MUTED),
            *best_possible(sample),
        ],
        _formula(sample, state, drawn),
        "Each tree grows on its own bootstrap sample. Where one overfits, the others outvote it.",
        basis=f"{sample.basis} One tree's is the mean over the trees.",
        answer=_answer(sample, forest, settings[ASK]),
        details=lambda: [_point_table(sample, forest)],
        predict=forest.predict,
        script=forest_script(sample, trees, *params),
        peer=forest_peer(trees, *params),
    )
