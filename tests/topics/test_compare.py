import numpy as np
import pytest
from sklearn import metrics
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from algorithms import stratified_folds
from explorer.topics.compare.setup import NAMES
from tests.topics.support import (
    assert_script_gives_the_numbers,
    curve,
    drawn,
    experiment,
    queries,
    run_script,
    sample,
    scene,
)


def column(picture, name="Error (share of points)"):
    columns = picture.details()[0].columns
    return dict(zip(columns["Classifier"], columns[name], strict=True))


def winner(picture):
    errors = column(picture)
    return min(errors, key=errors.get)


def matrix(picture):
    return np.transpose(list(picture.details()[0].columns.values())[1:])


@pytest.mark.long
def test_three_sets_have_three_winners():
    pictures = experiment("compare/no-free-lunch")
    assert winner(pictures[0]) == "Logistic"
    assert len(set(map(winner, pictures))) == 3
    assert all(winner(picture) in picture.caption for picture in pictures)
    rings = column(pictures[-1])
    assert rings["Logistic"] == max(rings.values()) > 0.45


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_the_three_additive_models_fail_on_xor(seed):
    errors = column(scene("compare", queries("compare/xor", seed=seed)[-1]))
    assert {name for name, error in errors.items() if error > 0.25} == {
        *("Naive Bayes", "Logistic", "AdaBoost")
    }


@pytest.mark.long
def test_only_the_two_that_measure_distance_suffer_from_unequal_units():
    before, after = map(column, experiment("compare/units"))
    assert {name for name in after if after[name] > before[name]} == {"SVM", "k-NN"}
    assert min(after[name] - before[name] for name in ("SVM", "k-NN")) > 0.15
    for name in ("Gaussian Bayes", "Naive Bayes", "Tree", "AdaBoost", "Forest"):
        assert after[name] == before[name]
    assert after["Logistic"] < 0.03


def test_a_lead_within_the_spread_does_not_last():
    before, after = experiment("compare/photo-finish")
    errors, spreads = column(before), column(before, "SD across folds")
    gaps = {name: errors[name] - errors["Logistic"] for name in errors if name != "Logistic"}
    close = sum(gap <= max(spreads[name], before["error_sd"]) for name, gap in gaps.items())
    assert min(gaps.values()) < before["error_sd"]
    assert winner(before) == "Logistic"
    assert f"over {close} of the other 8" in before.caption
    assert column(after)["Logistic"] > after["cv_error"]


def test_those_named_as_close_are_those_whose_spreads_are_written_out():
    picture = scene("compare", "view=errors&data=spirals&seed=1")
    assert "over Forest and AdaBoost is" in picture.caption
    assert [name in picture.formula for name in ("Forest", "AdaBoost", "Tree")] == [
        True,
        True,
        False,
    ]


@pytest.mark.long
def test_errors_below_the_best_possible_are_the_samples_luck():
    before, after = experiment("compare/beating-bayes")
    assert sum(error < before["best_error"] for error in column(before).values()) >= 4
    assert after["cv_error"] == pytest.approx(after["best_error"], abs=0.015)
    assert after["error_sd"] < before["error_sd"] / 2


def test_a_low_error_can_hide_a_rare_class_that_is_mostly_missed():
    before, after = experiment("compare/rare-class")
    missed, found = matrix(after)[1]
    assert after["cv_error"] == pytest.approx(0.09)
    assert before["cv_error"] > 0.2
    assert missed > 2 * found
    assert (missed + found) / 200 < after["cv_error"] + 0.02
    assert f"B taken for A, in {missed} of its {missed + found}" in after.caption
    assert len(curve(after.main, "Wrong when held out")[0]) == 18


def test_only_versicolor_and_virginica_are_confused():
    counts = matrix(experiment("compare/which-irises")[-1])
    assert counts[0, 0] == counts[0].sum() == counts[:, 0].sum()
    assert counts[1, 2] + counts[2, 1] > 0


def test_the_last_hits_are_the_dearest():
    few, some, most = experiment("compare/price-of-hits")
    assert few["true_positive_rate"] == pytest.approx(0.5, abs=0.06)
    assert round(most["true_positive_rate"], 2) == 0.98
    assert 0.25 < most["false_positive_rate"] <= 0.3
    assert (
        most["true_positive_rate"] - some["true_positive_rate"]
        < some["true_positive_rate"] - few["true_positive_rate"]
    )
    assert (np.diff(curve(most.main, "Logistic")) >= 0).all()


def test_no_threshold_rescues_a_line_on_xor():
    svm, logistic = experiment("compare/no-threshold-helps")
    alarms, hits = curve(logistic.main, "Logistic")
    assert svm["auc"] > 0.99
    assert 0.5 < logistic["auc"] < 0.62
    assert (hits - alarms).max() < 0.5


