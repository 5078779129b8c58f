"""The formats of Weka, Orange and LIBSVM, which declare their columns."""

import contextlib
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.data import TableError
from explorer.data.reader import read
from tests.data.table_files import cells_of, reading, sample_file, xlsx

ARFF = "@relation r\n@attribute x numeric\n@attribute y {u,v}\n@data\n"


@pytest.mark.parametrize(
    ("name", "rows", "names", "target"),
    [
        ("arff_mixed.arff", 12, "soil height girth shade thrives", "thrives"),
        ("arff_commented.arff", 30, "height girth class", "class"),
        ("arff_plain.arff", 12, "height girth age", "age"),
        ("orange_three_rows.tab", 12, "height girth species", "species"),
        ("orange_all_discrete.tab", 12, "soil shade thrives", "thrives"),
        ("libsvm.txt", 12, "x1 x2 x3 label", "label"),
    ],
)
def test_a_course_file_gives_its_rows_names_and_target(name, rows, names, target):
    result = sample_file(name)
    assert (len(result.frame), list(result.frame), result.target) == (rows, names.split(), target)
    assert not result.frame.isna().any(axis=None)


def test_arff_values_keep_their_declared_kinds_and_spelling():
    result = reading(
        "% It's a comment\r\n@RELATION 'a b'\n\n"
        "@ATTRIBUTE 'leaf length'\tREAL [0, 9] % in cm\n"
        '@attribute "Class" { 1, 2,\n 03 }\n'
        "@attribute tag{NA,a,A,'x, y','5%'}\n"
        "@attribute remark string\n"
        '@attribute seen date "dd/MM/yyyy HH:mm"\n'
        "@attribute born date\n"
        "@DATA\n"
        "1.125, 1, NA, 'it\\'s', '01/02/2024 10:30', 2020-01-02T03:04:05\n"
        "% between rows\n"
        "?,03,'x, y',\"{a}\",?,? % the rest is unknown\n"
        "2.250 2 A ? '03/04/2024 00:00' ?\n"
        "3.375,?,'5%',null,?,?,{0.5}\n"
        "4.500,1,a,two words,?,?,\n"
    )
    seen = [pd.Timestamp("2024-02-01 10:30"), None, pd.Timestamp("2024-04-03"), None, None]
    assert cells_of(result) == {
        "leaf length": [1.125, None, 2.25, 3.375, 4.5],
        "Class": ["1", "03", "2", None, "1"],
        "tag": ["NA", "x, y", "A", "5%", "a"],
        "remark": ["it's", "{a}", None, "null", "two words"],
        "seen": seen,
        "born": [pd.Timestamp("2020-01-02 03:04:05"), None, None, None, None],
    }
    assert result.target == "Class"
    assert "The weights of rows are not used (line 16)." in [n.message for n in result.notes]


def test_a_sparse_arff_row_leaves_out_zeros_and_first_labels():
    result = reading(ARFF + "{0 1.5}\n{1 'v'}\n{}\n{0 ?, 1 v}, {2}\n")
    assert cells_of(result) == {"x": [1.5, 0, 0, None], "y": ["u", "v", "u", "v"]}


def test_arff_values_that_break_their_declaration_are_noted_with_their_line():
    notes = reading(ARFF + "1,u\noops,v\n3,w\n").notes
    assert [note.lines for note in notes if note.lines] == [(7,), (6,)]


def test_a_declared_kind_can_be_overruled():
    assert cells_of(reading(ARFF + "1,u\n", kinds={"x": "category"}))["x"] == ["1"]


ORANGE = [
    ["name", "size", "grade", "kind", "w", "old", "day"],
    ["string", "continuous", "d", "big\\ oak elm NA", "c", "c", "t"],
    ["meta", "", "unit=mm", "class", "weight", "i"],
    ["Ann", "1.125", "1", "big oak", "1", "5", "2024-01-31"],
    ["Bob", "?", "2", "NA", "2", "6", ""],
    ["Cy", "2.250", "~", "elm", "1", "7", "2024-02-01"],
]
PREFIXED = [["mS#name", "C#size", "D#grade", "cD#kind", "w#w", "i#old", "day"], *ORANGE[3:]]


@pytest.mark.parametrize("rows", [ORANGE, PREFIXED])
@pytest.mark.parametrize("separator", ["\t", ",", None])
def test_oranges_headers_give_kinds_and_roles(rows, separator):
    content = "\n".join(map(separator.join, rows)).encode() if separator else xlsx(rows)
    result = read(content, "t")
    cells = cells_of(result)
    assert list(cells) == ORANGE[0]
    assert (result.target, result.ignored) == ("kind", ("name", "w", "old"))
    assert (cells["size"], cells["grade"]) == ([1.125, None, 2.25], ["1", "2", None])
    assert cells["kind"] == ["big oak", "NA" if rows is ORANGE else None, "elm"]
    assert result.options.kinds["day"] == "date"


