"""Tiles: pieces that fill a cell or several, and may have coloured paths on them."""

from __future__ import annotations

from dataclasses import replace

from engine.board import Board, Relation, SiteKind
from engine.board.directions import Turn
from engine.machine.pieces import large_pieces
from engine.machine.state.setup import PieceType, TileFace
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.base import Rule
from ludemes.library.code import Code
from ludemes.library.equipment.items import Component, Flips, Limit, PieceKindName, PieceMoves
from ludemes.library.roles import Role

MAX_SLOTS = 64
MAX_WALK = 64


@ludeme("path")
class TilePath(Rule):
    """A coloured path between two sides of a tile, which are numbered clockwise from 0, and slots on them."""

    from_: Named[Fixed[int]]
    slots_from: Named[Fixed[int | None]] = None
    to: Named[Fixed[int]]
    slots_to: Named[Fixed[int | None]] = None
    colour: Named[Fixed[int]]

    weight = 0
    english = (
        "a path of colour {colour} from side {from_}[ (slot {slots_from})] to side {to}[ (slot {slots_to})]"
    )


@ludeme("tile")
class Tile(Component):
    """A kind of piece that is shared unless an owner is given. With a walk, it covers every cell walked over.

    Several walks give it several shapes. `numSides` is only for drawing: paths go by the board's cells.
    """

    name: PieceKindName
    owner: Fixed[Role | None] = None
    walks: Fixed[tuple[Turn, ...] | tuple[tuple[Turn, ...], ...] | None] = None
    num_sides: Named[Fixed[int | None]] = None
    slots: Named[Fixed[tuple[int, ...] | None]] = None
    slots_per_side: Named[Fixed[int | None]] = None
    paths: Fixed[tuple[TilePath, ...] | None] = None
    flips: Fixed[Flips | None] = None
    moves: PieceMoves = None
    max_state: Limit = None
    max_count: Limit = None
    max_value: Limit = None

    exclusive = (("slots", "slots_per_side"),)
    binds = {"moves": ("from",)}
    weight = 0
    unspoken = (*Component.unspoken, "num_sides")

    @property
    def role(self) -> Role:
        return self.owner or Role.Shared

    def prepare(self, code: Code) -> None:
        super().prepare(code)
        large_pieces.prepare(code)

    def piece_type(self, name: str, owner: int, board: Board) -> PieceType:
        walks = self._walks()
        if walks and board.kind is not SiteKind.Cell:
            raise self.unsupported("a walk on a board that is not played on cells")
        if any(len(walk) > MAX_WALK for walk in walks):
            raise self.error(f"a tile's walk can have at most {MAX_WALK} steps")
        return replace(super().piece_type(name, owner, board), walks=walks, face=self._face(board))

    def _walks(self) -> tuple[str, ...]:
        if self.walks is None:
            return ()
        several = tuple("".join(walk) for walk in self.walks if isinstance(walk, tuple))
        return several or ("".join(map(str, self.walks)),)

    def _face(self, board: Board) -> TileFace:
        sides = max(len(board.view(SiteKind.Cell).supported(Relation.Orthogonal)), 1)
        slots = self.slots or [1 if self.slots_per_side is None else self.slots_per_side] * sides
        ends = [[0] * min(count, MAX_SLOTS) for count in [*slots, *[0] * sides][:sides]]
        for path in self.paths or ():
            for side, slot in ((path.from_, path.slots_from or 0), (path.to, path.slots_to or 0)):
                if not (0 <= side < sides and 0 <= slot < len(ends[side])):
                    remedy = f"its sides are 0 to {sides - 1}"
                    raise path.error(f"this tile has no slot {slot} on side {side}", remedy)
                ends[side][slot] = path.colour
        paths = tuple((path.from_, path.to, path.colour) for path in self.paths or ())
        return TileFace(tuple(map(tuple, ends)), paths)

    def shape(self, say: Narrator) -> str:
        cover = f" that cover every cell of {say.walks(self._walks())}, turned any way" if self.walks else ""
        ends = "[, with {slots} slots on their sides in turn][, with {slots_per_side} slots a side]"
        return cover + say.fill(self, ends + "[, bearing {paths} (sides count clockwise from 0)]")
