"""A visitor with no browser."""

import json

from explorer.core import links
from explorer.session.session import Session
from explorer.session.state import State


def opened(page, query):
    state = State()
    state.open(page, links.parse(query))
    return state


class Client:
    """Speaks to a session as the stage does, through JSON, and keeps the latest of each part."""

    def __init__(self, page, link="", session=None, **request):
        self.session, self.seen = session or Session(), {}
        self.ask(first=True, actions=[{"kind": "open", "page": page, "link": link}], **request)

    def ask(self, **request):
        reply = self.session.answer(json.loads(json.dumps(request)))
        assert "failed" not in reply
        self.seen |= json.loads(json.dumps(reply, allow_nan=False))
        return self

    def act(self, kind, **more):
        return self.ask(actions=[{"kind": kind, **more}])

    def set(self, **changes):
        return self.act("set", changes=changes)

    def finish(self):
        while self.seen["progress"] < 1:
            self.ask(idle=True)
        return self

    def restarted(self):
        """The same visitor on a new server, which is told only what the browser keeps."""
        client = Client("home")
        own = {name: self.status[name] for name in ("page", "link", "unlinked")}
        return client.act("open", **own)

    @property
    def status(self):
        return self.seen["status"]

    @property
    def link(self):
        return links.parse(self.status["link"])

    @property
    def numbers(self):
        return {stat["key"]: stat["text"] for stat in self.seen["picture"]["numbers"]}

    @property
    def controls(self):
        groups = self.seen["controls"]["groups"]
        return {control["name"]: control for group in groups for control in group["controls"]}


def first_reply(page, texts):
    return Client(page, links.query(texts)).seen


def lesson(page, **keys):
    step = {"title": "T", "page": page, "question": "Why?", "answer": "So.", **keys}
    return {"format": 1, "title": "Mine", "step": [step]}


def playing(page, **keys):
    own = {"name": "own-1", "content": lesson(page, **keys)}
    return Client(page, "lesson=own-1", lesson=own).finish()


def upload(session, name, content):
    session.state.files.give(name, content)
    session.state.files.read_waiting()
    return session
