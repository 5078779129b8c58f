"""From the margin to the dual and the kernel, and the hinge loss."""

from explorer.core.derivation import Derivation
from explorer.topics.svm.derivations.dual import dual_steps
from explorer.topics.svm.derivations.kernel import kernel_steps
from explorer.topics.svm.derivations.margin import hinge_steps, margin_steps

THE_MARGIN = Derivation("margin", "the margin", margin_steps, then="dual")
THE_HINGE = Derivation("hinge", "the hinge loss", hinge_steps)
THE_DUAL = Derivation("dual", "the dual", dual_steps, then="kernel")
THE_KERNEL = Derivation("kernel", "the kernel trick", kernel_steps)
