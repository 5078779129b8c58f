"""The network page's settings."""

from explorer.core.settings import Choice, Integer, Number, decades
from explorer.core.source import DataSource
from explorer.core.topic import VIEW

SOURCE = DataSource("classes", "xor", 100)
LAST_STEP = 500

FORM = Choice(
    "form",
    "Form",
    "Each formula can do more than the one before it.",
    "hidden",
    {"linear": "wᵀx + b", "softmax": "Softmax", "hidden": "Hidden layer"},
)
UNITS = Integer(
    "units",
    "Hidden units",
    "Each hidden unit draws one line.",
    4,
    range(1, 13),
    when=lambda settings: settings[VIEW] == "units" or settings[FORM] == "hidden",
)
RATE = Number(
    "rate", "Learning rate", "About how far a weight moves in a step.", 0.1, decades(-3, 1)
)
START = Integer(
    "start", "Random start", "Which random weights the training starts from.", 8, range(1, 21)
)
STEPS = Integer(
    "steps",
    "Training step",
    "How many times the weights have moved.",
    80,
    (*range(100), *range(100, LAST_STEP + 1, 5)),
)
