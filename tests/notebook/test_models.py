"""A user's model: what is shown equals its own answers, and its faults are shown as such."""

import pickle
import time

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier

from algorithms import fit_polynomial, fit_svm
from explorer import compare, load, show
from explorer.core import user_model
from explorer.core.picture import sample_of, scene_of
from explorer.figures.palette import class_color
from explorer.topics.model import plot
from tests.notebook.support import Centroid, View
from tests.topics.support import HOSTILE, boundary, curve, inside, scene, view_names

CLASSIFIERS = [
    SVC(),
    make_pipeline(StandardScaler(), SVC(kernel="poly", coef0=1)),
    LogisticRegression(),
    KNeighborsClassifier(),
    GaussianNB(),
    DecisionTreeClassifier(random_state=0),
    RandomForestClassifier(10, random_state=0),
]
REGRESSORS = [
    LinearRegression(),
    make_pipeline(PolynomialFeatures(5), Ridge(1e-3)),
    SVR(),
    KNeighborsRegressor(3),
    GradientBoostingRegressor(n_estimators=20, random_state=0),
]


def shown(widget):
    state = widget.session.state
    return scene_of(state.topic, state.settings), sample_of(state.topic, state.settings)


def three_classes():
    random = np.random.RandomState(1)
    X = random.normal(size=(150, 2)) * [1, 3] + [0, 10]
    angle = np.arctan2((X[:, 1] - 10) / 3, X[:, 0]) + 0.3 * random.normal(size=150)
    return X, np.array(["pear", "apple", "fig"])[np.digitize(angle, [-1, 1])]


@pytest.mark.parametrize("data", [lambda: load("moons", n=120), three_classes], ids=["2", "3"])
@pytest.mark.parametrize("model", CLASSIFIERS, ids=user_model.name_of)
def test_a_classifiers_regions_and_errors_are_its_own_predictions(model, data):
    widget = show(model, *data())
    (X, y), (X_test, y_test) = widget.points, widget.test_points
    own, (picture, sample) = clone(model).fit(X, y), shown(widget)
    assert picture["train_error"] == np.mean(own.predict(X) != y)
    assert picture["test_error"] == np.mean(own.predict(X_test) != y_test)
    assert np.array_equal(widget.model.predict(X_test), own.predict(X_test))

    places = sample.frame.corner + np.random.RandomState(0).rand(500, 2) * sample.frame.size
    K, predicted = len(own.classes_), own.predict(places)
    fills, shades = picture.main.traces[:K], picture.main.traces[K : 3 * K]
    painted = np.array([inside(fill["x"], fill["y"], places) for fill in fills])
    wrong = (painted != (predicted == own.classes_[:, None])).any(axis=0)
    # A border is drawn to within a hundredth of the plot: about five pixels.
    steps = 0.01 * sample.frame.size * np.array([*np.ndindex(5, 5)]) / 2 - 0.01 * sample.frame.size
    assert wrong.mean() < 0.02
    for place in places[wrong]:
        assert len(set(own.predict(place + steps))) > 1
    assert [shade["fillcolor"].split("/")[0] for shade in shades] == [
        class_color(k) for k in range(K) for _ in range(2)
    ]


@pytest.mark.parametrize("model", REGRESSORS, ids=user_model.name_of)
def test_a_regressors_curve_and_errors_are_its_own_predictions(model):
    widget = show(model, *load("sine", n=30))
    own, (picture, _) = clone(model).fit(*widget.points), shown(widget)
    x, t = boundary(picture.main).T
    assert t == pytest.approx(own.predict(x[:, None]))
    for key, (X, y) in {"train_error": widget.points, "test_error": widget.test_points}.items():
        assert picture[key] == pytest.approx(np.sqrt(np.mean((own.predict(X) - y) ** 2)))


def test_a_shade_lies_where_the_probability_is_as_high_as_its_note_says():
    widget = show(LogisticRegression(), *load("moons"))
    picture, _ = shown(widget)
    X = widget.test_points[0][:400]
    second = widget.model.predict_proba(X)[:, 1]
    levels = [
        int(text) / 100 for text in picture.main.note.replace("%", " ").split() if text.isdigit()
    ]
    for shade, level in zip(picture.main.traces[4:6], levels, strict=True):
        clear = np.abs(second - level) > 0.01
        assert np.array_equal(inside(shade["x"], shade["y"], X)[clear], (second > level)[clear])


