"""A line of a derivation. Each side carries its own value, so that the line can be checked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algorithms.types import Floats
from explorer.figures.text import tex

TOLERANCE = 1e-6
MAX_TERMS = 4

# LaTeX and its value. A string alone is arithmetic on printed numbers, and is checked as printed.
Side = tuple[str, ArrayLike] | str


@dataclass(frozen=True, eq=False)
class Equation:
    sides: Sequence[Side]
    sign: str  # "=" or "≤"
    scale: float  # the size of the terms, where they cancel and leave only round-off
    shows_value: bool

    @property
    def values(self) -> list[Floats]:
        return [np.asarray(s[1], dtype=np.float64) for s in self.sides if not isinstance(s, str)]

    @property
    def tolerance(self) -> float:
        return TOLERANCE * max(self.scale, *(np.abs(own).max(initial=0) for own in self.values))

    @property
    def holds(self) -> bool:
        gaps = (left - right for left, right in pairwise(self.values))
        return all(np.isfinite(own).all() for own in self.values) and all(
            np.all((np.abs(gap) if self.sign == "=" else gap) <= self.tolerance) for gap in gaps
        )

    def pieces(self) -> list[str]:
        """LaTeX, in the parts between which a long line may break."""
        texts = [side if isinstance(side, str) else side[0] for side in self.sides]
        values = [vector(np.where(np.abs(v) > TOLERANCE * self.scale, v, 0)) for v in self.values]
        if self.sign != "=":
            parts = zip(texts, values, strict=True)
            texts = [f"{text} = {value}" if self.shows_value else text for text, value in parts]
        elif self.shows_value and texts[-1] not in ("0", "1", values[-1]):
            texts.append(values[-1])
        texts = [text for text in texts if text]  # a working that was too long to write out
        opening = rf" \allowbreak {self.sign} ".join(texts[:2])
        return [opening, *(rf"{{}} {self.sign} {text}" for text in texts[2:])]


def equal(*sides: Side, scale: float = 0, value: bool = True) -> Equation:
    """Compute each side as it is written. The common value is printed last, if `value`."""
    return Equation(sides, "=", scale, value)


def at_most(*sides: tuple[str, ArrayLike], scale: float = 0, value: bool = True) -> Equation:
    return Equation(sides, "≤", scale, value)


def derivative(function: Callable[[complex], Any], at: float = 0) -> float:
    """Measured by a tiny imaginary step, which unlike a difference loses no digits."""
    return float(np.imag(function(at + 1e-30j)) / 1e-30)


def vector(values: ArrayLike) -> str:
    """A number, or the first few of many, in brackets."""
    numbers = np.asarray(values, dtype=np.float64)
    if not numbers.ndim:
        return tex(float(numbers))
    shown = [f"{{{tex(value)}}}" for value in numbers.ravel()[:MAX_TERMS]]
    return "(" + r",\ ".join(shown + ["…"] * (numbers.size > MAX_TERMS)) + ")"


def factor(value: float, digits: int = 3) -> str:
    """A number that follows an operator or takes a power, in brackets if it needs them."""
    text = tex(value, digits)
    return f"({text})" if value < 0 or r"\times" in text else text


def added(terms: Iterable[str]) -> str:
    """A sum written out, or nothing if it is too long to read."""
    terms = list(terms)
    return " + ".join(terms).replace("+ -", "- ") if len(terms) <= MAX_TERMS else ""


def products(left: Iterable[float], right: Iterable[float]) -> str:
    """A dot product written out, or nothing if it is too long to read."""
    return added(rf"{tex(a)} \times {factor(b)}" for a, b in zip(left, right, strict=True))


def score_working(w: Iterable[float], x: Iterable[float], b: float) -> str:
    """w·x + b written out, or nothing if it is too long to read."""
    working = products(w, x)
    return working and rf"{working} \allowbreak {tex(b, signed=True)}"
