"""True against false positive rate as the threshold moves, for one class against the rest."""

import math
from contextlib import suppress

import numpy as np

from algorithms.checks import CannotFit
from algorithms.evaluation.metrics import Roc, roc_curve
from algorithms.types import Bools, Floats
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Choice, Number, Options, Settings, evenly, show_percent
from explorer.data.sample import Sample
from explorer.figures.charts import now_mark
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import area, as_fit, dots, joined, keyed, line, xy
from explorer.figures.palette import ACCENT, INK, MUTED, pale
from explorer.figures.plane import leads
from explorer.figures.text import class_name, class_tex, percent
from explorer.topics.compare import scoring
from explorer.topics.compare.classifiers import fitted
from explorer.topics.compare.export import script
from explorer.topics.compare.precision import CHART, Thresholded, with_precision
from explorer.topics.compare.scoring import CVResult
from explorer.topics.compare.setup import FOLDS, SOURCE, ClassifierSpec, chosen, specs_of


def _classes(settings: Settings) -> Options:
    with suppress(CannotFit):
        return {name: name for name in SOURCE.sample(settings).classes}
    return {}


POSITIVE = Choice(
    "positive",
    "Positive class",
    "Finding one of these is a true positive; taking any other for one is a false positive.",
    lambda settings: next(reversed(list(_classes(settings))[:2]), ""),
    _classes,
)
MAX_FPR = Number(
    "alarms",
    "False positive rate allowed",
    "The threshold is lowered as far as this false positive rate allows.",
    0.1,
    evenly(0, 1, 0.01),
    show=show_percent,
)


def _has_shares(spec: ClassifierSpec) -> bool:
    """Leads such as 3/5 − 2/5 and 2/5 − 1/5 are a tie, which round-off must not break."""
    return not spec.user and spec.score_method == "posterior"


def _scored(sample: Sample, result: CVResult, k: int) -> tuple[Bools, Floats]:
    """Which held-out points are of class k, and that class's lead over the best of the others."""
    lead = leads(result.scores.T)[k]
    return sample.y[result.rows] == k, lead.round(12) if _has_shares(result.spec) else lead


def _curve(positive: Bools, scores: Floats) -> Roc | None:
    return None if positive.all() or not positive.any() else roc_curve(positive, scores)


def _path(curve: Roc | None) -> Floats:
    if curve is None:
        return np.empty((0, 2))
    return np.column_stack([curve.false_positive_rate, curve.true_positive_rate])


def _detail_table(curves: dict[str, Roc | None]) -> DetailTable:
    paths = [_path(curve) for curve in curves.values()]
    sizes, (fpr, tpr) = [len(path) for path in paths], np.vstack(paths).T
    columns = {
        "Classifier": np.repeat(list(curves), sizes),
        "False positive rate": fpr,
        "True positive rate": tpr,
        "AUC": np.repeat([curve.area if curve else math.nan for curve in curves.values()], sizes),
    }
    return DetailTable("Every ROC curve", columns)


def _roc_code(spec: ClassifierSpec, k: int, max_fpr: float) -> str:
    return (
        f"\npositive, lead = y == {k}, scores[:, {k}] - np.delete(scores, {k}, 1).max(axis=1)"
        + "\nlead = lead.round(12)" * _has_shares(spec)
        + "\nroc = roc_curve(positive, lead)"
        + f"\nbest = roc.true_positive_rate[roc.false_positive_rate <= {max_fpr!r}].argmax()"
    )


def roc(settings: Settings) -> Scene:
    sample, spec, count = SOURCE.sample(settings), chosen(settings), settings[FOLDS]
    own = scoring.result_of(sample, spec, count, at_least=count if scoring.is_small(sample) else 1)
    if own.failure:
        raise CannotFit(scoring.failures([own]))
    k, max_fpr = sample.classes.index(settings[POSITIVE]), settings[MAX_FPR]
    if not (positives := np.count_nonzero(sample.y == k)):
        raise CannotFit(
            f"No point is of class {class_name(sample, k)}. Choose another positive class."
        )
    results = [
        own if other == spec else scoring.result_of(sample, other, count)
        for other in specs_of(settings)
        if other == spec or settings[CHART] == "auc"
    ]
    curves = {result.spec.name: _curve(*_scored(sample, result, k)) for result in results}
    areas = {name: curve.area if curve else math.nan for name, curve in curves.items()}
    path = _path(curves[spec.name])
    # Of the thresholds that keep within the limit: the highest TPR, then the lowest FPR.
    within = path[path[:, 0] <= max_fpr]
    best = int(within[:, 1].argmax()) if len(within) else None
    fpr, tpr = (math.nan, math.nan) if best is None else path[best]

    x = Axis(
        f"False positive rate: others taken for {class_name(sample, k)}", -0.02, 1.02, percent=True
    )
    y = Axis(f"True positive rate: {class_name(sample, k)} found", -0.02, 1.02, percent=True)
    others = joined(_path(curve) for name, curve in curves.items() if name != spec.name)
    traces = [
        area(np.append(path[:, 0], 1), np.append(path[:, 1], 0), pale(ACCENT, 0.08)),
        line([0, 1], [0, 1], MUTED, width=1.5, dash="dot", name="Chance"),
        keyed("others", line(*others, pale(MUTED, 0.7), width=1.3, name="The others")),
        now_mark(max_fpr, y, MAX_FPR) | {"line": {"color": INK, "width": 1.5}},
        as_fit(line(*xy(path), ACCENT, width=4, name=spec.name)),
        dots(fpr, tpr, INK, size=15),
    ]
    auc = Axis("Area under the curve (AUC)", 0, 1.28, ticks={0: "0", 0.5: "0.5", 1: "1"})
    bars = scoring.classifier_bars(results, list(areas.values()), auc, [own])
    formula = r"\text{TPR} = \text{true positives}/\text{positives}"
    if scoring.finished([own], count):
        negatives, name = len(sample.y) - positives, class_tex(sample, k)
        formula = (
            rf"\text{{TPR}} = {round(tpr * positives)}/{positives} \text{{ of }} {name}"
            rf"\qquad \text{{FPR}} = {round(fpr * negatives)}/{negatives}"
            r"\text{ of the rest}"
        )
    scene = Scene(
        Figure(x, y, traces),
        bars,
        [
            Stat(
                "true_positive_rate",
                "True positive rate",
                tpr,
                percent,
                code="roc.true_positive_rate[best]",
                color=ACCENT,
            ),
            Stat(
                "false_positive_rate",
                "False positive rate",
                fpr,
                percent,
                code="roc.false_positive_rate[best]",
            ),
            Stat("auc", "AUC", areas[spec.name], code="roc.area"),
        ],
        formula,
        "A lower threshold gives more true and more false positives. The top left is best.",
        warning=scoring.caveats([own]) or scoring.failures(results),
        basis=scoring.basis(sample, count),
        details=lambda: [
            DetailTable("ROC", {"Classifier": list(areas), "AUC": list(areas.values())})
        ],
        curve=lambda: _detail_table(curves),
        predict=lambda X: fitted(sample, spec).predict(X),
        script="" if spec.user else script(sample, spec, count) + _roc_code(spec, k, max_fpr),
    )
    if settings[CHART] == "auc" or best is None:
        return scene
    cut = Thresholded(*_scored(sample, own, k), best)
    return with_precision(scene, cut, settings[CHART], class_name(sample, k), MAX_FPR)
