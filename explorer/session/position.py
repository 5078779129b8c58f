"""A position among a page's experiments, or in a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from explorer.core.links import QueryParams
from explorer.lessons.lesson import Experiment, Lesson
from explorer.lessons.library import find_lesson
from explorer.lessons.reader import experiments_of
from explorer.wording import shorten

RETURN = "return"  # the position in a lesson that an experiment interrupted: STEP.BEAT.LESSON
PARAMETERS = ("lesson", "step", "try", "beat", RETURN)


@dataclass(frozen=True)
class LessonPosition:
    lesson: Lesson
    name: str  # the lesson's, in links; empty for a page's own experiments
    step: int = 0
    slide: int = 0  # `beat` in links
    interrupted: "LessonPosition | None" = None

    @property
    def experiment(self) -> Experiment:
        return self.lesson.steps[self.step]

    @property
    def revealed(self) -> bool:
        return self.slide == len(self.experiment.slides) - 1

    @property
    def in_lesson(self) -> "LessonPosition | None":
        """This position if it is in a lesson, or the one that it interrupted."""
        return self if self.name else self.interrupted

    @property
    def texts(self) -> QueryParams:
        beat = {"beat": str(self.slide)} if self.slide else {}
        if self.name:
            return {"lesson": self.name, "step": str(self.step + 1), **beat}
        back = self.interrupted
        way_back = {RETURN: f"{back.step + 1}.{back.slide}.{back.name}"} if back else {}
        return {"try": self.experiment.name, **beat, **way_back}

    def next(self) -> "LessonPosition":
        if not self.revealed:
            return replace(self, slide=self.slide + 1)
        if self.interrupted or self.step + 1 == len(self.lesson.steps):
            return self.interrupted or self
        return replace(self, step=self.step + 1, slide=0)

    def previous(self) -> "LessonPosition":
        if self.slide:
            return replace(self, slide=self.slide - 1)
        if self.interrupted or not self.step:
            return self.interrupted or self
        slides = len(self.lesson.steps[self.step - 1].slides)
        return replace(self, step=self.step - 1, slide=slides - 1)

    def keeps(self, setting: str, to: "LessonPosition") -> bool:
        """A student's own value stays through an experiment, unless the experiment changes it."""
        experiment = self.experiment
        if to.experiment is not experiment or setting not in experiment.free:
            return False
        before, after = (experiment.slides[at.slide].get(setting) for at in (self, to))
        return before == after

    def within(self, lesson: Lesson) -> "LessonPosition":
        """The same position after the lesson was edited, or the nearest."""
        step = min(self.step, len(lesson.steps) - 1)
        slide = min(self.slide, len(lesson.steps[step].slides) - 1)
        return replace(self, lesson=lesson, step=step, slide=slide)


def _integer(texts: QueryParams, name: str, low: int, high: int) -> int:
    text = texts.get(name, str(low))
    if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise ValueError(
            f"{name}={shorten(text)} was not used: it must lie between {low} and {high}."
        )
    return int(text)


def read_position(
    page: str, texts: QueryParams, own: Mapping[str, Lesson]
) -> LessonPosition | None:
    """Raises ValueError, with a notice, for a position that does not exist."""
    if name := texts.get("lesson"):
        if not (lesson := own.get(name) or find_lesson(name)):
            raise ValueError(f"lesson={shorten(name)} was not used: there is no such lesson here.")
        position = LessonPosition(lesson, name, _integer(texts, "step", 1, len(lesson.steps)) - 1)
    elif name := texts.get("try"):
        names = [experiment.name for experiment in experiments_of(page)]
        if name not in names:
            raise ValueError(f"try={shorten(name)} was not used: this page has no such experiment.")
        back = dict(
            zip(("step", "beat", "lesson"), texts.get(RETURN, "").split(".", 2), strict=False)
        )
        experiments = Lesson("", experiments_of(page))
        position = LessonPosition(
            experiments, "", names.index(name), 0, read_position(page, back, own)
        )
    else:
        return None
    return replace(position, slide=_integer(texts, "beat", 0, len(position.experiment.slides) - 1))
