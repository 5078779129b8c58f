"""Two copies of the app behind nginx, with the configuration that the docs give."""

import shutil
import sys
from contextlib import ExitStack

import psutil
import pytest

from tests.browser.server import ROOT, free_port, running
from tests.browser.uploads import SMALL, take_to, upload

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def nginx_command(folder, front, ports, base):
    site = (ROOT / "deploy" / "nginx.conf").read_text()
    changes = {"listen 80": f"listen 127.0.0.1:{front}", "location / {": f"location {base}/ {{"}
    changes["listen [::]:80;"] = ""
    for old, new in (changes | {":8601": f":{ports[0]}", ":8602": f":{ports[1]}"}).items():
        assert old in site
        site = site.replace(old, new)
    paths = "".join(f"{kind}_temp_path {folder};" for kind in TEMPORARY)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{site} }}")
    return ["nginx", "-c", folder / "nginx.conf", "-e", folder / "errors"]


def test_under_a_base_path_drawing_links_and_uploads_work_and_outlive_a_copy(new_visitor, tmp_path):
    base = "/ml"
    if not shutil.which("nginx"):
        pytest.skip("nginx is not on PATH")
    (offered := tmp_path / "offered.csv").write_text(SMALL)
    front, *ports = (free_port() for _ in range(3))
    env = {
        "STREAMLIT_SERVER_BASE_URL_PATH": base[1:],
        "STREAMLIT_SERVER_ALLOWED_HOSTS": "127.0.0.1",
    }
    start = [
        sys.executable,
        "-c",
        "from explorer.cli import main; main()",
        "--no-browser",
        "--data",
        offered,
    ]
    with ExitStack() as stack:
        copies = [
            stack.enter_context(
                running([*start, f"--port={port}"], f"http://127.0.0.1:{port}{base}", env=env)
            )
            for port in ports
        ]
        url = f"http://127.0.0.1:{front}{base}"
        stack.enter_context(running(nginx_command(tmp_path, front, ports, base), url))

        visitor = new_visitor(url)
        upload(visitor, "mine.csv", SMALL.encode())
        visitor.page.get_by_text("mine.csv: 12 rows").wait_for()
        uploaded = take_to(visitor, "Trees").numbers
        assert visitor.go(visitor.link.replace("mine", "offered")).numbers == uploaded

        count = len(visitor.go("/svm?data=moons&kernel=rbf").points)
        picture = visitor.click((-2, 1.5)).points, visitor.numbers
        assert len(picture[0]) == count + 1

        def connections(copy):
            return sum(
                c.status == "ESTABLISHED" for c in psutil.Process(copy.pid).net_connections()
            )

        serving = max(copies, key=connections)
        serving.kill()
        serving.wait()
        visitor.page.reload()
        assert (visitor.settle().points, visitor.numbers) == picture
