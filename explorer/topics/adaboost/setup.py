"""The AdaBoost page's settings."""

from explorer.core.settings import Integer
from explorer.core.source import DataSource

SOURCE = DataSource("classes", "moons", 80, two_classes=True)

SLIDER_ROUNDS = 200  # the rounds on the slider; a link may ask for more
MAX_STUMPS = 5000
MAX_TREES = 500  # each tree adds up to seven cuts, and the regions need a cell for each pair
STEPS = ("fit a weak learner", "find its α", "reweight the points", "vote")

ROUNDS = Integer(
    "rounds",
    "Round",
    "How many weak learners have voted.",
    7,
    (*range(1, SLIDER_ROUNDS + 1), MAX_STUMPS),
)
DEPTH = Integer(
    "depth",
    "Depth",
    "The depth of each weak learner's tree; a stump has one split.",
    1,
    range(1, 4),
    show=lambda depth: "1 (stumps)" if depth == 1 else str(depth),
)


def round_and_step(move: int) -> tuple[int, int]:
    """Both count from 1."""
    earlier, step = divmod(move - 1, len(STEPS))
    return earlier + 1, step + 1


def _name_move(move: int) -> str:
    m, step = round_and_step(move)
    return f"{m}, step {step}: {STEPS[step - 1]}"


MOVE = Integer(
    "move",
    "Round",
    "Each round takes four steps.",
    3,
    range(1, 10 * len(STEPS) + 1),
    show=_name_move,
)
