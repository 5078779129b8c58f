"""What the random walks share. WALK_STEPS and WALK_SEED vary them."""

import os

STEPS = int(os.environ.get("WALK_STEPS", "150"))
SEED = int(os.environ.get("WALK_SEED", "0"))
IS_DRAWN = """() => {
  if (stage.picture.cards.length) return true;
  const covered = document.querySelector(".veil rect");
  const due = stage.picture.main.data.filter(({ meta }) => !(covered && meta?.role === "spoiler"));
  return stage.main.drawn.content === JSON.stringify(due) && stage.main.traces.length === due.length
    && (due.length > 0 || stage.notices.innerText !== "");
}"""


def one_of(chance, locator):
    count = locator.count()
    return locator.nth(chance.randrange(count)) if count else None


def pick_from_list(visitor, chance, control):
    control.scroll_into_view_if_needed()
    visitor.let_frames_pass()  # or the scroll's event would shut the list again
    control.get_by_role("combobox").click()
    visitor.page.get_by_role("option").first.wait_for()
    one_of(chance, visitor.page.get_by_role("option")).click()
