"""What Share saves says what the page says."""

import csv
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer.data.real import real_table
from explorer.figures.text import tex
from explorer.session.exports import export, exports_of
from explorer.topics import PAGES, topic_of
from tests.topics.support import (
    PAGES_WITH_DATA,
    as_chosen,
    curve,
    drawn,
    from_file,
    sample,
    scene,
    uploaded,
    view_names,
)


def repeated_rows():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(24, 3)), columns=["a", "b", "c"])
    frame["t"] = frame["a"] + 2 * frame["b"] + random.normal(size=24)
    frame["label"] = np.where(frame["t"] + random.normal(size=24) > 0, "yes", "no")
    return uploaded("thrice.csv", pd.concat([frame] * 3, ignore_index=True))


TABLES = repeated_rows()
DATA = {
    "defaults": "",
    "penguins": "data=penguins&features=all",
    "folds": "data=iris&features=all&split=all",
    "copies": "data=file:thrice.csv&features=all&split=all",
}
CASES = [
    pytest.param(page, DATA[name], id=f"{page}-{name}", marks=[pytest.mark.long] * bool(DATA[name]))
    for name in DATA
    for page in (PAGES_WITH_DATA if DATA[name] else PAGES)
    if "split" not in DATA[name] or topic_of(page).source.kind != "unlabelled"
    if page != "practice"  # which has nothing to export
]
# For each view: numbers of its page, each with the start of the column that must hold it.
ERRORS = {"train_error": "Training error", "test_error": "Test error"}
RACE = {"generative_error": "Generative", "discriminative_error": "Discriminative"}
ON_CURVE = {
    "regression/fit": ERRORS,
    "regression/weights": {"max_weight": "Value"},
    "regression/size": ERRORS,
    "regression/penalty": ERRORS,
    "bayesian-fit/prior": ERRORS,
    "bayesian-fit/evidence": {"log_evidence": "ln evidence", "best_degree": "Degree"},
    "regularization/corners": {"w1": "w₁", "w2": "w₂", "constraint_size": "Constraint τ"},
    "regularization/validation": {"cv_error": "Cross-validated error", "best_ln_lambda": "ln λ"},
    "regularization/variance": {
        "bias_squared": "Bias²",
        "variance": "Variance",
        "noise": "Noise",
        "expected_error": "Expected error",
    },
    "descent/batch": {"cost": "Cost J", "initial_cost": "Cost J"},
    "descent/rate": {"cost": "J at step"},
    "descent/lms": {"cost": "Cost J"},
    "descent/likelihood": {"log_likelihood": "Log-likelihood"},
    "probability/joint": {"marginal": "late"},
    "probability/bayes": {"posterior": "Posterior", "evidence": "Evidence"},
    "bayes/posterior": ERRORS,
    "bayes/densities": {"posterior": "P(B | x)", "likelihood": "p(x | B)"},
    "bayes/threshold": {"threshold_error": "P(error)", "best_error": "Bayes error"},
    "bayes/limits": {"test_error": "Test error"},
    "naive-bayes/correlation": {
        "test_error": "Test error",
        "expected_error": "Predicted error",
    },
    "naive-bayes/dimension": {
        "full_error": "Full",
        "shared_error": "Shared",
        "naive_error": "Naive",
        "best_error": "Bayes error",
    },
    "generative/learning": RACE,
    "generative/rematch": RACE,
    "knn/vote": ERRORS,
    "knn/units": ERRORS,
    "knn/dimensions": {"test_error": "Test error", "distance_ratio": "Nearest"},
    "logistic/probability": {"cross_entropy": "Cross-entropy", "length": "Length"},
    "logistic/perceptron": {"train_error": "Training error", "updates": "Update"},
    "trees/gain": {"best_score": "Gini gain"},
    "trees/depth": ERRORS,
    "trees/prune": {"train_error": "Training error", "cv_error": "Cross-validated error"},
    "forest/bagging": {"oob_error": "Out-of-bag", "test_error": "Test", "tree_error": "One tree"},
    "forest/random": {"test_error": "Test error", "correlation": "Correlation"},
    "forest/tree": ERRORS,
    "svm/margin": ERRORS,
    "svm/kernels": ERRORS,
    "svm/smo": {"dual": "Dual", "optimum": "Optimum"},
    "adaboost/rounds": ERRORS,
    "adaboost/bound": {**ERRORS, "bound": "Bound"},
    "adaboost/margins": {**ERRORS, "min_margin": "Smallest margin"},
    "compare/maps": {"cv_error": "Cross-validated error"},
    "compare/errors": {"cv_error": "Error", "error_sd": "SD across folds"},
    "compare/roc": {
        "true_positive_rate": "True positive",
        "false_positive_rate": "False positive",
        "auc": "AUC",
    },
    "clustering/kmeans": {"cost": "Cost J"},
    "clustering/restarts": {"cost": "Cost J", "lowest_cost": "Lowest so far"},
    "clustering/em": {"log_likelihood": "Log-likelihood"},
    "clustering/k": {"cost": "Cost J"},
    "pca/line": {"variance": "Variance", "error": "Reconstruction error"},
    "pca/scree": {"kept_share": "Cumulative share"},
    "features": {"shuffled_error": "Test error, shuffled"},
}
# Where a curve is coarser than its slider, a stop that both have.
ON_A_STOP = {
    "regression/penalty": "lnlambda=-2",
    "bayesian-fit/prior": "spread=3",
    "bayes/posterior": "prior=0.3",
    "svm/kernels": "gamma=1",
}


