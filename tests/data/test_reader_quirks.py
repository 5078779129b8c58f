"""Text and sheets that would be misread without a rule of their own, and their near misses."""

import openpyxl
import pandas as pd
import pytest
import xlwt

from explorer.data.reader import read
from tests.data import table_files as files
from tests.data.table_files import cells_of, columns, sample_file


def column(cells, **options):
    return columns("n;x\n" + "".join(f"{n};{x}\n" for n, x in enumerate(cells)), **options)["x"]


@pytest.mark.parametrize(
    ("name", "rows", "names", "third_row"),
    [
        ("year_month.csv", 36, "Month,Visitors", [pd.Timestamp("2021-03-01"), 232]),
        ("hash_header_savetxt.txt", 12, "len,mass,kind", [4.84, 18, 0]),
        ("doubled_tabs.txt", 12, "Column 1,Column 2,Column 3,Column 4", [4.84, 18, 4.8, 1]),
        ("three_decimals_spaced.txt", 12, "x,y,class", [2.587, 3.555, 0]),
        ("stray_quotes.tsv", 12, "item,len,mass", ['"big pipe', 4.84, 18]),
        (
            "two_row_header.xlsx",
            12,
            "Leaf length,Leaf width,Seed length,Seed width,Species",
            [4.84, 18, 4.8, 20.6, "oak"],
        ),
        ("merged_labels.xlsx", 12, "length,width,species", [4.84, 18, "oak"]),
        ("description_sheet_first.xlsx", 12, "length,width,species", [4.84, 18, "oak"]),
        (
            "codes_mostly_digits.csv",
            32,
            "GuestId,Returned,Age,Booking,Paid,Door",
            [3, 0, 34, "48846", 56.5, "S"],
        ),
        ("marks_with_minus.csv", 24, "Stunden,Schlaf,Note", [2.5, 2.25, "2-"]),
    ],
)
def test_a_sample_file_is_read_whole(name, rows, names, third_row):
    frame = sample_file(name).frame
    assert (len(frame), len(frame.dropna()), ",".join(frame)) == (rows, rows, names)
    assert frame.iloc[2].tolist() == third_row


@pytest.mark.parametrize("form", ["%Y-%m", "%Y/%m", "%m/%Y", "%YM%m", "%b %Y", "%B %Y", "%b-%y"])
def test_a_month_is_its_first_day(form):
    months = list(pd.date_range("2021-11-01", periods=4, freq="MS"))
    assert column(month.strftime(form) for month in months) == months


@pytest.mark.parametrize("form", ["%Y", "%Y%m", "%Y%m%d", "%m.%Y"])
def test_digits_are_a_date_only_on_request(form):
    years = list(pd.date_range("2021-01-01", periods=3, freq="YS"))
    cells = [year.strftime(form) for year in years]
    assert column(cells, kinds={"x": "date"}) == years
    assert column(cells) == list(map(float, cells))


def test_months_can_be_the_names_of_columns():
    assert list(columns("shop,2021-01,2021-02\nA,1,2\nB,3,4\n")) == ["shop", "2021-01", "2021-02"]


@pytest.mark.parametrize(
    "cells",
    [
        ["1-", "2", "2+", "3", "4", "5", "6"],
        ["2009-10", "2010-11", "2011-12", "2012-13"],
        [*map(str, range(536365, 536465)), "C536379", "85123A"],
        [*map(str, range(10, 30)), "web 7", "web 9"],
    ],
)
def test_marks_seasons_and_codes_stay_as_written(cells):
    assert column(cells) == cells


def test_slips_among_numbers_are_not_codes():
    assert column([*range(100, 120), "ca. 50", "70kg", "120 KG"])[-4:] == [119, None, None, None]


def test_a_minus_behind_is_a_sign_in_amounts_or_on_request_and_is_noted():
    assert column(["12.50-", "3", "5-"]) == [-12.5, 3, -5]
    result = sample_file("marks_with_minus.csv", kinds={"Note": "number"})
    assert result.frame["Note"][0] == -1
    assert any("5- is −5" in note.message for note in result.notes)


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({}, 0),
        ({"kinds": {"region": "category"}}, 4),
        ({"kinds": {"region": "text"}}, 4),
        ({"keep_na": ("region",)}, 4),
        ({"kinds": {"region": "text"}, "keep_na": ()}, 0),
    ],
)
def test_na_is_a_label_on_request(options, kept):
    result = sample_file("region_na.csv", **options)
    assert ((result.frame["region"] == "NA").sum(), result.with_na) == (kept, ("region",))
    assert cells_of(sample_file("region_na.csv", **vars(result.options))) == cells_of(result)


