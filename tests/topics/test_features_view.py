"""Which features matter: the view that every model of many columns shares."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression

from explorer.core import links
from explorer.session.state import State
from explorer.topics import topic_of
from tests.topics.support import PAGES_WITH_DATA, sample, scene, uploaded, view_names

WITH_FEATURES = [page for page in PAGES_WITH_DATA if "features" in view_names(page)]


def planted(classify):
    x = np.random.RandomState(0).normal(size=(400, 5))
    t = 3 * x[:, 3] + x[:, 1]
    frame = pd.DataFrame(x, columns=list("abcde"))
    return uploaded("t", frame.assign(target=np.where(t > 0, "u", "v") if classify else t))


@pytest.mark.parametrize("page", WITH_FEATURES)
def test_the_features_view_finds_the_feature_that_matters(page):
    tables = planted(topic_of(page).source.classify)
    picture = scene(page, "view=features&data=file:t&features=all", tables)
    names, rises, *_ = picture.curve().columns.values()
    assert names[0] == picture.main.y.ticks[0] == "d"
    assert rises[0] > 5 * max(abs(rise) for n, rise in zip(names, rises, strict=True) if n in "ace")
    assert "most on d" in picture.caption


def test_a_lead_within_the_spread_of_the_shuffles_is_not_told_as_one():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(600, 3)), columns=list("abc"))
    tables = uploaded("t", frame.assign(target=np.where(frame.a + frame.b > 0, "u", "v")))
    caption = scene("svm", "view=features&data=file:t&features=all", tables).caption
    assert re.search("most on [ab], and about as much on [ab]", caption)


def test_importance_is_scikit_learns_on_the_held_out_rows():
    link, tables = "view=features&data=file:t&features=all&shuffles=20", planted(False)
    points = sample("descent", link, tables)
    peer = LinearRegression().fit(points.X, points.y)
    theirs = permutation_importance(
        peer, points.X_test, points.y_test, scoring="neg_root_mean_squared_error", random_state=0
    )
    names, rises, _, _, weights = scene("descent", link, tables).curve().columns.values()
    order = [points.input_names.index(name) for name in names]
    assert rises == pytest.approx(theirs.importances_mean[order], rel=0.06, abs=1e-9)
    assert weights == pytest.approx(peer.coef_[order], abs=1e-9)


def test_a_click_puts_a_feature_on_an_axis_and_keeps_the_model():
    state = State()
    state.open("trees", links.parse("view=features&data=iris&features=all"))
    before = scene("trees", links.query(state.link()))
    row = list(before.main.y.ticks.values()).index("Petal width (cm)")
    state.act({"kind": "set", "changes": before.main.spots[row].changes})
    after = sample("trees", links.query(state.link()))
    assert [axis.name for axis in after.axes] == ["Petal width (cm)", "Petal length (cm)"]
    assert len(after.features) == 4
