"""Pieces that cover several cells.

A large piece stands on its first cell, and the others hold nothing but are not empty. Its state is its pose: which
of its shapes it has, and which way it is turned.
"""

from __future__ import annotations

from itertools import product

from engine.board import Board, Relation
from engine.machine.core import CodeGen, SiteView, action, watching
from engine.machine.core.site_view import COVERED
from engine.machine.pieces.actions import move_piece
from engine.machine.sites import Sites, SiteSet
from engine.machine.state import COUNT, OFF, PIECE_STATE, WHAT, Event, Field, FieldShape, Trait
from engine.wasm import U8, Int, Row, Value, choose, maximum, minimum

POSES_PER_SHAPE = 4
"""Ludii tries this many on every tiling, whatever the number of ways to turn."""


def prepare(code: CodeGen) -> None:
    """Comes before any rule is written."""
    if code.setup.has_large_pieces:
        code.need(PIECE_STATE, COVERED, _UPKEEP)


def poses(code: CodeGen, what: Int) -> Value:
    """How many poses moves try for a piece: 0 unless it is large. Any number may be given."""
    pieces, what = code.setup.pieces, code.let(what)
    table = code.table(POSES_PER_SHAPE * len(piece.walks) for piece in pieces)
    return table[choose(what.indexes(len(pieces)), what, 0).assume(0, len(pieces) - 1)]


def cells_under(board: Board, walks: tuple[str, ...], site: int, pose: int) -> list[int]:
    """The first cell comes first. There are none if the piece would hang over the edge."""
    headings = board.supported(Relation.Orthogonal)
    if not walks or not headings:
        return []
    shape, heading = divmod(pose, len(headings))
    walk = walks[shape] if shape < len(walks) else ""
    reached = [board.walk(site, walk[:length], headings[heading]) for length in range(len(walk) + 1)]
    return [] if None in reached else [cell for cell in dict.fromkeys(reached) if cell is not None]


def footprint(code: CodeGen, what: Int, site: Int, pose: Int) -> Row:
    """`cells_under`, as the game runs. It is empty for a small piece, and off the board."""
    view, pieces = SiteView(code), code.setup.pieces
    outlines = tuple(dict.fromkeys(piece.walks for piece in pieces))
    turns = max(POSES_PER_SHAPE, len(view.board.supported(Relation.Orthogonal)))
    last = turns * max(map(len, outlines))
    cases = product(outlines, range(last + 1), range(view.size))
    cells = (cells_under(view.board, walks, site, pose) for walks, pose, site in cases)
    rows = view.rows(("footprints", outlines), lambda: cells)
    site, pose = code.let(site), code.let(maximum(code.let(pose), 0))
    outline = code.table(outlines.index(piece.walks) for piece in pieces)[what]
    index = (outline * (last + 1) + minimum(pose, last)) * view.size + site
    return rows[choose(view.on_board(site), index, 0).assume(0, len(outlines) * (last + 1) * view.size - 1)]


def footprint_at(code: CodeGen, site: Int) -> Row:
    """Of the piece that stands on a site."""
    view, site = SiteView(code), code.let(site)
    return footprint(code, code.let(view.what(site)), site, view.state(site))


def with_covered(code: CodeGen, sites: Sites) -> Sites:
    """These sites, and all that the large pieces on them cover."""
    if not code.setup.has_large_pieces:
        return sites
    found = SiteSet(code)
    with sites.each() as site:
        found.add(site)
        with footprint_at(code, site).each() as cell:
            found.add(cell)
    return found


@action
def move_large_piece(code: CodeGen, source: Value, target: Value, pose: Value) -> None:
    new_pose = code.passing("new pose", OFF)
    new_pose.set(pose)
    move_piece.change(code, source, target)
    new_pose.set(OFF)


def _cover(code: CodeGen, cells: Row, covered: bool) -> None:
    field = COUNT if Trait.COUNTS in code.setup.traits else COVERED
    with cells.each() as cell, watching(code, cell):
        code[field][cell] = choose(code[WHAT][cell], code[field][cell] if field is COUNT else 0, covered)


def _added(code: CodeGen, slot: Value, what: Value, _count: Value) -> None:
    _cover(code, footprint_at(code, slot), True)


def _moved(code: CodeGen, source: Value, target: Value, what: Value, _count: Value) -> None:
    """As in Ludii, a move that gives no pose covers the cells of pose 0, and removal uncovers nothing."""
    pose = code.let(code.passing("new pose", OFF))
    with code.when(poses(code, what)):
        old_pose = code.let(code[PIECE_STATE][target])
        code.quirk_if((pose == OFF) & (old_pose != 0), "a large piece moves without being given a pose")
        with code.when((source == target) | ~code[WHAT][source]):
            _cover(code, footprint(code, what, source, old_pose), False)
        code[PIECE_STATE][target] = choose(pose == OFF, old_pose, pose)
        _cover(code, footprint(code, what, target, pose), True)


def _removed(code: CodeGen, _slot: Value, what: Value, _count: Value) -> None:
    code.quirk_if(poses(code, what) != 0, "a large piece is removed, and the cells that it covered stay full")


_UPKEEP = Field(
    "large pieces",
    lambda _: FieldShape(U8, ()),
    {Event.PIECES_ADDED: _added, Event.PIECES_MOVED: _moved, Event.PIECES_REMOVED: _removed},
)
