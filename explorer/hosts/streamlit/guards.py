"""Requests that are refused before Streamlit sees them."""

import html
from fnmatch import fnmatch
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send

UNKNOWN_HOST = """<!doctype html><meta charset="utf-8"><title>ML Explorer</title>
<p>ML Explorer does not answer under the name “{host}”.
<p>Whoever runs it can start it with <code>--share</code> or, behind a proxy, add that name to
<code>STREAMLIT_SERVER_ALLOWED_HOSTS</code>."""


def guarded(app: ASGIApp) -> ASGIApp:
    """Under a name that is not allowed, Streamlit would serve a page that never loads. It would
    also refuse another site's websocket, but only after asking a public service for its address.
    """

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] in ("http", "websocket"):
            headers, allowed = Headers(scope=scope), st.get_option("server.allowedHosts")
            address = headers.get("host", "")
            host = address.rpartition("]")[0].lstrip("[") or address.partition(":")[0]
            known = not allowed or any(fnmatch(host.lower(), name.lower()) for name in allowed)
            origin = urlsplit(headers["origin"]).netloc if "origin" in headers else address
            if scope["type"] == "websocket" and not (known and origin == address):
                return await send({"type": "websocket.close", "code": 1008})
            if not known and "text/html" in headers.get("accept", ""):
                page = HTMLResponse(UNKNOWN_HOST.format(host=html.escape(host)), status_code=403)
                return await page(scope, receive, send)
        return await app(scope, receive, send)

    return guard
