"""The lessons that every visitor has: the built-in ones, and those the server was started with."""

from functools import cache
from pathlib import Path

from explorer.lessons.lesson import Lesson
from explorer.lessons.reader import MAX_BYTES, read_built_in, read_lesson

FOLDER = Path(__file__).parent / "built_in"
BUILT_IN = (
    "introduction",
    "generative-discriminative",
    "regression",
    "bayes",
    "trees",
    "forest",
    "knn",
    "logistic",
    "svm",
    "adaboost",
    "clustering",
    "pca",
)
_offered: dict[str, Lesson] = {}


@cache
def _built_in(name: str) -> Lesson:
    return read_built_in(FOLDER / f"{name}.toml")


def is_offered(name: str) -> bool:
    return name in _offered


def find_lesson(name: str) -> Lesson | None:
    return _offered.get(name) or (_built_in(name) if name in BUILT_IN else None)


def lessons() -> dict[str, Lesson]:
    return _offered | {name: _built_in(name) for name in BUILT_IN if name not in _offered}


def lesson_in(path: Path) -> Lesson:
    try:
        with path.open("rb") as stream:
            return read_lesson(stream.read(MAX_BYTES + 1))  # enough to be refused
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}.") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def offer_lesson(path: Path) -> None:
    """Links name it as its file is named. It takes the place of a built-in lesson of that name."""
    offer(path.stem, lesson_in(path))


def offer(name: str, lesson: Lesson) -> None:
    if name in _offered:
        raise ValueError(f"Two lessons are named {name}, and a link could not tell them apart.")
    _offered[name] = lesson
