"""The separator, quotation mark and escape that a text is found to have."""

import pytest

from explorer.data.reader.dialect import Dialect, find_dialect


@pytest.mark.parametrize(
    ("text", "separator", "quote", "escape"),
    [
        ("1,5;2,5\n3,5;4,5\n", ";", '"', ""),
        ("1,5 2,5\n3,5 4,5\n", " ", '"', ""),
        ("Ann Lee,New York\nBo Li,Los Angeles\n", ",", '"', ""),
        ("city\nNew York\nLos Angeles\nSan Diego\n", "", '"', ""),
        ("My table of results\nx y\nyes 9.5\nno 4.6\nyes 1.2\n", " ", '"', ""),
        ("'19,52',675\n'10,89',3\n'18,57',797\n", ",", "'", ""),
        ("a|b\n1|'one\ntwo'\n2|three\n", "|", "'", ""),
        ("a,b\nit's,1\ndogs',2\n", ",", '"', ""),
        ('a;b\n1;Lee, \\"Al\\"\n2;Li, Bo\n', ";", '"', "\\"),
        ("a,b\nLee\\, Al,1\nLi,2\n", ",", '"', "\\"),
        ("D:\\x\\,1,2\nD:\\y\\,3,4\n", ",", '"', ""),
    ],
)
def test_marks_inside_values_are_not_taken_for_the_dialect(text, separator, quote, escape):
    assert find_dialect(text.encode(), None) == Dialect(separator, quote, escape)
