"""What tests of every kind share."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[1]


def walk(usual_steps):
    """The length and the seed of a random walk, which WALK_STEPS and WALK_SEED vary."""
    return int(os.environ.get("WALK_STEPS", usual_steps)), int(os.environ.get("WALK_SEED", "0"))
