"""The stage's last picture as one SVG image. It is drawn here, since there may be no browser."""

import base64
import textwrap
from html import escape
from typing import Any

from explorer.figures.figure import Json
from explorer.hosts.notebook.svg import color, figure_svg, text

WIDTH, PLOT_HEIGHT = 960, 430
SIDE = 610  # where the numbers and the side plot begin


def _paragraph(words: str, x: float, top: float, letters: int, **style: Any) -> tuple[str, float]:
    """With its bottom."""
    lines = textwrap.wrap(words, letters)
    drawn = (text(x, top + 15 + 18 * k, escape(line), **style) for k, line in enumerate(lines))
    return "".join(drawn), top + 18 * len(lines) + 4 * bool(lines)


def _numbers(numbers: list[Json], top: float) -> tuple[str, float]:
    parts = []
    for k, stat in enumerate(numbers):
        y, fill = top + 18 + 22 * k, color(stat["color"] or "@ink")
        parts += [
            text(SIDE, y, escape(stat["label"]), fill=color("@muted")),
            text(WIDTH - 8, y, escape(stat["text"]), anchor="end", size=17, weight=700, fill=fill),
        ]
    return "".join(parts), top + 22 * len(numbers) + 8


def _caption(picture: Json) -> str:
    problem = picture["practice"] and picture["practice"]["problem"]
    return f"{problem['title']}, no. {problem['seed']}." if problem else str(picture["caption"])


def snapshot_svg(last: Json) -> str:
    """`last` has a reply's status, picture and slider."""
    picture, slider, top = last["picture"], last.get("slider"), 34.0
    parts = [text(8, 22, escape(last["status"]["question"]), size=20, weight=700)]
    if slider:
        setting = f"{slider['label']}: {slider['texts'][slider['index']]}"
        parts.append(text(WIDTH - 8, 22, escape(setting), anchor="end", size=16))
    if picture["main"]:
        numbers, y = _numbers(picture["numbers"], top)
        verdict = picture["answer"]["verdict"] if picture["answer"] else ""
        warning, y = _paragraph(f"{picture['warning']} {verdict}", SIDE, y, 48, fill=color("@fit"))
        parts += [
            numbers,
            warning,
            figure_svg(picture["main"], "main", 0, top, SIDE - 16, PLOT_HEIGHT),
        ]
        top += PLOT_HEIGHT
        if picture["side"] and top - y > 150:
            parts.append(
                figure_svg(picture["side"], "side", SIDE - 8, y, WIDTH - SIDE + 8, top - y)
            )
    notes = [(picture[plot] or {}).get("note", "") for plot in ("main", "side")]
    notes += [
        picture["notes"],
        picture["credit"],
        *(card["title"] + "." for card in picture["cards"]),
    ]
    caption, top = _paragraph(_caption(picture), 8, top, 140)
    small, top = _paragraph(" ".join(filter(None, notes)), 8, top, 140, fill=color("@muted"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top + 4:.0f}" '
        f'viewBox="0 0 {WIDTH} {top + 4:.0f}" xml:space="preserve" '
        'font-family="Arial, Helvetica, sans-serif">'
        f'<rect width="100%" height="100%" fill="{color("@paper")}"/>'
        f"{''.join(parts)}{caption}{small}</svg>"
    )


def snapshot_html(last: Json, name: str) -> str:
    """An image, which a notebook shows even where it is not trusted. `name` is its class."""
    if "picture" not in last:
        return ""
    # XML has no way to write most control characters.
    svg = snapshot_svg(last).translate(dict.fromkeys([*range(32), 0xFFFE, 0xFFFF], " "))
    data = base64.b64encode(svg.encode(errors="replace")).decode()
    alt = escape(f"{last['status']['question']} {last['picture']['descriptions'][0]}")
    source = f"data:image/svg+xml;base64,{data}"
    return f'<img class="{name}" alt="{alt}" style="max-width:100%" src="{source}">'
