"""What leaves through the Share menu."""

import csv
import io
import struct
import subprocess
import sys
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.server import ROOT
from tests.browser.uploads import shows, take_to, upload
from tests.topics.support import HOSTILE, hostile_frame


def saved(visitor, item):
    visitor.press("Share")
    with visitor.page.expect_download() as download:
        visitor.press(item)
    return download.value.path()


def test_names_stay_text_on_the_page_and_in_every_export(visitor):
    visitor.page.on("dialog", lambda dialog: visitor.faults.append("a script ran"))
    upload(visitor, "**own** $x$.csv", hostile_frame().to_csv(index=False).encode())
    shows(visitor, "**own** $x$.csv: 80 rows")
    assert not visitor.page.locator("[data-testid=stMain] :is(img, .katex)").count()
    take_to(visitor, "Bayes classifier")
    assert HOSTILE[0] in visitor.page.locator(".main .ytitle").text_content()
    assert not visitor.page.locator(".stage :is(img, a)").count()

    picture = ElementTree.parse(saved(visitor, "Main plot as SVG"))
    assert HOSTILE[0] in "".join(picture.getroot().itertext())
    header = saved(visitor, "Main plot as PNG").read_bytes()[16:24]
    assert struct.unpack(">II", header) == (1920, 1080)
    text = saved(visitor, "Data and predictions as CSV").read_text("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))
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
