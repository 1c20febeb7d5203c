"""General measures of who is ahead, from the board's shape and the state alone. Each is first colour less second."""

from __future__ import annotations

from functools import partial

import numpy as np

from engine.agents import connectivity, ntuples, piece_square, site_worths
from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.ntuples import FIRST, SECOND, Integers, NTuples, NTupleSums
from engine.agents.site_worths import SITE_ADVISORS, Floats
from engine.agents.weights import Advisors
from engine.errors import InvalidValue
from engine.machine import MAX_PLAYERS
from engine.machine.program import Program
from engine.machine.state.fields import MOVER, SCORE
from engine.wasm import Array, Value, maximum, minimum

UNIT = 1024
"""A rating of this much is one in log-odds."""
MOST = 1 << 24
_LARGEST_LEAD = 10_000
_TABLE, _SUMS, _CONNECTIVITY, _SCORES, _WIDTHS = range(5)
_SCORE, _MOBILITY, _CONNECTION, _CROSSING, _TRANSVERSE = range(5, 10)


def lay_out(image: HeapImage, advisors: Advisors) -> int:
    """The address to give an `Evaluator`. A part that no advisor needs has the address 0, and costs nothing."""
    program = image.program
    board, scores = program.setup.board, program.layout.address(SCORE)
    table, groups = _whole(_table(program, advisors)), _runs(program, advisors)
    crossable = bool(connectivity.four_sides(board))
    links = advisors.connection, advisors.crossing * crossable, advisors.transverse * crossable
    parts = [
        piece_square.lay_out(image, table) if table.any() else 0,
        ntuples.lay_out(image, groups, np.zeros(1, np.int64)) if groups or any(links) else 0,
        connectivity.lay_out(image) if any(links) else 0,
        scores,
        image.add([0] * (MAX_PLAYERS + 2)),
    ]
    return image.add([*parts, *_whole(np.array([advisors.score * bool(scores), advisors.mobility, *links]))])


def _table(program: Program, advisors: Advisors) -> Floats:
    table = np.zeros((*piece_square.shape_of(program), 2))
    for name in SITE_ADVISORS:
        if weight := getattr(advisors, name):
            table += weight * site_worths.advisor_table(program, name)
    for name, weight in dict(advisors.pieces).items():
        table += weight * site_worths.piece_table(program, name)
    if advisors.tables:
        if advisors.tables.shape != table.shape[:-1]:
            raise InvalidValue(
                f"these advisors have tables for another game than {program.setup.name}: "
                "tune them again, or use dataclasses.replace(advisors, tables=None)"
            )
        table += np.frombuffer(advisors.tables.sites, "<i4").reshape(table.shape) / UNIT
    return table


def _runs(program: Program, advisors: Advisors) -> list[NTuples]:
    learnt = advisors.tables.runs if advisors.tables else b""
    if not (advisors.lines or learnt) or not (runs := site_worths.runs(program.setup.board)).size:
        return []
    table = _whole(advisors.lines * site_worths.line_table(runs.shape[1]))
    return [NTuples(runs, (table + np.frombuffer(learnt, "<i4") if learnt else table)[None])]


class Evaluator:
    """Writes the code that consults the advisors."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self._address = code, code.let(address)

    @property
    def widths(self) -> Array:
        """How many moves each colour had when it was last to move. Rules cannot be asked out of turn."""
        return self._code.at(self._code.at(self._address)[_WIDTHS])

    def rating(self) -> Value:
        """Of the present position, for the first colour."""
        return self._code.result_of(self._code.function_of(_rate), self._address)


def _rate(code: AgentCode, address: Value) -> Value:
    words, total = code.at(address), code.variable(0)
    with code.when(words[_TABLE] != 0):
        total.set(code.result_of(code.function_of(piece_square.total), words[_TABLE]))
    with code.when(words[_SCORE] != 0):
        scores = code.at(words[_SCORES])
        total.add(words[_SCORE] * _within(code, scores[1] - scores[2], _LARGEST_LEAD))
    with code.when(words[_MOBILITY] != 0):
        widths, mover = Evaluator(code, address).widths.shifted(0), code.let(code[MOVER].value)
        widths[mover] = code.list_moves()
        total.add(words[_MOBILITY] * _within(code, widths[1] - widths[2], _LARGEST_LEAD))
    with code.when(words[_SUMS] != 0):
        sums = NTupleSums(code, words[_SUMS])
        sums.update()
        total.add(code.at(sums.totals).value)
        seen = words[_CONNECTIVITY], sums.contents.base, sums.sites
        with code.when(words[_CONNECTION] != 0):
            unity = partial(code.result_of, code.function_of(connectivity.unity), *seen)
            total.add(words[_CONNECTION] * (unity(FIRST) - unity(SECOND)))
        gap = partial(code.result_of, code.function_of(connectivity.gap), *seen)
        for part, axis in ((_CROSSING, 0), (_TRANSVERSE, 1)):
            with code.when(words[part] != 0):
                total.add(words[part] * (gap(SECOND, 1 - axis) - gap(FIRST, axis)))
    return _within(code, total, MOST)


def _within(code: AgentCode, number: Value, bound: int) -> Value:
    return maximum(code.let(minimum(code.let(number), bound)), -bound)


def _whole(numbers: Floats) -> Integers:
    return np.rint(numbers * UNIT).astype(np.int64)