def test_a_pipeline_gets_a_wide_frame_as_it_was_given_and_nothing_of_the_users_changes():
    random = np.random.RandomState(0)
    X = pd.DataFrame(random.normal(size=(120, 3)), columns=["a", "b", "signal"])
    X["town"] = random.choice(["Oslo", "Rome", "Bern"], 120)
    y = pd.Series(np.where(X["signal"] > 0, "yes", "no"), name="bought")
    columns = make_column_transformer((OneHotEncoder(), ["town"]), remainder=StandardScaler())
    model = make_pipeline(columns, LogisticRegression())
    before = pickle.dumps(model), X.copy(), y.copy()
    widget = show(model, X, y, link="split=all")
    guess = cross_val_predict(model, *widget.points, cv=PredefinedSplit(widget.folds))
    assert widget.numbers["test_error"] == np.mean(guess != widget.points[1])
    assert "plane" in View(widget).seen["picture"]["main"]["note"].lower()
    widget.link = "view=features&shuffles=2"
    assert widget.table["Feature"][0] == "signal"
    assert pickle.dumps(model) == before[0]
    assert X.equals(before[1])
    assert y.equals(before[2])


def test_a_model_that_overwrites_its_inputs_changes_no_point():
    class Careless(Centroid):
        def fit(self, X, y):
            super().fit(X.copy(), y.copy())
            X[:], y[:] = 0, 0

    X, y = load("moons")
    widget = show(Careless(), X, y)
    assert widget.numbers == show(Centroid(), X, y).numbers
    assert np.array_equal(widget.points[0], load("moons")[0])


def test_a_function_like_ours_is_a_model():
    assert (
        show(fit_svm, link="n=60").numbers["test_error"]
        == scene("svm", "data=moons&n=60&C=1")["test_error"]
    )
    widget = show(fit_polynomial, link="n=10&degree=9", sweep={"degree": range(10)})
    assert widget.numbers["train_error"] < 1e-6


def test_a_sweep_is_the_main_slider_with_the_errors_at_each_value():
    widget = show(
        KNeighborsClassifier(), *load("moons", n=30), sweep={"n_neighbors": [1, 5, 9, 40]}
    )
    view = View(widget)
    assert (view.seen["slider"]["values"], view.seen["slider"]["index"]) == (
        ["1", "5", "9", "40"],
        1,
    )
    side, (X, y) = shown(widget)[0].side, widget.test_points
    fits = [KNeighborsClassifier(k).fit(*widget.points) for k in (1, 5, 9)]
    assert curve(side, "Test error")[1][:3] == pytest.approx([1 - own.score(X, y) for own in fits])
    assert side.note.startswith("At n_neighbors = 40, predict raised ValueError")
    view.act("pin").set(n_neighbors="9", ask="0,0")
    assert widget.model.n_neighbors == 9
    assert view.seen["picture"]["answer"]["parts"][0]["working"] == "predict_proba"
    assert "Pinned" in [trace["name"] for trace in view.seen["picture"]["main"]["data"]]


def test_once_the_curve_is_drawn_the_slider_asks_a_quick_model_for_no_more_maps(monkeypatch):
    rows = []

    class Counted(Centroid):
        k = 1

        def predict(self, X):
            rows.append(len(X))
            return super().predict(X)

    monkeypatch.setattr(plot, "QUICK", 1e6)
    view = View(show(Counted(), *load("moons", n=30), sweep={"k": [1, 2, 3]})).finish()
    rows.clear()
    assert view.set(k="3").seen["slider"]["index"] == 2
    assert sum(rows) <= 30


class Raises(Centroid):
    def fit(self, X, y):
        self.weights = np.linalg.solve(X, y)


class WrongShape(Centroid):
    def predict(self, X):
        return np.zeros((len(X), 2))


class NotANumber(Centroid):
    def predict(self, X):
        return np.full(len(X), np.nan)


class Signs(Centroid):
    def predict(self, X):
        return 2 * super().predict(X) - 1 - 2


class Forgets(Centroid):
    def predict(self, X):
        super().predict(X)


@pytest.mark.parametrize(
    ("model", "cause", "line"),
    [
        (Raises, "fit raised LinAlgError", "self.weights = np.linalg.solve(X, y)"),
        (WrongShape, "predict returned shape", "return np.zeros((len(X), 2))"),
        (NotANumber, "predict returned NaN", "return np.full(len(X), np.nan)"),
        (Signs, "not one of the labels: 0, 1", "return 2 * super().predict(X) - 1 - 2"),
        (Forgets, "predict returned None", "def predict(self, X):"),
    ],
)
def test_a_fault_is_shown_with_the_students_own_line_over_the_points(model, cause, line):
    widget = show(model(), *load("moons"))
    for name in ("fit", "features"):
        view = View(widget).set(view=name)
        assert cause in view.warning
        assert view.warning.endswith(line)
        assert view.seen["picture"]["main"]["editable"]


def test_the_next_change_tries_again():
    class NeedsEven(Centroid):
        def fit(self, X, y):
            assert len(X) % 2 == 0
            return super().fit(X, y)

    view = View(show(NeedsEven())).act("add", at=[0, 0], label=0)
    assert "AssertionError" in view.warning
    assert not view.act("undo").warning
    assert "test_error" in view.numbers


