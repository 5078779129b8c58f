"""A recording is shown in place of the engine's reply, so the two must be the same picture."""

import pytest

from explorer.hosts.site.recordings import pictures
from explorer.topics import PAGES
from tests.session.support import Client

BASIC_PLOTLY = {"scatter", "bar", "pie"}


def place(client):
    return client.status["page"], client.link


def test_each_recorded_move_leads_where_the_engine_goes():
    sample = [p for p in pictures() if p.page == "svm" and p.query.endswith(("=dual", "step=2"))]
    moves = [(picture, *move) for picture in sample for move in picture.moves.items()]
    assert {"next", "previous", "view=margin"} <= {action for _, action, _ in moves}
    for picture, action, link in moves:
        client = Client(picture.page, picture.query)
        _, _, view = action.partition("view=")
        moved = client.set(view=view) if view else client.act(action)
        assert place(moved) == place(Client(*link.split("?")))


@pytest.mark.long
@pytest.mark.parametrize("path", PAGES)
def test_from_an_untouched_picture_each_view_opens_as_its_link_does(path):
    client = Client("svm").act("visit", page=path)
    assert place(client) == place(Client(path))
    for view in reversed(PAGES[path].topic.views):
        assert place(client.set(view=view.name)) == place(Client(path, f"view={view.name}"))
        picture = client.seen["picture"]
        traces = [trace for f in (picture["main"], picture["side"]) if f for trace in f["data"]]
        assert {trace.get("type", "scatter") for trace in traces} <= BASIC_PLOTLY
