"""Work that is cut into parts ends, and gives what it gives in one go."""

import math
import time

import numpy as np
import pytest

from algorithms.svm.dual import NO_HARD_MARGIN
from explorer import cache
from explorer.core import incremental
from explorer.core.picture import scene_of
from explorer.topics import topic_of
from tests.topics.support import PAGES_WITH_DATA, view_names

QUICK = {
    "compare": "folds=2&rounds=2&depth=2",
    "trees": "resamples=2",
    "regularization": "penalty=elastic",
    "clustering": "model=mixture",
    "naive-bayes": "density=kde",
}


@pytest.fixture
def empty_cache(monkeypatch):
    def empty():
        monkeypatch.setattr(cache, "CACHE", cache.Cache(cache.MAX_BYTES))

    empty()
    return empty


def requests(page, query):
    """The scene of each request, until one is whole."""
    topic = topic_of(page)
    for _ in range(3000):
        with incremental.time_budget(math.inf) as budget:
            scene = scene_of(topic, topic.read(query))
        yield scene
        if budget.progress == 1:
            return
    pytest.fail(f"{query} does not end")


@pytest.mark.long
@pytest.mark.parametrize("page", PAGES_WITH_DATA)
def test_requests_that_pause_often_reach_the_same_numbers(page, empty_cache, monkeypatch):
    for view in view_names(page, with_data=True):
        query = f"view={view}&data=iris&features=all&{QUICK.get(page, '')}"
        query += "&split=all" * (topic_of(page).source.kind != "unlabelled")
        query += "&shuffles=2" * (view == "features")
        empty_cache()
        monkeypatch.setattr(incremental, "PAUSE_AFTER", math.inf)
        (whole,) = requests(page, query)
        empty_cache()
        monkeypatch.setattr(incremental, "PAUSE_AFTER", 0.01)
        monkeypatch.setattr(incremental, "LARGE", 0)
        monkeypatch.setattr(incremental, "BLOCK", 3000)
        *_, last = requests(page, query)
        monkeypatch.setattr(incremental, "LARGE", math.inf)
        assert last.numbers, view
        assert [s.value for s in last.numbers] == pytest.approx(
            [s.value for s in whole.numbers], nan_ok=True
        ), view


def test_a_slow_cross_validated_error_waits_while_the_picture_is_shown(empty_cache, monkeypatch):
    monkeypatch.setattr(incremental, "PAUSE_AFTER", -1)  # one part a request
    first, *_, last = requests("regression", "view=weights&data=tips&split=all")
    assert first["train_error"] == last["train_error"]
    assert np.isnan(first["test_error"])
    assert last["test_error"] > last["train_error"]


def test_a_slow_fit_shows_the_points_until_it_is_done(empty_cache, monkeypatch):
    monkeypatch.setattr(incremental, "PAUSE_AFTER", -1)
    first, *_, last = requests("trees", "")
    assert first.main.traces
    assert "takes a while" in first.warning
    assert not last.warning
    assert last["leaves"] > 1


def test_a_fit_that_fails_after_several_requests_gives_its_reason(empty_cache, monkeypatch):
    monkeypatch.setattr(incremental, "PAUSE_AFTER", -1)
    for _ in range(2):
        *_, last = requests("svm", "data=overlap&C=inf")
        assert last.warning == NO_HARD_MARGIN


def test_slow_work_goes_on_though_the_picture_alone_used_up_the_time(empty_cache):
    with incremental.time_budget(0.001):
        time.sleep(0.01)
        assert incremental.incremental_map(abs, [-1, -2])[:1] == [1]
    with incremental.time_budget(0):
        assert incremental.incremental_map(abs, [-3]) == []
