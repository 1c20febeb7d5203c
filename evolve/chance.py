"""Seeds for each step of a run, so that no step depends on how many numbers another drew."""

from __future__ import annotations

import hashlib
import random
from collections.abc import Iterator
from contextlib import contextmanager


def digest(*parts: object) -> str:
    """Sixteen hex digits that identify these values, in any process."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def derive_seed(*parts: int | str) -> int:
    """A seed below 2**63 that depends on these values alone."""
    return int(digest(*parts), 16) >> 1


@contextmanager
def globally_seeded(rng: random.Random) -> Iterator[None]:
    """Seeds the global generator, which DEAP draws from, and puts it back afterwards."""
    state = random.getstate()
    random.seed(rng.getrandbits(64))
    try:
        yield
    finally:
        random.setstate(state)
