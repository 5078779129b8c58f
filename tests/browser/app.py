"""What the engine says, for the browser tests to compare with."""

import subprocess
import sys

from explorer.session import idea
from explorer.topics import HOME, PAGES
from tests.session.support import Client
from tests.support import ROOT

PATHS = {"/" if name == HOME else f"/{name}": page for name, page in PAGES.items()}


def numbers_of(page, link, *actions):
    """The numbers that a new session gives for a link, as `Visitor.numbers` has them."""
    client = Client(page, link).ask(actions=actions).finish()
    return {number["label"]: number["text"] for number in client.seen["picture"]["numbers"]}


def idea_of(path):
    """The Markdown of a page's explanation."""
    return idea.idea_of(PATHS[path], PATHS[path].topic.views[0])


def printed_by(script):
    """What a saved script prints, by each number's key."""
    out = subprocess.check_output(
        [sys.executable, "-"], input=script.read_text(), cwd=ROOT, text=True
    )
    return dict(line.split(": ") for line in out.splitlines())
