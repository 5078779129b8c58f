"""The link as Share gives it to others, and what they would lack in order to open it."""

from explorer.core import links
from explorer.core.data_settings import DATA, FEATURES
from explorer.core.links import QueryParams
from explorer.core.settings import MultiChoice
from explorer.data.file_keys import name_in
from explorer.figures.figure import Json
from explorer.hosting import HOSTING
from explorer.lessons.library import is_offered
from explorer.session.files import is_hosted
from explorer.session.position import PARAMETERS
from explorer.session.state import PRESENT, State
from explorer.wording import quoted


def _shortened(state: State, params: QueryParams) -> QueryParams:
    """With `features=all` where that means the same features."""
    setting = next((s for s in state.topic.settings if s.name == FEATURES.name), None)
    if state.pending_link or "," not in params.get(FEATURES.name, ""):
        return params
    assert isinstance(setting, MultiChoice)
    try:
        same = setting.read("all", state.settings) == state.settings[setting]
    except ValueError:  # there are more than can be chosen
        same = False
    return params | {FEATURES.name: "all"} if same else params


def _needs(params: QueryParams, lesson: str, *, own_model: bool) -> str:
    file = name_in(params.get(DATA.name, ""))
    if HOSTING.site and own_model:
        return "The site does not have the model that --model gave."
    if HOSTING.site:
        flags = [f"--data {quoted(file)}"] if file else []
        flags += [f"--lesson {quoted(lesson)}"] if is_offered(lesson) else []
        return f"It opens only if the site was built with {' and '.join(flags)}." if flags else ""
    if file and not is_hosted(file):
        return f"It needs the file {quoted(file)}, which others do not have. Send them that too."
    return ""


def shared_json(state: State) -> Json:
    params = {name: text for name, text in state.link().items() if name != PRESENT.name}
    position = state.position and state.position.in_lesson
    lesson = position.name if position else ""
    if lesson in state.lessons:  # it is in this browser alone, so others get just the picture
        params = {name: text for name, text in params.items() if name not in PARAMETERS}
    return {
        "link": links.query(_shortened(state, params)),
        "needs": _needs(params, lesson, own_model=bool(state.pages[state.page].models)),
        "origin": HOSTING.address,
        "site": HOSTING.site,
    }
