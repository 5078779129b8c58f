"""The descent page's settings, and the problem that its descents share."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.checks import CannotFit
from algorithms.regression.cost_surface import CostSurface, cost_surface
from algorithms.regression.descent import DescentStep, batch_descent, step_limit, with_ones
from algorithms.regression.linear import fit_linear
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.incremental import sliced
from explorer.core.measures import require_points, shown_cost
from explorer.core.settings import Integer, Number, Settings, Switch, evenly
from explorer.core.source import DataSource
from explorer.data.sample import Sample
from explorer.figures.text import ROUND_OFF

SOURCE = DataSource("curves", "line", 20, 0.3, standardizes=True)

STEPS = Integer("steps", "Steps", "How many steps batch descent has taken.", 20, range(101))
RATE = Number(
    "rate",
    "Learning rate",
    "The learning rate α, as a share of the largest that is sure to be stable on this data.",
    0.4,
    (0.01, 0.02, 0.05, *evenly(0.1, 0.85, 0.05), *evenly(0.9, 1.1, 0.02), 1.15, 1.2),
    show=lambda share: f"{share:.4g} × limit",
)
ONES = Switch("ones", "x₀ = 1", "A constant input, whose weight θ₀ is the line's intercept.", True)
LEFT, RIGHT = (
    Number(end, f"Start, {end}", f"The first line's height on the {end}.", 0.9, (0.0, 1.0))
    for end in ("left", "right")
)
HANDLE_PLACES = np.array([0.15, 0.85])  # as shares of the plot's width


@sliced
def least_squares_line(sample: Sample) -> Floats:
    require_points(sample)
    fit = fit_linear(sample.X, sample.y)
    return np.append(fit.intercept, fit.weights)


@dataclass(frozen=True)
class Problem:
    """Here every θ begins with θ₀, which is 0 without x₀ = 1: so one map of J serves both."""

    sample: Sample
    ones: bool
    heights: tuple[float, float]  # of the first line, as shares of the plot's height

    @cached_property
    def X(self) -> Floats:
        return with_ones(self.sample.X) if self.ones else self.sample.X

    def with_intercept(self, theta: Floats) -> Floats:
        """θ, or a row for each θ, with θ₀ in front."""
        return theta if self.ones else np.insert(theta, 0, 0, axis=-1)

    @cached_property
    def handles(self) -> Floats:
        """The two places that set the first line."""
        frame = self.sample.frame
        shares: Floats = np.column_stack([HANDLE_PLACES, self.heights])
        return frame.corner + frame.size * shares

    @cached_property
    def start(self) -> Floats:
        (a, b), (left, right) = self.sample.inputs_at(self.handles[:, 0])[:, 0], self.handles[:, 1]
        slope = (right - left) / (b - a) if a != b else 0
        theta = np.zeros(1 + self.sample.X.shape[1])
        theta[:2] = left - slope * a, slope
        return theta if self.ones else theta[1:]

    @cached_property
    def surface(self) -> CostSurface:
        return cost_surface(with_ones(self.sample.X), self.sample.y)

    @property
    def best(self) -> Floats:
        """Least squares, with an intercept."""
        return least_squares_line(self.sample)

    @cached_property
    def lowest(self) -> float:
        return shown_cost(with_ones(self.sample.X) @ self.best, self.sample.y)

    @cached_property
    def limit(self) -> float:
        return step_limit(self.X)


@cached
def _problem(sample: Sample, ones: bool, heights: tuple[float, float]) -> Problem:
    require_points(sample)
    problem = Problem(sample, ones, heights)
    if math.isinf(problem.limit):
        raise CannotFit("Every input is 0, so no slope changes J. Add a point, or turn on x₀ = 1.")
    return problem


def problem_of(settings: Settings) -> Problem:
    return _problem(SOURCE.sample(settings), settings[ONES], (settings[LEFT], settings[RIGHT]))


@dataclass(frozen=True, eq=False)
class Trajectory:
    steps: tuple[DescentStep, ...]
    path: Floats  # a row a step, with θ₀ in front

    @staticmethod
    def of(problem: Problem, steps: tuple[DescentStep, ...]) -> "Trajectory":
        # A cost is a sum of squares, and so is its round-off.
        floor = ROUND_OFF**2 * np.sum(problem.sample.y**2)
        steps = tuple(replace(step, cost=0.0) if step.cost < floor else step for step in steps)
        return Trajectory(steps, problem.with_intercept(np.array([step.theta for step in steps])))

    def until(self, number: int) -> "Trajectory":
        return Trajectory(self.steps[: number + 1], self.path[: number + 1])


@cached
def batch_trajectory(problem: Problem, rate: float, max_steps: int) -> Trajectory:
    steps = batch_descent(
        problem.X, problem.sample.y, rate * problem.limit, steps=max_steps, start=problem.start
    )
    return Trajectory.of(problem, tuple(steps))
