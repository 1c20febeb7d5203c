"""The fuel that learning may use, with the work that Python does counted at fixed prices."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from engine.errors import InvalidValue, OutOfFuel

FUEL = 8_000_000_000
"""A few seconds' worth."""
MAX_PLIES = 300
"""Longer games would take the whole budget, and teach little."""


def checked(fuel: int, name: str = "fuel") -> int:
    if operator.index(fuel) < 1:
        raise InvalidValue(f"{name} must be positive, and {fuel} is not")
    return operator.index(fuel)


class Allowance:
    def __init__(self, fuel: float) -> None:
        self.left = int(fuel)

    def spend(self, fuel: float) -> None:
        self.left = max(self.left - int(fuel), 0)

    @contextmanager
    def part(self, share: float) -> Iterator[Allowance]:
        """A share of what is left. If play runs out of fuel, the body ends there, and has spent it all."""
        given = int(self.left * share)
        part, unused = Allowance(given), 0
        with suppress(OutOfFuel):
            yield part
            unused = part.left
        self.spend(given - unused)
