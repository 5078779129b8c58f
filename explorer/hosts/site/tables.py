"""The tables that a site publishes. They are read at build time, as the worker has no reader."""

import json
from collections.abc import Iterable, Mapping

import numpy as np

from explorer.data.feature import Feature
from explorer.data.file_keys import name_in
from explorer.data.files import FileTables, table_key
from explorer.data.tables import Column, Table
from explorer.figures.figure import Json
from explorer.wording import quoted


def _table_json(table: Table) -> Json:
    columns = {
        name: {
            **column._asdict(),
            "feature": vars(column.feature),
            "values": column.values.tolist(),
        }
        for name, column in table.columns.items()
    }
    fields = ("name", "rows", "unusable", "target", "ignored")
    return {"columns": columns, **{field: getattr(table, field) for field in fields}}


def tables_json(tables: FileTables, wanted: Iterable[str]) -> str:
    """With each reading that is `wanted`, as links name them. Raises ValueError."""
    keys = {text: table_key(text, tables) for text in (*tables.files, *tables, *wanted)}
    return json.dumps({"keys": keys, "tables": {k: _table_json(t) for k, t in tables.items()}})


def _with_tuples(fields: Json) -> Json:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}


def _column(feature: Json, values: list[float], distinct: int, is_date: bool) -> Column:
    return Column(Feature(**_with_tuples(feature)), np.array(values, float), distinct, is_date)


class PublishedTables(FileTables):
    def __init__(self, text: str) -> None:
        super().__init__()
        published = json.loads(text)
        self._keys: Mapping[str, str] = published["keys"]
        for key, fields in published["tables"].items():
            fields["columns"] = {name: _column(**own) for name, own in fields["columns"].items()}
            self[key] = Table(**_with_tuples(fields))

    def key_for(self, text: str) -> str:
        if text in self._keys:
            return self._keys[text]
        name = name_in(text) or ""
        reading = "another reading of " if name in map(name_in, self) else ""
        raise ValueError(
            f"this picture needs {reading}the file {quoted(name)}, which this site does not have. "
            "Reading a file needs the installed app"
        )