def in_formula(picture, value):

    return tex(value) in picture.formula


def bar_texts(picture):
    return [float(text.replace("−", "-")) for text in picture.side.traces[-1]["text"]]


# The other views' numbers follow from their curves.
FROM_CURVE = {
    "regression/shrinkage": lambda s, t: np.sum(t["Value"][1:] == 0) == s["zero_weights"],
    "bayesian-fit/band": lambda s, t: np.allclose(t["Posterior mean"], s.side.traces[-1]["y"]),
    "bayesian-fit/curves": lambda s, t: in_formula(s, t["Posterior SD"][1]),
    "regularization/paths": lambda s, t: any(
        np.allclose(row, s.details()[0].columns["Weight"][1:])
        for row in t.filter(like="Weight of").values
    ),
    "probability/cause": lambda s, t: np.allclose(t["P(burn)"], bar_texts(s), atol=1e-3),
    "probability/words": lambda s, t: in_formula(s, t.iloc[0, 1]),
    "bayes/shapes": lambda s, t: np.allclose(t.iloc[:, 1].dropna(), curve(s.side, "Own Σ")[1]),
    "naive-bayes/factors": lambda s, t: all(
        np.trapezoid(rows.iloc[:, 2], rows["Value"].astype(float)) == pytest.approx(0.8, abs=0.3)
        for _, rows in t.groupby("Feature")
        if len(rows) > 30
    ),
    "naive-bayes/shares": lambda s, t: in_formula(s, t["Log-odds"].sum()),
    "generative/weights": lambda s, t: in_formula(s, t["Naive Bayes"][1]),
    "generative/indicators": lambda s, t: np.allclose(t.iloc[:, 1], (t["t·y(x)"] - 1) ** 2 / 2),
    "logistic/losses": lambda s, t: np.allclose(t["Squared loss"], (1 - t["t·y(x)"]) ** 2),
    "network/forms": lambda s, t: in_formula(s, t["Cross-entropy E"][80]),
    "network/units": lambda s, t: np.allclose(t.iloc[:, 1], bar_texts(s), rtol=0.01),
    "trees/chance": lambda s, t: in_formula(s, t["Gini gain"].max()),
    "trees/categories": lambda s, t: in_formula(s, t["Gain"].max()),
    "forest/boosting": lambda s, t: in_formula(s, np.sum(t["Residual before this round"] ** 2) / 2),
    "svm/dual": lambda s, t: in_formula(s, t["α"].sum()),
    "svm/line": lambda s, t: (
        t["Widest margin"].max() == pytest.approx(s["max_margin"], rel=0.1)
        if len(s.numbers) == 3
        else t["Widest margin"].max() < 0
    ),
    "adaboost/steps": lambda s, t: (
        t["Weight before"][t["The weak learner is"] == "wrong"].sum()
        == pytest.approx(s["weighted_error"])
    ),
    "pca/loadings": lambda s, t: np.allclose(t["Loading"], bar_texts(s), atol=0.005),
    "pca/classes": lambda s, t: t.filter(like="Fisher").values.sum() in (150, 342),
    "compare/confusion": lambda s, t: (
        1 - np.trace(counts := t.filter(like="Predicted").values) / counts.sum()
        == pytest.approx(s["cv_error"])
    ),
}
NO_CURVE = {"home/pages", "home/words", "generative/models", "trees/grow", "svm/lift"}


def saved(what, page, query, tables=None):
    return export(what, scene(page, query, tables), sample(page, query, tables))


