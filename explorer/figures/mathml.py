"""LaTeX formulas as MathML Core, the part of MathML that every browser draws.

latex2mathml does the conversion. Its input is rewritten where it departs from LaTeX (arguments,
fonts and operator names), and its output is filtered, since a formula may come from anyone's file.
"""

import html
import re
import unicodedata
from collections import deque
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml import commands
from latex2mathml.converter import convert_to_element

_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd"),
}
_ATTRIBUTES = {
    *("mathvariant", "stretchy", "fence", "form", "accent", "movablelimits", "displaystyle"),
    *("width", "lspace", "rspace", "minsize", "maxsize", "linethickness", "columnalign"),
}
_LIMIT_TAGS = {"msub": "munder", "msup": "mover", "msubsup": "munderover"}
_OPENERS = set("([{,=≈<>≤≥×→")
_CLOSERS = set(")]}|‖!")
# Typed as characters, the converter would take these for letters, with no space beside them.
_SIGNS = {
    "≤": r"\le ",
    "≥": r"\ge ",
    "≠": r"\ne ",
    "≈": r"\approx ",
    "→": r"\to ",
    "←": r"\leftarrow ",
    "×": r"\times ",
    "·": r"\cdot ",
    "−": "-",
}
_THIN_SPACE = "0.167em"
_EDGE = Element("mspace")  # either end of a row

# Not one that is a bare script or argument, where LaTeX takes a single digit, nor a code point.
_NUMERAL = re.compile(r"(?<![\w^.⟦])\d+(?:\{,\}\d{3})*(?:\.\d+)?")
_STAND_IN = re.compile(r"7(\d{4})7\.7")
_TOKEN = re.compile(
    r"""\\(?:text[a-z]*|emph|[fhm]box)\s*\{[^}]*\} | \\verb(.).*?\1
    | \\(?:newcommand|def|DeclareMathOperator\*?)\s*\{?\\[a-zA-Z]+\}?
    | \\operatorname\*? (?![a-z]) | \\[a-zA-Z]+ | \\. | \#\d | \s+ | .""",
    re.VERBOSE,
)

# Each style is named as in Unicode's mathematical alphabets.
_FONTS = {
    f"\\{command}": style
    for style, names in {
        "normal": "mathrm mathup rm",
        "bold": "mathbf mathbfup bold bf",
        "italic": "mathit mathnormal mit it",
        "bold italic": "boldsymbol bm pmb mathbfit",
        "double-struck": "mathbb mathbbm mathds Bbb",
        "script": "mathcal mathscr scr cal",
        "fraktur": "mathfrak frak",
        "sans-serif": "mathsf sf",
        "sans-serif italic": "mathsfit",
        "monospace": "mathtt tt",
    }.items()
    for command in names.split()
}
_FONT_SWITCHES = {r"\rm", r"\bf", r"\it", r"\cal", r"\sf", r"\tt"}  # to the end of the group
_FUNCTIONS = {*commands.FUNCTIONS, r"\arg"}
_WITH_LIMITS = {
    *(*commands.LIMIT, r"\det", r"\gcd", r"\Pr", r"\plim", r"\argmax", r"\argmin"),
    *(r"\liminf", r"\limsup", r"\injlim", r"\projlim"),
}
_CUSTOM_OPERATORS = {r"\operatorname", r"\operatorname*", r"\operatornamewithlimits", r"\mathop"}
_ARGUMENT_COUNTS = {
    **dict.fromkeys([*commands.COMMANDS_WITH_ONE_PARAMETER, *commands.EXTENSIBLE_ARROWS], 1),
    **dict.fromkeys([r"\sqrt", r"\text", r"\textbf", r"\textit", r"\textrm", r"\textsf"], 1),
    **dict.fromkeys(commands.COMMANDS_WITH_TWO_PARAMETERS, 2),
}


def _peek(tokens: deque[str]) -> str:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    return tokens[0] if tokens else ""


def _group(tokens: deque[str], end: str = "") -> str:
    latex = ""
    while tokens and (token := tokens.popleft()) != end:
        latex += _rewritten(token, tokens)
    return latex + end


def _argument(tokens: deque[str]) -> str:
    """In braces. Without them an argument is one token, so a number gives only its first digit."""
    if _peek(tokens) in ("", "}"):
        return ""
    latex = _rewritten(token := tokens.popleft(), tokens)
    return latex if token == "{" else f"{{{latex}}}"


def _rewritten(token: str, tokens: deque[str]) -> str:
    """A token with its arguments. Fonts and operators are marked by \\class for later steps."""
    if token == "{":
        return token + _group(tokens, "}")
    if token in ("^", "_") and _peek(tokens).isdigit():
        return token + tokens.popleft()
    if token in _SIGNS:
        return _SIGNS[token]
    if token in _FONT_SWITCHES:
        return rf"\class{{{token}}}{{}}"
    if token in _FONTS:
        return rf"\class{{{_FONTS[token]}}}{_argument(tokens)}"
    if token in _FUNCTIONS or token in _WITH_LIMITS or token in _CUSTOM_OPERATORS:
        name = re.sub("^(arg|lim|inj|proj)(?=.)", r"\1\\,", token[1:])
        name = _argument(tokens) if token in _CUSTOM_OPERATORS else name
        beside = token in _FUNCTIONS or token == r"\operatorname"
        movable = not beside and _peek(tokens) not in (r"\limits", r"\nolimits")
        return rf"\class{{{'limits' if movable else 'operator'}}}\mathop{{{name}}}"
    if (token == r"\sqrt" or token in commands.EXTENSIBLE_ARROWS) and _peek(tokens) == "[":
        return token + _group(tokens, "]") + _argument(tokens)
    return token + "".join(_argument(tokens) for _ in range(_ARGUMENT_COUNTS.get(token, 0)))


