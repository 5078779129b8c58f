"""Colours are named, not given: the stage looks each name up in the theme that is showing."""

INK = "@ink"  # text, and a fitted boundary
MUTED = "@muted"  # secondary marks: guides, residuals, the truth
FAINT = "@faint"
PAPER = "@paper"
PANEL = "@panel"
FIT = "@fit"  # a fitted curve
ACCENT = "@accent"  # what to look at now
TRAIN = "@train"
TEST = "@test"
CLEAR = "@paper/0"

SYMBOLS = ("circle", "diamond", "triangle-up", "square", "cross", "triangle-down")
CLASS_COLORS = 7


def class_color(k: int) -> str:
    """Okabe and Ito's colours. They also tell apart any other few things on one plot."""
    return f"@class{k % CLASS_COLORS}"


def class_symbol(k: int) -> str:
    return SYMBOLS[k % len(SYMBOLS)]


def pale(color: str, opacity: float = 0.16) -> str:
    return f"{color.partition('/')[0]}/{opacity:g}"
