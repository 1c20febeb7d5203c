"""The fuel that learning may use, with the work that Python does counted at fixed prices."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from numbers import Real

from engine.errors import InvalidType, InvalidValue, OutOfFuel

FUEL = 8_000_000_000
"""A few seconds' worth."""
MAX_PLIES = 300
"""Longer games would take the whole budget, and teach little."""
CALL = 200_000
"""What a call from Python costs."""


def checked(fuel: int, name: str = "fuel") -> int:
    if operator.index(fuel) < 1:
        raise InvalidValue(f"{name} must be positive, and {fuel} is not")
    return operator.index(fuel)


def whole_fuel(fuel: float, name: str) -> int:
    """Large amounts are often written as 1e9."""
    if not isinstance(fuel, Real):
        raise InvalidType(f"{name} must be a number, not {fuel!r}")
    if not 0 < fuel < math.inf:
        raise InvalidValue(f"{name} must be positive and finite, and {fuel} is not")
    return math.ceil(fuel)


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
