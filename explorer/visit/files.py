"""One visitor's files. They live in that visitor's session and nowhere else."""

from dataclasses import dataclass, field

from explorer.data.files import TableFile
from explorer.data.reader import TableError
from explorer.data.tables import Table
from explorer.hosting import HOSTING
from explorer.links import Texts

MOST_FILES = 5


@dataclass
class Files:
    loaded: dict[str, TableFile] = field(default_factory=lambda: dict(HOSTING.files))
    tables: dict[str, Table] = field(
        default_factory=lambda: {key: file.table for key, file in HOSTING.files.items()}
    )
    choices: dict[tuple[str, str], Texts] = field(default_factory=dict)  # by key and panel kind
    shown: str = field(default_factory=lambda: next(iter(HOSTING.files), ""))
    failed: tuple[TableFile, TableError] | None = None  # kept, so that its reading can be corrected
    dropped: str = ""  # the name of a table that made room for the last one

    @property
    def current(self) -> TableFile | None:
        return self.loaded.get(self.shown)

    def load(self, file: TableFile) -> None:
        """A file that cannot be read leaves every table as it was."""
        self.failed, self.dropped = None, ""
        try:
            self.tables[file.key] = file.table
        except TableError as error:
            self.failed = file, error
            return
        self.loaded.pop(file.key, None)
        self.loaded[file.key], self.shown = file, file.key
        own = [key for key, kept in self.loaded.items() if key not in HOSTING.files]
        if len(own) > MOST_FILES:
            self.dropped = self.loaded.pop(own[0]).name
            del self.tables[own[0]]
