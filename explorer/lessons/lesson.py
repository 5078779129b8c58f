"""An experiment is a page, its settings, a question and the answer. A lesson is a list of them."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from explorer.core import links
from explorer.core.data_settings import DATA
from explorer.core.links import QueryParams
from explorer.core.settings import Settings
from explorer.core.slide import Slide
from explorer.core.topic import ASK, PIN, VIEW
from explorer.data.file_keys import name_in
from explorer.data.tables import FILE_PREFIX
from explorer.figures.figure import Json
from explorer.lessons.prose import prose_html
from explorer.topics import topic_of

RESET = "-"  # in a change, "-C" puts C back to its default


def _changed(params: QueryParams, change: QueryParams) -> QueryParams:
    reset = {name for name, text in change.items() if name.startswith(RESET) and not text}
    kept = {name: text for name, text in params.items() if RESET + name not in reset}
    # A reset of something that was never set stays, so that a misspelt one is noticed.
    done = {RESET + name for name in params} & reset
    return kept | {name: text for name, text in change.items() if name not in done}


@dataclass(frozen=True)
class Experiment:
    title: str
    page: str
    question: str
    answer: str
    start: str = ""  # a link's query
    steps: tuple[str, ...] = ()  # changes to go through while the question stands
    change: str = ""  # the change that comes with the answer
    name: str = ""  # in links and in other lessons; a page's own experiments have one
    hide: tuple[str, ...] = ()  # the parts of the picture that wait for the answer
    free: tuple[str, ...] = ()  # the settings of the student's own attempt
    choices: tuple[str, ...] = ()  # the student picks one before the answer
    correct: str = ""  # one of the choices
    number: str = ""  # the student types this number of the answer's picture, by key or label
    within: float = 0  # how far off that may be

    @cached_property
    def slides(self) -> list[QueryParams]:
        """The settings of each picture in turn. The answer comes with the last."""
        changes = map(links.parse, (self.start, *self.steps, self.change))
        return list(accumulate(changes, _changed))

    @cached_property
    def _slide_masks(self) -> list[Slide]:
        topic = topic_of(self.page)
        *questions, last = [links.read(topic.settings, slide, {})[0] for slide in self.slides]
        masks = []
        for now in questions:
            # A number that is asked for is hidden where the picture is already the answer's.
            is_last = all(now[s] == last[s] for s in topic.settings if s.name not in self.free)
            hide = frozenset(self.hide) | ({self.number} if self.number and is_last else set())
            view, mask = topic.view(now), Slide(hide, attempt=bool(self.free))
            if (slider := view.slider(now)) and last[slider] != now[slider]:
                way = 1 if last[slider] > now[slider] else -1
                mask = replace(mask, hide={*hide, *view.outcome}, slider=slider.name, ahead=way)
            masks.append(mask)
        return [*masks, Slide(attempt=bool(self.free), revealed=True, number=self.number)]

    def slide_for(self, index: int, settings: Settings) -> Slide | None:
        """What a slide hides of this picture, or None if its words are not about this picture.

        The settings must be the slide's, but for those that are `free`. Ask and Pin are free too,
        unless the slide has set them.
        """
        declared, params = topic_of(self.page).settings, self.slides[index]
        meant, errors = links.read(declared, params, settings.tables)
        free = {*self.free, *({ASK.name, PIN.name} - params.keys())}
        same = all(meant[each] == settings[each] for each in declared if each.name not in free)
        return self._slide_masks[index] if same and not errors else None

    @property
    def asks_json(self) -> Json | None:
        """What the student enters. The stage marks it when the answer is revealed."""
        if not (self.choices or self.number):
            return None
        return {
            "choices": list(map(prose_html, self.choices)),
            "correct": self.choices.index(self.correct) if self.choices else None,
            "within": self.within,
        }

    @property
    def view(self) -> str:
        return self.slides[0].get(VIEW.name) or topic_of(self.page).views[0].name


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Experiment, ...]

    @property
    def file_keys(self) -> list[str]:
        sets = {slide.get(DATA.name, "") for step in self.steps for slide in step.slides}
        return sorted(key for key in sets if key.startswith(FILE_PREFIX))

    @property
    def files(self) -> list[str]:
        """The names of the uploaded tables that its pictures need."""
        return sorted({name_in(key) or "" for key in self.file_keys})
