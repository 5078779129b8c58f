import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

SEEDED = {
    "derandomize": True,
    "deadline": None,
    "database": None,
    "suppress_health_check": list(HealthCheck),
}
settings.register_profile("quick", max_examples=30, **SEEDED)
settings.register_profile("long", max_examples=3000, **SEEDED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

BROWSER_TESTS = Path(__file__).parent / "browser"


def pytest_configure(config):
    config.pluginmanager.import_plugin("tests.experiment_coverage")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip browser, install and long tests")


def pytest_ignore_collect(collection_path, config):
    return True if config.option.quick and collection_path == BROWSER_TESTS else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.is_relative_to(BROWSER_TESTS):
            item.add_marker("browser")
    if config.option.quick:
        slow = ("browser", "install", "long")
        items[:] = [item for item in items if not any(map(item.get_closest_marker, slow))]


@pytest.fixture(scope="session", autouse=True)
def one_blas_thread():
    """As on the server: the matrices are small, and threads only contend."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def reference():
    folder = os.environ.get("ML_EXPLORER_REFERENCE")
    if not folder or not Path(folder).is_dir():
        pytest.skip("ML_EXPLORER_REFERENCE does not name the folder of reference data")
    return Path(folder)


def pytest_sessionfinish(session):
    """In CI everything is installed, so a skip means that a check was lost."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and in CI that fails the run.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
