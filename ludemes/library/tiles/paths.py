"""The coloured paths on tiles."""

from __future__ import annotations

from engine.board import Direction, Relation, SiteKind
from engine.machine.geometry.tile_paths import Tiles
from engine.wasm import Value, maximum
from ludemes.catalogue.declaration import Fixed, Kept, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import number_or, site_or_last_to, sites_of
from ludemes.library.base import Condition, Number, Region, Rule, Site
from ludemes.library.code import Code


def tiles_for(code: Code, user: Rule) -> Tiles:
    """For following paths, which Ludii does from the north."""
    board = code.setup.board
    if board.kind is not SiteKind.Cell or Direction.N not in board.supported(Relation.Orthogonal):
        raise user.unsupported("following paths anywhere but on cells with a north side")
    return Tiles(code)


@ludeme("is SidesMatch")
class IsSidesMatch(Condition):
    """There is a piece on the cell, by default where the last move ended, and its paths fit the tiles around."""

    site: Kept[Site | None] = None

    weight = 0
    english = "the paths of {site:piece_on} <match/do not match> the tiles around it"

    def emit(self, code: Code) -> Value:
        if code.setup.board.kind is not SiteKind.Cell:
            raise self.unsupported("a board that is not played on cells")
        return Tiles(code).sides_match(site_or_last_to(code, self.site))


@ludeme("pathExtent")
class PathExtent(Number):
    """The most rows or columns that a path, of the mover's colour by default, runs from a tile or any of several.

    The cell that it ends at counts. With no site, it starts where the last move ended.
    """

    colour: Fixed[Number | None] = None
    site: Kept[Site | None] = None
    region: Kept[Region | None] = None

    exclusive = (("site", "region"),)
    weight = 0

    def emit(self, code: Code) -> Value:
        tiles, extent = tiles_for(code, self), code.variable(0, low=0)
        view, colour = tiles.view, number_or(code, self.colour, code.mover)
        rows = view.table("tile rows", lambda: map(view.board.row, range(view.size)))
        columns = view.table("tile columns", lambda: map(view.board.column, range(view.size)))
        with code.block() as done, sites_of(code, self.region or self.site).each() as start:
            done.go_unless(tiles.is_tile(start))
            with tiles.following(start, colour) as (reached, _):
                for lines in (rows, columns):
                    apart = code.let(lines[reached] - lines[start])
                    extent.set(maximum(extent, code.let(maximum(apart, -apart))))
        return code.let(extent)

    def in_english(self, say: Narrator) -> str:
        colour = "your colour" if self.colour is None else f"colour {say.number(self.colour)}"
        origin = say.any(self.region or self.site)
        return f"the most rows or columns spanned by a path of {colour} from {origin}"
