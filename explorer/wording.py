"""Names and lists, cut to the length of a label or a message."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, zip_longest


def shorten(text: str, most: int = 30) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


@lru_cache(maxsize=512)
def shorten_all(names: tuple[str, ...], most: int = 30) -> tuple[str, ...]:
    """Names that differ still differ: where they start alike, the part that differs is kept."""
    short = {name: shorten(name, most) for name in names}
    for label, alike in _sharing(short):
        start = next(k for k, letters in enumerate(zip_longest(*alike)) if len(set(letters)) > 1)
        for name in alike:
            word = name.rfind(" ", 0, start) + 1
            rest = name[word if start - word < most // 3 else max(start - 1, 0) :]
            rest = shorten(rest, max(2 * most // 3, 2))
            room = max(most - len(rest) - 1, 0)
            short[name] = name if len(name) <= most else f"{label[:room].rstrip()}…{rest}"
    for label, alike in _sharing(short):
        for number, name in enumerate(alike, 1):
            short[name] = f"{label[: most - len(str(number)) - 1].rstrip('…')}…{number}"
    return tuple(short[name] for name in names)


def _sharing(labels: dict[str, str]) -> list[tuple[str, list[str]]]:
    """Each label that stands for several names, with those names."""
    names: dict[str, list[str]] = {}
    for name, label in labels.items():
        names.setdefault(label, []).append(name)
    return [(label, alike) for label, alike in names.items() if len(alike) > 1]


def numbered_apart(names: Iterable[str]) -> list[str]:
    """A name that is taken, in any case of letters, gets a number: "set", "set (2)"."""
    taken: dict[str, str] = {}
    for name in names:
        free, number = name, 1
        while free.casefold() in taken:
            free = f"{name} ({(number := number + 1)})"
        taken[free.casefold()] = free
    return list(taken.values())


def quoted(text: str) -> str:
    return f"“{shorten(text, 40)}”"


def show_number(value: float) -> str:
    return f"{value:,.10g}".replace("inf", "∞").replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(cases: Iterable[object], count: int, most: int = 5) -> str:
    """The first few of `count` cases, such as "a, b and 7 more"."""
    shown = ", ".join(map(str, islice(cases, most)))
    return shown if count <= most else f"{shown} and {count - most:,} more"
