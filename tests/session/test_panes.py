import json

import pytest

from explorer.session.panes import pane_json, panes_of
from explorer.topics import PAGES


@pytest.mark.parametrize("path", PAGES)
def test_every_pane_is_plain_json_and_its_formulas_are_set(path):
    page = PAGES[path]
    settings = page.topic.read("")
    for title in panes_of(page, settings):
        pane = pane_json(page, settings, title)
        assert json.loads(json.dumps(pane, allow_nan=False)) == pane
        assert pane["title"] == title
        assert pane["blocks"]
        assert not any("$" in block.get("html", "") for block in pane["blocks"])
