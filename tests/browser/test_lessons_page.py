"""Lessons made, edited, saved and opened in the browser."""

import tomllib

from playwright.sync_api import expect

from tests.browser.lessons import (
    add_to_lesson,
    give_file,
    lessons_page,
    press,
    start_draft,
    toml_of,
    with_draft,
)

MARKUP = '<img src="x" onerror="window.ran=1"> ![a](b) [c](javascript:ran=1)'


def titles(page):
    fields = page.locator(".editor li").get_by_label("Title")
    return [field.input_value() for field in fields.all()]


def test_a_lesson_made_in_the_browser_is_saved_and_opens_with_the_same_pictures(tab):
    first = tab.go("/svm?C=0.05&noise=0.4").click((-2, 1.5)).picture
    add_to_lesson(tab, "Café", r"Is $\theta$ “small”?", "Replaced by the merge.")
    second = tab.go("/svm?C=10").picture
    add_to_lesson(tab, "Second", answer="Déjà vu – it is.")

    page = lessons_page(tab)
    press(page, "Make it the reveal of step 1")
    with page.expect_download() as download:
        press(page.locator(".entry.draft"), "Save as TOML")
    text = download.value.path().read_text(encoding="utf-8")
    assert len(tomllib.loads(text)["step"]) == 1

    page.evaluate("localStorage.clear()")
    give_file(page, text.replace("\n", "\r\n").encode("utf-16"))
    expect(page.get_by_text("Opened “My lesson”")).to_be_visible()
    assert start_draft(tab, "Open").picture == first
    assert "“small”" in tab.text("question")
    assert tab.key("PageDown").picture == second
    assert tab.text("revealed") == "Déjà vu – it is."


def test_add_to_lesson_while_playing_takes_the_round_on_the_screen(tab):
    tab.go("/adaboost").part(".slider input").press("Home")
    tab.settle().button("Play").click()
    tab.wait_for("document.querySelector('.slider input').valueAsNumber > 3")
    shown = add_to_lesson(tab, "Played").text("readout"), tab.numbers
    assert int(tab.part(".slider input").input_value()) > 3
    lessons_page(tab)
    assert (start_draft(tab, "Open").text("readout"), tab.numbers) == shown


def test_back_shows_a_step_in_its_new_words(tab):
    page = with_draft(tab, "a")
    start_draft(tab, "Open").menu("Lessons", "More")
    page.get_by_label("Step 1").get_by_label("Question").fill("New words?")
    assert tab.travel(-1).text("question") == "New words?"


def test_a_reload_in_ones_own_lesson_keeps_the_place_and_its_text_stays_text(tab):
    add_to_lesson(tab.go("/svm?C=2"), MARKUP, MARKUP, MARKUP)
    expect(lessons_page(tab).locator(".entry.draft li")).to_have_text(MARKUP)
    numbers = start_draft(tab, "Present").key("PageDown").numbers
    assert tab.query["present"] == "true"
    assert (tab.reload().numbers, tab.text("revealed")) == (numbers, MARKUP)
    assert tab.part(":is(img, a:not([href='#glossary']))").count() == 0
    assert tab.page.evaluate("window.ran") is None


def test_a_double_click_removes_one_step_and_undo_brings_each_back_even_after_typing(tab):
    page = with_draft(tab, "a", "b", "c", "d")
    page.get_by_label("Step 2").get_by_role("button", name="Remove").dblclick(delay=60)
    assert titles(page) == ["a", "c", "d"]
    press(page.get_by_label("Step 3"), "Remove")
    page.get_by_label("Step 1").get_by_label("Title").fill("typed")
    press(page, "Undo")
    press(page, "Undo")
    assert titles(page) == ["typed", "b", "c", "d"]


def test_the_draft_is_edited_from_two_tabs_and_outlasts_the_opening_of_files(tab):
    one = with_draft(tab, "a", "b", "c")
    with lessons_page(tab.other_tab()) as other:
        press(one.get_by_label("Step 3"), "Move up")
        expect(other.get_by_label("Step 2").get_by_label("Title")).to_have_value("c")
        other.get_by_label("Step 1").get_by_label("Title").press_sequentially("new ")
        expect(one.get_by_label("Step 1").get_by_label("Title")).to_have_value("new a")

    give_file(one, toml_of("x") + b'colour = "red"\n', "bad.toml")
    expect(one.get_by_text("bad.toml: Step 1 (“x”): there is no key “colour”")).to_be_visible()
    give_file(one, toml_of("x"))
    expect(one.get_by_text("Your earlier draft is still among your lessons")).to_be_visible()
    assert titles(one) == ["x"]
    press(one, "Edit")
    assert titles(one) == ["new a", "c", "b"]
    with tab.changing():
        press(one.get_by_label("Step 1"), "See the reveal")
    assert tab.link == "/svm?C=inf"


def test_the_handout_button_shows_progress_and_saves_a_page_that_opens(tab, tmp_path):
    page = with_draft(tab, "a")
    with page.expect_download() as download:
        press(page.locator(".entry.draft"), "Handout")
        expect(page.get_by_label("The handout's progress")).to_be_visible()
    assert download.value.suggested_filename == "from-a-file.html"
    download.value.save_as(tmp_path / "handout.html")
    with tab.context.new_page() as handout:
        handout.goto((tmp_path / "handout.html").as_uri())
        expect(handout.locator(".stage .numbers dd").first).to_be_visible()
