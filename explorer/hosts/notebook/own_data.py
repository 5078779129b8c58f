"""The X and y of a call, as the parameters of a link on any page."""

from typing import Any

from explorer.core import links
from explorer.core.data_settings import DATA, SEED, SPLIT, TARGET, default_split
from explorer.core.fitting import CLASSIFICATION, REGRESSION
from explorer.core.links import QueryParams
from explorer.core.source import DataSource
from explorer.core.topic import VIEW, Topic
from explorer.core.unlabelled_source import unlabelled_columns
from explorer.data.splits import RowOptions
from explorer.hosts.notebook.loading import origin_of
from explorer.hosts.notebook.opening import source_for
from explorer.hosts.notebook.user_table import KEY, UserTable
from explorer.session.state import State

TASKS = {"classes": CLASSIFICATION, "curves": REGRESSION}  # by a source's kind


class OwnData:
    """Arrays that `load` gave are shown as their own set, with its truth and its test points."""

    def __init__(self, X: Any, y: Any) -> None:
        self.given = UserTable(X, y)
        self._origin = origin_of(X, y)

    @property
    def task(self) -> str:
        return self._origin[0] if self._origin else self.given.task

    def applied(self, state: State, page: str, query: QueryParams) -> QueryParams:
        """The link on these data, unless it names other data."""
        topic = state.pages[page].topic
        named = query.get(DATA.name)
        if named not in (None, KEY) or not topic.source:
            return query
        query = self._suited_view(topic) | query
        view = {VIEW.name: query[VIEW.name]} if VIEW.name in query else {}
        source = source_for(topic, query) or topic.source
        if self._origin and not named and self._origin[0] == TASKS.get(source.kind):
            base = self._origin[1]
            unknown = links.read(topic.settings, view | base, {})[1]
            base = {name: text for name, text in base.items() if name not in unknown}
        else:
            base = self._columns(state, topic, source, query)
        if named and TARGET.name in query:
            return query
        changes = {name: text for name, text in query.items() if name != DATA.name}
        settings = links.read(topic.settings, view | base, state.tables)[0]
        return base | source.changed(settings, changes)

    def _suited_view(self, topic: Topic) -> QueryParams:
        """Where a page has views of classes and of curves, the first for this kind of y."""
        for view in topic.views if self.given.target else ():
            source = source_for(topic, {VIEW.name: view.name})
            if source and TASKS.get(source.kind) == self.task:
                return {} if source is topic.source else {VIEW.name: view.name}
        return {}

    def _columns(
        self, state: State, topic: Topic, source: DataSource, query: QueryParams
    ) -> QueryParams:
        """Every column is a feature, whatever its name or its values suggest."""
        given = self.given
        state.tables[KEY] = given.table
        state.files.from_code.add(KEY)
        if source.kind in TASKS:
            given.require_target(classify=source.classify)
            seed = links.read(topic.settings, query, state.tables)[0][SEED]
            hold_out = query.get(SPLIT.name, default_split(given.table)) == "holdout"
            rows = RowOptions(given.target, seed, source.classify, None, hold_out)
            columns = source.roles.suggested(given.table, given.names, rows)
        else:
            given.require_measurements()
            columns = unlabelled_columns(given.table, given.target, given.names)
        state.files.choices[KEY, source.kind] = texts = {DATA.name: KEY} | columns
        return texts
