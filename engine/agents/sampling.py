"""Plays many cheap games, and keeps some positions of each that ends, to learn from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.agents import advisors, piece_square
from engine.agents.advisors import MOST, UNIT, Evaluator
from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.move_ordering import SearchFrame
from engine.agents.weights import Advisors
from engine.machine import WORD
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.program import Program
from engine.machine.state.fields import ENDING, MOVER, MOVES, RANK, WHAT
from engine.wasm import Array, Long, Value, choose, minimum

_SEED, _LIMIT, _GAP, _GUIDE, _ROW_SIZE, _WHAT, _WHAT_SIZE, _AMOUNTS, _AMOUNTS_SIZE, _LEADS = range(10)
_EVALUATORS = 10
_GAME, _OUTCOME, _MOVER, _LEFT, _FIRST_LEAD = range(5)
_LONGEST_TURN = 4
_SLIPS, _NOISE = 4, UNIT // 8
"""A guided player makes one move in this many at random, and adds up to this much to its ratings."""


def row_type(program: Program, leads: Sequence[str]) -> np.dtype[np.void]:
    """The outcome is 1, 0 or -1 for the first colour, and is `left` plies away. Each lead is that advisor's rating."""
    slots, size = program.setup.nowhere, WHAT.shape(program.setup).element.size
    words = [(name, "<i4") for name in ("game", "outcome", "mover", "left", *leads)]
    amounts = slots if piece_square.amounts_at(program) else 0
    return np.dtype([*words, ("what", f"<u{size}", (slots,)), ("amounts", "<i2", (amounts,))])


def lay_out(
    image: HeapImage, leads: Sequence[str], guide: Advisors | None, seed: int, max_plies: int, gap: int
) -> int:
    """The address to give `sample_games`. Samples are `gap` plies apart on average. With no guide, play is random."""
    program, row = image.program, row_type(image.program, leads)
    evaluators = [advisors.lay_out(image, _alone(name)) for name in leads]
    games = seed % (1 << 31), min(max_plies, MOVE_LIMIT), gap, advisors.lay_out(image, guide) if guide else 0
    what = program.layout.address(WHAT), row["what"].itemsize
    amounts = piece_square.amounts_at(program), row["amounts"].itemsize
    return image.add([*games, row.itemsize, *what, *amounts, len(leads), *evaluators])


def _alone(advisor: str) -> Advisors:
    weights: dict[str, Any] = {advisor: 1}
    return Advisors(**weights)


def sample_games(code: AgentCode, at: Value, rows: Value, first: Value, count: Value) -> Value:
    """Writes rows from an address on, and gives the address of their end."""
    words = code.at(at)
    code.start_call(rows, words[_LIMIT])
    with code.range(first + count, first) as game:
        code.seed(Long.of(words[_SEED]) << 32 | Long.of(game))
        code.rules("start")
        start = code.let(code.free)
        with code.loop() as over:
            _play_until(code, words, code[MOVES].value + code.random_below(2 * words[_GAP] - 1))
            # Searches rate a position as a turn begins, and mobility compares it with the one before.
            width, mover = code.variable(), code.let(code[MOVER].value)
            with code.block() as passed, code.range(_LONGEST_TURN):
                over.go_if(code.stopped)
                width.set(code.list_moves())
                _play_until(code, words, code[MOVES].value + 1)
                passed.go_if(code[MOVER].value != mover)
            over.go_if(code.stopped)
            _write_row(code, words, width, mover)
        outcome = _outcome(code)
        with code.range((code.free - start) // words[_ROW_SIZE]) as index:
            row = code.at(code.let(start + index * words[_ROW_SIZE]))
            row[_GAME], row[_OUTCOME], row[_LEFT] = game, outcome, code[MOVES].value - row[_LEFT]
        with code.when(code[ENDING].value < 0):
            code.free.set(start)
    return code.free


def reach_position(code: AgentCode, seed: Value, plies: Value) -> Value:
    """Plays some random plies from the start, and gives the number of legal moves then."""
    code.limit.set(MOVE_LIMIT)
    code.seed(Long.of(seed))
    code.rules("start")
    code.rules("playout", plies)
    return code.pick(code.stopped, lambda: 0, code.list_moves)


def _outcome(code: AgentCode) -> Value:
    first, second = code[RANK][1], code[RANK][2]
    return code.let((first < second) - (first > second))


def _play_until(code: AgentCode, words: Array, plies: Value) -> None:
    plies = code.let(minimum(code.let(plies), code.limit))
    with code.when(words[_GUIDE] == 0):
        code.rules("playout", plies)
    with code.otherwise(), code.loop() as done:
        done.go_if(code.stopped | (code[MOVES].value >= plies))
        with code.when(code.random_below(_SLIPS) == 0):
            code.rules("playout", code[MOVES].value + 1)
        with code.otherwise():
            code.call(code.function_of(_play_greedily), words[_GUIDE])


def _play_greedily(code: AgentCode, guide: Value) -> None:
    side = code.let(choose(code[MOVER].value == 1, 1, -1))
    code.list_moves()
    frame, best, most = SearchFrame(code), code.variable(), code.variable(-4 * MOST)
    with code.range(frame.width) as index:
        code.rules("load", frame.position)
        code.rules("reseed")
        code.rules("play", frame.order[index])
        rating = code.pick(code.stopped, lambda: _outcome(code) * MOST, Evaluator(code, guide).rating)
        rating = code.let(rating * side + code.random_below(_NOISE))
        with code.when(rating > most):
            best.set(frame.order[index])
            most.set(rating)
    code.rules("load", frame.position)
    code.rules("play", best)
    frame.free()


def _write_row(code: AgentCode, words: Array, width: Value, last_mover: Value) -> None:
    row = code.at(code.allocate(words[_ROW_SIZE]))
    row[_MOVER], row[_LEFT] = code[MOVER].value, code[MOVES].value
    with code.range(words[_LEADS]) as index:
        evaluator = Evaluator(code, words[index + _EVALUATORS])
        evaluator.widths[last_mover] = width
        row[index + _FIRST_LEAD] = evaluator.rating()
    what = code.let(row.base + (words[_LEADS] + _FIRST_LEAD) * WORD)
    code.copy(what, words[_WHAT], words[_WHAT_SIZE])
    code.copy(what + words[_WHAT_SIZE], words[_AMOUNTS], words[_AMOUNTS_SIZE])
