"""How a tree changes when a point moves, or the sample is drawn again."""

from typing import NamedTuple

import numpy as np

from algorithms.checks import CannotFit
from algorithms.tree import Question, disagreement, evaluate_split, resample
from algorithms.types import Floats
from explorer.core.data_settings import POINTS
from explorer.core.incremental import incremental_map
from explorer.core.lazy_steps import tree_in_chunks
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Integer, Settings
from explorer.core.topic import ASK
from explorer.data.drawing import Drawing
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import joined, line, rings, segments
from explorer.figures.palette import ACCENT, INK, MUTED, pale
from explorer.figures.plane import point_size, sample_figure, sample_points
from explorer.figures.text import percent
from explorer.figures.tree_regions import Partition
from explorer.topics.trees.gains import CandidateSplits, gain_tex
from explorer.topics.trees.rules import answer_of, question_tex, rule_table, train_and_test
from explorer.topics.trees.setup import (
    NO_SPLIT,
    SOURCE,
    TreeParams,
    checked_sample,
    errors_of,
    fitted,
    params_of,
    peer_of,
    problem_code,
    problem_of,
    script_of,
)

RESAMPLES = Integer(
    "resamples",
    "Bootstrap samples",
    "How many more trees to grow, each on N points drawn from these with replacement.",
    20,
    range(41),
)


class BootstrapTree(NamedTuple):
    """What is kept of a tree that was grown on a resample."""

    boundary: Floats
    root: tuple[Question, float] | None  # with its score on the resample
    disagreement: float


def _bootstrap_tree(sample: Sample, params: TreeParams, repeat: int) -> BootstrapTree:
    problem = resample(problem_of(sample, params), np.random.RandomState(repeat))
    tree = tree_in_chunks(problem, params.depth, sample, params, _bootstrap_tree, repeat)
    boundary, question = Partition(sample, tree).regions()[-1], tree.root.question
    return BootstrapTree(
        np.column_stack([boundary["x"], boundary["y"]]),
        (question, evaluate_split(problem, problem.rows, question).score) if question else None,
        disagreement(tree, fitted(sample, params), sample.X),
    )


def _moves(settings: Settings, sample: Sample) -> list[Trace]:
    """Each point that was dragged, with a line from where it stood."""
    before = SOURCE.sample(settings.replace(POINTS, Drawing()))
    moved = np.isin(sample.ids, [row for row, _ in settings[POINTS].changed])
    x0, y0 = before.points[np.isin(before.ids, sample.ids[moved])].T
    x1, y1 = sample.points[moved].T
    size, name = point_size(sample) + 12, "Moved" if moved.any() else ""
    return [segments(x0, y0, x1, y1, INK, width=2, name=name), rings(x1, y1, size=size)]


def bootstrap(settings: Settings) -> Scene:
    sample, params = checked_sample(settings), params_of(settings)
    tree = fitted(sample, params)
    if (question := tree.root.question) is None:
        raise CannotFit(NO_SPLIT)
    resampled = incremental_map(
        _bootstrap_tree, range(settings[RESAMPLES]), sample, params, at_least=1
    )
    roots = [other_tree.root for other_tree in resampled if other_tree.root]
    partition, problem = Partition(sample, tree), problem_of(sample, params)
    candidates = CandidateSplits(sample, problem, problem.rows)
    chosen = candidates.best[question.column]
    overlay = joined(other_tree.boundary for other_tree in resampled)
    traces = [
        *partition.regions(),
        line(*overlay, pale(MUTED, 0.6), width=1.2, name="Bootstrap trees" if resampled else ""),
        partition.cut(0, ACCENT, name="Root split"),
        *_moves(settings, sample),
        *sample_points(sample),
    ]
    name = "Bootstrap trees' roots" if resampled else ""
    numbers = train_and_test(sample, *errors_of(sample, params))
    hint = (
        "Drag a point across the root's line."
        if question.column < sample.on_axes
        else "Erase a point."
    )
    caption = "Where two peaks nearly tie, the whole tree can flip."
    if resampled:
        differing = float(np.mean([other_tree.disagreement for other_tree in resampled]))
        other = sum(root.column != question.column for root, _ in roots)
        setup = (
            "from algorithms.tree.resampling import resample\n"
            + problem_code(sample, params, "grow_tree")
            + f"seeds = range({settings[RESAMPLES]})\n"
            "resamples = (resample(problem, np.random.RandomState(k)) for k in seeds)\n"
            f"rivals = [grow_tree(resampled, {params.depth}) for resampled in resamples]\n"
            "roots = [tree.root.question.column for tree in rivals if tree.root.question]"
        )
        disagree = "np.mean([tree.predict(X) != ours for tree in rivals])"
        others = "sum(root != model.root.question.column for root in roots)"
        numbers += [
            Stat(
                "disagreement",
                "Disagreement",
                differing,
                percent,
                code=disagree,
                setup=f"{setup}\nours = model.predict(X)",
            ),
            Stat(
                "other_roots",
                "Other root feature",
                other,
                lambda n: f"{n:.0f} of {len(resampled)}",
                code=others,
            ),
        ]
        caption = (
            "Each grey tree grew on a bootstrap sample. "
            f"On average it gives {percent(differing)} of the points another class."
        )
    return Scene(
        sample_figure(sample, traces),
        candidates.chart(
            chosen, rings(*candidates.places(roots), MUTED, size=8, width=1.5, name=name)
        ),
        numbers,
        rf"\text{{Root:}}\ {question_tex(sample, question)}\qquad {gain_tex(chosen, params)}",
        caption,
        hint="" if resampled else hint,
        answer=answer_of(sample, tree, settings[ASK]),
        details=lambda: [candidates.detail_table(), rule_table(sample, tree)],
        curve=candidates.curves,
        predict=tree.predict,
        script=script_of(sample, params),
        peer=peer_of(sample, params),
    )
