"""A page's data source: its data settings' defaults and options, and the sample that they give."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, Literal

from algorithms.checks import CannotFit
from explorer.cache import cached
from explorer.core.data_settings import (
    AXES,
    BALANCE,
    CLASSES,
    CUT,
    DATA,
    FEATURES,
    FLIP,
    HOLD,
    NOISE,
    POINTS,
    SEED,
    SPLIT,
    STANDARDIZE,
    TARGET,
    N,
    X,
    Y,
    is_table,
    table_of,
)
from explorer.core.links import QueryParams
from explorer.core.settings import Choice, Options, Setting, Settings, join_names
from explorer.data.defaults import (
    best_axes,
    can_hold_out,
    candidate_features,
    default_features,
    default_target,
)
from explorer.data.files import table_label
from explorer.data.generated import CLASS_SETS, CURVE_SETS, Generated, GeneratorParams
from explorer.data.plane import COLUMNS
from explorer.data.preparation import Preparation, prepared
from explorer.data.real import REAL_SETS
from explorer.data.sample import Sample
from explorer.data.splits import table_sample
from explorer.data.tables import Table
from explorer.wording import listed, quoted


def _has_places(settings: Settings) -> bool:
    """Such a link may leave out the columns that its places were drawn on. They are then those of
    format 1: the last column as the target, and the first numbers as the axes."""
    return bool(settings.given & {POINTS.name, "ask"})


Rows = tuple[str, int, bool, float | None, bool]  # target, seed, classify, cut, hold out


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

    @property
    def _axes(self) -> tuple[Choice, ...]:
        return (X, Y) if self.classify else (X,)

    @cached_property
    def settings(self) -> tuple[Setting[Any], ...]:
        target = replace(TARGET, options=self._targets, default=self._target)
        x = replace(X, options=self._xs, default=lambda s: self._axis(s, 0, self._xs(s)))
        y = replace(Y, options=self._ys, default=lambda s: self._axis(s, 1, self._ys(s)))
        axes = replace(AXES, when=lambda s: bool(self._others(s)) or s[AXES] != COLUMNS)
        features = replace(
            FEATURES,
            options=self._others,
            default=self._more_features,
            every=self._plain_features,
            when=lambda s: bool(self._others(s)),
        )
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
            target,
            *((replace(CUT, when=self._can_cut),) if self.classify else ()),
            SPLIT,
            replace(SEED, default=self.seed),
            *((x, y, axes) if self.classify else (x,)),
            features,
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
            settings[AXES] if self._is_projected(settings) else COLUMNS,
            tuple(holds[name] for name in settings[HOLD]),
        )
        if len(dict(preparation.held)) < len(preparation.held):
            raise CannotFit("A category is held at two values. Take one out of Hold at.")
        return prepared(self._unedited(settings), settings[POINTS], preparation)

    def columns(self, settings: Settings) -> tuple[str, ...]:
        """A table's features, in the order of the sample's."""
        return (*self._plotted(settings), *settings[FEATURES])

    def _unedited(self, settings: Settings) -> Sample:
        if table := table_of(settings):
            self._require_axes(settings, table)
            return _from_table(table, self.columns(settings), *self._rows(settings))
        labels = (settings[FLIP], settings[BALANCE]) if self.classify else ()
        params = GeneratorParams(settings[N], settings[NOISE], settings[SEED], *labels)
        return _generated(self.sets[settings[DATA]], params)

    def _rows(self, settings: Settings) -> Rows:
        cut = settings[CUT] if self.classify else None
        return settings[TARGET], settings[SEED], self.classify, cut, settings[SPLIT] == "holdout"

    def _require_axes(self, settings: Settings, table: Table) -> None:
        if missing := [axis.label for axis in self._axes if not settings[axis]]:
            plain = candidate_features(table, settings[TARGET])
            unused = [quoted(name) for name in self._xs(settings) if name and name not in plain]
            raise CannotFit(
                f"Choose a feature under {missing[0]}. One that seems to name or count the rows "
                f"is used only if you choose it: {listed(unused, len(unused), 3)}."
            )

    def suggested(
        self, table: Table, rows: Rows, names: tuple[str, ...] | None = None
    ) -> QueryParams:
        """The columns as a link names them: these features or the default ones, best axes first."""
        names = default_features(table, rows[0]) if names is None else names
        order = _best_first(table, names, *rows)
        axes = {axis.name: name for axis, name in zip(self._axes, order, strict=False)}
        more = () if self.one_feature else order[len(axes) :]
        return {TARGET.name: rows[0], **axes, FEATURES.name: join_names(more)}

    def changed(self, settings: Settings, changes: QueryParams) -> QueryParams:
        """With what follows from them: the model keeps its features when a column changes role."""
        if (table := settings.tables.get(changes.get(DATA.name, ""))) and self._suits(table):
            target, hold_out = default_target(table, self.classify), can_hold_out(table)
            rows = target, settings[SEED], self.classify, None, hold_out
            return self.suggested(table, rows) | changes
        if changes.get(AXES.name) == COLUMNS and self._is_projected(settings):
            return {FEATURES.name: join_names(settings[FEATURES])} | changes
        roles = {role.name: settings[role] for role in (TARGET, *self._axes)}
        if FEATURES.name in changes or not (changes.keys() & roles and is_table(settings)):
            return changes
        before = [name for name in self.columns(settings) if name]
        taken = [changes[role] for role in roles if role in changes]
        roles |= {role: "" for role, name in roles.items() if name in taken} | changes
        # A feature whose axis is taken by a new column leaves the model.
        adds_feature = any(changes.get(axis.name, "") not in ("", *before) for axis in self._axes)
        free = settings[FEATURES] if adds_feature else before
        rest = [name for name in free if name not in roles.values()]
        if not rest and roles[TARGET.name] != settings[TARGET]:
            rest = [settings[TARGET]][: "" in roles.values()]
        for axis in self._axes:
            roles[axis.name] = roles[axis.name] or (rest.pop(0) if rest else "")
        return roles | {FEATURES.name: join_names(rest)}

    def tables(self, settings: Settings) -> Options:
        """The real sets, and those of the visitor's own that suit this kind of model."""
        own = {key: table_label(key, t) for key, t in settings.tables.items() if self._suits(t)}
        return {**REAL_SETS, **own}

    def _suits(self, table: Table) -> bool:
        if self.classify:
            return bool(table.class_targets) and len(table.columns) >= 3
        return bool(table.numeric) and len(table.columns) >= 2

    def _sets(self, settings: Settings) -> Options:
        return {
            **{key: generator.label for key, generator in self.sets.items()},
            **self.tables(settings),
        }

    def _preferred(self, table: Table) -> tuple[str, ...]:
        return table.for_classes if self.classify else table.for_curves

    def _targets(self, settings: Settings) -> Options:
        if not (table := table_of(settings)):
            return {}
        names = table.class_targets if self.classify else table.numeric
        return {name: table.columns[name].feature.name for name in names}

    def _target(self, settings: Settings) -> str:
        if not (table := table_of(settings)):
            return ""
        if not table.is_upload:
            return self._preferred(table)[0]
        last = list(self._targets(settings))[-1]
        return last if _has_places(settings) else default_target(table, self.classify)

    def _can_cut(self, settings: Settings) -> bool:
        return (table := table_of(settings)) is not None and settings[TARGET] in table.numeric

    def _without(self, settings: Settings, *taken: str) -> Options:
        columns = table.columns if (table := table_of(settings)) else {}
        taken = (settings[TARGET], *taken)
        return {name: column.feature.name for name, column in columns.items() if name not in taken}

    def _choices(self, settings: Settings, *taken: str) -> Options:
        """For an axis, which stays empty where only identifiers are left."""
        options = self._without(settings, *taken)
        if not (table := table_of(settings)):
            return options
        plain = any(name in options for name in candidate_features(table, settings[TARGET]))
        return options if plain else {"": "Choose one", **options}

    def _xs(self, settings: Settings) -> Options:
        return self._choices(settings)

    def _ys(self, settings: Settings) -> Options:
        return self._choices(settings, settings[X])

    def _plotted(self, settings: Settings) -> tuple[str, ...]:
        return tuple(settings[axis] for axis in self._axes)

    def _is_projected(self, settings: Settings) -> bool:
        return self.classify and is_table(settings) and settings[AXES] != COLUMNS

    def _others(self, settings: Settings) -> Options:
        return {} if self.one_feature else self._without(settings, *self._plotted(settings))

    def _plain_features(self, settings: Settings) -> tuple[str, ...]:
        table, others = table_of(settings), self._others(settings)
        plain = candidate_features(table, settings[TARGET]) if table else ()
        return tuple(name for name in plain if name in others)

    def _more_features(self, settings: Settings) -> tuple[str, ...]:
        if not (
            (table := table_of(settings)) and (self.all_features or self._is_projected(settings))
        ):
            return ()
        others = self._others(settings)
        return tuple(name for name in default_features(table, settings[TARGET]) if name in others)

    def _axis(self, settings: Settings, position: int, options: Options) -> str:
        if not (table := table_of(settings)):
            return ""
        if not table.is_upload or _has_places(settings):
            preferred = (*self._preferred(table)[1 + position :], *table.numeric, *table.columns)
            return next(name for name in preferred if name in options)
        names = default_features(table, settings[TARGET])
        # Where the axes are the model's only features, they are chosen without the target.
        if self.all_features and FEATURES.name not in settings.given:
            names = _best_first(table, names, *self._rows(settings))
        else:
            names = tuple(sorted(names, key=lambda name: name not in table.numeric))
        preferred = (*names, *candidate_features(table, settings[TARGET]), "")
        return next(name for name in preferred if name in options)

    def _holds(self, settings: Settings) -> dict[str, tuple[int, int]]:
        """By its word in a link: each value of each category that is not on an axis."""
        if not (table := table_of(settings)):
            return {}
        shown = 0 if self._is_projected(settings) else len(self._axes)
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


@cached
def _from_table(
    table: Table,
    names: tuple[str, ...],
    target: str,
    seed: int,
    classify: bool,
    cut: float | None,
    hold_out: bool,
) -> Sample:
    return table_sample(table, names, target, seed, classify=classify, cut=cut, hold_out=hold_out)


@cached
def _best_first(table: Table, names: tuple[str, ...], *rows: Any) -> tuple[str, ...]:
    _, _, classify, _, hold_out = rows
    # A page may fit a curve to x alone, and with no rows held out the choice would leak.
    if len(names) > 1 + classify and (classify or hold_out):
        with suppress(CannotFit):
            best = [names[j] for j in best_axes(_from_table(table, names, *rows))]
            return (*best, *(name for name in names if name not in best))
    return tuple(sorted(names, key=lambda name: name not in table.numeric))
