"""Streamlit's script: the menu, the stage, and below it the present page's own part."""

from functools import partial

import streamlit as st

from explorer.frontend import asset_files
from explorer.hosts.streamlit.lifespan import load_engine

load_engine()

from explorer.hosts.streamlit import tabs  # noqa: E402
from explorer.hosts.streamlit.session import find_session, show_stage  # noqa: E402
from explorer.topics import HOME, PAGES, WITHOUT_STAGE  # noqa: E402

MARKED = "background: #97a6c340; font-weight: 600;"


def show(path: str) -> None:
    session = find_session()
    if path == "data":
        st.subheader("What does your own table look like to a model?", anchor=False)
        if session:
            from explorer.hosts.streamlit.your_data import your_data  # it loads pandas

            your_data()
    elif session and path == session.state.page:
        tabs.show(session)


menus: dict[str, list[st.Page]] = {}
for path, entry in (PAGES | WITHOUT_STAGE).items():
    page = st.Page(partial(show, path), title=entry.title, url_path=path, default=path == HOME)
    menus.setdefault(entry.menu, []).append(page)


def menu_style(page: st.Page) -> str:
    """Streamlit does not mark the menu that holds the present page."""
    number = next(k for k, pages in enumerate(menus.values(), 1) if page in pages)
    entry = f"[data-testid=stTopNav] > :nth-child({number})"
    return f"{entry} [data-testid=stTopNavSection] {{ {MARKED} }}"


current = st.navigation(menus, position="top")
st.set_page_config(f"{current.title} · ML Explorer", layout="wide")
# The rules themselves: Firefox does not follow an @import that `st.html` has put in.
style = asset_files()["hosts/streamlit.css"].read_text(encoding="utf-8")
st.html(f"<style>{style}{menu_style(current)}</style>")
show_stage(current.url_path or HOME, follows_link=tabs.follow_link())
current.run()
