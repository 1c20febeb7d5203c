"""Whether a game holds up when both players are much stronger than the judge's own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from engine import Agent
from evolve.judge.attacks.trial import describe
from evolve.judge.estimates import ERRORS, Estimate
from evolve.judge.evidence import Evidence, Played, armies_differ, finished_share
from evolve.judge.limits import DOUBT, check, in_doubt, is_missed
from evolve.judge.metric import Metric
from evolve.judge.metrics import METRICS
from evolve.judge.players import strong_agents
from evolve.judge.playtest import Playtest
from evolve.judge.verdict import Flaw, Rejected, Rejection

COLLAPSE = 0.6
"""Strong play exposes small advantages in any game, so it need only reach this share of a limit."""
MOST_GAMES = 3
"""While the result is in doubt, there may be this many times `playtest.deep_games`."""
_ROUND, _LEAST_EFFORT, _SPARE = 4, 2, 1.5
_CERTAIN = 2.5
"""Standard errors for stopping early. It is looked at after every round, so it must be strict."""
_EVEN_AT_RANDOM = 0.7
_ENDS_BY_ITSELF = 0.8
"""If random players finish this share of their games, agents that do not are avoiding the end."""
_SYMPTOMS = {
    Rejection.TOO_SHORT: "ended in fewer moves than the limit",
    Rejection.DRAWISH: "had no winner",
    Rejection.UNBALANCED: "went to the same seat",
    Rejection.STALLING: "were still unfinished at the cap on moves",
}


def strong_play(test: Playtest, margin: float = 0) -> None:
    """Rejects a game whose balance, decisiveness or length collapses, or with a `margin`, might."""
    matches, budget = test.matches, test.budget
    affordable = matches.fuel_left / matches.game_fuel / (_SPARE * budget.deep_games)
    effort = min(budget.deep_iterations / budget.iterations, affordable)
    if effort < _LEAST_EFFORT or matches.is_myopic:
        check_balance(test, ERRORS if matches.is_costly else 0)
        return
    balance, doubt = _balance_limit(test)
    limits = [test.metric("duration"), _eased(test.metric("completion")), balance]
    # Each kind of player finds wins that the other misses, and a run can afford to be fussy.
    for agent in strong_agents(matches, effort)[: None if margin else 1]:
        players = f"{describe(agent)}, which has {effort:.0f} times the judge's budget"
        _hold_to(test, agent, players, limits, doubt, margin)


def check_balance(test: Playtest, doubt: float) -> None:
    """For a game that can have no strong play. A myopic player cannot tell whether unequal sides are fair."""
    if not (test.matches.is_myopic and _sides_differ(test.evidence)):
        balance, least_doubt = _balance_limit(test)
        check(test.evidence, [balance], max(doubt, least_doubt))


def _balance_limit(test: Playtest) -> tuple[Metric, float]:
    """The limit, and the standard errors by which it must be missed."""
    balance = test.metric("balance")
    # A game that is lopsided between ordinary players must make up for it, unless one side is the harder to play.
    if in_doubt(test.evidence, [balance], 0) and not _sides_differ(test.evidence):
        return balance, DOUBT if test.matches.is_costly else 0
    return _eased(balance), DOUBT


def _hold_to(
    test: Playtest, agent: Agent, players: str, limits: list[Metric], doubt: float, margin: float
) -> None:
    """Plays until the limits are clearly met. With a `margin`, they must be met in full, and not eased."""
    matches, least, before = test.matches, test.budget.deep_games, test.matches.fuel
    strong = replace(test.evidence, self_play=[])
    wanted = [test.metric(limit.name) for limit in limits] if margin else limits
    while len(games := strong.self_play) < MOST_GAMES * least:
        games += matches.play_strongly(agent, _ROUND)
        # One round says too little of the spread of lengths, and only a run can afford to be hasty.
        if margin or len(games) > _ROUND:
            _check_collapse(test, strong, limits, _CERTAIN, players)
        if len(games) >= least and not in_doubt(strong, wanted, max(margin, DOUBT)):
            return
        if margin and len(games) >= least and is_missed(strong, wanted, DOUBT):
            break
        if matches.fuel_left < _SPARE * _ROUND * (matches.fuel - before) / len(games):
            doubt = DOUBT if len(games) >= least else _CERTAIN
            break
    _check_collapse(test, strong, limits, doubt, players)
    if margin and (doubts := in_doubt(strong, wanted, margin)):
        raise Rejected(Rejection.BORDERLINE, f"{doubts[0]} in strong play")


def check_stalling(test: Playtest, evidence: Evidence, doubt: float, players: str) -> None:
    """Rejects a game that random players finish, and agents do not."""
    if finished_share(evidence.random_play) < _ENDS_BY_ITSELF:
        return
    try:
        check(evidence, [test.metric("timeouts")], doubt, "strong" if evidence.strong_play else "agent")
    except Rejected as rejected:
        if rejected.reason is not Rejection.UNFINISHED:
            raise
        flaw = _flaw(Rejection.STALLING, evidence.self_play, lambda game: not game.finished, players)
        raise Rejected(Rejection.STALLING, rejected.detail, flaw) from None


def _sides_differ(evidence: Evidence) -> bool:
    """Whether they start with different pieces, or one of them clearly wins more random games."""
    at_random = METRICS["balance"].estimate(replace(evidence, self_play=[]))
    return armies_differ(evidence.game) or (at_random is not None and at_random.high < _EVEN_AT_RANDOM)


def _eased(metric: Metric) -> Metric:
    return replace(metric, least=metric.least and metric.least * COLLAPSE)


def _check_collapse(
    test: Playtest, strong: Evidence, limits: list[Metric], doubt: float, players: str
) -> None:
    check_stalling(test, strong, doubt, players)
    try:
        check(strong, limits, doubt, "strong")
    except Rejected as rejected:
        games, shortest = strong.self_play, test.metric("duration").least or 0
        favourite = 1 if sum(game.outcome for game in games) > 0 else -1
        symptoms: dict[Rejection, Callable[[Played], bool]] = {
            Rejection.TOO_SHORT: lambda game: game.plies < shortest,
            Rejection.DRAWISH: lambda game: not game.outcome,
            Rejection.UNBALANCED: lambda game: game.outcome == favourite,
        }
        if (shows := symptoms.get(rejected.reason)) and any(map(shows, games)):
            rejected.flaws = (_flaw(rejected.reason, games, shows, players),)
        raise


def _flaw(kind: Rejection, games: list[Played], shows: Callable[[Played], bool], players: str) -> Flaw:
    examples = [game for game in games if shows(game)]
    example, score = min(examples, key=lambda game: game.plies), Estimate.share(len(examples), len(games))
    assert example.transcript is not None
    assert score is not None
    return Flaw(
        kind,
        "Both players think ahead, and take no needless risk.",
        0,
        score,
        f"In the self-play of {players}, {len(examples)} of {len(games)} games {_SYMPTOMS[kind]}.",
        example.start,
        tuple(example.transcript.choices.tolist()),
    )
