"""The page for one's own data, as a user handles it."""

from playwright.sync_api import expect

SMALL = "a,b,kind\n" + "".join(f"{k * 5 % 9}.5,{k * k % 7},{'uv'[k > 5]}\n" for k in range(12))


def go_to_your_data(visitor):
    return visitor.menu("Your data", "More")


def upload(visitor, name, content):
    if visitor.link != "/data":
        visitor.go("/data")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.locator("input[type=file]").set_input_files(file)


def shows(visitor, text):
    expect(visitor.page.get_by_test_id("stMain")).to_contain_text(text)


def take_to(visitor, title):
    with visitor.changing():
        visitor.page.get_by_test_id("stMain").get_by_role("button", name=title, exact=True).click()
    assert visitor.query["data"].startswith("file:")
    return visitor
