"""Lesson text: a subset of Markdown with $formulas$, which runs nothing and loads nothing."""

from __future__ import annotations

import html
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from explorer.figures.mathml import mathml

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

# As in Pandoc, so that "$5 or $10" is money: no space just inside, and no digit just after.
_FORMULA = re.compile(r"\$(?!\s)([^$]{1,500})(?<!\s)\$(?!\d)")


def _formula(state: StateInline, silent: bool) -> bool:
    if not (match := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        try:
            markup = mathml(match[1])
        except Exception:  # the converter's errors share no base class
            markup = f"<code>{html.escape(match[0])}</code>"
        state.push("html_inline", "", 0).content = markup
    state.pos = match.end()
    return True


@cache
def _parser(preset: str, *rules: str) -> MarkdownIt:
    from markdown_it import MarkdownIt  # most pictures need none, and the site starts sooner

    parser = MarkdownIt(preset, {"html": False}).enable(list(rules))
    parser.inline.ruler.before("escape", "formula", _formula)
    return parser


@lru_cache(maxsize=256)
def prose_html(text: str) -> str:
    return str(_parser("zero", "emphasis", "backticks", "escape", "newline").renderInline(text))


@lru_cache(maxsize=64)
def document_html(markdown: str) -> str:
    """A text of our own, with paragraphs, lists, and formulas between lines of $$."""
    parts = re.split(r"(?m)^\$\$$", markdown)
    return "".join(
        f'<div class="display">{mathml(" ".join(part.split()))}</div>'
        if k % 2
        else _parser("commonmark", "table").render(part)
        for k, part in enumerate(parts)
    )
