"""The course of a game between the best players: its length, its choices, its lead, and how it ends."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from evolve.analysis.subject import Findings, Subject, as_replay
from evolve.judge.evidence import Played
from ludemes.commentary import endings_of, told_of, with_goals_apart

_FEWEST_GAMES = 3
"""A ply that fewer games reach is left out of the branching."""
_STAGES = np.linspace(0, 1, 21)
_PLAYERS = {"mover": "the mover", "next": "the next player", "other": "the other player"}


def course(subject: Subject, games: Sequence[Played]) -> Findings:
    options = defaultdict[int, list[int]](list)
    for game in games:
        assert game.transcript is not None
        for ply, count in enumerate(game.transcript.options.tolist()):
            options[ply].append(count)
    return {
        "lengths": sorted(game.plies for game in games),
        "branching": [
            round(fmean(each), 1) for each in options.values() if len(each) >= min(_FEWEST_GAMES, len(games))
        ],
        "lead": _lead([game for game in games if game.outcome]),
        "endings": _endings(subject, games),
    }


def _lead(won: Sequence[Played]) -> list[Findings]:
    """The winner's lead as the players saw it, at each twentieth of the game: the median and the quartiles."""
    leads = [
        np.interp(_STAGES, np.linspace(0, 1, len(game.leads)), game.outcome * game.leads) for game in won
    ]
    quartiles = np.quantile(leads, (0.25, 0.5, 0.75), axis=0).round(3).T.tolist() if leads else []
    return [
        {"stage": round(stage, 2), "low": low, "median": median, "high": high}
        for stage, (low, median, high) in zip(_STAGES.tolist(), quartiles, strict=False)
    ]


def _endings(subject: Subject, games: Sequence[Played]) -> list[Findings]:
    """The commonest first. The game's own endings are listed even if no game had them."""
    with subject.load() as game:
        texts = game.endings
    causes = [told_of(each.cause, _PLAYERS) for each in endings_of(with_goals_apart(subject.rules), texts)]
    found: dict[str, list[Played]] = {
        cause: [] for cause, text in zip(causes, texts, strict=True) if text[0] == "("
    }
    for each in games:
        cause = (
            causes[each.ending] if each.ending >= 0 else f"it is stopped after {subject.max_plies:,} moves"
        )
        found.setdefault(cause, []).append(each)
    return [
        {
            "cause": cause,
            "games": len(ended),
            **{
                seat: sum(each.outcome == outcome for each in ended)
                for seat, outcome in (("first", 1), ("second", -1))
            },
            "example": as_replay(ended[0]) if ended else None,
        }
        for cause, ended in sorted(found.items(), key=lambda pair: -len(pair[1]))
    ]
