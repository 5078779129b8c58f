"""The clustering page: its experiments' answers, and what its pictures claim."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from explorer.figures.palette import class_color
from explorer.topics.clustering.setup import step_stops
from tests.session.support import Client
from tests.topics.support import (
    boundary,
    curve,
    drawn,
    experiment,
    inside,
    queries,
    run_script,
    sample,
    scene,
    uploaded,
    with_role,
)


def labelled(name):
    return experiment(f"clustering/{name}", labels="true")


def every_step(query):
    stops = scene("clustering", query).stops
    return [scene("clustering", f"{query}&steps={step}") for step in stops]


def test_neither_step_raises_the_cost():
    costs = [picture["cost"] for picture in experiment("clustering/assign-then-move")]
    steps = every_step("run=3")
    assert all(b < a for a, b in pairwise(costs))
    assert all(b["cost"] <= a["cost"] for a, b in pairwise(steps))
    assert [step["changed"] > 0 for step in steps[2::2]] == [True] * 6 + [False]


def test_a_poor_start_shares_one_group_and_covers_two():
    end = labelled("local-minimum")[-1]
    assert (round(end["cost"]), round(end["best_cost"], 1), end["changed"]) == (100, 31.8, 0)
    counts = np.array([own for name, own in end.side.numbers.items() if name != "Label"])
    assert sorted((counts > 10).sum(axis=1)) == [1, 1, 2]
    assert "local minimum" in end.caption


def test_in_grams_mass_alone_decides():
    raw, scaled = experiment("clustering/units-of-distance")
    assert (round(raw["agreement"], 1), round(scaled["agreement"], 1)) == (0.3, 0.8)
    mass = sample("clustering", queries("clustering/units-of-distance")[0]).points[:, 1]
    assert np.count_nonzero(np.diff(raw.outputs()["cluster"][np.argsort(mass)])) == 2


def test_half_of_random_starts_are_good_and_all_of_kmeans_plus_plus():
    first, last = labelled("try-again")
    assert first["agreement"] < 0.9
    assert last["good_runs"] == 10
    assert last["lowest_cost"] < first["cost"] / 3
    plus = labelled("better-starts")[-1]
    assert (plus["good_runs"], plus["agreement"]) == (20, 1)
    assert plus["cost"] == pytest.approx(last["lowest_cost"])


def test_overlapping_groups_stay_shared_while_the_likelihood_rises():
    end = labelled("soft-memberships")[-1]
    assert end["shared"] == 8
    assert end["agreement"] > 0.9
    likelihood = experiment("clustering/soft-memberships")[-1].side.numbers["Log-likelihood"]
    assert (np.diff(likelihood) > 0).all()


def test_only_full_covariances_find_stretched_groups():
    circles, ellipses = labelled("stretched-clusters")
    means = scene("clustering", "view=k&data=stretched&k=2&labels=true")
    assert max(circles["agreement"], means["agreement"]) < 0.1 < 0.95 < ellipses["agreement"]


def test_the_spare_component_collapses_on_the_outlier():
    start, end = experiment("clustering/collapse")
    assert not start.warning
    assert "Component 2 has collapsed" in end.warning
    assert np.flatnonzero(end.outputs()["cluster"] == 2).tolist() == [0]
    sound = scene("clustering", "view=k&model=mixture&data=outlier&n=60")
    assert not sound.warning
    assert sound["log_likelihood"] < end["log_likelihood"]


def test_the_cost_keeps_falling_past_its_elbow():
    drops = -np.diff(experiment("clustering/elbow")[-1].side.numbers["Cost J"])
    assert drops.min() > 0
    assert drops[:2].min() > 10 * drops[2:].max()


def test_uniform_points_are_clustered_all_the_same():
    assert experiment("clustering/no-clusters")[-1]["cost_left"] < 0.25


def test_bic_is_lowest_at_the_number_of_groups():
    end = experiment("clustering/bic")[-1]
    bic, misfit = end.side.numbers["BIC"], end.side.numbers["−2 ln L"]
    assert end["best_k"] == 3
    assert end["bic"] == bic.min()
    assert (misfit[3:] < misfit[2]).all()
    assert (np.diff(bic[2:]) > 0).all()
    assert np.diff(bic - misfit) == pytest.approx(6 * np.log(150))


@pytest.mark.parametrize("query", ["k=7", "k=1", "data=penguins&features=&k=4", "data=iris"])
def test_each_region_is_the_places_nearest_its_centre(query):
    picture, points = scene("clustering", query), sample("clustering", query)
    places = points.frame.corner + points.frame.size * np.random.RandomState(0).rand(400, 2)
    nearest = run_script("clustering", query)["model"].predict(points.inputs_at(places))
    for k, region in enumerate(t for t in picture.main.traces if "fill" in t):
        assert region["fillcolor"].startswith(class_color(k))
        assert inside(region["x"], region["y"], places).tolist() == (nearest == k).tolist()


def test_each_border_is_drawn_once():
    assert np.isfinite(boundary(scene("clustering").main)[:, 0]).sum() == 2 * 3


def test_a_move_keeps_the_colours_and_an_assignment_keeps_the_centres():
    for view in ("kmeans", "em"):
        first, second, third = (
            scene("clustering", f"view={view}&start=random&run=3&steps={n}") for n in range(3)
        )
        clusters = [step.outputs()["cluster"].tolist() for step in (first, second, third)]
        assert clusters[0] == clusters[1] != clusters[2]
        assert first.main.handles != second.main.handles == third.main.handles


def test_a_points_colour_mixes_its_two_likeliest_components():
    query = "view=em&noise=0.4&k=2"
    picture, x = scene("clustering", query), sample("clustering", query).points[:, 0]
    orange = np.zeros(len(x))
    for trace in picture.main.traces:
        color, _, opacity = trace.get("marker", {}).get("color", "").partition("/")
        if color.startswith("@class"):
            own, opacity = np.isin(x, trace["x"]), float(opacity or 1)
            orange[own] += opacity * ((color == class_color(1)) - orange[own])
    assert orange == pytest.approx(picture.outputs()["responsibility 2"], abs=0.0501)
    assert ((orange > 0.2) & (orange < 0.8)).any()


def test_dragging_one_centre_starts_from_where_the_others_stand():
    client = Client("clustering", "run=3")
    before = client.seen["picture"]["main"]["handles"]
    client.set(**before[0]["changes"] | {"cx1": "0.5", "cy1": "0.75"})
    after = client.seen["picture"]["main"]["handles"]
    places = np.array([[(h["x"], h["y"]) for h in handles] for handles in (before, after)])
    assert places[1] == pytest.approx(np.array([(0, 0.9), *places[0, 1:]]), abs=1e-3)
    assert client.seen["slider"]["index"] == 0


def test_centres_on_one_place_part():
    start = "start=own&k=2&cx1=0.5&cy1=0.5&cx2=0.5&cy2=0.5"
    assert set(scene("clustering", f"{start}&steps=0").outputs()["cluster"]) == {1}
    assert set(scene("clustering", start).outputs()["cluster"]) == {1, 2}


def test_showing_the_labels_changes_no_cluster():
    plain, shown = (scene("clustering", f"data=penguins&labels={on}") for on in ("no", "yes"))
    assert (plain.outputs()["cluster"] == shown.outputs()["cluster"]).all()
    assert "agreement" not in plain
    assert len(curve(shown.main, "Gentoo")[0]) == 123
    assert sum(len(trace["x"]) for trace in with_role(shown.main, "points")) == 342


def test_too_many_clusters_are_explained_and_the_slider_is_the_way_out():
    seen = Client("clustering", f"view=k&{drawn((0, 0), (0, 0), (1, 1))}").seen
    assert "3 clusters need 3 different points, and the data has 2" in seen["picture"]["warning"]
    assert seen["slider"]["name"] == "k"


def test_a_long_run_has_few_stops_and_ends_on_its_last_step():
    assert step_stops(6) == [*range(7)]
    assert step_stops(1000)[-1] == 1000
    assert len(step_stops(1000)) <= 60


def test_no_count_of_changes_is_shown_before_the_second_assignment():
    counts = [scene("clustering", f"steps={step}")["changed"] for step in range(3)]
    assert np.isnan(counts[:2]).all()
    assert counts[2] > 0


def test_better_starts_are_drawn_beside_the_random_ones_on_the_same_axis():
    before, after = experiment("clustering/better-starts")
    assert after.side.y == before.side.y
    assert curve(after.side, "Random starts")[1] == pytest.approx(curve(before.side, "Each run")[1])


def test_a_feature_of_two_values_starts_a_mixture_that_cannot_collapse_on_it():
    random = np.random.RandomState(0)
    columns = {"a": random.normal(size=200), "b": random.normal(size=200), "c": [0, 5] * 100}
    tables = uploaded("own.csv", pd.DataFrame(columns))
    link = "view=k&model=mixture&data=file:own.csv&target=&x=a&y=b&features=c"
    usual, full = (scene("clustering", link + own, tables) for own in ("", "&covariance=full"))
    assert usual["bic"] == usual.side.numbers["BIC"][2]
    assert not usual.warning
    assert "collapsed" in full.warning
    assert np.isnan(full["bic"])
