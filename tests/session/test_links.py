import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core import links
from explorer.core.data_settings import POINTS
from explorer.core.settings import Choice, Range, Switch, resolve
from explorer.data.drawing import Drawing, Point, decode, encode, rounded_point
from explorer.data.generated import PLANE
from explorer.lessons.reader import experiments_of
from explorer.session.position import PARAMETERS
from explorer.session.state import State
from explorer.topics import PAGES, topic_of
from explorer.topics.model import RESERVED
from tests.session.support import first_reply, opened

COORDINATES = st.floats(-1e99, 1e99)
POINT = st.builds(Point, COORDINATES, COORDINATES, st.integers(0, 11))
ROW = st.integers(0, 1999)
DRAWINGS = st.builds(
    Drawing,
    st.booleans(),
    *(st.lists(part, max_size=20).map(tuple) for part in (ROW, st.tuples(ROW, POINT), POINT)),
)
AWKWARD = [
    "",
    "nan",
    "inf",
    "-inf",
    "-0",
    "1e999",
    "1e-320",
    "0.5",
    "7",
    "٣",
    "²",
    "1,2",
    "all",
    "%",
    "file:x",
]


@given(DRAWINGS)
def test_any_drawing_survives_the_link(drawing):
    assert decode(links.parse(links.query({"points": encode(drawing)}))["points"]) == drawing


@given(DRAWINGS.filter(encode), st.data())
def test_a_cut_or_mangled_drawing_is_noticed_or_unharmed(drawing, data):
    text = encode(drawing)
    at = data.draw(st.integers(1, len(text) - 1))
    for damaged in (text[:at], text[:at] + data.draw(st.characters()) + text[at + 1 :]):
        state = State()
        state.open("svm", {"points": damaged})
        kept = state.settings[POINTS]
        assert (kept, bool(state.notices)) in [(drawing, False), (Drawing(), True)]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("points=2.abc", "format that this version does not know"),
        ("points=1." + "A" * 20_000, "longer than 8 kB"),
        ("C=banana", "C=banana was not used: it is not a number"),
        ("n=-5", "between 1 and 2,000"),
        ("n=2.5", "whole number"),
        ("kernel=none", "linear, poly, rbf"),
        ("colour=red", "no such setting"),
        ("try=nothing", "no such experiment"),
        ("lesson=svm&step=999", "step=999"),
        ("data=file:Heart.csv&x=Age", "needs the file “Heart.csv”"),
    ],
)
def test_a_value_that_cannot_be_used_falls_back_with_one_notice(query, cause):
    state = opened("svm", query)
    (notice,) = state.notices
    assert cause in notice
    assert state.texts == {}


def test_a_number_between_two_stops_is_taken_as_typed():
    slider = first_reply("svm", {"C": "12.345"})["slider"]
    assert slider["values"][slider["index"]] == "12.345"


@given(st.sampled_from(list(PAGES)), st.data())
def test_any_link_gives_a_picture_and_the_link_written_back_gives_the_same(page, data):
    topic, texts = topic_of(page), {}
    linked = [s for s in topic.settings if not getattr(s, "private", False)]
    for setting in data.draw(st.lists(st.sampled_from(linked), max_size=6)):
        sound = ["true"] if isinstance(setting, Switch) else [""]
        if isinstance(setting, Range):
            sound = [setting.write(stop) for stop in setting.stops[:40]]
        elif isinstance(setting, Choice):
            sound = (
                list(resolve(setting.options, links.read(topic.settings, texts, {})[0])) or sound
            )
        odd = st.sampled_from(AWKWARD) | st.text(max_size=8)
        texts[setting.name] = data.draw(
            st.one_of(st.sampled_from(sound), st.sampled_from(sound), odd)
        )
    reply = first_reply(page, texts)
    assert "failed" not in reply
    again = first_reply(page, links.parse(reply["status"]["link"]))
    # A link that waits for a file stays as it is, and goes on saying so.
    waiting = [notice for notice in reply["status"]["notices"] if "needs the file" in notice]
    assert (again["key"], again["status"]["notices"]) == (reply["key"], waiting)


def test_900_points_fit_in_a_link_and_past_the_limit_they_are_kept():
    state, chance, drawing = opened("svm", ""), random.Random(0), Drawing(cleared=True)
    for count in range(1, 1301):
        at = chance.uniform(-2.4, 2.4), chance.uniform(-1.8, 1.8)
        drawing = drawing.adding(rounded_point(*at, chance.randrange(2), PLANE))
        if count % 100 == 0:
            state.act({"kind": "set", "changes": {"points": encode(drawing)}})
            assert len("GET /adaboost? HTTP/1.1" + links.query(state.link())) < 8000
            assert count > 900 or not state.unlinked()
    assert decode(state.unlinked()["points"]) == state.settings[POINTS] == drawing
    assert len(decode(state.link()["points"]).added) >= 900


def test_minus_zero_is_zero():
    keys = {first_reply("regression", {"lnlambda": text})["key"] for text in ("-0", "0")}
    assert len(keys) == 1


@pytest.mark.parametrize("page", PAGES)
def test_the_link_keeps_a_detour_from_an_experiment_to_any_view(page):
    for experiment in experiments_of(page):
        for view in topic_of(page).views:
            state = opened(page, f"try={experiment.name}")
            defaults = topic_of(page).read(f"view={view.name}")
            changes = {s.name: s.write(defaults[s]) for s in topic_of(page).settings}
            state.act({"kind": "set", "changes": changes})
            assert opened(page, links.query(state.link())).settings.values == defaults.values


def test_no_setting_has_the_name_of_another_part_of_the_link():
    taken = {*PARAMETERS, "present", "embed"}
    assert taken <= RESERVED  # from a user's own model
    names = [(path, s.name) for path, page in PAGES.items() for s in page.topic.settings]
    assert [(path, name) for path, name in names if name in taken] == []
    assert len(set(names)) == len(names)
