"""The pictures that the descent views share: the moving line, and its path across J."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.regression.descent import with_ones
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.scene import Answer, DetailTable, Scene, Stat
from explorer.core.terms import answer_marks, terms_answer
from explorer.data.frame import Frame
from explorer.data.sample import Sample
from explorer.figures.charts import contours_with_path
from explorer.figures.figure import Axis, Columns, Figure, Trace
from explorer.figures.marks import as_fit, dots, line, rings, segments
from explorer.figures.palette import FIT, INK, MUTED, pale
from explorer.figures.plane import Grid, sample_figure, sample_points
from explorer.figures.text import lowered, target_digits, tex
from explorer.topics.descent.setup import Problem, Trajectory

CONTOUR_HEIGHTS = np.array([0.04, 0.1, 0.18, 0.28, 0.4, 0.54, 0.7, 0.88])
DIVERGED = "Descent diverged: J grew 10¹²-fold, so it stopped at step {}. Lower the learning rate."


def predictions(theta: Floats, X: Floats) -> Floats:
    return with_ones(X) @ theta


def line_ends(sample: Sample, theta: Floats) -> tuple[Floats, Floats]:
    x = np.array(sample.frame[:2])
    return x, predictions(theta, sample.inputs_at(x))


def fitted_line(sample: Sample, theta: Floats) -> Trace:
    return as_fit(line(*line_ends(sample, theta), FIT, width=3.5, name="Fit"))


def best_line(sample: Sample, theta: Floats) -> Trace:
    return line(*line_ends(sample, theta), INK, width=2, dash="dashdot", name="Least squares")


def answer_at(
    sample: Sample, theta: Floats, place: tuple[float, float] | None
) -> tuple[Answer | None, list[Trace]]:
    if place is None:
        return None, answer_marks(None, 0)
    prediction = float(predictions(theta, sample.inputs_at(place[0]))[0])
    answer = terms_answer(sample, place, theta, prediction)
    intercept, slope, *others = answer.parts
    parts = [replace(intercept, label="θ₀"), replace(slope, label="θ₁x"), *others]
    return replace(answer, parts=parts), answer_marks(place, prediction)


def weight_table(sample: Sample, theta: Floats, best: Floats) -> DetailTable:
    inputs = ["x₀ = 1", *sample.input_names]
    return DetailTable("The weights", {"Input": inputs, "θ": theta, "Least squares": best})


def path_table(trajectory: Trajectory) -> DetailTable:
    columns: Columns = {
        "Step": np.arange(len(trajectory.steps)),
        **{f"θ{lowered(j)}": own for j, own in enumerate(trajectory.path.T)},
        "Cost J": [step.cost for step in trajectory.steps],
    }
    return DetailTable("The path", columns)


def theta_tex(sample: Sample, theta: Floats) -> str:
    return rf"θ_0 = {tex(theta[0], target_digits(sample, theta[0]))}\qquad θ_1 = {tex(theta[1])}"


@cached
def _map(problem: Problem) -> tuple[Frame, bool, Grid, Floats]:
    """The frame, whether it is square, and √(J − lowest J), which is quick to trace smoothly."""
    sample, best = problem.sample, problem.best
    ends = np.array([problem.with_intercept(problem.start)[:2], best[:2]])
    # Weights that move the line by a sixth of the plot's height: the least room worth showing.
    reach = np.abs(sample.inputs_at(sample.frame[:2])[:, 0]).max()
    least = sample.frame.size[1] / 6 / np.array([1, reach or 1])
    half = np.maximum(0.9 * np.ptp(ends, axis=0), least)
    if square := bool(half.max() < 8 * half.min()):
        half[:] = half.max()
    (left, bottom), (right, top) = (ends.mean(axis=0) + np.array([-half, half])).tolist()
    frame = Frame(left, right, bottom, top)
    grid = frame.grid(80, 80)
    costs = problem.surface.grid(*grid, rest=best[2:])
    return frame, square, grid, np.sqrt(np.maximum(costs - problem.lowest, 0))


def cost_map(
    problem: Problem, path: Floats, name: str = "Path", extra: Sequence[Trace] = ()
) -> Figure:
    frame, square, grid, heights = _map(problem)
    levels = (heights.max() * CONTOUR_HEIGHTS).tolist()
    contours, trail, head = contours_with_path(grid, heights, levels, path[:, :2], name=name)
    first, best = problem.with_intercept(problem.start), problem.best
    start = rings(first[0], first[1], MUTED, size=12, name="Start")
    bottom = dots(best[0], best[1], INK, size=13, symbol="cross", name="Minimum J")
    return Figure(
        Axis("Intercept θ₀", frame.left, frame.right),
        Axis("Slope θ₁", frame.bottom, frame.top),
        [contours, *extra, trail, start, bottom, head],
        title="Other weights at their best" if path.shape[1] > 2 else "",
        ratio=1 if square else None,
    )


def _script(problem: Problem, trajectory: Trajectory, method: str, arguments: str) -> str:
    inputs = "np.column_stack([np.ones(len(X)), X])" if problem.ones else "X"
    return (
        f"from algorithms import {method}, fit_linear\n\n"
        f"inputs = {inputs}\nstart = {problem.start.tolist()}\n"
        f"*_, model = {method}(\n"
        f"    inputs, y, {arguments}, steps={trajectory.steps[-1].number}, start=start\n)"
    )


def trajectory_scene(
    problem: Problem,
    trajectory: Trajectory,
    place: tuple[float, float] | None,
    method: str,
    arguments: str,
    marks: Sequence[Trace],
) -> Scene:
    """The line at the last step. Each view adds its side plot, formula and caption."""
    sample, theta, last = problem.sample, trajectory.path[-1], trajectory.steps[-1]
    start = line(*line_ends(sample, trajectory.path[0]), MUTED, width=1.5, dash="dot", name="Start")
    traces = [start, *marks, best_line(sample, problem.best), fitted_line(sample, theta)]
    answer, answer_traces = answer_at(sample, theta, place)
    lowest = "np.sum((fit_linear(X, y).predict(X) - y) ** 2) / 2"
    return Scene(
        sample_figure(sample, [*traces, *sample_points(sample), *answer_traces]),
        numbers=[
            Stat("cost", "Cost J", last.cost, code="model.cost", color=FIT),
            Stat("min_cost", "Minimum J", problem.lowest, code=lowest),
            Stat(
                "initial_cost",
                "J at the start",
                trajectory.steps[0].cost,
                code="np.sum((inputs @ start - y) ** 2) / 2",
                color=MUTED,
            ),
        ],
        warning=DIVERGED.format(last.number) if last.status == "diverged" else "",
        answer=answer,
        details=lambda: [weight_table(sample, theta, problem.best), path_table(trajectory)],
        predict=partial(predictions, theta),
        script=_script(problem, trajectory, method, arguments),
    )


def earlier_lines(sample: Sample, path: Floats) -> Trace:
    x = np.array(sample.frame[:2])
    left, right = with_ones(sample.inputs_at(x)) @ path.T
    return segments(x[0], left, x[1], right, pale(FIT, 0.25), width=1.2, name="Earlier steps")
