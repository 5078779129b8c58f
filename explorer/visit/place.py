"""A place among a page's experiments, or in a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from explorer.lessons.lesson import Experiment, Lesson
from explorer.lessons.library import find_lesson
from explorer.lessons.reader import experiments_of
from explorer.links import Texts
from explorer.wording import shorten

NAMES = ("lesson", "step", "try", "beat")


@dataclass(frozen=True)
class Place:
    lesson: Lesson
    name: str  # the lesson's, in links; empty for a page's own experiments
    step: int = 0
    beat: int = 0

    @property
    def experiment(self) -> Experiment:
        return self.lesson.steps[self.step]

    @property
    def revealed(self) -> bool:
        return self.beat == len(self.experiment.beats) - 1

    @property
    def texts(self) -> Texts:
        beat = {"beat": str(self.beat)} if self.beat else {}
        if self.name:
            return {"lesson": self.name, "step": str(self.step + 1), **beat}
        return {"try": self.experiment.name, **beat}

    def next(self) -> "Place":
        if not self.revealed:
            return replace(self, beat=self.beat + 1)
        if self.step + 1 == len(self.lesson.steps):
            return self
        return replace(self, step=self.step + 1, beat=0)

    def previous(self) -> "Place":
        if self.beat or not self.step:
            return replace(self, beat=max(self.beat - 1, 0))
        return replace(
            self, step=self.step - 1, beat=len(self.lesson.steps[self.step - 1].beats) - 1
        )


def _whole(texts: Texts, name: str, low: int, high: int) -> int:
    text = texts.get(name, str(low))
    if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise ValueError(
            f"{name}={shorten(text)} was not used: it must lie between {low} and {high}."
        )
    return int(text)


def read_place(page: str, texts: Texts, own: Mapping[str, Lesson]) -> Place | None:
    """Raises ValueError, with a notice, for a place that does not exist."""
    if name := texts.get("lesson"):
        if not (lesson := own.get(name) or find_lesson(name)):
            raise ValueError(f"lesson={shorten(name)} was not used: there is no such lesson here.")
        place = Place(lesson, name, _whole(texts, "step", 1, len(lesson.steps)) - 1)
    elif name := texts.get("try"):
        names = [experiment.name for experiment in experiments_of(page)]
        if name not in names:
            raise ValueError(f"try={shorten(name)} was not used: this page has no such experiment.")
        place = Place(Lesson("", experiments_of(page)), "", names.index(name))
    else:
        return None
    return replace(place, beat=_whole(texts, "beat", 0, len(place.experiment.beats) - 1))
