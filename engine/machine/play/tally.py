"""The score of a match. It travels with each of its games, whose modules hold the match's rules too."""

from __future__ import annotations

from engine.machine.core import CodeGen
from engine.machine.play.results import each_player
from engine.machine.state import memory_map, per_owner
from engine.machine.state.fields import RANK, SCORE, WINNERS
from engine.wasm import Value, maximum

TALLY = per_owner("tally")
"""How many games have been played, then each player's match score."""
MOST_GAMES = 1000
"""A match that gets this long is drawn."""
SETTLE = "settle"
"""The export that scores a finished game, and gives the number of the next subgame. It leaves in the position
the match's scores, and its ranks and ending if it is over."""


def bring_in(code: CodeGen) -> None:
    """Takes the tally that the earlier games left. Call before the start rules."""
    with code.range(code.setup.shared) as index:
        code[TALLY][index] = code.at(memory_map.TALLY)[index]


def has_won(code: CodeGen, player: Value) -> Value:
    """Whether the player came first, or left the game as one of its winners."""
    rank = code.let(code[RANK][player])
    return (rank != 0) & (rank <= 2 * maximum(code[WINNERS].value, 1))


def usual_points(code: CodeGen, player: Value) -> Value:
    """One for a win. With two players, Ludii also gives one each for a draw."""
    return 2 - code[RANK][player] // 2 if code.setup.players == 2 else has_won(code, player)


def show_as_scores(code: CodeGen) -> None:
    with each_player(code) as player:
        code[SCORE][player] = code[TALLY][player]


def take_scores(code: CodeGen) -> None:
    """Keeps any final scores that the match's end rules have set."""
    with each_player(code) as player:
        code[TALLY][player] = code[SCORE][player]
