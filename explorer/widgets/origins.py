"""Refuses a websocket from another site's page.

Streamlit would refuse it too, but only after asking a public service for this machine's address.
"""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send


def same_origin_only(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            if "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host"):
                await send({"type": "websocket.close", "code": 1008})
                return
        await app(scope, receive, send)

    return guarded
