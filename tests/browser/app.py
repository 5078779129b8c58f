"""All that the browser tests take from the engine."""

from explorer.data.drawing import Drawing, Point, encode
from explorer.session import idea
from explorer.session.session import Session
from explorer.topics import HOME, PAGES

PATHS = {"/" if name == HOME else f"/{name}": page for name, page in PAGES.items()}


def drawn(*points):
    """The link parameter for these points, (x, y, class), on an emptied plot."""
    return "points=" + encode(Drawing(cleared=True, added=tuple(Point(*p) for p in points)))


def numbers_of(page, link, *actions):
    """The numbers that a new session gives for a link, as `Visitor.numbers` has them."""
    session = Session()
    reply = session.answer({"actions": [{"kind": "open", "page": page, "link": link}, *actions]})
    while reply["progress"] < 1:
        reply = session.answer({"idle": True})
    return {number["label"]: number["text"] for number in reply["picture"]["numbers"]}


def idea_of(path):
    """The Markdown of a page's explanation."""
    return idea.idea_of(PATHS[path], PATHS[path].topic.views[0])
