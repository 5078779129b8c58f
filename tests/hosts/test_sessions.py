"""How long the server keeps a tab's session, and for whom."""

import gc
import weakref
from types import SimpleNamespace

import pytest

from explorer.hosts.streamlit import sessions as module
from explorer.hosts.streamlit.sessions import AFTER_CLOSING, AFTER_SILENCE, Sessions
from explorer.session.session import Session
from tests.session.support import upload

TABLE = "a,b,kind\n" + "".join(f"{k * 5 % 9}.5,{k * k % 7},{'uv'[k % 2]}\n" for k in range(60))


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.mark.parametrize(("closed", "seconds"), [(True, AFTER_CLOSING), (False, AFTER_SILENCE)])
def test_a_session_waits_for_its_tab_and_then_goes(clock, closed, seconds):
    sessions = Sessions()
    session = sessions.connect("tab", "load", "socket", Session())
    clock.now += 2 * AFTER_SILENCE
    sessions.expire()
    sessions.disconnect("tab", "socket", closed=closed)
    for passed, due in ((seconds - 1, session), (2, None)):
        clock.now += passed
        sessions.expire()
        assert sessions.get("tab") is due


def test_a_reloaded_tab_gets_its_session_and_a_copy_of_an_open_tab_does_not(clock):
    sessions = Sessions()
    session = sessions.connect("tab", "load", "socket", Session())
    assert sessions.connect("tab", "the copy's load", "the copy's socket", Session()) is None
    sessions.disconnect("tab", "the copy's socket", closed=True)
    assert sessions.connect("tab", "the copy's load", "the copy's socket", Session()) is None
    sessions.disconnect("tab", "socket", closed=True)
    assert sessions.connect("tab", "reload", "new socket", Session()) is session


def test_the_late_end_of_an_old_connection_does_not_end_the_new_one(clock):
    sessions = Sessions()
    session = sessions.connect("tab", "load", "old socket", Session())
    assert sessions.connect("tab", "load", "new socket", Session()) is session
    sessions.disconnect("tab", "old socket", closed=True)
    clock.now += 2 * AFTER_CLOSING
    sessions.expire()
    assert sessions.get("tab") is session


@pytest.mark.parametrize(("room", "kept"), [(2.5, "bcd"), (0.5, "cd")])
def test_past_the_limit_in_bytes_the_longest_absent_go_first(clock, monkeypatch, room, kept):
    sessions = Sessions()
    for token in "abcd":
        session = sessions.connect(token, "", token, upload(Session(), "t.csv", TABLE.encode()))
    for token in "abc":
        clock.now += 1
        sessions.disconnect(token, token, closed=False)
    monkeypatch.setattr(module, "SESSION_BYTES", 0)
    monkeypatch.setattr(module, "MAX_ABSENT_BYTES", room * session.state.files.nbytes)
    sessions.expire()
    assert "".join(filter(sessions.get, "abcd")) == kept


@pytest.mark.parametrize("then_refused", [False, True])
def test_an_expired_sessions_table_is_freed_at_once(clock, request, then_refused):
    gc.disable()
    request.addfinalizer(gc.enable)
    sessions = Sessions()
    session = sessions.connect("tab", "", "socket", upload(Session(), "t.csv", TABLE.encode()))
    opening = {"kind": "open", "page": "trees", "link": "data=file:t.csv"}
    assert session.answer({"actions": [opening]})["status"]["notices"] == []
    if then_refused:
        upload(session, "empty.csv", b"\n")
    table = weakref.ref(session.state.files.current.table)
    del session
    sessions.disconnect("tab", "socket", closed=True)
    clock.now += 2 * AFTER_CLOSING
    sessions.expire()
    assert table() is None
