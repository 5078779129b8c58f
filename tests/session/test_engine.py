"""The engine stands alone: it needs no host's libraries, and takes its pages from its host."""

import subprocess
import sys

import pytest

from explorer.core.page import Page
from explorer.core.scene import Scene
from explorer.core.settings import Number
from explorer.core.topic import Topic, View
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import line
from explorer.session.session import Session
from explorer.topics import PAGES, topic_of
from tests.session.support import Client
from tests.support import ROOT

WITHOUT_LIBRARIES = """
import sys
sys.modules |= dict.fromkeys(["streamlit", "pandas", "pyarrow", "plotly", "scipy", "sklearn"])
from explorer.topics import PAGES
from tests.session.support import Client
for path, page in PAGES.items():
    for view in page.topic.views:
        for data in ["", "&data=penguins"] if page.topic.source else [""]:
            picture = Client(path, f"view={view.name}{data}").finish().seen["picture"]
            assert picture["numbers"] or picture["cards"] or picture["practice"], (path, view.name)
        print(path, view.name)
"""


@pytest.mark.long
def test_every_view_is_drawn_without_streamlit_pandas_arrow_plotly_or_scipy():
    command = [sys.executable, "-c", WITHOUT_LIBRARIES]
    drawn = subprocess.check_output(command, text=True, cwd=ROOT).splitlines()
    assert drawn == [f"{path} {view.name}" for path in PAGES for view in topic_of(path).views]


def test_a_host_can_add_a_page_of_its_own():
    slope = Number("slope", "Slope", "How steep it is.", 1.0, (0, 1, 2))

    def draw(settings):
        return Scene(Figure(Axis("x", 0, 1), Axis("y", 0, 2), [line([0, 1], [0, settings[slope]])]))

    topic = Topic([View("line", "Line", "How steep?", draw, controls=[slope])])
    client = Client("mine", "slope=2", Session(PAGES | {"mine": Page("Mine", lambda: topic)}))
    assert (client.status["title"], client.controls["slope"]["value"]) == ("Mine", "2")


@pytest.mark.parametrize("page", PAGES)
def test_the_panel_has_a_control_for_each_setting_that_does_something_now(page):
    topic = topic_of(page)
    for view in topic.views:
        client, settings = Client(page, f"view={view.name}"), topic.read(f"view={view.name}")
        data = source.settings if (source := topic.source_of(settings)) else ()
        due = {s.name for s in (*view.controls, *data) if s.when(settings)} - {"points"}
        main = {view.slider(settings).name} if view.slider(settings) else set()
        assert set(client.controls) == due - main
        for control in client.controls.values():
            offered = control.get("values") or dict(control.get("options", ())) or None
            assert offered is None or control["kind"] == "multiple" or control["value"] in offered
