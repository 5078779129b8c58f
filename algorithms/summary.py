"""A short `repr` for models and other results, whose arrays would otherwise fill the screen."""

import sys
from collections.abc import Sized
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

MAX_LENGTH = 160
MAX_FIELD = 40  # characters; a longer value is given by its size or its type


def _brief(value: Any) -> tuple[str, bool]:
    """The text, and whether it is the whole value."""
    if isinstance(value, float):
        return f"{value:.4g}", True
    if isinstance(value, np.generic):
        return _brief(value.item())
    if isinstance(value, np.ndarray):
        if value.ndim == 1 and len(value) <= 6:
            text = f"[{', '.join(_brief(item)[0] for item in value)}]"
            if len(text) <= MAX_FIELD:
                return text, True
        return f"<{'×'.join(map(str, value.shape))} array>", False
    if isinstance(value, Sized) and not isinstance(value, str) and len(value) > 6:
        return f"<{len(value)} items>", False
    text = repr(value)
    if len(text) <= MAX_FIELD and "\n" not in text:
        return text, True
    kind = f"{len(value)} items" if isinstance(value, Sized) else type(value).__name__
    return f"<{kind}>", False


def summary(result: Any) -> str:
    """As many of a dataclass's fields as fit: first those that can be shown whole."""
    briefs = {f.name: _brief(getattr(result, f.name)) for f in fields(result) if f.name[0] != "_"}
    names = sorted(briefs, key=lambda name: not briefs[name][1])
    parts = [f"{name}={briefs[name][0]}" for name in names]
    while len(text := f"{type(result).__name__}({', '.join(parts)})") > MAX_LENGTH:
        parts[-2:] = ["…"]
    return text


def shorten_reprs(package: str) -> None:
    """For each dataclass with `eq=False` in the package's loaded modules. Those hold arrays."""
    for name, module in list(sys.modules.items()):
        if name.startswith(f"{package}."):
            for kind in vars(module).values():
                own = isinstance(kind, type) and is_dataclass(kind) and kind.__module__ == name
                if own and "__eq__" not in vars(kind):
                    kind.__repr__ = summary
