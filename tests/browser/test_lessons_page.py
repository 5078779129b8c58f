"""Lessons made, edited, saved and opened in the browser."""

import tomllib

from playwright.sync_api import expect

from tests.browser.lesson_files import lessons_page, upload
from tests.browser.server import serve

HOSTILE = '<img src="http://127.0.0.1:9/x" onerror="window.ran=1"> ![a](b) [c](javascript:ran=1)'


def add_to_lesson(visitor, title, question="What will happen?", answer="This."):
    visitor.press("Share").press("Add to lesson")
    dialog = visitor.page.get_by_role("dialog", name="Add to lesson")
    dialog.get_by_label("Title").fill(title)
    dialog.get_by_label("Question").fill(question)
    dialog.get_by_label("Answer").fill(answer)
    dialog.get_by_role("button", name="Add").click()
    expect(visitor.page.locator(".stage .notices")).to_contain_text("This is step")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def shown(locator):
    expect(locator).to_be_visible(timeout=60_000)


def on_stage(visitor):
    visitor.page.wait_for_url("**lesson=*")
    visitor.page.locator(".stage .count").wait_for()
    return visitor.settle()


def titles(page):
    fields = page.locator(".editor li").get_by_label("Title")
    return [field.input_value() for field in fields.all()]


def toml_of(*names):
    step = '[[step]]\nuse = "svm/widest-margin"\ntitle = "{}"\n'
    return ('format = 1\ntitle = "From a file"\n' + "".join(map(step.format, names))).encode()


def test_a_lesson_made_in_the_browser_opens_on_a_fresh_server_with_the_same_numbers(new_visitor):
    author = new_visitor().open("/svm?C=0.05&noise=0.4")
    before = author.points
    box = author.page.locator(".stage .main .surface").bounding_box()
    author.page.mouse.click(box["x"] + 0.8 * box["width"], box["y"] + 0.1 * box["height"])
    first = author.settle().numbers, author.points
    assert len(first[1]) == len(before) + 1
    add_to_lesson(author, "Café", r"Is $\theta$ “small”?", "Replaced by the merge.")
    second = author.open("/svm?C=10").numbers, author.points
    add_to_lesson(author, "Second", answer="Déjà vu – it is.")
    assert first[0] != second[0]

    page = lessons_page(author.page, author.url)
    press(page, "Make it the reveal of step 1")
    with page.expect_download() as download:
        press(page.locator(".entry.draft"), "Save as TOML")
    text = download.value.path().read_text(encoding="utf-8")
    assert len(tomllib.loads(text)["step"]) == 1

    windows = text.replace("\n", "\r\n")
    with serve() as fresh:
        reader = new_visitor(fresh.url)
        for content in (text.encode(), *map(windows.encode, ("utf-8-sig", "cp1252", "utf-16"))):
            page = lessons_page(reader.page, reader.url)
            upload(page, content)
            shown(page.get_by_text("Opened “My lesson”"))
            press(page.locator(".entry.draft"), "Open")
            assert (on_stage(reader).numbers, reader.points) == first
            assert "“small”" in reader.text("asked")
            assert (reader.key("PageDown").numbers, reader.points) == second
            assert reader.text("said") == "Déjà vu – it is."


def test_a_reload_in_ones_own_lesson_keeps_the_place_and_its_text_stays_text(visitor):
    add_to_lesson(visitor.open("/svm?C=2"), HOSTILE, HOSTILE, HOSTILE)
    page = lessons_page(visitor.page, visitor.url)
    expect(page.locator(".entry.draft li")).to_have_text(HOSTILE)
    press(page.locator(".entry.draft"), "Present")
    numbers = on_stage(visitor).key("PageDown").numbers
    assert "present=true" in visitor.link
    page.reload()
    assert on_stage(visitor).numbers == numbers
    assert visitor.text("said") == HOSTILE
    assert page.locator(".stage img, .stage a").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_draft_is_edited_from_two_tabs_and_survives_a_reload_and_an_upload(visitor):
    one = lessons_page(visitor.page, visitor.url)
    upload(one, toml_of("a", "b", "c"))
    shown(one.get_by_text("Opened “From a file”"))
    other = lessons_page(visitor.context.new_page(), visitor.url)

    press(one.get_by_label("Step 3"), "Move up")
    expect(other.get_by_label("Step 2").get_by_label("Title")).to_have_value("c")
    other.get_by_label("Step 1").get_by_label("Title").press_sequentially("new ")
    expect(one.get_by_label("Step 1").get_by_label("Title")).to_have_value("new a")
    press(one.get_by_label("Step 3"), "Remove")
    assert titles(one) == ["new a", "c"]
    press(one, "Undo")
    assert titles(lessons_page(one, visitor.url)) == ["new a", "c", "b"]

    upload(one, toml_of("x") + b'colour = "red"\n', "bad.toml")
    shown(one.get_by_text("bad.toml: Step 1 (“x”): there is no key “colour”"))
    upload(one, toml_of("x"))
    shown(one.get_by_text("Your earlier draft is still among your lessons"))
    assert titles(one) == ["x"]
    press(one, "Edit")
    assert titles(one) == ["new a", "c", "b"]

    press(one.get_by_label("Step 1"), "See the reveal")
    one.wait_for_url("**/svm?*C=inf*")


def test_the_handout_button_shows_progress_and_saves_a_page_that_opens(visitor, tmp_path):
    page = lessons_page(visitor.page, visitor.url)
    upload(page, toml_of("a"))
    shown(page.get_by_text("Opened “From a file”"))
    with page.expect_download(timeout=180_000) as download:
        press(page.locator(".entry.draft"), "Handout")
        shown(page.get_by_label("The handout's progress"))
    assert download.value.suggested_filename == "from-a-file.html"
    download.value.save_as(tmp_path / "handout.html")
    page.goto((tmp_path / "handout.html").as_uri())
    shown(page.locator(".stage .numbers dd").first)
