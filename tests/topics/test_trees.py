from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from algorithms import fit_tree
from explorer.data.flats import flats
from explorer.figures.palette import ACCENT, PAPER
from explorer.figures.tree_diagram import BADGE
from tests.topics.support import (
    curve,
    drawn,
    experiment,
    inside,
    percents,
    queries,
    run_script,
    sample,
    scene,
    uploaded,
    with_role,
)

MIXED = "data=tips&target=smoker&x=day&features=all&depth=5"
SEEDS = range(12)


def trees(query=""):
    return scene("trees", query)


def sheet(picture, title):
    (found,) = (sheet for sheet in picture.details() if title in sheet.title)
    return found.columns


def candidates(picture):
    columns = sheet(picture, "best split")
    return dict(zip(columns["Column"], columns["Score"], strict=True))


def root(picture):
    scores = candidates(picture)
    return max(scores, key=scores.get)


def letters(figure):
    """Each lettered disc's place."""
    (index,) = (k for k, t in enumerate(figure.traces) if t.get("marker", {}).get("color") == PAPER)
    text = figure.traces[index + 1]
    return dict(zip(text["text"], zip(text["x"], text["y"], strict=True), strict=True))


def under(figure, x, y):
    return [s.key for s in figure.spots if inside(*np.transpose(s.corners), [(x, y)])[0]]


def test_each_split_adds_a_region_and_the_regions_tile_the_plot():
    pictures = experiment("trees/split-by-split")
    assert [picture["leaves"] for picture in pictures] == [1, 2, 3, 4, 5, 6]
    frame = sample("trees").frame
    places = frame.corner + frame.size * np.random.RandomState(0).uniform(size=(200, 2))
    for picture in pictures:
        assert all(len(under(picture.main, *place)) == 1 for place in places)
    assert set(letters(pictures[-1].main)) == set(letters(pictures[-1].side)) == set("abcdef")


@pytest.mark.parametrize("query", ["depth=20", "data=penguins&depth=3", MIXED])
def test_the_region_the_leaf_the_rule_and_the_answer_agree_with_predict(query):
    points, picture = sample("trees", query), trees(query)
    rules = sheet(picture, "rules")
    assert {spot.key for spot in picture.side.spots} == set(rules["Leaf"])
    for figure in (picture.main, picture.side):
        assert all(under(figure, *place) == [key] for key, place in letters(figure).items())
    for x, y in points.points[:12].tolist():
        name = points.classes[picture.predict(points.inputs_at((x, y)))[0]]
        (key,) = under(picture.main, x, y)
        asked = trees(f"{query}&ask={x},{y}")
        assert asked.answer.parts[-1].label == f"Leaf {key}"
        assert asked.answer.verdict == f"So the class is {name}."
        assert rules["Then"][rules["Leaf"].index(key)] == name
        (lit,) = (t for t in asked.side.traces if t.get("line", {}).get("color") == ACCENT)
        assert key in under(asked.side, lit["x"][-1], lit["y"][-1])


@pytest.mark.parametrize("ask", ["", "&ask=0.1,0.1"])
@pytest.mark.parametrize(
    "query",
    [
        "n=500&flip=0.3&depth=20",
        "depth=20&criterion=gain_ratio",
        "data=gapminder&features=all&depth=9",
        MIXED,
        MIXED + "&criterion=entropy",
    ],
)
def test_no_two_labels_of_a_large_diagram_meet(query, ask):
    figure = trees(query + ask).side
    boxes = [
        (x[0], x[1], y[0], y[2])
        for trace in figure.traces
        if trace.get("fillcolor") == PAPER
        for x, y in zip(trace["x"].reshape(-1, 6), trace["y"].reshape(-1, 6), strict=True)
    ]
    assert len(boxes) >= 3
    r = BADGE / 2
    boxes += [(x - r, x + r, y - r, y + r) for x, y in letters(figure).values()]
    for left, right, bottom, top in boxes:
        assert figure.x.low <= left < right <= figure.x.high
        assert figure.y.low <= bottom < top <= figure.y.high
    for a, b in combinations(boxes, 2):
        assert min(a[1], b[1]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[2], b[2])


