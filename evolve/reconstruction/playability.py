"""The judge's standard for a completion: a game that people could have played, with any players and with dice.

Evolution asks more: it wants a deep game for two. Many old games are races of pure chance, or favour one side,
and are no less real for that.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from statistics import fmean, geometric_mean

import numpy as np
from numpy.typing import NDArray

from engine import Agent, OutOfFuel, RandomAgent, Uct
from evolve.chance import derive_seed
from evolve.judge.budget import Budget
from evolve.judge.evidence import Evidence, Played, played
from evolve.judge.matches import ROUND
from evolve.judge.metric import Metric
from evolve.judge.playtest import Playtest, Standard
from evolve.judge.verdict import Rejected, Rejection, Stage
from evolve.reconstruction.coherence import coherence
from ludemes.rules import GameRules

MAX_PLIES = 2000
"""A game that lasts longer counts as endless."""
_BUDGET = Budget(
    random_games=64, games=8, iterations=64, max_plies=MAX_PLIES, max_fuel=250_000_000, search_fuel=75_000_000
)
_RANDOM_FUEL = 400_000_000
"""For all the random games. A slow game gets fewer, and is not turned down."""
_FEWEST_ITERATIONS = 8
_LEAST_FINISHED, _LEAST_DECIDED, _LEAST_PLIES_EACH = 0.5, 0.1, 2.5
_GOOD_PLIES_EACH = 6, 200
_GOOD_CHOICE = 0.4
_FLOOR = 0.1
PARTS = ("decisiveness", "termination", "duration", "balance", "choice", "coherence")


class _Part(Metric):
    """Its value is its quality, but for a floor, so that the others still count."""

    def quality(self, value: float) -> float:
        return max(value, _FLOOR)


def standard(rules: GameRules) -> Standard:
    parts = (
        _Part("decisiveness", _decisiveness),
        _Part("termination", _termination, weight=1.5),
        _Part("duration", _duration),
        _Part("balance", _balance, weight=0.5),
        _Part("choice", _choice, weight=0.5),
        _Part("coherence", partial(coherence, rules), weight=2),
        _Part("plies", _plies, weight=0),
    )
    return Standard(_BUDGET, parts, measures_rejected=False)


def random_play(test: Playtest) -> None:
    matches, games, probe_fuel = test.matches, test.evidence.random_play, ROUND * test.budget.max_fuel
    matches.play_out(ROUND, probe_fuel, derive_seed(test.seed, "probe"))
    more = min(test.budget.random_games - ROUND, _RANDOM_FUEL * ROUND // max(matches.fuel, 1))
    if more and any(game.finished for game in games):
        matches.play_out(more, 2 * probe_fuel, derive_seed(test.seed, "random"))
    if (finished := fmean(game.finished for game in games)) < _LEAST_FINISHED:
        raise Rejected(Rejection.ENDLESS, f"{1 - finished:.0%} of random games outlast {MAX_PLIES:,} moves")
    _require_length(games, "random players")
    if (decided := fmean(map(_is_decided, games))) < _LEAST_DECIDED:
        raise Rejected(Rejection.DRAWISH, f"{1 - decided:.0%} of random games have no winner")


def agent_play(test: Playtest) -> None:
    """Where the fuel buys too little thought, there is no self-play."""
    test.stage, evidence, players = Stage.AGENT_PLAY, test.evidence, test.evidence.game.players
    iterations = min(int(test.budget.search_fuel / test.matches.iteration_fuel), test.budget.iterations)
    thinker = Uct(max(iterations, _FEWEST_ITERATIONS))
    if iterations >= _FEWEST_ITERATIONS:
        evidence.self_play = _affordable_games(test, [thinker] * players)
    _require_length(evidence.games, "agents")
    _require_a_contest(test, thinker)
    if not evidence.self_play:
        sample = test.matches.play([RandomAgent()] * players, 1, ROUND * test.budget.max_fuel, test.seed)
        evidence.sampled_play = played(sample)
    if not _choice(evidence) and len({game.plies for game in evidence.random_play}) == 1:
        raise Rejected(Rejection.NO_CHOICES, "there is neither choice nor chance")


def _affordable_games(test: Playtest, agents: Sequence[Agent]) -> list[Played]:
    """As many as the fuel buys: thought can make a game far longer than it is at random."""
    games: list[Played] = []
    fuel = 2 * test.budget.games * test.budget.search_fuel
    with suppress(OutOfFuel):
        while len(games) < test.budget.games and fuel > 0:
            results = test.matches.play(agents, 1, fuel, derive_seed(test.seed, len(games)))
            games += played(results)
            fuel -= results.fuel
    return games


def _require_length(games: list[Played], who: str) -> None:
    plies = fmean(game.plies for game in games)
    if plies / len(games[0].ranks) < _LEAST_PLIES_EACH:
        raise Rejected(Rejection.TOO_SHORT, f"games between {who} average {plies:.1f} moves")


def _require_a_contest(test: Playtest, thinker: Agent) -> None:
    """A side that always wins among equals is tolerated, if it can at least be beaten when it plays at random."""
    wins = _wins_by_seat(test.evidence)
    if len(wins) == 1 or np.count_nonzero(wins) > 1:
        return
    favourite = int(wins.argmax())
    agents = [RandomAgent() if seat == favourite else thinker for seat in range(len(wins))]
    if not any(np.delete(_wins(game), favourite).any() for game in _affordable_games(test, agents)):
        raise Rejected(Rejection.ONE_SIDED, f"only player {favourite + 1} ever wins")


def _decisiveness(evidence: Evidence) -> float:
    finished = ([game for game in games if game.finished] for games in _kinds_of_play(evidence))
    return fmean(fmean(map(_is_decided, games)) for games in finished if games)


def _termination(evidence: Evidence) -> float:
    return fmean(fmean(game.finished for game in games) for games in _kinds_of_play(evidence))


def _duration(evidence: Evidence) -> float:
    plies_each = _plies(evidence) / evidence.game.players
    return min(1, plies_each / _GOOD_PLIES_EACH[0], _GOOD_PLIES_EACH[1] / plies_each)


def _balance(evidence: Evidence) -> float:
    """1 if all seats win equally often, and 0 if one always does."""
    wins, fair = _wins_by_seat(evidence), 1 / evidence.game.players
    return 1 if fair == 1 else float(1 - np.abs(wins / wins.sum() - fair).sum() / (2 * (1 - fair)))


def _choice(evidence: Evidence) -> float:
    listed = evidence.self_play or evidence.sampled_play
    chosen = sum(game.decisions for game in listed) / max(sum(game.plies for game in listed), 1)
    return min(1, chosen / _GOOD_CHOICE)


def _plies(evidence: Evidence) -> float:
    return geometric_mean(fmean(game.plies for game in games) for games in _kinds_of_play(evidence))


def _kinds_of_play(evidence: Evidence) -> list[list[Played]]:
    """Random play and self-play weigh equally, however many games each has."""
    return [games for games in (evidence.random_play, evidence.self_play) if games]


def _wins_by_seat(evidence: Evidence) -> NDArray[np.float64]:
    shares = [np.mean([_wins(game) for game in games], axis=0) for games in _kinds_of_play(evidence)]
    return np.asarray(np.sum(shares, axis=0))


def _wins(game: Played) -> NDArray[np.float64]:
    """By seat. Those who rank best share one win."""
    best = np.equal(game.ranks, min(game.ranks))
    return np.asarray(best / best.sum() * _is_decided(game))


def _is_decided(game: Played) -> bool:
    """Alone, a player wins or loses whenever the game ends."""
    return game.finished and (len(game.ranks) == 1 or min(game.ranks) < max(game.ranks))
