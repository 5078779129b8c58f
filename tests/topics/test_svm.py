import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from algorithms.checks import CannotFit
from algorithms.svm import fit_svm
from explorer.core.picture import picture_json, scene_of
from explorer.data.generated import CLASS_SETS
from explorer.data.real import REAL_SETS
from explorer.figures.palette import class_color
from explorer.topics.svm import TOPIC
from explorer.topics.svm.setup import SOURCE, C, kernel_of
from tests.topics.support import (
    boundary,
    curve,
    drawn,
    experiment,
    queries,
    run_script,
    scene,
    with_role,
)

# Each kernel at both ends of its own slider.
KERNELS = ["linear", "poly&degree=1", "poly&degree=5", "rbf&gamma=0.01", "rbf&gamma=100"]


def fit(query):
    settings = TOPIC.read(query)
    points = SOURCE.sample(settings)
    return fit_svm(points.X, points.y, C=settings[C], kernel=kernel_of(settings))


def test_the_widest_margin_rests_on_three_points():
    before, after = experiment("svm/widest-margin")
    assert before["support_vectors"] > 15
    assert after["support_vectors"] == 3
    assert after["train_error"] == 0
    length = np.hypot(*np.diff(curve(after.main, "Width 2/‖w‖")))
    assert length == pytest.approx(2 * fit("C=inf").margin)


def test_cheap_slack_widens_the_margin_and_hardly_moves_the_test_error():
    before, after = experiment("svm/price-of-slack")
    assert (before["support_vectors"], after["support_vectors"]) == (12, 58)
    assert len(curve(after.main, "Support vector inside")[0]) > 50
    assert after["test_error"] == pytest.approx(before["test_error"], abs=0.01)
    assert curve(after.side, "Bayes error")[1][0] == after["best_error"]


def test_a_finite_price_gives_up_one_outlier_for_the_wide_margin():
    before, after = experiment("svm/one-outlier")
    hard, soft = map(fit, queries("svm/one-outlier"))
    assert soft.margin > 5 * hard.margin
    assert (before["train_error"], after["train_error"]) == (0, 1 / 61)
    assert (before["test_error"], after["test_error"]) == pytest.approx((0.028, 0.001), abs=6e-4)


def test_a_hard_margin_that_cannot_exist_says_so():
    *finite, hard = experiment("svm/no-hard-margin")
    assert not any(picture.warning for picture in finite)
    assert "No hard margin" in hard.warning


def test_kernels_bend_the_boundary_round_the_spirals():
    errors = [picture["test_error"] for picture in experiment("svm/bend-the-boundary")]
    assert errors[0] > 0.4
    assert errors[1:] == pytest.approx([0.14, 0.03], abs=0.005)


def test_a_large_gamma_makes_islands():
    smooth, good, islands = experiment("svm/islands")
    assert smooth["test_error"] > good["test_error"] + 0.04
    assert islands["test_error"] / good["test_error"] == pytest.approx(2, abs=0.1)
    assert islands["train_error"] == 0.01
    assert islands["support_vectors"] > 95
    assert np.isnan(boundary(islands.main)[:, 0]).sum() >= 4


def test_the_kernels_tab_opens_on_a_kernel_and_the_others_on_a_line():
    assert scene("svm", "view=kernels").side.x.title == "γ"
    assert "Linear" in scene("svm").script


def test_the_dual_meets_the_primal_and_alpha_tells_where_a_point_lies():
    for picture, cost in zip(experiment("svm/same-answer"), (0.1, 10), strict=True):
        assert picture["dual"] == pytest.approx(picture["primal"], rel=1e-10)
        assert abs(picture["equality_residual"]) < 1e-12
        columns = picture.details()[0].columns
        alpha, reach = columns["α"], columns["t·y(x)"]
        assert set(alpha[columns["ξ"] > 0]) == {cost}
        assert set(alpha[reach > 1 + 1e-9]) == {0}
        assert_allclose(reach[(alpha > 0) & (alpha < cost)], 1)
        assert f"{np.sum(alpha == 0)} have α = 0" in picture.caption


def test_dropping_the_points_with_no_alpha_moves_nothing():
    before, after = experiment("svm/drop-the-rest")
    assert len(curve(after.main, "Dropped")[0]) > 70
    assert_allclose(boundary(after.main), boundary(before.main), atol=1e-8)
    assert "nothing has moved" in after.caption


def test_with_no_point_on_the_margin_dropping_shifts_the_bias():
    before, after = experiment("svm/nothing-on-the-margin")
    assert len(curve(before.main, "Support vector inside")[0]) == 2
    assert len(curve(before.main, "Support vector on margin")[0]) == 0
    assert after["primal"] == pytest.approx(before["primal"])
    assert_allclose(boundary(before.main)[:, 0], -0.31 / 0.6)
    assert_allclose(boundary(after.main)[:, 0], 0, atol=1e-12)
    assert "No point lies on the margin" in after.caption


