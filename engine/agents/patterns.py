"""Lays patterns on a board, and weighs moves by those that match."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Final

import numpy as np

from engine.agents import ntuples, piece_square
from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.kinds import CONTENTS, MAX_COUNT, Pattern, PatternUct
from engine.agents.ntuples import (
    EMPTY,
    FIRST,
    KINDS,
    NO_SITE,
    OTHER,
    SECOND,
    SUM,
    Integers,
    NTuples,
    NTupleSums,
)
from engine.board import Board, Compass
from engine.errors import InvalidValue
from engine.machine import WORD, memory_map, record
from engine.machine.program import Program
from engine.machine.state.fields import COUNT, MOVER
from engine.wasm import I16, U16, Float, Value, choose, minimum

HERE = "here"
ENDS: Final = ("target", "source")
SEEN_BY = np.array([[EMPTY, FIRST, SECOND, OTHER], [EMPTY, SECOND, FIRST, OTHER]])
"""For each colour, the place in `CONTENTS` of what a site holds, and the other way round."""
_UNIT = 32
"""A weight of this much is one in log-odds."""
_LANE_BITS, _MIDDLE = 16, 1 << 15
"""A site's sum has four lanes, each about this middle: for each colour, as a move's target and as its source."""
_NOISES, _ODDS = 1 << 12, 8 * _UNIT
_SUMS, _NOISE, _FADING, _PLIES, _DETAILS = range(5)


def headings(board: Board) -> list[str]:
    """The compass directions that the board's steps take, clockwise."""
    supported = set(map(str, board.supported("Adjacent")))
    return [way for way in map(str, Compass) if way in supported] or [str(Compass.N)]


