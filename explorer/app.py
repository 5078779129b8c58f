"""What `streamlit run` takes. It only launches."""

import sys
from pathlib import Path

import scipy.linalg  # noqa: F401  # loaded now, so that the limit below reaches its BLAS too
import streamlit as st
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

HERE = Path(__file__).resolve().parent
if str(HERE.parent) not in sys.path:  # Streamlit adds this folder, but the packages are one up
    sys.path.insert(0, str(HERE.parent))

from explorer.widgets.assets import asset_route  # noqa: E402
from explorer.widgets.line import line_route  # noqa: E402
from explorer.widgets.origins import same_origin_only  # noqa: E402

threadpool_limits(1)  # the matrices are small, and BLAS threads would only contend

app = st.App(
    HERE / "navigation.py",
    routes=[asset_route(), line_route()],
    middleware=[Middleware(same_origin_only)],
)
