"""The Lessons page, as a user opens it and gives it a file."""


def lessons_page(page, url):
    page.goto(url + "/lessons")
    page.locator(".lessons .entry").first.wait_for()
    return page


def upload(page, content, name="lesson.toml"):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator(".lessons input[type=file]").set_input_files(file)
