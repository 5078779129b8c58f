"""A user's file: its bytes, how they were read, and the table that pages draw on."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from explorer.data.file_keys import file_key, name_in, options_in
from explorer.data.identifiers import originals
from explorer.data.reader import Options, Reading, TableError, read
from explorer.data.tables import FILE_PREFIX, Table
from explorer.wording import shorten

MAX_READINGS = 12  # of one file at once


@dataclass(frozen=True, eq=False)
class TableFile:
    name: str
    content: bytes = field(repr=False)
    options: Options = field(default_factory=Options)  # the user's corrections, and no more

    @property
    def plain_key(self) -> str:
        """What `data=` says for this file however it is read."""
        return FILE_PREFIX + self.name

    @cached_property
    def key(self) -> str:
        """What `data=` says for this reading. One sheet of several is always named."""
        options = self.options
        if options.sheet is None:
            with suppress(TableError):
                if len(self.reading.sheets) > 1:
                    options = replace(options, sheet=self.reading.options.sheet)
        return file_key(self.name, options)

    @cached_property
    def reading(self) -> Reading:
        """Raises TableError."""
        return read(self.content, self.name, self.options)

    @cached_property
    def table(self) -> Table:
        from explorer.data.reader.from_frame import table_from_frame  # it loads pandas

        reading = self.reading
        table = table_from_frame(self.name, reading.frame, reading.target, reading.ignored)
        originals(table)  # slow on a large table, so it is part of the reading and of no picture
        return table


class FileTables(dict[str, Table]):
    """The tables of some files, by key. A link may ask for another reading of any of the files."""

    def __init__(self, files: Iterable[TableFile] = ()) -> None:
        super().__init__()
        self.files: dict[str, TableFile] = {}  # by plain key, as last corrected
        self._resolved: dict[str, str] = {}  # the key that a link's text led to
        self._errors: dict[str, str] = {}  # or why it led to none
        for file in files:
            self.add(file)

    def add(self, file: TableFile) -> list[str]:
        """Replace that file's other readings, and return the removed keys."""
        removed = [key for key in self.remove(file.name) if key != file.key]
        self.files[file.plain_key], self[file.key] = file, file.table
        return removed

    def remove(self, name: str) -> list[str]:
        """Return the removed keys."""
        removed = [key for key in self if name_in(key) == name]
        self.files.pop(FILE_PREFIX + name, None)
        for key in removed:
            del self[key]
        self._resolved.clear()
        self._errors.clear()
        return removed

    def key_for(self, text: str) -> str | None:
        """None if the file is absent. Raises ValueError if it cannot be read as the text says."""
        if not (file := self.files.get(f"{FILE_PREFIX}{name_in(text)}")):
            return text if text in self else None
        if text == file.plain_key:
            return file.key
        if text in self:
            return text
        if text not in self._resolved and text not in self._errors:
            self._read(replace(file, options=options_in(text)), text)
        if text in self._errors:
            raise ValueError(self._errors[text])
        return self._resolved[text]

    def _read(self, file: TableFile, text: str) -> None:
        if sum(name_in(key) == file.name for key in self) >= MAX_READINGS:
            raise ValueError(
                f"“{shorten(file.name, 60)}” is open in {MAX_READINGS} readings, which is the "
                "limit. Load it again under More, Your data"
            )
        try:
            if file.key not in self:
                self[file.key] = file.table
            self._resolved[text] = file.key
        except TableError as error:
            self._errors[text] = str(error).removesuffix(".")


def table_key(text: str, tables: Mapping[str, Table]) -> str:
    """The key in `tables` that a link's `file:…` stands for, or a ValueError that says why none."""
    if isinstance(tables, FileTables):
        key = tables.key_for(text)
    else:
        key = text if text in tables else None
    if key is None:
        file = shorten(name_in(text) or "", 60)
        raise ValueError(f"this picture needs the file “{file}”. Load it under More, Your data")
    return key


def table_label(key: str, table: Table) -> str:
    """Its name in a list, where two readings of one file must differ."""
    corrections = key.partition("/")[2].removeprefix("sheet=").replace("&", ", ")
    return f"{table.name} ({corrections})" if corrections else table.name
