"""The gradient of the sum of squares, and the part of it that LMS follows."""

from collections.abc import Iterator

import numpy as np

from algorithms.regression.descent import batch_descent
from algorithms.types import Floats
from explorer.core.derivation import Derivation, NotApplicable, Step
from explorer.core.equation import derivative, equal, factor, vector
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.figures.figure import Trace
from explorer.figures.highlights import graph, highlighted, numbered_point, tangent
from explorer.figures.marks import dots, line, segments, xy
from explorer.figures.palette import ACCENT, FIT, MUTED, TEST, pale
from explorer.figures.text import number, tex
from explorer.topics.descent.online import lms_trajectory
from explorer.topics.descent.plot import line_ends
from explorer.topics.descent.setup import RATE, STEPS, Problem, batch_trajectory, problem_of
from explorer.wording import counted

X_N = r"\mathbf{x}_n"
PREDICTION = rf"θ^\mathsf{{T}}{X_N}"


def _measured_gradient(X: Floats, t: Floats, theta: Floats) -> Floats:
    errors = X @ theta - t

    def along(x: Floats) -> float:
        return derivative(lambda d: np.sum((errors + d * x) ** 2) / 2)

    return np.array([along(x) for x in X.T])


def _round_off(problem: Problem, theta: Floats) -> tuple[float, float, float]:
    """The scale of the round-off in one error, in the gradient and in the cost."""
    X, t = np.abs(problem.X), np.abs(problem.sample.y)
    error = 1e-3 * float((X @ np.abs(theta) + t).max())
    return error, error * float(X.sum(axis=0).max()), error * float(t.sum())


def _errors(problem: Problem, errors: Floats) -> Trace:
    x, t = problem.sample.points.T
    return segments(x, t, x, t + errors, ACCENT, width=3 if len(t) <= 60 else 1, name="Errors")


def _gradient_steps(settings: Settings, scene: Scene) -> Iterator[Step]:
    problem, rate = problem_of(settings), settings[RATE]
    now = batch_trajectory(problem, rate, STEPS.stops[-1]).until(settings[STEPS]).steps[-1]
    X, t, theta, alpha = problem.X, problem.sample.y, now.theta, rate * problem.limit
    errors = X @ theta - t
    _, gradient_scale, cost_scale = _round_off(problem, theta)
    yield Step(
        "The cost",
        f"The line predicts ${PREDICTION}$"
        + ", where each input begins with a constant 1" * problem.ones
        + ". Its **error** $e_n$ is that less the target. This is the line after "
        f"{counted(now.number, 'step')}: move the slider back for larger errors.",
        [
            equal(("θ", theta)),
            equal(("e_n", errors), (f"{PREDICTION} - t_n", X @ theta - t), value=False),
            equal(
                ("J", now.cost), (r"\frac{1}{2} \sum e_n^2", errors @ errors / 2), scale=cost_scale
            ),
        ],
        [_errors(problem, errors)],
    )
    measured, j = _measured_gradient(X, t, theta), int(problem.ones)
    x = X[:, j]
    reach = 2 * abs(measured[j]) / (x @ x) + 0.3 * np.sqrt(2 * now.cost / (x @ x)) or 1
    changes = reach * np.linspace(-1, 1, 81)
    traces = [
        line(theta[j] + changes, [np.sum((errors + d * x) ** 2) / 2 for d in changes], FIT)
        | {"name": "Cost J"},
        tangent(theta[j], now.cost, measured[j], 0.4 * reach, "Derivative"),
        *highlighted([theta[j], now.cost]),
    ]
    yield Step(
        "The chain rule",
        r"Change one weight, $θ_1$. The derivative of $\frac{1}{2} e_n^2$ by $e_n$ is $e_n$, and "
        "that of $e_n$ by $θ_1$ is the input $x_{n1}$. Multiply the two, and add over the points.",
        [
            equal(
                (r"\frac{∂J}{∂θ_1}", measured[j]),
                (r"\sum e_n \frac{∂e_n}{∂θ_1}", errors @ x),
                (r"\sum e_n\,x_{n1}", now.gradient[j]),
                scale=gradient_scale,
            )
        ],
        figure=graph("Slope θ₁", "Cost J", traces),
    )
    assert scene.side is not None
    start, downhill = problem.with_intercept(theta)[:2], -problem.with_intercept(measured)[:2]
    spans = np.array([axis.high - axis.low for axis in (scene.side.x, scene.side.y)])
    end = start + 0.2 * downhill / np.abs(downhill / spans).max()
    yield Step(
        "The gradient",
        "Every weight's derivative has that form. Together they are the **gradient** $∇J$, which "
        "points the steepest way up. So $-∇J$ points down, across the contours, though seldom "
        "straight at the minimum.",
        [equal(("∇J", measured), (rf"\sum e_n\,{X_N}", errors @ X), scale=gradient_scale)],
        [line(*xy(np.array([start, end])), ACCENT, width=5, name="Direction of −∇J")],
        figure=scene.side,
    )
    *_, following = batch_descent(X, t, alpha, steps=1, start=theta)
    stepped = theta - alpha * (errors @ X)
    next_line = line_ends(problem.sample, problem.with_intercept(stepped))
    new_cost = np.sum((X @ stepped - t) ** 2) / 2
    yield Step(
        "One step",
        "Move against the gradient, by the **learning rate** α times its size. The steps shrink by "
        "themselves as the cost flattens. Each reads all the points: this is **batch gradient "
        "descent**.",
        [
            equal(
                (r"θ_\text{new}", following.theta),
                (r"θ - α\,∇J", stepped),
                (
                    rf"{vector(theta)} \allowbreak - {tex(alpha)}\,{vector(measured)}"
                    * (len(theta) <= 2),
                    theta - alpha * measured,
                ),
                scale=alpha * gradient_scale,
            ),
            equal((r"J(θ_\text{new})", following.cost), ("", new_cost), scale=cost_scale),
        ],
        [line(*next_line, ACCENT, name="Next line")],
    )


