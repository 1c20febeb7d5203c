"""How much self-play learning may use."""

import operator

from engine.errors import InvalidValue

FUEL = 8_000_000_000
"""A few seconds' worth."""
MAX_PLIES = 300
"""Longer games would take the whole budget, and teach little."""


def checked(fuel: int) -> int:
    if operator.index(fuel) < 1:
        raise InvalidValue(f"fuel must be positive, and {fuel} is not")
    return fuel
