"""The games in seeds/, for the tests that use many of them."""

from pathlib import Path
from random import Random

from ludemes.rules import bound_parts

FOLDER = Path(__file__).parents[1] / "seeds"
SEEDS = sorted(FOLDER.glob("*.lud"))


def seed_file(name):
    return FOLDER / f"{name}.lud"


def seed_rules(name):
    return bound_parts(seed_file(name), [])[0]


def some_seeds(count, purpose):
    """A sample for a costly test. Each purpose has its own, and a new seed displaces at most one of it."""
    return sorted(sorted(SEEDS, key=lambda path: Random(f"{purpose} {path.stem}").random())[:count])
