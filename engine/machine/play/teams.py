"""Who is on whose side. Until a rule says otherwise, each player is a team with their own number."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.machine.core import CodeGen, action
from engine.machine.state import NEUTRAL, OFF, Field, FieldShape
from engine.wasm import I8, Value, choose

TEAM = Field("team", lambda setup: FieldShape(I8, [OFF, *range(1, setup.shared), OFF]))
"""A game with teams asks for it before any rule is written."""


def in_use(code: CodeGen) -> bool:
    return code.uses(TEAM)


def team_of(code: CodeGen, player: Value) -> Value:
    """Negative for a number that is no player's."""
    if not in_use(code):
        return choose((player - 1).indexes(code.setup.players), player, OFF)
    return code[TEAM][choose(player.indexes(code.setup.shared), player, NEUTRAL)]


def is_friend(code: CodeGen, player: Value) -> Value:
    return team_of(code, code.let(player)) == code[TEAM][code.mover] if in_use(code) else player == code.mover


def is_enemy(code: CodeGen, player: Value) -> Value:
    player = code.let(player)
    return (player != NEUTRAL) & ~is_friend(code, player)


def members(code: CodeGen, team: Value) -> Value:
    """A bit for each of the team's players, at the player's number."""
    bits = code.variable(0, low=0)
    if in_use(code):
        with code.range(code.setup.shared, 1) as player:
            bits.set(bits | (code[TEAM][player] == team) << player)
    return code.let(bits)


@contextmanager
def each_team(code: CodeGen) -> Iterator[None]:
    """Sets the register "team" to each that has players. A game with no teams has none."""
    with code.range(code.setup.shared, 1) as team, code.when(members(code, team) != 0), code.bind(team=team):
        yield


@action
def join_team(code: CodeGen, player: Value, team: Value) -> None:
    with code.when((player - 1).indexes(code.setup.players)):
        code[TEAM][player] = code.checked(team, I8.high, "a rule names a team that does not exist")
