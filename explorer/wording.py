"""Names and lists, cut to the length of a label or a message."""

from collections.abc import Iterable
from itertools import islice


def shorten(text: str, most: int = 30) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str) -> str:
    return f"“{shorten(text, 40)}”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(cases: Iterable[object], count: int, most: int = 5) -> str:
    """The first few of `count` cases, such as "a, b and 7 more"."""
    shown = ", ".join(map(str, islice(cases, most)))
    return shown if count <= most else f"{shown} and {count - most:,} more"
