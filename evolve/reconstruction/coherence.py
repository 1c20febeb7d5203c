"""Whether a game's parts make sense together. A true filling explains the rest: dice are thrown, goals reached."""

from __future__ import annotations

from collections.abc import Sequence

from engine import Game, Results
from ludemes.catalogue import Feature, Sort
from ludemes.rules import GameRules
from ludemes.variation import game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.references import dangling, unread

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


def coherence(rules: GameRules, game: Game, series: Sequence[Results]) -> float:
    found = defs_and_uses(rules)
    # Filling a hand at the start is no use of it.
    setting_up = [feature for step in game_parts.start_rules(rules) for feature in defs_and_uses(step).wants]
    score = 1.0
    for feature, left in _UNUSED.items():
        if feature in found.offers and found.wants.count(feature) <= setting_up.count(feature):
            score *= left
    mentions = found.mentioned(Sort.REGION_NAME)
    unnamed = any(not any(each in name for each in mentions) for name in found.defined(Sort.REGION_NAME))
    unnamed = unnamed and Feature.PLAYER_REGIONS not in found.offers
    score *= _ODDITY ** (unnamed + bool(dangling(rules) or unread(rules)) + bool(game.warnings))
    return score * (1 - _IDLE_ENDINGS + _IDLE_ENDINGS * _use_of_endings(game, series))


def _use_of_endings(game: Game, series: Sequence[Results]) -> float:
    """The share of the written endings that occur, times the share of finished games that end by one."""
    written = {number for number, text in enumerate(game.endings) if text.startswith("(")}
    met = [int(ending) for each in series for ending in each.endings[each.finished]]
    if not written or not met:
        return 0
    return len(written.intersection(met)) / len(written) * sum(each in written for each in met) / len(met)
