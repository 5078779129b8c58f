"""Requests to a running server under names that it does and does not answer to."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.browser.server import free_port, serve


@pytest.mark.long
def test_a_host_name_that_is_not_allowed_gets_a_page_that_says_why():
    def page_for(host):
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request("GET", "/svm", headers={"Host": host, "Accept": "text/html"})
            response = connection.getresponse()
            return response.status, response.read().decode()

    with serve(port := free_port()):
        assert page_for(f"localhost:{port}")[0] == 200
        status, text = page_for(f"lectures.example:{port}")
    assert status == 403
    assert "“lectures.example”" in text
    assert "--share" in text
