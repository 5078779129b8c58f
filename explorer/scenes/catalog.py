"""The pages that have a stage, in the lectures' order."""

from importlib import import_module
from typing import NamedTuple

from explorer.scenes.topic import Topic

HOME = "home"


class Entry(NamedTuple):
    title: str
    menu: str = ""


PAGES = {
    HOME: Entry("ML Explorer"),
    "regression": Entry("Curve fitting", "Regression"),
    "bayesian-fit": Entry("Bayesian fit", "Regression"),
    "regularization": Entry("Regularization", "Regression"),
    "descent": Entry("Gradient descent", "Regression"),
    "probability": Entry("Probability", "Bayes"),
    "bayes": Entry("Bayes classifier", "Bayes"),
    "naive-bayes": Entry("Naive Bayes", "Bayes"),
    "generative": Entry("Generative or discriminative", "Bayes"),
    "network": Entry("A small network", "Bayes"),
    "trees": Entry("Trees"),
    "svm": Entry("SVM"),
    "adaboost": Entry("AdaBoost"),
    "compare": Entry("Compare", "More"),
}
WITHOUT_STAGE = {"data": Entry("Your data", "More"), "lessons": Entry("Lessons", "More")}


def module_name(page: str) -> str:
    return page.replace("-", "_")


def topic_of(page: str) -> Topic:
    """Imported when first wanted, so that the first picture waits for one page alone."""
    topic: Topic = import_module(f"explorer.scenes.{module_name(page)}").TOPIC
    return topic
