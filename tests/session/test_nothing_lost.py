"""What a visitor chose stays chosen: from page to page, past Your data, and on a new server."""

import pytest

from explorer.core.picture import sample_of
from explorer.data.drawing import Drawing, Point, encode
from explorer.session.session import Session
from tests.session.support import Client
from tests.topics.support import from_file


def features(client):
    state = client.session.state
    return [feature.name for feature in sample_of(state.topic, state.settings).features]


def with_file(name):
    session = Session()
    session.state.files.tables |= from_file(name)
    return session


def test_a_look_at_your_data_leaves_the_picture_as_it_was():
    session, key = with_file("four_features.csv"), "file:four_features.csv"
    session.state.prefer_table("classes", {"data": key})
    client = Client("trees", f"data={key}&target=Region&x=Preis&seed=4&depth=2", session)
    before = client.status["link"]
    client.act("visit", page="data")
    session.state.prefer_table("classes", {"data": key})  # as each drawing of that page does
    assert client.act("visit", page="trees").status["link"] == before


def test_a_table_chosen_on_your_data_comes_along_after_a_reload_there():
    session, key = with_file("four_features.csv"), "file:four_features.csv"
    client = Client("svm", "data=rings", session).act("visit", page="data")
    session.state.prefer_table("classes", {"data": key})
    client.act("open", page="svm", link="data=rings").act("open", page="data", link="")
    assert client.act("visit", page="svm").link["data"] == key


@pytest.mark.parametrize("page", ["compare", "naive-bayes", "svm"])
def test_features_come_along_just_as_they_were_chosen(page):
    link = "data=file:four_features.csv&features="
    client = Client("trees", link, with_file("four_features.csv"))
    chosen = features(client)
    assert (len(chosen), features(client.act("visit", page=page))) == (2, chosen)
    client = Client("compare", "data=penguins")
    assert len(features(client.act("visit", page="trees").act("visit", page=page))) == 6


def test_a_page_that_takes_one_feature_says_so_and_keeps_the_others():
    client = Client("regression", "data=tips&features=size,day")
    chosen = features(client)
    assert "takes one feature" in client.act("visit", page="bayesian-fit").status["notices"][0]
    assert features(client.act("visit", page="descent")) == chosen


def test_an_axis_that_is_one_of_the_features_changes_places_with_it():
    client = Client("svm", "data=iris&features=all")
    before = features(client)
    after = features(client.set(x="petal_width").set(x="sepal_width"))
    assert (after[:2], sorted(after)) == (["Sepal width (cm)", "Petal width (cm)"], sorted(before))


def test_a_pin_goes_with_its_data_set_or_says_whose_it_is():
    client = Client("svm", "data=moons").act("pin")
    pin = client.link["pin"]
    assert client.set(C="10").link["pin"] == pin
    assert not client.set(data="rings").status["pinned"]
    assert client.set(pin=pin).seen["picture"]["pinnedOn"] == "moons"


def test_a_tree_that_was_stepped_to_its_last_split_grows_with_the_depth():
    client = Client("trees", "splits=2")
    leaves = int(client.set(splits=client.seen["slider"]["values"][-1]).numbers["leaves"])
    assert int(client.set(depth="5").numbers["leaves"]) > leaves > 3


def test_a_typed_value_that_cannot_be_used_changes_nothing_and_says_why():
    client = Client("svm", "data=tips&target=tip&cut=3&seed=5")
    for name, text, cause in (("seed", "9999999", "between"), ("cut", "1,234", "1234 or 1.234")):
        assert cause in client.set(**{name: text}).status["notices"][0]
    assert (client.link["cut"], client.link["seed"]) == ("3", "5")
    assert client.set(cut="2,5").link["cut"] == "2.5"


def test_a_drawing_that_is_too_large_for_a_link_outlasts_a_restart():
    points = tuple(Point(k / 1301, (k * k % 977) / 977.7, k % 2) for k in range(1300))
    client = Client("bayes").set(points=encode(Drawing(cleared=True, added=points)))
    assert "too large for a link" in client.status["notices"][0]
    assert client.restarted().seen["picture"] == client.seen["picture"]


def test_a_link_that_waits_for_its_file_stays_whole():
    link = "data=file%3At.csv&x=a&C=10"
    client = Client("svm", link).act("visit", page="data")
    assert client.restarted().status["link"] == link


def test_a_request_whose_reply_was_lost_is_applied_once():
    client = Client("svm", "n=4")
    resume = {"kind": "open", "page": "svm", "link": client.status["link"]}
    add = {"kind": "add", "at": [0.5, 0.5], "label": 1}
    once = client.ask(actions=[add]).status["link"]
    assert client.ask(first=True, actions=[resume, add]).status["link"] == once


def test_going_to_other_axes_and_back_keeps_the_features():
    client = Client("svm", "data=iris&features=all")
    before = features(client), client.numbers
    client.set(axes="pca").set(axes="columns")
    assert (features(client), client.numbers) == before


@pytest.mark.parametrize("page", ["svm", "clustering"])
def test_choosing_an_axis_leaves_the_principal_components_and_keeps_the_features(page):
    client = Client(page, "data=iris&x=petal_length&y=petal_width&axes=pca")
    before = features(client)
    client.set(x="sepal_width")
    assert "axes" not in client.link
    assert sorted(features(client)) == sorted(before)


def test_a_table_does_not_carry_one_pages_hidden_n_to_the_next():
    client = Client("svm", "data=iris").act("visit", page="trees")
    assert client.link["data"] == "iris"
    assert not {"n", "noise"} & client.link.keys()


def test_a_page_of_the_other_kind_says_that_it_shows_other_data():
    key = "file:four_features.csv"
    client = Client("trees", f"data={key}&target=Region", with_file("four_features.csv"))
    assert client.act("visit", page="svm").status["notices"] == []
    notices = client.act("visit", page="regression").status["notices"]
    assert notices == ["This page predicts a number, so it shows another set."]


def test_a_view_that_cannot_use_the_table_says_so():
    def notes(page, link):
        return Client(page, link).seen["picture"]["notes"]

    assert "not your table" in notes("bayes", "data=iris&view=densities")
    assert "not your table" not in notes("bayes", "view=densities")
    assert "not your table" not in notes("trees", "data=iris&view=categories")
