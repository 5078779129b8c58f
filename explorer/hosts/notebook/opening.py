"""Opening a link that Python gives. What a page would show as a notice is raised."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from urllib.parse import urlsplit

from explorer.core import links
from explorer.core.data_settings import DATA, POINTS
from explorer.core.links import QueryParams
from explorer.core.page import Page
from explorer.core.source import DataSource
from explorer.core.topic import PIN, VIEW, Topic
from explorer.data.file_keys import name_in
from explorer.data.reader.limits import MAX_BYTES
from explorer.session.state import State
from explorer.topics import HOME
from explorer.wording import quoted

File = str | PathLike[str]


def split_link(link: str, pages: Mapping[str, Page], page: str = HOME) -> tuple[str, QueryParams]:
    """From "svm?C=10", from "C=10" for `page`, or from a whole address as Share copies it."""
    if not isinstance(link, str):
        raise TypeError(f'A link is a text such as "svm?C=10", not {type(link).__name__}.')
    link = link.strip()
    parts = urlsplit(f"?{link}" if "=" in link.partition("?")[0] else link)
    if parts.path:
        page = parts.path.removesuffix("index.html").rstrip("/").rpartition("/")[2] or HOME
    if page not in pages:
        raise ValueError(f"There is no page {quoted(page)}. The pages are {', '.join(pages)}.")
    return page, {k: v for k, v in links.parse(parts.query).items() if k != "embed"}


def open_link(state: State, page: str, query: QueryParams) -> None:
    """A drawing may be of any length here. After an error, the state is as it was."""
    long = {name: query[name] for name in (POINTS.name, PIN.name) if name in query}
    short = {name: text for name, text in query.items() if name not in long}
    trial = State(state.pages, state.files)
    trial.open(page, short, long)
    if trial.pending_link and (file := name_in(query[DATA.name])) not in map(name_in, state.tables):
        raise ValueError(f"This link needs a table. Say where it is, with file={file!r}.")
    if trial.notices:
        raise ValueError(trial.notices[0])
    state.open(page, short, long)
    state.notices = []


def source_for(topic: Topic, query: QueryParams) -> DataSource | None:
    """The one that this link's data settings belong to. It may depend on the view."""
    view = {VIEW.name: query[VIEW.name]} if VIEW.name in query else {}
    return topic.source_of(links.read(topic.settings, view, {})[0]) or topic.source


def with_file(state: State, page: str, query: QueryParams, file: File) -> QueryParams:
    """Reads a table as an upload. Gives the link, on that table if it names no data."""
    files, path = state.files, Path(file)
    with path.open("rb") as stream:
        files.give(path.name, stream.read(MAX_BYTES + 1), query)
    files.read_waiting()
    if files.failed:
        raise files.failed[1]
    topic = state.pages[page].topic
    if DATA.name in query or not ((source := source_for(topic, query)) and files.current):
        return query
    chosen = {DATA.name: files.current.key} | query
    return source.changed(topic.read("", state.tables), chosen)
