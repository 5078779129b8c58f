"""Tables come, are told apart, are corrected, and go."""

from playwright.sync_api import expect

from tests.browser.uploads import SMALL, go_to_your_data, shows, take_to, upload
from tests.data.table_files import INPUTS

EMPTY = "Load a table, and every page"


def press(visitor, name):
    visitor.page.get_by_role("button", name=name).click()


def test_a_second_file_of_one_name_is_kept_beside_the_first_and_each_can_be_removed(visitor):
    page = visitor.page
    upload(visitor, "t.csv", SMALL.encode())
    shows(visitor, "t.csv: 12 rows")
    upload(visitor, "t.csv", (SMALL + "12,4,v\n").encode())
    shows(visitor, "Another table is called t.csv, so this one is t (2).csv.")
    shows(visitor, "t (2).csv: 13 rows")
    visitor.pick("Target", "b")  # further runs, after the server has dropped its copy
    shows(visitor, "Curve fitting")
    page.get_by_test_id("stFileUploader").get_by_role("button", name="Remove").last.click()
    shows(visitor, "t.csv: 12 rows")
    expect(page.get_by_role("combobox", name="Table")).to_have_count(0)

    take_to(visitor, "Trees")
    go_to_your_data(visitor)
    upload(visitor, "u.csv", SMALL.encode())
    shows(visitor, "u.csv: 12 rows")
    press(visitor, "Remove this table")
    shows(visitor, "t.csv: 12 rows")
    press(visitor, "Remove this table")
    shows(visitor, EMPTY)
    page.go_back()
    expect(page.get_by_text("needs the file “t.csv”")).to_be_visible()


def test_of_files_that_come_together_none_is_lost_in_silence(visitor):
    visitor.open("/data")
    contents = {"a.csv": SMALL, "empty.csv": "\n", "b.csv": SMALL}
    visitor.page.locator("input[type=file]").set_input_files(
        [{"name": n, "mimeType": "text/csv", "buffer": c.encode()} for n, c in contents.items()]
    )
    shows(visitor, "The file is empty.")
    visitor.page.get_by_role("combobox", name="Table").click()
    expect(visitor.page.get_by_role("option")).to_have_count(2)


def test_a_second_paste_is_kept_beside_the_first_and_removing_it_empties_the_box(visitor):
    page = visitor.page
    visitor.open("/data")
    page.get_by_role("tab", name="Paste cells").click()
    box = page.get_by_role("textbox", name="Cells copied")
    for text, shown in ((SMALL, "pasted: 12 rows"), (SMALL + "12,4,v\n", "pasted (2): 13 rows")):
        box.fill(text)
        press(visitor, "Read the cells")
        shows(visitor, shown)
    press(visitor, "Remove this table")
    shows(visitor, "pasted: 12 rows")
    expect(box).to_have_value("")


def test_a_word_with_two_readings_is_picked_and_na_is_made_a_label(visitor):
    text = SMALL.replace("kind", "Płeć").replace(",v", ",NA")
    upload(visitor, "t.csv", text.encode("cp1250"))
    shows(visitor, "“P³eæ” (cp1252) could be “Płeć” (cp1250)")
    press(visitor, "It is Płeć")
    shows(visitor, "“Płeć” has 6 gaps")
    expect(visitor.page.get_by_role("button", name="It is")).to_have_count(0)
    visitor.pick("Columns in which NA is a label", "Płeć")
    shows(visitor, "Classes: NA, u.")


def test_a_link_made_on_the_second_sheet_gives_its_fit_in_another_session(new_visitor):
    owner, other = new_visitor(), new_visitor()
    book = "book.xlsx", (INPUTS / "two_like_sheets.xlsx").read_bytes()
    upload(owner, *book)
    shows(owner, "Read the sheet “2024”")
    owner.pick("Sheet", "2025")
    shows(owner, "Read the sheet “2025”")
    take_to(owner, "Curve fitting")
    other.open(owner.link)
    assert "needs the file “book.xlsx”" in other.text("notices")
    go_to_your_data(other)
    upload(other, *book)
    shows(other, "Read the sheet “2025”")
    assert take_to(other, "Open the picture that needs this file").numbers == owner.numbers
