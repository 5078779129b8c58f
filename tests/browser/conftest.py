import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import TIMEOUT, Visitor, launch
from tests.browser.server import Server

expect.set_options(timeout=TIMEOUT)


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright, "--disable-gpu")  # an emulated GPU is slower than none


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    file = tmp_path_factory.mktemp("server") / "log"
    with file.open("w") as log, Server(log) as running:
        yield running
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


@pytest.fixture(scope="session")
def kept_tabs():
    return {}


@pytest.fixture
def tab(browser, server, kept_tabs, request):
    """A tab that tests share, since a page takes seconds to load. Begin with `tab.go(link)`.

    Its session remembers earlier tests. It is replaced after a failure or a restart.
    """
    key = server.starts, request.session.testsfailed
    if key not in kept_tabs:
        while kept_tabs:
            kept_tabs.popitem()[1].context.close()
        clipboard = ["clipboard-read", "clipboard-write"]
        kept_tabs[key] = Visitor(browser, server.url, permissions=clipboard)
    shared = kept_tabs[key]
    yield shared
    if request.session.testsfailed == key[1]:
        shared.reset()
    faults, shared.faults[:] = list(shared.faults), []
    assert faults == []
