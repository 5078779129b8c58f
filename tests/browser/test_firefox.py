"""A student opens a link in whatever browser they have."""

import pytest

from tests.browser.driver import LAYOUT_FAULTS, SETTLED, TO_SCREEN
from tests.browser.firefox import PROGRAM, firefox

NUMBERS = "stage.picture.numbers"


@pytest.mark.skipif(not PROGRAM, reason="firefox is not on PATH")
def test_in_firefox_the_core_pages_fit_and_a_drag_gives_chromiums_numbers(visitor, tmp_path):
    with firefox(tmp_path) as tab:
        for page in ("regression", "bayes", "trees", "adaboost", "svm"):
            tab.open(f"{visitor.url}/{page}")
            tab.wait_for(f"({SETTLED})()")
            assert tab.evaluate(f"({LAYOUT_FAULTS})()") == [], page

        before, point = tab.evaluate(NUMBERS), visitor.open("/svm").points[0]
        tab.drag(*(tab.evaluate(f"({TO_SCREEN})([{x}, {y}])") for x, y, *_ in (point, (1, 0))))
        tab.wait_for(f"location.search && ({SETTLED})()")
        visitor.open("/svm" + tab.evaluate("location.search"))
        assert visitor.page.evaluate(NUMBERS) == tab.evaluate(NUMBERS) != before
