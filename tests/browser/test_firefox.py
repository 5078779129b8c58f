"""A student opens a link in whatever browser they have."""

import pytest

from tests.browser.driver import LAYOUT_FAULTS, SETTLED, TO_SCREEN
from tests.browser.firefox import PROGRAM, firefox

NUMBERS = "document.querySelector('.numbers').textContent"


@pytest.mark.skipif(not PROGRAM, reason="firefox is not on PATH")
def test_in_firefox_pages_fit_and_a_drag_gives_chromiums_numbers(tab, tmp_path):
    with firefox(tmp_path) as fox:
        for page in ("trees", "svm"):
            fox.open(f"{tab.url}/{page}")
            fox.wait_for(f"({SETTLED})()")
            assert fox.evaluate(f"({LAYOUT_FAULTS})()") == [], page

        before, point = fox.evaluate(NUMBERS), tab.go("/svm").points[0]
        fox.drag(*(fox.evaluate(f"({TO_SCREEN})([{x}, {y}])") for x, y, *_ in (point, (1, 0))))
        fox.wait_for(f"location.search && ({SETTLED})()")
        tab.go("/svm" + fox.evaluate("location.search"))
        assert tab.page.evaluate(NUMBERS) == fox.evaluate(NUMBERS) != before
