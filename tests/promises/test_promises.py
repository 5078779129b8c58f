"""What a release offered keeps working, and what was stored with it keeps opening."""

import json
from pathlib import Path

import numpy as np
import pytest

import algorithms
from explorer import cli
from explorer.core import links
from explorer.data import TableError
from explorer.data.drawing import Drawing, Point, decode, encode
from explorer.lessons.library import lesson_in
from explorer.session.state import State
from explorer.topics import PAGES, WITHOUT_STAGE, topic_of
from tests.promises import offered
from tests.topics.support import sample, scene

RELEASED = json.loads(offered.FILE.read_text(encoding="utf-8"))
X = np.array([[0.0, 1], [1, 0], [2, 3], [3, 1], [1, 2], [4, 2]])
y = np.array([0, 0, 1, 1, 1, 0])
RANDOM = np.random.RandomState(0)
FOLDS = np.arange(6) % 3


def each(group):
    return pytest.mark.parametrize(("key", "kept"), RELEASED[group].items(), ids=RELEASED[group])


def test_all_that_is_offered_today_is_on_record():
    assert set(RELEASED["calls"]) == set(offered.CALLS)
    views = {f"{page}?view={view.name}" for page in PAGES for view in topic_of(page).views}
    assert views <= set(RELEASED["meanings"])


@each("calls")
def test_a_call_keeps_its_parameters_and_gains_only_optional_ones(key, kept):
    today = offered.parameters(key)
    in_order = [parameter for parameter in kept if not parameter.startswith("*")]
    assert today[: len(in_order)] == in_order
    assert set(kept) <= set(today)
    assert all("=" in parameter for parameter in set(today) - set(kept))


def test_results_keep_the_attributes_that_the_docs_name():
    a = algorithms
    bayesian = a.fit_bayesian_polynomial(X[:, 0], y, 1, noise_variance=1, prior_variance=1)
    results = [
        (a.fit_linear(X, y), "predict weights intercept"),
        (a.fit_polynomial(X[:, 0], y, 1), "predict weights"),
        (a.lasso_path(X, y), "penalties weights"),
        (bayesian, "predict weights covariance spread log_evidence"),
        (next(a.batch_descent(X, y, 0.01)), "theta cost status"),
        (next(a.lms(X, y, 0.01)), "theta cost status"),
        (a.fit_gaussian_bayes(X, y), "classes predict posterior caveat"),
        (a.fit_naive_bayes(X, y), "classes predict posterior caveat"),
        (a.fit_logistic(X, y), "classes predict posterior weights intercept converged"),
        (a.fit_network(X, y, RANDOM, steps=2), "classes predict posterior"),
        (a.fit_tree(X, y), "classes predict posterior leaves"),
        (a.prune(a.fit_tree(X, y)), "alphas leaves at"),
        (a.fit_svm(X, y), "classes predict alpha bias decision dual_objective gap converged"),
        (next(a.smo_steps(X, y)), "pair alpha dual_objective model"),
        (next(a.boost(X, y)), "error alpha distribution bound model"),
        (a.fit_adaboost(X, y, 2), "classes predict decision ending"),
        (a.fit_one_vs_rest(a.fit_svm, X, y), "classes predict"),
        (a.cross_validate(a.fit_tree, X, y, FOLDS), "errors mean predictions"),
        (a.confusion_matrix(y, y), "classes counts"),
        (a.roc_curve(y, X[:, 0]), "thresholds false_positive_rate true_positive_rate area"),
    ]
    lost = [name for result, names in results for name in names.split() if name not in dir(result)]
    assert lost == []
    assert issubclass(TableError, ValueError)


def test_the_command_line_keeps_its_flags_and_defaults():
    parse = cli.parser().parse_args
    plain = parse([])
    assert (plain.port, plain.no_browser, plain.share) == (8501, False, False)
    full = parse(["--port", "9", "--no-browser", "--share", "--data", "a", "--lesson", "b"])
    assert (full.port, full.no_browser, full.share) == (9, True, True)
    assert (full.data, full.lesson) == ([Path("a")], [Path("b")])
    handout = parse(["handout", "svm", "-o", "c.html"])
    assert (handout.name, handout.output) == ("svm", Path("c.html"))


def test_every_page_keeps_its_path():
    assert {*RELEASED["accepted"], "data", "lessons"} <= {*PAGES, *WITHOUT_STAGE}


@each("meanings")
def test_a_link_keeps_its_defaults(key, kept):
    texts = links.parse(kept)
    names = links.renamed(topic_of(key.partition("?")[0]).settings, texts)
    assert {name: texts[old] for name, old in names.items()}.items() <= offered.meaning(key).items()


@each("accepted")
def test_a_value_that_a_link_could_give_is_still_taken(key, kept):
    topic = topic_of(key)
    errors = {query: links.read(topic.settings, links.parse(query), {})[1] for query in kept}
    assert {query: error for query, error in errors.items() if error} == {}


@each("numbers")
def test_a_link_keeps_its_numbers(key, kept):
    today = offered.numbers(key)
    assert {name: today.get(name) for name in kept} == pytest.approx(kept, rel=1e-5, abs=1e-9)


@each("points")
def test_a_seed_keeps_its_points(key, kept):
    assert offered.points(key) == pytest.approx(kept, rel=1e-9, abs=1e-9)


@each("lessons")
def test_a_link_keeps_its_place_in_a_lesson(key, kept):
    assert offered.places(key)[: len(kept)] == kept


def test_a_link_keeps_its_experiment_and_its_presenter():
    state = State()
    state.open("svm", links.parse("try=widest-margin&beat=1&present=true"))
    assert (state.position.experiment.name, state.position.slide) == ("widest-margin", 1)
    assert state.present
    assert state.notices == []


def test_a_drawing_in_format_1_opens():
    assert decode("1.eNqLNtCJNo7ViY421THQM9XRNdAzMtUxjAWJ6BoCBQxBfIPY2FgAzA0Jtg") == Drawing(
        erased=(3,), changed=((5, Point(0.5, -0.25, 1)),), added=(Point(-1.5, 1.25, 0),)
    )


def test_a_lesson_in_format_1_opens_whole():
    lesson = lesson_in(Path(__file__).with_name("format_1.toml"))
    borrowed, drawn, own = lesson.steps
    assert (lesson.title, lesson.files) == ("Margins", ["marks.csv"])
    assert (borrowed.page, borrowed.name) == ("svm", "widest-margin")
    assert (drawn.title, drawn.answer) == ("Two points", "The street *widens*.")
    assert drawn.question == r"What happens to $2/\|w\|$ as slack gets cheaper?"
    assert own.slides == [{"data": "file:marks.csv", "depth": "1"}] * 2
    # Two points at x = ±1: α = min(C, ½).
    tables_shown = [scene("svm", links.query(slide)).details()[0] for slide in drawn.slides]
    assert [sheet.columns["α"][0] for sheet in tables_shown] == pytest.approx([0.5, 0.2, 0.5])


def test_a_stored_edit_shows_though_its_row_is_now_held_out_with_its_copy():
    plain = sample("bayesian-fit", "data=iris")
    (row,) = set(range(len(plain.y))) - set(plain.ids.tolist())
    points = encode(Drawing(changed=((row, Point(1.5, 2.5)),)))
    drawn = sample("bayesian-fit", f"data=iris&points={points}")
    assert drawn.points[drawn.ids == row].tolist() == [[1.5, 2.5]]
    assert len(drawn.y) == len(plain.y) + 1
