"""Budgets of fuel, which counts WebAssembly's instructions."""

UNLIMITED = 1 << 62
"""More than any run could burn, and few enough for wasmtime's counter."""


def fuel_left(budget: int | None, used: int = 0) -> int:
    """What to give the next call. A budget of None has no end."""
    return UNLIMITED if budget is None else min(max(budget - used, 0), UNLIMITED)
