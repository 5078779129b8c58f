"""A visit: where one visitor is, and what each action does to that."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from algorithms.checks import CannotFit
from explorer import links
from explorer.data import drawing
from explorer.data.tables import FILE_PREFIX, Table
from explorer.lessons.lesson import Experiment, Lesson
from explorer.lessons.reader import experiments_of, lesson_from
from explorer.links import LONGEST_QUERY, Texts
from explorer.scenes.catalog import HOME, PAGES, WITHOUT_STAGE, topic_of
from explorer.scenes.panel import CUT, DATA, HOLD, IDENTITY, POINTS, SEED, SPLIT, TARGET
from explorer.scenes.picture import sample_of, scene_of
from explorer.scenes.study import patience
from explorer.scenes.topic import ASK, PIN, VIEW, Topic
from explorer.settings import Settings, Switch, Text
from explorer.visit import edits, place
from explorer.visit.edits import Action
from explorer.visit.files import Files
from explorer.visit.history import History
from explorer.visit.memory import DataMemory
from explorer.visit.place import Place, read_place

PRESENT = Switch("present", "Present", "The stage fills the screen.", False)
TOO_LONG = (
    "This drawing is too large for a link. It stays here, but the link lacks its latest part."
)


@dataclass
class Visit:
    files: Files = field(default_factory=Files)
    lessons: dict[str, Lesson] = field(default_factory=dict)  # the visitor's own
    page: str = HOME
    settings: Settings = field(default_factory=lambda: Settings({}))
    place: Place | None = None
    present: bool = False
    notices: list[str] = field(default_factory=list)
    wanted: tuple[str, Texts] | None = None  # a link that waits for a file or a lesson
    bound_for: str = ""  # a page with no stage that a card has asked for
    away: bool = True  # on a page with no stage, or not yet on any
    carried: bool = False  # the settings are just those that came along from the last page
    _memories: dict[str, DataMemory] = field(default_factory=lambda: defaultdict(DataMemory))
    _private: dict[str, Texts] = field(default_factory=dict)  # by page
    _linked_points: str = ""

    @property
    def tables(self) -> dict[str, Table]:
        return self.files.tables

    @property
    def topic(self) -> Topic:
        return topic_of(self.page)

    @property
    def texts(self) -> Texts:
        return links.write(self.topic.settings, self.settings)

    @property
    def history(self) -> History:
        return self._memories[self.topic.panel.kind if self.topic.panel else ""].history

    @property
    def experiments(self) -> list[Experiment]:
        """The page's own, in the present view."""
        return [each for each in experiments_of(self.page) if each.view == self.settings[VIEW]]

    @property
    def on_path(self) -> bool:
        """Whether the picture is still the one that the open experiment speaks of."""
        if self.place is None or self.place.experiment.page != self.page:
            return False
        beat = self.place.experiment.beats[self.place.beat]
        meant, faults = links.read(self.topic.settings, beat, self.tables)
        return not faults and all(
            meant[setting] == self.settings[setting]
            for setting in self.topic.settings
            if setting not in (ASK, PIN)
        )

    def picture_link(self) -> Texts:
        """The settings as a link carries them: without private text, and within its length."""
        texts = {k: v for k, v in self.texts.items() if k not in self._private.get(self.page, {})}
        if len(links.query(texts)) > LONGEST_QUERY:
            texts.pop(PIN.name, None)
        if len(links.query(texts)) > LONGEST_QUERY:
            texts[POINTS.name] = self._linked_points
        self._linked_points = texts.get(POINTS.name, "")
        return texts

    def link(self) -> Texts:
        present = {PRESENT.name: "true"} if self.present else {}
        if not (at := self.place):
            return self.picture_link() | present
        # A link that names only its place opens on that beat, so the defaults must be named.
        defaults = {VIEW.name: self.settings[VIEW]} if at.experiment.beats[at.beat] else {}
        return (self.picture_link() or defaults) | at.texts | present

    def link_warning(self) -> str:
        whole, linked = self.texts, self.picture_link()
        if whole.get(POINTS.name) != linked.get(POINTS.name):
            return TOO_LONG
        return (
            "The pinned fit is too large for the link." if PIN.name in whole.keys() - linked else ""
        )

    def open(self, page: str, link: Texts, *, returning: bool = False) -> None:
        """Arrive by a link, by the menu, or `returning` by Back and Forward."""
        by_menu = not (link or returning) and (self.away or page != self.page)
        self.away, self.place, self.wanted = False, None, None
        texts = {k: v for k, v in link.items() if k not in (*place.NAMES, PRESENT.name)}
        notices = []
        if len(links.query(texts)) > LONGEST_QUERY + 200:
            texts = {name: text for name, text in texts.items() if len(text) < 500}
            notices.append("This link is longer than 8 kB, so its longest parts were not used.")
        flags, faults = links.read(
            [PRESENT], {k: link[k] for k in link.keys() & {PRESENT.name}}, {}
        )
        self.present = flags[PRESENT]
        notices += [links.describe_fault(name, link[name], why) for name, why in faults.items()]
        try:
            self.place = read_place(page, link, self.lessons)
        except ValueError as fault:
            notices.append(str(fault))
            self.wanted = (page, link)

        panel = topic_of(page).panel
        if self.place and not texts:  # a link that names only the place
            self._show_beat(self.place)
        elif by_menu and panel:
            self._become(page, self._memories[panel.kind].carried, quietly=True)
        else:
            self._become(page, texts)
        self.carried = by_menu and bool(self.link())
        self.notices = notices + self.notices

    def act(self, action: Action) -> None:
        kind = action["kind"]
        self.notices, self.carried = [], False
        if kind in ("set", *edits.KINDS):
            undoable = not action.get("continues")  # a sweep of the eraser is undone as one
            try:
                self._become(self.page, self._changed(action), quietly=True, undoable=undoable)
            except CannotFit as reason:
                self.notices = [str(reason)]
        elif kind in ("undo", "redo"):
            changes = self.history.travel(self._data_texts(), back=kind == "undo")
            self._become(self.page, self.texts | changes, quietly=True, undoable=False)
        elif kind == "pin":
            self.settings = self.settings.but(PIN, "" if self.settings[PIN] else self._pin())
        elif kind == "present":
            self.present = bool(action["on"])
        elif kind == "open" and action["page"] in PAGES:
            self.open(action["page"], {})
        elif kind == "open" and action["page"] in WITHOUT_STAGE:
            self.bound_for = action["page"]
        elif kind == "lesson":
            self._take_lesson(action["name"], action["lesson"])
        elif kind == "try":
            self._show_beat(read_place(self.page, {"try": action["name"]}, {}))
        elif kind in ("next", "previous", "return"):
            self._show_beat(self._moved(kind))
        elif kind == "leave":
            self.place = None

    def prefer_table(self, kind: str, texts: Texts) -> None:
        """The columns chosen for a table come with it, and it comes along to the next page."""
        self.files.choices[texts[DATA.name], kind] = self._memories[kind].carried = texts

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
        with patience(0):
            scene = scene_of(self.topic, self.settings)
        if scene.warning and not scene.numbers:
            self.notices = ["There is no fit to pin."]
            return ""
        texts = {k: v for k, v in self.picture_link().items() if k not in (ASK.name, PIN.name)}
        return links.query({VIEW.name: self.settings[VIEW]} | texts)

    def _changed(self, action: Action) -> Texts:
        texts = self.texts
        if action["kind"] == "set":
            return self._with(action["changes"])
        if sample := sample_of(self.topic, self.settings):
            texts[POINTS.name] = drawing.encode(edits.after(self.settings[POINTS], sample, action))
        return texts

    def _with(self, changes: Texts) -> Texts:
        """The changes, less whatever spoke of the rows or columns that they leave behind."""
        texts, now = self.texts, self._data_texts()
        try:
            CUT.read(changes.get(CUT.name, ""), self.settings)
        except ValueError as reason:
            raise CannotFit(
                links.describe_fault(CUT.name, changes[CUT.name], str(reason))
            ) from None
        if panel := self.topic.panel:
            chosen = self.files.choices.get((changes.get(DATA.name, ""), panel.kind))
            changes = chosen | changes if chosen else panel.changed(self.settings, changes)
        moved = {
            name for name in IDENTITY if name in now and changes.get(name, now[name]) != now[name]
        }
        if DATA.name in moved:
            of_table = (*IDENTITY, SPLIT.name, HOLD.name)
            texts = {k: v for k, v in texts.items() if k not in of_table or k == SEED.name}
        if TARGET.name in moved:
            texts.pop(CUT.name, None)
        if moved - {SEED.name}:
            texts.pop(ASK.name, None)
        if moved:
            texts.pop(POINTS.name, None)
        return texts | changes

    def _take_lesson(self, name: str, stored: dict[str, Any]) -> None:
        """A visitor's own lesson, which the browser keeps and a new session lacks."""
        try:
            self.lessons[name] = lesson_from(stored)
        except ValueError as fault:
            self.notices = [str(fault)]
        else:
            if self.wanted:
                self.open(*self.wanted)

    def _moved(self, kind: str) -> Place | None:
        if self.place:
            steps = {"next": self.place.next(), "previous": self.place.previous()}
            return steps.get(kind, self.place)
        here = self.experiments
        return read_place(self.page, {"try": here[0].name}, {}) if here and kind == "next" else None

    def _show_beat(self, at: Place | None) -> None:
        if at:
            self.place = at
            self._become(at.experiment.page, at.experiment.beats[at.beat])

    def _data_texts(self) -> Texts:
        """Every data setting, defaults too, since pages differ in their defaults."""
        declared = self.topic.panel.settings if self.topic.panel else ()
        return {setting.name: setting.write(self.settings[setting]) for setting in declared}

    def _become(
        self, page: str, texts: Texts, *, quietly: bool = False, undoable: bool = True
    ) -> None:
        topic = topic_of(page)
        private = {s.name for s in topic.settings if isinstance(s, Text) and s.private}
        kept = self._private.get(page, {})
        if not quietly:  # links and lessons never hold private text, and never wipe it
            texts = texts | kept
        self.page = page
        self.settings, faults = links.read(topic.settings, texts, self.tables)
        if private & faults.keys():  # a text that is refused leaves the one before it
            sound = {k: v for k, v in texts.items() if k not in faults}
            self.settings, _ = links.read(topic.settings, sound | kept, self.tables)
        self._private[page] = {k: v for k, v in self.texts.items() if k in private}

        if DATA.name in faults and texts[DATA.name].startswith(FILE_PREFIX) and not quietly:
            self.wanted = (page, texts | (self.place.texts if self.place else {}))
            # The rest of the link speaks of that file's columns and rows.
            self.settings, _ = links.read(topic.settings, {}, self.tables)
            faults = {DATA.name: faults[DATA.name]}
        # After a change of set, the old set's columns are dropped as a matter of course.
        told = {name: why for name, why in faults.items() if not quietly or name in private}
        self.notices = [links.describe_fault(name, texts[name], why) for name, why in told.items()]
        if topic.panel:
            now = self._data_texts()
            self._memories[topic.panel.kind].track(now, now.keys() & self.texts, undoable=undoable)
