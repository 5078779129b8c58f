"""What the random walks share. WALK_STEPS and WALK_SEED vary them."""

from tests.support import walk

STEPS, SEED = walk(100)


def one_of(chance, locator):
    count = locator.count()
    return locator.nth(chance.randrange(count)) if count else None
