"""What a tree's questions and leaves are called."""

import re
from functools import lru_cache
from string import ascii_lowercase

import numpy as np

from algorithms.tree import Groups, Question, Threshold, Tree
from explorer.data.feature import Feature
from explorer.data.sample import Sample
from explorer.figures.text import digits_for, number
from explorer.wording import shorten_all


def _letter(position: int) -> str:
    before, last = divmod(position, 26)
    return (_letter(before - 1) if before else "") + ascii_lowercase[last]


def leaf_letters(tree: Tree) -> dict[int, str]:
    """By node number. Small letters, since capitals name the generated classes."""
    return {leaf.number: _letter(position) for position, leaf in enumerate(tree.leaves)}


def column_name(sample: Sample, column: int, max_length: int = 1000) -> str:
    """Without its unit, for which there is seldom room, unless only that tells it from another."""
    return shorten_all(_without_units(sample.features), max_length)[column]


@lru_cache(maxsize=64)
def _without_units(features: tuple[Feature, ...]) -> tuple[str, ...]:
    bare = [re.sub(r"(?<=\S) \([^()]{1,5}\)$", "", feature.name) for feature in features]
    return tuple(b if bare.count(b) == 1 else f.name for b, f in zip(bare, features, strict=True))


def threshold_digits(sample: Sample, question: Threshold) -> int:
    return digits_for(question.threshold, float(np.ptp(sample.X[:, question.column])))


def group_text(sample: Sample, question: Groups, branch: int, max_length: int = 1000) -> str:
    levels = shorten_all(sample.features[question.column].levels, max_length)
    return ", ".join(levels[int(code)] for code in question.groups[branch])


def branch_text(sample: Sample, question: Question, branch: int, *, in_full: bool = False) -> str:
    """What holds of the question's column down one branch, such as "≤ 42.35"."""
    if isinstance(question, Threshold):
        digits = threshold_digits(sample, question)
        value = (
            f"{question.threshold:.{digits + 3}g}"
            if in_full
            else number(question.threshold, digits)
        )
        return f"{'≤>'[branch]} {value}"
    group = group_text(sample, question, branch, 1000 if in_full else 12)
    return f"= {group}" if len(question.groups[branch]) == 1 else f"∈ {{{group}}}"
