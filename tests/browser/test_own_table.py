"""From an upload to a fitted model."""

from playwright.sync_api import expect

from tests.browser.connections import HOLDS_STREAMLITS_MESSAGES, streamlit_lagging
from tests.browser.uploads import SMALL, go_to_your_data, shows, take_to, upload

FILES = {
    "Temp_Tunisie.csv": ("16 rows, 16 columns", "Trees"),
    "Heart.csv": ("303 rows, 14 columns", "Naive Bayes"),
    "Algerian_forest_fires_dataset_UPDATE.csv": ("244 rows, 14 columns", "AdaBoost"),
    "ENB2012_data.xlsx": ("768 rows, 10 columns", "Curve fitting"),
}


def test_real_files_go_from_upload_to_a_fitted_model(visitor, reference):
    for name, (size, title) in FILES.items():
        upload(visitor, name, (reference / "user_files" / name).read_bytes())
        shows(visitor, size)
        assert take_to(visitor.settle(), title).query["data"].startswith(f"file:{name}")
        assert any(character.isdigit() for character in "".join(visitor.numbers.values())), name
        assert visitor.layout_faults() == [], name


def test_a_doubt_is_settled_in_the_preview_and_a_failure_keeps_the_last_table(visitor):
    visitor.open("/data").page.get_by_role("tab", name="Paste cells").click()
    visitor.page.get_by_role("textbox").fill("price\tkind\n1,234\tu\n2,500\tv\n3,750\tu\n")
    visitor.page.get_by_role("button", name="Read the cells").click()
    shows(visitor, "“1,234” in “price” could be")
    visitor.page.get_by_role("button", name="It is").first.click()
    shows(visitor, "pasted: 3 rows, 2 columns")
    upload(visitor, "photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    shows(visitor, "Cannot read “photo.csv”")
    shows(visitor, "pasted is still loaded")


def test_corrections_add_up_though_the_page_has_not_answered_the_first(visitor):
    page = visitor.page
    page.add_init_script(HOLDS_STREAMLITS_MESSAGES)
    upload(visitor, "small.csv", SMALL.encode())
    shows(visitor, "Classes: u, v.")
    with streamlit_lagging(visitor):
        visitor.pick("Encoding", "cp1252: Western European")
        page.get_by_role("spinbutton", name="Header row").fill("0")
        page.keyboard.press("Enter")
    shows(visitor, "13 rows, 3 columns")
    expect(page.get_by_role("combobox", name="Encoding")).to_have_value("cp1252: Western European")


def test_a_columns_kind_is_corrected_and_corrected_back(visitor):
    page, note = visitor.page, "A category on an axis is numbered"
    upload(visitor, "small.csv", SMALL.encode())
    shows(visitor, "Classes: u, v.")
    page.get_by_test_id("stDataFrame").nth(1).click(position={"x": 130, "y": 87})
    for kind, notes in (("category", 1), ("number", 0)):
        expect(page.locator("td[aria-selected=true]:focus")).to_be_attached()
        page.keyboard.press("Enter")
        page.get_by_role("option", name=kind).click()
        expect(page.get_by_text(note)).to_have_count(notes)


def test_the_target_and_features_outlast_a_correction_and_a_visit_to_a_picture(visitor):
    page = visitor.page
    target = page.get_by_role("combobox", name="Target")
    features = page.locator(".stMultiSelect [data-tag]")
    cut = page.get_by_role("textbox", name="Cut at")
    rows = "".join(f"{k * 5 % 9}.5,{k * k % 7},{k % 5},{'uv'[k > 5]}\n" for k in range(12))
    upload(visitor, "four.csv", f"a,b,c,kind\n{rows}".encode())
    shows(visitor, "Classes: u, v.")
    visitor.pick("Target", "b")
    shows(visitor, "Curve fitting")
    page.get_by_text("As classes").click()
    shows(visitor, "Classes: 0, 1, 2, 4.")
    cut.fill("1,5")
    page.keyboard.press("Enter")
    shows(visitor, "Classes: ≤ 1.5, > 1.5.")
    features.filter(has_text="kind").get_by_role("button").click()
    expect(features).to_have_text(["a", "c"])

    page.get_by_role("spinbutton", name="Header row").fill("0")
    page.keyboard.press("Enter")
    shows(visitor, "13 rows, 4 columns")
    expect(target).to_have_value("Column 4")  # no column is called b now
    page.get_by_role("spinbutton", name="Header row").fill("1")
    page.keyboard.press("Enter")
    shows(visitor, "Classes: ≤ 1.5, > 1.5.")
    assert "kind" not in take_to(visitor, "Trees").link

    go_to_your_data(visitor)
    shows(visitor, "Classes: ≤ 1.5, > 1.5.")
    expect(target).to_have_value("b")
    expect(features).to_have_text(["a", "c"])
    expect(cut).to_have_value("1,5")
    cut.fill("4")
    page.keyboard.press("Enter")
    shows(visitor, "A cut at 4 leaves a class empty: “b” runs from 0 to 4.")
    cut.fill("")
    page.keyboard.press("Enter")
    shows(visitor, "Classes: 0, 1, 2, 4.")


def test_a_removed_feature_stays_out_while_the_columns_change(visitor):
    features = visitor.page.locator(".stMultiSelect [data-tag]")
    rows = "".join(f"{k * 5 % 9}.5,{k % 7},{k % 5},{k % 3},{'uv'[k > 5]}\n" for k in range(12))
    upload(visitor, "t.csv", f"été,b,c,d,kind\n{rows}".encode("mac-roman"))
    shows(visitor, "Classes: u, v.")
    features.filter(has_text="b").get_by_role("button").click()
    expect(features).to_have_count(3)
    visitor.pick("Encoding", "mac-roman")
    expect(features).to_have_text(["c", "d", "été"])

    # A further column at the end would be the default target, but "kind" has been accepted.
    wider = "".join(f"{row},{k % 2}\n" for k, row in enumerate(rows.split()))
    upload(visitor, "t.csv", f"a,b,c,d,kind,e\n{wider}".encode())
    expect(features).to_have_text(["c", "d", "a", "e"])
    visitor.pick("Target", "d")
    expect(features).to_have_text(["c", "a", "kind", "e"])


def test_the_previews_toolbar_covers_no_control_and_the_buttons_have_contrast(new_visitor):
    visitor = new_visitor(theme="dark")  # where the primary colour is pale
    upload(visitor, "small.csv", SMALL.encode())
    shows(visitor, "Compare")
    table = visitor.page.get_by_test_id("stDataFrame").first
    table.hover()
    expect(table.get_by_test_id("stElementToolbar")).to_have_css("opacity", "1")  # it has slid in
    toolbar = table.get_by_test_id("stElementToolbarButtonContainer").bounding_box()
    control = visitor.page.get_by_role("combobox", name="Decimal mark").bounding_box()
    assert toolbar["y"] >= control["y"] + control["height"]
    assert visitor.access_faults("[data-tag], [data-testid=stBaseButton-primary]") == []


def test_every_pages_button_is_in_sight_after_a_wide_table_is_loaded(visitor):
    names = ",".join(f"measurement {j}" for j in range(30))
    rows = "".join(
        ",".join(f"{k * j % 31}.5" for j in range(1, 31)) + f",{k % 2}\n" for k in range(20)
    )
    upload(visitor, "wide.csv", f"{names},class\n{rows}".encode())
    buttons = visitor.page.get_by_test_id("stBaseButton-primary")
    expect(buttons.last).to_have_text("PCA")
    for button in buttons.all():
        expect(button).to_be_in_viewport(ratio=1)
