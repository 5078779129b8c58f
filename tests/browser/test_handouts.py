"""Handouts, opened from a file with the network cut off."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from explorer.hosts.handout.page import write_handout
from tests.browser.app import numbers_of
from tests.browser.driver import PHONE

STEPS = ["svm/price-of-slack", "adaboost/weak-to-strong", "regularization/cross-validation"]


@pytest.fixture(scope="session")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    steps = "".join(f'[[step]]\nuse = "{step}"\n' for step in STEPS)
    (folder / "lesson.toml").write_text(f'format = 1\ntitle = "Three steps"\n{steps}')
    write_handout(str(folder / "lesson.toml"), folder / "handout.html", lambda *_: None)
    return folder / "handout.html"


@pytest.fixture
def open_handout(new_visitor, file):
    requests = []

    def opened(**options):
        reader = new_visitor(file.as_uri(), offline=True, **options)
        reader.page.on("request", lambda request: requests.append(request.url))
        return reader.open("")

    yield opened
    fetched = {url.partition("#")[0] for url in requests if not url.startswith(("data:", "blob:"))}
    assert fetched == {file.as_uri()}


def in_the_app(step, slide, *actions):
    page, name = step.split("/")
    return numbers_of(page, f"try={name}&beat={slide}", *actions)


def test_a_handout_has_the_apps_numbers_at_every_press_and_keeps_its_place(open_handout):
    reader = open_handout()
    for number, step in enumerate(STEPS, 1):
        for slide in count():
            assert reader.link == f"#step={number}&beat={slide}"
            shown, revealed = reader.numbers, reader.part(".revealed").count()
            withheld = {label: "?" for label in shown if shown[label] == "?" and not revealed}
            assert shown == in_the_app(step, slide) | withheld
            reader.key("PageDown")
            if revealed:
                break
    assert (reader.reload().numbers, reader.text("count")) == (shown, "3 / 3")
    with reader.changing():
        reader.page.evaluate("location.hash = '#step=1&beat=1'")
    expect(reader.page.get_by_label("Step", exact=True)).to_have_value(re.compile(r"^1\. "))
    assert not reader.part(":is(.tools, .leave, .settings):visible").count()


def test_after_a_step_is_picked_from_the_list_the_keys_are_still_the_stages(open_handout):
    reader = open_handout()
    steps = reader.page.get_by_label("Step", exact=True)
    steps.focus()
    steps.select_option(index=1)
    first, readout = reader.settle().numbers, reader.text("readout")
    assert reader.key("ArrowRight").text("readout") != readout
    assert reader.text("count") == "2 / 3"

    reader.press("Play fast").button("Play").click()
    slider = reader.part(".slider input")
    expect(slider).to_have_value(slider.get_attribute("max"))
    played = {"kind": "set", "changes": {"rounds": reader.settle().text("readout b")}}
    assert reader.numbers == in_the_app("adaboost/weak-to-strong", 0, played)
    assert reader.key("b").numbers == first

    steps.focus()
    assert reader.key("p").page.locator(".stage.presenting").is_visible()
    assert reader.text("count") == "2 / 3"


@pytest.mark.parametrize("size", [(390, 844), (844, 390)])
def test_on_a_phone_reveal_can_be_tapped_with_the_plot_in_view(open_handout, size):
    reader = open_handout(**PHONE | {"size": size})
    assert reader.can_be_tapped(reader.part(".main .surface"))
    assert reader.can_be_tapped(reader.button("Reveal"))
    reader.button("Reveal").tap()
    assert reader.settle().can_be_tapped(reader.part(".caption p"))
    assert reader.part(".revealed").is_visible()


def test_a_printed_handout_has_a_sheet_for_each_step_with_its_words_and_pictures(open_handout):
    page = open_handout().page
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == len(STEPS)
    for step, sheet in zip(STEPS, page.locator(".paper article").all(), strict=True):
        words = sheet.locator("> :is(.question, .reveal)").all_text_contents()
        assert len(set(words)) == 2
        before, after = sheet.locator(".stage").all()
        assert after.locator(".main .scatterlayer path").count() > 0
        numbers = [still.locator(".numbers dd").all_text_contents() for still in (before, after)]
        assert numbers[0][0] == next(iter(in_the_app(step, 0).values()))
        assert numbers[0] != numbers[1]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault_in_a_handout(open_handout, theme):
    reader = open_handout(theme=theme)
    assert reader.page.locator(".stage:visible").get_attribute("data-theme") == theme
    assert reader.key("PageDown").access_faults("html") == []
