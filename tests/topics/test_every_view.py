"""What holds for every view of every page. `-k svm` runs one page's share."""

import json
import math
import re
from pathlib import Path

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
from tests.topics.hard_drawings import HARD_DRAWINGS, refusal
from tests.topics.support import PAGES_WITH_DATA, drawn, figures, hostile_table

every_page = pytest.mark.parametrize("page", PAGES)
every_page_with_data = pytest.mark.parametrize("page", PAGES_WITH_DATA)

# A moving figure is painted on a canvas, which would draw any other symbol as a circle.
CANVAS_SYMBOLS = set(
    re.findall(r'([\w-]+)"?: "M', asset_files()["plot/theme.js"].read_text(encoding="utf-8"))
)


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
    for figure in figures(scene):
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
        sent = [figure for figure in (picture["main"], picture["side"]) if figure]
        plotted = [[f["layout"], [trace.get("text") for trace in f["data"]]] for f in sent]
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