def test_the_best_line_is_the_one_peak_of_margin_against_angle():
    before, after = experiment("svm/your-line")
    assert before["mistakes"] == 0
    assert "max_margin" not in before
    assert after["max_margin"] == pytest.approx(0.431, abs=5e-4)
    assert after["max_margin"] > 3 * after["margin"] > 0
    margins = curve(after.side, "Widest at each angle")[1]
    assert margins.max() == pytest.approx(after["max_margin"], rel=0.02)
    assert np.count_nonzero(np.diff(np.sign(np.diff(margins[margins > 0])))) == 1


def test_a_line_with_mistakes_or_with_no_separator_is_explained():
    wrong, hopeless = scene("svm", "view=line&px=0.1&qx=0.3"), scene("svm", "view=line&data=xor")
    assert wrong["margin"] < 0 < wrong["mistakes"]
    assert "wrong side" in wrong.caption
    assert curve(hopeless.side, "Widest at each angle")[1].max() < 0
    assert "No line separates" in hopeless.caption


def test_a_plane_parts_the_lifted_rings_in_a_circle():
    before, after = experiment("svm/lift-the-rings")
    assert before["train_error"] > 0.25
    assert after["train_error"] == 0
    (cut,) = with_role(after.side, "fit")
    terms = np.column_stack([cut["x"], cut["y"], np.ones_like(cut["x"])])
    squares = cut["x"] ** 2 + cut["y"] ** 2
    assert_allclose(terms @ np.linalg.lstsq(terms, squares)[0], squares, atol=0.005)


def test_the_bowl_does_not_help_xor():
    assert all(picture["train_error"] >= 0.25 for picture in experiment("svm/the-wrong-bowl"))
    assert experiment("svm/the-wrong-bowl")[-1]["train_error"] > 0.25
    assert scene("svm", "data=xor&noise=0.1&kernel=poly&degree=2")["train_error"] == 0


def test_four_moves_of_two_alphas_reach_the_optimum():
    pictures = experiment("svm/pair-by-pair")
    assert (np.diff([picture["dual"] for picture in pictures]) > 0).all()
    assert [len(curve(p.main, "The pair that changed")[0]) for p in pictures] == [0, 2, 2, 2, 2]
    assert pictures[-1]["dual"] == pytest.approx(pictures[-1]["optimum"], rel=1e-12)
    assert pictures[-1].stops[-1] == 4


def test_every_start_climbs_to_one_value():
    runs = [experiment("svm/any-start", start=start) for start in range(4)]
    assert len({run[0]["dual"] for run in runs}) == 4
    for *_, last in runs:
        assert last["dual"] == pytest.approx(last["optimum"], rel=1e-8)
        assert last["dual"] == pytest.approx(9.03, abs=0.005)
        assert "no other" in last.caption


def test_a_climb_that_is_cut_short_says_so():
    assert "still climbing" in scene("svm", "view=smo&data=overlap&C=1000&moves=400").caption


@pytest.mark.parametrize("view", ["margin", "dual", "line", "smo"])
def test_axes_that_lack_one_scale_are_pointed_out(view):
    query = f"view={view}&data=penguins&x=body_mass&y=bill_depth"
    assert "one scale" in scene("svm", f"{query}&standardize=false").basis
    assert "one scale" not in scene("svm", query).basis


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_exported_peer_predicts_the_same(kernel):
    names = run_script("svm", f"data=moons&C=10&kernel={kernel}")
    assert_array_equal(names["peer"].predict(names["X"]), names["model"].predict(names["X"]))


@pytest.mark.long
@pytest.mark.parametrize("data", [*CLASS_SETS, *REAL_SETS])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_gap_closes_at_both_ends_of_every_slider(data, kernel):
    base = f"data={data}&kernel={kernel}"
    corners = [""]
    if data in CLASS_SETS:
        corners += ["n=3", "noise=0", "noise=1", "flip=0.4", "balance=0.05", "balance=0.95"]
        for cost in 0.01, 1000:
            assert abs(fit(f"{base}&n=2000&C={cost}").gap) <= 1e-6, cost
    for corner in corners:
        for cost in 0.01, 1000:
            assert abs(fit(f"{base}&{corner}&C={cost}").gap) <= 1e-6, (corner, cost)
        try:
            assert fit(f"{base}&{corner}&C=inf").converged, corner
        except CannotFit as refusal:
            if "No hard margin" not in str(refusal):  # as at many corners
                raise


def test_the_bias_is_named_however_many_support_vectors_outweigh_it():
    settings = TOPIC.read("data=moons&kernel=rbf&C=10&seed=3&ask=0.4,0.2")
    picture = scene_of(TOPIC, settings)
    *parts, rest = picture_json(TOPIC, settings, picture)["answer"]["parts"]
    assert parts[-1]["label"] == "Bias b"
    assert rest["label"] == f"{picture['support_vectors'] - len(parts) + 1} others"


def test_the_duals_caption_counts_a_single_point_without_alpha():
    points = drawn((3, 3, 1), (4, 3, 1), (1, 1, 0))
    assert scene("svm", f"view=dual&{points}").caption.endswith("Of 3 points, 1 has α = 0.")


def test_a_support_vectors_share_has_the_colour_of_the_class_that_it_favours():
    *parts, _ = scene("svm", "data=moons&ask=-1.5,-1").answer.parts
    assert {part.value > 0 for part in parts} == {False, True}
    assert [part.color for part in parts] == [class_color(int(part.value > 0)) for part in parts]
