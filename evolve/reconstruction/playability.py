"""Whether a completion is a game that people could have played, with any number of players and with dice.

Evolution's judge asks more: it wants a deep game for two. Many old games are races of pure chance, or
favour one side, and are no less real for that.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

import numpy as np

from engine import Agent, Game, OutOfFuel, RandomAgent, Results, Uct
from engine.errors import LudogenError
from evolve.chance import derive_seed
from evolve.reconstruction.coherence import coherence
from evolve.reconstruction.results import Playability
from ludemes.rules import GameRules

MAX_PLIES = 2000
"""A game that lasts longer counts as endless."""
WEIGHTS = {
    "decisiveness": 1.0,
    "termination": 1.5,
    "duration": 1.0,
    "balance": 0.5,
    "choice": 0.5,
    "coherence": 2.0,
}
_PROBE, _RANDOM_GAMES, _AGENT_GAMES = 8, 64, 8
_PROBE_FUEL, _RANDOM_FUEL, _AGENT_FUEL = 2_000_000_000, 400_000_000, 600_000_000
_FEWEST_ITERATIONS, _MOST_ITERATIONS = 8, 64
_LEAST_FINISHED, _LEAST_DECIDED, _LEAST_PLIES_EACH = 0.5, 0.1, 2.5
_GOOD_PLIES_EACH = 6, 200
_GOOD_CHOICE = 0.4
_FLOOR = 0.1
"""Of a part, so that the others still count."""


class Unplayable(LudogenError):
    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason, self.detail = reason, detail


class _Tally:
    """The games of one kind of play."""

    def __init__(self, series: Sequence[Results]) -> None:
        self.plies = np.concatenate([each.plies for each in series])
        self.finished = np.concatenate([each.finished for each in series])
        ranks = np.concatenate([each.seat_ranks for each in series])
        self.players = ranks.shape[1]
        # Alone, a player wins or loses whenever the game ends.
        self.decided = self.finished & ((np.ptp(ranks, axis=1) > 0) | (self.players == 1))
        best = ranks[self.decided] == ranks[self.decided].min(axis=1, keepdims=True)
        self.wins = (best / best.sum(axis=1, keepdims=True)).sum(axis=0)

    @property
    def plies_each(self) -> float:
        return float(self.plies.mean() / self.players)


def assess(rules: GameRules, game: Game, seed: int) -> tuple[Playability, list[Results]]:
    """The score, and the random games behind it. Raises `Unplayable`, `OutOfFuel` or `RuleFault`."""
    at_random = _random_games(game, seed)
    chance = _Tally(at_random)
    _require_a_game(chance)
    # On average, an iteration plays out half a game.
    iteration_fuel = sum(each.fuel for each in at_random) / len(chance.plies) * chance.plies.mean() / 2
    iterations = min(int(_AGENT_FUEL / _AGENT_GAMES / max(iteration_fuel, 1)), _MOST_ITERATIONS)
    thinker = Uct(max(iterations, _FEWEST_ITERATIONS))
    thought = _games(game, [thinker] * game.players, seed) if iterations >= _FEWEST_ITERATIONS else []
    tallies = [chance, _Tally(thought)] if thought else [chance]
    _require_length(tallies[-1], "agents")
    wins = sum(tally.wins / len(tally.plies) for tally in tallies)
    _require_a_contest(game, np.asarray(wins), thinker, seed)

    listed = thought or [game.match([RandomAgent()] * game.players, 1, seed, MAX_PLIES, _PROBE_FUEL)]
    decisions = sum(int(each.decisions.sum()) for each in listed) / max(int(_Tally(listed).plies.sum()), 1)
    if not decisions and not np.ptp(chance.plies):
        raise Unplayable("no choices", "there is neither choice nor chance")
    length = math.exp(fmean(math.log(tally.plies_each) for tally in tallies))
    parts = {
        "decisiveness": fmean(t.decided.sum() / t.finished.sum() for t in tallies if t.finished.any()),
        "termination": fmean(tally.finished.mean() for tally in tallies),
        "duration": min(1, length / _GOOD_PLIES_EACH[0], _GOOD_PLIES_EACH[1] / length),
        "balance": _evenness(np.asarray(wins)),
        "choice": min(1, decisions / _GOOD_CHOICE),
        "coherence": coherence(rules, game, [*at_random, *thought]),
    }
    logs = (WEIGHTS[name] * math.log(max(part, _FLOOR)) for name, part in parts.items())
    score = math.exp(sum(logs) / sum(WEIGHTS.values()))
    rounded = {name: round(float(part), 3) for name, part in parts.items()}
    return Playability(round(score, 4), rounded, round(length * game.players, 1)), at_random


def _random_games(game: Game, seed: int) -> list[Results]:
    probe = game.playouts(_PROBE, derive_seed(seed, "probe"), MAX_PLIES, _PROBE_FUEL)
    more = min(_RANDOM_GAMES - _PROBE, _RANDOM_FUEL * _PROBE // max(probe.fuel, 1))
    if not more or not probe.finished.any():
        return [probe]
    return [probe, game.playouts(more, derive_seed(seed, "random"), MAX_PLIES, 2 * _PROBE_FUEL)]


def _games(game: Game, agents: Sequence[Agent], seed: int) -> list[Results]:
    """As many as the fuel buys: thought can make a game far longer than it is at random."""
    series: list[Results] = []
    fuel = 2 * _AGENT_FUEL
    with suppress(OutOfFuel):
        while len(series) < _AGENT_GAMES and fuel > 0:
            series.append(game.match(agents, 1, derive_seed(seed, len(series)), MAX_PLIES, fuel))
            fuel -= series[-1].fuel
    return series


def _require_a_game(tally: _Tally) -> None:
    if (finished := tally.finished.mean()) < _LEAST_FINISHED:
        raise Unplayable("endless", f"{1 - finished:.0%} of random games outlast {MAX_PLIES:,} moves")
    _require_length(tally, "random players")
    if (decided := tally.decided.mean()) < _LEAST_DECIDED:
        raise Unplayable("drawish", f"{1 - decided:.0%} of random games have no winner")


def _require_length(tally: _Tally, who: str) -> None:
    if tally.plies_each < _LEAST_PLIES_EACH:
        raise Unplayable("too short", f"games between {who} average {tally.plies.mean():.1f} moves")


def _require_a_contest(game: Game, wins: np.ndarray, thinker: Agent, seed: int) -> None:
    """A side that always wins among equals is tolerated, if it can at least be beaten when it plays at random."""
    if game.players == 1 or np.count_nonzero(wins) > 1:
        return
    favourite = int(wins.argmax())
    series = _games(
        game, [RandomAgent() if seat == favourite else thinker for seat in range(game.players)], seed
    )
    if not series or not np.delete(_Tally(series).wins, favourite).any():
        raise Unplayable("one-sided", f"only player {favourite + 1} ever wins")


def _evenness(wins: np.ndarray) -> float:
    """1 if all seats win equally often, and 0 if one always does."""
    if len(wins) == 1:
        return 1
    fair = 1 / len(wins)
    return float(1 - np.abs(wins / wins.sum() - fair).sum() / (2 * (1 - fair)))
