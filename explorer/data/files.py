"""A user's file: its bytes, how they were read, and the table that pages draw on."""

from dataclasses import dataclass, field
from functools import cached_property

from explorer.data.reader import Options, Reading, read
from explorer.data.tables import FILE_PREFIX, Table


@dataclass(frozen=True, eq=False)
class TableFile:
    name: str
    content: bytes = field(repr=False)
    options: Options = field(default_factory=Options)  # the user's corrections, and no more

    @property
    def key(self) -> str:
        """What `data=` says in a link."""
        return FILE_PREFIX + self.name

    @cached_property
    def reading(self) -> Reading:
        """Raises TableError."""
        return read(self.content, self.name, self.options)

    @cached_property
    def table(self) -> Table:
        return Table(self.name, self.reading.frame)
