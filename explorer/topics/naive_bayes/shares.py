"""One decision, as a sum: the prior's share of the log-odds, and each feature's."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.bayes.naive_bayes import log_odds_shares
from algorithms.types import Floats
from explorer.core.posterior import from_log
from explorer.core.scene import DetailTable, Part, Scene
from explorer.core.settings import Integer, Settings
from explorer.data.generated import TEST_POINTS
from explorer.data.sample import Sample
from explorer.figures.charts import largest, named_bars, round_up, row_axis
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import as_guide, boxes, segments, text_labels
from explorer.figures.palette import INK, MUTED, class_color
from explorer.figures.text import (
    bracketed,
    class_name,
    class_tex,
    feature_name,
    number,
    percent,
    tex,
    value_text,
    without_round_off,
)
from explorer.topics.naive_bayes.setup import SOURCE, Model, fitted, fitted_scene, form_of

MAX_CASES = 200
MAX_BARS = 11

CASE = Integer(
    "case",
    "Case",
    "Which test row is decided; with none, which point.",
    1,
    range(1, TEST_POINTS + 1),
)


class Decision(NamedTuple):
    winner: int  # classes, as in `sample.y`
    alternative: int
    parts: list[Part]  # the prior, then each feature
    posterior: float  # the winner's

    @property
    def log_odds(self) -> float:
        return math.fsum(part.value for part in self.parts)


def decide(sample: Sample, model: Model, x: Floats, actual: int | None = None) -> Decision:
    """The winner against the runner-up or, if it is wrong, against the actual class."""
    log_posterior = model.log_posterior([x])[0]
    k, *others = np.argsort(-log_posterior, kind="stable").tolist()
    other = next((j for j in others if model.classes[j] == actual), others[0])
    winner, alternative = model.classes[[k, other]].tolist()
    logs = np.vstack([np.log(model.priors), model.likelihood.log_factors([x])[0]])
    labels = ["Prior", *(feature_name(sample, j, 16) for j in range(len(x)))]
    parts = [
        Part(
            label,
            without_round_off(float(share), 1),
            f"ln({from_log(own[k])}/{bracketed(from_log(own[other]))})",
            class_color(winner if share >= 0 else alternative),
        )
        for label, share, own in zip(labels, log_odds_shares(model, x, k, other), logs, strict=True)
    ]
    parts[0] = replace(parts[0], constant=True)
    return Decision(winner, alternative, parts, math.exp(log_posterior[k]))


def _signed(value: float) -> str:
    return ("+" if value > 0 else "") + (
        number(value) if abs(value) > 0.1 else number(round(value, 3), 2)
    )


def _bars(sample: Sample, first: int, second: int, values: Floats, labels: list[str]) -> Figure:
    """`values` are the shares of the first class's log-odds against the second."""
    log_odds = math.fsum(values)
    if len(values) > MAX_BARS:
        large = largest(values, MAX_BARS - 1)
        labels = [*(labels[j] for j in large), f"{len(values) - len(large)} others"]
        values = np.append(values[large], np.delete(values, large).sum())
    labels, values = [*labels, "Sum"], np.append(values, log_odds)
    rows = -np.arange(len(values), dtype=np.float64)
    reach = round_up(max(np.abs(values[np.isfinite(values)]).max(initial=0), 4))
    ends = values.clip(-1.05 * reach, 1.05 * reach)  # an infinite share runs off the end
    total = rows == rows[-1]
    sides = [(values < 0, second, "← For {}"), (values >= 0, first, "For {} →")]
    kinds = [
        (~total & own, class_color(k), key.format(class_name(sample, k))) for own, k, key in sides
    ]
    traces = [
        boxes(0, ends[own], rows[own] - 0.33, rows[own] + 0.33, color, name=name)
        for own, color, name in (*kinds, (total, INK, ""))
    ]
    # Each number stands across the zero line from its bar, where there is always room.
    for own, side in ((values >= 0, "middle left"), (values < 0, "middle right")):
        texts = [f"\u2002{_signed(value)}\u2002" for value in values[own]]
        traces.append(text_labels(np.zeros(own.sum()), rows[own], texts, position=side))
    x = Axis("Term of the log-odds", -1.05 * reach, 1.05 * reach)
    y = row_axis(labels)
    rules = segments(
        [0, x.low], [y.low, rows[-1] + 0.5], [0, x.high], [y.high, rows[-1] + 0.5], MUTED
    )
    return Figure(x, y, [*traces, as_guide(rules)])


def _posteriors(sample: Sample, model: Model, x: Floats, actual: int) -> Figure:
    posterior = model.posterior([x])[0]
    return named_bars(
        [sample.classes[k] for k in model.classes],
        posterior,
        Axis("Posterior", 0, 1.3, ticks={0: "0%", 0.5: "50%", 1: "100%"}),
        kind="Class",
        texts=[
            "0" if p == 0 else "< 0.1%" if p < 0.001 else "> 99.9%" if 0.999 < p < 1 else percent(p)
            for p in posterior
        ],
        colors=[class_color(k) for k in model.classes],
        title=f"This case truly is {class_name(sample, actual)}",
    )


def _caption(sample: Sample, decision: Decision) -> str:
    leading = max(decision.parts, key=lambda part: abs(part.value))
    if math.isinf(leading.value):
        alternative = class_name(sample, decision.alternative)
        return f"A zero count in {leading.label} rules {alternative} out, whatever the rest say."
    return f"In logarithms the product is a sum. Its largest term here: {leading.label}."


def shares(settings: Settings) -> Scene:
    sample, form = SOURCE.sample(settings), form_of(settings)
    model, scene = fitted(sample, form), fitted_scene(sample, form)
    X, y = (sample.X_test, sample.y_test) if len(sample.y_test) else (sample.X, sample.y)
    case = min(settings[CASE], len(y))
    x, actual = X[case - 1], int(y[case - 1])
    decision = decide(sample, model, x, actual)
    labels, in_full = (
        [
            "Prior",
            *(
                f"{feature_name(sample, j, length)} = {value_text(sample, j, value, length - 8)}"
                for j, value in enumerate(x)
            ),
        ]
        for length in (20, 1000)
    )
    # Two classes keep their sides whichever wins, so that a share does not flip between cases.
    first, second = sorted((decision.winner, decision.alternative))
    sign = 1 if first == decision.winner else -1
    prior, *rest = amounts = sign * np.array([part.value for part in decision.parts])
    above, below = (class_tex(sample, k) for k in (first, second))
    detail_table = DetailTable(
        "Every term of this decision", {"Part": in_full, "Log-odds": amounts}
    )
    return replace(
        scene,
        main=_bars(sample, first, second, amounts, labels),
        side=_posteriors(sample, model, x, actual),
        formula=(
            rf"\ln\,[P({above} \mid \mathbf{{x}})\,/\,P({below} \mid \mathbf{{x}})]"
            rf" = {tex(prior)}\ \text{{(prior)}} {tex(math.fsum(rest), signed=True)}"
            rf"\ \text{{({len(rest)} features)}} = {tex(sign * decision.log_odds)}"
        ),
        caption=_caption(sample, decision),
        stops=range(1, max(min(len(y), MAX_CASES), case) + 1),
        curve=lambda: detail_table,
        details=lambda: [detail_table, *scene.details()],
    )
