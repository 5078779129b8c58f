"""An experiment is a page, its settings, a question and the answer. A lesson is a list of them."""

from dataclasses import dataclass
from itertools import accumulate

from explorer import links
from explorer.links import Texts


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

    @property
    def beats(self) -> list[Texts]:
        """The settings of each picture in turn. The answer comes with the last."""
        changes = map(links.parse, (self.start, *self.steps, self.change))
        return list(accumulate(changes, lambda texts, change: texts | change))

    @property
    def view(self) -> str:
        return self.beats[0].get("view", "")


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Experiment, ...]
