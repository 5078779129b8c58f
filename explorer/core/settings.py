"""The kinds of setting. One declaration gives a control, a link parameter and its checks."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import unquote

from explorer.data.tables import Table
from explorer.wording import listed, show_number

T = TypeVar("T")
N = TypeVar("N", int, float)


@dataclass(frozen=True, eq=False)
class Settings:
    """A value for each setting of a page, and the visitor's tables. Read as `settings[DEGREE]`."""

    values: Mapping[str, Any]
    tables: Mapping[str, Table] = field(default_factory=dict)
    given: Set[str] = frozenset()  # the parameters that the link named

    def __getitem__(self, setting: Setting[T]) -> T:
        value: T = self.values[setting.name]
        return value

    def replace(self, setting: Setting[T], value: T) -> Settings:
        return Settings({**self.values, setting.name: value}, self.tables, self.given)


def resolve(value: T | Callable[[Settings], T], settings: Settings) -> T:
    return value(settings) if callable(value) else value


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """Whatever is given as a function sees the settings that were declared before this one."""

    name: str
    label: str
    help: str
    default: T | Callable[[Settings], T]
    _: KW_ONLY
    when: Callable[[Settings], bool] = lambda _: True  # whether the control does anything now
    always_linked: Callable[[Settings], bool] = lambda _: False  # even at its default
    formerly: str = ""  # its name in links of format 1, where a Choice now has that name

    def read(self, text: str, settings: Settings) -> T:
        """The value that a link's text stands for, or a ValueError that says what is valid."""
        raise NotImplementedError

    def write(self, value: T) -> str:
        return str(value)


def read_number(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise ValueError("it is not a number")
    return value + 0.0  # −0 is 0


def write_number(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def show_percent(share: float) -> str:
    return f"{100 * share:.4g}%"


@dataclass(frozen=True, eq=False)
class Range(Setting[N]):
    """A slider rests on `stops`; a link may give any value between the finite ones."""

    stops: Sequence[N]
    _: KW_ONLY
    show: Callable[[N], str] = show_number

    def show_all(self, values: Iterable[N], settings: Settings) -> list[str]:
        """What the slider reads at these values."""
        return list(map(self.show, values))

    def within(self, text: str) -> float:
        value = read_number(text)
        first, last = self.stops[0], self.stops[-1]
        low = first if math.isfinite(first) else self.stops[1]
        high = last if math.isfinite(last) else self.stops[-2]
        if not (low <= value <= high or value in (first, last)):
            raise ValueError(f"it must lie between {show_number(low)} and {show_number(high)}")
        return value


@dataclass(frozen=True, eq=False)
class Number(Range[float]):
    _: KW_ONLY
    unit: Callable[[Settings], float] = lambda _: 1.0  # what a link's 1 is, as the slider reads

    def show_all(self, values: Iterable[float], settings: Settings) -> list[str]:
        unit = self.unit(settings)
        return [self.show(value * unit) for value in values]

    def read(self, text: str, settings: Settings) -> float:
        return self.within(text)

    def write(self, value: float) -> str:
        return write_number(value)


class Integer(Range[int]):
    def read(self, text: str, settings: Settings) -> int:
        value = self.within(text)
        if value != int(value):
            raise ValueError("it must be a whole number")
        return int(value)


def evenly(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(low + step * i, 10) for i in range(round((high - low) / step) + 1))


def decades(low: int, high: int, marks: Sequence[float] = (1, 2, 5)) -> tuple[float, ...]:
    """Round numbers from 10^low to 10^high, about evenly spaced on a logarithmic scale."""
    stops = (float(f"{mark}e{power}") for power in range(low, high) for mark in marks)
    return (*stops, float(f"1e{high}"))


Options = Mapping[str, str]  # from the value in a link to its label


def _one_of(text: str, options: Options) -> str:
    if text in options:
        return text
    for option in options:
        if option.casefold() == text.strip().casefold():
            return option
    shown = listed(options, len(options), 12)
    raise ValueError(f"the choices are {shown}" if options else "there is nothing to choose here")


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    options: Options | Callable[[Settings], Options]

    def read(self, text: str, settings: Settings) -> str:
        return _one_of(text, resolve(self.options, settings))


def join_names(names: Sequence[str]) -> str:
    return ",".join(name.replace("%", "%25").replace(",", "%2C") for name in names)


def split_names(text: str) -> tuple[str, ...]:
    return tuple(unquote(name) for name in text.split(",") if name)


@dataclass(frozen=True, eq=False)
class MultiChoice(Setting[tuple[str, ...]]):
    options: Options | Callable[[Settings], Options]
    max_chosen: int
    every: Callable[[Settings], Sequence[str]] | None = None  # what "all" means, if not all options

    def read(self, text: str, settings: Settings) -> tuple[str, ...]:
        options = resolve(self.options, settings)
        names: Iterable[str] = split_names(text)
        if text == "all" and text not in options:
            names = self.every(settings) if self.every else options
        chosen = {_one_of(name, options) for name in names}
        if len(chosen) > self.max_chosen:
            raise ValueError(f"at most {self.max_chosen} can be chosen")
        return tuple(option for option in options if option in chosen)

    def write(self, value: tuple[str, ...]) -> str:
        return join_names(value)


class Switch(Setting[bool]):
    def read(self, text: str, settings: Settings) -> bool:
        word = text.strip().casefold()
        if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise ValueError("it must be true or false")
        return word in ("true", "yes", "on", "1")

    def write(self, value: bool) -> str:
        return "true" if value else "false"


class OptionalNumber(Setting[float | None]):
    """A number with no natural range, typed into a box that may be left empty."""

    def read(self, text: str, settings: Settings) -> float | None:
        if not (text := text.strip()):
            return None
        if re.fullmatch(r"[-−+]?[1-9]\d{0,2},\d{3}", text):
            readings = text.replace(",", ""), text.replace(",", ".")
            raise ValueError("it could be {} or {}, so type one of those".format(*readings))
        if re.fullmatch(r"[-−+]?\d{1,3}(,\d{3}){2,}|[-−+]?\d{1,3}(,\d{3})+\.\d*", text):
            text = text.replace(",", "")
        value = read_number(text.replace(",", "."))
        if abs(value) > 1e100:
            raise ValueError("it is too large")
        return value

    def write(self, value: float | None) -> str:
        return "" if value is None else write_number(value)


@dataclass(frozen=True, eq=False)
class Text(Setting[str]):
    """Typed text. A `private` one stays with its visitor, and out of every link."""

    max_bytes: int
    private: bool = False

    def read(self, text: str, settings: Settings) -> str:
        if len(text.encode(errors="replace")) > self.max_bytes:
            raise ValueError(f"it is longer than the limit of {self.max_bytes:,} bytes")
        return text


@dataclass(frozen=True, eq=False)
class Encoded(Setting[T]):
    """A setting that gestures change, with a text form of its own and no control."""

    decode: Callable[[str], T]
    encode: Callable[[T], str]

    def read(self, text: str, settings: Settings) -> T:
        return self.decode(text)

    def write(self, value: T) -> str:
        return self.encode(value)
