"""Seeded actions over the two pages that have no stage: Your data and Lessons."""

import random

from tests.browser import lesson_files
from tests.browser.driver import FAULT_WORDS
from tests.browser.lag import COUNTS_STREAMLITS_REQUESTS
from tests.browser.uploads import SMALL, go_to_your_data, upload
from tests.browser.walks import IS_DRAWN, SEED, STEPS, one_of, pick_from_list

STEPS_EACH = STEPS // 5
TABLES = {
    "small.csv": SMALL,
    "commas.csv": "x;y;t\n" + "".join(f"{k},5;{k % 4};{k * k},25\n" for k in range(30)),
    "gaps.tsv": "hue\tsize\tok\n" + "red\t1\tyes\nblue\t\tno\nblue\t3\tno\nNA\t4\tyes\n" * 4,
    "doubt.csv": "price\tkind\n1,234\tu\n2,500\tv\n3,750\tu\n",
    "one column.csv": "a\n1\n2\n",
    "empty.csv": "",
}
LESSON = 'format = 1\ntitle = "Mine"\n' + '[[step]]\nuse = "svm/widest-margin"\n' * 3
WORDS = ["", "Déjà vu", "<b>$x$</b>", '"quoted" \\']
IS_STILL = """async () => {
  const state = () => location.pathname + document.querySelector("[data-testid=stMain]").innerText;
  const isIdle = () => !unanswered && !document.querySelector("[data-testid=stSkeleton]")
    && !!document.querySelector("[data-test-script-state=notRunning]");
  const before = state(), wasIdle = isIdle();
  // A control sends its change after a short pause.
  await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 400));
  return wasIdle && isIdle() && state() === before;
}"""
DRAFT = "[...document.querySelectorAll('.editor [data-key]')].map(({ value }) => value)"


def is_still_on(visitor, path):
    """Once the page rests, with no fault. False if the action led to a picture, which is drawn."""
    page = visitor.page
    assert any(page.evaluate(IS_STILL) for _ in range(150))
    assert not page.get_by_test_id("stException").count()
    assert FAULT_WORDS not in page.get_by_test_id("stMain").inner_text()
    assert visitor.faults == []
    if page.evaluate("location.pathname") == path:
        return True
    assert visitor.settle().page.evaluate(IS_DRAWN)
    return False


def use_a_data_control(visitor, chance):
    kinds = """:is(.stSelectbox, .stNumberInput input, .stCheckbox label, .stButton button,
      .stFormSubmitButton button, .stMultiSelect [data-tag] button, textarea, [role=tab])"""
    main = visitor.page.get_by_test_id("stMain")
    control = one_of(chance, main.locator(f"{kinds}:visible:not(:disabled, :has(:disabled))"))
    tag = control.evaluate("control => control.dataset.testid + control.tagName")
    if tag.startswith("stSelectbox"):
        pick_from_list(visitor, chance, control)
    elif tag.endswith("INPUT"):
        control.fill(chance.choice(["0", "1", "2", "7", "999"]))
        control.press("Enter")
    elif tag.endswith("TEXTAREA"):
        control.fill(chance.choice(list(TABLES.values())))
        control.blur()
    else:
        control.click(position={"x": 4, "y": 4})


def test_a_random_walk_never_breaks_the_page_for_ones_own_data(visitor):
    chance = random.Random(SEED)
    visitor.page.add_init_script(COUNTS_STREAMLITS_REQUESTS)
    upload(visitor, "small.csv", SMALL.encode())
    for step in range(STEPS_EACH):
        print("step", step)  # shown if it fails
        while not is_still_on(visitor, "/data"):
            go_to_your_data(visitor)
        if chance.random() < 0.15:
            name = chance.choice(list(TABLES))
            upload(visitor, name, TABLES[name].encode())
        else:
            use_a_data_control(visitor, chance)
    is_still_on(visitor, "/data")


def test_a_random_walk_never_breaks_the_lessons_page_or_loses_the_draft(visitor):
    chance, page = random.Random(SEED), visitor.page
    page.add_init_script(COUNTS_STREAMLITS_REQUESTS)
    page.on("dialog", lambda dialog: dialog.accept())
    lesson_files.lessons_page(page, visitor.url)
    for step in range(STEPS_EACH):
        print("step", step)  # shown if it fails
        roll = chance.random()
        if step == 0 or roll < 0.1:
            lesson_files.upload(page, LESSON.encode())
        elif roll < 0.3 and (field := one_of(chance, page.locator(".editor [data-key]"))):
            field.fill(chance.choice(WORDS))
        else:
            pressable = ":is(button:enabled, summary):visible"
            in_editor = roll < 0.7 and one_of(chance, page.locator(f".editor {pressable}"))
            (in_editor or one_of(chance, page.locator(f".lessons {pressable}"))).click()
        if not is_still_on(visitor, "/lessons"):
            lesson_files.lessons_page(page, visitor.url)
        elif step % 10 == 9:
            draft = page.evaluate(DRAFT)
            lesson_files.lessons_page(page, visitor.url)
            assert page.evaluate(DRAFT) == draft
