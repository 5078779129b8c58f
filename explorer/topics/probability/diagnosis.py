"""Bayes' rule on a medical test, counted out in people."""

import math
from collections.abc import Sequence

import numpy as np

from algorithms.bayes.probability import Update, expected_counts, update_on_tests
from algorithms.types import Ints
from explorer.cache import cached
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Integer, Number, Settings, decades, evenly
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import as_guide, boxes, segments, text_labels
from explorer.figures.palette import ACCENT, INK, MUTED, PAPER, class_color, pale
from explorer.figures.text import bracketed, count, tex

COLUMNS, ROWS = 125, 80
PEOPLE = COLUMNS * ROWS
ILL, WELL = class_color(1), class_color(0)

_RATES = (*evenly(0.5, 0.99, 0.01), 0.995, 0.999, 1.0)
PRIOR = Number(
    "prior",
    "Prior P(ill)",
    "The share of people who are ill, before any test.",
    0.02,
    (*decades(-4, -1), 0.2, 0.3, 0.4, 0.5),
)
SENSITIVITY = Number(
    "sensitivity", "Sensitivity", "The share of the ill who test positive.", 0.9, _RATES
)
SPECIFICITY = Number(
    "specificity", "Specificity", "The share of the well who test negative.", 0.9, _RATES
)
TESTS = Integer(
    "tests", "Positive tests", "Each test errs independently of the others.", 1, range(1, 5)
)


@cached
def _fill_order(columns: int, rows: int) -> Ints:
    """The order in which a grid fills: from the top left, in a block that keeps its shape."""
    row, column = np.indices((rows, columns))
    shell = np.maximum((row + 0.5) / rows, (column + 0.5) / columns)
    return np.argsort(np.argsort(shell, axis=None, kind="stable")).reshape(rows, columns)


def _icon_array(columns: int, rows: int, groups: Sequence[tuple[int, str, str]]) -> list[Trace]:
    """A square for each person, from each group's size, colour and name."""
    order, tops, traces, filled = _fill_order(columns, rows), -np.arange(rows), [], 0
    for size, color, name in groups:
        start, end = ((order < limit).sum(axis=1) for limit in (filled, filled + size))
        own = end > start
        traces.append(boxes(start[own], end[own], tops[own] - 1, tops[own], color, name=name))
        filled += size
    width = 0.5 if columns > 50 else 1.2
    return [
        *traces,
        as_guide(segments(np.arange(columns), 0, np.arange(columns), -rows, PAPER, width=width)),
        as_guide(segments(0, tops, columns, tops, PAPER, width=width)),
    ]


def _framed(
    columns: int, rows: int, traces: Sequence[Trace], above: str, below: str, title: str
) -> Figure:
    labels = [
        text_labels([0], [0.06 * rows], [above], INK, size=17, position="middle right"),
        text_labels([columns], [-1.06 * rows], [below], INK, size=17, position="middle left"),
    ]
    x, y = Axis("", 0, columns, hidden=True), Axis("", -1.12 * rows, 0.12 * rows, hidden=True)
    return Figure(x, y, [*traces, *labels], title=title, ratio=1)


def _everyone(people: Ints, tests: int) -> Figure:
    (true_negatives, false_positives), (false_negatives, true_positives) = people.tolist()
    groups = [
        (true_positives, ILL, "True positive"),
        (false_positives, WELL, "False positive"),
        (false_negatives, pale(ILL, 0.4), "False negative"),
        (true_negatives, pale(MUTED, 0.22), "True negative"),
    ]
    who = ("people", "with one positive test", f"with {tests - 1} positive tests")[
        min(tests - 1, 2)
    ]
    return _framed(
        COLUMNS,
        ROWS,
        _icon_array(COLUMNS, ROWS, groups),
        f"Of {PEOPLE:,} {who}, {count(true_positives + false_positives)} test positive",
        f"{count(false_negatives + true_negatives)} test negative, "
        f"including {count(false_negatives)} ill",
        "",
    )


def _positives(people: Ints) -> Figure:
    false_positives, true_positives = people[:, 1].tolist()
    rows = max(math.ceil(math.sqrt((false_positives + true_positives) / 2)), 4)
    columns = max(math.ceil((false_positives + true_positives) / rows), 2 * rows - 2)
    squares = _icon_array(columns, rows, [(true_positives, ILL, ""), (false_positives, WELL, "")])
    title = "Only those who test positive"
    return _framed(
        columns,
        rows,
        squares,
        f"{count(true_positives)} ill",
        f"{count(false_positives)} well",
        title,
    )


def _detail_tables(updates: Sequence[Update]) -> list[DetailTable]:
    columns = {
        "Test": np.arange(1, len(updates) + 1),
        "Prior P(ill)": np.array([update.prior[1] for update in updates]),
        "Likelihood P(+ | ill)": np.array([update.likelihood[1] for update in updates]),
        "Evidence P(+)": np.array([update.evidence for update in updates]),
        "Posterior P(ill | +)": np.array([update.posterior[1] for update in updates]),
    }
    return [DetailTable("Each posterior is the next prior", columns)]


def draw(settings: Settings) -> Scene:
    rates, tests = (settings[PRIOR], settings[SENSITIVITY], settings[SPECIFICITY]), settings[TESTS]
    updates = update_on_tests(*rates, [True] * tests)
    last = updates[-1]
    prior, likelihood, posterior = last.prior[1], last.likelihood[1], last.posterior[1]
    people = expected_counts(last.outcomes, PEOPLE)
    return Scene(
        _everyone(people, tests),
        _positives(people),
        [
            Stat("prior", "Prior", prior, code="prior"),
            Stat("likelihood", "Likelihood", likelihood, code="sensitivity"),
            Stat("evidence", "Evidence", last.evidence, code="evidence"),
            Stat("posterior", "Posterior", posterior, code="posterior", color=ACCENT),
        ],
        r"P(\text{ill} \mid \text{+}) = P(\text{ill})\,P(\text{+} \mid \text{ill})\,/\,P(\text{+})"
        rf" = {tex(prior)} \times {tex(likelihood)}\,/\,{bracketed(tex(last.evidence))} "
        rf" = {tex(posterior)}",
        "The posterior is the share of the ill among all positives, true and false.",
        basis="A square is one person, to the nearest whole one.",
        details=lambda: _detail_tables(updates),
        curve=lambda: _detail_tables(updates)[0],
        script=(
            f"posterior, sensitivity, specificity = {rates}\n"
            f"for _ in range({tests}):\n"
            "    prior = posterior\n"
            "    evidence = prior * sensitivity + (1 - prior) * (1 - specificity)\n"
            "    posterior = prior * sensitivity / evidence"
        ),
    )
