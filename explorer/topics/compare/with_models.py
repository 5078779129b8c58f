"""The same page with a user's models beside ours."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explorer.core.page import Page
from explorer.core.topic import Topic
from explorer.core.user_model import UserModel
from explorer.topics import listed_page
from explorer.topics.compare import TOPIC
from explorer.topics.compare.setup import MODEL, NAMES, USER_MODELS
from explorer.wording import numbered_apart

PATH = "compare"
MAX_MODELS = 7


def compare_page(users: Sequence[UserModel]) -> Page:
    """A model whose name is taken gets a number."""
    if not 1 <= len(users) <= MAX_MODELS:
        raise ValueError(f"Between 1 and {MAX_MODELS} models can be compared with ours.")
    names = numbered_apart([*NAMES.values(), *(user.name for user in users)])[len(NAMES) :]
    words = [re.sub(r"\W+", "-", name.lower()).strip("-") or "own" for name in names]
    by_key = dict(zip(numbered_apart([*NAMES, *words])[len(NAMES) :], users, strict=True))
    for user, name in zip(users, names, strict=True):
        user.name = name
    options = {key: user.name for key, user in by_key.items()} | NAMES
    choice = replace(MODEL, default=next(iter(by_key)), options=options)
    views = [
        replace(
            view,
            controls=[choice if setting is MODEL else setting for setting in view.controls],
            hidden=[*view.hidden, replace(USER_MODELS, default=by_key)],
        )
        for view in TOPIC.views
    ]
    topic = Topic(views, TOPIC.source, is_slow=lambda: any(user.is_slow for user in users))
    return replace(listed_page(PATH), load=lambda: topic, models=tuple(users))