def _styled(letter: str, style: str) -> str:
    """Chromium ignores mathvariant, so a style is a character of its own, where Unicode has one."""
    name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(letter, ""))
    if letter.isdigit() or (style == "bold italic" and "Α" <= letter <= "Ω"):
        style = style.removesuffix(" italic")
    older = style.replace("fraktur", "black-letter")  # such as ℝ, which came before the alphabets
    for candidate in (f"mathematical {style} {name}", f"{older} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(candidate)
    return "ℎ" if (letter, style) == ("h", "italic") else letter


def _set_fonts(element: Element, style: str = "") -> None:
    """Also decodes the text."""
    text = html.unescape(element.text or "")
    if "⟦" in text:
        text = re.sub(r"⟦(\d{1,6})⟧", lambda code: chr(int(code[1])), text)
    if (own := element.get("class", "")) in _FONTS.values():
        bolder = {"normal": "bold", "script": "bold script", "fraktur": "bold fraktur"}
        style = bolder.get(own, own) if style == "bold italic" else own
    if element.tag == "mtext":
        style = element.attrib.pop("mathvariant", "")
    if style == "normal" and element.tag == "mi":
        element.set("mathvariant", style)
    elif style:
        letters = unicodedata.normalize("NFD", text) if element.tag == "mtext" else text
        text = "".join(_styled(letter, style) for letter in letters)
    element.text = text
    for child in element:
        if (switch := child.get("class")) in _FONT_SWITCHES:
            style = _FONTS[switch]
        _set_fonts(child, style)


def _base(element: Element) -> Element:
    """Without its scripts."""
    scripted = element.tag in _LIMIT_TAGS or element.tag in _LIMIT_TAGS.values()
    return _base(element[0]) if scripted and len(element) else element


def _is_name(element: Element) -> bool:
    return element.get("class") in ("operator", "limits")


def _set_operators(element: Element) -> None:
    """Makes each name one <mo>, with its limits, and with LaTeX's thin spaces beside it."""
    if not len(element):
        return
    for child in element:
        _set_operators(child)
    if element.tag == "mo":
        parts = list(element.iter())
        if all(part.tag in ("mrow", "mi", "mn", "mo", "mtext", "mspace") for part in parts):
            element.text = "".join("\u2009" if p.tag == "mspace" else p.text or "" for p in parts)
            del element[:]
        else:
            element.tag = "mrow"
    if element.tag in _LIMIT_TAGS and element[0].get("class") == "limits":
        element.tag = _LIMIT_TAGS[element.tag]
        element[0].set("movablelimits", "true")
    row = [_EDGE, *map(_base, element), _EDGE]
    for before, this, after in zip(row, row[1:], row[2:], strict=False):
        if _is_name(this):
            left = before.tag not in ("mo", "mspace") and before.text not in _OPENERS
            right = after.tag not in ("mo", "mspace") or _is_name(after)
            this.set("lspace", _THIN_SPACE if left or before.text in _CLOSERS else "0")
            this.set("rspace", _THIN_SPACE if right else "0")


def _close_up_bars(row: Element) -> None:
    """Browsers space every bar as the one in P(a | b). A pair in the same brackets is a fence."""
    unpaired: list[dict[str, Element]] = [{}]  # for each open bracket
    for sign in (base for base in map(_base, row) if base.tag == "mo"):
        if sign.text in ("(", "["):
            unpaired.append({})
        elif sign.text in (")", "]") and len(unpaired) > 1:
            unpaired.pop()
        elif sign.text in unpaired[-1]:
            for bar in (unpaired[-1].pop(sign.text), sign):
                bar.attrib |= {"lspace": "0", "rspace": "0"}
        elif sign.text in ("|", "‖"):
            unpaired[-1][sign.text] = sign


def _markup(element: Element) -> str:
    """The converter's own serialiser passes markup in \\text{…} through, and allows links."""
    if element.tag == "mrow" and len(element) == 1 and element.get("class") in _FONTS.values():
        return _markup(element[0])
    for before, sign in zip([None, *element], element, strict=False):
        # Browsers space a minus as a subtraction unless it starts its row.
        opens = (
            before is None
            or before.tag == "mspace"
            or (before.text or "").isspace()
            or before.text in _OPENERS
            or _is_name(_base(before))
        )
        if opens and sign.tag == "mo" and sign.text in ("−", "+"):
            sign.set("form", "prefix")
    _close_up_bars(element)
    tag = element.tag if element.tag in _TAGS else "mrow"
    attributes = "".join(
        f' {name}="{html.escape(html.unescape(value))}"'
        for name, value in element.attrib.items()
        if name in _ATTRIBUTES
    )
    content = html.escape(element.text or "") + "".join(map(_markup, element))
    return f"<{tag}{attributes}>{content}</{tag}>"


@lru_cache(maxsize=512)
def _converted(latex: str) -> str:
    math = convert_to_element(_group(deque(token[0] for token in _TOKEN.finditer(latex))))
    _set_fonts(math)
    _set_operators(math)
    return _markup(math)


def mathml(latex: str) -> str:
    """A page's formula changes only in its numerals, so it is converted once, with stand-ins."""
    numerals: list[str] = []

    def stand_in(numeral: re.Match[str]) -> str:
        numerals.append(numeral[0].replace("{,}", ","))
        return f"7{len(numerals) - 1:04}7.7"

    parts = _STAND_IN.split(_converted(_NUMERAL.sub(stand_in, latex)) if latex else "")
    indices = [int(index) for index in parts[1::2]]
    if sorted(indices) != list(range(len(numerals))):  # one was split as an argument, or styled
        return _converted(latex)
    parts[1::2] = [numerals[index] for index in indices]
    return "".join(parts)
