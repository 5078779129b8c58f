"""A page's practice problems as a sheet to print, and their answers as a second file."""

from collections.abc import Iterable
from pathlib import Path

from explorer.figures.figure import Json, figure_json
from explorer.hosts.handout.single_file import (
    is_of_kind,
    packed_json,
    require_writable,
    save,
    single_file,
)
from explorer.practice.marking import problem_of
from explorer.practice.markup import problem_json
from explorer.practice.problem import Kind
from explorer.topics import PAGES
from explorer.topics.practice import SEED
from explorer.topics.practice.catalogue import kinds_by_page
from explorer.wording import quoted


def _solved(kind: Kind, seed: int) -> Json:
    problem = problem_of(kind, seed)
    figure = problem.figure and figure_json(problem.figure)
    return {"name": kind.name, "title": kind.title, "figure": figure, **problem_json(problem)}


def _only(table: Json, *keys: str) -> Json:
    return {key: table[key] for key in keys}


def _unsolved(problem: Json) -> Json:
    """What is printed and nothing more, so that the sheet's file can go to a class."""
    steps = [
        _only(step, "question")
        | (
            {"choice": _only(step["choice"], "options", "several")}
            if "choice" in step
            else {"blanks": [_only(blank, "label") for blank in step["blanks"]]}
        )
        for step in problem["steps"]
    ]
    return _only(problem, "title", "statement", "table", "rounding", "figure") | {"steps": steps}


def _page(kind: str, title: str, seed: int, problems: list[Json]) -> str:
    sheet = {"title": title, "seed": seed, "isKey": kind == "key", "problems": problems}
    return single_file(kind, title, "hosts/sheet.js", {"sheet": packed_json(sheet)})


def write_sheet(page: str, seed: int, output: Path, inputs: Iterable[Path] = ()) -> Path:
    """One problem of each of the page's kinds. Returns the key's path, which is beside `output`."""
    page, pages = page.strip("/"), kinds_by_page()
    if page not in pages:
        raise ValueError(
            f"There are no practice problems for {quoted(page)}. "
            f"These pages have some: {', '.join(pages)}."
        )
    if seed not in SEED.stops:
        raise ValueError(f"The seed must lie between 0 and {SEED.stops[-1]}.")
    require_writable(output, "sheet", inputs)
    key = output.with_stem(f"{output.stem}-key")
    # Nobody named this file, so only an earlier key is replaced.
    if key.exists() and not (key.is_file() and is_of_kind(key, "key")):
        raise ValueError(f"{key} exists, and is no earlier key. Give the sheet another name.")
    problems, title = [_solved(kind, seed) for kind in pages[page]], PAGES[page].title
    save(output, _page("sheet", f"{title}: practice", seed, list(map(_unsolved, problems))))
    save(key, _page("key", f"{title}: key", seed, problems))
    return key
