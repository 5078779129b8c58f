"""The labels of a tree's diagram, each in the fullest form that fits its room, in pixels."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from algorithms.tree import Groups, Question, Threshold
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import boxes, text_labels
from explorer.figures.palette import PAPER
from explorer.figures.tree_text import branch_text, column_name, group_text

FONT = 14
LINE = 18  # the height of a line of text


class Label(NamedTuple):
    x: float
    y: float
    text: str

    @property
    def box(self) -> tuple[float, float, float, float]:
        dx, dy = _width(self.text) / 2, (LINE * (self.text.count("\n") + 1) + 3) / 2
        return self.x - dx, self.x + dx, self.y - dy, self.y + dy


def _ems(letter: str) -> float:
    if letter in " .,ijlt₁₂":
        return 0.33
    if letter in "mwMW…@%" or ord(letter) > 0x2E00:
        return 1.0
    return 0.65 if letter.isupper() else 0.53


def _width(text: str) -> float:
    return 7 + FONT * max(sum(map(_ems, row)) for row in text.split("\n"))


@lru_cache(maxsize=256)
def _cuts(text: str) -> tuple[str, ...]:
    """The text on one line, and ever shorter beginnings of it."""
    text = " ".join(text.split())
    lengths = range(min(len(text) - 2, 60), 1, -1)
    return text, *(text[:kept].rstrip() + "…" for kept in lengths)


@lru_cache(maxsize=256)
def _short_names(name: str) -> tuple[str, ...]:
    """Such as "Bill length", "B. length", "B. l.", "Bi…"."""
    whole, *cuts = _cuts(name)
    parts = whole.split()[:4]
    initials = [f"{part[0]}." for part in parts]
    shortened = (" ".join(initials[:k] + parts[k:]) for k in range(1, len(parts) + 1))
    return whole, *(shortened if 1 < len(parts) < 4 else ()), *cuts


def _first_to_fit(texts: Iterable[str], room: float) -> str:
    return next((text for text in texts if _width(text) <= room), "")


def cut_to_fit(text: str, room: float) -> str:
    return _first_to_fit(_cuts(text), room)


def _name(sample: Sample, column: int, room: float) -> str:
    """The fullest form that fits and could be no other column's, if there is one."""
    names = [_short_names(column_name(sample, j)) for j in range(len(sample.features))]
    whole, *shorter = names.pop(column)
    distinct = (form for form in shorter if not any(form in other for other in names))
    apart = (column_name(sample, column, max_length) for max_length in (24, 18, 14, 11, 8, 6))
    return _first_to_fit(chain([whole], distinct, apart), room)


def branch_label(sample: Sample, question: Groups, branch: int, room: float) -> str:
    """A branch's values, each cut so that it is still told from the others."""
    forms = [
        group_text(sample, question, branch, max_length) for max_length in (60, 20, 14, 10, 7, 5)
    ]
    return _first_to_fit(forms, room) or cut_to_fit(forms[-1], room)


def question_text(sample: Sample, question: Question, room: float, two_lines: bool) -> str:
    name = column_name(sample, question.column)
    if not isinstance(question, Threshold):
        return _name(sample, question.column, room)
    test = branch_text(sample, question, 0)
    on_one_line = _name(sample, question.column, room - _width(test) + 2)
    if on_one_line == name or not two_lines:
        return on_one_line and f"{on_one_line} {test}"
    above = _name(sample, question.column, room)
    return f"{above}\n{test}" if above and _width(test) <= room else ""


def boxed(labels: Sequence[Label], color: str, edge: str) -> list[Trace]:
    x, y, texts = ([label[k] for label in labels] for k in range(3))
    left, right, bottom, top = np.reshape([label.box for label in labels], (-1, 4)).T
    return [
        boxes(left, right, bottom, top, PAPER, edge=edge),
        text_labels(np.array(x), np.array(y), list(map(str, texts)), color, size=FONT),
    ]
