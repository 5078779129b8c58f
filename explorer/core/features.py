"""The Features view, which every page whose model takes many columns has."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.evaluation.importance import shuffled_error
from explorer.cache import cached
from explorer.core.data_settings import AXES, X, Y, is_table
from explorer.core.importance import (
    MAX_ROWS,
    Fit,
    Importance,
    Weights,
    permutation_importance,
    scored_rows,
)
from explorer.core.incremental import sliced
from explorer.core.many_features import with_plane_note
from explorer.core.measures import error_code, error_stats
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Integer, Setting, Settings
from explorer.core.source import DataSource
from explorer.core.topic import View
from explorer.data.plane import COLUMNS
from explorer.data.sample import Sample
from explorer.figures.charts import named_bars, round_up, row_axis
from explorer.figures.figure import SHARE, Axis, Figure, Spot
from explorer.figures.marks import as_guide, boxes, segments, text_labels
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, TEST, pale
from explorer.figures.plane import fitted_curve, sample_figure, sample_points
from explorer.figures.text import count, feature_name, number, percent, tex, tex_name

MAX_BARS = 12
SHUFFLES = Integer(
    "shuffles", "Shuffles", "How many times each feature is shuffled.", 5, (2, 3, 5, 10, 20)
)
IDEA = r"""#### Permutation importance

Shuffle one feature's values among the test rows. The feature keeps its distribution, but loses its
link to the target. The rise in test error is its **permutation importance**:

$$
\text{importance} = \text{shuffled error} - \text{test error}
$$

The model is not fitted again, so this measures what *this* model relies on, and not what causes
the target. Two features that repeat each other can both score low, since either stands in for the
other. A weight, or a share of a tree's gain, says what the fit did with the training rows, and
need not agree.

