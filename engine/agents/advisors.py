"""General measures of who is ahead, from the board's shape and the state alone. Each is first colour less second."""

from __future__ import annotations

from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from engine.agents import connectivity, ntuples
from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.kinds import Advisors
from engine.agents.ntuples import FIRST, OTHER, SECOND, Integers, NTuples, NTupleSums
from engine.board import Board
from engine.machine import MAX_PLAYERS
from engine.machine.state.fields import COUNT, MOVER, MOVES, SCORE
from engine.wasm import I16, Array, Value, maximum, minimum

UNIT = 1024
"""A rating of this much is one in log-odds."""
MOST = 1 << 24
_LARGEST_LEAD = 10_000
_LINE = 4
_SUMS, _CONNECTIVITY, _HEAPS, _HEAP_COUNT, _SCORES, _WIDTHS = range(6)
_SCORE, _MOBILITY, _CONNECTION, _CROSSING, _TRANSVERSE = range(6, 11)
_LEAD = np.array([0, 1, -1, 0])
"""By what a site holds."""


def lay_out(image: HeapImage, advisors: Advisors) -> int:
    """The address to give an `Evaluator`."""
    board, scores = image.program.setup.board, image.program.layout.address(SCORE)
    worth = advisors.material + advisors.centre * _centrality(board) + advisors.corners * _corners(board)
    ahead = (_spread(board)[:, 1] + 1) / 2
    tables = worth[:, None] * _LEAD
    tables[:, FIRST] += advisors.advance * ahead**2
    tables[:, SECOND] -= advisors.advance * (1 - ahead) ** 2
    sites = np.arange(len(board))
    groups = [NTuples(sites[:, None], _whole(tables), sites)] if tables.any() else []
    if advisors.lines and (lines := _lines(board)).size:
        groups.append(NTuples(lines, _whole(advisors.lines * _line_table(lines.shape[1]))[None]))
    heaps = _counts(image, advisors)
    parts = [ntuples.lay_out(image, groups, np.zeros(1, np.int64)), connectivity.lay_out(image)]
    parts += [image.add(heaps), len(heaps), scores, image.add([0] * (MAX_PLAYERS + 2))]
    crossable = bool(connectivity.four_sides(board))
    weights = [advisors.score * bool(scores), advisors.mobility, advisors.connection]
    weights += [advisors.crossing * crossable, advisors.transverse * crossable]
    return image.add([*parts, *_whole(np.array(weights))])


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


def rate_positions(code: AgentCode, address: Value, positions: Value, count: Value) -> None:
    """Rates positions in the order in which they were played, and overwrites the first of them with the ratings.

    Each is padded to whole vectors.
    """
    evaluator, position = Evaluator(code, address), code.variable(positions)
    with code.range(count) as index:
        code.rules("load", position)
        position.add(code.position_size())
        with code.when(code[MOVES].value == 0):
            evaluator.widths[1] = evaluator.widths[2] = code.list_moves()
        code.at(positions)[index] = evaluator.rating()


def _rate(code: AgentCode, address: Value) -> Value:
    words = code.at(address)
    sums = NTupleSums(code, words[_SUMS])
    sums.update()
    total = code.variable(code.at(sums.totals).value)
    with code.range(words[_HEAP_COUNT]) as index:
        heap = code.at(words[_HEAPS]).shifted(index * 2)
        total.add(code.at(heap[0], 0, I16).value * heap[1])
    with code.when(words[_SCORE] != 0):
        scores = code.at(words[_SCORES])
        total.add(words[_SCORE] * _within(code, scores[1] - scores[2], _LARGEST_LEAD))
    with code.when(words[_MOBILITY] != 0):
        widths, mover = Evaluator(code, address).widths.shifted(0), code.let(code[MOVER].value)
        widths[mover] = code.list_moves()
        total.add(words[_MOBILITY] * _within(code, widths[1] - widths[2], _LARGEST_LEAD))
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


def _whole(numbers: NDArray[np.float64]) -> Integers:
    return np.rint(numbers * UNIT).astype(np.int64)


@lru_cache(maxsize=8)
def _spread(board: Board) -> NDArray[np.float64]:
    """Each site's x and y, from -1 to 1."""
    points = np.array([board.position(site)[:2] for site in range(len(board))])
    low, high = points.min(axis=0), points.max(axis=0)
    spread: NDArray[np.float64] = np.round((2 * points - low - high) / np.maximum(high - low, 1e-6), 4)
    return spread


def _centrality(board: Board) -> NDArray[np.float64]:
    """From 1 in the middle to 0 at the farthest site."""
    distances: NDArray[np.float64] = np.sqrt((_spread(board) ** 2).sum(axis=1))
    return 1 - distances / (float(distances.max()) or 1)


def _corners(board: Board) -> NDArray[np.bool_]:
    return np.isin(np.arange(len(board)), board.region("Corners"))


@lru_cache(maxsize=8)
def _lines(board: Board) -> Integers:
    """Every straight run of four sites, or of as many as the board has room for."""
    runs = [
        (site, *ray[: _LINE - 1]) for site in range(len(board)) for ray in board.radials(site, "Adjacent")
    ]
    longest = max(map(len, runs), default=0)
    return np.array(sorted({min(run, run[::-1]) for run in runs if len(run) == longest}), np.int64)


def _line_table(length: int) -> NDArray[np.float64]:
    """A run that only one colour has entered is worth 1 if it lacks one piece, and a quarter for each more."""
    held = ntuples.digits(length)
    first, second, other = ((held == kind).sum(axis=1) for kind in (FIRST, SECOND, OTHER))
    worth: NDArray[np.float64] = 4.0 ** (first + second + 1 - length) * (other == 0)
    return np.where(second == 0, worth, 0) - np.where(first == 0, worth, 0)


def _counts(image: HeapImage, advisors: Advisors) -> list[tuple[int, int]]:
    """The address and weight of each count that matters."""
    setup, counts = image.program.setup, image.program.layout.address(COUNT)
    weights = np.zeros(setup.nowhere)
    for hand in setup.hands:
        if hand.owner in (FIRST, SECOND):
            weights[hand.sites] = advisors.reserve * _LEAD[hand.owner]
    if not np.isin(ntuples.kinds_of_pieces(setup), (FIRST, SECOND)).any():
        # Nobody owns the pieces, so what counts is where they lie.
        x, y = _spread(setup.board).T
        stores = np.where(abs(x) == 1, x, 0) * (np.count_nonzero(abs(x) == 1) == 2)
        weights[: len(x)] = np.where(stores, advisors.stores * stores, -advisors.seeds * np.sign(y))
    whole = _whole(weights * bool(counts))
    return [(counts + int(slot) * I16.size, whole[slot]) for slot in np.flatnonzero(whole)]
