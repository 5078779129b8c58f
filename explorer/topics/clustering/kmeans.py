"""k-means, step by step: assign, then move."""

import math
from collections.abc import Sequence

import numpy as np

from algorithms.clustering.kmeans import KMeans
from explorer.core.labels import shown_labels
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.figures.charts import axis_from_zero
from explorer.figures.figure import Figure
from explorer.figures.marks import as_guide, dots, line, rings, xy
from explorer.figures.palette import ACCENT, FIT, MUTED, PAPER
from explorer.figures.plane import point_size
from explorer.figures.text import count, tex
from explorer.topics.clustering.axes import iteration_axis
from explorer.topics.clustering.fits import RESTARTS, best_kmeans, kmeans_run
from explorer.topics.clustering.plot import centre_paths, kmeans_figure
from explorer.topics.clustering.results import cost_of, cost_stat, show_cost, with_kmeans
from explorer.topics.clustering.setup import (
    SOURCE,
    centre_handles,
    start_of,
    step_stops,
    steps_slider,
)

STEPS = steps_slider("assign", "move")


def _cost_curve(steps: Sequence[KMeans], now: int, best: float) -> Figure:
    costs, along = np.array([step.inertia for step in steps[: now + 1]]), 1 + np.arange(now + 1) / 2
    # Most runs end within ten iterations, so the axis holds still from one to the next.
    x, size = iteration_axis(1, max((len(steps) + 1) / 2, 10)), 11 if len(steps) < 40 else 6
    traces = [
        line([x.low, x.high], [best, best], MUTED, width=2, dash="dot", name="Best restart"),
        as_guide(line(along, costs, FIT)),
        dots(along[::2], costs[::2], FIT, size=size, name="Assign"),
        rings(along[1::2], costs[1::2], FIT, size=size, fill=PAPER, name="Move"),
    ]
    # Its top only doubles or halves, so it holds still through small changes of the data.
    N = len(steps[0].labels)
    y = axis_from_zero("Cost J", N * 2 ** np.ceil(np.log2(1.05 * max(costs[0], best) / N or 1)))
    return Figure(x, y, traces, numbers={"Iteration": along, "Cost J": costs})


def _formula(model: KMeans, now: int) -> str:
    rule = r"c_n = \arg\min_k ‖\mathbf{x}_n - \mathbf{μ}_k‖^2"
    if now % 2:
        rule = r"\mathbf{μ}_k = \frac{1}{N_k}\sum_{c_n = k} \mathbf{x}_n"
    cost = r"J = \sum_n ‖\mathbf{x}_n - \mathbf{μ}_{c_n}‖^2"
    return rf"{rule} \qquad {cost} = {tex(cost_of(model), 4)}"


def _caption(model: KMeans, now: int, best: float) -> str:
    if model.converged and model.inertia > 1.01 * best and cost_of(model):
        return "No point changes cluster, so k-means stops. This is a local minimum of J."
    if model.converged:
        return "No point changes cluster, so k-means stops. No step raised J."
    if now % 2:
        return "Each centre moves to the mean of its points, which cannot raise J."
    return "Each point joins its nearest centre, which cannot raise J."


def kmeans(settings: Settings) -> Scene:
    sample, start = SOURCE.sample(settings), start_of(settings)
    steps = kmeans_run(sample, start).steps
    now = min(settings[STEPS], len(steps) - 1)
    model, best = steps[now], cost_of(best_kmeans(sample, start.k))

    # A move changes no cluster, so it keeps the count of the last assignment.
    before = max(now - 1 - now % 2, 0)
    changed = model.labels != steps[before].labels
    ringed = sample.points[changed & (now % 2 == 0)]
    marks = [
        rings(*xy(ringed), ACCENT, size=point_size(sample) + 8, name="Changed cluster"),
        *centre_paths(sample, [step.centres for step in steps[: now + 1]]),
    ]
    handles = centre_handles(sample, model.centres)
    scene = Scene(
        kmeans_figure(sample, model, shown_labels(sample, settings), marks, handles),
        _cost_curve(steps, now, best),
        [
            cost_stat(model),
            Stat(
                "best_cost",
                f"Best of {RESTARTS} restarts",
                best,
                show_cost,
                code=f"fit_kmeans(X, {start.k}, np.random.RandomState(0)).inertia",
                color=MUTED,
            ),
            Stat(
                "changed",
                "Changed cluster",
                changed.sum() if now > 1 else math.nan,  # at first no point had a cluster
                count,
                code=f"np.sum(model.labels != steps[{before}].labels)" * (now > 1),
            ),
        ],
        _formula(model, now),
        _caption(model, now, best),
        hint="Drag a centre to start from there.",
        stops=step_stops(len(steps) - 1),
        script=(
            "from algorithms import fit_kmeans, kmeans_steps\n\n"
            f"steps = list(kmeans_steps({start.code(sample)}))\nmodel = steps[{now}]"
        ),
        peer=(
            "from sklearn.cluster import KMeans\n\n"
            f"peer = KMeans({start.k}, init=steps[0].centres, tol=0).fit(X)\n"
            'print("scikit-learn, final cost:", peer.inertia_)'
        ),
    )
    return with_kmeans(scene, sample, model, settings)
