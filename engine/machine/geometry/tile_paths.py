"""Coloured paths that run from tile to tile."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from engine.board import Relation, SiteKind
from engine.machine.core import CodeGen, SiteView
from engine.machine.state import OFF
from engine.machine.state.fields import ROTATION
from engine.wasm import I32, Int, PackedRows, Rows, Value


class Tiles:
    """The cells of a board with one shape of cell. Side 0 faces the first of its orthogonal directions."""

    def __init__(self, code: CodeGen) -> None:
        self.code, self.view = code, SiteView(code, SiteKind.Cell)
        self._headings = self.view.board.supported(Relation.Orthogonal)
        self.sides = max(len(self._headings), 1)
        self._faces = [piece.face for piece in code.setup.pieces]

    def is_tile(self, site: Int) -> Value:
        return self.code.table(face is not None for face in self._faces)[self.view.what(site)]

    def beyond(self, site: Value, side: Value) -> Value:
        """The cell across a side of a cell of the board, or `OFF`."""
        pairs = product(range(self.view.size), self._headings)
        across = (next(iter(self.view.board.steps(cell, heading)), OFF) for cell, heading in pairs)
        return self.code.let(self.view.table("across sides", lambda: across)[site * self.sides + side])

    def _turns(self, site: Value, unit: int, factor: int = 1) -> Value:
        return self.code.let((self.view.read(ROTATION, site) & 0x7FFF) * factor // unit % self.sides)

    def sides_match(self, site: Value) -> Value:
        """Whether each path that ends at a side of this cell's tile goes on in its colour on any tile beyond."""
        code, sides = self.code, self.sides
        ends = [face.ends[side] if face else () for face in self._faces for side in range(sides)]
        patterns = list(dict.fromkeys(ends))
        pattern_of = code.table(map(patterns.index, ends))
        meet = code.table(
            all(a == b for a, b in zip(near, reversed(far), strict=False))
            for near, far in product(patterns, repeat=2)
        )
        unit = max(len(self.view.board.supported(Relation.Adjacent)) // sides, 1)

        def pattern(cell: Value, side: Value) -> Value:
            return pattern_of[self.view.what(cell) * sides + (side + sides - self._turns(cell, unit)) % sides]

        matching = code.flag(self.view.what(site) != 0)
        with code.when(self.view.on_board(site)), code.range(len(self._headings)) as side:
            near, far = pattern(site, side), pattern(self.beyond(site, side), side + sides // 2)
            matching.set(matching & meet[near * len(patterns) + far])
        return code.let(matching)

    @contextmanager
    def following(self, start: Value, colour: Value) -> Iterator[tuple[Value, Value]]:
        """Goes along the paths of a colour from a tile, through every tile that they reach.

        Gives each cell that a path leads to, and whether that is onward rather than back where it came from.
        """
        code, crossings = self.code, self.view.size * self.sides
        paths = [face.paths if face else () for face in self._faces]
        exits = Rows(code, PackedRows([side for path in tile for side in path[:2]] for tile in paths))
        colours = Rows(code, PackedRows([path[2] for path in tile for _ in path[:2]] for tile in paths))
        # Each side is crossed once in each direction, so that a ring of tiles ends the search.
        waiting, came_from = code.scratch(I32, crossings + 1), code.scratch(I32, crossings + 1)
        crossed, total = code.zeroed(I32, crossings // 32 + 1), code.variable(1)
        waiting[0] = came_from[0] = start
        with code.when(self.view.on_board(start)), code.loop() as done:
            done.go_unless(total)
            total.add(-1)
            site, back = code.let(waiting[total]), code.let(came_from[total])
            what, turns = code.let(self.view.what(site)), self._turns(site, self.sides, 2)
            sides, hues = exits[what], colours[what]
            with code.range(sides.length) as end, code.when(hues[end] == colour):
                side = code.let((sides[end] + turns) % self.sides)
                reached, crossing = self.beyond(site, side), code.let(site * self.sides + side)
                with code.when(reached >= 0):
                    yield reached, reached != back
                    is_new = ~crossed[crossing >> 5].bit(crossing & 31)
                    with code.when((reached != back) & self.is_tile(reached) & is_new):
                        crossed.set_bit(crossing)
                        waiting[total], came_from[total] = reached, site
                        total.add()

    def path_closes(self, start: Value, colour: Value) -> Value:
        """Whether a path of the colour comes back to the tile that it starts from."""
        code = self.code
        start, colour, closes = code.let(start), code.let(colour), code.flag(0)
        with self.following(start, colour) as (reached, onward):
            closes.set(closes | onward & (reached == start))
        return code.let(closes)
