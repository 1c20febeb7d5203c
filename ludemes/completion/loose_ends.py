"""What a game sets up and never uses, or uses and never sets up. A true filling leaves few such loose ends."""

from __future__ import annotations

from ludemes.catalogue import Feature, Sort
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.references import dangling, unread


def unused_features(rules: GameRules) -> list[Feature]:
    """Those that the game offers and no rule wants. Filling a hand at the start is no use of it."""
    found = defs_and_uses(rules)
    setting_up = [feature for step in game_parts.start_rules(rules) for feature in defs_and_uses(step).wants]
    offered = dict.fromkeys(found.offers)
    return [feature for feature in offered if found.wants.count(feature) <= setting_up.count(feature)]


def name_faults(rules: GameRules) -> int:
    """One if a region is never named, and one if a name stands for nothing or a variable is never read."""
    found = defs_and_uses(rules)
    mentions = found.mentioned(Sort.REGION_NAME)
    unnamed = any(not any(each in name for each in mentions) for name in found.defined(Sort.REGION_NAME))
    return (unnamed and Feature.PLAYER_REGIONS not in found.offers) + bool(dangling(rules) or unread(rules))
