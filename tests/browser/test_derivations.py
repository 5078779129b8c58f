"""Going through a derivation."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE, centre

OVERFLOW = "node => [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight]"


def test_a_derivation_opens_steps_follows_the_slider_and_closes(tab):
    tab.go("/svm?view=dual").press("Derive the dual")
    assert "primal" in tab.text("derivation")
    assert tab.part(".side").is_hidden()
    tab.button("Next step").dblclick()
    tab.wait_for("location.search.includes('derive=dual.3')")
    assert tab.settle().key("PageDown").key("PageUp").query["derive"] == "dual.3"
    assert (tab.layout_faults(), tab.access_faults(".derivation")) == ([], [])
    before = tab.text("working-out")
    tab.part(".slider input").press("Home")
    assert tab.settle().text("working-out") != before
    assert "derive" not in tab.key("d").query
    expect(tab.part(".side")).to_be_visible()


def test_a_derivation_that_does_not_apply_offers_the_settings_that_suit_it(tab):
    tab.go("/svm?view=dual&kernel=rbf&derive=dual.2").press("Use the linear kernel")
    assert tab.query == {"view": "dual", "derive": "dual.2"}
    assert "Lagrange multiplier" in tab.text("working-out")


def test_on_a_phone_each_step_fits_and_stays_in_view_with_its_plot(new_visitor):
    phone = new_visitor(**PHONE).open("/svm?view=dual")
    phone.button("Derive the dual").tap()
    heights = []
    for step in range(1, 11):
        phone.wait_for("step => location.search.endsWith(`dual.${step}`)", step)
        assert max(phone.settle().part(".working-out").evaluate(OVERFLOW)) <= 1
        for part in (".main .surface", ".derivation"):
            expect(phone.part(part)).to_be_in_viewport(ratio=0.99)
        if step < 10:
            heights.append(centre(phone.button("Next step"))[1])
            phone.button("Next step").tap()
    assert len(set(heights[:8])) == 1  # these steps have the same plot
