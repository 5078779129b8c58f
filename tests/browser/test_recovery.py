"""Reloads, dropped connections, copied tabs and restarts of the server."""

import random
import tomllib

from playwright.sync_api import expect

from tests.browser.connections import drop_connections, wait_until_reconnected, watched
from tests.browser.lessons import press, start_draft, with_draft
from tests.browser.uploads import SMALL, go_to_your_data, shows, take_to, upload
from tests.topics.support import drawn

OFFLINE = "The server cannot be reached"


def test_a_connection_that_drops_in_the_middle_of_a_drag_loses_nothing(visitor):
    watched(visitor).open("/svm?" + drawn((-1, 0, 0), (1, 0, 1)))
    mouse = visitor.page.mouse
    mouse.move(*visitor.screen(-1, 0))
    mouse.down()
    mouse.move(*visitor.screen(-1, 0.5), steps=4)
    drop_connections(visitor)
    mouse.move(*visitor.screen(-1, 1.5), steps=4)
    mouse.up()
    assert abs(wait_until_reconnected(visitor).points[0][1] - 1.5) < 0.01
    shown, link = visitor.picture, visitor.link
    assert visitor.go("/svm").go(link).picture == shown


def test_an_upload_and_its_corrections_outlast_a_reload_and_a_drop_in_that_tab_alone(visitor):
    upload(watched(visitor), "secret.csv", SMALL.encode())
    visitor.page.get_by_role("spinbutton", name="Header row").fill("2")
    visitor.page.keyboard.press("Enter")
    shows(visitor, "secret.csv: 11 rows")
    shows(visitor.reload(), "secret.csv: 11 rows")
    picture = take_to(visitor, "Trees").picture
    assert visitor.reload().picture == picture
    drop_connections(visitor)
    assert wait_until_reconnected(visitor).picture == picture

    with visitor.page.expect_popup() as popup:  # it starts with a copy of the tab's storage
        visitor.page.evaluate("void window.open(location.href)")
    copy = visitor.other_tab(popup.value).settle()
    assert "needs the file “secret.csv”" in copy.text("notices")
    assert "secret" not in copy.setting("data").inner_text()
    copy.choose("data", "rings").page.close()
    assert visitor.picture == picture
    shows(go_to_your_data(visitor), "secret.csv: 11 rows")


def test_after_a_restart_your_data_names_the_file_that_the_picture_needs(visitor, server):
    upload(watched(visitor), "marks.csv", SMALL.encode())
    picture = take_to(visitor, "Trees").picture
    upload(go_to_your_data(visitor), "other.csv", SMALL.encode())
    shows(visitor, "other.csv: 12 rows")
    server.restart()
    shows(wait_until_reconnected(visitor), "needs the file “marks.csv”")
    expect(visitor.page.get_by_text("other.csv")).to_have_count(0)
    upload(visitor, "marks.csv", SMALL.encode())
    assert take_to(visitor, "Open the picture that needs this file").picture == picture


def test_ones_own_lesson_outlasts_restarts_on_its_page_and_while_presented(visitor, server):
    page = with_draft(watched(visitor), "a", "b", "c")
    server.restart()
    wait_until_reconnected(visitor)
    with page.expect_download() as download:
        press(page.locator(".entry.draft"), "Save as TOML")
    assert len(tomllib.loads(download.value.path().read_text("utf-8"))["step"]) == 3

    start_draft(visitor, "Present").key("PageDown")
    with server.stopped():
        expect(visitor.part(".notices")).to_contain_text(OFFLINE)
        for _ in range(4):
            page.keyboard.press("PageDown")
    assert wait_until_reconnected(visitor).text("count") == "2 / 3"
    assert ("beat" not in visitor.query, visitor.text("notices")) == (True, "")
    assert visitor.key("PageDown").part(".revealed").is_visible()


def test_500_drawn_points_and_a_click_made_with_no_server_outlast_a_restart(visitor, server):
    chance = random.Random(0)
    points = [
        (round(chance.uniform(-1.8, 1.8), 3), round(chance.uniform(-1.3, 1.3), 3), k % 2)
        for k in range(499)
    ]
    watched(visitor).open(f"/trees?{drawn(*points)}&present=true").key("a")
    before, corner = visitor.points, visitor.screen(2.2, 1.7)
    with server.stopped():
        visitor.page.get_by_text("Connection error").wait_for(state="attached")
        visitor.page.mouse.click(*corner)
    after = wait_until_reconnected(visitor).picture
    assert (len(after[0]), set(before) < set(after[0])) == (500, True)
    assert len(visitor.page.url) < 8000
    link = visitor.link
    assert visitor.go("/trees").go(link).picture == after
