"""Directions: absolute ones, and ones relative to the way that a piece faces."""

from __future__ import annotations

from typing import TypeAlias

from engine.board import Compass, Direction, Relation, Relative
from engine.machine.surface import Surface
from engine.machine.ways import Turned, Ways
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Rule, as_tuple


class DirectionRule(Rule):
    """Says which ways to go from a site."""

    def ways(self, code: Code, surface: Surface, site: Value) -> Ways:
        raise NotImplementedError


@ludeme("directions")
class AbsoluteDirections(DirectionRule):
    """These directions, whichever way the piece faces."""

    directions: Direction | tuple[Direction, ...]

    weight = 0

    def ways(self, code: Code, surface: Surface, site: Value) -> Ways:
        return Ways.fixed(surface, *as_tuple(self.directions))


@ludeme("directions")
class RelativeDirections(DirectionRule):
    """Directions turned from the way the piece faces, among those of the relation `of`."""

    directions: Kept[Relative | tuple[Relative, ...] | None] = None
    of: Named[Fixed[Relation | None]] = None
    by_site: Named[Fixed[bool | None]] = None

    idioms = (
        ("(directions {FL FR})", Feature.FACING),
        ("(directions {Forward Leftward Rightward})", Feature.FACING),
    )

    def ways(self, code: Code, surface: Surface, site: Value) -> Ways:
        relatives = as_tuple(Relative.Forward if self.directions is None else self.directions)
        for relative in (Relative.SameDirection, Relative.OppositeDirection):
            if relative in relatives:
                raise self.unsupported(relative)
        facings = [piece.facing or Compass.N for piece in code.setup.pieces]
        distinct = list(dict.fromkeys(facings))
        relation, by_site = self.of or Relation.Adjacent, bool(self.by_site)
        courses = tuple(
            tuple(Turned(way, facing, relation, by_site) for way in relatives) for facing in distinct
        )
        return Ways(surface, courses, code.table(map(distinct.index, facings))[surface.what(site)])


Heading: TypeAlias = Direction | Relative | DirectionRule


def ways_from(code: Code, heading: Heading | None, surface: Surface, site: Value) -> Ways:
    """With no heading, all adjacent directions."""
    if isinstance(heading, Relative):
        heading = RelativeDirections(directions=heading)
    if isinstance(heading, DirectionRule):
        return heading.ways(code, surface, site)
    return Ways.fixed(surface, heading or Direction.Adjacent)
