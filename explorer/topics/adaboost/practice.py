"""AdaBoost by hand: one round's error, vote weight and new weights, and the vote of three."""

from itertools import islice
from random import Random

import numpy as np

from algorithms.boosting.adaboost import Round, boost
from algorithms.boosting.stumps import Stump
from algorithms.types import Floats
from explorer.figures.marks import rings, xy
from explorer.figures.palette import ACCENT
from explorer.practice.links import live_link
from explorer.practice.plots import level_line, plane_axes, target_figure
from explorer.practice.points import integer_grid, letters_of, point_options, target_table
from explorer.practice.problem import Blank, Choose, Kind, Option, Problem, Step, require
from explorer.practice.text import factor, listing, num, ratio, signs, total, vector

LETTERS = "PQRSUV"  # D is taken
GRID = integer_grid(-2, 2)
AXES = plane_axes(-2, 2)
X = r"\mathbf{x}"
ALPHA_RULE = r"$α = \frac12 \ln((1 - ε)/ε)$"


def _draw(random: Random, count: int, rounds: int) -> tuple[Floats, Floats, list[Round]]:
    """Points, their targets, and first rounds that are neither perfect nor all one class."""
    points = np.array(sorted(random.sample(GRID, count)), float)
    t = np.array(random.sample([-1, 1] * (count // 2), count), float)
    run = []
    for latest in islice(boost(points, t), rounds):
        require(latest.error and latest.rule.questions)
        run.append(latest)
    require(len(run) == rounds)
    return points, t, run


def _rule(latest: Round) -> str:
    """Where the stump says +1."""
    assert isinstance(latest.rule, Stump)
    (cut,) = latest.rule.questions
    return f"$x_{cut.column + 1} {'≤' if latest.rule.left > 0 else '>'} {num(cut.threshold)}$"


def _alpha_blank(key: str, label: str, latest: Round, error: str) -> Blank:
    """`error` is a number, or an earlier blank."""
    odds = f"(1 - {error}) / ({error})"
    mistakes = {
        "Halve the logarithm.": f"ln({odds})",
        r"Use ln, not $\log_2$.": f"log2({odds}) / 2",
        r"Use ln, not $\log_{10}$.": f"ln({odds}) / ln(10) / 2",
        "The ratio is upside down.": f"-ln({odds}) / 2",
    }
    follows = f"ln({odds}) / 2" if error.isalpha() else ""
    return Blank(key, label, latest.alpha, follows, mistakes)


def _alpha_working(name: str, latest: Round) -> str:
    return (
        rf"${name} = \frac12 \ln({ratio((1 - latest.error) / latest.error)}) = {num(latest.alpha)}$"
    )


def one_round(random: Random) -> Problem:
    points, t, (_, latest) = _draw(random, 6, 2)
    D, wrong, (cut,) = latest.distribution, latest.mistakes, latest.rule.questions
    missed = letters_of(wrong, LETTERS)
    kept = [name for name in LETTERS if name not in missed]
    moves = ["exp(alpha)" if is_wrong else "exp(-alpha)" for is_wrong in wrong]
    steps = [
        Step(
            "Mark the points that the stump gets wrong.",
            Choose(
                "wrong",
                point_options(points, LETTERS),
                missed,
                mistakes={"Those are the points that it gets right.": kept},
            ),
            "Find $h$ for each point, and compare it with the point's $t$.",
            [f"$h$ differs from $t$ at {listing(missed)}."],
        ),
        Step(
            "Find its weighted error.",
            [
                Blank(
                    "error",
                    "$ε$",
                    latest.error,
                    "",
                    {"Add up weights; do not count points.": wrong.mean()},
                )
            ],
            "Add up the weights $D$ of its mistakes.",
            [f"$ε = {' + '.join(map(ratio, D[wrong]))} = {num(latest.error)}$"],
        ),
        Step(
            "Find its vote weight.",
            [_alpha_blank("alpha", "$α$", latest, "error")],
            ALPHA_RULE,
            [_alpha_working("α", latest)],
        ),
        Step(
            r"Each weight is multiplied by $\exp(-α\,t\,h)$. Find their sum, the normaliser.",
            [
                Blank(
                    "Z",
                    "$Z$",
                    latest.Z,
                    "error * exp(alpha) + (1 - error) * exp(-alpha)",
                    {"A mistake's weight grows.": "error * exp(-alpha) + (1 - error) * exp(alpha)"},
                )
            ],
            r"The mistakes weigh $ε$ and grow by $e^{α}$. The others shrink by $e^{-α}$.",
            [
                f"$Z = {num(latest.error)} × {num(np.exp(latest.alpha))}"
                f" + {num(1 - latest.error)} × {num(np.exp(-latest.alpha))} = {num(latest.Z)}$"
            ],
        ),
        Step(
            "Find the new weights, which add up to 1.",
            [
                Blank(name, name, new, f"{old} * {move} / Z", {"Divide by $Z$.": f"{old} * {move}"})
                for name, old, new, move in zip(LETTERS, D, latest.reweighted, moves, strict=True)
            ],
            r"$D ← D \exp(-α\,t\,h)/Z$. As a check, the mistakes now hold half of the weight.",
            [
                f"{name}: $({ratio(old)}) × {num(new / old * latest.Z)}/{num(latest.Z)}"
                f" = {ratio(new)} = {num(new)}$"
                for name, old, new in zip(LETTERS, D, latest.reweighted, strict=True)
            ],
        ),
    ]
    stump = level_line(np.eye(2)[cut.column], cut.threshold, name="Stump")
    return Problem(
        "In round 2 of AdaBoost, these points have the weights $D$. The weak learner is a stump:"
        f" $h = +1$ where {_rule(latest)}, and $h = -1$ elsewhere.",
        target_table(points, t, LETTERS) | {"$D$": [*map(ratio, D)]},
        steps,
        live_link("adaboost", points, t > 0, view="steps", move=7),
        target_figure(AXES, points, t, LETTERS, stump),
        [rings(*xy(points[wrong]), ACCENT, size=23, name="Mistakes")],
    )


def vote(random: Random) -> Problem:
    points, t, run = _draw(random, 8, 3)
    case, model = np.array(random.choice(GRID), float), run[-1].model
    require(all(case[cut.column] != cut.threshold for h in model.rules for cut in h.questions))
    votes = model.votes_at(case)
    h, score = np.sign(votes), float(votes.sum())
    require(np.ptp(h) and abs(score) > 0.1 and len({ratio(each.error) for each in run}) > 1)
    winner, other = signs([score, -score])
    halved = " * ".join(f"sqrt({each.error} * (1 - {each.error}))" for each in run)
    steps = [
        Step(
            "Find the vote weight of each stump.",
            [
                _alpha_blank(f"a{m}", f"$α_{m}$", each, ratio(each.error))
                for m, each in enumerate(run, 1)
            ],
            ALPHA_RULE,
            [_alpha_working(f"α_{m}", each) for m, each in enumerate(run, 1)],
        ),
        Step(
            rf"Find the weighted vote $\sum α_m h_m({X})$.",
            [
                Blank(
                    "score",
                    "Vote",
                    score,
                    " + ".join(f"{sign} * a{m}" for m, sign in enumerate(h, 1)),
                    {
                        "Weight each stump's answer by its $α$.": h.sum(),
                        "Check each stump's side.": -score,
                    },
                )
            ],
            f"Put ${X}$ into each stump. Add its $α$ if it says +1, and subtract it if not.",
            [f"The stumps say {listing(signs(h))}.", f"${total(votes)} = {num(score)}$"],
        ),
        Step(
            "Which class does the ensemble predict?",
            Choose(
                "class",
                [Option("−1"), Option("+1")],
                winner,
                ["0", "score"],
                {"The votes are weighted, so a majority can lose.": other}
                if h.sum() * score < 0
                else {},
            ),
            "It predicts the sign of the weighted vote.",
            [f"The vote is {'positive' if score > 0 else 'negative'}, so {winner}."],
        ),
        Step(
            "The training error is at most $Z_1 Z_2 Z_3$. Find this bound.",
            [Blank("bound", "Bound", run[-1].bound, "", {"Each $Z$ has the factor 2.": halved})],
            r"$Z = 2\sqrt{ε(1 - ε)}$",
            [f"${' × '.join(factor(each.Z) for each in run)} = {num(run[-1].bound)}$"],
        ),
    ]
    return Problem(
        "Three rounds of AdaBoost gave these stumps, with the weighted errors $ε$. Each says +1"
        f" where its condition holds, and −1 elsewhere. Classify the point ${X} = {vector(case)}$.",
        {
            "Round": ["1", "2", "3"],
            "+1 where": [_rule(each) for each in run],
            "$ε$": [ratio(each.error) for each in run],
        },
        steps,
        live_link("adaboost", points, t > 0, rounds=3, ask="{:g},{:g}".format(*case)),
        live_note="These are the points that the stumps were fitted to. Class B is +1.",
    )


KINDS = [
    Kind("adaboost-round", "One round: ε, α and the new weights", one_round),
    Kind("adaboost-vote", "The weighted vote of three stumps", vote),
]
