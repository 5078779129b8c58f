"""Which of a table's columns is the target, which are the axes, and which are more features."""

from dataclasses import dataclass, replace
from typing import Any

from algorithms.checks import CannotFit
from explorer.core.data_settings import (
    AXES,
    CUT,
    DATA,
    FEATURES,
    POINTS,
    SEED,
    SPLIT,
    TARGET,
    X,
    Y,
    is_table,
    table_of,
)
from explorer.core.links import QueryParams
from explorer.core.settings import Choice, Options, Setting, Settings, join_names
from explorer.data.axes import best_first, numbers_first
from explorer.data.defaults import (
    can_hold_out,
    candidate_features,
    default_features,
    default_target,
)
from explorer.data.plane import COLUMNS
from explorer.data.splits import RowOptions
from explorer.data.tables import Table
from explorer.wording import listed, quoted


def _has_places(settings: Settings) -> bool:
    """Such a link may leave out the columns that its places were drawn on. They are then those of
    format 1: the last column as the target, and the first numbers as the axes."""
    return bool(settings.given & {POINTS.name, "ask"})


@dataclass(frozen=True)
class ColumnRoles:
    """The options and defaults of the settings that name columns. A generated set has none."""

    classify: bool
    all_features: bool = False
    one_feature: bool = False

    @property
    def axes(self) -> tuple[Choice, ...]:
        return (X, Y) if self.classify else (X,)

    def target_setting(self) -> Setting[Any]:
        return replace(TARGET, options=self._targets, default=self._default_target)

    def axis_settings(self) -> tuple[Setting[Any], ...]:
        x = replace(X, options=self._xs, default=lambda s: self._default_axis(s, 0, self._xs(s)))
        y = replace(Y, options=self._ys, default=lambda s: self._default_axis(s, 1, self._ys(s)))
        return (x, y)[: len(self.axes)]

    def features_setting(self) -> Setting[Any]:
        return replace(
            FEATURES,
            options=self.others,
            default=self._default_features,
            every=self._every_feature,
            when=lambda s: bool(self.others(s)),
        )

    def suits(self, table: Table) -> bool:
        if self.classify:
            return bool(table.class_targets) and len(table.columns) >= 3
        return bool(table.numeric) and len(table.columns) >= 2

    def plotted(self, settings: Settings) -> tuple[str, ...]:
        return tuple(settings[axis] for axis in self.axes)

    def features(self, settings: Settings) -> tuple[str, ...]:
        return (*self.plotted(settings), *settings[FEATURES])

    def others(self, settings: Settings) -> Options:
        """The columns that can join the plotted ones."""
        return {} if self.one_feature else self._without(settings, *self.plotted(settings))

    def is_projected(self, settings: Settings) -> bool:
        return len(self.axes) == 2 and is_table(settings) and settings[AXES] != COLUMNS

    def row_options(self, settings: Settings) -> RowOptions:
        cut, hold_out = settings[CUT] if self.classify else None, settings[SPLIT] == "holdout"
        return RowOptions(settings[TARGET], settings[SEED], self.classify, cut, hold_out)

    def require_axes(self, settings: Settings, table: Table) -> None:
        if missing := [axis.label for axis in self.axes if not settings[axis]]:
            plain = candidate_features(table, settings[TARGET])
            unused = [quoted(name) for name in self._xs(settings) if name and name not in plain]
            raise CannotFit(
                f"Choose a feature under {missing[0]}. One that seems to name or count the rows "
                f"is used only if you choose it: {listed(unused, len(unused), 3)}."
            )

    def suggested(self, table: Table, names: tuple[str, ...], rows: RowOptions) -> QueryParams:
        """The target and these features as a link names them, with the best as the axes."""
        order = best_first(table, names, rows)
        axes = {axis.name: name for axis, name in zip(self.axes, order, strict=False)}
        more = () if self.one_feature else order[len(axes) :]
        return {TARGET.name: rows.target, **axes, FEATURES.name: join_names(more)}

    def changed(self, settings: Settings, changes: QueryParams) -> QueryParams:
        """With what follows from them: the model keeps its features when a column changes role."""
        if (table := settings.tables.get(changes.get(DATA.name, ""))) and self.suits(table):
            return self._first_choice(table, settings) | changes
        if changes.get(AXES.name) == COLUMNS and self.is_projected(settings):
            return {FEATURES.name: join_names(settings[FEATURES])} | changes
        if changes.keys() & {X.name, Y.name} and self.is_projected(settings):
            changes = {AXES.name: COLUMNS} | changes  # or the chosen column would not be seen
        roles = {role.name: settings[role] for role in (TARGET, *self.axes)}
        if FEATURES.name in changes or not (changes.keys() & roles and is_table(settings)):
            return changes
        before = [name for name in self.features(settings) if name]
        taken = [changes[role] for role in roles if role in changes]
        roles |= {role: "" for role, name in roles.items() if name in taken} | changes
        # A feature whose axis is taken by a new column leaves the model.
        adds_feature = any(changes.get(axis.name, "") not in ("", *before) for axis in self.axes)
        free = settings[FEATURES] if adds_feature else before
        rest = [name for name in free if name not in roles.values()]
        if not rest and roles[TARGET.name] != settings[TARGET] and "" in roles.values():
            rest = [settings[TARGET]]
        for axis in self.axes:
            roles[axis.name] = roles[axis.name] or (rest.pop(0) if rest else "")
        return roles | {FEATURES.name: join_names(rest)}

    def _first_choice(self, table: Table, settings: Settings) -> QueryParams:
        """The columns of an upload that has just been chosen."""
        target = default_target(table, self.classify)
        rows = RowOptions(target, settings[SEED], self.classify, None, can_hold_out(table))
        return self.suggested(table, default_features(table, target), rows)

    def _preferred(self, table: Table) -> tuple[str, ...]:
        return table.for_classes if self.classify else table.for_curves

    def _targets(self, settings: Settings) -> Options:
        if not (table := table_of(settings)):
            return {}
        names = table.class_targets if self.classify else table.numeric
        return {name: table.columns[name].feature.name for name in names}

    def _default_target(self, settings: Settings) -> str:
        if not (table := table_of(settings)):
            return ""
        if not table.is_upload:
            return self._preferred(table)[0]
        last = list(self._targets(settings))[-1]
        return last if _has_places(settings) else default_target(table, self.classify)

    def _without(self, settings: Settings, *taken: str) -> Options:
        columns = table.columns if (table := table_of(settings)) else {}
        taken = (settings[TARGET], *taken)
        return {name: column.feature.name for name, column in columns.items() if name not in taken}

    def _candidates(self, settings: Settings, options: Options) -> tuple[str, ...]:
        """Those of the options that are used without being chosen by name."""
        names = candidate_features(t, settings[TARGET]) if (t := table_of(settings)) else ()
        return tuple(name for name in names if name in options)

    def _axis_options(self, settings: Settings, *taken: str) -> Options:
        """An axis stays empty where no candidate is left."""
        options = self._without(settings, *taken)
        if is_table(settings) and not self._candidates(settings, options):
            return {"": "Choose one", **options}
        return options

    def _xs(self, settings: Settings) -> Options:
        return self._axis_options(settings)

    def _ys(self, settings: Settings) -> Options:
        return self._axis_options(settings, settings[X])

    def _default_axis(self, settings: Settings, position: int, options: Options) -> str:
        if not (table := table_of(settings)):
            return ""
        if not table.is_upload or _has_places(settings):
            preferred = (*self._preferred(table)[1 + position :], *table.numeric, *table.columns)
            return next(name for name in preferred if name in options)
        names = default_features(table, settings[TARGET])
        # Where the axes are the model's only features, they are chosen without the target.
        if self.all_features and FEATURES.name not in settings.given:
            names = best_first(table, names, self.row_options(settings))
        else:
            names = numbers_first(table, names)
        preferred = (*names, *self._candidates(settings, options), "")
        return next(name for name in preferred if name in options)

    def _every_feature(self, settings: Settings) -> tuple[str, ...]:
        return self._candidates(settings, self.others(settings))

    def _default_features(self, settings: Settings) -> tuple[str, ...]:
        table = table_of(settings)
        if not (table and (self.all_features or self.is_projected(settings))):
            return ()
        others = self.others(settings)
        return tuple(name for name in default_features(table, settings[TARGET]) if name in others)
