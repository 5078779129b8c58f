"""A table's columns, with the roles that its file declares for them."""

from dataclasses import dataclass

from explorer.data.reader.grid import Column
from explorer.data.reader.model import Note


@dataclass(frozen=True, eq=False)
class RawTable:
    columns: list[Column]
    notes: list[Note]
    target: str | None = None
    ignored: tuple[str, ...] = ()
