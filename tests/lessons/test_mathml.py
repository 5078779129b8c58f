"""Formulas are set as LaTeX sets them, in the MathML that Chromium draws."""

from xml.etree.ElementTree import fromstring

import pytest

from explorer.figures import mathml as module
from explorer.figures.mathml import mathml
from explorer.figures.text import tex_name

THIN = "0.167em"


def text(latex):
    return "".join(fromstring(mathml(latex)).itertext())


def operator(latex, name):
    (found,) = [mo for mo in fromstring(mathml(latex)).iter("mo") if mo.text == name]
    return found


@pytest.mark.parametrize(
    ("bare", "tag", "arguments", "whole"),
    [
        (r"\frac 12", "mfrac", ["1", "2"], "12"),
        (r"\frac123", "mfrac", ["1", "2"], "123"),
        (r"\dfrac 1 23", "mfrac", ["1", "2"], "123"),
        (r"\frac{a}23", "mfrac", ["a", "2"], "a23"),
        (r"\frac\pi 23", "mfrac", ["π", "2"], "π23"),
        (r"\tfrac 1{25} + 3.5", "mfrac", ["1", "25"], "125+3.5"),
        (r"\binom 52", "mfrac", ["5", "2"], "(52)"),
        (r"\sqrt 23", "msqrt", ["2"], "23"),
        (r"\sqrt[10]27", "mroot", ["2", "10"], "2107"),
        (r"\overset 12", "mover", ["2", "1"], "21"),
        (r"\bar 12", "mover", ["1", "¯"], "1¯2"),
        (r"x^ 23", "msup", ["x", "2"], "x23"),
        (r"x_ 12", "msub", ["x", "1"], "x12"),
        (r"e^\frac 12", "mfrac", ["1", "2"], "e12"),
    ],
)
def test_an_argument_without_braces_is_one_digit(bare, tag, arguments, whole):
    (element,) = fromstring(mathml(bare)).iter(tag)
    assert ["".join(child.itertext()) for child in element] == arguments
    assert text(bare) == whole


@pytest.mark.parametrize(
    ("latex", "letters"),
    [
        (r"\mathbf x y", "𝐱y"),
        (r"\mathbf{Ax}_n", "𝐀𝐱n"),
        (r"\mathbf 12", "𝟏2"),
        (r"\mathbf{0.5} + 2", "𝟎.𝟓+2"),
        (r"\mathbf\Sigma", "𝚺"),
        (r"\boldsymbol{\mu\lambda\epsilon\phi\varphi\Sigma x 1}", "𝝁𝝀𝝐𝝓𝝋𝚺𝒙𝟏"),
        (r"\bm θ \bm\nabla", "𝜽𝜵"),
        (r"\boldsymbol{\mathcal{X}\mathrm{w}}", "𝓧𝐰"),
        (r"\mathbb E \mathbb{RN} \mathbb 1 \mathbbm{1}", "𝔼ℝℕ𝟙𝟙"),
        (r"\mathcal N \mathcal{LH}", "𝒩ℒℋ"),
        (r"\mathfrak{gR}", "𝔤ℜ"),
        (r"\mathsf{T1} \mathtt{a1} \mathit{hi}", "𝖳𝟣𝚊𝟷ℎ𝑖"),
        (r"a {b \bf c 1} d", "ab𝐜𝟏d"),
        (r"\textbf{a1} \textit b", "𝐚𝟏𝑏"),
        (r"\mathbf{\begin{matrix} a & 1 \end{matrix}}", "𝐚𝟏"),
    ],
)
def test_a_font_gives_its_own_characters(latex, letters):
    assert text(latex) == letters


@pytest.mark.parametrize("latex", [r"\mathrm d", r"\mathrm{d}", r"{\rm d}"])
def test_a_roman_letter_is_upright(latex):
    assert '<mi mathvariant="normal">d</mi>' in mathml(latex)


@pytest.mark.parametrize(
    ("latex", "name", "left", "right"),
    [
        (r"\log p", "log", "0", THIN),
        (r"t \log p", "log", THIN, THIN),
        (r"(1 - t)\ln(1 - y)", "ln", THIN, "0"),
        (r"= -\log_2 p", "log", "0", THIN),
        (r"a\,\ln\,p", "ln", "0", "0"),
        (r"\arg\max_w f", "arg", "0", THIN),
        (r"\arg\max_w f", "max", "0", THIN),
        (r"2\operatorname{sign}(x)", "sign", THIN, "0"),
        (r"\operatorname*{arg\,min}_w f", "arg\u2009min", "0", THIN),
        (r"\limsup x", "lim\u2009sup", "0", THIN),
        (r"\mathop{\mathrm{tr}} A", "tr", "0", THIN),
    ],
)
def test_an_operator_name_is_spaced_from_operands_but_not_from_brackets(latex, name, left, right):
    found = operator(latex, name)
    assert (found.get("lspace"), found.get("rspace")) == (left, right)


@pytest.mark.parametrize(
    ("latex", "tag", "movable"),
    [
        (r"\max_w", "munder", "true"),
        (r"\argmin_w", "munder", "true"),
        (r"\operatorname*{E}_a^b", "munderover", "true"),
        (r"\max\limits_w", "munder", None),
        (r"\max\nolimits_w", "msub", None),
        (r"\log_2", "msub", None),
        (r"\operatorname{E}_q", "msub", None),
    ],
)
def test_limits_go_under_the_operators_that_take_them(latex, tag, movable):
    (element,) = fromstring(mathml(latex))[0]
    assert (element.tag, element[0].get("movablelimits")) == (tag, movable)


@pytest.mark.parametrize("name", [r"\log \frac 12", "<b>&amp;}", "700007.7", "799997.7", "⟦65⟧"])
def test_a_users_name_stays_as_it_was_written(name):
    assert text(rf"\mathbf{{x {tex_name(name)}}} = 3") == f"𝐱{name}=3"


def test_a_formula_is_converted_once_for_all_its_numerals():
    formula = r"\frac{{1}}{{2}}\mathbf{{w}}^2 + {} \log p_1".format
    mathml(formula(1))
    conversions = module._converted.cache_info().misses
    assert text(formula("2{,}345.6")) == "12𝐰2+2,345.6logp1"
    assert module._converted.cache_info().misses == conversions


def test_a_minus_after_a_comma_and_a_space_is_a_sign():
    assert mathml(r"(2,\ -3 - 1)").count('form="prefix"') == 1


def test_a_sign_typed_as_a_character_is_set_as_its_command():
    assert mathml("a ← 2 × (−3) · b") == mathml(r"a \leftarrow 2 \times (-3) \cdot b")


@pytest.mark.parametrize(
    ("latex", "spaces"),
    [("2|y(x)| / 3", ["0", "0"]), (r"C\|w\|^2 + 1", ["0", "0"]), ("P(a|b) P(b|c)", [None] * 2)],
)
def test_a_bar_hugs_what_it_encloses_and_a_condition_keeps_its_space(latex, spaces):
    bars = [sign for sign in fromstring(mathml(latex)).iter("mo") if sign.text in "|‖"]
    assert [bar.get("lspace") for bar in bars] == [bar.get("rspace") for bar in bars] == spaces
