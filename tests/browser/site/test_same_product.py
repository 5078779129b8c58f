"""The site does what the app does, although its engine is WebAssembly with 32-bit integers."""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

from explorer.data.files import TableFile
from explorer.hosting import HOSTING
from explorer.lessons.library import lesson_in
from tests.browser.app import PATHS, numbers_of, printed_by
from tests.browser.driver import LAYOUT_FAULTS, PHONE, POINTS, SETTLED, TO_SCREEN
from tests.browser.firefox import PROGRAM, firefox
from tests.browser.lessons import add_to_lesson, give_file, lessons_page, press, toml_of
from tests.notebook.support import run_notebook
from tests.session.support import Client
from tests.topics.support import drawn

CORNERS = drawn((-1, -1, 0), (1, 1, 0), (-1, 1, 1), (1, -1, 1), (0.2, 0.1, 0))
LINKS = [
    f"svm?kernel=rbf&gamma=3&{CORNERS}",
    "svm?data=moons&kernel=rbf&n=2000&C=30&gamma=2&seed=999",
    "trees?data=spirals&n=2000&flip=0.1&depth=12&seed=31",
    "adaboost?data=rings&seed=5",
    "regression?degree=9&seed=12",
    "regression?data=tips&features=all",
    "bayes?data=penguins&features=all&axes=fisher",
    "naive-bayes?data=iris&seed=3",
    "trees?data=file:marks.csv&features=all",
    "svm?data=file:marks.csv&view=features&features=all",
    "regression?lesson=regression&step=3&beat=1",
]
# All that the engine says of a picture, once its slow work is done.
SHOWN = """async ([page, link]) => {
  const { stage } = explorer;
  await stage.act({ kind: "open", page, link });
  for (const began = Date.now(); stage.done < 1; await new Promise((go) => setTimeout(go, 10))) {
    if (Date.now() - began > 90000) throw new Error(`${page}?${link} does not finish.`);
  }
  return JSON.stringify({ ...stage.picture, notices: stage.status.notices });
}"""


@pytest.fixture(autouse=True)
def the_apps_table(course, monkeypatch):
    file = TableFile("marks.csv", (course / "marks.csv").read_bytes())
    monkeypatch.setattr(HOSTING, "files", {file.plain_key: file})


def essentials(picture):
    traces = (picture["main"] or {}).get("data", [])
    points = [(t["x"], t["y"]) for t in traces if t.get("meta", {}).get("role") == "points"]
    numbers = [(number["label"], number["text"]) for number in picture["numbers"]]
    return numbers, picture["formula"], picture["caption"], picture.get("warning"), points


def differing(tab, links):
    found = {}
    for page, _, query in (link.partition("?") for link in links):
        ours = json.loads(tab.page.evaluate(SHOWN, [page, query]))
        app = Client(page, query).finish()
        assert ours["notices"] == app.status["notices"] == [], query
        if (site := essentials(ours)) != (theirs := essentials(app.seen["picture"])):
            found[f"{page}?{query}"] = [(a, b) for a, b in zip(site, theirs, strict=True) if a != b]
    return found


def test_every_view_has_the_apps_numbers_and_points(loaded):
    links = [
        f"{path[1:] or 'home'}?view={view.name}"
        for path, page in PATHS.items()
        for view in page.topic.views
    ]
    assert differing(loaded, links) == {}


def test_so_do_links_with_seeds_drawings_tables_and_a_lesson(loaded):
    assert differing(loaded, LINKS) == {}


def test_gestures_undo_and_back_work_under_the_sub_path(loaded):
    before = loaded.go("/svm?data=moons").picture
    after = loaded.drag(loaded.points[0][:2], (1, 1)).picture
    assert after != before
    assert loaded.link.startswith("/svm?data=moons&points=")
    assert loaded.numbers == numbers_of("svm", loaded.link.partition("?")[2])
    assert loaded.press("Undo").picture == before
    assert loaded.travel(-1).picture == after
    loaded.page.get_by_role("navigation").get_by_role("link", name="ML Explorer").click()
    assert loaded.settle().link.partition("?")[0] == "/"


def test_the_panes_show_details_and_code_and_edit_the_points(loaded):
    loaded.go(f"/svm?kernel=rbf&{CORNERS}")
    expect(loaded.open_tab("Details").get_by_role("row")).not_to_have_count(0)
    expect(loaded.open_tab("The code")).to_contain_text("def ")
    table = loaded.open_tab("The data")
    cell = table.get_by_label("of point 1").first
    cell.fill("-0,5")
    cell.press("Enter")
    assert (-0.5, -1, 0) in loaded.settle().points
    cell.fill("left")
    cell.press("Enter")
    expect(table.get_by_role("alert")).to_contain_text("“left” was not used")
    table.get_by_role("button", name="Remove").last.dblclick()
    assert len(loaded.settle().points) == 4
    assert loaded.access_faults("body") == []
    expect(loaded.open_tab("The idea").locator("math").first).to_be_visible()


