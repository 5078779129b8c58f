"""One parameter of a user's model as the main slider. Its values may be of any type."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from explorer.core.checked_model import Parameters
from explorer.core.settings import Range, Settings
from explorer.core.user_model import UserModel
from explorer.figures.figure import Axis
from explorer.wording import listed, numbered_apart, shorten, shorten_all

MAX_VALUES = 200
MAX_TICKS = 8
LOG_RATIO = 50  # of the largest value to the smallest


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _is_geometric(values: Sequence[float]) -> bool:
    first, middle, last = values[0], values[len(values) // 2], values[-1]
    return first > 0 and last / first >= LOG_RATIO and middle < 0.4 * last


@dataclass(frozen=True, eq=False)
class Sweep(Range[int]):
    """The setting holds a position among the values, and a link holds the value's text."""

    texts: Sequence[str]
    cases: Sequence[Parameters]
    numbers: Sequence[float]  # the values, if an axis can show them to scale

    def read(self, text: str, settings: Settings) -> int:
        if text in self.texts:
            return self.texts.index(text)
        try:
            return self.texts.index(_text(float(text)))
        except ValueError:
            raise ValueError(f"the values are {listed(self.texts, len(self.texts), 8)}") from None

    def write(self, value: int) -> str:
        return self.texts[value]

    @property
    def places(self) -> Sequence[float]:
        return self.numbers or self.stops

    @property
    def axis(self) -> Axis:
        first, last = self.places[0], self.places[-1]
        if not self.numbers:
            names = list(enumerate(shorten_all(tuple(self.texts), 10)))
            ticks = {float(k): name for k, name in names[:: math.ceil(len(names) / MAX_TICKS)]}
            return Axis(self.label, first - 0.3, last + 0.3, ticks=ticks)
        if _is_geometric(self.numbers):
            return Axis(self.label, first, last, log=True)
        margin = 0.02 * (last - first)
        return Axis(self.label, first - margin, last + margin)


def _text(value: Any) -> str:
    return f"{value:.6g}" if isinstance(value, float) else shorten(str(value), 40)


def _values(name: str, given: Iterable[Any]) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise ValueError(f"sweep needs a list of values for {name!r}, not {given!r}.")
    values = [v.item() if isinstance(v, np.generic) else v for v in islice(given, MAX_VALUES + 1)]
    count = len(values)
    if all(map(_is_number, values)):
        values = sorted(set(values))
    if len(values) < 2 or count > MAX_VALUES:
        raise ValueError(f"sweep needs between 2 and {MAX_VALUES} different values for {name!r}.")
    return values


def sweep_of(user: UserModel, sweep: Mapping[str, Iterable[Any]], taken: Set[str]) -> Sweep:
    """`taken` are the names that the page's other settings have in a link."""
    if not isinstance(sweep, Mapping) or len(sweep) != 1:
        raise ValueError(
            'sweep names one parameter and its values, as in sweep={"k": range(1, 20)}.'
        )
    ((name, given),) = sweep.items()
    present, values = user.parameter(name), _values(name, given)
    texts = numbered_apart(map(_text, values))
    numeric = all(map(_is_number, values))
    as_given = _text(float(present) if numeric and _is_number(present) else present)
    # A logarithmic axis has no place for 0, so 0, 0.01, 0.1, 1 are evenly spaced.
    to_scale = numeric and not (values[0] == 0 and _is_geometric(values[1:]))
    return Sweep(
        f"model_{name}" if name in taken else name,
        shorten(name.rpartition("__")[2], 24),
        f"The model's parameter {name}.",
        texts.index(as_given) if as_given in texts else (len(values) - 1) // 2,
        range(len(values)),
        texts,
        [Parameters({name: value}) for value in values],
        list(map(float, values)) if to_scale else [],
        show=lambda k: texts[k].replace("-", "−") if numeric else texts[k],
    )
