"""The candidate splits of each column at a node: as curves, as a table and as a formula."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.tree import (
    Problem,
    Question,
    Split,
    Threshold,
    best_question_on,
    evaluate_split,
    gain_curve,
)
from algorithms.types import Floats, Ints
from explorer.core.scene import DetailTable
from explorer.data.sample import Sample
from explorer.figures.charts import round_up
from explorer.figures.figure import Axis, Cell, Figure, Trace
from explorer.figures.marks import as_guide, dots, joined, keyed, line, segments, text_labels
from explorer.figures.palette import ACCENT, FIT, MUTED
from explorer.figures.text import bracketed, count, digits_for, tex
from explorer.figures.tree_text import branch_text, column_name
from explorer.topics.trees.setup import TreeParams

MAX_PANELS = 3
GAP = 0.08  # between panels, each of which is 1 wide
UNITS = {"gini": "Gini gain", "entropy": "Information gain (bits)", "gain_ratio": "Gain ratio"}


def gain_tex(split: Split, params: TreeParams) -> str:
    sizes, total = split.counts.sum(axis=1), split.counts.sum()
    if len(sizes) <= 4:
        after = "".join(
            rf" - \frac{{{size:.0f}}}{{{total:.0f}}} \times {tex(impurity)}"
            for size, impurity in zip(sizes, split.impurities, strict=True)
        )
    else:
        after = f" - {tex(split.before - split.gain)}"
    name = "Gini gain" if params.criterion == "gini" else "information gain"
    gain = rf"\text{{{name}}} = {tex(split.before)}{after} = {tex(split.gain)}"
    if params.criterion != "gain_ratio":
        return gain
    ratio = f"{tex(split.gain)} / {bracketed(tex(split.split_information))} = {tex(split.score)}"
    return rf"{gain}\qquad \text{{gain ratio}} = {ratio}"


@dataclass(frozen=True, eq=False)
class CandidateSplits:
    sample: Sample
    problem: Problem
    rows: Ints  # those that reach the node

    @cached_property
    def best(self) -> dict[int, Split]:
        """The best split on each column that allows one."""
        questions = (
            best_question_on(self.problem, self.rows, column)
            for column in range(len(self.sample.features))
        )
        return {q.column: evaluate_split(self.problem, self.rows, q) for q in questions if q}

    def leading(self, limit: int, *, always: Sequence[int] = ()) -> list[int]:
        """The columns that are worth showing, in the table's order."""
        scores = {column: round(split.score, 12) for column, split in self.best.items()}
        ranked = sorted(range(len(self.sample.features)), key=lambda j: -scores.get(j, -1))
        return sorted(list(dict.fromkeys([*always, *ranked]))[:limit])

    @cached_property
    def _panels(self) -> dict[int, tuple[float, float, float]]:
        """For each column shown: where its panel starts, and the values at its two ends."""
        panels = {}
        for k, column in enumerate(self.leading(MAX_PANELS, always=range(self.sample.on_axes))):
            values = self.sample.X[:, column]
            low, high = float(values.min()), float(values.max())
            panels[column] = (k * (1 + GAP), low, high if high > low else low + max(1, abs(low)))
        return panels

    def _along(self, column: int, values: Floats | float) -> Floats:
        start, low, high = self._panels[column]
        along: Floats = start + np.clip((values - low) / (high - low), 0, 1)
        return along

    def places(self, scored: Sequence[tuple[Question, float]]) -> tuple[Floats, Floats]:
        """Where questions stand on the chart, given their scores."""
        places = [
            (
                self._along(q.column, q.threshold)
                if isinstance(q, Threshold)
                else self._panels[q.column][0] + 0.5,
                score,
            )
            for q, score in scored
            if q.column in self._panels
        ]
        x, y = np.array(places).reshape(-1, 2).T
        return x, y

    def chart(self, chosen: Split, marks: Trace) -> Figure:
        """The score against the threshold, a panel a column. Categories get a horizontal line."""
        curves: list[Floats] = []
        ticks: dict[float, str] = {}
        for column, (start, low, high) in self._panels.items():
            if column not in self.sample.categorical:
                thresholds, scores = gain_curve(self.problem, self.rows, column)
                curves.append(np.column_stack([self._along(column, thresholds), scores]))
                values = _round_values(low, high, 3 if len(self._panels) == 2 else 2)
                ticks |= {float(self._along(column, value)): text for value, text in values.items()}
            elif split := self.best.get(column):
                curves.append(np.array([[start, split.score], [start + 1, split.score]]))
        starts = np.array([start for start, _, _ in self._panels.values()])
        top = round_up(1.15 * max(chosen.score, 1e-3, *marks["y"]))
        names = [column_name(self.sample, j, 36 // len(starts)) for j in self._panels]
        peak = self.places([(chosen.question, chosen.score)])
        traces = [
            as_guide(
                segments(starts[1:] - GAP / 2, -top, starts[1:] - GAP / 2, top, MUTED, width=1)
            ),
            text_labels(starts + 0.5, np.full(len(starts), 0.95 * top), names, size=16),
            line(*joined(curves), FIT, width=2.5, name="Every split"),
            marks,
            keyed("best_score", dots(*peak, ACCENT, size=15, name="Best split")),
        ]
        left_out = len(self.sample.features) - len(starts)
        return Figure(
            Axis("Threshold", -GAP / 2, starts[-1] + 1 + GAP / 2, ticks=ticks),
            Axis(UNITS[self.problem.criterion], -0.03 * top, top),
            traces,
            title=f"{count(left_out)} more under Details" if left_out else "",
        )

    def curves(self) -> DetailTable:
        """Every column's score at each threshold. A category has its best split alone."""
        rows: list[tuple[Cell, Cell, Cell]] = []
        for column, split in self.best.items():
            name = self.sample.features[column].name
            if column in self.sample.categorical:
                rows.append(
                    (name, branch_text(self.sample, split.question, 0, in_full=True), split.score)
                )
            else:
                curve = gain_curve(self.problem, self.rows, column)
                rows += [(name, *point) for point in zip(*curve, strict=True)]
        header = ("Column", "Threshold", UNITS[self.problem.criterion])
        return DetailTable.of_rows("Every split", header, rows)

    def detail_table(self) -> DetailTable:
        splits = self.best.values()
        return DetailTable(
            "The best split on each column",
            {
                "Column": [self.sample.features[column].name for column in self.best],
                "First branch": [
                    branch_text(self.sample, split.question, 0, in_full=True) for split in splits
                ],
                "Branches": [split.question.branches for split in splits],
                "Gain": [split.gain for split in splits],
                "Split information": [split.split_information for split in splits],
                "Score": [split.score for split in splits],
            },
        )


def _round_values(low: float, high: float, limit: int) -> dict[float, str]:
    """A few round numbers well inside a range. Long ones have room for one only."""
    span = high - low
    step = round_up(0.76 * span / limit)
    values = step * np.arange(np.ceil((low + 0.12 * span) / step), (high - 0.12 * span) / step)
    texts = {
        float(value): f"{value + 0:.{3 + digits_for(value, span)}g}".replace("-", "−")
        for value in values[:limit]
    }
    roomy = all(len(text) <= 4 for text in texts.values())
    return texts if roomy else dict(list(texts.items())[:1])
