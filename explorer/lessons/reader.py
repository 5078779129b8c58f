"""The reader of lesson files. Each mistake is a ValueError that names the step and the cause."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from explorer.core import links
from explorer.core.data_settings import DATA
from explorer.core.links import MAX_QUERY_LENGTH, QueryParams
from explorer.core.settings import Choice, MultiChoice
from explorer.data.tables import FILE_PREFIX
from explorer.lessons.lesson import RESET, Experiment, Lesson
from explorer.topics import PAGES, topic_of
from explorer.wording import quoted, shorten

FORMAT = 1
MAX_BYTES = 2_000_000
MAX_STEPS = 200
MAX_CHANGES = 30  # in one step's `steps`, and names in its other lists
MAX_CHOICES = 6
LISTS = {"steps": "changes", "hide": "names", "free": "names", "choices": "texts"}
MAX_LENGTHS = {
    **dict.fromkeys(("use", "name", "title", "page", "hide", "free"), 100),
    **dict.fromkeys(("choices", "correct", "number"), 100),
    **dict.fromkeys(("question", "answer"), 600),
    **dict.fromkeys(("start", "steps", "change"), MAX_QUERY_LENGTH),
}
TOO_LARGE = f"The lesson is larger than the limit of {MAX_BYTES // 10**6} MB."

_QUOTES = "Put text that has backslashes in 'single quotes'."
# In double quotes, TOML reads the start of \theta, \beta, \frac or \nu as a control character.
_SWALLOWED = re.compile(r"[\x00-\x09\x0b-\x1f]|\n(?:u|abla|eq)(?![a-z])")
_STEP_HEADER = re.compile(r"\s*\[\[\s*step\b")


def read_lesson(content: bytes) -> Lesson:
    from explorer.data.reader.decoding import find_encoding  # slow to load, and only for files

    if len(content) > MAX_BYTES:
        raise ValueError(TOO_LARGE)
    try:
        text = content.decode(find_encoding(content)[0])
    except ValueError:
        raise ValueError("The file is empty, or is not text. A lesson is a TOML file.") from None
    return lesson_from(_toml(text))


def lesson_from(data: dict[str, Any]) -> Lesson:
    """From a file's tables, or from the same as JSON."""
    lesson = _lesson(data)
    if sum(len(text) for s in lesson.steps for text in (s.start, *s.steps, s.change)) > MAX_BYTES:
        raise ValueError(TOO_LARGE)
    for number, step in enumerate(lesson.steps, 1):
        keys = ("start", *["steps"] * len(step.steps), "change")
        for key, params in zip(keys, step.slides, strict=True):
            if error := _error_in(step.page, params):
                raise ValueError(f"{step_name(number, step.title)}: in “{key}”, {error}")
        for name in set(step.free) - {setting.name for setting in topic_of(step.page).settings}:
            raise ValueError(
                f"{step_name(number, step.title)}: in “free”, "
                f"{step.page} has no setting “{shorten(name)}”."
            )
    return lesson


def read_built_in(file: Path) -> Lesson:
    """Its settings are left to the tests: checking them would import each page that it visits."""
    return _lesson(_toml(file.read_text(encoding="utf-8")))


@cache
def experiments_of(page: str) -> tuple[Experiment, ...]:
    folder = PAGES[page].folder if page in PAGES else None
    if not (folder and (file := folder / "experiments.toml").exists()):
        return ()
    return read_built_in(file).steps


def step_name(number: int, title: object) -> str:
    return f"Step {number}" + (f" ({quoted(title)})" if title and type(title) is str else "")


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("The file is not a lesson: its brackets nest too deeply.") from None
    except ValueError as error:
        line = re.search(r"\(at line (\d+),", str(error))
        lines = text.split("\n")[: int(line[1]) if line else None]
        step = sum(bool(_STEP_HEADER.match(line)) for line in lines)
        where = f"Step {step}" if step else "The file"
        hint = f" {_QUOTES}" if "\\" in lines[-1] else ""
        raise ValueError(f"{where} is not valid TOML: {shorten(str(error), 200)}.{hint}") from None


