"""From an upload to a fitted model, and out again through the Share menu."""

import csv
import io
import struct
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT
from tests.scenes.test_every_view import HOSTILE, hostile_table

FILES = {
    "Temp_Tunisie.csv": ("16 rows, 16 columns", "Trees"),
    "azodyn.csv": ("188 rows, 20 columns", "Regularization"),
    "Auto.csv": ("397 rows, 9 columns", "SVM"),
    "Heart.csv": ("303 rows, 14 columns", "Naive Bayes"),
    "Algerian_forest_fires_dataset_UPDATE.csv": ("244 rows, 14 columns", "AdaBoost"),
    "ENB2012_data.xlsx": ("768 rows, 10 columns", "Curve fitting"),
}
SMALL = "a,b,kind\n" + "".join(f"{k},{k * k % 7},{'uv'[k > 5]}\n" for k in range(12))


def upload(visitor, name, content):
    if not visitor.link.endswith("/data"):
        visitor.page.goto(visitor.url + "/data")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.locator("input[type=file]").set_input_files(file)


def shows(visitor, text):
    expect(visitor.page.get_by_test_id("stMain")).to_contain_text(text, timeout=60_000)


def take_to(visitor, title):
    visitor.page.get_by_test_id("stMain").get_by_role("button", name=title, exact=True).click()
    visitor.page.wait_for_url("**data=file*")
    return visitor.settle()


def saved(visitor, item):
    visitor.press("Share")
    with visitor.page.expect_download() as download:
        visitor.press(item)
    return download.value.path()


@pytest.mark.parametrize("name", FILES)
def test_a_real_file_goes_from_upload_to_a_fitted_model(visitor, reference, name):
    size, title = FILES[name]
    upload(visitor, name, (reference / "user_files" / name).read_bytes())
    shows(visitor, size)
    assert take_to(visitor, title).numbers
    assert visitor.layout_faults() == []


def test_a_doubt_is_settled_in_the_preview_and_a_failure_keeps_the_last_table(visitor):
    visitor.page.goto(visitor.url + "/data")
    visitor.page.get_by_role("tab", name="Paste cells").click()
    visitor.page.get_by_role("textbox").fill("price\tkind\n1,234\tu\n2,500\tv\n3,750\tu\n")
    visitor.page.get_by_role("button", name="Read the cells").click()
    shows(visitor, "“1,234” in “price” could be")
    visitor.page.get_by_role("button", name="It is").first.click()
    shows(visitor, "pasted: 3 rows, 2 columns")
    upload(visitor, "photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    shows(visitor, "photo.csv was not read")
    shows(visitor, "pasted is still loaded")


def test_an_upload_is_its_visitors_alone_and_its_link_names_the_file(new_visitor):
    owner, other = new_visitor(), new_visitor()
    upload(owner, "secret.csv", SMALL.encode())
    take_to(owner, "Trees")
    other.open(owner.link)
    assert "needs the file “secret.csv”" in other.text("notices")
    assert other.points != owner.points
    other.page.get_by_role("combobox", name="Set").click()
    assert "secret" not in other.page.get_by_role("listbox").inner_text()
    other.page.keyboard.press("Escape")

    other.page.get_by_test_id("stTopNavSection").filter(has_text="More").first.click()
    other.page.get_by_test_id("stTopNavPopoverBody").get_by_text("Your data").click()
    other.page.wait_for_url("**/data")
    upload(other, "secret.csv", SMALL.encode())
    assert take_to(other, "Open the picture that needs this file").numbers == owner.numbers


def test_names_stay_text_on_the_page_and_in_every_export(visitor):
    visitor.page.on("dialog", lambda dialog: visitor.faults.append("a script ran"))
    (table,) = hostile_table().values()
    upload(visitor, "**own** $x$.csv", table.frame.to_csv(index=False).encode())
    shows(visitor, "**own** $x$.csv: 80 rows")
    assert not visitor.page.locator("[data-testid=stMain] :is(img, .katex)").count()
    take_to(visitor, "Bayes classifier")
    assert HOSTILE[0] in visitor.page.locator(".main .ytitle").text_content()
    assert not visitor.page.locator(".stage :is(img, a)").count()

    picture = ElementTree.parse(saved(visitor, "Main plot as SVG"))
    assert HOSTILE[0] in "".join(picture.getroot().itertext())
    assert struct.unpack(">II", saved(visitor, "Main plot as PNG").read_bytes()[16:24]) == (
        1920,
        1080,
    )
    rows = list(
        csv.reader(
            io.StringIO(saved(visitor, "Data and predictions as CSV").read_text("utf-8-sig"))
        )
    )
    assert (len(rows), rows[0][-1]) == (81, "prediction")
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert len(saved(visitor, "Curve's numbers as CSV").read_text().splitlines()) > 3

    script = saved(visitor, "Python script").read_text()
    printed = subprocess.run(
        [sys.executable, "-"], input=script, cwd=ROOT, capture_output=True, text=True, check=True
    )
    numbers = dict(line.split(": ") for line in printed.stdout.splitlines())
    assert f"{float(numbers['Test']):.1%}" == visitor.numbers["Test"]


def test_the_link_is_copied_and_shown_as_a_code(new_visitor):
    visitor = new_visitor(permissions=["clipboard-read", "clipboard-write"])
    visitor.open("/svm?data=moons&C=10").press("Share").press("Copy the link")
    assert visitor.page.evaluate("navigator.clipboard.readText()") == visitor.page.url
    visitor.press("Share").press("Link as a QR code")
    expect(visitor.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
