"""Practice problems and asking steps, as a student meets them: in the app, a handout and print."""

import io
import re
import tomllib

from PIL import Image
from playwright.sync_api import expect

from explorer.hosts.handout.page import write_handout
from explorer.hosts.handout.sheet import write_sheet
from tests.browser.driver import PHONE
from tests.browser.lessons import add_to_lesson, lessons_page, press, start_draft, with_draft
from tests.topics.support import scene

LINK = "/practice?problem=svm-three-points&seed=3"
POINTS = {"P": (-2, -1), "Q": (-1, 2), "R": (1, -2)}  # so w = (0.8, 0.4), and b = 1
ANSWERS = ["0.8", "0.4", "1", "2.24", "0.4", "0.2", "0.2"]
MARKUP = "<img src=x onerror=window.ran=1>"
LESSON = """
format = 1
title = "Asking"
[[step]]
use = "svm/widest-margin"
choices = ["Wider", "Narrower"]
correct = "Wider"
[[step]]
use = "svm/widest-margin"
number = "test_error"
[[step]]
title = "By hand"
page = "practice"
start = "problem=svm-three-points&seed=3"
question = "Can you work it?"
answer = "Like this."
"""


def step(visitor, number):
    return visitor.part(".steps > li").nth(number - 1)


def enter(visitor, number, *texts):
    """Types a step's answers, with Enter after each, and gives its feedback."""
    inputs = step(visitor, number).locator("input").all()
    for field, text in zip(inputs, texts, strict=True):
        field.fill(text)
        field.press("Enter")
    return step(visitor, number).locator(".feedback").inner_text()


def checked(visitor, number):
    press(step(visitor, number), "Check")
    return step(visitor, number).locator(".feedback").inner_text()


def test_a_problem_is_solved_on_the_plot_and_by_typing_and_outlasts_a_reload(tab):
    tab.go(LINK).click(POINTS["P"]).click(POINTS["Q"])
    assert checked(tab, 1).startswith("✗")
    assert not step(tab, 2).is_visible()
    tab.click(POINTS["R"])
    assert (checked(tab, 1), tab.part(".picked circle").count()) == ("✓ Right.", 3)
    assert "rises by 2, not by 1" in enter(tab, 2, "0.4", "0.2")
    assert "Type one number" in enter(tab, 3, MARKUP)

    tab.reload()
    assert "rises by 2, not by 1" in step(tab, 2).inner_text()
    expect(step(tab, 3).locator("input")).to_have_value(MARKUP)
    assert (tab.part("img").count(), tab.page.evaluate("window.ran")) == (0, None)
    assert enter(tab, 3, "1") == "✓ Right."
    assert "follows from your earlier answer" in enter(tab, 4, "4.47")
    enter(tab, 2, "0,8", "2/5")
    assert "Decision boundary" not in tab.text("main")
    enter(tab, 4, "2.24")
    enter(tab, 5, "40%", ".2", "1/5")
    assert "Solved." in tab.text("ending")
    assert "Decision boundary" in tab.text("main")
    assert tab.access_faults(".stage") == []

    tab.part(".ending").get_by_role("button", name="Live picture").click()
    assert {point[:2] for point in tab.settle().points} == set(POINTS.values())
    tab.press("Back to the problem").part(".ending").get_by_role("button", name="Another").click()
    assert tab.settle().query["seed"] == "4"
    assert "1 solved" in tab.text("problem-bar")

    add_to_lesson(tab.go(LINK), "By hand")
    lessons_page(tab)
    assert start_draft(tab, "Open").part(".steps > li:visible").count() == 1
    assert "Decision boundary" not in tab.text("main")


def test_a_methods_page_leads_to_its_problems_and_their_points_are_drawn_whole(tab):
    assert not tab.go("/").button("Practice").is_visible()
    assert tab.go("/trees").press("Practice").link == "/practice?problem=trees-gain&seed=0"
    tab.go("/practice?problem=svm-three-points&seed=0").press("Live picture")
    box = tab.part(".main .surface").bounding_box()
    x, y = tab.screen(3, -1)  # on the right edge
    assert x + 4 < box["x"] + box["width"]
    beyond = tab.page.screenshot(clip={"x": x + 2, "y": y, "width": 1, "height": 1})
    red, _, blue = Image.open(io.BytesIO(beyond)).convert("RGB").getpixel((0, 0))
    assert blue > red + 100


