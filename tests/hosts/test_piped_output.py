"""The command's output through a pipe, which on Windows is not in UTF-8."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT

# Nothing listens, so nothing is shared.
COMMAND = """
from explorer import cli
from explorer.hosts.streamlit import sharing
sharing.network_addresses = lambda: ["198.51.100.7"]
cli._require_free = cli._announce = cli.streamlit_cli.main = lambda *_, **__: None
cli.main()
"""


@pytest.mark.long
@pytest.mark.parametrize(
    ("encoding", "name", "has_code"), [("cp1252", r"\u0394T", False), ("utf-8", "ΔT", True)]
)
def test_any_name_is_written_and_the_qr_code_whole_or_not_at_all(
    tmp_path, encoding, name, has_code
):
    (table := tmp_path / "ΔT.csv").write_text("a,b\n1,2\n3,4\n")
    done = subprocess.run(
        [sys.executable, "-c", COMMAND, "--share", "--data", table],
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        encoding=encoding,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert f"{name}.csv: 2 rows" in done.stdout
    between = done.stdout.partition("198.51.100.7:8501\n")[2].partition("In the app")[0]
    assert set(between) == (set("▀▄█ \n") if has_code else set())
