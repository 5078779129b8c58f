"""A problem as the stage and a printed sheet take it."""

import re

from explorer.figures.figure import Figure, Json, figure_json
from explorer.lessons.prose import prose_html
from explorer.practice.marking import ROUNDING, scheme_json
from explorer.practice.problem import Problem
from explorer.practice.text import plain

_BREAK = re.compile(r"[({\[]|[)}\]]| (?=[-+=≈] )")


def _in_pieces(formula: re.Match[str]) -> str:
    """MathML does not wrap, so a long formula is cut before its outermost signs."""
    depth = 0

    def cut(mark: re.Match[str]) -> str:
        nonlocal depth
        depth += (mark[0] in "({[") - (mark[0] in ")}]")
        return "$\u200b${}" if mark[0] == " " and depth == 0 else mark[0]

    return _BREAK.sub(cut, formula[0]) if len(formula[0]) > 32 else formula[0]


def markup(text: str) -> str:
    return prose_html(re.sub(r"\$[^$]+\$", _in_pieces, text))


def problem_json(problem: Problem) -> Json:
    page, _, link = problem.link.partition("?")
    figure = problem.figure
    return {
        "statement": markup(problem.statement),
        "table": [
            [markup(plain(cell)) for cell in (name, *row)] for name, row in problem.table.items()
        ],
        "rounding": ROUNDING,
        "steps": [
            {
                "question": markup(step.question),
                "hint": markup(step.hint),
                "working": list(map(markup, step.working)),
                **scheme,
            }
            for step, scheme in zip(problem.steps, scheme_json(problem, markup), strict=True)
        ],
        "live": {"page": page, "link": link, "note": problem.live_note},
        "solution": figure_json(Figure(figure.x, figure.y, problem.solution))["data"]
        if figure
        else [],
    }
