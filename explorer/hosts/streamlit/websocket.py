"""The stage's websocket. Its first message names the tab, and each later one is a request.

No picture waits for a Streamlit rerun, which costs the browser several renderings of the page.
"""

from __future__ import annotations

import json
from functools import partial
from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from explorer.hosts.streamlit.assets import stage_root
from explorer.hosts.streamlit.lifespan import load_engine
from explorer.hosts.streamlit.sessions import SESSIONS
from explorer.hosts.streamlit.turns import Turns

if TYPE_CHECKING:
    from explorer.session.session import Session

GOING_AWAY = 1001  # the close code of a tab that is closed or reloaded
TOKEN_IN_USE = 4001
_TURNS = Turns()


def _new_session() -> Session:
    load_engine()
    from explorer.hosts.handout.page import Handout
    from explorer.session.session import Session

    return Session(make_handout=Handout)


async def _serve(socket: WebSocket) -> None:
    await socket.accept()
    token, code = "", 0
    try:
        token, _, page_load = (await socket.receive_text())[:200].partition(" ")
        session = SESSIONS.connect(token, page_load, socket, await run_in_threadpool(_new_session))
        if session is None:
            return await socket.close(TOKEN_IN_USE)
        while True:
            request = await socket.receive_text()
            idle = bool(json.loads(request).get("idle"))
            reply = await _TURNS.run(partial(session.answer_text, request), can_wait=idle)
            try:
                await socket.send_text(reply)
            except (WebSocketDisconnect, RuntimeError):  # it closed while that was worked out
                return None
    except WebSocketDisconnect as end:
        code = end.code
    finally:
        SESSIONS.disconnect(token, socket, closed=code == GOING_AWAY)


def socket_route() -> WebSocketRoute:
    return WebSocketRoute(f"{stage_root()}/socket", _serve)
