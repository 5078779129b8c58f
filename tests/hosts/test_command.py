"""The `ml-explorer` command, from a checkout, a wheel and a git URL."""

import shutil
import socket
import subprocess
from collections import namedtuple
from pathlib import Path

import psutil
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from explorer import cli
from explorer.hosting import HOSTING
from explorer.hosts.streamlit.sharing import EXPOSED
from tests.browser.server import free_port, running
from tests.hosts.support import refusal
from tests.installed import copy_sources, install, installed_wheel
from tests.support import ROOT

Address = namedtuple("Address", "family address")


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("--port", port)


def test_a_file_that_is_missing_or_no_table_or_no_lesson_is_named(tmp_path):
    (picture := tmp_path / "photo.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(200))
    (lesson := tmp_path / "mine.toml").write_text(
        'format = 1\ntitle = "T"\n[[step]]\nuse = "svm/none"'
    )
    start = ("--port", free_port())
    assert "absent.csv" in refusal(*start, "--data", tmp_path / "absent.csv")
    assert "photo.csv" in refusal(*start, "--data", picture)
    assert "step 1" in refusal(*start, "--lesson", lesson).lower()
    assert "nothing" in refusal("handout", "nothing", "-o", tmp_path / "out.html")


def test_a_handout_takes_tables_after_its_name_and_never_overwrites_one(tmp_path, monkeypatch):
    monkeypatch.setattr(HOSTING, "files", {})
    content = "a,b,k\n" + "".join(f"{k / 4},{k * k % 7},{'uv'[k > 5]}\n" for k in range(12))
    (table := tmp_path / "m.csv").write_text(content)
    (lesson := tmp_path / "w.toml").write_text(
        'format = 1\ntitle = "T"\n[[step]]\ntitle = "S"\npage = "trees"\nstart = "data=file:m.csv"'
        '\nquestion = "Q"\nanswer = "A"'
    )
    assert "one of the inputs" in refusal("--data", table, "handout", lesson, "-o", table)
    HOSTING.files.clear()  # each command is a process of its own
    assert "no web page" in refusal("handout", "svm", "-o", table)
    assert table.read_text() == content
    cli.main(["handout", str(lesson), "--data", str(table), "-o", str(tmp_path / "w.html")])
    assert (tmp_path / "w.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_sharing_says_what_it_exposes_at_an_address_from_the_interfaces(monkeypatch, capsys):
    interfaces = {"lo": "127.0.0.1", "docker0": "192.0.2.1", "wlan0": "198.51.100.7"}
    addresses = {name: [Address(socket.AF_INET, ip)] for name, ip in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(interfaces, namedtuple("State", "isup")(True))
    )
    launched = []  # nothing is started, and nothing leaves loopback
    monkeypatch.setattr(cli.streamlit_cli, "main", lambda flags, **_: launched.extend(flags))
    monkeypatch.setattr(cli, "_announce", lambda *_: None)
    monkeypatch.setattr(cli, "_require_free", lambda *_: None)
    monkeypatch.setattr(HOSTING, "address", "")
    monkeypatch.chdir(ROOT)
    cli.main(["--share", "--port", "8600"])
    assert HOSTING.address == "http://198.51.100.7:8600"
    assert {"--server.address=0.0.0.0", "--server.allowedHosts=198.51.100.7"} < set(launched)
    assert EXPOSED in capsys.readouterr().out


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_runs_from_any_folder_on_loopback_alone(source, tmp_path, tmp_path_factory):
    if source == "wheel":
        target = installed_wheel(tmp_path_factory)
    else:
        if not shutil.which("git"):
            pytest.skip("git is not on PATH")
        copy = copy_sources(tmp_path / "copy")
        git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
            subprocess.run([*git, *step], check=True)
        target = install(f"git+{copy.as_uri()}", tmp_path / "installed")
    for kind in ("*.js", "*.css", "*.toml", "*.md", "*.csv"):
        shipped = {file.name for file in (target / "explorer").rglob(kind)}
        assert {file.name for file in (ROOT / "explorer").rglob(kind)} <= shipped

    port = free_port()
    url, line = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/_stcore/stream"
    command = [target / "bin" / "ml-explorer", "--no-browser", "--port", str(port)]
    with running(command, url, cwd=tmp_path, env={"PYTHONPATH": str(target)}) as server:
        process = psutil.Process(server.pid)
        assert Path(process.cwd()) == tmp_path
        assert {each.laddr.ip for each in process.net_connections()} == {"127.0.0.1"}
        first = first_session(line)
        assert not first.config.gather_usage_stats
        assert first.custom_theme.base_font_size == 15
        with pytest.raises(InvalidStatus):
            connect(line, origin="http://localhost:1", proxy=None)


def first_session(address):
    with connect(address, subprotocols=["streamlit"], proxy=None) as line:
        line.send(BackMsg(rerun_script={"page_name": "svm"}).SerializeToString())
        messages = []
        while not (messages and messages[-1].HasField("script_finished")):
            messages.append(ForwardMsg.FromString(line.recv(60)))
    assert any(message.delta.new_element.HasField("bidi_component") for message in messages)
    return next(message.new_session for message in messages if message.HasField("new_session"))
