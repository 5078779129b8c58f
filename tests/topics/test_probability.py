import math

import numpy as np
import pytest

from explorer.core import links
from explorer.core.picture import picture_json
from explorer.figures.mathml import mathml
from explorer.session.exports import script
from explorer.session.state import State
from explorer.topics import topic_of
from tests.topics.support import curve, experiment, scene


def filled(figure):
    """The area of each trace of rectangles."""
    traces = [trace for trace in figure.traces if "fill" in trace]
    corners = [(t["x"].reshape(-1, 6), t["y"].reshape(-1, 6)) for t in traces]
    return [float(np.sum((x[:, 1] - x[:, 0]) * (y[:, 2] - y[:, 1]))) for x, y in corners]


def chances(picture):
    columns = picture.details()[0].columns
    return dict(zip(columns["Word"], columns["Probability"], strict=True))


def words_of(text, **settings):
    return scene("probability", links.query({"view": "words", "text": text, **settings}))


@pytest.mark.parametrize("query", ["", "rain=0", "rain=1&wet=0", "rain=0.07&wet=1&dry=0.55"])
def test_both_pictures_hold_the_same_four_areas_and_they_make_one(query):
    picture = scene("probability", query)
    areas = filled(picture.main)
    assert min(areas) >= 0
    assert sum(areas) == pytest.approx(1)
    assert sorted(filled(picture.side)) == pytest.approx(sorted(areas))


def test_a_bus_that_is_never_late_says_nothing_about_late_days():
    assert math.isnan(scene("probability", "wet=0&dry=0")["posterior"])


def test_the_late_areas_add_up_to_the_marginal():
    _, after = experiment("probability/sum-and-product")
    assert filled(after.main) == pytest.approx([0.24, 0.06, 0.14, 0.56])
    assert after["marginal"] == pytest.approx(0.62)


def test_a_conditional_turned_round_depends_on_the_marginal():
    before, after = experiment("probability/turn-it-round")
    assert before["posterior"] == pytest.approx(0.8)
    assert after["posterior"] == pytest.approx(0.31, abs=0.005)


def test_level_cuts_are_independence():
    before, after = experiment("probability/independence")
    assert before["dependence"] == pytest.approx(0.252)
    assert after["dependence"] == pytest.approx(0, abs=1e-15)
    assert after["posterior"] == pytest.approx(0.3)


def test_a_positive_test_for_a_rare_illness_is_mostly_a_false_alarm():
    before, after = experiment("probability/rare-illness")
    assert before["likelihood"] == after["likelihood"] == 0.99
    assert after["posterior"] == pytest.approx(0.0098, abs=5e-5)
    assert filled(after.main) == [1, 100, 0, 9899]
    assert filled(after.side) == [1, 100]


def test_a_second_test_takes_the_posterior_as_its_prior():
    before, after = experiment("probability/second-test")
    assert after["prior"] == before["posterior"]
    assert after["posterior"] == pytest.approx(0.495, abs=5e-4)
    assert 1 / after["prior"] - 1 == pytest.approx(99 * (1 / after["posterior"] - 1))


@pytest.mark.parametrize("query", ["", "prior=0.5&specificity=0.5", "tests=4", "specificity=1"])
def test_the_posterior_is_the_share_of_the_ill_among_the_positives(query):
    picture = scene("probability", f"view=bayes&{query}")
    ill, well = filled(picture.side)
    assert ill / (ill + well) == pytest.approx(picture["posterior"], abs=1 / (ill + well))
    assert sum(filled(picture.main)) == 10_000


def test_two_effects_are_independent_given_their_cause():
    before, after = experiment("probability/common-cause")
    without, with_ice = (before.main.traces[k]["y"][2] for k in (1, 3))
    assert with_ice / without == pytest.approx(2.2)
    assert curve(before.main, "P(burn)")[1][0] == pytest.approx(0.4)
    assert after["all_days"] == pytest.approx(0.15)
    assert (after["sunny_days"], after["cloudy_days"]) == pytest.approx((0, 0), abs=1e-15)


@pytest.mark.parametrize("query", ["sun=0", "sun=1", "icesun=0.25", "burnsun=0.1"])
def test_effects_are_independent_unless_the_cause_varies_and_sways_both(query):
    assert "independent even" in scene("probability", f"view=cause&split=false&{query}").caption


def test_more_context_sharpens_the_guess_and_leaves_fewer_places():
    pictures = experiment("probability/next-word")
    assert next(iter(chances(pictures[0]))) == "the"
    places = [picture["occurrences"] for picture in pictures]
    assert places == sorted(set(places), reverse=True)
    assert places[-1] == 7
    river = [chances(picture)["river"] for picture in pictures]
    assert river == sorted(river)
    assert river[-1] == pytest.approx(5 / 7)


def test_adding_one_hands_most_of_the_probability_to_unseen_words():
    before, after = experiment("probability/never-seen")
    assert chances(before)["sea"] == before["unseen_probability"] == 0
    assert min(chances(after).values()) > 0
    assert after["unseen_probability"] > 0.85


def test_a_pasted_text_is_counted_and_stays_out_of_the_link():
    state = State()
    state.open("probability", {"view": "words"})
    state.act({"kind": "set", "changes": {"text": "To be or not to be, or not at all"}})
    assert state.link() == {"view": "words"}
    guess = chances(state.topic.view(state.settings).draw(state.settings))
    assert (guess["to"], guess["at"]) == (0.5, 0.5)


@pytest.mark.parametrize("text", ["one", "one two", "one two three four"])
def test_a_very_short_text_opens_on_a_guess_or_a_reason(text):
    assert "add smoothing" in words_of(text).warning
    assert sum(chances(words_of(text, memory="0")).values()) == pytest.approx(1)


def test_pasted_words_stay_text_in_the_picture_and_the_script(capsys):
    text = "<b>it's</b> \\href{x} $a$ ''' \"\"\" Zoë\n" * 3
    query = links.query({"view": "words", "text": text, "context": "<b>", "memory": "0"})
    topic, picture = topic_of("probability"), scene("probability", query)
    assert "<b>" not in str(picture_json(topic, topic.read(query), picture)["main"])
    assert "href=" not in mathml(picture.formula)
    names = {}
    exec(script(picture, None), names)
    assert names["P"] == pytest.approx(chances(picture))
    assert {"it's", "zoë"} <= names["P"].keys()
    assert "occurrences: 21" in capsys.readouterr().out


def test_a_text_with_no_words_or_too_many_says_so():
    assert "no words" in words_of("… !?").warning
    with pytest.raises(ValueError, match="1,000,000 bytes"):
        words_of("a " * 500_001)
