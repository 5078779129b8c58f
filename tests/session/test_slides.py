"""What an experiment hides, and when its words stand."""

import re
from dataclasses import replace

import numpy as np
import pytest

from explorer.core.derivation import Derivation, Step
from explorer.core.equation import equal
from explorer.core.picture import picture_json, scene_of
from explorer.core.slide import Slide, masked
from explorer.core.topic import Topic
from explorer.figures.charts import now_mark
from explorer.figures.covers import COVER, covered_ahead
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import band, dots, line, meta, text_labels
from explorer.lessons.reader import lesson_from, read_lesson
from explorer.lessons.writer import lesson_toml
from explorer.topics import topic_of
from explorer.topics.regression.setup import DEGREE
from tests.session.support import Client, lesson, playing


def legend(client, plot):
    return [trace["name"] for trace in client.seen["picture"][plot]["data"] if trace["name"]]


def details(client):
    (pane,) = client.act("pane", title="Details").seen["results"]
    return [block["kind"] for block in pane["blocks"]]


@pytest.mark.parametrize(
    ("text", "value", "left"),
    [
        (r"0.00310 + 0.346 = 0.349", 0.3488, r"0.00310 + 0.346 = ?"),
        (r"18.2\% = 4.5\% + 13.7\%", 0.0451, r"18.2\% = ? + 13.7\%"),
        ("best: 16%, or 15.87%", 0.15866, "best: ?, or ?"),
        (r"\frac{1}{2} x_2^{2} ⟦2⟧ / 2 + 22 + 2.5", 2, r"\frac{1}{2} x_2^{2} ⟦2⟧ / ? + 22 + 2.5"),
        (r"495{,}464 and 495,464", 495464.2, "? and ?"),
        (r"3.84\times 10^{-31}, 3.84×10⁻³¹, 3.84", 3.841e-31, "?, ?, 3.84"),
        ("1 - 0.5", 0.54, "1 - 0.5"),
    ],
)
def test_a_value_is_masked_however_it_is_written_and_nothing_else_is(text, value, left):
    assert masked(text, [value]) == left


def test_a_cover_takes_away_what_lies_ahead_and_ends_each_line_at_the_mark():
    x, y = Axis("x", 1, 100, log=True), Axis("y", 0, 4)
    traces = [
        now_mark(10, y, DEGREE),
        line([1, 100], [0, 4], name="line"),
        band([1, 100], 0, [0, 4], "@fit", name="band"),
        dots([2, 10, 50], [1, 2, 3], size=np.array([5.0, 6, 7]), name="dots"),
        text_labels([2, 50], [1, 3], ["near", "far"]) | {"name": "texts"},
        dots([50], [3], name="lowest"),
    ]
    kept = covered_ahead(Figure(x, y, traces), DEGREE.name, 1).traces
    named = {trace["name"]: trace for trace in kept}
    np.testing.assert_allclose(named["line"]["y"], [0, 2, np.nan])
    assert (named["band"]["x"].max(), named["band"]["y"].max()) == pytest.approx((10, 2))
    assert named["dots"]["marker"]["size"].tolist() == [5, 6]
    assert (named["texts"]["text"], "lowest" in named) == (["near"], False)
    (cover,) = (trace for trace in kept if meta(trace).get("key") == COVER)
    assert (np.nanmin(cover["x"]), np.nanmax(cover["x"])) == (10, 100)


@pytest.mark.parametrize("name", ["threshold_error", "Your error"])
def test_a_hidden_number_is_gone_from_the_formula_the_description_and_the_details(name):
    client = playing("bayes", start="view=threshold", hide=[name])
    picture = client.seen["picture"]
    assert client.numbers["threshold_error"] == "?"
    assert "0.346" in picture["formula"]
    assert "0.349" not in picture["formula"]
    assert "34.88" not in str(picture["descriptions"])
    assert details(client) == ["prose"]
    picture = client.act("next").seen["picture"]
    assert "0.349" in picture["formula"]
    assert "34.88" in str(picture["descriptions"])


def test_a_hidden_number_takes_its_curve_and_its_pinned_value_along():
    client = playing("regression", hide=["test_error"])
    shown, hidden = legend(playing("regression"), "side"), legend(client, "side")
    assert len(hidden) == len(shown) - 1
    assert not any(name.startswith("Test") for name in hidden)
    numbers = client.act("pin").seen["picture"]["numbers"]
    assert {stat["pinned"] for stat in numbers if stat["key"] == "test_error"} == {"?"}
    assert "table" in details(client.act("next"))


