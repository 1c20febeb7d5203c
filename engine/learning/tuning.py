"""Tunes alpha-beta's advisors: a logistic fit to the results of self-play, then play-offs at equal cost."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine.agents import Advisors, AlphaBeta, advisors
from engine.agents.agent_code import HeapImage
from engine.agents.kinds import MAX_WEIGHT, UNTUNED
from engine.game import Game
from engine.head_to_head import budget_for_fuel, head_to_head, runner_for_two
from engine.learning.allowance import FUEL, MAX_PLIES, checked
from engine.machine.state.fields import MOVER
from engine.runner import Runner
from engine.series import PlayedGame, SteppedSeries
from engine.wasm import VECTOR_BYTES

_NAMES = tuple(advisor.name for advisor in fields(Advisors))
_COSTLY = ("crossing", "transverse", "connection", "mobility", "lines")
_NODES, _OPENING, _ROUNDS = 64, 4, 2
_RIDGE, _FAINT = 3.0, 0.05
"""In games' worth of evidence for a weight of 0, and in log-odds for a typical lead."""
_MOST_PLAY_OFF_GAMES = 200
Floats = NDArray[np.float64]


def tune_advisors(game: Game, seed: int = 0, fuel: int = FUEL) -> Advisors:
    """Fits the weights of `AlphaBeta` to a game by self-play, and drops the advisors that are not worth their cost.

    Args:
        game: A single game for two players.
        seed: Fixes the result.
        fuel: Roughly how many instructions self-play may use, 8 billion by default. It always plays a few whole
            games, of up to 300 plies.

    Returns:
        The tuned weights, or the untuned ones if those play better.

    Raises:
        ValueError: The game is a match or is not for two, or `fuel` is not positive.
        TypeError: `game` is not a `Game`.
        PlayError: A rule fails.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> advisors = engine.tune_advisors(game, fuel=10_000_000)
        >>> engine.AlphaBeta(1000, advisors).nodes
        1000
    """
    seed, fuel = operator.index(seed), checked(fuel)
    runner = runner_for_two(game, "tuning")
    weights, games = UNTUNED, list[PlayedGame]()
    for number in range(_ROUNDS):
        self_play = SteppedSeries(
            runner, [AlphaBeta(_NODES, weights)] * 2, seed * _ROUNDS + number, MAX_PLIES
        )
        games += self_play.play_for(fuel / 2 / _ROUNDS, _OPENING)
        weights = _fitted(runner, games) or weights
    # A fit shows what goes with winning. Only play shows what leads to it, and is worth the nodes that it costs.
    play_off = _PlayOff(game, seed, games, fuel / 2 / (len(_COSTLY) + 1))
    for name in _COSTLY:
        weights = play_off.better(weights, replace(weights, **{name: 0}))
    return play_off.better(weights, UNTUNED)


def ratings(runner: Runner, weights: Advisors, positions: Sequence[bytes]) -> Floats:
    """The first colour's log-odds in the positions of whole games, in the order of play."""
    image = HeapImage(runner.program)
    evaluator, at = advisors.lay_out(image, weights), image.end
    request = bytes(image.data) + b"".join(each + bytes(-len(each) % VECTOR_BYTES) for each in positions)
    with runner.session(advisors.rate_positions, request) as session:
        session.call(evaluator, at, len(positions))
        return session.read(at, "<i4", len(positions)).astype(np.float64) / advisors.UNIT


def _fitted(runner: Runner, games: Sequence[PlayedGame]) -> Advisors | None:
    """None if the games show nothing."""
    positions = [position for game in games for position in game.positions]
    if not positions:
        return None
    leads = np.stack([ratings(runner, Advisors(**{name: 1}), positions) for name in _NAMES], axis=1)
    spreads = np.where(leads.std(axis=0) > 0, leads.std(axis=0), np.inf)
    # Whoever has just moved tends to look ahead, and a colour may be favoured. Neither is an advisor's doing.
    first_to_move = np.array([runner.program.layout.read(p, MOVER)[0] == 1 for p in positions])
    columns = np.column_stack([(leads - leads.mean(axis=0)) / spreads, first_to_move, ~first_to_move])
    lengths = [len(game.positions) for game in games]
    wins = np.repeat([(game.colour_outcome + 1) / 2 for game in games], lengths)
    # The positions of one game share a result, so together they count once.
    fitted = _logistic_fit(columns, wins, 1 / np.repeat(lengths, lengths))[: len(_NAMES)]
    weights = np.where(abs(fitted) < _FAINT, 0, fitted / spreads).clip(-MAX_WEIGHT, MAX_WEIGHT).round(3)
    named = {name: float(weight) for name, weight in zip(_NAMES, weights, strict=True) if weight}
    return Advisors(**named) if named else None


def _logistic_fit(columns: Floats, wins: Floats, shares: Floats) -> Floats:
    """By Newton's method."""
    weights = np.zeros(columns.shape[1])
    for _ in range(8):
        chances = (1 + np.tanh(columns @ weights / 2)) / 2
        slope = columns.T @ (shares * (wins - chances)) - _RIDGE * weights
        curve = (columns.T * shares * chances * (1 - chances)) @ columns + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, slope)
    return weights


class _PlayOff:
    def __init__(self, game: Game, seed: int, sample: Sequence[PlayedGame], fuel: float) -> None:
        """Each play-off uses about `fuel`, on games that cost as much as those of the sample."""
        self._game, self._seed = game, seed
        spent = sum(played.fuel for played in sample)
        self._fuel_a_move = spent / max(sum((played.transcript.options > 1).sum() for played in sample), 1)
        self._games = 2 * min(round(fuel / 2 * len(sample) / spent), _MOST_PLAY_OFF_GAMES // 2)
        self._agents: dict[Advisors, AlphaBeta] = {}

    def better(self, holder: Advisors, challenger: Advisors) -> Advisors:
        if challenger in (holder, Advisors()) or not self._games:
            return holder
        self._seed += 1
        agents = self._agent(challenger), self._agent(holder)
        score = head_to_head(self._game, *agents, self._games, self._seed, MAX_PLIES, _OPENING).score
        return challenger if score > 0.5 else holder

    def _agent(self, weights: Advisors) -> AlphaBeta:
        if weights not in self._agents:
            make = partial(AlphaBeta, advisors=weights)
            self._agents[weights] = make(
                budget_for_fuel(self._game, make, self._fuel_a_move, self._seed, MAX_PLIES)
            )
        return self._agents[weights]
