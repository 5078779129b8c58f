"""What the product offers today, in the form that released.json keeps.

`python -m tests.promises.offered` adds what is new to that file, and changes no entry.
"""

import inspect
import json
import math
from pathlib import Path

import numpy as np

import algorithms
import explorer
from explorer.core import links
from explorer.core.settings import Choice, Range, resolve
from explorer.data import read_table
from explorer.data.real import REAL_SETS
from explorer.lessons.library import BUILT_IN, find_lesson
from explorer.topics import PAGES, topic_of
from tests.topics.support import PAGES_WITH_DATA, sample, scene

FILE = Path(__file__).with_name("released.json")

CALLS = {name: getattr(own, name) for own in (algorithms, explorer) for name in own.__all__}
CALLS["read_table"] = read_table


def parameters(name):
    """Such as ["X", "y", "*C=1.0"], where a star marks one that is given by keyword alone."""

    def text(parameter):
        default = getattr(parameter.default, "__name__", repr(parameter.default))
        given = "" if parameter.default is parameter.empty else f"={default}"
        stars = {parameter.KEYWORD_ONLY: "*", parameter.VAR_KEYWORD: "**"}
        return stars.get(parameter.kind, "") + parameter.name + given

    return [text(parameter) for parameter in inspect.signature(CALLS[name]).parameters.values()]


def meaning(link):
    """The value of every parameter, given or left out."""
    page, _, query = link.partition("?")
    topic = topic_of(page)
    settings = topic.read(query)
    return {setting.name: setting.write(settings[setting]) for setting in topic.settings}


def accepted(page):
    """Parameters that a link may give: each choice, and both ends of each range."""
    topic = topic_of(page)
    settings = topic.read("")
    ranges = [s for s in topic.settings if isinstance(s, Range)]
    choices = [s for s in topic.settings if isinstance(s, Choice)]
    pairs = [(s.name, s.write(s.stops[end])) for s in ranges for end in (0, -1)]
    pairs += [(s.name, option) for s in choices for option in resolve(s.options, settings)]
    return [links.query({name: text}) for name, text in pairs]


def numbers(link):
    stats = scene(*link.split("?")).numbers
    return {stat.key: float(stat.value) for stat in stats if math.isfinite(stat.value)}


def points(link):
    """Sums that any change to a point, or to the order of the points, would move."""
    found = sample(*link.split("?"))
    parts = (found.rows, found.y, found.test_rows, found.y_test)
    return [float(np.ravel(part) @ np.cos(np.arange(part.size))) for part in parts]


def places(lesson):
    """What `step=` and `beat=` stand for in a link."""
    return [f"{step.page}/{step.name} {len(step.slides)}" for step in find_lesson(lesson).steps]


def today():
    views = [f"{page}?view={view.name}" for page in PAGES for view in topic_of(page).views]
    real = [f"{page}?data=penguins" for page in PAGES_WITH_DATA]
    sets = {}
    for page in PAGES_WITH_DATA:
        for name in (*topic_of(page).source.sets, *REAL_SETS):
            sets.setdefault((topic_of(page).source.kind, name), f"{page}?data={name}&seed=7")
    return {
        "calls": {name: parameters(name) for name in CALLS},
        "meanings": {link: links.query(meaning(link)) for link in (*views, *real)},
        "accepted": {page: accepted(page) for page in PAGES},
        "numbers": {link: numbers(link) for link in (*views, *real)},
        "points": {link: points(link) for link in sets.values()},
        "lessons": {lesson: places(lesson) for lesson in BUILT_IN},
    }


if __name__ == "__main__":
    kept = json.loads(FILE.read_text(encoding="utf-8")) if FILE.exists() else {}
    groups = [
        f'"{group}": {{\n'
        + ",\n".join(
            json.dumps({key: value}, ensure_ascii=False)[1:-1]
            for key, value in (entries | kept.get(group, {})).items()
        )
        + "\n}"
        for group, entries in today().items()
    ]
    FILE.write_text("{\n" + ",\n".join(groups) + "\n}\n", encoding="utf-8")
