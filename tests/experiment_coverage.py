"""Fails a run in which no passing test opened one of a page's experiments.

A page is checked when the whole of its test file ran. The names travel in the tests' reports, so
that the check also holds when the tests run on several processes.
"""

import pytest

opened = set()  # "page/name" of each experiment that `support.queries` gave since the last report
_tested, _files = set(), set()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    report = yield
    if call.when == "call":
        report.user_properties.append(("experiments", sorted(opened)))
        opened.clear()
    return report


def pytest_runtest_logreport(report):
    if report.when == "call" and report.passed:
        _files.add(report.nodeid.partition("::")[0])
        _tested.update(dict(report.user_properties)["experiments"])


def _is_partial(config):
    filters = ("keyword", "markexpr", "deselect", "quick", "lf")
    return any(config.getoption(name, None) for name in filters) or "::" in "".join(config.args)


def pytest_sessionfinish(session, exitstatus):
    if exitstatus or hasattr(session.config, "workerinput") or _is_partial(session.config):
        return
    from explorer.lessons.reader import experiments_of
    from explorer.topics import PAGES

    untested = [
        name
        for page in PAGES
        if f"tests/topics/test_{page.replace('-', '_')}.py" in _files
        for experiment in experiments_of(page)
        if (name := f"{page}/{experiment.name}") not in _tested
    ]
    if untested:
        print(f"\nNo test checks the answer of {', '.join(untested)}.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
