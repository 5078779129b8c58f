"""Settings to and from a link."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from explorer.core.settings import Setting, Settings, resolve
from explorer.data.tables import Table
from explorer.wording import shorten

QueryParams = dict[str, str]  # a link's parameters

# A default nginx takes a request line of 8 kB. This leaves room for the path, and for the
# scheme and host when the browser repeats the link as its Referer.
MAX_QUERY_LENGTH = 7800


def parse(query: str) -> QueryParams:
    return dict(parse_qsl(query, keep_blank_values=True))


def query(params: Mapping[str, str]) -> str:
    return urlencode(params)


def renamed(declared: Sequence[Setting[Any]], params: Mapping[str, str]) -> QueryParams:
    """The parameter that each setting is given under: its name, or a former one with a number."""
    names = {name: name for name in params}
    for setting in declared:
        if setting.formerly and params.get(setting.formerly, "")[:1].isdigit():
            names.setdefault(setting.name, names.pop(setting.formerly))
    return names


def read(
    declared: Sequence[Setting[Any]], params: Mapping[str, str], tables: Mapping[str, Table]
) -> tuple[Settings, dict[str, str]]:
    """The settings, and for each parameter that could not be used, the reason."""
    values: dict[str, Any] = {}
    given = renamed(declared, params)
    params = {name: params[parameter] for name, parameter in given.items()}
    settings = Settings(values, tables, {name for name, text in params.items() if text})
    known = {setting.name for setting in declared}
    errors = {name: "this page has no such setting" for name in params if name not in known}
    for setting in declared:
        if setting.name in params:
            try:
                values[setting.name] = setting.read(params[setting.name], settings)
                continue
            except ValueError as error:
                errors[setting.name] = str(error)
        values[setting.name] = resolve(setting.default, settings)
    return settings, {given[name]: reason for name, reason in errors.items()}


def write(declared: Sequence[Setting[Any]], settings: Settings) -> QueryParams:
    """The parameters that differ from their defaults."""
    return {
        setting.name: setting.write(settings[setting])
        for setting in declared
        if setting.always_linked(settings)
        or settings[setting] != resolve(setting.default, settings)
    }


def describe_error(name: str, text: str, reason: str) -> str:
    return f"{shorten(name)}={shorten(text)} was not used: {reason}."
