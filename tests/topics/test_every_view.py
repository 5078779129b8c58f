"""What holds for every view of every page. `-k svm` runs one page's share."""

import json
import math
import re
from pathlib import Path

import numpy as np
import pytest

from explorer.core import links
from explorer.core.incremental import UNFINISHED, time_budget
from explorer.core.picture import picture_json, scene_of
from explorer.core.playback import slider_json
from explorer.core.settings import Choice, Range, Switch, resolve
from explorer.data.real import REAL_SETS
from explorer.frontend import asset_files
from explorer.lessons.reader import experiments_of
from explorer.topics import PAGES, topic_of
from tests.topics.support import PAGES_WITH_DATA, drawn, hostile_table, source_of

every_page = pytest.mark.parametrize("page", PAGES)
every_page_with_data = pytest.mark.parametrize("page", PAGES_WITH_DATA)

# A moving figure is painted on a canvas, which would draw any other symbol as a circle.
CANVAS_SYMBOLS = set(
    re.findall(r'([\w-]+)"?: "M', asset_files()["plot/theme.js"].read_text(encoding="utf-8"))
)
LINE = [(k / 8, k / 8, k % 2) for k in range(8)]
HARD_DRAWINGS = {
    "one point at a time": [
        (0.1, 0.2, 0),
        (0.3, 1, 0),
        (0.9, -1, 1),
        (0.5, 0, 1),
        (0.2, 1, 1),
        (1, 1, 0),
    ],
    "one point under both labels": [(0.5, 0.5, 0), (0.5, 0.5, 1)] * 3,
    "all on a line": LINE,
    "a constant column": [(0.5, y, k) for _, y, k in LINE],
    "one floating-point step apart": [(0.5, 0.5, 0), (np.nextafter(0.5, 1), 0.5, 1)] * 3,
    "far from zero": [(2000 + x, 1e6 * (1 + y * y), k) for x, y, k in LINE],
}


def regression_reasons(page, view, drawing, N):
    one_x = np.ptp([x for x, _, _ in HARD_DRAWINGS[drawing]]) < 1e-12
    if page == "regularization":
        return {
            "A weight needs two points": N < 2,
            "5 folds need at least 5 points": view == "validation" and N < 5,
            "No column varies with the target": view != "features" and one_x,
            "only for two independent columns": view
            == "corners",  # a drawing varies only the first
        }
    return {
        "too few points to fit": {"band": 0, "curves": 0, "likelihood": 3}.get(view, 1) > N,
        "Every point has the same x": view == "likelihood" and one_x,
        "The fit is exact": view == "likelihood" and drawing == "all on a line",
    }


def classifier_reasons(page, view, drawing, N):
    one_point = drawing == "one point under both labels"
    tied = N % 2 == 0 or (view == "features" and N == 5)  # each of five folds has four points
    return {
        "There are no points yet": N == 0,
        "Every point is of one class": len({k for _, _, k in HARD_DRAWINGS[drawing][:N]}) == 1,
        "A learning curve needs more points": view == "rematch",
        "No split can separate these points": view in ("gain", "chance") and one_point,
        "No weak learner is better than chance": page == "adaboost" and one_point and tied,
        "compared on held-out rows": view == "random" and N < 5,
        "5 folds need 5 points": page == "compare" and view != "features" and N < 5,
    }


def unlabelled_reasons(page, drawing, N):
    distinct = len({point[:2] for point in HARD_DRAWINGS[drawing][:N]})
    return {
        "too few points to fit": N == 0,
        "3 clusters need 3 different points": page == "clustering" and distinct < 3,
        "all in one place": page == "pca" and distinct < 2,
    }


def refusal(page, view, drawing, points):
    """Part of the first reason that applies to these points, or "" if the view must fit them."""
    rules = classifier_reasons if source_of(page, view).classify else regression_reasons
    reasons = rules(page, view, drawing, len(points))
    if topic_of(page).source.kind == "unlabelled":
        reasons = unlabelled_reasons(page, drawing, len(points))
    reasons["Importance is measured on held-out rows"] = view == "features" and len(points) < 5
    return next((reason for reason, applies in reasons.items() if applies), "")


def drawn_at_once(topic, settings):
    """The first picture that the stage would get once the fit is done, checked to be sound."""
    for _ in range(100):
        with time_budget(0):
            scene = scene_of(topic, settings)
            if scene.warning != UNFINISHED:
                picture = picture_json(topic, settings, scene)
                break
    assert scene.warning != UNFINISHED
    scene.details()
    json.dumps([picture, slider_json(topic, settings, scene)], allow_nan=False)
    assert scene.main or scene.cards or picture["practice"]
    assert len({stat.key for stat in scene.numbers}) == len(scene.numbers) <= 4
    for figure in filter(None, (scene.main, scene.side)):
        assert figure.x.low != figure.x.high
        assert figure.y.low != figure.y.high
        assert {t["marker"]["symbol"] for t in figure.traces if "marker" in t} <= CANVAS_SYMBOLS
    return scene, picture


