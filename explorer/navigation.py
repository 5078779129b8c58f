"""The list of pages."""

import streamlit as st

from explorer.frontend import asset_files
from explorer.widgets.warm_up import warm_up

warm_up()

from explorer.scenes.catalog import HOME, PAGES, WITHOUT_STAGE  # noqa: E402
from explorer.widgets.session import script_of, visit  # noqa: E402

menus: dict[str, list[st.Page]] = {}
for path, entry in (PAGES | WITHOUT_STAGE).items():
    page = st.Page(script_of(path), title=entry.title, url_path=path, default=path == HOME)
    menus.setdefault(entry.menu, []).append(page)


def mark_menu_of(page: st.Page) -> str:
    """Streamlit marks the present page only where it stands outside any menu."""
    entries = [[lone] for lone in menus[""]] + [pages for name, pages in menus.items() if name]
    place = next(k for k, pages in enumerate(entries, 1) if page in pages)
    menu = f"[data-testid=stTopNav] > :nth-child({place}) [data-testid=stTopNavSection]"
    return f"{menu} {{ background: #97a6c340; font-weight: 600; }}"


current = st.navigation(menus, position="top")
st.set_page_config(f"{current.title} · ML Explorer", layout="wide", initial_sidebar_state=260)
# The rules themselves: Firefox does not follow an @import that `st.html` has put in.
rules = asset_files()["page.css"].read_text(encoding="utf-8")
st.html(f"<style>{rules}{mark_menu_of(current)}</style>")
if current.url_path in WITHOUT_STAGE:
    visit().away = True
    # The last page's sidebar would stay, empty. On a phone it holds the menu.
    st.html("<style>@media (width > 768px) { .stSidebar { display: none; } }</style>")
current.run()
