"""The target and the features that a teacher would pick for a table."""

import re
from collections.abc import Sequence

import numpy as np

from algorithms.types import Bools
from explorer.cache import cached
from explorer.data.identifiers import identifiers, is_named_as_identifier, originals
from explorer.data.tables import MAX_CLASSES, MAX_FEATURES, MAX_INPUTS, Table

MIN_KEPT = 0.8  # the share of the rows that the default features must leave without gaps
MIN_ROWS_TO_SPLIT = 50  # below this, 30% is under 15 rows

# Label names, the most reliable first: a table with `survived` may have a passenger's `class`.
_TARGET = "target|label|outcome|response|ziel|cible|objetivo|标签|目标|ラベル|метка"
_LABEL_NAMES = (
    _TARGET,
    "survived|diagnos[ie]s?|diagnostic|diagnóstico|churn|churned|exited|attrition|default"
    "|fraud|spam|passed|admit|admitted|approved|play|result|诊断|診断|диагноз",
    "class|classes|species|variety|cultivar|y|klasse|classe|clase|klasa|espèce|especie"
    "|类别|分类|クラス|класс",
)


def _is_named(name: str, names: str) -> bool:
    return bool(re.fullmatch(rf"(is[ _])?({names})([ _](label|name))?", name, re.IGNORECASE))


def is_named_as_label(table: Table, name: str) -> bool:
    few = table.columns[name].distinct <= MAX_CLASSES
    return any(_is_named(name, known) for known in (_LABEL_NAMES if few else [_TARGET]))


def _candidates(table: Table) -> list[str]:
    left_out = (*identifiers(table), *table.ignored)
    return [name for name, c in table.columns.items() if c.distinct > 1 and name not in left_out]


def plain_label(table: Table) -> str | None:
    """The column that the file declares, or one that is plainly a label."""
    if table.target in table.columns:
        return table.target
    names = _candidates(table)
    few = [name for name in names if table.columns[name].distinct <= MAX_CLASSES]
    for known in _LABEL_NAMES:
        for name in reversed(list(table.columns) if known == _TARGET else few):
            if _is_named(name, known):
                return name
    # With no such name: the only column of few values, in front of many measurements.
    words = [name for name in names if name not in table.numeric]
    if words and words == names[:1] and len(names) >= 3:
        last = table.columns[names[-1]].known
        return words[0] if words[0] in few and (last != np.round(last)).any() else None
    return few[0] if few and few == names[:1] and len(names) > 8 else None


@cached
def default_target(table: Table, classify: bool | None = None) -> str:
    """For classifiers, for regression or, with None, for whichever suits it."""
    kinds = {True: table.class_targets, False: table.numeric}
    allowed = (*table.class_targets, *table.numeric) if classify is None else kinds[classify]
    if (label := plain_label(table)) in allowed:
        return str(label)
    usable = [name for name in table.columns if name in allowed]
    names = [name for name in _candidates(table) if name in usable]
    if usable[-1] == list(table.columns)[-1] and not is_named_as_identifier(usable[-1]):
        # Sorted amounts can look like serial numbers, but those seldom come last.
        sorted_amounts = usable[-1] in identifiers(table) and usable[-1] in table.numeric
        if sorted_amounts and np.ptp(table.columns[usable[-1]].known) > 10 * table.rows:
            return usable[-1]
    if classify is False and default_target(table) not in table.numeric:
        names = [name for name in names if table.columns[name].distinct > MAX_CLASSES] or names
    return (names or usable)[-1]


def is_label(table: Table, target: str) -> bool:
    """Whether a numeric target is better taken as classes than as an amount."""
    return table.columns[target].distinct <= (MAX_CLASSES if target == plain_label(table) else 3)


@cached
def candidate_features(table: Table, target: str) -> tuple[str, ...]:
    """Every column that can be a feature without being chosen by name."""
    left_out = (target, *identifiers(table), *table.ignored)
    names = tuple(name for name in table.columns if name not in left_out)
    if len(table.columns) == 2 and target in table.numeric and not names:
        # A series, such as a year and a population, has nothing else to be plotted against.
        others = (name for name in table.numeric if name not in (target, *table.ignored))
        return tuple(name for name in others if not is_named_as_identifier(name))
    return names


@cached
def default_features(table: Table, target: str) -> tuple[str, ...]:
    labelled = ~np.isnan(table.columns[target].values)
    return within_limits(table, candidate_features(table, target), labelled)


def within_limits(table: Table, candidates: Sequence[str], rows: Bools) -> tuple[str, ...]:
    """The columns that vary, less those with too many gaps in these rows, and within the limits."""
    names, inputs = [], 0
    for name in candidates:
        column = table.columns[name]
        if column.distinct > 1 and inputs + column.feature.inputs <= MAX_INPUTS:
            names.append(name)
            inputs += column.feature.inputs
    gaps = {name: np.isnan(table.columns[name].values[rows]) for name in names}
    counts = {name: np.count_nonzero(own) for name, own in gaps.items()}
    kept, with_gaps = set[str](), np.zeros(np.count_nonzero(rows), bool)
    for name in sorted(names, key=counts.__getitem__)[:MAX_FEATURES]:
        if len(kept) < 2 or np.mean(with_gaps | gaps[name]) <= 1 - MIN_KEPT:
            kept.add(name)
            with_gaps |= gaps[name]
    return tuple(name for name in names if name in kept)


def can_hold_out(table: Table) -> bool:
    return int(np.sum(originals(table) == np.arange(table.rows))) >= MIN_ROWS_TO_SPLIT