def views(page, query="", tables=None, *, with_data=False):
    topic = topic_of(page)
    chosen = [view for view in topic.views if not with_data or view.uses_source]
    assert chosen
    return [(topic, view, topic.read(f"view={view.name}&{query}", tables)) for view in chosen]


@every_page
def test_each_view_opens_on_a_whole_picture(page):
    for topic, view, settings in views(page):
        scene, _ = drawn_at_once(topic, settings)
        assert not scene.warning, view.name
        assert scene.caption
        assert view.question.endswith("?")
        shown = [s for s in view.controls if s.when(settings) and s is not view.slider(settings)]
        assert len(shown) <= 5
    assert all(setting.help.endswith(".") for setting in topic_of(page).settings)


@pytest.mark.long
@every_page_with_data
def test_each_view_opens_with_each_built_in_set(page):
    for topic, view, settings in views(page, with_data=True):
        for name in [*topic.source_of(settings).sets, *REAL_SETS]:
            scene, _ = drawn_at_once(topic, topic.read(f"view={view.name}&data={name}"))
            assert scene.numbers, (view.name, name, scene.warning)


@pytest.mark.long
@every_page
def test_each_setting_draws_at_its_extremes(page):
    for topic, view, settings in views(page):
        data = topic.source.settings if topic.source_of(settings) else ()
        for setting in (*view.controls, *view.sliders, *view.hidden, *data):
            values = []
            if isinstance(setting, Range):
                values = [setting.stops[0], setting.stops[-1]]
            elif isinstance(setting, Switch):
                values = [True, False]
            elif isinstance(setting, Choice) and setting not in data:
                values = list(resolve(setting.options, settings))
            for value in values:
                query = links.query({"view": view.name, setting.name: setting.write(value)})
                scene, _ = drawn_at_once(topic, topic.read(query))
                degenerate = (setting.name, value) == ("n", 1) or query == "view=likelihood&noise=0"
                assert scene.numbers or page == "practice" or degenerate, (query, scene.warning)


@pytest.mark.long
@pytest.mark.parametrize("name", HARD_DRAWINGS)
@every_page_with_data
def test_hard_drawings_get_a_fit_or_a_reason(page, name):
    points = HARD_DRAWINGS[name]
    for count in range(len(points) + 1):
        for topic, view, settings in views(
            page, drawn(*points[:count]) + "&ask=0.4,0.1", with_data=True
        ):
            scene, _ = drawn_at_once(topic, settings)
            reason = refusal(page, view.name, name, points[:count])
            assert bool(scene.numbers) == (not reason), (view.name, count, scene.warning)
            assert reason in scene.warning, (view.name, count)
            assert "best_error" not in scene


@pytest.mark.parametrize("ask", ["0.4,0.3", "1e6,-1e6"])
@every_page_with_data
def test_the_parts_of_an_answer_add_up(page, ask):
    answered = []
    for topic, view, settings in views(page, f"ask={ask}", with_data=True):
        scene, _ = drawn_at_once(topic, settings)
        if scene.main and scene.main.editable:
            assert scene.answer, view.name
            answered.append(view.name)
            values = [part.value for part in scene.answer.parts]
            if scene.answer.total is not None:
                rounding = 1e-9 * (1 + sum(map(abs, values)))
                assert math.fsum(values) == pytest.approx(scene.answer.total, abs=rounding)
    assert answered or page == "regularization"  # which has no plot of points to ask on


@every_page_with_data
def test_an_uploaded_table_with_many_columns_fits_and_its_names_stay_text(page):
    query = "data=file:own.csv&features=all&ask=0,0"
    for topic, view, settings in views(page, query, hostile_table(), with_data=True):
        scene, picture = drawn_at_once(topic, settings)
        assert scene.numbers, (view.name, scene.warning)
        figures = [figure for figure in (picture["main"], picture["side"]) if figure]
        plotted = [[f["layout"], [trace.get("text") for trace in f["data"]]] for f in figures]
        assert "<img" not in json.dumps([plotted, picture["formula"]])
        assert "os.abort" not in scene.script + scene.peer + "".join(s.code for s in scene.numbers)


@pytest.mark.long
@pytest.mark.parametrize("page", [page for page in PAGES if page != "practice"])
def test_each_experiment_is_sound(page):
    topic, experiments = topic_of(page), experiments_of(page)
    assert Path(__file__).with_name(f"test_{page.replace('-', '_')}.py").exists()
    assert experiments
    for view in topic.views:
        own = [e for e in experiments if e.view == view.name]
        assert len(own) <= 4
        assert own or not view.code or view.name == "features", view.name  # which pages share
    for experiment in experiments:
        assert experiment.page == page
        assert "!" not in experiment.question + experiment.answer
        for slide in experiment.slides:
            scene, _ = drawn_at_once(topic, topic.read(links.query(slide)))
            assert scene.numbers or experiment.name == "no-hard-margin", experiment.name


@every_page
def test_no_two_stops_of_a_slider_read_alike(page):
    for setting in topic_of(page).settings:
        if isinstance(setting, Range):
            stops = setting.stops[:5000]
            assert len(set(map(setting.show, stops))) == len(stops), setting.name
