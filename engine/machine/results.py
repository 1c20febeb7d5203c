"""How players come to be ranked, and the game to end."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.machine import teams
from engine.machine.code import Code
from engine.machine.fields import ACTIVE, BEATEN, ENDING, LOSERS, NEXT, RANK, WINNERS
from engine.wasm import Int, Value, Variable, as_value, choose


def is_active(code: Code, player: Int) -> Value:
    player = code.let(player)
    return player.indexes(code.setup.shared) & code[ACTIVE].value.bit(player)


def player_after(code: Code, player: Value) -> Value:
    """The next player who is still in. Someone must be."""
    players = code.setup.players
    if players <= 2:
        return choose(player == 1, players, 1)
    active = code.let(code[ACTIVE].value)
    later = code.let(active & -(2 << player))
    return choose(later, later, active).lowest_bit().assume(1, players)


@contextmanager
def each_player(code: Code) -> Iterator[Value]:
    with code.range(code.setup.shared, 1) as player:
        yield player


def win(code: Code, player: Value, ending: int) -> None:
    def body(winner: Value, number: Value) -> None:
        code.quirk_if(~is_active(code, winner), "a player who has left the game wins, and is ranked again")
        _leave(code, winner, code[WINNERS].value * 2 + 2)
        code[WINNERS].set(code[WINNERS].value + 1)
        _note_beaten(code, code[ACTIVE].value * (code[ACTIVE].value.bit_count() == 1))
        _end_if_one_is_left(code, number)

    code.call(code.function("win", body, 2), player, ending)


def lose(code: Code, player: Value, ending: int) -> None:
    """Players who lose in one block of end rules share their ranks."""

    def body(loser: Value, number: Value) -> None:
        if code.setup.players == 1:
            rank_the_rest(code, 0, number)
            return
        together = _losses_in_block(code)
        shared = code.let((code.setup.players - code[LOSERS].value) * 2 + together)
        with each_player(code) as other, code.when(code[RANK][other] == shared + 1):
            code[RANK][other] = shared
        _leave(code, loser, shared)
        _note_beaten(code, 1 << loser)
        code[LOSERS].set(code[LOSERS].value + 1)
        together.add()
        with code.when((code.next == loser) & (code[ACTIVE].value != 0)):
            code[NEXT].set(player_after(code, loser))
        _end_if_one_is_left(code, number)

    code.call(code.function("lose", body, 2), player, ending)


def win_as_team(code: Code, team: Value, ending: int) -> None:
    """Its members share the best rank that is free. If one team is left, it ranks below them all."""
    winners, doubled = teams.members(code, team), code.variable(2)
    with code.loop() as free:
        taken = code.flag(0)
        with each_player(code) as player:
            taken.set(taken | (code[RANK][player] == doubled))
        free.go_unless(taken)
        doubled.add(2)
    with each_player(code) as player, code.when(winners.bit(player)):
        _leave(code, player, doubled)
    code[WINNERS].set(code[WINNERS].value + winners.bit_count())
    active = code.let(code[ACTIVE].value)
    rest = code.let(
        code.pick(
            active != 0, lambda: teams.members(code, teams.team_of(code, active.lowest_bit())), lambda: 0
        )
    )
    with code.when(active & (rest ^ -1) == 0):
        with each_player(code) as player, code.when(rest.bit(player)):
            code[RANK][player] = doubled + 2 * winners.bit_count()
        _finish(code, as_value(ending))


def close_block(code: Code) -> None:
    """Call after each block of end rules."""
    _losses_in_block(code).set(0)


def draw(code: Code, ending: int) -> None:
    doubled = code[ACTIVE].value.bit_count() + 1 + code[WINNERS].value * 2
    rank_the_rest(code, doubled if code.setup.players > 1 else 0, ending)


def rank_the_rest(code: Code, doubled_rank: Int, ending: Int) -> None:
    """Ends the game, giving one rank to all who have none."""

    def body(rank: Value, number: Value) -> None:
        with each_player(code) as player, code.when(code[RANK][player] == 0):
            code[RANK][player] = rank
        _finish(code, number)

    code.call(code.function("rank the rest", body, 2), doubled_rank, ending)


def rank_by(code: Code, merit: Callable[[Value], Value], ending: int) -> None:
    """Ends the game and ranks everyone afresh, highest merit first."""
    with each_player(code) as player:
        own, doubled = code.let(merit(player)), code.variable(1)
        with each_player(code) as other:
            theirs = code.let(merit(other))
            doubled.add((theirs > own) + (theirs >= own))
        code[RANK][player] = doubled
    code[ACTIVE].set(0)
    code[ENDING].set(ending)


def _losses_in_block(code: Code) -> Variable:
    return code.passing("losses in this block")


def _note_beaten(code: Code, players: Value) -> None:
    if code.uses(BEATEN):
        code[BEATEN].set(code[BEATEN].value | players)


def _leave(code: Code, player: Value, doubled_rank: Value) -> None:
    code[RANK][player] = doubled_rank
    code[ACTIVE].set(code[ACTIVE].value & ((1 << player) ^ -1))


def _end_if_one_is_left(code: Code, ending: Value) -> None:
    with code.when(code[ACTIVE].value.bit_count() <= 1):
        rank_the_rest(code, code[WINNERS].value * 2 + 2, ending)


def _finish(code: Code, ending: Value) -> None:
    code[ACTIVE].set(0)
    with code.when(~code.over):
        code[ENDING].set(ending)
