"""Whole series of games, which return to Python only as often as it asks."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from engine.agents import seating
from engine.agents.agent_code import AgentCode
from engine.agents.seating import Choice, Searches, Seating
from engine.machine import MAX_PLAYERS, WORD, record
from engine.machine.state.fields import ENDING, MOVES, RANK, SEAT
from engine.wasm import HIGHEST, I16, U8, Array, Long, Value, Variable

ROW = np.dtype(
    [(name, "<i4") for name in ("plies", "ending", "decisions")]
    + [("options", "<i8")]
    + [(name, "u1", MAX_PLAYERS + 2) for name in ("ranks", "seats")]
)
_PLIES, _ENDING, _DECISIONS, _OPTIONS = range(4)
PLY = np.dtype(
    [(name, "<i4") for name in ("game", "seats", "choices", "options", "sources", "targets")]
    + [("values", "<f4")]
)
_PLY_GAME, _SEAT, _CHOICE, _WIDTH, _SOURCE, _TARGET, _VALUE = range(7)
_MOST_ROWS, _MOST_PLIES = 1 << 11, 1 << 14
"""A call of `agent_games` returns once it has written this many."""
ROWS = seating.END
LOG = ROWS + (_MOST_ROWS + 1) * ROW.itemsize
"""How far after the request a call's rows start, and its plies. The last row is that of the game in progress."""
WORK, ENDED, LOGGED, GAME, PLAYED, _FREE, _LAST_GAME, _RANDOM_UNTIL, _GIVEN, _OPENING = range(10)
"""The orders of `agent_games`, in which it also keeps its place.

Python sets `WORK` before each call, which returns once that is used up: 1 for starting a game, and for a ply 1 and
the budget of its search. The call has then written `ENDED` rows and `LOGGED` plies, and is `PLAYED` plies into `GAME`.
"""
_NOT_STARTED = -1


def orders(games: range, opening: Sequence[int], random_plies: int) -> list[int]:
    """Each game starts with the moves at the places in `opening`, and then some random ones."""
    words = [0, 0, 0, games.start, _NOT_STARTED, 0, games.stop - 1, len(opening) + random_plies, len(opening)]
    return [min(word, HIGHEST) for word in (*words, *opening)]


def playouts(code: AgentCode, at: Value, first: Value, count: Value) -> None:
    seating.read_request(code, at)
    code.allocate(count * ROW.itemsize)
    seed = seating.seed_of(code, at)
    with code.range(count) as index:
        row = code.let(at + ROWS + index * ROW.itemsize)
        _start_game(code, seed, first + index, row)
        code.rules("playout", code.limit)
        _write_row(code, row)


def agent_games(code: AgentCode, searches: Searches, at: Value) -> Value:
    """Goes on from where the last call stopped. Gives 0, or how many moves there were if the opening wanted more."""
    seating.read_request(code, at)
    code.allocate(LOG - ROWS + _MOST_PLIES * PLY.itemsize)
    words, row = code.at(seating.orders_of(code, at)), code.let(at + LOG - ROW.itemsize)
    agents, too_few = Seating(code, searches, at), code.variable(0)
    words[ENDED] = words[LOGGED] = 0
    with code.when(words[PLAYED] != _NOT_STARTED):
        code.free.set(words[_FREE])
    with code.loop() as done:
        with code.when(words[PLAYED] == _NOT_STARTED):
            _start_game(code, seating.seed_of(code, at), words[GAME], row)
            agents.start_game()
        with code.otherwise():
            _take_turn(code, agents, words, row, at + LOG, too_few)
            done.go_if(too_few != 0)
        words[PLAYED] += 1
        words[WORK] -= 1
        with code.when(code.stopped):
            _write_row(code, row)
            code.copy(at + ROWS + words[ENDED] * ROW.itemsize, row, ROW.itemsize)
            words[ENDED] += 1
            words[GAME] += 1
            words[PLAYED] = _NOT_STARTED
            done.go_if((words[GAME] > words[_LAST_GAME]) | (words[ENDED] == _MOST_ROWS))
        done.go_if((words[WORK] <= 0) | (words[LOGGED] == _MOST_PLIES))
    words[_FREE] = code.free
    return too_few


def _start_game(code: AgentCode, seed: Long, number: Value, row: Value) -> None:
    """Each game has a generator of its own, so it is the same however the series is cut up."""
    code.seed(seed + Long.of(number + 1))
    code.rules("start")
    code.at(row)[_DECISIONS] = code.at(row)[_OPTIONS] = code.at(row)[_OPTIONS + 1] = 0


def _take_turn(
    code: AgentCode, agents: Seating, words: Array, row: Value, log: Value, too_few: Variable
) -> None:
    width, choice, ply = code.list_moves(), Choice(code), code.let(words[PLAYED])
    code.at(row)[_DECISIONS] += width > 1
    code.store_wide(row, _OPTIONS * WORD, Long.load(row, _OPTIONS * WORD) + Long.of(width))
    with code.block() as refused:
        with code.when(ply < words[_GIVEN]):
            place = code.let(words[ply + _OPENING])
            too_few.set(width * (place >= width))
            refused.go_if(too_few != 0)
            choice.take(place)
        with code.otherwise():
            budget = agents.choose(code.seat_to_move, choice, width, ply >= words[_RANDOM_UNTIL])
            words[WORK] -= budget
        _note(code, code.let(log + words[LOGGED] * PLY.itemsize), words[GAME], choice, width)
        words[LOGGED] += 1
        agents.play(choice)


def _note(code: AgentCode, address: Value, game: Value, choice: Choice, width: Value) -> None:
    entry, place = code.at(address), choice.place()
    entry[_PLY_GAME], entry[_SEAT], entry[_CHOICE], entry[_WIDTH] = game, code.seat_to_move, place, width
    entry[_SOURCE] = code.at(choice.record, record.SOURCE, I16).value
    entry[_TARGET] = code.at(choice.record, record.TARGET, I16).value
    code.store_wide(address, _VALUE * WORD, choice.value)


def _write_row(code: AgentCode, row: Value) -> None:
    code.rules("adjourn")
    code.at(row)[_PLIES], code.at(row)[_ENDING] = code[MOVES].value, code[ENDING].value
    assert ROW.fields is not None
    with code.range(code.players + 1, 1) as player:
        for name, field in (("ranks", RANK), ("seats", SEAT)):
            code.at(row, ROW.fields[name][1], U8)[player] = code[field][player]
