"""The sum rule, the product rule and Bayes' rule, on tables of probabilities."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_numbers, require_integer
from algorithms.discriminative.softmax import safe_log, softmax
from algorithms.types import Floats, Ints


def as_probabilities(values: ArrayLike, name: str, shape: tuple[int, ...]) -> Floats:
    array = as_numbers(values, name)
    if array.shape != shape:
        raise CannotFit(f"{name} must have shape {shape}, not {array.shape}.")
    if ((array < 0) | (array > 1)).any():
        raise CannotFit(f"{name} must lie between 0 and 1, as every probability does.")
    return array


def as_distribution(values: ArrayLike, name: str, shape: tuple[int, ...]) -> Floats:
    array = as_probabilities(values, name, shape)
    total = float(array.sum())
    if abs(total - 1) > 1e-6:
        raise CannotFit(f"{name} must sum to 1, since one case must hold, not to {total:.7g}.")
    return array / total


@dataclass(frozen=True, eq=False)
class JointTable:
    """P(A, B), with a row for each value of A and a column for each value of B."""

    joint: Floats

    @property
    def row_marginal(self) -> Floats:
        """The sum rule: P(A) = Σ P(A, B) over B."""
        return np.asarray(self.joint.sum(axis=1))

    @property
    def column_marginal(self) -> Floats:
        return np.asarray(self.joint.sum(axis=0))

    @property
    def given_row(self) -> Floats:
        """The product rule: P(B given A) = P(A, B) / P(A). It is NaN where P(A) is 0."""
        with np.errstate(invalid="ignore"):
            return self.joint / self.row_marginal[:, None]

    @property
    def turned(self) -> "JointTable":
        """P(B, A). Its `given_row` is P(A given B), which is Bayes' rule."""
        return JointTable(self.joint.T)

    @property
    def if_independent(self) -> Floats:
        """P(A) P(B): the table with the same marginals and no dependence."""
        return np.outer(self.row_marginal, self.column_marginal)

    @property
    def distance_from_independence(self) -> float:
        """½ Σ |P(A, B) − P(A) P(B)|: the share of the probability that would have to move."""
        return float(np.abs(self.joint - self.if_independent).sum()) / 2


def joint_table(first: float, second: ArrayLike) -> JointTable:
    """P(A, B) = P(A) P(B given A), from P(A) and B's probability (without A, with it)."""
    a, b = float(as_probabilities(first, "first", ())), as_probabilities(second, "second", (2,))
    return JointTable(np.array([[1 - a], [a]]) * np.column_stack([1 - b, b]))


@dataclass(frozen=True, eq=False)
class Update:
    """One use of Bayes' rule. Each array is (well, ill)."""

    prior: Floats
    likelihood: Floats  # of the result that was seen
    evidence: float
    posterior: Floats
    outcomes: JointTable  # before the result: rows (well, ill), columns (negative, positive)


def update_on_tests(
    prevalence: float, sensitivity: float, specificity: float, results: Iterable[bool]
) -> tuple[Update, ...]:
    """Each posterior is the next prior: the tests are independent, given the patient's state."""
    ill = float(as_probabilities(prevalence, "prevalence", ()))
    true_positive = float(as_probabilities(sensitivity, "sensitivity", ()))
    true_negative = float(as_probabilities(specificity, "specificity", ()))
    test = np.array([[true_negative, 1 - true_negative], [1 - true_positive, true_positive]])
    prior = np.array([1 - ill, ill])
    log_joint = safe_log(prior)  # so that a long run of results never rounds a belief to certainty
    updates = []
    for positive in results:
        if positive not in (True, False):
            raise CannotFit(f"A result is True (positive) or False (negative), not {positive!r}.")
        likelihood = test[:, int(positive)]
        log_joint = log_joint + safe_log(likelihood)
        if np.isneginf(log_joint).all():
            raise CannotFit(
                "These results cannot happen: the evidence is 0, so the rule gives 0/0."
            )
        posterior = softmax(log_joint)
        outcomes = JointTable(prior[:, None] * test)
        updates.append(Update(prior, likelihood, float(prior @ likelihood), posterior, outcomes))
        prior = posterior
    return tuple(updates)


def expected_counts(table: JointTable, people: int) -> Ints:
    """The expected count in each cell, rounded by the largest remainder method."""
    require_integer("people", people, 0)
    exact = table.joint.ravel() * people
    counts = np.floor(exact).astype(np.intp)
    counts[np.argsort(counts - exact, kind="stable")[: people - counts.sum()]] += 1
    return counts.reshape(table.joint.shape)


@dataclass(frozen=True, eq=False)
class CommonCause:
    """Two effects, A and B. Every axis runs (absent, present)."""

    cause: Floats
    given_cause: tuple[JointTable, ...]  # P(A, B given C) = P(A given C) P(B given C)
    pooled: JointTable  # P(A, B) = Σ P(C) P(A, B given C)


def common_cause(cause: float, first: ArrayLike, second: ArrayLike) -> CommonCause:
    """`first` and `second` are each effect's probability (without the cause, with it)."""
    c = float(as_probabilities(cause, "cause", ()))
    A, B = as_probabilities(first, "first", (2,)), as_probabilities(second, "second", (2,))
    absent, present = (np.outer([1 - a, a], [1 - b, b]) for a, b in zip(A, B, strict=True))
    pooled = JointTable((1 - c) * absent + c * present)
    return CommonCause(np.array([1 - c, c]), (JointTable(absent), JointTable(present)), pooled)
