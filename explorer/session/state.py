"""Where one visitor is, and what each action does to that."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from algorithms.checks import CannotFit
from explorer.core import links
from explorer.core.data_settings import (
    DATA,
    NOISE,
    POINTS,
    N,
    is_table,
)
from explorer.core.incremental import time_budget
from explorer.core.links import MAX_QUERY_LENGTH, QueryParams
from explorer.core.page import Page
from explorer.core.picture import sample_of, scene_of
from explorer.core.settings import Settings, Switch, Text
from explorer.core.slide import Slide
from explorer.core.source import DataSource
from explorer.core.topic import ASK, PIN, VIEW, Topic
from explorer.data import drawing
from explorer.data.tables import FILE_PREFIX, Table
from explorer.lessons.lesson import Experiment, Lesson
from explorer.lessons.reader import experiments_of, lesson_from
from explorer.session import edits
from explorer.session.data_changes import arrival_notices, outdated_by
from explorer.session.edits import Action
from explorer.session.files import Files
from explorer.session.history import History
from explorer.session.memory import DataMemory
from explorer.session.position import PARAMETERS, LessonPosition, read_position
from explorer.topics import HOME, PAGES, WITHOUT_STAGE

PRESENT = Switch("present", "Present", "The stage fills the screen.", False)


@dataclass
class State:
    pages: Mapping[str, Page] = field(default_factory=lambda: PAGES)
    files: Files = field(default_factory=Files)
    lessons: dict[str, Lesson] = field(default_factory=dict)  # the visitor's own
    page: str = HOME
    settings: Settings = field(init=False)
    position: LessonPosition | None = None
    present: bool = False
    notices: list[str] = field(default_factory=list)
    pending_link: QueryParams | None = None  # this page's, while it waits for a file
    away: str = ""  # the page with no stage that the visitor is on, if any
    _memories: dict[str, DataMemory] = field(default_factory=lambda: defaultdict(DataMemory))
    _private: dict[str, QueryParams] = field(default_factory=dict)  # pasted text, by page
    _linked_points: str = ""  # the last drawing that fitted into a link
    _new_table: bool = False  # a table was chosen while away

    def __post_init__(self) -> None:
        self.settings, _ = links.read(self.topic.settings, {}, {})

    @property
    def tables(self) -> dict[str, Table]:
        return self.files.tables

    @property
    def topic(self) -> Topic:
        return self.pages[self.page].topic

    @property
    def source(self) -> DataSource | None:
        """The one that the data settings belong to, even in a view that does not use it."""
        return self.topic.source_of(self.settings) or self.topic.source

    @property
    def texts(self) -> QueryParams:
        return links.write(self.topic.settings, self.settings)

    @property
    def history(self) -> History:
        return self._memories[self.source.kind if self.source else ""].history

    @property
    def experiments(self) -> list[Experiment]:
        """The page's own, in the present view. Their answers do not allow for a user's models."""
        if self.pages[self.page].models:
            return []
        return [each for each in experiments_of(self.page) if each.view == self.settings[VIEW]]

    def slide_for(self, settings: Settings) -> Slide | None:
        """The open experiment's slide, if its words are about the picture of these settings."""
        at = self.position
        if at is None or at.experiment.page != self.page:
            return None
        return at.experiment.slide_for(at.slide, settings)

    @property
    def slide(self) -> Slide | None:
        return self.slide_for(self.settings)

    def picture_link(self) -> QueryParams:
        """The settings as a link carries them: without pasted text, and within its length."""
        texts = {k: v for k, v in self.texts.items() if k not in self._private.get(self.page, {})}
        if len(links.query(texts)) > MAX_QUERY_LENGTH:
            texts.pop(PIN.name, None)
        if len(links.query(texts)) > MAX_QUERY_LENGTH:
            texts[POINTS.name] = self._linked_points
        self._linked_points = texts.get(POINTS.name, "")
        return texts

    def link(self) -> QueryParams:
        texts = self.pending_link or self.picture_link()
        if (at := self.position) and not texts and not self.slide:
            texts = {VIEW.name: self.settings[VIEW]}  # a bare position would open on its slide
        return texts | (at.texts if at else {}) | ({PRESENT.name: "true"} if self.present else {})

    def unlinked(self) -> QueryParams:
        """The drawing and the pin, where they are too large for the link."""
        whole, linked = self.texts, self.picture_link()
        return {
            s.name: whole[s.name]
            for s in (POINTS, PIN)
            if whole.get(s.name, "") != linked.get(s.name, "")
        }

    def act(self, action: Action) -> None:
        kind = action["kind"]
        self.notices = []
        if kind == "open":
            self.open(action["page"], links.parse(action["link"]), action.get("unlinked"))
        elif kind == "visit":
            self.visit(action["page"])
        elif kind in ("set", *edits.KINDS):
            try:
                # A sweep of the eraser is undone as one.
                self._load(self._changed(action), undoable=not action.get("continues"))
            except CannotFit as reason:
                self.notices = [str(reason)]
        elif kind in ("undo", "redo"):
            changes = self.history.travel(self._data_texts(), back=kind == "undo")
            self._load(self.texts | changes, undoable=False)
        elif kind == "pin":
            self.settings = self.settings.replace(PIN, "" if self.settings[PIN] else self._pin())
        elif kind == "present":
            self.present = bool(action["on"])
        elif kind == "try":
            self._try(action["name"])
        elif kind in ("next", "previous", "return"):
            self._move(kind)
        elif kind == "leave":
            self.position = self.position and self.position.interrupted

    def open(self, page: str, link: QueryParams, unlinked: QueryParams | None = None) -> None:
        """Arrive by a link: typed, reloaded, or by Back and Forward."""
        if page not in self.pages:
            self.away = page if page in WITHOUT_STAGE else self.away
            return
        self.away = ""
        if (page, link) == (self.page, self.link()) and not (self.pending_link or unlinked):
            return  # a reload keeps what the link lacks
        self.position, self._new_table = None, False
        texts = {k: v for k, v in link.items() if k not in (*PARAMETERS, PRESENT.name)}
        notices = []
        if len(links.query(texts)) > MAX_QUERY_LENGTH + 200:
            texts = {name: text for name, text in texts.items() if len(text) < 500}
            notices.append("This link is longer than 8 kB, so its longest parts were not used.")
        flag = {k: v for k, v in link.items() if k == PRESENT.name}
        flags, errors = links.read([PRESENT], flag, {})
        self.present = flags[PRESENT]
        notices += [links.describe_error(name, link[name], why) for name, why in errors.items()]
        try:
            self.position = read_position(page, link, self.lessons)
        except ValueError as error:
            notices.append(str(error))

        self._linked_points = texts.get(POINTS.name, "")
        if self.position and not texts:
            self._show(self.position)
        else:
            self._arrive(page, texts | (unlinked or {}))
        self.notices = notices + self.notices

    def visit(self, page: str) -> None:
        """Arrive by the menu or a card. The data comes along, and a lesson stays open."""
        returning = page == self.page and self.away and not self._new_table
        if page not in self.pages or (returning and not self.pending_link):
            self.away = page if page in WITHOUT_STAGE else ""
            return
        source, same_page = self.pages[page].topic.source, page == self.page and not self.away
        carried = self._memories[source.kind].carried if source and not same_page else {}
        was_away, self.away, self._new_table = self.away, "", False
        self.position = self.position and self.position.in_lesson
        left, kind = self._data_texts(), self.source and self.source.kind
        self.page = page
        errors = self._load(carried | self._private.get(page, {}))
        if DATA.name in errors and carried[DATA.name].startswith(FILE_PREFIX):
            self.notices = ["This page cannot use the table that you chose, so it shows its own."]
        elif source and not same_page:
            left_table = source.kind != kind and left.get(DATA.name) in self.tables and not was_away
            self.notices = arrival_notices(
                source, carried, left if left_table else {}, self._data_texts()
            )

    def take_lesson(self, name: str, content: dict[str, Any]) -> list[str]:
        """A lesson of the visitor's own, as the browser has it now. Gives its mistake, if any."""
        try:
            lesson = self.lessons[name] = lesson_from(content)
        except ValueError as error:
            self.lessons.pop(name, None)
            return [str(error)]
        if (at := self.position) and at.name == name:
            self.position = at.within(lesson)
        elif at and at.interrupted and at.interrupted.name == name:
            self.position = replace(at, interrupted=at.interrupted.within(lesson))
        return []

    def prefer_table(self, kind: str, texts: QueryParams) -> None:
        """Columns newly chosen for a table come with it, and it comes along to the next page."""
        key = texts[DATA.name], kind
        if self.files.choices.get(key) != texts or self.files.preferred.get(kind) != key[0]:
            self.files.choices[key] = self._memories[kind].carried = texts
            self.files.preferred[kind], self._new_table = key[0], True

    def forget_tables(self, keys: list[str]) -> None:
        """Drop whatever names a table that is gone."""
        for memory in self._memories.values():
            memory.forget(keys)
        if any(isinstance(value, str) and value in keys for value in self.settings.values.values()):
            self.settings, _ = links.read(self.topic.settings, {}, self.tables)

    def preview(self, action: Action) -> Settings:
        """The settings in the middle of a gesture. Nothing is kept until it ends."""
        try:
            return links.read(self.topic.settings, self._changed(action), self.tables)[0]
        except CannotFit:
            return self.settings

    def _pin(self) -> str:
        """The link of the present fit, if there is one."""
        with time_budget(0):
            scene = scene_of(self.topic, self.settings)
        if scene.warning and not scene.numbers:
            self.notices = ["There is no fit to pin."]
            return ""
        texts = {k: v for k, v in self.picture_link().items() if k not in (ASK.name, PIN.name)}
        return links.query({VIEW.name: self.settings[VIEW]} | texts)

    def _changed(self, action: Action) -> QueryParams:
        if action["kind"] == "set":
            return self._with(action["changes"])
        texts = self.texts
        if sample := sample_of(self.topic, self.settings):
            texts[POINTS.name] = drawing.encode(edits.after(self.settings[POINTS], sample, action))
        return texts

    def _with(self, asked: QueryParams) -> QueryParams:
        """The changes, less whatever referred to the rows or columns that they leave behind."""
        texts, now, changes = self.texts, self._data_texts(), asked
        for setting in self.topic.settings:
            if setting.name in asked and len(asked) == 1:
                try:
                    setting.read(asked[setting.name], self.settings)
                except ValueError as why:
                    raise CannotFit(
                        links.describe_error(*next(iter(asked.items())), str(why))
                    ) from None
        if source := self.source:
            view = asked.get(VIEW.name, self.settings[VIEW])
            if (other := self._source_in(view)) and other.kind != source.kind:
                kept = {k: v for k, v in texts.items() if k not in (*now, ASK.name, PIN.name)}
                return kept | self._memories[other.kind].carried | asked
            chosen = self.files.choices.get((asked.get(DATA.name, ""), source.kind))
            changes = chosen | asked if chosen else source.changed(self.settings, asked)
        dropped = outdated_by(changes, now)
        return {k: v for k, v in texts.items() if k not in dropped} | changes

    def _source_in(self, view: str) -> DataSource | None:
        known = any(view == each.name for each in self.topic.views)
        return self.topic.source_of(self.settings.replace(VIEW, view)) if known else None

    def _try(self, name: str) -> None:
        lesson = self.position and self.position.in_lesson
        if at := read_position(self.page, {"try": name}, {}):
            self._show(replace(at, interrupted=lesson))

    def _move(self, kind: str) -> None:
        if at := self.position:
            to = {"next": at.next(), "previous": at.previous()}.get(kind, at.in_lesson or at)
            settings = self.topic.settings if at.experiment.page == self.page else ()
            own = {s.name: s.write(self.settings[s]) for s in settings if at.keeps(s.name, to)}
            self._show(to, own)
        elif kind == "next" and self.experiments:
            self._try(self.experiments[0].name)

    def _show(self, at: LessonPosition, attempt: QueryParams | None = None) -> None:
        self.position = at
        self._private.pop(at.experiment.page, None)  # a slide's words are about its own text
        self._arrive(at.experiment.page, at.experiment.slides[at.slide] | (attempt or {}))

    def _arrive(self, page: str, texts: QueryParams) -> None:
        """At settings that came from outside, and so may not be usable."""
        self.page = page
        errors = self._load(self._private.get(page, {}) | texts)
        if DATA.name in errors and texts[DATA.name].startswith(FILE_PREFIX):
            self._load({})  # the rest of the link is about that file's columns and rows
            self.pending_link, errors = texts, {DATA.name: errors[DATA.name]}
        self.notices = [
            links.describe_error(name, texts[name], why) for name, why in errors.items()
        ]

    def _data_texts(self) -> QueryParams:
        """Every data setting, defaults too, since pages differ in their defaults."""
        declared = self.source.settings if self.source else ()
        return {setting.name: setting.write(self.settings[setting]) for setting in declared}

    def _load(self, texts: QueryParams, *, undoable: bool = True) -> dict[str, str]:
        """Gives the reason for each parameter that fell back to its default."""
        topic, self.pending_link = self.topic, None
        self.settings, errors = links.read(topic.settings, texts, self.tables)
        written = self.texts
        private = {s.name for s in topic.settings if isinstance(s, Text) and s.private}
        self._private[self.page] = {k: v for k, v in written.items() if k in private}
        if source := self.source:
            now = self._data_texts()
            memory = self._memories[source.kind]
            memory.track(
                now, now.keys() & written, undoable=undoable, one_feature=source.one_feature
            )
            if is_table(self.settings):  # which hides this page's N and noise
                hidden = {N.name, NOISE.name} - written.keys()
                memory.carried = {k: v for k, v in memory.carried.items() if k not in hidden}
        return errors
