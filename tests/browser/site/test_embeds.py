"""`embed=true` in the frames of a course's own page."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import numbers_of
from tests.browser.driver import SETTLED, centre
from tests.browser.file_server import serve_files

PAGES = ["regression", "bayes", "trees", "svm", "adaboost"] * 2
OUTSIDE = """() => [".main", ".numbers", ".slider", ".embed a"].filter((part) => {
  const box = document.querySelector(`.stage ${part}`).getBoundingClientRect();
  const outside = box.right > innerWidth || box.bottom > innerHeight + 0.5 || box.top < 0;
  return outside || box.height < (part === ".main" ? 200 : 10);
})"""


@pytest.fixture
def course_page(new_visitor, tmp_path):
    """Opens a page of this HTML, from another origin than the explorer's."""
    with serve_files(tmp_path) as host:

        def opened(body):
            (tmp_path / "index.html").write_text(f"<!doctype html><body style=margin:0>{body}")
            page = new_visitor(host.url).page
            page.goto(host.url)
            for frame in page.frames[1:]:
                frame.wait_for_function("window.explorer?.stage?.status", polling=50)
            for frame in page.frames[1:4]:  # a browser paints only those in view
                frame.wait_for_function(SETTLED, polling=50)
            return page

        yield opened


def framed(url, more=""):
    return f'<iframe src="{url}" width="360" height="400" style="border:0" {more}></iframe>'


def numbers_in(frame):
    return dict(frame.evaluate("explorer.stage.picture.numbers.map((n) => [n.label, n.text])"))


def test_ten_embeds_load_one_engine_when_one_is_used_and_trap_nothing(course_page, files):
    frames = "".join(framed(f"{files.url}/ml/{path}?embed=true") for path in PAGES)
    page = course_page(f"{frames}<div style=height:3000px></div>")
    assert page.workers == []
    assert [frame.evaluate(OUTSIDE) for frame in page.frames[1:4]] == [[]] * 3

    embed, entries = page.frames[1], page.evaluate("history.length")
    page.mouse.move(*centre(embed.locator(".stage .main")))
    page.mouse.wheel(0, 100)
    page.wait_for_function("scrollY === 100")
    before = numbers_in(embed)
    embed.locator(".stage .slider input").press("ArrowRight")
    expect(embed.locator(".stage .embed a")).to_have_attribute(
        "href", f"{files.url}/ml/regression?degree=4"
    )
    assert before != numbers_in(embed) == numbers_of("regression", "degree=4")
    assert len(page.workers) == 1
    assert page.evaluate("history.length") == entries

    embed.locator(".stage").focus()
    page.keyboard.press("PageDown")
    page.wait_for_function("scrollY > 300")


def test_an_embed_of_any_link_works_in_a_sandbox_with_no_storage(course_page, files):
    page = course_page("")
    page.set_content(framed(f"{files.url}/ml/svm?data=moons&embed=true", "sandbox=allow-scripts"))
    embed = page.frames[1]
    start = embed.get_by_role("button", name="Show the picture")
    expect(start).to_be_visible()
    assert embed.evaluate("origin") == "null"
    start.click()
    embed.wait_for_function(SETTLED, polling=50)
    assert numbers_in(embed) == numbers_of("svm", "data=moons")
    assert embed.evaluate(OUTSIDE) == []


def test_the_apps_embed_code_gives_an_embed_of_its_picture(course_page, tab):
    numbers = tab.go("/trees?data=moons&depth=2").numbers
    tab.press("Share").press("Copy embed code")
    expect(tab.part(".notices")).to_contain_text("The code is copied.")
    code = tab.page.evaluate("navigator.clipboard.readText()")
    embed = course_page(f"<div style=width:360px>{code}</div>").frames[1]
    assert numbers_in(embed) == numbers
    assert embed.evaluate(OUTSIDE) == []
