"""Lesson text: a subset of Markdown with $formulas$, which runs nothing and loads nothing."""

import html
import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from explorer.figures.mathml import mathml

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


_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "backticks", "escape", "newline"])
_MARKDOWN.inline.ruler.before("escape", "formula", _formula)


@lru_cache(maxsize=256)
def prose_html(text: str) -> str:
    return str(_MARKDOWN.renderInline(text))


_DOCUMENT = MarkdownIt("commonmark", {"html": False}).enable("table")
_DOCUMENT.inline.ruler.before("escape", "formula", _formula)


@lru_cache(maxsize=64)
def document_html(markdown: str) -> str:
    """A text of our own, with paragraphs, lists, and formulas between lines of $$."""
    parts = re.split(r"(?m)^\$\$$", markdown)
    return "".join(
        f'<div class="display">{mathml(" ".join(part.split()))}</div>'
        if k % 2
        else _DOCUMENT.render(part)
        for k, part in enumerate(parts)
    )
