"""A page as the menu knows it. Its topic is loaded when first wanted, so the start is quick."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path

from explorer.core.topic import Topic
from explorer.core.user_model import UserModel


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    load: Callable[[], Topic]
    _: KW_ONLY
    menu: str = ""
    folder: Path | None = None  # with idea.md and experiments.toml
    for_tables: str = ""  # its source's kind: Your data then has a button that leads here
    table_view: str = ""  # the view that the button opens, if not the first
    models: tuple[UserModel, ...] = ()  # a user's own, which the page shows

    @cached_property
    def topic(self) -> Topic:
        return self.load()