def test_on_a_phone_a_point_is_tapped_and_the_next_blank_is_in_reach(new_visitor):
    phone = new_visitor(**PHONE).open(LINK)
    phone.part(".main .surface").scroll_into_view_if_needed()
    for place in POINTS.values():
        phone.page.touchscreen.tap(*phone.screen(*place))
    step(phone, 1).get_by_role("button", name="Check").tap()
    assert phone.settle().can_be_tapped(step(phone, 2).locator("input").first)
    step(phone, 2).get_by_role("button", name="Working").tap()
    assert phone.can_be_tapped(step(phone, 2).locator(".worked"))
    assert phone.page.locator(".stage").evaluate("node => node.scrollWidth <= node.clientWidth")

    for number in (3, 4, 5):
        step(phone, number).get_by_role("button", name="Working").tap()
    phone.part(".ending").get_by_role("button", name="Live picture").tap()
    expect(phone.button("Back to the problem")).to_be_visible()
    assert phone.settle().can_be_tapped(phone.part(".main .surface"))


def test_the_editor_makes_steps_that_ask_and_the_reveal_marks_them(tab):
    page = with_draft(tab, "a", "b")
    first, second = (page.get_by_label(f"Step {number}") for number in (1, 2))
    first.get_by_label("Asks for").select_option("A choice")
    first.locator("[name=choices]").fill(f"Wider\n{MARKUP}")
    press(page.locator(".entry.draft"), "Open")
    expect(page.get_by_text("“correct” must be one of the choices")).to_be_visible()
    first.locator("[name=correct]").select_option("Wider")
    second.get_by_label("Asks for").select_option("A number of the picture")
    second.locator("[name=number]").select_option("Test error")
    second.get_by_label("Within").press_sequentially("2%")
    with page.expect_download() as download:
        press(page.locator(".entry.draft"), "Save as TOML")
    one, two = tomllib.loads(download.value.path().read_text("utf-8"))["step"]
    assert (one["correct"], two["number"], two["within"]) == ("Wider", "test_error", 0.02)

    assert start_draft(tab, "Open").press(MARKUP).text("response .feedback") == ""
    assert tab.reload().press("Reveal").press("Wider").text("response .feedback") == "✗ Not right."
    assert (tab.text("correct"), tab.part("img").count()) == ("Wider", 0)
    near = scene("svm", "C=inf")["test_error"] + 0.015
    tab.key("PageDown").part(".response input").fill(f"{near:.1%}")
    assert tab.key("Enter").text("response .feedback").startswith("✓ Right. Test error: ")


def test_a_handout_asks_marks_and_prints_each_kind_of_step(new_visitor, tmp_path):
    (tmp_path / "asking.toml").write_text(LESSON)
    write_handout(str(tmp_path / "asking.toml"), tmp_path / "asking.html", lambda *_: None)
    reader = new_visitor((tmp_path / "asking.html").as_uri(), offline=True).open("")
    box = reader.part(".main .surface").bounding_box()
    assert reader.press("Wider").press("Reveal").text("response .feedback") == "✓ Right."
    assert reader.part(".main .surface").bounding_box() == box
    reader.key("PageDown").part(".response input").fill("99%")
    truth = reader.key("Enter").numbers["Test error"]
    assert reader.text("response .feedback") == f"✗ Not right. Test error: {truth}."
    reader.key("PageDown").press("P").press("Q").press("R")
    assert checked(reader, 1) == "✓ Right."
    assert "✓ Right." in step(reader.reload(), 1).inner_text()
    assert reader.key("PageDown").part(".worked:visible").count() == 5

    reader.page.pdf()
    choice, number, problem = reader.page.locator(".paper article").all()
    assert choice.locator(".choices li").all_text_contents() == ["Wider", "Narrower"]
    assert choice.locator(".reveal b").first.text_content() == "A. "
    assert number.locator(".reveal b").first.text_content() == f"Test error: {truth}. "
    assert problem.locator(".boxes b").all_text_contents() == [""] * 7 + ANSWERS


def test_a_sheet_prints_a_page_for_each_problem_and_only_its_key_has_answers(new_visitor, tmp_path):
    write_sheet("svm", 3, tmp_path / "svm.html")
    page = new_visitor(tmp_path.as_uri(), offline=True).page
    for name, answers in (("svm-key.html", ANSWERS), ("svm.html", [""] * 7)):
        page.goto((tmp_path / name).as_uri())
        first = page.locator("article").first
        expect(first.locator(".boxes b")).to_have_text(answers)
        expect(first.locator(".scatterlayer .point")).to_have_count(6 if any(answers) else 3)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 2
