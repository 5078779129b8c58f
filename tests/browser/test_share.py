"""What leaves through the Share menu, and through the toolbar of a table."""

import csv
import io
import random
import struct
from xml.etree import ElementTree

from tests.browser.app import printed_by
from tests.browser.uploads import shows, take_to, upload

NAMES = ["<img src=x onerror=alert(1)>", "**a** $x$ \\href{y}{z}", '=1+1"); import os\nos.abort()']


def table_of_awkward_names():
    chance, file = random.Random(0), io.StringIO()
    places = [(chance.gauss(0, 1), chance.gauss(0, 1)) for _ in range(80)]
    rows = [(x, y, NAMES[(x > 0) + (y > 0.5)]) for x, y in places]
    csv.writer(file).writerows([NAMES, *rows])
    return file.getvalue().encode()


def rows_of(file):
    return list(csv.reader(io.StringIO(file.read_text("utf-8-sig"))))


def words_in(svg):
    lines = ElementTree.parse(svg).getroot().itertext()
    return " ".join(" ".join(lines).split())


def test_names_stay_text_on_the_page_and_in_every_export(visitor):
    page = visitor.page
    page.on("dialog", lambda dialog: visitor.faults.append("a script ran"))
    page.add_init_script("delete window.showSaveFilePicker")  # a test cannot answer that dialog
    upload(visitor, "**own** $x$.csv", table_of_awkward_names())
    shows(visitor, "**own** $x$.csv: 80 rows")
    assert not page.locator("[data-testid=stMain] :is(img, .katex)").count()
    preview = page.get_by_test_id("stDataFrame").first
    preview.hover()
    with page.expect_download() as download:
        preview.get_by_role("button", name="Download as CSV").click()
    cells = [cell for row in rows_of(download.value.path()) for cell in row if "=1+1" in cell]
    assert len(cells) > 1
    assert not any(cell.startswith("=") for cell in cells)

    take_to(visitor, "Bayes classifier")
    assert NAMES[0] in visitor.part(".main :is(.xtitle, .ytitle)").all_text_contents()
    assert not visitor.part(":is(img, a:not([href='#glossary']))").count()
    assert NAMES[0] in words_in(visitor.saved("Main plot as SVG"))
    header = visitor.saved("Main plot as PNG").read_bytes()[16:24]
    assert struct.unpack(">II", header) == (1920, 1080)
    rows = rows_of(visitor.saved("Data and predictions as CSV"))
    assert (len(rows), rows[0][-1]) == (81, "prediction")
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert len(rows_of(visitor.saved("Curve's numbers as CSV"))) > 3

    numbers = printed_by(visitor.saved("Python script"))
    label = next(label for label in visitor.numbers if label.startswith("Test"))
    assert f"{float(numbers['test_error']):.1%}" == visitor.numbers[label]


def test_a_saved_figure_of_a_wide_table_carries_its_note_and_the_datas_credit(tab):
    tab.go("/trees?data=penguins&features=all")
    note, credit = tab.text("main .note"), tab.text("settings > p")
    assert min(len(note), len(credit)) > 20
    words = words_in(tab.saved("Main plot as SVG"))
    assert note in words
    assert credit in words


def test_a_saved_figures_title_and_legend_stay_on_the_slide(tab):
    slide = tab.context.new_page()
    slide.set_content(tab.go("/forest").saved("Main plot as SVG").read_text("utf-8"))
    boxes = slide.locator(".legend text").evaluate_all(
        "texts => texts.map((text) => text.getBoundingClientRect().toJSON())"
    )
    slide.close()
    assert len(boxes) == 7
    assert all(box["top"] > 0 and box["right"] < 1920 for box in boxes)


def test_the_link_is_copied(tab):
    tab.go("/svm?data=moons&C=10").press("Share").press("Copy the link")
    tab.part(".notices").get_by_text("The link is copied.").wait_for()
    assert tab.page.evaluate("navigator.clipboard.readText()") == tab.url + tab.link
