"""From a set's sample to the one that a page fits: its classes, plane, scale and drawing."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.checks import CannotFit
from explorer.cache import cached
from explorer.data.drawing import Drawing, edited
from explorer.data.frame import Frame
from explorer.data.plane import COLUMNS, fit_plane, fit_projection
from explorer.data.sample import Sample
from explorer.data.tables import MAX_INPUTS
from explorer.wording import counted, listed

PLOT_ASPECT = 4 / 3


class Preparation(NamedTuple):
    pair: tuple[int, int] | None = None  # the two selected classes
    standardize: bool = False
    one_scale: bool = False
    coded: bool = False
    axes: str = COLUMNS
    held: tuple[tuple[int, int], ...] = ()  # each: a category, and the value that it is held at


def _select_pair(sample: Sample, pair: tuple[int, int] | None) -> Sample:
    if pair is None:
        return sample
    tested = np.isin(sample.y_test, pair)
    return replace(
        sample.keeping(np.isin(sample.y, pair)),
        test_rows=sample.test_rows[tested],
        y_test=sample.y_test[tested],
        offered=pair,
    )


def row_summary(sample: Sample) -> str:
    """A sentence that counts the table's rows by how they are used."""
    if (counts := sample.counts) is None:
        return ""
    complete = sum(counts.complete)
    selected = sum(counts.complete[k] for k in sample.offered) if sample.classes else complete
    with_gaps = listed(counts.with_gaps, len(counts.with_gaps), 2)
    parts = {
        "training": len(sample.y),
        "held out": len(sample.y_test),
        "not sampled": selected - len(sample.y) - len(sample.y_test),
        "of other classes": complete - selected,
        f"with a gap in {with_gaps}": counts.total - complete,
    }
    summary = ", ".join(f"{count:,} {use}" for use, count in parts.items() if count)
    if len(sample.y) == counts.total:
        summary = "all for training"
    copies = f" Repeated rows ({counts.copies:,}) stay with their originals." * bool(counts.copies)
    return f"{counted(counts.total, 'row')}: {summary}.{copies}"


def require_few_inputs(sample: Sample) -> None:
    if (inputs := sum(feature.inputs for feature in sample.features)) > MAX_INPUTS:
        widest = sorted(sample.features, key=lambda feature: -feature.inputs)
        raise CannotFit(
            f"With a column for each value of a category, these features make {inputs:,} columns, "
            f"and the limit is {MAX_INPUTS}. Take out some that have many values, such as "
            f"{listed((feature.name for feature in widest), 2, 2)}."
        )


def _with_plane(sample: Sample, used: Sample, options: Preparation) -> Sample:
    projection = None
    if options.axes != COLUMNS:
        projection = fit_projection(options.axes, used.features, used.rows, used.y)
    places = projection(used.rows) if projection else used.places(used.rows)
    held = dict(options.held)
    plane = fit_plane(
        used.features, used.rows, places, projection=projection, in_cells=options.coded, held=held
    )
    return replace(sample, plane=plane)


@cached
def prepared(sample: Sample, edits: Drawing, options: Preparation) -> Sample:
    """The plane, axes and scale are set before the edits, or a dragged point would shift them."""
    require_few_inputs(sample)
    used = _select_pair(sample, options.pair)
    notes = [row_summary(used)]
    if sample.counts and len(used.y):
        if sample.is_wide or options.axes != COLUMNS:
            sample = _with_plane(sample, used, options)
        if not sample.is_curve:
            places = sample.places(np.vstack([used.rows, used.test_rows]))
            sample = replace(sample, frame=Frame.around(places))
    if not options.coded and any(len(f.levels) > 2 for f in sample.features[: sample.on_axes]):
        unlike = " Off the axes it is indicators, which gives another fit." * sample.is_wide
        notes.append(f"A category on an axis is numbered in alphabetical order.{unlike}")
    if len(used.y) and options.standardize:
        sample = replace(sample, scaling=_select_pair(sample, options.pair).standardized().scaling)
    if options.one_scale and (ratio := sample.one_scale_ratio):
        sample = replace(sample, frame=sample.frame.widened_to(PLOT_ASPECT * ratio))
    sample = edited(sample, edits)
    if options.pair and (hidden := np.sum(~np.isin(sample.y, options.pair) & (sample.ids < 0))):
        notes.append(f"Drawn points of other classes: {hidden}, hidden.")
    sample = _select_pair(replace(sample, notes=tuple(filter(None, notes))), options.pair)
    return sample.coded if options.coded else sample
