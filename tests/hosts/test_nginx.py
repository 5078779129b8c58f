"""`deploy/nginx.conf` on loopback, beside a default site like Debian's."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.browser.server import app_command, free_port, running
from tests.hosts.support import has_ipv6, nginx_command

pytestmark = pytest.mark.long
NAME = "ml.example.edu"  # only ever sent as a Host header


@pytest.fixture(scope="module", params=["", "/ml"])
def site(request, tmp_path_factory):
    base, folder = request.param, tmp_path_factory.mktemp("nginx")
    front, back = free_port(), free_port()
    default = "listen 80 default_server; listen [::]:80 default_server; server_name _;"
    beside = f"server {{ {default} return 200 Welcome; }}\n"
    nginx = nginx_command(folder, front, [back], base, beside=beside)
    env = {"STREAMLIT_SERVER_BASE_URL_PATH": base[1:], "STREAMLIT_SERVER_ALLOWED_HOSTS": NAME}
    with (
        running(app_command(back), f"http://127.0.0.1:{back}{base}", env=env),
        running(nginx, f"http://127.0.0.1:{front}"),
    ):
        yield front, base


def follow(port, path, address="127.0.0.1", host=NAME):
    """Gives the path, status and body after any redirects."""
    for _ in range(3):
        with closing(HTTPConnection(address, port, timeout=30)) as connection:
            connection.request("GET", path, headers={"Host": host})
            reply = connection.getresponse()
            if not (location := reply.getheader("Location")):
                return path, reply.status, reply.read().decode()
        path = location.removeprefix(f"http://{host}")
        assert path.startswith("/"), "the redirect leaves the address that the visitor typed"
    raise AssertionError("the redirects do not end")


def test_its_name_reaches_the_app_on_both_addresses_and_others_the_default_site(site):
    port, base = site
    for address in ("127.0.0.1", "::1" if has_ipv6() else "127.0.0.2"):
        _, status, body = follow(port, f"{base}/svm", address)
        assert (status, "<script" in body) == (200, True)
        assert follow(port, f"{base}/svm", address, "other.example.edu")[2] == "Welcome"


@pytest.mark.parametrize("query", ["C=10", "C=10&points=" + "A" * 8100], ids=["short", "8 kB"])
def test_a_link_with_a_trailing_slash_leads_to_its_page(site, query):
    port, base = site
    path, status, body = follow(port, f"{base}/svm/?{query}")
    assert (status, path, "<script" in body) == (200, f"{base}/svm?{query}", True)


def test_the_home_page_keeps_its_link_without_a_slash(site):
    port, base = site
    assert follow(port, f"{base or '/'}?a=1")[:2] == (f"{base}/?a=1", 200)
