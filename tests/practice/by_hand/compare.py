def compare_rates(printed):
    assert printed[""] == ["Predicted positive", "Predicted negative"]
    (tp, fn), (fp, tn) = printed["Truly positive"], printed["Truly negative"]
    assert tp + fn + fp + tn == printed.number("tested on # cases")
    return {
        "accuracy": (tp + tn) / (tp + fn + fp + tn),
        "tpr": tp / (tp + fn),
        "fpr": fp / (fp + tn),
        "precision": tp / (tp + fp),
        "f1": 2 * tp / (2 * tp + fp + fn),
    }


def compare_roc(printed):
    cases, theta = (
        list(zip(printed["Class"], printed["Score"], strict=True)),
        printed.number("above #"),
    )
    positive, negative = ([score for k, score in cases if k == sign] for sign in "+−")
    assert len({*positive, *negative, theta}) == len(cases) + 1
    tp, fp = (sum(score > theta for score in scores) for scores in (positive, negative))
    pairs = sum(p > n for p in positive for n in negative)
    rates = {"tpr": tp / len(positive), "fpr": fp / len(negative)}
    return {
        "tp": tp,
        "fp": fp,
        **rates,
        "pairs": pairs,
        "auc": pairs / len(positive) / len(negative),
    }