def test_share_saves_and_copies_what_the_apps_does(loaded):
    numbers = loaded.go("/bayes?data=file:marks.csv").numbers
    rows = list(csv.reader(io.StringIO(loaded.saved("Data and predictions as CSV").read_text())))
    assert len(rows) == 121
    assert "hours" in loaded.saved("Main plot as SVG").read_text()
    printed = printed_by(loaded.saved("Python script"))
    assert f"{float(printed['test_error']):.1%}" == loaded.numbers["Test error"]
    loaded.press("Share").press("Copy the link")
    expect(loaded.part(".notices")).to_contain_text("copied")
    address, _, link = loaded.page.evaluate("navigator.clipboard.readText()").partition("?")
    assert (address, numbers_of("bayes", link)) == (f"{loaded.url}/bayes", numbers)
    loaded.press("Share").press("Link as a QR code")
    expect(loaded.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
    loaded.press("Close")


def test_shares_notebook_runs_beside_the_sites_table(loaded, course, monkeypatch):
    numbers = loaded.go("/bayes?data=file:marks.csv").numbers
    monkeypatch.chdir(course)
    picture = run_notebook(loaded.saved("Notebook").read_text())["picture"]
    assert f"{picture.numbers['test_error']:.1%}" == numbers["Test error"]


def test_your_data_lists_the_sites_tables_and_says_what_needs_the_app(loaded):
    page = loaded.go("/data").page
    expect(page.get_by_role("main")).to_contain_text("needs the installed app")
    page.get_by_role("region", name="marks.csv").get_by_role("link", name="Trees").click()
    assert loaded.settle().query["data"] == "file:marks.csv"
    assert "“other.csv”, which this site does not have" in loaded.go(
        "/trees?data=file:other.csv"
    ).text("notices")


def test_a_lesson_is_written_saved_as_a_handout_and_read_from_a_file(loaded, new_visitor, tmp_path):
    numbers = loaded.go("/svm?data=moons&C=10").numbers
    add_to_lesson(loaded, "Mine")
    draft = lessons_page(loaded).locator(".entry.draft")
    for button, name in (("Save as TOML", "mine.toml"), ("Handout", "mine.html")):
        with loaded.page.expect_download() as download:
            press(draft, button)
        download.value.save_as(tmp_path / name)
    assert [step.title for step in lesson_in(tmp_path / "mine.toml").steps] == ["Mine"]
    reader = new_visitor((tmp_path / "mine.html").as_uri(), offline=True)
    assert reader.open("").numbers == numbers
    give_file(loaded.page, toml_of("Größe").decode().encode("cp1252"))
    expect(loaded.page.locator(".editor li").get_by_label("Title")).to_have_value("Größe")


def test_the_courses_own_lesson_is_given_on_a_phone(new_visitor, files):
    phone = new_visitor(f"{files.url}/ml", **PHONE)
    entry = lessons_page(phone).get_by_role("group", name="Week <b>three</b>")
    expect(entry).not_to_contain_text("Needs")
    with phone.changing():
        entry.get_by_role("button", name="Present").tap()
    for _ in range(12):
        if "On its training rows" in phone.page.locator(".stage").inner_text():
            break
        forward = phone.part(".navigation .primary")
        assert phone.can_be_tapped(forward)
        with phone.changing():
            forward.tap()
    assert phone.numbers == numbers_of("trees", "data=file:marks.csv&depth=4")


@pytest.mark.skipif(not PROGRAM, reason="firefox is not on PATH")
def test_in_firefox_the_core_pages_follow_a_drag_with_the_apps_numbers(files, tmp_path):
    numbers = "explorer.stage.picture.numbers.map(({ label, text }) => [label, text])"
    with firefox(tmp_path) as fox:
        fox.open(f"{files.url}/ml/svm?C=10")
        fox.wait_for(f"({SETTLED})()")
        for page in ("regression", "bayes", "trees", "svm", "adaboost"):
            fox.evaluate(f"explorer.stage.act({{ kind: 'open', page: '{page}', link: '' }})")
            fox.wait_for(f"location.pathname.endsWith('{page}') && ({SETTLED})()")
            assert fox.evaluate(f"({LAYOUT_FAULTS})()") == [], page
            x, y, *_ = fox.evaluate(POINTS)[0]
            fox.drag(*(fox.evaluate(f"({TO_SCREEN})({at})") for at in ([x, y], [0.5, 1.0])))
            fox.wait_for(f"location.search.includes('points=') && ({SETTLED})()")
            link = fox.evaluate("location.search")[1:]
            assert dict(fox.evaluate(numbers)) == numbers_of(page, link), page
