"""The same points with features of pure noise added, which the plot cannot show."""

from dataclasses import replace

import numpy as np

from algorithms.neighbours.knn import KNN, distance_ratio, fit_knn
from algorithms.types import Floats
from explorer.core.incremental import incremental_map, sliced, within_budget
from explorer.core.measures import error_of, error_stats, require_two_classes
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Integer, Settings
from explorer.core.topic import ASK
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.figures.charts import best_possible_line, error_axis, now_mark
from explorer.figures.figure import SHARE, Axis, Figure
from explorer.figures.marks import as_fit, line
from explorer.figures.palette import FIT, TEST
from explorer.figures.plane import sample_figure, sample_points, truth
from explorer.figures.text import count, percent, tex, without_round_off
from explorer.topics.knn.query import Query, basis, hint, query_place
from explorer.topics.knn.setup import SOURCE, K, Params, peer, script
from explorer.wording import counted

EXTRA = Integer(
    "extra",
    "Noise features",
    "Features of random numbers, which vary as much as the real ones and tell nothing.",
    10,
    (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100),
)
RATIO = "Nearest / farthest distance"
TRAINING, TESTING, ASKING = range(3)  # the seeds of their noise
NOISE_SCRIPT = """from algorithms.neighbours.knn import distance_ratio

sd = np.sqrt(X.var(axis=0).mean())
X, X_test = (
    np.column_stack(
        [rows, *(np.random.RandomState([seed, j]).normal(0, sd, len(rows)) for j in range({extra}))]
    )
    for seed, rows in enumerate([X, X_test])
)
"""


def _with_noise(sample: Sample, X: Floats, extra: int, seed: int) -> Floats:
    """Each has its own seed, so one more feature, or point, leaves the other draws as they were."""
    sd = np.sqrt(sample.X.var(axis=0).mean())
    noise = [np.random.RandomState([seed, j]).normal(0, sd, len(X)) for j in range(extra)]
    return np.column_stack([X, *noise])


def _model(sample: Sample, k: int, extra: int) -> KNN:
    X = _with_noise(sample, sample.X, extra, TRAINING)
    return fit_knn(X, sample.y, min(k, len(X)))


@sliced
def _split_error(split: Sample, k: int, extra: int) -> float:
    predicted = _model(split, k, extra).predict(_with_noise(split, split.X_test, extra, TESTING))
    return error_of(split, predicted, split.y_test)


@sliced
def _ratio(sample: Sample, extra: int) -> float:
    return distance_ratio(_with_noise(sample, sample.X, extra, TRAINING))


def _measures(sample: Sample, k: int, extra: int) -> tuple[float, float]:
    error = within_budget(lambda: Folds(sample).pooled_error(lambda s: _split_error(s, k, extra)))
    return np.nan if error is None else float(error), _ratio(sample, extra)


def _curves(sample: Sample, k: int, now: int) -> Figure:
    test, ratio = np.reshape(incremental_map(_measures, EXTRA.stops, sample, k), (-1, 2)).T
    along = EXTRA.stops[: len(test)]
    x, y = Axis(EXTRA.label, -2, EXTRA.stops[-1] + 2), error_axis(1.02, "Error, and distance ratio")
    traces = [
        now_mark(now, y, EXTRA),
        line(along, test, TEST, name="Test error"),
        line(along, ratio, FIT, dash="dashdot", name=RATIO),
        *best_possible_line(x, sample.best_error),
    ]
    numbers = {x.title: along, f"Test error ({SHARE})": test, RATIO: ratio}
    return Figure(x, y, traces, numbers=numbers)


def _formula(query: Query, D: int) -> str:
    squares = (query.model.X[query.rows[0]] - query.x[0]) ** 2
    scale = query.sample.X.var(axis=0).sum() * 1e-12
    real, noise = (without_round_off(float(part.sum()), scale) for part in np.split(squares, [D]))
    return (
        r"\text{to the nearest neighbour, } d^2 = d^2_{\text{real}} + d^2_{\text{noise}}"
        rf" = {tex(real)} + {tex(noise)} = {tex(real + noise)}"
    )


def dimensions(settings: Settings) -> Scene:
    sample, k, extra = SOURCE.sample(settings), settings[K], settings[EXTRA]
    require_two_classes(sample)
    place = query_place(sample, settings)
    x = _with_noise(sample, sample.inputs_at(place), extra, ASKING)
    query = Query(sample, _model(sample, k, extra), place, x)
    traces = [*truth(sample), as_fit(query.spokes()), *sample_points(sample), *query.marks()]
    main = sample_figure(sample, traces, one_scale=True)
    if extra and not sample.plane:
        main = replace(
            main, note=f"Distance also counts {counted(extra, 'noise feature')}, unseen."
        )

    test, ratio = _measures(sample, k, extra)
    D = sample.X.shape[1]
    numbers = [
        *error_stats(sample, np.nan, test)[1:],
        Stat("distance_ratio", RATIO, ratio, percent, code="distance_ratio(X)", color=FIT),
        Stat("dimensions", "Dimensions", D + extra, count, code="X.shape[1]"),
    ]
    return Scene(
        main,
        _curves(sample, k, extra),
        numbers,
        _formula(query, D),
        "Noise features add to every distance, so the nearest points need not be the most alike."
        if extra
        else "With no noise features, the neighbours are the points that are most like the query.",
        hint=hint(settings),
        basis=basis(sample, k),
        answer=query.answer() if settings[ASK] else None,
        details=query.table,
        script=script(Params(k), NOISE_SCRIPT.format(extra=extra)),
        peer=peer(Params(k)),
    )
