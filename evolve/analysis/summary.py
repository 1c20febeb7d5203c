"""The judge's verdict in plain words, and each flaw with a game that shows it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from evolve.analysis.subject import Findings, as_data, as_replay
from evolve.judge.evidence import Played
from evolve.judge.verdict import Rejection, Stage, Verdict

_EVEN, _DECISIVE = 0.6, 0.05
_WORST_CASES: dict[Rejection, Callable[[Played, float], float]] = {
    Rejection.TOO_SHORT: lambda game, _: -game.plies,
    Rejection.TOO_LONG: lambda game, _: game.plies,
    Rejection.UNFINISHED: lambda game, _: not game.finished,
    Rejection.DRAWISH: lambda game, _: not game.outcome,
    Rejection.UNBALANCED: lambda game, edge: game.outcome * edge,
}
"""How well a game shows a flaw, given the first seat's edge. Any game shows the others."""


def flaws(verdict: Verdict, games: Sequence[Played]) -> list[Findings]:
    """Those that attacks found, or else the limit that the game misses."""
    if verdict.flaws or not verdict.reason:
        return [vars(flaw) | {"score": as_data(flaw.score)} for flaw in verdict.flaws]
    shows, edge = _WORST_CASES.get(verdict.reason, lambda *_: 0), verdict.metrics.get("advantage", 0.5) - 0.5
    example = max(games, key=lambda game: shows(game, edge), default=None)
    flaw = {"kind": verdict.reason, "strategy": None, "seat": 0, "score": None}
    evidence = f"The game {verdict.reason.meaning}: {verdict.detail}."
    return [flaw | {"evidence": evidence} | (as_replay(example) if example else {"start": 0, "choices": []})]


def in_words(name: str, verdict: Verdict) -> list[str]:
    if verdict.reason:
        return [f"{name} is flawed: it {verdict.reason.meaning}.", *(flaw.strategy for flaw in verdict.flaws)]
    attacked = verdict.stage is Stage.FINAL
    opening = f"{name} holds up: it meets every limit{', and no attack broke it' * attacked}."
    return [opening, *_character(verdict)]


def _character(verdict: Verdict) -> Iterator[str]:
    figures = verdict.metrics
    if "duration" in figures and "branching" in figures:
        moves, choices = round(figures["duration"]), round(figures["branching"])
        yield f"A game lasts about {moves} moves, with about {choices} to choose from."
    if advantage := verdict.estimates.get("advantage"):
        seat, share = (
            ("first", advantage.value) if advantage.value >= 0.5 else ("second", 1 - advantage.value)
        )
        is_even = share < _EVEN or advantage.low <= 0.5 <= advantage.high
        even = f"Neither seat is clearly favoured: the first took {advantage.value:.0%} of the points."
        yield even if is_even else f"The {seat} seat is favoured, with {share:.0%} of the points."
    if (unwon := 1 - figures.get("completion", 1)) >= _DECISIVE:
        yield f"Nobody wins {unwon:.0%} of games."
    if "depth" in figures:
        yield f"A player who thinks four times as long takes {figures['depth']:.0%} of the points."
