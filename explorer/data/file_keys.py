"""What `data=` says of a file: its name, then any corrections of how it is read.

For example `file:Heart.csv`, or `file:marks.xlsx/sheet=2025&kind.Room=category`. No file's name
has a slash.
"""

import re
from typing import Any
from urllib.parse import unquote

from explorer.data.reader import Options
from explorer.data.tables import FILE_PREFIX
from explorer.wording import quoted

TEXTS = ("sheet", "separator", "decimal", "encoding")
SWITCHES = ("day_first", "merge_labels")
KIND = "kind."


def file_key(name: str, options: Options) -> str:
    parts = [f"{_escaped(option)}={_escaped(value)}" for option, value in corrections_in(options)]
    return FILE_PREFIX + name + (f"/{'&'.join(parts)}" if parts else "")


def corrections_in(options: Options) -> list[tuple[str, str]]:
    pairs = [
        (option, str(value).lower() if option in SWITCHES else str(value))
        for option in (*TEXTS, "header_row", *SWITCHES)
        if (value := getattr(options, option)) != getattr(Options(), option)
    ]
    pairs += [(KIND + column, kind) for column, kind in sorted(options.kinds.items())]
    if options.keep_na is not None:
        pairs += [("keep_na", column) for column in sorted(options.keep_na) or [""]]
    return pairs


def name_in(key: str) -> str | None:
    """The file's name, or None if the key is not a file's."""
    return key.removeprefix(FILE_PREFIX).partition("/")[0] if key.startswith(FILE_PREFIX) else None


def options_in(key: str) -> Options:
    """Raises ValueError."""
    found: dict[str, Any] = {"kinds": {}}
    for part in filter(None, key.partition("/")[2].split("&")):
        option, _, value = map(unquote, part.partition("="))
        if option in TEXTS:
            found[option] = value
        elif option in SWITCHES and value in ("true", "false"):
            found[option] = value == "true"
        elif option == "header_row" and re.fullmatch(r"[0-9]{1,7}", value):
            found[option] = int(value)
        elif option == "keep_na":
            found[option] = (*found.get(option, ()), *([value] if value else []))
        elif option.startswith(KIND):
            found["kinds"][option.removeprefix(KIND)] = value
        else:
            raise ValueError(f"{quoted(part)} is not a way to read a file")
    return Options(**found)


def _escaped(text: str) -> str:
    return re.sub(r"[%&=\x00-\x1f]|^ | $", lambda found: f"%{ord(found[0]):02X}", text)
