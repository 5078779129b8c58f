"""What `ml-explorer site` does to a folder, and what it says when it cannot build."""

import hashlib
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from explorer import cli
from explorer.hosts.site import packages
from explorer.hosts.site.folder import MANIFEST, write_site
from explorer.hosts.site.packages import Package
from tests.support import ROOT

FIRST = {"assets/a.js": b"a", "svm/index.html": b"svm", "index.html": b"first"}


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != MANIFEST)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_new_build_replaces_the_last_ones_files_and_no_others(tmp_path):
    write_site(tmp_path, FIRST)
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site(tmp_path, second := {"assets/b.js": b"b", "index.html": b"second"})
    assert contents(tmp_path) == second | {"CNAME": b"mine"}
    assert not (tmp_path / "svm").exists()
    with pytest.raises(ValueError, match="CNAME is not from an earlier build"):
        write_site(tmp_path, {"CNAME": b"ours"})
    assert contents(tmp_path) == second | {"CNAME": b"mine"}


def test_nothing_outside_the_folder_is_removed(tmp_path):
    write_site(site := tmp_path / "site", FIRST)
    (tmp_path / "thesis.tex").write_bytes(b"mine")
    (site / MANIFEST).write_text("../thesis.tex\n" + (site / MANIFEST).read_text())
    write_site(site, FIRST)
    assert (tmp_path / "thesis.tex").read_bytes() == b"mine"


def test_a_full_disk_leaves_the_last_build_whole(tmp_path, monkeypatch):
    write_site(tmp_path, FIRST)
    write = Path.write_bytes

    def until_full(path, content):
        if content == b"second":
            raise OSError("No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", until_full)
    with pytest.raises(OSError, match="No space"):
        write_site(tmp_path, {"svm/index.html": b"new", "index.html": b"second"})
    assert contents(tmp_path) == FIRST


@pytest.mark.parametrize(("name", "reason"), [(".", "holds files"), ("notes.txt", "is a file")])
def test_a_place_that_is_not_ours_is_refused(tmp_path, name, reason):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    with pytest.raises(SystemExit, match=reason):
        cli.main(["site", str(tmp_path / name)])
    assert contents(tmp_path) == {"notes.txt": b"mine"}


def test_a_missing_node_is_named_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="needs node, which is not on PATH"):
        cli.main(["site", str(tmp_path / "site")])
    assert not (tmp_path / "site").exists()


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Gets a package whose content should be b"right", with this code in the place of npm."""
    monkeypatch.setattr(packages, "user_cache_path", lambda *_, **__: tmp_path)
    package = Package("npm", "plot", "1.0", "plot.tgz", hashlib.sha256(b"right").hexdigest())

    def through(code):
        monkeypatch.setattr(packages, "_command", lambda _: [sys.executable, "-c", code])
        return packages.kept_file(package, lambda step: None)

    return through


def test_a_package_is_checked_and_kept(fetch, tmp_path):
    with pytest.raises(ValueError, match=r"(?s)needs plot 1.0, and npm could not.*no network"):
        fetch("exit('no network')")
    with pytest.raises(ValueError, match="wrong checksum"):
        fetch("open('plot.tgz', 'w').write('wrong')")
    assert contents(tmp_path) == {}
    kept = fetch("open('plot.tgz', 'w').write('right')")
    assert fetch("exit('no network')").read_bytes() == b"right"
    kept.write_bytes(b"damaged")
    assert fetch("open('plot.tgz', 'w').write('right')").read_bytes() == b"right"


@pytest.mark.parametrize("files", [[], ["tables/a b.csv", "tables/c.xlsx", "lessons/w 1.toml"]])
def test_the_workflow_builds_with_the_courses_files(tmp_path, files):
    paths = [Path("course", name) for name in files]
    for path in paths:
        (tmp_path / path.parent).mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()
    workflow = (ROOT / ".github/workflows/site.yml").read_text()
    step = textwrap.dedent(workflow.split("run: |\n")[1].split("      - uses")[0])
    script = f"ml-explorer() {{ printf '%s\\n' \"$@\"; }}\n{step}"
    said = subprocess.check_output(["bash", "-ec", script], cwd=tmp_path, text=True)
    arguments = cli.parser().parse_args(said.splitlines())
    assert (arguments.tables, arguments.lessons) == (paths[:2], paths[2:])
    assert f"path: {arguments.folder}\n" in workflow
