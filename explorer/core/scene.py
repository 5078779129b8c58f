"""A scene: all that a page shows for given settings."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from algorithms.types import Floats, Labels
from explorer.data.sample import Sample
from explorer.figures.figure import Cell, Columns, Figure
from explorer.figures.palette import MUTED
from explorer.figures.text import number


@dataclass(frozen=True)
class Stat:
    """One of the numbers beside the plot."""

    key: str  # such as "test_error": stable, and unique in its scene, while a label may be reworded
    label: str
    value: float
    show: Callable[[float], str] = number
    _: KW_ONLY
    code: str = ""  # an expression that gives the value once the scene's script has run
    setup: str = ""  # lines that `code` needs, and the fit does not
    color: str = ""

    @property
    def needs_test_rows(self) -> bool:
        return any(name in self.setup + self.code for name in ("X_test", "y_test"))


@dataclass(frozen=True)
class Part:
    label: str
    value: float
    working: str = ""  # how the value comes about, such as "0.5 × 0.213 / 0.140"
    color: str = MUTED
    constant: bool = False  # a bias or a prior, which is never lumped with the small parts


@dataclass(frozen=True)
class Answer:
    """One place's prediction, worked out. The parts add up to `total`, if there is one."""

    parts: Sequence[Part]
    verdict: str
    total: float | None = None
    _: KW_ONLY
    total_label: str = "Sum"
    rest_label: str = "others"  # for the small parts that are lumped when there are too many
    digits: int = 3  # of the parts and the total
    keeps_side: bool = False  # the side plot is part of the answer, and stays


@dataclass(frozen=True)
class DetailTable:
    """A table below the fold."""

    title: str
    columns: Columns

    @staticmethod
    def of_rows(title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> "DetailTable":
        return DetailTable(title, dict(zip(header, zip(*rows, strict=True), strict=True)))


@dataclass(frozen=True)
class Card:
    """A link to another page."""

    page: str
    title: str
    menu: str
    question: str
    figure: Figure | None


@dataclass(frozen=True, eq=False)
class Scene:
    main: Figure | None
    side: Figure | None = None
    numbers: Sequence[Stat] = ()
    formula: str = ""  # LaTeX, on one line, with its values in place
    caption: str = ""  # the one thing to notice, shown while no experiment is open
    _: KW_ONLY
    hint: str = ""  # what to drag or click; it follows the caption, except in a handout
    comparison: str = ""  # the student's own attempt beside the best; it follows an answer too
    warning: str = ""
    basis: str = ""  # what the numbers rest on, where that is not the sample's test rows
    answer: Answer | None = None
    stops: Sequence[float] | None = None  # the main slider's, where they depend on the fit
    details: Callable[[], Sequence[DetailTable]] = tuple  # built only on demand
    predict: Callable[[Floats], Labels] | None = None  # of the sample's inputs, as the plot shades
    outputs: Callable[[], Columns] = dict  # with no target: what the model gives each point
    script: str = ""  # Python that fits `model`; a sample is there as X, y, X_test, y_test
    peer: str = ""  # the same with scikit-learn, fitting `peer`, where it has an equivalent
    curve: Callable[[], DetailTable] | None = (
        None  # the numbers to save, where no figure carries them
    )
    sample: Sample | None = None  # the script's data, where they are not the data source's
    credit: str = ""  # of data that are not the sample's
    cards: Sequence[Card] = ()

    def __getitem__(self, key: str) -> float:
        return {stat.key: stat.value for stat in self.numbers}[key]

    def __contains__(self, key: str) -> bool:
        return any(stat.key == key for stat in self.numbers)
