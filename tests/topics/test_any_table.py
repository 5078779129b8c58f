"""Pictures that hold on awkward tables, in every view."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from explorer.core.picture import picture_json, scene_of
from explorer.topics import topic_of
from tests.topics.support import (
    PAGES_WITH_DATA,
    QUICK,
    figures,
    from_file,
    sample,
    source_of,
    uploaded,
    view_names,
)

pytestmark = pytest.mark.long
every_page = pytest.mark.parametrize("page", PAGES_WITH_DATA)
ERROR_CURVES = {"Training error", "Test error", "Own Σ", "Shared Σ", "Generative", "Discriminative"}


def pictures(page, tables, query="", curves=""):
    """Each view's name, scene and picture, asked about its first point. `curves` is added to the
    link of a view that predicts a number."""
    topic, (key,) = topic_of(page), tables
    query = f"data={key}&features=all&{QUICK.get(page, '')}&{query}"
    for view in view_names(page, with_data=True):
        link = f"{query}&view={view}&{curves * (source_of(page, view).kind == 'curves')}"
        x, y = sample(page, link, tables).points[0]
        settings = topic.read(f"{link}&ask={x},{y}", tables)
        scene = scene_of(topic, settings)
        yield view, scene, picture_json(topic, settings, scene)


def words_of(scene, picture):
    """All the text of a picture, but for its numbers beside the plot."""
    parts = [re.sub("<[^>]*>", "", picture["formula"]), scene.caption]
    for figure in figures(scene):
        parts += [*(figure.x.ticks or {}).values(), *(figure.y.ticks or {}).values()]
        parts += [text for trace in figure.traces for text in trace.get("text", ())]
    if answer := picture["answer"]:
        parts += [answer["verdict"], *(f"{p['label']} {p['working']}" for p in answer["parts"])]
        parts += answer["total"] or ()
    return " | ".join(parts)


def noise():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(90, 3)), columns=["a", "b", "t"])
    return uploaded("noise.csv", frame.assign(label=random.choice(["u", "v"], 90)))


@every_page
def test_error_curves_stay_in_view(page):
    source = topic_of(page).source
    name = "twelve_classes.csv" if source.classify else "skewed_target.csv"
    for view, scene, _ in pictures(page, noise() if source.two_classes else from_file(name)):
        for figure in figures(scene):
            for trace in (trace for trace in figure.traces if trace["name"] in ERROR_CURVES):
                # An overfit's RMS error has no bound, so only a rate must be in view throughout.
                share = np.mean(trace["y"][~np.isnan(trace["y"])] <= figure.y.high)
                assert share == 1 if source.classify else share > 0.25, (view, trace["name"])


@every_page
def test_shortened_labels_stay_distinct(page):
    for view, scene, picture in pictures(page, from_file("long_names.csv")):
        groups = (
            [[part.label for part in scene.answer.parts if not np.isnan(part.value)]]
            if scene.answer
            else []
        )
        for figure in figures(scene):
            groups += [(axis.ticks or {}).values() for axis in (figure.x, figure.y)]
            groups += [[figure.x.title, figure.y.title], [t["name"] for t in figure.traces]]
            groups += [t["text"] for t in figure.traces if "text" in t and view != "grow"]
        for labels in groups:
            assert not [k for k, n in Counter(labels).items() if n > 1 and "…" in k], view
        # The names differ only at their ends, so a label that ends in the common part is any one's.
        assert not re.search(r"(Cust|How s)[a-z ]*…(?! ?\w)", words_of(scene, picture)), view


@every_page
def test_numbers_have_the_digits_that_their_spread_needs(page):
    random = np.random.RandomState(0)
    frame = pd.DataFrame(48.8566 + 1e-4 * random.normal(size=(80, 3)), columns=["a", "b", "t"])
    tables = uploaded("paris.csv", frame.assign(label=np.where(frame["a"] > frame["t"], "u", "v")))
    for view, scene, picture in pictures(page, tables):
        assert not re.search(r"(?<![\d.])48\.(9|86|857)(?!\d)", words_of(scene, picture)), view


@pytest.mark.parametrize(
    ("page", "view"),
    [("naive-bayes", "factors"), ("adaboost", "steps"), ("trees", "grow"), ("regression", "fit")],
)
def test_categories_are_named(page, view):
    random = np.random.RandomState(0)
    sky, wind = random.choice(["clear", "dull", "wet"], 90), random.choice(["calm", "gale"], 90)
    frame = pd.DataFrame({"sky": sky, "wind": wind, "t": random.normal(size=90)})
    tables = uploaded("days.csv", frame.assign(label=np.where(sky == "wet", "no", "yes")))
    query = "x=sky&y=wind&move=1" if page == "adaboost" else "x=sky"
    scene, picture = next(rest for name, *rest in pictures(page, tables, query) if name == view)
    told = re.sub("<[^>]*>", "", picture["formula"]) + scene.answer.verdict
    assert re.search("clear|dull|wet", told)


@every_page
def test_a_power_of_ten_is_never_raised_or_divided_by_in_part(page):
    for view, scene, _ in pictures(page, from_file("large_target.csv"), "target=k", "target=gdp"):
        assert not re.search(r"10\^\{-?\d+\}\^|/[\\, ]*-?[\d.]+\\times 10\^", scene.formula), view
