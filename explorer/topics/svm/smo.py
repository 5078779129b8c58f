"""SMO, pair by pair: from any start the dual rises to the same value."""

import numpy as np

from algorithms.svm import SVM, Kernel, Step, smo_steps
from algorithms.types import Floats
from explorer.core.incremental import incremental_map, sliced
from explorer.core.scene import Scene
from explorer.core.settings import Integer, Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import round_up
from explorer.figures.figure import Axis, Columns, Figure
from explorer.figures.marks import dots, joined, line, rings, truth_line, xy
from explorer.figures.palette import ACCENT, FIT, MUTED, pale
from explorer.figures.plane import point_size, sample_figure, sample_points, scale_note
from explorer.figures.text import tex
from explorer.topics.svm.plot import (
    alpha_sizes,
    answer_at,
    margin_traces,
    objective,
    point_table,
    support_count,
)
from explorer.topics.svm.setup import arguments, fit_of

MAX_MOVES = 400

MOVES = Integer("moves", "Steps", "Each step changes the α of two points.", 2, range(MAX_MOVES + 1))
START = Integer(
    "start",
    "Start",
    "Begin with every α at 0, or with random ones that meet the constraints.",
    0,
    range(4),
    show=lambda start: f"Random {start}" if start else "α = 0",
)


def _run(sample: Sample, kernel: Kernel, cost: float, start: int) -> tuple[Step, ...]:
    max_steps = min(MAX_MOVES, 200_000 // len(sample.y))  # a move costs more among many points
    steps = []
    for step in smo_steps(
        sample.X, sample.y, C=cost, kernel=kernel, seed=start or None, most_steps=max_steps
    ):
        steps.append(step)
        if step.model.converged:
            break
    return tuple(steps)


_cached_run = sliced(_run)


def _duals(sample: Sample, kernel: Kernel, cost: float, start: int) -> Floats:
    return np.array([step.dual_objective for step in _run(sample, kernel, cost, start)])


def _dual_curves(
    sample: Sample, best: SVM, start: int, steps: tuple[Step, ...], now: int
) -> Figure:
    starts = [other for other in START.stops if other != start]
    others = incremental_map(_duals, starts, sample, best.kernel, best.C)
    own = [step.dual_objective for step in steps[: now + 1]]
    # Most of the rise comes in the first few moves, so the axis is logarithmic.
    longest, top = max(len(steps), *(len(duals) for duals in others), 10), best.dual_objective
    ticks = {float(tick): str(tick) for tick in (1, 3, 10, 30, 100, 300)}
    x = Axis("Steps + 1", 0.9, 1.1 * round_up(longest), log=True, ticks=ticks)
    so_far = others if now == len(steps) - 1 else [duals[: now + 1] for duals in others]
    paths = (np.column_stack([1 + np.arange(len(duals)), duals]) for duals in so_far)
    traces = [
        line(*joined(paths), pale(MUTED, 0.6), width=1.5, name="Other starts"),
        truth_line([x.low, x.high], [top, top], "Optimum"),
        line(1 + np.arange(now + 1), own, FIT, name="This start"),
        dots(1 + now, own[-1], FIT, size=13),
    ]
    numbers: Columns = {"Steps": np.arange(now + 1), "Dual": own, "Optimum": [top] * len(own)}
    return Figure(x, Axis("Dual objective", -0.04 * top, 1.1 * top), traces, numbers=numbers)


def _formula(steps: tuple[Step, ...], now: int) -> str:
    after, before = steps[now], steps[now - 1]
    if after.pair is None:
        return (
            r"\text{maximise } \sum α_n - \frac{1}{2}\sum\sum α_n α_m t_n t_m k_{nm}"
            rf" = {tex(after.dual_objective)} \qquad \sum α_n t_n = 0 \qquad 0 ≤ α_n ≤ C"
        )
    moves = (
        rf"α_{{{n + 1}}}:\ {tex(before.alpha[n])} \to {tex(after.alpha[n])}" for n in after.pair
    )
    rise = rf"\text{{dual}}:\ {tex(before.dual_objective, 5)} \to {tex(after.dual_objective, 5)}"
    return r" \qquad ".join([*moves, rise])


def _caption(steps: tuple[Step, ...], now: int) -> str:
    if now < len(steps) - 1:
        return "A marker grows with its α. Each step changes two of them, and the dual never falls."
    if steps[now].model.converged:
        return "The dual has met the primal, so this is the maximum. A concave dual has no other."
    return f"After {now} steps SMO is still climbing. A smaller C, or fewer points, needs fewer."


def smo(settings: Settings) -> Scene:
    sample, best = fit_of(settings)
    start = settings[START]
    steps = _cached_run(sample, best.kernel, best.C, start)
    now = min(settings[MOVES], len(steps) - 1)
    model, pair = steps[now].model, list(steps[now].pair or ())

    answer, answer_traces = answer_at(sample, model, settings[ASK])
    size = 2 * point_size(sample) + 10
    traces = [
        *margin_traces(sample, model),
        *answer_traces,
        *sample_points(sample, alpha_sizes(sample, model.alpha, best.alpha.max())),
        rings(*xy(sample.points[pair]), ACCENT, size=size, width=3, name="The pair that changed"),
    ]
    problem = f"X, y, {arguments(best)}"
    return Scene(
        sample_figure(sample, traces, one_scale=True),
        _dual_curves(sample, best, start, steps, now),
        [
            objective("dual", "Dual objective", model.dual_objective, "model.dual_objective", FIT),
            objective("optimum", "Optimum", best.dual_objective, "best.dual_objective", MUTED),
            support_count(model, "Points with α > 0"),
        ],
        _formula(steps, now),
        _caption(steps, now),
        basis=scale_note(sample),
        answer=answer,
        stops=range(len(steps)),
        details=lambda: point_table(sample, model),
        predict=model.predict,
        script=(
            f"from algorithms import {type(best.kernel).__name__}, fit_svm, smo_steps\n\n"
            f"*_, step = smo_steps({problem}, seed={start or None}, most_steps={now})\n"
            f"model, best = step.model, fit_svm({problem})"
        ),
    )