@lru_cache(maxsize=64)
def ends_of(board: Board, walks: tuple[str, ...]) -> Integers:
    """Where the walks end, by heading, starting site and walk. A walk that stays `HERE` needs only one heading."""
    ways, steps = headings(board), _steps(board)
    turns = {"L": -1, "R": 1, "B": len(ways) // 2}
    ends = np.empty((1 if set(walks) == {HERE} else len(ways), len(board), len(walks)), np.int64)
    for start, number in np.ndindex(len(ends), len(walks)):
        sites, way = np.arange(len(board)), start
        for letter in walks[number].removeprefix(HERE):
            if letter == "F":
                sites = steps[way, sites]
            else:
                way = (way + turns[letter]) % len(ways)
        ends[start, :, number] = sites
    return ends


@lru_cache(maxsize=8)
def _steps(board: Board) -> Integers:
    """By heading and site. The last column keeps a walk that has left the board off it."""
    sites = range(len(board))
    rows = [[(*board.steps(site, way), NO_SITE)[0] for site in sites] for way in headings(board)]
    return np.array([[*row, NO_SITE] for row in rows])


def lay_out(image: HeapImage, agent: PatternUct) -> int:
    """The address to give a `Policy`."""
    board = image.program.setup.board
    middles = np.full(4 * (len(board) + 1), _MIDDLE, "<u2").view("<i8")
    sums = ntuples.lay_out(image, _tuples(board, agent.patterns), middles)
    fading = np.exp(-np.arange(_ODDS + 1) / _UNIT).round(6)
    close = [pattern for pattern in agent.patterns if pattern.looks_closely]
    details = piece_square.lay_out(image, _details(image.program, close)) if close else 0
    return image.add([sums, image.add(_noise()), image.add(fading, "<f4"), agent.plies, details])


def _details(program: Program, patterns: Sequence[Pattern]) -> Integers:
    """A piece-square table. An entry's two words are the colours, and their halves are the two ends of a move."""
    setup, held = program.setup, ntuples.kinds_of_pieces(program.setup)
    sites, counted = len(setup.board), bool(program.layout.address(COUNT))
    lanes = np.zeros((sites + 1, len(held), MAX_COUNT + 1 if counted else 1, 2, len(ENDS)), np.int64)
    # A lone piece may have a count of 0.
    counts = np.maximum(np.arange(lanes.shape[2]), (held != EMPTY)[:, None])
    for pattern in patterns:
        named = np.array([pattern.piece in (None, piece.name, piece.kind) for piece in setup.pieces])
        if not named.any() or pattern.site not in (None, *range(sites)):
            raise InvalidValue(f"{setup.name} lacks the piece or the site of {pattern}")
        where = slice(sites) if pattern.site is None else pattern.site
        for colour in (0, 1) if pattern.player is None else (pattern.player - 1,):
            found = named & (
                SEEN_BY[colour, held] == CONTENTS.index(pattern.walks.strip().removeprefix(f"{HERE}="))
            )
            matches = found[:, None] & (pattern.count is None or counts == pattern.count)
            lanes[where, :, :, colour, ENDS.index(pattern.at)] += round(pattern.weight * _UNIT) * matches
    return lanes.clip(1 - _MIDDLE, _MIDDLE - 1).astype("<i2").view("<i4")[..., 0].astype(np.int64)


@lru_cache(maxsize=4)
def _tuples(board: Board, patterns: Sequence[Pattern]) -> list[NTuples]:
    ways, shapes = headings(board), dict[tuple[str, ...], Integers]()
    for pattern in (each for each in patterns if not each.looks_closely):
        walks, found = zip(*(test.split("=") for test in pattern.walks.split()), strict=True)
        if walks not in shapes:
            shapes[walks] = np.zeros((len(ends_of(board, walks)), KINDS ** len(walks), 2, 2), np.int64)
        lanes = shapes[walks]
        facing = [pattern.heading in (None, way) for way in ways] if len(lanes) > 1 else [True]
        for colour in (0, 1) if pattern.player is None else (pattern.player - 1,):
            entry = sum(SEEN_BY[colour, CONTENTS.index(kind)] * KINDS**at for at, kind in enumerate(found))
            lanes[facing, entry, colour, ENDS.index(pattern.at)] += round(pattern.weight * _UNIT)
    # No lane may spill into the next, whatever matches.
    most, groups = (_MIDDLE - 1) // max(sum(map(len, shapes.values())), 1), []
    for walks, lanes in shapes.items():
        tables = lanes.clip(-most, most).reshape(len(lanes), -1, 4) @ (1 << _LANE_BITS * np.arange(4))
        heading, site = np.divmod(np.arange(len(lanes) * len(board)), len(board))
        groups.append(NTuples(ends_of(board, walks).reshape(-1, len(walks)), tables, heading, site))
    return groups


@cache
def _noise() -> Integers:
    """Gumbel's. With it added, the heaviest move is a draw from the softmax of the weights."""
    shares = (np.random.RandomState(0).permutation(_NOISES) + 0.5) / _NOISES
    noise: Integers = np.rint(-np.log(-np.log(shares)) * _UNIT).astype(np.int64)
    return noise


class Policy:
    """Writes the code that weighs the moves of the present position."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self._words = code, code.at(code.let(address))
        self.sums, self.plies = NTupleSums(code, self._words[_SUMS]), self._words[_PLIES]

    def update(self) -> None:
        """Call before weighing the moves of a new position."""
        code = self._code
        self.sums.update()
        self._lanes = code.let(self.sums.totals + (code[MOVER].value == SECOND) * WORD)
        self._sites = code.let(self.sums.sites)

    def weight(self, move: Value) -> Value:
        """A move that has one site has only a target. An end that is off the board weighs nothing."""
        code, sites = self._code, self._sites
        source, target = (code.let(code.at(move, end, I16).value) for end in (record.SOURCE, record.TARGET))
        arrival = choose(target.indexes(sites), target, sites)
        departure = choose(source.indexes(sites) & (source != target), source, sites)
        lanes = (code.at(self._lanes + site * SUM, 0, U16) for site in (arrival, departure))
        weight = code.variable(next(lanes)[0] + next(lanes)[1])
        with code.when(self._words[_DETAILS] != 0):
            for end, site in enumerate((arrival, departure)):
                entry, _ = piece_square.entry_of(code, code.at(self._words[_DETAILS]), code.let(site))
                weight.add(code.at(entry.base + (code[MOVER].value == SECOND) * WORD, 0, I16)[end])
        return weight

    def odds(self, shortfall: Value) -> Float:
        """Of a move that weighs this much less than the heaviest. They never reach 0."""
        return Float.load(self._words[_FADING] + minimum(shortfall, _ODDS) * WORD)

    def draw(self) -> Value:
        """Lists the legal moves, and gives the address of one."""
        code = self._code
        width, best = code.list_moves(), code.variable(memory_map.ARENA)
        with code.when(width > 1):
            self.update()
            noise, place = code.at(code.let(self._words[_NOISE])), code.random_below(_NOISES)
            move, most = code.variable(memory_map.ARENA), code.variable(-_MIDDLE)
            with code.range(place + width, place) as index:
                weight = code.let(self.weight(move) + noise[index & _NOISES - 1])
                with code.when(weight > most):
                    best.set(move)
                    most.set(weight)
                move.add(code.record_size(move))
        return best
