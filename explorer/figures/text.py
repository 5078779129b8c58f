"""Numbers as a page shows them, and formulas as MathML."""

import html
import math
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

import numpy as np
from latex2mathml.converter import convert_to_element

from explorer.data.sample import Sample
from explorer.wording import shorten, shorten_all

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd"),
}
# Not one that is a bare script or argument, where LaTeX takes a single digit, nor a code point.
_NUMERAL = re.compile(r"(?<![\w^.⟦])\d+(?:\{,\}\d{3})*(?:\.\d+)?")
_OPENERS = set("([,=≈<>≤≥×→")
_ATTRIBUTES = {
    *("mathvariant", "stretchy", "fence", "form", "accent", "movablelimits", "displaystyle"),
    *("width", "lspace", "rspace", "minsize", "maxsize", "linethickness", "columnalign"),
}


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def lowered(index: int) -> str:
    return str(index).translate(_LOWERED)


def _parts(value: float, digits: int) -> tuple[str, int | None]:
    """The digits, and the power of ten if one is needed."""
    if not math.isfinite(value) or value == 0:
        return ("0" if value == 0 else "∞" if value > 0 else "-∞" if value < 0 else "–"), None
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -4 <= power < 6:
        return f"{value:,.{max(digits - 1 - power, 0)}f}", None
    return mantissa, power


def number(value: float, digits: int = 3) -> str:
    text, power = _parts(value, digits)
    return text.replace("-", "−") + ("" if power is None else f"×10{raised(power)}")


def percent(value: float) -> str:
    return "–" if math.isnan(value) else f"{value:.1%}".replace("-", "−")


def count(value: float) -> str:
    return "–" if math.isnan(value) else f"{round(value):,}"


def tex(value: float, digits: int = 3, *, signed: bool = False) -> str:
    """A number for a formula. `signed` makes it the next term of a sum."""
    text, power = _parts(value, digits)
    text = text.replace(",", "{,}").replace("∞", r"\infty ")
    sign = "+" if signed and not text.startswith("-") else ""
    return sign + text + ("" if power is None else rf"\times 10^{{{power}}}")


def tex_name(name: str) -> str:
    """A user's text for a formula. It passes through LaTeX as code points, and so stays text."""
    return r"\text{" + "".join(f"⟦{ord(letter)}⟧" for letter in shorten(name, 18)) + "}"


def _markup(element: Element) -> str:
    """The converter's own serialiser passes markup in \\text{…} through, and allows links."""
    for before, sign in zip([None, *element], element, strict=False):
        # Browsers space a minus as a subtraction unless it starts its row.
        opens = (
            before is None or before.tag == "mspace" or html.unescape(before.text or "") in _OPENERS
        )
        if opens and sign.tag == "mo" and html.unescape(sign.text or "") in ("−", "+"):
            sign.set("form", "prefix")
    tag = element.tag if element.tag in _TAGS else "mrow"
    attributes = "".join(
        f' {name}="{html.escape(html.unescape(value))}"'
        for name, value in element.attrib.items()
        if name in _ATTRIBUTES
    )
    text = re.sub(r"⟦(\d{1,6})⟧", lambda code: chr(int(code[1])), html.unescape(element.text or ""))
    return f"<{tag}{attributes}>{html.escape(text)}{''.join(map(_markup, element))}</{tag}>"


@lru_cache(maxsize=512)
def _converted(latex: str) -> str:
    return _markup(convert_to_element(latex))


def mathml(latex: str) -> str:
    """A page's formula changes only in its numerals, so it is converted once, with stand-ins."""
    numerals: list[str] = []

    def stand_in(numeral: re.Match[str]) -> str:
        numerals.append(numeral[0].replace("{,}", ","))
        return f"7{len(numerals) - 1:04}7.7"

    markup = _converted(_NUMERAL.sub(stand_in, latex)) if latex else ""
    return re.sub(r"7(\d{4})7\.7", lambda found: numerals[int(found[1])], markup)


def digits_for(value: float, spread: float) -> int:
    """Three, and more for a value that lies far from zero for its spread."""
    far = abs(value) / spread if spread > 0 and math.isfinite(value) else 1
    return 3 + math.ceil(math.log10(min(max(far, 1), 1e12)))


def class_name(sample: Sample, k: int, most: int = 14) -> str:
    return shorten_all(sample.classes, most)[k]


def feature_name(sample: Sample, j: int, most: int = 20) -> str:
    return shorten_all(tuple(feature.name for feature in sample.features), most)[j]


def value_text(sample: Sample, j: int, value: float, most: int = 14) -> str:
    """A feature's value, in the data's own units: a category by name, a number to enough digits."""
    if levels := sample.features[j].levels:
        return shorten_all(levels, most)[min(max(round(value), 0), len(levels) - 1)]
    return number(value, digits_for(value, float(np.ptp(sample.rows[:, j]))))
