"""Whether sites can reach the rim of the board without crossing a wall."""

from __future__ import annotations

from engine.board import Direction
from engine.machine.core import SiteView
from engine.wasm import U8, Element, Packed, Value, choose
from engine.wasm import encoding as op

_UNSEEN, _RIM = 0, 1


class RimSearch:
    """Searches depth first towards the rim, and stops as soon as it meets the trail of an earlier search.

    A search that fails has covered its whole area, so any trail that a later one meets leads out.
    """

    def __init__(self, view: SiteView, wall: Value) -> None:
        code, size = view.code, view.size
        self._surface, self._wall = view, wall
        element = Element.holding(0, size + _RIM)
        length = op.round_up(size, op.VECTOR_BYTES)
        self._search_of = code.scratch(element, length)
        self._got_out = code.scratch(U8, size + _RIM + 1, (0, 1))
        self._stack = code.scratch(element, size + 1, (0, size - 1))
        self._search = code.variable(_RIM, _RIM, size + _RIM)
        self._got_out[_RIM] = 1
        blank = view.remember("rim marks", lambda: _rim_marks(view, element, length))
        code.copy(self._search_of.address, code.module.place(blank), len(blank))

    def __call__(self, start: Value) -> Value:
        """For a site that is not part of the wall."""
        view, code = self._surface, self._surface.code
        search_of, stack, search = self._search_of, self._stack, self._search
        outward = code.table(view.remember("outward steps", lambda: _outward_steps(view)))
        width = len(outward.numbers) // view.size
        with code.when(search_of[start] == _UNSEEN):
            search.add()
            search_of[start], stack[0] = search, start
            height, is_out = code.variable(1, low=0), code.flag(0)
            with code.loop() as done:
                height.add(-1)
                steps = outward.shifted(stack[height] * width)
                for place in range(width):
                    site = code.let(steps[place])
                    is_open, seen_by = code.let(view.what(site) != self._wall), code.let(search_of[site])
                    is_new = code.let(is_open & (seen_by == _UNSEEN))
                    is_out.set(is_out | is_open & ~is_new & (seen_by != search))
                    search_of[site], stack[height] = choose(is_new, search, seen_by), site
                    height.add(is_new)
                done.go_if(is_out | (height == 0))
            self._got_out[search] = is_out
        return self._got_out[search_of[start]]


def _rim_marks(view: SiteView, element: Element, length: int) -> bytes:
    rim = set(view.board.region("Outer"))
    return element.pack([_RIM if site in rim else _UNSEEN for site in range(length)])


def _outward_steps(view: SiteView) -> Packed:
    """Each site's neighbours, the nearest to the rim last, padded to one width with the site itself."""
    board = view.board
    steps = [board.steps(site, Direction.Orthogonal) for site in range(len(board))]
    queue = list(board.region("Outer"))
    depth = dict.fromkeys(queue, 0)
    for site in queue:
        for neighbour in steps[site]:
            if neighbour not in depth:
                depth[neighbour] = depth[site] + 1
                queue.append(neighbour)
    width = max(map(len, steps))
    return Packed(
        step
        for site, own in enumerate(steps)
        for step in [site] * (width - len(own)) + sorted(own, key=lambda to: -depth.get(to, 0))
    )
