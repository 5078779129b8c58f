"""From Bayes' rule to the log-odds, and from those to a conic and a line."""

from explorer.core.derivation import Derivation
from explorer.topics.bayes.derivations.boundary import boundary_steps
from explorer.topics.bayes.derivations.rule import rule_steps

THE_POSTERIOR = Derivation("posterior", "the posterior", rule_steps, then="boundary")
THE_BOUNDARY = Derivation("boundary", "the boundary", boundary_steps)
