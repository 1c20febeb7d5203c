"""Where in a game a part of another belongs, and which of the donor's regions go with it."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from random import Random

from ludemes.catalogue import Value
from ludemes.catalogue.declaration import Feature, Offers, Sort
from ludemes.library.base import Item
from ludemes.library.equipment.regions import NamedRegions
from ludemes.library.game import GameRules
from ludemes.transferring.naming import NamedPoint, head, named_points
from ludemes.variation import MutationPoint, Reason, Refused, game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.grafting import fits
from ludemes.variation.relocation import carry_parts
from ludemes.variation.values import is_leaf, ludemes_in, shape_of


def places_for(
    part: NamedPoint, rules: GameRules, at: NamedPoint | None, mode: str, rng: Random
) -> list[NamedPoint]:
    """The equally good places, in random order. Raises `Refused` if there is none."""
    value = part.point.value
    assert value is not None
    open_places = [each for each in _open(rules, at, mode) if shape_of(value, each.point.shapes)]
    if at in open_places:
        return [at]
    if at is not None and mode == "add" and (before := _before(at, rules)):
        open_places = [before] if shape_of(value, before.point.shapes) else open_places
    if not open_places:
        where = rules.name if at is None else at.path
        wanted = "room for another ludeme" if mode == "add" else "place for a ludeme"
        raise Refused(Reason.WRONG_KIND, f"{where} has no {wanted} like ({head(value)} ...)")
    rng.shuffle(open_places)
    # Where nothing fits, the likeliest place gives the most telling reason.
    fitting = [each for each in open_places if fits(each.point, value)] or open_places
    best = max(_resemblance(each, part) for each in fitting)
    return [each for each in fitting if _resemblance(each, part) == best]


def _open(rules: GameRules, at: NamedPoint | None, mode: str) -> list[NamedPoint]:
    def is_open(named: NamedPoint) -> bool:
        point = named.point
        if at is not None and point.path[: len(at.point.path)] != at.point.path:
            return False
        if point.value is not None:
            return mode != "add"
        offered = point.shapes[0].hint(Offers)
        if (
            offered
            and offered.feature is Feature.PIECE_MOVES
            and offered.feature not in defs_and_uses(rules).wants
        ):
            return False
        return mode == "add" or (mode == "replace" and not point.in_list)

    return list(filter(is_open, named_points(rules)))


def _before(item: NamedPoint, rules: GameRules) -> NamedPoint | None:
    """The gap before an item of a list, or before a single value that could be one."""
    point = item.point
    if point.in_list:
        return item._replace(point=replace(point, value=None))
    gap = next((each.point for each in named_points(rules) if each.point.path == (*point.path, 1)), None)
    if gap is None or isinstance(point.value, tuple):
        return None
    return item._replace(point=replace(gap, path=(*point.path, 0)))


def _resemblance(place: NamedPoint, part: NamedPoint) -> tuple[int, ...]:
    """Best is a place with the same ludemes around it as the part had, and the same ludeme in it."""
    old, new = place.point.value, part.point.value
    assert new is not None
    around = takewhile(lambda pair: pair[0] == pair[1], zip(place.owners, part.owners, strict=False))
    section = takewhile(
        lambda pair: pair[0] == pair[1], zip(place.owners[::-1], part.owners[::-1], strict=False)
    )
    return (
        len(list(around)),
        old is not None and is_leaf(old) == is_leaf(new),
        len(list(section)),
        type(old) is type(new),
        place.path == part.path,
        -len(place.owners),
    )


def with_donors_regions(rules: GameRules, point: MutationPoint, value: Value, donor: GameRules) -> GameRules:
    """The game with the donor's regions for its own, if the value reads regions and only what it replaces did.

    A goal such as "join your regions" means little without the regions that it was written for.
    """
    own, theirs = regions_of(rules), regions_of(donor)
    if point.path[0] != "rules" or not (own and theirs and region_uses(value)):
        return rules
    if region_uses(rules) > region_uses(point.value) or (new := carry_parts(theirs, donor, rules)) == tuple(
        own
    ):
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
