"""The pages that have a stage, in the lectures' order."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from explorer.scenes.page import Page
from explorer.scenes.topic import Topic

HOME = "home"


def module_name(page: str) -> str:
    return page.replace("-", "_")


def _load(page: str) -> Topic:
    topic: Topic = import_module(f"explorer.scenes.{module_name(page)}").TOPIC
    return topic


_ENTRIES = {
    HOME: ("ML Explorer", "", ""),
    "regression": ("Curve fitting", "Regression", "curves"),
    "bayesian-fit": ("Bayesian fit", "Regression", ""),
    "regularization": ("Regularization", "Regression", "curves"),
    "descent": ("Gradient descent", "Regression", ""),
    "probability": ("Probability", "Bayes", ""),
    "bayes": ("Bayes classifier", "Bayes", "classes"),
    "naive-bayes": ("Naive Bayes", "Bayes", "classes"),
    "generative": ("Generative or discriminative", "Bayes", ""),
    "network": ("A small network", "Bayes", ""),
    "trees": ("Trees", "", "classes"),
    "svm": ("SVM", "", "classes"),
    "adaboost": ("AdaBoost", "", "classes"),
    "compare": ("Compare", "More", "classes"),
}
PAGES = {
    path: Page(
        title,
        partial(_load, path),
        menu=menu,
        for_tables=kind,
        folder=Path(__file__).parent / module_name(path),
        table_view="paths" * (path == "regularization"),
    )
    for path, (title, menu, kind) in _ENTRIES.items()
}


class MenuEntry(NamedTuple):
    title: str
    menu: str


WITHOUT_STAGE = {"data": MenuEntry("Your data", "More"), "lessons": MenuEntry("Lessons", "More")}


def topic_of(page: str) -> Topic:
    return PAGES[page].topic
