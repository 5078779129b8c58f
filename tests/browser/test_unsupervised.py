"""The gestures of the pages with no target, and a table that has none."""

import pytest

from tests.browser.uploads import shows, take_to, upload


def handle(visitor, index):
    found = visitor.page.evaluate("explorer.stage.main.figure.handles")[index]
    return found["x"], found["y"]


def test_a_dragged_centre_starts_a_new_run_and_the_others_stay(tab):
    other = handle(tab.go("/clustering"), 1)
    tab.drag(handle(tab, 0), (1.8, 1.2))
    assert (tab.query["start"], tab.query["steps"]) == ("own", "0")
    assert handle(tab, 0) == pytest.approx((1.8, 1.2), abs=0.03)
    assert handle(tab, 1) == pytest.approx(other, abs=1e-3)


def test_the_line_turns_towards_the_pointer(tab):
    tab.go("/pca?data=ellipse")
    x, y = tab.page.evaluate("explorer.stage.main.figure.handles[0].turns.centre")
    tab.drag(handle(tab, 0), (x + 1.2, y - 1.2))
    assert tab.query["angle"] == "135"


def test_a_table_of_two_numbers_goes_from_upload_to_clusters(visitor):
    rows = "".join(f"{k * 5 % 9}.5,{k * k % 7}.25\n" for k in range(12))
    upload(visitor, "plain.csv", f"a,b\n{rows}".encode())
    shows(visitor, "With no target, on a, b.")
    assert len(take_to(visitor, "Clustering").points) == 12
    assert len(visitor.reload().points) == 12
