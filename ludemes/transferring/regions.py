"""A goal such as "join your regions" means little without the regions that it was written for."""

from __future__ import annotations

from ludemes.catalogue import Value
from ludemes.catalogue.declaration import Feature, Sort
from ludemes.library.base import Item
from ludemes.library.equipment.items import NamedRegions
from ludemes.library.game import GameRules
from ludemes.variation import MutationPoint, game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.supplies import brought
from ludemes.variation.values import ludemes_in


def with_donors_regions(rules: GameRules, point: MutationPoint, value: Value, donor: GameRules) -> GameRules:
    """The game with the donor's regions for its own, if the value reads regions and only what it replaces did."""
    own, theirs = regions_of(rules), regions_of(donor)
    if point.path[0] != "rules" or not (own and theirs and region_uses(value)):
        return rules
    if region_uses(rules) > region_uses(point.value) or (new := brought(theirs, donor, rules)) == tuple(own):
        return rules
    others = (item for item in game_parts.equipment(rules) if item not in own)
    return game_parts.with_equipment(rules, (*others, *new))


def regions_of(rules: GameRules) -> list[Item]:
    return [item for item in game_parts.equipment(rules) if isinstance(item, NamedRegions)]


def region_uses(value: Value | None) -> int:
    """How often it reads a region of the equipment, by its name or its owner."""
    surveys = map(defs_and_uses, ludemes_in(value))
    return sum(
        each.wants.count(Feature.PLAYER_REGIONS) + len(each.mentioned(Sort.REGION_NAME)) for each in surveys
    )
