"""Probability by hand: the sum and product rules on a joint table, and Bayes' rule on a test."""

from random import Random

import numpy as np

from algorithms.bayes.probability import JointTable, update_on_tests
from explorer.practice.links import page_link
from explorer.practice.problem import Blank, Choose, Kind, Option, Problem, Step, require
from explorer.practice.text import cleaned, num

RAIN, LATE, ILL, WELL = (rf"\text{{{name}}}" for name in ("rain", "late", "ill", "well"))
PLUS = r"\text{+}"


def _draw_table(random: Random) -> JointTable:
    """In hundredths. One in five is of independent events."""
    if random.randrange(5) == 0:
        a, b = random.sample(range(1, 10), 2)
        return JointTable(np.outer([10 - a, a], [10 - b, b]) / 100)
    cells = np.diff([0, *sorted(random.sample(range(1, 100), 3)), 100])
    table = JointTable(cells.reshape(2, 2) / 100)
    require(cells.min() >= 4 and table.distance_from_independence > 0.0401)
    return table


def joint(random: Random) -> Problem:
    table = _draw_table(random)
    (neither, only_late), (only_rain, both) = table.joint.tolist()
    rain = table.row_marginal[1]
    late = table.column_marginal[1]
    product = table.if_independent[1, 1]
    (dry, wet), inverse = table.given_row[:, 1], table.turned.given_row[1, 1]
    independent = cleaned(table.distance_from_independence) == 0
    one_cell = "That is one cell. A marginal is the sum of a whole row or column."
    turned = "That is the other way round. Divide by the probability of what is given."
    undivided = "That is the joint probability. Divide it by the probability of what is given."
    steps = [
        Step(
            "Find the marginal probabilities.",
            [
                Blank("rain", f"$P({RAIN})$", rain, "", {one_cell: both}),
                Blank("late", f"$P({LATE})$", late, "", {one_cell: both}),
            ],
            "The sum rule: add the joint probabilities over the other variable.",
            [
                f"$P({RAIN}) = {num(only_rain)} + {num(both)} = {num(rain)}$",
                f"$P({LATE}) = {num(only_late)} + {num(both)} = {num(late)}$",
            ],
        ),
        Step(
            "Find the conditional probabilities.",
            [
                Blank(
                    key,
                    label,
                    value,
                    f"{both} / {by}",
                    {turned: f"{both} / {other}", undivided: both},
                )
                for key, label, value, by, other in (
                    ("wet", rf"$P({LATE} \mid {RAIN})$", wet, "rain", "late"),
                    ("inverse", rf"$P({RAIN} \mid {LATE})$", inverse, "late", "rain"),
                )
            ],
            r"The product rule: $P(A \mid B) = P(A, B)/P(B)$.",
            [
                rf"$P({LATE} \mid {RAIN}) = {num(both)}/{num(rain)} = {num(wet)}$",
                rf"$P({RAIN} \mid {LATE}) = {num(both)}/{num(late)} = {num(inverse)}$",
            ],
        ),
        Step(
            f"What would $P({RAIN}, {LATE})$ be if the two were independent, with these marginals?",
            [Blank("product", f"$P({RAIN}, {LATE})$", product, "rain * late")],
            "For independent events, the joint probability is the product of the marginals.",
            [f"${num(rain)} × {num(late)} = {num(product)}$"],
        ),
        Step(
            "Are the weather and the bus independent?",
            Choose(
                "verdict",
                [Option("Independent"), Option("Dependent")],
                "Independent" if independent else "Dependent",
                ["0.001", f"abs(product - {both})"],
            ),
            "Compare your last answer with the table.",
            [
                f"The table has {num(both)}, which is {'' if independent else 'not '}the product."
                f" So they are {'in' if independent else ''}dependent."
            ],
        ),
    ]
    return Problem(
        "The table gives the joint probability of the day's weather and of how the bus runs.",
        {"": ["Bus on time", "Bus late"], "Dry": [neither, only_late], "Rain": [only_rain, both]},
        steps,
        page_link("probability", rain=cleaned(rain), wet=cleaned(wet), dry=cleaned(dry)),
    )


