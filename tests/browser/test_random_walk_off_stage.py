"""Seeded actions over the two pages that have no stage: Your data and Lessons."""

import random

from tests.browser.connections import COUNTS_STREAMLITS_REQUESTS
from tests.browser.lessons import give_file, lessons_page, toml_of
from tests.browser.uploads import SMALL, upload
from tests.browser.walks import SEED, STEPS, one_of

STEPS_EACH = STEPS // 6
TABLES = {
    "small.csv": SMALL,
    "commas.csv": "x;y;t\n" + "".join(f"{k},5;{k % 4};{k * k},25\n" for k in range(30)),
    "gaps.tsv": "hue\tsize\tok\n" + "red\t1\tyes\nblue\t\tno\nblue\t3\tno\nNA\t4\tyes\n" * 4,
    "doubt.csv": "price\tkind\n1,234\tu\n2,500\tv\n3,750\tu\n",
    "one column.csv": "a\n1\n2\n",
    "empty.csv": "",
}
WORDS = ["", "Déjà vu", "<b>$x$</b>", '"quoted" \\']
# Streamlit's controls send a change after a short pause, of which the page shows no sign.
IS_STILL = """async () => {
  const state = () => location.pathname + document.querySelector("[data-testid=stMain]").innerText;
  const isIdle = () => !unanswered && !document.querySelector("[data-testid=stSkeleton]")
    && !!document.querySelector("[data-test-script-state=notRunning]");
  const before = state(), wasIdle = isIdle();
  await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 250));
  return wasIdle && isIdle() && state() === before;
}"""
DRAFT = "[...document.querySelectorAll('.editor [data-key]')].map(({ value }) => value)"


def is_on(visitor, path):
    """Once the page has settled, with no fault. False if the action led to a picture."""
    assert "fault of ours" not in visitor.settle().page.get_by_test_id("stMain").inner_text()
    assert visitor.faults == []
    if visitor.link == path:
        return True
    assert visitor.part(".main .graph").is_visible()
    return False


def use_a_data_control(visitor, chance):
    kinds = """:is(.stSelectbox, .stNumberInput input, .stTextInput input, .stCheckbox label,
      .stButton button, .stFormSubmitButton button, .stMultiSelect [data-tag] button, textarea,
      [role=tab])"""
    main = visitor.page.get_by_test_id("stMain")
    control = one_of(chance, main.locator(f"{kinds}:visible:not(:disabled, :has(:disabled))"))
    tag = control.evaluate("control => control.dataset.testid + control.tagName")
    if tag.startswith("stSelectbox"):
        control.scroll_into_view_if_needed()
        visitor.let_frames_pass()  # or the scroll's event would shut the list again
        control.get_by_role("combobox").click()
        options = visitor.page.get_by_role("option")
        options.first.wait_for()
        one_of(chance, options).click()
    elif tag.endswith("INPUT"):
        control.fill(chance.choice(["0", "1", "2", "7", "999"]))
        control.press("Enter")
    elif tag.endswith("TEXTAREA"):
        control.fill(chance.choice(list(TABLES.values())))
        control.blur()
    else:
        control.click(position={"x": 4, "y": 4})


def test_a_random_walk_never_breaks_the_page_for_ones_own_data(visitor):
    def wait_until_still():
        assert any(visitor.page.evaluate(IS_STILL) for _ in range(80))

    chance = random.Random(SEED)
    visitor.page.add_init_script(COUNTS_STREAMLITS_REQUESTS)
    upload(visitor, "small.csv", SMALL.encode())
    wait_until_still()
    for step in range(STEPS_EACH):
        print("step", step)  # shown if it fails
        roll = chance.random()
        if roll < 0.03:
            visitor.reload()
        elif roll < 0.18:
            name = chance.choice(list(TABLES))
            upload(visitor, name, TABLES[name].encode())
        else:
            use_a_data_control(visitor, chance)
        wait_until_still()
        if not is_on(visitor, "/data"):
            visitor.menu("Your data", "More")
            wait_until_still()


def test_a_random_walk_never_breaks_the_lessons_page_or_loses_the_draft(visitor):
    chance, page = random.Random(SEED), lessons_page(visitor)
    page.on("dialog", lambda dialog: dialog.accept())
    pressable = ":is(button:enabled, summary):visible:not(:text-is('Handout'))"  # that is slow
    for step in range(STEPS_EACH):
        print("step", step)  # shown if it fails
        roll = chance.random()
        if step == 0 or roll < 0.1:
            give_file(page, toml_of("a", "b", "c"))
            page.get_by_text("Opened “From a file”").wait_for()
        elif roll < 0.3 and (field := one_of(chance, page.locator(".editor [data-key]"))):
            field.fill(chance.choice(WORDS))
        else:
            in_editor = roll < 0.7 and one_of(chance, page.locator(f".editor {pressable}"))
            (in_editor or one_of(chance, page.locator(f".lessons {pressable}"))).click()
        if not is_on(visitor, "/lessons"):
            lessons_page(visitor)
        if step % 50 == 15:
            draft = page.evaluate(DRAFT)
            assert lessons_page(visitor.reload()).evaluate(DRAFT) == draft
