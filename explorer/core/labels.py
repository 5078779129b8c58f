"""Showing the labels of data with no target, after a model has been fitted without them."""

from contextlib import suppress
from dataclasses import replace

from algorithms.checks import CannotFit
from algorithms.types import Floats
from explorer.core.settings import Settings, Switch
from explorer.core.source import DataSource
from explorer.data.labelling import UNKNOWN, Labelling
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import as_points, class_dots, dots, xy
from explorer.figures.palette import MUTED
from explorer.figures.plane import point_size
from explorer.wording import shorten_all

_EXPLAINED = "Colour the points by their labels, which the model never sees."
_SWITCH = Switch("labels", "Show labels", _EXPLAINED, False)


def labels_of(sample: Sample) -> Labelling | None:
    """None also when no point has a label, as in a drawing."""
    labelling = sample.labelling
    return labelling if labelling and (labelling.of(sample.ids) != UNKNOWN).any() else None


def show_labels_switch(source: DataSource) -> Switch:
    def has_labels(settings: Settings) -> bool:
        with suppress(CannotFit):
            return labels_of(source.sample(settings)) is not None
        return False

    return replace(_SWITCH, when=has_labels)


def shown_labels(sample: Sample, settings: Settings) -> Labelling | None:
    return labels_of(sample) if settings[_SWITCH] else None


def label_points(sample: Sample, labelling: Labelling | None, places: Floats) -> list[Trace]:
    """The points at these places: a trace a label, or all alike."""
    size = point_size(sample)
    if labelling is None:
        return [as_points(dots(*xy(places), MUTED, size=size, name="Points"), 0)]
    codes, names = labelling.of(sample.ids), shorten_all(labelling.classes, 18)
    # The stage shows a new point in the trace of 0 until the reply comes, and it has no label.
    return [
        as_points(dots(*xy(places[codes == UNKNOWN]), MUTED, size=size, name="No label"), 0),
        *(
            as_points(class_dots(places[codes == k], k, size=size, name=name), k + 1)
            for k, name in enumerate(names)
        ),
    ]