def _lms_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    problem, steps = problem_of(settings), lms_trajectory(settings).steps
    if (n := steps[-1].point) is None:
        raise NotApplicable("No update has been made yet.", "Make the first", updates="1")
    X, t, before, after = problem.X, problem.sample.y, steps[-2], steps[-1]
    theta, alpha, x = before.theta, after.step_size, X[n]
    errors = X @ theta - t
    error_scale, gradient_scale, cost_scale = _round_off(problem, theta)
    e, k, point = errors[n], f"{{{n + 1}}}", rf"\mathbf{{x}}_{{{n + 1}}}"
    yield Step(
        "A cost for each point",
        f"The cost is a sum, with a term $J_n$ for each point's **error** $e_n$. Update "
        f"{after.number} looks at point {n + 1} alone. These are the errors just before it.",
        [
            equal(
                ("J", before.cost),
                (r"\sum J_n", sum(errors**2 / 2)),
                (r"\sum \frac{1}{2} e_n^2", errors @ errors / 2),
                scale=cost_scale,
            ),
            equal(
                (f"e_{k}", e),
                (rf"θ^\mathsf{{T}}{point} - t_{k}", theta @ x - t[n]),
                f"{tex(theta @ x)} - {factor(t[n])}",
                scale=error_scale,
            ),
        ],
        [_errors(problem, errors)],
    )
    moves = problem.with_intercept(-alpha * errors[:, None] * X)[:, :2]
    traces = [
        segments(0, 0, *xy(moves), pale(MUTED, 0.6), name="Each point's step"),
        dots(*xy(moves), MUTED, size=6),
        segments(0, 0, *xy(moves[[n]]), ACCENT, width=5, name=f"Point {n + 1}'s"),
    ]
    figure = graph("Change in θ₀", "Change in θ₁", traces)
    yield Step(
        "One point's gradient",
        r"By the chain rule, the gradient of $\frac{1}{2} e_n^2$ is $e_n$ times that of $e_n$, "
        "which is the input. Each point would have θ step against its own gradient, and they "
        "disagree.",
        [
            equal(
                (f"∇J_{k}", _measured_gradient(X[[n]], t[[n]], theta)),
                (rf"e_{k}\,{point}", e * x),
                (rf"{tex(e)}\,{vector(x)}", e * x),
                scale=gradient_scale,
            )
        ],
        figure=figure,
    )
    mean = xy(moves.mean(axis=0, keepdims=True))
    yield Step(
        "Downhill on average",
        "The points' gradients add up to that of $J$. So a step for one point, picked at random, "
        "is on average a batch step, $N$ times shorter. This is **stochastic gradient descent**.",
        [
            equal(
                (r"\frac{1}{N} \sum ∇J_n", np.mean(errors[:, None] * X, axis=0)),
                (r"\frac{1}{N} ∇J", before.gradient / len(t)),
                scale=gradient_scale / len(t),
            )
        ],
        [segments(0, 0, *mean, TEST, width=5, name="Their mean"), dots(*mean, TEST, size=13)],
        figure=figure,
    )
    place, new_error = problem.sample.points[n], after.theta @ x - t[n]
    yield Step(
        "The LMS rule",
        "Step against that one gradient. This is the **least mean squares** (LMS) rule, or "
        f"Widrow–Hoff rule. Here the learning rate α is ${tex(alpha)}$.",
        [
            equal(("θ", theta)),
            equal(
                (r"θ_\text{new}", after.theta),
                (
                    rf"θ + α\,(t_{k} - θ^\mathsf{{T}}{point})\,{point}",
                    theta + alpha * (t[n] - theta @ x) * x,
                ),
            ),
        ],
        numbered_point(problem.sample, n),
    )
    yield Step(
        "The error shrinks",
        "Put the new θ into that point's error. It is multiplied by a factor that lies between "
        r"$-1$ and 1 if α is below $2/‖\mathbf{x}‖^2$. Other points' errors may grow, so LMS "
        "hovers round the minimum unless α decays.",
        [
            equal(
                (r"e_\text{new}", new_error),
                (rf"(1 - α‖{point}‖^2)\,e_{k}", (1 - alpha * x @ x) * e),
                rf"(1 - {factor(alpha)} \times {factor(x @ x)}) \times {factor(e)}",
                scale=error_scale,
            )
        ],
        highlighted(
            place + np.array([[0, e], [0, new_error]]),
            [f"e = {number(e)}", f"new e = {number(new_error)}"],
        ),
    )


THE_GRADIENT = Derivation("gradient", "the gradient", _gradient_steps, then="lms")
THE_LMS_RULE = Derivation("lms", "the LMS rule", _lms_steps)