def test_a_shortened_name_still_tells_its_column_from_the_others():
    texts = [text for t in trees("data=penguins&depth=6").side.traces for text in t.get("text", ())]
    names = {text.split("≤")[0].strip() for text in texts if "≤" in text}
    assert {"Bill length", "Bill depth"} < names
    assert all(name[:6] in ("Bill l", "Bill d") or name[:4] in ("B. l", "B. d") for name in names)


def test_the_long_deep_bill_is_a_chinstraps():
    _, asked = experiment("trees/leaf-is-a-rule")
    assert asked.answer.verdict == "So the class is Chinstrap."
    assert asked.answer.keeps_side
    assert r"\text{if}" in asked.formula


def test_no_split_of_ones_own_beats_the_trees():
    _, best = experiment("trees/beat-the-tree", across=0.369, up=0.5047)
    assert best["best_score"] == pytest.approx(0.189, abs=5e-4)
    assert best["y_split_score"] == best["best_score"]
    assert best["x_split_score"] == candidates(best)["x₁"] < best["best_score"]
    for share in np.linspace(0, 1, 21):
        own = trees(f"view=gain&across={share}&up={share}")
        assert max(own["x_split_score"], own["y_split_score"]) <= own["best_score"]


def test_a_cut_of_ones_own_gains_what_a_count_by_hand_gives():
    points = drawn((-2, 0, 0), (-1, 0, 0), (1, 0, 1), (2, 0, 1))
    assert trees(f"view=gain&across=0.2&{points}")["x_split_score"] == pytest.approx(1 / 6)


def test_only_the_points_that_reach_a_node_are_large():
    picture = trees("view=gain&data=penguins&features=all&split=2")
    points = with_role(picture.main, "points")
    sizes = np.concatenate([trace["marker"]["size"] for trace in points])
    large = sizes > 1.4 * sizes.min()  # triangles are drawn 1.3 times the size of the rest
    assert np.sum(large) == picture["points"] < len(sizes)


def test_the_gain_ratio_alone_cuts_off_a_small_pure_piece():
    gini, entropy, ratio = (curve(p.main, "Best split") for p in experiment("trees/three-criteria"))
    np.testing.assert_array_equal(gini, entropy)
    points = sample("trees", queries("trees/three-criteria")[-1])
    piece = points.y[points.X[:, 0] > ratio[0][0]]
    assert len(set(piece)) == 1
    assert 0 < len(piece) < len(points.y) / 4


def test_a_greedy_tree_misses_the_two_cuts_that_part_xor():
    start, *_, end = experiment("trees/greedy")
    assert max(start["x_split_score"], start["y_split_score"]) < 0.01 < start["best_score"]
    points = sample("trees", queries("trees/greedy")[0])
    assert np.mean((points.X.prod(axis=1) > 0) != points.y) < 0.02
    assert np.mean(end.predict(points.X) != points.y) > 0.3


@pytest.mark.parametrize(
    ("name", "errors"), [("trees/too-deep", [13, 18]), ("trees/islands", [17, 28])]
)
def test_a_deep_tree_makes_no_training_mistake_and_more_test_mistakes(name, errors):
    shallow, *_, deep = experiment(name)
    assert deep["train_error"] == 0
    assert percents(shallow["test_error"], deep["test_error"]) == errors
    assert len(curve(deep.main, "Alone in its leaf")[0]) >= 5


def test_wrong_labels_make_deep_trees_worse_whatever_the_seed():
    for seed in SEEDS:
        picture = trees(queries("trees/islands", seed=seed)[-1])
        train, test = (curve(picture.side, name)[1] for name in ("Training error", "Test error"))
        assert (np.diff(train) <= 0).all()
        assert test[-1] == picture["test_error"] > test[0]


def test_moving_one_point_changes_the_root_and_a_quarter_of_the_predictions():
    before, after = experiment("trees/move-one-point")
    old, new = (sample("trees", query) for query in queries("trees/move-one-point"))
    assert (old.X != new.X).any(axis=1).sum() == 1
    assert (root(before), root(after)) == ("x₂", "x₁")
    assert candidates(before)["x₁"] > 0.85 * candidates(before)["x₂"]
    changed = np.mean(before.predict(old.X_test) != after.predict(old.X_test))
    assert changed == pytest.approx(0.25, abs=0.01)


