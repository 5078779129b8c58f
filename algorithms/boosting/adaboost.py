"""AdaBoost: a weighted vote of weak classifiers, H(x) = sign Σ αₘ hₘ(x).

Each round fits a classifier h under the distribution D, and takes ε, its weighted error:

    α = ½ ln((1 − ε)/ε)        Z = 2√(ε(1 − ε))        Dₙ ← Dₙ exp(−α tₙ h(xₙ)) / Z

This lowers the mean of exp(−tₙ Σ αₘ hₘ(xₙ)) to ∏Z, which therefore bounds the training error.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algorithms.boosting.stumps import Learner, Rule, stump_learner, tree_learner
from algorithms.checks import (
    CannotFit,
    as_inputs,
    as_signs,
    class_positions,
    require_column,
    require_integer,
)
from algorithms.tree.impurity import TIE
from algorithms.types import Bools, Floats, Labels

# After a thousand rounds a weight can underflow, and a weight of 0 could never grow back.
MIN_WEIGHT = 1e-300


@dataclass(frozen=True, eq=False)
class Ensemble:
    """The vote of the first `rounds` weak classifiers. A tied vote goes to the first class."""

    classes: Labels
    columns: int
    # Append-only, and shared by one run's ensembles: a copy per round would take quadratic time.
    _votes: list[tuple[float, Rule]] = field(repr=False)
    rounds: int
    # Why boosting stopped: a classifier was perfect, or the next was no better than chance.
    ending: Literal["perfect", "chance"] | None = None

    @property
    def alphas(self) -> Floats:
        return np.array([alpha for alpha, _ in self._votes[: self.rounds]])

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(rule for _, rule in self._votes[: self.rounds])

    def decision(self, X: ArrayLike) -> Floats:
        """Σ αₘ hₘ(x), positive for the second class."""
        inputs = as_inputs(X, self.columns)
        return sum(self._each_vote(inputs), start=np.zeros(len(inputs)))

    def predict(self, X: ArrayLike) -> Labels:
        return self.classes[favours_second(self.decision(X)).astype(np.intp)]

    def votes_at(self, x: ArrayLike) -> Floats:
        """Each round's αₘ hₘ(x) at one point."""
        point = as_inputs(np.asarray(x)[None], self.columns)
        return np.array([vote[0] for vote in self._each_vote(point)])

    def margins(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """t Σ αₘ hₘ(x) / Σ αₘ: from −1, if every classifier is wrong, to 1, if all are right."""
        total = float(self.alphas.cumsum()[-1]) if self.rounds else 1.0
        return self._signs(X, y) * self.decision(X) / total

    def cuts(self, column: int) -> Floats:
        """The thresholds on a column, rising. Along it the vote is constant on each (cut, next]."""
        require_column(column, self.columns)
        questions = [question for rule in self.rules for question in rule.questions]
        return np.unique([q.threshold for q in questions if q.column == column])

    def _each_vote(self, X: Floats) -> Iterator[Floats]:
        X = np.asfortranarray(X)  # weak classifiers read a column at a time
        return (alpha * h.sign(X) for alpha, h in self._votes[: self.rounds])

    def _signs(self, X: ArrayLike, y: ArrayLike) -> Floats:
        positions = class_positions(self.classes, y, len(as_inputs(X, self.columns)))
        if (positions < 0).any():
            raise CannotFit("y has a label that is neither of the two classes in the vote.")
        return 2.0 * positions - 1.0


def favours_second(decision: Floats) -> Bools:
    """Whether the second class wins. Round-off left by votes that cancel counts as a tie."""
    return decision > TIE


@dataclass(frozen=True, eq=False)
class Round:
    """One round of AdaBoost, in the quantities written on the board."""

    distribution: Floats  # Dₘ: the weights that this round's learner saw
    rule: Rule  # hₘ
    mistakes: Bools
    error: float  # εₘ
    alpha: float  # αₘ
    Z: float
    reweighted: Floats  # Dₘ₊₁
    bound: float  # ∏Z
    model: Ensemble  # the vote of rounds 1…m

    @property
    def error_after(self) -> float:
        """The same classifier's error under the new weights: ½, unless it was perfect."""
        return float(self.reweighted[self.mistakes].sum())


@dataclass(frozen=True, eq=False)
class RunningVote:
    """The ensemble's decision values on fixed points, updated one round at a time."""

    X: Floats
    t: Floats
    decision: Floats
    total: float = 0.0  # Σ αₘ

    def after(self, latest: Round) -> "RunningVote":
        decision = self.decision + latest.alpha * latest.rule.sign(self.X)
        return RunningVote(self.X, self.t, decision, self.total + latest.alpha)

    @property
    def error(self) -> float:
        return np.count_nonzero(favours_second(self.decision) != (self.t > 0)) / len(self.t)

    @property
    def margins(self) -> Floats:
        return self.t * self.decision / self.total


def boost(X: ArrayLike, y: ArrayLike, *, depth: int = 1) -> Iterator[Round]:
    """The rounds. They end only if a classifier is perfect or no better than chance.

    Depth 1 uses the stump of least weighted error, and greater depths use Gini trees.
    """
    inputs = np.asfortranarray(as_inputs(X))
    classes, t = as_signs(y, len(inputs))
    require_integer("depth", depth, 1)
    learner = stump_learner(inputs, t) if depth == 1 else tree_learner(inputs, t, depth)
    return run_rounds(inputs, t, classes, learner)


def run_rounds(X: Floats, t: Floats, classes: Labels, weak_learner: Learner) -> Iterator[Round]:
    N, columns = X.shape
    D = np.full(N, 1 / N)
    votes: list[tuple[float, Rule]] = []
    bound = 1.0
    while True:
        h = weak_learner(D)
        agreement = t * h.sign(X)
        mistakes = agreement < 0
        error = float(D @ mistakes)
        if error >= 0.5 - TIE:
            return
        if error == 0:
            # The formula gives α = ∞. Use enough to outvote all the earlier classifiers,
            # plus the α of one that misclassified half a point.
            alpha = sum(earlier for earlier, _ in votes) + 0.5 * math.log(2 * N - 1)
            votes.append((alpha, h))
            model = Ensemble(classes, columns, votes, len(votes), ending="perfect")
            yield Round(D, h, mistakes, error, alpha, 0.0, D, 0.0, model)
            return
        alpha = 0.5 * math.log((1 - error) / error)
        Z = 2 * math.sqrt(error * (1 - error))
        reweighted = D * (np.exp(-alpha * agreement) / Z)
        # Renormalise so that round-off does not accumulate.
        reweighted = np.maximum(reweighted / reweighted.sum(), MIN_WEIGHT)
        bound *= Z
        votes.append((alpha, h))
        model = Ensemble(classes, columns, votes, len(votes))
        yield Round(D, h, mistakes, error, alpha, Z, reweighted, bound, model)
        D = reweighted


def fit_adaboost(X: ArrayLike, y: ArrayLike, rounds: int, *, depth: int = 1) -> Ensemble:
    """The vote after this many rounds. If they end sooner, its `ending` says why."""
    require_integer("rounds", rounds, 1)
    inputs = as_inputs(X)
    model = Ensemble(as_signs(y, len(inputs))[0], inputs.shape[1], [], 0)
    for latest in boost(inputs, y, depth=depth):
        model = latest.model
        if model.rounds == rounds or model.ending:
            return model
    return replace(model, ending="chance")
