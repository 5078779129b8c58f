"""Precision and recall beside the ROC curve. Of the three, only precision depends on the priors."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.evaluation.metrics import PrecisionRecall, precision_recall_curve
from algorithms.types import Bools, Floats
from explorer.core.adapter import MIN_SCORE
from explorer.core.data_settings import BALANCE
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Choice
from explorer.figures.charts import now_mark
from explorer.figures.figure import Axis, Figure, Slider
from explorer.figures.marks import area, dots, line
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, TEST, pale
from explorer.figures.text import percent

CHART = Choice(
    "chart",
    "Side plot",
    "Every classifier's AUC; or this one's precision and recall, against the threshold or each "
    "other.",
    "auc",
    {"auc": "Every AUC", "threshold": "Precision, recall", "curve": "PR curve"},
)
MAIN_BALANCE = replace(
    BALANCE, when=lambda settings: settings[CHART] == "curve" and BALANCE.when(settings)
)
SHARES = Axis("", -0.02, 1.02, percent=True)


@dataclass(frozen=True, eq=False)
class Thresholded:
    """One class's held-out scores, cut at one of the thresholds of their ROC curve."""

    positive: Bools
    scores: Floats
    at: int

    @cached_property
    def curve(self) -> PrecisionRecall:
        return precision_recall_curve(self.positive, self.scores)

    @cached_property
    def counts(self) -> list[int]:
        """True negatives, false positives, false negatives and true positives."""
        called = self.scores >= self.curve.thresholds[self.at]
        return list(map(int, np.bincount(2 * self.positive + called, minlength=4)))

    @property
    def precision(self) -> float:
        """Unknown where no point is called positive."""
        return float(self.curve.precision[self.at]) if self.at else math.nan

    @property
    def recall(self) -> float:
        return float(self.curve.recall[self.at])


def _threshold_axis(cut: Thresholded) -> Axis:
    """A few scores lie far out, where neither curve has much left to show."""
    usual = np.abs(cut.scores) < -MIN_SCORE / 2
    classes = [cut.scores[usual & own] for own in (cut.positive, ~cut.positive)]
    ends = np.hstack([[-0.5, 0.5], *(np.quantile(s, [0.05, 0.95]) for s in classes if len(s))])
    margin = 0.04 * np.ptp(ends)
    return Axis("Threshold on the score", ends.min() - margin, ends.max() + margin)


def _against_threshold(cut: Thresholded, slider: Slider) -> Figure:
    curve, x = cut.curve, _threshold_axis(cut)
    # A value holds from its own threshold down to the next, so the lines are steps.
    edges = np.clip(np.append(curve.thresholds, -np.inf), x.low, x.high)
    along, now = np.repeat(edges, 2)[1:-1], edges[cut.at]
    precision = np.append(np.nan, curve.precision[1:])
    traces = [
        now_mark(now, SHARES, slider, falling=True) | {"line": {"color": INK, "width": 1.5}},
        line(along, np.repeat(curve.recall, 2), ACCENT, dash="dot", name="Recall"),
        line(along, np.repeat(precision, 2), FIT, name="Precision"),
        dots([now, now], [cut.recall, cut.precision], INK, size=12),
    ]
    return Figure(x, replace(SHARES, title="Precision and recall"), traces)


def _against_recall(cut: Thresholded) -> Figure:
    # In steps, so that the area under it is the average precision.
    recall, precision = np.repeat(cut.curve.recall, 2)[1:-1], np.repeat(cut.curve.precision[1:], 2)
    chance = cut.positive.mean()
    traces = [
        area(np.r_[0, recall, 1], np.r_[0, precision, 0], pale(FIT, 0.1)),
        line([0, 1], [chance, chance], MUTED, width=1.5, dash="dot", name="Chance"),
        line(recall, precision, FIT, name="Precision–recall curve"),
        dots(cut.recall, cut.precision, INK, size=15),
    ]
    return Figure(replace(SHARES, title="Recall"), replace(SHARES, title="Precision"), traces)


def _formula(cut: Thresholded) -> str:
    _, FP, FN, TP = cut.counts
    return (
        rf"\text{{precision}} = \text{{TP}}/(\text{{TP}} + \text{{FP}}) = {TP}/{TP + FP}"
        rf"\qquad \text{{recall}} = \text{{TP}}/(\text{{TP}} + \text{{FN}}) = {TP}/{TP + FN}"
    )


def _caption(cut: Thresholded, name: str) -> str:
    _, FP, _, TP = cut.counts
    if not cut.at:
        return f"No point is called {name} here, so the precision is 0/0."
    return (
        f"Of the {TP + FP:,} points called {name}, {TP:,} truly are. "
        f"The ROC curve cannot show that: it ignores how rare {name} is."
    )


def _counts_table(cut: Thresholded) -> DetailTable:
    TN, FP, FN, TP = cut.counts
    columns = {"Called positive": [TP, FP], "Called negative": [FN, TN]}
    return DetailTable("At this threshold", {"Truly": ["Positive", "Negative"], **columns})


def _curve_table(curve: PrecisionRecall) -> DetailTable:
    columns = {"Threshold": curve.thresholds, "Precision": curve.precision, "Recall": curve.recall}
    return DetailTable("Precision and recall", {name: own[1:] for name, own in columns.items()})


def with_precision(scene: Scene, cut: Thresholded, chart: str, name: str, slider: Slider) -> Scene:
    """The ROC view's scene, whose script has `positive`, `lead`, `roc` and the index `best`."""
    TN, _, _, TP = cut.counts
    (auc,) = (stat for stat in scene.numbers if stat.key == "auc")
    precision = "pr.precision[best] if best else np.nan"
    if chart == "curve":
        side, area_under = _against_recall(cut), cut.curve.average_precision
        last = Stat(
            "average_precision", "Average precision", area_under, code="pr.average_precision"
        )
    else:
        side, accuracy = _against_threshold(cut, slider), (TN + TP) / len(cut.scores)
        code = "np.mean((lead >= pr.thresholds[best]) == positive)"
        last = Stat("accuracy", "Accuracy", accuracy, percent, code=code, color=TEST)
    return replace(
        scene,
        side=side,
        numbers=[
            Stat("recall", "Recall", cut.recall, percent, code="pr.recall[best]", color=ACCENT),
            Stat("precision", "Precision", cut.precision, percent, code=precision, color=FIT),
            auc,
            last,
        ],
        formula=_formula(cut),
        caption=_caption(cut, name),
        basis=f"{scene.basis} Recall is the true positive rate.",
        details=lambda: [_counts_table(cut)],
        curve=lambda: _curve_table(cut.curve),
        script=scene.script
        and "from algorithms import precision_recall_curve\n"
        f"{scene.script}\npr = precision_recall_curve(positive, lead)",
    )