def test_resampled_trees_differ_even_at_the_root():
    _, one, *_, many = experiment("trees/many-trees")
    assert many["other_roots"] == 9
    assert len(curve(many.side, "Bootstrap trees' roots")[0]) == 30
    points = sample("trees")
    rows = np.random.RandomState(0).randint(150, size=150)
    rival = fit_tree(points.X[rows], points.y[rows], max_depth=6)
    assert one["disagreement"] == np.mean(rival.predict(points.X) != one.predict(points.X)) > 0


def test_cart_makes_two_groups_and_c45_a_branch_for_each_district():
    cart, c45 = experiment("trees/two-or-many")
    for picture, branches, method in [(cart, 2, "CART"), (c45, 4, "C4.5")]:
        assert root(picture) == "District"
        assert sheet(picture, "best split")["Branches"][0] == branches
        assert any("Rent ≤" in rule for rule in sheet(picture, "rules")["If"])
        assert method in picture.caption


def test_an_id_gains_all_there_is_and_predicts_no_better_than_the_majority():
    honest, fooled = experiment("trees/id-column")
    assert candidates(fooled)["ID"] == pytest.approx(-sum(p * np.log2(p) for p in (9 / 16, 7 / 16)))
    assert (fooled["leaves"], fooled["train_error"]) == (16, 0)
    assert honest["leaves"] < 16
    table = flats(with_id=True)
    new_flats = table.X.copy()
    new_flats[:, -1] = 16  # an ID that the tree has not seen
    tree = fit_tree(table.X, table.y, criterion="entropy", categorical=table.categorical)
    assert len(set(tree.predict(new_flats))) == 1


def test_the_gain_ratio_only_shrinks_the_ids_lead():
    gain, ratio = map(candidates, experiment("trees/gain-ratio"))
    assert ratio["ID"] == pytest.approx(gain["ID"] / 4)
    assert ratio["District"] == pytest.approx(gain["District"] / 2)
    assert max(ratio, key=ratio.get) == "ID"


def test_two_branches_of_two_rows_stop_the_id():
    fooled, guarded = experiment("trees/two-rows")
    assert (root(fooled), root(guarded)) == ("ID", "District")
    assert "ID" not in candidates(guarded)


def test_an_uploaded_tables_categories_are_taken_as_they_are():
    kind = np.tile(list("pqrs"), 15)
    frame = pd.DataFrame({"size": np.arange(60.0), "kind": kind, "<b>": np.isin(kind, ["p", "r"])})
    picture = scene("trees", "view=categories&data=file:a.csv", uploaded("a.csv", frame))
    assert sheet(picture, "rules")["If"] == ["kind ∈ {p, r}", "kind ∈ {q, s}"]
    assert picture["test_error"] == 0


def test_cross_validation_picks_four_leaves_and_the_test_error_falls():
    full, *_, chosen = experiment("trees/weakest-link")
    assert (full["leaves"], chosen["leaves"]) == (23, 4)
    assert curve(full.side, "Lowest")[0].tolist() == [4]
    assert "keeps 4 of 23" in full.caption
    assert percents(full["test_error"], chosen["test_error"]) == [18, 13]
    assert [min(sheet(p, "rules")["Training rows"]) for p in (full, chosen)] == [1, 5]


def test_pruning_too_far_raises_every_error():
    four, _, two = experiment("trees/pruned-too-far")
    assert (four["leaves"], two["leaves"]) == (4, 2)
    assert all(two[error] > four[error] for error in ("train_error", "test_error", "cv_error"))


def test_a_low_confidence_factor_prunes_to_carts_choice():
    pictures = experiment("trees/pessimistic")
    assert [picture["leaves"] for picture in pictures] == [23, 13, 7, 4]
    last, cart = pictures[-1], experiment("trees/weakest-link")[-1]
    assert sheet(last, "rules")["If"] == sheet(cart, "rules")["If"]
    assert curve(last.side, "CART's test error")[1][0] == last["test_error"] == cart["test_error"]
    drawn_lines = (curve(last.main, name) for name in ("CART's choice", "Decision boundary"))
    np.testing.assert_array_equal(*drawn_lines)


def test_the_default_confidence_factor_keeps_islands_of_noise():
    _, noisy = experiment("trees/not-pessimistic-enough")
    assert "keeps 10 of" in noisy.caption
    assert noisy.caption.endswith("keeps 2.")
    assert percents(noisy["pessimistic_error"], noisy["test_error"]) == [17, 21]


