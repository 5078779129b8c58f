"""The linear classifiers that "The code" shows give the page's answer."""

import pytest

from algorithms.discriminative.losses import LOSSES
from explorer.topics.logistic.textbook import any_loss, logistic_regression, perceptron
from tests.topics.support import sample, scene


def problem(link=""):
    points = sample("logistic", link)
    return points.X, 2 * points.y - 1


def on_page(link, name="Weight"):
    return scene("logistic", link).details()[0].columns[name]


@pytest.mark.parametrize("l2", [0, 3])
@pytest.mark.parametrize("method", ["newton", "gradient"])
def test_three_plain_steps_are_the_pages(method, l2):
    w = logistic_regression.fit_logistic(*problem(), l2, 3, method == "newton")
    assert w == pytest.approx(on_page(f"method={method}&l2={l2}&steps=3"))


def test_the_plain_perceptron_makes_the_pages_updates():
    w, updates = perceptron.fit_perceptron(*problem("data=gap"))
    assert w == pytest.approx(on_page("view=perceptron&data=gap"))
    assert updates == scene("logistic", "view=perceptron&data=gap")["updates"]


@pytest.mark.parametrize("loss", LOSSES)
def test_descent_comes_close_to_each_of_the_pages_lines(loss):
    w = any_loss.fit_line(*problem(), loss)
    assert w == pytest.approx(on_page("view=losses", loss.capitalize()), abs=0.02)
