"""What the reader decides, what it asks, what it tells, and how it is overruled."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer.data import TableError, read_table
from explorer.data.reader import Options, read
from tests.data.table_files import columns, reading, xlsx


def told(text, **options):
    return " ".join(note.message for note in reading(text, **options).notes)


@pytest.mark.parametrize(
    ("text", "option", "answers"),
    [
        ("a;x\nu;7\nv;1,234\n", "decimal", {".": 1234, ",": 1.234}),
        ('a,x\nu,7\nv,"1,234"\n', "decimal", {".": 1234, ",": 1.234}),
        ("a\tx\nu\t7\nv\t1.234\n", "decimal", {".": 1.234, ",": 1234}),
        (
            "a,x\nu,01/01/2024\nv,01/02/2024\n",
            "day_first",
            {True: pd.Timestamp("2024-02-01"), False: pd.Timestamp("2024-01-02")},
        ),
    ],
)
def test_a_cell_with_two_readings_is_a_question_that_an_option_settles(text, option, answers):
    with pytest.raises(TableError, match="line 3") as caught:
        read_table(text.encode(), "t.csv")
    question, found = caught.value.question, caught.value.options
    assert (question.option, question.column, question.line) == (option, "x", 3)
    assert question.value in str(caught.value)
    assert (found.header_row, found.separator) == (1, text[1])
    for choice, _ in question.choices:
        settled = read(text.encode(), "t.csv", replace(found, **{option: choice}))
        assert settled.frame["x"][1] == answers[choice]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x;y\n1,234;0,5\n", 1.234),
        ("x;y\n1,234;0.5\n", 1234),
        ("x;y\n1.234;0,5\n", 1234),
        ("x;y\n1,234;1\n1,234,567;2\n", 1234),
        ("x,y\n1.234,5\n", 1.234),
        ("x,y\n01/02/2024,13/02/2024\n", pd.Timestamp("2024-02-01")),
        ("x,y\n01/02/2024,02/13/2024\n", pd.Timestamp("2024-01-02")),
        ("x,y\n2024-01-02T12:30:00-01:30,1\n", pd.Timestamp("2024-01-02 14:00")),
        ("x,y\n1/31/2024 12:05 AM,1\n", pd.Timestamp("2024-01-31 00:05")),
        ("x,y\n9007199254740993,1\n", 9007199254740993),
    ],
)
def test_the_rest_of_the_table_settles_a_cell(text, expected):
    assert columns(text)["x"][0] == expected


def test_one_column_of_decimal_commas_is_not_taken_for_two():
    assert columns("body mass\n1,5\n2\n") == {"body mass": [1.5, 2]}
    with pytest.raises(TableError, match="line 2, “1,5”") as caught:
        reading("x\n1,5\n2,5\n")
    assert caught.value.question.option == "separator"
    assert columns("x\n1,5\n2,5\n", separator="") == {"x": [1.5, 2.5]}


def test_rows_that_resemble_units_or_comments_are_kept():
    assert columns("name,x\nAnn,oops\nBob,1\nCy,2\nDi,4\n")["x"] == [None, 1, 2, 4]
    assert columns("colour,n\n#f00,1\n#0f0,2\n#00f,\n")["n"] == [1, 2, None]


def test_columns_that_disagree_settle_nothing():
    assert columns("x;y\n0,5;0.5\n") == {"x": [0.5], "y": [0.5]}
    with pytest.raises(TableError, match="1,234"):
        reading("x;y;z\n0,5;0.5;1,234\n")


def test_a_decimal_mark_leaves_a_workbooks_own_numbers_alone():
    content = xlsx([["x", "y"], [1.234, "1.234"], [2.345, 1.234]])
    frame = read(content, "t", Options(decimal=",")).frame
    assert frame.to_dict("list") == {"x": [1.234, 2.345], "y": [1234, 1.234]}


@pytest.mark.parametrize("cell", ["oops", "inf", "1e999", "0x10", "1.2.3", "1,5"])
def test_an_unreadable_number_is_a_gap_with_its_line_and_value(cell):
    result = reading(f"sep=;\nx;y\n1.5;a\n\n2.5;a\n{cell};a\n3.5;a\n")
    np.testing.assert_array_equal(result.frame["x"], [1.5, 2.5, np.nan, 3.5])
    assert [(n.lines, n.values) for n in result.notes if n.topic == "cells"] == [((6,), (cell,))]


def test_a_day_that_does_not_exist_is_unreadable():
    assert "“2023-02-29” on line 3" in told("x,y\n2023-01-01,1\n2023-02-29,2\n2023-03-01,3\n")


def test_lines_are_counted_through_cells_that_span_several():
    text = 'x,y\n1,"a\nb"\n2,c\n3,c\nbad,c\n'
    assert columns(text, merge_labels=False)["y"][0] == "a\nb"
    assert "“bad” on line 6" in told(text)


def test_incomplete_rows_are_kept():
    text = "name,x,y\nAnn,1,2\nBob,,\nCy,3\nDi,4,5\nEd,,\n"
    assert columns(text)["x"] == [1, None, 3, 4, None]
    assert "short" in told(text)


def test_extra_cells_are_kept_and_noted():
    text = "x,y\n1,2\n3,4,5\n6,7\n8,9\n"
    assert columns(text)["Column 3"] == [None, 5, None, None]
    assert "more cells than the rest, so their values may be shifted (line 3)" in told(text)


def test_names_are_made_unique_without_taking_anothers():
    text = "x,x,,x (2),Column 3\n5,2,3,4,5\n"
    assert list(columns(text)) == ["x", "x (3)", "Column 3 (2)", "x (2)", "Column 3"]
    assert "repeats the name “x”" in told(text)


def test_an_unnamed_column_goes_only_if_it_is_empty_or_counts_the_rows():
    assert list(columns(",x,empty,\n0,5,,\n1,6,,\n")) == ["x", "empty"]
    assert list(columns(",x\n1,5\n3,6\n")) == ["Column 1", "x"]
    assert list(columns("1,5\n2,6\n")) == ["Column 1", "Column 2"]


@pytest.mark.parametrize(
    ("text", "header_row"),
    [
        ("country,2019,2020\nPeru,5,6\nChad,7,8\n", 1),
        ("0,1,2\n0.5,6,1\n7,8,3\n", 1),
        ("sky,play\nsun,no\nrain,yes\nsun,yes\n", 1),
        ("sun,no\nrain,yes\nsun,yes\nrain,no\n", 0),
        ("Year,2024\nx,y,z\n1,2,3\n4,5,6\n7,8,9\n", 2),
        ("Author,Ann\n\nx,y\n1,2\n3,4\n", 3),
        ("Title\n1.5,2\n3.5,4\n5.5,6\n", 0),
        ("id,1,2,3\na,0.5,6,7\nb,1,2,4\n", 1),
        (",1,2\na,0.5,6\nb,1,3\n", 1),
        ("1,?,\n3,4,5\n6,7,8\n", 0),
        ("x\n1.5\n2.5\n", 1),
    ],
)
def test_the_header_is_found(text, header_row):
    assert reading(text).options.header_row == header_row


def test_labels_that_look_like_gaps_or_numbers_stay_labels():
    text = "pain,sign,doors\n" + "none,+,2\nmild,-,4\nnone,+,5more\nmild,-,3\n" * 3
    assert [values[:3] for values in columns(text).values()] == [
        ["none", "mild", "none"],
        ["+", "-", "+"],
        ["2", "4", "5more"],
    ]
    assert "“5more” on line 4" in told(text)


def test_each_choice_can_be_overruled():
    assert columns("a,b\nc,d\n1,2\n", header_row=2) == {"c": [1], "d": [2]}
    assert columns("a,b\nc,d\n", header_row=0) == {"Column 1": ["a", "c"], "Column 2": ["b", "d"]}
    assert columns("a:b,c\n1:2,3\n", separator=":", decimal=",") == {"a": [1], "b,c": [2.3]}
    assert columns("x,y\n007,1\n", kinds={"x": "category"})["x"] == ["007"]
    assert columns("x,y\na,1\nb,2\n3,3\n", kinds={"x": "number"})["x"] == [None, None, 3]
    assert columns("x,y\nAa,1\naa,2\n", merge_labels=False)["x"] == ["Aa", "aa"]
    russian = read("рост,вес\n1,2\n".encode("cp1251"), "t", Options(encoding="cp1251"))
    assert list(russian.frame) == ["рост", "вес"]
    second = read(xlsx([["z", "w"], [1, 2]], A=[["x", "y"], [3, 4]]), "t", Options(sheet="Data"))
    assert (list(second.frame), second.sheets) == (["z", "w"], ("A", "Data"))


def test_a_readings_own_options_give_it_again():
    first = reading("Title\nx;y;z\n1,5;a;13/01/2024\n2;A;01/02/2024\n")
    again = read(b"Title\nx;y;z\n1,5;a;13/01/2024\n2;A;01/02/2024\n", "t", first.options)
    assert first.options.kinds == {"x": "number", "y": "category", "z": "date"}
    pd.testing.assert_frame_equal(first.frame, again.frame)


@pytest.mark.parametrize(
    ("word", "encoding"), [("plain", "ascii"), ("déjà", "utf-8"), ("déjà", "cp1252")]
)
def test_the_encoding_is_named_as_the_file_was_saved(word, encoding):
    assert read(f"x,y\n1,{word}\n".encode(encoding), "t").options.encoding == encoding


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_or_a_quote_at_the_end_of_a_long_file_is_read(encoding):
    content = ("x,y\n" + "1.5,plain\n" * 30_000 + '2.5,"é,è"\n').encode(encoding)
    assert read_table(content, "t")["y"].iloc[-1] == "é,è"


def test_the_slow_libraries_wait_until_a_file_comes():
    slow = {"python_calamine"}
    code = f"import sys, explorer.data; sys.exit(bool({slow} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