def _refuse_others(table: dict[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise ValueError(f"there is no key “{shorten(key)}”. The keys are {', '.join(known)}.")


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"“{key}” must be text, in quotes.")
    if len(value) > MAX_LENGTHS[key]:
        raise ValueError(f"“{key}” is longer than the limit of {MAX_LENGTHS[key]:,} characters.")
    if _SWALLOWED.search(value):
        raise ValueError(f"“{key}” holds a tab or another control character. {_QUOTES}")
    if re.search(r"[\ud800-\udfff]", value):
        raise ValueError(f"“{key}” holds half of a character.")
    return value


def _lesson(data: object) -> Lesson:
    if not isinstance(data, dict) or "format" not in data:
        raise ValueError(f"The lesson names no format. Its first line must be: format = {FORMAT}")
    if type(data["format"]) is not int or data["format"] != FORMAT:
        raise ValueError(
            f"The lesson is in format {shorten(repr(data['format']))}, "
            f"and this ML Explorer reads format {FORMAT}."
        )
    try:
        _refuse_others(data, ("format", "title", "step"))
        if not (title := _text("title", data.get("title", ""))).strip():
            raise ValueError("“title” is missing.")
    except ValueError as error:
        raise ValueError(f"At the top of the lesson: {error}") from None
    tables = data.get("step")
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise ValueError("The lesson has no steps. Each begins with the line [[step]].")
    if len(tables) > MAX_STEPS:
        raise ValueError(f"The lesson has {len(tables):,} steps, and the limit is {MAX_STEPS}.")
    steps = []
    for number, table in enumerate(tables, 1):
        try:
            steps.append(_step(table))
        except ValueError as error:
            raise ValueError(f"{step_name(number, table.get('title'))}: {error}") from None
    return Lesson(title, tuple(steps))


def _step(table: dict[str, Any]) -> Experiment:
    _refuse_others(table, [*MAX_LENGTHS, "within"])
    given: dict[str, Any] = {
        key: _distance(value) if key == "within" else _text(key, value)
        for key, value in table.items()
        if key not in LISTS
    }
    for key in filter(table.__contains__, LISTS):
        most = MAX_CHOICES if key == "choices" else MAX_CHANGES
        if not isinstance(table[key], list) or len(table[key]) > most:
            raise ValueError(f"“{key}” must be a list in [ ], of at most {most} {LISTS[key]}.")
        given[key] = tuple(_text(key, each) for each in table[key])
    base = _used(given.pop("use")) if "use" in given else Experiment("", "", "", "")
    step = replace(base, **given)
    for key in ("page", "title", "question", "answer"):
        if not getattr(step, key).strip():
            raise ValueError(f"“{key}” is missing.")
    _require_page(step.page)
    if base.page and step.page != base.page:
        raise ValueError(f"“page” is {step.page}, but “use” names an experiment of {base.page}.")
    _require_one_ask(step)
    return step


def _distance(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e300:
        raise ValueError("“within” must be a number of at least 0, without quotes.")
    return float(value)


def _require_one_ask(step: Experiment) -> None:
    if step.within and not step.number:
        raise ValueError("“within” needs a “number”.")
    if (step.choices or step.number) and step.page == "practice":
        raise ValueError("a practice problem asks for itself, and takes no “choices” or “number”.")
    if not (step.choices or step.correct):
        return
    if step.number:
        raise ValueError("a step asks for “choices” or for a “number”, not for both.")
    different = set(filter(None, map(str.strip, step.choices)))
    if not 2 <= len(different) == len(step.choices):
        raise ValueError("“choices” needs two or more, all different and none empty.")
    if step.correct not in step.choices:
        listed = ", ".join(map(quoted, step.choices))
        raise ValueError(f"“correct” must be one of the choices: {listed}.")


def _require_page(page: str) -> None:
    if page not in PAGES:
        raise ValueError(f"there is no page “{shorten(page)}”. The pages are {', '.join(PAGES)}.")


def _used(path: str) -> Experiment:
    page, _, name = path.partition("/")
    _require_page(page)
    own = {experiment.name: experiment for experiment in experiments_of(page)}
    if name not in own:
        raise ValueError(f"{page} has no experiment “{shorten(name)}”. It has {', '.join(own)}.")
    return own[name]


def _error_in(page: str, params: QueryParams) -> str:
    declared = topic_of(page).settings
    _, errors = links.read(declared, params, {})
    if params.get(DATA.name, "").startswith(FILE_PREFIX):
        # What can be chosen of a table is known only once the table is loaded.
        for setting in declared:
            if isinstance(setting, Choice | MultiChoice) and callable(setting.options):
                errors.pop(setting.name, None)
    for name, reason in errors.items():
        if name.startswith(RESET) and not params[name]:
            return f"{shorten(name)} resets a setting that this step has not set."
        return f"{shorten(name)}={shorten(params[name])} cannot be used on {page}: {reason}."
    return ""
