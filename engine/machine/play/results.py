"""How players come to be ranked, and the game to end."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager

from engine.machine.core import CodeGen, CodeStage, subroutine
from engine.machine.play import teams
from engine.machine.state.fields import ACTIVE, BEATEN, ENDING, LOSERS, NEXT, RANK, WINNERS
from engine.wasm import Int, Value, Variable, as_value, choose


def is_active(code: CodeGen, player: Int) -> Value:
    player = code.let(player)
    return player.indexes(code.setup.shared) & code[ACTIVE].value.bit(player)


def player_after(code: CodeGen, player: Value) -> Value:
    """The next player who is still in. Someone must be."""
    players = code.setup.players
    if players <= 2:
        return choose(player == 1, players, 1)
    active = code.let(code[ACTIVE].value)
    later = code.let(active & -(2 << player))
    return choose(later, later, active).lowest_bit().assume(1, players)


def each_player(code: CodeGen) -> AbstractContextManager[Value]:
    return code.range(code.setup.shared, 1)


@subroutine(CodeStage.RULES)
def win(code: CodeGen, winner: Value, ending: Value) -> None:
    code.quirk_if(~is_active(code, winner), "a player who has left the game wins, and is ranked again")
    _leave(code, winner, code[WINNERS].value * 2 + 2)
    code[WINNERS].add()
    _note_beaten(code, code[ACTIVE].value * (code[ACTIVE].value.bit_count() == 1))
    _end_if_one_is_left(code, ending)


def lose(code: CodeGen, player: Value, ending: int) -> None:
    """Losers fill the places from last upward, and those of one block of end rules share theirs."""
    if code.setup.players == 1:
        rank_the_rest(code, 0, ending)
        return

    def body(loser: Value, number: Value) -> None:
        tied = _losers_in_block(code)
        tied.set(tied | 1 << loser)
        code[LOSERS].add()
        doubled = code.let(2 * (code.setup.players - code[LOSERS].value) + tied.bit_count() + 1)
        _leave(code, loser, doubled)
        with each_player(code) as other, code.when(tied.bit(other)):
            with code.when(code[RANK][other] > 2 * code[WINNERS].value):  # Else a win has ranked them since.
                code[RANK][other] = doubled
        _note_beaten(code, 1 << loser)
        with code.when((code[NEXT].value == loser) & (code[ACTIVE].value != 0)):
            code[NEXT].set(player_after(code, loser))
        _end_if_one_is_left(code, number)

    code.outline("lose", body, player, ending, stage=CodeStage.RULES)


def win_as_team(code: CodeGen, team: Value, ending: int) -> None:
    """The team shares the best whole rank that is free. If one team is then left, it ranks after all its members."""
    if not teams.in_use(code):
        return
    winners, free = teams.members(code, team), code.variable(-2)
    with each_player(code) as player, code.when(code[RANK][player] % 2 == 0):
        free.set(free & ((1 << (code[RANK][player] >> 1)) ^ -1))
    rank = code.let(free.lowest_bit())
    _leave_together(code, winners, rank)
    code[WINNERS].add(winners.bit_count())
    active = code.let(code[ACTIVE].value)
    with code.when(active != 0):
        rivals = teams.members(code, code.let(teams.team_of(code, code.let(active.lowest_bit()))))
        with code.when(active & rivals == active):
            _leave_together(code, rivals, code.let(rank + winners.bit_count()))
    with code.when(code[ACTIVE].value == 0):
        _finish(code, as_value(ending))


def close_block(code: CodeGen) -> None:
    """Call after each block of end rules."""
    _losers_in_block(code).set(0)


def draw(code: CodeGen, ending: int) -> None:
    doubled = code[ACTIVE].value.bit_count() + 1 + code[WINNERS].value * 2
    rank_the_rest(code, doubled if code.setup.players > 1 else 0, ending)


@subroutine(CodeStage.RULES)
def rank_the_rest(code: CodeGen, doubled_rank: Value, ending: Value) -> None:
    """Ends the game, giving one rank to all who have none."""
    with each_player(code) as player, code.when(code[RANK][player] == 0):
        code[RANK][player] = doubled_rank
    _finish(code, ending)


def rank_by(code: CodeGen, merit: Callable[[Value], Value], ending: int) -> None:
    """Ends the game and ranks everyone afresh, highest merit first."""
    with each_player(code) as player:
        own, doubled = code.let(merit(player)), code.variable(1)
        with each_player(code) as other:
            theirs = code.let(merit(other))
            doubled.add((theirs > own) + (theirs >= own))
        code[RANK][player] = doubled
    code[ACTIVE].set(0)
    code[ENDING].set(ending)


def _losers_in_block(code: CodeGen) -> Variable:
    """A bit for each."""
    return code.passing("losers in this block")


def _note_beaten(code: CodeGen, players: Value) -> None:
    if code.uses(BEATEN):
        code[BEATEN].set(code[BEATEN].value | players)


def _leave(code: CodeGen, player: Value, doubled_rank: Value) -> None:
    code[RANK][player] = doubled_rank
    code[ACTIVE].set(code[ACTIVE].value & ((1 << player) ^ -1))


def _leave_together(code: CodeGen, players: Value, rank: Value) -> None:
    with each_player(code) as player, code.when(players.bit(player)):
        _leave(code, player, 2 * rank)


def _end_if_one_is_left(code: CodeGen, ending: Value) -> None:
    with code.when(code[ACTIVE].value.bit_count() <= 1):
        rank_the_rest(code, code[WINNERS].value * 2 + 2, ending)


def _finish(code: CodeGen, ending: Value) -> None:
    code[ACTIVE].set(0)
    with code.when(~code.over):
        code[ENDING].set(ending)
