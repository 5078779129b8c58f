"""A figure's JSON as SVG, in the stage's light palette and with its marker shapes."""

import base64
import math
import re
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any

import numpy as np

from algorithms.types import Floats
from explorer.figures.figure import Json
from explorer.frontend import asset_bytes
from explorer.wording import show_number

SIZE = 13  # of text
LETTER = 0.53 * SIZE  # about a letter's width
DASHES = {"dash": "9 9", "dot": "3 3", "dashdot": "9 3 3 3"}
Scale = Callable[[Any], Floats]


@cache
def _palette() -> dict[str, str]:
    colors = re.findall(r"--(\w+): (#\w{6});", asset_bytes("stage/stage.css").decode())
    return dict(reversed(colors))  # the light theme's come first


@cache
def _symbols() -> dict[str, str]:
    return dict(re.findall(r'([\w-]+)"?: "(M.*Z)",', asset_bytes("plot/theme.js").decode()))


def color(token: str) -> str:
    name, _, opacity = token[1:].partition("/")
    return _palette()[name] + (f"{round(255 * float(opacity)):02x}" if opacity else "")


def text(
    x: float, y: float, markup: str, *, anchor: str = "start", size: float = SIZE, **style: Any
) -> str:
    """`markup` is escaped already, with <br> between lines."""
    fill, weight = style.get("fill", color("@ink")), style.get("weight", 400)
    return "".join(
        f'<text x="{x:.1f}" y="{y + 1.2 * size * k:.1f}" text-anchor="{anchor}" '
        f'font-size="{size:g}" font-weight="{weight}" fill="{fill}">{line}</text>'
        for k, line in enumerate(markup.split("<br>"))
    )


def _values(packed: Any) -> Floats:
    if not isinstance(packed, dict):
        return np.asarray(packed, dtype=np.float64)
    return np.frombuffer(base64.b64decode(packed["bdata"]), "<" + packed["dtype"]).astype(
        np.float64
    )


def _scale(axis: Json, start: float, end: float) -> Scale:
    low, high = axis["range"]

    def pixels(values: Any) -> Floats:
        with np.errstate(all="ignore"):
            own = np.log10(values) if axis.get("type") == "log" else np.asarray(values)
            return np.asarray(
                np.clip(start + (own - low) / (high - low) * (end - start), -1e5, 1e5)
            )

    return pixels


def _ticks(axis: Json) -> dict[float, str]:
    low, high = sorted(
        10.0 ** np.array(axis["range"]) if axis.get("type") == "log" else axis["range"]
    )
    if not (axis["visible"] and low < high):
        return {}
    if "tickvals" in axis:
        ticks, slack = zip(axis["tickvals"], axis["ticktext"], strict=True), 1e-9 * abs(high)
        return {value: label for value, label in ticks if low - slack <= value <= high + slack}
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(m * power for m in (1, 2, 5, 10) if m * power >= (high - low) / 6)
    values = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
    return {
        v: f"{show_number(100 * v)}%" if "tickformat" in axis else show_number(v) for v in values
    }


def _trace(trace: Json, xs: Floats, ys: Floats) -> str:
    known = np.isfinite(xs + ys)
    if "text" in trace:
        vertical, horizontal = trace["textposition"].split()
        size, fill = 0.88 * trace["textfont"]["size"], color(trace["textfont"]["color"])
        anchor = {"left": "end", "right": "start"}.get(horizontal, "middle")
        gap = {"left": -3, "right": 3}.get(horizontal, 0)
        rise = {"top": 1, "bottom": 0}.get(vertical, 0.5)
        return "".join(
            text(
                x + gap,
                y + size * (0.8 - rise * (1 + 1.2 * own.count("<br>"))),
                own,
                anchor=anchor,
                size=size,
                fill=fill,
            )
            for x, y, own, shown in zip(xs, ys, trace["text"], known, strict=True)
            if shown
        )
    if marker := trace.get("marker"):
        radii = np.broadcast_to(_values(marker["size"]), xs.shape) / 2
        shape = _symbols().get(marker["symbol"], _symbols()["circle"])
        marks = "".join(
            f'<path d="{shape}" transform="translate({x:.1f} {y:.1f})scale({r:.2g})" '
            f'stroke-width="{marker["line"]["width"] / r:.2g}"/>'
            for x, y, r in zip(xs[known], ys[known], radii[known], strict=True)
            if r > 0
        )
        fill, stroke = color(marker["color"]), color(marker["line"]["color"])
        return f'<g fill="{fill}" stroke="{stroke}">{marks}</g>'
    moves = np.where(np.r_[False, known[:-1]][: len(known)], "L", "M")[known]
    path = "".join(
        f"{m}{x:.1f} {y:.1f}" for m, x, y in zip(moves, xs[known], ys[known], strict=True)
    )
    line, fill = trace["line"], color(trace["fillcolor"]) if "fill" in trace else "none"
    dashes = DASHES.get(line.get("dash"), "none")
    return (
        f'<path d="{path}" fill="{fill}" stroke="{color(line["color"])}" stroke-linejoin="round" '
        f'stroke-width="{line["width"]}" stroke-dasharray="{dashes}"/>'
    )


