"""Many weights, and their paths as λ grows."""

from dataclasses import replace

import numpy as np

from algorithms.regression.cost import penalty
from algorithms.regression.sweep import sweep
from algorithms.types import Floats
from explorer.core.measures import shown_cost
from explorer.core.penalties import objective_tex
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Settings
from explorer.data.sparse import TRUE_WEIGHTS
from explorer.figures.charts import now_mark, row_axis
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import as_guide, boxes, dots, joined, line, rings, segments, text_labels
from explorer.figures.palette import FIT, INK, MUTED, class_color, pale
from explorer.figures.text import count
from explorer.topics.regularization.setup import (
    LN_LAMBDA,
    Problem,
    fitted,
    fitted_scene,
    lambda_axis,
    ln_lambdas,
    problem_of,
    swept,
)
from explorer.wording import numbered_apart, shorten_all, show_number

MAX_BARS = 16
MAX_NAMED = 6
LABEL_GAP = 0.065  # of the plot's height


def _ranking(problem: Problem) -> list[int]:
    """The columns that hold the most weight over the whole sweep come first."""
    held = np.abs(swept(problem).weights).sum(axis=0)
    return [int(j) for j in np.argsort(-held, kind="stable")]


def _true_weights(problem: Problem) -> Floats | None:
    sample = problem.sample
    if not (sample.curve_truth and sample.is_wide):
        return None
    return TRUE_WEIGHTS * sample.scaling[1] if sample.scaling else TRUE_WEIGHTS


def _weight_axis(problem: Problem, title: str) -> Axis:
    true = _true_weights(problem)
    values = np.r_[0, swept(problem).weights.ravel(), () if true is None else true]
    margin = 0.08 * np.ptp(values)
    return Axis(title, values.min() - margin, values.max() + margin)


def weight_bars(problem: Problem, w: Floats) -> Figure:
    shown, true = sorted(_ranking(problem)[:MAX_BARS]), _true_weights(problem)
    rows, values = -np.arange(len(shown), dtype=float), w[shown]
    title = "Weight" + (f": the main {len(shown)} of {len(w)}" if len(shown) < len(w) else "")
    names = shorten_all(tuple(problem.names), 18)
    traces = [
        boxes(0, values, rows - 0.35, rows + 0.35, FIT, name="Fit"),
        rings(values[values == 0], rows[values == 0], INK, size=8, width=1.5, name="Exactly 0"),
    ]
    if true is not None:
        matter = true != 0
        traces.append(
            dots(true[matter], rows[matter], INK, size=11, symbol="diamond", name="True weight")
        )
    return Figure(
        _weight_axis(problem, title), row_axis([names[j] for j in shown], least=4), traces
    )


def _label_heights(heights: Floats, axis: Axis) -> Floats:
    """Heights for labels, as near to these as they can be without touching."""
    order, gap = np.argsort(heights), LABEL_GAP * (axis.high - axis.low)
    stack = gap * np.arange(len(heights))
    lifted = np.minimum(
        np.maximum.accumulate(heights[order] - stack), axis.high - gap / 2 - stack[-1]
    )
    return np.asarray((lifted + stack)[np.argsort(order)])


def _paths(problem: Problem, ln_lambda: float, w: Floats) -> Figure:
    result, x, y = swept(problem), lambda_axis(problem), _weight_axis(problem, "Weight")
    seen = np.log(result.knots) >= x.low
    knots = np.log(result.knots[seen])
    along, first = np.unique(np.r_[ln_lambdas(problem), knots], return_index=True)
    weights = np.vstack([result.weights, result.knot_weights[seen]])[first]
    ranking, true = _ranking(problem), _true_weights(problem)
    named = ranking[:MAX_NAMED] if true is None else np.flatnonzero(true).tolist()
    others = joined(np.column_stack([along, weights[:, j]]) for j in ranking if j not in named)
    labels = [shorten_all(tuple(problem.names), 16)[j] + " " for j in named]
    room = (0.02 + 0.021 * max(map(len, labels))) * (x.high - x.low)
    stride = 2 if x.high - x.low <= 10 else 4
    ticks = {float(k): show_number(k) for k in range(int(x.low), int(x.high) + 1) if not k % stride}
    traces = [
        as_guide(segments(x.low, 0, x.high, 0, MUTED, width=1)),
        now_mark(float(np.clip(ln_lambda, x.low, x.high)), y, LN_LAMBDA),
        line(*others, pale(MUTED, 0.7), width=1.4, name="Other columns" if len(others[0]) else ""),
        *(as_guide(line(along, weights[:, j], class_color(k))) for k, j in enumerate(named)),
        text_labels(
            np.full(len(named), x.low),
            _label_heights(weights[0, named], y),
            labels,
            position="middle left",
        ),
        dots(knots, 0 * knots, INK, size=8, symbol="diamond", name="Knots" if len(knots) else ""),
        dots(np.full(np.count_nonzero(w), ln_lambda), w[w != 0], INK, size=8, name="Non-zero"),
    ]
    header = numbered_apart([x.title, *(f"Weight of {name}" for name in problem.names)])
    numbers = dict(zip(header, [along, *weights.T], strict=True))
    return Figure(replace(x, low=x.low - room, ticks=ticks), y, traces, numbers=numbers)


def nonzero_count(w: Floats) -> Stat:
    return Stat(
        "nonzero_weights",
        "Non-zero weights",
        np.sum(w != 0),
        count,
        code="np.sum(model.weights != 0)",
    )


def _knot_table(problem: Problem) -> list[DetailTable]:
    result = swept(problem)
    if not len(result.knots):
        return []
    below = [*(result.knots[1:] + result.knots[:-1]) / 2, result.knots[-1] / 2]
    used = sweep(problem.X, problem.sample.y, np.array([result.knots[0], *below]), 1).weights != 0
    names = np.array(problem.names)
    columns = {
        "Joins": [", ".join(names[row]) for row in used[1:] & ~used[:-1]],
        "Leaves": [", ".join(names[row]) for row in used[:-1] & ~used[1:]],
    }
    return [
        DetailTable(
            "The knots, as λ falls", {"λ": result.knots, "ln λ": np.log(result.knots), **columns}
        )
    ]


def paths(settings: Settings) -> Scene:
    problem, ln_lambda = problem_of(settings), settings[LN_LAMBDA]
    scene, model = fitted_scene(problem, ln_lambda), fitted(problem, ln_lambda)
    w, (l1, l2) = model.weights, problem.penalties(ln_lambda)
    J = shown_cost(model.predict(problem.X), problem.sample.y)
    kept = f"At this λ, {np.count_nonzero(w)} of the {len(w)} columns are in use."
    return replace(
        scene,
        main=_paths(problem, ln_lambda, w),
        side=weight_bars(problem, w),
        numbers=[*scene.numbers, nonzero_count(w)],
        formula=objective_tex(problem.share, l1 + l2, J, penalty(w, l1=l1, l2=l2)),
        caption=(
            f"{kept} A path that lies on 0 is a column that has been dropped."
            if problem.share
            else f"{kept} Ridge shrinks the weights, but selects none."
        ),
        details=lambda: [*scene.details(), *_knot_table(problem)],
    )
