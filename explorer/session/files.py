"""One visitor's files. They live in that visitor's session and nowhere else."""

import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count

from explorer.core.data_settings import DATA
from explorer.core.links import QueryParams
from explorer.data.file_keys import name_in, options_in
from explorer.data.files import FileTables, TableFile
from explorer.data.reader import Options, TableError
from explorer.data.tables import FILE_PREFIX
from explorer.hosting import HOSTING

MAX_FILES = 5
NUMBER = re.compile(r" \(\d+\)(?=(\.\w+)?$)")  # as in “marks (2).csv”


@dataclass
class Entries:
    """What was entered on Your data for a file. It outlasts a correction of the reading."""

    target: str = ""
    features: dict[str, bool] = field(default_factory=dict)  # taken or left, by column
    as_classes: dict[str, bool] = field(default_factory=dict)  # by target
    cuts: dict[str, str] = field(default_factory=dict)  # by target


def _numbered(name: str, number: int) -> str:
    return re.sub(r"(?=(\.\w+)?$)", f" ({number})", name, count=1)


def _unnumbered(name: str) -> str:
    return NUMBER.sub("", name)


def is_hosted(name: str) -> bool:
    return any(file.name == name for file in HOSTING.files.values())


def link_on(file: TableFile, link: QueryParams) -> QueryParams | None:
    """A link that waits for a file, if this one will do, or another version of it."""
    key = link.get(DATA.name, "")
    if (name := name_in(key)) is None or _unnumbered(name) != _unnumbered(file.name):
        return None
    return link | {DATA.name: file.plain_key + key.removeprefix(FILE_PREFIX + name)}


@dataclass
class Files:
    tables: FileTables = field(default_factory=lambda: FileTables(HOSTING.files.values()))
    choices: dict[tuple[str, str], QueryParams] = field(
        default_factory=dict
    )  # by key and source kind
    preferred: dict[str, str] = field(default_factory=dict)  # the last key chosen, by source kind
    entries: dict[str, Entries] = field(default_factory=dict)  # by key
    shown: str = field(  # a plain key
        default_factory=lambda: next((file.plain_key for file in HOSTING.files.values()), "")
    )
    waiting: TableFile | None = None  # given or corrected, and not read yet
    failed: tuple[TableFile, TableError] | None = None  # kept, so that its reading can be corrected
    dropped: str = ""  # the name of a table that made room for the last one
    namesake: str = ""  # the name that the last one came with, if another table has it
    passed: list[str] = field(default_factory=list)  # on the files that came with the last one
    from_code: set[str] = field(default_factory=set)  # the keys of tables that have no file

    @property
    def loaded(self) -> dict[str, TableFile]:
        """By plain key."""
        return self.tables.files

    @property
    def nbytes(self) -> int:
        """About what the visitor's own files hold: their bytes, their cells and their columns."""
        own = [file for file in self.loaded.values() if not is_hosted(file.name)]
        own += [self.failed[0]] if self.failed else []
        tables = [table for table in self.tables.values() if not is_hosted(table.name)]
        cells = sum(table.rows * len(table.columns) for table in tables)
        return sum(2 * len(file.content) for file in own) + 16 * cells

    @property
    def current(self) -> TableFile | None:
        return self.loaded.get(self.shown)

    @property
    def remarks(self) -> list[str]:
        """What the last file did to the others, or they to it."""
        remarks = []
        if self.dropped:
            remarks.append(f"{MAX_FILES} tables are kept at once, so {self.dropped} was put away.")
        if self.namesake and self.current and not self.failed:
            given = self.current.name
            remarks.append(f"Another table is called {self.namesake}, so this one is {given}.")
        return remarks

    def newest(self, file: TableFile) -> TableFile:
        """The same file, with the corrections that were made since."""
        last = self.waiting or (self.failed[0] if self.failed else self.current)
        return last if last and last.content is file.content else file

    def give(self, name: str, content: bytes, link: QueryParams | None = None) -> str:
        """Take a file, for `read_waiting`. Returns the name under which it will be kept.

        It replaces no other table. If `link` waits for it, it is named and read as that says.
        """
        name = name.replace("/", "_")
        key = (link or {}).get(DATA.name, "")
        wanted = name_in(key) or ""
        versions = [f for f in self.loaded.values() if _unnumbered(f.name) == _unnumbered(name)]
        file = next((version for version in versions if version.content == content), None)
        self.namesake, self.passed = "", []
        if name == _unnumbered(wanted) and FILE_PREFIX + wanted not in self.loaded:
            file = TableFile(wanted, content)
        elif not file:
            taken = {version.name for version in versions}
            names = (_numbered(_unnumbered(name), n) if n > 1 else name for n in count(1))
            file = TableFile(next(free for free in names if free not in taken), content)
            self.namesake = name if name in taken else ""
        if _unnumbered(wanted) == _unnumbered(name):
            with suppress(ValueError):  # opening the link will report the error
                if (options := options_in(key)) != Options():
                    file = replace(file, options=options)
        self.waiting = file
        return file.name

    def read_waiting(self) -> list[str]:
        """Returns the keys that are gone. An unreadable file leaves every table as it was."""
        if not (file := self.waiting):
            return []
        failed = None
        try:
            _ = file.table
        except TableError as error:
            failed = file, error
        if self.waiting is not file:
            return []  # a long reading was superseded by another file, or by another correction
        self.waiting, self.failed, self.dropped = None, failed, ""
        return [] if failed else self._keep(file)

    def show(self, plain_key: str) -> None:
        self.shown, self.failed, self.waiting, self.namesake = plain_key, None, None, ""

    def remove(self, name: str) -> list[str]:
        """Returns the keys that are gone. A file that the server offers stays."""
        if self.waiting and self.waiting.name == name:
            self.waiting = None
        if self.failed and self.failed[0].name == name:
            self.failed = None
        self.dropped, self.namesake, self.passed = "", "", []
        if is_hosted(name):
            return []
        gone = self.tables.remove(name)
        self._forget(gone)
        if not self.current:
            self.shown = next(reversed(self.loaded), "")
        return gone

    def _keep(self, file: TableFile) -> list[str]:
        before = self.loaded.get(file.plain_key) or self.loaded.get(FILE_PREFIX + self.namesake)
        if before and before.key != file.key and before.key in self.entries:
            self.entries[file.key] = deepcopy(self.entries[before.key])
        gone, self.shown = self.tables.add(file), file.plain_key
        own = [kept.name for kept in self.loaded.values() if not is_hosted(kept.name)]
        if len(own) > MAX_FILES:
            self.dropped = own[0]
            gone += self.tables.remove(own[0])
        self._forget(gone)
        return gone

    def _forget(self, keys: list[str]) -> None:
        self.entries = {key: kept for key, kept in self.entries.items() if key not in keys}
        self.preferred = {kind: key for kind, key in self.preferred.items() if key not in keys}
        self.choices = {at: kept for at, kept in self.choices.items() if at[0] not in keys}