def _legend(figure: Json, left: float, top: float, width: float) -> tuple[str, float]:
    """With its bottom."""
    x, y = left + 1.1 * LETTER * len(figure["title"]) + 12 * bool(figure["title"]), top + SIZE
    parts = [text(left, y, escape(figure["title"]), weight=700)]
    for trace in (trace for trace in figure["data"] if trace["name"]):
        length = 38 + LETTER * len(trace["name"])
        if x + length > left + width and x > left:
            x, y = left, y + 17
        if "marker" in trace:
            sample = _trace(
                trace | {"marker": trace["marker"] | {"size": 10}}, np.r_[x + 12], np.r_[y - 4]
            )
        elif "fill" in trace:
            sample = _trace(trace, x + np.r_[0, 20, 20, 0], y + np.r_[-9, -9, 1, 1])
        else:
            sample = _trace(trace, x + np.r_[0, 20], y + np.r_[-4, -4])
        parts += [sample, text(x + 24, y, escape(trace["name"]))]
        x += length
    return "".join(parts), y + 10


def figure_svg(figure: Json, name: str, x: float, y: float, width: float, height: float) -> str:
    legend, top = _legend(figure, x + 8, y, width - 8)
    xaxis, yaxis = figure["layout"]["xaxis"], figure["layout"]["yaxis"]
    xticks, yticks = _ticks(xaxis), _ticks(yaxis)
    labels = LETTER * max(map(len, yticks.values()), default=0)
    left = x + 12 + labels + 20 * bool(yaxis["visible"] and yaxis["title"]["text"])
    right, bottom = x + width - 22, y + height - (44 if xaxis["visible"] else 4)
    if "scaleratio" in yaxis:
        shape = yaxis["scaleratio"] * abs(np.ptp(yaxis["range"]) / np.ptp(xaxis["range"]))
        across = min(right - left, (bottom - top) / shape)
        left, bottom = (left + right - across) / 2, top + across * shape
        right = left + across
    to_x, to_y = _scale(xaxis, left, right), _scale(yaxis, bottom, top)
    box = f'<path d="M{left:.1f} {top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}Z"/>'
    parts = [legend, f'<clipPath id="{name}">{box}</clipPath>']
    parts += [text(float(to_x(v)), bottom + 16, own, anchor="middle") for v, own in xticks.items()]
    parts += [text(left - 5, float(to_y(v)) + 4, own, anchor="end") for v, own in yticks.items()]
    if xaxis["visible"]:
        title = text((left + right) / 2, bottom + 38, xaxis["title"]["text"], anchor="middle")
        parts += [
            title,
            f'<path d="M{left:.1f} {bottom:.1f}H{right:.1f}" stroke="{color("@muted")}"/>',
        ]
    if yaxis["visible"]:
        title = text(
            -(top + bottom) / 2, left - labels - 14, yaxis["title"]["text"], anchor="middle"
        )
        parts += [
            f'<g transform="rotate(-90)">{title}</g>',
            f'<path d="M{left:.1f} {top:.1f}V{bottom:.1f}" stroke="{color("@muted")}"/>',
        ]
    for trace in figure["data"]:
        drawn = _trace(trace, to_x(_values(trace["x"])), to_y(_values(trace["y"])))
        parts.append(drawn if "text" in trace else f'<g clip-path="url(#{name})">{drawn}</g>')
    return "".join(parts)