def printed(text, capsys):
    exec(text, {})
    out = capsys.readouterr().out
    assert out.isascii()
    return dict(line.rsplit(": ", 1) for line in out.splitlines() if ": " in line)


def assert_prints_every_number(page, query, capsys):
    picture = scene(page, query, TABLES)
    text = export("script", replace(picture, peer=""), sample(page, query, TABLES))
    found = printed(text, capsys)
    assert "scipy" not in text
    for stat in picture.numbers:
        if stat.code or not np.isnan(stat.value):
            value = float(found[stat.key])
            assert value == pytest.approx(stat.value, 1e-7, 1e-9, True), (query, stat.key)
        if stat.code == repr(stat.value):
            assert f"# {stat.key} is copied from the page" in text


@pytest.mark.long
@pytest.mark.parametrize(("page", "data"), CASES)
def test_the_script_prints_every_number_of_the_page(page, data, capsys):
    for view in view_names(page, with_data=bool(data)):
        if f"{page}/{view}" != "home/pages":
            assert_prints_every_number(page, f"view={view}&{data}&{quick(page)}", capsys)


def quick(page):
    return {"compare": "folds=2&rounds=5", "trees": "resamples=3"}.get(page, "")


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("adaboost", "view=margins&flip=0.1"),
        ("bayesian-fit", "data=tips&split=all&seen=20"),
        ("bayesian-fit", "seen=0"),
        ("generative", "data=iris&split=all&far=true"),
        ("regression", drawn(*((k / 9, k * k % 5) for k in range(9)))),
        ("regression", drawn((0, 1), (1, 0), (0.5, 2))),
        ("svm", drawn(*((k / 9, k * k % 5, k == 0) for k in range(7)))),
        ("trees", "view=categories&data=penguins&split=all"),
        ("home", "view=words&word=10"),
    ],
)
def test_scripts_follow_drawings_and_other_settings(page, query, capsys):
    assert_prints_every_number(page, query, capsys)


@pytest.mark.parametrize(("page", "data"), CASES)
def test_the_curve_holds_the_numbers_of_the_page(page, data):
    for view in view_names(page, with_data=bool(data)):
        name = view if view == "features" else f"{page}/{view}"
        query = f"view={view}&{data}&{quick(page)}&{ON_A_STOP.get(name, '')}"
        picture = scene(page, query, TABLES)
        assert ("curve" in exports_of(picture, None)) == (name not in NO_CURVE), name
        if name in NO_CURVE:
            continue
        table = pd.read_csv(io.StringIO(export("curve", picture, None)))
        if name in FROM_CURVE:
            assert FROM_CURVE[name](picture, table), name
            continue
        for label, start in ON_CURVE[name].items():
            (column,) = (column for column in table if column.startswith(start))
            assert np.isclose(abs(table[column]), abs(picture[label]), 1e-6).any(), (name, label)


def test_scikit_learn_is_stopped_short_and_the_script_says_so(capsys):
    text = saved("script", "svm", "data=tips&kernel=poly&standardize=false")
    exec(text, {})
    assert "scikit-learn stopped short" in capsys.readouterr().out
    exec(saved("script", "svm", ""), {})
    assert "stopped short" not in capsys.readouterr().out
    assert "pip install /path/to/checkout" in text


def test_a_users_names_are_kept_and_ours_give_way():
    tables = from_file("names_like_ours.csv")
    header, *_ = csv.reader(
        io.StringIO(saved("data", "trees", as_chosen("trees", tables), tables)[1:])
    )
    assert sorted(header[:-2]) == ["Class", "Error", "Weight", "prediction", "set"]
    assert header[-2:] == ["set (2)", "prediction (2)"]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_the_separator(separator):
    labels = ["a;=1+1", "b\t@x", 'c;"=2', "d\n-3+4", "=5"]
    frame = pd.DataFrame(
        {"x;+1": np.sin(range(60)) + 2, "y": np.cos(range(60)) + 2, "k": labels * 12}
    )
    tables = uploaded("t.csv", frame)
    for what in ("data", "curve"):
        text = saved(what, "naive-bayes", "data=file:t.csv&target=k", tables)
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert any("1+1" in cell for cell in cells)
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]


@pytest.mark.parametrize("what", ["data", "curve", "script"])
def test_a_data_sets_credit_goes_with_its_exports(what):
    text = saved(what, "svm", "data=penguins").replace("\n# ", " ")
    assert real_table("penguins").credit in text
