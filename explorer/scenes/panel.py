"""The data panel: the settings that choose a page's points, and the sample that they give."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any, Literal

import numpy as np

from explorer.data import drawing
from explorer.data.drawing import Drawing
from explorer.data.files import table_key, table_label
from explorer.data.frame import Frame
from explorer.data.generated import CLASS_SETS, CURVE_SETS, Generated, Recipe
from explorer.data.real import REAL_SETS, real_table
from explorer.data.sample import Sample
from explorer.data.tables import FILE_PREFIX, MOST_FEATURES, Table, table_sample
from explorer.settings import (
    Choice,
    Coded,
    Number,
    Options,
    Setting,
    Settings,
    Several,
    Switch,
    Typed,
    Whole,
    evenly,
    join_names,
    show_percent,
)


def table_of(settings: Settings, choice: Choice | None = None) -> Table | None:
    """The table that the data panel, or another choice of a set, names."""
    name = settings[choice or DATA]
    return real_table(name) if name in REAL_SETS else settings.tables.get(name)


def is_generated(settings: Settings) -> bool:
    return settings[DATA] not in REAL_SETS and settings[DATA] not in settings.tables


def is_table(settings: Settings) -> bool:
    return not is_generated(settings)


def _makes_points(settings: Settings) -> bool:
    return is_generated(settings) and not settings[POINTS].cleared


class DataChoice(Choice):
    def read(self, text: str, settings: Settings) -> str:
        if text.startswith(FILE_PREFIX):
            text = table_key(text, settings.tables)
        return super().read(text, settings)


_SIZES = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000, 2000)

# Defaults and options that depend on the page are filled in by its Panel.
DATA = DataChoice("data", "Set", "Generated sets have a known truth; real ones do not.", "", {})
N = Whole("n", "Points N", "More points join those already there.", 0, _SIZES, when=_makes_points)
NOISE = Number(
    "noise", "Noise", "How far points scatter.", 0.0, evenly(0, 1, 0.05), when=_makes_points
)
FLIP = Number(
    "flip",
    "Label noise",
    "The chance that a point has the wrong label.",
    0.0,
    evenly(0, 0.4, 0.02),
    show=show_percent,
    when=_makes_points,
)
BALANCE = Number(
    "balance",
    "Class balance",
    "Class B's share of the points in classes A and B.",
    0.5,
    evenly(0.05, 0.95, 0.05),
    show=show_percent,
    when=_makes_points,
)
SEED = Whole("seed", "Seed", "The same seed gives the same sample, or split.", 0, range(1_000_000))
TARGET = Choice("target", "Target", "The column to predict.", "", {}, when=is_table)
CUT = Typed("cut", "Cut at", "Values above it are one class, and the rest the other.", None)
X = Choice("x", "Across", "The feature on the level axis.", "", {}, when=is_table)
Y = Choice("y", "Up", "The feature on the upright axis.", "", {}, when=is_table)
FEATURES = Several(
    "features", "More features", "The model uses them; the plot is a slice.", (), {}, MOST_FEATURES
)
CLASSES = Choice("classes", "Classes", "This model parts two classes.", "", {})
STANDARDIZE = Switch(
    "standardize",
    "Standardise",
    "Give each feature mean 0 and spread 1, as measured on the set's own training rows.",
    is_table,
)
POINTS = Coded("points", "Points", "What was drawn.", Drawing(), drawing.decode, drawing.encode)

# Edits refer to rows and axes, so a change to any of these puts a drawing aside, for Undo.
IDENTITY = tuple(setting.name for setting in (DATA, SEED, TARGET, CUT, X, Y, FEATURES))


@dataclass(frozen=True, eq=False)
class Panel:
    kind: Literal["classes", "curves"]
    data: str
    n: int
    noise: float = 0.2
    seed: int = 0
    _: KW_ONLY
    two_classes: bool = False
    standardizes: bool = False  # the model depends on units
    one_scale: bool = False  # distance matters, so both axes have one scale
    coded: bool = False  # the model takes categories as they are
    all_features: bool = False  # a table starts with every column in use
    one_feature: bool = False  # the model takes no more than the plot shows
    own_sets: Mapping[str, Generated] = field(default_factory=dict)

    @cached_property
    def sets(self) -> Mapping[str, Generated]:
        return {**self.own_sets, **(CLASS_SETS if self.kind == "classes" else CURVE_SETS)}

    @cached_property
    def settings(self) -> tuple[Setting[Any], ...]:
        classify = self.kind == "classes"
        target = replace(TARGET, options=self._targets, default=self._target)
        x = replace(X, options=self._xs, default=lambda s: self._axis(s, 1, self._xs(s)))
        y = replace(Y, options=self._ys, default=lambda s: self._axis(s, 2, self._ys(s)))
        features = replace(
            FEATURES,
            options=self._others,
            default=lambda s: tuple(self._others(s))[: MOST_FEATURES * self.all_features],
            when=lambda s: bool(self._others(s)),
        )
        pair = replace(
            CLASSES,
            options=self._pairs,
            default=lambda s: next(iter(self._pairs(s)), ""),
            when=lambda s: len(self._pairs(s)) > 1,
        )
        return (
            replace(DATA, options=self._sets, default=self.data),
            replace(N, default=self.n),
            replace(NOISE, default=self.noise),
            *((FLIP, BALANCE) if classify else ()),
            target,
            *((replace(CUT, when=self._can_cut), x, y) if classify else (x,)),
            features,
            *((pair,) if self.two_classes else ()),
            *((STANDARDIZE,) if self.standardizes else ()),
            replace(SEED, default=self.seed),
            POINTS,
        )

    def sample(self, settings: Settings) -> Sample:
        """The same object for the same data, so that fits can be cached on it."""
        pair = None
        if self.two_classes and len(pairs := list(self._pairs(settings))) > 1:
            indices = list(combinations(range(len(self._classes(settings))), 2))
            pair = indices[pairs.index(settings[CLASSES])]
        standardize = self.standardizes and settings[STANDARDIZE]
        return _prepared(self, self._unedited(settings), settings[POINTS], pair, standardize)

    def _unedited(self, settings: Settings) -> Sample:
        classify = self.kind == "classes"
        if table := table_of(settings):
            names = (*self._plotted(settings), *settings[FEATURES])
            cut = settings[CUT] if classify else None
            return _from_table(table, names, settings[TARGET], settings[SEED], classify, cut)
        labels = (settings[FLIP], settings[BALANCE]) if classify else ()
        recipe = Recipe(settings[N], settings[NOISE], settings[SEED], *labels)
        return _generated(self.sets[settings[DATA]], recipe)

    def tables(self, settings: Settings) -> Options:
        """The real sets, and those of the visitor's own that suit this kind of model."""
        own = {key: table_label(key, t) for key, t in settings.tables.items() if self._suits(t)}
        return {**REAL_SETS, **own}

    def _suits(self, table: Table) -> bool:
        if self.kind == "classes":
            return bool(table.class_targets) and len(table.columns) >= 3
        return bool(table.numeric) and len(table.columns) >= 2

    def _sets(self, settings: Settings) -> Options:
        return {**{key: made.label for key, made in self.sets.items()}, **self.tables(settings)}

    def _preferred(self, table: Table) -> tuple[str, ...]:
        return table.for_classes if self.kind == "classes" else table.for_curves

    def _targets(self, settings: Settings) -> Options:
        if not (table := table_of(settings)):
            return {}
        names = table.class_targets if self.kind == "classes" else table.numeric
        return {name: table.columns[name].feature.name for name in names}

    def _target(self, settings: Settings) -> str:
        if not (table := table_of(settings)):
            return ""
        return next(iter(self._preferred(table)), list(self._targets(settings))[-1])

    def _can_cut(self, settings: Settings) -> bool:
        return (table := table_of(settings)) is not None and settings[TARGET] in table.numeric

    def _without(self, settings: Settings, *taken: str) -> Options:
        columns = table.columns if (table := table_of(settings)) else {}
        taken = (settings[TARGET], *taken)
        return {name: column.feature.name for name, column in columns.items() if name not in taken}

    def _xs(self, settings: Settings) -> Options:
        return self._without(settings)

    def _ys(self, settings: Settings) -> Options:
        return self._without(settings, settings[X])

    def _plotted(self, settings: Settings) -> tuple[str, ...]:
        return (settings[X], settings[Y]) if self.kind == "classes" else (settings[X],)

    def _others(self, settings: Settings) -> Options:
        return {} if self.one_feature else self._without(settings, *self._plotted(settings))

    def _axis(self, settings: Settings, position: int, options: Options) -> str:
        if not (table := table_of(settings)):
            return ""
        wishes = (*self._preferred(table)[position:], *table.numeric, *options)
        return next(name for name in wishes if name in options)

    def _classes(self, settings: Settings) -> tuple[str, ...]:
        if table := table_of(settings):
            return _class_names(table, settings[TARGET], settings[CUT])
        return self.sets[settings[DATA]].classes

    def _pairs(self, settings: Settings) -> Options:
        pairs = combinations(self._classes(settings), 2)
        return {join_names(pair): " and ".join(pair) for pair in pairs}


