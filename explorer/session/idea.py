"""A page's explanation. In idea.md, `<!-- margin line -->` starts the part for those views."""

import re

from explorer.core.page import Page
from explorer.core.topic import View

_MARKER = re.compile(r"(?m)^<!-- (.+) -->$")


def idea_of(page: Page, view: View) -> str:
    """Markdown. What stands before the first marker, or under `<!-- all -->`, is for every view."""
    if view.idea or not page.folder:
        return view.idea
    first, *rest = _MARKER.split((page.folder / "idea.md").read_text(encoding="utf-8"))
    marked = zip(rest[::2], rest[1::2], strict=True)
    parts = [first, *(text for names, text in marked if {view.name, "all"} & set(names.split()))]
    if view.derivations:
        buttons = " or ".join(f"**Derive {each.title}**" for each in view.derivations)
        parts.append(f"For the steps, with the plot's own numbers, press {buttons}.")
    return "\n\n".join(part.strip() for part in parts if part.strip())