*Read more:* James and others, *An Introduction to Statistical Learning*, §8.2.1, on variable
importance.
"""


def _spots(source: DataSource, settings: Settings, shown: Sequence[int], x: Axis) -> list[Spot]:
    """A click makes a feature the x axis, and moves the previous one to the y axis."""
    names = source.columns(settings) if is_table(settings) else ()
    spots = []
    for row, j in enumerate(shown):
        changes = {X.name: names[j]} if names else None
        if changes and source.classify:
            changes |= {AXES.name: COLUMNS, Y.name: names[0 if j else 1]}
        spots.append(
            replace(Spot.box(str(j), x.low, x.high, -row - 0.5, 0.5 - row), changes=changes)
        )
    return spots


def _rises(sample: Sample, importance: Importance, shown: Sequence[int]) -> Figure:
    rise, sd = np.nan_to_num(importance.rise[shown]), np.nan_to_num(importance.sd[shown])
    least = 0.01 if sample.classes else 0.01 * sample.frame.size[1]
    top = round_up(max((rise + sd).max(), -(rise - sd).min(), least))
    show = percent if sample.classes else number
    title = "rise in test error" if sample.classes else "rise in RMS test error"
    low = -round_up(-(rise - sd).min()) if (rise < sd).any() else 0
    x = Axis(
        f"Permutation importance: {title}",
        low - 0.02 * top,
        1.3 * top,
        percent=bool(sample.classes),
    )
    rows, on_axis = -np.arange(len(shown), dtype=np.float64), np.array(shown) < sample.on_axes
    texts = [f"  {show(value)}" for value in importance.rise[shown]]
    traces = [
        boxes(0, rise[own], rows[own] - 0.35, rows[own] + 0.35, color, name=name)
        for own, color, name in (
            (on_axis, pale(ACCENT, 0.7), "On an axis"),
            (~on_axis, pale(TEST, 0.7), "Not plotted"),
        )
    ]
    y = row_axis([feature_name(sample, j, 26) for j in shown], least=5)
    traces += [
        as_guide(segments(0, y.low, 0, y.high, MUTED, width=1)),
        segments(rise - sd, rows, rise + sd, rows, INK, width=2, name="± SD over shuffles"),
        text_labels((rise + sd).clip(0), rows, texts, position="middle right"),
    ]
    D = len(sample.features)
    return Figure(x, y, traces, title=f"The top {len(shown)} of {D}" if len(shown) < D else "")


def _weight_bars(sample: Sample, weights: Weights, shown: Sequence[int]) -> Figure:
    values = weights.values[shown]
    top = round_up(np.abs(values).max())
    x = Axis(
        weights.title, -top if values.min() < 0 else 0, (1.6 if values.min() < 0 else 1.3) * top
    )
    names = [feature_name(sample, j) for j in shown]
    texts = [number(value) for value in values]
    return named_bars(names, values, x, kind="Feature", texts=texts, colors=[FIT] * len(shown))


@sliced
def _small_plot(sample: Sample, fit: Fit, params: Hashable) -> Figure:
    """Where a model has no weights to show: the axes that a click chooses."""
    model = fit(sample, params).adapter
    drawn = model.regions() if sample.classes else [fitted_curve(sample, model.predict)]
    points = sample_points(sample, np.full(len(sample.y), 6.0))
    scene = with_plane_note(
        Scene(sample_figure(sample, [*drawn, *points]), predict=model.predict), sample
    )
    assert scene.main is not None
    return replace(scene.main, editable=False)


def _shuffling_code(sample: Sample, top: int, shuffles: int) -> str:
    loss = "" if sample.classes else ", loss=lambda t, y: np.sqrt(np.mean((y - t) ** 2))"
    return (
        f"step = int(np.ceil(len(y_test) / {MAX_ROWS}))\n"
        f"held_out, top = (X_test[::step], y_test[::step]), columns_of_feature[{top}]\n"
        "shuffled = [\n"
        f"    shuffled_error(model.predict, *held_out, top, np.random.RandomState(k){loss})\n"
        f"    for k in range({shuffles})\n]"
    )


def _caption(sample: Sample, importance: Importance, top: int, name: str, clickable: bool) -> str:
    click = " Click a feature to put it on an axis." * clickable
    if np.isnan(importance.rise[top]):
        return f"Shuffling a feature breaks its link to the target.{click}"
    if importance.rise[top] <= importance.sd[top]:
        return f"No feature stands out: each is of no use, or others stand in for it.{click}"
    # A lead counts only if it is larger than the two bars' SDs together.
    is_close = importance.rise + importance.sd >= importance.rise[top] - importance.sd[top]
    rivals = [j for j in np.argsort(-importance.rise).tolist() if j != top and is_close[j]]
    if rivals:
        first, second = (feature_name(sample, j, 20) for j in (top, rivals[0]))
        return f"{name} depends most on {first}, and about as much on {second}.{click}"
    return f"{name} depends most on {feature_name(sample, top, 26)}.{click}"


def _scene(source: DataSource, settings: Settings, fit: Fit, params: Hashable) -> Scene:
    sample, shuffles = source.sample(settings), settings[SHUFFLES]
    model = fit(sample, params)
    side = None if model.weights else _small_plot(sample, fit, params)
    importance = permutation_importance(fit, params, sample, shuffles)
    order = np.argsort(-np.nan_to_num(importance.rise).round(12), kind="stable").tolist()
    shown, top = order[:MAX_BARS], order[0]

    main = _rises(sample, importance, shown)
    main = replace(main, spots=_spots(source, settings, shown, main.x))
    if model.weights:
        side = _weight_bars(sample, model.weights, shown)
        side = replace(side, spots=_spots(source, settings, shown, side.x))

    test = error_stats(sample, math.nan, importance.base)[1]
    test = replace(test, setup=_shuffling_code(sample, top, shuffles))
    pooled = "np.mean(shuffled)" if sample.classes else "np.sqrt(np.mean(np.square(shuffled)))"
    numbers = [
        replace(test, code=error_code(sample, "model.predict(held_out[0])", "held_out[1]")),
        replace(
            test,
            key="shuffled_error",
            label="With the top feature shuffled",
            value=importance.shuffled[top],
            code=pooled,
            color=ACCENT,
        ),
        Stat("features", "Features", len(order), count, code="len(columns_of_feature)"),
    ]
    scale, unit = (100, r"\%") if sample.classes else (1, "")
    terms = [
        tex(scale * value) + unit
        for value in (importance.shuffled[top], importance.base, importance.rise[top])
    ]
    rows = len(scored_rows(sample)[1])
    thinned = f"Test error on {rows:,} of the {len(sample.y_test):,} {sample.test_kind}."
    measure = SHARE if sample.classes else f"RMS, in units of {sample.target}"
    columns = {
        "Feature": [sample.features[j].name for j in order],
        f"Rise in test error ({measure})": importance.rise[order],
        "SD over shuffles": importance.sd[order],
        f"Test error, shuffled ({measure})": importance.shuffled[order],
        **({model.weights.title: model.weights.values[order]} if model.weights else {}),
    }
    detail_table = DetailTable("Every feature's permutation importance", columns)
    return Scene(
        main,
        side,
        numbers,
        rf"\text{{importance of }} {tex_name(feature_name(sample, top, 18))}"
        rf" = \text{{error, shuffled}} - \text{{error}} = {terms[0]} - {terms[1]} = {terms[2]}",
        _caption(sample, importance, top, model.name, is_table(settings) and sample.is_wide),
        warning=model.warning,
        basis=(thinned if rows < len(sample.y_test) else sample.basis)
        + " Features that repeat each other can all score low." * sample.is_wide,
        details=lambda: [detail_table],
        predict=model.adapter.predict,
        script=model.script
        and (
            f"from algorithms import shuffled_error\n{model.script}\n"
            f"columns_of_feature = {[sample.inputs_of(j) for j in range(len(order))]}"
        ),
        curve=lambda: detail_table,
    )


def features_view(
    source: DataSource,
    fit: Fit,
    params_of: Callable[[Settings], Hashable],
    controls: Sequence[Setting[Any]],
) -> View:
    fit = cached(fit)
    return View(
        "features",
        "Features",
        "Which features matter?",
        lambda settings: _scene(source, settings, fit, params_of(settings)),
        sliders=[SHUFFLES],
        controls=controls,
        code=[shuffled_error],
        idea=IDEA,
    )