@lru_cache(maxsize=16)
def _class_names(table: Table, target: str, cut: float | None) -> tuple[str, ...]:
    return table.labels(target, cut)[0]


@lru_cache(maxsize=128)
def _generated(made: Generated, recipe: Recipe) -> Sample:
    return made.sample(recipe)


@lru_cache(maxsize=16)
def _from_table(
    table: Table, names: tuple[str, ...], target: str, seed: int, classify: bool, cut: float | None
) -> Sample:
    return table_sample(table, names, target, seed, classify=classify, cut=cut)


def _narrowed(sample: Sample, pair: tuple[int, int] | None) -> Sample:
    if pair is None:
        return sample
    tested = np.isin(sample.y_test, pair)
    return replace(
        sample.keeping(np.isin(sample.y, pair)),
        test_rows=sample.test_rows[tested],
        y_test=sample.y_test[tested],
        offered=pair,
    )


@lru_cache(maxsize=128)
def _prepared(
    panel: Panel, sample: Sample, edits: Drawing, pair: tuple[int, int] | None, standardize: bool
) -> Sample:
    # The axes and the scale are set before the edits, or dragging one point would shift them all.
    used = _narrowed(sample, pair)
    if len(used.y) and pair and not sample.class_truth:
        sample = replace(sample, frame=Frame.around(np.vstack([used.rows, used.test_rows])[:, :2]))
    if len(used.y) and standardize:
        sample = replace(sample, scaling=used.standardized().scaling)
    if panel.one_scale:
        sample = sample.widened()
    sample = drawing.edited(sample, edits)
    hidden = np.count_nonzero(~np.isin(sample.y, sample.offered) & (sample.ids < 0)) if pair else 0
    if hidden:
        sample = replace(
            sample, notes=(*sample.notes, f"Drawn points of other classes: {hidden}, hidden.")
        )
    sample = _narrowed(sample, pair)
    return sample.coded if panel.coded else sample
