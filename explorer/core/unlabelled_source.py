"""The data source of a page whose model has no target. It takes numeric columns only."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from algorithms.checks import CannotFit
from explorer.core.columns import ColumnRoles
from explorer.core.data_settings import (
    AXES,
    DATA,
    FEATURES,
    NOISE,
    POINTS,
    SEED,
    STANDARDIZE,
    TARGET,
    N,
    X,
    Y,
    is_generated,
    is_table,
    is_upload,
    table_of,
)
from explorer.core.links import QueryParams
from explorer.core.settings import Choice, Options, Setting, Settings, join_names, resolve
from explorer.core.source import DataSource
from explorer.core.topic import VIEW
from explorer.data.axes import many_valued_first
from explorer.data.clusters import UNLABELLED_SETS
from explorer.data.generated import MAX_POINTS, Generated
from explorer.data.plane import COLUMNS, PCA
from explorer.data.preparation import Preparation, prepared
from explorer.data.sample import Sample
from explorer.data.tables import Table
from explorer.data.unlabelled import default_labels, default_measurements, unlabelled_sample

# It has the target's place in a link, so that a column is named alike on every page.
LABELS = replace(TARGET, label="Labels", help="A column to compare with. The model never sees it.")
TOO_FEW = (
    "This needs two numeric features. A column that seems to be a label, or to name or count the "
    "rows, is used only if you choose it for an axis."
)


def unlabelled_columns(
    table: Table, labels: str | None = None, names: tuple[str, ...] | None = None
) -> QueryParams:
    """The columns as a link names them: these, or the default ones."""
    labels = default_labels(table) if labels is None else labels
    names = default_measurements(table, labels) if names is None else names
    plotted = [name for name in names if name in many_valued_first(table, names)[:2]]
    axes = {axis.name: name for axis, name in zip((X, Y), plotted, strict=False)}
    others = [name for name in names if name not in plotted]
    return {LABELS.name: labels, **axes, FEATURES.name: join_names(others)}


class UnlabelledRoles(ColumnRoles):
    """Labels take the target's place, and every measurement starts as a feature."""

    @property
    def axes(self) -> tuple[Choice, ...]:
        return X, Y

    def target_setting(self) -> Setting[Any]:
        return replace(LABELS, options=self._targets, default=self._default_target)

    def suits(self, table: Table) -> bool:
        return len(table.numeric) >= 2

    def require_axes(self, settings: Settings, table: Table) -> None:
        if not all(self.plotted(settings)):
            raise CannotFit(TOO_FEW)

    def changed(self, settings: Settings, changes: QueryParams) -> QueryParams:
        if changes.get(LABELS.name) == "" and changes.get(DATA.name) not in settings.tables:
            # The labels must not become a feature.
            return {FEATURES.name: join_names(settings[FEATURES])} | changes
        return super().changed(settings, changes)

    def _first_choice(self, table: Table, settings: Settings) -> QueryParams:
        return unlabelled_columns(table)

    def _targets(self, settings: Settings) -> Options:
        if not (table := table_of(settings)):
            return {}
        return {"": "None"} | {n: table.columns[n].feature.name for n in table.class_targets}

    def _default_target(self, settings: Settings) -> str:
        return default_labels(table) if (table := table_of(settings)) else ""

    def _without(self, settings: Settings, *taken: str) -> Options:
        numeric = set(table.numeric) if (table := table_of(settings)) else set()
        return {k: v for k, v in super()._without(settings, *taken).items() if k in numeric}

    def _candidates(self, settings: Settings, options: Options) -> tuple[str, ...]:
        names = default_measurements(t, settings[LABELS]) if (t := table_of(settings)) else ()
        return tuple(name for name in names if name in options)

    def _default_axis(self, settings: Settings, position: int, options: Options) -> str:
        if not (table := table_of(settings)):
            return ""
        candidates = many_valued_first(table, self._candidates(settings, options))
        preferred = (*table.for_classes[1 + position :], *candidates)
        return next((name for name in preferred if name in options), "")

    def _default_features(self, settings: Settings) -> tuple[str, ...]:
        return self._every_feature(settings)


def _samples_rows(settings: Settings) -> bool:
    return is_generated(settings) or ((t := table_of(settings)) is not None and t.rows > MAX_POINTS)


@dataclass(frozen=True, eq=False)
class UnlabelledSource(DataSource):
    """Of the kind "unlabelled". Its samples have no target, and keep any labels apart."""

    projects: bool = False  # a wide upload starts on its principal components
    score_views: tuple[str, ...] = ()  # which plot a wide table on axes of their own

    @cached_property
    def sets(self) -> Mapping[str, Generated]:
        return {**self.own_sets, **UNLABELLED_SETS}

    @cached_property
    def roles(self) -> ColumnRoles:
        return UnlabelledRoles(classify=False)

    @cached_property
    def settings(self) -> tuple[Setting[Any], ...]:
        views = {kind: resolve(AXES.options, Settings({}))[kind] for kind in (COLUMNS, PCA)}
        return (
            replace(DATA, options=self._sets, default=self.data),
            replace(N, default=self.n),
            replace(NOISE, default=self.noise),
            self.roles.target_setting(),
            replace(SEED, default=self.seed, when=_samples_rows),
            *self.roles.axis_settings(),
            self.roles.features_setting(),
            replace(
                AXES,
                help="Draw on two of the features, or on the first two principal components.",
                options=views,
                default=lambda s: (
                    PCA if self.projects and is_upload(s) and s[FEATURES] else COLUMNS
                ),
                when=self._has_choice_of_axes,
            ),
            replace(STANDARDIZE, help="Give each feature mean 0 and standard deviation 1."),
            POINTS,
        )

    def _has_choice_of_axes(self, settings: Settings) -> bool:
        wide = bool(settings[FEATURES]) and settings[VIEW] not in self.score_views
        return wide or self.roles.is_projected(settings)

    def sample(self, settings: Settings) -> Sample:
        axes = settings[AXES] if is_table(settings) else COLUMNS
        preparation = Preparation(standardize=settings[STANDARDIZE], one_scale=True, axes=axes)
        return prepared(self._unedited(settings), settings[POINTS], preparation)

    def _unedited(self, settings: Settings) -> Sample:
        if not (table := table_of(settings)):
            return super()._unedited(settings)
        self.roles.require_axes(settings, table)
        return unlabelled_sample(table, self.columns(settings), settings[LABELS], settings[SEED])
