"""LaTeX formulas as MathML."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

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
