"""Every page and view, for the stage's search. This loads all the pages, so it is asked for."""

from collections.abc import Mapping

from explorer.core.page import Page
from explorer.figures.figure import Json
from explorer.topics import HOME, WITHOUT_STAGE


def contents_json(pages: Mapping[str, Page]) -> Json:
    listed: list[Json] = [
        {
            "page": path,
            "title": page.title,
            "menu": page.menu,
            "question": page.topic.views[0].question,
            "views": [
                {"name": view.name, "label": view.label, "question": view.question}
                for view in page.topic.views
            ],
        }
        for path, page in pages.items()
    ]
    others = WITHOUT_STAGE if HOME in pages else {}  # they go with the home page's cards
    listed += [{"page": path, **entry._asdict(), "views": []} for path, entry in others.items()]
    return {"pages": listed}
