"""The regions of the vote, with the error against k or against one feature's unit."""

import math
from dataclasses import replace

import numpy as np

from algorithms.neighbours.knn import majority
from algorithms.types import Floats, Labels
from explorer.core.incremental import in_blocks, incremental_map, sliced, when_ready
from explorer.core.measures import error_stats, errors, require_two_classes
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Number, Settings, decades
from explorer.core.topic import ASK
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.figures.charts import error_axis, error_curve
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.plane import sample_figure, sample_points, truth
from explorer.figures.text import feature_name, tex, tex_name
from explorer.topics.knn.query import Query, basis, hint, query_place
from explorer.topics.knn.setup import SOURCE, K, Params, factors, fitted, params_of, peer, script
from explorer.wording import show_number

SCALE = Number(
    "scale",
    "Scale of the second feature",
    "The second feature is multiplied by this, as if it were measured in another unit.",
    5.0,
    decades(-2, 2),
    show=lambda scale: f"× {show_number(scale)}",
)


@sliced
def _regions(sample: Sample, params: Params) -> list[Trace]:
    return fitted(sample, params).regions()


def _errors(sample: Sample, params: Params) -> tuple[float, float]:
    return errors(sample, lambda split: fitted(split, params).predict)


def _scene(settings: Settings, params: Params) -> tuple[Sample, Query, Scene]:
    """What the two views have in common."""
    sample = SOURCE.sample(settings)
    require_two_classes(sample)
    adapter, by = fitted(sample, params), factors(sample, params.scale)
    place = query_place(sample, settings)
    query = Query(sample, adapter.model, place, sample.inputs_at(place) * by)
    traces = [
        *_regions(sample, params),
        *truth(sample),
        query.spokes() if sample.plane else query.outline(by),
        *sample_points(sample),
        *query.marks(),
    ]
    scene = Scene(
        sample_figure(sample, traces, one_scale=True),
        numbers=error_stats(sample, *_errors(sample, params)),
        hint=hint(settings),
        basis=basis(sample, params.k),
        answer=query.answer() if settings[ASK] else None,
        details=query.table,
        predict=adapter.predict,
        peer=peer(params),
    )
    return sample, query, scene


def _ks(sample: Sample) -> tuple[int, ...]:
    return tuple(k for k in K.stops if k <= len(sample.y))


def _errors_by_k(split: Sample, ks: tuple[int, ...], metric: str, tested: bool) -> Floats:
    """One search for the largest k serves every smaller one."""
    model = fitted(split, Params(ks[-1], metric)).model

    def predictions(X: Floats) -> Labels:
        votes = model.labels[model.neighbours(X)]
        return np.column_stack([majority(votes[:, :k], len(model.classes)) for k in ks])

    X, y = (split.X_test, split.y_test) if tested else (split.X, split.y)
    predicted = model.classes[in_blocks(predictions, X, split, ks, metric)]
    return np.asarray(np.mean(predicted != y[:, None], axis=0))


def _against_k(sample: Sample, params: Params) -> Figure:
    ks = _ks(sample)
    train = when_ready(_errors_by_k, sample, ks, params.metric, False)
    test = Folds(sample).map(_errors_by_k, ks, params.metric, True).pooled
    return error_curve(
        Axis(K.label, 0.9, 1.1 * min(len(sample.y), K.stops[-1]), log=True),
        error_axis(),
        ks,
        [] if train is None else train,
        None if train is None else test,
        best=sample.best_error,
        now=min(params.k, len(sample.y)),
        of=K,
    )


def _vote_caption(k: int, N: int) -> str:
    if k == 1:
        return "With k = 1 every point claims the places nearest to it, even if its label is noise."
    if k == N:
        return "With k = N the largest class wins everywhere. If classes tie, the nearest one does."
    return f"Each place takes the class of most of its {k} nearest points. A larger k is smoother."


def vote(settings: Settings) -> Scene:
    params = params_of(settings)
    sample, query, scene = _scene(settings, params)
    k, N = query.model.k, len(sample.y)
    flexibility = Stat("parameters", "Effective parameters N/k", N / k, code="len(y) / model.k")
    return replace(
        scene,
        side=_against_k(sample, params),
        numbers=[*scene.numbers, flexibility],
        formula=query.formula(),
        caption=_vote_caption(k, N),
        stops=sorted({*_ks(sample), k}),
        script=script(params),
    )


def _in_unit(sample: Sample, params: Params, scale: float) -> Params:
    """Standardising comes after the change of unit, and cancels it."""
    return params._replace(scale=1.0 if sample.scaling else scale)


def _against_scale(sample: Sample, params: Params, now: float) -> Figure:
    cases = [_in_unit(sample, params, scale) for scale in SCALE.stops]
    train, test = np.reshape(incremental_map(_errors, cases, sample), (-1, 2)).T
    x = Axis(f"Scale of {feature_name(sample, 1)}", SCALE.stops[0], SCALE.stops[-1], log=True)
    best = sample.best_error
    return error_curve(x, error_axis(0.3), SCALE.stops, train, test, best=best, now=now, of=SCALE)


def _distance_tex(sample: Sample, params: Params, radius: float) -> str:
    first, second = (rf"Δ\,{tex_name(feature_name(sample, j, 18))}" for j in (0, 1))
    if sample.scaling:
        first, second = f"{first} / s_1", f"{second} / s_2"
    else:
        second = rf"{show_number(params.scale)}\,{second}"
    more = r" + \cdots" * sample.is_wide
    distance = (
        rf"d^2 = ({first})^2 + ({second})^2{more}"
        if params.metric == "euclidean"
        else rf"d = |{first}| + |{second}|{more}"
    )
    return rf"{distance} \qquad \text{{the last neighbour has }} d = {tex(radius)}"


def units(settings: Settings) -> Scene:
    params = _in_unit(SOURCE.sample(settings), params_of(settings), settings[SCALE])
    sample, query, scene = _scene(settings, params)
    name = feature_name(sample, 1)
    caption = "Distance adds up the features' differences, so it depends on their units."
    if sample.scaling:
        caption = "Standardising divides each feature by its SD s, so a new unit changes nothing."
    elif not math.isclose(params.scale, 1):
        counts = "more" if params.scale > 1 else "less"
        caption = f"In its new unit, {name} counts for {counts} in every distance. No point moved."
    rescaling = (
        f"factors = np.array({factors(sample, params.scale).tolist()})\n"
        "X, X_test = X * factors, X_test * factors\n"
    )
    return replace(
        scene,
        side=_against_scale(sample, params, settings[SCALE]),
        formula=_distance_tex(sample, params, query.distances[-1]),
        caption=caption,
        script=script(params, rescaling),
    )
