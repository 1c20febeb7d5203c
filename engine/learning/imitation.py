"""Learns patterns by expert iteration: they are fitted to the moves that search chose, and then guide the search."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine.agents import Agent, Pattern, PatternUct, Uct
from engine.agents.kinds import CONTENTS, MAX_COUNT
from engine.agents.ntuples import KINDS, OTHER, Integers, digits, kinds_of_pieces
from engine.agents.patterns import ENDS, HERE, SEEN_BY, ends_of, headings
from engine.agents.weights import MAX_WEIGHT
from engine.board import Board
from engine.game import Game
from engine.head_to_head import budget_for_fuel, runner_for_two
from engine.learning.allowance import FUEL, MAX_PLIES, checked
from engine.machine import record
from engine.machine.state.fields import COUNT, MOVER, WHAT
from engine.runner import Runner
from engine.series import PlayedGame, SteppedSeries

SHAPES = (
    (HERE,),
    ("F", "FF", "FFF"),
    ("BF", "F", "FF"),
    ("LF", "F", "RF"),
    ("F", "RF", "FRF"),
)
"""The site itself, a line from it, a line through it, a fan of neighbours, and a rhombus."""
_CODES = KINDS ** max(map(len, SHAPES))
_ROUNDS, _PLIES_A_ROUND, _LEAST_ITERATIONS = 2, 3000, 16
_RIVALS = 7
"""How many of the other legal moves the chosen one is compared with."""
_EPOCHS, _BATCH, _RATE, _CAUTION, _FAINT = 3, 64, 0.15, 2.0, 0.04
Floats = NDArray[np.float64]


def learn_patterns(game: Game, seed: int = 0, fuel: int = FUEL) -> tuple[Pattern, ...]:
    """Returns patterns for `PatternUct`, strongest first, fitted to the moves that search chooses in self-play.

    Args:
        game: A single game for two players.
        seed: Fixes the result.
        fuel: Roughly how many instructions self-play may use, 8 billion by default. It always plays a few whole
            games, of up to 300 plies.

    Raises:
        ValueError: The game is a match or is not for two, or `fuel` is not positive.
        TypeError: `game` is not a `Game`.
        PlayError: A rule fails.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> patterns = engine.learn_patterns(game, fuel=10_000_000)
        >>> abs(patterns[0].weight) >= abs(patterns[-1].weight)
        True
    """
    seed, fuel = operator.index(seed), checked(fuel)
    runner = runner_for_two(game, "learning")
    # NumPy promises that this generator will never change.
    chance = np.random.RandomState(seed % (1 << 32))
    patterns: tuple[Pattern, ...] = ()
    examples: list[Integers] = []
    details = _Details(runner)
    for number in range(_ROUNDS):
        make = partial(_teacher, patterns)
        iterations = budget_for_fuel(game, make, fuel / _ROUNDS / _PLIES_A_ROUND, seed, MAX_PLIES, games=1)
        teachers = [make(max(iterations, _LEAST_ITERATIONS))] * 2
        for played in SteppedSeries(runner, teachers, seed * _ROUNDS + number, MAX_PLIES).play_for(
            fuel / _ROUNDS
        ):
            examples += _examples(runner, details, played, chance)
        if examples:
            patterns = tuple(
                _described(game.board, details, _fit(details.table_shape, np.concatenate(examples), chance))
            )
    return patterns


def _teacher(patterns: tuple[Pattern, ...], iterations: int) -> Agent:
    return PatternUct(iterations, patterns) if patterns else Uct(iterations)


class _Details:
    """Numbers what else can be seen at an end of a move: each kind of piece, and then each count on each site."""

    def __init__(self, runner: Runner) -> None:
        setup, board = runner.program.setup, runner.program.setup.board
        self._kinds, self._kind_of = np.unique([piece.kind for piece in setup.pieces], return_inverse=True)
        self._has_heaps = (
            setup.stacks or max(runner.program.layout.read(runner.start(0), COUNT)[: len(board)]) > 1
        )
        codes = KINDS * (len(self._kinds) + self._has_heaps * len(board) * (MAX_COUNT + 1))
        self.table_shape = 1 + 2 * len(headings(board)), len(ENDS), len(SHAPES) + codes // _CODES + 1, _CODES
        """Weights go by player and heading, end of the move, shape, and code. The first row is for any of either.
        The details follow the shapes."""

    def windows(
        self, sites: Integers, what: Integers, counts: Integers
    ) -> Iterator[tuple[Integers, NDArray[np.bool_]]]:
        """The number of each detail, and whether it tells more than who is there."""
        if len(self._kinds) > 2:
            yield self._kind_of[what], what != 0
        if self._has_heaps:
            yield len(self._kinds) + sites * (MAX_COUNT + 1) + counts.clip(0, MAX_COUNT), counts > 0

    def narrowed(self, pattern: Pattern, number: int) -> Pattern:
        if number < len(self._kinds):
            return replace(pattern, piece=str(self._kinds[number]))
        site, count = divmod(number - len(self._kinds), MAX_COUNT + 1)
        return replace(pattern, site=site, count=count)


def _examples(
    runner: Runner, details: _Details, played: PlayedGame, chance: np.random.RandomState
) -> Iterator[Integers]:
    """By ply, then for the chosen move and its rivals, the place of the weight of each window, or -1."""
    setup, layout, transcript = runner.program.setup, runner.program.layout, played.transcript
    # A move that is proven to lose was chosen for want of any other.
    plies = np.flatnonzero((transcript.options > 1) & (transcript.values > -1))
    if not len(plies):
        return
    board, kinds, compared = setup.board, kinds_of_pieces(setup), []
    for ply in plies:
        moves, chosen = _sites_of(runner.list_moves(played.positions[ply])), transcript.choices[ply]
        others = np.delete(np.arange(len(moves)), chosen % len(moves))
        compared.append(moves[[chosen % len(moves), *np.resize(chance.permutation(others), _RIVALS)]])
    colours = np.array([layout.read(played.positions[ply], MOVER)[0] == 2 for ply in plies]).astype(int)
    what, counts = (
        np.array([layout.read(played.positions[ply], field)[: len(board)] for ply in plies])
        for field in (WHAT, COUNT)
    )
    seen = np.column_stack([SEEN_BY[colours[:, None], kinds[what]], np.full(len(plies), OTHER)])
    sites, columns = np.array(compared), []
    on_board = (sites >= 0) & (sites < len(board))
    for shape, walks in enumerate(SHAPES):
        for heading, ends in enumerate(ends_of(board, walks)):
            found = seen[np.arange(len(plies))[:, None, None, None], ends[sites * on_board]]
            row = 1 + colours[:, None, None] * len(headings(board)) + heading
            place = (row, np.arange(len(ENDS)), shape, found @ KINDS ** np.arange(len(walks)))
            columns.append(np.where(on_board, np.ravel_multi_index(place, details.table_shape), -1))
    at = np.arange(len(plies))[:, None, None], sites * on_board
    row = 1 + colours[:, None, None] * len(headings(board))
    for number, told in details.windows(at[1], what[at], counts[at]):
        shapes, codes = np.divmod(len(SHAPES) * _CODES + number * KINDS + seen[at], _CODES)
        place = (row, np.arange(len(ENDS)), shapes, codes)
        columns.append(np.where(on_board & told, np.ravel_multi_index(place, details.table_shape), -1))
    yield np.concatenate(columns, axis=2).astype(np.int32)


def _sites_of(records: bytes) -> Integers:
    """The target and source of each, as `Policy.weight` takes them."""
    moves, at = [], 0
    while at < len(records):
        size, _, source, target, _ = record.FORMAT.unpack_from(records, at)
        moves.append((target, -1 if source == target else source))
        at += size
    return np.array(moves)


def _fit(shape: tuple[int, ...], examples: Integers, chance: np.random.RandomState) -> Floats:
    """Softmax regression by Adagrad. A window's weight is its own plus that for any player and heading."""
    weights, squares = np.zeros(shape), np.full(shape, _CAUTION)
    # The weights that are not shared see few examples each, and so must move slowly.
    squares[1:] *= 16
    for _ in range(_EPOCHS):
        for batch in np.array_split(chance.permutation(len(examples)), len(examples) // _BATCH + 1):
            places = examples[batch].astype(np.intp) + 1
            logits = np.append(0, weights + weights[0])[places].sum(axis=2)
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            surprise = -odds / odds.sum(axis=1, keepdims=True)
            surprise[:, 0] += 1
            slope = np.bincount(places.ravel(), surprise.repeat(places.shape[2]), weights.size + 1)
            slope = slope[1:].reshape(shape)
            slope[0] = slope.sum(axis=0)
            squares += slope**2
            weights += _RATE * slope / np.sqrt(squares)
    return weights


def _described(board: Board, details: _Details, weights: Floats) -> Sequence[Pattern]:
    """The strongest come first."""
    ways, patterns = headings(board), []
    for row, end, shape, code in np.argwhere(abs(weights) >= _FAINT).tolist():
        weight = round(float(weights[row, end, shape, code].clip(-MAX_WEIGHT, MAX_WEIGHT)), 2)
        detail, held = divmod((shape - len(SHAPES)) * _CODES + code, KINDS)
        walks, code = (SHAPES[shape], code) if detail < 0 else ((HERE,), held)
        tests = (
            f"{walk}={CONTENTS[kind]}" for walk, kind in zip(walks, digits(len(walks))[code], strict=True)
        )
        colour, way = divmod(row - 1, len(ways))
        heading = ways[way] if row and walks != (HERE,) else None
        pattern = Pattern(" ".join(tests), weight, ENDS[end], heading, colour + 1 if row else None)
        patterns.append(pattern if detail < 0 else details.narrowed(pattern, detail))
    return sorted(patterns, key=lambda pattern: -abs(pattern.weight))
