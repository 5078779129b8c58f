"""The experiments and lessons that come with ML Explorer."""

import tomllib
from functools import cache
from pathlib import Path

from explorer.lessons.lesson import Experiment, Lesson

FOLDER = Path(__file__).parent


@cache
def experiments_of(page: str) -> tuple[Experiment, ...]:
    file = FOLDER / "experiments" / f"{page}.toml"
    steps = tomllib.loads(file.read_text(encoding="utf-8"))["step"] if file.exists() else []
    return tuple(Experiment(**(step | {"steps": tuple(step.get("steps", ()))})) for step in steps)


def find_lesson(name: str) -> Lesson | None:
    """A built-in lesson, or one that this server was started with."""
    return None
