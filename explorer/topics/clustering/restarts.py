"""Where k-means stops depends on where it starts, so it is run many times."""

import math

import numpy as np

from algorithms.types import Floats
from explorer.core.incremental import incremental_map
from explorer.core.labels import shown_labels
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.charts import axis_from_zero, now_mark, round_up
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import dots, line, rings
from explorer.figures.palette import FIT, MUTED
from explorer.figures.text import count, tex
from explorer.topics.clustering.fits import kmeans_run
from explorer.topics.clustering.plot import centre_paths, kmeans_figure
from explorer.topics.clustering.results import cost_of, cost_stat, show_cost, with_kmeans
from explorer.topics.clustering.setup import RUN, RUNS, SOURCE, Start, start_of

NEAR = 1.01  # times the lowest cost


def _final_cost(sample: Sample, start: Start) -> float:
    return cost_of(kmeans_run(sample, start).steps[-1])


def _costs_figure(costs: Floats, if_random: Floats, run: int) -> Figure:
    runs, lowest = 1 + np.arange(len(costs)), np.minimum.accumulate(costs)
    y = axis_from_zero("Final cost J", round_up(1.05 * max(*costs, *if_random, 0)))
    traces = [
        now_mark(run, y, RUN),
        line(np.repeat(runs, 2)[1:], np.repeat(lowest, 2)[:-1], MUTED, name="Lowest so far"),
        rings(1 + np.arange(len(if_random)), if_random, MUTED, size=15, name="Random starts"),
        dots(runs, costs, FIT, size=11, name="Each run"),
    ]
    x = Axis("Run", 0.3, RUNS + 0.7, ticks={float(n): str(n) for n in (1, *range(5, RUNS + 1, 5))})
    return Figure(x, y, traces, numbers={"Run": runs, "Cost J": costs, "Lowest so far": lowest})


def restarts(settings: Settings) -> Scene:
    sample, start = SOURCE.sample(settings), start_of(settings)
    steps = kmeans_run(sample, start).steps
    starts = [start._replace(run=run) for run in RUN.stops]
    if start.method != "random":
        starts += [own._replace(method="random") for own in starts]
    every = incremental_map(_final_cost, starts, sample, at_least=start.run)
    costs, if_random = np.split(np.array(every), [RUNS])
    model, lowest = steps[-1], costs[: start.run].min()
    good = np.sum(costs <= NEAR * costs.min()) if len(costs) == RUNS else math.nan

    paths = centre_paths(sample, [step.centres for step in steps])
    caption = "Each run ends at a local minimum. Of several restarts, we keep the lowest J."
    scene = Scene(
        kmeans_figure(sample, model, shown_labels(sample, settings), paths),
        _costs_figure(costs, if_random, start.run),
        [
            cost_stat(model),
            Stat(
                "lowest_cost",
                "Lowest so far",
                lowest,
                show_cost,
                code=f"costs[:{start.run}].min()",
                color=MUTED,
            ),
            Stat(
                "good_runs",
                f"Good runs of {RUNS}",
                good,
                count,
                code=f"np.sum(costs <= {NEAR} * costs.min())",
            ),
        ],
        rf"J_{{{start.run}}} = {tex(cost_of(model), 4)} \qquad"
        rf" \min_{{r ≤ {start.run}}} J_r = {tex(lowest, 4)}",
        caption,
        basis=f"A good run ends within {NEAR - 1:.0%} of the lowest J of all {RUNS}.",
        script=(
            "from algorithms import fit_kmeans\n\n"
            f"rngs = map(np.random.RandomState, range(1, {RUNS + 1}))\n"
            f"runs = [fit_kmeans(X, {start.k}, rng, start={start.argument(sample)!r}, restarts=1)"
            " for rng in rngs]\n"
            f"model, costs = runs[{start.run - 1}], np.array([run.inertia for run in runs])"
        ),
    )
    return with_kmeans(scene, sample, model, settings)
