"""A lesson as its file's tables, and as TOML that is easy to edit by hand."""

import re
from typing import Any

import tomli_w

from explorer.lessons.lesson import Lesson
from explorer.lessons.reader import FORMAT

_ORDER = (
    "name",
    "title",
    "page",
    "start",
    "question",
    "choices",
    "correct",
    "number",
    "within",
    "hide",
    "free",
    "steps",
    "change",
    "answer",
)
_HEADER = """\
# An ML Explorer lesson. Open it on the Lessons page, or with: ml-explorer --lesson FILE
# A step shows `start` with its question, then makes `change` and gives the answer.
# Both are written as a page's link is, after the "?". Put $formulas$ in 'single quotes'.
"""


def lesson_data(lesson: Lesson) -> dict[str, Any]:
    """What `lesson_from` takes. Every step is written out, so that it can be edited."""
    steps = [
        {
            key: list(value) if isinstance(value, tuple) else value
            for key in _ORDER
            if (value := getattr(step, key))
        }
        for step in lesson.steps
    ]
    return {"format": FORMAT, "title": lesson.title, "step": steps}


def _line(key: str, value: object) -> str:
    # tomli_w would double every backslash of a formula.
    if isinstance(value, str) and re.search(r"[\\$]", value) and value.isprintable():
        for quote in ("'", "'''"):
            if quote not in value:
                return f"{key} = {quote}{value}{quote}\n"
    return tomli_w.dumps({key: value})


def lesson_toml(lesson: Lesson) -> str:
    top = _HEADER + _line("format", FORMAT) + _line("title", lesson.title)
    steps = (
        "[[step]]\n" + "".join(_line(key, value) for key, value in step.items())
        for step in lesson_data(lesson)["step"]
    )
    return "\n".join([top, *steps])
