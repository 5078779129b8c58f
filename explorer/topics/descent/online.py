"""LMS: one point at a time, beside batch descent with as many points read."""

from dataclasses import replace

import numpy as np

from algorithms.regression.descent import lms, lms_limit
from explorer.cache import cached
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Integer, Number, Settings
from explorer.core.topic import ASK
from explorer.figures.figure import Trace
from explorer.figures.marks import as_guide, dots, line, rings, segments, xy
from explorer.figures.palette import ACCENT, FIT, TEST, pale
from explorer.figures.plane import point_size
from explorer.figures.text import target_digits, tex
from explorer.topics.descent.plot import (
    cost_map,
    earlier_lines,
    path_table,
    predictions,
    trajectory_scene,
)
from explorer.topics.descent.setup import RATE, Problem, Trajectory, batch_trajectory, problem_of

UPDATES = Integer(
    "updates",
    "Updates",
    "How many points LMS has learned from, going round and round them in a shuffled order.",
    60,
    (*range(61), *range(65, 100, 5), *range(100, 401, 20)),
)
DECAY = Number(
    "decay",
    "Decay",
    "After k updates the learning rate is divided by 1 + decay × k.",
    0.0,
    (0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5, 1),
)
SHORT_RUN = 100
RECENT = 20  # updates drawn boldly, to set the final oscillation apart from the approach
RULE = r"θ \leftarrow θ + α\,(t_n - θ^{\text{T}}\mathbf{x}_n)\,\mathbf{x}_n"


@cached
def _trajectory(problem: Problem, size: float, decay: float, max_steps: int) -> Trajectory:
    steps = lms(
        problem.X,
        problem.sample.y,
        size,
        steps=max_steps,
        start=problem.start,
        decay=decay,
        rng=np.random.RandomState(0),
    )
    return Trajectory.of(problem, tuple(steps))


def _max_steps(settings: Settings) -> int:
    return SHORT_RUN if settings[UPDATES] <= SHORT_RUN else UPDATES.stops[-1]


def lms_trajectory(settings: Settings) -> Trajectory:
    problem = problem_of(settings)
    size = settings[RATE] * lms_limit(problem.X)
    whole = _trajectory(problem, size, settings[DECAY], _max_steps(settings))
    return whole.until(settings[UPDATES])


def _point_in_use(problem: Problem, trajectory: Trajectory) -> tuple[list[Trace], str]:
    """The last update: its point, the line before it and the error between them."""
    sample, last = problem.sample, trajectory.steps[-1]
    used = [] if last.point is None else [last.point]
    before = trajectory.path[-2:-1]
    x, t = sample.points[used].T
    y = predictions(before[0], sample.X[used]) if used else t
    marks = [
        earlier_lines(sample, before) | {"line": {"color": FIT, "width": 1.2}, "name": "Before"},
        segments(x, t, x, y, ACCENT, width=3, name="Residual"),
        rings(x, t, ACCENT, size=point_size(sample) + 12, width=3, name="Point in use"),
    ]
    if not used:
        return marks, ""
    digits = target_digits(sample, t[0])
    miss = f"{tex(t[0], digits)} {tex(-y[0], digits, signed=True)}"
    return marks, rf" = θ + {tex(last.step_size)}\,({miss})\,\mathbf{{x}}_{{{used[0] + 1}}}"


def _peer(size: float, decay: float, updates: int) -> str:
    if decay or not updates:
        return ""
    return (
        "from sklearn.linear_model import SGDRegressor\n\n"
        f"order = np.resize(np.random.RandomState(0).permutation(len(y)), {updates})\n"
        "peer = SGDRegressor(\n"
        f'    penalty=None, fit_intercept=False, learning_rate="constant", eta0={size!r},\n'
        "    max_iter=1, tol=None, shuffle=False,\n"
        ").fit(inputs[order], y[order], coef_init=np.array(start))\n"
        'print("scikit-learn, cost:", np.sum((peer.predict(inputs) - y) ** 2) / 2)'
    )


def one_at_a_time(settings: Settings) -> Scene:
    problem, decay, updates = problem_of(settings), settings[DECAY], settings[UPDATES]
    size, N = settings[RATE] * lms_limit(problem.X), len(problem.X)
    trajectory = lms_trajectory(settings)
    batch = batch_trajectory(problem, settings[RATE], _max_steps(settings) // N).until(updates // N)

    marks, working = _point_in_use(problem, trajectory)
    arguments = f"{size!r}, decay={decay!r}, rng=np.random.RandomState(0)"
    scene = trajectory_scene(problem, trajectory, settings[ASK], "lms", arguments, marks)
    beside = [
        as_guide(line(*xy(trajectory.path), pale(FIT, 0.35), width=1.2)),  # the start of the path
        line(*xy(batch.path), TEST, width=2.5, dash="dot", name="Batch"),
        dots(*xy(batch.path), TEST, size=8, symbol="square"),
    ]
    same_reading = (
        "from algorithms import batch_descent\n\n"
        f"*_, batch = batch_descent(inputs, y, {settings[RATE] * problem.limit!r}, "
        f"steps={updates} // len(y), start=start)"
    )
    return replace(
        scene,
        side=cost_map(problem, trajectory.path[-RECENT - 1 :], "LMS", beside),
        numbers=[
            *scene.numbers[:2],
            Stat(
                "batch_cost",
                "J of batch descent",
                batch.steps[-1].cost,
                code="batch.cost",
                setup=same_reading,
                color=TEST,
            ),
        ],
        curve=lambda: path_table(trajectory),
        formula=RULE + (working or rf"\qquad α = {tex(size)}"),
        caption=(
            "Each update looks at the ringed point alone, and moves the line towards it."
            if settings[RATE] <= 1
            else "Past the limit, an update can overshoot its point by more than it had missed it."
        ),
        basis=f"Batch reads all {N:,} points for a step, so it has taken {len(batch.steps) - 1}.",
        peer=_peer(size, decay, trajectory.steps[-1].number),
    )
