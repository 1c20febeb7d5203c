"""Where in a game a part of another belongs."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from random import Random

from ludemes.catalogue.declaration import Feature, Offers
from ludemes.library.game import GameRules
from ludemes.transferring.naming import NamedPoint, head, positions
from ludemes.variation import Reason, Refused
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.grafting import fits
from ludemes.variation.values import is_leaf, shape_of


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
    best = max(_likeness(each, part) for each in fitting)
    return [each for each in fitting if _likeness(each, part) == best]


def _open(rules: GameRules, at: NamedPoint | None, mode: str) -> list[NamedPoint]:
    def is_open(position: NamedPoint) -> bool:
        point = position.point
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

    return list(filter(is_open, positions(rules)))


def _before(item: NamedPoint, rules: GameRules) -> NamedPoint | None:
    """The gap before an item of a list, or before a single value that could be one."""
    point = item.point
    if point.in_list:
        return item._replace(point=replace(point, value=None))
    gap = next((each.point for each in positions(rules) if each.point.path == (*point.path, 1)), None)
    if gap is None or isinstance(point.value, tuple):
        return None
    return item._replace(point=replace(gap, path=(*point.path, 0)))


def _likeness(place: NamedPoint, part: NamedPoint) -> tuple[int, ...]:
    """Best is a place with the same ludemes around it as the part had, and the same ludeme in it."""
    old, new = place.point.value, part.point.value
    assert new is not None
    around = takewhile(lambda pair: pair[0] == pair[1], zip(place.lineage, part.lineage, strict=False))
    section = takewhile(
        lambda pair: pair[0] == pair[1], zip(place.lineage[::-1], part.lineage[::-1], strict=False)
    )
    return (
        len(list(around)),
        old is not None and is_leaf(old) == is_leaf(new),
        len(list(section)),
        type(old) is type(new),
        place.path == part.path,
        -len(place.lineage),
    )
