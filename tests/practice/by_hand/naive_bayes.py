from math import log, prod
from statistics import NormalDist


def naive_bayes_smoothing(printed):
    rows, case, answers = printed.labelled_points(), printed.numbers(r"= (#,\ #)"), {}
    values = printed.numbers("category: #, #, # or #")
    for name in "AB":
        for j in (0, 1):
            padded = [x[j] for k, x in rows if k == name] + values  # one more of each value
            answers[f"p{j}{name}"] = padded.count(case[j]) / len(padded)
        prior = printed["Class"].count(name) / len(rows)
        answers[f"joint{name}"] = prior * answers[f"p0{name}"] * answers[f"p1{name}"]
    posterior = answers["jointB"] / (answers["jointA"] + answers["jointB"])
    assert abs(posterior - 0.5) > 0.01
    return answers | {"posterior": posterior}


def naive_bayes_log_odds(printed):
    """From the densities themselves."""
    factors = [printed["Points"]]
    for j, x in enumerate(printed.numbers(r"= (#,\ #)"), 1):
        shapes = zip(printed[f"Mean of $x_{j}$"], printed[f"SD of $x_{j}$"], strict=True)
        factors.append([NormalDist(mean, sd).pdf(x) for mean, sd in shapes])
    prior, first, second = (log(b / a) for a, b in factors)
    a, b = map(prod, zip(*factors, strict=True))
    assert abs(log(b / a)) > 0.05
    terms = {"prior": prior, "term1": first, "term2": second}
    return terms | {"a": log(b / a), "posterior": b / (a + b)}
