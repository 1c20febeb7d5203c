"""What changes as the players get stronger: who wins, and how much more thought gains."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from engine import Agent, Game, Player, RandomAgent, choose_player
from evolve.analysis.subject import Findings, NotApplicable, Subject, as_data
from evolve.chance import derive_seed
from evolve.judge.attacks.trial import describe
from evolve.judge.evidence import Played, points
from evolve.judge.ladder import rating_gap, weighted_sum

LEVELS, STEP = 5, 4
"""Each level above random play has this many times the fuel of the last."""
_CONTEST_SHARE, _TOP_GAME_SHARE = 1 / 32, 1 / 220
_GAMES, _TOP_GAMES, _PROBES = 64, 24, 4
_SPARE = 1.3


@dataclass(frozen=True)
class Strength:
    findings: Findings
    player: Player
    plies: float
    """Of a typical game, by which its fuel is shared among the moves."""
    games: list[Played]
    """Self-play at the two highest levels, the strongest first."""


def strength(subject: Subject) -> Strength:
    top_fuel = subject.fuel(_TOP_GAME_SHARE)
    with subject.load() as game:
        plies = _length(subject, game, RandomAgent(), top_fuel)
        seed, contest = derive_seed(subject.seed, "contest"), subject.fuel(_CONTEST_SHARE)
        player = choose_player(game, top_fuel / STEP / plies, contest, seed, subject.max_plies)
        plies = _length(subject, game, player.at(top_fuel / STEP**2 / plies), top_fuel)
        fuels = [top_fuel / STEP**level for level in reversed(range(LEVELS))]
        # A costly game has the same least budget at several levels.
        agents = list({agent.budget: agent for agent in (player.at(fuel / plies) for fuel in fuels)}.values())
        levels = [RandomAgent(), *agents]
        self_play = [_series(subject, game, [agent] * 2, agent is levels[-1], top_fuel) for agent in levels]
        duels = [
            _duel(subject, game, strong, weak, strong is levels[-1], top_fuel)
            for weak, strong in pairwise(levels)
        ]
    findings = {
        "player": player.name,
        "seats": [_seats(agent, games) for agent, games in zip(levels, self_play, strict=True) if games],
        "ladder": _ladder(agents, duels),
    }
    best = [games for games in reversed(self_play) if games][:2]
    return Strength(findings, player, plies, [each for games in best for each in games])


def _length(subject: Subject, game: Game, agent: Agent, fuel: float) -> float:
    if not (games := subject.play(game, [agent] * 2, _PROBES, _PROBES * fuel, "length")):
        raise NotApplicable("one game takes more fuel than the analysis has: raise playtest.total_fuel")
    return max(fmean(each.plies for each in games), 1)


def _series(
    subject: Subject, game: Game, agents: list[Agent], is_top: bool, top_fuel: float, share: float = 1
) -> list[Played]:
    games = round(share * (_TOP_GAMES if is_top else _GAMES))
    fuel = _SPARE * games * top_fuel / (1 if is_top else STEP)
    return subject.play(game, agents, games, fuel, " against ".join(map(describe, agents)))


def _duel(
    subject: Subject, game: Game, strong: Agent, weak: Agent, is_top: bool, top_fuel: float
) -> list[Played]:
    """As many games from each seat, seen from the stronger side."""
    first, second = (
        _series(subject, game, pair, is_top, top_fuel, 1 / 2) for pair in ([strong, weak], [weak, strong])
    )
    return [
        each
        for one, other in zip(first, second, strict=False)
        for each in (one, replace(other, outcome=-other.outcome))
    ]


def _name(agent: Agent) -> str:
    return describe(agent) if agent.budget else "Random"


def _seats(agent: Agent, games: list[Played]) -> Findings:
    outcomes = [each.outcome for each in games]
    return {
        "agent": _name(agent),
        "games": len(games),
        "first": outcomes.count(1),
        "second": outcomes.count(-1),
        "unfinished": (unfinished := sum(not each.finished and not each.outcome for each in games)),
        "drawn": outcomes.count(0) - unfinished,
        "advantage": as_data(points(games)),
    }


def _ladder(agents: list[Agent], duels: list[list[Played]]) -> list[Findings]:
    """Ratings are in Elo points above the random player."""
    gaps = [rating_gap(games) for games in duels]
    return [
        {
            "agent": _name(agent),
            "score": as_data(points(games)),
            "rating": as_data(weighted_sum(gaps[:rung], [1] * rung)),
        }
        for rung, (agent, games) in enumerate(zip(agents, duels, strict=True), 1)
        if games
    ]
