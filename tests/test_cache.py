"""The shared cache is bounded in bytes, and keeps neither previews nor departed tables."""

import gc
import weakref

import numpy as np
import pandas as pd
import pytest

from explorer.cache import CACHE, MISSING, Cache
from explorer.core import incremental
from explorer.core.lazy_steps import all_steps
from explorer.session.session import Session
from explorer.topics import topic_of
from tests.session.support import Client
from tests.topics.support import PAGES_WITH_DATA, as_chosen, sample, scene, uploaded


def wide_table(rows=200):
    x = np.random.RandomState(0).normal(size=(rows, 5))
    return uploaded("t", pd.DataFrame(x, columns=list("abcde")).assign(k=x[:, 0] > x[:, 1]))


def test_the_least_recently_used_go_once_the_bytes_run_out():
    cache = Cache(350_000)
    for k in range(5):
        cache.put((k,), [np.zeros(12_500)])
        cache.get((0,))
    assert [k for k in range(5) if cache.get((k,)) is not MISSING] == [0, 3, 4]
    assert 300_000 < cache.size <= 350_000


def test_a_sample_is_counted_once_however_many_fits_refer_to_it():
    points, cache = sample("svm", "n=2000"), Cache(10**8)
    for k in range(10):
        cache.put((points, k), k)
    assert points.rows.nbytes + points.test_rows.nbytes < cache.size < 1.1 * points.nbytes


@pytest.mark.long
def test_a_table_and_all_that_was_made_from_it_go_with_its_last_owner():
    tables, kept = wide_table(), []
    for page in PAGES_WITH_DATA:
        for view in topic_of(page).views:
            if view.name in ("categories", "features", "maps", topic_of(page).views[0].name):
                link = as_chosen(page, tables, f"view={view.name}")
                scene(page, link, tables)
                kept += [
                    weakref.ref(points.rows) for points in [sample(page, link, tables)] if points
                ]
    kept.append(weakref.ref(tables["file:t"]))
    assert all(reference() is not None for reference in kept)
    del tables
    gc.collect()
    gc.collect()
    assert [reference for reference in kept if reference() is not None] == []


def test_the_frames_of_a_drag_are_not_kept():
    session, tables, keys = Session(), wide_table(), set()
    session.state.files.tables |= tables
    link = as_chosen("svm", tables)
    client = Client("svm", link, session)
    at, before = sample("svm", link, tables).points[0].tolist(), CACHE.size
    for k in range(5):
        keys.add(client.ask(preview={"kind": "move", "at": at, "to": [0.1 * k, 0.0]}).seen["key"])
    assert (len(keys), CACHE.size) == (5, before)


def test_more_paused_fits_than_the_cache_holds_all_end_and_keep_their_results(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(incremental, "_processor_time", lambda: clock[0])
    monkeypatch.setattr("explorer.cache.CACHE", Cache(1_000_000))

    def steps():
        for step in range(10):
            clock[0] += incremental.PAUSE_AFTER / 2
            yield step

    def fit(visitor, case):
        return all_steps((steps, visitor, case), steps(), 400_000)[-1]

    def request(visitor):
        with incremental.time_budget(60) as budget:
            budget.started = clock[0]
            return incremental.incremental_map(fit, range(3), visitor)

    for _ in range(30):
        curves = [request(visitor) for visitor in range(5)]
    assert curves == [[9, 9, 9]] * 5


def test_large_entries_displace_each_other_before_any_small_one():
    cache = Cache(1_000_000)
    cache.put(("result",), 0.25)
    for number in range(5):
        cache.put(("solver", number), np.zeros(50_000))
    assert cache.get(("result",)) == 0.25
    assert [n for n in range(5) if cache.get(("solver", n)) is not MISSING] == [3, 4]
