"""A table with no target: which column is a label, which are features, and their sample."""

from collections.abc import Sequence

import numpy as np

from explorer.cache import cached
from explorer.data.defaults import (
    candidate_features,
    default_target,
    is_named_as_label,
    plain_label,
    within_limits,
)
from explorer.data.frame import Frame
from explorer.data.generated import MAX_POINTS
from explorer.data.labelling import UNKNOWN, Labelling
from explorer.data.sample import RowCounts, Sample
from explorer.data.splits import complete_rows
from explorer.data.tables import MAX_CLASSES, Table


def _holds_class_numbers(table: Table, name: str) -> bool:
    """A few whole numbers, beside two or more columns of more. In a survey every column has few."""
    others = [table.columns[other].distinct for other in table.numeric if other != name]
    column = table.columns[name]
    if len(others) < 2 or (column.known % 1).any():
        return False
    return column.distinct <= min(MAX_CLASSES, table.rows / 2, float(np.median(others)) - 1)


@cached
def default_labels(table: Table) -> str:
    """The column that says what class a row is of, or "" if none seems to."""
    if not table.is_upload:
        return table.for_classes[0]
    if (label := plain_label(table)) in table.class_targets:
        return str(label)
    if not (names := [n for n in candidate_features(table, "") if n in table.class_targets]):
        return ""
    if (last := default_target(table)) in names and _holds_class_numbers(table, last):
        return last
    return next((name for name in reversed(names) if name not in table.numeric), "")


@cached
def measurements(table: Table, labels: str) -> tuple[str, ...]:
    """The numeric columns that vary, and are not a label, an identifier or another restated."""
    left_out = (labels, default_labels(table), plain_label(table), *table.restated)
    return tuple(
        name
        for name in candidate_features(table, "")
        if name in table.numeric and table.columns[name].distinct > 1
        if name not in left_out and not is_named_as_label(table, name)
    )


@cached
def default_measurements(table: Table, labels: str) -> tuple[str, ...]:
    return within_limits(table, measurements(table, labels), np.full(table.rows, True))


@cached
def unlabelled_sample(table: Table, names: Sequence[str], labels: str, seed: int) -> Sample:
    """The labels have no say in which rows are used: a row without one stays."""
    complete, with_gaps = complete_rows(table, names)
    used = np.sort(np.random.RandomState(seed).permutation(complete)[:MAX_POINTS])
    rows = np.column_stack([table.columns[name].values[used] for name in names])
    labelling = None
    if labels:
        classes, codes = table.labels(labels, None)
        known = np.nan_to_num(codes[used], nan=UNKNOWN).astype(np.intp)
        labelling = Labelling(table.columns[labels].feature.name, classes, known)
    return Sample.without_target(
        rows,
        tuple(table.columns[name].feature for name in names),
        Frame.around(rows[:, :2]),
        labelling=labelling,
        counts=RowCounts(table.rows, (len(complete),), with_gaps, 0),
        credit=table.credit,
        owner=table.cache_key,
    )
