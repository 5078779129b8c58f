"""Every kind of problem. A page offers its own as `KINDS`, in its module `practice`."""

from functools import cache
from importlib import import_module

from explorer.practice.problem import Kind
from explorer.topics import PAGES

MODULE_FILES = ("practice.py", "practice/__init__.py")


@cache
def kinds_of(page: str) -> tuple[Kind, ...]:
    folder = PAGES[page].folder
    if not (folder and any((folder / name).exists() for name in MODULE_FILES)):
        return ()
    return tuple(import_module(f"explorer.topics.{folder.name}.practice").KINDS)


@cache
def kinds_by_page() -> dict[str, tuple[Kind, ...]]:
    return {page: kinds for page in PAGES if (kinds := kinds_of(page))}


@cache
def all_kinds() -> dict[str, Kind]:
    return {kind.name: kind for kinds in kinds_by_page().values() for kind in kinds}
