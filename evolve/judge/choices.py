"""Metrics of what players can do, and of where they do it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from evolve.judge.estimates import Estimate

if TYPE_CHECKING:
    from engine import Transcript
    from evolve.judge.evidence import Evidence


def branching(evidence: Evidence) -> Estimate | None:
    return Estimate.mean(game.options.mean() for game in _with_moves(evidence))


def decisions(evidence: Evidence) -> Estimate | None:
    return Estimate.mean((game.options > 1).mean() for game in _with_moves(evidence))


def board_use(evidence: Evidence) -> Estimate | None:
    sites = frozenset(range(len(evidence.game.board)))
    return Estimate.mean(
        len(sites & {*game.sources.tolist(), *game.targets.tolist()}) / len(sites)
        for game in evidence.transcripts
    )


def _with_moves(evidence: Evidence) -> list[Transcript]:
    return [game for game in evidence.transcripts if len(game)]
