"""A visitor with no browser."""

import json

from explorer import links
from explorer.session.session import Conversation
from explorer.session.state import Visit


def opened(page, query):
    visit = Visit()
    visit.open(page, links.parse(query))
    return visit


def first_reply(page, texts):
    replies = []
    talk = Conversation(send=replies.append)
    talk.visit.open(page, texts)
    talk.tell()
    return json.loads(replies[0])
