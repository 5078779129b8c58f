"""Numbers as a problem's text and working write them."""

from collections.abc import Iterable
from fractions import Fraction

from explorer.figures.text import tex

LETTERS = "ABCDEFGHJKLM"  # the names of points


def cleaned(value: float) -> float:
    """Without round-off, which differs between platforms."""
    return float(f"{round(float(value), 10):.9g}") + 0.0


def num(value: float) -> str:
    """For a formula: in full if that takes at most five digits, or else to three."""
    value = cleaned(value)
    return f"{value:g}" if float(f"{value:.5g}") == value and abs(value) >= 1e-4 else tex(value)


def factor(value: float) -> str:
    """In brackets if it is negative."""
    return f"({num(value)})" if cleaned(value) < 0 else num(value)


def total(values: Iterable[float]) -> str:
    """Such as "1 - 2 + 0.5"."""
    return " + ".join(map(num, values)).replace("+ -", "- ")


def squares(values: Iterable[float]) -> str:
    """Such as "1^2 + (-2)^2"."""
    return " + ".join(f"{factor(value)}^2" for value in values)


def products(left: Iterable[float], right: Iterable[float]) -> str:
    """Such as "1 × 2 + (-3) × 4"."""
    return " + ".join(f"{factor(a)} × {factor(b)}" for a, b in zip(left, right, strict=True))


def vector(values: Iterable[float]) -> str:
    return "(" + r",\ ".join(map(num, values)) + ")"


def ratio(value: float) -> str:
    """Such as "3/14", for a value that is known to be a simple fraction."""
    return str(Fraction(float(value)).limit_denominator(10_000))


def plain(value: str | float) -> str:
    """For a table's cell or an option's label."""
    return value if isinstance(value, str) else num(value).replace("-", "−")


def signs(t: Iterable[float]) -> list[str]:
    return ["+1" if target > 0 else "−1" for target in t]


def listing(names: Iterable[str]) -> str:
    """Such as "A, B and C"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