def test_finding_nearly_all_of_a_rare_class_costs_most_of_the_precision():
    few, _, most = experiment("compare/find-them-all")
    assert [round(own["precision"], 2) for own in (few, most)] == [0.87, 0.28]
    assert round(most["recall"], 2) == 0.98


def test_a_rare_class_lowers_the_precision_and_leaves_the_roc_curve():
    even, _, rare = experiment("compare/one-in-twenty")
    assert [round(own["precision"], 2) for own in (even, rare)] == [0.9, 0.35]
    assert rare["auc"] == pytest.approx(even["auc"], abs=0.02)
    assert rare["average_precision"] < even["average_precision"] - 0.2
    (TP, FP), (FN, TN) = list(rare.details()[0].columns.values())[1:]
    assert round(FP / (FP + TN), 1) == 0.1
    assert FP > TP + FN
    share, tpr, fpr = (TP + FN) / 2000, rare["recall"], FP / (FP + TN)
    assert rare["precision"] == pytest.approx(share * tpr / (share * tpr + (1 - share) * fpr))
    assert f"Of the {TP + FP} points called B, {TP} truly are" in rare.caption


@pytest.mark.parametrize("data", ["overlap&balance=0.2", "overlap&model=tree&alarms=0.3", "iris"])
def test_precision_and_recall_are_scikit_learns_and_the_scripts(data):
    by_threshold, by_recall = (f"view=roc&data={data}&chart={c}" for c in ("threshold", "curve"))
    names, steps, both = (
        run_script("compare", by_recall),
        *(scene("compare", query) for query in (by_threshold, by_recall)),
    )
    assert_script_gives_the_numbers(names, [*steps.numbers, *both.numbers])
    positive, lead = names["positive"], names["lead"]
    called = lead >= names["roc"].thresholds[names["best"]]
    assert steps["precision"] == pytest.approx(metrics.precision_score(positive, called))
    assert steps["recall"] == pytest.approx(metrics.recall_score(positive, called))
    area = metrics.average_precision_score(positive, lead)
    recall, precision = curve(both.side, "Precision–recall curve")
    assert [both["average_precision"], np.trapezoid(precision, recall)] == pytest.approx([area] * 2)
    for name, score in (("Precision", metrics.precision_score), ("Recall", metrics.recall_score)):
        x, y = (own.reshape(-1, 2) for own in curve(steps.side, name))
        wide = np.flatnonzero((x[:, 0] > x[:, 1] + 1e-9) & ~np.isnan(y[:, 0]))
        for k in wide[[0, len(wide) // 2, -1]]:
            assert y[k] == pytest.approx(score(positive, lead >= x[k].mean()))


def test_equal_leads_in_votes_are_one_threshold():
    picture = scene("compare", "view=roc&chart=curve&data=three&noise=1&model=knn")
    votes = 5 * picture.curve().columns["Threshold"]
    assert len(votes) == len(set(votes.round())) > 5


def test_with_no_point_called_positive_the_precision_is_unknown():
    picture = scene("compare", "view=roc&chart=threshold&data=overlap&model=tree&depth=1&alarms=0")
    assert (picture["recall"], np.isnan(picture["precision"])) == (0, True)
    assert "0/0" in picture.caption


@pytest.mark.parametrize(
    ("model", "peer"),
    [
        ("bayes", QuadraticDiscriminantAnalysis(tol=1e-9)),
        ("naive-bayes", GaussianNB()),
        ("logistic", LogisticRegression(tol=1e-9)),
        ("knn", KNeighborsClassifier(5)),
        ("svm", OneVsRestClassifier(SVC(gamma=0.5, tol=1e-6))),
    ],
)
def test_the_confusion_matrix_is_scikit_learns_on_the_same_folds(model, peer):
    query = f"view=confusion&data=iris&model={model}"
    data = sample("compare", query)
    folds = PredefinedSplit(
        stratified_folds(data.y, 5, np.random.RandomState(0), groups=data.groups)
    )
    guess = cross_val_predict(make_pipeline(StandardScaler(), peer), data.X, data.y, cv=folds)
    assert (matrix(scene("compare", query)) == metrics.confusion_matrix(data.y, guess)).all()


@pytest.mark.long
@pytest.mark.parametrize("model", NAMES)
def test_each_classifiers_script_gives_the_pages_numbers_on_mixed_columns(model):
    query = f"view=roc&data=tips&target=day&folds=2&model={model}"
    assert_script_gives_the_numbers(run_script("compare", query), scene("compare", query).numbers)


def test_a_class_of_one_point_is_always_missed_when_held_out():
    points = [(k / 9, k % 3, k % 2) for k in range(10)]
    picture = scene("compare", f"view=confusion&data=three&{drawn(*points, (2, 2, 2))}")
    assert matrix(picture)[2].sum() == 1
    assert matrix(picture)[2, 2] == 0


def test_maps_of_more_than_two_features_say_what_they_show():
    assert "2 more features follow" in scene("compare", "data=iris&features=all").main.note
    assert scene("compare", "data=iris&features=").main.note == ""
