"""What a tree's questions and leaves are called."""

import re
from string import ascii_lowercase

import numpy as np

from algorithms.tree import Groups, Question, Threshold, Tree
from explorer.data.sample import Sample
from explorer.figures.text import digits_for, number


def _letter(position: int) -> str:
    before, last = divmod(position, 26)
    return (_letter(before - 1) if before else "") + ascii_lowercase[last]


def leaf_letters(tree: Tree) -> dict[int, str]:
    """By node number. Small letters, since capitals name the generated classes."""
    return {leaf.number: _letter(position) for position, leaf in enumerate(tree.leaves)}


def column_name(sample: Sample, column: int) -> str:
    """Without its unit, for which there is seldom room."""
    return re.sub(r"(?<=\S) \([^()]{1,5}\)$", "", sample.features[column].name)


def threshold_digits(sample: Sample, question: Threshold) -> int:
    return digits_for(question.threshold, float(np.ptp(sample.X[:, question.column])))


def group_text(sample: Sample, question: Groups, branch: int) -> str:
    levels = sample.features[question.column].levels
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
    group = group_text(sample, question, branch)
    return f"= {group}" if len(question.groups[branch]) == 1 else f"∈ {{{group}}}"
