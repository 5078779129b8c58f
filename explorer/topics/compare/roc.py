"""Hits against false alarms as the threshold moves, for one class against the rest."""

import math
from contextlib import suppress

import numpy as np

from algorithms.checks import CannotFit
from algorithms.evaluation.metrics import Roc, roc_curve
from algorithms.types import Floats
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Choice, Number, Options, Settings, evenly, show_percent
from explorer.data.sample import Sample
from explorer.figures.charts import named_bars, now_mark
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import area, as_fit, dots, joined, line, xy
from explorer.figures.palette import ACCENT, INK, MUTED, pale
from explorer.figures.plane import leads
from explorer.figures.text import class_name, class_tex, number, percent
from explorer.topics.compare import contest
from explorer.topics.compare.contest import Record
from explorer.topics.compare.entries import entry_of
from explorer.topics.compare.export import script
from explorer.topics.compare.setup import FOLDS, SOURCE, chosen, contenders


def _classes(settings: Settings) -> Options:
    with suppress(CannotFit):
        return {name: name for name in SOURCE.sample(settings).classes}
    return {}


POSITIVE = Choice(
    "positive",
    "Class to detect",
    "Finding one of these is a hit, and taking any other for one is a false alarm.",
    lambda settings: next(reversed(list(_classes(settings))[:2]), ""),
    _classes,
)
ALARMS = Number(
    "alarms",
    "False alarms allowed",
    "The threshold is lowered as far as this share of false alarms allows.",
    0.1,
    evenly(0, 1, 0.01),
    show=show_percent,
)


def _curve(sample: Sample, record: Record, k: int) -> Roc | None:
    """A point's score is the class's lead over the best of the others."""
    positive = sample.y[record.rows] == k
    if positive.all() or not positive.any():
        return None
    return roc_curve(positive, leads(record.scores.T)[k])


def _path(curve: Roc | None) -> Floats:
    if curve is None:
        return np.empty((0, 2))
    return np.column_stack([curve.false_positive_rate, curve.true_positive_rate])


def _sheet(curves: dict[str, Roc | None]) -> DetailTable:
    paths = [_path(curve) for curve in curves.values()]
    sizes, (alarms, hits) = [len(path) for path in paths], np.vstack(paths).T
    columns = {
        "Classifier": np.repeat(list(curves), sizes),
        "False positive rate": alarms,
        "True positive rate": hits,
        "AUC": np.repeat([curve.area if curve else math.nan for curve in curves.values()], sizes),
    }
    return DetailTable("Every ROC curve", columns)


def roc(settings: Settings) -> Scene:
    sample, contender, count = SOURCE.sample(settings), chosen(settings), settings[FOLDS]
    own = contest.record_of(
        sample, contender, count, at_least=count if contest.is_small(sample) else 1
    )
    k, allowed = sample.classes.index(settings[POSITIVE]), settings[ALARMS]
    if not (positives := np.count_nonzero(sample.y == k)):
        raise CannotFit(f"No point is of class {class_name(sample, k)}. Detect another class.")
    records = [
        own if other == contender else contest.record_of(sample, other, count)
        for other in contenders(settings)
    ]
    curves = {record.contender.name: _curve(sample, record, k) for record in records}
    areas = {name: curve.area if curve else math.nan for name, curve in curves.items()}
    path = _path(curves[contender.name])
    # Of the thresholds that keep within the allowance: the most hits, then the fewest alarms.
    within = path[path[:, 0] <= allowed]
    alarms, hits = within[within[:, 1].argmax()] if len(within) else (math.nan, math.nan)

    x = Axis(f"False alarms: others taken for {class_name(sample, k)}", -0.02, 1.02, percent=True)
    y = Axis(f"Hits: {class_name(sample, k)} found", -0.02, 1.02, percent=True)
    others = joined(_path(curve) for name, curve in curves.items() if name != contender.name)
    traces = [
        area(np.append(path[:, 0], 1), np.append(path[:, 1], 0), pale(ACCENT, 0.08)),
        line([0, 1], [0, 1], MUTED, width=1.5, dash="dot", name="Guessing"),
        line(*others, pale(MUTED, 0.7), width=1.3, name="The other six"),
        now_mark(allowed, y, ALARMS) | {"line": {"color": INK, "width": 1.5}},
        as_fit(line(*xy(path), ACCENT, width=4, name=contender.name)),
        dots(alarms, hits, INK, size=15),
    ]
    bars = named_bars(
        list(areas),
        list(areas.values()),
        Axis("Area under the curve", 0, 1.28, ticks={0: "0", 0.5: "0.5", 1: "1"}),
        kind="Classifier",
        texts=list(map(number, areas.values())),
        colors=contest.tints(records, [own]),
    )
    formula = r"\text{hits} = \text{found}/\text{positives}"
    if contest.finished([own], count):
        negatives, name = len(sample.y) - positives, class_tex(sample, k)
        formula = (
            rf"\text{{hits}} = {round(hits * positives)}/{positives} \text{{ of }} {name}"
            rf"\qquad \text{{false alarms}} = {round(alarms * negatives)}/{negatives}"
            r"\text{ of the rest}"
        )
    return Scene(
        Figure(x, y, traces),
        bars,
        [
            Stat(
                "true_positive_rate",
                "Hits",
                hits,
                percent,
                code="roc.true_positive_rate[best]",
                color=ACCENT,
            ),
            Stat(
                "false_positive_rate",
                "False alarms",
                alarms,
                percent,
                code="roc.false_positive_rate[best]",
            ),
            Stat("auc", "Area", areas[contender.name], code="roc.area"),
        ],
        formula,
        "A lower threshold brings more hits and more false alarms. Nearer the top left is better.",
        warning=contest.caveats([own]),
        basis=contest.basis(sample, count),
        details=lambda: [
            DetailTable("ROC", {"Classifier": list(areas), "Area": list(areas.values())})
        ],
        curve=lambda: _sheet(curves),
        predict=lambda X: entry_of(sample, contender).predict(X),
        script=script(sample, contender, count)
        + f"\nroc = roc_curve(y == {k}, scores[:, {k}] - np.delete(scores, {k}, 1).max(axis=1))"
        + f"\nbest = roc.true_positive_rate[roc.false_positive_rate <= {allowed!r}].argmax()",
    )
