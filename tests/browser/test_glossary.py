"""Opening a term, and searching."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE, centre


def term(within, text):
    return within.locator("a[href='#glossary']").get_by_text(text, exact=True).first


def test_a_term_opens_by_pointer_and_the_click_that_closes_it_adds_no_point(tab):
    points = tab.go("/svm").points
    term(tab.part(".numbers"), "Support vectors").dblclick()
    expect(tab.part(".definition > b")).to_have_text("Support vector")
    assert tab.access_faults(".definition") == []
    term(tab.part(".definition"), "Lagrange multiplier").click()
    expect(tab.part(".definition > b")).to_have_text("Lagrange multiplier")
    tab.click((-2, 1.5))
    expect(tab.part(".definition")).to_have_count(0)
    assert (tab.points, tab.link) == (points, "/svm")


def test_a_term_of_the_explanation_opens_by_keyboard_and_leads_to_its_picture(tab):
    link = term(tab.go("/svm").page.get_by_role("tabpanel", name="The idea"), "hard margin")
    link.press("Enter")
    tab.key("Escape")
    expect(link).to_be_focused()
    tab.key("Enter").key("Enter")
    assert tab.query == {"C": "inf"}
    assert tab.can_be_tapped(tab.part("h1"))


def test_the_search_leads_to_a_view_with_the_data_and_to_a_terms_picture(tab):
    def search(text):
        tab.key("/").page.keyboard.type(text)
        return tab.key("Enter").link

    tab.go("/trees?data=iris").part("h1").click(position={"x": 2, "y": 5})
    assert search("svm dual").startswith("/svm?")
    assert tab.query.items() >= {"view": "dual", "data": "iris"}.items()
    assert search("information gain") == "/trees?view=gain&criterion=entropy"
    tab.press("Search").page.keyboard.type("<img src=x>")
    expect(tab.part("dialog [role=status]")).to_contain_text("No page")
    tab.part("dialog input").fill("prior")
    assert tab.access_faults("dialog.search") == []


def test_on_a_phone_a_tap_opens_a_term_within_the_window(new_visitor):
    phone = new_visitor(**PHONE).open("/svm")
    phone.page.touchscreen.tap(*centre(term(phone.part(".main .legend"), "Bayes boundary")))
    box = phone.part(".definition").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 390
    phone.button("Show the picture").tap()
    assert phone.settle().link == "/bayes"


def test_new_text_is_marked_without_a_walk_of_the_rest_of_the_stage(tab):
    marked, visited = tab.go("/svm").page.evaluate("""async () => {
      const { glossary, root } = explorer.stage, visited = [], { mark } = glossary;
      glossary.mark = (node) => visited.push(node.nodeName) && mark.call(glossary, node);
      const [plain, button] = ["p", "button"].map((tag) => document.createElement(tag));
      root.append(plain, button);
      await null;
      plain.textContent = button.textContent = "a hard margin";
      await null;
      delete glossary.mark;
      for (const node of [plain, button]) node.remove();
      return [[plain, button].map((node) => node.querySelectorAll("a").length), visited];
    }""")
    assert (marked, visited) == ([1, 0], ["P", "BUTTON", "#text"])
