"""`show` and `compare`."""

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from explorer.core.fitting import CLASSIFICATION, REGRESSION, checked_task
from explorer.core.page import Page
from explorer.core.user_model import UserModel
from explorer.hosts.notebook.opening import File, split_link, with_file
from explorer.hosts.notebook.own_data import OwnData
from explorer.hosts.notebook.picture import Picture
from explorer.session.session import Session
from explorer.topics import PAGES
from explorer.topics import model as model_page
from explorer.topics.compare import with_models

if TYPE_CHECKING:
    from explorer.hosts.notebook.widget import Widget

MISSING_EXTRA = (
    "Pictures in a notebook need the extra called notebook. In your checkout of ML Explorer, run "
    'pip install ".[notebook]". Then restart Jupyter.'
)


def _begin(X: Any, y: Any, file: File | None) -> Picture:
    if not find_spec("anywidget"):
        raise ModuleNotFoundError(MISSING_EXTRA, name="anywidget")
    if X is None and y is not None:
        raise ValueError("y needs its X.")
    if X is not None and file:
        raise ValueError("Give either X and y, or a file.")
    picture = Picture()
    picture.own_data = None if X is None else OwnData(X, y)
    return picture


def _user_model(picture: Picture, model: Any, name: str = "") -> UserModel:
    data = picture.own_data
    if data and not data.given.target:
        raise ValueError("A model needs y as well as X.")
    return UserModel(model, name, data.given if data else None)


def _shown(
    picture: Picture, own: Mapping[str, Page], link: str, file: File | None, *, display: bool
) -> "Widget":
    from IPython.core.getipython import get_ipython

    from explorer.hosts.notebook.widget import Widget

    picture.session = Session(PAGES | dict(own))
    state = picture.session.state
    page, query = split_link(link, state.pages, *own)
    if own and page not in own:
        raise ValueError(f"link gives the settings of /{next(iter(own))}, and not another page.")
    if (picture.own_data or file) and not state.pages[page].topic.source:
        raise ValueError(f"/{page} has no data set, and so takes none of yours.")
    picture.open_page(page, with_file(state, page, query, file) if file else query)
    widget = Widget(picture)
    if display and get_ipython():
        widget._ipython_display_()
    return widget


def show(
    what: Any = "home",
    X: Any = None,
    y: Any = None,
    *,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    link: str = "",
    task: str | None = None,
    file: File | None = None,
    display: bool = True,
) -> "Widget":
    """A page, or a model of your own, live in the cell: on a built-in set, or on X and y.

        show("svm?kernel=rbf")
        show(KNeighborsClassifier(), X, y, sweep={"n_neighbors": range(1, 40)})

    A model is anything with `fit` and `predict`, or a function `fit(X, y)` that returns one.
    `sweep` makes one of its parameters the main slider, and `link` gives the other settings, as in
    "data=rings&n=100". `task` is "classification" or "regression", where the guess is wrong.
    `file` is a table to read in place of X and y.

    The widget has `.link`, `.points`, `.test_points`, `.model`, `.numbers` and `.table`.
    """
    picture = _begin(X, y, file)
    if isinstance(what, str):
        if sweep is not None or link or task:
            raise ValueError("sweep, link and task are for a model. A page has its own settings.")
        return _shown(picture, {}, what, file, display=display)
    if hasattr(what, "shape") and not hasattr(what, "fit"):
        raise TypeError('The data come after a page or a model, as in show("svm", X, y).')
    user, data = _user_model(picture, what), picture.own_data
    task = checked_task(task) or user.declared_task() or (data.task if data else None)
    picture.model_topic = topic = model_page.ModelTopic(user, task, sweep)
    return _shown(picture, {model_page.PATH: topic.page()}, link, file, display=display)


def compare(
    models: Mapping[str, Any],
    X: Any = None,
    y: Any = None,
    *,
    link: str = "",
    file: File | None = None,
    display: bool = True,
) -> "Widget":
    """Your classifiers beside ours, on the same folds. The widget's `.table` has the figures.

        compare({"mine": Mine(), "kNN": KNeighborsClassifier()}, X, y).table

    The other arguments are those of `show`.
    """
    picture = _begin(X, y, file)
    if not isinstance(models, Mapping):
        raise TypeError('compare takes models by name, as in compare({"mine": Mine()}, X, y).')
    users = [_user_model(picture, model, str(name)) for name, model in models.items()]
    for user in users:
        if user.declared_task() == REGRESSION:
            raise ValueError(f"compare is for {CLASSIFICATION}, and {user.name} is a regressor.")
    page = with_models.compare_page(users)
    return _shown(picture, {with_models.PATH: page}, link, file, display=display)
