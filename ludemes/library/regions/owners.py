"""Roles as tests that a bitboard can make."""

from __future__ import annotations

from engine.machine import teams
from engine.machine.fast.bitboards import Among
from engine.machine.layout import Field
from engine.machine.setup import NEUTRAL
from ludemes.library.code import Code
from ludemes.library.roles import Role, Who, player_number


def owned_by(code: Code, field: Field, who: Who) -> Among | None:
    """The same as `includes`, for the owner that a field holds. Sides that can change have no such test."""
    if who is Role.All:
        return ~Among(field, ())
    if not isinstance(who, Role) or not who.is_several:
        return Among(field, (player_number(code, who),))
    if who is Role.NonMover:
        return ~Among(field, (code.mover, code.setup.shared))
    if teams.in_use(code):
        return None
    if who is Role.Enemy:
        return ~Among(field, (NEUTRAL, code.mover, code.setup.shared))
    return Among(field, (code.mover,)) if who is Role.Friend else None
