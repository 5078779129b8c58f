"""Works out printed arithmetic, such as 1 - \\frac{0.25}{2}, as a calculator would."""

import math
import re

NUMERAL = re.compile(r"\d+\.\d+|\d{3,}")  # rounded, unlike a bare 1 or 2
GROUP = r"\((" + r"(?:[^()]|\(" * 5 + r"[^()]*" + r"\))*" * 5 + r")\)"  # with brackets inside
FUNCTIONS = {"exp": math.exp, "ln": math.log, "lg": math.log2, "sqrt": math.sqrt, "max": max}
FUNCTIONS |= {"σ": lambda a: (1 + math.tanh(a / 2)) / 2, "π": math.pi, "abs": abs}


def _as_python(latex):
    text = re.sub(r"\\allowbreak|\\[, ]|\{,\}", "", latex).replace("{", "(").replace("}", ")")
    text = re.sub(r"([\d.]+)\\times 10\^\((-?\d+)\)", r"(\1*10**(\2))", text)
    while r"\frac" in text:
        text, found = re.subn(rf"\\frac{GROUP}{GROUP}", r"((\1)/(\2))", text)
        assert found, latex
    text = text.replace(r"\log_2", r"\lg").replace(r"\times", "*").replace("^", "**")
    text = re.sub(r"\\(ln|lg) *([\d.]+)", r"\\\1(\2)", text)
    return re.sub(r"(?<=[\d)]) *(?=[(\\σπ])", "*", text).replace("\\", "")


def worked_out(latex):
    """The value, and how far the rounding of the printed numbers can have moved it."""
    text = _as_python(latex)
    value, doubt = eval(text, FUNCTIONS), 0
    for numeral in NUMERAL.finditer(text):
        nudged = float(numeral[0]) + 0.5 * 10.0 ** -len(numeral[0].partition(".")[2])
        moved = f"{text[: numeral.start()]}{nudged!r}{text[numeral.end() :]}"
        doubt += abs(eval(moved, FUNCTIONS) - value)
    return value, 1.2 * doubt
