"""The final: fresh games between the strongest players to be had, and every attack. Only these are reported."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import ludemes
from engine import OutOfFuel
from evolve.judge import attacks
from evolve.judge.attacks.trial import describe
from evolve.judge.estimates import ERRORS, Estimate
from evolve.judge.evidence import Evidence, armies_differ, finished_share, points
from evolve.judge.ladder import STEPS
from evolve.judge.limits import DOUBT, check, in_doubt, is_missed
from evolve.judge.matches import ROUND, Progress
from evolve.judge.metric import Metric, fitness
from evolve.judge.players import hold_contest
from evolve.judge.playtest import Playtest, Standard
from evolve.judge.screening import require_two_players
from evolve.judge.strong_play import check_balance, check_stalling, strong_play
from evolve.judge.verdict import Rejected, Rejection, Stage, Verdict
from ludemes.catalogue import size
from ludemes.rules import GameRules

MOST_GAMES = 2
"""While a verdict is in doubt, the final may have this many times `playtest.final_games`."""
_MOST_RACES, _MOST_SETTLINGS = 3, 2
_RESERVE = 0.4
"""The share of a playtest's fuel that is kept for strong play."""
_COST_OF_A_ROUND = 3
"""For each game of self-play in it, as a multiple of such a game."""
_SMALL_ROUND = 2
_RANDOM_GAME_SHARE, _PROOF_SHARE = 1 / 32, 1 / 20
_TRIVIAL_IN_RANDOM_PLAY = ("duration", "decisions", "branching", "size")
_OF_SKILL = ("skill", "depth")
_DECISIVENESS = ("timeouts", "drawishness", "completion")


def measure(rules: GameRules, seed: int, standard: Standard, progress: Progress | None = None) -> Verdict:
    """The verdict on a game as it is."""
    with ludemes.load(rules) as game:
        test = Playtest(game, size(rules), seed, standard, progress)
        return test.verdict(patient_random_play, thorough_play)


def patient_random_play(test: Playtest) -> None:
    """For a game that someone asked about. It may be slow, and random players may be unable to finish it."""
    require_two_players(test)
    test.matches.play_at_random(round(test.budget.total_fuel * _RANDOM_GAME_SHARE))
    loosened = [test.metric(name).in_random_play() for name in _TRIVIAL_IN_RANDOM_PLAY]
    check(test.evidence, loosened, 0, "random")


def thorough_play(test: Playtest) -> None:
    """Haste may lose a few offspring, but must not wrong this game. If the fuel runs out, what was seen stands."""
    # Strong play has the last word on balance, since one side may be the harder to play.
    limits = [_with_best_ladder(metric) for metric in test.metrics if metric.name != "balance"]
    if armies_differ(test.evidence.game) and not test.evidence.game.has_chance:
        # Even a random player often wins with the easier side, which hides skill as luck does.
        limits = [metric.with_luck() if metric.name in _OF_SKILL else metric for metric in limits]
    games, balance = test.budget.final_games, test.metric("balance")
    try:
        _open(test, limits, ERRORS)
        _try_to_solve(test)
        test.stage = Stage.FINAL
        _play_on(test, games)
        _play_on(test, MOST_GAMES * games, lambda: _is_close(test, [*limits, balance]))
        _check(test, limits, 0)
        test.attack(attacks.winning_opening)
        strong_play(test)
        # A limit may be on a metric that reads strong play.
        _check(test, limits, 0)
    except OutOfFuel:
        test.matches.is_costly = True
        _check(test, limits, ERRORS)
        check_balance(test, ERRORS)
    except Rejected as rejected:
        # Skill cannot show in a game that one seat always wins.
        if rejected.reason in (Rejection.NO_SKILL, Rejection.SHALLOW):
            check(test.evidence, [balance], ERRORS)
        raise


def finalist_play(test: Playtest, rival: float = math.inf) -> None:
    """For an offspring. It plays on while it may be fitter than the `rival`, since its rank then matters."""
    _open(test, test.metrics, DOUBT)
    if test.matches.is_myopic:
        raise Rejected(Rejection.TOO_SLOW, "playtest.total_fuel buys no player that sees every reply")
    test.stage = Stage.FINAL
    _play_on(test, test.budget.final_games)
    _settle_margin(test)
    _require_margin(test)
    test.attack(attacks.winning_opening)
    _try_to_solve(test)
    strong_play(test, test.budget.margin)
    _race(test, rival)
    _require_margin(test)


