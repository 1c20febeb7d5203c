"""The cheap stages, which most offspring fail. They use plain UCT, and stop as soon as they can."""

from __future__ import annotations

from evolve.judge.evidence import armies_differ
from evolve.judge.limits import DOUBT, check, settle
from evolve.judge.matches import ROUND
from evolve.judge.metric import fitness
from evolve.judge.playtest import Playtest
from evolve.judge.verdict import Rejected, Rejection, Stage

LADDER_ROUND = 2 * ROUND
_PROBE = 2


def random_play(test: Playtest) -> None:
    """Rejects what is slow, endless or trivial when played at random."""
    require_two_players(test)
    test.matches.play_at_random(test.budget.max_fuel)
    # One side of a hunt can win only by skill.
    waived = ("balance",) if armies_differ(test.evidence.game) else ()
    loosened = [metric.in_random_play() for metric in test.metrics if metric.name not in waived]
    check(test.evidence, loosened, 0, "random")


def require_two_players(test: Playtest) -> None:
    if (players := test.evidence.game.players) != 2:
        raise Rejected(Rejection.NOT_TWO_PLAYERS, f"playtests need 2 players, not {players}")


def require_affordable(test: Playtest, overrun: float = 1) -> None:
    """Leaves a game unjudged if it would take the time of many others."""
    if (fuel := test.matches.game_fuel) > overrun * test.budget.max_search_fuel:
        raise Rejected(Rejection.TOO_SLOW, f"a game between agents takes about {fuel:,.0f} fuel")


def first_look(test: Playtest) -> None:
    """Rejects what a round of each kind of play shows to be dull, unfair or slow."""
    test.stage, matches, evidence = Stage.AGENT_PLAY, test.matches, test.evidence
    # Random play can understate the cost tenfold, so a few games come first.
    matches.play_itself(_PROBE)
    require_affordable(test, overrun=1.5)
    matches.play_itself(ROUND - _PROBE)
    check(evidence, test.metrics, DOUBT)
    require_affordable(test)
    matches.play_against_random(ROUND)
    check(evidence, [test.metric("skill")], DOUBT)
    matches.play_ladder(LADDER_ROUND)
    check(evidence, [test.metric("depth")], DOUBT)
    matches.play_steps(ROUND)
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
    settle(test.evidence, [skill], matches.play_against_random, ROUND, games // 2 - ROUND)
    settle(test.evidence, [depth], matches.play_ladder, LADDER_ROUND, games - LADDER_ROUND)
    matches.play_itself(ROUND)
    settle(test.evidence, in_self_play, matches.play_itself, ROUND, games - 2 * ROUND)
