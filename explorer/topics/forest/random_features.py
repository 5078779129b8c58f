"""The trees' correlation, and their errors, against the features that a split is offered."""

import math
from typing import NamedTuple

import numpy as np

from algorithms.checks import CannotFit
from algorithms.tree.forest import Forest, tally, tree_correlation
from algorithms.types import Floats
from explorer.core.data_settings import is_generated
from explorer.core.incremental import incremental_map, sliced
from explorer.core.lazy_steps import forest_in_chunks
from explorer.core.measures import error_code
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Integer, Settings
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.data.tables import MAX_INPUTS
from explorer.figures.charts import axis_from_zero, error_axis, now_mark, round_up
from explorer.figures.figure import SHARE, Axis, Figure, Trace
from explorer.figures.marks import dots, line
from explorer.figures.palette import FIT, INK, MUTED, TEST
from explorer.figures.text import percent
from explorer.topics.forest.columns import COLUMNS, with_many_columns
from explorer.topics.forest.setup import (
    ONE_TREE,
    ONE_TREE_CODE,
    class_sample,
    forest_peer,
    forest_script,
)

TREES = 100
STOPS = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128, 256)
OFFERED = Integer(
    "m",
    "Features per split",
    "Each split chooses among this many features, drawn at random. With all, it is bagging.",
    4,
    range(1, MAX_INPUTS + 1),
)
USELESS = Integer(
    "useless",
    "Useless columns",
    f"How many of the {COLUMNS} columns are only noise.",
    0,
    range(0, COLUMNS - 1, 2),
    when=is_generated,
)
CORRELATION = "Correlation between trees"


class Result(NamedTuple):
    test: float
    alone: float  # the mean of the trees' own test errors
    correlation: float
    oob: float


class Summary(NamedTuple):
    """What is kept of a forest. With one for each m and each fold, they would fill the cache."""

    tested: tuple[float, ...]  # as the first three of a `Result`, if there are test rows
    oob: float
    gain_shares: Floats


def _forest(sample: Sample, m: int) -> Forest:
    return forest_in_chunks(sample.X, sample.y, sample.groups, TREES, m, sample)


@sliced
def _summary(split: Sample, m: int) -> Summary:
    forest, y = _forest(split, m), split.y_test
    tested: tuple[float, ...] = ()
    if len(y):
        votes = forest.classes.take(forest.votes(split.X_test))
        winners = tally(votes, len(split.classes)).argmax(axis=1)
        tested = (
            float(np.mean(winners != y)),
            float(np.mean(votes != y)),
            tree_correlation(votes, y),
        )
    return Summary(tested, forest.oob_error, forest.gain_shares())


def _result(sample: Sample, m: int) -> Result:
    tested = Folds(sample).pooled_error(lambda split: _summary(split, m).tested)
    assert tested is not None
    test, alone, correlation = tested.tolist()
    return Result(test, alone, correlation, _summary(sample, m).oob)


def _curve(stops: list[int], values: Floats, color: str, name: str, dash: str) -> list[Trace]:
    return [line(stops, values, color, dash=dash, name=name), dots(stops, values, color, size=8)]


def _figures(D: int, m: int, results: dict[int, Result], note: str) -> tuple[Figure, Figure]:
    stops = sorted(results)
    test, alone, correlation, oob = np.transpose([results[stop] for stop in stops])
    marks = [2**k for k in range(D.bit_length()) if 1.4 * 2**k < D]
    ticks = {float(mark): str(mark) for mark in marks} | {float(D): f"All {D}"}
    x = Axis(OFFERED.label, 0.9, 1.2 * D, log=True, ticks=ticks)
    y = error_axis(min(round_up(1.05 * max(0.05, *alone, *test)), 1.02))
    traces = [
        now_mark(m, y, OFFERED),
        *_curve(stops, alone, MUTED, ONE_TREE, "dot"),
        *_curve(stops, test, TEST, "Test error", "solid"),
    ]
    errors = {"Test error": test, ONE_TREE: alone, "Out-of-bag error": oob}
    numbers = {f"{name} ({SHARE})": values for name, values in errors.items()}
    main = Figure(
        x, y, traces, note=note, numbers={x.title: stops, **numbers, CORRELATION: correlation}
    )
    up = axis_from_zero("Correlation", round_up(1.05 * np.nanmax([0.1, *correlation])))
    if (lowest := np.nanmin([0, *correlation])) < 0:
        up = Axis(up.title, -round_up(-1.05 * lowest), up.high)
    traces = [now_mark(m, up, OFFERED), *_curve(stops, correlation, INK, CORRELATION, "solid")]
    return main, Figure(x, up, traces)


def _gain_table(sample: Sample, m: int) -> DetailTable:
    shares = _summary(sample, m).gain_shares
    order = np.argsort(-shares, kind="stable")
    names = [sample.input_names[j] for j in order]
    return DetailTable(
        "Which columns the trees use",
        {"Column": names, "Share of the impurity decrease": shares[order]},
    )


def _formula(correlation: float) -> str:
    law = r"\text{variance of a mean of } B \text{ trees} = \left(ρ + \frac{1 - ρ}{B}\right) σ^2"
    if math.isnan(correlation):
        return law
    rho, kept = f"{correlation:z.3f}", correlation + (1 - correlation) / TREES
    rest = f"{1 - correlation:.3f}"
    return rf"{law} = \left({rho} + \frac{{{rest}}}{{{TREES}}}\right) σ^2 = {kept:z.3f}\, σ^2"


def random_features(settings: Settings) -> Scene:
    sample, generated = class_sample(settings), is_generated(settings)
    note = "" if sample.is_wide else "Two features leave little choice. Try a wider table."
    if generated:
        sample, useless = with_many_columns(sample, settings[USELESS]), settings[USELESS]
        note = f"The columns are {COLUMNS - useless} noisy measurements of each point"
        note += f", and {useless} of noise alone." if useless else ", each along its own direction."
    if not sample.test_splits:
        raise CannotFit(f"Trees are compared on held-out rows. {sample.basis}")
    D = sample.X.shape[1]
    m, stops = min(settings[OFFERED], D), [*(stop for stop in STOPS if stop < D), D]
    cases = [m, *(stop for stop in stops if stop != m)]
    results = dict(zip(cases, incremental_map(_result, cases, sample, at_least=1), strict=False))
    now, test_code = results[m], error_code(sample, "model.predict(X_test)", "y_test")
    return Scene(
        *_figures(D, m, results, note),
        [
            Stat(
                "oob_error", "Out-of-bag error", now.oob, percent, code="model.oob_error", color=FIT
            ),
            Stat("test_error", "Test error", now.test, percent, code=test_code, color=TEST),
            Stat("tree_error", ONE_TREE, now.alone, percent, code=ONE_TREE_CODE, color=MUTED),
            Stat(
                "correlation",
                "Correlation ρ",
                now.correlation,
                code="tree_correlation(model.classes[model.votes(X_test)], y_test)",
            ),
        ],
        _formula(now.correlation),
        f"Fewer features make the {TREES} trees less alike, which helps the vote, but they can "
        "make each tree weaker.",
        basis=f"{sample.basis} ρ is the mean correlation between two trees' mistakes.",
        stops=stops,
        details=lambda: [_gain_table(sample, m)],
        predict=None if generated else lambda X: _forest(sample, m).predict(X),
        script="from algorithms.tree.forest import tree_correlation\n"
        + forest_script(sample, TREES, m),
        peer=forest_peer(TREES, m),
        sample=sample,
    )
