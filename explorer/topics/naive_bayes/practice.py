"""Naive Bayes by hand: a smoothed posterior from counts, and the log-odds of Gaussian factors."""

import math
from random import Random

import numpy as np

from algorithms.bayes.naive_bayes import fit_naive_bayes, log_odds_shares
from algorithms.types import Floats, Ints
from explorer.practice.links import live_link
from explorer.practice.points import class_table
from explorer.practice.problem import Blank, Kind, Problem, Step, require
from explorer.practice.text import factor, num, ratio, total, vector

VALUES = (1, 2, 3, 4)  # a histogram of eight rows has four bins, so the live picture has one each
X = r"\mathbf{x}"
NO_PRIOR = "You have left out the priors."


def _draw_counts(random: Random) -> tuple[Floats, Ints, list[int]]:
    """Eight rows, in which every value occurs, and a case with exactly one count of zero."""
    size = random.choice((3, 5))
    y = [0] * size + [1] * (8 - size)
    while True:
        columns = [
            random.sample([*VALUES, *(random.choice(VALUES) for _ in VALUES)], 8) for _ in "12"
        ]
        case = [random.choice(VALUES) for _ in columns]
        pairs = list(zip(columns, case, strict=True))
        if sum((v not in x[:size]) + (v not in x[size:]) for x, v in pairs) == 1:
            return np.array(columns, float).T, np.array(y), case


def smoothed_posterior(random: Random) -> Problem:
    rows, y, case = _draw_counts(random)
    model = fit_naive_bayes(rows, y, categorical=(0, 1), smoothing=1)
    factors = np.exp(model.likelihood.log_factors([case])[0])  # feature, class
    joint, belief = np.exp(model.log_joint([case])[0]), model.posterior([case])[0, 1]
    require(abs(belief - 0.5) > 0.02)
    sizes = np.bincount(y).tolist()
    counts = [(rows[y == k] == case).sum(axis=0).tolist() for k in (0, 1)]

    def factors_step(k: int, name: str) -> Step:
        labels = [rf"P(x_{j} = {value} \mid {name})" for j, value in enumerate(case, 1)]
        return Step(
            f"Find the smoothed factors of class {name}.",
            [
                Blank(
                    f"p{j}{name}",
                    f"${labels[j]}$",
                    factors[j, k],
                    "",
                    {
                        "That is not smoothed. Add 1 to every count.": count / sizes[k],
                        "Each of the 4 values gains 1, so the total gains 4.": (count + 1)
                        / (sizes[k] + 1),
                        "The total grows too, by 1 for each value.": (count + 1) / sizes[k],
                    },
                )
                for j, count in enumerate(counts[k])
            ],
            f"Count the rows of class {name} that have the value, and add 1. Divide by the number"
            f" of rows of class {name}, plus the number of values.",
            [
                f"${labels[j]} = ({count} + 1)/({sizes[k]} + 4) = {ratio(factors[j, k])}$"
                for j, count in enumerate(counts[k])
            ],
        )

    steps = [
        factors_step(0, "A"),
        factors_step(1, "B"),
        Step(
            "Find the joint probability of the case and each class.",
            [
                Blank(
                    f"joint{name}",
                    f"$P({X}, {name})$",
                    joint[k],
                    f"{sizes[k] / 8} * p0{name} * p1{name}",
                    {NO_PRIOR: f"p0{name} * p1{name}"},
                )
                for k, name in enumerate("AB")
            ],
            "Multiply the class's two factors and its prior, which is its share of the rows.",
            [
                f"$P({X}, {name}) = {sizes[k]}/8 × {ratio(factors[0, k])} × {ratio(factors[1, k])}"
                f" = {num(joint[k])}$"
                for k, name in enumerate("AB")
            ],
        ),
        Step(
            "Find the posterior of B.",
            [
                Blank(
                    "posterior",
                    rf"$P(B \mid {X})$",
                    belief,
                    "jointB / (jointA + jointB)",
                    {
                        NO_PRIOR: "p0B * p1B / (p0A * p1A + p0B * p1B)",
                        "Divide by the sum of both joint probabilities.": "jointB",
                        "That is the posterior of A.": 1 - belief,
                    },
                )
            ],
            "Divide B's joint probability by the sum of both.",
            [rf"$P(B \mid {X}) = {num(joint[1])}/({total(joint)}) = {num(belief)}$"],
        ),
    ]
    return Problem(
        "Each of two features is a category: 1, 2, 3 or 4. Naive Bayes is fitted to these eight"
        " cases with Laplace smoothing, which adds 1 to each value's count. The priors are not"
        f" smoothed. Classify the case ${X} = {vector(case)}$.",
        class_table(rows, y),
        steps,
        live_link("naive-bayes", rows, y, density="histogram", ask="{},{}".format(*case)),
        live_note="Each value has a bin 0.75 wide, so a density here is your factor over 0.75.",
    )


