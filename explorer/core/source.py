"""A page's data source: its data settings' defaults and options, and the sample that they give."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, Literal

from algorithms.checks import CannotFit
from explorer.cache import cached
from explorer.core.columns import ColumnRoles
from explorer.core.data_settings import (
    AXES,
    BALANCE,
    CLASSES,
    CUT,
    DATA,
    FLIP,
    HOLD,
    NOISE,
    POINTS,
    SEED,
    SPLIT,
    STANDARDIZE,
    TARGET,
    N,
    table_of,
)
from explorer.core.links import QueryParams
from explorer.core.settings import Options, Setting, Settings, join_names
from explorer.data.files import table_label
from explorer.data.generated import CLASS_SETS, CURVE_SETS, Generated, GeneratorParams
from explorer.data.plane import COLUMNS
from explorer.data.preparation import Preparation, prepared
from explorer.data.real import REAL_SETS
from explorer.data.sample import Sample
from explorer.data.splits import cached_table_sample
from explorer.data.tables import Table


@dataclass(frozen=True, eq=False)
class DataSource:
    kind: Literal["classes", "curves", "unlabelled"]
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
        return {**self.own_sets, **(CLASS_SETS if self.classify else CURVE_SETS)}

    @property
    def classify(self) -> bool:
        return self.kind == "classes"

    @cached_property
    def roles(self) -> ColumnRoles:
        return ColumnRoles(self.classify, self.all_features, self.one_feature)

    @cached_property
    def settings(self) -> tuple[Setting[Any], ...]:
        axes = replace(AXES, when=lambda s: bool(self.roles.others(s)) or s[AXES] != COLUMNS)
        hold = replace(HOLD, options=self._hold_options, when=lambda s: bool(self._holds(s)))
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
            *((FLIP, BALANCE) if self.classify else ()),
            self.roles.target_setting(),
            *((replace(CUT, when=self._can_cut),) if self.classify else ()),
            SPLIT,
            replace(SEED, default=self.seed),
            *self.roles.axis_settings(),
            *((axes,) if self.classify else ()),
            self.roles.features_setting(),
            hold,
            *((pair,) if self.two_classes else ()),
            *((STANDARDIZE,) if self.standardizes else ()),
            POINTS,
        )

    def sample(self, settings: Settings) -> Sample:
        """The same object for the same data, so that fits can be cached on it."""
        pair = None
        if self.two_classes and len(pairs := list(self._pairs(settings))) > 1:
            indices = list(combinations(range(len(self._classes(settings))), 2))
            pair = indices[pairs.index(settings[CLASSES])]
        holds = self._holds(settings) if settings[HOLD] else {}
        preparation = Preparation(
            pair,
            self.standardizes and settings[STANDARDIZE],
            self.one_scale,
            self.coded,
            settings[AXES] if self.roles.is_projected(settings) else COLUMNS,
            tuple(holds[name] for name in settings[HOLD]),
        )
        if len(dict(preparation.held)) < len(preparation.held):
            raise CannotFit("A category is held at two values. Take one out of Hold at.")
        return prepared(self._unedited(settings), settings[POINTS], preparation)

    def columns(self, settings: Settings) -> tuple[str, ...]:
        """A table's features, in the order of the sample's."""
        return self.roles.features(settings)

    def _unedited(self, settings: Settings) -> Sample:
        if table := table_of(settings):
            self.roles.require_axes(settings, table)
            return cached_table_sample(
                table, self.columns(settings), self.roles.row_options(settings)
            )
        labels = (settings[FLIP], settings[BALANCE]) if self.classify else ()
        params = GeneratorParams(settings[N], settings[NOISE], settings[SEED], *labels)
        return _generated(self.sets[settings[DATA]], params)

    def changed(self, settings: Settings, changes: QueryParams) -> QueryParams:
        """With the other changes that follow from them."""
        return self.roles.changed(settings, changes)

    def tables(self, settings: Settings) -> Options:
        """The real sets, and those of the visitor's own that suit this kind of model."""
        own = {key: table for key, table in settings.tables.items() if self.roles.suits(table)}
        return REAL_SETS | {key: table_label(key, table) for key, table in own.items()}

    def _sets(self, settings: Settings) -> Options:
        generated = {key: generator.label for key, generator in self.sets.items()}
        return {**generated, **self.tables(settings)}

    def _can_cut(self, settings: Settings) -> bool:
        return (table := table_of(settings)) is not None and settings[TARGET] in table.numeric

    def _holds(self, settings: Settings) -> dict[str, tuple[int, int]]:
        """By its word in a link: each value of each category that is not on an axis."""
        if not (table := table_of(settings)):
            return {}
        shown = 0 if self.roles.is_projected(settings) else len(self.roles.axes)
        return {
            f"{name} = {level}": (j, code)
            for j, name in enumerate(self.columns(settings))
            if j >= shown and name
            for code, level in enumerate(table.columns[name].feature.levels)
        }

    def _hold_options(self, settings: Settings) -> Options:
        return {word: word for word in self._holds(settings)}

    def _classes(self, settings: Settings) -> tuple[str, ...]:
        if table := table_of(settings):
            return _class_names(table, settings[TARGET], settings[CUT])
        return self.sets[settings[DATA]].classes

    def _pairs(self, settings: Settings) -> Options:
        pairs = combinations(self._classes(settings), 2)
        return {join_names(pair): " and ".join(pair) for pair in pairs}


@cached
def _class_names(table: Table, target: str, cut: float | None) -> tuple[str, ...]:
    return table.labels(target, cut)[0]


@cached
def _generated(generator: Generated, params: GeneratorParams) -> Sample:
    return generator.sample(params)
