"""A table's rows as a sample: some to train on, some held out, and counts of the rest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Ints
from explorer.cache import cached
from explorer.data.frame import Frame
from explorer.data.generated import MAX_POINTS, TEST_POINTS
from explorer.data.identifiers import originals
from explorer.data.sample import RowCounts, Sample
from explorer.data.tables import Table
from explorer.wording import listed

TEST_SHARE = 0.3


class RowOptions(NamedTuple):
    """How a table's rows are labelled and split."""

    target: str
    seed: int
    classify: bool
    cut: float | None
    hold_out: bool


def _shuffled(strata: Ints, seed: int) -> Ints:
    """A random order that starts with a row of each stratum, and is stratified in every prefix."""
    order = np.random.RandomState(seed).permutation(len(strata))
    share = np.empty(len(order))
    for stratum in np.unique(strata):
        members = np.flatnonzero(strata[order] == stratum)
        share[members] = np.arange(len(members)) / len(members)
    return order[np.argsort(share, kind="stable")]


def _split(order: Ints, groups: Ints, strata: int, size: int) -> tuple[Ints, Ints]:
    """About `size` rows to train on, and others to test on. A row's copies go where it goes."""
    rank = np.argsort(order)
    position = rank.copy()
    position[groups[order[:strata]]] = np.arange(strata)  # every class is trained on
    position = position[groups]
    order = np.argsort(position, kind="stable")
    end = np.searchsorted(position[order], position[order[size - 1]], side="right")
    return np.sort(order[: min(end, MAX_POINTS)]), np.sort(order[end : end + TEST_POINTS])


def complete_rows(table: Table, names: Sequence[str]) -> tuple[Ints, tuple[str, ...]]:
    """The rows with no gap in these columns, and the columns that have gaps."""
    gaps = {name: np.isnan(table.columns[name].values) for name in names}
    complete = np.flatnonzero(~np.logical_or.reduce(list(gaps.values())))
    with_gaps = tuple(name for name, own in gaps.items() if own.any())
    if not len(complete):
        named = listed(with_gaps, len(with_gaps), 3)
        raise CannotFit(f"Every row has a gap in one of {named}. Use fewer columns.")
    return complete, with_gaps


def table_sample(
    table: Table,
    names: Sequence[str],
    target: str,
    seed: int,
    *,
    classify: bool,
    cut: float | None = None,
    hold_out: bool = True,
) -> Sample:
    """`names` are the features, the plotted ones first."""
    columns = [table.columns[name] for name in names]
    classes, y = table.labels(target, cut) if classify else ((), table.columns[target].values)
    complete, with_gaps = complete_rows(table, (*names, target))

    strata = y[complete].astype(np.intp) if classify else np.zeros(len(complete), np.intp)
    targets = strata if classify else y[complete]
    _, first, group = np.unique(originals(table)[complete], return_index=True, return_inverse=True)
    groups, order = first[group], _shuffled(strata, seed)
    max_size = min(len(order), MAX_POINTS)
    default_size = min(len(order) - int(TEST_SHARE * len(order)), max_size)
    train, test = _split(
        order, groups, len(np.unique(strata)), default_size if hold_out else max_size
    )
    test = test if hold_out else test[:0]

    # A drawing names rows by these numbers, which depend on neither the split nor the copies.
    ids = np.empty(len(order), np.intp)
    numbered = np.concatenate([np.sort(order[:default_size]), np.sort(order[default_size:])])
    ids[numbered] = np.arange(len(order))
    used = np.concatenate([train, test])
    rows = np.column_stack([column.values[complete[used]] for column in columns])
    shown = rows[:, :2] if classify else np.column_stack([rows[:, 0], targets[used]])
    has_copies = len(np.unique(groups[train])) < len(train)
    return Sample(
        rows=rows[: len(train)],
        y=targets[train],
        test_rows=rows[len(train) :],
        y_test=targets[test],
        features=tuple(column.feature for column in columns),
        target=table.columns[target].feature.name,
        frame=Frame.around(shown),
        ids=ids[train],
        test_kind="held-out rows",
        classes=classes,
        offered=tuple(range(len(classes))),
        copies=dict(zip(ids[train].tolist(), ids[groups[train]].tolist(), strict=True))
        if has_copies
        else {},
        fold_seed=None if len(test) else seed,
        counts=RowCounts(
            table.rows,
            tuple(np.bincount(strata, minlength=len(classes)).tolist()),
            with_gaps,
            len(complete) - len(first),
        ),
        credit=table.credit,
        owner=table.cache_key,
    )


@cached
def cached_table_sample(table: Table, names: tuple[str, ...], rows: RowOptions) -> Sample:
    return table_sample(table, names, **rows._asdict())
