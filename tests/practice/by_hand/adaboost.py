import re
from math import log, prod, sqrt


def stump(condition):
    j, sign, threshold = re.search(r"\$x_(\d) ([≤>]) (\S+)\$", condition).groups()

    def h(x):
        assert x[int(j) - 1] != float(threshold)
        return 1 if (x[int(j) - 1] > float(threshold)) == (sign == ">") else -1

    return h


def adaboost_round(printed):
    """The mistakes come to hold half of the weight, and so do the others."""
    h, D = stump(printed.text), dict(zip(printed["Point"], printed["$D$"], strict=True))
    rows = zip(D, printed["$x_1$"], printed["$x_2$"], printed["$t$"], strict=True)
    wrong = {name for name, x1, x2, t in rows if h((x1, x2)) != t}
    error = sum(D[name] for name in wrong)
    assert sum(D.values()) == 1
    assert 0 < error < 0.5
    return {
        "wrong": wrong,
        "error": error,
        "alpha": log(1 / error - 1) / 2,
        "Z": 2 * sqrt(error * (1 - error)),
        **{name: D[name] / (2 * (error if name in wrong else 1 - error)) for name in D},
    }


def adaboost_vote(printed):
    x, errors = printed.numbers(r"= (#,\ #)"), printed["$ε$"]
    alphas = [log(1 / error - 1) / 2 for error in errors]
    says = [stump(condition)(x) for condition in printed["+1 where"]]
    score = sum(alpha * h for alpha, h in zip(alphas, says, strict=True))
    assert abs(score) > 0.05
    assert set(says) == {-1, 1}
    return {
        **{f"a{m}": alpha for m, alpha in enumerate(alphas, 1)},
        "score": score,
        "class": "+1" if score > 0 else "−1",
        "bound": prod(sqrt(1 - (1 - 2 * error) ** 2) for error in errors),
    }
