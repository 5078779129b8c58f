"""What the stage is told when there is no picture to give."""

import pytest

from explorer.core import links
from explorer.session.session import INTERNAL_ERROR, Session
from explorer.topics import topic_of
from tests.session.support import first_reply
from tests.topics.support import PAGES_WITH_DATA, drawn


@pytest.mark.parametrize("page", PAGES_WITH_DATA)
def test_with_nothing_to_fit_there_is_nothing_to_play(page):
    topic, unfitted = topic_of(page), 0
    for view in topic.views:
        query = f"view={view.name}&{drawn()}"
        reply = first_reply(page, links.parse(query))
        if reply["picture"]["warning"]:
            unfitted += 1
            has_slider = view.slider(topic.read(query)) is not None
            assert (reply["slider"] is not None) == (has_slider and not view.played), view.name
    assert unfitted


def test_the_slider_can_leave_a_setting_that_has_no_fit():
    reply = first_reply("svm", {"data": "overlap", "C": "inf"})
    assert "No hard margin" in reply["picture"]["warning"]
    assert "1" in reply["slider"]["values"]


def test_a_fault_in_a_scene_is_a_notice_and_the_request_is_still_answered(monkeypatch):
    monkeypatch.setattr("explorer.session.reply.scene_of", lambda *_: 1 / 0)
    reply = Session().answer({"actions": [{"kind": "open", "page": "svm", "link": "C=10"}]})
    assert (reply["status"]["link"], reply["status"]["notices"]) == ("C=10", [INTERNAL_ERROR])
