"""A practice problem: its data, and steps that each ask for some numbers or for a choice.

All text is lesson text, with *emphasis* and $formulas$.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random

from explorer.figures.figure import Figure, Trace


class Unsuitable(Exception):
    """These numbers make a poor problem, so others are drawn."""


def require(condition: object) -> None:
    if not condition:
        raise Unsuitable


@dataclass(frozen=True)
class Blank:
    """A number to type. A formula names earlier blanks by their keys, as in "ln(1 / error)"."""

    key: str
    label: str
    value: float
    follows: str = ""  # the formula that gives the value from earlier blanks, if it needs any
    mistakes: Mapping[str, float | str] = field(default_factory=dict)  # advice: value or formula
    _: KW_ONLY
    exact: bool = False  # a count


@dataclass(frozen=True)
class Option:
    label: str
    place: Sequence[float] = ()  # on the plot: a point (x, y), or a line (x0, y0, x1, y1)


@dataclass(frozen=True)
class Choose:
    """One of the options or, if `right` is a set or a list, all that apply. Both go by label."""

    key: str
    options: Sequence[Option]
    right: str | Collection[str]
    # A formula an option. The highest is chosen or, of several, each that is at least 0.
    follows: Sequence[str] = ()
    mistakes: Mapping[str, str | Collection[str]] = field(default_factory=dict)  # advice: choice


@dataclass(frozen=True)
class Step:
    question: str  # a sheet prints them all, so none may give an earlier answer away
    asks: Sequence[Blank] | Choose
    hint: str
    working: Sequence[str]  # lines


@dataclass(frozen=True, eq=False)
class Problem:
    statement: str
    table: Mapping[str, Sequence[str | float]]  # by row; the first row heads the columns
    steps: Sequence[Step]
    link: str  # the live picture of the same data, such as "svm?C=inf&points=…"
    figure: Figure | None = None
    solution: Sequence[Trace] = ()  # drawn under the figure's traces once the problem is done
    live_note: str = ""  # plain text: how the live picture differs from the problem, if it does

    @property
    def blanks(self) -> list[Blank]:
        return [b for step in self.steps if not isinstance(step.asks, Choose) for b in step.asks]


@dataclass(frozen=True, eq=False)
class Kind:
    name: str  # in links, so it is unique among all pages, and stays
    title: str
    draw: Callable[[Random], Problem]  # may raise Unsuitable, and is then called again
