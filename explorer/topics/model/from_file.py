"""`--model FILE.py:NAME`. This is the only place where a file's code is run."""

import runpy
import sys
from pathlib import Path

from explorer.core.user_errors import ModelError, reported
from explorer.core.user_model import UserModel
from explorer.topics import PAGES
from explorer.topics.compare import with_models
from explorer.topics.model import PATH, ModelTopic
from explorer.wording import listed


def model_in(argument: str) -> UserModel:
    """Raises ValueError or OSError."""
    file, _, name = argument.rpartition(":")
    if not (file.endswith(".py") and name.isidentifier()):
        raise ValueError(f"--model needs FILE.py:NAME, as in mine.py:Centroid, not {argument!r}.")
    path = Path(file)
    path.open("rb").close()
    sys.path.append(str(path.resolve().parent))  # for the modules beside it
    try:
        with reported(path.name):
            names = runpy.run_path(str(path.resolve()), run_name=f"<{path.stem}>")
        if name not in names:
            own = [key for key, value in names.items() if callable(value) or hasattr(value, "fit")]
            raise ValueError(f"{file} has no {name}. It has: {listed(own, len(own), 8) or 'none'}.")
        user = UserModel(names[name], name)
    except (ModelError, TypeError) as error:
        raise ValueError(str(error)) from None
    user.origin = path.name, name
    return user


def offer_model(argument: str) -> list[str]:
    """Puts it in the registry, for every visitor. Gives the pages that show it."""
    own = ModelTopic(model_in(argument), None)
    pages = {PATH: own.page()}
    if own.source.classify:
        pages[with_models.PATH] = with_models.compare_page([own.user])
    PAGES.update(pages)
    return list(pages)
