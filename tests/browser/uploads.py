"""The page for one's own data, as a user handles it."""

from playwright.sync_api import expect

SMALL = "a,b,kind\n" + "".join(f"{k},{k * k % 7},{'uv'[k > 5]}\n" for k in range(12))


def go_to_your_data(visitor):
    """Unlike a reload, this keeps the session and what the last page left behind."""
    visitor.page.get_by_test_id("stTopNavSection").filter(has_text="More").first.click()
    visitor.page.get_by_test_id("stTopNavPopoverBody").get_by_text("Your data").click()
    visitor.page.wait_for_url("**/data")


def upload(visitor, name, content):
    if not visitor.link.endswith("/data"):
        visitor.page.goto(visitor.url + "/data")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.locator("input[type=file]").set_input_files(file)


def shows(visitor, text):
    expect(visitor.page.get_by_test_id("stMain")).to_contain_text(text, timeout=60_000)


def take_to(visitor, title):
    visitor.page.get_by_test_id("stMain").get_by_role("button", name=title, exact=True).click()
    visitor.page.wait_for_url("**data=file*")
    return visitor.settle()
