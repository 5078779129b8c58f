"""Streamlit's tabs below the stage."""

import re

import pytest
from playwright.sync_api import expect

from explorer.data.drawing import decode
from tests.browser.connections import HOLDS_STREAMLITS_MESSAGES, streamlit_lagging
from tests.topics.support import drawn, sample

PAIR = "/svm?" + drawn((-1, 0, 0), (1, 0, 1))


def first_cell(visitor):
    grid = visitor.open_tab("The data").get_by_test_id("stDataFrame")
    grid.click(position={"x": 150, "y": 50})
    expect(grid.locator("td[aria-selected=true]:focus")).to_be_attached()
    return grid


def wait_for_clipboard(visitor, text):
    visitor.page.evaluate(
        """async (text) => {
          for (let tries = 0; tries < 400; tries++) {
            if ((await navigator.clipboard.readText()).trim() === text) return;
            await new Promise((done) => setTimeout(done, 50));
          }
          throw new Error(`The clipboard holds ${await navigator.clipboard.readText()}`);
        }""",
        text,
    )


def test_the_code_follows_the_picture_and_can_be_copied(tab):
    block = tab.go("/svm?C=3").open_tab("The code").get_by_test_id("stCode").last
    expect(block).to_contain_text("C=3")
    tab.choose("kernel", "rbf")
    expect(block).to_contain_text(re.compile("rbf", re.IGNORECASE))
    block.hover()
    block.get_by_role("button").click()
    wait_for_clipboard(tab, block.locator("code").text_content().strip())


def test_a_cell_can_be_copied(tab):
    first_cell(tab.go(PAIR))
    tab.page.keyboard.press("Control+c")
    wait_for_clipboard(tab, "-1")


def test_the_table_of_points_is_edited_from_the_keyboard(tab):
    grid = first_cell(tab.go(PAIR))
    tab.type_in_cell("-1.23456")
    assert tab.points[0][0] == pytest.approx(-1.23456)
    tab.type_in_cell("0.75")  # the focus has gone on to the cell below
    assert [x for x, _, _ in tab.points] == pytest.approx([-1.23456, 0.75])
    tab.press("Undo")
    expect(grid.get_by_test_id("glide-cell-1-1")).to_have_text("1")


def test_a_table_of_points_that_was_replaced_does_not_bring_an_undone_edit_back(visitor):
    visitor.page.add_init_script(HOLDS_STREAMLITS_MESSAGES)
    before = visitor.open(PAIR).points
    first_cell(visitor)
    visitor.type_in_cell("-1.5")
    assert visitor.points != before
    with streamlit_lagging(visitor):
        for name in ("Undo", "Step forward", "Step forward"):
            link = visitor.link
            visitor.button(name).click()
            visitor.wait_for("link => !location.href.endsWith(link)", link)
    assert visitor.settle().points == before


def test_the_sites_table_of_points_shows_nine_digits_and_an_edit_keeps_the_rest(tab):
    tab.go("/svm?n=4").page.evaluate("""async () => {
      const { stage } = explorer;
      const { name } = performance.getEntriesByType("resource").find((r) => /dom.js$/.test(r.name));
      const { PointsTable } = await import(new URL("../panes/points_table.js", name));
      const table = new PointsTable(stage);
      table.show((await stage.connection.act({ kind: "pane", title: "The data" })).blocks[0]);
      stage.root.after(table.root);
    }""")
    points, table = sample("svm", "n=4"), tab.page.locator("div.points")
    cells, y = table.get_by_label("of point 1"), points.points[0, 1]
    expect(cells.nth(1)).to_have_value(f"{y:.9g}")
    with tab.changing():
        cells.first.fill("0.25")
        cells.first.press("Enter")
    table.evaluate("table => table.remove()")
    assert decode(tab.query["points"]).changed == ((0, (0.25, y, points.y[0])),)
