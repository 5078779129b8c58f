"""The clustering page's settings, and where a run starts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algorithms.types import Floats
from explorer.core.data_settings import table_of
from explorer.core.labels import show_labels_switch
from explorer.core.settings import Choice, Integer, Number, Options, Settings, evenly, show_percent
from explorer.core.topic import VIEW
from explorer.core.unlabelled_source import UnlabelledSource
from explorer.data.sample import Sample
from explorer.figures.figure import Handle

SOURCE = UnlabelledSource("unlabelled", "three", 150, one_scale=True, projects=True)
MAX_K, RUNS, LAST_STEP = 10, 20, 2000
EVERY_STEP = 40  # beyond it the slider skips steps
OWN = "own"


def _starts(settings: Settings) -> Options:
    drawn = {"random": "Random points", "plus": "k-means++"}
    return drawn if settings[VIEW] == "restarts" else drawn | {OWN: "Where you drag them"}


def _has_few_valued_feature(settings: Settings) -> bool:
    table, names = table_of(settings), filter(None, SOURCE.roles.features(settings))
    return table is not None and any(table.columns[name].distinct <= MAX_K for name in names)


K = Integer("k", "Clusters k", "How many clusters to look for.", 3, range(1, MAX_K + 1))
START = Choice(
    "start",
    "Start",
    "Where the centres stand at first.",
    lambda settings: "plus" if settings[VIEW] == "em" else "random",
    _starts,
)
RUN = Integer(
    "run",
    "Run",
    "Each run draws another start.",
    1,
    range(1, RUNS + 1),
    when=lambda settings: settings[START] != OWN,
)
MODEL = Choice(
    "model",
    "Model",
    "k-means has only a cost. A mixture has a likelihood, and so a BIC.",
    "kmeans",
    {"kmeans": "k-means", "mixture": "Gaussian mixture"},
)
COVARIANCE = Choice(
    "covariance",
    "Covariance",
    "Each component's shape: any ellipse, one along the axes, or a circle. "
    "An ellipse collapses on a feature of few values, so such a table starts with circles.",
    lambda settings: "spherical" if _has_few_valued_feature(settings) else "full",
    {"full": "Full", "diagonal": "Diagonal", "spherical": "Spherical"},
    when=lambda settings: settings[VIEW] == "em" or settings[MODEL] == "mixture",
)
SHOW_LABELS = show_labels_switch(SOURCE)


def steps_slider(first: str, second: str) -> Integer:
    """An iteration has two steps, with these names. Both methods keep it under one name."""
    return Integer(
        "steps",
        "Iteration",
        f"Each iteration has two steps: {first}, then {second}.",
        LAST_STEP,
        range(LAST_STEP + 1),
        show=lambda step: f"{step // 2 + 1}: {second if step % 2 else first}",
    )


def step_stops(last: int) -> list[int]:
    later = np.geomspace(EVERY_STEP, max(last, EVERY_STEP), 20) // 2 * 2
    return sorted({*range(min(last, EVERY_STEP)), *(int(s) for s in later if s < last), last})


def _place(k: int) -> tuple[Number, Number]:
    angle = 2.4 * k  # the golden angle, so that any number of centres stand apart
    x, y = (
        Number(
            f"c{axis}{k + 1}",
            f"Centre {k + 1}, {axis} axis",
            "Where this centre starts, as a share of the axis.",
            round(0.5 + 0.3 * along(angle), 2),
            evenly(0, 1, 0.01),
            show=show_percent,
        )
        for axis, along in (("x", math.cos), ("y", math.sin))
    )
    return x, y


PLACES = [_place(k) for k in range(MAX_K)]


class Start(NamedTuple):
    k: int
    method: str
    run: int
    shares: tuple[tuple[float, float], ...] = ()  # of the axes, for centres that were dragged

    def rng(self) -> np.random.RandomState:
        return np.random.RandomState(self.run)

    def argument(self, sample: Sample) -> Floats | str:
        """As `kmeans_steps` and `em_steps` take it."""
        if self.method == OWN:
            return sample.inputs_at(sample.frame.corner + sample.frame.size * self.shares)
        return "random" if self.method == "random" else "k-means++"

    def code(self, sample: Sample) -> str:
        start = np.asarray(self.argument(sample)).tolist()
        return f"X, {self.k}, np.random.RandomState({self.run}), start={start!r}"


def start_of(settings: Settings) -> Start:
    k = settings[K]
    if settings[START] == OWN:
        return Start(k, OWN, 0, tuple((settings[x], settings[y]) for x, y in PLACES[:k]))
    return Start(k, settings[START], settings[RUN])


def start_at(sample: Sample, places: Floats) -> dict[str, str]:
    """The settings that begin a run with its centres at these places on the plot."""
    shares = np.clip((places - sample.frame.corner) / sample.frame.size, 0, 1)
    return {START.name: OWN, "steps": "0"} | {
        setting.name: f"{share:.5g}"
        for pair, own in zip(PLACES, shares, strict=False)
        for setting, share in zip(pair, own, strict=True)
    }


def centre_handles(sample: Sample, centres: Floats) -> Sequence[Handle]:
    """Dragging one begins a new run from there, with the others where they now stand."""
    places = sample.inputs_to_plot(centres)
    changes = start_at(sample, places)
    return [
        Handle(f"Centre {k + 1}", x, y, *PLACES[k], relative=True, encircles=True, changes=changes)
        for k, (x, y) in enumerate(places)
    ]
