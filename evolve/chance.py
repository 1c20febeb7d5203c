"""Seeds for each step of a run, so that no step depends on how many numbers another drew."""

from __future__ import annotations

import hashlib
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_DEAP_LOCK = threading.RLock()


def digest(*parts: object) -> str:
    """Sixteen hex digits that identify these values, in any process."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def derive_seed(*parts: int | str) -> int:
    """A seed below 2**63 that depends on these values alone."""
    return int(digest(*parts), 16) >> 1


@contextmanager
def globally_seeded(rng: random.Random) -> Iterator[None]:
    """Seeds the generator that DEAP's selection and list crossovers draw from, for one thread at a time.

    They would use the `random` module's own, but other threads draw from that too, such as Dask's.
    """
    from deap.tools import crossover, emo, selection

    modules, generator = (crossover, emo, selection), random.Random(rng.getrandbits(64))
    with _DEAP_LOCK:
        before = [module.random for module in modules]
        try:
            for module in modules:
                module.random = generator
            yield
        finally:
            for module, theirs in zip(modules, before, strict=True):
                module.random = theirs
