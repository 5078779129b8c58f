"""One visitor's files. They live in that visitor's session and nowhere else."""

from dataclasses import dataclass, field

from explorer.data.files import TableFile
from explorer.data.reader import TableError
from explorer.data.tables import Table
from explorer.hosting import HOSTING
from explorer.links import Texts

MOST_FILES = 5


@dataclass
class Entries:
    """What was entered on Your data for a file. It goes by name, and so outlasts a correction."""

    target: str = ""
    features: dict[str, bool] = field(default_factory=dict)  # taken or left, by column
    as_classes: dict[str, bool] = field(default_factory=dict)  # by target
    cuts: dict[str, float | None] = field(default_factory=dict)  # by target


@dataclass
class Files:
    loaded: dict[str, TableFile] = field(default_factory=lambda: dict(HOSTING.files))
    tables: dict[str, Table] = field(
        default_factory=lambda: {key: file.table for key, file in HOSTING.files.items()}
    )
    choices: dict[tuple[str, str], Texts] = field(default_factory=dict)  # by key and panel kind
    entries: dict[str, Entries] = field(default_factory=dict)  # by key
    shown: str = field(default_factory=lambda: next(iter(HOSTING.files), ""))
    waiting: TableFile | None = None  # given or corrected, and not read yet
    failed: tuple[TableFile, TableError] | None = None  # kept, so that its reading can be corrected
    dropped: str = ""  # the name of a table that made room for the last one

    @property
    def current(self) -> TableFile | None:
        return self.loaded.get(self.shown)

    def newest(self, file: TableFile) -> TableFile:
        """The same file, with the corrections that were made since."""
        last = self.waiting or (self.failed[0] if self.failed else self.current)
        return last if last and last.content is file.content else file

    def read_waiting(self) -> None:
        """A file that cannot be read leaves every table as it was."""
        if not (file := self.waiting):
            return
        failed = None
        try:
            table = file.table
        except TableError as error:
            failed = file, error
        if self.waiting is not file:
            return  # a long reading was overtaken by another file, or by another correction
        self.waiting, self.failed, self.dropped = None, failed, ""
        if not failed:
            self._keep(file, table)

    def _keep(self, file: TableFile, table: Table) -> None:
        self.tables[file.key] = table
        self.loaded.pop(file.key, None)
        self.loaded[file.key], self.shown = file, file.key
        own = [key for key, kept in self.loaded.items() if key not in HOSTING.files]
        if len(own) > MOST_FILES:
            self.dropped = self.loaded.pop(own[0]).name
            del self.tables[own[0]]
            self.entries.pop(own[0], None)
