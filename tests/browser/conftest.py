import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Visitor, launch
from tests.browser.server import serve


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    file = tmp_path_factory.mktemp("server") / "log"
    with file.open("w") as log, serve(log=log) as process:
        yield process
    assert "Traceback" not in file.read_text(), file.read_text()


@pytest.fixture
def new_visitor(browser, request):
    """Makes visitors, each with a browser profile of their own, and checks them at the end."""
    visitors = []

    def make(url=None, **options):
        visitors.append(Visitor(browser, url or request.getfixturevalue("server").url, **options))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
