"""Numbers and names as a page shows them."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

import numpy as np

from algorithms.types import Floats
from explorer.data.sample import Sample
from explorer.wording import shorten, shorten_all

Numbers = TypeVar("Numbers", float, Floats)

ROUND_OFF = 1e-12

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def lowered(index: int) -> str:
    return str(index).translate(_LOWERED)


def _parts(value: float, digits: int) -> tuple[str, int | None]:
    """The digits, and the power of ten if one is needed."""
    if not math.isfinite(value) or value == 0:
        return ("0" if value == 0 else "∞" if value > 0 else "-∞" if value < 0 else "–"), None
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -4 <= power < 6:
        return f"{value:,.{max(digits - 1 - power, 0)}f}", None
    return mantissa, power


def without_round_off(values: Numbers, scale: float | Floats) -> Numbers:
    """0 for each value that is only the rounding error of arithmetic on numbers of this size."""
    cleaned: Any = np.where(np.abs(values) < ROUND_OFF * scale, 0.0, values)[()]
    return cast("Numbers", cleaned)


def number(value: float, digits: int = 3) -> str:
    text, power = _parts(value, digits)
    return text.replace("-", "−") + ("" if power is None else f"×10{raised(power)}")


def percent(value: float) -> str:
    return "–" if math.isnan(value) else f"{value:z.1%}".replace("-", "−")


def count(value: float) -> str:
    return "–" if math.isnan(value) else f"{round(value):,}"


def tex(value: float, digits: int = 3, *, signed: bool = False) -> str:
    """A number for a formula. `signed` makes it the next term of a sum."""
    text, power = _parts(value, digits)
    text = text.replace(",", "{,}").replace("∞", r"\infty ")
    sign = "+" if signed and not text.startswith("-") else ""
    return sign + text + ("" if power is None else rf"\times 10^{{{power}}}")


def linear_tex(weights: Iterable[float], bias: float, symbol: str = "x") -> str:
    """Such as "2 x₁ − 3 x₂ + 1"."""
    terms = (rf"{tex(w, signed=j > 1)}\,{symbol}_{j}" for j, w in enumerate(weights, 1))
    return " ".join([*terms, tex(bias, signed=True)])


def bracketed(numeral: str) -> str:
    """For a divisor or the base of a power, which a power of ten must not break up."""
    return f"({numeral})" if "×" in numeral or r"\times" in numeral else numeral


def tex_name(name: str, max_length: int = 18) -> str:
    """A user's text for a formula. It passes through LaTeX as code points, and so stays text."""
    return r"\text{" + "".join(f"⟦{ord(letter)}⟧" for letter in shorten(name, max_length)) + "}"


def digits_for(value: float, spread: float) -> int:
    """Three, and more for a value that lies far from zero: as many decimals as its range has."""
    if not (0 < spread < abs(value) < math.inf):
        return 3
    return 3 + min(math.floor(math.log10(abs(value))) - math.floor(math.log10(spread)), 12)


def class_name(sample: Sample, k: int, max_length: int = 14) -> str:
    return shorten_all(sample.classes, max_length)[k]


def class_tex(sample: Sample, k: int) -> str:
    return tex_name(class_name(sample, k, 18))


def input_name(sample: Sample, column: int, max_length: int = 16) -> str:
    return shorten_all(sample.input_names, max_length)[column]


def input_digits(sample: Sample, column: int, value: float) -> int:
    return digits_for(value, float(np.ptp(sample.X[:, column])) if len(sample.y) else 0)


def input_number(sample: Sample, column: int, value: float) -> str:
    return number(value, input_digits(sample, column, value))


def target_digits(sample: Sample, value: float) -> int:
    return digits_for(value, sample.frame.size[1])


def feature_name(sample: Sample, j: int, max_length: int = 20) -> str:
    return shorten_all(tuple(feature.name for feature in sample.features), max_length)[j]


def value_text(sample: Sample, j: int, value: float, max_length: int = 14) -> str:
    """A feature's value, in the data's own units: a category by name, a number to enough digits."""
    if levels := sample.features[j].levels:
        return shorten_all(levels, max_length)[min(max(round(value), 0), len(levels) - 1)]
    return number(
        value, digits_for(value, float(np.ptp(sample.rows[:, j])) if len(sample.y) else 0)
    )


def place_texts(sample: Sample, place: Sequence[float]) -> list[str]:
    """A place on the plot, an axis at a time."""
    if sample.projection:
        return [number(value) for value in place]
    return [value_text(sample, j, place[j]) for j in range(sample.plotted)]
