"""A tree on every column of a table, categories as they are."""

import numpy as np

from algorithms.checks import CannotFit
from algorithms.tree import Groups
from explorer.cache import cached
from explorer.core.data_settings import (
    DATA,
    SPLIT,
    TARGET,
    DataChoice,
    default_split,
    is_table,
    is_upload,
    table_of,
)
from explorer.core.measures import error_stats
from explorer.core.scene import DetailTable, Scene
from explorer.core.settings import Choice, Options, Settings, Switch
from explorer.data.defaults import default_features, default_target
from explorer.data.flats import flats
from explorer.data.preparation import row_summary
from explorer.data.sample import Sample
from explorer.data.splits import table_sample
from explorer.data.tables import Table
from explorer.figures.charts import named_bars, round_up
from explorer.figures.figure import Axis, Cell, Figure
from explorer.figures.palette import ACCENT, MUTED
from explorer.figures.text import number
from explorer.figures.tree_diagram import tree_diagram
from explorer.topics.trees.gains import UNITS, CandidateSplits, gain_tex
from explorer.topics.trees.rules import leaf_count, question_tex, rule_table
from explorer.topics.trees.setup import SOURCE, errors_of, fitted, params_of, problem_of, script_of

FLATS = "flats"
MAX_BARS = 8


def _labels(settings: Settings) -> Options:
    table = table_of(settings, TABLE)
    return {name: table.columns[name].feature.name for name in table.class_targets} if table else {}


def _usual_label(settings: Settings) -> str:
    if not (table := table_of(settings, TABLE)):
        return ""
    if settings[TABLE] == settings[DATA]:
        return settings[TARGET]
    return next(iter(table.for_classes), default_target(table, True))


TABLE: Choice = DataChoice(
    "table",
    "Data set",
    "The tree may split on every column.",
    lambda settings: settings[DATA] if is_table(settings) else FLATS,
    lambda settings: {FLATS: "Sixteen flats (invented)", **SOURCE.tables(settings)},
)
LABEL = Choice(
    "label",
    "Target",
    "The column to predict.",
    _usual_label,
    _labels,
    when=lambda settings: settings[TABLE] != FLATS,
)
ID = Switch(
    "id",
    "ID column",
    "Add a category that has a value of its own in every row.",
    False,
    when=lambda settings: settings[TABLE] == FLATS,
)


@cached
def _sample(
    table: Table | None, label: str, with_id: bool, hold_out: bool, order: tuple[str, ...]
) -> Sample:
    if table is None:
        return flats(with_id=with_id)
    if not (names := default_features(table, label)):
        raise CannotFit("Every other column is constant, or seems to name or count the rows.")
    # The first column wins a tie, so the same features must come in the order of the other views.
    names = order if set(order) == set(names) else names
    rows = table_sample(
        table, (*names, *names)[: max(len(names), 2)], label, 0, classify=True, hold_out=hold_out
    )
    return rows.coded


def _basis(sample: Sample, table: Table | None) -> str:
    if table is None:
        return "Sixteen rows are too few for a test error."
    others = len(table.columns) + len(table.unusable) - 1
    return f"{sample.basis} {row_summary(sample)} {len(set(sample.features))} of {others} columns."


def _bars(candidates: CandidateSplits, winner: int | None) -> Figure:
    columns = candidates.leading(MAX_BARS)
    scores = [candidates.best[j].score if j in candidates.best else 0.0 for j in columns]
    names = [candidates.sample.features[j].name for j in columns]
    return named_bars(
        names,
        scores,
        Axis(UNITS[candidates.problem.criterion], 0, round_up(1.25 * max(scores))),
        kind="Column",
        texts=[
            number(candidates.best[j].score) if j in candidates.best else "no split allowed"
            for j in columns
        ],
        colors=[ACCENT if j == winner else MUTED for j in columns],
        title="Each column's best split at the root",
    )


def _rows_table(sample: Sample) -> DetailTable:
    columns: dict[str, list[Cell]] = {
        feature.name: [feature.levels[int(v)] if feature.levels else v for v in values]
        for feature, values in zip(sample.features, sample.rows.T.tolist(), strict=True)
    }
    return DetailTable(
        "The training rows", {**columns, sample.target: np.array(sample.classes)[sample.y]}
    )


def with_categories(settings: Settings) -> Scene:
    table, params = table_of(settings, TABLE), params_of(settings)
    split = settings[SPLIT] if settings[TABLE] == settings[DATA] else default_split(table)
    order = SOURCE.columns(settings) if is_upload(settings) else ()
    with_id = settings[ID] and table is None
    sample = _sample(table, settings[LABEL], with_id, split == "holdout", order)
    if len(set(sample.y.tolist())) < 2:
        raise CannotFit("Every training row is of one class. Choose another target.")
    tree, problem = fitted(sample, params), problem_of(sample, params)
    candidates, root = CandidateSplits(sample, problem, problem.rows), tree.root.question
    train, test = error_stats(sample, *errors_of(sample, params))
    formula = r"\text{No split has two branches with enough rows.}"
    if root:
        formula = (
            rf"{question_tex(sample, root)}\qquad {gain_tex(candidates.best[root.column], params)}"
        )
    hint = ""
    if not any(isinstance(node.question, Groups) for node in tree.splits):
        caption, hint = "This tree splits on no category.", "Try another target or table."
    elif params.criterion == "gini":
        caption = "With Gini the tree splits a category's values into two groups, as CART does."
    else:
        caption = "With entropy or the gain ratio each value gets a branch of its own, as in C4.5."
    return Scene(
        tree_diagram(sample, tree, width=560, height=400, alone=True),
        _bars(candidates, root.column if root else None),
        [train, *([test] if table else []), leaf_count(tree)],
        formula,
        caption,
        hint=hint,
        basis=_basis(sample, table),
        credit=sample.credit,
        details=lambda: [_rows_table(sample), candidates.detail_table(), rule_table(sample, tree)],
        script=script_of(sample, params),
        sample=sample,
        curve=candidates.detail_table,
    )