@pytest.mark.parametrize("query", ["", f"{MIXED}&criterion=gain_ratio&leaf=2&split=all"])
def test_each_nodes_pessimistic_error_decides_its_split(query):
    query = f"view=prune&pruning=c45&ask=0.4,0.3&{query}"
    picture = trees(query)
    nodes = pd.DataFrame(sheet(picture, "each node")).set_index("Outcome")
    saved = nodes["Errors as one leaf"] - nodes["Errors if split"]
    assert saved["made a leaf"].max() <= 1e-9 < saved["split"].min()
    leaves = nodes.loc[["leaf", "made a leaf"]]
    assert len(leaves) == picture["leaves"]
    rate = np.average(leaves["U(E, N)"], weights=leaves["Rows N"])
    assert rate == pytest.approx(picture["pessimistic_error"])
    closest = nodes.loc["split"].iloc[saved["split"].argmin()]
    assert f"U({closest['Mistakes E']}, {closest['Rows N']})" in picture.formula
    assert all((part.value > 0) == ("Kept" in part.label) for part in picture.answer.parts)
    names = run_script("trees", query)
    assert names["pruning"].predicted_errors == pytest.approx(leaves["Errors as one leaf"].sum())


@pytest.mark.parametrize("points", [[(0, 0, 0), (1, 1, 1)], [(0.5, 0.5, 0), (0.5, 0.5, 1)] * 3])
def test_c45_prunes_the_smallest_drawings_to_their_root(points):
    picture = trees(f"view=prune&pruning=c45&confidence=0.001&ask=0,0&{drawn(*points)}")
    assert picture["leaves"] == 1
    assert picture.answer.verdict.endswith("the class is A.")


def test_the_cross_validated_subtree_beats_the_full_tree_on_average():
    saved = []
    for seed in SEEDS:
        side = trees(f"view=prune&flip=0.1&n=100&seed={seed}").side
        leaves, test = curve(side, "Test error")
        saved.append(test[0] - test[leaves == curve(side, "Lowest")[0]][0])
    assert np.mean(saved) > 0.03


@pytest.mark.parametrize(
    "query", ["", "view=depth&criterion=entropy&leaf=5", "view=prune&pruned=5"]
)
def test_scikit_learn_grows_the_same_tree(query):
    picture, points = trees(query), sample("trees", query)
    names = {"X": points.X, "y": points.y}
    exec(picture.peer, names)
    assert names["peer"].get_n_leaves() == picture["leaves"]
    np.testing.assert_array_equal(names["peer"].predict(points.X), picture.predict(points.X))


def test_a_split_of_ones_own_is_named_by_what_it_is_scored_on():
    points = drawn((-2, 0, 0), (-1, 0, 0), (1, 0, 1), (2, 0, 1))
    gain, ratio = (
        trees(f"view=gain&across=0.2&criterion={criterion}&{points}").numbers[2]
        for criterion in ("entropy", "gain_ratio")
    )
    assert (gain.label, gain.value) == ("Your gain on x₁", pytest.approx(0.3113, abs=1e-4))
    assert (ratio.label, ratio.value) == ("Your ratio on x₁", pytest.approx(0.3837, abs=1e-4))


def test_a_split_of_three_ways_is_not_said_to_divide_a_region_in_two():
    query = "data=penguins&x=island&y=sex&features=&depth=1&criterion="
    two, three = trees(query + "gini"), trees(query + "entropy")
    assert (two["leaves"], "in two" in two.caption) == (2, True)
    assert (three["leaves"], "in two" in three.caption) == (3, False)


def test_a_tree_draws_no_line_between_two_cells_of_one_leaf():
    # Gini puts a and b on one branch, and c on the other.
    frame = pd.DataFrame({"kind": list("abc") * 20, "x": np.arange(60) / 7, "y": list("uuv") * 20})
    picture = scene("trees", "data=file:t&x=kind&y=x&depth=1", uploaded("t", frame))
    lines = [t["x"] for t in picture.main.traces if t["mode"] == "lines" and "fill" not in t]
    assert set(np.concatenate(lines).round(9).tolist()) & {0.5, 1.5} == {1.5}
