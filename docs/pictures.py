"""Makes the README's pictures from the running app: `python -m docs.pictures`."""

import io
import math
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.browser.driver import Visitor, launch
from tests.browser.server import serve

FOLDER = Path(__file__).parent
FRAMES = 40
# A screenshot leaves the pointer out.
POINTER = [(0, 0), (0, 26), (6, 20), (11, 30), (15, 28), (11, 19), (19, 19)]


def capture(visitor: Visitor) -> Image.Image:
    return Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")


def drag_a_support_vector(visitor: Visitor) -> list[Image.Image]:
    """Once round a loop, so that the last frame leads back to the first."""
    visitor.open("/svm?C=100")
    x, y, _ = min(visitor.points, key=lambda point: math.hypot(*point[:2]))
    left, top = visitor.screen(x, y)
    page, frames = visitor.page, []
    page.mouse.move(left, top)
    page.mouse.down()
    for k in range(1, FRAMES + 1):
        turn = 2 * math.pi * k / FRAMES
        x, y = left + 70 * math.sin(turn), top + 45 * math.sin(2 * turn)
        page.mouse.move(x, y)
        page.wait_for_timeout(250)
        frame = capture(visitor)
        ImageDraw.Draw(frame).polygon([(x + a, y + b) for a, b in POINTER], "black", "white")
        frames.append(frame.resize((960, 540), Image.Resampling.LANCZOS))
    page.mouse.up()
    return frames


if __name__ == "__main__":
    with sync_playwright() as playwright, serve() as server:
        visitor = Visitor(launch(playwright), server.url)
        capture(visitor.open("/trees?data=penguins")).save(FOLDER / "trees.png", optimize=True)
        frames = drag_a_support_vector(visitor)
    palette = frames[0].quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "drag.gif", save_all=True, append_images=rest, duration=80, loop=0)
