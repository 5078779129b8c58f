"""The query point and its neighbours: their marks, their vote and their table."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.neighbours.knn import KNN, count_votes, majority
from algorithms.neighbours.search import distances
from algorithms.types import Floats, Ints
from explorer.core.posterior import posterior_answer
from explorer.core.scene import Answer, DetailTable
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import dots, line, rings, segments, xy
from explorer.figures.palette import ACCENT
from explorer.figures.plane import point_size
from explorer.figures.text import class_name, class_tex, tex
from explorer.wording import counted

MAX_SPOKES = 25


def hint(settings: Settings) -> str:
    return "" if settings[ASK] else "Choose Ask to move the query point."


def query_place(sample: Sample, settings: Settings) -> Floats:
    """Where the visitor has asked or, until then, the middle of the plot."""
    return np.asarray(settings[ASK] or sample.frame.corner + sample.frame.size / 2)


@dataclass(frozen=True, eq=False)
class Query:
    sample: Sample
    model: KNN
    place: Floats
    x: Floats  # (1, D), as the model takes it

    @cached_property
    def rows(self) -> Ints:
        return np.asarray(self.model.neighbours(self.x)[0])

    @cached_property
    def distances(self) -> Floats:
        return np.asarray(distances(self.x, self.model.X[self.rows], self.model.metric)[0])

    @cached_property
    def votes(self) -> Ints:
        labels = self.model.labels[self.rows][None]
        return np.asarray(count_votes(labels, len(self.model.classes))[0])

    @cached_property
    def winner(self) -> int:
        """A position among the model's classes."""
        return int(majority(self.model.labels[self.rows][None], len(self.model.classes))[0])

    def spokes(self) -> Trace:
        ends = self.sample.points[self.rows if len(self.rows) <= MAX_SPOKES else []]
        x, y = self.place
        return segments(*xy(ends), x, y, ACCENT, width=2, name="To a neighbour")

    def marks(self) -> list[Trace]:
        size, width = point_size(self.sample) + 8, 2 if len(self.rows) <= MAX_SPOKES else 1
        return [
            rings(*xy(self.sample.points[self.rows]), ACCENT, size=size, width=width),
            dots(*xy(self.place[None]), ACCENT, size=17, symbol="x", name="Query x"),
        ]

    def outline(self, factors: Floats) -> Trace:
        """The places as far from the query as its last neighbour, for a model of two features."""
        if self.sample.plane:
            return line([], [], ACCENT, width=2)
        angles = np.linspace(0, 2 * np.pi, 121)
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        rays /= distances(rays, np.zeros((1, 2)), self.model.metric)
        edge = self.sample.inputs_to_plot((self.x + self.distances[-1] * rays) / factors)
        return line(*xy(edge), ACCENT, width=2, name="Neighbourhood")

    def formula(self) -> str:
        name = class_tex(self.sample, self.model.classes[self.winner])
        votes, k = self.votes[self.winner], self.model.k
        return (
            rf"P({name} | \mathbf{{x}}) = \text{{votes for }} {name}\,/\,k"
            rf" = {votes}/{k} = {tex(votes / k)}"
        )

    def answer(self) -> Answer:
        classes, k = self.model.classes, self.model.k
        workings = [f"{counted(int(votes), 'vote')} / {k}" for votes in self.votes]
        name = class_name(self.sample, classes[self.winner])
        verdict = f"So the class is {name}, with {self.votes[self.winner]} of {counted(k, 'vote')}."
        if np.count_nonzero(self.votes == self.votes.max()) > 1:
            verdict = f"The vote is tied. Of the tied classes {name} is nearest, so it wins."
        answer = posterior_answer(self.sample, classes, self.votes / k, workings)
        return replace(answer, verdict=verdict)

    def table(self) -> list[DetailTable]:
        columns = {
            "Rank": np.arange(1, len(self.rows) + 1),
            "Point": self.rows + 1,
            "Class": np.array(self.sample.classes)[self.sample.y[self.rows]],
            "Distance": self.distances,
        }
        return [DetailTable("The query's neighbours", columns)]


def basis(sample: Sample, k: int) -> str:
    """What the numbers rest on, and what could mislead about the distances."""
    notes = [sample.basis]
    if k > len(sample.y):
        notes.append(f"k is {len(sample.y)} here, as there are no more points.")
    if sample.is_wide:
        notes.append("Distance counts every feature, so a neighbour may look far away.")
    elif sample.one_scale_ratio is None:
        notes.append("The axes are not to one scale, so a neighbour may look far away.")
    return " ".join(notes)
