"""What `streamlit run` takes. It only launches."""

import sys
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

HERE = Path(__file__).resolve().parent
if str(HERE.parent) not in sys.path:  # Streamlit adds this folder, but the packages are one up
    sys.path.insert(0, str(HERE.parent))

from explorer.hosts.streamlit.assets import asset_route  # noqa: E402
from explorer.hosts.streamlit.guards import guarded  # noqa: E402
from explorer.hosts.streamlit.lifespan import lifespan  # noqa: E402
from explorer.hosts.streamlit.websocket import socket_route  # noqa: E402

app = st.App(
    HERE / "hosts" / "streamlit" / "navigation.py",
    lifespan=lifespan,
    routes=[asset_route(), socket_route()],
    middleware=[Middleware(guarded)],
)
