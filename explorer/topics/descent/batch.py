"""Batch descent: its path, and what the learning rate does to it."""

from dataclasses import replace

import numpy as np

from algorithms.regression.descent import batch_descent
from explorer.core.incremental import incremental_map
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.figures.charts import now_mark
from explorer.figures.figure import Axis, Figure, Handle
from explorer.figures.marks import boxes, dots, line, xy
from explorer.figures.palette import FIT, INK, MUTED, pale
from explorer.figures.text import tex
from explorer.topics.descent.plot import (
    cost_map,
    earlier_lines,
    path_table,
    theta_tex,
    trajectory_scene,
)
from explorer.topics.descent.setup import (
    LEFT,
    RATE,
    RIGHT,
    STEPS,
    Problem,
    Trajectory,
    batch_trajectory,
    problem_of,
)

MAX_EARLIER_LINES = 30
DOWNHILL = "Each step goes downhill on the contours of J."
TRADE_OFF = "A small learning rate is safe but slow. Past the limit, in the grey, J diverges."


def _caption(problem: Problem, trajectory: Trajectory, rate: float, otherwise: str) -> str:
    if problem.ones and trajectory.steps[-1].status == "converged":
        return "The gradient has vanished. This is the minimum of J: the least-squares line."
    if rate > 1:
        return "Past the limit, each step overshoots the valley by more than the last: it diverges."
    if rate == 1:
        return "At the limit, each step lands as far up the valley's other side: it never settles."
    if not problem.ones:
        return "Without x₀ = 1 there is no intercept. θ₀ stays 0, and the line can only turn."
    return otherwise


def _scene(settings: Settings, problem: Problem, trajectory: Trajectory, caption: str) -> Scene:
    rate = settings[RATE]
    earlier = earlier_lines(problem.sample, trajectory.path[1:-1][-MAX_EARLIER_LINES:])
    size = repr(rate * problem.limit)
    scene = trajectory_scene(problem, trajectory, settings[ASK], "batch_descent", size, [earlier])
    assert scene.main is not None
    handles = [
        Handle(end.label, x, y, sets_y=end, relative=True)
        for end, (x, y) in zip((LEFT, RIGHT), problem.handles.tolist(), strict=True)
        if problem.ones
    ]
    main = replace(scene.main, handles=handles)
    caption = _caption(problem, trajectory, rate, caption)
    hint = "Drag the two handles to start somewhere else." if caption == DOWNHILL else ""
    return replace(scene, main=main, caption=caption, hint=hint)


def path(settings: Settings) -> Scene:
    problem = problem_of(settings)
    whole = batch_trajectory(problem, settings[RATE], STEPS.stops[-1])
    trajectory = whole.until(settings[STEPS])
    iterates = dots(*xy(trajectory.path), FIT, size=6)
    return replace(
        _scene(settings, problem, trajectory, DOWNHILL),
        side=cost_map(problem, trajectory.path, extra=[iterates]),
        formula=(
            r"θ \leftarrow θ + α\,\sum (t_n - θ^{\text{T}}\mathbf{x}_n)\,\mathbf{x}_n"
            rf"\qquad α = {tex(settings[RATE] * problem.limit)}\qquad "
            f"{theta_tex(problem.sample, trajectory.path[-1])}"
        ),
        stops=range(len(whole.steps)),
        curve=lambda: path_table(trajectory),
    )


def _final_cost(problem: Problem, steps: int, rate: float) -> float:
    *_, last = batch_descent(
        problem.X, problem.sample.y, rate * problem.limit, steps=steps, start=problem.start
    )
    return last.cost


def _against_rate(problem: Problem, trajectory: Trajectory, steps: int, rate: float) -> Figure:
    costs = incremental_map(_final_cost, RATE.stops, problem, steps)
    first = trajectory.steps[0].cost or 1
    floor = max(problem.lowest, 1e-4 * first)
    x = Axis("Learning rate, as a share of the limit", 0, RATE.stops[-1] + 0.02)
    y = Axis(f"J at step {steps}", floor / 1.5, 30 * first, log=True)
    traces = [
        boxes(1, x.high, y.low, y.high, pale(MUTED, 0.15), name="Unstable"),
        now_mark(rate, y, RATE),
        line([0, x.high], [problem.lowest] * 2, INK, width=2, dash="dashdot", name="Minimum J"),
        line(
            [0, x.high], [trajectory.steps[0].cost] * 2, MUTED, width=1.5, dash="dot", name="Start"
        ),
        line(RATE.stops[: len(costs)], np.maximum(costs, y.low), FIT, name="Cost J"),
        dots(rate, np.clip(trajectory.steps[-1].cost, y.low, y.high), FIT, size=13),
    ]
    return Figure(x, y, traces, numbers={x.title: RATE.stops[: len(costs)], y.title: costs})


def step_size(settings: Settings) -> Scene:
    problem, rate, steps = problem_of(settings), settings[RATE], settings[STEPS]
    trajectory = batch_trajectory(problem, rate, steps)
    return replace(
        _scene(settings, problem, trajectory, TRADE_OFF),
        side=_against_rate(problem, trajectory, steps, rate),
        formula=(
            r"\text{limit} = 2/λ_{\text{max}}(\mathbf{X}^{\text{T}}\mathbf{X})"
            rf" = {tex(problem.limit)}\qquad α = {rate:.4g} \times {tex(problem.limit)}"
            rf" = {tex(rate * problem.limit)}"
        ),
    )
