"""A lesson's words as markup, which may come from anyone's file."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.lessons.prose import prose_html
from tests.lessons.support import texts


class Inert(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert re.fullmatch(r"em|strong|code|br|m(?!eta|arquee|glyph|action)[a-z]+", tag)
        assert not any(re.search("^on|href|src|^style|^id", name) for name, _ in attributes)


def assert_inert(markup):
    Inert().feed(markup)


ATTACKS = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "![a](http://127.0.0.1/a.png)",
    "[a](javascript:alert(1))",
    "<http://127.0.0.1>",
    r"$\href{javascript:alert(1)}{x}$",
    r"$\text{<img src=x>}$",
    r"$\text{&lt;img src=x&gt;}$",
    r"$\style{background:url(x)}{x}$",
    r"$\includegraphics{x.png}$",
    r'$\hspace{1" onclick="x}$',
    r"$\frac{<b>$",
]


@pytest.mark.parametrize("text", ATTACKS)
def test_lesson_text_runs_nothing_and_loads_nothing(text):
    markup = prose_html(text)
    assert markup
    assert_inert(markup)


@given(st.lists(st.sampled_from([*ATTACKS, *"$`*{}\\"]) | texts, max_size=6).map("".join))
def test_no_mixture_of_text_runs_or_loads_anything(text):
    assert_inert(prose_html(text))


def test_lesson_text_has_emphasis_code_formulas_and_money():
    markup = prose_html("*a* **b** `c` $x^2$ for $5 or $10")
    assert markup.startswith("<em>a</em> <strong>b</strong> <code>c</code> <math")
    assert markup.endswith("</math> for $5 or $10")
