"""Replies that are worked out at build time, for the stage to show while the engine loads."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from explorer.core import links
from explorer.core.topic import VIEW
from explorer.figures.figure import Json
from explorer.lessons.library import lessons
from explorer.session.session import Session
from explorer.topics import PAGES


@dataclass
class Picture:
    """Its `moves` give the picture that each action leads to, as the action's kind or a view."""

    page: str
    query: str
    aliases: list[str] = field(default_factory=list)  # other queries that open it
    moves: dict[str, str] = field(default_factory=dict)
    is_default: bool = False

    @property
    def link(self) -> str:
        return f"{self.page}?{self.query}"


def _views() -> Iterator[Picture]:
    for path, page in PAGES.items():
        names = [view.name for view in page.topic.views]
        queries = {name: links.query({VIEW.name: name}) for name in names}
        moves = {query: f"{path}?{query}" for query in queries.values()}
        for name, query in queries.items():
            yield Picture(path, query, [""] if name == names[0] else [], moves, is_default=True)


def _slides() -> Iterator[Picture]:
    for name, lesson in lessons().items():
        slides = [
            Picture(step.page, links.query({"lesson": name, "step": str(number), **beat}))
            for number, step in enumerate(lesson.steps, 1)
            for slide in range(len(step.slides))
            for beat in [{"beat": str(slide)} if slide else {}]
        ]
        slides[0].aliases.append(links.query({"lesson": name}))
        for before, after in pairwise(slides):
            before.moves["next"], after.moves["previous"] = after.link, before.link
        yield from slides


def pictures() -> list[Picture]:
    """Each view's default picture, and each slide of each lesson."""
    return [*_views(), *_slides()]


def record(picture: Picture) -> Json:
    session = Session(sends_glossary=False)
    opening = {"kind": "open", "page": picture.page, "link": picture.query}
    reply = session.answer({"first": True, "actions": [opening]})
    while "failed" not in reply and reply["progress"] < 1:
        reply |= session.answer({"idle": True})
    (pane,) = session.answer({"actions": [{"kind": "pane", "title": ""}]})["results"] or [None]
    if "failed" in reply or not pane:
        raise ValueError(f"/{picture.link} could not be drawn, through a fault of ours.")
    # The engine's keys differ from one process to the next, and a build should not.
    reply["key"] = picture.link
    if reply["slider"]:
        reply["slider"]["key"] = picture.link
    return {"reply": reply, "pane": pane, "moves": picture.moves, "isDefault": picture.is_default}