def gaussian_log_odds(random: Random) -> Problem:
    means = np.array([[random.randint(-2, 2) for _ in "12"] for _ in "AB"], float)
    sds = np.array([[random.choice((1, 2)) for _ in "12"] for _ in "AB"], float)
    case, sizes = np.array([random.randint(-2, 2) for _ in "12"], float), random.sample((2, 4), 2)
    z = (case - means) / sds
    require(abs(z).max() <= 2.5 and (sds[0] != sds[1]).any() and (means[0] != means[1]).all())
    corners = np.array([(1, 1), (-1, -1), (1, -1), (-1, 1)])  # with mean 0 and SD 1, in 2 or 4
    rows = np.vstack([means[k] + sds[k] * corners[:size] for k, size in enumerate(sizes)])
    y = np.repeat([0, 1], sizes)
    model = fit_naive_bayes(rows, y)
    prior, *terms = log_odds_shares(model, case, 1, 0).tolist()
    log_odds, belief = prior + sum(terms), model.posterior([case])[0, 1]
    require(0.1 < abs(log_odds) < 3.5 and min(map(abs, terms)) > 0.05)
    no_sd = r"The densities differ in their factor $1/σ$ too."
    steps = [
        Step(
            "Find the log-odds of B against A, from the priors alone.",
            [
                Blank(
                    "prior",
                    r"$\ln(P(B)/P(A))$",
                    prior,
                    "",
                    {"Use the natural logarithm.": prior / math.log(10), "B goes on top.": -prior},
                )
            ],
            "Each prior is the class's share of the points.",
            [rf"$\ln({sizes[1]}/{sizes[0]}) = {num(prior)}$"],
        ),
        Step(
            r"Find each feature's term, $\ln(p(x_j \mid B)/p(x_j \mid A))$.",
            [
                Blank(
                    f"term{j + 1}",
                    f"Term of $x_{j + 1}$",
                    term,
                    "",
                    {"B goes on top.": -term}
                    | (
                        {no_sd: (z[0, j] ** 2 - z[1, j] ** 2) / 2} if sds[0, j] != sds[1, j] else {}
                    ),
                )
                for j, term in enumerate(terms)
            ],
            r"With $z = (x - μ)/σ$ for each class, the term is $\ln(σ_A/σ_B) + (z_A^2 - z_B^2)/2$.",
            [
                rf"$x_{j + 1}$: $\ln({num(sds[0, j])}/{num(sds[1, j])})"
                f" + ({factor(z[0, j])}^2 - {factor(z[1, j])}^2)/2 = {num(term)}$"
                for j, term in enumerate(terms)
            ],
        ),
        Step(
            "Find the posterior log-odds of B against A.",
            [Blank("a", "$a$", log_odds, "prior + term1 + term2", {NO_PRIOR: "term1 + term2"})],
            "The factors multiply, so their logarithms add.",
            [f"$a = {total([prior, *terms])} = {num(log_odds)}$"],
        ),
        Step(
            "Find the posterior of B.",
            [
                Blank(
                    "posterior",
                    rf"$P(B \mid {X})$",
                    belief,
                    "1 / (1 + exp(-a))",
                    {"That is the posterior of A.": 1 - belief, "Those are the odds.": "exp(a)"},
                )
            ],
            r"The logistic function turns log-odds into a probability: $1/(1 + \exp(-a))$.",
            [rf"$1/(1 + \exp({num(-log_odds)})) = {num(belief)}$"],
        ),
    ]
    table: dict[str, list[str] | list[float]] = {
        "Class": ["A", "B"],
        "Points": [*map(float, sizes)],
    }
    for j in (0, 1):
        table |= {
            f"Mean of $x_{j + 1}$": means[:, j].tolist(),
            f"SD of $x_{j + 1}$": sds[:, j].tolist(),
        }
    return Problem(
        "Naive Bayes has fitted a Gaussian to each feature in each class. Classify the point"
        f" ${X} = {vector(case)}$.",
        table,
        steps,
        live_link("naive-bayes", rows, y, ask="{:g},{:g}".format(*case)),
    )


KINDS = [
    Kind("naive-bayes-smoothing", "A smoothed posterior", smoothed_posterior),
    Kind("naive-bayes-log-odds", "Log-odds from Gaussian factors", gaussian_log_odds),
]
