"""The glossary. Each page declares the terms that it teaches, in its glossary.toml."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from explorer.core.page import Page
from explorer.figures.figure import Json
from explorer.topics import PAGES

_GAP = r"[-–\s]+"
# Formulas, code, links, headings, and the paragraph with the books' titles.
_NOT_PROSE = r"\$\$.*?\$\$|\$.*?\$|`.*?`|\[[^\]]*\]\(.*?\)|^#[^\n]*|^\*Read more.*?(?=\n\n|\Z)"


@dataclass(frozen=True)
class Term:
    name: str
    page: str
    means: str  # one sentence, as plain text
    link: str  # the settings of the page's picture that shows it
    also: Sequence[str] = ()  # its other names; regular plurals need no mention
    only: Sequence[str] = ()  # the pages on which the word has this meaning, if not on all

    @cached_property
    def spellings(self) -> list[str]:
        names = [_spelling(name) for name in (self.name, *self.also)]
        return list(dict.fromkeys([*names, *map(_plural, names)]))


def _spelling(text: str) -> str:
    return re.sub(_GAP, " ", text.lower())


def _plural(name: str) -> str:
    if re.search(r"[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return f"{name}es" if name.endswith(("s", "x", "ch")) else f"{name}s"


def _declared(path: str, file: Path) -> list[Term]:
    entries = tomllib.loads(file.read_text(encoding="utf-8"))
    return [Term(name, path, **entry) for name, entry in entries.items()]


@cache
def terms() -> list[Term]:
    files = {path: page.folder / "glossary.toml" for path, page in PAGES.items() if page.folder}
    return [term for path, file in files.items() if file.exists() for term in _declared(path, file)]


def meanings(page: Page) -> dict[str, Term]:
    """By spelling, as the words are meant on that page."""
    general = [term for term in terms() if not term.only]
    own = [term for term in terms() if page in map(PAGES.get, term.only)]
    return {spelling: term for term in (*general, *own) for spelling in term.spellings}


def glossary_json(pages: Mapping[str, Page]) -> list[Json]:
    """A term whose page is not among `pages`, as in a handout, has no link."""
    return [
        {
            "name": term.name,
            "means": term.means,
            "spellings": term.spellings,
            "only": list(term.only),
            "page": term.page,
            "title": PAGES[term.page].title,
            "link": term.link if term.page in pages else None,
        }
        for term in terms()
    ]


def with_term_links(markdown: str, page: Page) -> str:
    """Each term, once in a paragraph, as a link that the stage opens."""
    names = tuple((spelling, term.name) for spelling, term in meanings(page).items())
    return _linked(markdown, names)


@lru_cache(maxsize=32)
def _linked(markdown: str, names: tuple[tuple[str, str], ...]) -> str:
    """Not keyed by the page, which in a notebook would keep a user's model alive."""
    known = dict(names)
    longest_first = sorted(known, key=len, reverse=True)
    words = "|".join(_GAP.join(map(re.escape, spelling.split())) for spelling in longest_first)
    linked: set[str] = set()

    def link(match: re.Match[str]) -> str:
        if match[0] == "\n\n":
            linked.clear()
        name = known.get(_spelling(match["term"] or ""))
        if not name or name in linked:
            return match[0]
        linked.add(name)
        return f"[{match[0]}](#glossary)"

    pattern = rf"(?ims){_NOT_PROSE}|\n\n|(?<![\w-])(?P<term>{words})(?![\w-])"
    return re.sub(pattern, link, markdown)