def test_other_gaps_stay_gaps_in_a_chosen_category():
    assert column(["EU", "NA", "", "?"], kinds={"x": "category"}) == ["EU", "NA", None, None]
    assert column([1, "NA", 2], kinds={"x": "category"}) == ["1", None, "2"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("# a,b\n1.5,2\n3.5,4\n", "a,b"),
        ("#a\tb c\n1.5\t2\n3.5\t4\n", "a,b c"),
        ("# Run seven\n# a b\n# ----\n1.5 2\n3.5 4\n", "a,b"),
        ("# a, b c\n1.5 2\n3.5 4\n", "a,b c"),
        ("# Run seven\na b\n1.5 2\n3.5 4\n", "a,b"),
        ("# Source: NASA\n1.5 2\n3.5 4\n", "Column 1,Column 2"),
        ("# of rooms,price\n1,2\n3,4\n", "# of rooms,price"),
        ("#,price\n1,2\n3,4\n", "#,price"),
        ("#\tprice\n1\t2\n3\t4\n", "#,price"),
        ("# GDP per head\nland\t2019\t2020\nPeru\t5\t6\nChad\t7\t8\n", "land,2019,2020"),
    ],
)
def test_a_comment_is_the_header_only_if_it_names_the_numbers_below(text, names):
    assert ",".join(columns(text)) == names


def test_tabs_that_align_are_one_separator_and_tabs_around_a_gap_are_two():
    aligned = "name\t\tx\ty\nAnn\t\t1\t2\nBartholomew\t3\t4\nCy\t\t5\t\t6\n"
    assert list(columns(aligned).values())[1:] == [[1, 3, 5], [2, 4, 6]]
    assert columns("a\tb\tc\n1\t\t3\n4\t5\n6\t7\t8\n")["c"] == [3, None, 8]


def test_a_stray_quote_swallows_no_rows():
    assert columns('x,y\n1,"a\n2,b\n3,c"\n4,"d,e"\n')["y"] == ['"a', "b", 'c"', "d,e"]
    assert columns('x\ty\n1\t"a\n2\tb\n3\t"c"\n')["y"] == ['"a', "b", "c"]
    assert columns('x\ty\n1\t"a\n2\tb\n3\tc\n')["y"] == ['"a', "b", "c"]
    assert len(columns('x,y\n1,"High St\nYork, UK"\n2,b\n')["y"]) == 2


def merged_xlsx(rows, merges):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([cell or None for cell in row])
    for top, left, bottom, right in merges:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    return files.saved(book)


def merged_xls(rows, merges):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data", cell_overwrite_ok=True)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    for top, left, bottom, right in merges:
        sheet.merge(top, bottom, left, right)
    return files.saved(book)


def merged_ods(rows, merges):
    cells = [list(map(files.ods_cell, row)) for row in rows]
    for top, left, bottom, right in merges:
        span = f'table:number-rows-spanned="{bottom - top + 1}" '
        span += f'table:number-columns-spanned="{right - left + 1}" '
        cells[top][left] = cells[top][left].replace("table:number", span + "table:number", 1)
    return files.ods_of("".join(files.ods_row("".join(row)) for row in cells))


@pytest.mark.parametrize("write", [merged_xlsx, merged_xls, merged_ods])
@pytest.mark.parametrize("below", [["low", "high"], [2023, 2024]])
def test_merged_headings_and_labels_reach_each_of_their_cells(write, below):
    rows = [
        ["Harvest", "", "", ""],
        ["Site", "Dose", "Yield", ""],
        ["", "", *below],
        ["north", 1.5, 5, 6],
        ["", "", 7, 8],
        ["south", 2.5, 9, 10],
        ["", 3.5, 11, 12],
    ]
    merges = [(0, 0, 0, 3), (1, 0, 2, 0), (1, 1, 2, 1), (1, 2, 1, 3), (3, 0, 4, 0), (3, 1, 4, 1)]
    assert cells_of(read(write(rows, merges), "t")) == {
        "Site": ["north", "north", "south", None],
        "Dose": [1.5, 1.5, 2.5, 3.5],
        f"Yield {below[0]}": [5, 7, 9, 11],
        f"Yield {below[1]}": [6, 8, 10, 12],
    }


def test_headings_that_were_merged_are_joined_in_a_csv_too():
    text = "Leaf,,Seed,,Species\nlength,width,length,width,\n1,2,3,4,oak\n5,6,7,8,elm\n"
    assert ",".join(columns(text)) == "Leaf length,Leaf width,Seed length,Seed width,Species"


def test_units_above_a_column_of_months_are_no_row():
    assert columns("Month,Visitors\n,people\n2021-01,5\n2021-02,6\n")["Visitors"] == [5, 6]


def test_a_merged_title_is_no_part_of_the_names():
    content = merged_xlsx([["Harvest"], ["a", "b", "c"], [1, 2, 3], [4, 5, 6]], [(0, 0, 0, 1)])
    assert list(read(content, "t").frame) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("title", "first", "chosen"),
    [
        ("Spalten", [["Name", "Sinn"], ["sky", "Himmel"], ["play", "Spiel"]], "Data"),
        ("README", [["Year", 2024], ["Version", 2]], "Data"),
        ("Sheet1", [["By", "the club of the town"], ["For", "the course on learning"]], "Data"),
        ("Small", [["wind", "go"], ["weak", "yes"], ["strong", "no"]], "Small"),
    ],
)
def test_a_sheet_that_describes_another_is_passed_over(title, first, chosen):
    data = [["sky", "play"], *[["sun", "no"], ["rain", "yes"]] * 3]
    assert read(files.xlsx(data, **{title: first}), "t").options.sheet == chosen
