"""A view's settings as the stage's panel draws them, from their declarations."""

from typing import Any

from explorer.core.data_settings import SEED, table_of
from explorer.core.settings import (
    Choice,
    MultiChoice,
    OptionalNumber,
    Range,
    Setting,
    Settings,
    Switch,
    Text,
    join_names,
    resolve,
)
from explorer.core.topic import Topic
from explorer.figures.figure import Json


def _control(setting: Setting[Any], settings: Settings) -> Json | None:
    """Values are given as a link writes them. None for a setting that only gestures change."""
    value = settings[setting]
    own: Json
    if setting.name == SEED.name:
        own = {"kind": "seed", "value": str(value), "count": len(SEED.stops)}
    elif isinstance(setting, Range):
        stops = sorted({*setting.stops, value})
        values, texts = list(map(setting.write, stops)), setting.show_all(stops, settings)
        own = {"kind": "slider", "value": setting.write(value), "values": values, "texts": texts}
    elif isinstance(setting, Choice):
        options = list(resolve(setting.options, settings).items())
        own = {"kind": "choice", "value": value, "options": options}
    elif isinstance(setting, MultiChoice):
        options = [(join_names([k]), v) for k, v in resolve(setting.options, settings).items()]
        own = {"kind": "multiple", "value": setting.write(value), "options": options}
    elif isinstance(setting, Switch):
        own = {"kind": "switch", "value": setting.write(value)}
    elif isinstance(setting, Text) and setting.private:
        own = {"kind": "paste", "value": "true" if value else "false"}
    elif isinstance(setting, Text | OptionalNumber):
        hint = "Automatic" if isinstance(setting, OptionalNumber) else ""
        own = {"kind": "text", "value": setting.write(value), "placeholder": hint}
    else:
        return None
    return {"name": setting.name, "label": setting.label, "help": setting.help, **own}


def controls_json(page: str, topic: Topic, settings: Settings) -> Json:
    view, source = topic.view(settings), topic.source_of(settings)
    main = view.slider(settings)
    declared = {"Model": view.controls, "Data": source.settings} if source else {"": view.controls}
    groups = {
        title: [
            control
            for setting in own
            if setting.when(settings) and not (main and setting.name == main.name)
            if (control := _control(setting, settings))
        ]
        for title, own in declared.items()
    }
    table = table_of(settings) if source else None
    return {
        "page": page,
        "groups": [{"title": title, "controls": own} for title, own in groups.items() if own],
        "credit": table.credit if table else "",
    }