def test_a_slow_model_gets_a_coarse_map_first_and_is_fitted_on_release(monkeypatch):
    fits = []

    class Slow(Centroid):
        def fit(self, X, y):
            fits.append(X)
            return super().fit(X, y)

        def predict(self, X):
            time.sleep(4e-5 * len(X))
            return super().predict(X)

    monkeypatch.setattr(user_model, "SLOW", 0.01)
    monkeypatch.setattr(plot, "QUICK", 0.1)
    widget = show(Slow(), *load("moons"))
    view = View(widget)
    assert "coarse map" in view.seen["picture"]["main"]["note"]
    assert not view.finish().seen["picture"]["main"]["note"]
    assert view.numbers == View(show(Centroid(), *load("moons"))).finish().numbers
    move = {"kind": "move", "at": widget.points[0][0].tolist(), "to": [0, 1], "label": 0}
    view.ask(preview=move, held=True)
    assert len(fits) == 1
    view.ask(actions=[move])
    assert len(fits) == 2
    assert [0, 1] in fits[1].tolist()


def test_one_pause_of_the_machine_does_not_make_a_model_slow():
    pauses = [0.05]

    class Paused(Centroid):
        def predict(self, X):
            if len(X) == 16 and pauses:
                time.sleep(pauses.pop())
            return super().predict(X)

    view = View(show(Paused(), *load("moons", n=30)))
    assert not pauses
    assert "coarse" not in view.seen["picture"]["main"]["note"]


def test_after_an_interrupt_the_model_is_not_run_until_the_next_change():
    sizes = []

    class Stuck(Centroid):
        def fit(self, X, y):
            sizes.append(len(X))
            if len(X) == 50:
                raise KeyboardInterrupt
            return super().fit(X, y)

    widget = show(Stuck(), *load("moons", n=50))
    for view in (View(widget), View(widget).ask(idle=True)):
        assert view.warning.startswith("Interrupted")
        assert view.controls["data"]["value"] == "moons"
    assert not view.set(n="60").warning
    assert sizes == [50, 60]


def test_compare_gives_each_models_own_errors_on_the_same_folds_as_ours():
    models = {
        "mine": Centroid(),
        "SVM": SVC(C=5),
        HOSTILE[1]: KNeighborsClassifier(),
        "bad": Raises(),
    }
    widget = compare(models, *load("rings", n=80), link="folds=3")
    table, (X, y) = widget.table, widget.points
    assert list(table.index[:4]) == ["mine", "SVM (2)", HOSTILE[1], "bad"]
    for row, model in zip(table.index[1:3], list(models.values())[1:3], strict=True):
        guess = cross_val_predict(model, X, y, cv=PredefinedSplit(widget.folds))
        assert table.loc[row, "CV error"] == np.mean(guess != y)
        test = 1 - clone(model).fit(X, y).score(*widget.test_points)
        assert table.loc[row, "Test error"] == pytest.approx(test)
    ours = show("compare?data=rings&n=80&folds=3").table
    assert table.iloc[4:].drop(columns="Failure").equals(ours)
    assert "np.linalg.solve" in table.loc["bad", "Failure"]

    view = View(widget).finish()
    assert view.warning.startswith("bad: fit raised LinAlgError")
    traces = shown(widget)[0].main.traces
    assert sum(len(t["x"]) for t in traces if "marker" in t) == 80 * (1 + 3 + 9 + 1)
    for name in view_names("compare"):
        assert view.set(view=name, model="mine").finish().numbers
        assert "script" not in view.seen["exports"] or name in ("maps", "errors")
        assert "bad" in view.set(model="bad").finish().warning or name == "features"


@pytest.mark.filterwarnings("always::sklearn.exceptions.ConvergenceWarning")
def test_a_warning_of_fit_stands_in_the_picture_and_is_not_printed(recwarn):
    hasty, data = LogisticRegression(max_iter=1), load("moons", n=30)
    said = "fit gave ConvergenceWarning: lbfgs failed to converge"
    assert shown(show(hasty, *data))[0].warning.startswith(said)
    widget = compare({"hasty": hasty}, *data, link="folds=2")
    assert said in View(widget).finish().seen["picture"]["notes"]
    assert "Failure" not in widget.table
    assert not recwarn.list


def test_a_sweep_from_zero_through_powers_of_ten_is_evenly_spaced():
    def axis(values):
        return shown(show(Ridge(), link="data=sine", sweep={"alpha": values}))[0].side.x

    assert axis([0, 0.01, 0.1, 1, 10]).ticks == dict(enumerate(["0", "0.01", "0.1", "1", "10"]))
    assert axis([0, 1, 2, 5]).ticks is None


def test_compare_refuses_what_it_cannot_compare():
    with pytest.raises(ValueError, match="line is a regressor"):
        compare({"line": LinearRegression()})
    with pytest.raises(TypeError, match="by name"):
        compare([Centroid()])
