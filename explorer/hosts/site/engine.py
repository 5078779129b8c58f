"""What the site's worker runs: one visitor's session."""

import gc
from collections.abc import Callable
from pathlib import Path

from explorer.cache import CACHE
from explorer.core.topic import VIEW
from explorer.hosts.handout.page import Handout
from explorer.hosts.site.tables import PublishedTables
from explorer.lessons.library import offer
from explorer.lessons.reader import read_built_in
from explorer.session.files import Files
from explorer.session.session import Session

# WebAssembly never gives memory back, and a phone has little. A paused SVM takes up to 64 MB.
CACHE_BYTES = 100_000_000
KEPT_BYTES = 10_000_000  # on going to another view, which has fits of its own


def start(published: str) -> Callable[[str], str]:
    """Gives the function from a request to its reply. The folder holds the site's own content."""
    CACHE.max_bytes = CACHE_BYTES
    for path in sorted(Path(published).glob("lessons/*")):
        offer(path.stem, read_built_in(path))  # the build has checked it
    session = Session(make_handout=Handout, sends_glossary=False)
    tables = PublishedTables(Path(published, "tables.json").read_text(encoding="utf-8"))
    session.state.files = Files(tables)
    gc.freeze()

    def answer(request: str) -> str:
        before = session.state.page, session.state.settings[VIEW]
        reply = session.answer_text(request)
        if (session.state.page, session.state.settings[VIEW]) != before:
            CACHE.trim(KEPT_BYTES)
        return reply

    return answer
