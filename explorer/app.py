"""What `streamlit run` takes. It only launches."""

import sys
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

HERE = Path(__file__).resolve().parent
if str(HERE.parent) not in sys.path:  # Streamlit adds this folder, but the packages are one up
    sys.path.insert(0, str(HERE.parent))

from explorer.widgets.assets import asset_route  # noqa: E402
from explorer.widgets.origins import same_origin_only  # noqa: E402
from explorer.widgets.stage_socket import socket_route  # noqa: E402
from explorer.widgets.warm_up import warming  # noqa: E402

app = st.App(
    HERE / "navigation.py",
    lifespan=warming,
    routes=[asset_route(), socket_route()],
    middleware=[Middleware(same_origin_only)],
)
