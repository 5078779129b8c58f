"""What the random walks share. WALK_STEPS and WALK_SEED vary them."""

import os

STEPS = int(os.environ.get("WALK_STEPS", "100"))
SEED = int(os.environ.get("WALK_SEED", "0"))


def one_of(chance, locator):
    count = locator.count()
    return locator.nth(chance.randrange(count)) if count else None
