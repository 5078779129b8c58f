"""What a site lists with no engine: its menu, and its tables."""

from explorer.core import links
from explorer.core.data_settings import DATA
from explorer.core.topic import VIEW
from explorer.data.files import table_label
from explorer.data.real import REAL_SETS, real_table
from explorer.data.tables import Table
from explorer.figures.figure import Json
from explorer.session.state import State
from explorer.topics import PAGES, WITHOUT_STAGE


def menu_json() -> list[Json]:
    return [
        {"page": path, "title": entry.title, "menu": entry.menu}
        for path, entry in (PAGES | WITHOUT_STAGE).items()
    ]


def _table_json(key: str, name: str, table: Table) -> Json:
    """With a link to each page that can take it, on the columns that the page would choose."""
    pages = []
    for path, page in PAGES.items():
        if page.for_tables:
            state = State()
            state.open(path, {VIEW.name: page.table_view} if page.table_view else {})
            state.act({"kind": "set", "changes": {DATA.name: key}})
            if not state.notices:
                pages.append({"page": path, "title": page.title, "link": links.query(state.link())})
    columns = list(table.columns)
    return {
        "name": name,
        "rows": table.rows,
        "columns": columns,
        "credit": table.credit,
        "pages": pages,
    }


def table_listings() -> list[Json]:
    own = [(key, table_label(key, table), table) for key, table in State().tables.items()]
    built_in = [(key, name, real_table(key)) for key, name in REAL_SETS.items()]
    return [_table_json(*entry) for entry in (*own, *built_in)]