@pytest.mark.parametrize(
    "header",
    [
        "Trees\n\na\tb\tk\nc\tc\td\n\t\tclass\n",
        "a\tb\tk\n \nc\tc\td\n\n\t\tclass\n",
        "a\tb\tk\nc\tc\td\n\t\tclass new\n",
        "a\tb\tk\nc\tc\td\n\n",
    ],
)
def test_oranges_header_is_found_among_titles_empty_lines_and_unknown_flags(header):
    result = reading(header + "1\t2\t3\n4\t5\t6\n")
    assert cells_of(result) == {"a": [1, 4], "b": [2, 5], "k": ["3", "6"]}
    assert result.target == ("k" if "class" in header else None)


@pytest.mark.parametrize(
    "text",
    [
        "cap\tstem\nc\td\nm\tw\nc\tw\n",
        "from\tto\nNew York\tSan Jose\n\nLos Angeles\tSan Jose\nNew York\tEl Paso\n",
        "C#\tC# level\n1\t2\n3\t4\n5\t6\n",
        "1 08:30 17:00\n2 09:15 16:45\n3 08:00 12:30\n",
    ],
)
def test_a_table_that_only_resembles_a_format_keeps_its_rows(text):
    result = reading(text)
    assert (len(result.frame), result.target) == (3, None)


def test_libsvm_takes_comments_queries_and_a_first_index_of_zero():
    result = reading("# made by hand\n2.125 qid:7 0:1.125 2:-1e-3 # one\n\n-0.5\tqid:8 1:4\n3\n")
    assert cells_of(result) == {
        "qid": [7, 8, 0],
        "x0": [1.125, 0, 0],
        "x1": [0, 4, 0],
        "x2": [-0.001, 0, 0],
        "label": [2.125, -0.5, 3],
    }
    assert (result.target, result.ignored) == ("label", ("qid",))


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm_reads_what_scikit_learn_writes(zero_based):
    from sklearn.datasets import dump_svmlight_file

    random, file = np.random.default_rng(0), io.BytesIO()
    X, y = random.normal(size=(40, 6)) * (random.random((40, 6)) < 0.4), random.normal(size=40)
    dump_svmlight_file(X, y, file, zero_based=zero_based, comment="noise")
    np.testing.assert_allclose(read(file.getvalue(), "t").frame, np.column_stack([X, y]), 1e-14)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF, "no rows"),
        (ARFF.removesuffix("@data\n"), "no @data"),
        ("@relation r\n@data\n1\n", "no @attribute"),
        (ARFF + "1,u\n2\n", "Line 6 has 1 value, and the header declares 2"),
        (ARFF + "1,'u\n", "line 5 is never closed"),
        (ARFF + "{2 u}\n", "Line 5 names attribute 2"),
        (ARFF + "{0 1\n", "Line 5 is not a sparse row"),
        (ARFF.replace("numeric", "relational"), "“x” has the type “relational”"),
        (ARFF.replace("numeric", "date 'GG'") + "1,u\n", "date pattern “GG”"),
        (ARFF.replace(" y ", " x "), "Line 3 declares “x” a second time"),
        (ARFF.replace("}", ""), "line 3 is never closed"),
        ("".join(f"@attribute a{n} real\n" for n in range(501)), "500 columns"),
        (ARFF + "1,u\n" * 200_001, "200,000 rows"),
        ("1 1:2\n0 47236:1\n", "Line 2 has feature 47,236.*500 columns"),
        ("1 499:1\n" * 60_001, "30,000,000 cells"),
        ("1 1:2\n1 1:3\n0 2:x\n", "Line 3 has “2:x”"),
        ("1 1:2\n0 2:1 2:3\n", "Line 2 gives 2: twice"),
        ("1,3 1:2\n2 1:3\n", "Line 1 has several labels"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_broken_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(TableError, match=cause):
        reading(text)


PIECES = [*" \n\n\t,,{}'\"%?:#\\", "1", "0", "u", "c", "class", " 2:1.5", "qid:", "@data", "date"]
STARTS = [
    ARFF,
    "@attribute a ",
    "1 1:2\n1 2:3\n1 ",
    "a\tb\nc\td\n\tclass\n",
    "C#a,cD#b\n",
    "# a b\n",
]


@given(st.sampled_from(STARTS), st.lists(st.sampled_from(PIECES), max_size=20))
def test_any_continuation_gives_a_table_or_a_refusal(start, pieces):
    with contextlib.suppress(TableError):
        assert reading(start + "".join(pieces)).frame.size
