"""Carrying sites, sides, rows and directions from one board to another."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from typing import TypeVar, cast

from engine.board import Compass, Direction, Relation, SiteKind
from engine.board.regions import REGIONS
from ludemes.catalogue import Ludeme, Value, bind, children, to_line
from ludemes.catalogue.declaration import Sort
from ludemes.catalogue.signatures import KindShape, ListShape, Shape, Shapes
from ludemes.catalogue.trees import with_fields
from ludemes.library.base import Region
from ludemes.library.boards import BoardItem
from ludemes.library.game import GameRules
from ludemes.library.regions.board import SitesInColumn, SitesInRow, SitesOfPhase
from ludemes.syntax import parse_node
from ludemes.variation import game_parts
from ludemes.variation.geometry import BoardGeometry, closest_point, geometry_of, same_place
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.values import is_leaf, rewrite, whole_number, with_token

V = TypeVar("V", bound=Value)

_ANY_LUDEMES = (ListShape(items=(KindShape(kind=Ludeme),)),)
_SIDE_BEHIND = {"Top": "Side N", "Bottom": "Side S", "Left": "Side W", "Right": "Side E"}
_REGION_BY_TEXT = {f"(sites {name})": name for name in REGIONS if not name.startswith("Side ")}


def carry(value: V, shapes: Shapes, source: BoardItem | None, target: BoardItem) -> V:
    """The value with each site it names moved to the same part of another board.

    With no source, as for an idiom, only sides are adapted.
    """
    return value if source == target else cast(V, rewrite(value, shapes, relocation(source, target)))


def carry_parts(nodes: list[V], donor: GameRules | None, rules: GameRules) -> tuple[V, ...]:
    """Parts of a donor, or of the stock, as they would be on this game's board."""
    source, target = game_parts.board(donor) if donor else None, game_parts.board(rules)
    return carry(tuple(nodes), _ANY_LUDEMES, source, target)


def relocation(source: BoardItem | None, target: BoardItem) -> Callable[[Value, Shape], Value]:
    """Boards are built only if there turns out to be something to move."""

    origins: dict[tuple[Sort | None, Value], Value] = {}

    def relocate(value: Value, shape: Shape) -> Value:
        if shape.sort in (Sort.SIDE, Sort.COORDINATE, Sort.SITE):
            new = moved(value, shape)
            return distinct(value, new, shape.sort) if is_leaf(new) else new
        if source is None:
            return value
        if isinstance(value, SitesInRow | SitesInColumn | SitesOfPhase):
            return distinct(value, _band(value, geometry_of(source), geometry_of(target)))
        if (
            isinstance(value, Region)
            and not children(value)
            and (name := _REGION_BY_TEXT.get(to_line(value)))
        ):
            return _region(value, name, geometry_of(source), geometry_of(target))
        if isinstance(value, Compass | Direction | Relation):
            return _heading(value, geometry_of(source), geometry_of(target))
        return target.played_on() if isinstance(value, SiteKind) and value is source.played_on() else value

    def distinct(old: Value, new: Value, sort: Sort | None = None) -> Value:
        if origins.setdefault((sort, new), old) != old:
            raise Refused(Reason.OFF_THE_BOARD, "two sites, sides or rows would become one")
        return new

    def moved(value: Value, shape: Shape) -> Value:
        if shape.sort is Sort.SIDE and isinstance(value, Enum) and value.value in Compass.__members__:
            return type(value)(closest_point(value.value, geometry_of(target).sides))
        if source and shape.sort is Sort.COORDINATE and isinstance(value, str):
            if target.played_on() is SiteKind.Edge:
                raise Refused(Reason.OFF_THE_BOARD, "an edge has no label")
            return _label(value, geometry_of(source), geometry_of(target))
        if source and shape.sort is Sort.SITE and (site := whole_number(value)) is not None and site >= 0:
            return with_token(value, geometry_of(target).counterpart(site, geometry_of(source)))
        return value

    return relocate


def _label(label: str, old: BoardGeometry, new: BoardGeometry) -> str:
    if label not in old.labels:
        raise Refused(Reason.OFF_THE_BOARD, label)
    found = new.labels[new.counterpart(old.labels.index(label), old)]
    if new.labels.count(found) > 1:
        raise Refused(Reason.OFF_THE_BOARD, f"several sites are called {found}")
    return found


def _band(band: SitesInRow | SitesInColumn | SitesOfPhase, old: BoardGeometry, new: BoardGeometry) -> Value:
    """A row or column keeps its distance from the nearer edge, and a middle one stays in the middle."""
    index = whole_number(band.index)
    if index is None:
        return band
    if isinstance(band, SitesOfPhase):
        if new.colours <= index < old.colours:
            raise Refused(Reason.OFF_THE_BOARD, f"colour {index}")
        return band
    before, after = (each.rows if isinstance(band, SitesInRow) else each.columns for each in (old, new))
    if not 0 <= index < before or before == after:
        return band
    return with_fields(band, index=with_token(band.index, same_place(index, before, after)))


def _region(region: Region, name: str, old: BoardGeometry, new: BoardGeometry) -> Region:
    """On an uneven border `Top` is only the few sites that stick out, so the whole side stands in for it."""
    if (side := _SIDE_BEHIND.get(name)) and side.removeprefix("Side ") in new.sides:
        was_whole, is_whole = (3 * each.region_size(name) > 2 * each.region_size(side) for each in (old, new))
        if was_whole and not is_whole:
            return replace(bind(parse_node(f"(sites {side})"), Region), place=region.place)
    if old.region_size(name) and not new.region_size(name):
        raise Refused(Reason.OFF_THE_BOARD, name)
    return region


def _heading(way: Compass | Direction | Relation, old: BoardGeometry, new: BoardGeometry) -> Value:
    """A compass point turns to the closest that leads somewhere. Other directions have no stand-in."""
    if way.value in Compass.__members__:
        for relation, points in old.headings.items():
            if way.value in points:
                return type(way)(closest_point(way.value, new.headings[relation]))
    elif new.longest_line(Direction(way.value)) == 1 < old.longest_line(Direction(way.value)):
        raise Refused(Reason.OFF_THE_BOARD, f"no step is {way.value}")
    return way
