"""However a table is saved, it reads the same."""

import csv
from datetime import date

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from explorer.data import TableError, read_table
from explorer.data.reader import Options, read
from tests.data.table_files import aligned, delimited, ods, xls, xlsx

HEADER = ["Größe", "count", "share", "kind", "day"]
BODY = [
    [1234.5, 3, 0.07, "café", date(2024, 1, 31)],
    [-2.25, 12000, 0.5, "green tea", date(2024, 2, 1)],
    [0.125, -7, "", "café", date(2024, 3, 15)],
    [1000000.75, 0, 0.125, "green tea", date(2023, 12, 5)],
    [18.0, 41, 1.0, "café", date(2024, 7, 4)],
    [3.5, 5, 0.29, "green tea", date(2024, 5, 20)],
]
ROWS = [HEADER, *BODY]
SWAPPED_MARKS = str.maketrans(",.", ".,")


def frame_of(header, body):
    frame = pd.DataFrame([[None if c == "" else c for c in row] for row in body], columns=header)
    for name in header:
        if isinstance(frame[name].dropna().iloc[0], date):
            frame[name] = frame[name].astype("datetime64[us]")
    return frame


def rewritten(kind, write, rows=ROWS):
    return [[write(cell) if isinstance(cell, kind) else cell for cell in row] for row in rows]


def numbers(write):
    return rewritten((int, float), write)


def in_column(index, write):
    return [HEADER] + [
        [write(cell) if i == index and cell != "" else cell for i, cell in enumerate(row)]
        for row in BODY
    ]


def gap_as(mark):
    return rewritten(str, lambda cell: cell or mark)


