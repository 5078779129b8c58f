"""What `streamlit run` takes. It only launches."""

import sys
from pathlib import Path

import streamlit as st
from threadpoolctl import threadpool_limits

HERE = Path(__file__).resolve().parent
if str(HERE.parent) not in sys.path:  # Streamlit adds this folder, but the packages are one up
    sys.path.insert(0, str(HERE.parent))

from explorer.widgets.assets import asset_route  # noqa: E402

import scipy.linalg  # noqa: E402, F401  # isort: skip

threadpool_limits(1)  # the matrices are small, and BLAS threads would only contend

app = st.App(HERE / "navigation.py", routes=[asset_route()])
