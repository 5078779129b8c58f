"""The registry of pages. Each is a folder here, with a page.toml that says how it is listed."""

import tomllib
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from explorer.core.page import Page
from explorer.core.topic import Topic

HOME = "home"
# As a course runs, with the pages of one menu together. A page's folder has an underscore where its
# path has a hyphen.
PATHS = (
    HOME,
    "regression",
    "bayesian-fit",
    "regularization",
    "descent",
    "probability",
    "bayes",
    "naive-bayes",
    "generative",
    "knn",
    "logistic",
    "network",
    "svm",
    "trees",
    "forest",
    "adaboost",
    "clustering",
    "pca",
    "compare",
    "practice",
)


def listed_page(path: str) -> Page:
    folder = Path(__file__).parent / path.replace("-", "_")
    listing = tomllib.loads((folder / "page.toml").read_text(encoding="utf-8"))
    return Page(
        load=lambda: import_module(f"{__name__}.{folder.name}").TOPIC, folder=folder, **listing
    )


class MenuEntry(NamedTuple):
    title: str
    menu: str
    question: str


PAGES = {path: listed_page(path) for path in PATHS}
WITHOUT_STAGE = {
    "data": MenuEntry("Your data", "More", "What is in your own table?"),
    "lessons": MenuEntry("Lessons", "More", "Ready to give the lecture?"),
}


def topic_of(page: str) -> Topic:
    return PAGES[page].topic
