"""`load`: the points of a link, as arrays. Its arrays are later recognised by their digest."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from algorithms.types import Floats, Labels
from explorer.core import links
from explorer.core.data_settings import CUT, DATA, TARGET
from explorer.core.fitting import CLASSIFICATION, REGRESSION
from explorer.core.incremental import time_budget
from explorer.core.links import QueryParams
from explorer.core.picture import scene_of
from explorer.core.settings import Setting, Settings, join_names
from explorer.core.source import DataSource
from explorer.data.encoding import Encoding
from explorer.data.real import REAL_SETS, real_table
from explorer.data.sample import Sample
from explorer.data.tables import MAX_CLASSES
from explorer.hosts.notebook.opening import File, open_link, split_link, with_file
from explorer.session.state import State
from explorer.topics import PAGES
from explorer.topics.model import SOURCES
from explorer.wording import quoted

MAX_REMEMBERED = 1000
_loaded: dict[str, tuple[str, QueryParams]] = {}  # by digest: the task, and the data's settings


def as_texts(settings: Mapping[str, Any]) -> QueryParams:
    """Keyword arguments, as a link would write them."""
    return {
        name: join_names(list(map(str, value))) if isinstance(value, list | tuple) else str(value)
        for name, value in settings.items()
    }


def _read(declared: tuple[Setting[Any], ...], texts: QueryParams) -> Settings:
    settings, errors = links.read(declared, texts, {})
    for name, reason in errors.items():
        raise ValueError(links.describe_error(name, texts[name], reason))
    return settings


def _source_of(name: str, texts: QueryParams) -> DataSource:
    """A real set has classes, unless `target` names a column of many numbers."""
    if name in REAL_SETS:
        column = real_table(name).columns.get(texts.get(TARGET.name, ""))
        amounts = column and column.distinct > MAX_CLASSES and CUT.name not in texts
        return SOURCES[REGRESSION if amounts else CLASSIFICATION]
    for source in SOURCES.values():
        if name in source.sets:
            return source
    sources = [own for page in PAGES.values() if (own := page.topic.source)]
    if found := [source for source in sources if name in source.sets]:
        return found[0]
    names = dict.fromkeys([*(key for source in sources for key in source.sets), *REAL_SETS])
    raise ValueError(f"There is no data set {quoted(name)}. The sets are {', '.join(names)}.")


def _linked(
    link: str, texts: QueryParams, file: File | None, *, prepared: bool
) -> tuple[Sample, DataSource | None, Settings]:
    page, query = split_link(link, PAGES)
    state, query = State(), query | texts
    open_link(state, page, with_file(state, page, query, file) if file else query)
    source, settings = state.topic.source_of(state.settings), state.settings
    sample = source.sample(settings) if source else None
    if prepared or not sample:
        with time_budget(0):
            sample = scene_of(state.topic, settings).sample or sample
    if sample is None:
        raise ValueError(f"The picture at {quoted(link)} has no table of points.")
    return sample, source, settings


def _digest(X: Any, y: Any) -> str:
    if not all(isinstance(own, np.ndarray) and own.dtype.kind in "if" for own in (X, y)):
        return ""
    return hashlib.sha256(repr((X.shape, y.shape)).encode() + X.tobytes() + y.tobytes()).hexdigest()


def _remember(X: Floats, y: Labels, source: DataSource, settings: Settings) -> None:
    """Only if every page can make the same points from the same settings."""
    task = CLASSIFICATION if source.classify else REGRESSION
    common = SOURCES[task].settings
    texts = {s.name: s.write(settings[s]) for s in common if s.name in settings.values}
    again, errors = links.read(common, {k: v for k, v in texts.items() if v}, {})
    if errors:
        return
    sample = SOURCES[task].sample(again)
    if _digest(Encoding().inputs(sample, sample.rows), sample.y) == _digest(X, y):
        # The models of `compare` get the columns that were loaded, and not all of the table's.
        shown = {s.name: texts[s.name] for s in common if s.name in texts and s.when(again)}
        _loaded[_digest(X, y)] = task, {k: v for k, v in shown.items() if v or k == "features"}
        while len(_loaded) > MAX_REMEMBERED:
            del _loaded[next(iter(_loaded))]


def origin_of(X: Any, y: Any) -> tuple[str, QueryParams] | None:
    """The task and the settings of the data, if `load` gave these arrays."""
    return _loaded.get(_digest(X, y))


def load(
    name: str,
    *,
    test: bool = False,
    prepared: bool = False,
    file: File | None = None,
    **settings: Any,
) -> tuple[Floats, Labels]:
    """The training points, X and y, of a data set or of a link.

        X, y = load("moons", n=200, noise=0.2, seed=3)
        X, y = load("svm?data=penguins&features=all")

    The keywords are a link's parameters. X is in the data's own units, and y numbers the classes.
    `test` gives the test points instead. `prepared` gives X as the page's own model takes it,
    which may be standardised. `file` is the table that a link needs.
    """
    texts, source = as_texts(settings), None
    if not isinstance(name, str) or name in PAGES or set(name) & {"/", "?"}:
        sample, source, chosen = _linked(name, texts, file, prepared=prepared)
    elif file:
        raise ValueError('file goes with the link of a page, as in load("svm", file="marks.csv").')
    else:
        source = _source_of(name, texts)
        chosen = _read(source.settings, {DATA.name: name} | texts)
        sample = source.sample(chosen)
    rows = sample.test_rows if test else sample.rows
    y = sample.y_test.copy() if test else Encoding().training_targets(sample)
    X = sample.inputs(rows) if prepared else Encoding().inputs(sample, rows)
    if source and sample.has_target and not test:
        _remember(X, y, source, chosen)
    return X, y