def positive_test(random: Random) -> Problem:
    percents = (
        random.choice((1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25)),
        *random.sample((60, 70, 75, 80, 84, 85, 88, 90, 92, 94, 95, 96, 98), 2),
    )
    prior, sensitivity, specificity = (percent / 100 for percent in percents)
    first, second = update_on_tests(prior, sensitivity, specificity, [True, True])
    (false, true), alarm = first.outcomes.joint[:, 1], cleaned(1 - specificity)
    posterior = first.posterior[1]
    require(second.posterior[1] < 0.97)
    no_prior = "You have left out the prior."
    steps = [
        Step(
            "Find the probability of being ill and testing positive, and of being well and"
            " testing positive.",
            [
                Blank("true", f"$P({ILL}, {PLUS})$", true, "", {no_prior: sensitivity}),
                Blank(
                    "false",
                    f"$P({WELL}, {PLUS})$",
                    false,
                    "",
                    {
                        no_prior: alarm,
                        "The well test positive at 1 minus the specificity.": (1 - prior)
                        * specificity,
                    },
                ),
            ],
            "The product rule: each is a prior times a likelihood.",
            [
                f"$P({ILL}, {PLUS}) = {prior} × {sensitivity} = {num(true)}$",
                f"$P({WELL}, {PLUS}) = (1 - {prior}) × (1 - {specificity}) = {num(false)}$",
            ],
        ),
        Step(
            "Find the evidence: the probability of a positive test.",
            [Blank("evidence", f"$P({PLUS})$", first.evidence, "true + false")],
            "The sum rule: whoever tests positive is either ill or well.",
            [f"$P({PLUS}) = {num(true)} + {num(false)} = {num(first.evidence)}$"],
        ),
        Step(
            "Someone tests positive. Find the probability that they are ill.",
            [
                Blank(
                    "posterior",
                    rf"$P({ILL} \mid {PLUS})$",
                    posterior,
                    "true / evidence",
                    {
                        rf"That is the likelihood, $P({PLUS} \mid {ILL})$.": sensitivity,
                        no_prior: sensitivity / (sensitivity + alarm),
                    },
                )
            ],
            "Bayes' rule: divide the joint probability by the evidence.",
            [rf"$P({ILL} \mid {PLUS}) = {num(true)}/{num(first.evidence)} = {num(posterior)}$"],
        ),
        Step(
            "They test positive again, and the tests err independently. Find the probability now.",
            [
                Blank(
                    "again",
                    rf"$P({ILL} \mid {PLUS}, {PLUS})$",
                    second.posterior[1],
                    f"1 / (1 + (1 - posterior) * {alarm} / (posterior * {sensitivity}))",
                    {"The first posterior is the prior of the second test.": "posterior"},
                )
            ],
            "Use Bayes' rule again, with your last answer as the prior.",
            [
                f"The evidence is ${num(posterior)} × {sensitivity}"
                f" + {num(1 - posterior)} × {alarm} = {num(second.evidence)}$.",
                f"${num(posterior)} × {sensitivity}/{num(second.evidence)}"
                f" = {num(second.posterior[1])}$",
            ],
        ),
    ]
    return Problem(
        "Of all people, {}% have a certain illness. A test is positive for {}% of the ill (its"
        " sensitivity), and negative for {}% of the well (its specificity).".format(*percents),
        {},
        steps,
        page_link(
            "probability",
            view="bayes",
            prior=prior,
            sensitivity=sensitivity,
            specificity=specificity,
        ),
    )


KINDS = [
    Kind("probability-joint", "Marginals and conditionals", joint),
    Kind("probability-test", "Bayes' rule on a positive test", positive_test),
]
