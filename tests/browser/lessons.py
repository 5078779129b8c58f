"""Lessons of one's own, as a user makes and opens them."""

from playwright.sync_api import expect


def lessons_page(visitor):
    visitor.go("/lessons").page.locator(".lessons .entry").first.wait_for()
    return visitor.page


def toml_of(*titles):
    step = '[[step]]\nuse = "svm/widest-margin"\ntitle = "{}"\n'
    return ('format = 1\ntitle = "From a file"\n' + "".join(map(step.format, titles))).encode()


def give_file(page, content, name="lesson.toml"):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator(".lessons input[type=file]").set_input_files(file)


def with_draft(visitor, *titles):
    """The Lessons page, with a draft that has steps of these titles."""
    give_file(page := lessons_page(visitor), toml_of(*titles))
    expect(page.locator(".editor li")).to_have_count(len(titles))
    return page


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def start_draft(visitor, button):
    with visitor.changing():
        press(visitor.page.locator(".entry.draft"), button)
    return visitor


def add_to_lesson(visitor, title, question="What will happen?", answer="This."):
    visitor.button("Share").click()
    visitor.button("Add to lesson").click()
    dialog = visitor.page.get_by_role("dialog", name="Add to lesson")
    for label, text in {"Title": title, "Question": question, "Answer": answer}.items():
        dialog.get_by_label(label).fill(text)
    press(dialog, "Add")
    expect(visitor.part(".notices")).to_contain_text("This is step")
    return visitor.settle()
