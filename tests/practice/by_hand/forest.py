import re
from fractions import Fraction
from statistics import mean, multimode

from tests.practice.printed import clear_best


def forest_out_of_bag(printed):
    truth = dict(zip(map(str, printed["Point"]), printed["Class"], strict=True))
    found = re.findall(r"Tree (\d) drew ([\d, ]+)\.", printed.text)
    drew = {tree: points.split(", ") for tree, points in found}
    assert all(len(sample) == len(truth) for sample in drew.values())
    verdicts = {}
    for n, point in enumerate(truth):
        if votes := [printed[f"Tree {tree} says"][n] for tree in drew if point not in drew[tree]]:
            (verdicts[point],) = multimode(votes)
    wrong = {point for point in verdicts if verdicts[point] != truth[point]}
    return {
        "missed": (1 - Fraction(1, len(truth))) ** len(truth),
        "out": set(truth) - set(drew[str(printed.number("out of bag for tree #"))]),
        "wrong": wrong,
        "error": Fraction(len(wrong), len(verdicts)),
    }


def gradient_boosting_round(printed):
    x, t, rate = printed["$x$"], list(map(Fraction, printed["$t$"])), printed.number("ν = #")
    r = [own - mean(t) for own in t]
    k = clear_best(
        {k: -sum((v - mean(leaf)) ** 2 for leaf in (r[:k], r[k:]) for v in leaf) for k in (1, 2, 3)}
    )
    left, right = mean(r[:k]), mean(r[k:])
    F = [mean(t) + rate * (left if n < k else right) for n in range(4)]
    return {
        "mean": mean(t),
        **dict(zip(printed["Point"], r, strict=True)),
        "split": f"x ≤ {(x[k - 1] + x[k]) / 2:g}",
        "left": left,
        "right": right,
        "low": F[0],
        "high": F[-1],
        "cost": sum((a - b) ** 2 for a, b in zip(t, F, strict=True)) / 2,
    }
