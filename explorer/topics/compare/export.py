"""One classifier's cross-validation as a script."""

from explorer.core.adapter import MIN_SCORE
from explorer.core.measures import groups_argument
from explorer.data.sample import Sample
from explorer.topics.compare.classifiers import fit_and_code, levels_of
from explorer.topics.compare.setup import ClassifierSpec


def _fit_lines(sample: Sample, spec: ClassifierSpec, *also: str) -> list[str]:
    call = fit_and_code(spec, sample)[1]
    used = {word.split()[-1] for word in call.replace("=", " ").split("(")[:-1]}
    names = {name for name in used if name.startswith(("fit_", "RBF"))}
    return [
        f"from algorithms import {', '.join(sorted({*names, *also}))}",
        f"\n\ndef fit(X, y):\n    return {call}\n\n",
    ]


def fit_script(sample: Sample, spec: ClassifierSpec, *also: str) -> str:
    """Fits one classifier to all the training points, as a `model` that takes X as it is."""
    if spec.user:
        return ""
    arguments = f"{levels_of(sample, spec)}, standardize={spec.standardize}"
    lines = [
        "from types import SimpleNamespace\n",
        "from algorithms.evaluation.preparation import fit_preparation",
        *_fit_lines(sample, spec, *also),
        f"prepare = fit_preparation(X, {arguments})",
        "fitted = fit(prepare(X), y)",
        "model = SimpleNamespace(predict=lambda X: fitted.predict(prepare(X)))",
    ]
    return "\n".join(lines)


def script(sample: Sample, spec: ClassifierSpec, folds: int) -> str:
    """Cross-validates one classifier, leaving each point's `guess` and `scores`, and `errors`."""
    if spec.user:
        return ""
    lines = [fit_script(sample, spec, "roc_curve", "stratified_folds"), "", "inputs = X"]
    if levels := levels_of(sample, spec):
        lines += [
            f"levels = {levels}",
            "indicators = [X[:, [j]] == np.arange(1, count) for j, count in levels.items()]",
            "inputs = np.hstack([np.delete(X, list(levels), axis=1), *indicators])",
        ]
    lines += [
        f"folds = stratified_folds(y, {folds}, np.random.RandomState(0){groups_argument(sample)})",
        f"guess, scores = np.empty_like(y), np.full((len(y), {len(sample.classes)}), {MIN_SCORE})",
        f"for k in range({folds}):",
        "    test = folds == k",
        "    train, held = inputs[~test], inputs[test]",
    ]
    if spec.standardize:
        lines += [
            "    mean, sd = train.mean(0), np.where(np.ptp(train, axis=0) > 0, train.std(0), 1)",
            "    train, held = (train - mean) / sd, (held - mean) / sd",
        ]
    lines += [
        "    on_fold = fit(train, y[~test])",
        "    guess[test] = on_fold.predict(held)",
        f"    own = np.maximum(on_fold.{spec.score_method}(held), {MIN_SCORE})",
        "    scores[np.ix_(test, on_fold.classes)] = own if own.ndim > 1 else np.c_[-own, own] / 2",
        f"errors = [np.mean((guess != y)[folds == k]) for k in range({folds})]",
    ]
    return "\n".join(lines)
