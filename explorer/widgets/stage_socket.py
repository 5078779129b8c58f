"""The stage's own websocket.

Each of Streamlit's reruns costs the browser several renderings of the whole page. So pictures and
gestures travel here, and Streamlit is run afterwards, for the link, the sidebar and the tabs.
"""

from __future__ import annotations

import asyncio
import json
import secrets
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from explorer.widgets.assets import stage_root

if TYPE_CHECKING:  # the server listens before the mathematics is loaded
    from explorer.visit.conversation import Conversation

# The session alone keeps a conversation alive, and only its own page is told the token.
_conversations: WeakValueDictionary[str, Conversation] = WeakValueDictionary()


def register(conversation: Conversation) -> str:
    token = secrets.token_urlsafe(24)
    _conversations[token] = conversation
    return token


async def _write(socket: WebSocket, outbox: asyncio.Queue[str]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # closed, as the reader is about to learn
        while True:
            await socket.send_text(await outbox.get())


async def _converse(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        if (conversation := _conversations.get(await socket.receive_text())) is None:
            await socket.close()
            return
        loop, outbox = asyncio.get_running_loop(), asyncio.Queue[str]()

        def send(text: str) -> None:
            if not writer.done():
                loop.call_soon_threadsafe(outbox.put_nowait, text)

        writer = asyncio.create_task(_write(socket, outbox))
        conversation.send = send
        try:
            async for text in socket.iter_text():
                await run_in_threadpool(conversation.answer, json.loads(text))
                if writer.done():  # the line dropped while that was worked out
                    break
        finally:
            writer.cancel()


def socket_route() -> WebSocketRoute:
    return WebSocketRoute(f"{stage_root()}/line", _converse)