def _race(test: Playtest, rival: float) -> None:
    """Most of the doubt in a fitness comes from the ladder, so that is where more games go."""
    matches, games = test.matches, test.budget.final_games
    for _ in range(_MOST_RACES):
        affordable = matches.fuel_left > _COST_OF_A_ROUND * games * matches.game_fuel
        if not affordable or fitness(test.metrics, test.estimates(), viable=True).high <= rival:
            return
        matches.play_steps(games)


def _open(test: Playtest, limits: Sequence[Metric], doubt: float) -> None:
    """The contest, a first round, and the attacks that need no more than that."""
    test.stage = Stage.AGENT_PLAY
    hold_contest(test)
    test.attack(attacks.copying)
    _play_on(test, ROUND)
    _check(test, limits, doubt)
    test.attack(attacks.greed, attacks.stalling)


def _try_to_solve(test: Playtest) -> None:
    """Unlike the other attacks, the solver uses all that it is given on every sound game."""
    test.attack(attacks.proof, most_fuel=test.budget.total_fuel * _PROOF_SHARE)


def _settle_margin(test: Playtest) -> None:
    """Plays on where a limit is met, but narrowly. That costs far less than finding another finalist."""
    matches, games = test.matches, test.budget.final_games
    plays = {"skill": matches.play_against_random, "depth": matches.play_ladder}
    for _ in range(_MOST_SETTLINGS):
        narrow = [metric for metric in test.metrics if in_doubt(test.evidence, [metric], test.budget.margin)]
        for play in dict.fromkeys(plays.get(metric.name, matches.play_itself) for metric in narrow):
            if is_missed(test.evidence, test.metrics, 0) or not _can_afford(test, games):
                return
            play(games)


def _can_afford(test: Playtest, games: int) -> bool:
    matches = test.matches
    return matches.fuel_left - _RESERVE * test.budget.total_fuel > games * matches.game_fuel


def _play_on(test: Playtest, games: int, wanted: Callable[[], bool] = lambda: True) -> None:
    """Every kind of game in each round, so that none is missing if the fuel runs out."""
    matches, self_play = test.matches, test.evidence.self_play
    while len(self_play) < games and wanted() and not matches.trails_random_play:
        affordable = (matches.fuel_left - _RESERVE * test.budget.total_fuel) / matches.game_fuel
        if affordable < _COST_OF_A_ROUND * _SMALL_ROUND and self_play:
            matches.is_costly |= len(self_play) < test.budget.final_games
            return
        count = min(ROUND if affordable > _COST_OF_A_ROUND * ROUND else _SMALL_ROUND, games - len(self_play))
        matches.play_itself(count)
        if not matches.is_myopic:
            # Luck hides skill, and it takes more games to see it.
            matches.play_against_random(
                count if test.evidence.game.has_chance else max(count // 4, _SMALL_ROUND)
            )
            matches.play_steps(count)
            matches.play_ladder(count)
        elif finished_share(self_play) < finished_share(test.evidence.random_play):
            # Random play shows such a game better than an agent that cannot find its way to the end.
            self_play.clear()
            matches.trails_random_play = True


def _with_best_ladder(metric: Metric) -> Metric:
    """A game is not shallow just because UCT cannot play it."""

    def best(evidence: Evidence) -> Estimate | None:
        found = filter(None, (metric.estimate(evidence), points(evidence.steps.get(STEPS[0], []))))
        return max(found, key=lambda estimate: estimate.value, default=None)

    return replace(metric, measure=best) if metric.name == "depth" and metric.most is None else metric


def _for_myopic_play(metric: Metric) -> Metric:
    """Such a player cannot force a win, and may walk into a quick loss."""
    if metric.name == "duration":
        return replace(metric, least=None)
    return metric.in_random_play() if metric.name in _DECISIVENESS else metric


def _is_close(test: Playtest, limits: Sequence[Metric]) -> bool:
    """Whether more games could change the verdict."""
    return bool(in_doubt(test.evidence, limits, DOUBT)) and not is_missed(test.evidence, limits, ERRORS)


def _check(test: Playtest, limits: Sequence[Metric], doubt: float) -> None:
    """A costly game is not to blame for what weaker players or fewer games leave in doubt."""
    evidence, doubt = test.evidence, ERRORS if test.matches.is_costly else doubt
    if test.matches.is_myopic:
        limits = [_for_myopic_play(metric) for metric in limits]
    elif evidence.self_play:
        check_stalling(test, evidence, doubt, describe(test.matches.self_player))
    check(evidence, limits, doubt, "agent" if evidence.self_play else "random")


def _require_margin(test: Playtest) -> None:
    """Rejects a game that misses a limit, or that another sample might well find to miss one."""
    _check(test, test.metrics, 0)
    if doubts := in_doubt(test.evidence, test.metrics, test.budget.margin):
        raise Rejected(Rejection.BORDERLINE, doubts[0])