TITLED = [["Drinks, 2024"], ["Author", "The café"], [], *ROWS]
OFFSET = [[], [], *[["", "", *row] for row in ROWS]]
FORMS = {
    **{f"separator {s!r}": delimited(ROWS, s) for s in ",;\t|"},
    "spaces, with quotes": delimited(gap_as("NA"), " "),
    "left-aligned columns": aligned(ROWS),
    "right-aligned columns": aligned(ROWS, str.rjust),
    "a space after each comma": delimited(ROWS).replace(b",", b", "),
    "a space before each quote": delimited(ROWS, quoting=csv.QUOTE_ALL).replace(b",", b", "),
    "all quoted": delimited(ROWS, quoting=csv.QUOTE_ALL),
    "single quotes": delimited(ROWS, quoting=csv.QUOTE_ALL, quotechar="'"),
    "decimal commas": delimited(numbers(lambda x: str(x).replace(".", ",")), ";"),
    "quoted decimal commas": delimited(numbers(lambda x: str(x).replace(".", ","))),
    "thousands commas": delimited(numbers("{:,}".format)),
    "thousands points": delimited(numbers(lambda x: f"{x:,}".translate(SWAPPED_MARKS)), ";"),
    **{
        f"thousands {m!r}": delimited(numbers(lambda x, m=m: f"{x:,}".replace(",", m)), ";")
        for m in " \xa0\u202f'’"
    },
    **{f"minus {m}": delimited(numbers(lambda x, m=m: str(x).replace("-", m))) for m in "−–"},
    "brackets for minus": delimited(numbers(lambda x: f"({-x})" if x < 0 else x)),
    "exponents": delimited(numbers("{:.10E}".format)),
    "percentages": delimited(in_column(2, "{:.1%}".format)),
    "dollars": delimited(in_column(0, lambda x: f"{'-' * (x < 0)}${abs(x):,}")),
    "euros": delimited(in_column(0, "{} €".format), encoding="cp1252"),
    **{
        encoding: delimited(ROWS, encoding=encoding)
        for encoding in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
    },
    **{f"line end {end!r}": delimited(ROWS, end=end) for end in ["\r\n", "\r", "\r\r\n"]},
    "no last line end": delimited(ROWS).rstrip(),
    "sep= line": b"sep=:\n" + delimited(ROWS, ":"),
    "titles": delimited(TITLED),
    "padded titles": delimited([row + [""] * (5 - len(row)) for row in TITLED], ";"),
    "comments": b"# a, b, c\n# d\n" + delimited(ROWS),
    "units below the header": delimited([HEADER, ["cm", "n", "1/1", "", ""], *BODY]),
    "a rule below the header": delimited([HEADER, ["-", "-", "-", "", ""], *BODY]),
    "Markdown": delimited([["", *row, ""] for row in [HEADER, ["---"] * 5, *BODY]], "|"),
    "full-width digits": delimited(ROWS).replace(b"1234.5", "１２３４．５".encode()),
    "repeated header": delimited([*ROWS[:4], [], ["Part two"], HEADER, *ROWS[4:]]),
    "footnote": delimited([*ROWS, [], ["Source: the till"]]),
    "totals": delimited([*ROWS, ["Total", 12042, "", "", ""]]),
    "empty rows": delimited([part for row in ROWS for part in (row, [], [""] * 5)]),
    "empty columns": delimited([[*row[:2], "", *row[2:], ""] for row in ROWS]),
    "row numbers": delimited([[n or "", *row] for n, row in enumerate(ROWS)]),
    "row numbers with no header cell": delimited([HEADER, *[[n, *r] for n, r in enumerate(BODY)]]),
    "offset": delimited(OFFSET),
    "stray spaces": delimited(rewritten(object, " {}\xa0".format)),
    "mixed case": delimited(ROWS).replace(b"green tea", b"Green  TEA", 1),
    **{
        f"dates {form}": delimited(rewritten(date, lambda day, form=form: day.strftime(form)))
        for form in ["%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y", "%Y/%m/%d 0:00"]
    },
    **{f"gap {m}": delimited(gap_as(m)) for m in ["NA", "n/a", "?", "-", "NULL", "#N/A", "None"]},
    **{write.__name__: write(ROWS) for write in (xlsx, xls, ods)},
    **{f"{write.__name__} offset": write(OFFSET) for write in (xlsx, xls, ods)},
    "xlsx with titles and a cover sheet": xlsx(TITLED, Cover=[["About"], ["Drinks"]], Blank=[]),
    "xlsx with numbers as text": xlsx(in_column(0, lambda x: str(x).replace(".", ","))),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_table(form):
    assert_frame_equal(read_table(FORMS[form], "drinks"), frame_of(HEADER, BODY), check_exact=True)


def test_a_table_without_a_header_keeps_its_first_row():
    names = [f"Column {n}" for n in range(1, 6)]
    assert_frame_equal(read_table(delimited(BODY, "\t"), "pasted"), frame_of(names, BODY))


@pytest.mark.parametrize("write", [delimited, xlsx, xls, ods])
def test_hostile_names_and_labels_stay_text(write):
    hostile = ["<img src=x onerror=alert(1)>", "**a**", "$x$", "=1+1", '"); import os']
    body = [[*hostile[n:], *hostile[:n], n] for n in range(1, 5)]
    header = [*hostile, "n"]
    assert_frame_equal(read_table(write([header, *body]), "t"), frame_of(header, body))


CELLS = [
    st.integers(-(10**9), 10**9),
    st.integers(-(10**8), 10**8).map(lambda n: n / 1000),
    st.sampled_from(["red", "dark blue", "grün", "a,b", "x;y", 'say "hi"', "it's"]),
    st.dates(date(1950, 1, 1), date(2060, 1, 1)),
]


@st.composite
def tables(draw):
    columns = [CELLS[1], *draw(st.lists(st.sampled_from(CELLS), min_size=1, max_size=5))]
    body = draw(st.lists(st.tuples(*columns).map(list), min_size=3, max_size=12))
    for row in body[2:]:
        if draw(st.booleans()):
            row[draw(st.integers(0, len(row) - 1))] = ""
    return ["é", "mass (kg)", "x_1", "Größe", "y", "when"][: len(columns)], body


@pytest.mark.long
@given(
    table=tables(),
    separator=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    grouped=st.booleans(),
    dates=st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"]),
    gap=st.sampled_from(["", "NA", "?", "#N/A"]),
    above=st.sampled_from([[], [["Results"]], [["Results"], []]]),
    margin=st.integers(0, 2),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_random_text_tables_read_back_with_at_most_two_questions(
    table, separator, decimal, grouped, dates, gap, above, margin, end, encoding
):
    header, body = table
    marks = SWAPPED_MARKS if decimal == "," else {}
    rows = rewritten(str, lambda cell: cell or gap, body)
    rows = rewritten((int, float), lambda x: format(x, "," * grouped).translate(marks), rows)
    rows = rewritten(date, lambda day: day.strftime(dates), rows)
    rows = [[""] * margin + row for row in [*above, header, *rows]]
    content = delimited(rows, separator, end, encoding)
    truth, answers = {"decimal": decimal, "day_first": dates.startswith("%d")}, {}
    for _ in range(3):
        try:
            frame = read(content, "t", Options(**answers)).frame
        except TableError as error:
            if error.question is None:
                raise
            answers[error.question.option] = truth[error.question.option]
    assert_frame_equal(frame, frame_of(header, body), check_dtype=False, check_exact=True)


@pytest.mark.long
@given(tables(), st.sampled_from([xlsx, xls, ods]), st.integers(0, 2))
def test_random_workbooks_read_back(table, write, margin):
    header, body = table
    rows = [[]] * margin + [[""] * margin + row for row in [header, *body]]
    frame = read_table(write(rows), "t")
    assert_frame_equal(frame, frame_of(header, body), check_dtype=False, check_exact=True)
