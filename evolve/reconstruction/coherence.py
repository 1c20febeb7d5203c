"""Whether a game's parts make sense together. A true filling explains the rest: dice are thrown, goals reached."""

from __future__ import annotations

import math

from evolve.judge.evidence import Evidence
from ludemes.catalogue import Feature
from ludemes.completion import name_faults, unused_features
from ludemes.rules import GameRules

_UNUSED = {
    Feature.DICE: 0.2,
    Feature.PIECE_MOVES: 0.3,
    Feature.HANDS: 0.5,
    Feature.TRACKS: 0.5,
    Feature.SCORES: 0.5,
    Feature.PLAYER_REGIONS: 0.6,
}
"""What is left of the score if the game provides this and no rule asks for it."""
_ODDITY = 0.7
"""Likewise for a region that is never named, a name of nothing, a variable that is never read, or a warning."""
_IDLE_ENDINGS = 0.5
"""The share of the score that depends on the written endings coming about."""


def coherence(rules: GameRules, evidence: Evidence) -> float:
    score = math.prod(_UNUSED.get(feature, 1) for feature in unused_features(rules))
    score *= _ODDITY ** (name_faults(rules) + bool(evidence.game.warnings))
    return score * (1 - _IDLE_ENDINGS + _IDLE_ENDINGS * _use_of_endings(evidence))


def _use_of_endings(evidence: Evidence) -> float:
    """The share of the written endings that occur, times the share of finished games that end by one."""
    written = {number for number, text in enumerate(evidence.game.endings) if text.startswith("(")}
    met = [game.ending for game in evidence.random_play + evidence.self_play if game.finished]
    if not written or not met:
        return 0
    return len(written.intersection(met)) / len(written) * sum(each in written for each in met) / len(met)
