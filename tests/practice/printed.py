"""A problem as a student has it on paper: its words and its table, and no answer."""

import re
from fractions import Fraction
from functools import cache

from explorer.practice.text import plain

NUMBER = r"[-−+]?\d+(?:\.\d+)?(?:/\d+)?%?"


@cache
def _read(text):
    """A number exactly, as an int or a Fraction. Any other text stays as it is."""
    if not re.fullmatch(NUMBER, text):
        return text
    value = Fraction(text.replace("−", "-").rstrip("%")) / (100 if "%" in text else 1)
    return int(value) if value.denominator == 1 else value


class Printed:
    def __init__(self, problem):
        self.text = " ".join([problem.statement, *(step.question for step in problem.steps)])
        self.rows = {
            name: [_read(plain(cell)) for cell in row] for name, row in problem.table.items()
        }

    def __getitem__(self, name):
        return self.rows[name]

    def labelled_points(self):
        """(class, (x₁, x₂)) for each column of the table."""
        return list(zip(self["Class"], zip(self["$x_1$"], self["$x_2$"], strict=True), strict=True))

    def numbers(self, pattern):
        """Those at each # of a piece of the text, such as "C = #"."""
        found = re.search(re.escape(pattern).replace(r"\#", f"({NUMBER})"), self.text)
        assert found, (pattern, self.text)
        return [_read(text) for text in found.groups()]

    def number(self, pattern):
        (value,) = self.numbers(pattern)
        return value


def clear_best(scores, lead=0.005):
    """The key with the highest score, which must not be a tie or nearly one."""
    *_, second, best = sorted(scores, key=scores.get)
    assert scores[best] - scores[second] >= lead, scores
    return best
