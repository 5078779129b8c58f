"""The command, run in this process, and nginx with the configuration that the docs give."""

import shutil
import socket

import pytest

from explorer import cli
from tests.support import ROOT


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        cli.main(list(map(str, arguments)))
    return str(stop.value)


TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def nginx_command(folder, front, backs, base, *, beside=""):
    """Without IPv6, a second loopback address stands in. `beside` configures another site."""
    if not shutil.which("nginx"):
        pytest.skip("nginx is not on PATH")
    sites = beside + (ROOT / "deploy" / "nginx.conf").read_text()
    for old, new in {
        "listen 80": f"listen 127.0.0.1:{front}",
        "listen [::]:80": f"listen {'[::1]' if has_ipv6() else '127.0.0.2'}:{front}",
        "location / {": f"location {base}/ {{",
        ":8601;": f":{backs[0]};",
        ":8602;": f":{backs[-1]};",
    }.items():
        assert old in sites
        sites = sites.replace(old, new)
    paths = "".join(f"{kind}_temp_path {folder};" for kind in TEMPORARY)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{sites} }}")
    return ["nginx", "-c", folder / "nginx.conf", "-e", folder / "errors"]


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True