def test_a_derivation_beside_a_question_keeps_its_answer_back():
    def steps(settings, scene):
        yield Step("Add up", f"It is {scene['dual']:.3f}.", [equal(("L", scene["dual"]))])

    def working(*hide):
        shown = picture_json(topic, settings, scene, Slide(set(hide)))["derivation"]
        return shown["text"], re.sub(r"<[^>]*>", "", "".join(*shown["lines"] or [""]))

    svm = topic_of("svm")
    view = replace(svm.view(svm.read("view=dual")), derivations=[Derivation("sum", "it", steps)])
    topic = Topic([view], svm.source)
    settings = topic.read("derive=sum")
    scene = scene_of(topic, settings)
    assert working() == (f"It is {scene['dual']:.3f}.", f"L={scene['dual']:.3g}")
    assert working("dual") == ("It is ?.", "L=?")
    assert working("formula")[1] == ""


def test_bars_that_show_a_hidden_number_are_covered():
    client = playing("bayes", start="view=limits", hide=["test_error"])
    assert [trace.get("text") for trace in client.seen["picture"]["side"]["data"]] == [None, ["?"]]


def test_a_step_that_will_move_the_slider_hides_its_outcome_unasked():
    client = playing("regularization", start="view=validation", change="lnlambda=3")
    assert client.numbers["best_ln_lambda"] == "?"
    assert "?" not in client.set(lnlambda="2").numbers.values()
    assert client.act("return").numbers["best_ln_lambda"] == "?"
    assert "?" not in client.act("next").finish().numbers.values()


def test_a_misspelt_name_is_reported_with_the_names_that_there_are():
    warning = playing("svm", hide=["suport_vectors"]).seen["picture"]["warning"]
    assert "no “suport_vectors” to hide" in warning
    assert "support_vectors" in warning
    with pytest.raises(ValueError, match="in “free”, svm has no setting “pz”"):
        lesson_from(lesson("svm", free=["pz"]))
    with pytest.raises(ValueError, match="“hide” must be a list"):
        lesson_from(lesson("svm", hide="side"))


def test_what_is_hidden_and_free_is_saved_with_the_lesson():
    mine = lesson_from(lesson("svm", hide=["side", "formula"], free=["C"]))
    assert read_lesson(lesson_toml(mine).encode()) == mine


def test_an_attempt_keeps_the_question_and_lasts_until_the_lesson_sets_it():
    client = playing("svm", free=["C"], hide=["test_error"], steps=["noise=0.3"], change="C=5")
    drag = {"kind": "set", "changes": {"C": "7"}}
    assert client.ask(preview=drag).seen["picture"]["onSlide"]
    assert client.set(C="7").restarted().link["C"] == "7"
    assert client.set(n="30").act("return").act("next").link["C"] == "7"
    assert (client.seen["picture"]["onSlide"], client.numbers["test_error"]) == (True, "?")
    assert client.act("next").link["C"] == "5"


@pytest.mark.parametrize(
    ("page", "name", "attempt", "own", "best"),
    [
        ("svm", "your-line", {"px": "0.4", "qx": "0.62"}, "margin", "max_margin"),
        ("trees", "beat-the-tree", {"up": "0.55"}, "y_split_score", "best_score"),
    ],
)
def test_an_attempt_is_kept_and_set_beside_the_best(page, name, attempt, own, best):
    client = Client(page, f"try={name}").set(**attempt).finish()
    picture, tried = client.seen["picture"], client.numbers[own]
    assert (picture["onSlide"], client.numbers.get(best, "?")) == (True, "?")
    assert picture["caption"].startswith("Drag")
    assert not any(name.startswith("Best") for name in legend(client, "main"))
    client.act("next").finish()
    assert client.numbers[own] == tried
    (share,) = re.findall(r"([\d.]+)%", client.seen["picture"]["caption"])
    assert float(share) == pytest.approx(100 * float(tried) / float(client.numbers[best]), abs=0.6)


def test_a_split_that_ties_with_the_hidden_best_is_still_shown():
    client = Client("trees", "try=beat-the-tree").set(up="0.5047")
    assert client.numbers["y_split_score"] == "0.189"
    assert legend(client, "side") == ["Your splits"]


def test_words_about_an_asked_place_go_when_ask_moves_and_others_stay():
    client = Client("trees", "try=leaf-is-a-rule&beat=1")
    hover = {"kind": "set", "changes": {"ask": "50,14"}}
    assert not client.ask(preview=hover).seen["picture"]["onSlide"]
    assert client.ask().seen["picture"]["onSlide"]
    assert not client.set(ask="50,14").seen["picture"]["onSlide"]
    assert Client("trees", "try=too-deep").set(ask="0,0").seen["picture"]["onSlide"]
