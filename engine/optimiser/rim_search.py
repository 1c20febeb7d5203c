"""Whether sites can reach the rim of the board without crossing a wall."""

from __future__ import annotations

from engine.board import Board, Direction
from engine.machine.core import SiteView
from engine.machine.geometry.flood import PaddedSteps
from engine.wasm import U8, Element, Value, choose
from engine.wasm import encoding as op

_UNSEEN, _RIM = 0, 1


class RimSearch:
    """Searches depth first towards the rim, and stops as soon as it meets the trail of an earlier search.

    A search that fails has covered its whole area, so any trail that a later one meets leads out.
    """

    def __init__(self, view: SiteView, wall: Value) -> None:
        code, size = view.code, view.size
        self._view, self._wall = view, wall
        element = Element.holding(0, size + _RIM)
        length = op.round_up(size, op.VECTOR_BYTES)
        self._search_of = code.scratch(element, length)
        self._got_out = code.scratch(U8, size + _RIM + 1, (0, 1))
        self._stack = code.scratch(element, size + 1, (0, size - 1))
        self._search = code.variable(_RIM, _RIM, size + _RIM)
        self._got_out[_RIM] = 1
        blank = view.derived(_rim_marks, element, length)
        code.copy(self._search_of.address, code.module.place(blank), len(blank))

    def __call__(self, start: Value) -> Value:
        """For a site that is not part of the wall."""
        view, code = self._view, self._view.code
        search_of, stack, search = self._search_of, self._stack, self._search
        with code.when(search_of[start] == _UNSEEN):
            search.add()
            search_of[start], stack[0] = search, start
            height, is_out = code.variable(1, low=0), code.flag(0)
            with code.loop() as done:
                height.add(-1)
                for step in view.derived(_outward_steps).from_(code, stack[height]):
                    site = code.let(step)
                    is_open, seen_by = code.let(view.what(site) != self._wall), code.let(search_of[site])
                    is_new = code.let(is_open & (seen_by == _UNSEEN))
                    is_out.set(is_out | is_open & ~is_new & (seen_by != search))
                    search_of[site], stack[height] = choose(is_new, search, seen_by), site
                    height.add(is_new)
                done.go_if(is_out | (height == 0))
            self._got_out[search] = is_out
        return self._got_out[search_of[start]]


def _rim_marks(board: Board, element: Element, length: int) -> bytes:
    rim = set(board.region("Outer"))
    return element.pack([_RIM if site in rim else _UNSEEN for site in range(length)])


def rim_distances(board: Board) -> dict[int, int]:
    """The orthogonal steps from the rim to each site that can be reached from it."""
    queue = list(board.region("Outer"))
    depth = dict.fromkeys(queue, 0)
    for site in queue:
        for neighbour in board.steps(site, Direction.Orthogonal):
            if neighbour not in depth:
                depth[neighbour] = depth[site] + 1
                queue.append(neighbour)
    return depth


def _outward_steps(board: Board) -> PaddedSteps:
    """Each site's neighbours, after its padding, with the nearest to the rim last."""
    depth = rim_distances(board)
    steps = [board.steps(site, Direction.Orthogonal) for site in range(len(board))]
    width = max(map(len, steps))
    rows = [sorted(own, key=lambda to: -depth.get(to, 0)) for own in steps]
    return PaddedSteps.padding([[site] * (width - len(row)) + row for site, row in enumerate(rows)])
