"""Which registers a rule reads, by the declarations of its ludemes."""

from __future__ import annotations

from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.signatures import field_names
from ludemes.catalogue.trees import Value


def free_registers(value: Value | None) -> set[str]:
    """The registers that must be set around a value. One that nothing around it can set ends in "!"."""
    if isinstance(value, tuple):
        return set().union(*map(free_registers, value))
    if not isinstance(value, Ludeme):
        return set()
    free = set(value.needs())
    for field in field_names(type(value)):
        if isinstance(inner := getattr(value, field), Ludeme | tuple):
            names = free_registers(inner).difference(value.binds.get(field, ()))
            free |= {f"{name.rstrip('!')}!" for name in names} if field in value.unbinds else names
    return free
