from math import dist, log
from statistics import NormalDist, fmean

from tests.practice.printed import clear_best


def bayes_posterior(printed):
    x, (prior_a, prior_b) = float(printed.number("x = #")), printed["Prior"]
    shapes = zip(printed["Mean $μ$"], printed["SD $σ$"], strict=True)
    a, b = (NormalDist(mean, sd).pdf(x) for mean, sd in shapes)
    evidence = prior_a * a + prior_b * b
    belief = {"A": prior_a * a / evidence, "B": prior_b * b / evidence}
    answers = {"pA": a, "pB": b, "evidence": evidence, "posterior": belief["B"]}
    return answers | {"class": clear_best(belief, lead=0.05)}


def bayes_boundary(printed):
    """The log-odds are linear, so three places give them."""
    rows = printed.labelled_points()
    own = {name: [x for k, x in rows if k == name] for name in "AB"}
    mean = {name: [fmean(values) for values in zip(*own[name], strict=True)] for name in "AB"}
    variance = fmean(dist(x, mean[k]) ** 2 for k, x in rows) / 2
    assert len({x for _, x in rows}) == len(rows)
    assert dist(mean["A"], mean["B"]) >= 2

    def log_odds(*x):
        a, b = (log(len(own[k])) - dist(x, mean[k]) ** 2 / (2 * variance) for k in "AB")
        return b - a

    return {
        "prior": len(own["B"]) / len(rows),
        **{f"m{name}{j + 1}": mean[name][j] for name in "AB" for j in (0, 1)},
        "variance": variance,
        "w0": log_odds(0, 0),
        "w1": log_odds(1, 0) - log_odds(0, 0),
        "w2": log_odds(0, 1) - log_odds(0, 0),
    }
