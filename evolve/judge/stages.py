"""The stages that look for a deep game for two: cheap tests first, and more games only while in doubt."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import ludemes
from evolve.judge.estimates import ERRORS, Estimate
from evolve.judge.evidence import Evidence
from evolve.judge.matches import LADDER_ROUND, ROUND, Progress
from evolve.judge.metric import Metric, fitness
from evolve.judge.metrics import BuiltInMetric
from evolve.judge.playtest import Playtest, Standard
from evolve.judge.verdict import Rejected, Rejection, Stage, Verdict
from ludemes.catalogue import size
from ludemes.rules import GameRules

DOUBT = 1.3
"""Standard errors by which a limit must be met or missed for play to stop early."""
SUSPECT = 2
"""A game shorter than this many times the least duration is searched for a forced win."""
RETEST_EFFORT = 4
"""A game that seems shallow is tested again with this many times the iterations."""
_MOST_FOR_FINAL, _MOST_FOR_RETEST = 6, 24
"""A game whose self-play takes over so many times `playtest.max_search_fuel` goes without."""
_PROBE = 2


def measure(rules: GameRules, seed: int, standard: Standard, progress: Progress | None = None) -> Verdict:
    """The verdict on a game as it is."""
    with ludemes.load(rules) as game:
        return Playtest(game, size(rules), seed, standard, progress).verdict(random_play, thorough_play)


def random_play(test: Playtest) -> None:
    """Rejects what is slow, endless or trivial when played at random."""
    players = test.evidence.game.players
    if players != 2:
        raise Rejected(Rejection.NOT_TWO_PLAYERS, f"playtests need 2 players, not {players}")
    test.matches.play_at_random()
    loosened = [metric.in_random_play() for metric in test.metrics if isinstance(metric, BuiltInMetric)]
    _check(test.evidence, loosened, 0, "random")


def require_affordable(test: Playtest) -> None:
    """Rejects a game that would take the time of many others."""
    if (fuel := test.matches.game_fuel) > test.budget.max_search_fuel:
        raise Rejected(Rejection.TOO_SLOW, f"a game between agents would take {fuel:,.0f} fuel")


def first_look(test: Playtest, most_fuel: float = math.inf) -> None:
    """Rejects what a round of each kind of play shows to be dull or unfair, or to take too much fuel a game."""
    test.stage, matches, evidence = Stage.AGENT_PLAY, test.matches, test.evidence
    # Random play can understate the cost tenfold, so a few games come first.
    matches.play_itself(_PROBE)
    _check_fuel(test, 1.5 * most_fuel)
    matches.play_itself(ROUND - _PROBE)
    _check(evidence, test.metrics, DOUBT)
    _check_fuel(test, most_fuel)
    matches.play_against_random(ROUND)
    _check(evidence, [test.metric("skill")], DOUBT)
    matches.play_ladder(LADDER_ROUND)
    _check(evidence, [test.metric("depth")], DOUBT)
    test.promise = round(fitness(test.metrics, test.estimates(), viable=True).value, 4)


def require_promise(test: Playtest, cutoff: float) -> None:
    if test.promise < cutoff:
        raise Rejected(
            Rejection.OUTCLASSED, f"fitness is {test.promise:.3f} at a first look, under {cutoff:.3f}"
        )


def settle_doubts(test: Playtest) -> None:
    """Plays on where the first look left a limit in doubt."""
    matches, games = test.matches, test.budget.games
    skill, depth = test.metric("skill"), test.metric("depth")
    in_self_play = [metric for metric in test.metrics if metric not in (skill, depth)]
    _settle(test.evidence, [skill], matches.play_against_random, ROUND, games // 2 - ROUND)
    _settle(test.evidence, [depth], matches.play_ladder, LADDER_ROUND, games - LADDER_ROUND)
    matches.play_itself(ROUND)
    _settle(test.evidence, in_self_play, matches.play_itself, ROUND, games - 2 * ROUND)
    _seek_forced_win(test)


def final_play(test: Playtest) -> None:
    """A fixed number of fresh games, so that no figure is biased by when play stopped."""
    test.stage, matches, games = Stage.FINAL, test.matches, test.budget.final_games
    matches.start_afresh(test.budget.final_effort)
    matches.play_itself(games)
    matches.play_ladder(games)
    matches.play_against_random(games // 4)
    _check(test.evidence, test.metrics, 0)


def require_margin(test: Playtest) -> None:
    """Rejects a game that another sample might well find not to be viable."""
    for name, estimate in test.estimates().items():
        if not test.metric(name).tolerates(*estimate.narrowed(test.budget.margin)):
            raise Rejected(Rejection.BORDERLINE, f"{name} is {estimate}")


def thorough_play(test: Playtest) -> None:
    """For a game that someone asked about. Haste may lose a few offspring, but must not wrong this one."""
    try:
        _play_thoroughly(test)
    except Rejected as rejected:
        affordable = RETEST_EFFORT * test.matches.game_fuel <= _MOST_FOR_RETEST * test.budget.max_search_fuel
        if rejected.reason is not Rejection.SHALLOW or not affordable:
            raise
        # More thought also seems useless when the game is too wide for any of the ladder's agents.
        test.matches.start_afresh(RETEST_EFFORT)
        _play_thoroughly(test)


def _play_thoroughly(test: Playtest) -> None:
    if test.matches.game_fuel > _MOST_FOR_FINAL * test.budget.max_search_fuel:
        first_look(test)
        settle_doubts(test)
        return
    test.stage = Stage.AGENT_PLAY
    test.matches.play_itself(ROUND)
    test.matches.play_against_random(ROUND)
    _check(test.evidence, test.metrics, ERRORS)
    final_play(test)
    _seek_forced_win(test)


def _seek_forced_win(test: Playtest) -> None:
    """A quick win hides from a shallow search. It shows as games that thought makes short or one-sided."""
    duration, balance = test.metric("duration"), test.metric("balance")
    length = duration.estimate(test.evidence)
    if length is None or length.value >= SUSPECT * (duration.least or 0):
        return
    limits = [duration, replace(balance, least=(balance.least or 0) * 0.6)]
    deep = replace(test.evidence, self_play=[])
    for _ in range(2):
        deep.self_play += test.matches.deep_games(ROUND)
        _check(deep, limits, DOUBT, "deep")
        if _is_clear(deep, limits, 0.5):
            return
    _check(deep, limits, 0, "deep")


def _settle(
    evidence: Evidence, metrics: Sequence[Metric], play: Callable[[int], None], step: int, most: int
) -> None:
    """Plays in steps until every limit is clearly met, or one is clearly missed, or the games run out."""
    for _ in range(most // step):
        _check(evidence, metrics, DOUBT)
        if _is_clear(evidence, metrics, DOUBT):
            return
        play(step)
    _check(evidence, metrics, 0)


def _check(evidence: Evidence, metrics: Sequence[Metric], doubt: float, play: str = "agent") -> None:
    """Rejects a game that misses a limit by this many standard errors."""
    for metric, estimate in _limited(evidence, metrics):
        if reason := metric.misses(*estimate.narrowed(doubt)):
            where = f" in {play} play" if estimate.games else ""
            raise Rejected(reason, f"{metric.name} is {estimate}{where}")


def _is_clear(evidence: Evidence, metrics: Sequence[Metric], doubt: float) -> bool:
    """Whether a game meets every limit by this many standard errors."""
    return all(metric.tolerates(*found.narrowed(doubt)) for metric, found in _limited(evidence, metrics))


def _limited(evidence: Evidence, metrics: Sequence[Metric]) -> Iterable[tuple[Metric, Estimate]]:
    for metric in metrics:
        if (metric.least is not None or metric.most is not None) and (found := metric.estimate(evidence)):
            yield metric, found


def _check_fuel(test: Playtest, most: float) -> None:
    if (fuel := test.matches.self_play_fuel / len(test.evidence.self_play)) > most:
        raise Rejected(Rejection.TOO_SLOW, f"a game between agents takes {fuel:,.0f} fuel")
