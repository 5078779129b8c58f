"""What follows from a change of data, or from taking data to another page."""

from explorer.core.data_settings import (
    CUT,
    DATA,
    FEATURES,
    HOLD,
    IDENTITY,
    POINTS,
    SEED,
    SPLIT,
    TARGET,
)
from explorer.core.links import QueryParams
from explorer.core.source import DataSource
from explorer.core.topic import ASK, PIN


def outdated_by(changes: QueryParams, now: QueryParams) -> set[str]:
    """The settings that refer to rows or columns which these changes leave behind."""
    moved = {name for name in IDENTITY if name in now and changes.get(name, now[name]) != now[name]}
    outdated = {POINTS.name} if moved else set()
    if moved - {SEED.name}:
        outdated.add(ASK.name)
    if moved & {TARGET.name, CUT.name}:
        outdated |= {CUT.name, PIN.name}
    if DATA.name in moved:
        outdated |= {*IDENTITY, SPLIT.name, HOLD.name, PIN.name} - {SEED.name}
    return outdated


def arrival_notices(
    source: DataSource, carried: QueryParams, left: QueryParams, now: QueryParams
) -> list[str]:
    """Why a page shows other data. `left` names a table on a page of another kind, or is empty."""
    changed = {name for name in left.keys() & now if left[name] != now[name]}
    if source.kind == "unlabelled":
        if DATA.name in changed:
            return ["This page has no target, and keeps a data set of its own."]
    elif changed & {DATA.name, TARGET.name}:
        what = "a class" if source.classify else "a number"
        instead = "set" if DATA.name in changed else "target"
        return [f"This page predicts {what}, so it shows another {instead}."]
    elif source.one_feature and carried.get(FEATURES.name):
        return ["This page takes one feature. The others are kept for the next page."]
    return []
